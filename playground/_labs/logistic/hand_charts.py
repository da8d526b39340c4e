"""Beside a line that is moved by hand: the points on the cost's curves, or E and its parabola."""

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.figures import chart
from playground._draw.marks import class_dots, dots, label, path, rings
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, CLASS_INKS, INK
from playground._draw.window import Window
from playground._labs.logistic.hand import Hand

STEEPEST = 5
_TOP_COST = 4
_REACH = 4  # of the scores on the chart of slopes


def costs(hand: Hand) -> Figure:
    heights = np.linspace(0, _TOP_COST, 60)
    shown = np.minimum(hand.costs, _TOP_COST)
    marks = [
        path(np.column_stack([np.exp(-heights), heights]), width=1.5),
        *_points_at(hand, np.column_stack([np.exp(-shown), shown])),
    ]
    return chart(
        marks,
        Window(-0.02, 1.03, -0.3, _TOP_COST + 0.4),
        "chance p given to the point’s own class",
        "cost, −ln p",
        x_ticks={0: "0", 0.5: "0.5", 1: "1"},
        y_ticks={0: "0", 2: "2", _TOP_COST: f"{_TOP_COST}+"},
    )


def slopes(hand: Hand) -> Figure:
    ctx, marks = hand.ctx, []
    g = np.linspace(-_REACH, _REACH, 41)
    for k, sign, side in zip(ctx.classes, (-1, 1), ("top left", "top right"), strict=True):
        curve = np.column_stack([g, np.logaddexp(0, -sign * g)])
        marks.append(path(curve, CLASS_INKS[k], width=1.5))
        marks.append(label(ctx.short_name(k), (-3.4 * sign, 3.4), CLASS_INKS[k], side=side))
    shown = np.clip(hand.scores, -_REACH, _REACH)
    places = np.column_stack([shown, np.logaddexp(0, -hand.signs * shown)])
    sign, at = hand.signs[hand.worst], places[hand.worst]
    slope = -sign * hand.misses[hand.worst]
    tangent = at + np.outer([-1.3, 1.3], [1, slope])
    marks += [path(tangent, ACCENT, name="tangent"), *_points_at(hand, places)]
    marks.append(label(f"slope {number(slope, 2)}", at, ACCENT, gap=10))
    window = Window(-_REACH - 0.2, _REACH + 0.2, -0.3, _TOP_COST + 0.4)
    return chart(marks, window, f"score {ctx.notation.g}, cut off at ±{_REACH}", "cost")


def curvature(hand: Hand) -> Figure:
    """E as the steepness changes, and the parabola that Newton's method takes it for."""
    steepnesses = np.linspace(0, STEEPEST, 51)
    losses, away = hand.loss_at(steepnesses), steepnesses - hand.steepness
    rise = float(np.ptp(losses)) or 1.0
    window = Window(-0.1, STEEPEST + 0.1, losses.min() - 0.3 * rise, losses.max() + 0.1 * rise)
    parabola = hand.loss + hand.slope * away + hand.curvature * away**2 / 2
    parabola = np.clip(parabola, window.bottom - rise, window.top + rise)
    marks = [
        path(np.column_stack([steepnesses, losses]), INK, width=2, name="loss"),
        path(np.column_stack([steepnesses, parabola]), ACCENT, width=2, dash="dash"),
        dots((hand.steepness, hand.loss), INK, size=11),
        label("now", (hand.steepness, hand.loss), INK, size=12),
    ]
    if abs(hand.slope) < STEEPEST * hand.curvature:
        step = -hand.slope / hand.curvature
        bottom = (hand.steepness + step, hand.loss + hand.slope * step / 2)
        if window.holds(bottom):
            marks.append(dots(bottom, ACCENT, size=11, name="next"))
            marks.append(label("next", bottom, ACCENT, side="bottom center", size=12))
    return chart(marks, window, "steepness ‖w‖", "loss E")


def _points_at(hand: Hand, places: Array) -> list[Trace]:
    ctx, marks = hand.ctx, []
    for k in ctx.classes:
        rows = hand.drawn[ctx.y[hand.drawn] == k]
        marks.append(class_dots(places[rows], k, crowd=200, rows=ctx.rows[rows]))
    return [*marks, rings(places[hand.worst], ACCENT, size=20, width=2, name="worst")]


CHARTS = {"costs": costs, "slopes": slopes, "curvature": curvature}
