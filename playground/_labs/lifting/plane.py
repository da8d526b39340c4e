"""Where one plane cuts the surface, and what that looks like in the input space."""

from itertools import pairwise

import numpy as np

from playground._draw import Array, Trace
from playground._draw.curves import GRID_SIZE
from playground._draw.geometry import widest_gaps
from playground._draw.lines import region
from playground._draw.marks import label, path
from playground._draw.numbers import number
from playground._draw.palette import CLASS_COLOURS, CLASS_INKS, INK, MUTED, faint
from playground._labs.kit.surface import Surface
from playground._labs.kit.training import sample_rows
from playground._labs.lifting.model import Model

_BAND = 0.07  # half the height of the tinted band round a number line, as a share of the view
_SPOTS = np.arange(GRID_SIZE**2).reshape(GRID_SIZE, GRID_SIZE)[9:-3:3, 8:-7:7].ravel()
_LABEL_REACH = np.array([0.09, 0.04])


class IntervalCut:
    """On a number line: exact crossings, with an interval between each two."""

    def __init__(self, model: Model, weights: Array) -> None:
        self.model, self.ctx, self.weights = model, model.ctx, weights
        window, roots = model.ctx.window, model.crossings(weights)
        inside = roots[(window.left < roots) & (roots < window.right)]
        self.boundary = on_line(inside)
        ends = [window.left, *inside, window.right]
        self.intervals = []
        for low, high in pairwise(ends):
            (score,) = self._g(np.array([(low + high) / 2]))
            self.intervals.append((low, high, self.ctx.class_by_sign(score)))

    def under(self) -> list[Trace]:
        half = _BAND * self.ctx.window.span[1]
        marks = []
        for low, high, k in self.intervals:
            band = [[low, -half], [high, -half], [high, half], [low, half]]
            marks.append(region(band, k, alpha=0.16))
            marks.append(path([[low, 0], [high, 0]], faint(CLASS_COLOURS[k], 0.6), width=3))
        return marks

    def outline(self) -> list[Trace]:
        """The crossings, and the graph of g that makes them, scaled to fit."""
        window = self.ctx.window
        half = _BAND * window.span[1]
        xs = np.linspace(window.left, window.right, 81)
        g = self._g(xs)
        graph = np.column_stack([xs, g / (np.abs(g).max() or 1.0) * 0.42 * window.span[1]])
        named = graph[np.abs(graph[6:-6, 1]).argmax() + 6]
        marks = [
            path(graph, MUTED, width=1.5, dash="dash", name="graph"),
            label(f"{self.ctx.notation.g}(x), scaled to fit", named, MUTED, size=13),
        ]
        for x in self.boundary[:, 0]:
            marks.append(path([[x, -half], [x, half]], name="boundary"))
            place = number(x, 4 + self.model.extra_digits)
            marks.append(label(place, [x, half], INK, side="top center", gap=3))
        return marks

    def names(self) -> list[Trace]:
        window = self.ctx.window
        return [
            _side_name(self.model, k, np.array([(low + high) / 2, -0.16 * window.span[1]]))
            for low, high, k in self.intervals
            if high - low > 0.2 * window.span[0]
        ]

    def _g(self, xs: Array) -> Array:
        return self.model.lift(on_line(xs)) @ self.weights


class CurveCut:
    """On the plane: the curve g = 0."""

    def __init__(self, model: Model, surface: Surface) -> None:
        self.model, self.ctx, self._surface = model, model.ctx, surface
        self.boundary = surface.boundary

    def under(self) -> list[Trace]:
        return self._surface.regions()

    def outline(self) -> list[Trace]:
        return [self._surface.outline()]

    def names(self) -> list[Trace]:
        """Name each side where it is deepest, of the spots clear of the points and the curve."""
        ctx, spots, scores = self.ctx, self._surface.grid[_SPOTS], self._surface.scores[_SPOTS]
        curve = self.boundary[~np.isnan(self.boundary[:, 0])][::3]
        taken = np.vstack([ctx.X[sample_rows(ctx, 200)], curve])
        reach = _LABEL_REACH * ctx.window.span
        clear = widest_gaps(spots / reach, taken / reach).min(axis=1, initial=1.0)
        marks = []
        for k, sign in zip(self.ctx.pair, (-1, 1), strict=True):
            # The last key counts most: on this side, then the clearest, then the deepest.
            best = np.lexsort([sign * scores, clear, sign * scores > 0])[-1]
            if sign * scores[best] > 0:
                marks.append(_side_name(self.model, k, spots[best]))
        return marks


Cut = IntervalCut | CurveCut


def on_line(xs: Array) -> Array:
    return np.column_stack([xs, np.zeros(len(xs))])


def _side_name(model: Model, k: int, at: Array) -> Trace:
    ctx = model.ctx
    relation = ">" if k == ctx.pair[1] else "<"
    text = f"{ctx.names[k]}: {ctx.notation.g} {relation} 0"
    return label(text, at, CLASS_INKS[k], side="middle center", size=13)
