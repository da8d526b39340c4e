"""Fisher's discriminant: the projection that best separates the means, relative to the spread."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ._checks import Array, FitError, as_numbers, as_points, guarded, is_flat, length
from ._classifier import LinearFit, Result, with_bias
from ._data import Data, prepare
from ._features import FeatureMap
from ._whitening import Whitened, centred, whiten


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Projection(Result):
    """Two classes projected on one direction."""

    _shown: ClassVar[tuple[str, ...]] = ("J", "between", "within")
    means: Array  # m₁, m₂
    scatters: Array  # s₁², s₂²
    between: float  # (m₂ − m₁)²
    within: float  # s₁² + s₂²
    J: float  # their ratio: infinite where only the means differ, 0 where they do not


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FisherFit(LinearFit):
    _shown: ClassVar[tuple[str, ...]] = (*LinearFit._shown, "J")
    means: Array  # (2, M)
    scatters: Array  # (2, M, M), one for each class
    within_scatter: Array  # S_W
    between_scatter: Array  # S_B = (m₂ − m₁)(m₂ − m₁)ᵀ
    direction: Array  # w/‖w‖
    singular: bool  # whether S_W is; then w has unit length, and otherwise it is S_W⁻¹(m₂ − m₁)
    J: float


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FisherDirections(Result):
    _shown: ClassVar[tuple[str, ...]] = ("classes", "features", "directions", "J")
    classes: Array
    features: FeatureMap
    dimension: int
    means: Array  # (K, M)
    within_scatter: Array  # S_W
    between_scatter: Array  # S_B = Σ Nₖ(mₖ − m)(mₖ − m)ᵀ
    directions: Array  # at most K−1 unit rows, best first
    J: Array  # wᵀS_B w / wᵀS_W w for each: the generalised eigenvalues

    @guarded
    def transform(self, X: Any) -> Array:
        """The points' coordinates along the directions."""
        return self.features.apply(as_points(X, self.dimension)) @ self.directions.T


@guarded
def fisher(X: Any, y: Any, *, features: FeatureMap | None = None) -> FisherFit:
    """w = S_W⁻¹(m₂ − m₁), with the threshold midway between the projected means."""
    data = prepare(X, y, features)
    data.require_two_classes("fisher", "Use fisher_directions, or one_vs_one with fisher.")
    frame, whitened_means = _whitened_means(data)
    # S_T⁻¹(m₂ − m₁) points the same way, and stays right when S_W is singular. Here S_T = N·I.
    direction = whitened_means[1] - whitened_means[0]
    gap = length(direction)
    direction /= gap
    within = _within(frame, whitened_means[data.index], direction)
    singular = not within or len(direction) < data.phi.shape[1]
    slopes = direction * (1 / length(frame.axes.basis @ direction) if singular else gap / within)
    fields = frame.linear_fields(with_bias(-slopes @ whitened_means.mean(axis=0), slopes))
    means, scatters = _means_and_scatters(data)
    return FisherFit(
        **data.description,
        **fields,
        means=frame.origin + means,
        scatters=scatters,
        within_scatter=scatters.sum(axis=0),
        between_scatter=np.outer(means[1] - means[0], means[1] - means[0]),
        direction=fields["weights"][1:] / length(fields["weights"][1:]),
        singular=singular,
        J=_ratio(gap**2, within),
    )


@guarded
def fisher_criterion(
    X: Any, y: Any, direction: Any, *, features: FeatureMap | None = None
) -> Projection:
    """J, and its parts, for any direction w. The projection is w·x, with w as given."""
    data = prepare(X, y, features)
    data.require_two_classes("fisher_criterion", "Pass the points of two classes.")
    w = as_numbers(direction, "direction", data.phi.shape[1:])
    if not w.any():
        raise FitError("direction is zero. Give a non-zero vector.", reason="no_direction")
    along, member = (data.phi - data.phi[0]) @ w, data.one_hot
    means = member @ along / member.sum(axis=1)
    scatters = member @ (along - means[data.index]) ** 2
    magnitude = abs(data.phi).max(axis=0) @ abs(w)
    scatters[is_flat(np.sqrt(scatters / member.sum(axis=1)), magnitude)] = 0.0
    gap = abs(means[1] - means[0])
    between, within = 0.0 if is_flat(gap, magnitude) else float(gap**2), float(scatters.sum())
    return Projection(
        means=means + data.phi[0] @ w,
        scatters=scatters,
        between=between,
        within=within,
        J=_ratio(between, within),
    )


@guarded
def fisher_directions(X: Any, y: Any, *, features: FeatureMap | None = None) -> FisherDirections:
    """The generalised eigenvectors of S_B and S_W, for any number of classes."""
    data = prepare(X, y, features)
    frame, whitened_means = _whitened_means(data)
    counts = np.bincount(data.index)[:, None]
    # With S_T = N·I they are the plain eigenvectors of S_B.
    _, roots, axes = np.linalg.svd(np.sqrt(counts) * whitened_means, full_matrices=False)
    directions: list[Array] = []
    ratios = []
    for root, axis in zip(roots[: len(counts) - 1], axes, strict=False):
        along = whitened_means @ axis
        if directions and frame.is_noise(np.outer(along, axis)):
            break
        w = frame.axes.basis @ axis * (1 if along[-1] >= along[0] else -1)
        directions.append(w / length(w))
        ratios.append(_ratio(root**2, _within(frame, whitened_means[data.index], axis)))
    means, scatters = _means_and_scatters(data)
    return FisherDirections(
        **data.description,
        means=frame.origin + means,
        within_scatter=scatters.sum(axis=0),
        between_scatter=(counts * (means - frame.offset)).T @ (means - frame.offset),
        directions=np.array(directions),
        J=np.array(ratios),
    )


def _whitened_means(data: Data) -> tuple[Whitened, Array]:
    frame, member = whiten(data.phi), data.one_hot
    means = member @ frame.points / member.sum(axis=1, keepdims=True)
    if frame.is_noise(means - means[0]):
        raise FitError(
            "The class means coincide, so no direction separates them. "
            "Move a point, or use a feature map such as Product() or Radial().",
            reason="no_direction",
        )
    return frame, means


def _within(frame: Whitened, own_means: Array, axis: Array) -> float:
    """The scatter inside the classes along a whitened unit axis; 0 if it is only rounding."""
    residuals = (frame.points - own_means) @ axis
    scatter = float(residuals @ residuals)
    return scatter if scatter / len(residuals) > (frame.axes.noise @ abs(axis)) ** 2 else 0.0


def _ratio(between: float, within: float) -> float:
    if not within:
        return np.inf if between else 0.0
    return float(between / within)


def _means_and_scatters(data: Data) -> tuple[Array, Array]:
    """The means are measured from the first point, so that an offset costs no precision."""
    groups = [centred(rows) for rows in data.by_class()]
    means = [first - data.phi[0] + offset for _, first, offset in groups]
    return np.array(means), np.array([rows.T @ rows for rows, _, _ in groups])
