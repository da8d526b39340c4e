"""Beside the plane: the slice, Bayes' rule, the moments, or the model as surfaces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.figures import chart
from playground._draw.marks import area, dots, label, path
from playground._draw.numbers import number, row, tidy
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, INK, MUTED, faint
from playground._draw.space import low_space, surface, two_sided
from playground._draw.window import Window
from playground._labs.gaussian.model import first_class
from playground._labs.gaussian.plane import to_the_pixel
from playground._labs.gaussian.probe import Probe
from playground._labs.kit import LATER, Companion, Context, Table
from playground.core import GaussianModel

_HILL_HEIGHT = 0.7
_LOG_REACH, _FAR_LOG = 14, 100
_RENAMED = {"error": "errors", "surface": "heights"}


@dataclass
class Companions:
    ctx: Context
    probe: Probe
    reference: tuple[str, Callable[[Array], Array]]  # posteriors to set beside the slice's
    tallest: Callable[[], Sequence[GaussianModel]]  # the models that fix the height of the 3-D box
    errors: Callable[[int], Figure]

    @property
    def name(self) -> str:
        return str(_RENAMED.get(self.ctx.knobs["view"], self.ctx.knobs["view"]))

    def of(self, model: GaussianModel, step: int) -> Companion:
        view = self.ctx.knobs["view"]
        if view == "slice" and self.ctx.knobs["curves"] == "logs":
            return self._logs(model)
        if view == "slice":
            return self._slice(model)
        if view == "probe":
            return self.probe.bayes_rule(model)
        if view == "moments":
            return [self._moments(model)]
        if self.ctx.live:
            return LATER
        if view == "error":
            return self.errors(step)
        return self._surfaces(model)

    def _slice(self, model: GaussianModel) -> Figure:
        """Each hill is density × prior, and a posterior is that hill's share of them all."""
        ctx = self.ctx
        points, axis = self.probe.slice()
        along = points[:, axis]
        posteriors = model.predict_proba(np.vstack([points, self.probe.at]))
        logs = model.log_density(points) + np.log(model.priors)
        hills = _HILL_HEIGHT * np.exp(logs - logs.max())
        low, high = ctx.window[2 * axis : 2 * axis + 2]
        marks = []
        for i, k in enumerate(ctx.classes):
            outline = np.vstack([(low, 0), np.column_stack([along, hills[:, i]]), (high, 0)])
            marks.append(area(outline, faint(CLASS_COLOURS[k], 0.25), uid=f"hill {k}"))
        across = f"{ctx.axes[axis]}, along the slice"
        if ctx.knobs["curves"] == "hills":
            return self._hills(marks, np.column_stack([along, hills]), across)
        curves, title = list(range(len(ctx.classes))), "posteriors"
        if len(ctx.classes) == 2:
            first = first_class(ctx)
            curves, title = (
                [first],
                f"p({ctx.short_name(ctx.classes[first])}|x) = σ({ctx.notation.g})",
            )
        for i in curves:
            k, curve = ctx.classes[i], np.column_stack([along, posteriors[:-1, i]])
            marks.append(path(curve, CLASS_COLOURS[k], uid=f"posterior {k}"))
            marks.append(dots([self.probe.at[axis], posteriors[-1, i]], ACCENT, uid=f"probe {k}"))
        title += "; hills are density × prior"
        window = Window(low, high, -0.04, 1.08)
        ticks = {0.0: "0", 0.5: "0.5", 1.0: "1"}
        marks = [*self._reference, *to_the_pixel(marks, window)]
        return chart(marks, window, across, title, y_ticks=ticks)

    def _hills(self, areas: list[Trace], table: Array, across: str) -> Figure:
        """With each one's height at the probe. The table has places, and then a column a class."""
        along, place = table[:, 0], self.probe.at[self.probe.slice()[1]]
        window = Window(along[0], along[-1], -0.04, 1.15 * _HILL_HEIGHT)
        marks = [*areas, path([(place, 0), (place, window.top)], ACCENT, width=1.2)]
        for k, hill in zip(self.ctx.classes, table[:, 1:].T, strict=True):
            marks.append(dots((place, np.interp(place, along, hill)), CLASS_COLOURS[k]))
        return chart(marks, window, across, "density × prior", y_ticks={})

    def _logs(self, model: GaussianModel) -> Figure:
        """Each hill's logarithm is a parabola, and g is the gap between two of them."""
        ctx = self.ctx
        points, axis = self.probe.slice()
        logs = model.log_density(points) + np.log(model.priors)
        against, favoured = self.probe.pair
        gap = logs[:, favoured] - logs[:, against]
        window = Window(points[0, axis], points[-1, axis], -_LOG_REACH, 0.6 * _LOG_REACH)
        curves = [(ctx.notation.g, INK, gap)]
        for k, heights in zip(ctx.classes, logs.T, strict=True):
            curves.append((ctx.short_name(k), CLASS_INKS[k], heights))
        marks = []
        for i, (name, ink, heights) in enumerate(curves):
            curve = np.column_stack([points[:, axis], heights.clip(-_FAR_LOG, _FAR_LOG)])
            marks.append(path(curve, ink, width=2, uid=f"log {i}"))
            highest = np.abs(curve[:, 1] - 0.4 * _LOG_REACH).argmin()
            if window.holds(curve[highest]):
                marks.append(label(name, curve[highest], ink, side="top center", size=13, gap=3))
        across = f"{ctx.axes[axis]}, along the slice"
        return chart(marks, window, across, "ln(density × prior)")

    @cached_property
    def _reference(self) -> list[Trace]:
        if len(self.ctx.classes) > 2:
            return []
        name, posteriors = self.reference
        points, axis = self.probe.slice()
        curve = np.column_stack([points[:, axis], posteriors(points)[:, 1]])
        if np.ptp(curve[:, 1]) < 1e-9:
            return []
        side = "top left" if curve[-1, 1] > curve[0, 1] else "top right"
        at = curve[np.abs(curve[:, 1] - 0.75).argmin()]
        return [
            path(curve, MUTED, width=1.5, dash="dash", name="reference"),
            label(name, at, MUTED, side=side, size=12, gap=3),
        ]

    def _moments(self, model: GaussianModel) -> Table:
        ctx, rows = self.ctx, []
        moments = zip(ctx.classes, model.priors, model.means, model.covariances, strict=True)
        for k, prior, mean, covariance in moments:
            spread = np.sqrt(covariance.diagonal())
            entries = tidy(covariance, np.outer(spread, spread))[np.triu_indices(2)]
            rows.append(
                [ctx.names[k], number(prior), row(tidy(mean, spread)), *map(number, entries)]
            )
        header = ["class", "prior", "μ", "Σ₁₁", "Σ₁₂", "Σ₂₂"]
        return Table(header, rows, [CLASS_INKS[k] for k in ctx.classes])

    @cached_property
    def _peak(self) -> float:
        return max(float(_weighted(model, model.means).max()) for model in self.tallest())

    def _surfaces(self, model: GaussianModel) -> Figure:
        ctx = self.ctx
        size = 44 if len(ctx.classes) <= 3 else 24
        grid = ctx.window.grid(size)
        if ctx.knobs["surface"] == "posterior":
            heights = model.predict_proba(grid)
            top = 1.0
            title = "posterior"
        else:
            heights = _weighted(model, grid)
            top = self._peak
            title = "p(x, class)"
        # A sheet sinks a little where it loses, so that the floor shows the winner's colour.
        losing = heights < heights.max(axis=1, keepdims=True)
        heights[losing & (heights < 0.01 * top)] -= 0.01 * top
        heights = heights.round(4 - int(np.floor(np.log10(top))))
        sheets = [
            surface(
                np.column_stack([grid, height]).reshape(size, size, 3),
                CLASS_COLOURS[k],
                opacity=1,
                uid=f"surface {k}",
            )
            for k, height in zip(ctx.classes, heights.T, strict=True)
        ]
        if ctx.knobs["surface"] == "posterior" and len(sheets) == 2:
            # One posterior says it all, and the other would hide it.
            sheets = [two_sided(sheets[1], heights[:, 1] - 0.5, ctx.classes)]
            title = f"p({ctx.short_name(ctx.classes[1])}|x)"
        ranges = [ctx.window[:2], ctx.window[2:], (-0.02 * top, 1.05 * top)]
        # A grid needs only its first row and column.
        sheets = [s | {"x": s["x"][0].copy(), "y": s["y"][:, 0].copy()} for s in sheets]
        return low_space(sheets, ranges, [*ctx.axes, title], eye=(0.75, -2.1, 0.7), aim=-0.38)


def _weighted(model: GaussianModel, points: Array) -> Array:
    return np.exp(model.log_density(points)) * model.priors
