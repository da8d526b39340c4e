"""Reading a perceptron's run as updates, whatever its start, order and rate."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from playground import core
from playground._check.perceptron_rule import TOLERANCE, changes_only, is_among, slack
from playground._check.trial import Array, Table, Trial, is_along, lengths

TIES = ("wrong", "negative", "positive")
_MOST_POINTS_IN_A_SUM = 12
_MOST_ON_A_USERS_TABLE = 200


class Update(NamedTuple):
    points: tuple[int, ...]  # more than one for a batch, or for a pass recorded as one entry
    rate: float


def reference(table: Table, **options: object) -> core.PerceptronFit:
    return core.perceptron(table.X, table.y, max_updates=1000, **options)  # type: ignore[arg-type]


def mistakes(table: Table, w: Array, ties: bool = True) -> Array:
    """Which points are on the wrong side; with `ties`, also those on the line."""
    margins = table.t * (table.inputs @ w)
    rounding = 1e-7 * (abs(table.inputs) @ abs(w))
    return margins <= rounding if ties else margins < -rounding


def separates(table: Table, w: Array) -> bool:
    return bool(w.any() and not mistakes(table, w, ties=False).any())


@lru_cache(maxsize=16)
def textbook_runs(trial: Trial) -> list[tuple[str, bool, core.PerceptronFit]]:
    """The core's runs that pass through these weights, each with its tie rule and batching."""
    theirs = changes_only(trial.path)
    if theirs[0].any() or len(theirs) == 1:
        return []
    fits = [
        (ties, batch, reference(trial.table, ties=ties, batch=batch))
        for batch in (False, True)
        for ties in TIES
    ]
    return [each for each in fits if is_among(theirs[1:], each[2].history[1:])]


def lawful_update(table: Table, w: Array, after: Array) -> Update | None:
    """The mistakes that lead from w to the next weights, if any do."""
    change = after - w
    pulls = table.inputs * table.t[:, None]
    wrong = mistakes(table, w)
    for n in np.flatnonzero(wrong & is_along(pulls, change, slack(w, change))):
        return Update((int(n),), float(lengths(change) / lengths(pulls[n])))
    if len(pulls) > _MOST_POINTS_IN_A_SUM:
        subsets = wrong[None]
    else:
        subsets = np.arange(1, 2 ** len(pulls))[:, None] >> np.arange(len(pulls)) & 1
    sums = subsets @ pulls
    for index in np.flatnonzero(is_along(sums, change, TOLERANCE)):
        points = tuple(np.flatnonzero(subsets[index]).tolist())
        rate = float(lengths(change) / lengths(sums[index]))
        if wrong[list(points)].all() or _can_take_turns(table, w, rate * pulls, points):
            return Update(points, rate)
    return None


def _can_take_turns(table: Table, w: Array, pulls: Array, points: tuple[int, ...]) -> bool:
    """Whether in some order each of the points is a mistake when its turn comes."""

    @cache
    def can_finish(done: frozenset[int]) -> bool:
        wrong = mistakes(table, w + pulls[list(done)].sum(axis=0))
        left = [n for n in points if n not in done]
        return not left or any(can_finish(done | {n}) for n in left if wrong[n])

    return can_finish(frozenset())


@lru_cache(maxsize=16)
def updates_of(trial: Trial) -> list[Update | None]:
    """One for each change, up to the first that is not lawful. An assumed start is let off."""
    updates: list[Update | None] = []
    path = changes_only(trial.path)
    for w, after in pairwise(path[:_MOST_ON_A_USERS_TABLE] if trial.table.is_users else path):
        updates.append(lawful_update(trial.table, w, after))
        if updates[-1] is None and not (trial.start_is_assumed and len(updates) == 1):
            break
    return updates


def limit_that_stopped(trials: Sequence[Trial]) -> tuple[str, int] | None:
    """One limit on "passes", "updates" or "visits" that explains where every run ends.

    It is None if they end for some other reason, or do not follow the rows' order from zero.
    """
    for ties in TIES:
        for batch in (False, True):
            spans = [
                _spans(trial, reference(trial.table, ties=ties, batch=batch)) for trial in trials
            ]
            known = [span for span in spans if span is not None]
            if len(known) < len(spans):
                continue
            for name in ("updates",) if batch else ("passes", "updates", "visits"):
                least = max(span[name][0] for span in known)
                if least <= min(span[name][1] for span in known):
                    return name, int(least)
    return None


def _spans(trial: Trial, fit: core.PerceptronFit) -> dict[str, tuple[float, float]] | None:
    """The least and the greatest limit of each kind that would end this run where it ends."""
    matches = np.flatnonzero(is_along(fit.history, trial.last, TOLERANCE))
    if trial.path[0].any() or not len(matches):
        return None
    done = int(matches[0])
    count = len(trial.table.X)
    passes = np.cumsum(np.append(True, np.diff(fit.visited) <= 0))
    turns = {
        "updates": np.arange(1, fit.updates + 1),
        "passes": passes,
        "visits": (passes - 1) * count + fit.visited + 1,
    }
    padded = {name: [0, *turn, np.inf] for name, turn in turns.items()}
    return {name: (turn[done], turn[done + 1] - 1) for name, turn in padded.items()}
