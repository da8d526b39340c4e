"""The one frame of the Geometry lab, with its numbers and its script."""

from playground._draw.numbers import number
from playground._labs.geometry import plane, reasons, words
from playground._labs.geometry.companions import companion
from playground._labs.geometry.model import Setting
from playground._labs.geometry.working import working
from playground._labs.kit import Context, Frame, Names, Script, Story, Term
from playground._labs.kit.calls import weight_expressions
from playground._labs.kit.training import ERRORS

NAMES = Names(
    layers=(
        *("regions", "boundary", "points", "mistakes", "region_names", "w", "probe"),
        Term("distance", "Distance", "The shortest way from the probe to the line."),
        Term("origin", "Origin's distance", "The shortest way from the origin to the line."),
        *reasons.LAYERS,
    ),
    lines=(
        *("discriminant", "distance"),
        Term("augmented", "Bias as a weight", "The score as one product, with an extra input."),
        Term("foot", "Foot", "The point of the line that is nearest to the probe."),
        Term("origin", "Origin's distance", "What the bias says of where the line lies."),
    ),
    panels=("neuron", "heights"),
    numbers=(
        *("w{j}", "errors"),
        Term("x{j}", "Probe, axis {j}", "The probe's place along axis {j}."),
        Term("g", "Score", "The discriminant {g} at the probe."),
        Term("norm", "Length of w", "‖w‖, which leaves out the bias."),
        Term("r", "Signed distance", "From the line to the probe, positive where w points."),
        Term("foot{j}", "Foot, axis {j}", "Coordinate {j} of the line's point nearest the probe."),
        Term("origin", "Origin's distance", "The origin's signed distance from the line."),
    ),
)


def show(ctx: Context) -> Story:
    now = Setting(ctx)
    frame = Frame(
        *words.sentence(now),
        [*plane.layers(now), *reasons.layers(now)],
        lines=words.lines(now),
        staged_only=["line:augmented", *(layer.name for layer in reasons.LAYERS)],
        panel="neuron" if ctx.knobs["view"] == "unit" else "heights",
        companion=companion(now),
        handles=plane.handles(now),
        numbers=_numbers(now),
        script=lambda: _script(now),
        working=lambda: working(now),
    )
    notes = []
    if now.arrow_scale != 1:
        notes.append(f"w is drawn at {number(now.arrow_scale)}× its length.")
    if not ctx.knobs["bias"]:
        notes.append("With no bias w₀ is held at 0, so the line passes through the origin.")
    shown = {"weights": now.weights.tolist(), "probe": now.probe.tolist()}
    return Story(lambda _: frame, shown=shown, notes=notes)


def _script(now: Setting) -> Script:
    lines = [f"fit = {now.call}", f"x = {now.probe.tolist()}"]
    if now.line:
        lines.append("line = core.Hyperplane(fit.weights)")
    numbers = {"x1": "x[0]", "x2": "x[1]", "g": "fit.decision_function(x)[0]", "errors": ERRORS}
    numbers |= {"norm": "line.norm", "r": "line.distance(x)", "origin": "line.origin_distance"}
    numbers |= {"foot1": "line.foot(x)[0]", "foot2": "line.foot(x)[1]"}
    return Script(lines, numbers | weight_expressions(now.weights))


def _numbers(now: Setting) -> dict[str, float]:
    names = ("w0", "w1", "w2", "x1", "x2", "g", "errors")
    numbers = dict(zip(names, [*now.weights, *now.probe, now.g, int(now.wrong.sum())], strict=True))
    line = now.line
    if line:
        foot1, foot2 = now.foot(line)
        numbers |= {"norm": line.norm, "r": now.distance(line), "foot1": foot1, "foot2": foot2}
        numbers["origin"] = line.origin_distance
    return numbers
