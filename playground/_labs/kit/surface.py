"""Any classifier on the plane, from its decision function: regions, shading and boundary."""

import math
from functools import cached_property
from itertools import combinations

import numpy as np

from playground import core
from playground._draw import Array, Trace
from playground._draw.curves import GRID_SIZE, Field, closer_over
from playground._draw.lines import (
    REGION_ALPHA,
    clip,
    line,
    region,
    segment,
    side,
    sides,
    winning_polygons,
)
from playground._draw.marks import joined, path
from playground._draw.palette import CLASS_COLOURS, INK, faint
from playground._draw.window import Window
from playground._labs.kit.context import Context

BAND_ALPHA = 0.045
_LEVELS = (0.6, 0.7, 0.8, 0.9)


class Surface:
    """A model that is linear in x is drawn exactly, unless `traced`; any other, from a grid."""

    def __init__(
        self, ctx: Context, model: core.Classifier, size: int = GRID_SIZE, *, traced: bool = False
    ) -> None:
        self.window, self.model = ctx.window, model
        self._size, self._X = size, ctx.X
        self.classes: list[int] = model.classes.tolist()
        self.two = len(self.classes) == 2
        self.weights: Array | None = None
        if not traced:
            self.weights = straight_weights(model)

    @cached_property
    def _rules(self) -> Array | None:
        return closer_over(self._X, self.window, self._size)

    @cached_property
    def grid(self) -> Array:
        if self._rules is None:
            return self.window.grid(self._size)
        return np.column_stack([axis.ravel() for axis in np.meshgrid(*self._rules)])

    def _field(self, values: Array) -> Field:
        return Field(values, self.window, self._rules)

    @cached_property
    def scores(self) -> Array:
        """g on the grid."""
        return self._scores_at(self.grid)

    def regions(self, alpha: float = REGION_ALPHA) -> list[Trace]:
        """Each class's part of the plane, tinted."""
        if self.weights is None:
            outlines = [self._field(lead).above() for lead in _leads(self.scores).T]
        elif self.two:
            return sides(self.weights, self.window, self.classes, alpha=alpha)
        else:
            outlines = winning_polygons(self.weights, self.window)
        return [region(o, k, alpha=alpha) for o, k in zip(outlines, self.classes, strict=True)]

    def bands(self) -> list[Trace]:
        """Shading that deepens as a class grows likelier, for scores that are log-odds."""
        if self.weights is None or not self.two:
            return [
                region(field.above(logit(p)), k, alpha=BAND_ALPHA) | {"name": f"p{k} above {p}"}
                for field, k in zip(self.odds, self.classes, strict=True)
                for p in _LEVELS
            ]
        bands = []
        for k, weights in zip(self.classes, (-self.weights, self.weights), strict=True):
            tint = faint(CLASS_COLOURS[k], BAND_ALPHA)
            for p in (0.5, *_LEVELS):
                edge = weights - (logit(p), 0, 0)
                bands.append(side(edge, self.window, 1, tint, uid=f"band {k} {p * 100:.0f}"))
        return bands

    def level(self, g: float) -> Array:
        """Where a two-class model scores g, as a path."""
        if self.weights is None:
            return self._field(self.scores).contour(g)
        return segment(self.weights - (g, 0, 0), self.window)

    def between(self, low: float, high: float) -> Array:
        """The outline of where a two-class model's score is in this range."""
        if self.weights is None:
            return self._field(self.scores).above(low, high)
        return clip(self.window.corners, [self.weights - (low, 0, 0), (high, 0, 0) - self.weights])

    @cached_property
    def odds(self) -> list[Field]:
        """Each class's log-odds against all the others."""
        return [self._field(odds) for odds in log_odds(self.scores).T]

    def outline(
        self, name: str = "boundary", colour: str = INK, width: float = 2.5, dash: str = "solid"
    ) -> Trace:
        """The boundary as a mark. A single line glides from frame to frame."""
        if self.weights is not None and self.two:
            return line(self.weights, self.window, colour, width=width, dash=dash, uid=name)
        return path(self.boundary, colour, width=width, dash=dash, name=name)

    @cached_property
    def boundary(self) -> Array:
        return joined(self.pieces)

    @cached_property
    def pieces(self) -> list[Array]:
        """Each stretch of boundary once, since dashes drawn twice fill each other's gaps."""
        if self.weights is None:
            pieces = self._curves()
        else:
            pieces = self._edges(self.weights)
        return [piece for piece in pieces if len(piece)]

    def _scores_at(self, points: Array) -> Array:
        scores = self.model.decision_function(points)
        # Gaussians that tie everywhere would otherwise have a boundary made of rounding noise.
        if isinstance(self.model, core.GaussianModel | core.GaussianMixture):
            return scores.round(9)
        return scores

    def _edges(self, weights: Array) -> list[Array]:
        # Measured from the middle of the view, so that an offset costs no precision.
        centre = self.window.centre
        across, up = self.window.span / 2
        centred = Window(-across, across, -up, up)
        rows = np.column_stack(
            [self.model.decision_function([centre])[0], np.atleast_2d(weights)[:, 1:]]
        )
        if self.two:  # the first class scores 0
            rows = np.vstack([np.zeros(3), rows])
        edges = []
        for i, j in combinations(range(len(rows)), 2):
            others = np.delete(rows, [i, j], axis=0)
            ends = clip(segment(rows[i] - rows[j], centred), rows[i] - others).tolist()
            if ends:  # clipping may repeat an end, so take the two outermost
                edges.append(centre + np.array([min(ends), max(ends)]))
        return edges

    def _curves(self) -> list[Array]:
        if self.two:
            return [self._field(self.scores).contour()]
        curves = []
        for k in range(1, len(self.classes)):
            curve = self._field(self.scores[:, k] - self.scores[:, :k].max(axis=1)).contour()
            drawn = ~np.isnan(curve[:, 0])
            if k + 1 < len(self.classes):
                drawn[drawn] = self._scores_at(curve[drawn]).argmax(axis=1) <= k
            curve[~drawn] = np.nan
            curves.append(curve[drawn | np.roll(drawn, 1)])  # of a run of gaps, one is enough
        return curves


def straight_weights(model: core.Classifier) -> Array | None:
    """(w₀, w₁, w₂), or such a row for each class, if the model is linear in x itself."""
    if not isinstance(model, core.LinearFit | core.GaussianModel):
        return None
    if isinstance(model, core.GaussianModel) and not model.shared:
        return None
    if not isinstance(model.features, core.Linear):
        return None
    return model.weights


def _leads(scores: Array) -> Array:
    """Each class's score less its best rival's."""
    if scores.ndim == 1:
        return np.column_stack([-scores, scores])
    second, best = np.partition(scores, -2, axis=1)[:, -2:].T
    return scores - np.where(scores == best[:, None], second[:, None], best[:, None])


def log_odds(scores: Array) -> Array:
    """N × K: each class against all the others, from N × K scores or a two-class g."""
    if scores.ndim == 1:
        return np.column_stack([-scores, scores])
    by_class = np.ascontiguousarray(scores.T)
    odds = np.exp(by_class - by_class.max(axis=0)) + 1e-300
    of_the_others = (1 - np.eye(len(odds))) @ odds
    return np.log(odds / of_the_others).T


def logit(p: float) -> float:
    return math.log(p / (1 - p))


def sigmoid(g: Array) -> Array:
    return np.exp(-np.logaddexp(0, -g))
