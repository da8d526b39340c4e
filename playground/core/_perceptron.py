"""The perceptron: visit the points in turn, and add each mistake to the weights."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ._checks import Array, FitError, as_amount, as_choice, as_count, as_numbers, guarded
from ._classifier import LinearFit
from ._data import augment, prepare
from ._features import FeatureMap
from ._perceptron_record import Record
from ._perceptron_rules import TIES, MachineRule, Rule, TwoClassRule

_FIRST_BLOCK = 64
_FIRST_BLOCK_WHEN_WIDE = 16
_LARGEST_SCORE = 1e290


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PerceptronFit(LinearFit):
    """The LinearFit from `perceptron`, with its run down E = −Σ t·g over the mistakes (DHS §5.5).

    stop         "converged", "cycle", "limit" or "diverged"
    visited      (updates,) the row of X that caused each update; of a batch, its first mistake
    rivals       (updates,) the index of the class that each took from; None for two classes
    cycle_start  the history row at which a repeated state was first seen, or None

    >>> fit = core.perceptron([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    >>> fit.stop, fit.visited.tolist(), fit.errors.tolist()
    ('cycle', [0, 1, 2, 3], [4, 2, 3, 2, 4])
    """

    _shown: ClassVar[tuple[str, ...]] = (*LinearFit._shown, "stop", "updates")
    stop: str
    visited: Array
    rivals: Array | None
    cycle_start: int | None
    _record: Record
    _ties: str

    def predict(self, X: Any) -> Array:
        """(N,): the label at (N, D) points. A tie goes to the first, unless ties="positive"."""
        if self._ties == "positive":
            return self.classes[np.where(self.decision_function(X) >= 0, 1, 0)]
        return super().predict(X)

    @property
    def history(self) -> Array:
        """(1+updates, *weights.shape): the start, then the weights after each update."""
        return self._record.history

    @property
    def updates(self) -> int:
        """The number of updates made."""
        return len(self.visited)

    @property
    def errors(self) -> Array:
        """(1+updates,): for each history row, the number of mistakes: by default, t·g ≤ 0."""
        return self._record.scores[0]

    @property
    def criterion(self) -> Array:
        """(1+updates,): for each history row, −Σ t·g over the mistakes."""
        return self._record.scores[1]

    @property
    def best(self) -> int:
        """The history row in the pocket: the first with the fewest errors."""
        return int(self.errors.argmin())


@guarded
def perceptron(
    X: Any,
    y: Any,
    *,
    rate: float = 1.0,
    start: Any = None,
    max_updates: int = 10_000,
    bias: bool = True,
    order: Any = None,
    pocket: bool = False,
    features: FeatureMap | None = None,
    ties: str = "wrong",
    batch: bool = False,
) -> PerceptronFit:
    """Visit the points in turn, and where t·w̃·x̃ ≤ 0, add rate·t·x̃ to w̃ (Bishop §4.1.7).

    X is (N, D) and y is (N,); it gives a PerceptronFit. With more than two classes, rate·x̃ is
    added to the true class's weights and taken from the best rival's (DHS §5.12).

    start   (1+M,), or (K, 1+M) for more than two classes; by default zero
    bias    False holds w₀ at 0, in `start` too
    order   (N,) a fixed permutation of the rows
    pocket  make the fit's weights the best that were met, and not the last
    ties    g = 0 is "wrong" for both classes, or goes to the "negative" or "positive" one
    batch   add all the present mistakes in each update, which is gradient descent (DHS §5.5.1)

    >>> core.perceptron([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    PerceptronFit(classes=[0, 1], weights=[-4, 3, 2], stop='converged', updates=18)
    """
    data = prepare(X, y, features)
    rate = as_amount(rate, "rate", positive=True)
    max_updates = as_count(max_updates, "max_updates")
    order = _as_order(order, len(data.phi))
    two_classes = len(data.classes) == 2
    inputs = augment(data.phi, bias=bias)
    if as_choice(ties, "ties", tuple(TIES)) != "wrong":
        data.require_two_classes(f"ties={ties!r}", 'Leave ties as "wrong".')
    rule: Rule
    if two_classes:
        rule = TwoClassRule(inputs, data, order, ties)
    else:
        rule = MachineRule(inputs, data, order)
    if start is None:
        start = np.zeros(rule.shape)
    else:
        start = as_numbers(start, "start", rule.shape)
    if not bias:
        start[..., 0] = 0.0

    record = Record(rule, start, rate, data.is_wide)
    total, stop, cycle_start = _run(record, max_updates, batch)
    if pocket:
        errors, _ = record.scores
        total = record.total_after(int(errors.argmin()))
    return PerceptronFit(
        **data.description,
        weights=record.weights(total),
        stop=stop,
        visited=order[np.array(record.visited, dtype=int)],
        rivals=None if two_classes else np.array(record.rivals, dtype=int),
        cycle_start=cycle_start,
        _record=record,
        _ties=ties,
    )


class _End(NamedTuple):
    total: Array
    stop: str
    cycle_start: int | None = None


def _run(record: Record, max_updates: int, batch: bool) -> _End:
    """The fixed-increment rule (DHS §5.5.2). It writes each update in the record."""
    rule, start, rate = record.rule, record.start, record.rate
    total = np.zeros(rule.shape)
    seen: dict[tuple[int, float], list[int]] = {}  # the history rows with each mistake and checksum
    scrambler = np.sin(1.0 + np.arange(total.size) ** 2) / total.size
    first_block = _FIRST_BLOCK_WHEN_WIDE if record.is_wide else _FIRST_BLOCK
    largest_input = float(abs(rule.rows).max())
    room = (_LARGEST_SCORE / max(largest_input, 1.0) - float(abs(start).max())) / max(rate, 1.0)
    if room < 0:
        raise FitError("start is too large to compute with. Scale it down.", reason="overflow")
    points_an_update = len(rule.rows) if batch else 1
    may_overflow = largest_input * max_updates * points_an_update > room
    from_zero = not start.any()  # then the rate only scales the weights, and changes no decision
    position = 0
    while True:
        # 1. Find the next mistake. If a whole pass has none, the classes are separated.
        weights = total if from_zero else record.weights(total)
        n = _next_mistake(rule, weights, position, first_block)
        if n is None:
            return _End(total, "converged")
        # 2. The same mistake with the same weights as before means that the run repeats for ever.
        updates = len(record.visited)
        alike = seen.setdefault((n, total.ravel() @ scrambler), [])
        for earlier in alike:
            if np.array_equal(record.total_after(earlier), total):
                return _End(total, "cycle", cycle_start=earlier)
        alike.append(updates)
        if updates == max_updates:
            return _End(total, "limit")
        # 3. Add the mistake to the weights, or in a batch add them all.
        record.rivals.append(rule.rival(weights, n))
        record.visited.append(n)
        if batch:
            record.batches.append(rule.batch_correction(weights))
        record.apply(updates, total)
        if may_overflow and abs(total).max() > room:
            del record.visited[updates:], record.rivals[updates:], record.batches[updates:]
            return _End(record.total_after(updates), "diverged")
        position = 0 if batch else n + 1


def _next_mistake(rule: Rule, weights: Array, position: int, size: int) -> int | None:
    """Look round once from `position`, in blocks that double: the cost follows the distance."""
    for first, end in ((position, len(rule.rows)), (0, position)):
        while first < end:
            _, wrong = rule.margins(weights, slice(first, min(first + size, end)))
            n = int(wrong.argmax())  # the first True, if there is one
            if wrong[n]:
                return first + n
            first += size
            size *= 2
    return None


def _as_order(order: Any, count: int) -> Array:
    if order is None:
        return np.arange(count)
    rows = as_numbers(order, "order", (count,))
    if not np.array_equal(np.sort(rows), np.arange(count)):
        raise FitError(f"order is not a permutation. Give each row from 0 to {count - 1} once.")
    return rows.astype(int)
