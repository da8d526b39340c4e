"""For a stage, on a few points: J as a ratio of areas, and where S_W and its inverse come from."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.marks import area, arrow, dots, joined, label, path, squarely_towards
from playground._draw.numbers import number, row, tidy
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, INK, faint
from playground._labs.fisher.model import Scatter, Shadow
from playground._labs.kit import Layer, Term
from playground._labs.kit.working import MOST_ROWS

LAYERS = (
    Term("shadow_means", "Shadows' means", "Where each class's mean falls on the axis."),
    Term("squares", "Scatter as squares", "A square on each shadow's distance from its mean."),
    Term("gap_square", "Squared gap", "A square on the gap between the shadows' means."),
    Term("offsets", "Offsets", "Each point's way from its mean, and the sums that they give."),
    Term("gain", "Gain", "How fast each weight widens the gap: the difference of the means."),
    Term("price", "Price", "How fast each weight adds scatter, drawn as long as the gain."),
)


def layers(shadow: Shadow) -> list[Layer]:
    scatter = shadow.scatter
    if not scatter.two or len(scatter.X) > MOST_ROWS:
        return []
    return [
        ("gap_square", _gap_square(shadow)),
        ("squares", _squares(shadow)),
        ("shadow_means", _shadow_means(shadow)),
        ("offsets", _offsets(scatter)),
        ("gain", _gain(scatter)),
        ("price", _price(shadow)),
    ]


def _on_axis(shadow: Shadow, place: float) -> Array:
    return shadow.scatter.pivot + place * shadow.axis


def _beside(shadow: Shadow) -> Array:
    """A step of 1 to the left of the axis."""
    return np.array([-shadow.axis[1], shadow.axis[0]])


def _square(shadow: Shadow, start: float, end: float, side: int) -> Array:
    """Standing on this stretch of the axis: to its left if `side` is 1, and right if −1."""
    first, second = _on_axis(shadow, start), _on_axis(shadow, end)
    rise = side * abs(end - start) * _beside(shadow)
    return np.array([first, second, second + rise, first + rise, first])


def _squares(shadow: Shadow) -> list[Trace]:
    marks = []
    for k, mean, places in zip(
        shadow.scatter.ctx.classes, shadow.means, shadow.places, strict=True
    ):
        squares = [_square(shadow, mean, place, -1) for place in places]
        # Filled one by one, so that they are darker where they overlap.
        marks += [area(square, faint(CLASS_COLOURS[k], 0.3), name="square") for square in squares]
        marks.append(path(joined(squares), CLASS_INKS[k], width=1))
    return marks


def _gap_square(shadow: Shadow) -> list[Trace]:
    square = _square(shadow, shadow.means[0], shadow.means[1], 1)
    text, middle = f"gap² = {number(shadow.between, 3)}", square[:4].mean(axis=0)
    return [
        area(square, faint(ACCENT, 0.14), name="gap square"),
        path(square, ACCENT, width=1),
        label(text, middle, ACCENT, side="top center"),
    ]


def _shadow_means(shadow: Shadow) -> list[Trace]:
    ctx, marks = shadow.scatter.ctx, []
    side = squarely_towards(_beside(shadow), 0.3)
    for k, mean in zip(ctx.classes, shadow.means, strict=True):
        at = _on_axis(shadow, mean)
        marks.append(dots(at, INK, size=13, symbol="diamond", name="shadow mean"))
        marks.append(label(f"mean of {ctx.short_name(k)}", at, CLASS_INKS[k], side=side, gap=9))
    return marks


def _offsets(scatter: Scatter) -> list[Trace]:
    ctx, marks = scatter.ctx, []
    for k, mean in zip(ctx.classes, scatter.means, strict=True):
        ways = [[mean, (x[0], mean[1]), x] for x in scatter.X[ctx.y == k]]
        marks.append(path(joined(ways), CLASS_COLOURS[k], width=1.5, dash="dot"))
    # One point's way is named: the one that has most room for both names.
    means = scatter.means[np.searchsorted(ctx.classes, ctx.y)]
    offsets = scatter.X - means
    n = int(np.abs(offsets).min(axis=1).argmax())
    mean, (u, v) = means[n], offsets[n]
    corner = mean + np.array([u, 0])
    marks += [
        path([mean, corner, scatter.X[n]], ACCENT, width=2.5),
        label("u", (mean + corner) / 2, ACCENT, side=squarely_towards(np.array([0, -v]), 0)),
        label("v", (corner + scatter.X[n]) / 2, ACCENT, side=squarely_towards(np.array([u, 0]), 0)),
    ]
    (a, b), (_, c) = scatter.S_W
    sums = f"a = {number(a, 3)},  b = {number(b, 3)},  c = {number(c, 3)}"
    return [*marks, label(sums, ctx.window.at(0.5, 0.95), INK, side="bottom center", size=16)]


def _gain(scatter: Scatter) -> list[Trace]:
    tip = scatter.pivot + scatter.gap
    name = label(f"gain {row(scatter.gap, 3)}", tip, INK, side="bottom center", gap=9)
    return [arrow(scatter.pivot, tip, INK, width=3) | {"name": "gain"}, name]


def _price(shadow: Shadow) -> list[Trace]:
    scatter, ink = shadow.scatter, CLASS_INKS[2]
    price = tidy(scatter.S_W @ shadow.axis, np.abs(scatter.S_W).max())
    if not price.any():
        return []
    tip = scatter.pivot + price * np.hypot(*scatter.gap) / np.hypot(*price)
    name = label(f"price {row(price, 3)}", tip, ink, side="top center", gap=9)
    return [arrow(scatter.pivot, tip, ink, width=3) | {"name": "price"}, name]
