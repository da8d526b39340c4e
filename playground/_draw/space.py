"""3-D figures. Plotly alone draws these; the page keeps their camera in the scene."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground._draw import Array, Figure, Trace
from playground._draw.box import viewpoint
from playground._draw.figures import page
from playground._draw.marks import plain
from playground._draw.palette import AXIS, CLASS_COLOURS, CLASS_SYMBOLS, GRID, INK, MUTED

# Plotly has no other markers in 3-D, so the remaining shapes are letters.
_MARKERS = ("circle", "square", "diamond", "cross", "x")
_LETTERS = {"triangle-up": "▲", "triangle-down": "▼", "triangle-left": "◀", "triangle-right": "▶"}


def camera(eye: Sequence[float]) -> dict[str, Any]:
    """Looking at the middle of the box, which is a unit cube, from `eye`."""
    return {"eye": dict(zip("xyz", map(float, eye), strict=True))}


def _trace(kind: str, points: ArrayLike, uid: str, **style: Any) -> Trace:
    x, y, z = np.moveaxis(np.asarray(points, dtype=float), -1, 0).copy()
    trace = {"type": kind, "x": x, "y": y, "z": z, "hoverinfo": "skip"}
    if uid:
        trace |= {"uid": uid.replace(" ", "-"), "name": uid}
    return trace | style


def class_dots3(points: Array, k: int, *, rows: ArrayLike, size: float = 4) -> Trace:
    """Points of class k. `rows` are their indices in the scene, for hovering."""
    colour, symbol = CLASS_COLOURS[k], CLASS_SYMBOLS[k]
    marker = {"color": colour, "size": size, "symbol": symbol}
    if symbol not in _MARKERS:
        marker["symbol"] = "square-open"
    trace = _trace("scatter3d", points, f"points {k}", mode="markers", marker=marker)
    if symbol in _LETTERS:
        font = {"color": colour, "size": 2.9 * size}
        trace |= {"mode": "markers+text", "marker": marker | {"size": size / 2, "symbol": "circle"}}
        trace |= {"text": _LETTERS[symbol], "textposition": "middle center", "textfont": font}
    return trace | {"customdata": np.ascontiguousarray(rows), "hoverinfo": "none"}


def path3(
    points: ArrayLike, colour: str = INK, *, width: float = 5, dash: str = "solid", uid: str = ""
) -> Trace:
    line = {"color": colour, "width": width, "dash": dash}
    return _trace("scatter3d", points, uid, mode="lines", line=line)


def label3(
    text: str, at: ArrayLike, colour: str = INK, *, side: str = "top center", uid: str = ""
) -> Trace:
    style = {"text": [plain(text)], "textfont": {"color": colour, "size": 14}, "textposition": side}
    return _trace("scatter3d", np.atleast_2d(at), uid, mode="text", **style)


def surface(points: Array, colour: str, *, opacity: float = 0.6, uid: str = "") -> Trace:
    """A sheet in one colour, through rows × columns × 3 points."""
    quiet = {axis: {"highlight": False} for axis in "xyz"}
    style = {"colorscale": [[0, colour], [1, colour]], "showscale": False, "contours": quiet}
    return _trace("surface", points, uid, opacity=opacity, **style)


def two_sided(sheet: Trace, scores: Array, classes: Sequence[int]) -> Trace:
    """Colour a `surface` by the sign of a score at each of its points."""
    below, above = (CLASS_COLOURS[k] for k in classes)
    shades = (scores / (np.abs(scores).max() or 1.0)).round(4)
    scale = [[0, below], [0.499, below], [0.501, above], [1, above]]
    colours = {"surfacecolor": shades.reshape(sheet["z"].shape), "cmin": -1, "cmax": 1}
    return sheet | colours | {"colorscale": scale, "lighting": {"ambient": 0.9, "diffuse": 0.3}}


def dots3(points: ArrayLike, colour: str = INK, *, size: float = 4, uid: str = "") -> Trace:
    marker = {"color": colour, "size": size}
    return _trace("scatter3d", np.reshape(points, (-1, 3)), uid, mode="markers", marker=marker)


def polygon3(corners: Array, colour: str, *, opacity: float = 0.4, uid: str = "") -> Trace:
    """A flat convex polygon, with its corners in order."""
    fan = np.arange(1, len(corners) - 1)
    faces = {"i": 0 * fan, "j": fan, "k": fan + 1, "lighting": {"ambient": 1, "diffuse": 0}}
    return _trace("mesh3d", corners, uid, color=colour, opacity=opacity, **faces)


def axis_names(
    ranges: Sequence[Sequence[float]],
    titles: Sequence[str],
    eye: Sequence[float],
    *,
    up: str = "top",
) -> list[Trace]:
    """On the box's edges, as seen from `eye`. Plotly's own titles would lie on their sides."""
    low, high = np.transpose(ranges)
    # Along each axis, the wall that is nearer the eye is at this share of the box.
    near_x = 1 if eye[0] > 0 else 0
    near_y = 1 if eye[1] > 0 else 0
    # The upright edge at the left of the picture.
    left = (near_y, 1 - near_x, 1)
    # Plotly drops a name that rounding puts outside the box.
    shares = np.clip([(0.5, near_y, 0), (near_x, 0.5, 0), left], 0.001, 0.999)
    places = low + (high - low) * shares
    x_is_left = near_x != near_y
    # Above an edge they lean into the box, and below it they lean away.
    sides = [f"{up} {way}" for way in ("right", "left")]
    if x_is_left != (up == "top"):
        sides.reverse()
    return [
        label3(title, at, MUTED, side=side)
        for title, at, side in zip(titles, places, [*sides, "top right"], strict=True)
    ]


def space(
    traces: Iterable[Trace],
    ranges: Sequence[Sequence[float]],
    *,
    eye: Sequence[float] = (1.35, -1.55, 0.8),
    aspect: Sequence[float] = (1, 1, 1),
) -> Figure:
    axes = {
        f"{axis}axis": {
            "range": [float(low), float(high)],
            "title": {"text": ""},
            "tickangle": 0,
            "tickfont": {"size": 11, "color": MUTED},
            "nticks": 5,
            "gridcolor": GRID,
            "zerolinecolor": AXIS,
            "showbackground": False,
            "showspikes": False,
        }
        for axis, (low, high) in zip("xyz", ranges, strict=True)
    }
    shape = {"aspectmode": "manual", "aspectratio": dict(zip("xyz", aspect, strict=True))}
    return {"data": list(traces), "layout": page(scene={**axes, **shape, "camera": camera(eye)})}


def squared(figure: Figure) -> Figure:
    """A figure that was framed for a low card, framed again to fill a square."""
    scene = figure["layout"]["scene"]
    eye = np.array([scene["camera"]["eye"][axis] for axis in "xy"])
    camera = viewpoint([*2.15 * eye / np.hypot(*eye), 0.9], (0, 0, -0.12))
    framed = scene | {"aspectratio": {"x": 1.15, "y": 1.15, "z": 1}, "camera": camera}
    return figure | {"layout": figure["layout"] | {"scene": framed}}


def low_space(
    traces: Iterable[Trace],
    ranges: Sequence[Sequence[float]],
    titles: Sequence[str],
    *,
    eye: Sequence[float],
    aim: float,
) -> Figure:
    """Heights over the plane, in a low card, seen from `eye` towards the height `aim`."""
    figure = space(
        [*traces, *axis_names(ranges, titles, eye, up="bottom")], ranges, aspect=(1.9, 1.9, 0.75)
    )
    scene = figure["layout"]["scene"]
    scene["xaxis"]["showticklabels"] = scene["yaxis"]["showticklabels"] = False
    scene["zaxis"]["nticks"] = 3
    scene["camera"] = viewpoint(eye, (0, 0, aim))
    return figure
