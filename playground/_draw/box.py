"""The box of a 3-D figure, and what depends on its shape: planes, arrows and cameras."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground._draw import Array
from playground._draw.lines import clip

_LARGE_SQUARE = 9.0 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_HEAD_LENGTH, _HEAD_RADIUS = 0.08, 0.022


class Box(NamedTuple):
    """The camera's coordinates have the box's centre at 0, and `aspect` as its sides."""

    ranges: Array  # 3 × 2
    aspect: Array

    @property
    def centre(self) -> Array:
        return self.ranges.mean(axis=1)

    @property
    def unit(self) -> Array:
        """How much of each axis is drawn as a length of one."""
        return (self.ranges[:, 1] - self.ranges[:, 0]) / self.aspect

    def section(self, weights: Array) -> Array:
        """The corners, in order, of the part of the plane w₀ + w·p = 0 that is in the box."""
        plane = self._foot_and_normal(weights)
        if plane is None:
            return np.empty((0, 3))
        foot, normal = plane
        basis = _across(normal)
        walls = [
            [self.aspect[axis] / 2 + sign * foot[axis], *(sign * basis[:, axis])]
            for axis in range(3)
            for sign in (-1, 1)
        ]
        return self.centre + self.unit * (foot + clip(_LARGE_SQUARE, walls) @ basis)

    def edge_on(
        self, weights: Array, near: Sequence[float], aim: ArrayLike
    ) -> dict[str, Any] | None:
        """A camera that lies in the plane, towards the eye `near`; None if it misses the box."""
        plane = self._foot_and_normal(weights)
        if plane is None or not len(self.section(weights)):
            return None
        foot, normal = plane
        level = np.array([near[0], near[1], 0.0])
        away = level - (level @ normal) * normal
        if np.linalg.norm(away) < 0.5 * np.linalg.norm(level):
            away = np.cross(normal, [0, 0, 1])
        return viewpoint(foot + away * np.linalg.norm(near) / np.linalg.norm(away), aim)

    def reach(self, direction: Array) -> float:
        """The multiple of this vector, from the origin, at which it leaves the box."""
        walls = np.where(direction > 0, self.ranges[:, 1], self.ranges[:, 0])
        moving = np.abs(direction) > 1e-100
        return float((walls[moving] / direction[moving]).min(initial=np.inf))

    def arrowhead(self, tip: Array) -> Array:
        """The apex and then the closed rim of a cone, for an arrow from the origin."""
        along = tip / self.unit
        along = along / np.abs(along).max()
        along = along / np.linalg.norm(along)
        angles = np.linspace(0, 2 * np.pi, 13)
        rim = np.column_stack([np.cos(angles), np.sin(angles)]) @ _across(along)
        return np.vstack([tip, tip + self.unit * (_HEAD_RADIUS * rim - _HEAD_LENGTH * along)])

    def _foot_and_normal(self, weights: Array) -> tuple[Array, Array] | None:
        w = weights / (np.abs(weights).max() or 1.0)
        normal, offset = w[1:] * self.unit, w[0] + w[1:] @ self.centre
        size = np.abs(normal).max()
        if size < 1e-250 or abs(offset) > size * self.aspect.sum():
            return None
        normal, offset = normal / size, offset / size
        length = np.linalg.norm(normal)
        return -offset * normal / length**2, normal / length


def viewpoint(eye: ArrayLike, centre: ArrayLike = (0, 0, 0)) -> dict[str, Any]:
    """A whole camera, so that nothing is left over from the one before it."""
    parts = {"eye": eye, "center": centre, "up": (0, 0, 1)}
    return {
        name: dict(zip("xyz", np.asarray(part, dtype=float).tolist(), strict=True))
        for name, part in parts.items()
    }


def _across(normal: Array) -> Array:
    """Two unit rows, at right angles to a unit vector and to each other."""
    return np.linalg.svd(normal[None])[2][1:]
