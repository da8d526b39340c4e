"""Curved boundaries, regions and shading, traced from values on `Window.grid`."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator

from playground._draw import Array, Trace
from playground._draw.lines import region
from playground._draw.marks import joined
from playground._draw.window import Window

GRID_SIZE = 72
SHADING_LEVELS = (0.6, 0.7, 0.8, 0.9)


class Field:
    """A function of the plane, from its values on a window's grid."""

    def __init__(self, values: Array, window: Window) -> None:
        size = math.isqrt(values.size)
        self._window, self._step = window, window.span / (size - 1)
        self._tracer: Any = contour_generator(
            z=np.clip(values, -1e300, 1e300).reshape(size, size),
            line_type="ChunkCombinedNan",
            fill_type="ChunkCombinedOffset",
        )

    def contour(self, level: float = 0.0) -> Array:
        """Where it equals the level, as a path with gaps."""
        (points,) = self._tracer.lines(level)[0]
        return self._placed(points)

    def above(self, level: float = 0.0) -> Array:
        """The outlines of where it exceeds the level, holes included."""
        (points,), (offsets,) = self._tracer.filled(level, np.inf)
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
        return np.round(np.asarray(cells, dtype=float), 3) * self._step + self._window.at(0, 0)


def leads(scores: Array) -> Array:
    """Each class's score less its best rival's, from N × K scores or a two-class g."""
    if scores.ndim == 1:
        return np.column_stack([-scores, scores])
    second, best = np.partition(scores, -2, axis=1)[:, -2:].T
    return scores - np.where(scores == best[:, None], second[:, None], best[:, None])


def regions(scores: Array, window: Window, classes: Sequence[int]) -> tuple[list[Trace], Array]:
    """The tinted region of each class, and the boundary between them as a path."""
    fields = [Field(lead, window) for lead in leads(scores).T]
    tints = [region(field.above(), k) for field, k in zip(fields, classes, strict=True)]
    edges = [field.contour() for field in (fields[1:] if len(fields) == 2 else fields)]
    return tints, joined(edge for edge in edges if len(edge))


def shading(log_odds: Array, window: Window, classes: Sequence[int]) -> list[Trace]:
    """Bands that deepen as a class grows likelier, from each class's N × K log-odds."""
    fields = [Field(odds, window) for odds in log_odds.T]
    return [
        region(field.above(math.log(p / (1 - p))), k, alpha=0.045) | {"name": f"p{k} above {p}"}
        for field, k in zip(fields, classes, strict=True)
        for p in SHADING_LEVELS
    ]


def ellipse(mean: Array, covariance: Array, radius: float = 1.0) -> Array:
    """The points at Mahalanobis distance `radius`, in an order that varies smoothly with Σ."""
    variances, directions = np.linalg.eigh(covariance)
    root = directions * np.sqrt(np.maximum(variances, 0)) @ directions.T
    angles = np.linspace(0, 2 * np.pi, 61)
    return mean + radius * np.column_stack([np.cos(angles), np.sin(angles)]) @ root
