"""The perceptron on the plane: the line, the update as arrows, and the optional layers."""

from functools import cached_property

import numpy as np

from playground import core
from playground._draw import Array, Trace
from playground._draw.geometry import hull
from playground._draw.lines import line, line_label
from playground._draw.marks import arrow, dots, label, path, rings, squarely_towards
from playground._draw.numbers import count, number
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, INK, MUTED, faint
from playground._draw.window import Window
from playground._labs.kit import Change, Context, Layer
from playground._labs.kit.layers import mistakes, side_labels
from playground._labs.kit.surface import Surface
from playground._labs.kit.training import Marked
from playground._labs.perceptron.beats import Moment
from playground._labs.perceptron.model import Run

_MOST_OVERRUN = 2.5  # how far past the view a run may reach, at a scale that a drag has fixed


def arrow_tail(window: Window) -> Array:
    """Weights are drawn from the origin, or from the middle of a view that leaves it out."""
    if window.holds([0, 0], inset=0.1):
        return np.zeros(2)
    return window.centre


def _side(direction: Array) -> str:
    """The side for a label that lies this way from its mark."""
    return squarely_towards(direction, 0.15 * np.abs(direction).max())


class Plane:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.ctx = run.ctx
        self.tail = arrow_tail(run.ctx.window)
        self.scale = self._arrow_scale()
        self.start = self._tip(0)

    def result(self, wrong: Marked) -> list[Layer]:
        """Where the run ended, with nothing of how it got there but a start that was chosen."""
        last = self.run.last
        layers = self._line_and_points(last, wrong)
        if self.run.has_own_start:
            layers.append(self._start_name(last))
        if self.ctx.knobs["view"] == "neuron":
            layers.append(self._input(last))
        return layers

    def layers(self, step: int, wrong: Marked) -> list[Layer]:
        ctx = self.ctx
        layers = [*self._line_and_points(step, wrong), self._start_name(step)]
        layered = ctx.knobs["many"] or ctx.knobs["evidence"]
        if step > 0 and not (step == self.run.last and layered):
            return [*layers, *self._update(step)]
        if step == 0 and ctx.knobs["view"] == "neuron":
            layers.append(self._input(step))
        if self.run.history[step, 1:].any():
            tip = self._tip(step)
            layers.append(("w", [arrow(self.tail, tip, uid="w"), label("w", tip, uid="w label")]))
        return layers

    def _line_and_points(self, step: int, wrong: Marked) -> list[Layer]:
        ctx, weights = self.ctx, self.run.history[step]
        surface = Surface(ctx, core.linear_machine(weights, classes=ctx.pair))
        return [
            ("regions", surface.regions()),
            ("boundary", [surface.outline()]),
            *self._optional,
            ("points", ctx.marks),
            ("mistakes", mistakes(ctx, wrong)),
            ("pocket", self._pocket(step)),
            ("region_names", side_labels(ctx, weights)),
        ]

    def _start_name(self, step: int) -> Layer:
        away = self.run.history[0, 1:]
        if not away.any():
            away = -self.run.history[step, 1:]
        if not away.any():
            away = np.ones(2)
        clear = _side(away / self.ctx.window.span)
        return "start", [label("start", self.start, ACCENT, side=clear, size=12, gap=9)]

    def _input(self, step: int) -> Layer:
        x = self.ctx.X[self.run.latest_point(step)]
        return "input", [rings(x, ACCENT, size=28, width=3), label("x", x, ACCENT, gap=12)]

    def beat(self, now: Moment, wrong: Marked) -> list[Layer]:
        """The line as it stands, and as much of the next update as this beat has reached."""
        plain = [layer for layer in self.layers(now.step, wrong) if layer[0] not in ("update", "w")]
        if now.beat == "add":
            return [*plain, *self._update(now.step + 1, moved=False)]
        x, tip = self.ctx.X[self.run.fit.visited[now.step]], self._tip(now.step)
        chosen = [
            rings(x, ACCENT, size=28, width=3, name="visited"),
            label("xₙ", x, ACCENT, gap=12),
        ]
        return [*plain, ("w", [arrow(self.tail, tip, uid="w")]), ("update", chosen)]

    def _pocket(self, step: int) -> list[Trace]:
        if not self.ctx.knobs["pocket"]:
            return []
        best = self.run.history[self.run.fit.errors[: step + 1].argmin()]
        window = self.ctx.window
        name = line_label("pocket", best, window, CLASS_INKS[2], along=0.15)
        return [line(best, window, CLASS_INKS[2], dash="dashdot", name="pocket"), *name]

    def notes(self) -> list[str]:
        notes = []
        if self.scale != 1:
            notes.append(f"The run’s arrows are drawn at {number(self.scale)}× their length.")
        if self.ctx.knobs["many"] and not self.ctx.live:
            solutions = len(self.run.other_solutions)
            if solutions:
                notes.append(
                    f"Thin lines: {count(solutions, 'solution')} from other starts and orders."
                )
            else:
                notes.append("No other start or order that was tried converges.")
        return notes

    def _tip(self, step: int) -> Array:
        return self.tail + self.scale * self.run.history[step, 1:]

    def _arrow_scale(self) -> float:
        """1 if the whole run fits the window, or else a round factor that makes it fit."""
        window = self.ctx.window
        room = 0.47 * window.span - np.abs(self.tail - window.centre)
        reach = float((np.abs(self.run.history[:, 1:]) / room).max())
        for held in self.ctx.knobs["arrows"]:
            if 0.02 <= held * reach <= _MOST_OVERRUN:
                return float(held)
        if reach < 1e-100 or 0.1 <= reach <= 1:
            return 1.0
        power = 10.0 ** np.floor(np.log10(1 / reach))
        return float(max(power * m for m in (1, 2, 5) if power * m * reach <= 1 + 1e-9))

    def _update(self, step: int, *, moved: bool = True) -> list[Layer]:
        old, new = self._tip(step - 1), self._tip(step)
        visited = self.ctx.X[self.run.fit.visited[step - 1]]
        marks = []
        if moved:
            left_behind, window = self.run.history[step - 1], self.ctx.window
            marks.append(line(left_behind, window, MUTED, width=1.5, dash="dash"))
            marks += line_label("old line", left_behind, window, MUTED, along=0.05)
        marks += [
            rings(visited, ACCENT, size=28, width=3, name="visited"),
            arrow(self.tail, old, MUTED),
            arrow(old, new, ACCENT),
        ]
        layers: list[Layer] = [("update", marks), ("w", [arrow(self.tail, new, uid="w")])]
        # Going round the triangle, each name goes on the outer hand of its edge.
        (a, b), (c, d) = old - self.tail, new - self.tail
        outwards = np.array([-1, 1])
        if a * d > b * c:  # anticlockwise
            outwards = -outwards
        edges = [
            ("w", "new w", new, self.tail, INK),
            ("update", "η tₙ xₙ", old, new, ACCENT),
            ("update", "old w", self.tail, old, MUTED),
        ]
        for layer, text, start, end, colour in edges:
            if not np.array_equal(start, end):
                side = _side(outwards * ((end - start) / self.ctx.window.span)[::-1])
                layers.append((layer, [label(text, (start + end) / 2, colour, side=side, gap=3)]))
        return [*layers, ("update", [label("xₙ", visited, ACCENT, side="top left", gap=12)])]

    @cached_property
    def _optional(self) -> list[Layer]:
        ctx = self.ctx
        if ctx.live:
            return []
        lines, evidence = [], []
        if ctx.knobs["many"]:
            for w in self.run.other_solutions:
                lines.append(line(w, ctx.window, faint(ACCENT, 0.6), width=1.2, name="solution"))
        if ctx.knobs["evidence"]:
            evidence = self._evidence()
        return [("solutions", lines), ("evidence", evidence)]

    def _evidence(self) -> list[Trace]:
        ctx, verdict = self.ctx, self.run.separability
        marks = [path(hull(ctx.X[ctx.y == k]), CLASS_COLOURS[k], width=1.5) for k in ctx.pair]
        if verdict.widest is not None:
            text = "points lie on it"
            if verdict.margin:
                text = f"separable, margin {number(verdict.margin, 3)}"
            marks.append(line(verdict.widest, ctx.window, ACCENT, dash="dot", name="separator"))
            marks += line_label(text, verdict.widest, ctx.window, ACCENT, along=0.02)
        if verdict.witness is not None:
            marks.append(dots(verdict.witness, size=15, symbol="x", name="witness"))
            marks.append(label("in both hulls", verdict.witness, ACCENT, gap=9))
        return marks


def drag_start(ctx: Context, _: str, to: Array) -> Change:
    """The arrows' scale is kept too, or each new run could take the ring from under the pointer."""
    ctx.need_two_classes()
    plane, bias = Plane(Run(ctx)), (ctx.knobs["start"] or [0.0])[0]
    start = [bias, *(float(f"{w:.12g}") for w in (to - plane.tail) / plane.scale)]
    return Change({"start": start, "arrows": [plane.scale]})
