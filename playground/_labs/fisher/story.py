"""The two things that Play shows. Both end on the user's own points, ready to edit."""

from dataclasses import replace

import numpy as np

from playground._draw import Trace
from playground._draw.numbers import number
from playground._labs.fisher import plane, words
from playground._labs.fisher.companions import companion
from playground._labs.fisher.scatter import MOST_DROPPED, Scatter, Shadow, degrees, unit
from playground._labs.fisher.whitening import can_whiten, whitened
from playground._labs.kit import Context, Frame, Story, Unfit

# The runs are equally long, so that switching between them at the end stays at the end.
_DROP, _SWEEP = 10, 50
_SQUEEZE, _HOLD = 23, 14
_ROUND_TRIP = 2 * _SQUEEZE + _HOLD


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    scatter = Scatter(ctx, ctx.X)
    code = f"fit = core.{'fisher' if scatter.two else 'fisher_directions'}(X, y)"
    notes = [words.key(ctx)] if scatter.two else []
    if len(ctx.y) > MOST_DROPPED:
        notes.append("Only a sample of the points is animated; every number uses them all.")
    if ctx.knobs["motion"] == "sweep":
        story = _sweep(scatter)
        if scatter.two and ctx.knobs["direction"] != "fisher":
            code += f"\nprojection = core.fisher_criterion(X, y, {scatter.chosen.tolist()})"
    else:
        story = _whitening(scatter)
        if not ctx.window.equal:
            notes.append("Turn on Standardise to see round classes as round.")
    return replace(story, continuous=True, code=code, notes=notes, shown={"shift": [0]})


def _frame(
    shadow: Shadow, direction: str, said: tuple[str, str], marks: list[Trace], caption: str
) -> Frame:
    scatter = shadow.scatter
    w = scatter.fit.weights[1:] if scatter.two and direction == "fisher" else shadow.axis
    numbers = {"angle": degrees(shadow.axis), "w1": w[0], "w2": w[1], "J": shadow.J}
    numbers |= {"between": shadow.between, "within": shadow.within, "J_best": scatter.best_J[0]}
    numbers["J_means"] = float(scatter.criterion(scatter.directions["means"])[2])
    if scatter.two:
        numbers |= {"threshold": shadow.threshold, "errors": shadow.errors}
    elif len(scatter.best) > 1:
        numbers["J_second"] = scatter.best_J[1]
    formula = words.formula(shadow, direction)
    return Frame(
        *said, marks, formula=formula, companion=companion(shadow), caption=caption, numbers=numbers
    )


def _sweep(scatter: Scatter) -> Story:
    """From the line of the means, the long way round to the chosen axis."""
    ctx, layers = scatter.ctx, scatter.ctx.knobs["layers"]
    end = degrees(scatter.chosen)
    offset = (end - degrees(scatter.directions["means"]) + 180) % 360 - 180
    turn = offset - np.copysign(360, offset)
    spreads = plane.ellipses(scatter) if "ellipses" in layers else []
    means = plane.means(scatter)

    def marks(shadow: Shadow, fallen: float, *, trails: bool) -> list[Trace]:
        shadows = plane.dropped(shadow, fallen, trails=trails)
        return [*spreads, *plane.axis(shadow), *ctx.marks, *shadows, *means]

    def last() -> Frame:
        direction = ctx.knobs["direction"]
        shadow = Shadow(scatter, scatter.chosen, sum(ctx.knobs["shift"]))
        drawn = marks(shadow, 1, trails="drops" in layers)
        if scatter.two:
            drawn = [*plane.tints(shadow), *drawn, *plane.boundary(shadow)]
        elif direction == "fisher":
            drawn += plane.second_axis(scatter)
        said = words.ending(shadow, direction)
        made = _frame(shadow, direction, said, drawn, f"w at {words.angle(shadow)}")
        return replace(made, handles=plane.handles(shadow))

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
        return replace(made, handles=plane.handles(shadow)[:1])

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
        scatter = Scatter(ctx, whitened(original, share)) if share else original
        shadow = Shadow(scatter, scatter.best[0])
        cosine = abs(float(shadow.axis @ scatter.directions["means"]))
        apart = round(float(np.degrees(np.arccos(min(cosine, 1)))), 1)
        points = plane.moved_points(scatter) if step < _ROUND_TRIP else ctx.marks
        marks = [*plane.ellipses(scatter), *plane.axis(shadow), *points, *plane.means(scatter)]
        if scatter.two:
            lines = [*plane.boundary(shadow), *plane.mean_boundary(scatter)]
            marks = [*plane.tints(shadow), *marks, *lines]
        said = _whitening_words(shadow, step, share, apart)
        made = _frame(shadow, "fisher", said, marks, f"{share:.0%} whitened")
        numbers = {**made.numbers, "whitened": share, "degrees_apart": apart}
        return replace(made, numbers=numbers, axes=("z₁", "z₂") if share else None)

    return Story(frame, _ROUND_TRIP + 1, seconds=0.15)


def _whitening_words(shadow: Shadow, step: int, share: float, apart: float) -> tuple[str, str]:
    name, score = words.means_name(shadow.scatter), words.score(shadow.J)
    if share == 1:
        return (
            f"Once the classes are round, Fisher's direction is {name}.",
            f"The pooled scatter is now the same in every direction, so it cannot turn w. {score}.",
        )
    doing = "Squeezing the plane until the pooled scatter is round"
    if step > _SQUEEZE:
        doing = "Stretching the plane back"
    detail = f"{doing} leaves {score} as it was."
    if step == _ROUND_TRIP:
        detail = "Press Play to squeeze the classes round, where the two agree, and back again."
    return f"Fisher's direction is {number(apart)}° from {name}.", detail
