"""A scheme fitted with the chosen learner, and the steps that Play takes through it."""

from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.numbers import count
from playground._labs.kit import Context, Unfit
from playground._labs.kit.layers import sample_rows
from playground._labs.multiclass import hand
from playground._labs.multiclass.rule import Rule, Verdicts

_MOST_POINTS = 2400  # for the learners that iterate
_MOST_UPDATES = 300
_EVERY_UPDATE, _LATER_FRAMES = 45, 15


class Stage(NamedTuple):
    rule: Rule
    caption: str
    update: int | None = None  # of the multiclass perceptron


class Fitted:
    def __init__(self, ctx: Context, scheme: str) -> None:
        self.ctx, self.learner, self.classes = ctx, ctx.knobs["learner"], len(ctx.classes)
        self.by_hand = ctx.knobs["by_hand"] and ctx.knobs["scheme"] == scheme != "machine"
        # Every scheme gives two classes the same one line.
        self.scheme = scheme if self.classes > 2 else "pairs"
        self.animated = self.scheme == "machine" and self.learner == "perceptron"
        self.drop_last = self.scheme == "rest" and ctx.knobs["drop_last"]
        iterates = self.learner in ("logistic", "perceptron")
        self.rows = sample_rows(ctx, _MOST_POINTS if iterates else len(ctx.y))
        self.fit = self._fit(ctx.X[self.rows], ctx.y[self.rows])
        self.moved = hand.moved_lines(ctx, len(self.fit.weights)) if self.by_hand else {}
        self.weights: Array = np.array(self.fit.weights)
        for row, ends in self.moved.items():
            self.weights[row] = hand.line_through(ends)

    @property
    def _recipe(self) -> tuple[str, dict[str, Any]]:
        """The core's name for the learner, and its options."""
        if self.learner == "perceptron":
            return "perceptron", {"max_updates": _MOST_UPDATES, "pocket": not self.animated}
        if self.learner == "fisher" and self.scheme == "machine":
            return "gaussian", {"shared": True, "priors": [1 / self.classes] * self.classes}
        return {"squares": "least_squares"}.get(self.learner, self.learner), {}

    def _fit(self, X: Array, y: Verdicts) -> Any:
        name, options = self._recipe
        learn = partial(getattr(core, name), **options)
        try:
            if self.scheme == "rest":
                return core.one_vs_rest(X, y, learn, drop_last=self.drop_last)
            return core.one_vs_one(X, y, learn) if self.scheme == "pairs" else learn(X, y)
        except core.FitError as error:
            causes = {
                "no_direction": "The two sides of one dichotomy have the same mean.",
                "singular": "Within their classes, the points do not spread in two directions.",
            }
            if error.reason not in causes:
                raise
            remedy = "Add or move a point, or choose another learner."
            raise Unfit("Fisher finds no direction.", f"{causes[error.reason]} {remedy}") from None

    @cached_property
    def stages(self) -> list[Stage]:
        rule, total = partial(Rule, self.scheme, self.classes), len(self.weights)
        if self.animated:
            last = self.fit.updates
            later = np.linspace(min(_EVERY_UPDATE, last), last, _LATER_FRAMES + 1).astype(int)
            updates = sorted({*range(later[0]), *later.tolist()})
            return [Stage(rule(self.fit.history[u]), f"Update {u} of {last}", u) for u in updates]
        first, noun = (1, "Score") if self.scheme == "machine" else (0, "Line")
        return [
            Stage(rule(self.weights[:n], n == total), f"{noun} {n} of {total}")
            for n in range(first, total + 1)
        ]

    @cached_property
    def softmax(self) -> Any:
        """Logistic regression's machine, which fits every point if any machine does."""
        if self.scheme == "machine" and self.learner == "logistic":
            return self.fit
        rows = sample_rows(self.ctx, _MOST_POINTS)
        return core.logistic(self.ctx.X[rows], self.ctx.y[rows])

    @cached_property
    def inseparable(self) -> bool:
        """Whether it is certain that no machine gets every point right."""
        rows = sample_rows(self.ctx, _MOST_POINTS)
        missed = self.softmax.predict(self.ctx.X[rows]) != self.ctx.y[rows]
        return self.softmax.stop != "limit" and bool(missed.any())

    @property
    def code(self) -> str:
        name, options = self._recipe
        given = "".join(f", {key}={value!r}" for key, value in options.items())
        lines, data = [], "X, y"
        if len(self.rows) < len(self.ctx.y):
            lines.append(f"rows = {self.rows.tolist()}")
            data = "X[rows], y[rows]"
        if self.scheme == "machine":
            return "\n".join([*lines, f"fit = core.{name}({data}{given})"])
        scheme = "core.one_vs_rest" if self.scheme == "rest" else "core.one_vs_one"
        dropped = ", drop_last=True" * self.drop_last
        if self.moved:
            weights = f"weights = {self.weights.tolist()}"
            return f"{weights}\nfit = {scheme}_model(weights{dropped}, classes=np.unique(y))"
        learn = f"lambda X, y: core.{name}(X, y{given})" if given else f"core.{name}"
        return "\n".join([*lines, f"fit = {scheme}({data}, {learn}{dropped})"])

    def notes(self) -> list[str]:
        notes, machine = [], self.scheme == "machine"
        stops = [getattr(fit, "stop", "") for fit in ([self.fit] if machine else self.fit.members)]
        if len(self.rows) < len(self.ctx.y):
            notes.append(f"Fitted to {len(self.rows):,} evenly chosen points.")
        if self.moved:
            notes.append(f"{count(len(self.moved), 'line')} set by hand, with ‖w‖ = 1.")
        if "separable" in stops:
            notes.append("Some classes separate, so logistic regression stops short of ‖w‖ = ∞.")
        if machine and self.learner == "fisher":
            notes.append("Fisher's machine: one shared covariance, and equal priors.")
        if self.learner == "perceptron" and not machine and set(stops) != {"converged"}:
            notes.append(f"A run unfinished after {_MOST_UPDATES} updates keeps its best line.")
        if self.animated and len(self.stages) <= self.fit.updates:
            notes.append(f"After update {_EVERY_UPDATE}, Play skips some.")
        return notes
