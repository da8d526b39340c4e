"""Weight space: the criterion as a surface, with the single-sample path and the batch one."""

from functools import cached_property

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.curves import Field
from playground._draw.figures import square
from playground._draw.lines import clip, segment
from playground._draw.marks import area, dots, joined, label, path
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, INK, MUTED, faint
from playground._draw.window import Window
from playground._labs.kit.training import Training, sample_rows
from playground._labs.perceptron.model import Run

_MOST_LINES, _MOST_IN_A_RUN = 60, 18_000
_MOST_SUMMED = 400
_GRID, _LEVELS = 40, np.linspace(0, 1, 9)[1:-1] ** 2
_RECENT = 30
_BATCH = CLASS_INKS[2]


class WeightSpace:
    """The slice at a step's bias, where each point allows one side of a line."""

    def __init__(self, run: Run) -> None:
        self.run, self.ctx = run, run.ctx
        # A batch step is the sum of many, so it is drawn for the rate that makes it their mean.
        rate = run.ctx.knobs["rate"] / len(run.ctx.y)
        self.batch = Training(run.ctx).call(run.learner.using(batch=True, rate=rate)).fit
        places = [*run.history[:, 1:], *self.batch.history[:, 1:], (0, 0)]
        self.window = Window.around(places, pad=0.35)
        # A long run has more frames, and so fewer lines in each.
        self._lined = sample_rows(self.ctx, min(_MOST_LINES, _MOST_IN_A_RUN // (run.last or 1)))
        self._summed = sample_rows(self.ctx, _MOST_SUMMED)
        self._slices: dict[float, list[Trace]] = {}

    def notes(self) -> list[str]:
        size = len(self.ctx.y)
        notes = ["Darker is a higher criterion. The batch path has the rate η/N."]
        if self.ctx.knobs["bias"]:
            notes.append(
                "The surface is a slice at this update's w₀; with Bias off it holds still."
            )
        if len(self._lined) < size:
            notes.append(f"{len(self._lined)} of the points have a line.")
        if len(self._summed) < size:
            notes.append(f"The surface sums {len(self._summed)} of them.")
        return notes

    def figure(self, step: int) -> Figure:
        run = self.run
        window = self.window
        bias = float(self.run.history[step, 0])
        if bias not in self._slices:
            self._slices[bias] = self._slice(bias)
        marks = [*self._slices[bias]]
        if step:
            crossed = run.signed[:, run.fit.visited[step - 1]] * (bias, 1, 1)
            marks.append(path(segment(crossed, window), ACCENT, width=1.8))
        here = run.history[step, 1:]
        marks.append(path(run.history[max(step - _RECENT, 0) : step + 1, 1:], width=2.2))
        marks += [
            *self._journeys,
            dots(here, size=12, uid="now"),
            label("one at a time", here, INK, gap=8, uid="one"),
        ]
        return square(marks, window, (f"w₁, at w₀ = {number(bias)}", "w₂"))

    @cached_property
    def _journeys(self) -> list[Trace]:
        batch = self.batch.history[:, 1:]
        return [
            path(self.run.history[:, 1:], faint(INK, 0.3), width=1.2, name="single"),
            path(batch, _BATCH, width=2.2, name="batch"),
            dots(batch[:_RECENT], _BATCH, size=6),
            label("batch", batch[-1], _BATCH, side="bottom right"),
        ]

    @cached_property
    def _scores(self) -> tuple[Array, Array]:
        """On the grid, t·g without the bias; and what the bias is multiplied by."""
        signed = self.run.signed[:, self._summed]
        return self.window.grid(_GRID) @ signed[1:], signed[0]

    def _criterion(self, bias: float) -> Array:
        slopes, signs = self._scores
        return np.maximum(-slopes - bias * signs, 0).sum(axis=1)

    @cached_property
    def _top(self) -> float:
        return float(self._criterion(self.run.history[0, 0]).max())

    def _slice(self, bias: float) -> list[Trace]:
        window = self.window
        rows = self._lined
        field = Field(self._criterion(bias), self.window)
        marks = [area(field.above(share * self._top), faint(MUTED, 0.07)) for share in _LEVELS]
        constraints = (self.run.signed * [[bias], [1], [1]]).T
        for k in self.ctx.pair:
            ends = [segment(constraints[n], window) for n in rows[self.ctx.y[rows] == k]]
            marks.append(path(joined(ends), faint(CLASS_COLOURS[k], 0.4), width=0.8))
        solutions = _satisfying(constraints, window)
        if len(solutions):
            marks.append(area(solutions, faint(ACCENT, 0.22), name="solutions"))
            marks.append(label("solutions", solutions.mean(axis=0), ACCENT, size=13))
        return marks


def _satisfying(constraints: Array, window: Window) -> Array:
    """Cut by a corner's most violated constraint until none is: few of many bound the region."""
    polygon = window.corners
    used: list[int] = []
    while True:
        worst = _violated(constraints, polygon, used)
        if worst is None:
            return polygon
        used.append(worst)
        polygon = clip(polygon, [constraints[worst]])


def _violated(constraints: Array, polygon: Array, used: list[int]) -> int | None:
    for x, y in polygon:
        scores = constraints @ (1, x, y)
        scores[used] = 0
        if scores.min() < 0:
            return int(scores.argmin())
    return None
