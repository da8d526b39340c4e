"""Fisher's discriminant: the projection that best separates the means, relative to the spread."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ._checks import Array, FitError, as_points, guarded, length, read_only
from ._classifier import LinearFit, Result, with_bias
from ._data import Data, prepare
from ._features import FeatureMap
from ._foreign import Names, in_fitted_order
from ._projection import Classes, Projection, ratio
from ._whitening import Whitened, whiten


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FisherFit(LinearFit):
    """The LinearFit from `fisher`, with J(w) = wᵀS_B w / wᵀS_W w and its parts (Bishop §4.1.4).

    means      (2, M) m₁ and m₂
    direction  (M,) w/‖w‖
    singular   whether S_W is; then w is along S_T⁺(m₂ − m₁), with unit length
    J          J(w), the greatest of any direction

    >>> fit = core.fisher([[0, 0], [2, 0], [4, -1], [4, 1]], [0, 0, 1, 1])
    >>> fit.criterion([[1, 0], [1, 1]]).J.round(4).tolist()
    [4.5, 2.25]
    """

    _shown: ClassVar[tuple[str, ...]] = (*LinearFit._shown, "J")
    means: Array
    direction: Array
    singular: bool
    J: float
    _classes: Classes

    @property
    def scatters(self) -> Array:
        """(2, M, M): each class's Σ (x − mₖ)(x − mₖ)ᵀ."""
        return self._classes.scatters

    @property
    def within_scatter(self) -> Array:
        """(M, M): S_W, the sum of the `scatters`."""
        return self._classes.within_scatter

    @property
    @guarded
    def between_scatter(self) -> Array:
        """(M, M): S_B = (m₂ − m₁)(m₂ − m₁)ᵀ."""
        gap = self._classes.means[1] - self._classes.means[0]
        return read_only(np.outer(gap, gap))

    def criterion(self, direction: Any) -> Projection:
        """J and its parts along one (M,) direction, or along each row of (L, M)."""
        return self._classes.project(direction, self._classes.roots, weighted=False)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FisherDirections(Result):
    """The result of `fisher_directions`: solutions of S_B w = J·S_W w (Bishop §4.1.6).

    directions  (L, M) unit rows, best first, with L ≤ K − 1
    J           (L,) wᵀS_B w / wᵀS_W w for each
    means       (K, M) mₖ

    It has a Classifier's `classes`, `features` and `dimension`, but does not predict.

    >>> core.fisher_directions([0, 2, 4, 6, 8, 10], [0, 0, 1, 1, 2, 2]).criterion([1])
    Projection(J=10.67, between=64, within=6)
    """

    _shown: ClassVar[tuple[str, ...]] = ("classes", "features", "directions", "J")
    classes: Array
    features: FeatureMap
    dimension: int
    _columns: Names = None
    means: Array
    directions: Array
    J: Array
    _classes: Classes
    _mean: Array  # m, from the first point

    @property
    def within_scatter(self) -> Array:
        """(M, M): S_W = Σ (x − mₖ)(x − mₖ)ᵀ, each point about its own class's mean."""
        return self._classes.within_scatter

    @property
    @guarded
    def between_scatter(self) -> Array:
        """(M, M): S_B = Σ Nₖ(mₖ − m)(mₖ − m)ᵀ."""
        gaps = self._classes.means - self._mean
        return read_only((self._classes.counts[:, None] * gaps).T @ gaps)

    def criterion(self, direction: Any) -> Projection:
        """The K-class J and its parts along one (M,) direction, or along each row of (L, M)."""
        return self._classes.project(direction, self._classes.roots, weighted=True)

    @guarded
    def transform(self, X: Any) -> Array:
        """(N, L): the coordinates of (N, D) points along the directions."""
        points = as_points(in_fitted_order(X, self._columns), self.dimension)
        return self.features.apply(points) @ self.directions.T


@guarded
def fisher(X: Any, y: Any, *, features: FeatureMap | None = None) -> FisherFit:
    """The FisherFit w = S_W⁻¹(m₂ − m₁) to (N, D) points X with (N,) labels y (Bishop §4.1.4).

    It takes two classes, and puts the threshold midway between their projected means.

    >>> core.fisher([[0, 0], [2, 0], [4, -1], [4, 1]], [0, 0, 1, 1]).weights[:2].round(4).tolist()
    [-3.75, 1.5]
    """
    data = prepare(X, y, features)
    data.require_two_classes("fisher", "Use fisher_directions, or one_vs_one with fisher.")
    frame, whitened_means = _whitened_means(data)
    # S_T⁻¹(m₂ − m₁) points the same way, and stays right when S_W is singular. Here S_T = N·I.
    direction = whitened_means[1] - whitened_means[0]
    gap = length(direction)
    direction /= gap
    within = _within(frame, frame.points - whitened_means[data.index], direction)
    singular = within == 0 or len(direction) < data.phi.shape[1]
    if singular:
        slopes = direction * (1 / length(frame.axes.basis @ direction))
    else:
        slopes = direction * (gap / within)
    midpoint = whitened_means.mean(axis=0)
    fields = frame.linear_fields(with_bias(-slopes @ midpoint, slopes))
    classes = Classes(data)
    return FisherFit(
        **data.description,
        **fields,
        means=frame.origin + classes.means,
        direction=fields["weights"][1:] / length(fields["weights"][1:]),
        singular=singular,
        J=float(ratio(gap**2, within)),
        _classes=classes,
    )


@guarded
def fisher_criterion(
    X: Any, y: Any, direction: Any, *, features: FeatureMap | None = None
) -> Projection:
    """The Projection of two classes on w, with J = (m₂ − m₁)²/(s₁² + s₂²) (Bishop §4.1.4).

    X is (N, D) and y is (N,). `direction` is one w, (M,), or a row for each of several, (L, M).

    >>> core.fisher_criterion([[0, 0], [2, 0], [4, -1], [4, 1]], [0, 0, 1, 1], [1, 1])
    Projection(J=2.25, between=9, within=4)
    """
    data = prepare(X, y, features)
    data.require_two_classes("fisher_criterion", "Pass the points of two classes.")
    classes = Classes(data)
    return classes.project(direction, classes.deviations, weighted=False)


@guarded
def fisher_directions(X: Any, y: Any, *, features: FeatureMap | None = None) -> FisherDirections:
    """The FisherDirections of (N, D) points X with (N,) labels y, of any number of classes.

    They are the generalised eigenvectors, S_B w = J·S_W w (Bishop §4.1.6).

    >>> X = [[0, 0], [2, 0], [4, -1], [4, 1], [7, 0], [9, 0]]
    >>> core.fisher_directions(X, [0, 0, 1, 1, 2, 2]).J.round(2).tolist()
    [12.33]
    """
    data = prepare(X, y, features)
    frame, whitened_means = _whitened_means(data)
    counts = np.bincount(data.index)[:, None]
    # With S_T = N·I they are the plain eigenvectors of S_B.
    _, roots, axes = np.linalg.svd(np.sqrt(counts) * whitened_means, full_matrices=False)
    deviations = frame.points - whitened_means[data.index]
    directions: list[Array] = []
    ratios = []
    for root, axis in zip(roots[: len(counts) - 1], axes, strict=False):
        along = whitened_means @ axis
        if directions and frame.is_noise(np.outer(along, axis)):
            break
        w = frame.axes.basis @ axis
        if along[-1] < along[0]:  # point it from the first class to the last
            w = -w
        directions.append(w / length(w))
        ratios.append(ratio(root**2, _within(frame, deviations, axis)))
    classes = Classes(data)
    return FisherDirections(
        **data.description,
        means=frame.origin + classes.means,
        directions=np.array(directions),
        J=np.array(ratios),
        _classes=classes,
        _mean=frame.offset,
    )


def _whitened_means(data: Data) -> tuple[Whitened, Array]:
    frame, member = whiten(data.phi, wide=data.is_wide), data.one_hot
    means = member @ frame.points / member.sum(axis=1, keepdims=True)
    if frame.is_noise(means - means[0]):
        raise FitError(
            "The class means coincide, so no direction separates them. "
            "Move a point, or use a feature map such as Product() or Radial().",
            reason="no_direction",
        )
    return frame, means


def _within(frame: Whitened, deviations: Array, axis: Array) -> float:
    """The scatter inside the classes along a whitened unit axis; 0 if it is only rounding."""
    residuals = deviations @ axis
    scatter = float(residuals @ residuals)
    noise = frame.axes.noise @ abs(axis)
    if scatter / len(residuals) > noise**2:
        return scatter
    return 0.0
