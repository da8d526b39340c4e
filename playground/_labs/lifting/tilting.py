"""Tilting the plane by hand. It rests on rings, each of which slides along a rail."""

import numpy as np

from playground._draw import Array
from playground._labs.kit import Change, Context, Handle
from playground._labs.lifting.model import Model
from playground._labs.lifting.room import Room

# Where the rails stand, as shares of the view. A plane through the origin needs only two.
_ON_A_LINE = [(0.12, 0.5), (0.88, 0.5)]
_ON_THE_PLANE = [(0.06, 0.2), (0.94, 0.2), (0.5, 0.94)]
_ON_THE_SHEET = (0.2, 0.8)


def _rails(room: Room) -> Array:
    """The two ends of each."""
    at = room.window.at
    if room.map.through_origin and not room.map.flat:
        return np.array([room.place(np.array([at(x, 0), at(x, 1)])) for x in _ON_THE_SHEET])
    feet = _ON_A_LINE if room.map.flat else _ON_THE_PLANE
    spots = room.place(np.array([at(*shares) for shares in feet]))
    return np.array([[(x, y, z) for z in room.box.ranges[2]] for x, y, _ in spots])


def _shares(rails: Array, plane: Array) -> Array:
    """How far along each rail the plane crosses it, or its nearer end."""
    start, end = (plane[0] + rails @ plane[1:]).T
    shares = np.divide(start, start - end, out=np.full(len(rails), 0.5), where=start != end)
    return shares.clip(0, 1)


def handles(room: Room, weights: Array) -> list[Handle]:
    if room.model.shift.any():
        return []
    rails = _rails(room)
    shares = _shares(rails, room.plane(weights))
    return [
        Handle(f"tilt{i}", f"Ring {i + 1} of the plane", (shares[i], 0), figure="side", rail=rail)
        for i, rail in enumerate(rails)
    ]


def drag(ctx: Context, handle: str, to: Array) -> Change:
    model = Model(ctx)
    if model.excuse:
        raise model.excuse
    room, old = Room(model), model.history[-1]
    rails = _rails(room)
    shares = _shares(rails, room.plane(old))
    held = [f"tilt{i}" for i in range(len(rails))].index(handle)
    shares[held] = np.clip(to[0], 0, 1)
    rings = rails[:, 0] + shares[:, None] * (rails[:, 1] - rails[:, 0])
    first, second, third = [*rings, np.zeros(3)][:3]
    normal = np.cross(second - first, third - first)
    weights = np.zeros(len(old))
    weights[0] = -normal @ first
    weights[list(model.map.axes)] = normal
    if not np.isfinite(weights).all() or not weights.any():
        return Change()
    # The same classes stay above and below, and the numbers keep their size.
    before = room.plane(old)[1:] * room.box.unit
    size = (np.abs(old).max() or 1.0) / np.abs(weights).max()
    if before @ (normal * room.box.unit) < 0:
        size = -size
    weights *= size
    typed = [float(f"{w:.3g}") + 0.0 for w in weights]
    return Change({"learner": "hand", model.map.knob: typed}, step=-1)
