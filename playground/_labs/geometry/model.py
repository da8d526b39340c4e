"""The line and the probe that a scene's knobs describe, and what follows from them."""

import math

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.numbers import tidy
from playground._draw.window import Window
from playground._labs.kit import Call, Context
from playground._labs.kit.training import misclassified

# Whole numbers that are easy to check: g = 10, ‖w‖ = 5 and r = 2.
_EXAMPLE_WEIGHTS, _EXAMPLE_PROBE = (-10.0, 3.0, 4.0), (4.0, 2.0)
_SHORTEST = 1e-150


class Setting:
    def __init__(self, ctx: Context) -> None:
        self.ctx, window = ctx, ctx.window
        self.tail = window.centre
        if window.holds([0, 0], inset=0.04):
            self.tail = np.zeros(2)
        # It depends on the window alone, so the tip stays under the pointer that drags it.
        self.arrow_scale = _arrow_scale(window)
        weights, probe = example(ctx.home)
        self.stored = np.array(ctx.knobs["weights"] or weights)
        self.weights = self.stored + 0.0  # a copy, in which −0 is 0
        if not ctx.knobs["bias"]:
            self.weights[0] = 0.0
        self.probe = np.array(ctx.knobs["probe"] or probe)
        self.call = Call(core.linear_machine, self.weights, classes=ctx.pair)
        self.scores = self.call.fit.decision_function
        self.g = float(self.scores(self.probe)[0])
        self.wrong = misclassified(ctx, self.call.fit)
        self.line = None
        if np.abs(self.weights[1:]).max() > _SHORTEST:
            self.line = core.Hyperplane(self.weights)

    def distance(self, line: core.Hyperplane) -> float:
        if self.g == 0:
            return 0.0
        return float(line.distance(self.probe))

    def foot(self, line: core.Hyperplane) -> Array:
        if self.g == 0:
            return self.probe
        return tidy(line.foot(self.probe), np.abs(self.probe))


def _arrow_scale(window: Window) -> float:
    return float(10.0 ** round(math.log10(window.span.min() / 10)))


def example(window: Window) -> tuple[Array, Array]:
    """The worked example if it suits the window, or else the like of it in the middle."""
    if _arrow_scale(window) == 1 and window.holds([(0, 0), (3, 4), _EXAMPLE_PROBE]):
        return np.array(_EXAMPLE_WEIGHTS), np.array(_EXAMPLE_PROBE)
    w = np.array([3.0, 4.0]) * float(f"{window.span.min() / _arrow_scale(window) / 15:.1g}")
    through = rounded(window.at(0.55, 0.55), window)
    return np.array([-w @ through, *w]), rounded(window.at(0.85, 0.65), window)


def rounded(point: Array, window: Window) -> Array:
    """To about a pixel, which keeps the numbers short enough to check by hand."""
    places = [-math.floor(math.log10(span / 300)) for span in window.span]
    return np.array([round(float(v), n) for v, n in zip(point, places, strict=True)]) + 0.0
