"""Lines that are dragged. The knob "lines" holds two points for each, with g > 0 to their left."""

import numpy as np

from playground._draw import Array
from playground._draw.lines import segment
from playground._labs.kit import Change, Context


def moved_lines(ctx: Context, total: int) -> dict[int, Array]:
    """The two points of each line that was moved. Equal points leave a line as it was fitted."""
    stored = np.reshape(ctx.knobs["lines"], (-1, 2, 2))[:total]
    return {row: ends for row, ends in enumerate(stored) if (ends[0] != ends[1]).any()}


def line_through(ends: Array) -> Array:
    across, up = ends[1] - ends[0]
    normal = np.array([-up, across]) / np.hypot(across, up)
    return np.array([-normal @ ends[0], *normal])


def grips(ctx: Context, weights: Array, row: int) -> Array:
    """The two places by which a line is held, or none if it is out of view."""
    moved = moved_lines(ctx, len(weights))
    if row in moved:
        return moved[row]
    ends = segment(weights[row], ctx.window)
    if not len(ends):
        return ends
    return np.array([[0.22, 0.78], [0.78, 0.22]]) @ ends


def drag(ctx: Context, weights: Array, row: int, end: int | None, to: Array) -> Change:
    """Move one end, or without one the whole line, which its first end then leads."""
    stored = np.zeros((len(weights), 2, 2))
    for other, ends in moved_lines(ctx, len(weights)).items():
        stored[other] = ends
    stored[row] = grips(ctx, weights, row)
    if end is None:
        stored[row] += to - stored[row, 0]
    else:
        stored[row, end] = to
    return Change({"lines": stored.ravel().tolist()})
