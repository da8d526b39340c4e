"""The weights as a picture: images where the rows are images, and bars for named columns."""

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.figures import chart
from playground._draw.marks import area, joined, path, texts
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, AXIS, CLASS_COLOURS, CLASS_INKS, MUTED
from playground._draw.window import Window
from playground._labs.dimensions.ink import ink_of
from playground._labs.dimensions.model import Moment, Update
from playground._labs.dimensions.split import Split
from playground._labs.dimensions.tiles import Tile, bar, grid
from playground._labs.dimensions.views import slopes_of
from playground._labs.kit import Companion, Context, Table

_MOST_BARS = 8
_LONGEST_NAME = 22
_NO_WEIGHTS = "Separate Σ has no weights: it keeps a mean and a covariance for each class."


def weights_picture(ctx: Context, moment: Moment) -> Companion:
    split, weights = moment.split, moment.weights
    if weights is None and split.table.side:
        return grid(_means(ctx, split))
    if weights is None:
        return [Table((), [[_NO_WEIGHTS]])]
    if not split.table.side:
        return _bars(ctx, split, slopes_of(weights))
    if moment.update:
        return _sum(ctx, split, weights, moment.update)
    if weights.ndim == 1:
        return _difference(ctx, split, weights[1:])
    slopes = slopes_of(weights)
    tiles = []
    for k, row in zip(split.classes, slopes / _full_ink(slopes), strict=True):
        values = _as_image(split, row)
        tiles.append(Tile(values, ctx.short_name(k), CLASS_COLOURS[1], CLASS_COLOURS[0]))
    return grid(tiles)


def _as_image(split: Split, values: Array) -> Array:
    """Pixels that are not in use stay blank."""
    image = np.zeros(len(split.table.columns))
    image[split.columns] = values
    return image


def _full_ink(weights: Array) -> float:
    """A rarely inked pixel can get a huge weight, which would leave all the others pale."""
    sizes = np.abs(weights[weights != 0])
    if not len(sizes):
        return 1.0
    return float(np.quantile(sizes, 0.97))


def _means(ctx: Context, split: Split) -> list[Tile]:
    ink, table = ink_of(split), split.table
    tiles = []
    for k in split.classes:
        mean = table.X[split.train[table.y[split.train] == k]].mean(axis=0)
        tiles.append(Tile(ink.shares(mean), f"mean {ctx.short_name(k)}", CLASS_COLOURS[k]))
    return tiles


def _difference(ctx: Context, split: Split, w: Array) -> Figure:
    """Between the two classes' means, so that one sees where they differ."""
    first, second = _means(ctx, split)
    values = _as_image(split, w / _full_ink(w))
    return grid([first, Tile(values, "the weights w", second.positive, first.positive), second])


def _sum(ctx: Context, split: Split, weights: Array, update: Update) -> Figure:
    """Old w ± the wrong image = new w. Of more than two classes, two classes' weights change."""
    k = int(split.table.y[update.row])
    x = split.Z[update.row]
    wrong = Tile(_as_image(split, x / (np.abs(x).max() or 1.0)), f"the wrong {ctx.short_name(k)}")
    wrong = wrong._replace(caption_colour=ACCENT, negative=ACCENT)
    if update.rival is None:
        negative, positive = split.classes
        changes = [("w", update.before, weights, "+" if k == positive else "−")]
    else:
        negative, positive = 0, 1
        changes = []
        for place, sign in ((split.classes.index(k), "+"), (update.rival, "−")):
            name = f"w for {ctx.short_name(split.classes[place])}"
            changes.append((name, update.before[place], weights[place], sign))
    colours = CLASS_COLOURS[positive], CLASS_COLOURS[negative]
    tiles, signs = [], []
    for name, old, new, sign in changes:
        full = max(np.abs(old[1:]).max(), np.abs(new[1:]).max()) or 1.0
        tiles.append(Tile(_as_image(split, old[1:] / full), f"old {name}", *colours))
        tiles.append(wrong)
        tiles.append(Tile(_as_image(split, new[1:] / full), f"new {name}", *colours))
        signs += [sign, "="]
    return grid(tiles, 3, signs)


def _bars(ctx: Context, split: Split, slopes: Array) -> Figure:
    """A weight's size depends on its column's units, so a bar is the weight times the spread."""
    pulls = slopes * np.sqrt(split.variances)
    columns = np.argsort(-np.abs(pulls).max(axis=0), kind="stable")[:_MOST_BARS]
    full = np.abs(pulls).max() or 1.0
    heights = -np.arange(len(columns), dtype=float)
    marks: list[Trace] = []
    for place, row in enumerate(pulls[:, columns]):
        against, owner = MUTED, split.classes[place]
        if len(slopes) == 1:
            against, owner = CLASS_COLOURS[split.classes[0]], split.classes[1]
            marks += _values(row, heights)
        ends = place + 0.45 * row / full
        for colour, chosen in ((CLASS_COLOURS[owner], row > 0), (against, row < 0)):
            pairs = zip(ends[chosen], heights[chosen], strict=True)
            marks.append(
                area(joined(bar(place, end, y - 0.36, y + 0.36) for end, y in pairs), colour)
            )
        marks.append(path([[place, 0.5], [place, heights[-1] - 0.5]], AXIS, width=1))
    marks += _headings(ctx, split)
    names = {y: _shortened(split.column_names[j]) for y, j in zip(heights, columns, strict=True)}
    right = len(slopes) - 0.5
    if len(slopes) == 1:
        right += 0.25
    window = Window(-0.5, right, min(heights[-1], -4) - 0.6, 1.8)
    title = "weight × the column’s deviation"
    if split.D > _MOST_BARS:
        title += f": the top {_MOST_BARS} of {split.D:,}"
    figure = chart(marks, window, title, x_ticks={}, y_ticks=names)
    figure["layout"] = figure["layout"] | {"yaxis": figure["layout"]["yaxis"] | {"zeroline": False}}
    return figure


def _values(row: Array, heights: Array) -> list[Trace]:
    places = np.column_stack([np.full(len(row), 0.75), heights])
    cells = [number(pull, 3) for pull in row]
    return [texts(cells, places, MUTED, side="middle left", size=12)]


def _headings(ctx: Context, split: Split) -> list[Trace]:
    places: list[float] = list(range(len(split.classes)))
    if len(places) == 2:
        places = [-0.25, 0.25]
    marks = []
    for k, x in zip(split.classes, places, strict=True):
        name = ctx.short_name(k)
        if len(places) > 4:
            name = name[:3]
        marks.append(texts([name], [x, 1.1], CLASS_INKS[k], size=12, bold=True))
    return marks


def _shortened(name: str) -> str:
    if len(name) <= _LONGEST_NAME:
        return name
    return f"{name[: _LONGEST_NAME - 1]}…"
