"""The exact regions of a rule. Only the edges between unlike verdicts are kept, so no seams."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array
from playground._draw.geometry import successors, widest_gaps
from playground._draw.window import Window
from playground._labs.multiclass.rule import Rule, Verdicts, evaluate

_OUTSIDE = -9
# The work is done where the window is a unit square about 0. These lines are positive inside it.
_FRAME = np.array([[0.5, 1, 0], [0.5, -1, 0], [0.5, 0, 1], [0.5, 0, -1]])
_HAIR = 1e-9


def in_unit_square(lines: Array, window: Window) -> Array:
    """Weights that give distances in the unit square; a line far out of view becomes a constant."""
    local = np.column_stack([evaluate(lines, window.centre), lines[:, 1:] * window.span])
    lengths = np.hypot(local[:, 1], local[:, 2])
    near = np.abs(local[:, 0]) < lengths
    local[near] /= lengths[near, None]
    local[~near] = np.where(local[~near, :1] > 0, 1, -1) * np.array([1, 0, 0])
    return local


class Partition:
    def __init__(self, rule: Rule, window: Window) -> None:
        self.rule, self.window = rule, window
        lines = np.vstack([_FRAME, in_unit_square(rule.lines, window)])
        # Lines that coincide make one edge, and crossing it changes sides for them all.
        same = widest_gaps(lines, lines) < _HAIR
        opposite = widest_gaps(lines, -lines) < _HAIR
        coincide = same | opposite
        first_of_its_kind = coincide.argmax(axis=1) == np.arange(len(lines))
        has_direction = lines[:, 1:].any(axis=1)
        owners, edges = _edges(lines, np.flatnonzero(first_of_its_kind & has_direction))
        # Which lines are positive at each edge's middle, leaving out those that it lies on.
        elsewhere = (evaluate(lines, edges.mean(axis=1)) > 0) & ~coincide[owners]
        left = self._judge(elsewhere | same[owners])
        right = self._judge(elsewhere | opposite[owners])
        kept = left != right
        # Each border is listed once for each side, running with that side on its left.
        self._edges = np.concatenate([edges[kept], edges[kept, ::-1]])
        self._inside = np.concatenate([left[kept], right[kept]])
        self._beyond = np.concatenate([right[kept], left[kept]])

    def _judge(self, positive: NDArray[np.bool_]) -> Verdicts:
        framed = positive[:, : len(_FRAME)].all(axis=1)
        return np.where(framed, self.rule.judge(positive[:, len(_FRAME) :]), _OUTSIDE)

    def _placed(self, points: Array) -> Array:
        return self.window.centre + self.window.span * points

    @cached_property
    def shares(self) -> dict[int, float]:
        """Each verdict's share of the window, for those that have any."""
        (x0, y0), (x1, y1) = self._edges.transpose(1, 2, 0)
        # The shoelace formula. `bincount` takes no negative index, so count from _OUTSIDE.
        areas = np.bincount(self._inside - _OUTSIDE, (x0 * y1 - x1 * y0) / 2).tolist()
        return {
            verdict: area
            for verdict, area in enumerate(areas, start=_OUTSIDE)
            if verdict != _OUTSIDE and area > _HAIR
        }

    def outline(self, verdict: int) -> list[Array]:
        """Closed loops: anticlockwise round each piece, and clockwise round each hole."""
        edges = self._edges[self._inside == verdict]
        # Matching by distance holds up where several lines meet, to within rounding, at a corner.
        following = dict(enumerate(successors(edges)))
        corners = self._placed(edges[:, 0])
        loops = []
        while following:
            loop = [next(iter(following))]
            while loop[-1] in following:
                loop.append(following.pop(loop[-1]))
            loops.append(corners[loop])
        return loops

    @cached_property
    def borders(self) -> dict[tuple[int, int], Array]:
        """For two verdicts that touch, in rising order, the ends of the edges between them."""
        inner = (self._inside > _OUTSIDE) & (self._inside < self._beyond)
        edges = self._placed(self._edges[inner])
        low, high = self._inside[inner], self._beyond[inner]
        touching = sorted(set(zip(low.tolist(), high.tolist(), strict=True)))
        return {(i, j): edges[(low == i) & (high == j)] for i, j in touching}

    def active_part(self, pair: tuple[int, int]) -> Array:
        """The two ends of a machine's border, which is straight and in one piece."""
        edges = self.borders[pair]
        order = np.argsort(edges.mean(axis=1) @ (edges[:, 1] - edges[:, 0]).sum(axis=0))
        return np.array([edges[order[0], 0], edges[order[-1], 1]])


def _edges(lines: Array, rows: Verdicts) -> tuple[Verdicts, Array]:
    """Cut these lines where they cross: each piece's line, and its ends (positive side left)."""
    cut = lines[rows]
    normals = cut[:, 1:]
    feet = -cut[:, :1] * normals
    directions = np.column_stack([normals[:, 1], -normals[:, 0]])
    slopes = directions @ cut[:, 1:].T
    crossings = np.ones_like(slopes)
    np.divide(-evaluate(cut, feet), slopes, out=crossings, where=np.abs(slopes) > 1e-14)
    stops = np.sort(crossings.clip(-1, 1), axis=1)
    corners = feet[:, None] + stops[..., None] * directions[:, None]
    edges = np.stack([corners[:, :-1], corners[:, 1:]], axis=2)
    reach = np.abs(corners[:, :-1] + corners[:, 1:]).max(axis=2) / 2
    kept = (np.diff(stops) > _HAIR) & (reach < 0.5 + _HAIR)
    return rows[np.nonzero(kept)[0]], edges[kept]
