"""Telling right descent from its last weights alone, when its rate throws it about."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground._check.stepping_rule import Rule, optimum
from playground._check.trial import Array, Probe, Table, Trial, is_close, lengths

_MOST_STEPS = 300
# One step leaves the model sure of both points, so a run ends there, and shows its rate.
_FAR = 100.0
_ONE_STEP = Table(np.array([[-_FAR, 0.0], [_FAR, 0.0]]), np.array([0, 1]))
# One point in 64 is of class 1, so the loss curves gently and even a very large rate settles.
_GRID = np.array([(a, b) for a in range(8) for b in range(8)]) / 4 - 7 / 8
_GENTLE = Table(_GRID, (np.arange(64) == 37).astype(int))


def is_right_at_a_large_rate(rule: Rule, trials: Sequence[Trial], probe: Probe) -> bool:
    """A short run is replayed. Rounding decides a long one, so it is seen where it can settle."""

    def end_on(table: Table) -> Array | None:
        run = probe(table)
        if run is None or run.form != trials[0].run.form:
            return None
        return replace(trials[0], table=table, run=run).last

    first = end_on(_ONE_STEP)
    rate = 0.0 if first is None else first[1] / _FAR
    if rate > 0 and all(_is_replayed(rule, trial, rate) for trial in trials):
        return True
    settled = end_on(_GENTLE)
    return settled is not None and is_close(settled, optimum(_GENTLE), 1e-4)


def _is_replayed(rule: Rule, trial: Trial, rate_on_two: float) -> bool:
    """The rate may multiply the sum over the points, or their mean."""
    rates = rate_on_two * np.array([1, 2 / len(trial.table.X)])
    paths = rule.run(trial.table, 0 * trial.last, rates, _MOST_STEPS)
    return bool((lengths(paths[1:] - trial.last) <= 1e-4 * lengths(trial.last)).any())
