"""Fisher on the plane: a violet axis that the points fall on, and a black boundary across it."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.curves import ellipse
from playground._draw.lines import line, line_label, segment
from playground._draw.marks import arrow, class_dots, dots, label, path
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, INK, MUTED, faint
from playground._draw.window import Window
from playground._labs.fisher.model import Scatter, Shadow
from playground._labs.kit import Handle
from playground._labs.kit.surface import Surface
from playground._labs.kit.training import sample_rows

MOST_MOVED = 400
# Shares of the window: an arrow's length, and how near the edge its tip may come.
_LONGEST, _SHORTEST, _INSET = 0.38, 0.05, 0.04


def _through(point: Array, direction: Array) -> Array:
    """The weights of the line through a point, along a direction."""
    normal = np.array([-direction[1], direction[0]])
    return np.array([-normal @ point, *normal])


def _tip(pivot: Array, direction: Array, window: Window) -> Array:
    """The arrow is cut short where it would leave the view."""
    step = _across_window(direction, window)
    room = (0.5 - _INSET) * window.span - np.sign(step) * (pivot - window.centre)
    moving = np.abs(step) > 1e-9 * window.span
    fitting = (room[moving] / np.abs(step[moving])).min()
    return pivot + float(np.clip(fitting, _SHORTEST, _LONGEST)) * step


def _across_window(direction: Array, window: Window) -> Array:
    """The step along a direction that is drawn as long as the window's side."""
    return direction / np.hypot(*(direction / window.span))


def moved_points(scatter: Scatter) -> list[Trace]:
    ctx, rows = scatter.ctx, sample_rows(scatter.ctx, MOST_MOVED)
    return [
        class_dots(scatter.X[rows[ctx.y[rows] == k]], k, uid=f"moved {k}", crowd=len(rows))
        for k in ctx.classes
    ]


def means(scatter: Scatter) -> list[Trace]:
    marks = []
    if scatter.two:
        marks.append(path(scatter.means, MUTED, width=1.5, dash="dot", uid="gap"))
    # A lone point is its own mean, and a cross would hide it.
    marks.append(dots(scatter.means[scatter.counts > 1], INK, size=13, symbol="cross", uid="means"))
    for k, mean in zip(scatter.ctx.classes, scatter.means, strict=True):
        side = "top left" if mean[0] < scatter.pivot[0] else "bottom right"
        text = f"m({scatter.ctx.short_name(k)})"
        marks.append(label(text, mean, side=side, gap=9, uid=f"mean {k}"))
    return marks


def ellipses(scatter: Scatter) -> list[Trace]:
    """Two standard deviations of each class."""
    marks = []
    for k, mean, points in zip(scatter.ctx.classes, scatter.means, scatter.members, strict=True):
        rim: Array = np.empty((0, 2))
        if points.shape[1] > 1:
            rim = ellipse(mean, np.cov(points.T, rowvar=False, bias=True), 2)
        marks.append(path(rim, CLASS_COLOURS[k], width=1.5, uid=f"spread {k}"))
    return marks


def axis(shadow: Shadow, name: str = "axis w") -> list[Trace]:
    pivot, window = shadow.scatter.pivot, shadow.scatter.ctx.window
    rail, tip = _through(pivot, shadow.axis), _tip(pivot, shadow.axis, window)
    side = "top right" if shadow.axis[0] * shadow.axis[1] < 0 else "bottom right"
    return [
        line(rail, window, faint(ACCENT, 0.16), width=13, uid="axis"),
        arrow(pivot, tip, ACCENT, width=1.8, uid="w"),
        label(name, tip, ACCENT, side=side, gap=13, uid="w label"),
    ]


def second_axis(scatter: Scatter) -> list[Trace]:
    if len(scatter.best) < 2:
        return []
    tip = _tip(scatter.pivot, scatter.best[1], scatter.ctx.window)
    return [arrow(scatter.pivot, tip, MUTED, width=1.8, uid="second"), label("second", tip, MUTED)]


def dropped(shadow: Shadow, share: float, *, trails: bool) -> list[Trace]:
    """Copies of some of the points, this share of the way down to the axis."""
    scatter, marks = shadow.scatter, []
    for k, start in zip(scatter.ctx.classes, scatter.sample, strict=True):
        feet = scatter.pivot + np.outer((start - scatter.pivot) @ shadow.axis, shadow.axis)
        now = start + share * (feet - start)
        if trails:
            strokes = np.stack([start, now, np.full_like(now, np.nan)], axis=1)
            marks.append(path(strokes, faint(CLASS_COLOURS[k], 0.3), width=0.8, uid=f"drop {k}"))
        marks.append(dots(now, CLASS_INKS[k], size=6, uid=f"shadow {k}"))
    return marks


def tints(shadow: Shadow) -> list[Trace]:
    return Surface(shadow.scatter.ctx, shadow.call.fit).regions(alpha=0.08)


def boundary(shadow: Shadow, name: str = "boundary") -> list[Trace]:
    ctx = shadow.scatter.ctx
    named = line_label(name, shadow.weights, ctx.window, along=0.9)
    return [Surface(ctx, shadow.call.fit).outline(), *named]


def mean_boundary(scatter: Scatter) -> list[Trace]:
    """Where the mean difference would put the boundary."""
    weights = Shadow(scatter, scatter.directions["means"]).weights
    window = scatter.ctx.window
    name = line_label("by the mean difference", weights, window, MUTED, along=0.1)
    return [line(weights, window, MUTED, width=1.8, dash="dash", uid="by means"), *name]


def handles(shadow: Shadow) -> list[Handle]:
    scatter, window = shadow.scatter, shadow.scatter.ctx.window
    pivot, tip = scatter.pivot, _tip(scatter.pivot, shadow.axis, window)
    far = 1.5 * _across_window(shadow.axis, window)
    ahead, behind = pivot + far, pivot - far
    ringed = [Handle("axis", "The projection axis", tip, [pivot, ahead], turns=True, layer="axis")]
    if scatter.two:
        ends = segment(shadow.weights, window, inset=0.1)
        if len(ends):
            whole = segment(shadow.weights, window)
            ringed.append(Handle("threshold", "The threshold", min(ends.tolist()), whole))
    return [
        *ringed,
        Handle(
            "tail", "The axis's far end", tip, [pivot, behind], ring=False, turns=True, layer="axis"
        ),
    ]
