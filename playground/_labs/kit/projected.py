"""Which points a projection has already seen, so that no lab calls them held out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array

FISHER_AXIS = "Fisher direction"
_ROUNDING = 1e-8


def record_seen(points: Array, unseen: NDArray[np.bool_]) -> tuple[float, ...]:
    """A scene's `seen`. A point is known by its x₁, since deleting another changes its index."""
    places = points[:, 0].astype(np.float32)
    # A row that is in both parts of the table cannot be told from its twin.
    seen = np.setdiff1d(places[~unseen], places[unseen])
    return tuple(float(str(place)) for place in seen)


def seen_points(
    points: Array, axes: Sequence[str], record: Sequence[float] | None
) -> NDArray[np.bool_]:
    """For each of a scene's N × 3 points. A projection that left no record has seen them all."""
    if record is not None:
        return np.isin(points[:, 0].astype(np.float32), np.array(record, dtype=np.float32))
    is_named = any(axis.startswith(FISHER_AXIS) for axis in axes)
    return np.full(len(points), is_named or _lies_along_fisher(points))


def _lies_along_fisher(points: Array) -> bool:
    """Whatever the axes are called: the points are centred, and x₁ is their Fisher direction."""
    X, y = points[:, :2], points[:, 2]
    if not X[:, 0].any() or (np.abs(X.sum(axis=0)) > _ROUNDING * np.abs(X).sum(axis=0)).any():
        return False
    # A symmetrical picture passes these tests too, but is typed or drawn in round numbers.
    if np.array_equal(X, X.round(6)):
        return False
    X = X / np.maximum(np.abs(X).max(axis=0), 1e-300)
    of_class = np.zeros_like(X)
    for k in np.unique(y):
        of_class[y == k] = X[y == k].mean(axis=0)
    # S_B w is parallel to S_T w, with w = (1, 0).
    between, total = of_class.T @ of_class[:, 0], X.T @ X[:, 0]
    if between[0] <= _ROUNDING * total[0] or not X[:, 1].any():
        return False
    cross = between[0] * total[1] - between[1] * total[0]
    return bool(abs(cross) <= _ROUNDING * between[0] * total[0])
