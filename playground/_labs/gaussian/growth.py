"""Fits to ever larger samples from a known truth, set against the Bayes boundary and error."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from playground._draw import Array, Figure
from playground._draw.curves import ellipse
from playground._draw.figures import chart
from playground._draw.marks import class_dots, dots, label, path
from playground._draw.palette import ACCENT, CLASS_INKS, INK
from playground._draw.window import Window
from playground._labs.gaussian import words
from playground._labs.gaussian.companions import Companions
from playground._labs.gaussian.model import Fitter, options, slider_prior
from playground._labs.gaussian.plane import RADIUS, Plane
from playground._labs.gaussian.probe import Probe
from playground._labs.gaussian.truth import Truth
from playground._labs.gaussian.working import Working
from playground._labs.kit import Context, Frame, Layer, Line, Named, Script, Story, Table, Unfit
from playground._labs.kit.training import misclassified
from playground.core import GaussianModel

_SIZES = (10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 2000, 3000, 5000)
_FEWEST_IN_CLASS = 3
_MOST_SHOWN = 500


def show(ctx: Context) -> Story:
    growth = Growth(ctx)
    return Story(
        growth.frame,
        len(growth.sizes),
        seconds=0.6,
        aliases={"error": "true_error"},
        shown={"prior": slider_prior(ctx), "probe": growth.probe.at.tolist()},
        notes=[*growth.truth.notes, *growth.fitter(0).notes],
    )


class Growth:
    def __init__(self, ctx: Context) -> None:
        self.ctx, self.plane, self.truth = ctx, Plane(ctx), Truth(ctx)
        self.X, self.y = self.truth.mixture.sample(_SIZES[-1], seed=ctx.knobs["draw"])
        self._blend = float(ctx.knobs["shared"])
        self.sizes = [n for n in _SIZES if self._fewest(n) >= _FEWEST_IN_CLASS]
        if not self.sizes:
            raise Unfit(
                "One class is too rare to be drawn.",
                f"It has fewer than {_FEWEST_IN_CLASS} of {_SIZES[-1]:,} draws. "
                "Choose equal priors under More.",
            )
        self._fitters: dict[int, Fitter] = {}
        last = len(self.sizes) - 1
        if self.truth.gaussian:
            self.probe = Probe(ctx, self.truth.mixture.parts)
        else:
            self.probe = Probe(ctx, self.fit(last))
        self.companions = Companions(
            ctx,
            self.probe,
            ("true posterior", self.truth.mixture.predict_proba),
            lambda: [self.fit(step) for step in range(last + 1)],
            self._error_chart,
        )
        self._bayes_error = self.truth.mixture.error()
        self._faint_points = [mark | {"opacity": 0.16} for mark in ctx.marks]

    def _fewest(self, n: int) -> int:
        return int(np.bincount(self.y[:n], minlength=len(self.ctx.names))[self.ctx.classes].min())

    def fitter(self, step: int) -> Fitter:
        if step not in self._fitters:
            n = self.sizes[step]
            drawn = Named("drawn", self.X[:n]), Named("labels", self.y[:n])
            self._fitters[step] = Fitter(self.ctx, *drawn, **options(self.ctx))
        return self._fitters[step]

    def fit(self, step: int) -> GaussianModel:
        return self.fitter(step).at(self._blend)

    def _script(self, step: int) -> Script:
        lines = [
            f"truth = {self.truth.call}",
            f"drawn, labels = truth.sample({self.sizes[step]}, seed={self.ctx.knobs['draw']})",
            f"fit = {self.fitter(step).call(self._blend)}",
        ]
        numbers = {"n": "len(labels)", "true_error": "truth.error(fit)"}
        numbers["bayes_error"] = "truth.error()"
        numbers["training_error"] = "(fit.predict(drawn) != labels).mean()"
        return Script(lines, numbers)

    def frame(self, step: int) -> Frame:
        model, n = self.fit(step), self.sizes[step]
        error, bayes = self.truth.mixture.error(model), self._bayes_error
        training = float(misclassified(replace(self.ctx, X=self.X[:n], y=self.y[:n]), model).mean())
        rows = [
            ["The fit, on new points", words.tenths(error)],
            ["Bayes error, the least possible", words.tenths(bayes)],
            ["The fit, on its own sample", words.tenths(training)],
        ]
        detail = words.outlook(self.ctx, error - bayes, last=n == self.sizes[-1])
        if n > _MOST_SHOWN:
            detail += f" The first {_MOST_SHOWN} are shown."
        drawn = model
        if self.ctx.working:
            drawn = self._worked(model)
        return Frame(
            f"{n:,} draws: {words.tenths(error)} error; Bayes has {words.tenths(bayes)}.",
            detail,
            self._layers(drawn, min(n, _MOST_SHOWN)),
            lines={"errors": [Table(["", "error"], rows, [INK, ACCENT])]},
            panel=self.companions.name,
            companion=self.companions.of(model, step),
            handles=[*self.truth.handles(), *self.probe.handles],
            caption=f"N = {n:,}",
            numbers={"n": n, "true_error": error, "bayes_error": bayes, "training_error": training},
            script=lambda: self._script(step),
            working=lambda: self._working(step),
        )

    def _worked(self, fit: GaussianModel) -> GaussianModel:
        """The model that the Working is about, and that the plane shows while it is open."""
        if self.truth.gaussian:
            return self.truth.mixture.parts
        return fit

    def _working(self, step: int) -> Iterator[Line]:
        model = self._worked(self.fit(step))
        if self.truth.gaussian:
            return Working(self.probe, model, words.true_origin(0)).lines()
        origin = words.estimated(self.ctx, self.fitter(step), self._blend)
        return Working(self.probe, model, origin, words.method(self.ctx, self._blend)).lines()

    def _layers(self, model: GaussianModel, shown: int) -> list[Layer]:
        X = self.X[:shown]
        y = self.y[:shown]
        surface = self.plane.surface(model)
        draws = [
            class_dots(X[y == k], k, name=self.ctx.names[k], crowd=5 * shown)
            for k in self.ctx.classes
        ]
        return [
            *self.plane.shaded(surface),
            ("points", self._faint_points),
            ("draws", draws),
            ("ellipses", self.plane.ellipses(model)),
            ("boundary", [surface.outline()]),
            *self._known,
            ("boundary", self.plane.named("fitted", surface.boundary, (0.7, 0.2))),
        ]

    @cached_property
    def _known(self) -> list[Layer]:
        """What no sample changes."""
        plane, truth, parts = self.plane, self.truth, self.truth.mixture.parts
        rims = []
        if truth.gaussian:
            bayes, means = plane.surface(parts), plane.means(parts)
            for k, mean, spread in zip(
                self.ctx.classes, parts.means, parts.covariances, strict=True
            ):
                rim = ellipse(mean, spread, RADIUS)
                rims.append(path(rim, CLASS_INKS[k], width=1.5, dash="dot", name=f"true {k}"))
        else:
            bayes = plane.surface(truth.mixture)
            means = plane.means(self.fit(len(self.sizes) - 1))
        return [
            ("probe", self.probe.marks()),
            ("truth", rims),
            ("bayes", [bayes.outline("bayes", ACCENT, 2.2, "dash")]),
            ("means", means),
            ("bayes", plane.named("Bayes", bayes.boundary, (0.8, 0.8), ACCENT)),
        ]

    @cached_property
    def _error_curve(self) -> Array:
        errors = [100 * self.truth.mixture.error(self.fit(step)) for step in range(len(self.sizes))]
        return np.column_stack([np.log10(self.sizes), errors])

    def _error_chart(self, step: int) -> Figure:
        curve, bayes = self._error_curve, 100 * self._bayes_error
        gap = max(curve[:, 1].max() - bayes, 1)
        window = Window(0.9, 3.8, bayes - 0.22 * gap, bayes + 1.1 * gap)
        marks = [
            path([(window.left, bayes), (window.right, bayes)], ACCENT, width=1.8, dash="dash"),
            label("Bayes error", (1, bayes), ACCENT, side="bottom right", size=12, gap=2),
            path(curve, width=1.8, name="errors"),
            dots(curve[step], size=11, uid="now"),
        ]
        ticks = {float(np.log10(n)): f"{n:,}" for n in (10, 30, 100, 300, 1000, 5000)}
        return chart(marks, window, "draws", "% error on new points", x_ticks=ticks)
