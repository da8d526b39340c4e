"""A Gaussian model on the plane: shading, boundary, ellipses and means."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.curves import ellipse
from playground._draw.marks import dots, label, path
from playground._draw.palette import CLASS_COLOURS, CLASS_INKS, INK
from playground._draw.window import Window
from playground._labs.kit import Context, Layer
from playground._labs.kit.surface import Surface
from playground.core import Classifier, GaussianModel

RADIUS = 2  # of each class's ellipse, in standard deviations


def to_the_pixel(marks: list[Trace], window: Window) -> list[Trace]:
    """Without the digits that no screen can show, which are most of a long run's size."""
    across, up = (4 - np.floor(np.log10(window.span))).astype(int).tolist()
    return [mark | {"x": mark["x"].round(across), "y": mark["y"].round(up)} for mark in marks]


class Plane:
    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx

    def surface(self, model: Classifier) -> Surface:
        """Traced even when straight, so that a blend's last frame is drawn like the others."""
        return Surface(self.ctx, model, traced=True)

    def shaded(self, surface: Surface) -> list[Layer]:
        # Of many classes, one can win without reaching the first band, so tint its region too.
        tints = []
        if not surface.two:
            tints = surface.regions(alpha=0.035)
        layers = {"regions": tints, "shading": surface.bands()}
        return [(name, to_the_pixel(marks, self.ctx.window)) for name, marks in layers.items()]

    def ellipses(self, model: GaussianModel) -> list[Trace]:
        return [
            path(ellipse(mean, covariance, RADIUS), CLASS_COLOURS[k], width=1.8, uid=f"ellipse {k}")
            for k, mean, covariance in zip(
                self.ctx.classes, model.means, model.covariances, strict=True
            )
        ]

    def means(self, model: GaussianModel) -> list[Trace]:
        """A cross at each mean, and a name on the ellipse, where points are few."""
        ctx, marks = self.ctx, []
        for k, mean, covariance in zip(ctx.classes, model.means, model.covariances, strict=True):
            reach = RADIUS * covariance[1] / np.sqrt(covariance[1, 1])
            places = [(mean + reach, "top center"), (mean - reach, "bottom center")]
            if mean[1] < model.means[:, 1].mean() - 0.02 * ctx.window.span[1]:
                places.reverse()
            in_view = (place for place in places if ctx.window.holds(place[0], inset=0.12))
            at, side = next(in_view, (mean, "top left"))
            name = ctx.names[k]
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
