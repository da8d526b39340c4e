"""The fit to the user's points, as separate covariances blend into a shared one."""

from functools import cached_property

import numpy as np

from playground._draw import Array, Figure, Trace, tex
from playground._draw.figures import chart
from playground._draw.marks import dots, path, rings
from playground._draw.numbers import count, percent
from playground._draw.palette import CLASS_INKS, CLASS_SYMBOLS, MUTED
from playground._draw.window import Window
from playground._labs.gaussian import fitting
from playground._labs.gaussian.companions import Companions
from playground._labs.gaussian.conic import KINDS, Conic
from playground._labs.gaussian.fitting import Fitter, Model
from playground._labs.gaussian.plane import Plane
from playground._labs.gaussian.probe import Probe
from playground._labs.kit import Context, Frame, Story

_STEPS = 20
_SAMPLED = 200


def show(ctx: Context) -> Story:
    blend = Blend(ctx)
    notes = blend.fitter.notes
    if ctx.knobs["sample"]:
        notes = [*notes, f"Hollow marks: {_SAMPLED} points drawn from the fit, and never fitted."]
    return Story(
        blend.frame,
        _STEPS + 1,
        seconds=0.2,
        continuous=True,
        code=blend.fitter.code(shared=False),
        shown={"prior": fitting.slider_prior(ctx), "probe": blend.probe.at.tolist()},
        notes=notes,
    )


class Blend:
    def __init__(self, ctx: Context) -> None:
        self.ctx, self.plane = ctx, Plane(ctx)
        priors = fitting.priors(ctx).tolist()
        self.fitter = Fitter(ctx, ctx.X, ctx.y, priors=priors, **fitting.options(ctx))
        separate, shared = self.fitter.at(0), self.fitter.at(1)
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
        model = self.fitter.at(blend)
        conic = Conic(model, self.probe.pair)
        numbers = {"blend": blend, **conic.numbers, "errors": self._wrong(step)}
        if conic.kind == "circle":
            numbers["radius"] = conic.radius
        return Frame(
            *self._words(model, conic, step),
            self._marks(model, step),
            formula=self._formula(conic),
            companion=self.companions.of(model, step),
            handles=self.probe.handles,
            caption=f"{percent(blend)} shared",
            numbers=numbers | (self.probe.numbers(model) if self.probe.handles else {}),
        )

    def _wrong(self, step: int) -> int:
        if step not in self._errors:
            guesses = self.fitter.at(step / _STEPS).predict(self.ctx.X)
            self._errors[step] = int((guesses != self.ctx.y).sum())
        return self._errors[step]

    def _marks(self, model: Model, step: int) -> list[Trace]:
        plane = self.plane
        shades, boundary = plane.shaded(model)
        ends = [*(self._separate if step else ()), *(self._shared if step < _STEPS else ())]
        if step == 0:
            ends += plane.named("separate Σ", boundary, (0.8, 0.8))
        elif step == _STEPS:
            ends += plane.named("shared Σ", boundary, (0.7, 0.2))
        return [
            *shades,
            *plane.ellipses(model),
            *(self._sampled(model) if self.ctx.knobs["sample"] else ()),
            *self.ctx.marks,
            *ends,
            path(boundary, name="boundary"),
            *plane.means(model),
            *self._probe_marks,
        ]

    @cached_property
    def _separate(self) -> list[Trace]:
        return self._end(0, "separate", "dot", (0.8, 0.8))

    @cached_property
    def _shared(self) -> list[Trace]:
        return self._end(1, "shared", "dash", (0.7, 0.2))

    def _end(self, blend: int, name: str, dash: str, toward: tuple[float, float]) -> list[Trace]:
        curve = self.plane.boundary(self.fitter.at(blend))
        line = path(curve, MUTED, width=1.8, dash=dash, name=name)
        return [line, *self.plane.named(f"{name} Σ", curve, toward, MUTED)]

    def _sampled(self, model: Model) -> list[Trace]:
        X, y = model.sample(_SAMPLED, seed=self.ctx.knobs["draw"])
        return [
            rings(
                X[y == k], CLASS_INKS[k], size=7, width=1, symbol=CLASS_SYMBOLS[k], uid=f"drawn {k}"
            )
            for k in self.ctx.classes
        ]

    def _words(self, model: Model, conic: Conic, step: int) -> tuple[str, str]:
        ctx, wrong = self.ctx, self._wrong(step)
        errors = f"It gets {wrong:,} of {count(len(ctx.y), 'point')} wrong."
        lead = {0: "Separate covariances", _STEPS: "One shared covariance"}.get(
            step, "Partly shared"
        )
        if len(ctx.classes) > 2:
            one, other = (ctx.names[ctx.classes[i]] for i in sorted(self.probe.pair))
            meet = f"meet in {KINDS[conic.kind]}" if conic.kind in KINDS else "have no boundary"
            detail = f"The probe picks the pair in the formula: {one} and {other}, which {meet}."
            return self._many(model, lead), f"{detail} {errors}"
        if conic.kind == "tie":
            return (
                "The two models are the same: no boundary.",
                "With equal means, covariances and priors, the posterior is 0.5 everywhere.",
            )
        if conic.kind == "none":
            (winner,) = model.predict(model.means[:1] + np.sqrt(model.covariances[0].diagonal()))
            return (
                f"{lead}: no boundary at all.",
                f"Density × prior is greater for class {ctx.names[winner]} everywhere. {errors}",
            )
        if conic.kind == "line":
            lead = lead if step == _STEPS else "Equal covariances"
            why = "The quadratic terms cancel, and the priors only shift the line."
        elif step:
            why = "As the covariances come to agree, the quadratic term goes to zero."
        else:
            why = "Unequal covariances leave a quadratic term, which bends the boundary."
        return f"{lead}: {KINDS[conic.kind]}.", f"{why} {errors}"

    def _many(self, model: Model, lead: str) -> str:
        variances = model.covariances.diagonal(axis1=1, axis2=2)
        scales = np.sqrt(variances[:, :, None] * variances[:, None])
        gaps = np.abs(model.covariances[:, None] - model.covariances) / scales
        alike = (gaps < 1e-9).all(axis=(2, 3))
        if alike.all():
            return "One covariance: every boundary is straight."
        for pair in np.argwhere(np.triu(alike, 1))[:1]:
            one, other = (self.ctx.names[self.ctx.classes[i]] for i in pair)
            return (
                f"Classes {one} and {other} have equal covariances, so only a line can part them."
            )
        return f"{lead}: curved boundaries."

    def _formula(self, conic: Conic) -> list[str]:
        ctx, x = self.ctx, r"\mathbf{x}"
        against, favoured = (ctx.class_tex(ctx.classes[i]) for i in self.probe.pair)
        odds = rf"\ln p({favoured} | {x}) - \ln p({against} | {x})"
        quadratic = tex.combination(conic.quadratic, ["x_1^2", "x_1 x_2", "x_2^2"])
        linear = tex.combination(conic.linear, ["x_1", "x_2"])
        return [
            rf"{ctx.notation.g}({x}) = {odds}",
            _named("quadratic", tex.ink("accent", quadratic if conic.quadratic.any() else "0")),
            _named("linear", linear) + r"\quad" + _named("constant", tex.num(conic.constant)),
            _named("boundary", conic.solved()),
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


def _named(name: str, formula: str) -> str:
    return tex.ink("muted", rf"\text{{{name}}}") + rf"\;\; {formula}"
