"""Straight boundaries and their regions, as exact geometry. Weights are (w₀, w₁, w₂)."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from playground._draw import Array, Trace
from playground._draw.marks import area, label, path
from playground._draw.palette import CLASS_COLOURS, INK, faint
from playground._draw.window import Window

REGION_ALPHA = 0.12
_REACH = 3.0
_LETTER = 0.0175  # a label's letter, as a share of the plane's width


# A frame has many lines, and on so few numbers plain floats are several times quicker than NumPy.
def _foot_and_normal(weights: ArrayLike, window: Window) -> tuple[float, ...] | None:
    """Where the window is a unit square about 0: the line's nearest point, and its unit normal."""
    w = np.asarray(weights, dtype=float)
    w0, w1, w2 = (w / (max(map(abs, w.tolist())) or 1.0)).tolist()
    left, right, bottom, top = window
    nx, ny = w1 * (right - left), w2 * (top - bottom)
    length = math.hypot(nx, ny)
    if length < 1e-200:
        return None
    at_centre = w0 + (w1 * (left + right) + w2 * (bottom + top)) / 2
    distance = min(max(at_centre / length, -1.0), 1.0)
    return -distance * nx / length, -distance * ny / length, nx / length, ny / length


def _placed(shape: Iterable[tuple[float, float]], window: Window) -> Array:
    """From the unit square about 0, back to the window."""
    left, right, bottom, top = window
    x0, y0, width, height = (left + right) / 2, (bottom + top) / 2, right - left, top - bottom
    return np.array([(x0 + width * x, y0 + height * y) for x, y in shape])


def segment(weights: ArrayLike, window: Window, inset: float = 0.0) -> Array:
    """The two ends of the part of g = 0 in view, or no rows if there is none."""
    placed = _foot_and_normal(weights, window)
    if placed is None:
        return np.empty((0, 2))
    x, y, nx, ny = placed
    first, last = -_REACH, _REACH
    half = 0.5 - inset
    for start, step in ((x, -ny), (y, nx)):
        if abs(step) > 1e-12:
            near, far = sorted(((-half - start) / step, (half - start) / step))
            first, last = max(first, near), min(last, far)
        elif abs(start) > half:
            return np.empty((0, 2))
    if first < last:
        return _placed([(x - t * ny, y + t * nx) for t in (first, last)], window)
    return np.empty((0, 2))


def line(
    weights: ArrayLike,
    window: Window,
    colour: str = INK,
    *,
    width: float = 2.5,
    dash: str = "solid",
    name: str = "",
    uid: str = "",
) -> Trace:
    """g = 0. With a `uid` it runs past the window, so that it still spans it while it turns."""
    ends = segment(weights, window)
    if uid and len(ends):
        ends = _half_plane(weights, window, 1)[:2]
    return path(ends, colour, width=width, dash=dash, name=name, uid=uid)


def line_label(
    text: str, weights: ArrayLike, window: Window, colour: str = INK, *, along: float = 0.9
) -> list[Trace]:
    """A label on the visible part of a line, `along` it from its left end."""
    ends = segment(weights, window, inset=0.05)
    if not len(ends):
        return []
    start, end = sorted(ends.tolist())
    rising = end[1] > start[1]
    at = np.array(start) + along * (np.array(end) - start)
    # Only two sides lie clear of the line. Take the lower one if the upper would be clipped.
    if rising:
        above, below, room = "top left", "bottom right", at[0] - window.left
    else:
        above, below, room = "top right", "bottom left", window.right - at[0]
    if room / window.span[0] > _LETTER * len(text):
        return [label(text, at, colour, side=above, gap=3)]
    return [label(text, at, colour, side=below, gap=3)]


def _half_plane(weights: ArrayLike, window: Window, sign: int) -> Array:
    placed = _foot_and_normal(weights, window)
    if placed is None:  # g is the same everywhere
        if sign * np.asarray(weights)[0] > 0:
            return window.corners
        return np.empty((0, 2))
    x, y, nx, ny = placed
    far = sign * _REACH
    corners = (-_REACH, 0), (_REACH, 0), (_REACH, far), (-_REACH, far)
    shape = [(x - along * ny + away * nx, y + along * nx + away * ny) for along, away in corners]
    return _placed(shape, window)


def side(weights: ArrayLike, window: Window, sign: int, colour: str, *, uid: str) -> Trace:
    """Fill the half-plane where g has this sign."""
    return area(_half_plane(weights, window, sign), colour, uid=uid)


def sides(
    weights: ArrayLike, window: Window, classes: Sequence[int], *, alpha: float = REGION_ALPHA
) -> list[Trace]:
    """Tint g < 0 in the first class's colour and g > 0 in the second's."""
    return [
        side(weights, window, sign, faint(CLASS_COLOURS[k], alpha), uid=f"side {k}")
        for k, sign in zip(classes, (-1, 1), strict=True)
    ]


def clip(polygon: Array, constraints: Iterable[ArrayLike]) -> Array:
    """The part of a convex polygon where every constraint has g ≥ 0."""
    corners = polygon.tolist()
    for constraint in constraints:
        w0, w1, w2 = np.asarray(constraint, dtype=float).tolist()
        scores = [w0 + w1 * x + w2 * y for x, y in corners]
        kept = []
        for i, ((x, y), g) in enumerate(zip(corners, scores, strict=True)):
            last_x, last_y = corners[i - 1]
            last_g = scores[i - 1]
            if (g >= 0) != (last_g >= 0):
                t = last_g / (last_g - g)
                kept.append([last_x + t * (x - last_x), last_y + t * (y - last_y)])
            if g >= 0:
                kept.append([x, y])
        corners = kept
    return np.array(corners).reshape(-1, 2)


def winning_polygons(weights: Array, window: Window) -> list[Array]:
    """For each row of K × 3 weights, the convex region where it scores highest."""
    polygons: list[Array] = []
    for k, w in enumerate(weights):
        # Of identical rows the first wins, as in argmax.
        if (weights[:k] == w).all(axis=1).any():
            polygons.append(np.empty((0, 2)))
        else:
            polygons.append(clip(window.corners, w - np.delete(weights, k, axis=0)))
    return polygons


def region(polygon: ArrayLike, k: int, *, alpha: float = REGION_ALPHA) -> Trace:
    return area(polygon, faint(CLASS_COLOURS[k], alpha), name=f"region {k}")
