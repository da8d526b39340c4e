"""Curves: contours traced from values on `Window.grid`, and ellipses."""

import math
from functools import cache
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from playground._draw import Array
from playground._draw.marks import joined
from playground._draw.window import Window

GRID_SIZE = 72
_SPECK = 0.15  # of the view
_NO_MASK: Any = None


@cache
def _cells(size: int) -> tuple[Array, Array]:
    across, up = np.meshgrid(np.arange(float(size)), np.arange(float(size)))
    return across, up


class Field:
    """A function of the plane, from its values on a window's grid, or on uneven `rules`."""

    def __init__(self, values: Array, window: Window, rules: Array | None = None) -> None:
        self._rules = rules
        size = math.isqrt(values.size)
        self._window, self._step = window, window.span / (size - 1)
        # `contour_generator` would look for missing values first, which takes longer than tracing.
        self._tracer: Any = SerialContourGenerator(
            *_cells(size),
            np.clip(values, -1e300, 1e300).reshape(size, size),
            _NO_MASK,
            corner_mask=True,
            line_type=LineType.ChunkCombinedNan,
            fill_type=FillType.ChunkCombinedOffset,
            quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )

    def contour(self, level: float = 0.0) -> Array:
        """Where it equals the level, as a path with gaps."""
        (points,) = self._tracer.lines(level)[0]
        return self._placed(points)

    def above(self, level: float = 0.0, up_to: float = np.inf) -> Array:
        """The outlines of where it exceeds the level, holes included."""
        (points,), (offsets,) = self._tracer.filled(level, up_to)
        if points is None:
            return np.empty((0, 2))
        cells = joined(np.split(points, offsets[1:-1]))
        # Along the window's edge, an outline stops at every cell. Its corners are enough.
        turns = np.ones(len(cells), dtype=bool)
        bends = cells[2:] - 2 * cells[1:-1] + cells[:-2]
        turns[1:-1] = (bends[:, 0] != 0) | (bends[:, 1] != 0)
        return self._placed(cells[turns])

    def _placed(self, cells: object) -> Array:
        if cells is None:
            return np.empty((0, 2))
        at = np.round(np.asarray(cells, dtype=float), 3)
        if self._rules is None:
            return at * self._step + self._window.at(0, 0)
        places = np.arange(self._rules.shape[1])
        return np.column_stack([np.interp(at[:, i], places, self._rules[i]) for i in (0, 1)])


def closer_over(points: Array, window: Window, size: int) -> Array | None:
    """A grid's x and y lines, half of them round points that are a speck in the view; or None."""
    if len(points) < 2:
        return None
    corner = window.at(0, 0)
    low = (points.T.min(axis=1) - corner) / window.span
    high = (points.T.max(axis=1) - corner) / window.span
    extent = (high - low).max()
    if not 0 < extent < _SPECK:
        return None
    near = np.clip([low - extent, high + extent], 0, 1).T
    wide = np.linspace(0, 1, size - size // 2)
    shares = [np.append(wide, np.linspace(start, end, size // 2)) for start, end in near]
    return corner[:, None] + window.span[:, None] * np.sort(shares)


def ellipse(mean: Array, covariance: Array, radius: float = 1.0) -> Array:
    """The points at Mahalanobis distance `radius`, in an order that varies smoothly with Σ."""
    variances, directions = np.linalg.eigh(covariance)
    root = directions * np.sqrt(np.maximum(variances, 0)) @ directions.T
    angles = np.linspace(0, 2 * np.pi, 61)
    return mean + radius * np.column_stack([np.cos(angles), np.sin(angles)]) @ root
