"""The axes of a covariance RᵀR with many columns, found without a matrix larger than R."""

from typing import NamedTuple

import numpy as np

from ._checks import EPSILON, ROUNDINGS, Array

THINNEST = 1e-12  # a spread this small a share of the columns' own spreads is no spread
_SAFE_TO_SQUARE = 1e-8  # a variance this share of the greatest keeps half its digits in RᵀR


class Spectrum(NamedTuple):
    """RᵀR = Σ length²·axis·axisᵀ. R has no spread in any other direction."""

    lengths: Array  # (rank,), the longest first
    axes: Array  # (rank, M), orthonormal rows
    error: float  # in each length²


def quick_spectrum(root: Array, spread: Array, ridge: float) -> Spectrum | None:
    """From the smaller of RᵀR and RRᵀ, which is several times as quick as an SVD.

    `spread` is the columns' lengths. The answer is None where squaring would lose a thin axis,
    unless the ridge that is to be added to every variance hides the loss.
    """
    # 1. The squares must fit in a float, and no column may be lost beside another.
    if not 1e-100 < spread.max() < 1e100:
        return None
    if spread[spread > 0].min() ** 2 + ridge < _SAFE_TO_SQUARE * spread.max() ** 2:
        return None
    # 2. RᵀR and RRᵀ have the same eigenvalues, but for zeros.
    is_tall = len(root) >= root.shape[1]
    tall = root if is_tall else root.T
    variances, vectors = np.linalg.eigh(tall.T @ tall)
    variances, vectors = variances[::-1], vectors.T[::-1]
    error = ROUNDINGS * EPSILON * variances[0]
    clear = variances > ROUNDINGS * error
    # 3. Each axis must be thick enough to trust, or have nothing along it when R itself is asked.
    needed = _SAFE_TO_SQUARE * variances[0] - ridge
    if needed > 0:
        left_out = np.linalg.norm(tall @ vectors[~clear].T, axis=0).max(initial=0.0)
        if variances[clear].min() < needed or left_out > THINNEST * np.sqrt(variances[0]):
            return None
    # 4. An eigenvector of RRᵀ says how to mix the rows to get an axis.
    lengths, axes = np.sqrt(variances[clear]), vectors[clear]
    if not is_tall:
        axes = (axes / lengths[:, None]) @ root
    return Spectrum(lengths, axes, error)


def careful_spectrum(root: Array, spread: Array) -> Spectrum:
    """By an SVD, with the largest columns first, where its reflections lose least of the others."""
    by_size = np.argsort(-spread)
    sorted_axes, lengths, _ = np.linalg.svd(root.T[by_size], full_matrices=False)
    axes = np.empty(sorted_axes.T.shape)
    axes[:, by_size] = sorted_axes.T
    real = lengths > THINNEST * (abs(axes) @ spread)
    return Spectrum(lengths[real], axes[real], 0.0)
