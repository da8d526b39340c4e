"""Small labelled images, and the blank figure that they are laid out on."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.figures import unscaled
from playground._draw.images import stacked
from playground._draw.marks import texts
from playground._draw.palette import INK, MUTED
from playground._draw.window import Window

_GROUND = 1 / 16  # the faintest ink, which shows where an image ends
_CAPTION = 0.11  # of a sheet's height
_MOST_IN_A_ROW = 5


class Tile(NamedTuple):
    values: Array  # from −1 to 1, one for each pixel
    caption: str
    positive: str = INK
    negative: str = MUTED
    caption_colour: str = MUTED


def sheet(marks: Iterable[Trace]) -> Figure:
    return unscaled(marks, Window(0, 1, 0, 1))


def bar(left: float, right: float, bottom: float, top: float) -> Array:
    return Window(left, right, bottom, top).corners


def tile_marks(tile: Tile, at: Sequence[float], room: Sequence[float]) -> list[Trace]:
    inks = [
        (np.full(len(tile.values), _GROUND), MUTED),
        (tile.values, tile.positive),
        (-tile.values, tile.negative),
    ]
    marks = stacked([(ink, colour) for ink, colour in inks if (ink > 0).any()], at, room)
    below = at[0], at[1] - room[1] / 2
    caption = texts([tile.caption], below, tile.caption_colour, side="bottom center", gap=3)
    return [*marks, caption]


def grid(tiles: Sequence[Tile], in_a_row: int = 0, between: Sequence[str] = ()) -> Figure:
    """Row by row. `between` has a sign for each gap between two neighbours in a row."""
    if not in_a_row:
        in_a_row = math.ceil(len(tiles) / math.ceil(len(tiles) / _MOST_IN_A_ROW))
    rows = math.ceil(len(tiles) / in_a_row)
    room = (0.78 if between else 0.92) / in_a_row, min(1 / rows - _CAPTION, 0.68)
    signs = list(between)
    marks = []
    for place, tile in enumerate(tiles):
        row, column = divmod(place, in_a_row)
        x, y = (column + 0.5) / in_a_row, 1 - (row + 0.5) / rows + _CAPTION / 2 - 0.005
        marks += tile_marks(tile, (x, y), room)
        if column and signs:
            marks.append(texts([signs.pop(0)], [column / in_a_row, y], size=22, bold=True))
    return sheet(marks)
