"""Least squares: regress the targets on the features."""

from typing import Any

import numpy as np

from ._checks import as_amount, guarded
from ._classifier import LinearFit, with_bias
from ._data import prepare
from ._features import FeatureMap
from ._whitening import whiten


@guarded
def least_squares(
    X: Any, y: Any, *, l2: float = 0.0, features: FeatureMap | None = None
) -> LinearFit:
    """The LinearFit that minimises ½Σ(g(xₙ) − tₙ)² + (l2/2)‖w‖² (Bishop §4.1.3, DHS §5.8).

    X is (N, D) and y is (N,). The targets t are ±1, or one-hot for more than two classes.
    With no penalty, w̃ = (X̃ᵀX̃)⁻¹X̃ᵀt.

    >>> core.least_squares([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    LinearFit(classes=[0, 1], weights=[-1.5, 1, 1])
    """
    data = prepare(X, y, features)
    frame = whiten(data.phi, l2=as_amount(l2, "l2"), wide=data.is_wide)
    targets = data.signs if len(data.classes) == 2 else data.one_hot
    mean = targets.mean(axis=-1)
    # In whitened coordinates the matrix of the normal equations is N·I.
    slopes = (targets - mean[..., None]) @ frame.points / len(data.phi)
    if frame.is_noise(slopes):
        slopes = np.zeros_like(slopes)
    return LinearFit(**data.description, **frame.linear_fields(with_bias(mean, slopes)))
