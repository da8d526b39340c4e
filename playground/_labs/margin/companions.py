"""Beside the plane: the points' distances or multipliers, or the errors of other kernels."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from playground import core
from playground._draw import Array, Figure, Trace
from playground._draw.figures import chart, ticks
from playground._draw.marks import area, class_dots, dots, label, path
from playground._draw.numbers import number, percent
from playground._draw.palette import ACCENT, INK, MUTED, faint
from playground._draw.window import Window
from playground._labs.kit import Context
from playground._labs.kit.training import sample_rows
from playground._labs.margin.model import Machine
from playground._labs.margin.plane import BAND

DEGREES = (1, 2, 3, 4, 5, 6)
_MOST_DOTS = 300
_ENDS = np.array([-0.46, 0.46])
_WIDTHS = (0.05, 0.1, 0.2, 0.5, 1, 2, 5)


def multipliers_by_margin(machine: Machine) -> Figure:
    """The optimality conditions, as a picture: α is C inside the band, and 0 beyond it."""
    ctx = machine.ctx
    top = float(machine.alpha.max()) or 1.0
    if machine.C is not None and 3 * top >= machine.C:
        top = machine.C
    left = -1.6 if len(machine.inside) else -0.2
    window = Window(left, 3.2, -0.12 * top, 1.4 * top)
    allowed: list[tuple[float, float]] = [(1, window.top)]
    if top == machine.C:
        allowed = [(window.left, top), (1, top)]
    marks = [
        area(Window(-1, 1, window.bottom, window.top).corners, BAND),
        path([*allowed, (1, 0), (window.right, 0)], faint(ACCENT, 0.45), width=2),
        *_spread(ctx, np.column_stack([machine.margins, machine.alpha]), window),
        label("inside", (0.5, window.top), MUTED, side="bottom center", size=12, gap=1),
        label("beyond: α = 0", (2.1, 0), MUTED, side="top center", size=12, gap=9),
    ]
    across = {-1.0: "−1", 0.0: "0", 1.0: "1: edge", 2.0: "2", 3.0: "3+"}
    return chart(marks, window, f"t·{ctx.notation.g}", "multiplier α", x_ticks=across)


def distances(ctx: Context, scores: Array, margin: float) -> Figure:
    """Each class along the line's normal."""
    reach = 0.45 * float(ctx.window.span.max())
    window = Window(-reach, reach, -0.7, 1.7)
    heights = np.searchsorted(ctx.pair, ctx.y)  # 0 for the first class, and 1 for the second
    marks = [
        area(Window(-margin, margin, window.bottom, window.top).corners, BAND),
        path([(0, window.bottom), (0, window.top)], INK, width=2),
        *_spread(ctx, np.column_stack([scores, heights]), window),
    ]
    names = {float(height): ctx.short_name(k) for height, k in enumerate(ctx.pair)}
    return chart(marks, window, "distance from your line", y_ticks=names)


def _spread(ctx: Context, places: Array, window: Window) -> list[Trace]:
    """The points at these places, with those past either end drawn at it."""
    rows = sample_rows(ctx, _MOST_DOTS)
    ends = window.centre[0] + window.span[0] * _ENDS
    places = np.column_stack([places[:, 0].clip(*ends), places[:, 1]])
    marks = []
    for k in ctx.pair:
        members = rows[ctx.y[rows] == k]
        marks.append(class_dots(places[members], k, crowd=_MOST_DOTS, rows=ctx.rows[members]))
    return marks


class _Family(NamedTuple):
    knob: str
    title: str
    values: tuple[float, ...]
    kernel: Callable[[Any], core.Kernel]
    place: Callable[[float], float]  # along the chart


_FAMILIES = {
    "polynomial": _Family("degree", "degree", DEGREES, core.PolynomialKernel, float),
    "gaussian": _Family("width", "width s", _WIDTHS, core.GaussianKernel, math.log),
}


def errors(machine: Machine) -> Figure:
    """Against the kernel's degree or width, at the same C."""
    knob, title, values, family, place = _FAMILIES[machine.whole.knobs["kernel"]]
    now = machine.whole.knobs[knob]
    tallies = {now: machine.tally}
    for value in set(values) - {now}:
        with suppress(core.FitError):
            tallies[value] = Machine(machine.whole, machine.C, family(value)).tally
    tried = sorted(tallies)
    series = {"training": (INK, "dash", [tallies[v].training_error for v in tried])}
    if machine.tally.held_out_error is not None:
        series["held out"] = ACCENT, "solid", [tallies[v].held_out_error or 0.0 for v in tried]
    top = max(0.3, 1.3 * max(max(shares) for _, _, shares in series.values()))
    marks: list[Trace] = [path([(place(now), -1), (place(now), 2)], faint(ACCENT, 0.14), width=16)]
    for name, (colour, dash, shares) in series.items():
        curve = np.column_stack([[place(v) for v in tried], shares])
        marks += [path(curve, colour, width=2, dash=dash, name=name), dots(curve, colour, size=6)]
        marks.append(label(name, curve[np.argmax(shares)], colour, size=12, gap=3))
    for value in sorted(set(values) - set(tallies)):
        marks.append(dots((place(value), 0), MUTED, size=9, symbol="x", name="no hard margin"))
    if len(tallies) < len({*values, now}):
        title = f"{title} (×: no hard margin)"
    low, high = place(min(*values, now)), place(max(*values, now))
    return chart(
        marks,
        Window(low - 0.3, high + 0.3, -0.07 * top, top),
        title,
        "misclassified",
        x_ticks={place(value): number(value) for value in values},
        y_ticks={share: percent(share) for share, _ in ticks(0, top, 4)},
    )
