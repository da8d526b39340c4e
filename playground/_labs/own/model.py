"""The user's learner and our method, each as a classifier at every step."""

from dataclasses import dataclass

import numpy as np

from playground import core
from playground._draw import Array
from playground._labs.kit import Context
from playground._labs.kit.learners import LEARNERS, PERCEPTRON
from playground._labs.kit.surface import Surface
from playground._labs.kit.training import Training
from playground._learner import Run
from playground._learner.estimator import Estimator

MOST_FITTED = 3000


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class EstimatorFit(core.Classifier):
    estimator: Estimator

    def decision_function(self, X: Array) -> Array:
        scores = self.estimator.scores(np.asarray(X, dtype=float))
        if len(self.classes) == 2:
            return scores[:, 1] - scores[:, 0]
        return scores


def estimator_fit(ctx: Context, estimator: Estimator) -> EstimatorFit:
    classes = np.array(ctx.classes)
    return EstimatorFit(classes=classes, features=core.Linear(), dimension=2, estimator=estimator)


def line_fit(ctx: Context, weights: Array) -> core.LinearFit:
    """Scaled by a power of two, which is exact, so that weights that blow up can be drawn."""
    _, power = np.frexp(np.abs(weights).max())
    return core.linear_machine(np.ldexp(weights, -power), classes=ctx.classes)


def are_one_line(first: Surface, second: Surface) -> bool:
    """Whether both are straight and in view, and their scores there differ only by a factor."""
    shapes = []
    for surface in (first, second):
        if surface.weights is None or not surface.two:
            return False
        scores = surface.model.decision_function(surface.window.corners)
        if not scores.min() < 0 < scores.max():
            return False
        shapes.append(scores / np.abs(scores).max())
    return np.allclose(shapes[0], shapes[1], rtol=0, atol=1e-5)


def step_numbers(run: Run) -> list[int]:
    """How many steps lead to each row. A first row of zeros is the start, and so is step 0."""
    first = 1
    if run.is_history and not run.steps[0].any():
        first = 0
    numbers = list(range(first, first + len(run.steps)))
    if run.is_history:
        numbers[-1] = first + run.count - 1
    return numbers


class Ours:
    """The method to compare with. `fit` is None if it fails here, and `excuse` says why."""

    def __init__(self, ctx: Context) -> None:
        self.method = LEARNERS[ctx.knobs["beside"]]
        if self.method is PERCEPTRON:
            self.method = self.method.using(pocket=False)
        training = Training(ctx, MOST_FITTED)
        self.reduced = training.reduced
        self.fit: core.Classifier | None = None
        self.excuse = ""
        try:
            self.fit = training.call(self.method).remembered().fit
        except core.FitError as error:
            self.excuse = ctx.excuse(error)

    def weights_under_way(self, step: int) -> Array | None:
        """Its weights after this many steps, unless it has ended by then."""
        fit = self.fit
        if isinstance(fit, core.PerceptronFit | core.LogisticFit) and step < len(fit.history) - 1:
            return fit.history[step]
        return None
