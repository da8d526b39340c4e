"""The geometry of one hyperplane, g(x) = w₀ + w·x = 0."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ._checks import Array, FitError, as_numbers, as_points, guarded, length
from ._classifier import Result


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Hyperplane(Result):
    """Its methods take N points and give N answers, or one flat point and give one."""

    _shown: ClassVar[tuple[str, ...]] = ("weights",)
    weights: Array  # bias first
    norm: float  # ‖w‖
    normal: Array  # w/‖w‖
    origin_distance: float  # the origin's signed distance, w₀/‖w‖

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
        return self._points(X) @ self.weights[1:] + self.weights[0]

    @guarded
    def distance(self, X: Any) -> Array:
        """r = g(x)/‖w‖, positive on the side to which w points."""
        return self._points(X) @ self.normal + self.origin_distance

    @guarded
    def foot(self, X: Any) -> Array:
        """The nearest point of the hyperplane, x − r·w/‖w‖."""
        return self._points(X) - np.multiply.outer(self.distance(X), self.normal)

    def _points(self, X: Any) -> Array:
        points = as_points(X, len(self.normal))
        return points[0] if np.ndim(X) == 1 and len(points) == 1 else points
