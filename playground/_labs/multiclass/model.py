"""A scheme fitted with the chosen learner, and the steps that Play takes through it."""

from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from playground import core
from playground._draw.numbers import count
from playground._labs.kit import Call, Context, Unfit
from playground._labs.kit.learners import (
    FISHER,
    LOGISTIC,
    MOST_UPDATES,
    PERCEPTRON,
    SHARED,
    SVM,
    learner_named,
    stop_of,
    weights_of,
)
from playground._labs.kit.training import Training
from playground._labs.multiclass import hand
from playground._labs.multiclass.rule import Rule

_MOST_POINTS = 2400  # for the learners that iterate
_EVERY_UPDATE, _LATER_FRAMES = 45, 15


class Moment(NamedTuple):
    rule: Rule
    caption: str
    update: int | None = None  # of the multiclass perceptron


class Fitted:
    def __init__(self, ctx: Context, scheme: str) -> None:
        self.ctx, self.classes = ctx, len(ctx.classes)
        self.learner = learner_named(ctx.knobs["learner"])
        self.by_hand = (
            ctx.knobs["by_hand"] and scheme == ctx.knobs["scheme"] and scheme != "machine"
        )
        self.scheme = scheme
        if self.classes == 2:  # every scheme gives two classes the same one line
            self.scheme = "pairs"
        self.drop_last = self.scheme == "rest" and ctx.knobs["drop_last"]
        most = _MOST_POINTS if self.learner.iterates else None
        self.training = Training(ctx, most)
        self.rows, self.call = self.training.rows, self._call()
        self.fit = self._fit()
        # The multiclass perceptron's, which Play shows update by update.
        self.run: core.PerceptronFit | None = None
        if isinstance(self.fit, core.PerceptronFit):
            self.run = self.fit
        self.weights = np.array(weights_of(self.fit))
        self.moved = {}
        if self.by_hand:
            self.moved = hand.moved_lines(ctx, len(self.weights))
        for row, ends in self.moved.items():
            self.weights[row] = hand.line_through(ends)

    def _call(self) -> Call[core.Classifier]:
        learner, points = self.learner, self.training.points
        if self.scheme == "rest":
            return Call(core.one_vs_rest, *points, learner.as_argument, drop_last=self.drop_last)
        if self.scheme == "pairs":
            return Call(core.one_vs_one, *points, learner.as_argument)
        if learner is SVM:
            return Call(core.one_vs_rest, *points, learner.as_argument)
        if learner is FISHER:
            return SHARED.using(priors=[1 / self.classes] * self.classes).on(*points)
        if learner is PERCEPTRON:
            return learner.using(pocket=False).on(*points)
        return learner.on(*points)

    def _fit(self) -> core.Classifier:
        try:
            return self.call.fit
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
    def moments(self) -> list[Moment]:
        rule, total = partial(Rule, self.scheme, self.classes), len(self.weights)
        run = self.run
        if run:
            last = run.updates
            later = np.linspace(min(_EVERY_UPDATE, last), last, _LATER_FRAMES + 1).astype(int)
            updates = sorted({*range(later[0]), *later.tolist()})
            return [Moment(rule(run.history[u]), f"Update {u} of {last}", u) for u in updates]
        first, noun = 0, "Line"
        if self.scheme == "machine":
            first, noun = 1, "Score"
        return [
            Moment(rule(self.weights[:n], n == total), f"{noun} {n} of {total}")
            for n in range(first, total + 1)
        ]

    @cached_property
    def _softmax(self) -> tuple[Training, core.LogisticFit]:
        """Logistic regression's machine, which fits every point if any machine does."""
        if isinstance(self.fit, core.LogisticFit):
            return self.training, self.fit
        training = Training(self.ctx, _MOST_POINTS)
        return training, training.call(LOGISTIC).fit

    @property
    def softmax(self) -> core.LogisticFit:
        return self._softmax[1]

    @cached_property
    def inseparable(self) -> bool:
        """Whether it is certain that no machine gets every point right."""
        training, fit = self._softmax
        return fit.stop != "limit" and training.tally(fit).training_errors > 0

    def notes(self) -> list[str]:
        notes, machine = [], self.scheme == "machine"
        stops = [stop_of(self.fit)]
        if isinstance(self.fit, core.OneVsRest | core.OneVsOne):
            stops = [stop_of(member) for member in self.fit.members]
        if len(self.rows) < len(self.ctx.y):
            notes.append(f"Fitted to {len(self.rows):,} evenly chosen points.")
        if self.moved:
            notes.append(f"{count(len(self.moved), 'line')} set by hand, with ‖w‖ = 1.")
        if "separable" in stops:
            notes.append("Some classes separate, so logistic regression stops short of ‖w‖ = ∞.")
        if machine and self.learner is FISHER:
            notes.append("Fisher's machine: one shared covariance, and equal priors.")
        if self.learner is SVM:
            note = f"Each SVM has C = {SVM.options['C']:g}."
            if machine:
                note += " The machine takes the largest of the one-vs-rest scores."
            notes.append(note)
        if self.learner is PERCEPTRON and not machine and set(stops) != {"converged"}:
            notes.append(f"A run unfinished after {MOST_UPDATES} updates keeps its best line.")
        if self.run and len(self.moments) <= self.run.updates:
            notes.append(f"After update {_EVERY_UPDATE}, Play skips some.")
        return notes
