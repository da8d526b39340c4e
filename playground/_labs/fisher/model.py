"""The classes' means and scatter, and what becomes of them along one axis."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.numbers import tidy
from playground._labs.kit import Call, Context, Named, Unfit
from playground._labs.kit.learners import FISHER
from playground._labs.kit.training import misclassified, sample_rows
from playground._labs.kit.working import symmetric

MOST_DROPPED = 120


def unit(angle: float) -> Array:
    return tidy([math.cos(math.radians(angle)), math.sin(math.radians(angle))])


def degrees(direction: Array) -> float:
    return round(math.degrees(math.atan2(direction[1], direction[0])), 9) % 360


def _fitted(ctx: Context, X: Array) -> Call[core.FisherFit | core.FisherDirections]:
    function: Callable[..., core.FisherFit | core.FisherDirections] = core.fisher_directions
    if len(ctx.classes) == 2:
        function = FISHER.function
    call = Call(function, Named("X", X), Named("y", ctx.y))
    try:
        _ = call.fit
    except core.FitError as error:
        if error.reason != "no_direction":
            raise
        raise Unfit(
            "The class means coincide, so there is no line.",
            "On every axis the projected means are equal, so J = 0 and no direction is best. "
            "Move a point, or try the Lifting lab.",
        ) from error
    return call


class Scatter:
    """The core's fit of X, which is the context's points or a transformed copy of them."""

    def __init__(self, ctx: Context, X: Array) -> None:
        self.ctx, self.X, self.call = ctx, X, _fitted(ctx, X)
        self.fit = fit = self.call.fit
        self.two = len(ctx.classes) == 2
        self.counts = np.bincount(ctx.y)[ctx.classes]
        self.S_W = symmetric(self.fit.within_scatter)
        self.widths = np.ptp(self.fit.means, axis=0) + np.sqrt(self.S_W.diagonal() / len(X))
        self.means = tidy(self.fit.means, self.widths)
        self.S_B = tidy(self.fit.between_scatter, 1e-12 * np.outer(self.widths, self.widths))
        # Along an input on which the means do not differ, S_B has nothing.
        alike = self.S_B.diagonal() <= 0
        self.S_B[alike, :] = 0
        self.S_B[:, alike] = 0
        self.S_B = symmetric(self.S_B)
        self.pivot = self.means.mean(axis=0)
        self.gap = tidy(self.means[-1] - self.means[0], self.widths)
        if isinstance(fit, core.FisherFit):
            self.best = [self.cleaned(fit.direction)]
            self.w = fit.weights[1:]  # S_W⁻¹(m₂ − m₁)
            self.singular = fit.singular
        else:
            self.best = [self.cleaned(direction) for direction in fit.directions]
            self.w = self.best[0]
            self.singular = False
        self.best_J = np.atleast_1d(self.fit.J).tolist()

    def cleaned(self, w: Array) -> Array:
        """Weights without the entries that only rounding made."""
        shares = w * np.where(self.widths > 0, self.widths, self.widths.max())
        return np.where(tidy(shares) == 0, 0.0, w)

    @cached_property
    def directions(self) -> dict[str, Array]:
        """With two classes, S_B's first axis is the mean difference itself."""
        offsets = self.means - self.counts @ self.means / len(self.X)
        total = self.S_W + (offsets.T * self.counts) @ offsets
        means, pca = self._longest_axis(self.S_B), self._longest_axis(total)
        hand = unit(self.ctx.knobs["angle"])
        return {"fisher": self.best[0], "means": means, "pca": pca, "hand": hand}

    def _longest_axis(self, scatter: Array) -> Array:
        """Pointing from the first mean towards the last."""
        _, axes = np.linalg.eigh(scatter)
        axis = axes[:, -1]
        if axis @ self.gap < 0:
            axis = -axis
        return self.cleaned(axis)

    @property
    def chosen(self) -> Array:
        return self.directions[self.ctx.knobs["direction"]]

    @cached_property
    def J_means(self) -> float:
        return float(self.fit.criterion(self.directions["means"]).J)

    @cached_property
    def members(self) -> list[Array]:
        """Each class's points as 2 × Nₖ, measured from the pivot."""
        columns, y = self.X.T, self.ctx.y
        return [columns.compress(y == k, axis=1) - self.pivot[:, None] for k in self.ctx.classes]

    @cached_property
    def sample(self) -> list[Array]:
        """The points of each class that are seen to fall on the axis."""
        rows = sample_rows(self.ctx, MOST_DROPPED)
        return [self.X[rows[self.ctx.y[rows] == k]] for k in self.ctx.classes]

    @property
    def means_nearly_coincide(self) -> bool:
        """Two means so near, beside the spread, that two samples of one cloud often differ more."""
        squared_distance = self.best_J[0] * len(self.X)
        hotelling = squared_distance * self.counts.prod(dtype=float) / len(self.X)
        return bool(self.two and squared_distance < 0.5 and hotelling < 6)

    @property
    def separable(self) -> bool:
        return core.separability(self.X, self.ctx.y).kind == "complete"


class Shadow:
    """The points projected on a unit axis through the pivot, and the threshold that cuts it."""

    def __init__(self, scatter: Scatter, axis: Array, shift: float = 0.0) -> None:
        self.scatter, self.axis, self.shift = scatter, axis, shift
        along = scatter.fit.criterion(axis)
        self.between, self.within, self.J = along.between, along.within, along.J
        self.places = [axis @ points for points in scatter.members]
        self.means = (scatter.means - scatter.pivot) @ axis
        self.sign = -1.0 if self.means[-1] < self.means[0] else 1.0

    @property
    def is_fishers(self) -> bool:
        return bool(np.allclose(self.axis, self.scatter.best[0], rtol=0, atol=1e-9))

    @property
    def threshold(self) -> float:
        """Where the boundary cuts the axis, as a value of ŵ·x."""
        terms = np.array([*(self.axis * self.scatter.pivot), self.shift])
        return float(tidy(terms.sum(), np.abs(terms).max()))

    @property
    def weights(self) -> Array:
        return self.sign * np.array([-self.threshold, *self.axis])

    @cached_property
    def call(self) -> Call[core.LinearFit]:
        return Call(core.linear_machine, self.weights, classes=self.scatter.ctx.classes)

    @cached_property
    def errors(self) -> int:
        return int(misclassified(replace(self.scatter.ctx, X=self.scatter.X), self.call.fit).sum())
