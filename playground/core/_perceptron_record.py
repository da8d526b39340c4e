"""A perceptron's run, kept as its mistakes. The weights along the way are summed when needed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ._checks import Array, guarded, read_only
from ._perceptron_rules import MachineRule, Rule

_SCORES_AT_ONCE = 1 << 16
_WEIGHTS_AT_ONCE = 1 << 19


@dataclass
class Record:
    """The weights are start + rate·total. Summing apart from both keeps a cycle exact."""

    rule: Rule
    start: Array
    rate: float
    is_wide: bool
    visited: list[int] = field(default_factory=list)  # places in the order of visits
    rivals: list[int] = field(default_factory=list)
    batches: list[Array] = field(default_factory=list)  # a batch's sum, which no one point gives

    def weights(self, total: Array) -> Array:
        return self.start + self.rate * total

    def total_after(self, updates: int) -> Array:
        total = np.zeros(self.rule.shape)
        for update in range(updates):
            self.apply(update, total)
        return total

    def apply(self, update: int, total: Array) -> None:
        """Add that update to the total, in place."""
        if self.batches:
            total += self.batches[update]
        else:
            self.rule.correct(total, self.visited[update], self.rivals[update])

    @cached_property
    @guarded
    def history(self) -> Array:
        history = np.empty((1 + len(self.visited), *self.rule.shape))
        for rows, weights in self._stretches(len(history)):
            history[rows] = weights
        return read_only(history)

    @cached_property
    @guarded
    def scores(self) -> tuple[Array, Array]:
        """Each history row's number of mistakes, and its criterion."""
        errors = np.zeros(1 + len(self.visited), dtype=int)
        criterion = np.zeros(len(errors))
        for rows, margins, wrong in self._margins():
            errors[rows] += np.count_nonzero(wrong, axis=-1)
            criterion[rows] -= np.minimum(margins, 0).sum(axis=-1)
        return read_only(errors), read_only(criterion)

    def _margins(self) -> Iterator[tuple[slice, Array, Array]]:
        """Some history rows, some points' margins under them, and which of those are mistakes."""
        points_at_once = min(len(self.rule.rows), 2048)
        if self.is_wide and isinstance(self.rule, MachineRule) and not self.batches:
            yield from self._machine_margins(self.rule, points_at_once)
            return
        scores_a_point = int(np.prod(self.rule.shape[:-1]))  # 1, or K
        rows_at_once = max(1, _SCORES_AT_ONCE // (points_at_once * scores_a_point))
        for rows, weights in self._stretches(rows_at_once):
            for n in range(0, len(self.rule.rows), points_at_once):
                yield rows, *self.rule.margins(weights, slice(n, n + points_at_once))

    def _machine_margins(
        self, rule: MachineRule, points_at_once: int
    ) -> Iterator[tuple[slice, Array, Array]]:
        """An update changes two classes' weights, so only those two are scored again."""
        changed = np.zeros((1 + len(self.visited), 2), dtype=int)
        changed[1:, 0], changed[1:, 1] = rule.index[self.visited], self.rivals
        scores = self.start @ rule.rows.T
        for rows, weights in self._stretches(_SCORES_AT_ONCE // points_at_once):
            new_weights = np.take_along_axis(weights, changed[rows, :, None], axis=1)
            largest = abs(weights).max(axis=1)
            for n in range(0, len(rule.rows), points_at_once):
                block = slice(n, n + points_at_once)
                margins = rule.margins_in_turn(scores, changed[rows], new_weights, block)
                yield rows, margins, margins <= largest @ rule.slack[block].T

    def _stretches(self, most_rows: int) -> Iterator[tuple[slice, Array]]:
        """The history, a few rows at a time."""
        count = 1 + len(self.visited)
        rows_at_once = min(most_rows, 1 + _WEIGHTS_AT_ONCE // self.start.size)
        total = np.zeros(self.rule.shape)
        for first in range(0, count, rows_at_once):
            rows = range(first, min(first + rows_at_once, count))
            totals = np.empty((len(rows), *self.rule.shape))
            for row in rows:
                if row:
                    self.apply(row - 1, total)
                totals[row - first] = total
            yield slice(rows.start, rows.stop), self.weights(totals)
