"""The sentence, and the sums that give its numbers."""

from playground import core
from playground._draw import tex
from playground._draw.numbers import count, number
from playground._labs.geometry import plane
from playground._labs.geometry.model import Setting
from playground._labs.kit.layers import MOST_RINGS

_NORM = r"\|\mathbf{w}\|"


def lines(now: Setting) -> dict[str, list[str]]:
    lines = {"discriminant": _terms(now), "augmented": _augmented(now)}
    if now.line:
        lines |= _distances(now, now.line)
    return lines


def sentence(now: Setting) -> tuple[str, str]:
    ctx, g, errors = now.ctx, now.ctx.notation.g, int(now.wrong.sum())
    name = ctx.names[ctx.class_by_sign(now.g)]
    if now.line is None:
        return (
            "w is zero, so there is no line.",
            f"{g} is the same everywhere, and all of the plane goes to class {name}. "
            "Drag the tip of w, or type a weight.",
        )
    points = count(len(ctx.y), "point")
    tally = f"The line misclassifies {errors:,} of {points}"
    if 0 < errors <= MOST_RINGS:
        tally += " (circled)"
    tally += "."
    if not len(ctx.y):
        tally = "Place some points for the line to classify."
    if not any(handle.id == "line" for handle in plane.handles(now)):
        tally += " The line is out of view: zoom out, or press Reset."
    elif ctx.window.holds(now.probe):
        tally += " Drag a violet ring to move the probe, the line or its arrow."
    if not ctx.window.holds(now.probe):
        tally += " The probe is out of view: drag its ring in from the edge."
    if not now.g:
        return f"The probe x is on the line, where {g} = 0.", tally
    distance = number(abs(now.distance(now.line)))
    return f"The probe x is {distance} from the line, on class {name}’s side.", tally


def _terms(now: Setting) -> list[str]:
    bias, *w = now.weights
    products = [
        rf"{tex.factor(weight)} \cdot {tex.ink('accent', tex.factor(x))}"
        for weight, x in zip(w, now.probe, strict=True)
    ]
    x1, x2 = (tex.ink("accent", f"x_{i}") for i in (1, 2))
    result = tex.ink(f"c{now.ctx.class_by_sign(now.g)}", tex.num(now.g))
    return [
        rf"{now.ctx.notation.g}(\mathbf{{x}}) = w_0 + w_1 {x1} + w_2 {x2}",
        rf"\ = {tex.num(bias)} + {' + '.join(products)} = {result}",
    ]


def _augmented(now: Setting) -> list[str]:
    """The switch is the extra input: 1 lets w₀ count, and 0 does not."""
    extra = tex.ink("accent", tex.num(int(now.ctx.knobs["bias"])))
    inputs = rf"\begin{{bmatrix}}{extra} \\ x_1 \\ x_2\end{{bmatrix}}"
    product = f"{tex.TILDE_W}{tex.T} {tex.TILDE_X}"
    return [
        f"{now.ctx.notation.g} = {product} = {tex.row(now.stored)} {inputs}",
        rf"\ = {tex.combination(now.weights, ['', 'x_1', 'x_2'])}",
    ]


def _distances(now: Setting, line: core.Hyperplane) -> dict[str, list[str]]:
    r, foot = tex.ink("accent", "r"), tex.ink("accent", r"\mathbf{x}_p")
    quotient = f"{tex.num(now.g)} / {tex.num(line.norm)}"
    distance = tex.num(now.distance(line))
    place = ", ".join(map(tex.num, now.foot(line)))
    origin = rf"\text{{origin: }}\ w_0 / {_NORM} = {tex.num(line.origin_distance)}"
    return {
        "distance": [
            rf"{r} = {now.ctx.notation.g} / {_NORM} = {quotient} = {tex.ink('accent', distance)}"
        ],
        "foot": [rf"{foot} = \mathbf{{x}} - {r}\, \mathbf{{w}} / {_NORM} = ({place})"],
        "origin": [tex.ink("muted", origin)],
    }
