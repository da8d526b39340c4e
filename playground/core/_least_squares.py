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
    """Minimise ½Σ(g(x) − t)² + (l2/2)‖w‖², with targets ±1, or one-hot for more classes."""
    data = prepare(X, y, features)
    frame = whiten(data.phi, l2=as_amount(l2, "l2"))
    targets = data.signs if len(data.classes) == 2 else data.one_hot
    mean = targets.mean(axis=-1)
    # In whitened coordinates the matrix of the normal equations is N·I.
    slopes = (targets - mean[..., None]) @ frame.points / len(data.phi)
    if frame.is_noise(slopes):
        slopes = np.zeros_like(slopes)
    return LinearFit(**data.description, **frame.linear_fields(with_bias(mean, slopes)))
