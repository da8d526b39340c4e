"""A line that the user holds by two rings. The knob `ends` stores two points of it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from playground._draw import Array
from playground._draw.lines import segment
from playground._draw.window import Window
from playground._labs.kit.context import Context
from playground._labs.kit.knobs import Change, Numbers
from playground._labs.kit.lab import Handle

# Shares of the window: a ring from the edge, and from the other ring.
_INSET, _LEAST_APART = 0.07, 0.15


def ends_knob(when: Mapping[str, tuple[Any, ...]]) -> Numbers:
    fields = ("p₁", "p₂", "q₁", "q₂")
    return Numbers("ends", "Line through", (), size=4, fields=fields, more=True, when=when)


def stored_ends(ctx: Context) -> Array | None:
    ends = np.reshape(ctx.knobs["ends"], (-1, 2))
    if len(ends) and np.ptp(ends, axis=0).any():
        return ends
    return None


def between_the_means(ctx: Context) -> Array:
    first, second = (ctx.X[ctx.y == k].mean(axis=0) for k in ctx.classes)
    w = second - first
    if not w.any():
        w = np.array([1.0, 0.0])
    return np.array([-w @ (first + second) / 2, *w])


def ends_of(ctx: Context, weights: Array) -> Array:
    """Two points to hold this line by."""
    for window in (ctx.home, Window.around(ctx.X)):
        ends = segment(weights, window, inset=_INSET)
        if len(ends):
            return _rounded(ends, window)
    return ctx.home.corners[::2]


def line_through(ends: Array) -> Array:
    """With ‖w‖ = 1, so that g is a distance."""
    across, up = ends[1] - ends[0]
    w = np.array([-up, across]) / np.hypot(across, up)
    return np.array([-w @ ends[0], *w]) + 0.0


def rings_in_view(ends: Array, window: Window) -> Array:
    """Where the line is held: at its ends, or on the part in view if an end is out of it."""
    if window.holds(ends):
        return ends
    visible = segment(line_through(ends), window, inset=_INSET)
    if not len(visible):
        return ends
    if (visible[1] - visible[0]) @ (ends[1] - ends[0]) < 0:
        visible = visible[::-1]
    for kept, lost in ((0, 1), (1, 0)):
        room = np.hypot(*((ends[kept] - visible[lost]) / window.span))
        if window.holds(ends[kept]) and room > _LEAST_APART:
            visible[kept] = ends[kept]
    return visible


def handles(ends: Array, window: Window) -> list[Handle]:
    first, second = rings_in_view(ends, window)
    return [
        Handle("first", "One end of your line", first),
        Handle("second", "The other end of your line", second),
        Handle("line", "Your line", first, segment(line_through(ends), window), ring=False),
    ]


def drag(ends: Array, window: Window, handle: str, to: Array) -> Change:
    ends = rings_in_view(ends, window).copy()
    if handle == "line":
        ends += to - ends[0]
    else:
        ends[("first", "second").index(handle)] = to
    if not np.ptp(ends, axis=0).any():
        return Change()
    return Change({"ends": _rounded(ends, window).ravel().tolist()})


def _rounded(points: Array, window: Window) -> Array:
    return points.round(3 - int(np.floor(np.log10(window.span.min())))) + 0.0
