"""Gaussian class models: fitted to points, or built from given means and covariances."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._checks import (
    Array,
    FitError,
    as_amount,
    as_chances,
    as_choice,
    as_numbers,
    guarded,
    is_flat,
    length,
)
from ._covariances import Covariance, Diagonal, Full, Spanned
from ._data import given_classes, prepare
from ._features import FeatureMap, Linear
from ._foreign import index_of, warn
from ._gaussian_model import GaussianModel
from ._spectrum import THINNEST, careful_spectrum, quick_spectrum
from ._whitening import centred, column_lengths, principal_axes


@guarded
def gaussian(
    X: Any,
    y: Any,
    *,
    shared: bool | float = False,
    unbiased: bool = False,
    priors: Any = None,
    ridge: float = 0.0,
    shape: str = "full",
    features: FeatureMap | None = None,
) -> GaussianModel:
    """Fit the GaussianModel p(x|Cₖ) = N(x|μₖ, Σₖ) to (N, D) points X with (N,) labels y.

    By default it is maximum likelihood (Bishop §4.2.2): μₖ is the class's mean, and its own
    covariance is its mean of (x − μₖ)(x − μₖ)ᵀ.
    Then Σₖ = shape((1 − shared)·own + shared·pooled) + ridge·I.

    shared    False, True or any blend between
    unbiased  divide by Nₖ − 1 (pooled: N − K), and not by Nₖ (pooled: N)
    priors    (K,), or a dict by label; by default Nₖ/N
    shape     "full", "diagonal" or "spherical"

    >>> core.gaussian([0, 2, 4, 6], ["a", "a", "b", "b"], shared=True).weights.round(4).tolist()
    [-12.0, 4.0]
    """
    data = prepare(X, y, features)
    blend, ridge = as_amount(shared, "shared"), as_amount(ridge, "ridge")
    if blend > 1:
        raise FitError(f"shared is {shared!r}. Give False, True or a blend from 0 to 1.")
    as_choice(shape, "shape", ("full", "diagonal", "spherical"))
    counts = np.bincount(data.index)
    if priors is None:
        priors = counts / counts.sum()
    else:
        priors = _as_priors(priors, data.classes)
    divisors = counts - 1 if unbiased else counts

    # Each covariance is kept as a root R, with RᵀR = Σ: forming Σ would square its condition.
    groups = data.by_class()
    roots, firsts, offsets = zip(*(centred(rows) for rows in groups), strict=True)
    factor = _wide_factor if data.is_wide else _factor
    if blend:
        pooled = np.vstack(roots)
        if data.is_wide and shape != "full":
            pooled = column_lengths(pooled)[None]  # only the diagonal will be used
        elif not data.is_wide or blend < 1:
            pooled = np.asarray(np.linalg.qr(pooled, mode="r"))
        pooled *= np.sqrt(blend / max(divisors.sum(), 1))
    if blend == 1:
        factors = [factor(pooled, data.phi, shape, ridge, None)] * len(groups)
    else:
        factors = []
        for rows, root, divisor, label in zip(
            groups, roots, divisors, data.classes.tolist(), strict=True
        ):
            root = root * np.sqrt((1 - blend) / max(divisor, 1))
            if blend:
                root, rows = np.vstack([root, pooled]), data.phi
            factors.append(factor(root, rows, shape, ridge, label))
    return GaussianModel(
        **data.description,
        priors=priors,
        _origin=firsts[0],
        _means=np.array(firsts) - firsts[0] + offsets,
        _covariances=tuple(factors),
        _is_wide=data.is_wide,
    )


def _factor(root: Array, rows: Array, shape: str, ridge: float, label: Any) -> Covariance:
    """Σ and its whitener, from a root that was measured on these rows."""
    width = root.shape[1]
    magnitude = abs(rows).max(axis=0)
    if shape == "diagonal":
        root = np.diag(column_lengths(root))
    elif shape == "spherical":
        root = np.eye(width) * length(column_lengths(root)) / np.sqrt(width)
        magnitude = np.full(width, magnitude.max())
    if ridge:  # a spread that was asked for is real, however the data was rounded
        root = np.vstack([root, np.sqrt(ridge) * np.eye(width)])
        magnitude = np.zeros(width)
    axes = principal_axes(root, magnitude)
    _require_full_rank(axes.basis.shape[1], width, ridge, label)
    return Full(root.T @ root, axes.basis, axes.log_volume)


def _wide_factor(root: Array, rows: Array, shape: str, ridge: float, label: Any) -> Covariance:
    """The same Σ, held as a diagonal or in the span of the rows where it can be."""
    width, spread = root.shape[1], column_lengths(root)
    # 1. A diagonal needs only the columns' spreads.
    if shape != "full":
        if shape == "spherical":
            spread = np.full(width, length(spread) / np.sqrt(width))
        if not ridge:
            magnitude = abs(rows).max(axis=0 if shape == "diagonal" else None)
            _require_full_rank(int((~is_flat(spread, magnitude)).sum()), width, ridge, label)
        return Diagonal(np.hypot(spread, np.sqrt(ridge)))
    # 2. Without a ridge, the rows must spread in every direction.
    if not ridge:
        magnitude = abs(rows).max(axis=0)
        axes = principal_axes(root, magnitude, wide=True)
        _require_full_rank(axes.basis.shape[1], width, ridge, label)
        return Full(root.T @ root, axes.basis, axes.log_volume)
    # 3. With one, Σ is ridge·I in every direction outside their span.
    spectrum = quick_spectrum(root, spread, ridge)
    if spectrum is None and len(root) >= width:
        return _factor(root, rows, shape, ridge, label)
    lengths, directions, _ = spectrum or careful_spectrum(root, spread)
    if np.sqrt(ridge) < THINNEST * lengths.max(initial=0.0):
        _require_full_rank(len(lengths), width, ridge, label)
    return Spanned(lengths, directions, ridge)


def _require_full_rank(rank: int, width: int, ridge: float, label: Any) -> None:
    if rank < width:
        whose = "The shared covariance" if label is None else f"The covariance of class {label!r}"
        remedy = "a larger ridge" if ridge else "a ridge"
        raise FitError(
            f"{whose} is singular: the points spread in {rank} of {width} directions, so they "
            "have no Gaussian density. Add points that spread in the others, drop a redundant "
            f"feature, or use {remedy}.",
            reason="singular",
            label=label,
        )


@guarded
def gaussian_model(
    means: Any, covariances: Any, priors: Any = None, *, classes: Any = None
) -> GaussianModel:
    """The GaussianModel p(x|Cₖ) = N(x|μₖ, Σₖ) with known parameters (Bishop §4.2.1).

    `means` is (K, D). `covariances` is (K, D, D), or one (D, D) for all. `priors` is (K,) or a
    dict by label, by default equal. `classes` is (K,) sorted labels, by default 0, 1, ...

    >>> core.gaussian_model([[-1, 0], [1, 0]], [[1, 0], [0, 1]], [0.1, 0.9]).weights.round(3)
    array([2.197, 2.   , 0.   ])
    """
    means = as_numbers(means, "means")
    if means.ndim != 2 or len(means) < 2 or not means.size:
        raise FitError(f"means has shape {means.shape}. Give a row for each of 2 or more classes.")
    count, width = means.shape
    labels = given_classes(classes, count)
    covariances = as_numbers(covariances, "covariances")
    if covariances.shape == (width, width):
        covariances = [covariances] * count
    covariances = as_numbers(covariances, "covariances", (count, width, width))
    factors = tuple(map(_factor_given, covariances, labels.tolist()))
    if priors is None:
        priors = np.full(count, 1 / count)
    else:
        priors = _as_priors(priors, labels)
    return GaussianModel(
        classes=labels,
        features=Linear(),
        dimension=width,
        priors=priors,
        _origin=means[0],
        _means=means - means[0],
        _covariances=factors,
    )


def _factor_given(covariance: Array, label: Any) -> Covariance:
    if (covariance.diagonal() > 0).all():
        spread = np.sqrt(covariance.diagonal())
        correlation = covariance / spread / spread[:, None]
        values, axes = np.linalg.eigh(correlation)
        symmetric = abs(correlation - correlation.T).max() < 1e-9
        if symmetric and not is_flat(values[0], values[-1]):
            roots = np.sqrt(values)
            log_volume = np.log(roots).sum() + np.log(spread).sum()
            return Full(covariance, axes / roots / spread[:, None], log_volume)
    raise FitError(
        f"The covariance of class {label!r} is not symmetric and positive definite. "
        "Give it positive variances and a weaker correlation.",
        reason="singular",
        label=label,
    )


def _as_priors(priors: Any, classes: Array) -> Array:
    index = index_of(priors)
    if index:
        if set(index) == set(classes.tolist()) and len(index) == len(classes):
            priors = dict(zip(index, priors, strict=True))
        elif index != list(range(len(index))):
            warn(f"The index of priors is not the classes {classes.tolist()}. They go by position.")
    if isinstance(priors, Mapping):
        if set(priors) != set(classes.tolist()):
            raise FitError(f"priors names other classes. Give one for each of {classes.tolist()}.")
        priors = [priors[label] for label in classes.tolist()]
    return as_chances(priors, "priors", len(classes))
