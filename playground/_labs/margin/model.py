"""The support vector machine that a scene asks for, and where each point stands to its band."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._draw import Array
from playground._draw.numbers import tidy
from playground._labs.kit import Call, Context
from playground._labs.kit.learners import SVM, weights_of
from playground._labs.kit.training import Training, signs

MOST_WITH_A_KERNEL = 500
AS_WIDE = 0.9995  # a line by hand with this share of the widest margin has found it
_ON_THE_EDGE = 1e-6


def chosen_kernel(ctx: Context) -> core.Kernel | None:
    if ctx.knobs["kernel"] == "polynomial":
        return core.PolynomialKernel(ctx.knobs["degree"])
    if ctx.knobs["kernel"] == "gaussian":
        return core.GaussianKernel(ctx.knobs["width"])
    return None


def chosen_C(ctx: Context) -> float | None:
    if ctx.knobs["slack"] == "soft":
        return float(ctx.knobs["C"])
    return None


class Machine:
    """Its arrays have an entry for each fitted point, and `ctx` holds just those points."""

    def __init__(self, whole: Context, C: float | None, kernel: core.Kernel | None = None) -> None:
        self.whole, self.C, self.kernel = whole, C, kernel
        self.split, learner = Training(whole), SVM.using(C=C)
        if kernel:
            self.split = Training(whole, MOST_WITH_A_KERNEL, hold_out=whole.knobs["hold_out"])
            learner = learner.using(kernel=kernel)
        self.call: Call[core.SupportVectorFit] = self.split.call(learner)
        self.fit = self.call.fit
        self.ctx = whole.only(self.split.rows)
        self.t = signs(self.ctx.y, whole.pair[1])
        self.alpha, self.support = self.fit.multipliers, self.fit.support
        self.tally = self.split.tally(self.fit)

    @cached_property
    def margins(self) -> Array:
        """t·g, which is exactly 1 on an edge and exactly 0 on the boundary."""
        margins = tidy(self.t * self.fit.decision_function(self.ctx.X), 1e3)
        solver_noise = _ON_THE_EDGE * min(1, np.abs(margins).max())
        margins = np.where(np.abs(margins) <= solver_noise, 0.0, margins)
        return np.where(np.abs(margins - 1) <= _ON_THE_EDGE, 1.0, margins)

    @property
    def slacks(self) -> Array:
        return np.maximum(1 - self.margins, 0)

    @property
    def inside(self) -> NDArray[np.intp]:
        """The points with slack, which fall short of their own edge."""
        return np.flatnonzero(self.margins < 1)

    @property
    def across(self) -> NDArray[np.intp]:
        """Those of `inside` that have gone right through the band."""
        return np.flatnonzero(self.margins < -1 + _ON_THE_EDGE)

    @property
    def on_edge(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.margins == 1)

    @cached_property
    def weights(self) -> Array:
        """Of a machine with no kernel, without what only rounding made."""
        exact = weights_of(self.fit)
        reach = np.append(1, np.abs(self.ctx.X).max(axis=0))
        return np.where(tidy(exact * reach, 1e3 * np.abs(exact * reach).max()) == 0, 0.0, exact)

    @property
    def bias(self) -> float:
        if self.kernel:
            return float(tidy(self.fit.bias, 1e3))
        return float(self.weights[0])

    @property
    def bias_is_free(self) -> bool:
        """With no point on an edge, the line can shift a little at no cost."""
        return not len(self.on_edge)

    @property
    def edges_are_crowded(self) -> bool:
        """Whether the points on the edges are more than the features can tell apart."""
        X = self.ctx.X[self.on_edge]
        if isinstance(self.kernel, core.GaussianKernel) or len(X) < 2:
            return len(np.unique(X, axis=0)) < len(X)
        degree = 1
        if isinstance(self.kernel, core.PolynomialKernel):
            degree = self.kernel.degree
        phi = core.Polynomial(degree).adapted_to(X)(X)
        return bool(np.linalg.matrix_rank(phi[1:] - phi[0], 1e-9) < len(X) - 1)

    def number(self, i: int | np.intp) -> int:
        """A fitted point's number, as under Edit points."""
        return int(self.ctx.rows[i]) + 1

    @property
    def sample_pair(self) -> tuple[int, int]:
        """A support vector of each class, at which to work the kernel out."""
        first, second = (self.support[self.t[self.support] == sign] for sign in (-1, 1))
        if not len(first) or not len(second):
            return 0, 1
        return int(first[0]), int(second[0])


def quadratic_features(x: Array) -> Array:
    """The φ for which φ(x)·φ(z) = (1 + x·z)²."""
    root = np.sqrt(2)
    return np.array([1, root * x[0], root * x[1], x[0] ** 2, root * x[0] * x[1], x[1] ** 2]) + 0.0
