"""From a scene to its lab's story, and from a frame to its figures."""

import logging
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array, Figure
from playground._draw.figures import square
from playground._draw.marks import class_dots
from playground._draw.numbers import number
from playground._labs import lab_named
from playground._labs.kit import Button, Context, DataTable, Frame, Line, Story, Unfit
from playground._labs.kit.notation import NOTATIONS
from playground._labs.kit.projected import seen_points
from playground._labs.kit.training import one_in_four
from playground._labs.kit.working import lit
from playground._render.handles import with_rings_in_view
from playground._scene import Scene, scaling_of, shown_points
from playground._sources.addresses import with_all_columns
from playground._sources.presets import CATALOGUE
from playground._wire.shapes import FigureName
from playground.core import FitError

_TOO_LARGE = (
    "These numbers are too large or too small to draw.",
    "Set the controls to milder values, or turn on Standardise if it is offered.",
)
_FAULT = (
    "The playground failed to work this out.",
    "That is its own fault, and your points are kept. Move a point, or change a control.",
)
_EXTREME = 1e30
# WebAssembly raises no floating-point error, so points whose squares would vanish are refused.
_LEAST_SPREAD = 1e-100 if sys.platform == "emscripten" else 0.0


def _has_extreme_numbers(scene: Scene) -> bool:
    lists = (value for value in scene.knobs.values() if isinstance(value, tuple))
    placed = [item for value in lists for item in value if isinstance(item, float)]
    sizes = np.abs([*placed, *scene.window.span, *shown_points(scene).ravel()])
    return bool(((sizes > _EXTREME) | ((sizes > 0) & (sizes < 1 / _EXTREME))).any())


class Rendering:
    """One scene in its lab. It fits once, and makes frames when they are asked for."""

    def __init__(self, scene: Scene, *, live: bool = False, deadline: float = math.inf) -> None:
        self.scene, self.lab = with_all_columns(scene), lab_named(scene.lab)
        self.flat = self.lab.flat(scene.knobs)
        self.context = self._context(live, deadline)

    @cached_property
    def story(self) -> Story:
        try:
            X = self.context.X
            if len(X) and any(0 < spread < _LEAST_SPREAD for spread in np.ptp(X, axis=0)):
                raise Unfit(*_TOO_LARGE)
            with self.explained():
                return self.lab.show(self.context)
        except Unfit as unfit:
            only = self._bare(unfit)
            # Until there are two classes, a lab's buttons have nothing to act on.
            idle = []
            if len(self.context.classes) < 2:
                idle = [knob.id for knob in self.lab.knobs if isinstance(knob, Button)]
            # Its own words say what to do next, and the lab's hint needs a picture.
            return Story(lambda _: only, idle=idle, hint=None)

    @property
    def step(self) -> int:
        last = self.story.length - 1
        return last if self.scene.step < 0 else min(int(self.scene.step), last)

    def frame(self, step: int) -> Frame:
        return self._made(lambda: self.story.frame(step))

    def result(self) -> Frame | None:
        """What the whole lab shows in place of its last frame, if the scene names no step."""
        if self.story.result is None or self.scene.step >= 0:
            return None
        return self._made(self.story.result)

    def current(self) -> Frame:
        """The frame that the whole lab opens on."""
        return self.result() or self.frame(self.step)

    def _made(self, make: Callable[[], Frame]) -> Frame:
        try:
            with self.explained():
                return with_rings_in_view(make(), self.context.window)
        except Unfit as unfit:
            return self._bare(unfit)

    def working(self, frame: Frame) -> list[Line]:
        """All of the frame's lines, or as many as can be worked and then the reason."""
        lines: list[Line] = []
        try:
            with self.explained():
                lines.extend(frame.working())
        except Unfit as unfit:
            lines.append(Line("unfit", f"{unfit.headline} {unfit.detail}", ()))
        return lines

    def unfolded(self, frame: Frame) -> tuple[Frame, list[Line], int]:
        """The frame as the Working lights it, the lines on show, and how many there are in all."""
        lines = self.working(frame) if self.scene.working else []
        shown = lines[: int(self.scene.working)]
        if shown:
            return lit(frame, shown[-1]), shown, len(lines)
        layers = [layer for layer in frame.layers if layer[0] not in frame.staged_only]
        return replace(frame, layers=layers), shown, len(lines)

    def figures(self, frame: Frame) -> dict[FigureName, Figure]:
        # Labels always leave room for the legend, since a saved picture has it on the plane.
        axes, legend = frame.axes or self.context.axes, self.scene.classes
        boundary = [mark for name, marks in frame.layers if name == "boundary" for mark in marks]
        plane = square(
            frame.plane,
            frame.window or self.context.window,
            axes,
            flat=self.flat,
            scaled=frame.scaled,
            legend=legend,
            boundary=boundary,
        )
        figures: dict[FigureName, Figure] = {"plane": plane}
        if frame.side:
            figures["side"] = frame.side
        if isinstance(frame.companion, dict):
            figures["companion"] = frame.companion
        return figures

    def numbers(self, frame: Frame) -> dict[str, float]:
        """The frame's numbers, under their released keys too."""
        numbers = {name: float(value) for name, value in frame.numbers.items()}
        aliases = self.story.aliases.items()
        return numbers | {old: numbers[name] for old, name in aliases if name in numbers}

    def notes(self) -> list[str]:
        scene, notes = self.scene, list(self.story.notes)
        if self.lab.uses_table:
            pass  # the scene's window and scaling belong to its points
        elif scene.scaling:
            recipes = [
                f"x{'₁₂'[i]} ← ({scene.axes[i]} {'+' if mean < 0 else '−'} {number(abs(mean))})"
                f" / {number(scene.scaling[2 + i])}"
                for i, mean in enumerate(scene.scaling[:2])
            ]
            notes.append(f"Standardised: {', '.join(recipes)}.{self._whose_scaling()}")
        elif not self.context.window.equal and not self.flat:
            notes.append("The axes have unlike scales, so right angles do not look right.")
        return [*notes, self.credit] if self.credit else notes

    def _seen(self) -> NDArray[np.bool_] | None:
        if self.scene.source:  # no preset is a projection
            return None
        return seen_points(self.scene.points, self.scene.axes, self.scene.seen)

    def holds_out(self) -> bool:
        """Whether some of the points judge the fit. A table's rows are split by their own lab."""
        if "held_out" not in self.lab.names.layers or self.lab.uses_table:
            return False
        return any(name.endswith("held_out_error") for name in self.frame(self.step).numbers)

    def training_points(self) -> Array:
        """The scene's own coordinates, without the points that can be held out."""
        held = self.context.rows[one_in_four(self.context.y)]
        return np.delete(self.scene.points[:, :2], held, axis=0)

    def _whose_scaling(self) -> str:
        places, scaling = self.scene.points[:, :2], self.scene.scaling
        training = self.training_points()
        if len(training) == len(places):
            return ""
        if scaling == scaling_of(training):
            return " Those figures leave out one point in four, to judge a fit."
        if scaling == scaling_of(places) and self.holds_out():
            return " That used the held-out points too: switch it off and on to leave them out."
        return ""

    @cached_property
    def table(self) -> DataTable | None:
        """The scene's, if the lab works on it in place of the points."""
        scene = self.scene
        if not self.lab.uses_table:
            return None
        # Without a table, the points in their own units: the scene's scaling has seen every row.
        labels = scene.points[:, 2].astype(np.intp)
        return scene.table or DataTable(scene.points[:, :2], labels, scene.axes)

    @property
    def credit(self) -> str:
        source = self.scene.source
        if self.scene.table and self.scene.table.source:
            source = self.scene.table.source
        recipe = CATALOGUE.get(source["preset"]) if source else None
        return recipe.credit if recipe else ""

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Run a lab's code, turning whatever stops a fit into words for the student."""
        try:
            with np.errstate(over="raise", invalid="raise", divide="raise", under="ignore"):
                yield
        except FitError as error:
            raise self.context.unfit("These points cannot be fitted.", error) from error
        except (FloatingPointError, OverflowError) as error:
            if _has_extreme_numbers(self.scene):
                raise Unfit(*_TOO_LARGE) from error
            logging.getLogger(__name__).exception(
                "The %s lab failed on %r", self.lab.id, self.scene
            )
            raise Unfit(*_FAULT) from error

    def _bare(self, unfit: Unfit) -> Frame:
        return Frame(unfit.headline, unfit.detail, [("points", self.context.marks)])

    def _context(self, live: bool, deadline: float) -> Context:
        scene, window = self.scene, self.scene.window
        X, y = shown_points(scene), scene.points[:, 2].astype(np.intp)
        flattened = self.flat and bool((X[:, 1] != X[:1, 1]).any())
        if self.flat:
            X[:, 1] = 0
            half = float(window.span[0]) / 2
            window = window._replace(bottom=-half, top=half)
        # Labs can count on a second class, under the name that "+ Class" would give it.
        names = scene.classes
        if len(names) == 1:
            names = (*names, "B" if names == ("A",) else "A")
        members = [np.flatnonzero(y == k) for k in range(len(names))]
        populated_first = sorted(range(len(members)), key=lambda k: not len(members[k]))
        pair = scene.pair or (min(populated_first[:2]), max(populated_first[:2]))
        used = pair if self.lab.two_classes else range(len(members))
        marks = [
            class_dots(
                X[rows], k, name=name, crowd=len(y), alpha=1 if k in used else 0.25, rows=rows
            )
            | {"meta": {"points": k}}
            for k, (name, rows) in enumerate(zip(names, members, strict=True))
        ]
        rows = np.arange(len(y))
        if len(used) < len(members):
            rows = np.flatnonzero((y == pair[0]) | (y == pair[1]))
            X, y = X[rows], y[rows]
        first, second = scene.axes
        suffix = ", standardised" if scene.scaling else ""
        axes = first + suffix, second + suffix
        notation = NOTATIONS[scene.notation]
        return Context(
            X,
            y,
            rows,
            names,
            pair,
            axes,
            window,
            scene.home,
            scene.knobs,
            notation,
            marks,
            live,
            others=len(rows) < len(scene.points),
            flattened=flattened,
            working=scene.working > 0,
            table=self.table,
            seen=self._seen(),
            deadline=deadline,
        )
