"""Feature maps φ(x). The constant feature is left out: every learner adds its own bias."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ._checks import Array, FitError, as_amount, as_numbers, as_points, guarded

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def numbered(symbol: str, count: int) -> tuple[str, ...]:
    return tuple(symbol + str(i + 1).translate(_SUBSCRIPTS) for i in range(count))


def require_dimension(points: Array, dimension: int) -> None:
    if points.shape[1] != dimension:
        raise FitError(
            f"The feature map is for {dimension} inputs, and X has {points.shape[1]}. "
            "Build the map with one entry for each column of X."
        )


class FeatureMap(ABC):
    """Calling a map on N points gives their (N, M) features."""

    @guarded
    def __call__(self, X: Any) -> Array:
        return self.apply(as_points(X))

    def adapted_to(self, X: Any) -> Self:
        """The map that a learner uses on these points, and keeps as its fit's `features`."""
        return self

    @abstractmethod
    def apply(self, points: Array) -> Array:
        """φ of an (N, D) array of floats that has been checked already."""

    @abstractmethod
    def names(self, dimension: int = 2) -> tuple[str, ...]:
        """A name for each feature, given the number of inputs."""


@dataclass(frozen=True)
class Linear(FeatureMap):
    """φ(x) = x."""

    def apply(self, points: Array) -> Array:
        return points

    def names(self, dimension: int = 2) -> tuple[str, ...]:
        return numbered("x", dimension)


def as_feature_map(features: Any) -> FeatureMap:
    if features is None:
        return Linear()
    if not isinstance(features, FeatureMap):
        raise FitError(f"features is {features!r}. Give a feature map, such as Polynomial(2).")
    return features


@dataclass(frozen=True)
class _Bases(FeatureMap):
    """One feature for each centre, all of one width."""

    centres: Any
    width: float = 1.0

    def __post_init__(self) -> None:
        centres = as_numbers(self.centres, "centres")
        if centres.ndim not in (1, 2) or not centres.size:
            raise FitError("centres is not a list of points. Give at least one, each as a row.")
        rows = centres.reshape(len(centres), -1).tolist()
        object.__setattr__(self, "centres", tuple(map(tuple, rows)))
        object.__setattr__(self, "width", as_amount(self.width, "width", positive=True))

    def names(self, dimension: int = 2) -> tuple[str, ...]:
        return numbered("φ", len(self.centres))


@dataclass(frozen=True)
class GaussianBases(_Bases):
    """φⱼ(x) = exp(−‖x − μⱼ‖² / 2s²), with s the width."""

    def apply(self, points: Array) -> Array:
        require_dimension(points, len(self.centres[0]))
        with np.errstate(over="ignore"):  # an infinite distance rightly gives 0
            squares = [(((points - mu) / self.width) ** 2).sum(axis=1) for mu in self.centres]
        return np.exp(-0.5 * np.array(squares)).T


@dataclass(frozen=True)
class SigmoidBases(_Bases):
    """φⱼ(x) = σ(vⱼ·(x − μⱼ) / s). Unless given, the directions vⱼ take the axes in turn."""

    directions: Any = None

    def __post_init__(self) -> None:
        super().__post_init__()
        count, dimension = np.shape(self.centres)
        directions = np.eye(dimension)[np.arange(count) % dimension]
        if self.directions is not None:
            directions = as_numbers(self.directions, "directions", (count, dimension))
        object.__setattr__(self, "directions", tuple(map(tuple, directions.tolist())))

    def apply(self, points: Array) -> Array:
        require_dimension(points, len(self.centres[0]))
        along = [(points - mu) @ v for mu, v in zip(self.centres, self.directions, strict=True)]
        with np.errstate(over="ignore"):  # 1/(1 + ∞) is rightly 0
            return 1 / (1 + np.exp(-np.array(along).T / self.width))
