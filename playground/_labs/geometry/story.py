"""The one frame of the Geometry lab: its sentence, its sums and its numbers."""

from playground import core
from playground._draw import tex
from playground._draw.numbers import count, number
from playground._labs.geometry import plane
from playground._labs.geometry.companions import companion
from playground._labs.geometry.setting import Setting
from playground._labs.kit import Context, Frame, Story
from playground._labs.kit.layers import MOST_RINGS

_NORM = r"\|\mathbf{w}\|"


def show(ctx: Context) -> Story:
    now = Setting(ctx)
    frame = Frame(
        *_sentence(now),
        plane.marks(now),
        formula=[*_terms(now), *(_distances(now, now.line) if now.line else [])],
        companion=companion(now),
        handles=plane.handles(now),
        numbers=_numbers(now),
    )
    weights, probe = now.weights.tolist(), now.probe.tolist()
    code = [f"fit = core.linear_machine({weights}, classes={ctx.pair})"]
    if now.line:
        code += [
            f"line, x = core.Hyperplane(fit.weights), {probe}",
            "g, r, foot = line.g(x), line.distance(x), line.foot(x)",
        ]
    notes = [f"w is drawn at {number(now.arrow_scale)}× its length."] * (now.arrow_scale != 1)
    if not ctx.knobs["bias"]:
        notes.append("With no bias w₀ is held at 0, so the line passes through the origin.")
    shown = {"weights": weights, "probe": probe}
    return Story(lambda _: frame, code="\n".join(code), shown=shown, notes=notes)


def _sentence(now: Setting) -> tuple[str, str]:
    ctx, g, errors = now.ctx, now.ctx.notation.g, int(now.wrong.sum())
    name = ctx.names[ctx.pair[now.g > 0]]
    if now.line is None:
        return (
            "w is zero, so there is no line.",
            f"{g} is the same everywhere, and all of the plane goes to class {name}. "
            "Drag the tip of w, or type a weight.",
        )
    points = count(len(ctx.y), "point")
    tally = f"The line misclassifies {errors:,} of {points}"
    tally += " (circled)." if 0 < errors <= MOST_RINGS else "."
    if not len(ctx.y):
        tally = "Click the plane to add points for the line to classify."
    if not any(handle.id == "line" for handle in plane.handles(now)):
        tally += " It is out of view: zoom out, or press Reset."
    else:
        tally += " Drag the probe x, the line or the tip of w by its violet ring."
    if not now.g:
        return f"x is on the line, where {g} = 0.", tally
    return (
        f"x is {number(abs(now.distance(now.line)))} from the line, on class {name}’s side.",
        tally,
    )


def _terms(now: Setting) -> list[str]:
    bias, *w = now.weights
    products = [
        rf"{tex.factor(weight)} \cdot {tex.ink('accent', tex.factor(x))}"
        for weight, x in zip(w, now.probe, strict=True)
    ]
    x1, x2 = (tex.ink("accent", f"x_{i}") for i in (1, 2))
    result = tex.ink(f"c{now.ctx.pair[now.g > 0]}", tex.num(now.g))
    return [
        rf"{now.ctx.notation.g}(\mathbf{{x}}) = w_0 + w_1 {x1} + w_2 {x2}",
        rf"\ = {tex.num(bias)} + {' + '.join(products)} = {result}",
    ]


def _distances(now: Setting, line: core.Hyperplane) -> list[str]:
    r, foot = tex.ink("accent", "r"), tex.ink("accent", r"\mathbf{x}_p")
    quotient = f"{tex.num(now.g)} / {tex.num(line.norm)}"
    return [
        rf"{r} = {now.ctx.notation.g} / {_NORM} = {quotient} = "
        + tex.ink("accent", tex.num(now.distance(line))),
        rf"{foot} = \mathbf{{x}} - {r}\, \mathbf{{w}} / {_NORM} = "
        + f"({', '.join(map(tex.num, now.foot(line)))})",
        tex.ink("muted", rf"\text{{origin: }}\ w_0 / {_NORM} = {tex.num(line.origin_distance)}"),
    ]


def _numbers(now: Setting) -> dict[str, float]:
    names = ("w0", "w1", "w2", "x1", "x2", "g", "errors")
    numbers = dict(zip(names, [*now.weights, *now.probe, now.g, int(now.wrong.sum())], strict=True))
    if line := now.line:
        foot1, foot2 = now.foot(line)
        numbers |= {"norm": line.norm, "r": now.distance(line), "foot1": foot1, "foot2": foot2}
        numbers["origin"] = line.origin_distance
    return numbers
