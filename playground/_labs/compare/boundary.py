"""Any method's boundary in one form, which can be drawn and can be stored."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from playground._draw import Array
from playground._draw.curves import GRID_SIZE, Field
from playground._draw.lines import clip, segment
from playground._draw.marks import joined
from playground._draw.window import Window


class Boundary(NamedTuple):
    """Class k scores scores[k]·(1, u, v, u², uv, v²), where (u, v) = x − about."""

    about: Array  # a point near the data, so that an offset costs no precision
    scores: Array

    @classmethod
    def of(cls, fit: Any, about: Array) -> "Boundary":
        if not hasattr(fit, "weights"):
            Q, slopes, constant = fit.terms(about)
            squares = [Q[:, 0, 0], 2 * Q[:, 0, 1], Q[:, 1, 1]]
            return cls(about, np.column_stack([constant, slopes, *squares]))
        rows = np.atleast_2d(fit.weights)
        scores = np.zeros((len(fit.classes), 6))
        # Of two classes, the first scores 0 and the second g.
        scores[-len(rows) :, 0] = fit.decision_function([about])[0]
        scores[-len(rows) :, 1:3] = rows[:, 1:]
        return cls(about, scores)

    @property
    def straight(self) -> bool:
        return not self.scores[:, 3:].any()

    def path(self, window: Window) -> Array:
        """Where the best score changes hands. Each stretch is traced once, so dashes stay clear."""
        x, y = self.about.tolist()
        near = Window(window.left - x, window.right - x, window.bottom - y, window.top - y)
        if not near.span.all():
            return np.empty((0, 2))
        pieces = self._edges(near) if self.straight else self._curves(near)
        return joined(piece for piece in pieces if len(piece)) + self.about

    def _edges(self, window: Window) -> list[Array]:
        weights, edges = self.scores[:, :3], []
        for i, j in combinations(range(len(weights)), 2):
            others = np.delete(weights, [i, j], axis=0)
            ends = clip(segment(weights[i] - weights[j], window), weights[i] - others)
            edges.append(ends[np.lexsort(ends.T[::-1])[[0, -1]]] if len(ends) else ends)
        return edges

    def _curves(self, window: Window) -> list[Array]:
        scores, curves = self._scored(window.grid(GRID_SIZE)), []
        for k in range(len(self.scores) - 1):
            curve = Field(scores[k] - scores[k + 1 :].max(axis=0), window).contour()
            curve[self._scored(np.nan_to_num(curve)).argmax(axis=0) < k] = np.nan
            curves.append(curve)
        return curves

    def _scored(self, points: Array) -> Array:
        u, v = points.T
        return self.scores @ np.array([np.ones_like(u), u, v, u * u, u * v, v * v])


def turn(first: Array, second: Array) -> float:
    """The angle between two normals, in degrees."""
    cross = first[0] * second[1] - first[1] * second[0]
    return float(np.degrees(np.arctan2(abs(cross), first @ second)))
