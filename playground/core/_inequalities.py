"""The two linear programs behind separability: A w > 0, and A w ≥ 0 with A w ≠ 0.

Each is solved through its dual, by non-negative least squares. That active-set method is exact
to rounding, where a general solver's tolerance of 1e-7 would call a slight overlap a separation.
"""

import numpy as np

from ._checks import Array, length
from ._data import augment
from ._whitening import Whitened

_ROWS_A_ROUND = 256
_ARITHMETIC = 1e-13


def _nonnegative_least_squares(matrix: Array, target: Array) -> Array:
    from scipy.optimize import nnls  # slow to import, and most fits never need it

    return nnls(matrix, target, maxiter=100 * sum(matrix.shape))[0]


def widest_direction(rows: Array) -> tuple[Array, Array]:
    """The unit w with the greatest least margin rows·w, if that is positive.

    Also the shares of the rows whose mixture is nearest to 0; it is 0 when no such w exists.
    """
    by_size = np.argsort(-abs(rows).max(axis=0))  # reflections lose least with large ones first
    columns = rows.T[by_size] / (abs(rows).max() or 1.0)
    target = np.append(np.zeros(len(columns)), 1.0)
    shares = _nonnegative_least_squares(np.vstack([columns, np.ones(len(rows))]), target)
    # The mixture itself points along w, but cancels; the rows that it uses fix w precisely.
    used = columns[:, shares > 0]
    direction = np.zeros(len(columns))
    if used.shape[1] <= len(columns):
        q, r = np.linalg.qr(used)
        if abs(r.diagonal()).min() > 1e-100:
            direction[by_size] = q @ np.linalg.solve(r.T, np.ones(len(r)))
            direction /= length(direction)
    return direction, shares / shares.sum()


def margin_tolerance(frame: Whitened, weights: Array) -> float:
    """The largest score on whitened points that rounding could give to a point on the boundary."""
    slopes = abs(weights[..., 1:]) @ frame.axes.rounding
    return float(2 * np.sum(slopes) + _ARITHMETIC * abs(weights).sum())


def weak_separator(
    frame: Whitened, index: Array, class_count: int, bias: bool = True
) -> Array | None:
    """(K−1, 1+rank) weights under which no point prefers a rival and some prefer their own class.

    The first class scores 0. There is a row of A for each point and rival; with c their sum, the
    answer is c's projection on the cone A w ≥ 0, found on a growing subset of the rows.
    """
    inputs = augment(frame.points, 1.0 if bias else 0.0)
    codes = np.eye(class_count)[:, 1:]
    total = ((class_count * codes[index] - 1).T @ inputs).ravel()
    # Whitening makes the projection either 0 or about √N long, so this threshold is not delicate.
    negligible = 1e-3
    if np.linalg.norm(total) < negligible:
        return None
    # Tilting each row a little towards c forgives a point that rounding put on the wrong side.
    forgiven = min(4 * frame.axes.rounding.max(initial=0.0) + _ARITHMETIC, 1e-4)
    tilt = forgiven * total / np.linalg.norm(total)
    weights, chosen = total, np.zeros(0, dtype=int)
    while np.linalg.norm(weights) >= negligible:
        weights = weights / np.linalg.norm(weights)
        scores = inputs @ (codes @ weights.reshape(class_count - 1, -1)).T
        margins = (np.take_along_axis(scores, index[:, None], 1) - scores).ravel() + tilt @ weights
        margins[chosen] = 0.0
        violated = np.flatnonzero(margins < -_ARITHMETIC / 10)
        if not violated.size:
            return weights.reshape(class_count - 1, -1)
        worst = violated[np.argsort(margins[violated])[: _ROWS_A_ROUND + len(total)]]
        chosen = np.concatenate([chosen, worst])
        point, rival = np.divmod(chosen, class_count)
        rows = (codes[index[point]] - codes[rival])[:, :, None] * inputs[point][:, None, :]
        columns = (rows.reshape(len(chosen), -1) + tilt).T
        active = np.linalg.qr(columns[:, _nonnegative_least_squares(columns, -total) > 0])[0]
        weights = total - active @ (active.T @ total)
        weights -= active @ (active.T @ weights)  # again, as the first pass may cancel
    return None
