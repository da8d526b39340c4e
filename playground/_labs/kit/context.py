"""What a lab is given."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array, Trace
from playground._draw.numbers import subscript
from playground._draw.window import Window
from playground._labs.kit.notation import Notation


class Unfit(Exception):
    """Raised by a lab that has nothing to draw. The page shows the points and these words."""

    def __init__(self, headline: str, detail: str = "") -> None:
        super().__init__(headline)
        self.headline, self.detail = headline, detail


@dataclass(frozen=True)
class Context:
    X: Array  # N × 2, as the plane shows them; a two-class lab gets its pair's points only
    y: NDArray[np.intp]  # indices into `names`, the class colours and the class shapes
    rows: NDArray[np.intp]  # each point's index in the scene
    names: tuple[str, ...]
    pair: tuple[int, int]  # the negative class and the positive one, in rising order
    axes: tuple[str, str]
    window: Window
    knobs: Mapping[str, Any]
    notation: Notation
    marks: list[Trace]  # the editable points: put these in every frame's plane
    live: bool  # a drag is under way, so leave out whatever is costly

    @cached_property
    def classes(self) -> list[int]:
        """The classes that have points, in the order of a fit's `.classes`."""
        return np.flatnonzero(np.bincount(self.y)).tolist()

    def only(self, kept: NDArray[np.intp]) -> "Context":
        """The same scene with just these of its points, such as those that are not held out."""
        return replace(self, X=self.X[kept], y=self.y[kept], rows=self.rows[kept])

    @property
    def awkward_units(self) -> bool:
        """Unlike scales, or an origin out of view. The page then offers Standardise."""
        return not (self.window.equal and self.window.holds([0, 0]))

    def need_two_classes(self) -> None:
        if not len(self.y):
            raise Unfit("Click the plane to add points.", "Or choose a preset.")
        if len(self.classes) < 2:
            (only,) = self.classes
            there = "There is one point" if len(self.y) == 1 else "Every point is"
            raise Unfit(
                "Add a point of another class.",
                f"{there} in class {self.names[only]}, so there is nothing to tell apart yet. "
                "Choose or add another class under Draw, then click the plane.",
            )

    def book_number(self, k: int) -> int:
        """Class k's subscript. Of two classes, both books call the positive one the first."""
        order = self.classes[::-1] if len(self.classes) == 2 else self.classes
        return order.index(k) + 1 if k in order and len(order) > 1 else 2 - (k == self.pair[1])

    def class_symbol(self, k: int) -> str:
        return self.notation.C + subscript(self.book_number(k))

    def class_tex(self, k: int) -> str:
        return rf"\textcolor{{c{k}}}{{{self.notation.tex('C')}_{{{self.book_number(k)}}}}}"
