"""A frame for each of the learner's steps, or one that says why there are none."""

from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from playground import core
from playground._draw import Array, tex
from playground._labs.kit import Call, Context, Frame, Names, Script, Story, Term, Unfit
from playground._labs.kit.calls import weight_expressions, weight_numbers
from playground._labs.kit.surface import Surface
from playground._labs.kit.training import ERRORS, misclassified
from playground._labs.own import words
from playground._labs.own.model import Ours, are_one_line, estimator_fit, line_fit, step_numbers
from playground._labs.own.plane import Plane
from playground._labs.own.working import working
from playground._learner import Failure, Run
from playground._learner.given import Given, Outcome

NAMES = Names(
    layers=(
        *("regions", "boundary", "points", "mistakes"),
        Term("beside", "Our method", "The boundary of the method that yours is compared with."),
    ),
    lines=("discriminant",),
    numbers=(
        *("step", "w{j}", "errors"),
        Term("our_errors", "Our errors", "How many points the method beside yours gets wrong."),
    ),
)
# An estimator's boundary may be known only by its labels, which needs a fine grid.
_GRID, _GRID_IN_A_DRAG = 240, 100


def show_without_learner(ctx: Context) -> Story:
    story = _only_points(ctx, *words.NO_LEARNER)
    return replace(story, idle=("beside", "signs"), hint="Take the points to any other lab.")


def show(given: Given, ctx: Context) -> Story:
    signed = given.needs_signs or (ctx.knobs["signs"] and not given.is_estimator)
    idle = ["leave"]
    if given.is_estimator or given.needs_signs:
        idle.append("signs")
    try:
        ctx.need_two_classes()
    except Unfit as unfit:
        story = _only_points(ctx, unfit.headline, unfit.detail)
        return replace(story, idle=idle, hint=words.BEFORE_POINTS)
    y = np.searchsorted(ctx.classes, ctx.y)
    if signed:
        y = 2 * y - 1
    outcome = given.outcome(ctx.X, y, in_a_drag=ctx.live)
    if outcome is None:
        return replace(_only_points(ctx, *words.TOO_SLOW), idle=idle)
    try:
        story = _Frames(given, ctx).story(outcome)
    except Failure as failure:
        story = replace(_only_points(ctx, *words.failed(failure)), hint=words.AFTER_FAILURE)
    return replace(
        story, idle=idle, notes=[*story.notes, *words.notes(given, outcome, signed=signed)]
    )


def _only_points(ctx: Context, headline: str, detail: str) -> Story:
    only = Frame(headline, detail, [("points", ctx.marks)])
    return Story(lambda _: only)


class _Beside(NamedTuple):
    """Our method's part of a frame."""

    detail: str = ""
    title: str = ""
    surface: Surface | None = None
    errors: int | None = None


class _Frames:
    def __init__(self, given: Given, ctx: Context) -> None:
        self.given, self.ctx, self.plane = given, ctx, Plane(ctx)

    def story(self, outcome: Outcome) -> Story:
        """Raises `Failure` if the learner failed, or does so when it is asked to predict."""
        ctx, result = self.ctx, outcome.result
        if isinstance(result, Failure):
            raise result.with_traceback(None)
        notes = words.our_notes(self._ours)
        if isinstance(result, Run):
            length = len(result.steps)
            seconds = float(np.clip(20 / length, 0.08, 1.1))
            return Story(partial(self._of_run, result), length, seconds=seconds, notes=notes)
        size = _GRID_IN_A_DRAG if ctx.live else _GRID
        only = self._frame(Surface(ctx, estimator_fit(ctx, result), size), self._our_end)
        return Story(lambda _: only, notes=notes)

    def _of_run(self, run: Run, index: int) -> Frame:
        ctx, weights, steps = self.ctx, run.steps[index], step_numbers(run)
        step, surface = steps[index], Surface(ctx, line_fit(ctx, weights))
        if step == steps[-1]:
            frame = self._frame(surface, self._our_end, weights)
        else:
            frame = self._frame(surface, self._ours_after(step), weights, step)
        numbers, caption = {**weight_numbers(weights), **frame.numbers}, ""
        if run.is_history:
            numbers, caption = {"step": step, **numbers}, f"Step {step:,} of {steps[-1]:,}"
        g = tex.combination(weights, ["", "x_1", "x_2"])
        return replace(
            frame,
            lines={"discriminant": [f"{ctx.notation.g} = {g}"]},
            caption=caption,
            numbers=numbers,
            script=partial(_script, ctx, weights),
        )

    def _frame(
        self, yours: Surface, beside: _Beside, weights: Array | None = None, step: int | None = None
    ) -> Frame:
        ctx, called = self.ctx, yours.model.predict(self.ctx.X)
        wrong = called != ctx.y
        errors = int(wrong.sum())
        numbers, detail = {"errors": errors}, beside.detail
        if beside.errors is not None:
            numbers["our_errors"] = beside.errors
        if beside.surface and are_one_line(yours, beside.surface):
            detail = words.same_line(beside.title)
        return Frame(
            words.score(self.given, errors, len(ctx.y), step),
            detail,
            self.plane.layers(yours, wrong, beside.surface, beside.title),
            numbers=numbers,
            working=partial(working, ctx, called, weights),
        )

    @cached_property
    def _ours(self) -> Ours | None:
        if self.ctx.knobs["beside"] == "none":
            return None
        return Ours(self.ctx)

    @cached_property
    def _our_end(self) -> _Beside:
        ours = self._ours
        if ours is None:
            return _Beside()
        if ours.fit is None:
            return _Beside(f"{ours.method.title}: {ours.excuse.removesuffix('.')}.")
        return self._beside(ours.method.title, ours.fit, under_way=False)

    def _ours_after(self, step: int) -> _Beside:
        ours = self._ours
        weights = ours.weights_under_way(step) if ours else None
        if ours is None or weights is None:
            return self._our_end
        return self._beside(ours.method.title, line_fit(self.ctx, weights), under_way=True)

    def _beside(self, title: str, fit: core.Classifier, *, under_way: bool) -> _Beside:
        errors = int(misclassified(self.ctx, fit).sum())
        detail = words.our_score(title, errors, under_way=under_way)
        return _Beside(detail, title, Surface(self.ctx, fit), errors)


def _script(ctx: Context, weights: Array) -> Script:
    """It holds the weights that the learner gave, and none of its code."""
    call = Call(core.linear_machine, weights, classes=ctx.classes)
    return Script([f"fit = {call}"], {"errors": ERRORS, **weight_expressions(weights)})
