"""What a label keeps off, and what it costs to cover it. All is in pixels from the bottom left.

A run has thousands of labels, and on so few numbers plain floats are much quicker than NumPy.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from playground._draw import Array, Trace
from playground._draw.marks import CLEAR
from playground._draw.window import Window

_POINT_RADIUS = 5
# Each costs as much as covering that many square pixels of another label.
_POINT_COST, _RING_COST, _LINE_COST = 80, 25, 40
# Among more points than this no side is free, and looking would only slow a drag.
_MOST_AVOIDED = 150


class Box(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float


class Nearby(NamedTuple):
    """The obstacles that one label could meet."""

    figure: Box
    labels: list[Box]
    discs: list[list[float]]  # x, y, radius and cost
    strokes: list[list[float]]  # a middle, and the step from it to an end

    def cost(self, box: Box) -> int:
        x, y, half_width, half_height = box
        cost = 3 * (4 * half_width * half_height - _overlap(box, self.figure))
        for other in self.labels:
            cost += _overlap(box, other)
        for disc_x, disc_y, radius, price in self.discs:
            across = abs(disc_x - x) - half_width
            if across < radius:
                up = abs(disc_y - y) - half_height
                if up < radius and (across < 0 or up < 0 or across**2 + up**2 < radius**2):
                    cost += price
        for stroke in self.strokes:
            if _crosses(stroke, box):
                return round(cost + _LINE_COST)
        return round(cost)


class Obstacles:
    """The points, their rings, the arrows, the `lines`, and the labels that are placed."""

    def __init__(
        self, marks: Sequence[Trace], lines: Sequence[Trace], window: Window, size: tuple[int, int]
    ) -> None:
        self.labels: list[Box] = []
        self._window = window
        self._across = size[0] / (window.right - window.left)
        self._up = size[1] / (window.top - window.bottom)
        self._figure = Box(size[0] / 2, size[1] / 2, size[0] / 2, size[1] / 2)
        self._discs = self._points_and_rings(marks)
        arrows = [mark for mark in marks if mark["mode"] == "lines+markers"]
        self._strokes = self._pieces(
            [*arrows, *(mark for mark in lines if mark["mode"] == "lines")]
        )
        # Each one's middle and reach, discs first, so that one search finds all that are near.
        self._middles = np.concatenate([self._discs[:2], self._strokes[:2]], axis=1)
        self._reaches = np.concatenate([self._discs[[2, 2]], np.abs(self._strokes[2:])], axis=1)

    def pixel_of(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._window.left) * self._across, (y - self._window.bottom) * self._up

    def near(self, area: Box) -> Nearby:
        gaps = np.abs(self._middles - [[area.x], [area.y]]) - self._reaches
        is_near = (gaps[0] < area.half_width) & (gaps[1] < area.half_height)
        count = self._discs.shape[1]
        return Nearby(
            self._figure,
            [label for label in self.labels if _overlap(label, area)],
            self._discs.T[is_near[:count]].tolist(),
            self._strokes.T[is_near[count:]].tolist(),
        )

    def _pixels(self, marks: Sequence[Trace]) -> Array:
        x = np.concatenate([mark["x"] for mark in marks])
        y = np.concatenate([mark["y"] for mark in marks])
        return np.array(
            [(x - self._window.left) * self._across, (y - self._window.bottom) * self._up]
        )

    def _points_and_rings(self, marks: Sequence[Trace]) -> Array:
        points = [mark for mark in marks if "customdata" in mark]
        if not 0 < sum(len(mark["x"]) for mark in points) <= _MOST_AVOIDED:
            return np.empty((4, 0))
        rings = [mark for mark in marks if _is_ring(mark)]
        pixels = self._pixels([*rings, *points])
        discs = np.empty((4, pixels.shape[1]))
        discs[:2], discs[2], discs[3] = pixels, _POINT_RADIUS, _POINT_COST
        start = 0
        for mark in rings:
            end = start + len(mark["x"])
            discs[2, start:end], discs[3, start:end] = mark["marker"]["size"] / 2, _RING_COST
            start = end
        return discs

    def _pieces(self, paths: Sequence[Trace]) -> Array:
        paths = [path for path in paths if len(path["x"])]
        if not paths:
            return np.empty((4, 0))
        corners = self._pixels(paths)
        starts, ends = corners[:, :-1], corners[:, 1:]
        pieces = np.concatenate([starts + ends, ends - starts]) / 2
        # The step from one path to the next is no piece, and a gap is never near anything.
        joins = np.cumsum([len(path["x"]) for path in paths])[:-1] - 1
        pieces[:, joins] = np.nan
        return pieces


def _is_ring(mark: Trace) -> bool:
    return bool(mark["mode"] == "markers" and mark["marker"]["color"] == CLEAR)


def _overlap(first: Box, second: Box) -> float:
    x, y, half_width, half_height = first
    other_x, other_y, other_half_width, other_half_height = second
    across = half_width + other_half_width - abs(x - other_x)
    up = half_height + other_half_height - abs(y - other_y)
    if across <= 0 or up <= 0:
        return 0
    width = min(across, 2 * half_width, 2 * other_half_width)
    return width * min(up, 2 * half_height, 2 * other_half_height)


def _crosses(stroke: list[float], box: Box) -> bool:
    """They meet unless an axis parts them, or the stroke's own normal does."""
    x, y, across, up = stroke
    x, y = x - box.x, y - box.y
    if abs(x) >= box.half_width + abs(across) or abs(y) >= box.half_height + abs(up):
        return False
    return abs(x * up - y * across) < box.half_width * abs(up) + box.half_height * abs(across)
