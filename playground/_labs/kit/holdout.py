"""Points that are kept out of every fit, so that an error on them is honest."""

import numpy as np
from numpy.typing import NDArray

from playground._draw import Trace
from playground._draw.marks import rings
from playground._draw.palette import MUTED
from playground._labs.kit.context import Context
from playground._labs.kit.layers import MOST_RINGS

_EVERY = 4
_FEWEST_IN_CLASS = 8


def held_out(ctx: Context) -> NDArray[np.bool_]:
    """One in each four points of a class that can spare them. Moving a point never changes it."""
    held = np.zeros(len(ctx.y), dtype=bool)
    for k in ctx.classes:
        members = np.flatnonzero(ctx.y == k)
        if len(members) >= _FEWEST_IN_CLASS:
            # The place rotates, or presets that fill their clouds in turn would lose from just one.
            fours = np.arange(len(members) // _EVERY)
            held[members[_EVERY * fours + (-1 - fours) % _EVERY]] = True
    return held


def held_out_marks(ctx: Context, held: NDArray[np.bool_]) -> list[Trace]:
    if held.sum() > MOST_RINGS:
        return []
    return [rings(ctx.X[held], MUTED, size=16, width=0.9, symbol="square", name="held out")]


def held_out_source(held: NDArray[np.bool_]) -> str:
    if not held.any():
        return f"No points are held out until a class has {_FEWEST_IN_CLASS}."
    boxed = ", boxed" if held.sum() <= MOST_RINGS else ""
    return f"Held out of every fit: one point in four of each class ({held.sum():,}{boxed})."
