"""The nearest point of a cone: non-negative least squares, by Lawson and Hanson's active sets.

SciPy's `nnls` can return a wrong answer when columns repeat or are collinear, as clicked points
are. Here a column enters only if it is independent of the active ones by more than rounding.
"""

import numpy as np

from ._checks import EPSILON, ROUNDINGS, Array, FitError

_NOISE = ROUNDINGS * EPSILON


def nearest_in_cone(columns: Array, target: Array) -> tuple[Array, Array]:
    """The shares x ≥ 0 that bring columns @ x nearest to the target, and what remains of it."""
    noise = _NOISE * np.sqrt((columns * columns).sum(axis=0))
    reached = _NOISE * np.linalg.norm(target)
    active, shares, remainder = np.zeros(0, dtype=int), np.zeros(0), target
    seen = {b""}
    for _ in range(1000 * len(target)):
        size = np.linalg.norm(remainder)
        pull = (remainder / max(size, reached)) @ columns - noise
        pull[active] = 0.0
        entering = pull.argmax()
        if size <= reached or pull[entering] <= 0 or len(active) == len(target):
            break
        active, shares, remainder = _settle(
            columns, target, np.append(active, entering), np.append(shares, 0.0)
        )
        # Each round gets nearer, so a set that returns means that only rounding is left.
        key = np.sort(active).tobytes()
        if key in seen:
            break
        seen.add(key)
    else:
        raise FitError("The test for separability did not finish. Use fewer features.")
    everywhere = np.zeros(columns.shape[1])
    everywhere[active] = shares
    return everywhere, remainder


def _settle(
    columns: Array, target: Array, active: Array, shares: Array
) -> tuple[Array, Array, Array]:
    """Move towards the least-squares shares, dropping each column whose share reaches 0."""
    while True:
        q, r = np.linalg.qr(columns[:, active])
        along = target @ q
        best = np.linalg.solve(r, along)
        negative = np.flatnonzero(best < 0)
        if not negative.size:
            remainder = target - q @ along
            return active, best, remainder - q @ (remainder @ q)  # the first pass may cancel
        steps = shares[negative] / (shares[negative] - best[negative])
        shares = np.maximum(shares + steps.min() * (best - shares), 0.0)
        kept = np.arange(len(active)) != negative[steps.argmin()]
        active, shares = active[kept], shares[kept]
