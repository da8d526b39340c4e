"""Each frame of the perceptron's run, with its numbers and its script."""

from dataclasses import replace

import numpy as np

from playground._labs.kit import (
    Companion,
    Context,
    Frame,
    Handle,
    Layer,
    Names,
    Script,
    Story,
    Term,
)
from playground._labs.kit.calls import weight_expressions, weight_numbers
from playground._labs.kit.layers import MOST_RINGS
from playground._labs.kit.training import ERRORS_AND_TIES, Marked
from playground._labs.perceptron import reasons, sums, words
from playground._labs.perceptron.beats import MOST_IN_BEATS, Moment, moments
from playground._labs.perceptron.companions import Companions
from playground._labs.perceptron.model import Run
from playground._labs.perceptron.plane import Plane
from playground._labs.perceptron.surface import WeightSpace
from playground._labs.perceptron.working import Working

NAMES = Names(
    layers=(
        *("regions", "boundary", "points", "mistakes", "region_names", "w", "update"),
        Term("start", "Start", "The weights that the run begins with."),
        Term("pocket", "Pocket", "The line with the fewest errors so far."),
        Term("solutions", "Many solutions", "Where other starts and orders end."),
        Term("evidence", "Separable?", "The classes' hulls, and a line or a point that decides."),
        Term("input", "Neuron's input", "The point whose numbers the neuron shows."),
        *reasons.LAYERS,
    ),
    lines=(
        *("update_rule", "update", "discriminant"),
        Term("tests", "Each point's test", "The sum t·{g} for every point of a small scene."),
        Term(
            "retest", "Before and after", "The latest mistake's t·{g}, either side of its update."
        ),
    ),
    panels=(
        *("errors", "neuron"),
        Term("criterion", "Criterion", "The perceptron's criterion after each update."),
        Term(
            "weight_space", "Weight space", "The criterion over the weights, and two paths down it."
        ),
    ),
    numbers=(
        *("step", "w{j}", "errors"),
        Term("criterion", "Criterion", "−Σ t·{g} over the misclassified points."),
        Term("updates", "Updates", "How many updates the whole run makes."),
        Term("cycles", "Cycles", "1 if the run is proved to repeat itself for ever, or else 0."),
    ),
)
_STAGED_ONLY = ("line:tests", "line:retest", *(layer.name for layer in reasons.LAYERS))


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    run, view = Run(ctx), ctx.knobs["view"]
    plane = Plane(run)
    companions = Companions(run)
    working = Working(run)
    timeline = moments(run)
    space = None
    # The Working needs the room that a second space would take.
    if view == "weights" and not ctx.working:
        space = WeightSpace(run)
    start = Handle("start", "The starting weights", plane.start, layer="start")

    of_the_run = {"updates": run.last, "cycles": float(run.fit.stop == "cycle")}

    def frame(index: int) -> Frame:
        now = timeline[index]
        wrong = _ringed(run, now.step)
        if now.beat:
            return frame_with(now, plane.beat(now, wrong))
        return frame_with(now, plane.layers(now.step, wrong))

    def result() -> Frame:
        last = frame_with(timeline[-1], plane.result(_ringed(run, run.last)))
        handles = [start] if run.has_own_start else []
        return replace(last, lines=words.result_lines(run), handles=handles)

    def frame_with(now: Moment, layers: list[Layer]) -> Frame:
        step = now.step
        errors = int(run.fit.errors[step])
        if now.beat:
            said = words.beat_sentence(run, now)
            caption = f"Update {step + 1}: {now.beat}"
        else:
            said = words.sentence(run, step, errors)
            caption = f"Update {step} of {run.last}"
        panel = "weight_space"
        companion: Companion = ()
        if view != "weights":
            panel, companion = view, companions.figure(step)
        numbers = {"step": step, **weight_numbers(run.history[step]), "errors": errors}
        return Frame(
            *said,
            [*layers, *reasons.layers(run, step, plane.tail, plane.scale)],
            lines={**words.lines(run, now), **sums.lines(run, step)},
            staged_only=_STAGED_ONLY,
            panel=panel,
            companion=companion,
            side=space.figure(step) if space else None,
            handles=[start],
            caption=caption,
            numbers=numbers | {"criterion": run.fit.criterion[step] + 0.0} | of_the_run,
            script=lambda: _script(run, step),
            working=lambda: working.lines(step),
        )

    notes = []
    if not ctx.working:
        notes += plane.notes()
    if space:
        notes += space.notes()
    if len(ctx.y) > 10 * MOST_RINGS:
        notes.append(f"Mistakes are ringed when there are {MOST_RINGS} or fewer.")
    if ctx.knobs["beats"] and run.last > MOST_IN_BEATS:
        notes.append(f"The first {MOST_IN_BEATS} updates play in four beats.")
    seconds = 1.1
    if not ctx.knobs["beats"]:
        seconds = float(np.clip(20 / max(run.last, 1), 0.08, 1.1))
    negative, positive = map(ctx.short_name, ctx.pair)
    ties = {"wrong": "Wrong", "negative": negative, "positive": positive}
    return Story(
        frame,
        len(timeline),
        result=None if ctx.working else result,
        wide=space is not None,
        seconds=seconds,
        aliases={"update": "step"},
        controls={"ties": {"options": list(ties.items())}},
        notes=notes,
    )


def _ringed(run: Run, step: int) -> Marked:
    """Too many to ring are not looked for, which spares most of a long run on many points."""
    if 0 < run.fit.errors[step] <= MOST_RINGS:
        return run.wrong(step)
    return np.zeros(0, bool)


def _script(run: Run, step: int) -> Script:
    errors = f"run.errors[{step}]"
    if run.ctx.knobs["ties"] == "wrong":
        errors = ERRORS_AND_TIES
    numbers = {"step": str(step), "errors": errors, "criterion": f"run.criterion[{step}]"}
    numbers |= {"updates": "run.updates", "cycles": 'int(run.stop == "cycle")'}
    lines = [f"run = {run.call}", f"fit = {run.after(step)}"]
    return Script(lines, numbers | weight_expressions(run.history[step]))
