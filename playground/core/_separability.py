"""Whether a hyperplane separates two classes, the evidence, and how wide the gap is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ._checks import Array, guarded, length, read_only
from ._classifier import Result, with_bias
from ._data import Data, augment, prepare
from ._features import FeatureMap
from ._inequalities import margin_tolerance, weak_separator, widest_direction
from ._whitening import centred, whiten

# A constant feature this much larger than the data leaves the bias all but free.
_FREE_BIAS = 1e4
_PLAIN_MARGIN = 1e-6  # a γ/R above this is far clear of rounding
_PLAIN_SHARE = 1e-8  # and so is a share of a mixture


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Separability(Result):
    """The answer of `separability` to tₙ w̃·x̃ₙ > 0, with its evidence, in feature space (DHS §5.4).

    kind      "complete", "quasi" (separable but for points on the hyperplane) or "overlap"
    weights   (1+M,) a separating hyperplane, bias first; None for overlap
    witness   (M,) a point in both convex hulls; None if complete, or without a bias
    support   the rows of X that hold the hyperplane in place, or that mix to give the witness
    features  the FeatureMap as it was used

    >>> answer = core.separability([0, 1, 5], [0, 0, 1])
    >>> answer.margin, answer.widest.tolist(), answer.support.tolist()
    (2.0, [-3.0, 1.0], [1, 2])
    """

    _shown: ClassVar[tuple[str, ...]] = ("kind", "weights", "witness")
    kind: str
    weights: Array | None
    witness: Array | None
    support: Array
    features: FeatureMap
    _data: Data
    _bias: bool

    @property
    def margin(self) -> float | None:
        """The greatest distance that a separator can keep: 0 if quasi, None if there is none."""
        return self._widest[0]

    @property
    def widest(self) -> Array | None:
        """(1+M,): the hyperplane that keeps that margin, with ‖w‖ = 1; None if there is none."""
        return self._widest[1]

    @cached_property
    @guarded
    def _widest(self) -> tuple[float | None, Array | None]:
        if self.weights is None:
            return None, None
        if self.kind == "quasi":
            return 0.0, self.weights
        if self._bias:
            rows = centred(self._data.phi)[0]
            inputs = augment(rows)
            inputs[:, 0] = _FREE_BIAS * abs(rows).max()
        else:
            inputs = augment(self._data.phi, bias=False)
        direction, _ = widest_direction(inputs * self._data.signs[:, None], self._data.is_wide)
        normal = direction[1:]
        # A gap too thin to resolve in the data's own units still has the separator in hand.
        gaps = [self._gap(w / length(w)) for w in (normal, self.weights[1:]) if w.any()]
        return max(gaps, key=lambda gap: gap[0])

    def _gap(self, normal: Array) -> tuple[float, Array]:
        phi, signs = self._data.phi, self._data.signs
        if not self._bias:
            return float((signs * (phi @ normal)).min()), read_only(with_bias(0.0, normal))
        along = (phi - phi[0]) @ normal
        low, high = along[signs < 0].max(), along[signs > 0].min()
        bias = -(low + high) / 2 - phi[0] @ normal
        return float(high - low) / 2, read_only(with_bias(bias, normal))


@guarded
def separability(
    X: Any, y: Any, *, bias: bool = True, features: FeatureMap | None = None
) -> Separability:
    """The Separability of two classes: has some w̃ every tₙ w̃·x̃ₙ > 0? (DHS §5.4 and §5.10)

    X is (N, D) and y is (N,). `bias=False` allows only hyperplanes through the origin.

    >>> core.separability([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    Separability(kind='overlap', weights=None, witness=[0.5, 0.5])
    """
    data = prepare(X, y, features)
    data.require_two_classes("separability", "Ask about one pair of classes at a time.")
    return separability_of(data, bias)


def separability_of(data: Data, bias: bool) -> Separability:
    # 1. Find the hyperplane with the greatest least margin. If that is positive, it separates.
    frame = whiten(data.phi, centre=bias, wide=data.is_wide)
    rows = augment(frame.points, bias=bias) * data.signs[:, None]
    direction, shares = widest_direction(rows, data.is_wide)
    witness = weights = None
    separator: Array | None = direction
    kind = "complete"
    # 2. Otherwise the hulls meet. Look for a hyperplane that has points on it, but none beyond.
    if (rows @ direction).min() <= margin_tolerance(frame, direction):
        # There is none if the rows surround 0, as they do when it is well inside a full simplex.
        corners = np.count_nonzero(shares > _PLAIN_SHARE)
        separator = None
        if not data.is_wide or corners <= rows.shape[1]:
            separator = weak_separator(frame, data.index, 2, bias)
        kind = "overlap" if separator is None else "quasi"
        if bias:
            witness = frame.origin + shares @ (data.phi - frame.origin)
    # 3. Give the hyperplane in the data's own units, with ‖w‖ = 1.
    if separator is not None:
        weights = frame.linear_fields(separator.ravel())["weights"]
        if not bias:
            weights[0] = 0.0
        weights = weights / length(weights[1:]) + 0.0
    return Separability(
        kind=kind,
        weights=weights,
        witness=witness,
        support=np.flatnonzero(shares > 1e-12),
        features=data.features,
        _data=data,
        _bias=bias,
    )


@guarded
def perceptron_bound(
    X: Any, y: Any, *, bias: bool = True, features: FeatureMap | None = None
) -> float | None:
    """(R/γ)², the most updates from a zero start (DHS §5.5); None unless the classes separate.

    X is (N, D) and y is (N,), of two classes. R is the longest x̃ and γ the greatest margin, both
    in the augmented space. `bias` is as for `perceptron`.

    >>> core.perceptron_bound([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    51.0
    """
    data = prepare(X, y, features)
    data.require_two_classes("perceptron_bound", "Ask about one pair of classes at a time.")
    rows = augment(data.phi, bias=bias) * data.signs[:, None]
    direction, _ = widest_direction(rows, data.is_wide)
    radius = length(rows).max()
    margin = (rows @ direction).min()
    if margin <= _PLAIN_MARGIN * radius:
        answer = separability_of(data, bias)
        if answer.weights is None or answer.kind != "complete":
            return None
        # An offset can hide the best separator, but any separator gives a valid bound.
        gap, widest = answer._gap(answer.weights[1:])
        margin = max(margin, gap / length(widest))
    return float(f"{(radius / margin) ** 2:.12g}")  # so that a whole bound is not a hair too low
