"""Training and held-out error against a polynomial's degree."""

import math

import numpy as np

from playground import core
from playground._draw import Figure, Trace
from playground._draw.figures import chart, ticks
from playground._draw.marks import dots, label, path, texts
from playground._draw.numbers import count, percent
from playground._draw.palette import ACCENT, INK, MUTED, faint
from playground._draw.window import Window
from playground._labs.basis.model import Model
from playground._labs.kit import Context
from playground._labs.kit.training import Training

DEGREES = range(1, 11)
# The training points that all ten degrees can follow during a drag.
_MOST_LIVE = {"least_squares": 300, "logistic": 40, "svm": 0}


class Degrees:
    def __init__(self, ctx: Context, split: Training) -> None:
        self.waiting = ctx.live and len(split.rows) > _MOST_LIVE[ctx.knobs["learner"]]
        degrees = list(DEGREES)
        if self.waiting:
            degrees = [ctx.knobs["degree"]]
        self.models = {degree: Model(ctx, split, core.Polynomial(degree)) for degree in degrees}
        self._ctx, self._split = ctx, split
        self._series = {"training": (INK, [m.training_error for m in self.models.values()])}
        held = [m.held_out_error for m in self.models.values() if m.held_out_error is not None]
        if held:
            self._series["held out"] = (ACCENT, held)
        self.best = None
        if held and not self.waiting:
            self.best = degrees[int(np.argmin(held))]
        worst = max(max(errors) for _, errors in self._series.values())
        self._top = max(0.4, math.ceil(10 * worst + 0.2) / 10)
        # The count of weights has a strip to itself, above the curves and their names.
        self._window = Window(0.5, 10.5, -0.05 * self._top, 1.11 * self._top)
        self._curves = self._curve_marks()

    def model(self, degree: int) -> Model:
        return self.models.get(degree) or Model(self._ctx, self._split, core.Polynomial(degree))

    def _curve_marks(self) -> list[Trace]:
        if self.waiting:
            words = ["The other degrees update when you let go"]
            return [texts(words, self._window.at(0.5, 0.6), MUTED, size=14)]
        marks = []
        for name, (colour, errors) in self._series.items():
            curve = np.column_stack([DEGREES, errors])
            dash, side = "solid", "top left"
            if name == "training":
                dash, side = "dash", "top right"
            marks += [path(curve, colour, dash=dash, name=name), dots(curve, colour, size=7)]
            marks.append(label(name, curve[5 + np.argmax(errors[5:])], colour, side=side))
        return marks

    def figure(self, degree: int) -> Figure:
        model, window = self.model(degree), self._window
        upright = [(degree, window.bottom), (degree, window.top)]
        marks = [path(upright, faint(ACCENT, 0.12), width=22, uid="degree"), *self._curves]
        for error, colour in ((model.training_error, INK), (model.held_out_error, ACCENT)):
            if error is not None:
                marks.append(dots((degree, error), colour, size=13))
        weights = count(len(model.weights), "weight")
        marks.append(label(weights, (degree, window.top), MUTED, side="bottom center", size=13))
        return chart(
            marks,
            window,
            "degree",
            "misclassified",
            curves=self._curves,
            x_ticks={degree: str(degree) for degree in DEGREES},
            y_ticks={share: percent(share) for share, _ in ticks(0, self._top, 5)},
            pixels=(470, 465),
        )
