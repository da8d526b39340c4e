"""Layers that several labs put on the plane."""

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array, Trace
from playground._draw.marks import label, rings
from playground._draw.palette import CLASS_INKS, INK, MUTED
from playground._labs.kit.context import Context
from playground._labs.kit.training import FEWEST_IN_LARGEST, HELD_ONE_IN, Training, projection_saw

MOST_RINGS = 150
_CORNERS = {
    "bottom left": (0.99, 0.99),
    "bottom right": (0.05, 0.95),
    "top right": (0.05, 0.05),
    "top left": (0.99, 0.1),
}


def side_labels(ctx: Context, weights: Array) -> list[Trace]:
    """Name each side of a two-class line, in the corner that lies deepest in it."""
    corners = np.array([ctx.window.at(*shares) for shares in _CORNERS.values()])
    scores = weights[0] + corners @ weights[1:]
    labels = []
    for k, sign, relation in zip(ctx.pair, (-1, 1), "<>", strict=True):
        deepest = int(np.argmax(sign * scores))
        if sign * scores[deepest] > 0:
            text = f"{ctx.names[k]}: {ctx.notation.g} {relation} 0"
            side = list(_CORNERS)[deepest]
            labels.append(label(text, corners[deepest], CLASS_INKS[k], side=side, size=13))
    return labels


def mistakes(ctx: Context, wrong: NDArray[np.bool_], colour: str = INK) -> list[Trace]:
    """Ring the misclassified points, unless the rings would hide the picture."""
    if not 0 < np.count_nonzero(wrong) <= MOST_RINGS:
        return []
    size = 20 if len(ctx.X) <= 150 else 15
    return [rings(ctx.X[wrong], colour, size=size, name="mistakes")]


def held_out_marks(ctx: Context, held: NDArray[np.bool_]) -> list[Trace]:
    if held.sum() > MOST_RINGS:
        return []
    return [rings(ctx.X[held], MUTED, size=16, width=0.9, symbol="square", name="held out")]


def held_out_source(split: Training) -> str:
    held = split.held
    if projection_saw(split.ctx):
        return (
            "No points are held out: the axes are a projection that has seen them, so the errors "
            "are too hopeful. Open the table again for a fair test."
        )
    if not held.any():
        sizes = f"each class has {HELD_ONE_IN} points, and one has {FEWEST_IN_LARGEST}"
        return f"No points are held out until {sizes}."
    how_many = f"{held.sum():,}"
    if held.sum() <= MOST_RINGS:
        how_many += ", boxed"
    return f"Held out of every fit: one point in four of each class ({how_many})."
