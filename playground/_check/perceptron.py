"""Judging a perceptron: each update must be lawful, and so must the place where it stops."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from playground import core
from playground._check.perceptron_rule import changes_only
from playground._check.perceptron_slips import SLIPS
from playground._check.perceptron_updates import (
    Update,
    lawful_update,
    limit_that_stopped,
    mistakes,
    reference,
    separates,
    textbook_runs,
    updates_of,
)
from playground._check.tables import SEPARABLE
from playground._check.trial import (
    Array,
    Difference,
    Method,
    Probe,
    Table,
    Trial,
    Verdict,
    is_along,
    lengths,
)
from playground._draw.numbers import count, is_or_are, number, row
from playground._learner import Attempt, Run, learn

# The second column's weight can never change, so it shows whether the start was zero.
_BLANK_COLUMN = Table(np.array([[-1.0, 0.0], [1.0, 0.0]]), np.array([0, 1]))
_TIE_RULES = {
    "wrong": "a point on the line is a mistake",
    "negative": "a point on the line is called −1",
    "positive": "a point on the line is called +1",
}


class Perceptron(Method):
    title = "perceptron"
    tables = SEPARABLE
    slips = SLIPS
    has_steps = True
    measure_name = "mistakes"

    def call(self, attempt: Attempt, function: Callable[..., Any], table: Table) -> Run:
        return learn(attempt, function, table.X, table.t, must_end=True)

    def obstacle(self, table: Table) -> str | None:
        if core.separability(table.X, table.y).kind != "complete":
            return "no line separates them, so the perceptron never settles"
        return None

    def measure(self, table: Table, weights: Array) -> Array:
        return np.array([mistakes(table, w).sum() for w in weights])

    def judge(self, trials: Sequence[Trial], probe: Probe) -> Verdict:
        is_sure = True
        for trial in trials:
            if textbook_runs(trial):
                continue
            if not _is_lawful(trial):
                return Verdict(self.contrast(trial))
            is_sure = False
        # On a user's table a run may outlast the reference, which hides its order.
        conventions = _conventions([each for each in trials if not each.table.is_users] or trials)
        ours = [trial for trial in trials if trial.run.ended and not trial.table.is_users]
        unfinished = [trial for trial in ours if not separates(trial.table, trial.last)]
        if unfinished:
            if not _ends_at_a_limit(ours, unfinished) and not _is_unlucky(ours, unfinished, probe):
                return Verdict(self.contrast(unfinished[0]))
            conventions.append("a limit on the run, which can stop it with mistakes left")
        return Verdict(None, is_sure and not unfinished, conventions)

    def contrast(self, trial: Trial) -> Difference:
        table, path = trial.table, changes_only(trial.path)
        if not trial.is_stepwise and trial.last.any():
            return Difference(table, None, path, reference(table).history, _left_wrong(trial))
        updates = list(updates_of(trial))
        if updates[:1] == [None] and len(updates) > 3 and None not in updates[1:4]:
            # It began somewhere that was not shown.
            updates[0] = Update((0,), 1.0)
        lawful = updates.index(None) if None in updates else len(updates)
        w = path[lawful]
        after = path[min(lawful + 1, len(path) - 1)]
        first, rate = _next_turn(table, w, after - w, updates[lawful - 1] if lawful else None)
        order = np.roll(np.arange(len(table.X)), -first)
        rest = reference(table, start=w, rate=rate, order=order)
        remark = "Every point is on its own side by then, so the perceptron has stopped."
        if rest.updates:
            n = rest.visited[0]
            times = "" if np.isclose(rate, 1) else f"{number(rate)}·"
            remark = (
                f"For the weights {row(w)}, the point {row(table.X[n])} with t = "
                f"{number(table.t[n])} is a mistake, so step {lawful + 1} adds {times}t·(1, x)."
            )
        if lawful == len(updates):
            remark = f"Your run ends after {count(lawful, 'update')}. {remark}"
        return Difference(table, lawful + 1, path, np.vstack([path[:lawful], rest.history]), remark)

    def agreement(self, trial: Trial) -> Difference:
        path = changes_only(trial.path)
        runs = textbook_runs(trial)
        ours = runs[0][2].history if runs else reference(trial.table).history
        if runs:  # at their rate
            matches = ours[is_along(ours, path[1], 1e-4)]
            ours = ours * lengths(path[1]) / lengths(matches[0])
        return Difference(trial.table, None, path, ours)


def _is_lawful(trial: Trial) -> bool:
    """As far as can be seen, which on a user's table may be nothing."""
    if not trial.last.any() and len(changes_only(trial.path)) == 1:
        return False
    updates = updates_of(trial)[int(trial.start_is_assumed) :]
    if trial.table.is_users and None in updates:
        # Too many points to try each sum of them: only one plainly needless update is sure.
        w, after = changes_only(trial.path)[len(updates_of(trial)) - 1 :][:2]
        pulls = trial.table.inputs * trial.table.t[:, None]
        return not is_along(pulls, after - w, 1e-9).any()
    return None not in updates


def _ends_at_a_limit(trials: Sequence[Trial], unfinished: Sequence[Trial]) -> bool:
    if all(textbook_runs(trial) for trial in trials):
        return limit_that_stopped(trials) not in (None, ("passes", 1), ("updates", 1))
    if not all(trial.is_stepwise for trial in unfinished):
        return False
    if len({trial.run.count for trial in unfinished}) == 1 and len(unfinished) > 1:
        return True
    runs = [updates_of(trial) for trial in trials]
    met = [Counter(n for update in run if update for n in update.points) for run in runs]
    return any(times > 1 for counts in met for times in counts.values())


def _is_unlucky(trials: Sequence[Trial], unfinished: Sequence[Trial], probe: Probe) -> bool:
    """From a far start, a small rate can run out of passes on one table and not on the rest."""
    if len(unfinished) > 1 or len(trials) < 3 or unfinished[0].is_stepwise:
        return False
    run = probe(_BLANK_COLUMN)
    return run is not None and bool(run.steps[-1].all())


def _next_turn(table: Table, w: Array, change: Array, last: Update | None) -> tuple[int, float]:
    """Whose turn it is, and the rate: of the mistake that their change was made from, if any."""
    along = is_along(table.X, change[1:], 1e-4) | is_along(-table.X, change[1:], 1e-4)
    for n in np.flatnonzero(along & mistakes(table, w) & table.X.any(axis=1)):
        return int(n), last.rate if last else float(lengths(change[1:]) / lengths(table.X[n]))
    return (last.points[-1] + 1, last.rate) if last else (0, 1.0)


def _left_wrong(trial: Trial) -> str:
    wrong = int(mistakes(trial.table, trial.last).sum())
    if wrong == 0:
        return ""
    return f"With your weights {count(wrong, 'point')} {is_or_are(wrong)} still on the wrong side."


def _conventions(trials: Sequence[Trial]) -> list[str]:
    trial = trials[0]
    shared = set.intersection(*({run[:2] for run in textbook_runs(each)} for each in trials))
    if shared:
        ties, batch = max(shared, key=lambda run: (not run[1], run[0] == "wrong", run[0]))
        order = "all the mistakes added at once" if batch else "the points in order"
        seen = ["a zero start", order, _TIE_RULES[ties]]
    elif trial.is_stepwise:
        seen = ["a start or an order of your own, in which each update is lawful"]
    else:
        return ["a start or an order of your own, so only that the line separates could be checked"]
    path = changes_only(trial.path)[int(trial.start_is_assumed) :]
    updates = [lawful_update(trial.table, *pair) for pair in pairwise(path[:20])]
    rates = {number(update.rate, 3) for update in updates if update}
    if rates:
        seen.append(f"rate {rates.pop()}" if len(rates) == 1 else "a rate that varies")
    return seen
