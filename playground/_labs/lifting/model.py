"""The map on a scene's points, and the plane that cuts them: fitted, or set by hand."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.numbers import number, tidy
from playground._labs.kit import Call, Context, Named, Unfit
from playground._labs.kit.calls import as_shown
from playground._labs.kit.learners import (
    LARGEST_C,
    PERCEPTRON,
    SVM,
    learner_named,
    stop_of,
    weights_of,
)
from playground._labs.kit.training import Training
from playground._labs.lifting.maps import MAPS, Map

MOST_UPDATES = 1000
# Farther from 0 than this many times their spread, squares lose the points' differences.
_FAR = 20


class Model:
    """`history` has a row of weights for each update. It is empty if there is an `excuse`."""

    def __init__(self, ctx: Context) -> None:
        self.ctx, self.map, self.learner = ctx, MAPS[ctx.knobs["map"]], ctx.knobs["learner"]
        self.shift: Array = np.zeros(2)
        if self.learner != "hand":
            self.shift = _shift(ctx.X)
        self.features = self.map.features
        if self.shift.any():
            self.features = replace(self.features, centre=self.shift)
        self.phi = self.lift(ctx.X)
        self.call: Call[core.Classifier] | None = None
        self.run: core.PerceptronFit | None = None
        self.excuse: Unfit | None = None
        self.history: Array = np.empty((0, len(self.map.terms)))
        try:
            self.history = self._history()
        except Unfit as unfit:
            self.excuse = unfit
        except core.FitError as error:
            self.excuse = ctx.unfit("This learner finds no plane here.", error)

    def lift(self, X: Array) -> Array:
        """Every term of the map, the constant first."""
        return np.column_stack([np.ones(len(X)), self.features.apply(X)])

    def after(self, update: int) -> Call[core.LinearFit]:
        shown = self.history[update]
        weights: Array | Named = shown
        if self.run:
            weights = as_shown(f"learned.history[{update}]", self.run.history[update], shown)
        elif self.call:
            weights = as_shown("learned.weights", weights_of(self.call.fit), shown)
        return Call(core.linear_machine, weights, classes=self.ctx.pair, features=self.features)

    def visited(self, update: int) -> int:
        """The point behind one of the perceptron's updates."""
        if self.run is None:
            raise LookupError("Only the perceptron has updates.")
        return int(self.run.visited[update - 1])

    def crossings(self, weights: Array) -> Array:
        """Where g changes sign on the number line, from left to right."""
        c, b, a = weights / (np.abs(weights).max() or 1.0)
        discriminant = float(tidy(b * b - 4 * a * c, b * b))
        if discriminant <= 0:
            return np.empty(0)
        # This form of the roots loses nothing when a is tiny, and has only one when it is 0.
        q = -(b + np.copysign(np.sqrt(discriminant), b)) / 2
        roots = [c / q]
        if abs(a) > 1e-150:
            roots.append(q / a)
        return np.sort(roots) + self.shift[0]

    def scores(self, update: int) -> Array:
        """Each point's g, which is 0 where it would be by hand."""
        weights = self.history[update]
        return tidy(self.phi @ weights, 1e-2 * np.abs(self.phi) @ np.abs(weights))

    @property
    def extra_digits(self) -> int:
        """How many leading digits the points share, when they are far from 0."""
        far = np.abs(self.shift / self.ctx.home.span).max()
        return int(np.log10(max(far, 1)))

    def separates(self, lift: Map) -> bool:
        features = replace(lift.features, rescale=True)
        return bool(core.separability(self.ctx.X, self.ctx.y, features=features).kind == "complete")

    @cached_property
    def terms(self) -> list[str]:
        letter = "u" if self.shift.any() else "x"
        return [term.replace("x", letter) for term in self.map.terms]

    def notes(self) -> list[str]:
        notes = []
        if self.ctx.flattened:
            notes.append(
                f"This map takes {self.ctx.axes[0]} alone, and ignores {self.ctx.axes[1]}."
            )
        if self.shift.any():
            inputs = ["x"] if self.map.flat else ["x₁", "x₂"]
            recipes = []
            for x, shift in zip(inputs, self.shift, strict=False):
                sign = "+" if shift < 0 else "−"
                recipes.append(f"{x.replace('x', 'u')} = {x} {sign} {number(abs(shift), 15)}")
            notes.append(f"The points are far from 0, so the map uses {', '.join(recipes)}.")
        if self.learner == "hand" and self.call:
            notes.append("Until you type a weight, these are rounded from least squares.")
        if self.learner == "svm":
            notes.append(
                f"The plane with the widest margin among the features, with C = {LARGEST_C:g}."
            )
        if self.learner == "logistic" and self.call and stop_of(self.call.fit) == "separable":
            notes.append("The logistic weights would grow for ever here: these are the last ones.")
        return notes

    def _history(self) -> Array:
        ctx = self.ctx
        typed = ctx.knobs[self.map.knob] or self.map.by_hand
        if self.learner == "hand" and typed:
            return np.array([typed], dtype=float)
        ctx.need_two_classes()
        if self.learner == "perceptron":
            learner = PERCEPTRON.using(
                features=self.features, max_updates=MOST_UPDATES, pocket=False
            )
            run = Training(ctx).call(learner)
            self.run, self.call = run.fit, run
            return tidy(self.run.history, np.abs(self.run.history).max(axis=0))
        if self.learner == "hand":
            chosen = learner_named("least_squares")
        elif self.learner == "svm":
            chosen = SVM.penalised(0)
        else:
            chosen = learner_named(self.learner)
        call = Training(ctx).call(chosen.using(features=self.features))
        fitted, self.call = weights_of(call.fit), call
        weights = np.where(tidy(fitted * np.abs(self.phi).max(axis=0)) == 0, 0.0, fitted)
        if self.learner == "hand":
            weights = np.array([float(f"{w:.3g}") for w in weights])
        return weights[None]


def _shift(X: Array) -> Array:
    """A round point among the data if that is far from 0, and otherwise 0."""
    if not len(X):
        return np.zeros(2)
    middle, spread = (X.min(axis=0) + X.max(axis=0)) / 2, np.ptp(X, axis=0)
    shift = np.zeros(2)
    for axis in (0, 1):
        if 0 < _FAR * spread[axis] < abs(middle[axis]):
            decimals = -int(np.floor(np.log10(spread[axis])))
            shift[axis] = round(float(middle[axis]), decimals)
    return shift
