"""A segment to drag. Scores are straight along it, which is why a machine's regions are convex."""

from itertools import groupby

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.figures import chart
from playground._draw.marks import area, label, path
from playground._draw.numbers import count
from playground._draw.palette import ACCENT, CLASS_COLOURS, MUTED, PAPER, faint
from playground._draw.window import Window
from playground._labs.kit import Context, Handle
from playground._labs.multiclass.rule import evaluate
from playground._labs.multiclass.state import State

_ENDS = "PQ"
_WHY = {
    "machine": "Scores are linear, so one that leads at P and at Q leads all the way between: "
    "the region is convex.",
    "rest": "The region is an overlap of half-planes, so it is convex.",
    "pairs": "Of five or more classes, one can lose a duel and still win the vote. "
    "Only then can a region fail to be convex.",
}


def chord_ends(ctx: Context) -> Array:
    """Where it was put, or else right across the first class."""
    if len(ctx.knobs["chord"]) == 4:
        return np.reshape(ctx.knobs["chord"], (2, 2))
    members, span = ctx.X[ctx.y == ctx.classes[0]], ctx.home.span
    centre = members.mean(axis=0)
    offsets = (members - centre) / span
    _, axes = np.linalg.eigh(offsets.T @ offsets)
    along = axes[:, -1]  # the way that the class spreads most
    half = max(np.abs(offsets @ along).max(), 0.17)
    ends = centre + np.outer([-half, half], along * np.copysign(1, along[0]) * span)
    return ends.clip(ctx.home.at(0.04, 0.04), ctx.home.at(0.96, 0.96))


class Chord:
    def __init__(self, state: State) -> None:
        self.state = state
        self.rule = state.rule
        self.ends = chord_ends(state.ctx)
        self.occupied = self._at(np.linspace(0, 1, 7))
        self.handles = [
            Handle(f"chord-{i}", f"The chord's end {name}", self.ends[i], layer="chord")
            for i, name in enumerate(_ENDS)
        ]
        self.handles.append(
            Handle("chord", "The chord", self.ends[0], self.ends, ring=False, layer="chord")
        )
        first, last = evaluate(self.rule.lines, self.ends)
        crossed = (first > 0) != (last > 0)
        cuts = np.sort(first[crossed] / (first - last)[crossed])
        stops = np.concatenate([[0], cuts, [1]])
        self.pieces = np.column_stack([stops[:-1], stops[1:]])[np.diff(stops) > 1e-9]
        self.middles = self._at(self.pieces.mean(axis=1))
        verdicts = self.rule.verdicts(self.middles).tolist()
        self.runs: list[tuple[int, Array]] = []  # each verdict in turn, from and to these shares
        for verdict, group in groupby(range(len(verdicts)), key=lambda i: verdicts[i]):
            pieces = self.pieces[list(group)]
            self.runs.append((verdict, np.array([pieces[0, 0], pieces[-1, 1]])))

    def _at(self, shares: Array) -> Array:
        return self.ends[0] + np.outer(shares, self.ends[1] - self.ends[0])

    def _colour(self, verdict: int) -> str:
        if verdict < 0:
            return MUTED
        return CLASS_COLOURS[self.state.ctx.classes[verdict]]

    def marks(self) -> list[Trace]:
        runs = [path(self._at(run), self._colour(v), width=4, name="chord") for v, run in self.runs]
        names = [label(n, at, ACCENT, gap=9) for n, at in zip(_ENDS, self.ends, strict=True)]
        return [path(self.ends, PAPER, width=7), *runs, *names]

    def words(self) -> tuple[str, str]:
        first = self.runs[0][0]
        last = self.runs[-1][0]
        crossings = len(self.runs) - 1
        if first != last or first < 0:
            return (
                f"The chord crosses {count(crossings, 'border')}.",
                "Drag P and Q into one class's region, and try to make the chord leave it.",
            )
        region = f"class {self.state.name(first)}'s region"
        if crossings:
            return f"The chord leaves {region} and returns.", "So this region is not convex."
        return f"Both ends are in {region}, and so is the whole chord.", _WHY[self.rule.scheme]

    def formula(self) -> list[str]:
        g = self.state.ctx.notation.g
        if not self.state.machine:
            return []
        between = rf"{g}_k\big((1-\lambda) P + \lambda Q\big)"
        return [rf"{between} = (1-\lambda)\,{g}_k(P) + \lambda\,{g}_k(Q)"]

    def companion(self) -> Figure:
        state = self.state
        if self.rule.scheme == "pairs":
            shares = self.pieces.ravel()
            values = self.rule.votes_at(self.middles).repeat(2, axis=0)
            quantity, whole = "votes", "y"
        else:
            shares = np.array([0.0, 1.0])
            values = evaluate(self.rule.weights, self.ends)
            quantity, whole = "score", ""
        low, high = 0.0, 1.0
        if values.size:
            low, high = values.min(), values.max()
        height = high - low
        if height <= 1e-9 * abs(high) + 1e-100:
            height = max(abs(high), 1)
        pad = 0.12 * height
        window = Window(0, 1.07, float(low - pad), float(high + pad))
        heights = [window.bottom, window.bottom, window.top, window.top]
        marks = [
            area(np.column_stack([run[[0, 1, 1, 0]], heights]), faint(self._colour(verdict), 0.15))
            for verdict, run in self.runs
        ]
        if self.rule.scheme == "rest":  # above it, a score says yes
            marks.append(path([(0, 0), (1, 0)], MUTED, width=1.2, dash="dash", name="zero"))
        for k, curve in enumerate(values.T):
            marks.append(path(np.column_stack([shares, curve]), self._colour(k), name=f"score {k}"))
            if self.rule.classes <= 6:
                at = (1, curve[-1])
                marks.append(label(state.name(k), at, state.ink(k), side="middle right", size=12))
        title = f"each class's {quantity} along the chord"
        return chart(marks, window, "", title, x_ticks={0.0: "P", 1.0: "Q"}, whole=whole)

    def numbers(self) -> dict[str, float]:
        return {"crossings": len(self.runs) - 1}
