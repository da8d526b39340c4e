"""The user's regions and solid boundary, with ours dashed beside it."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.marks import label
from playground._draw.palette import ACCENT, INK
from playground._labs.kit import Context, Layer
from playground._labs.kit.layers import mistakes
from playground._labs.kit.placer import Placer
from playground._labs.kit.surface import Surface
from playground._labs.kit.training import Marked

_MOST_AVOIDED = 60
_MOST_SPOTS = 120
_ONE_TRIED_IN = 6
_SIDES = {
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
}
# In shares of the plane: a letter's width, and how far a name's middle is above or below its spot.
_LETTER, _RISE = 0.015, 0.022
# The two names lean to opposite corners, so that they keep apart and stay put as a run plays.
_YOUR_CORNER, _OUR_CORNER = (0.15, 0.85), (0.85, 0.2)


class Plane:
    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self._placer = Placer(ctx, ctx.window.at(0, 0), _MOST_AVOIDED)

    def layers(
        self, yours: Surface, wrong: Marked, ours: Surface | None, title: str
    ) -> list[Layer]:
        your_spots, our_spots = self._spots(yours), self._spots(ours)
        obstacles = np.vstack([your_spots, our_spots, self._placer.points])
        your_name = self._name("yours", INK, your_spots, obstacles, _YOUR_CORNER)
        beside = []
        if ours:
            our_name = self._name(title, ACCENT, our_spots, obstacles, _OUR_CORNER)
            beside = [ours.outline("beside", ACCENT, dash="dash"), *our_name]
        return [
            ("regions", yours.regions()),
            ("boundary", [yours.outline(), *your_name]),
            ("beside", beside),
            ("points", self.ctx.marks),
            ("mistakes", mistakes(self.ctx, wrong)),
        ]

    def _spots(self, surface: Surface | None) -> Array:
        """Places along a boundary, evenly spaced."""
        if surface is None:
            return np.empty((0, 2))
        curve = self._placer.spots(surface.boundary)
        lengths = np.nan_to_num(np.hypot(*np.diff(curve, axis=0).T))  # a gap has no length
        if not lengths.any():
            return np.empty((0, 2))
        ends = lengths.cumsum()
        wanted = (np.arange(_MOST_SPOTS) + 0.5) / _MOST_SPOTS * ends[-1]
        piece = np.searchsorted(ends, wanted)
        share_left = (ends[piece] - wanted) / lengths[piece]
        return curve[piece + 1] + share_left[:, None] * (curve[piece] - curve[piece + 1])

    def _name(
        self, text: str, colour: str, spots: Array, obstacles: Array, corner: tuple[float, float]
    ) -> list[Trace]:
        """At the spot, and on the side of it, where neither boundary nor a point is in the way."""
        tried = spots[::_ONE_TRIED_IN]
        if not len(tried):
            return []
        half_size = np.array([_LETTER * len(text) / 2 + 0.005, _RISE])
        middles = tried[:, None] + np.array(list(_SIDES.values())) * half_size
        # In units of the name's own box, so that anything under 1 is inside it.
        gaps = np.abs(middles[:, :, None] - obstacles) / half_size
        room = np.minimum(np.maximum(gaps[..., 0], gaps[..., 1]).min(axis=-1), 0.9)
        is_inside = (np.abs(middles - 0.5) + half_size < 0.43).all(axis=-1)
        merit = room + is_inside - 0.2 * np.hypot(*(tried - corner).T)[:, None]
        spot, side = np.unravel_index(merit.argmax(), merit.shape)
        at = self.ctx.window.at(*tried[spot])
        return [label(text, at, colour, side=list(_SIDES)[side], gap=3)]
