"""For a stage: why w is at right angles to the line, and what its length means."""

import numpy as np

from playground import core
from playground._draw import Array, Trace
from playground._draw.lines import line
from playground._draw.marks import area, arrow, label, path, squarely_towards, texts
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, INK, MUTED, faint
from playground._labs.geometry.model import Setting
from playground._labs.kit import Layer, Term

LAYERS = (
    Term("legs", "Parts of w", "w as a move across and a move up."),
    Term("level_step", "Step along the line", "Two moves whose changes to the score cancel."),
    Term("levels", "Equal scores", "Lines of equal score, one unit of distance apart."),
    Term("reach", "Reach along w", "How far the probe's own arrow goes in the direction of w."),
)
_LEVELS = (-3, -2, -1, 1, 2, 3)


def layers(now: Setting) -> list[Layer]:
    """Lengths and angles can be read only where w is drawn as it is."""
    window = now.ctx.window
    if now.line is None or not window.equal or now.arrow_scale != 1:
        return []
    w = now.weights[1:]
    start = now.line.foot(now.tail)
    if not window.holds([now.tail + w, start, now.probe], inset=-1):
        return []
    return [
        ("legs", _triangle(now.tail, w * (1, 0), w * (0, 1), INK)),
        ("level_step", _level_step(start, w)),
        ("levels", _levels(now, now.line)),
        ("reach", _reach(now, now.line)),
    ]


def _triangle(start: Array, first: Array, second: Array, colour: str) -> list[Trace]:
    """Two moves, each along an axis, named on the outside of the triangle that they make."""
    corners = np.array([start, start + first, start + first + second])
    marks = [area(corners, faint(colour, 0.1)), path(corners, colour, width=1.5, dash="dash")]
    for move, middle, outwards in (
        (first, corners[:2].mean(axis=0), -second),
        (second, corners[1:].mean(axis=0), first),
    ):
        if move.any():
            side = squarely_towards(outwards, 0)
            marks.append(label(_in_words(move), middle, colour, side=side, gap=4))
    return marks


def _in_words(move: Array) -> str:
    ways = {"right": move[0], "left": -move[0], "up": move[1], "down": -move[1]}
    way = max(ways, key=lambda name: ways[name])
    return f"{number(ways[way])} {way}"


def _level_step(start: Array, w: Array) -> list[Trace]:
    up, left = np.array([0, w[0]]), np.array([-w[1], 0])
    step = arrow(start, start + up + left, ACCENT, width=3.5) | {"name": "level step"}
    return [*_triangle(start, up, left, ACCENT), step]


def _levels(now: Setting, boundary: core.Hyperplane) -> list[Trace]:
    window, marks, normal = now.ctx.window, [], boundary.normal
    # The names stand in a row beside w, each on its own line.
    middle = boundary.foot(now.tail) + 0.2 * window.span[0] * np.array([normal[1], -normal[0]])
    for distance in _LEVELS:
        score = distance * boundary.norm
        weights = now.weights - (score, 0, 0)
        marks.append(line(weights, window, faint(MUTED, 0.7), width=1.2, name="level"))
        at = middle + distance * normal
        if window.holds(at):
            marks.append(texts([number(score, 3)], at, INK, size=15, bold=True))
    return marks


def _reach(now: Setting, boundary: core.Hyperplane) -> list[Trace]:
    """From the origin, which is where the probe's coordinates are measured from."""
    origin, along = np.zeros(2), boundary.normal
    reach = float(now.probe @ along)
    foot = reach * along
    beside = np.array([-along[1], along[0]])
    if beside @ now.probe > 0:
        beside = -beside
    side = squarely_towards(beside, 0.25)
    return [
        path([origin, foot], faint(ACCENT, 0.3), width=13, name="reach"),
        path([now.probe, foot], ACCENT, width=1.2, dash="dot"),
        arrow(origin, now.probe, ACCENT, width=2),
        label(f"reach {number(reach, 3)}", 0.7 * foot, ACCENT, side=side, gap=10),
    ]
