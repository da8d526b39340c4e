"""From the knobs to the core's fit: priors, shape, divisor, and a ridge where one is needed."""

from typing import Any

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.numbers import number
from playground._labs.kit import Call, Context, Named
from playground._labs.kit.learners import SEPARATE
from playground.core import GaussianModel

_RIDGE_SHARE = 0.01


def blends(ctx: Context) -> bool:
    """Whether Play blends the covariances. Otherwise it grows a sample."""
    mode = ctx.knobs["mode"]
    return bool(mode == "fit" or (mode == "true" and ctx.knobs["motion"] == "blend"))


def first_class(ctx: Context) -> int:
    """Where the books' first class comes: of two, it is the positive one."""
    if len(ctx.classes) == 2:
        return 1
    return 0


def slider_class(ctx: Context) -> int:
    """Where the slider's class comes: the first, or the one that the prior was set for."""
    chosen = ctx.knobs["prior_of"]
    if ctx.knobs["priors"] == "set" and chosen and chosen[0] in ctx.classes:
        return ctx.classes.index(chosen[0])
    return first_class(ctx)


def priors(ctx: Context) -> Array:
    shares = np.bincount(ctx.y)[ctx.classes].astype(float)
    if ctx.knobs["priors"] == "equal":
        shares[:] = 1
    elif ctx.knobs["priors"] == "set":
        first, prior = slider_class(ctx), ctx.knobs["prior"]
        shares *= (1 - prior) / (shares.sum() - shares[first])
        shares[first] = prior
    return shares / shares.sum()


def slider_prior(ctx: Context) -> float:
    return round(float(priors(ctx)[slider_class(ctx)]), 3)


def options(ctx: Context) -> dict[str, Any]:
    return {"shape": ctx.knobs["shape"], "unbiased": ctx.knobs["divisor"] == "unbiased"}


def spreads(ctx: Context) -> Array:
    """The points' standard deviation on each axis, with a stand-in where they do not vary."""
    deviations = (ctx.X - ctx.X[0]).std(axis=0)
    varies = deviations > np.maximum(1e-13 * np.abs(ctx.X[0]), 1e-60)
    if not varies.any():
        return ctx.home.span / 10
    return np.where(varies, deviations, deviations[varies].max())


class Fitter:
    """Fits at any blend of the covariances, all with the ridge that separate ones need."""

    def __init__(self, ctx: Context, X: Named, y: Named, **settings: Any) -> None:
        self._X = X
        self._y = y
        self._learner = SEPARATE.using(**settings)
        self.notes: list[str] = []
        self.ridge = 0.0
        self._calls: dict[float, Call[GaussianModel]] = {}
        try:
            self.at(0)
        except core.FitError as error:
            if error.reason != "singular":
                raise
            self.ridge = ridge = float(f"{_RIDGE_SHARE * spreads(ctx).min() ** 2:.0e}")
            self._learner = self._learner.using(ridge=ridge)
            self._calls = {}
            self.notes.append(
                f"The covariance of class {ctx.names[error.label]} is singular, so a ridge of "
                f"{number(ridge)} is added to every variance. It needs three points not in a line."
            )

    @property
    def counts(self) -> list[int]:
        """How many points each class is fitted to."""
        return np.unique(self._y.value, return_counts=True)[1].tolist()

    def call(self, blend: float) -> Call[GaussianModel]:
        if blend not in self._calls:
            self._calls[blend] = self._learner.using(shared=blend).on(self._X, self._y)
        return self._calls[blend]

    def at(self, blend: float) -> GaussianModel:
        return self.call(blend).fit
