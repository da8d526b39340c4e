"""Beside the plane: the errors or the criterion by update, or the neuron."""

from functools import cached_property

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.figures import chart
from playground._draw.marks import dots, path
from playground._draw.unit import unit_diagram
from playground._draw.window import Window
from playground._labs.perceptron.model import Run

_TITLES = {"errors": "misclassified points", "criterion": "criterion: −Σ tₙ w̃·x̃ₙ over the mistakes"}


class Companions:
    def __init__(self, run: Run) -> None:
        self.run, self.ctx, self.view = run, run.ctx, run.ctx.knobs["view"]

    def figure(self, step: int) -> Figure:
        run = self.run
        if self.view == "neuron":
            x = self.ctx.X[run.latest_point(step)]
            return unit_diagram(run.history[step], x, self.ctx.notation.g, self.ctx.pair)
        values, curve, window = self._progress
        now = dots([step, values[step]], size=11, uid="now")
        whole = "xy" if self.view == "errors" else "x"
        return chart([curve, now], window, "update", _TITLES[self.view], whole=whole)

    @cached_property
    def _progress(self) -> tuple[Array, Trace, Window]:
        values = getattr(self.run.fit, self.view)
        width, height = max(self.run.last, 1), 1.0
        if values.any():
            height = max(float(values.max()), 1e-100)
        curve = path(np.column_stack([np.arange(len(values)), values]), width=1.8, hover=True)
        return values, curve, Window(-0.02 * width, 1.02 * width, -0.07 * height, 1.07 * height)
