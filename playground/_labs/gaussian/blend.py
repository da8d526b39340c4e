"""A fit or a true model, as separate covariances blend into a shared one."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.figures import chart
from playground._draw.marks import dots, path, rings
from playground._draw.numbers import percent
from playground._draw.palette import CLASS_INKS, CLASS_SYMBOLS, MUTED
from playground._draw.window import Window
from playground._labs.gaussian import words
from playground._labs.gaussian.companions import Companions
from playground._labs.gaussian.conic import Conic
from playground._labs.gaussian.model import Fitter, options, priors, slider_prior
from playground._labs.gaussian.plane import Plane
from playground._labs.gaussian.probe import Probe
from playground._labs.gaussian.truth import Truth
from playground._labs.gaussian.working import Working
from playground._labs.kit import Call, Context, Frame, Layer, Script, Story
from playground._labs.kit.training import ERRORS, Training, misclassified
from playground.core import GaussianModel

_STEPS = 20
_SAMPLED = 200


def show(ctx: Context) -> Story:
    blend = Blend(ctx)
    notes = blend.notes
    if blend.samples:
        notes = [*notes, f"Hollow marks: {_SAMPLED} points drawn from the fit, and never fitted."]
    return Story(
        blend.frame,
        _STEPS + 1,
        seconds=0.2,
        continuous=True,
        aliases={f"posterior{k}": f"posterior_{k}" for k in ctx.classes},
        shown={"prior": slider_prior(ctx), "probe": blend.probe.at.tolist()},
        notes=notes,
    )


class Blend:
    def __init__(self, ctx: Context) -> None:
        self.ctx, self.plane = ctx, Plane(ctx)
        self.truth, self.fitter = None, None
        if ctx.knobs["mode"] == "true":
            self.truth = Truth(ctx)
        self.samples = ctx.knobs["sample"] and not self.truth
        self.call: Callable[[float], Call[GaussianModel]]
        if self.truth:
            self.call, self.notes = cache(self.truth.blended), self.truth.notes
        else:
            fitter = Fitter(ctx, *Training(ctx).points, priors=priors(ctx), **options(ctx))
            self.fitter = fitter
            self.call, self.notes = fitter.call, fitter.notes
        separate, shared = self.call(0).fit, self.call(1).fit
        self.probe = Probe(ctx, separate)
        self.companions = Companions(
            ctx,
            self.probe,
            ("shared Σ: a sigmoid", shared.predict_proba),
            lambda: (separate, shared),
            self._error_chart,
        )
        self._probe_marks = self.probe.marks()
        self._errors: dict[int, int] = {}

    def frame(self, step: int) -> Frame:
        blend = step / _STEPS
        model = self.call(blend).fit
        conic = Conic(model, self.probe.pair)
        numbers = {"blend": blend, **conic.numbers, "errors": self._wrong(step)}
        if conic.kind == "circle":
            numbers["radius"] = conic.radius
        handles = self.probe.handles
        if handles:
            numbers |= self.probe.numbers(model)
        if self.truth and step == 0:
            handles = [*self.truth.handles(), *handles]
        staged_only = ["line:cancelling"]
        if step == 0:
            staged_only.append("shared")
        cancelling = words.quadratic_terms(self.ctx, model, conic)
        return Frame(
            *words.blended(self.ctx, model, conic, blend, self._wrong(step)),
            self._layers(model, step),
            lines={**words.lines(self.ctx, conic), "cancelling": [cancelling]},
            panel=self.companions.name,
            companion=self.companions.of(model, step),
            handles=handles,
            staged_only=staged_only,
            caption=f"{percent(blend)} shared",
            numbers=numbers,
            script=lambda: self._script(blend),
            working=lambda: self._working(model, blend).lines(),
        )

    def _working(self, model: GaussianModel, blend: float) -> Working:
        if not self.fitter:
            return Working(self.probe, model, words.true_origin(blend))
        origin = words.estimated(self.ctx, self.fitter, blend)
        return Working(self.probe, model, origin, words.method(self.ctx, blend))

    def _script(self, blend: float) -> Script:
        against, favoured = self.probe.pair
        lines = [
            f"fit = {self.call(blend)}",
            f"A, w, w0 = (term[{favoured}] - term[{against}] for term in fit.terms())",
            f"posteriors = fit.predict_proba([{self.probe.at.tolist()}])[0]",
        ]
        numbers = {"blend": str(blend), "q11": "A[0, 0]", "q12": "2 * A[0, 1]", "q22": "A[1, 1]"}
        numbers |= {"w0": "w0", "w1": "w[0]", "w2": "w[1]", "errors": ERRORS}
        numbers["radius"] = "np.sqrt(w @ w / 4 - w0 * A[0, 0]) / abs(A[0, 0])"
        numbers |= {f"posterior_{k}": f"posteriors[{i}]" for i, k in enumerate(self.ctx.classes)}
        return Script(lines, numbers)

    def _wrong(self, step: int) -> int:
        if step not in self._errors:
            self._errors[step] = int(misclassified(self.ctx, self.call(step / _STEPS).fit).sum())
        return self._errors[step]

    def _layers(self, model: GaussianModel, step: int) -> list[Layer]:
        plane, surface = self.plane, self.plane.surface(model)
        separate, shared, name = [], [], []
        if step > 0:
            separate = self._separate
        if step < _STEPS:
            shared = self._shared
        if step == 0:
            name = plane.named("boundary", surface.boundary, (0.8, 0.8))
        elif step == _STEPS:
            name = plane.named("boundary", surface.boundary, (0.7, 0.2))
        return [
            *plane.shaded(surface),
            ("ellipses", plane.ellipses(model)),
            ("draws", self._sampled(model)),
            ("points", self.ctx.marks),
            ("separate", separate),
            ("shared", shared),
            ("boundary", [*name, surface.outline()]),
            ("means", plane.means(model)),
            ("probe", self._probe_marks),
        ]

    @cached_property
    def _separate(self) -> list[Trace]:
        return self._end(0, "separate", "dot", (0.8, 0.8))

    @cached_property
    def _shared(self) -> list[Trace]:
        return self._end(1, "shared", "dash", (0.7, 0.2))

    def _end(self, blend: int, name: str, dash: str, toward: tuple[float, float]) -> list[Trace]:
        curve = self.plane.surface(self.call(blend).fit).boundary
        line = path(curve, MUTED, width=1.8, dash=dash, name=name)
        return [line, *self.plane.named(f"{name} Σ", curve, toward, MUTED)]

    def _sampled(self, model: GaussianModel) -> list[Trace]:
        if not self.samples:
            return []
        X, y = model.sample(_SAMPLED, seed=self.ctx.knobs["draw"])
        return [
            rings(
                X[y == k], CLASS_INKS[k], size=7, width=1, symbol=CLASS_SYMBOLS[k], uid=f"drawn {k}"
            )
            for k in self.ctx.classes
        ]

    @cached_property
    def _error_curve(self) -> Array:
        return np.array([(100 * step / _STEPS, self._wrong(step)) for step in range(_STEPS + 1)])

    def _error_chart(self, step: int) -> Figure:
        curve = self._error_curve
        top = max(curve[:, 1].max(), 1)
        marks = [path(curve, width=1.8, hover=True), dots(curve[step], size=11, uid="now")]
        window = Window(-3, 103, -0.07 * top, 1.1 * top)
        return chart(marks, window, "% shared", "misclassified training points", whole="y")
