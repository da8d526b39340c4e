"""A scene's named quantities, as a task asks for them, and conditions on them."""

import math
import operator
from collections.abc import Iterable

import numpy as np

from playground._labs.kit import Frame
from playground._lessons.reading import Part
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


class Quantities:
    """One that the scene does not have is NaN, and meets no condition."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._renderings: dict[str, Rendering] = {}
        self._frames: dict[tuple[str, int], Frame] = {}

    def frame(self, knobs: Part, step: int | None) -> Frame:
        key = to_json(knobs)
        if key not in self._renderings:
            self._renderings[key] = Rendering(
                self.scene.replace(knobs={**self.scene.knobs, **knobs})
            )
        rendering = self._renderings[key]
        last = rendering.story.length - 1
        place = rendering.step if step is None else last if step < 0 else min(step, last)
        if (key, place) not in self._frames:
            self._frames[key, place] = rendering.frame(place)
        return self._frames[key, place]

    def value(self, quantity: Part) -> float:
        labels = self.scene.points[:, 2].astype(np.intp)
        if quantity["name"] == "points":
            found = float(len(labels))
        elif quantity["name"] == "fewest":
            found = float(np.bincount(labels, minlength=len(self.scene.classes)).min())
        else:
            numbers = self.frame(quantity["knobs"], quantity["step"]).numbers
            found = float(numbers.get(quantity["name"], math.nan))
        plus = quantity.get("plus", 0)
        return found * float(quantity["times"]) + (
            self.value(plus) if isinstance(plus, dict) else plus
        )

    def values(self, quantities: Iterable[Part]) -> list[float]:
        return [self.value(quantity) for quantity in quantities]

    def first_unmet(self, conditions: Iterable[Part]) -> Part | None:
        return next((condition for condition in conditions if not self._meets(condition)), None)

    def _meets(self, condition: Part) -> bool:
        own, other = self.value(condition["of"]), condition["value"]
        other = self.value(other) if isinstance(other, dict) else other
        if not math.isfinite(own) or not math.isfinite(other):
            return False
        if condition["is"] == "whole":
            return abs(own - round(own)) < _ROUNDING
        same = math.isclose(own, other, rel_tol=_ROUNDING, abs_tol=_ROUNDING)
        return bool(_RELATIONS[condition["is"]](other if same else own, other))

    def marked_by(self, layer: str, knobs: Part) -> list[int]:
        """The rows of the points that a layer puts a marker on."""
        frame = self.frame(knobs, None)
        ctx = self._renderings[to_json(knobs)].context
        marks = [
            m for name, own in frame.layers if name == layer for m in own if m["mode"] == "markers"
        ]
        places = {place for mark in marks for place in zip(mark["x"], mark["y"], strict=True)}
        return [int(n) for n, x in zip(ctx.rows, ctx.X, strict=True) if tuple(x) in places]
