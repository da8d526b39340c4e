"""A Gaussian model on the plane: shading, boundary, ellipses and means."""

import numpy as np
from scipy.ndimage import map_coordinates
from scipy.special import logit, softmax

from playground._draw import Array, Trace
from playground._draw.curves import GRID_SIZE, Field, ellipse, leads, regions, shading
from playground._draw.marks import dots, joined, label, path
from playground._draw.palette import CLASS_COLOURS, CLASS_INKS, INK, faint
from playground._draw.window import Window
from playground._labs.gaussian.fitting import Model
from playground._labs.kit import Context

RADIUS = 2  # of each class's ellipse, in standard deviations
_SURE = 1e-12


def to_the_pixel(marks: list[Trace], window: Window) -> list[Trace]:
    """Without the digits that no screen can show, which are most of a long run's size."""
    across, up = (4 - np.floor(np.log10(window.span))).astype(int).tolist()
    return [mark | {"x": mark["x"].round(across), "y": mark["y"].round(up)} for mark in marks]


class Plane:
    def __init__(self, ctx: Context) -> None:
        self.ctx, self.grid = ctx, ctx.window.grid(GRID_SIZE)

    def shaded(self, model: Model) -> tuple[list[Trace], Array]:
        """The regions, deeper where the posterior is higher, and the boundary as a path."""
        window, classes = self.ctx.window, self.ctx.classes
        scores = _settled(model.decision_function(self.grid))
        if scores.ndim == 1:
            bands = shading(leads(scores), window, classes)
            return to_the_pixel(bands, window), _each_once(scores, window)
        # Of many classes, one can win without reaching the first band, so tint its region too.
        tints, boundary = regions(scores, window, classes)
        odds = logit(softmax(scores, axis=1).clip(_SURE, 1 - _SURE))
        pale = [
            tint | {"fillcolor": faint(CLASS_COLOURS[k], 0.035)}
            for tint, k in zip(tints, classes, strict=True)
        ]
        return to_the_pixel([*pale, *shading(odds, window, classes)], window), boundary

    def boundary(self, model: Model) -> Array:
        return self.contest(model.decision_function(self.grid))

    def contest(self, scores: Array) -> Array:
        """Where the best class changes, from scores on the grid."""
        return _each_once(_settled(scores), self.ctx.window)

    def ellipses(self, model: Model) -> list[Trace]:
        return [
            path(ellipse(mean, covariance, RADIUS), CLASS_COLOURS[k], width=1.8, uid=f"ellipse {k}")
            for k, mean, covariance in zip(
                self.ctx.classes, model.means, model.covariances, strict=True
            )
        ]

    def means(self, model: Model) -> list[Trace]:
        """A cross at each mean, and a name on the ellipse, where points are few."""
        ctx, marks = self.ctx, []
        for k, mean, covariance in zip(ctx.classes, model.means, model.covariances, strict=True):
            reach = RADIUS * covariance[1] / np.sqrt(covariance[1, 1])
            places = [(mean + reach, "top center"), (mean - reach, "bottom center")]
            if mean[1] < model.means[:, 1].mean() - 0.02 * ctx.window.span[1]:
                places.reverse()
            in_view = (place for place in places if ctx.window.holds(place[0], inset=0.12))
            at, side = next(in_view, (mean, "top left"))
            name = f"{ctx.names[k]} ({ctx.class_symbol(k)})"
            marks.append(dots(mean, CLASS_INKS[k], size=15, symbol="cross", uid=f"mean {k}"))
            marks.append(label(name, at, CLASS_INKS[k], side=side, gap=4, uid=f"name {k}"))
        return marks

    def named(
        self, text: str, curve: Array, toward: tuple[float, float], ink: str = INK
    ) -> list[Trace]:
        """A label beside the point of a curve that is nearest to these shares of the window."""
        shares = (curve - self.ctx.window.at(0, 0)) / self.ctx.window.span
        steps = np.diff(shares, axis=0)
        usable = (np.abs(shares[1:] - 0.5) < (0.37, 0.4)).all(axis=1) & ~np.isnan(steps[:, 0])
        if not usable.any():
            return []
        nearest = np.where(usable, ((shares[1:] - toward) ** 2).sum(axis=1), np.inf).argmin()
        side = "bottom right" if steps[nearest].prod() > 0 else "top right"
        return [label(text, curve[nearest + 1], ink, side=side, size=13, gap=4)]


def _each_once(scores: Array, window: Window) -> Array:
    """Each stretch of boundary once, since dashes that are drawn twice fill each other's gaps."""
    if scores.ndim == 1:
        return Field(scores, window).contour()
    pieces = []
    for k in range(1, scores.shape[1]):
        curve = Field(scores[:, k] - scores[:, :k].max(axis=1), window).contour()
        if k + 1 < scores.shape[1]:
            later = scores[:, k + 1 :].max(axis=1) - scores[:, : k + 1].max(axis=1)
            cells = np.nan_to_num((curve - window.at(0, 0)) / window.span) * (GRID_SIZE - 1)
            lead = map_coordinates(
                later.reshape(GRID_SIZE, -1), cells.T[::-1], order=1, mode="nearest"
            )
            curve[lead > 0] = np.nan
        # Of a run of gaps, one is enough.
        drawn = ~np.isnan(curve[:, 0])
        pieces.append(curve[drawn | np.roll(drawn, 1)])
    return joined(piece for piece in pieces if len(piece))


def _settled(scores: Array) -> Array:
    """Rounded, or classes that tie everywhere would have a boundary made of noise."""
    return np.round(scores, 9)
