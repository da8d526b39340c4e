"""A point to drag: what each classifier says there, and how far the nearest line is."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from playground._draw import Array, Trace, tex
from playground._draw.marks import arrow, dots, label, path
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, INK
from playground._labs.kit import Context, Handle, Table
from playground._labs.multiclass.rule import CONTESTED, OPEN, TIED, UNCLAIMED, by_hand
from playground._labs.multiclass.state import State

_DOUBTS = {UNCLAIMED: "no claim", CONTESTED: "several claims", TIED: "a tie", OPEN: "open"}
_ARROW = 0.12  # of the window


class Nearest(NamedTuple):
    classes: tuple[int | None, int]  # as in `Rule.duels`
    g: float  # never negative
    normal: Array  # towards the probe
    norm: float
    distance: float
    foot: Array


def probe_place(ctx: Context, *, machine: bool) -> Array:
    """Where it was put. Or else where committees are in doubt, or inside a machine's region."""
    if ctx.knobs["probe"]:
        return np.array(ctx.knobs["probe"])
    if machine:
        return ctx.home.at(0.6, 0.7)
    return ctx.home.at(0.5, 0.53)


class Probe:
    def __init__(self, state: State) -> None:
        self.state, self.ctx, self.rule = state, state.ctx, state.rule
        self.at = probe_place(self.ctx, machine=state.machine)
        self.verdict = int(self.rule.verdicts(self.at[None])[0])
        self.scores = by_hand(self.rule.weights, self.at)
        self.votes = self.rule.votes_at(self.at[None])[0]
        self.nearest = self._nearest()
        self.handles = [Handle("probe", "The probe", self.at, layer="probe")]
        self.occupied = self.at[None]

    @cached_property
    def leaders(self) -> list[int]:
        """A machine's classes with the largest score here. On a border there are several."""
        return np.flatnonzero(self.rule.leading(self.at[None])[0]).tolist()

    @property
    def outcome(self) -> str:
        if self.state.machine and len(self.leaders) > 1:
            return _DOUBTS[TIED]
        if self.verdict < 0:
            return _DOUBTS[self.verdict]
        if self.rule.complete:
            return self.state.name(self.verdict)
        return f"{self.state.name(self.verdict)} so far"

    def _nearest(self) -> Nearest | None:
        """On a machine, only the winner's own Hᵢⱼ can change the verdict."""
        lines, duels = self.rule.lines, self.rule.duels
        scores, norms = by_hand(lines, self.at), np.hypot(lines[:, 1], lines[:, 2])
        rows = [
            row
            for row, duel in enumerate(duels)
            if norms[row] and (self.verdict in duel or not self.state.machine)
        ]
        if not rows:
            return None
        row = min(rows, key=lambda row: abs(scores[row]) / norms[row])
        positive = scores[row] > 0
        if self.state.machine:
            positive = duels[row][1] == self.verdict
        normal = lines[row, 1:] / norms[row]
        if not positive:
            normal = -normal
        g, norm = abs(float(scores[row])), float(norms[row])
        return Nearest(duels[row], g, normal, norm, g / norm, self.at - g / norm * normal)

    def _rival(self, nearest: Nearest) -> int | None:
        first, second = nearest.classes
        if first == self.verdict:
            return second
        return first

    def marks(self) -> list[Trace]:
        marks = [dots(self.at, size=7, name="probe"), label("x", self.at, ACCENT, gap=9)]
        nearest, window = self.nearest, self.ctx.window
        if nearest and window.holds([nearest.foot, self.at], inset=-1):
            marks.append(path([self.at, nearest.foot], ACCENT, width=2, dash="dot", name="drop"))
        if nearest and self.state.machine and self.state.final:
            marks += self._normal(nearest)
        return marks

    def _normal(self, nearest: Nearest) -> list[Trace]:
        """The direction of wᵢ − wⱼ, on the longer stretch of the border beside the probe."""
        state = self.state
        first, second = nearest.classes
        if first is None or (first, second) not in state.partition.borders:
            return []
        ends = state.partition.active_part((first, second))
        middle = ends.mean(axis=0)
        away = ends[np.abs(ends - nearest.foot).sum(axis=1).argmax()]
        tail = middle + 0.2 * (away - middle)
        tip = tail + nearest.normal * _ARROW / np.hypot(*nearest.normal / self.ctx.window.span)
        self.occupied = np.array([self.at, tail, tip])
        name = f"{state.symbol('w', self.verdict)} − {state.symbol('w', self._rival(nearest))}"
        side = "top center" if nearest.normal[1] > 0 else "bottom center"
        return [arrow(tail, tip) | {"name": "normal"}, label(name, tip, INK, side=side, gap=3)]

    def formula(self) -> list[str]:
        nearest, index, g = self.nearest, self.state.index, self.ctx.notation.g
        if not nearest:
            return []
        name = index(*nearest.classes)
        top, bottom = rf"|{g}_{{{name}}}|", rf"\mathbf{{w}}_{{{name}}}"
        if self.state.machine:
            i, j = index(self.verdict), index(self._rival(nearest))
            top, bottom = (f"{s}_{{{i}}} - {s}_{{{j}}}" for s in (g, r"\mathbf{w}"))
        return [
            rf"\text{{from }}\textcolor{{accent}}{{\mathbf{{x}}}}\text{{ to }}H_{{{name}}}:\quad "
            rf"\frac{{{top}}}{{\Vert {bottom} \Vert}} = "
            rf"\frac{{{tex.num(nearest.g)}}}{{{tex.num(nearest.norm)}}} = "
            + tex.ink("accent", tex.num(nearest.distance))
        ]

    def companion(self) -> list[Table]:
        state, g = self.state, self.ctx.notation.g
        if self.rule.scheme == "pairs":
            header = ["votes", "beats"]
        elif state.machine:
            header = [f"{g}(x)", ""]
        else:
            header = [f"{g}(x)", "says"]
        classes = range(self.rule.classes)
        rows = [[state.name(k), *self._cells(k)] for k in classes]
        return [Table([f"At x: {self.outcome}", *header], rows, [state.ink(k) for k in classes])]

    def _cells(self, k: int) -> list[str]:
        name = self.state.name
        if self.rule.scheme == "pairs":
            losers = []
            for (negative, positive), score in zip(self.rule.duels, self.scores, strict=True):
                if score > 0 and k == positive:
                    losers.append(negative)
                elif score <= 0 and k == negative:
                    losers.append(positive)
            return [str(len(losers)), ", ".join(name(j) for j in losers if j is not None) or "–"]
        if k >= len(self.scores):
            if self.rule.complete:
                return ["takes what is left"]
            return ["still to come"]
        score = number(self.scores[k])
        if self.state.machine:
            return [score, self._rank(k)]
        if self.votes[k]:
            return [score, name(k)]
        return [score, f"not {name(k)}"]

    def _rank(self, k: int) -> str:
        if k not in self.leaders:
            return ""
        if len(self.leaders) > 1:
            return "tied"
        return "largest"

    def numbers(self) -> dict[str, float]:
        kind, values = "score", self.scores
        if self.rule.scheme == "pairs":
            kind, values = "votes", self.votes
        numbers = {}
        for k, value in zip(self.ctx.classes, values.tolist(), strict=False):
            numbers[f"{kind}_{k}"] = value
        if self.nearest:
            numbers["distance"] = self.nearest.distance
        return numbers
