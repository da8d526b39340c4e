"""The shape of the feature space: the patch of input that is lifted, and the box that holds it."""

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array
from playground._draw.box import Box
from playground._labs.lifting.model import Model
from playground._labs.lifting.plane import on_line

_ANGLES = np.linspace(0, 2 * np.pi, 41)
_DISC = np.linspace(0, 1, 11)[:, None, None] * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_MOST_UNLIKE = 2.6
_CONSTANT_REACH = 1.5


class Room:
    """It follows the window, so it stays still while points move."""

    def __init__(self, model: Model) -> None:
        self.model, self.map, self.window = model, model.map, model.ctx.window
        X, window = model.ctx.X, self.window
        self.in_view = (np.abs(X - window.centre) / window.span).max(axis=1) <= 0.5
        self._radius = np.inf
        if self.map.flat:
            self.patch = on_line(np.linspace(window.left, window.right, 61))[None]
        elif self.map.through_origin:
            self.patch = window.grid(2).reshape(2, 2, 2)
        else:
            # A round patch shows a bowl or a saddle best. It grows to take in the corners' points.
            farthest = self._from_centre(X[self.in_view]).max(initial=0.0)
            self._radius = max(0.85, np.ceil(5 * farthest) / 5)
            self.patch = window.centre + self._radius * _DISC * window.span / 2
        self.box, self.to_scale = self._box()
        self.floor = 0.0
        if not self.map.flat:
            self.floor = float(self.box.ranges[2] @ [0.995, 0.005])

    def place(self, X: Array, rise: float = 1.0) -> Array:
        """Input points in the figure, that share of the way from the floor to the surface."""
        return self.lowered(self._lifted(X), rise)

    def lowered(self, lifted: Array, rise: float) -> Array:
        return lifted * [1, 1, rise] + [0, 0, (1 - rise) * self.floor]

    def on_patch(self, X: Array) -> NDArray[np.bool_]:
        return self._from_centre(X) <= self._radius

    def plane(self, weights: Array) -> Array:
        """A bias, and a weight for each of the figure's axes."""
        if self.map.through_origin:
            bias = 0.0
        else:
            bias = weights[0]
        return np.array([bias, *weights[list(self.map.axes)]])

    def _lifted(self, X: Array) -> Array:
        return self.model.lift(X.reshape(-1, 2))[:, self.map.axes].reshape(*X.shape[:-1], 3)

    def _from_centre(self, X: Array) -> Array:
        return np.hypot(*((X - self.window.centre) / (self.window.span / 2)).T)

    def _box(self) -> tuple[Box, bool]:
        points = self._lifted(self.patch).reshape(-1, 3)
        low, high = points.min(axis=0), points.max(axis=0)
        if not self.map.through_origin:
            low[2] -= 0.3 * (high[2] - low[2])
            return Box(_padded(low, high), np.array([1.0, 1.0, 1.1])), False
        low, high = np.minimum(low, 0), np.maximum(high, 0)
        constant, width = self.map.axes.index(0), (high - low)[1]
        reach = _CONSTANT_REACH
        if width <= 15:
            reach = max(reach, width / 4)
        low[constant], high[constant] = -0.6 * reach, reach
        if self.map.flat:
            low[constant] = -reach
            low[2] -= 0.15 * high[2]
        ranges = _padded(low, high)
        sides = ranges[:, 1] - ranges[:, 0]
        if sides.max() <= _MOST_UNLIKE * sides.min():
            return Box(ranges, 1.85 * sides / np.linalg.norm(sides)), True
        return Box(ranges, np.ones(3)), False


def _padded(low: Array, high: Array) -> Array:
    pad = np.maximum(0.01 * (high - low), np.maximum(1e-12 * np.abs(high), 1e-200))
    return np.column_stack([low - pad, high + pad])
