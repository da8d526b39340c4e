"""Beside the plane: the rows along one direction, the confusion table, or the worst mistakes."""

import numpy as np

from playground._draw import Figure, Trace
from playground._draw.figures import chart
from playground._draw.marks import area, path
from playground._draw.numbers import number
from playground._draw.palette import CLASS_COLOURS, CLASS_INKS, faint
from playground._draw.window import Window
from playground._labs.dimensions.ink import ink_of
from playground._labs.dimensions.model import Moment
from playground._labs.dimensions.plane import Plane
from playground._labs.dimensions.split import Rows, Split
from playground._labs.dimensions.tiles import Tile, grid
from playground._labs.kit import Companion, Context, Table
from playground._labs.kit.surface import straight_weights

_BINS = 36
_MOST_IMAGES, _MOST_LISTED = 10, 6


def judged(split: Split) -> tuple[Rows, str]:
    """The held-out rows, or the training rows of a table that is too small to spare any."""
    if len(split.held):
        return split.held, "held-out"
    return split.train, "training"


def histograms(plane: Plane) -> Figure:
    """The training rows, dropped onto the plane's horizontal axis."""
    split = plane.split
    values, y = plane.places[split.train, 0], split.table.y[split.train]
    left, right = min(plane.window.left, values.min()), max(plane.window.right, values.max())
    edges = np.linspace(left, right, _BINS + 1)
    marks: list[Trace] = []
    tallest = 1
    for k in split.classes:
        counts, _ = np.histogram(values[y == k], edges)
        tallest = max(tallest, counts.max())
        steps = np.column_stack([edges.repeat(2), [0, *counts.repeat(2), 0]])
        marks.append(area(steps, faint(CLASS_COLOURS[k], 0.35), uid=f"bars {k}"))
        marks.append(path(steps, CLASS_COLOURS[k], width=1.5, uid=f"edge {k}"))
    window = Window(left, right, 0, 1.1 * tallest)
    weights = straight_weights(plane.rule) if plane.rule else None
    if weights is not None and weights.ndim == 1:
        across, up = np.abs(weights[1:]) * plane.window.span
        if up < 1e-6 * across:  # the boundary is upright, so it is a threshold on this axis
            cut = -weights[0] / weights[1]
            marks.append(path([[cut, 0], [cut, window.top]], width=2, name="threshold"))
    return chart(marks, window, plane.view.axes[0], "training rows", whole="y")


def confusion_counts(moment: Moment) -> tuple[list[int], Rows]:
    rows, _ = judged(moment.split)
    y = moment.split.table.y
    classes = np.unique(y).tolist()
    counts = np.zeros((classes[-1] + 1,) * 2, dtype=np.intp)
    np.add.at(counts, (y[rows], moment.called[rows]), 1)
    return classes, counts[np.ix_(classes, classes)]


def confusion(ctx: Context, moment: Moment) -> Table:
    classes, counts = confusion_counts(moment)
    names = [ctx.short_name(k) for k in classes]
    rows = [
        [name, *(f"{n:,}" if n else "·" for n in row)]
        for name, row in zip(names, counts.tolist(), strict=True)
    ]
    return Table(["is ↓  called →", *names], rows, [CLASS_INKS[k] for k in classes])


def worst_rows(moment: Moment) -> tuple[Rows, np.ndarray]:
    """The mistakes, by how far the winning score is above that of the row's own class."""
    split = moment.split
    rows, _ = judged(split)
    rows = rows[moment.wrong[rows]]
    scores = moment.scores[rows]
    is_own = split.table.y[rows, None] == np.array(split.classes)
    # A class with no training rows has no score, and counts as the lowest.
    own = np.where(is_own, scores, scores.min(axis=1, keepdims=True)).max(axis=1)
    gaps = scores.max(axis=1) - own
    order = np.argsort(-gaps, kind="stable")
    return rows[order], gaps[order]


def worst(ctx: Context, moment: Moment) -> Companion:
    split, y = moment.split, moment.split.table.y
    rows, gaps = worst_rows(moment)
    if not len(rows):
        return [Table((), [[f"No {judged(split)[1]} row is wrong."]])]
    if split.table.side:
        tiles = []
        for row in rows[:_MOST_IMAGES]:
            caption = f"{ctx.short_name(y[row])} called {ctx.short_name(moment.called[row])}"
            shares = ink_of(split).shares(split.table.X[row])
            tiles.append(Tile(shares, caption, CLASS_COLOURS[y[row]]))
        return grid(tiles)
    cells = [
        [f"{row + 1:,}", ctx.short_name(y[row]), ctx.short_name(moment.called[row]), number(gap, 3)]
        for row, gap in zip(rows[:_MOST_LISTED], gaps, strict=False)
    ]
    return [Table(["row", "is", "called", "by a score of"], cells)]
