"""Kernels: the dot product of two points' features, found without the features."""

import itertools
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._checks import Array, as_amount, as_count, as_points, guarded

_MOST_FEATURES = 100
_NEAR = 1e3  # in squared widths; farther out, ‖x‖² − 2x·z + ‖z‖² cancels


class Kernel(ABC):
    """k(x, z) = φ(x)·φ(z) (Bishop §6.2). Pass it to `svm` as `kernel=`.

    Calling it on (N, D) and (L, D) points gives their (N, L) values.

    >>> isinstance(core.GaussianKernel(1.0), core.Kernel)
    True
    """

    @guarded
    def __call__(self, X: Any, Z: Any) -> Array:
        points = as_points(X)
        return self._values(points, as_points(Z, points.shape[1]))

    @abstractmethod
    def _values(self, points: Array, others: Array) -> Array:
        """Of arrays that have been checked already."""

    def _features(self, points: Array) -> Array | None:
        """φ itself, less any constant, if it is short enough to use."""
        return None


@dataclass(frozen=True)
class PolynomialKernel(Kernel):
    """k(x, z) = (1 + x·z)ᵖ, whose features are the monomials up to the `degree` p (Bishop §6.2).

    >>> core.PolynomialKernel(2)([[1, 2]], [[3, 1], [0, 0]]).tolist()
    [[36.0, 1.0]]
    """

    degree: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", as_count(self.degree, "degree", 1))

    def _values(self, points: Array, others: Array) -> Array:
        return (1 + points @ others.T) ** self.degree

    def _features(self, points: Array) -> Array | None:
        inputs = range(1 + points.shape[1])
        if math.comb(len(inputs) - 1 + self.degree, self.degree) > _MOST_FEATURES:
            return None
        # Multiplying out the power picks one entry of (1, x) from each factor.
        # The first pick, of the 1 every time, is the constant.
        picks = list(itertools.combinations_with_replacement(inputs, self.degree))[1:]
        augmented = np.vstack([np.ones(len(points)), points.T])
        monomials = np.array([augmented[list(pick)].prod(axis=0) for pick in picks])
        return monomials.T * np.sqrt([_orderings(pick) for pick in picks])


def _orderings(pick: tuple[int, ...]) -> float:
    """The multinomial coefficient: in how many orders these entries can be picked."""
    repeats = math.prod(math.factorial(pick.count(entry)) for entry in set(pick))
    return math.factorial(len(pick)) / repeats


@dataclass(frozen=True)
class GaussianKernel(Kernel):
    """k(x, z) = exp(−‖x − z‖² / 2s²), for a `width` s (Bishop §6.2).

    scikit-learn's `gamma` is 1/2s².

    >>> core.GaussianKernel(1.0)([[0, 0]], [[0, 0], [1, 1]]).round(4).tolist()
    [[1.0, 0.3679]]
    """

    width: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", as_amount(self.width, "width", positive=True))

    def _values(self, points: Array, others: Array) -> Array:
        with np.errstate(over="ignore"):  # an infinite distance rightly gives 0
            origin = others[:1].sum(axis=0)  # the first of them, or 0 if there are none
            x, z = (points - origin) / self.width, (others - origin) / self.width
            x_squares, z_squares = (x * x).sum(axis=1), (z * z).sum(axis=1)
            if max(x_squares.max(initial=0), z_squares.max(initial=0)) < _NEAR:
                # One product gives x·z − ‖x‖²/2 − ‖z‖²/2 for every pair.
                left = np.column_stack([x, -x_squares / 2, np.ones(len(x))])
                right = np.vstack([z.T, np.ones(len(z)), -z_squares / 2])
                exponents = left @ right
            else:
                exponents = np.zeros((len(x), len(z)))
                for across, down in zip(points.T, others.T, strict=True):
                    exponents -= (np.subtract.outer(across, down) / self.width) ** 2 / 2
        return np.exp(exponents, out=exponents)
