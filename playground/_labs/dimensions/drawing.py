"""The user's own digit: what it scores, and the pixels that decide it."""

from typing import NamedTuple

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.marks import area, texts
from playground._draw.numbers import number
from playground._draw.palette import CLASS_COLOURS, CLASS_INKS, INK, MUTED, faint
from playground._labs.dimensions.ink import ink_of, row_from
from playground._labs.dimensions.model import Moment, scores_of
from playground._labs.dimensions.tiles import Tile, bar, sheet, tile_marks
from playground._labs.kit import Context

_MOST_NUMBERED = 3


class Reading(NamedTuple):
    row: Array
    scores: Array
    best: int  # a class, and the one that comes second
    second: int
    lead: float
    votes: Array  # what each pixel's ink adds to the lead


def read(ctx: Context, moment: Moment) -> Reading | None:
    split = moment.split
    if ctx.knobs["view"] != "drawing" or not split.table.side:
        return None
    ink = ink_of(split)
    row = row_from(ctx.knobs["drawing"], ink)
    if row is None:
        return None
    scores = scores_of(moment.model, split.prepared(row[None]))[0]
    best, second = np.argsort(-scores, kind="stable")[:2]
    # Each pixel's ink is added to a half-inked drawing. These differences add up to the whole
    # change from blank paper, for a quadratic score as for a linear one.
    inked = np.flatnonzero(row != ink.paper)
    halves = np.zeros((len(inked), len(row)))
    halves[np.arange(len(inked)), inked] = (row[inked] - ink.paper) / 2
    halfway = (row + ink.paper) / 2
    gains = scores_of(moment.model, split.prepared(halfway + halves))
    gains = gains - scores_of(moment.model, split.prepared(halfway - halves))
    votes = np.zeros(len(row))
    votes[inked] = gains[:, best] - gains[:, second]
    lead = float(scores[best] - scores[second])
    return Reading(row, scores, split.classes[best], split.classes[second], lead, votes)


def reading_figure(ctx: Context, moment: Moment, reading: Reading | None) -> Figure:
    ink = ink_of(moment.split)
    blank = np.zeros(ink.side**2)
    seen, deciding = Tile(blank, "as it is read"), Tile(blank, "what decides it")
    bars = []
    if reading:
        best, second = reading.best, reading.second
        seen = seen._replace(values=ink.shares(reading.row))
        deciding = Tile(
            reading.votes / (np.abs(reading.votes).max() or 1.0),
            f"for {ctx.short_name(best)}, or for {ctx.short_name(second)}",
            CLASS_COLOURS[best],
            CLASS_COLOURS[second],
        )
        bars = _score_bars(ctx, moment.split.classes, reading)
    room = (0.46, 0.46)
    tiles = [*tile_marks(seen, (0.25, 0.77), room), *tile_marks(deciding, (0.75, 0.77), room)]
    return sheet([*tiles, *bars])


def _score_bars(ctx: Context, classes: list[int], reading: Reading) -> list[Trace]:
    if len(classes) == 2:
        score = f"{ctx.notation.g} = {number(reading.scores[1], 4)}"
        return [texts([score], [0.5, 0.22], CLASS_INKS[reading.best], size=20, bold=True)]
    low, high = reading.scores.min(), reading.scores.max()
    heights = 0.02 + 0.2 * (reading.scores - low) / ((high - low) or 1.0)
    middles = 0.18 + 0.8 * (np.arange(len(classes)) + 0.5) / len(classes)
    half = min(0.3 / len(classes), 0.08)
    marks = [texts(["score"], [0.0, 0.15], MUTED, side="middle right", size=12)]
    for k, x, height, score in zip(classes, middles, heights, reading.scores, strict=True):
        is_best = k == reading.best
        colour = faint(CLASS_COLOURS[k], 1 if is_best else 0.4)
        marks.append(area(bar(x - half, x + half, 0.1, 0.1 + height), colour))
        name = ctx.short_name(k)
        marks.append(
            texts([name], [x, 0.1], CLASS_INKS[k], side="bottom center", gap=2, bold=is_best)
        )
        if is_best or len(classes) <= _MOST_NUMBERED:
            top = [x, 0.1 + height]
            marks.append(texts([number(score, 3)], top, INK, side="top center", size=12, gap=2))
    return marks
