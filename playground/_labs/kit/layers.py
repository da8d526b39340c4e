"""Layers that several labs put on the plane."""

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array, Trace
from playground._draw.lines import line, sides
from playground._draw.marks import label, rings
from playground._draw.palette import CLASS_INKS
from playground._labs.kit.context import Context

MOST_RINGS = 150
_CORNERS = {
    "bottom left": (0.99, 0.99),
    "bottom right": (0.05, 0.95),
    "top right": (0.05, 0.05),
    "top left": (0.99, 0.1),
}


def half_planes(ctx: Context, weights: Array) -> list[Trace]:
    """A two-class line with both sides tinted."""
    return [*sides(weights, ctx.window, ctx.pair), line(weights, ctx.window, uid="boundary")]


def side_labels(ctx: Context, weights: Array) -> list[Trace]:
    """Name each side of a two-class line, in the corner that lies deepest in it."""
    corners = np.array([ctx.window.at(*shares) for shares in _CORNERS.values()])
    scores = weights[0] + corners @ weights[1:]
    labels = []
    for k, sign, relation in zip(ctx.pair, (-1, 1), "<>", strict=True):
        deepest = int(np.argmax(sign * scores))
        if sign * scores[deepest] > 0:
            text = f"{ctx.names[k]} ({ctx.class_symbol(k)}): {ctx.notation.g} {relation} 0"
            side = list(_CORNERS)[deepest]
            labels.append(label(text, corners[deepest], CLASS_INKS[k], side=side, size=13))
    return labels


def mistakes(ctx: Context, wrong: NDArray[np.bool_]) -> list[Trace]:
    """Ring the misclassified points, unless the rings would hide the picture."""
    if not 0 < np.count_nonzero(wrong) <= MOST_RINGS:
        return []
    return [rings(ctx.X[wrong], size=20 if len(ctx.X) <= 150 else 15, name="mistakes")]


def sample_rows(ctx: Context, most: int) -> NDArray[np.intp]:
    """At most about `most` of the context's points, spread evenly through every class."""
    if len(ctx.y) <= most:
        return np.arange(len(ctx.y))
    stride = -(-len(ctx.y) // most)
    # One at random from each stride: a fixed place would miss whole clouds of interleaved points.
    rng, rows = np.random.default_rng(0), []
    for k in ctx.classes:
        members = np.flatnonzero(ctx.y == k)
        starts = np.arange(0, len(members), stride)
        picks = starts + rng.integers(stride, size=len(starts))
        rows.append(members[np.minimum(picks, len(members) - 1)])
    return np.sort(np.concatenate(rows))
