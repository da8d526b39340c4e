"""Fits to ever larger samples from a known truth, set against the Bayes boundary and error."""

from functools import cached_property

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.curves import ellipse
from playground._draw.figures import chart
from playground._draw.marks import class_dots, dots, label, path
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, CLASS_INKS, INK
from playground._draw.window import Window
from playground._labs.gaussian import fitting
from playground._labs.gaussian.companions import Companions
from playground._labs.gaussian.fitting import Fitter, Model
from playground._labs.gaussian.plane import RADIUS, Plane
from playground._labs.gaussian.probe import Probe
from playground._labs.gaussian.truth import Truth
from playground._labs.kit import Context, Frame, Story, Table, Unfit

_SIZES = (10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 2000, 3000, 5000)
_FEWEST_IN_CLASS = 3
_MOST_SHOWN = 500
_CLOSE = 0.003  # an excess error that counts as none


def show(ctx: Context) -> Story:
    growth = Growth(ctx)
    return Story(
        growth.frame,
        len(growth.sizes),
        seconds=0.6,
        code=growth.code(),
        shown={"prior": fitting.slider_prior(ctx), "probe": growth.probe.at.tolist()},
        notes=[*growth.truth.notes, *growth.fitter(0).notes],
    )


class Growth:
    def __init__(self, ctx: Context) -> None:
        self.ctx, self.plane, self.truth = ctx, Plane(ctx), Truth(ctx)
        self.X, self.y = self.truth.sample(_SIZES[-1])
        self.sizes = [n for n in _SIZES if self._fewest(n) >= _FEWEST_IN_CLASS]
        if not self.sizes:
            raise Unfit(
                "One class is too rare to be drawn.",
                f"It has fewer than {_FEWEST_IN_CLASS} of {_SIZES[-1]:,} draws. "
                "Choose equal priors under More.",
            )
        self._fitters: dict[int, Fitter] = {}
        last = len(self.sizes) - 1
        self.probe = Probe(ctx, self.truth.mixture if self.truth.gaussian else self.fit(last))
        self.companions = Companions(
            ctx,
            self.probe,
            ("true posterior", self.truth.posteriors),
            lambda: [self.fit(step) for step in range(last + 1)],
            self._error_chart,
        )
        self._bayes_error = self.truth.error()
        self._own = [mark | {"opacity": 0.16} for mark in ctx.marks]

    def _fewest(self, n: int) -> int:
        return int(np.bincount(self.y[:n], minlength=len(self.ctx.names))[self.ctx.classes].min())

    def fitter(self, step: int) -> Fitter:
        if step not in self._fitters:
            n, options = self.sizes[step], fitting.options(self.ctx)
            self._fitters[step] = Fitter(self.ctx, self.X[:n], self.y[:n], **options)
        return self._fitters[step]

    def fit(self, step: int) -> Model:
        return self.fitter(step).at(float(self.ctx.knobs["shared"]))

    def code(self) -> str:
        mixture, last = self.truth.mixture, len(self.sizes) - 1
        given = (mixture.means, mixture.covariances, mixture.priors)
        return "\n".join(
            [
                f"truth = core.gaussian_model({', '.join(str(a.tolist()) for a in given)})",
                f"drawn, parts = truth.sample({self.sizes[last]}, seed={self.ctx.knobs['draw']})",
                f"labels = np.array({self.truth.labels.tolist()})[parts]",
                self.fitter(last).code(self.ctx.knobs["shared"], "drawn, labels"),
            ]
        )

    def frame(self, step: int) -> Frame:
        model, n = self.fit(step), self.sizes[step]
        error, bayes = self.truth.error(model), self._bayes_error
        training = float((model.predict(self.X[:n]) != self.y[:n]).mean())
        rows = [
            ["The fit, on new points", _percent(error)],
            ["Bayes error, the least possible", _percent(bayes)],
            ["The fit, on its own sample", _percent(training)],
        ]
        shown = f" The first {_MOST_SHOWN} are shown." if n > _MOST_SHOWN else ""
        return Frame(
            f"{n:,} draws: {_percent(error)} error; Bayes has {_percent(bayes)}.",
            self._outlook(step, error - bayes) + shown,
            self._marks(model, min(n, _MOST_SHOWN)),
            formula=[Table(["", "error"], rows, [INK, ACCENT])],
            companion=self.companions.of(model, step),
            handles=[*self.truth.handles(), *self.probe.handles],
            caption=f"N = {n:,}",
            numbers={"n": n, "error": error, "bayes_error": bayes, "training_error": training},
        )

    def _outlook(self, step: int, excess: float) -> str:
        knobs = self.ctx.knobs
        if excess < _CLOSE:
            return "The fit is almost as good as knowing the truth. What error remains is overlap."
        if step < len(self.sizes) - 1:
            return "The solid boundary is fitted to the draws; the dashed one knows the truth."
        if not self.truth.gaussian:
            return "The classes are not Gaussian, so more data cannot close the gap."
        if knobs["shared"] or knobs["shape"] != "full":
            return "This form of covariance cannot match the truth, however much data there is."
        return "The model has the right form, so the gap goes on closing as the sample grows."

    def _marks(self, model: Model, shown: int) -> list[Trace]:
        X, y = self.X[:shown], self.y[:shown]
        shades, boundary = self.plane.shaded(model)
        return [
            *shades,
            *self._own,
            *(
                class_dots(X[y == k], k, name=self.ctx.names[k], crowd=5 * shown)
                for k in self.ctx.classes
            ),
            *self.plane.ellipses(model),
            path(boundary, name="boundary"),
            *self._known,
            *self.plane.named("fitted", boundary, (0.7, 0.2)),
        ]

    @cached_property
    def _known(self) -> list[Trace]:
        """What no sample changes."""
        plane, truth, marks = self.plane, self.truth, self.probe.marks()
        if truth.gaussian:
            means, covariances = truth.mixture.means, truth.mixture.covariances
            curve = plane.boundary(truth.mixture)
            for k, mean, covariance in zip(self.ctx.classes, means, covariances, strict=True):
                outline = ellipse(mean, covariance, RADIUS)
                marks.append(path(outline, CLASS_INKS[k], width=1.5, dash="dot", name=f"true {k}"))
        else:
            curve = plane.contest(np.log(truth.posteriors(plane.grid) + 1e-300))
        bayes = path(curve, ACCENT, width=2.2, dash="dash", name="bayes")
        return [
            *marks,
            bayes,
            *plane.means(truth.mixture if truth.gaussian else self.fit(len(self.sizes) - 1)),
            *plane.named("Bayes", curve, (0.8, 0.8), ACCENT),
        ]

    @cached_property
    def _error_curve(self) -> Array:
        errors = [100 * self.truth.error(self.fit(step)) for step in range(len(self.sizes))]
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


def _percent(share: float) -> str:
    """To the tenth of a per cent, which is as far as the integration is good."""
    return f"{number(round(100 * share, 1))}%"
