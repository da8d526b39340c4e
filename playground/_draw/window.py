"""The rectangle of the plane that a figure shows."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground._draw import Array

_UNLIKE_UNITS = 8


class Window(NamedTuple):
    left: float = -5.0
    right: float = 5.0
    bottom: float = -5.0
    top: float = 5.0

    @classmethod
    def around(cls, points: ArrayLike, *, equal: bool | None = None, pad: float = 0.12) -> "Window":
        """Hold the points. Unless `equal` says, scales are equal when the spreads are alike."""
        xy = np.asarray(points, dtype=float).reshape(-1, 2)
        if not len(xy):
            return cls()
        low, high = xy.min(axis=0), xy.max(axis=0)
        centre, span = (low + high) / 2, high - low
        span = np.where(span > np.maximum(1e-13 * np.abs(centre), 1e-100), span, 0.0)
        if equal is None:
            equal = span.min() == 0 or span.max() <= _UNLIKE_UNITS * span.min()
        distance = np.abs(centre)
        if equal:
            span = np.full(2, span.max())
            distance = np.full(2, distance.max())
        half = np.where(span > 0, span * (0.5 + pad), 1.0)
        half = np.maximum(half, 1e-12 * distance)
        left, bottom = (centre - half).tolist()
        right, top = (centre + half).tolist()
        return cls(left, right, bottom, top)

    @property
    def centre(self) -> Array:
        return np.array([(self.left + self.right) / 2, (self.bottom + self.top) / 2])

    @property
    def span(self) -> Array:
        return np.array([self.right - self.left, self.top - self.bottom])

    @property
    def equal(self) -> bool:
        """Whether a square picture of it has the same scale on both axes."""
        return math.isclose(self.right - self.left, self.top - self.bottom, rel_tol=1e-3)

    @property
    def corners(self) -> Array:
        left, right, bottom, top = self
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])

    def at(self, across: float, up: float) -> Array:
        """The point at these shares of the width and the height."""
        left, right, bottom, top = self
        return np.array([left + (right - left) * across, bottom + (top - bottom) * up])

    def holds(self, points: ArrayLike, inset: float = 0.0) -> bool:
        return bool((np.abs(np.asarray(points) - self.centre) <= self.span * (0.5 - inset)).all())

    def grid(self, size: int) -> Array:
        """size × size points that cover the window, row by row from the bottom left."""
        xs = np.linspace(self.left, self.right, size)
        ys = np.linspace(self.bottom, self.top, size)
        return np.column_stack([np.tile(xs, size), np.repeat(ys, size)])
