"""A way of stepping downhill, and whether a run follows it. Descent and IRLS are two of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground import core
from playground._check.logistic import hessian
from playground._check.trial import Array, Table, Trial, lengths

_MOST_STEPS = 1200
_MOST_SAMPLED = 5
_ROUND_RATES = np.append(np.outer([1e-4, 1e-3, 1e-2, 0.1, 1], [1, 2, 2.5, 3, 5, 8]), 10)
_DAMPINGS = np.array([1, 0.9, 0.8, 0.75, 0.7, 0.6, 0.5, 0.4, 0.3, 0.25, 0.2, 0.1, 0.05, 0.01])


class At(NamedTuple):
    """Where a step is taken from: rows of weights, those one step before, and the start."""

    table: Table
    w: Array
    previous: Array
    start: Array


@dataclass(frozen=True, eq=False)
class Rule:
    """w becomes w − rate·uphill. A Newton step's rate is at most 1, or if it `is_full`, just 1."""

    uphill: Callable[[At], Array]
    is_newton: bool = False
    is_full: bool = False

    def rates(self, trial: Trial) -> tuple[Array, Array]:
        """For each step of the path, the rate that suits it best, and whether it then fits."""
        path, table = trial.path, trial.table
        w, changes = path[:-1], -np.diff(path, axis=0)
        uphill = self.uphill(At(table, w, np.vstack([w[:1], w[:-1]]), path[0]))
        sizes = lengths(uphill)
        rates = np.sum(changes / sizes[:, None] * uphill, axis=1) / sizes
        rates = np.clip(np.nan_to_num(rates), 0, 1 if self.is_newton else None)
        if self.is_full:
            rates = np.ones(len(w))
        # Room for float32, for a clipped sigmoid, and for a tiny ridge in the Hessian.
        is_single = np.array_equal(path, path.astype(np.float32))
        rounding = (1e-6 if is_single else 1e-13) * lengths(w)
        if self.is_newton:
            noise = 1e-5 * (1 + lengths(w))
            allowed = 2e-3 * lengths(changes) + rates * noise + rounding
        else:
            noise = 1e-6 * lengths(abs(table.inputs).sum(axis=0))
            allowed = 1e-4 * lengths(changes) + rates * noise + rounding
        fits = lengths(changes - rates[:, None] * uphill) <= allowed
        # Standing still is right at the bottom, and one entry may be given twice at either end.
        is_still = ~changes.any(axis=1)
        is_end = np.isin(np.arange(len(w)), [0, len(w) - 1]) & (not is_still.all())
        fits = np.where(is_still, is_end | (sizes <= 100 * noise), fits)
        fits |= lengths(changes) + sizes <= 10 * noise
        if self.is_newton:
            # Once a run has come to where the loss is flat, rounding decides its steps.
            is_flat = np.linalg.eigvalsh(np.nan_to_num(hessian(table, w)))[:, 0] < 1e-4
            fits |= is_flat & np.logical_or.accumulate(fits & ~is_flat)
        return rates, fits

    def allows(self, trial: Trial) -> bool:
        """Whether each step that was seen is one of this rule's, from whatever start."""
        fits = self.rates(trial)[1][int(trial.start_is_assumed) :]
        return len(fits) > 0 and bool(fits.all())

    def gives(self, trial: Trial) -> bool:
        """Whether a run from zero, at a round rate, has these very weights among its own."""
        best = optimum(trial.table)
        paths = _paths(self, trial.table)
        for w in _sample(trial)[:2]:
            # Near the optimum all rules meet, so only the way still to go tells them apart.
            allowed = min(1e-6 * lengths(w), max(1e-3 * lengths(w - best), 1e-9))
            gaps = paths[1:] - w
            paths = paths[:, (np.vecdot(gaps, gaps) <= allowed**2).any(axis=0)]
        return bool(paths.size and trial.last.any())

    def passes_near(self, trial: Trial, room: float = 0.0) -> bool:
        """Whether at some rate a run from zero goes by these weights, within 1% and `room`."""
        paths = _paths(self, trial.table)
        strides = np.diff(paths, axis=0)
        squares = np.vecdot(strides, strides)
        for w in _sample(trial):
            along = np.vecdot(w - paths[:-1], strides) / squares
            nearest = paths[:-1] + np.clip(np.nan_to_num(along), 0, 1)[..., None] * strides
            # A long stride is a jump, which passes through nothing on its way.
            is_short = squares <= (0.2 * lengths(w)) ** 2
            nearest = np.where(is_short[..., None], nearest, paths[1:])
            gaps = nearest - w
            if not (np.vecdot(gaps, gaps) <= (0.01 * lengths(w) + room) ** 2).any():
                return False
        return bool(trial.last.any())

    def run(self, table: Table, start: Array, rates: Array, steps: int) -> Array:
        """(1 + steps, rates, 1 + D), or fewer steps if by then nothing moves."""
        path = [np.tile(start, (len(rates), 1))]
        for step in range(steps):
            at = At(table, path[-1], path[max(step - 1, 0)], start)
            path.append(at.w - rates[:, None] * self.uphill(at))
            if step % 20 == 19 and not (abs(path[-1] - path[-2]) > 1e-13).any():
                break
        return np.array(path)


@lru_cache(maxsize=24)
def _paths(rule: Rule, table: Table) -> Array:
    if rule.is_full:
        rates = np.ones(1)
    elif rule.is_newton:
        rates = _DAMPINGS
    else:
        rates = np.append(_ROUND_RATES, _ROUND_RATES / len(table.X))
    return rule.run(table, np.zeros(table.inputs.shape[1]), rates, _MOST_STEPS)


@lru_cache(maxsize=8)
def optimum(table: Table) -> Array:
    return core.logistic(table.X, table.y).weights


def _sample(trial: Trial) -> Array:
    """The first two entries after the start, and a few more up to the last."""
    rows = trial.rows[int(not trial.start_is_assumed and trial.is_stepwise) :]
    places = np.append(np.linspace(0, len(rows) - 1, _MOST_SAMPLED), min(1, len(rows) - 1))
    return rows[np.unique(places.astype(int))]
