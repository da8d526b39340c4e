"""The perceptron's rule with its parts left open, so that a slip is one part changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import add, mul
from typing import NamedTuple

import numpy as np

from playground._check.trial import Array, Table, Trial, is_along, lengths

TOLERANCE = 1e-5  # enough for float32
_MOST_PASSES = 1000
_MOST_COMPARED = 30


class Replay(NamedTuple):
    weights: Array  # after each update
    pass_ends: Array


@dataclass(frozen=True)
class Rule:
    """Where `is_due(t, g)`, add `pull(t, g)`·x to w, and `bias_pull(pull)` to the bias."""

    is_due: Callable[[int, float], bool] = lambda t, g: t * g <= 0
    pull: Callable[[int, float], float] = lambda t, g: t
    bias_pull: Callable[[float], float] = lambda pull: pull

    def change(self, t: int, g: float, x: list[float]) -> list[float]:
        pull = self.pull(t, g)
        return [self.bias_pull(pull), *[pull * each for each in x[1:]]]

    def replay(self, table: Table, passes: int) -> Replay:
        """From zero, at a rate of 1, in the rows' order. Plain floats are quickest at this size."""
        points = list(zip(table.t.tolist(), table.inputs.tolist(), strict=True))
        w = [0.0] * table.inputs.shape[1]
        weights, pass_ends = [], []
        for _ in range(passes):
            before = w
            for t, x in points:
                g = sum(map(mul, w, x))
                if self.is_due(t, g):
                    w = list(map(add, w, self.change(t, g, x)))
                    weights.append(w)
            pass_ends.append(w)
            if w == before:
                break
        return Replay(np.reshape(weights, (-1, len(w))), np.array(pass_ends))

    def gives(self, trial: Trial) -> bool:
        """Whether the weights are among this rule's from zero, in order, at any one rate."""
        theirs = changes_only(trial.path)[1:_MOST_COMPARED]
        if trial.path[0].any() or len(theirs) == 0:
            return False
        if len(theirs) == 1:
            return bool(is_along(_pass_ends(self, trial.table), theirs[0], TOLERANCE).any())
        return is_among(theirs, self.replay(trial.table, _MOST_COMPARED).weights)

    def allows(self, trial: Trial) -> bool:
        """Whether each update is one that this rule could make, from any start, in any order."""
        path = changes_only(trial.path)[int(trial.start_is_assumed) : _MOST_COMPARED]
        points = list(zip(trial.table.t.tolist(), trial.table.inputs.tolist(), strict=True))
        for w, change in zip(path, np.diff(path, axis=0), strict=False):
            scored = [(t, w @ x, x) for t, x in points]
            options = [self.change(t, g, x) for t, g, x in scored if self.is_due(t, g)]
            if not options or not is_along(np.array(options), change, slack(w, change)).any():
                return False
        return True


@lru_cache(maxsize=128)
def _pass_ends(rule: Rule, table: Table) -> Array:
    return rule.replay(table, _MOST_PASSES).pass_ends


def changes_only(path: Array) -> Array:
    """Without the entries that repeat the one before, as when every visit is recorded."""
    return path[np.append(True, np.diff(path, axis=0).any(axis=1))]


def slack(w: Array, change: Array) -> float:
    """The tolerance for a change's direction, which was rounded to the size of the weights."""
    return min(TOLERANCE + 1e-6 * float(lengths(w) / lengths(change)), 1e-2)


def is_among(theirs: Array, ours: Array) -> bool:
    """Whether their rows are some of ours, in order, all times one positive rate."""
    for first in np.flatnonzero(is_along(ours, theirs[0], TOLERANCE))[:5]:
        scaled = ours * (lengths(theirs[0]) / lengths(ours[first]))
        place = first
        for row in theirs[1:]:
            # Nearly always the next one, so look there before looking everywhere.
            for later in (scaled[place + 1 : place + 30], scaled[place + 1 :]):
                matches = np.flatnonzero(lengths(later - row) <= TOLERANCE * lengths(row))
                if len(matches):
                    break
            if not len(matches):
                break
            place += 1 + matches[0]
        else:
            return True
    return False
