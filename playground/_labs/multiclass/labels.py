"""Names on the plane, each put where there is most room for it."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.lines import segment
from playground._draw.marks import label, squarely_towards
from playground._draw.palette import INK
from playground._draw.window import Window
from playground._labs.kit.placer import Placer
from playground._labs.multiclass.partition import in_unit_square
from playground._labs.multiclass.rule import CONTESTED, OPEN, TIED, evaluate
from playground._labs.multiclass.state import State

MOST_NAMED_LINES = 10
# Lengths are shares of the window.
_GRID = Window(-0.39, 0.41, -0.42, 0.42).grid(22)
_ALONG = np.array([[0.0], [1.0], [0.08], [0.92], [0.16], [0.84]])
_LEAST_ROOM = 0.02
_MOST_OBSTACLES = 120
_MOST_SPELLED_OUT, _LONGEST_NAME = 5, 13  # classes and letters, for "A and B"
_MESSAGES = np.column_stack([np.linspace(-0.24, 0.24, 9), np.full(9, -0.43)])  # the page's own
_ON = "middle center"


class Labels:
    def __init__(self, state: State, occupied: Array) -> None:
        self.state, self.window = state, state.ctx.window
        self.lines = in_unit_square(state.rule.lines, self.window)
        self._placer = Placer(state.ctx, self.window.centre, _MOST_OBSTACLES)
        self._placer.take(_MESSAGES)
        self._placer.take(self._placer.spots(occupied))

    def _room(self, spots: Array) -> Array:
        placer = self._placer
        # Another label needs a wider berth than a point does.
        return np.minimum(placer.room(spots, placer.points), placer.room(spots, placer.taken) / 1.6)

    def _put(self, text: str, spot: Array, ink: str, side: str, size: int, gap: int = 0) -> Trace:
        return label(text, self._placer.take(spot), ink, side=side, size=size, gap=gap)

    def _along(self, ends: Array, row: int) -> Array:
        """The roomiest of a few spots near the ends of a piece of this line."""
        start, end = self._placer.spots(ends)
        spots = start + _ALONG * (end - start)
        others = np.abs(evaluate(np.delete(self.lines, row, axis=0), spots))
        room = np.minimum(self._room(spots), others.min(axis=1, initial=0.09))
        return spots[room.argmax()]

    def _beside(self, row: int, sign: int) -> str:
        return squarely_towards(sign * self.lines[row, 1:], 0.25)

    def sides(self, row: int) -> list[Trace]:
        """Whom a dichotomy votes for on each side."""
        state = self.state
        ends = segment(state.rule.lines[row], self.window, inset=0.085)
        if not len(ends):
            return []
        negative, positive = state.rule.duels[row]
        name, ink = state.name(positive), state.ink(positive)
        if negative is None:
            other_name, other_ink = f"not {name}", ink
        else:
            other_name, other_ink = state.name(negative), state.ink(negative)
        spot = self._along(ends, row)
        return [
            self._put(name, spot, ink, self._beside(row, 1), 14, 4),
            self._put(other_name, spot, other_ink, self._beside(row, -1), 14, 4),
        ]

    def border(self, pair: tuple[int, int]) -> Trace:
        row = self.state.rule.duels.index(pair)
        ends = self.state.partition.active_part(pair)
        spot = self._along(np.array([[0.84, 0.16], [0.16, 0.84]]) @ ends, row)
        return self._put(self.state.symbol("H", *pair), spot, INK, self._beside(row, 1), 15, 3)

    def regions(self) -> list[Trace]:
        """Name each class's region on a machine, and otherwise the ambiguous ones."""
        rule, distances = self.state.rule, evaluate(self.lines, _GRID)
        verdicts, votes = rule.judge(distances > 0), rule.votes(distances > 0)
        gaps = np.abs(distances)
        if self.state.machine and len(self.lines) > MOST_NAMED_LINES:
            # So many dashed lines cannot all be avoided: keep off the winner's own.
            in_duel = (np.array(rule.duels) == verdicts[:, None, None]).any(axis=2)
            gaps[~in_duel] = 1
        room = np.minimum(gaps.min(axis=1, initial=1), self._room(_GRID))
        named = (verdicts != OPEN) & (room > _LEAST_ROOM / (1 + len(self.lines) / 20))
        if not self.state.machine:
            named &= verdicts < 0
        roomiest_last = np.flatnonzero(named)[np.argsort(room[named])]
        # A region is a verdict and, if it is contested, the classes that claim it.
        spots: dict[tuple[int, tuple[int, ...]], int] = {}
        for n in roomiest_last.tolist():
            claimants: tuple[int, ...] = ()
            if verdicts[n] == CONTESTED and rule.classes <= _MOST_SPELLED_OUT:
                claimants = tuple(np.flatnonzero(votes[n]).tolist())
            spots[verdicts[n], claimants] = n
        return [
            self._put(self._name(verdict, claimants), _GRID[n], self.state.ink(verdict), _ON, 16)
            for (verdict, claimants), n in spots.items()
        ]

    def _name(self, verdict: int, claimants: tuple[int, ...]) -> str:
        state = self.state
        if verdict >= 0:
            return state.name(verdict)
        rivals = " and ".join(state.name(k) for k in claimants)
        if 0 < len(rivals) <= _LONGEST_NAME:
            return rivals
        return {TIED: "tie", CONTESTED: "several"}.get(verdict, "none")
