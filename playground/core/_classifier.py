"""What all results share: they are immutable and print readably. Classifiers also predict."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ._checks import TIE, Array, FitError, as_count, as_numbers, as_points, guarded, read_only
from ._data import given_classes
from ._features import FeatureMap, Linear, as_feature_map
from ._foreign import Names, in_fitted_order


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result:
    _shown: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                read_only(value)

    def __repr__(self) -> str:
        parts = []
        for name in self._shown:
            value = getattr(self, name)
            if not isinstance(value, Linear):
                parts.append(f"{name}={_brief(value)}")
        return f"{type(self).__name__}({', '.join(parts)})"


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray):
        formats: Any = {"float_kind": _brief, "int_kind": str}
        text = np.array2string(value, separator=", ", threshold=40, formatter=formats)
        return " ".join(text.split())
    if isinstance(value, float):
        return f"{value + 0.0:.4g}"  # adding 0 turns −0 into 0
    return repr(value)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Classifier(Result, ABC):
    """Any immutable fit that predicts: x goes to the class with the largest gₖ(x) (DHS §5.2.2).

    classes    (K,) the sorted labels
    features   the FeatureMap φ as it was used; the methods apply it for you
    dimension  D, the number of raw inputs

    >>> isinstance(core.least_squares([0, 1], ["a", "b"]), core.Classifier)
    True
    """

    classes: Array
    features: FeatureMap
    dimension: int
    _columns: Names = None

    @abstractmethod
    def decision_function(self, X: Any) -> Array:
        """g(x) at (N, D) points: (N,) for two classes, positive for the second; else (N, K)."""

    def predict(self, X: Any) -> Array:
        """(N,): the best-scoring label at (N, D) points; a tie goes to the first."""
        g = self.decision_function(X)
        if g.ndim == 1:
            return self.classes[np.where(g > 0, 1, 0)]
        return self.classes[g.argmax(axis=1)]

    def _phi(self, X: Any) -> Array:
        return self.features.apply(as_points(in_fitted_order(X, self._columns), self.dimension))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LinearFit(Classifier):
    """A Classifier with g(x) = w₀ + w·φ(x) (Bishop §4.1.1 and §4.1.2).

    weights  bias first: (1+M,) for two classes, and (K, 1+M) for more

    >>> core.least_squares([0, 2], ["a", "b"])
    LinearFit(classes=['a', 'b'], weights=[-1, 1])
    """

    _shown: ClassVar[tuple[str, ...]] = ("classes", "features", "weights")
    weights: Array
    # g is measured from a point among the data, since w₀ + w·x cancels at a large offset.
    # Without one, the weights act on the numbers as given, and a sum that cancels is exactly 0.
    _origin: Array | float = 0.0
    _at_origin: Array | None = None

    @guarded
    def decision_function(self, X: Any) -> Array:
        phi = self._phi(X)
        bias, slopes = self.weights[..., 0], self.weights[..., 1:].T
        if self._at_origin is not None:
            return (phi - self._origin) @ slopes + self._at_origin
        g = phi @ slopes + bias
        rounding = TIE * (abs(phi) @ abs(slopes) + abs(bias))
        g[abs(g) <= rounding] = 0.0
        return g


def with_bias(bias: Any, slopes: Array) -> Array:
    return np.concatenate([np.asarray(bias)[..., None], slopes], axis=-1)


def anchored(origin: Array, at_origin: Any, slopes: Array) -> dict[str, Any]:
    """The fields of a LinearFit for g = at_origin + slopes·(φ − origin)."""
    weights = with_bias(at_origin - slopes @ origin, slopes) + 0.0
    return {"weights": weights, "_origin": origin, "_at_origin": np.asarray(at_origin)}


def lead_over_rivals(scores: Array, is_true_class: Array) -> Array:
    """By how much each point's true class outscores its best rival, from (..., K, N) scores."""
    true_scores = np.where(is_true_class, scores, 0.0).sum(axis=-2)
    return true_scores - np.where(is_true_class, -np.inf, scores).max(axis=-2)


def softmax(scores: Array) -> Array:
    """Probabilities from (N, K) scores, or from the (N,) log-odds of the second class."""
    if scores.ndim == 1:
        scores = np.array([np.zeros_like(scores), scores]).T
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


@guarded
def linear_machine(
    weights: Any,
    *,
    classes: Any = None,
    features: FeatureMap | None = None,
    dimension: int | None = None,
) -> LinearFit:
    """The LinearFit gₖ(x) = wₖ₀ + wₖ·φ(x) with weights set by hand (DHS §5.2.2).

    `weights` is (1+M,) for two classes, or (K, 1+M); two rows become their difference.
    `classes` is (K,) sorted labels, by default 0, 1, ... `dimension` is D, which with a feature
    map is 2 unless given. A score that cancels by hand is exactly 0.

    >>> core.linear_machine([-0.3, 0.1, 0.2]).decision_function([[1, 1], [3, 5]]).tolist()
    [0.0, 1.0]
    """
    rows = as_numbers(weights, "weights")
    if rows.ndim not in (1, 2) or rows.shape[-1] < 2 or (rows.ndim == 2 and len(rows) < 2):
        raise FitError(
            f"weights has shape {rows.shape}. Give (w₀, w₁, ...), or such a row for each class."
        )
    features = as_feature_map(features)
    if dimension is None and isinstance(features, Linear):
        dimension = rows.shape[-1] - 1
    elif dimension is None:
        dimension = 2
    dimension = as_count(dimension, "dimension", 1)
    needed = 1 + features.apply(np.empty((0, dimension))).shape[1]
    if rows.shape[-1] != needed:
        raise FitError(f"weights does not match the features. Give {needed} a row, bias first.")
    if rows.ndim == 2 and len(rows) == 2:
        rows = rows[1] - rows[0]
    class_count = 2 if rows.ndim == 1 else len(rows)
    labels = given_classes(classes, class_count)
    return LinearFit(classes=labels, features=features, dimension=dimension, weights=rows)
