"""Marks on axes. Ranges, ticks and margins are explicit, so that both painters agree."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from playground._draw import Figure, Trace
from playground._draw.declutter import declutter, sliding
from playground._draw.marks import label, plain, texts
from playground._draw.numbers import number
from playground._draw.palette import AXIS, FONT, GRID, INK, MUTED, PAPER
from playground._draw.window import Window

_Ticks = tuple[tuple[float, str], ...]
# The sizes in pixels for which labels are placed. The square's is a phone's, allowing for its
# smaller type: labels that are clear there only draw apart on a larger screen.
_SQUARE, _CHART = (430, 430), (380, 140)


def square(
    traces: Iterable[Trace],
    window: Window,
    axes: Sequence[str],
    *,
    flat: bool = False,
    scaled: bool = True,
    legend: Sequence[str] = (),
    boundary: Sequence[Trace] = (),
) -> Figure:
    """A space that fills a square, as the plane does. A `flat` one is a number line."""
    layout, scales, names = _square_frame(window, tuple(axes), flat, scaled)
    data = declutter([*names, *traces], window, _SQUARE, legend, boundary)
    named = len(names)
    return {"data": [*data[named:], *scales, *data[:named]], "layout": layout}


def unscaled(traces: Iterable[Trace], window: Window) -> Figure:
    """A square with no axes, for marks that are between one space and another."""
    across = _axis(window.left, window.right, ())
    up = _axis(window.bottom, window.top, ())
    layout = page(xaxis=across, yaxis=up, dragmode=False)
    return {"data": declutter(traces, window, _SQUARE), "layout": layout}


def chart(
    traces: Iterable[Trace],
    window: Window,
    x_title: str = "",
    y_title: str = "",
    *,
    x_ticks: Mapping[float, str] | None = None,
    y_ticks: Mapping[float, str] | None = None,
    whole: str = "",
    pixels: tuple[int, int] = _CHART,
    curves: Sequence[Trace] = (),
) -> Figure:
    """A companion chart. Empty ticks hide an axis; `whole` names axes ("xy") that count things.

    Labels keep off the `curves`.
    """
    layout = _chart_layout(window, x_title, y_title, _hashable(x_ticks), _hashable(y_ticks), whole)
    return {"data": declutter(traces, window, pixels, lines=curves), "layout": layout}


def _hashable(given: Mapping[float, str] | None) -> _Ticks | None:
    if given is None:
        return None
    return tuple(given.items())


def ticks(low: float, high: float, most: int = 6, *, whole: bool = False) -> _Ticks:
    """Round values between low and high."""
    span = high - low
    power = 10.0 ** math.floor(math.log10(span / most))
    step = next(power * m for m in (1, 2, 5, 10) if span / (power * m) <= most * 1.001)
    if whole:
        step = max(step, 1)
    first = math.ceil(low / step)
    last = math.floor(high / step)
    digits = max(4, len(str(max(abs(first), abs(last)))) + 1)
    return tuple((i * step, number(i * step, digits)) for i in range(first, last + 1))


def _axis(low: float, high: float, marks: _Ticks, **style: Any) -> dict[str, Any]:
    return {
        "range": [float(low), float(high)],
        "tickvals": [float(value) for value, _ in marks],
        "ticktext": [plain(text) for _, text in marks],
        "tickfont": {"size": 12, "color": MUTED},
        "tickangle": 0,
        "gridcolor": GRID,
        "zeroline": bool(marks),
        "zerolinecolor": AXIS,
        "fixedrange": True,
        **style,
    }


def page(**layout: Any) -> dict[str, Any]:
    """What every figure's layout has."""
    return {
        "font": {"family": FONT, "color": INK},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "showlegend": False,
        "hovermode": "closest",
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        **layout,
    }


@lru_cache(maxsize=256)
def _square_frame(
    window: Window, axes: tuple[str, ...], flat: bool, scaled: bool
) -> tuple[dict[str, Any], list[Trace], list[Trace]]:
    across = ticks(window.left, window.right)
    if across and len(across[0][1]) > 7:
        across = ticks(window.left, window.right, 3)
    up = ticks(window.bottom, window.top)
    if flat:
        up = ((0.0, ""),)
    if not scaled:
        across, up = (), ()
    layout = page(
        xaxis=_axis(window.left, window.right, across, showticklabels=False),
        yaxis=_axis(window.bottom, window.top, up, showticklabels=False),
        dragmode=False,
    )
    (left, bottom), (right, top) = window.at(0.07, 0.07), window.at(0.95, 0.93)
    xs = [(text, (value, window.bottom)) for value, text in across if left < value < right]
    ys = [(text, (window.left, value)) for value, text in up if bottom < value < top]
    scales = [
        texts([t for t, _ in marks], [p for _, p in marks], MUTED, side=side, size=12, gap=6)
        | {"name": "ticks"}
        for marks, side in ((xs, "top center"), (ys, "middle right"))
    ]
    names = [label(axes[0], window.at(1, 0.04), MUTED, side="top left")]
    if not flat:
        names.append(label(axes[1], window.at(0, 1), MUTED, side="bottom right"))
    return layout, scales, [sliding(name) for name in names]


@lru_cache(maxsize=256)
def _chart_layout(
    window: Window,
    x_title: str,
    y_title: str,
    across: _Ticks | None,
    up: _Ticks | None,
    whole: str,
) -> dict[str, Any]:
    if across is None:
        across = ticks(window.left, window.right, whole="x" in whole)
    if up is None:
        up = ticks(window.bottom, window.top, 4, whole="y" in whole)
    left = 8 + 7 * max((len(text) for _, text in up), default=0)
    top, bottom = 8, 4
    if across:
        bottom += 16
    if x_title:
        bottom += 15
    if y_title:
        top = 20
    style = {"xref": "paper", "yref": "paper", "showarrow": False, "borderpad": 0, "yanchor": "top"}
    style["font"] = {"size": 12, "color": MUTED}
    titles = [
        {"text": plain(x_title), "x": 1, "y": 0, "xanchor": "right", "yshift": 17 - bottom},
        {"text": plain(y_title), "x": 0, "y": 1, "xanchor": "left", "yshift": 18},
    ]
    return page(
        xaxis=_axis(window.left, window.right, across),
        yaxis=_axis(window.bottom, window.top, up),
        margin={"l": left, "r": 12, "t": top, "b": bottom},
        annotations=[title | style for title in titles if title["text"]],
        dragmode=False,
    )
