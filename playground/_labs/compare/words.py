"""The table of errors, and the sentences that rank the methods or follow their turning."""

import numpy as np

from playground._draw.numbers import count, percent
from playground._labs.compare.model import Trial
from playground._labs.compare.pins import fitted_points_have_changed
from playground._labs.kit import Table
from playground._labs.kit.layers import MOST_RINGS, held_out_source
from playground._labs.kit.learners import LEARNERS, MOST_UPDATES, SVM, stop_of
from playground._labs.kit.training import projection_saw, signs


def table(trial: Trial) -> Table:
    methods, rows = [LEARNERS[name] for name in trial.ctx.knobs["methods"]], []
    for method in methods:
        entry = trial.entries.get(method.id)
        if entry:
            held = "–"
            if entry.tally.held_out_error is not None:
                held = percent(entry.tally.held_out_error)
            parameters = str(method.parameters(len(trial.ctx.classes), 2))
            rows.append([method.title, percent(entry.tally.training_error), held, parameters])
        else:
            rows.append([method.title, trial.excuses[method.id]])
    header: tuple[str, ...] = ("", "Training error", "Held-out error", "Parameters")
    if projection_saw(trial.ctx):
        header, rows = header[:2] + header[3:], [row[:2] + row[3:] for row in rows]
    return Table(header, rows, [method.colour for method in methods])


def _degrees(angle: float) -> str:
    return f"{round(angle, 1):g}°"


def _why_unturned(trial: Trial) -> str:
    if fitted_points_have_changed(trial):
        return "The fitted points have changed, but a line can shift or stay without turning."
    if trial.held.any():
        return "The pale bands stay put. Move a point that is fitted: held-out ones turn no line."
    return "The pale bands stay put. Now move some points."


def since_pin(trial: Trial, turns: dict[str, float]) -> tuple[str, str]:
    most = max(turns, key=lambda name: turns[name])
    if turns[most] < 0.05:
        return "No line has turned since the pin.", _why_unturned(trial)
    others = [f"{LEARNERS[name].title} {_degrees(turns[name])}" for name in turns if name != most]
    detail = "The pale bands are the pinned boundaries."
    if others:
        detail += f" Other turns: {', '.join(others)}."
    return f"{LEARNERS[most].title} has turned by {_degrees(turns[most])} since the pin.", detail


def pulled(trial: Trial, cluster: slice, pulls: dict[str, float]) -> tuple[str, str]:
    squares, logistic = pulls.values()
    ctx, members = trial.ctx, np.arange(cluster.start, cluster.stop)
    missed_by = [name for name in pulls if trial.entries[name].tally.wrong[members].any()]
    scores = trial.entries["least_squares"].fit.decision_function(ctx.X[members])
    overshoots = (signs(ctx.y[members], ctx.classes[1]) * scores).mean() > 1
    if len(missed_by) == 2:
        why = "Some of it is on the wrong side of each line."
    elif missed_by:
        why = f"Some of it is on the wrong side of the {missed_by[0].replace('_', ' ')} line."
    elif overshoots and squares > logistic + 1:
        why = "It is on the correct side, yet least squares charges it for being too correct."
    else:
        why = "Drag it far out on its own side, and only least squares will follow."
    return (
        f"The cluster turns the least squares line by {_degrees(squares)}, "
        f"and the logistic line by {_degrees(logistic)}.",
        why,
    )


def ranking(trial: Trial) -> tuple[str, str]:
    if not trial.ctx.knobs["methods"]:
        return "Switch on a method.", "Each one is fitted to the same points."
    if not trial.entries:
        return "None of these methods can fit the points.", "Each row of the table says why."
    judged = int(trial.held.sum())
    tallies = {entry.method.title: entry.tally for entry in trial.entries.values()}
    if judged:
        kind, total = "held-out", judged
        errors = {title: tally.held_out_error or 0.0 for title, tally in tallies.items()}
    else:
        kind, total = "training", len(trial.rows)
        errors = {title: tally.training_error for title, tally in tallies.items()}
    least = min(errors.values())
    best = [title for title, error in errors.items() if error == least]
    score = f"{round(least * total):,} of {count(total, f'{kind} point')} wrong"
    caution = f"One point is worth {percent(1 / total)}, so a small lead may be luck."
    if len(best) > 1:
        caution = f"One point is worth {percent(1 / total)}, so more points might part them."
    if not judged:
        caution = "They were fitted to these very points, so new ones may go worse."
    classes = trial.ctx.y[trial.held] if judged else trial.y
    guessing = 1 - np.bincount(classes).max() / total
    if least > 0.8 * guessing and "separate" not in trial.ctx.knobs["methods"]:
        caution = "That is about as bad as guessing, or worse. Try Separate Σ, which can bend."
    if len(errors) == 1:
        return f"{best[0]} gets {score}.", "Switch on another method to compare."
    if len(best) == 1:
        return f"{best[0]} does best, with {score}.", caution
    who = f"{len(best)} methods"
    if len(best) == 2:
        who = " and ".join(best)
    return f"{who} tie, with {score}.", caution


def notes(trial: Trial) -> list[str]:
    notes = [held_out_source(trial)]
    focus = trial.focus
    if focus and not trial.ctx.working:
        wrong = int(focus.tally.wrong.sum())
        if wrong == 0:
            rings = "it makes no mistake"
        elif wrong <= MOST_RINGS:
            rings = f"rings mark its {count(wrong, 'mistake')}"
        else:
            rings = f"its {wrong:,} mistakes are too many to ring"
        notes.insert(0, f"{focus.method.title} is shaded, and {rings}.")
    if trial.ctx.knobs["view"] == "curve":
        notes.append("The curve’s three methods are always the same.")
    if trial.reduced:
        notes.append(f"The fits use {len(trial.rows):,} evenly chosen points.")
    stops = {name: stop_of(entry.fit) for name, entry in trial.entries.items()}
    if stops.get("perceptron", "converged") != "converged":
        notes.append(f"Perceptron: its best line within {MOST_UPDATES} updates.")
    if "svm" in stops:
        notes.append(f"SVM: a straight one, with C = {SVM.options['C']:g}.")
    if stops.get("logistic", "converged") != "converged":
        if stops["logistic"] == "separable":
            cause = "separable, so no optimum"
        else:
            cause = "not converged"
        notes.append(f"Logistic: {cause}; its last weights are shown.")
    return notes
