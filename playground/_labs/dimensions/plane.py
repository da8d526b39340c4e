"""The rows at their places in a view, as dots or as their own images."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from playground import core
from playground._draw import Array, Trace
from playground._draw.images import images, spelled, stacked, with_room
from playground._draw.marks import CLEAR, class_dots, joined, label, path, rings
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, MUTED, PAPER, faint
from playground._draw.window import Window
from playground._labs.dimensions.drawing import Reading
from playground._labs.dimensions.ink import ink_of
from playground._labs.dimensions.model import Moment
from playground._labs.dimensions.split import Rows, Split
from playground._labs.dimensions.views import View
from playground._labs.kit import Context, Layer
from playground._labs.kit.surface import Surface

_MOST_DOTS, _MOST_IMAGES = 600, 200
_IMAGE_SIZE = 0.046  # of the plane
_BOX_OF_A_DOT = 0.2  # of an image
_MOST_VALUES = 30
_MOST_RINGS = 40
_FEW_MISTAKES = 8


class Group(NamedTuple):
    """The drawn rows of one class, and what the page shows when one of them is pointed at."""

    k: int
    is_held: bool
    rows: Rows
    contents: dict[str, Any]


def as_images(ctx: Context, split: Split) -> bool:
    return bool(split.table.side and ctx.knobs["images"])


def groups_of(ctx: Context, split: Split) -> list[Group]:
    most = _MOST_IMAGES if as_images(ctx, split) else _MOST_DOTS
    groups = _sample(split, most, ctx.names)
    return [group for group in groups if ctx.knobs["held_out"] or not group.is_held]


@lru_cache(maxsize=4)
def _sample(split: Split, most: int, names: tuple[str, ...]) -> list[Group]:
    """The rows are in a random order already, so the first of them are a fair sample."""
    share = most / (len(split.train) + len(split.held))
    training, held = (rows[: round(share * len(rows))] for rows in (split.train, split.held))
    return [*_by_class(split, training, False, names), *_by_class(split, held, True, names)]


def _by_class(split: Split, rows: Rows, is_held: bool, names: tuple[str, ...]) -> list[Group]:
    table, kind = split.table, "held out" if is_held else "for training"
    groups = []
    for k in np.unique(table.y[rows]).tolist():
        members = rows[table.y[rows] == k]
        contents: dict[str, Any] = {"about": f"class {names[k]}, {kind}"}
        if table.side:
            contents["inks"] = spelled(ink_of(split).shares(table.X[members]))
        else:
            contents["columns"] = table.columns[:_MOST_VALUES]
            contents["values"] = table.X[members, :_MOST_VALUES].tolist()
            contents["more"] = max(len(table.columns) - _MOST_VALUES, 0)
        groups.append(Group(k, is_held, members, contents))
    return groups


class Plane:
    def __init__(
        self, ctx: Context, moment: Moment, view: View, rule: core.Classifier | None
    ) -> None:
        self.ctx, self.moment, self.view, self.rule = ctx, moment, view, rule
        self.split = moment.split
        self.groups = groups_of(ctx, self.split)
        self.rows = np.concatenate([group.rows for group in self.groups])
        self.places = view.places(self.split.Z)
        self.as_images = as_images(ctx, self.split)
        self.few_mistakes = self._few_mistakes()
        self.strays = np.setdiff1d(self.few_mistakes, self.rows)
        self.rows = np.append(self.rows, self.strays)
        framed = self.places[self.rows]
        if moment.update:
            framed = np.vstack([framed, self.places[moment.update.row]])
        if view.along == "weights" and len(self.split.classes) == 2 and moment.study.updates:
            # Through a run, the boundary stays in the middle.
            framed = np.vstack([framed, framed * (-1, 1)])
        self.window = Window.around(framed, equal=False, pad=0.1)
        self.room = _IMAGE_SIZE * self.window.span

    def _few_mistakes(self) -> Rows:
        """Whoever reads that one row is wrong will look for it."""
        rows = self.split.train
        if self.ctx.knobs["held_out"]:
            rows = np.append(rows, self.split.held)
        wrong = rows[self.moment.wrong[rows]]
        if len(wrong) > _FEW_MISTAKES or self.moment.step is not None:
            return wrong[:0]
        return wrong

    @cached_property
    def _pictured(self) -> Rows:
        """The rows whose images do not overlap. No class has first claim, but mistakes do."""
        shuffled = np.random.default_rng(0).permutation(np.sort(self.rows))
        by_claim = np.append(self.few_mistakes, shuffled)
        return by_claim[with_room(self.places[by_claim], self.room)]

    def layers(self, reading: Reading | None) -> list[Layer]:
        layers: list[Layer] = []
        if self.rule:
            on_plane = replace(self.ctx, X=self.places[self.rows], window=self.window)
            surface = Surface(on_plane, self.rule)
            layers += [("regions", surface.regions()), ("boundary", [surface.outline()])]
        for group in self.groups:
            layers.append(("new_points" if group.is_held else "points", self._marks(group)))
        layers.append(("mistakes", self._mistakes(self.split.train, is_held=False)))
        layers.append(("new_mistakes", self._mistakes(self.split.held, is_held=True)))
        if self.moment.update:
            layers.append(("update", self._update(self.moment.update.row)))
        if reading:
            layers.append(("drawing", self._drawing(reading)))
        layers.append(("region_names", self._side_names()))
        return layers

    def _mistakes(self, rows: Rows, *, is_held: bool) -> list[Trace]:
        strays = _by_class(self.split, np.intersect1d(self.strays, rows), is_held, self.ctx.names)
        marks = [mark for group in strays for mark in self._marks(group, "stray ")]
        return [*marks, *self.ringed(rows)]

    def _marks(self, group: Group, prefix: str = "") -> list[Trace]:
        places, colour = self.places[group.rows], CLASS_COLOURS[group.k]
        uid = f"{prefix}{'held' if group.is_held else 'training'} {group.k}"
        if not self.as_images:
            name = self.ctx.names[group.k]
            mark = class_dots(
                places, group.k, name=name, uid=uid, crowd=len(self.rows), rows=group.rows
            )
            if group.is_held:
                mark["marker"] |= {"color": CLEAR, "line": {"color": colour, "width": 1.6}}
            del mark["hovertemplate"]
            return [mark | {"hoverinfo": "skip", "meta": {"rows": group.contents}}]
        pictured = np.isin(group.rows, self._pictured)
        mark = images(places, group.contents, colour, self.room, pictured=pictured, uid=uid)
        marks = [mark | {"customdata": group.rows}]
        if group.is_held:
            sizes = np.where(pictured, 1.0, _BOX_OF_A_DOT)
            boxes = joined(map(self._box, places, sizes))
            marks.append(path(boxes, faint(MUTED, 0.55), width=0.8, uid=f"boxes {uid}"))
        return marks

    def _box(self, place: Array, size: float) -> Array:
        corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
        return place + corners * size * self.room / 2

    def ringed(self, rows: Rows) -> list[Trace]:
        """The mistakes among these rows that are drawn, unless they would hide the rest."""
        wrong = np.intersect1d(rows[self.moment.wrong[rows]], self.rows)
        if not 0 < len(wrong) <= _MOST_RINGS or (self.as_images and self.moment.step is not None):
            return []
        return [rings(self.places[wrong], size=36 if self.as_images else 20, name="mistakes")]

    def _update(self, row: int) -> list[Trace]:
        at, k = self.places[row], int(self.split.table.y[row])
        if self.as_images:
            return self._picked_out(self.split.table.X[row], at, CLASS_COLOURS[k])
        return [class_dots(at, k), rings(at, ACCENT, size=26, width=2.5, name="update")]

    def _drawing(self, reading: Reading) -> list[Trace]:
        at = self.view.places(self.split.prepared(reading.row[None]))[0]
        inside = np.clip(at, self.window.at(0.05, 0.05), self.window.at(0.95, 0.95))
        name = "yours" if (at == inside).all() else "yours, further out"
        return [*self._picked_out(reading.row, inside, ACCENT), label(name, inside, ACCENT, gap=26)]

    def _picked_out(self, row: Array, at: Array, colour: str) -> list[Trace]:
        inks = [(np.ones(len(row)), PAPER), (ink_of(self.split).shares(row), colour)]
        return [*stacked(inks, at, 1.7 * self.room), path(self._box(at, 1.7), ACCENT, width=2.5)]

    def _side_names(self) -> list[Trace]:
        if not self.rule or len(self.split.classes) > 2:
            return []
        corners = np.array([self.window.at(0.01, 0.01), self.window.at(0.99, 0.99)])
        called = self.rule.predict(corners).tolist()
        if called[0] == called[1]:
            return []
        sides = "top right", "bottom left"
        return [
            label(f"called {self.ctx.short_name(k)}", corner, CLASS_INKS[k], side=side, size=13)
            for k, corner, side in zip(called, corners, sides, strict=True)
        ]
