"""Labelled points as every learner wants them: checked, mapped to features, classes numbered."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ._checks import Array, FitError, as_points
from ._features import FeatureMap, as_feature_map
from ._foreign import Names, check_indices, column_names, warn, without_false_spread

_DENSE_LABELS = 1024
_FEW_CLASSES = 20
_FEW_COLUMNS = 16


@dataclass(frozen=True)
class Data:
    points: Array  # (N, D), as given
    phi: Array  # (N, M), without the constant feature
    index: Array  # (N,), each point's place in `classes`
    classes: Array
    features: FeatureMap
    columns: Names  # if X was a data frame

    @property
    def is_wide(self) -> bool:
        """Whether X has so many columns that the methods should avoid M × M matrices."""
        return self.points.shape[1] > _FEW_COLUMNS

    @property
    def signs(self) -> Array:
        """The two-class targets: −1 for the first class, +1 for the second."""
        return np.where(self.index == 1, 1.0, -1.0)

    @property
    def one_hot(self) -> Array:
        """(K, N): 1 where the point is of the class."""
        return (self.index == np.arange(len(self.classes))[:, None]).astype(float)

    @property
    def description(self) -> dict[str, Any]:
        """The fields that every classifier takes from its data."""
        width = self.points.shape[1]
        return {
            "classes": self.classes,
            "features": self.features,
            "dimension": width,
            "_columns": self.columns,
        }

    def by_class(self) -> list[Array]:
        """Each class's rows of `phi`, still column-major."""
        in_order = self.phi.T.take(np.argsort(self.index, kind="stable"), axis=1).T
        return np.split(in_order, np.bincount(self.index).cumsum()[:-1])

    def require_two_classes(self, method: str, remedy: str) -> None:
        if len(self.classes) > 2:
            raise FitError(
                f"{method} takes two classes, and there are {len(self.classes)}. {remedy}",
                reason="too_many_classes",
            )


def prepare(X: Any, y: Any, features: FeatureMap | None = None) -> Data:
    points = without_false_spread(as_points(X), X)
    classes, index = number_labels(y)
    if len(index) != len(points):
        raise FitError(
            f"X has {len(points)} points and y has {len(index)} labels. Give one label a point."
        )
    if not len(points):
        raise FitError("There are no points. Add points of two classes.", reason="need_points")
    if len(classes) < 2:
        raise FitError(
            "There is only one class, and a boundary needs two. Add a point of another class.",
            reason="need_two_classes",
        )
    if len(classes) > max(_FEW_CLASSES, len(points) / 2):
        warn(
            f"y has {len(classes):,} different values among {len(points):,} points, and each is "
            "fitted as a class. If they are measurements, group them into classes first."
        )
    check_indices(X, y)
    features = as_feature_map(features).adapted_to(points)
    return Data(points, features.apply(points), index, classes, features, column_names(X))


def augment(phi: Array, *, bias: bool = True) -> Array:
    """x̃ = (1, x) for each row. Without a bias it is (0, x), so that w₀ has no effect."""
    augmented = np.empty((len(phi), 1 + phi.shape[1]), order="F")
    augmented[:, 0] = 1.0 if bias else 0.0
    augmented[:, 1:] = phi
    return augmented


def given_classes(classes: Any, count: int) -> Array:
    """The labels of a model that is built by hand: 0, 1, ... unless they are given."""
    if classes is None:
        return np.arange(count)
    labels, index = number_labels(classes)
    if not np.array_equal(index, np.arange(count)):
        raise FitError(f"classes does not match the model. Give {count} distinct labels, sorted.")
    return labels


def number_labels(y: Any) -> tuple[Array, Array]:
    """The sorted classes, and each label's place among them."""
    labels = _as_labels(y)
    kind = labels.dtype.kind
    if kind == "i" and labels.size and labels.min() >= 0 and labels.max() < _DENSE_LABELS:
        present = np.bincount(labels) > 0  # counting is much quicker than sorting
        places = present.cumsum() - 1
        return np.flatnonzero(present).astype(labels.dtype), places[labels]
    try:
        classes, index = np.unique(labels, return_inverse=True)
        has_nan = (classes != classes).any()  # only NaN differs from itself
        missing = has_nan or (kind == "f" and np.isinf(classes).any())
    except (TypeError, ValueError) as error:
        raise FitError(
            "The labels cannot be sorted: some are missing, or text is mixed with numbers. "
            "Give every point a label of the same kind."
        ) from error
    if missing or np.ma.is_masked(y):
        raise FitError("A label is missing (NaN) or infinite. Label that point or remove it.")
    return classes, index


def _as_labels(y: Any) -> Array:
    # NumPy would turn [1, "a"] into text, and tuples into a table.
    if isinstance(y, list | tuple):
        kinds = set(map(type, y))
        textual = [issubclass(kind, str) for kind in kinds]
        if tuple in kinds or (any(textual) and not all(textual)):
            return np.fromiter(y, dtype=object, count=len(y))
    try:
        labels = np.asarray(y)
    except ValueError as error:
        raise FitError("y has rows of unequal length. Give a flat list of labels.") from error
    if labels.ndim == 2 and labels.shape[1] == 1:
        return labels[:, 0]
    if labels.ndim != 1:
        raise FitError(f"y has shape {labels.shape}. Give a flat list with one label a point.")
    return labels
