"""Names on the plane, each put where there is most room for it."""

import numpy as np
from scipy.spatial.distance import cdist

from playground._draw import Array, Trace
from playground._draw.lines import segment
from playground._draw.marks import label
from playground._draw.palette import INK
from playground._draw.window import Window
from playground._labs.multiclass.partition import in_unit_square
from playground._labs.multiclass.rule import CONTESTED, OPEN, TIED, evaluate
from playground._labs.multiclass.state import State

MOST_NAMED_LINES = 10
# Lengths are shares of the window.
_GRID = Window(-0.42, 0.42, -0.42, 0.42).grid(22)
_ALONG = np.array([[0.0], [1.0], [0.08], [0.92], [0.16], [0.84]])
_LEAST_ROOM = 0.02
_MOST_OBSTACLES = 80


class Labels:
    def __init__(self, state: State, occupied: Array) -> None:
        self.state, self.window = state, state.ctx.window
        self.lines = in_unit_square(state.rule.lines, self.window)
        points = state.ctx.X[:: 1 + len(state.ctx.X) // _MOST_OBSTACLES]
        self._points, self._taken = self._unit(points), self._unit(occupied)

    def _unit(self, points: Array) -> Array:
        return (points - self.window.centre) / self.window.span

    def _room(self, spots: Array) -> Array:
        # Another label needs a wider berth than a point does.
        return np.minimum(
            cdist(spots, self._points).min(axis=1), cdist(spots, self._taken).min(axis=1) / 1.6
        )

    def _put(self, text: str, spot: Array, ink: str, side: str, size: int, gap: int = 0) -> Trace:
        self._taken = np.vstack([self._taken, spot])
        at = self.window.centre + self.window.span * spot
        return label(text, at, ink, side=side, size=size, gap=gap)

    def _along(self, ends: Array, row: int) -> Array:
        """The roomiest of a few spots near the ends of a piece of this line."""
        start, end = self._unit(ends)
        spots = start + _ALONG * (end - start)
        others = np.abs(evaluate(np.delete(self.lines, row, axis=0), spots))
        room = np.minimum(self._room(spots), others.min(axis=1, initial=0.09))
        return spots[room.argmax()]

    def _beside(self, row: int, sign: int) -> str:
        across, up = sign * self.lines[row, 1:]
        vertical = "top" if up > 0.25 else "bottom" if up < -0.25 else "middle"
        return f"{vertical} {'right' if across > 0.25 else 'left' if across < -0.25 else 'center'}"

    def sides(self, row: int) -> list[Trace]:
        """Whom a dichotomy votes for on each side."""
        state, ends = self.state, segment(self.state.rule.lines[row], self.window, inset=0.085)
        if not len(ends):
            return []
        (negative, positive), spot = state.rule.duels[row], self._along(ends, row)
        other = f"not {state.name(positive)}" if negative is None else state.name(negative)
        return [
            self._put(state.name(positive), spot, state.ink(positive), self._beside(row, 1), 14, 4),
            self._put(
                other, spot, state.ink(positive if negative is None else negative),
                self._beside(row, -1), 14, 4,
            ),
        ]  # fmt: skip

    def border(self, pair: tuple[int, int]) -> Trace:
        row, ends = self.state.rule.duels.index(pair), self.state.partition.active_part(pair)
        spot = self._along(np.array([[0.84, 0.16], [0.16, 0.84]]) @ ends, row)
        return self._put(self.state.symbol("H", *pair), spot, INK, self._beside(row, 1), 15, 3)

    def regions(self) -> list[Trace]:
        """Name each class's region on a machine, and otherwise the kinds of ambiguity."""
        state, distances = self.state, evaluate(self.lines, _GRID)
        verdicts = state.rule.judge(distances > 0)
        clearance, marks = np.abs(distances).min(axis=1, initial=1), []
        room = np.minimum(clearance, self._room(_GRID))
        for verdict in state.partition.shares:
            if verdict == OPEN or (verdict >= 0 and not state.machine):
                continue
            own = np.where(verdicts == verdict, room, 0)
            if own.max() > _LEAST_ROOM / (1 + len(self.lines) / 20):
                text, spot = self._region_name(verdict), _GRID[own.argmax()]
                marks.append(self._put(text, spot, state.ink(verdict), "middle center", 16))
        return marks

    def _region_name(self, verdict: int) -> str:
        if verdict >= 0:
            state = self.state
            return f"{state.name(verdict)}: {state.symbol(state.ctx.notation.g, verdict)}"
        return {TIED: "tie", CONTESTED: "several"}.get(verdict, "none")
