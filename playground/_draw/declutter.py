"""Keep labels inside a figure, and off each other, the points, their rings and the boundary."""

import html
import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from playground._draw import Trace
from playground._draw.obstacles import Box, Obstacles
from playground._draw.window import Window

_SIDES = {
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top center": (0, 1),
    "bottom center": (0, -1),
}
_LETTER_WIDTH = 0.55
# Pixels by which a label may stand further off. It tries every side before the last of these.
_NEAR, _FAR = (0, 8), 18
_SLIDES = range(0, 120, 12)


class _Place(NamedTuple):
    side: str
    further: int = 0
    slide: int = 0  # pixels by which the label's own anchor moves across


def declutter(
    traces: Iterable[Trace],
    window: Window,
    pixels: tuple[int, int],
    legend: Sequence[str] = (),
    lines: Sequence[Trace] = (),
) -> list[Trace]:
    """Give each label in turn its own side if that is free, or else the least crowded one.

    No label is to lie across an arrow, or across the `lines`, which are among the traces.
    """
    marks = list(traces)
    if not any(map(_is_label, marks)):
        return marks
    obstacles = Obstacles(marks, lines, window, pixels)
    if legend:
        obstacles.labels.append(_legend_box(legend, pixels))
    result = []
    for trace in marks:
        if _is_label(trace):
            x, y = obstacles.pixel_of(float(trace["x"][0]), float(trace["y"][0]))
            if not (-1 <= x <= pixels[0] + 1 and -1 <= y <= pixels[1] + 1):
                continue
            place, box = _best_place(trace, x, y, obstacles)
            obstacles.labels.append(box)
            spacer = trace["marker"] | {"size": trace["marker"]["size"] + 1.6 * place.further}
            trace = trace | {"textposition": place.side, "marker": spacer}
            if place.slide:
                trace["x"] = trace["x"] + place.slide * window.span[0] / pixels[0]
        result.append(trace)
    return result


def sliding(label: Trace) -> Trace:
    """A label that names no spot, as an axis's name: it keeps its side, and slides that way."""
    return label | {"meta": {"label": True, "slides": True}}


def _is_label(trace: Trace) -> bool:
    return bool(trace.get("meta", {}).get("label"))


def _legend_box(names: Sequence[str], pixels: tuple[int, int]) -> Box:
    """Where a saved picture has the classes' names."""
    half_width = min(36 + 7 * max(map(len, names)), 0.36 * pixels[0]) / 2
    half_height = (6 + 17 * len(names)) / 2
    return Box(pixels[0] - half_width, 0.9 * pixels[1] - half_height, half_width, half_height)


@cache
def _places(wanted: str, slides: bool) -> list[_Place]:
    """In order, so that a label which must move stays on its own side of a line if it can."""
    across, up = _SIDES.get(wanted, (0, 0))
    if slides:
        return [_Place(wanted, slide=across * pixels) for pixels in _SLIDES]
    others = sorted(_SIDES, key=lambda side: -_SIDES[side][0] * across - _SIDES[side][1] * up)
    sides = [wanted, *(side for side in others if side != wanted)]
    places = [_Place(side, further) for side in sides for further in _NEAR]
    return places + [_Place(side, _FAR) for side in sides]


def _best_place(trace: Trace, x: float, y: float, obstacles: Obstacles) -> tuple[_Place, Box]:
    size, gap = trace["textfont"]["size"], float(trace["marker"]["size"]) / 1.6
    half_width = len(html.unescape(trace["text"][0])) * size * _LETTER_WIDTH / 2
    half_height = 0.6 * size
    slides = "slides" in trace["meta"]
    spare = gap + (_SLIDES[-1] if slides else _FAR)
    nearby = obstacles.near(Box(x, y, 2 * half_width + spare, 2 * half_height + gap + _FAR))
    least = math.inf
    for place in _places(trace["textposition"], slides):
        across, up = _SIDES.get(place.side, (0, 0))
        middle_x = x + place.slide + across * (gap + place.further + half_width)
        middle_y = y + up * (gap + place.further + half_height)
        box = Box(middle_x, middle_y, half_width, half_height)
        cost = nearby.cost(box)
        if cost < least:
            least, best = cost, (place, box)
        if cost == 0:
            break
    return best
