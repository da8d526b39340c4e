"""Keep labels inside a figure and off each other."""

import html
from collections.abc import Iterable, Sequence

from playground._draw import Trace
from playground._draw.window import Window

_Box = tuple[float, float, float, float]
_SIDES = [
    *("top right", "top left", "bottom right", "bottom left"),
    *("middle right", "middle left", "top center", "bottom center"),
]
_SIGN = {"top": 1, "right": 1, "middle": 0, "center": 0, "bottom": -1, "left": -1}
_LETTER_WIDTH = 0.6


def declutter(
    traces: Iterable[Trace], window: Window, pixels: tuple[int, int], legend: Sequence[str] = ()
) -> list[Trace]:
    """Give each label in turn its own side if that is free, or else the least crowded one."""
    taken = [_legend_box(legend, pixels)] if any(len(name) > 1 for name in legend) else []
    result = []
    for trace in traces:
        if trace.get("meta", {}).get("label"):
            x = (trace["x"][0] - window.left) / (window.right - window.left) * pixels[0]
            y = (trace["y"][0] - window.bottom) / (window.top - window.bottom) * pixels[1]
            if not (-1 <= x <= pixels[0] + 1 and -1 <= y <= pixels[1] + 1):
                continue
            side, box = _best_side(trace, float(x), float(y), taken, pixels)
            taken.append(box)
            if side != trace["textposition"]:
                trace = trace | {"textposition": side}
        result.append(trace)
    return result


def _legend_box(names: Sequence[str], pixels: tuple[int, int]) -> _Box:
    """Where assets/show/legend.css puts the names of classes that are more than letters."""
    width, top = min(36 + 7 * max(map(len, names)), 0.36 * pixels[0]), 0.9 * pixels[1]
    return pixels[0] - width, pixels[0], top - 6 - 17 * len(names), top


def _best_side(
    trace: Trace, x: float, y: float, taken: list[_Box], pixels: tuple[int, int]
) -> tuple[str, _Box]:
    size, gap = trace["textfont"]["size"], trace["marker"]["size"] / 1.6
    half_width = len(html.unescape(trace["text"][0])) * size * _LETTER_WIDTH / 2
    half_height = 0.6 * size
    choices = []
    for side in (trace["textposition"], *_SIDES):
        up, across = (_SIGN[word] for word in side.split())
        mid_x, mid_y = x + across * (gap + half_width), y + up * (gap + half_height)
        box = (mid_x - half_width, mid_x + half_width, mid_y - half_height, mid_y + half_height)
        clipped = 4 * half_width * half_height - _overlap(box, (0, pixels[0], 0, pixels[1]))
        cost = round(3 * clipped + sum(_overlap(box, other) for other in taken))
        if cost == 0:
            return side, box
        choices.append((cost, side, box))
    return min(choices, key=lambda choice: choice[0])[1:]


def _overlap(a: _Box, b: _Box) -> float:
    if a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2]:
        return 0
    return (min(a[1], b[1]) - max(a[0], b[0])) * (min(a[3], b[3]) - max(a[2], b[2]))
