"""The Compare lab's one frame: the boundaries, the table of errors and the sentence."""

from dataclasses import replace
from functools import partial

import numpy as np

from playground._labs.compare import pins, plane, words
from playground._labs.compare.cluster import cluster_handle, cluster_marks, find_cluster
from playground._labs.compare.companions import equations, losses
from playground._labs.compare.learning import LearningCurve
from playground._labs.compare.model import Trial, turn
from playground._labs.compare.working import working
from playground._labs.kit import (
    LATER,
    Companion,
    Context,
    Frame,
    Named,
    Names,
    Script,
    Story,
    Table,
    Term,
)
from playground._labs.kit.learners import LEARNERS
from playground._labs.kit.surface import straight_weights

NAMES = Names(
    layers=(
        *("regions", "boundary", "points", "held_out", "mistakes"),
        Term("pinned", "Pins", "Pale bands where the boundaries were when they were pinned."),
        Term("cluster", "Cluster", "A tight group of points, which is dragged as one."),
    ),
    lines=("errors", "discriminant"),
    panels=(
        Term("losses", "Losses", "What each point costs each method, by its margin."),
        Term("equations", "Equations", "Each method's {g}, written out."),
        Term("learning_curve", "Learning curve", "Held-out error as the training set grows."),
    ),
    numbers=(
        Term(
            "{method}_training_error",
            "Training error, {method}",
            "The share of fitted points that {method} gets wrong.",
        ),
        Term(
            "{method}_held_out_error",
            "Held-out error, {method}",
            "The share of held-out points that {method} gets wrong.",
        ),
        Term("{method}_parameters", "Parameters, {method}", "How many numbers {method} fits."),
        Term("{method}_turn", "Turn, {method}", "Degrees that {method} has turned since the pin."),
        Term("{method}_pull", "Pull, {method}", "Degrees that the cluster turns {method}."),
    ),
)
_PANELS = {"loss": "losses", "equations": "equations", "curve": "learning_curve"}
_CONTRASTED = ("least_squares", "logistic")
_NO_CURVE = "A learning curve needs held-out points, and more than three a class to fit."
_TURN = """

def turn(before, after):
    (a, b), (c, d) = before.weights[1:], after.weights[1:]
    return np.degrees(np.arctan2(abs(a * d - b * c), a * c + b * d))

"""


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    trial = Trial(ctx)
    cluster = find_cluster(ctx)
    pinned = pins.pinned(ctx)
    numbers, view = _numbers(trial), ctx.knobs["view"]

    sentence = None
    companion: Companion = LATER
    if view == "loss":
        companion = losses(trial, cluster)
    elif view == "equations":
        companion = equations(trial)
    elif not ctx.live:
        curve = LearningCurve(trial)
        companion = [Table((), [[_NO_CURVE]])]
        if curve.errors:
            companion = curve.figure()
        sentence = curve.sentence()
    turns = _turns(trial, pinned)
    if not sentence and turns:
        sentence = words.since_pin(trial, turns)
        numbers |= {f"{name}_turn": angle for name, angle in turns.items()}
    marks, handles = [], []
    if cluster:
        marks, handles = cluster_marks(ctx, cluster), [cluster_handle(ctx, cluster)]
        pulls = _turns(trial, _without(trial, cluster))
        if not sentence and pulls:
            sentence = words.pulled(trial, cluster, pulls)
            numbers |= {f"{name}_pull": angle for name, angle in pulls.items()}

    lines: dict[str, list[str | Table]] = {}
    if ctx.knobs["methods"]:
        lines = {"errors": [words.table(trial)], "discriminant": []}
        # Two equations fit beside the table; more have their own tab.
        if view == "loss" and len(ctx.classes) == 2 and len(ctx.knobs["methods"]) <= 2:
            lines["discriminant"] = equations(trial)
    script = None
    if trial.entries:
        script = partial(_script, trial, pinned, cluster)
    only = Frame(
        *(sentence or words.ranking(trial)),
        plane.layers(trial, pinned, marks),
        lines=lines,
        panel=_PANELS[view],
        companion=companion,
        handles=handles,
        numbers=numbers,
        script=script,
        working=lambda: working(trial),
    )
    shown = {}
    if trial.focus:
        shown["focus"] = trial.focus.method.id
    hint = ""
    if cluster and view == "loss" and not pinned:
        hint = "Drag the cluster by its outline. Which line follows?"
    # The equations have a tab of their own, and the chart of losses needs their room.
    without_equations = replace(only, lines={**lines, "discriminant": []})
    return Story(
        lambda _: only,
        result=lambda: without_equations,
        shown=shown,
        notes=words.notes(trial),
        hint=hint,
    )


def _numbers(trial: Trial) -> dict[str, float]:
    numbers: dict[str, float] = {}
    for name, entry in trial.entries.items():
        numbers[f"{name}_training_error"] = entry.tally.training_error
        if entry.tally.held_out_error is not None:
            numbers[f"{name}_held_out_error"] = entry.tally.held_out_error
        numbers[f"{name}_parameters"] = entry.method.parameters(len(trial.ctx.classes), 2)
    return numbers


def _turns(trial: Trial, earlier: pins.Pins) -> dict[str, float]:
    """How far each two-class line has turned from an earlier fit of the same method."""
    turns = {}
    for name, call in earlier.items():
        entry = trial.entries.get(name)
        if entry:
            then, now = straight_weights(call.fit), straight_weights(entry.fit)
            if then is not None and now is not None and then.ndim == now.ndim == 1:
                turns[name] = turn(then, now)
    return turns


def _without(trial: Trial, cluster: slice) -> pins.Pins:
    """The two contrasted methods, fitted as if the cluster were not there."""
    rest = (trial.rows < cluster.start) | (trial.rows >= cluster.stop)
    contrasted = len(trial.ctx.classes) == 2 and set(_CONTRASTED) <= set(trial.entries)
    if not contrasted or len(np.unique(trial.y[rest])) < 2:
        return {}
    points = Named("X[rest]", trial.X[rest]), Named("y[rest]", trial.y[rest])
    # Remembered, since dragging the cluster leaves the other points as they are.
    return {name: LEARNERS[name].on(*points).remembered() for name in _CONTRASTED}


def _script(trial: Trial, pinned: pins.Pins, cluster: slice | None) -> Script:
    lines = trial.lines
    numbers: dict[str, str] = {}
    for name, entry in trial.entries.items():
        shaded = "fit = " if entry is trial.focus else ""
        lines.append(f"{shaded}{name} = {entry.call}")
        numbers |= {f"{name}_{kind}": code for kind, code in trial.error_expressions(name).items()}
        numbers[f"{name}_parameters"] = str(entry.method.parameters(len(trial.ctx.classes), 2))
    points = trial.ctx.knobs["pinned_points"]
    if points:
        lines.append(f"pinned = np.reshape({list(points)}, (-1, 3))")
    numbers |= {f"{name}_turn": f"turn({call}, {name})" for name, call in pinned.items()}
    if cluster:
        fitted = "train" if trial.lines else "range(len(y))"
        lines.append(f"rest = np.setdiff1d({fitted}, range({cluster.start}, {cluster.stop}))")
        for name, call in _without(trial, cluster).items():
            numbers[f"{name}_pull"] = f"turn({call}, {name})"
    if pinned or cluster:
        lines.append(_TURN)
    return Script(lines, numbers)
