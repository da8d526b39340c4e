"""A scene's named quantities, as a task asks for them, and conditions on them."""

import math
import operator
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from playground._labs.kit import Frame
from playground._lessons.shapes import Condition, Quantity, Term
from playground._render.render import Rendering
from playground._scene import Scene
from playground._scene.documents import to_json

# Two machines' answers differ in their last digits, and must give the same variant and mark.
_ROUNDING = 1e-7
_RELATIONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
Knobs = Mapping[str, Any]


class Quantities:
    """One that the scene does not have is NaN, and meets no condition."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._renderings: dict[str, Rendering] = {}
        self._frames: dict[tuple[str, int], Frame] = {}

    @property
    def numbers(self) -> Mapping[str, float]:
        """Those of the scene as it is."""
        return self.frame({}, None).numbers

    def rendering(self, knobs: Knobs) -> Rendering:
        key = to_json(knobs)
        if key not in self._renderings:
            scene = self.scene.replace(knobs={**self.scene.knobs, **knobs})
            self._renderings[key] = Rendering(scene)
        return self._renderings[key]

    def frame(self, knobs: Knobs, step: int | None) -> Frame:
        rendering = self.rendering(knobs)
        last = rendering.story.length - 1
        if step is None:
            step = rendering.step
        if not 0 <= step <= last:
            step = last
        key = to_json(knobs), step
        if key not in self._frames:
            self._frames[key] = rendering.frame(step)
        return self._frames[key]

    def value(self, quantity: Quantity) -> float:
        plus = quantity["plus"]
        if isinstance(plus, dict):
            plus = self._term(plus)
        return self._term(quantity) + plus

    def values(self, quantities: Iterable[Quantity]) -> list[float]:
        return [self.value(quantity) for quantity in quantities]

    def first_unmet(self, conditions: Iterable[Condition]) -> Condition | None:
        for condition in conditions:
            if not self._meets(condition):
                return condition
        return None

    def marked_by(self, layer: str, knobs: Knobs) -> list[int]:
        """The rows of the points that a layer puts a marker on."""
        places: set[tuple[float, float]] = set()
        for name, marks in self.frame(knobs, None).layers:
            for mark in marks:
                if name == layer and mark["mode"] == "markers":
                    places.update(zip(mark["x"], mark["y"], strict=True))
        ctx = self.rendering(knobs).context
        return [int(row) for row, x in zip(ctx.rows, ctx.X, strict=True) if tuple(x) in places]

    def _term(self, term: Term) -> float:
        labels = self.scene.points[:, 2].astype(np.intp)
        if term["name"] == "points":
            value = float(len(labels))
        elif term["name"] == "fewest":
            value = float(np.bincount(labels, minlength=len(self.scene.classes)).min())
        else:
            numbers = self.frame(term["knobs"], term["step"]).numbers
            value = float(numbers.get(term["name"], math.nan))
        return value * float(term["times"])

    def _meets(self, condition: Condition) -> bool:
        left = self.value(condition["of"])
        right = condition["value"]
        if isinstance(right, dict):
            right = self.value(right)
        if not math.isfinite(left) or not math.isfinite(right):
            return False
        if condition["is"] == "whole":
            return abs(left - round(left)) < _ROUNDING
        if math.isclose(left, right, rel_tol=_ROUNDING, abs_tol=_ROUNDING):
            left = right
        return bool(_RELATIONS[condition["is"]](left, right))
