"""The marks that 2-D figures are made of. The live layer paints exactly this much of Plotly.

A mark with a `uid` glides to the same `uid` in the next frame; any other fades.
"""

import html
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground._draw import Array, Trace
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_SYMBOLS, INK, MUTED, PAPER, faint

DASHES = {
    "solid": "solid",
    "dash": "8px,6px",
    "dot": "2px,4px",
    "dashdot": "10px,4px,2px,4px",
    "longdash": "18px,7px",
    "shortdash": "5px,3px",
    "dashdotdot": "14px,4px,2px,4px,2px,4px",
}
CLEAR = "rgba(0,0,0,0)"
_GAP = np.full((1, 2), np.nan)


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Text that Plotly will show as it is, whatever tags or maths it spells."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def _scatter(points: ArrayLike, mode: str, name: str, uid: str, **style: Any) -> Trace:
    xy = np.asarray(points, dtype=float).reshape(-1, 2).T.copy()
    trace = {"type": "scatter", "mode": mode, "x": xy[0], "y": xy[1], "hoverinfo": "skip", **style}
    if name or uid:
        trace["name"] = plain(name or uid)
    if uid:
        trace["uid"] = uid.replace(" ", "-")
    return trace


def joined(pieces: Iterable[ArrayLike]) -> Array:
    """Several paths as one array, with gaps between them."""
    parts: list[Array] = []
    for piece in pieces:
        parts += [_GAP, np.asarray(piece, dtype=float)]
    if not parts:
        return np.empty((0, 2))
    return np.concatenate(parts[1:])


def path(
    points: ArrayLike,
    colour: str = INK,
    *,
    width: float = 2.5,
    dash: str = "solid",
    name: str = "",
    uid: str = "",
    hover: bool = False,
) -> Trace:
    line = {"color": colour, "width": width, "dash": DASHES[dash], "simplify": False}
    if hover:
        return _scatter(points, "lines", name, uid, line=line, **_hover())
    return _scatter(points, "lines", name, uid, line=line)


def area(points: ArrayLike, colour: str, *, name: str = "", uid: str = "") -> Trace:
    """A filled polygon, or several `joined`. Give it a `faint` colour."""
    return _scatter(points, "none", name, uid, fill="toself", fillcolor=colour)


def hatch(points: ArrayLike, shape: str, *, name: str = "") -> Trace:
    r"""A polygon that belongs to no one class. `shape` is "/", "\\" or "x"."""
    pattern = {"shape": shape, "size": 10, "solidity": 0.2, "fgcolor": MUTED, "bgcolor": CLEAR}
    return area(points, CLEAR, name=name) | {"fillpattern": pattern | {"fgopacity": 0.75}}


def dots(
    points: ArrayLike,
    colour: str = ACCENT,
    *,
    size: float | Array = 10,
    symbol: str = "circle",
    name: str = "",
    uid: str = "",
) -> Trace:
    edge = {"color": PAPER, "width": 0.8}
    marker = {"color": colour, "size": size, "symbol": symbol, "opacity": 1, "line": edge}
    return _scatter(points, "markers", name, uid, marker=marker)


def rings(
    points: ArrayLike,
    colour: str = INK,
    *,
    size: float | Array = 20,
    width: float = 1.2,
    symbol: str = "circle",
    name: str = "",
    uid: str = "",
) -> Trace:
    trace = dots(points, CLEAR, size=size, symbol=symbol, name=name, uid=uid)
    trace["marker"]["line"] = {"color": colour, "width": width}
    return trace


def class_dots(
    points: Array,
    k: int,
    *,
    name: str = "",
    uid: str = "",
    crowd: int = 0,
    alpha: float = 1.0,
    rows: ArrayLike | None = None,
) -> Trace:
    """Points of class k, smaller in a larger `crowd`.

    `rows` are their indices in the scene: hovering one then marks it in every figure.
    """
    size = _dot_size(crowd)
    symbol, colour = CLASS_SYMBOLS[k], CLASS_COLOURS[k]
    size_for_shape: float = size
    if symbol.startswith("triangle"):
        size_for_shape *= 1.2
    elif symbol != "circle":
        size_for_shape *= 0.9
    if alpha != 1:
        colour = faint(colour, alpha)
    trace = dots(points, colour, size=size_for_shape, symbol=symbol, name=name, uid=uid)
    if size <= 6:
        trace["marker"]["line"]["width"] = 0
    if rows is not None:
        trace["customdata"] = np.ascontiguousarray(rows)
    return trace | _hover(named=bool(name))


def _dot_size(crowd: int) -> int:
    if crowd <= 150:
        return 11
    if crowd <= 600:
        return 9
    if crowd <= 4000:
        return 6
    return 4


def arrow(
    tail: ArrayLike, tip: ArrayLike, colour: str = INK, *, width: float = 2.5, uid: str = ""
) -> Trace:
    trace = path(np.array([tail, tip]), colour, width=width, uid=uid)
    if np.array_equal(tail, tip):
        return trace
    head = {"symbol": "arrow", "angleref": "previous", "size": [0, 6 + 3 * width]}
    marker = head | {"color": colour, "opacity": 1, "line": {"width": 0}}
    return trace | {"mode": "lines+markers", "marker": marker}


def texts(
    words: Sequence[str],
    points: ArrayLike,
    colour: str = INK,
    *,
    side: str = "middle center",
    size: float = 13,
    gap: float = 0,
    bold: bool = False,
    uid: str = "",
) -> Trace:
    """Words that stay where they are put, `gap` pixels to that `side` of their points."""
    font = {"color": colour, "size": size, "weight": 600 if bold else 400}
    spacer = {"size": 1.6 * gap, "color": CLEAR, "line": {"width": 0}}
    style = {"text": [plain(word) for word in words], "textposition": side, "textfont": font}
    return _scatter(points, "markers+text", "", uid, marker=spacer, **style)


def label(
    text: str,
    at: ArrayLike,
    colour: str = INK,
    *,
    side: str = "top right",
    size: float = 14,
    gap: float = 6,
    uid: str = "",
) -> Trace:
    """Name a mark. It moves to another side if it would be clipped or cover another label."""
    trace = texts([text], at, colour, side=side, size=size, gap=gap, bold=True, uid=uid)
    trace["textfont"]["shadow"] = _HALO
    return trace | {"meta": {"label": True}}


def towards(direction: ArrayLike) -> str:
    """The `side` of a label that lies in this direction from its mark."""
    across, up = np.asarray(direction)
    vertical = "top" if up > 0 else "bottom"
    horizontal = "right" if across > 0 else "left"
    return f"{vertical} {horizontal}"


def squarely_towards(direction: Array, negligible: float) -> str:
    """The same, but level with the mark or in line with it where the direction nearly is."""
    across, up = direction
    vertical, horizontal = towards(direction).split()
    if abs(up) <= negligible:
        vertical = "middle"
    if abs(across) <= negligible:
        horizontal = "center"
    return f"{vertical} {horizontal}"


_HALO = ", ".join(f"{x}px {y}px 1px {PAPER}" for x in (-1, 1) for y in (-1, 1))


def _hover(named: bool = False) -> dict[str, str]:
    extra = "%{fullData.name}" if named else ""
    return {
        "hoverinfo": "all",
        "hovertemplate": f"(%{{x:.4~r}}, %{{y:.4~r}})<extra>{extra}</extra>",
    }
