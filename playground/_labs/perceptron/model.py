"""The perceptron's run on a scene, and what else the core can say about those points."""

from functools import cached_property

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.numbers import tidy
from playground._labs.kit import Call, Context, Named
from playground._labs.kit.learners import PERCEPTRON
from playground._labs.kit.training import Marked, Training, signs

LONGEST_RUN = 1000
_OTHER_RUNS = 12
_GIVEN_TIES = {"wrong": 0, "negative": -1, "positive": 1}  # the target that g = 0 suits


class Run:
    def __init__(self, ctx: Context) -> None:
        self.ctx, knobs = ctx, ctx.knobs
        self.targets = signs(ctx.y, ctx.pair[1])
        self.inputs = np.column_stack([np.full(len(ctx.y), float(knobs["bias"])), ctx.X])
        # A column tₙ x̃ₙ for each point, which is the quick way round for a long run.
        self.signed = np.ascontiguousarray(self.targets * self.inputs.T)
        self.learner = PERCEPTRON.using(
            rate=knobs["rate"],
            start=list(knobs["start"]) or None,
            max_updates=knobs["limit"],
            bias=knobs["bias"],
            pocket=False,
        )
        if knobs["ties"] != "wrong":
            self.learner = self.learner.using(ties=knobs["ties"])
        ordered = self.learner
        if knobs["order"] == "shuffled":
            order = np.random.default_rng(0).permutation(len(ctx.y))
            text = "np.random.default_rng(0).permutation(len(y))"
            ordered = ordered.using(order=Named(text, order))
        self.call = Training(ctx).call(ordered)
        self.fit, self.last = self.call.fit, self.call.fit.updates

    @cached_property
    def history(self) -> Array:
        """The weights after each update, where sums that cancel by hand show as zero."""
        history = self.fit.history
        return tidy(history, np.abs(history).max(axis=0))

    @property
    def has_own_start(self) -> bool:
        return bool(self.fit.history[0].any())

    def latest_point(self, step: int) -> int:
        """The one that made this update, or the first point before any has."""
        if step == 0:
            return 0
        return int(self.fit.visited[step - 1])

    def margins(self, step: int) -> Array:
        """t·g for each point."""
        weights = self.history[step]
        return tidy(weights @ self.signed, np.abs(weights) @ np.abs(self.signed))

    def wrong(self, step: int) -> Marked:
        margins, forgiven = self.margins(step), _GIVEN_TIES[self.ctx.knobs["ties"]]
        return (margins < 0) | ((margins == 0) & (self.targets != forgiven))

    def after(self, step: int) -> Call[core.LinearFit]:
        weights = Named(f"run.history[{step}]", self.fit.history[step])
        return Call(core.linear_machine, weights, classes=self.ctx.pair)

    @cached_property
    def separability(self) -> core.Separability:
        return core.separability(self.ctx.X, self.ctx.y, bias=self.ctx.knobs["bias"])

    @cached_property
    def bound(self) -> float | None:
        """(R/γ)², which holds only from a zero start."""
        if self.has_own_start:
            return None
        return core.perceptron_bound(self.ctx.X, self.ctx.y, bias=self.ctx.knobs["bias"])

    @cached_property
    def other_solutions(self) -> list[Array]:
        """Where runs from other starts, in other orders, converge."""
        if self.separability.kind != "complete":
            return []
        ctx, rng = self.ctx, np.random.default_rng(1)
        size = ctx.knobs["rate"] * np.abs(self.inputs).max(axis=0)
        starts = [self.learner.using(start=size * rng.normal(size=3)) for _ in range(_OTHER_RUNS)]
        fits = [s.using(order=rng.permutation(len(ctx.y))).on(ctx.X, ctx.y).fit for s in starts]
        return [fit.weights for fit in fits if fit.stop == "converged"]
