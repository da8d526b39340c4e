"""The Compare lab's one frame: the boundaries, the table of errors and the sentence."""

from functools import lru_cache
from typing import Any

import numpy as np

from playground._draw import Array
from playground._draw.numbers import count, percent
from playground._labs.compare import pins
from playground._labs.compare.boundary import Boundary, turn
from playground._labs.compare.cluster import cluster_handle, cluster_marks, find_cluster
from playground._labs.compare.companions import equations, losses
from playground._labs.compare.learning import LearningCurve
from playground._labs.compare.methods import BY_ID, MOST_UPDATES, Trial
from playground._labs.compare.plane import boundaries
from playground._labs.kit import LATER, Context, Frame, Story, Table
from playground._labs.kit.holdout import held_out_source

_CONTRASTED = ("least_squares", "logistic")
_NO_CURVE = "A learning curve needs held-out points, and more than three a class to fit."


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    trial, cluster, pinned = Trial(ctx), find_cluster(ctx), pins.pinned(ctx)
    marks, labels = boundaries(trial, pinned)
    numbers = _numbers(trial)

    sentence = None
    companion: Any = LATER
    if ctx.knobs["view"] == "loss":
        companion = losses(trial, cluster)
    elif ctx.knobs["view"] == "equations":
        companion = equations(trial)
    elif not ctx.live:
        curve = LearningCurve(trial)
        companion = curve.figure() if curve.errors else [Table((), [[_NO_CURVE]])]
        sentence = curve.sentence()
    if not sentence and (turns := _turns_since_pin(trial, pinned)):
        sentence = _since_pin(turns)
        numbers |= {f"{name}_turn": angle for name, angle in turns.items()}
    if not sentence and cluster and (pulls := _pulls(trial, cluster)):
        sentence = _pulled(trial, cluster, pulls)
        numbers |= {f"{name}_pull": angle for name, angle in pulls.items()}

    # Two equations fit beside the table; more have their own tab.
    room = ctx.knobs["view"] == "loss" and len(ctx.knobs["methods"]) <= len(ctx.classes) == 2
    formula = [_table(trial), *(equations(trial) if room else [])]
    only = Frame(
        *(sentence or _ranking(trial)),
        [*marks, *(cluster_marks(ctx, cluster) if cluster else []), *labels],
        formula=formula if ctx.knobs["methods"] else [],
        companion=companion,
        handles=[cluster_handle(ctx, cluster)] if cluster else [],
        numbers=numbers,
    )
    return Story(lambda _: only, code=trial.code, notes=_notes(trial))


def _table(trial: Trial) -> Table:
    methods, rows = [BY_ID[name] for name in trial.ctx.knobs["methods"]], []
    for method in methods:
        if entry := trial.entries.get(method.id):
            held = "–" if entry.held_out_error is None else percent(entry.held_out_error)
            parameters = str(method.parameters(len(trial.ctx.classes)))
            rows.append([method.title, percent(entry.training_error), held, parameters])
        else:
            rows.append([method.title, trial.excuses[method.id]])
    header = ("", "Training error", "Held-out error", "Parameters")
    return Table(header, rows, [method.colour for method in methods])


def _numbers(trial: Trial) -> dict[str, float]:
    numbers: dict[str, float] = {}
    for name, entry in trial.entries.items():
        numbers[f"{name}_training_error"] = entry.training_error
        if entry.held_out_error is not None:
            numbers[f"{name}_held_out_error"] = entry.held_out_error
        numbers[f"{name}_parameters"] = entry.method.parameters(len(trial.ctx.classes))
    return numbers


def _degrees(angle: float) -> str:
    return f"{round(angle, 1):g}°"


def _turns_since_pin(trial: Trial, pinned: dict[str, Boundary]) -> dict[str, float]:
    return {
        name: turn(then.scores[1, 1:3] - then.scores[0, 1:3], trial.entries[name].fit.weights[1:])
        for name, then in pinned.items()
        if name in trial.entries
        and len(then.scores) == len(trial.ctx.classes) == 2
        and then.straight
        and hasattr(trial.entries[name].fit, "weights")
    }


def _since_pin(turns: dict[str, float]) -> tuple[str, str]:
    most = max(turns, key=turns.__getitem__)
    if turns[most] < 0.05:
        return "No line has turned since the pin.", "The pale bands stay put. Now move some points."
    others = [f"{BY_ID[name].title} {_degrees(turns[name])}" for name in turns if name != most]
    return (
        f"{BY_ID[most].title} has turned by {_degrees(turns[most])} since the pin.",
        "The pale bands are the pinned boundaries."
        + (f" Other turns: {', '.join(others)}." if others else ""),
    )


def _pulls(trial: Trial, cluster: slice) -> dict[str, float]:
    """How far the cluster turns each of the two lines, against a fit without it."""
    rest = (trial.rows < cluster.start) | (trial.rows >= cluster.stop)
    if len(trial.ctx.classes) > 2 or not set(_CONTRASTED) <= set(trial.entries):
        return {}
    X, y = trial.X[rest], trial.y[rest]
    if len(np.unique(y)) < 2:
        return {}
    normals = _normals(X.tobytes(), y.tobytes())
    return {name: turn(w, trial.entries[name].fit.weights[1:]) for name, w in normals.items()}


@lru_cache(maxsize=8)
def _normals(points: bytes, labels: bytes) -> dict[str, Array]:
    """Remembered, since dragging the cluster leaves the other points as they are."""
    X, y = np.frombuffer(points).reshape(-1, 2), np.frombuffer(labels, dtype=np.intp)
    return {name: BY_ID[name].fit(X, y).weights[1:] for name in _CONTRASTED}


def _pulled(trial: Trial, cluster: slice, pulls: dict[str, float]) -> tuple[str, str]:
    ctx, (squares, logistic) = trial.ctx, pulls.values()
    right = trial.entries["logistic"].fit.predict(ctx.X[cluster]) == ctx.y[cluster]
    if not right.all():
        why = "Some of it is on the wrong side, and both losses charge for that."
    elif squares > logistic + 1:
        why = "It is on the correct side, yet squared error charges it for being too correct."
    else:
        why = "Drag it far out on its own side, and only least squares will follow."
    return (
        f"The cluster turns least squares by {_degrees(squares)}, "
        f"and logistic regression by {_degrees(logistic)}.",
        why,
    )


def _ranking(trial: Trial) -> tuple[str, str]:
    if not trial.ctx.knobs["methods"]:
        return "Switch on a method.", "Each one is fitted to the same points."
    if not trial.entries:
        return "None of these methods can fit the points.", "Each row of the table says why."
    judged = int(trial.held.sum())
    kind, total = ("held-out", judged) if judged else ("training", len(trial.rows))
    errors = {
        entry.method.title: (entry.held_out_error if judged else entry.training_error) or 0.0
        for entry in trial.entries.values()
    }
    least = min(errors.values())
    best = [title for title, error in errors.items() if error == least]
    score = f"{round(least * total):,} of {count(total, f'{kind} point')} wrong"
    caution = f"One point is worth {percent(1 / total)}, so a small lead may be luck."
    if len(best) > 1:
        caution = f"One point is worth {percent(1 / total)}, so more points might part them."
    if not judged:
        caution = "They were fitted to these very points, so new ones may go worse."
    guessing = 1 - np.bincount(trial.y).max() / len(trial.y)
    if least > 0.8 * guessing and "separate" not in trial.ctx.knobs["methods"]:
        caution = "That is about as bad as guessing. Switch on Separate Σ, whose boundary can bend."
    if len(errors) == 1:
        return f"{best[0]} gets {score}.", "Switch on another method to compare."
    if len(best) == 1:
        return f"{best[0]} does best, with {score}.", caution
    who = " and ".join(best) if len(best) == 2 else f"{len(best)} methods"
    return f"{who} tie, with {score}.", caution


def _notes(trial: Trial) -> list[str]:
    notes = [held_out_source(trial.held)]
    if trial.ctx.knobs["view"] == "curve":
        notes.append("The curve’s three methods are always the same.")
    if trial.reduced:
        notes.append(f"The fits use {len(trial.rows):,} evenly chosen points.")
    stops = {name: getattr(entry.fit, "stop", "converged") for name, entry in trial.entries.items()}
    if stops.get("perceptron", "converged") != "converged":
        notes.append(f"Perceptron: its best line within {MOST_UPDATES} updates.")
    if stops.get("logistic", "converged") != "converged":
        cause = "separable, so no optimum" if stops["logistic"] == "separable" else "not converged"
        notes.append(f"Logistic: {cause}; its last weights are shown.")
    return notes
