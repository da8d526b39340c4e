"""Distances, hulls and matchings of points. SciPy has them too, but does not run in a browser."""

import numpy as np

from playground._draw import Array


def nearest(points: Array, others: Array, most: float = np.inf) -> Array:
    """How far each point is from the nearest of the others, up to `most`."""
    across, up = (np.subtract.outer(points[:, axis], others[:, axis]) for axis in (0, 1))
    return np.sqrt((across * across + up * up).min(axis=1, initial=most**2))


def widest_gaps(rows: Array, others: Array) -> Array:
    """For each row and each other row, their greatest difference in any one column."""
    return np.abs(rows.T[:, :, None] - others.T[:, None, :]).max(axis=0)


def hull(points: Array) -> Array:
    """The convex hull as a closed path, anticlockwise. Of points in a line, it is the two ends."""
    ordered = np.unique(points, axis=0).tolist()

    def half(sweep: list[list[float]]) -> list[list[float]]:
        kept: list[list[float]] = []
        for x, y in sweep:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append([x, y])
        return kept

    return np.array([*half(ordered)[:-1], *half(ordered[::-1])])


def successors(edges: Array) -> list[int]:
    """For each edge, the one that starts where it ends; each edge follows exactly one."""
    gaps = widest_gaps(edges[:, 1], edges[:, 0])
    following = []
    for row in gaps:
        following.append(int(row.argmin()))
        gaps[:, following[-1]] = np.inf
    return following
