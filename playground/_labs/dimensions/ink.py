"""How a table's numbers stand for ink, and a drawing made into a row like the table's own."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground._draw import Array
from playground._labs.dimensions.split import Split

_FINE = 32  # a drawing is inked on a grid of at least this side, and then averaged
_PEN = 0.16  # the pen's width, as a share of a digit's height
_BROADEST_PEN = 0.3
_NARROW = 0.4  # width over height, below which the pen broadens
_MOST_STRETCH = 1.3


class Ink(NamedTuple):
    """Measured on the training rows. Sizes and places are shares of an image's side."""

    side: int
    paper: float
    full: float
    height: float
    width: float
    centre: Array  # of the ink, across and down

    def shares(self, rows: Array) -> Array:
        return (rows - self.paper) / (self.full - self.paper)


@lru_cache(maxsize=2)
def ink_of(split: Split) -> Ink:
    side, training = split.table.side, split.table.X[split.train]
    assert side
    paper, full = float(training.min()), float(training.max())
    if paper == full:
        full = paper + max(1.0, abs(paper))
    elif training.mean() > (paper + full) / 2:  # dark ink on bright paper
        paper, full = full, paper
    shares = ((training - paper) / (full - paper)).reshape(-1, side, side)
    height = np.median(shares.max(axis=2).sum(axis=1) + 0.5) / side
    width = np.median(shares.max(axis=1).sum(axis=1) + 0.5) / side
    return Ink(side, paper, full, min(height, 1), min(width, 1), _centre(shares.mean(axis=0)))


def _centre(image: Array) -> Array:
    if not image.any():
        return np.full(2, 0.5)
    middles = (np.arange(len(image)) + 0.5) / len(image)
    return np.array([image.sum(axis=0) @ middles, image.sum(axis=1) @ middles]) / image.sum()


def row_from(drawing: Sequence[float], ink: Ink) -> Array | None:
    """The pad's strokes as tall as the table's digits, as thick, and centred as they are."""
    places = np.minimum(np.reshape(drawing, (-1, 2)), 100)
    is_down = (places >= 0).all(axis=1)
    if not is_down.any():
        return None
    # 1. Each place is joined to the next, unless the pen is lifted there.
    goes_on = np.append(is_down[1:], False)
    starts = places[is_down]
    ends = np.where(goes_on[:, None], np.roll(places, -1, axis=0), places)[is_down]

    # 2. Scale to the usual height. The width moves towards the usual one, but a 1 stays narrow.
    width, height = np.maximum(np.ptp(starts, axis=0), 1)
    # Scanned digits are scaled to fill their box, so a narrow one has broad strokes.
    narrowness = max(0, 1 - width / height / _NARROW)
    pen = (_PEN + narrowness * (_BROADEST_PEN - _PEN)) * ink.height
    down = (ink.height - pen) / max(height, width / 2)
    across = min((ink.width - pen) / width, _MOST_STRETCH * down)
    middle = (starts.min(axis=0) + starts.max(axis=0)) / 2
    starts = (starts - middle) * (across, down) + 0.5
    ends = (ends - middle) * (across, down) + 0.5

    # 3. Put the ink's centre where the table has it, as far as the edges allow.
    lengths = np.linalg.norm(ends - starts, axis=1) + 1e-3
    centre = np.average((starts + ends) / 2, axis=0, weights=lengths)
    room = np.maximum(0.5 - pen / 2 - np.abs(starts - 0.5).max(axis=0), 0)
    shift = np.clip(ink.centre - centre, -room, room)
    shares = _inked(starts + shift, ends + shift, pen, ink.side)
    return ink.paper + shares.ravel() * (ink.full - ink.paper)


def _inked(starts: Array, ends: Array, pen: float, side: int) -> Array:
    """The share of each pixel that lies under the pen."""
    times = -(-_FINE // side)
    middles = (np.arange(side * times) + 0.5) / (side * times)
    # As complex numbers, with an axis for the grid's rows, one for its columns and one for strokes.
    start, stroke = starts @ (1, 1j), (ends - starts) @ (1, 1j)
    offsets = (middles + 1j * middles[:, None])[..., None] - start
    along = (offsets * stroke.conj()).real / (np.abs(stroke) ** 2 + 1e-12)
    misses = offsets - along.clip(0, 1) * stroke
    is_inked = (misses.real**2 + misses.imag**2).min(axis=2) <= (pen / 2) ** 2
    return is_inked.reshape(side, times, side, times).mean(axis=(1, 3))
