"""The two things that Play shows. Both end on the user's own points, ready to edit."""

from dataclasses import replace

import numpy as np

from playground._labs.fisher import plane, reasons, words
from playground._labs.fisher.companions import companion
from playground._labs.fisher.lagrange import NO_ELLIPSE, has_ellipse, with_lagrange
from playground._labs.fisher.model import MOST_DROPPED, Scatter, Shadow, degrees, unit
from playground._labs.fisher.script import script, whitened_script
from playground._labs.fisher.whitening import can_whiten, squeeze
from playground._labs.fisher.working import working
from playground._labs.kit import Context, Frame, Layer, Names, Story, Term, Unfit

# The runs are equally long, so that switching between them at the end stays at the end.
_DROP, _SWEEP = 10, 50
_SQUEEZE, _HOLD = 23, 14
_ROUND_TRIP = 2 * _SQUEEZE + _HOLD

NAMES = Names(
    layers=(
        *("regions", "boundary", "points", "means", "ellipses"),
        Term("axis", "Axis", "The direction w, on which the points are projected."),
        Term("shadows", "Shadows", "Each point, dropped straight onto the axis."),
        Term("second_axis", "Second axis", "The next best direction, with three or more classes."),
        Term("mean_boundary", "Means' boundary", "The line that the mean difference would give."),
        *reasons.LAYERS,
    ),
    lines=(
        *("problem", "gradients"),
        Term("J", "Criterion J", "The squared gap between the means, over the scatter."),
        Term("direction", "Direction", "The axis in numbers, and where it comes from."),
        Term("squeeze", "Squeeze", "The matrix that whitens the plane, and the scatter it leaves."),
    ),
    panels=(
        "lagrange",
        Term("histograms", "Histograms", "Each class along the axis, with its mean and spread."),
        Term("J_by_angle", "J by angle", "The criterion for every direction of the axis."),
        Term("matrices", "Matrices", "The means, and the scatter within and between classes."),
    ),
    numbers=(
        *("w{j}", "errors", "gradient_angle", "lambda"),
        Term("angle", "Angle", "The axis's direction, in degrees from the first input."),
        Term("J", "J", "How well the axis separates the classes: between over within."),
        Term("between", "Between", "The squared gap between the projected means."),
        Term("within", "Within", "The summed scatter of the projected classes."),
        Term("mean_{k}", "Mean, class {k}", "Where class {k}'s mean falls on the unit axis."),
        Term("scatter_{k}", "Scatter, class {k}", "Class {k}'s sum of squares along the axis."),
        Term("variance_{k}", "Variance, class {k}", "Class {k}'s scatter, over its size."),
        Term("J_best", "Best J", "J along Fisher's direction."),
        Term("J_second", "Second J", "J along the next best direction."),
        Term("J_means", "Means' J", "J along the line of the means."),
        Term("threshold", "Threshold", "Where the boundary cuts the unit axis."),
        Term("whitened", "Whitened", "How far the plane is squeezed, from 0 to 1."),
        Term("degrees_apart", "Degrees apart", "Between Fisher's direction and the means' line."),
    ),
)


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    scatter = Scatter(ctx, ctx.X)
    notes = []
    if scatter.two and not ctx.working:
        notes.append("Each s² is a sum of squares, not a variance.")
    if len(ctx.y) > MOST_DROPPED:
        notes.append("Only a sample of the points is animated; every number uses them all.")
    if ctx.knobs["motion"] == "sweep":
        story = _sweep(scatter)
    else:
        story = _whitening(scatter)
        if not ctx.window.equal:
            notes.append("Turn on Standardise to see round classes as round.")
    # By hand carries on from the axis that is there.
    controls = {"direction": {"sets": {"shift": (), "angle": round(degrees(scatter.chosen), 1)}}}
    wide = _shows_lagrange(scatter)
    if wide:
        notes = ["The arrows show directions only."]
    elif ctx.knobs["view"] == "lagrange":
        notes = [NO_ELLIPSE]
    return replace(story, continuous=True, wide=wide, notes=notes, controls=controls)


def _shows_lagrange(scatter: Scatter) -> bool:
    return scatter.ctx.knobs["view"] == "lagrange" and has_ellipse(scatter)


def _finished(frame: Frame, shadow: Shadow) -> Frame:
    if _shows_lagrange(shadow.scatter):
        return with_lagrange(frame, shadow)
    return frame


def _frame(
    shadow: Shadow, direction: str, said: tuple[str, str], layers: list[Layer], caption: str
) -> Frame:
    scatter, view = shadow.scatter, shadow.scatter.ctx.knobs["view"]
    if direction == "fisher":
        w = scatter.w
    else:
        w = shadow.axis
    numbers = {"angle": degrees(shadow.axis), "w1": w[0], "w2": w[1], "J": shadow.J}
    numbers |= {"between": shadow.between, "within": shadow.within, "J_best": scatter.best_J[0]}
    numbers["J_means"] = scatter.J_means
    if scatter.two:
        for k, mean, places in zip(scatter.ctx.classes, scatter.means, shadow.places, strict=True):
            numbers |= {f"mean_{k}": mean @ shadow.axis, f"variance_{k}": places.var()}
            numbers[f"scatter_{k}"] = len(places) * places.var()
        numbers |= {"threshold": shadow.threshold, "errors": shadow.errors}
    elif len(scatter.best) > 1:
        numbers["J_second"] = scatter.best_J[1]
    return Frame(
        *said,
        layers,
        lines=words.lines(shadow, direction),
        panel="J_by_angle" if view == "criterion" else view,
        companion=companion(shadow),
        caption=caption,
        numbers=numbers,
        script=lambda: script(shadow, direction),
        working=lambda: working(shadow),
    )


def _sweep(scatter: Scatter) -> Story:
    """From the line of the means, the long way round to the chosen axis."""
    ctx, layers = scatter.ctx, scatter.ctx.knobs["layers"]
    end = degrees(scatter.chosen)
    offset = (end - degrees(scatter.directions["means"]) + 180) % 360 - 180
    turn = offset - np.copysign(360, offset)
    spreads = []
    if "ellipses" in layers:
        spreads = plane.ellipses(scatter)
    means = plane.means(scatter)

    def marks(shadow: Shadow, fallen: float, *, trails: bool) -> list[Layer]:
        shadows = plane.dropped(shadow, fallen, trails=trails)
        return [
            ("ellipses", spreads),
            ("axis", plane.axis(shadow)),
            ("points", ctx.marks),
            ("shadows", shadows),
            ("means", means),
        ]

    def last() -> Frame:
        direction = ctx.knobs["direction"]
        shadow = Shadow(scatter, scatter.chosen, sum(ctx.knobs["shift"]))
        drawn = marks(shadow, 1, trails="drops" in layers)
        if scatter.two:
            drawn = [("regions", plane.tints(shadow)), *drawn, ("boundary", plane.boundary(shadow))]
        elif direction == "fisher":
            drawn.append(("second_axis", plane.second_axis(scatter)))
        drawn += reasons.layers(shadow)
        said = words.ending(shadow, direction)
        made = _frame(shadow, direction, said, drawn, f"w at {words.angle(shadow)}")
        staged_only = [layer.name for layer in reasons.LAYERS]
        made = replace(made, handles=plane.handles(shadow), staged_only=staged_only)
        return _finished(made, shadow)

    def frame(step: int) -> Frame:
        if step == _DROP + _SWEEP:
            return last()
        shadow = Shadow(scatter, unit(end - turn * (1 - max(step - _DROP, 0) / _SWEEP)))
        said = (
            f"At {words.angle(shadow)} the axis gives {words.score(shadow.J)}.",
            "J is large where the projected means lie far apart and each class's shadow is narrow.",
        )
        if step <= _DROP:
            said = (
                "Each point drops straight onto the axis.",
                f"That turns it into one number. The axis starts along {words.means_name(scatter)}"
                f", where {words.score(shadow.J)}.",
            )
        drawn = marks(shadow, min(step / _DROP, 1) ** 2, trails=True)
        made = _frame(shadow, "hand", said, drawn, f"w at {words.angle(shadow)}")
        handles = [handle for handle in plane.handles(shadow) if handle.id != "threshold"]
        return _finished(replace(made, handles=handles), shadow)

    return Story(frame, _DROP + _SWEEP + 1, seconds=0.18)


def _whitening(original: Scatter) -> Story:
    """There and back: every frame is a fresh fit of the points as they are drawn."""
    ctx = original.ctx
    if not can_whiten(original):
        switch = "" if ctx.window.equal else " turn on Standardise,"
        raise Unfit(
            "These classes are too flat to make round.",
            f"They have almost no spread in some direction. Add points off their line,{switch} "
            "or choose Drop and sweep.",
        )

    def frame(step: int) -> Frame:
        share = min(step, _ROUND_TRIP - step, _SQUEEZE) / _SQUEEZE
        share = share * share * (3 - 2 * share)
        matrix, pivot = squeeze(original, share), original.pivot
        scatter = original
        if share:
            scatter = Scatter(ctx, pivot + (ctx.X - pivot) @ matrix)
        shadow = Shadow(scatter, scatter.best[0])
        cosine = abs(float(shadow.axis @ scatter.directions["means"]))
        apart = round(float(np.degrees(np.arccos(min(cosine, 1)))), 1)
        points = ctx.marks
        if step < _ROUND_TRIP:
            points = plane.moved_points(scatter)
        marks: list[Layer] = [
            ("ellipses", plane.ellipses(scatter)),
            ("axis", plane.axis(shadow)),
            ("points", points),
            ("means", plane.means(scatter)),
        ]
        if scatter.two:
            marks = [("regions", plane.tints(shadow)), *marks, ("boundary", plane.boundary(shadow))]
            marks.append(("mean_boundary", plane.mean_boundary(scatter)))
        said = words.whitening(shadow, share, apart, returning=step > _SQUEEZE)
        made = _frame(shadow, "fisher", said, marks, f"{share:.0%} whitened")
        numbers = {**made.numbers, "whitened": share, "degrees_apart": apart}
        made = replace(
            made,
            lines={**made.lines, "squeeze": words.squeeze_lines(scatter, matrix)},
            staged_only=["line:squeeze"],
            numbers=numbers,
            axes=("z₁", "z₂") if share else None,
            locked=share > 0,
            script=lambda: whitened_script(shadow, share, pivot, matrix),
        )
        return _finished(made, shadow)

    return Story(frame, _ROUND_TRIP + 1, seconds=0.15)
