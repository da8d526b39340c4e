"""How lines share the plane among the classes. A class is its place in `ctx.classes` here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._draw import Array
from playground._draw.numbers import tidy

Verdicts = NDArray[np.intp]
# A verdict is a class or one of these. OPEN waits for lines that are still to come.
UNCLAIMED, CONTESTED, TIED, OPEN = -1, -2, -3, -4
AMBIGUOUS = {"unclaimed": UNCLAIMED, "contested": CONTESTED, "tied": TIED}


def evaluate(weights: Array, points: Array) -> Array:
    """Each row's g at each point."""
    return points @ weights[:, 1:].T + weights[:, 0]


def by_hand(weights: Array, points: Array) -> Array:
    """The same, where a sum that cancels by hand is zero."""
    return tidy(evaluate(weights, points), 1e-3 * evaluate(np.abs(weights), np.abs(points)))


@dataclass(frozen=True)
class Rule:
    scheme: str
    classes: int
    weights: Array  # a row for each dichotomy so far, or for each of a machine's scores
    complete: bool = True

    @cached_property
    def duels(self) -> Sequence[tuple[int | None, int]]:
        """The class on each line's negative side (None for the rest), and on its positive side."""
        if self.scheme == "rest":
            return [(None, k) for k in range(len(self.weights))]
        if self.scheme == "pairs":
            return list(combinations(range(self.classes), 2))[: len(self.weights)]
        return list(combinations(range(len(self.weights)), 2))

    @property
    def owners(self) -> Sequence[tuple[int | None, int]]:
        """Whose each row of the weights is: a duel's, or on a machine one class's."""
        if self.scheme == "machine":
            return [(None, k) for k in range(len(self.weights))]
        return self.duels

    @cached_property
    def lines(self) -> Array:
        """A machine is one-vs-one on its Hᵢⱼ, where the largest score wins all of its duels."""
        if self.scheme != "machine":
            return self.weights
        first, second = np.array(self.duels, dtype=int).reshape(-1, 2).T
        return self.weights[second] - self.weights[first]

    def votes(self, positive: NDArray[np.bool_]) -> Array:
        """Each class's votes or claims, at places that are on these sides of the lines."""
        votes = core.count_votes(positive, self.duels, self.classes)
        if self.scheme == "rest" and self.complete and len(self.weights) < self.classes:
            votes[:, -1] = ~positive.any(axis=1)
        return votes

    def judge(self, positive: NDArray[np.bool_]) -> Verdicts:
        votes = self.votes(positive)
        best, most = votes.argmax(axis=1), votes.max(axis=1)
        if self.scheme == "machine":
            if not self.weights.any():
                return np.full_like(best, OPEN)
            return best
        tie, nobody = OPEN, OPEN
        if self.complete:
            tie, nobody = TIED, UNCLAIMED
        level = np.count_nonzero(votes == most[:, None], axis=1) > 1
        if self.scheme == "pairs":
            best[level] = tie
        else:
            best[level] = CONTESTED
            best[most == 0] = nobody
        return best

    def verdicts(self, points: Array) -> Verdicts:
        if self.scheme == "machine" and self.weights.any():
            return by_hand(self.weights, points).argmax(axis=1)
        return self.judge(by_hand(self.lines, points) > 0)

    def leading(self, points: Array) -> NDArray[np.bool_]:
        """At each point, which of a machine's scores are the largest, to within rounding."""
        scores = evaluate(self.weights, points)
        sizes = evaluate(np.abs(self.weights), np.abs(points)).max(axis=1, keepdims=True)
        return tidy(scores.max(axis=1, keepdims=True) - scores, 1e-2 * sizes) == 0

    def votes_at(self, points: Array) -> Array:
        return self.votes(by_hand(self.lines, points) > 0)
