"""Coordinates in which the data is centred and round, so that offsets and units cannot matter.

Every rank decision of the core is made here, relative to the rounding in the data itself.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ._checks import EPSILON, ROUNDINGS, Array, is_flat
from ._classifier import anchored

_THINNEST = 1e-12  # a spread this small a share of the columns' own spreads is no spread


def centred(rows: Array) -> tuple[Array, Array, Array]:
    """The rows less their mean, and that mean in two parts, as one float rounds at an offset."""
    origin = rows[0]
    shifted = rows - origin
    offset = shifted.sum(axis=0) / len(rows)
    shifted -= offset
    return shifted, origin, offset


def column_lengths(rows: Array) -> Array:
    """Euclidean lengths that neither overflow nor underflow."""
    largest = abs(rows).max(axis=0)
    unit = rows / np.where(largest > 0, largest, 1.0)
    return largest * np.sqrt((unit * unit).sum(axis=0))


@dataclass(frozen=True)
class Axes:
    """The directions along which a matrix R has a real spread."""

    basis: Array  # (M, rank): R @ basis has orthonormal columns
    rounding: Array  # (rank,): the data's rounding error along each, in those units
    noise: Array  # (rank,): the most along each that could be rounding alone
    log_volume: float  # ½ ln|RᵀR|, at full rank


def principal_axes(root: Array, magnitude: Array) -> Axes:
    """The axes of the covariance RᵀR, for data whose columns reach `magnitude`."""
    spread = column_lengths(root)
    varies = ~is_flat(spread, magnitude)
    if not varies.any():
        return Axes(np.zeros((len(spread), 0)), np.zeros(0), np.zeros(0), 0.0)
    spread = spread[varies]
    scaled = root[:, varies] / spread
    _, found, axes = np.linalg.svd(scaled, full_matrices=len(scaled) < len(spread))
    lengths = np.zeros(len(spread))
    lengths[: len(found)] = found
    rounding = EPSILON * (abs(axes) @ (magnitude[varies] / spread))
    noise = ROUNDINGS * rounding + _THINNEST
    real = lengths > noise
    if not real.any():
        real[0] = True  # some column varies, so the widest axis is real
    lengths = lengths[real]
    directions = axes[real].T / lengths / spread[:, None]
    if not real.all():
        directions = _shortest(directions, axes[~real].T, spread)
    basis = np.zeros((len(varies), len(lengths)))
    basis[varies] = directions
    log_volume = float(np.log(lengths).sum() + np.log(spread).sum())
    return Axes(basis, rounding[real] / lengths, noise[real] / lengths, log_volume)


def _shortest(directions: Array, flat: Array, spread: Array) -> Array:
    """Take out whatever the data leaves open, for the least norm in the data's own units."""
    # The other columns stay out of it: in unlike units their rounding would swamp the rest.
    involved = abs(flat).max(axis=1) > _THINNEST
    flat = flat[involved] / spread[involved, None]
    flat /= column_lengths(flat)
    directions[involved] -= flat @ np.linalg.lstsq(flat, directions[involved])[0]
    return directions


@dataclass(frozen=True)
class Whitened:
    """`points` = (φ − origin − offset) @ axes.basis, with mean 0 and covariance I."""

    points: Array
    origin: Array
    offset: Array
    axes: Axes

    def linear_fields(self, weights: Array) -> dict[str, Any]:
        """The fields of a LinearFit in the data's units, from weights on (1, points)."""
        slopes = weights[..., 1:] @ self.axes.basis.T
        return anchored(self.origin, weights[..., 0] - slopes @ self.offset, slopes)

    def is_noise(self, shifts: Array) -> bool:
        """Whether rounding alone could explain these differences of means."""
        return bool((abs(shifts) <= self.axes.noise).all())


def whiten(phi: Array, *, l2: float = 0.0, centre: bool = True) -> Whitened:
    """With a penalty, it is the covariance plus (l2/N)·I that becomes the identity."""
    count, width = phi.shape
    rows, origin, offset = centred(phi) if centre else (phi, np.zeros(width), np.zeros(width))
    root = rows / np.sqrt(count)
    magnitude = abs(phi).max(axis=0)
    if l2:
        # A penalty must not make a feature out of a constant column's rounding.
        varies = ~is_flat(column_lengths(root), magnitude)
        root = np.vstack([root, np.sqrt(l2 / count) * np.eye(width)]) * varies
    axes = principal_axes(root, magnitude)
    if l2:
        # Turned so that the penalty is diagonal: in unlike units its weak part would be lost.
        turn = np.linalg.svd(axes.basis, full_matrices=False)[2].T
        sizes = abs(turn)
        axes = Axes(axes.basis @ turn, axes.rounding @ sizes, axes.noise @ sizes, axes.log_volume)
    return Whitened((axes.basis.T @ rows.T).T, origin, offset, axes)
