"""What is said of an axis: the sentences, and the formulas with their numbers."""

from playground._draw import Array, tex
from playground._draw.numbers import count, number, row
from playground._labs.fisher.model import Scatter, Shadow, degrees
from playground._labs.kit.working import symmetric

_W, _S_W, _S_B = r"\mathbf{w}", r"\mathbf{S}_W", r"\mathbf{S}_B"
_UNIT = r"\hat{\mathbf{w}}"


def _digits(J: float) -> int:
    return 5 if 1 <= J < 10 else 4


def score(J: float) -> str:
    return f"J = {number(J, _digits(J))}"


def angle(shadow: Shadow) -> str:
    return f"{number(round(degrees(shadow.axis), 1))}°"


def means_name(scatter: Scatter) -> str:
    if scatter.two:
        return "the mean difference"
    return "the means' longest axis"


def ending(shadow: Shadow, direction: str) -> tuple[str, str]:
    scatter = shadow.scatter
    best, cut = score(scatter.best_J[0]), ""
    if scatter.two:
        cut = _cut(shadow)
    if direction != "fisher":
        name, why = {
            "means": (means_name(scatter).capitalize(), "It ignores the spread."),
            "pca": ("The first principal component", "It follows the spread and ignores labels."),
            "hand": (f"Your axis, at {angle(shadow)},", ""),
        }[direction]
        return f"{name} gives {score(shadow.J)}.", f"{why} Fisher's gives {best}. {cut}".strip()
    if not scatter.two:
        return f"The best axis for {len(scatter.means)} classes gives {best}.", _others(scatter)
    if scatter.means_nearly_coincide and scatter.separable:
        return (
            f"{best} is small, yet a line separates the classes.",
            f"J sees only means and scatter, and a few far points can swamp both. {cut}",
        )
    if scatter.means_nearly_coincide:
        return (
            f"{best} is near zero: this direction is chance.",
            "Beside the spread the means almost coincide, so a new sample could point elsewhere. "
            "No line separates the classes.",
        )
    if scatter.singular:
        return (
            f"Fisher's direction gives {best}.",
            "The classes have no spread in some direction, so the within-class scatter has no "
            f"inverse and w has length 1. {cut}",
        )
    by_means = score(scatter.J_means)
    return (
        "Fisher’s axis, in violet, is the one that best parts the classes’ shadows.",
        f"J measures that: {best}, where the mean difference gives {by_means}. {cut}",
    )


def _cut(shadow: Shadow) -> str:
    where = "Midway between the means"
    if shadow.shift:
        where = f"Moved by {number(shadow.shift, 3)}"
    points = count(len(shadow.scatter.X), "point")
    return f"{where}, the threshold gets {shadow.errors:,} of {points} wrong."


def _others(scatter: Scatter) -> str:
    second = "No second direction adds anything."
    if len(scatter.best) > 1:
        second = f"The second, {row(scatter.best[1], 3)}, gives {score(scatter.best_J[1])}."
    return f"{second} These are axes to project on; they set no boundary."


def lines(shadow: Shadow, direction: str) -> dict[str, list[str]]:
    scatter, J = shadow.scatter, tex.num(shadow.J, _digits(shadow.J))
    ratio = rf"\dfrac{{{_UNIT}^{{T}} {_S_B} {_UNIT}}}{{{_UNIT}^{{T}} {_S_W} {_UNIT}}}"
    if scatter.two:
        first, second = map(scatter.ctx.class_tex, scatter.ctx.classes)
        gap = f"(m_{{{second}}} - m_{{{first}}})^2"
        ratio = rf"\dfrac{{{gap}}}{{s_{{{first}}}^2 + s_{{{second}}}^2}}"
    parts = rf"\dfrac{{{tex.num(shadow.between)}}}{{{tex.num(shadow.within)}}}"
    criterion = f"J({tex.ink('accent', _UNIT)}) = {ratio} = {parts} = {J}"
    return {"J": [criterion], "direction": [_direction(shadow, direction)]}


def _direction(shadow: Shadow, direction: str) -> str:
    scatter = shadow.scatter
    unit = tex.ink("accent", f"{_UNIT} = {tex.column(shadow.axis)}")
    if direction == "fisher" and not scatter.two:
        return rf"{_S_B} {_UNIT} = J\, {_S_W} {_UNIT} \qquad {unit}"
    first, second = (
        rf"\mathbf{{m}}_{{{scatter.ctx.class_tex(k)}}}" for k in scatter.ctx.classes[:2]
    )
    gap = f"{second} - {first}"
    if direction == "fisher" and not scatter.singular:
        w = tex.ink("accent", tex.column(scatter.cleaned(scatter.w)))
        return rf"{tex.ink('accent', _W)} = {_S_W}^{{-1}} ({gap}) = {w}"
    if scatter.two:
        return rf"{unit} \qquad {gap} = {tex.column(scatter.gap)}"
    return unit


def squeeze_lines(squeezed: Scatter, matrix: Array) -> list[str]:
    """The map, which acts about the middle of the means, and the scatter of the moved points."""
    P, m = tex.ink("accent", tex.bold("P")), tex.bold("m")
    return [
        rf"\mathbf{{z}} = {m} + {P} (\mathbf{{x}} - {m})",
        f"{P} = {tex.matrix(symmetric(matrix), 3)}",
        f"{P} {_S_W} {P}^{{T}} = {tex.matrix(squeezed.S_W, 3)}",
    ]


def whitening(shadow: Shadow, share: float, apart: float, *, returning: bool) -> tuple[str, str]:
    name, J = means_name(shadow.scatter), score(shadow.J)
    if share == 1:
        return (
            f"Once the classes are round, Fisher's direction is {name}.",
            f"The pooled scatter is now the same in every direction, so it cannot turn w. {J}.",
        )
    doing = "Squeezing the plane until the pooled scatter is round"
    if returning:
        doing = "Stretching the plane back"
    detail = f"{doing} leaves {J} as it was."
    if returning and not share:
        detail = "Press Play to squeeze the classes round, where the two agree, and back again."
    return f"Fisher's direction is {number(apart)}° from {name}.", detail
