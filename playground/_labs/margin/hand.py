"""The student's own line: two points to drag, and a band that grows until it touches a point."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from playground import core
from playground._draw import Array, tex
from playground._draw.marks import area, label, path, rings, towards
from playground._draw.numbers import count, number, row
from playground._draw.palette import ACCENT, CLASS_INKS
from playground._draw.tex import T, W, X
from playground._labs.kit import Call, Change, Context, Frame, Layer, Line, Script, Table, held_line
from playground._labs.kit.calls import weight_expressions, weight_numbers
from playground._labs.kit.layers import mistakes
from playground._labs.kit.surface import Surface
from playground._labs.kit.training import ERRORS_AND_TIES, misclassified, signs
from playground._labs.kit.working import products, spot
from playground._labs.margin.companions import distances
from playground._labs.margin.model import AS_WIDE, Machine
from playground._labs.margin.plane import BAND, edges

_NEAR_ENOUGH = 0.98
_LISTED = 5


class Hand:
    def __init__(self, ctx: Context, widest: Machine | None = None) -> None:
        self.ctx, self.t = ctx, signs(ctx.y, ctx.pair[1])
        self.widest = widest
        with suppress(core.FitError):
            self.widest = widest or Machine(ctx, None)
        ends = held_line.stored_ends(ctx)
        if ends is None:
            ends = self._first_try()
        self.ends = ends
        weights = held_line.line_through(ends)
        # The line has no side of its own, so each class takes the one that suits it.
        if np.sign(self.t * (weights[0] + ctx.X @ weights[1:])).sum() < 0:
            weights = 0.0 - weights
        self.weights = weights
        self.call = Call(core.linear_machine, weights, classes=ctx.pair)
        self.distances = self.t * self.call.fit.decision_function(ctx.X) + 0.0
        self.wrong = misclassified(ctx, self.call.fit, ties=True)
        self.nearest = int(self.distances.argmin())
        self.margin = max(float(self.distances[self.nearest]), 0.0)

    def _first_try(self) -> Array:
        """A line that separates the classes if any does, and that is easy to beat."""
        ctx = self.ctx
        weights = held_line.between_the_means(ctx)
        if self.widest:
            weights = self.widest.weights
            for turn in np.radians([25, 12, 6, 3]):
                rotation = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
                w = rotation @ weights[1:]
                low = (ctx.X[self.t < 0] @ w).max()
                high = (ctx.X[self.t > 0] @ w).min()
                if high - low > 1:
                    weights = np.array([-0.65 * low - 0.35 * high, *w])
                    break
        return held_line.ends_of(ctx, weights)


def drag(ctx: Context, handle: str, to: Array) -> Change:
    return held_line.drag(Hand(ctx).ends, ctx.window, handle, to)


def frame(hand: Hand) -> Frame:
    ctx = hand.ctx
    numbers = {"margin": hand.margin, "errors": int(hand.wrong.sum())}
    g = ctx.notation.g
    lines = {
        "discriminant": [f"{g} = {tex.combination(hand.weights, ['', 'x_1', 'x_2'])}"],
        "margin": [],
    }
    if hand.margin:
        least = rf"\min_n t_n {g}({X}_n) / \|{W}\|"
        lines["margin"].append(rf"\text{{margin}} = {least} = {tex.num(hand.margin)}")
    return Frame(
        *_sentence(hand),
        _layers(hand),
        lines=lines,
        panel="distances",
        companion=distances(ctx, hand.t * hand.distances, hand.margin),
        handles=held_line.handles(hand.ends, ctx.window),
        numbers=numbers | weight_numbers(hand.weights),
        script=lambda: _script(hand),
        working=lambda: _working(hand),
    )


def _sentence(hand: Hand) -> tuple[str, str]:
    wrong = int(hand.wrong.sum())
    if wrong:
        touched = int((hand.distances == 0).sum())
        fault = f"gets {count(wrong, 'point')} wrong"
        if touched == wrong:
            fault = f"runs through {count(touched, 'point')}"
        elif touched:
            fault = f"gets {count(wrong - touched, 'point')} wrong and runs through {touched:,}"
        advice = "Drag its rings until it separates the classes."
        if not hand.widest:
            advice = "No line separates these classes. Choose Widest to see why."
        return f"Your line {fault}, so it has no band.", advice
    headline = f"Your line has a margin of {number(hand.margin)}."
    if hand.widest and hand.margin >= AS_WIDE * hand.widest.fit.margin:
        return headline, "No line does better. Choose Widest to see what holds it."
    if hand.widest and hand.margin >= _NEAR_ENOUGH * hand.widest.fit.margin:
        return headline, "That is within 2% of the widest. Choose Widest to see what holds it."
    return headline, "That is its distance from the nearest point, which the grey band touches."


def _layers(hand: Hand) -> list[Layer]:
    ctx, margin = hand.ctx, hand.margin
    surface = Surface(ctx, hand.call.fit)
    band, touched = [], []
    if margin:
        band = [area(surface.between(-margin, margin), BAND, name="band"), *edges(surface, margin)]
        x = ctx.X[hand.nearest]
        foot = x - hand.t[hand.nearest] * margin * hand.weights[1:]
        touched = [
            path([x, foot], ACCENT, name="margin"),
            rings(ctx.X[hand.distances <= margin * (1 + 1e-9)], ACCENT, size=22, width=2),
            label(number(margin), foot, ACCENT, side=towards(foot - x), gap=4),
        ]
    return [
        ("regions", surface.regions(0.08)),
        ("band", band),
        ("boundary", [surface.outline()]),
        ("points", ctx.marks),
        ("mistakes", mistakes(ctx, hand.wrong)),
        ("margin", touched),
    ]


def _nearest_points(hand: Hand) -> Table:
    ctx, order = hand.ctx, np.argsort(hand.distances, kind="stable")[:_LISTED]
    rows = [
        [str(ctx.rows[i] + 1), ctx.short_name(ctx.y[i]), row(ctx.X[i]), number(hand.distances[i])]
        for i in order
    ]
    header = ["point", "class", "x", "distance, + on its own side"]
    return Table(header, rows, [CLASS_INKS[k] for k in ctx.y[order]])


def _script(hand: Hand) -> Script:
    lines = [f"fit = {hand.call}", "t = np.where(y == fit.classes[1], 1, -1)"]
    numbers = {"margin": "max((t * fit.decision_function(X)).min(), 0)", "errors": ERRORS_AND_TIES}
    return Script(lines, numbers | weight_expressions(hand.weights))


def _working(hand: Hand) -> Iterator[Line]:
    ctx, g = hand.ctx, hand.ctx.notation.g
    p, q = held_line.rings_in_view(hand.ends, ctx.window)
    w0, w = hand.weights[0], hand.weights[1:]
    yield Line(
        "line",
        "Your line passes through p and q. Take w at right angles to it, with length 1.",
        [
            rf"\mathbf{{p}} = {tex.row(p)} \qquad \mathbf{{q}} = {tex.row(q)}",
            rf"{W} = {tex.row(w)}",
            rf"w_0 = -{W}{T}\mathbf{{p}} = {products(0.0 - w, p)}",
        ],
        lit=("boundary",),
        marks=[*spot("p", p), *spot("q", q)],
    )
    x, t = ctx.X[hand.nearest], hand.t[hand.nearest]
    yield Line(
        "distance",
        f"Then {g} is a distance. Times t = ±1, it is positive on a point's own side.",
        [
            rf"{X} = {tex.row(x)} \qquad t = {tex.num(t)}",
            rf"{g} = {products(np.append(w0, w), np.append(1, x))}",
        ],
        lit=("boundary", "regions"),
        marks=spot("x", x),
    )
    words = "The margin is the least of these."
    if not hand.margin:
        words = "The least is not above 0: no band."
    yield Line(
        "margin",
        words,
        [_nearest_points(hand)],
        lit=("boundary", "band", "margin", "mistakes"),
    )
