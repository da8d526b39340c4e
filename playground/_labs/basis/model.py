"""The chosen features, and a learner's fit on them."""

from functools import cached_property

import numpy as np

from playground import core
from playground._labs.basis import bases
from playground._labs.kit import Context, Unfit
from playground._labs.kit.learners import learner_named, weights_of
from playground._labs.kit.training import Training

TERMS = {
    "x1": (1, 0),
    "x2": (0, 1),
    "x1x1": (2, 0),
    "x1x2": (1, 1),
    "x2x2": (0, 2),
    "x1x1x1": (3, 0),
    "x1x1x2": (2, 1),
    "x1x2x2": (1, 2),
    "x2x2x2": (0, 3),
}
# A polynomial has up to 66 weights, and its run needs a linear program for each degree.
MOST_FITTED, MOST_FOR_POLYNOMIALS = 1500, 500


def training(ctx: Context) -> Training:
    """Bases hold out no points."""
    kind = ctx.knobs["basis"]
    most = MOST_FOR_POLYNOMIALS if kind == "polynomial" else MOST_FITTED
    return Training(ctx, most, hold_out=kind not in bases.KINDS)


def chosen_features(ctx: Context) -> core.FeatureMap:
    kind = ctx.knobs["basis"]
    if kind == "polynomial":
        return core.Polynomial(ctx.knobs["degree"])
    if kind == "gaussian":
        return core.GaussianBases(bases.centres(ctx), bases.width(ctx))
    if kind == "sigmoid":
        return core.SigmoidBases(bases.centres(ctx), bases.width(ctx))
    if not ctx.knobs["terms"]:
        raise Unfit("Pick at least one term.", "With only a bias, every point gets the same score.")
    return core.Monomials([TERMS[term] for term in ctx.knobs["terms"]])


class Model:
    def __init__(self, ctx: Context, split: Training, features: core.FeatureMap) -> None:
        self.ctx, self.split = ctx, split
        learner = learner_named(ctx.knobs["learner"]).penalised(ctx.knobs["penalty"])
        # Remembered, so that sliding the degree does not repeat the other degrees' fits.
        self.call = split.call(learner.using(features=features)).remembered()
        self.fit, self.weights = self.call.fit, weights_of(self.call.fit)
        self.wrong, self.errors, self.training_error, self.held_out_error = split.tally(self.fit)

    @cached_property
    def separability(self) -> str | None:
        """The kind, or None during a drag if only a linear program could tell."""
        split = self.split
        if not self.errors and np.abs(self.fit.decision_function(split.X)).min() > 1e-6:
            return "complete"
        if self.ctx.live:
            return None
        return str(core.separability(split.X, split.y, features=self.fit.features).kind)
