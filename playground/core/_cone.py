"""The nearest point of a cone: non-negative least squares, by active sets.

This is algorithm NNLS of Lawson and Hanson, "Solving Least Squares Problems", chapter 23.

SciPy's `nnls` can return a wrong answer when columns repeat or are collinear, as clicked points
are. Here a column enters only if it is independent of the active ones by more than rounding.
"""

from typing import NamedTuple

import numpy as np

from ._checks import EPSILON, ROUNDINGS, Array, FitError
from ._factors import Factors, FreshFactors, UpdatedFactors

_NOISE = ROUNDINGS * EPSILON


class _Mixture(NamedTuple):
    active: Array  # the columns in use
    shares: Array
    remainder: Array  # of the target


def nearest_in_cone(columns: Array, target: Array, wide: bool) -> tuple[Array, Array]:
    """The shares x ≥ 0 that bring columns @ x nearest to the target, and what remains of it."""
    # 1. Start at the cone's tip, with no column active.
    mixture = _Mixture(np.zeros(0, dtype=int), np.zeros(0), target)
    fresh = FreshFactors(columns, target)
    if wide:
        # Updating is quick but gathers rounding, so fresh factors have the last word.
        mixture = _search(UpdatedFactors(columns, target), mixture)
        mixture = _settle(fresh, mixture.active, mixture.shares)
    mixture = _search(fresh, mixture)
    all_shares = np.zeros(columns.shape[1])
    all_shares[mixture.active] = mixture.shares
    return all_shares, mixture.remainder


def _search(factors: Factors, mixture: _Mixture) -> _Mixture:
    columns, target = factors.columns, factors.target
    noise = _NOISE * np.sqrt((columns * columns).sum(axis=0))
    reached = _NOISE * np.linalg.norm(target)
    seen = {np.sort(mixture.active).tobytes()}
    for _ in range(1000 * len(target)):
        # 2. Find the idle column that pulls hardest along the remainder. Stop if none does.
        active, shares, remainder = mixture
        size = np.linalg.norm(remainder)
        pull = (remainder / max(size, reached)) @ columns - noise
        pull[active] = 0.0
        entering = pull.argmax()
        if size <= reached or pull[entering] <= 0 or len(active) == len(target):
            return mixture
        # 3. Make it active, and find the active columns' best shares.
        mixture = _settle(factors, np.append(active, entering), np.append(shares, 0.0))
        # 4. Each round gets nearer, so a set that returns means that only rounding is left.
        key = np.sort(mixture.active).tobytes()
        if key in seen:
            return mixture
        seen.add(key)
    raise FitError("The test for separability did not finish. Use fewer features.")


def _settle(factors: Factors, active: Array, shares: Array) -> _Mixture:
    """Move towards the least-squares shares, dropping each column whose share reaches 0."""
    while True:
        # 3a. Solve by least squares. If no share is negative, that is the answer.
        best = factors.solve(active)
        negative = np.flatnonzero(best < 0)
        if not negative.size:
            return _Mixture(active, best, factors.remainder())
        # 3b. Otherwise go towards it until the first share reaches 0, and drop that column.
        steps = shares[negative] / (shares[negative] - best[negative])
        shares = np.maximum(shares + steps.min() * (best - shares), 0.0)
        leaving = negative[steps.argmin()]
        active, shares = np.delete(active, leaving), np.delete(shares, leaving)
