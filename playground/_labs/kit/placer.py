"""Choosing where on the plane a label goes. `declutter` later settles which side of it is free."""

import numpy as np

from playground._draw import Array
from playground._draw.geometry import nearest
from playground._labs.kit.context import Context
from playground._labs.kit.training import sample_rows


class Placer:
    """What labels keep away from. A spot is measured from `origin`, in shares of the window.

    Room across is multiplied by `across`, so below 1 it counts for less, as suits wide labels.
    """

    def __init__(self, ctx: Context, origin: Array, most_points: int, across: float = 1.0) -> None:
        self._origin = origin
        self._span = ctx.window.span
        self._scale = np.array([across, 1.0])
        self.points = self.spots(ctx.X[sample_rows(ctx, most_points)])
        self.taken: Array = np.empty((0, 2))

    def spots(self, places: Array) -> Array:
        """From the plane's own units."""
        return (places - self._origin) / self._span

    def room(self, spots: Array, obstacles: Array, enough: float = np.inf) -> Array:
        """How far each spot is from the nearest obstacle, up to `enough`."""
        return nearest(spots * self._scale, obstacles * self._scale, enough)

    def take(self, spots: Array) -> Array:
        """Keep later labels away from these spots, and give them in the plane's own units."""
        self.taken = np.vstack([self.taken, spots])
        return self._origin + self._span * spots
