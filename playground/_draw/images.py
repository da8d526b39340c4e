"""Rows of a table drawn as square images. Both painters make the picture from the mark's `meta`."""

import base64
import struct
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground._draw import Array, Figure, Trace
from playground._draw.marks import dots
from playground._draw.palette import faint

DARKEST = 16
_DOT = 4
_LEVELS = np.frombuffer(b"0123456789abcdefg", dtype=np.uint8)
_PIXELS = 96  # an image is enlarged to about this, so that no viewer blurs its squares
_CENTRED = {"xref": "x", "yref": "y", "xanchor": "center", "yanchor": "middle", "layer": "below"}


def spelled(inks: Array) -> list[str]:
    """Each row of shares from 0 to 1, as a letter for each pixel."""
    letters = _LEVELS[np.rint(np.clip(inks, 0, 1) * DARKEST).astype(np.intp)]
    return [row.tobytes().decode() for row in letters]


def images(
    places: ArrayLike,
    rows: dict[str, Any],
    colour: str,
    room: Iterable[float],
    *,
    pictured: NDArray[np.bool_] | None = None,
    uid: str = "",
) -> Trace:
    """Each of `rows["inks"]` is the largest square that fits the `room` round its place.

    Those that are not `pictured` are small dots.
    """
    if pictured is None:
        pictured = np.ones(len(rows["inks"]), dtype=bool)
    mark = dots(places, faint(colour, 0.4), size=np.where(pictured, 0, _DOT), uid=uid)
    mark["marker"]["line"]["width"] = 0
    meta = {
        "rows": rows,
        "pictured": np.flatnonzero(pictured).tolist(),
        "colour": colour,
        "room": [float(side) for side in room],
    }
    return mark | {"meta": meta}


def with_room(places: Array, room: Array) -> NDArray[np.bool_]:
    """Which images overlap none that is drawn before them, when only these are drawn."""
    is_near = np.abs(places[:, None] - places) < room
    is_drawn = np.zeros(len(places), dtype=bool)
    is_covered = np.zeros(len(places), dtype=bool)
    for i in range(len(places)):
        if not is_covered[i]:
            is_drawn[i] = True
            is_covered |= is_near[i].all(axis=1)
    return is_drawn


def stacked(inks: Iterable[tuple[Array, str]], at: ArrayLike, room: ArrayLike) -> list[Trace]:
    """One image in several colours, the first at the bottom."""
    marks = []
    for depth, (ink, colour) in enumerate(inks):
        # Of images with one place and size, Plotly draws only the first.
        own_room = np.asarray(room) * (1 + 1e-4 * depth)
        marks.append(images(at, {"inks": spelled(ink[None])}, colour, own_room))
    return marks


def with_images(figure: Figure) -> Figure:
    """For Plotly alone, which has images only in its layout."""
    placed = []
    for mark in figure["data"]:
        meta = mark.get("meta", {})
        if "room" not in meta:
            continue
        width, height = meta["room"]
        for i in meta["pictured"]:
            x, y = mark["x"][i], mark["y"][i]
            source = _png(meta["rows"]["inks"][i], meta["colour"])
            placed.append(
                _CENTRED | {"source": source, "x": x, "y": y, "sizex": width, "sizey": height}
            )
    if not placed:
        return figure
    return figure | {"layout": figure["layout"] | {"images": placed}}


def _png(ink: str, colour: str) -> str:
    """Of one colour, with a palette entry for each depth of ink."""
    side = round(len(ink) ** 0.5)
    levels = np.searchsorted(_LEVELS, np.frombuffer(ink.encode(), np.uint8)).reshape(side, side)
    times = max(_PIXELS // side, 1)
    enlarged = levels.astype(np.uint8).repeat(times, axis=0).repeat(times, axis=1)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *enlarged.shape, 8, 3, 0, 0, 0),
        b"PLTE": bytes(map(int, colour[4:-1].split(","))) * (DARKEST + 1),
        b"tRNS": bytes(255 * level // DARKEST for level in range(DARKEST + 1)),
        b"IDAT": zlib.compress(np.pad(enlarged, ((0, 0), (1, 0))).tobytes()),
        b"IEND": b"",
    }
    file = b"\x89PNG\r\n\x1a\n"
    for kind, body in chunks.items():
        file += (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )
    return "data:image/png;base64," + base64.b64encode(file).decode()
