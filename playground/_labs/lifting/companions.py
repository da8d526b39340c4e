"""The feature space in 3-D: the surface, the lifted points, the plane and its cut."""

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.box import viewpoint
from playground._draw.palette import ACCENT, AXIS, CLASS_COLOURS, INK, MUTED, faint
from playground._draw.space import (
    axis_names,
    class_dots3,
    dots3,
    label3,
    path3,
    polygon3,
    space,
    surface,
    two_sided,
)
from playground._labs.kit.training import sample_rows
from playground._labs.lifting.maps import AIM
from playground._labs.lifting.model import Model
from playground._labs.lifting.plane import Cut, IntervalCut, on_line
from playground._labs.lifting.room import Room
from playground._labs.lifting.timeline import Moment

MOST_POINTS = 1500
_ORIGIN = np.zeros(3)


class Side:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.ctx = model.ctx
        self.map = model.map
        self.room = Room(model)
        rows = sample_rows(self.ctx, MOST_POINTS)
        self._rows = rows[self.room.in_view[rows]]
        self._risen: dict[float, tuple[Trace, list[Trace]]] = {}
        self._lifted_patch = model.lift(self.room.patch.reshape(-1, 2))
        self._fixed = self._scenery()
        names = [self.ctx.notation.feature(self.map.first + i) for i in range(len(model.terms))]
        for i in range(1, len(names)):  # all but the constant say what they are
            names[i] += f" = {model.terms[i]}"
        titles = [names[i] for i in self.map.axes]
        box = self.room.box
        self._fixed += axis_names(box.ranges.tolist(), titles, self.map.eye)
        self._layout = space([], box.ranges.tolist(), aspect=box.aspect.tolist())["layout"]
        self._layout["scene"]["camera"] = viewpoint(self.map.eye, AIM)

    def figure(self, now: Moment, weights: Array | None = None, cut: Cut | None = None) -> Figure:
        sheet, points = self._lifted(now.rise)
        ground, marks = [sheet], []
        if weights is not None and cut is not None:
            marks = self._plane(weights, now.plane)
            if now.plane and isinstance(cut, IntervalCut):
                ground = self._intervals(cut, now.drop)
            elif now.plane:
                ground = [two_sided(sheet, self._lifted_patch @ weights, self.ctx.pair)]
                marks += self._curve(cut.boundary, now.drop)
        return {"data": [*self._fixed, *ground, *marks, *points], "layout": self._layout}

    def notes(self) -> list[str]:
        notes = []
        if len(self.ctx.y) > MOST_POINTS:
            notes.append(f"The 3-D view draws {len(self._rows):,} points; the fit uses all.")
        if self.map.through_origin and not self.room.to_scale:
            notes.append("The 3-D axes have unlike scales, so right angles do not look right.")
        return notes

    def _lifted(self, rise: float) -> tuple[Trace, list[Trace]]:
        if rise not in self._risen:
            ctx, room = self.ctx, self.room
            if len(self._rows) <= 30:
                size: float = 6
            elif len(self._rows) <= 300:
                size = 4.5
            else:
                size = 2.5
            members = [(k, self._rows[ctx.y[self._rows] == k]) for k in ctx.pair]
            points = [
                class_dots3(room.place(ctx.X[rows], rise), k, rows=ctx.rows[rows], size=size)
                for k, rows in members
            ]
            patch = room.place(room.patch, rise)
            if self.map.flat:
                sheet = path3(patch[0], MUTED, width=2, uid="surface")
            else:
                sheet = surface(patch, AXIS, opacity=0.22, uid="surface")
            self._risen[rise] = sheet, points
        return self._risen[rise]

    def _scenery(self) -> list[Trace]:
        room, ctx = self.room, self.ctx
        ground = room.place(room.patch, 0)
        if self.map.flat:
            wall = room.box.section(np.array([-1.0, 1, 0, 0]))
            top = [1, room.box.centre[1], room.box.ranges[2] @ [0.08, 0.92]]
            marks = [
                polygon3(wall, AXIS, opacity=0.16),
                label3(f"{ctx.notation.feature(1)} = 1", top, MUTED),
                path3(ground[0, [0, -1]], AXIS, width=1),
            ]
        elif self.map.through_origin:
            corner = room.place(ctx.window.at(0.15, 0.05))
            marks = [
                path3(ground.reshape(-1, 3)[[0, 1, 3, 2, 0]], AXIS, width=3),
                label3(f"{ctx.notation.feature(0)} = 1", corner, MUTED),
            ]
        else:
            marks = [path3(ground[-1], AXIS, width=3)]
            for k in ctx.pair:
                shadows = room.place(ctx.X[self._rows[ctx.y[self._rows] == k]], 0)
                marks.append(dots3(shadows, CLASS_COLOURS[k], size=2) | {"opacity": 0.5})
        if self.map.through_origin:
            marks += [dots3(_ORIGIN, uid="origin"), label3("0", _ORIGIN, side="bottom center")]
        return marks

    def _plane(self, weights: Array, shown: float) -> list[Trace]:
        """It is there from the start, unseen, so that it can fade in."""
        box, plane = self.room.box, self.room.plane(weights)
        corners = box.section(plane)
        if len(corners) < 3:
            return []
        marks = [polygon3(corners, ACCENT, opacity=0.2 * shown, uid="plane")]
        if not shown:
            return marks
        marks.append(path3([*corners, corners[0]], faint(ACCENT, 0.8), width=3))
        if self.map.through_origin:
            marks += self._normal(plane[1:])
        return marks

    def _normal(self, a: Array) -> list[Trace]:
        """At its own length if that suits the box."""
        box, name = self.room.box, self.ctx.notation.a
        direction = a / np.abs(a).max()
        room, length = box.reach(direction), np.abs(a).max()
        if not 0.3 * room <= length <= room:
            length, name = 0.7 * room, f"direction of {name}"
        tip = length * direction
        if not tip.any():
            return []
        side = "bottom center" if tip[2] < 0 else "top center"
        return [
            path3([_ORIGIN, tip], ACCENT, width=6, uid="normal"),
            polygon3(box.arrowhead(tip), ACCENT, opacity=1),
            label3(name, tip, ACCENT, side=side),
        ]

    def _intervals(self, cut: IntervalCut, drop: float) -> list[Trace]:
        place, lowered, marks = self.room.place, self.room.lowered, []
        for i, (low, high, k) in enumerate(cut.intervals):
            arc = place(on_line(np.linspace(low, high, 25)))
            colour = CLASS_COLOURS[k]
            marks.append(path3(arc, colour, width=5))
            marks.append(path3(lowered(arc, 1 - drop), colour, width=8, uid=f"interval {i}"))
        above = place(cut.boundary)
        below = lowered(above, 1 - drop)
        marks += [dots3(above, size=5, uid="cut"), dots3(below, size=3, uid="dropped")]
        for i, ends in enumerate(zip(above, below, strict=True)):
            marks.append(path3(ends, INK, width=2, uid=f"drop {i}"))
        return marks

    def _curve(self, boundary: Array, drop: float) -> list[Trace]:
        above = np.where(self.room.on_patch(boundary)[:, None], self.room.place(boundary), np.nan)
        below = self.room.lowered(above, 1 - drop)
        return [path3(above, width=5, uid="cut"), path3(below, MUTED, width=5, uid="dropped")]
