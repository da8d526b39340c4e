"""The perceptron on the plane: the line, the update as arrows, and the optional layers."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull, QhullError

from playground._draw import Array, Trace
from playground._draw.lines import line, line_label
from playground._draw.marks import arrow, dots, label, path, rings
from playground._draw.numbers import count, number
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, INK, MUTED, faint
from playground._labs.kit.layers import half_planes, mistakes, side_labels
from playground._labs.perceptron.run import Run


class Plane:
    def __init__(self, run: Run) -> None:
        self.run, self.ctx, window = run, run.ctx, run.ctx.window
        self.tail = np.zeros(2) if window.holds([0, 0], inset=0.1) else window.centre
        self.scale = self._arrow_scale()

    def marks(self, step: int, wrong: NDArray[np.bool_]) -> list[Trace]:
        ctx, weights = self.ctx, self.run.history[step]
        marks = [*half_planes(ctx, weights), *self._layers, *ctx.marks, *mistakes(ctx, wrong)]
        if ctx.knobs["pocket"]:
            best = self.run.history[self.run.fit.errors[: step + 1].argmin()]
            marks.append(line(best, ctx.window, CLASS_INKS[2], dash="dashdot", name="pocket"))
            marks += line_label("pocket", best, ctx.window, CLASS_INKS[2], along=0.15)
        marks += side_labels(ctx, weights)
        layered = ctx.knobs["many"] or ctx.knobs["evidence"]
        if step > 0 and not (step == self.run.last and (ctx.live or layered)):
            return [*marks, *self._update(step)]
        if not weights[1:].any():
            return [*marks, label("start", weights[1:], ACCENT, gap=10)]
        tip = self._tip(step)
        return [*marks, arrow(self.tail, tip, uid="w"), label("w", tip, uid="w label")]

    def notes(self) -> list[str]:
        notes = [f"Arrows are drawn at {number(self.scale)}× their length."] * (self.scale != 1)
        if self.ctx.knobs["many"] and not self.ctx.live:
            found = len(self.run.other_solutions)
            lines = f"Thin lines: {count(found, 'solution')} from other starts and orders."
            notes.append(lines if found else "No other start or order converges either.")
        return notes

    def _tip(self, step: int) -> Array:
        return self.tail + self.scale * self.run.history[step, 1:]

    def _arrow_scale(self) -> float:
        """1 if the whole run fits the window, or else a round factor that makes it fit."""
        window = self.ctx.window
        room = 0.47 * window.span - np.abs(self.tail - window.centre)
        reach = float((np.abs(self.run.history[:, 1:]) / room).max())
        if reach < 1e-100 or 0.1 <= reach <= 1:
            return 1.0
        power = 10.0 ** np.floor(np.log10(1 / reach))
        return float(max(power * m for m in (1, 2, 5) if power * m * reach <= 1 + 1e-9))

    def _update(self, step: int) -> list[Trace]:
        old, new = self._tip(step - 1), self._tip(step)
        visited = self.ctx.X[self.run.fit.visited[step - 1]]
        marks = [
            line(self.run.history[step - 1], self.ctx.window, MUTED, width=1.5, dash="dash"),
            rings(visited, ACCENT, size=28, width=3, name="visited"),
            arrow(self.tail, old, MUTED),
            arrow(old, new, ACCENT),
            arrow(self.tail, new, uid="w"),
        ]
        # Each name goes on the outside of the triangle.
        middle = (self.tail + old + new) / 3
        edges = [("new w", self.tail, new, INK), ("η tₙ xₙ", old, new, ACCENT)]
        for text, start, end, colour in [*edges, ("old w", self.tail, old, MUTED)]:
            if not np.array_equal(start, end):
                at = (start + end) / 2
                right, above = at > middle
                side = f"{'top' if above else 'bottom'} {'right' if right else 'left'}"
                marks.append(label(text, at, colour, side=side, gap=3))
        return [*marks, label("xₙ", visited, ACCENT, side="top left", gap=12)]

    @cached_property
    def _layers(self) -> list[Trace]:
        ctx = self.ctx
        if ctx.live:
            return []
        others = self.run.other_solutions if ctx.knobs["many"] else []
        lines = [
            line(w, ctx.window, faint(ACCENT, 0.6), width=1.2, name="solution") for w in others
        ]
        return [*lines, *(self._evidence() if ctx.knobs["evidence"] else [])]

    def _evidence(self) -> list[Trace]:
        ctx, found = self.ctx, self.run.separability
        marks = [path(_hull(ctx.X[ctx.y == k]), CLASS_COLOURS[k], width=1.5) for k in ctx.pair]
        if found.weights is not None:
            text = (
                f"separable, margin {number(found.margin, 3)}"
                if found.margin
                else "points lie on it"
            )
            marks.append(line(found.widest, ctx.window, ACCENT, dash="dot", name="separator"))
            marks += line_label(text, found.widest, ctx.window, ACCENT, along=0.75)
        if found.witness is not None:
            marks.append(dots(found.witness, size=15, symbol="x", name="witness"))
            marks.append(label("in both hulls", found.witness, ACCENT, gap=9))
        return marks


def _hull(points: Array) -> Array:
    try:
        corners = ConvexHull(points - points[0]).vertices
    except QhullError:
        # The points lie on one line, so their hull is its two ends.
        corners = np.lexsort(points.T)[[0, -1]]
    return points[[*corners, corners[0]]]
