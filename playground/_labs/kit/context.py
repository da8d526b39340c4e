"""What a lab is given."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array, Trace, tex
from playground._draw.window import Window
from playground._labs.kit.data_table import DataTable
from playground._labs.kit.notation import Notation
from playground.core import FitError

_LONGEST_SHORT_NAME = 10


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
    home: Window  # the view that the points opened in; defaults follow it, and never `window`
    knobs: Mapping[str, Any]
    notation: Notation
    marks: list[Trace]  # the editable points: put these in every frame's plane
    live: bool  # a drag is under way, so leave out whatever is costly
    others: bool = False  # there are points in classes outside the pair
    flattened: bool = False  # the plane is a number line, and the points' x₂ differ
    working: bool = False  # the Working is open
    table: DataTable | None = None  # the scene's, with its own rows and labels
    seen: NDArray[np.bool_] | None = None  # by `rows`: whether the axes were fitted to each point
    deadline: float = math.inf  # by time.monotonic; work that outlasts it can report `progress`

    @cached_property
    def classes(self) -> list[int]:
        """The classes that have points, in the order of a fit's `.classes`."""
        return np.flatnonzero(np.bincount(self.y)).tolist()

    def class_by_sign(self, score: float) -> int:
        """The one of the pair that a score picks. A score of 0 goes to the negative class."""
        negative, positive = self.pair
        if score > 0:
            return positive
        return negative

    def only(self, kept: NDArray[np.intp]) -> "Context":
        """The same scene with just these of its points, such as those that are not held out."""
        return replace(self, X=self.X[kept], y=self.y[kept], rows=self.rows[kept])

    @property
    def awkward_units(self) -> bool:
        """Unlike scales, or an origin out of view. The page then offers Standardise."""
        return not (self.window.equal and self.window.holds([0, 0]))

    def need_two_classes(self) -> None:
        if self.others and len(self.classes) < 2:
            empty = next(k for k in self.pair if k not in self.classes)
            raise Unfit(
                f"Class {self.names[empty]} has no points.",
                "This lab takes two classes at a time. Give it some, or change Uses two classes.",
            )
        if not len(self.y):
            raise Unfit("Click the plane with Place to add points.", "Or choose a preset.")
        if len(self.classes) < 2:
            (only,) = self.classes
            there = "Every point is"
            if len(self.y) == 1:
                there = "There is one point"
            raise Unfit(
                "Add a point of another class.",
                f"{there} in class {self.names[only]}, so there is nothing to tell apart yet. "
                "Choose or add another class under Draw, then Place a point.",
            )

    def excuse(self, error: FitError) -> str:
        """Why a fit failed, in the page's words: the core's own name functions and arguments."""
        whose = "the shared"
        if error.label is not None:
            whose = f"class {self.names[error.label]}’s"
        return {
            "singular": f"{whose} Σ is singular: add points off the line",
            "too_many_classes": "draws a boundary for two classes only",
            "no_direction": "the class means coincide: move a point",
            "not_separable": "no hard margin separates the classes",
            "overflow": "the numbers overflow: turn on Standardise",
        }.get(error.reason, str(error))

    def unfit(self, headline: str, error: FitError) -> Unfit:
        excuse = self.excuse(error)
        return Unfit(headline, f"{excuse[0].upper()}{excuse[1:].removesuffix('.')}.")

    def short_name(self, k: int) -> str:
        """For a subscript or a crowded label. Names that begin alike are told apart by place."""
        name = self.names[k]
        if len(name) <= _LONGEST_SHORT_NAME:
            return name
        start = name[: _LONGEST_SHORT_NAME - 1]
        alike = [other for other in self.names if other.startswith(start)]
        if len(alike) > 1:
            return f"{start}…{k + 1}"
        return f"{start}…"

    def class_tex(self, k: int) -> str:
        return tex.ink(f"c{k}", tex.text(self.short_name(k)))
