"""Beside the plane: the unit diagram, or g as a plane over the input space."""

import numpy as np

from playground._draw import Array, Figure
from playground._draw.box import viewpoint
from playground._draw.lines import clip, segment
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, AXIS, CLASS_COLOURS
from playground._draw.space import axis_names, dots3, label3, path3, polygon3, space
from playground._draw.unit import unit_diagram
from playground._labs.geometry.model import Setting
from playground._labs.kit import LATER, Companion

_EYE = (1.1, -1.75, 0.35)


def companion(now: Setting) -> Companion:
    ctx = now.ctx
    if ctx.knobs["view"] == "unit":
        return unit_diagram(now.weights, now.probe, ctx.notation.g, ctx.pair)
    if ctx.live:
        return LATER
    return _graph(now)


def _graph(now: Setting) -> Figure:
    ctx, window = now.ctx, now.ctx.window

    def raised(X: Array) -> Array:
        return np.column_stack([X, now.scores(X)])

    def level(X: Array) -> Array:
        return np.column_stack([X, np.zeros(len(X))])

    marks = [polygon3(level(window.corners), AXIS, opacity=0.3)]
    for k, sign in zip(ctx.pair, (-1, 1), strict=True):
        half = clip(window.corners, [sign * now.weights])
        if len(half) >= 3:
            marks.append(polygon3(raised(half), CLASS_COLOURS[k], opacity=0.55, uid=f"side {k}"))
    marks.append(path3(level(segment(now.weights, window)), uid="boundary"))
    if window.holds(now.probe):
        top = [*now.probe, now.g]
        marks += [
            path3([[*now.probe, 0], top], ACCENT, uid="height"),
            dots3(top, ACCENT),
            label3(f"{ctx.notation.g} = {number(now.g)}", top, ACCENT),
        ]
    # The height goes up in powers of four, so that doubling the weights is seen to tilt the plane.
    tallest = max(float(np.abs(now.scores(window.corners)).max()), 1e-100)
    height = 3 * 4.0 ** np.ceil(np.log2(tallest / 3) / 2)
    ranges = [window[:2], window[2:], (-height, height)]
    marks += axis_names(ranges, [*ctx.axes, ctx.notation.g], _EYE)
    figure = space(marks, ranges, aspect=(1.25, 1.25, 0.95))
    figure["layout"]["scene"]["camera"] = viewpoint(_EYE, (0, 0, -0.26))
    return figure
