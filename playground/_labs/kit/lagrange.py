"""An optimum on a constraint h = 0, as a picture: where f's contour touches it, ∇f = λ∇h."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground._draw import Array, Figure, Trace, tex
from playground._draw.figures import square
from playground._draw.marks import arrow, dots, joined, label, path, towards
from playground._draw.numbers import tidy
from playground._draw.palette import ACCENT, INK, MUTED, faint
from playground._draw.window import Window
from playground._labs.kit.lab import Handle

HANDLE = "lagrange"
SNAP_DEGREES = 1.5  # a dragged point this near the optimum goes to it
_LINED_UP = 1e-3


@dataclass(frozen=True, kw_only=True)
class Lagrange:
    window: Window
    at: Array
    gradient_f: Array
    gradient_h: Array
    constraint: Array  # a path
    contours: Sequence[Array]  # of f
    contour_at_w: Array  # the one through `at`
    under: Sequence[Trace] = ()
    over: Sequence[Trace] = ()

    @property
    def angle(self) -> float:
        """Between the two gradients, in degrees."""
        (f1, f2), (h1, h2) = _unit(self.gradient_f), _unit(self.gradient_h)
        sine = abs(f1 * h2 - f2 * h1)
        cosine = f1 * h1 + f2 * h2
        angle = math.degrees(math.atan2(sine, cosine))
        if angle < _LINED_UP:
            return 0.0
        return angle

    @property
    def multiplier(self) -> float | None:
        """There is one only where the gradients line up."""
        if self.angle != 0:
            return None
        h = self.gradient_h
        return float(self.gradient_f @ h / (h @ h))

    @property
    def numbers(self) -> dict[str, float]:
        numbers = {"gradient_angle": self.angle}
        if self.multiplier is not None:
            numbers["lambda"] = self.multiplier
        return numbers

    @property
    def handle(self) -> Handle:
        name = "The point w, along the constraint"
        return Handle(HANDLE, name, self.at, self.constraint, turns=True, figure="side")

    def figure(self) -> Figure:
        reach = self.window.span[0]
        tip_f = self.at + 0.2 * reach * _unit(self.gradient_f)
        tip_h = self.at + 0.12 * reach * _unit(self.gradient_h)
        if self.angle > 5:
            apart = tip_f - tip_h
        else:  # the arrows overlap, so their names go on either side of them
            apart = np.array([[0, 1], [-1, 0]]) @ self.gradient_h
        marks = [
            *self.under,
            path(joined(self.contours), faint(ACCENT, 0.25), width=1.2, name="contours"),
            path(self.contour_at_w, ACCENT, width=1.8, dash="dash", name="own contour"),
            path(self.constraint, INK, width=3, name="constraint"),
            arrow(self.at, tip_f, ACCENT, width=3, uid="gradient f"),
            arrow(self.at, tip_h, INK, width=2, uid="gradient h"),
            dots(self.at, INK, size=9, uid="w"),
            dots((0, 0), MUTED, size=6),
            label("∇f", tip_f, ACCENT, side=towards(apart), size=16),
            label("∇h", tip_h, INK, side=towards(-apart), size=16),
            label("w", self.at, INK, side=towards(-self.gradient_h), size=16, gap=12),
            *self.over,
        ]
        return square(marks, self.window, ("w₁", "w₂"))

    def gradients(self, of_f: str, of_h: str, also: str = "") -> list[str]:
        """Given each gradient in symbols, and what else λ equals."""
        f, h = tex.ink("accent", r"\nabla f"), r"\nabla h"
        verdict = rf"{f} \ne \lambda {h} \quad \text{{for any }} \lambda"
        if self.multiplier is not None:
            verdict = rf"{f} = \lambda {h}, \quad \lambda = {tex.num(self.multiplier, 5)} {also}"
        first = tex.row(tidy(self.gradient_f))
        second = tex.row(tidy(self.gradient_h))
        return [f"{f} = {of_f} = {first}", f"{h} = {of_h} = {second}", verdict]


# `numbers`, as a script finds them from its own `gradient_f` and `gradient_h`.
EXPRESSIONS = {
    "gradient_angle": "abs(np.angle(gradient_f @ [1, 1j] / (gradient_h @ [1, 1j]), True)).round(9)",
    "lambda": "gradient_f @ gradient_h / (gradient_h @ gradient_h)",
}


def _unit(vector: Array) -> Array:
    return vector / (math.hypot(*vector) or 1.0)
