"""The geometry of one hyperplane, g(x) = w₀ + w·x = 0."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ._checks import Array, FitError, as_numbers, as_points, guarded, length
from ._classifier import Result


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Hyperplane(Result):
    """The geometry of g(x) = w₀ + w·x = 0, from (1+D,) `weights`, bias first (Bishop §4.1.1).

    norm             ‖w‖
    normal           (D,) w/‖w‖
    origin_distance  the origin's signed distance, w₀/‖w‖

    The methods take (N, D) points and give N answers, or one (D,) point and give one.

    >>> line = core.Hyperplane([-10, 3, 4])
    >>> print(line.g([4, 2]), line.distance([4, 2]).round(4), line.foot([4, 2]))
    10.0 2.0 [2.8 0.4]
    """

    _shown: ClassVar[tuple[str, ...]] = ("weights",)
    weights: Array
    norm: float
    normal: Array
    origin_distance: float

    @guarded
    def __init__(self, weights: Any) -> None:
        weights = as_numbers(weights, "weights")
        if weights.ndim != 1 or len(weights) < 2:
            raise FitError(f"weights has shape {weights.shape}. Give (w₀, w₁, ...), bias first.")
        norm = length(weights[1:])
        if not norm:
            raise FitError(
                "w is zero, so g is constant and there is no boundary. Make a weight non-zero.",
                reason="no_direction",
            )
        vars(self).update(
            weights=weights,
            norm=float(norm),
            normal=weights[1:] / norm,
            origin_distance=float(weights[0] / norm),
        )
        self.__post_init__()

    @guarded
    def g(self, X: Any) -> Array:
        """(N,): w₀ + w·x."""
        return self._points(X) @ self.weights[1:] + self.weights[0]

    @guarded
    def distance(self, X: Any) -> Array:
        """(N,): r = g(x)/‖w‖, positive on the side to which w points."""
        return self._points(X) @ self.normal + self.origin_distance

    @guarded
    def foot(self, X: Any) -> Array:
        """(N, D): the nearest point of the hyperplane, x − r·w/‖w‖."""
        return self._points(X) - np.multiply.outer(self.distance(X), self.normal)

    def _points(self, X: Any) -> Array:
        points = as_points(X, len(self.normal))
        if np.ndim(X) == 1 and len(points) == 1:
            return points[0]
        return points
