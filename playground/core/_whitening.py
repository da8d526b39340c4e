"""Coordinates in which the data is centred and round, so that offsets and units cannot matter.

Every rank decision of the core is made here, relative to the rounding in the data itself.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ._checks import EPSILON, ROUNDINGS, Array, is_flat
from ._classifier import anchored
from ._spectrum import THINNEST, Spectrum, careful_spectrum, quick_spectrum

_PLAIN_RIDGE = 1e-7  # as a spread, and a share of the widest column's


def centred(rows: Array) -> tuple[Array, Array, Array]:
    """The rows less their mean, and that mean in two parts, as one float rounds at an offset."""
    origin = rows[0].copy()  # a view would keep all the rows alive
    shifted = rows - origin
    offset = shifted.sum(axis=0) / len(rows)
    shifted -= offset
    return shifted, origin, offset


def magnitudes(rows: Array) -> Array:
    """Each column's largest size, without a copy of the rows."""
    return np.maximum(abs(rows.max(axis=0)), abs(rows.min(axis=0)))


def column_lengths(rows: Array) -> Array:
    """Euclidean lengths that neither overflow nor underflow."""
    largest = magnitudes(rows)
    unit = rows / np.where(largest > 0, largest, 1.0)
    unit *= unit
    return largest * np.sqrt(unit.sum(axis=0))


@dataclass(frozen=True)
class Axes:
    """The directions along which a matrix R has a real spread."""

    basis: Array  # (M, rank): R @ basis has orthonormal columns
    rounding: Array  # (rank,): the data's rounding error along each, in those units
    noise: Array  # (rank,): the most along each that could be rounding alone
    log_volume: float  # ½ ln|RᵀR|, at full rank


def principal_axes(root: Array, magnitude: Array, *, wide: bool = False) -> Axes:
    """The axes of the covariance RᵀR, for data whose columns reach `magnitude`."""
    spread = column_lengths(root)
    varies = ~is_flat(spread, magnitude)
    if not varies.any():
        return Axes(np.zeros((len(spread), 0)), np.zeros(0), np.zeros(0), 0.0)
    spread = spread[varies]
    scaled = root[:, varies] / spread
    lengths, axes, error = _spectrum_of_scaled(scaled, wide)
    rounding = EPSILON * (abs(axes) @ (magnitude[varies] / spread))
    noise = ROUNDINGS * rounding + THINNEST
    if error:
        noise += error / lengths
    real = lengths > noise
    if not real.any():
        real[0] = True  # some column varies, so the widest axis is real
    lengths = lengths[real]
    directions = axes[real].T / lengths / spread[:, None]
    if len(axes) < len(spread):
        directions = _shortest_in_span(axes[real].T, spread) / lengths
    elif not real.all():
        directions = _shortest(directions, axes[~real].T, spread)
    basis = np.zeros((len(varies), len(lengths)))
    basis[varies] = directions
    log_volume = float(np.log(lengths).sum() + np.log(spread).sum())
    return Axes(basis, rounding[real] / lengths, noise[real] / lengths, log_volume)


def _spectrum_of_scaled(scaled: Array, wide: bool) -> Spectrum:
    """Of columns of length 1. Unless they are wide, it has the axes with no spread too."""
    count, width = scaled.shape
    if wide and (spectrum := quick_spectrum(scaled, np.ones(width), 0.0)):
        return spectrum
    _, singular_values, axes = np.linalg.svd(scaled, full_matrices=count < width and not wide)
    lengths = np.zeros(len(axes))
    lengths[: len(singular_values)] = singular_values
    return Spectrum(lengths, axes, 0.0)


def _shortest(directions: Array, flat: Array, spread: Array) -> Array:
    """Take out whatever the data leaves open, for the least norm in the data's own units."""
    # The other columns stay out of it: in unlike units their rounding would swamp the rest.
    involved = abs(flat).max(axis=1) > THINNEST
    flat = flat[involved] / spread[involved, None]
    flat /= column_lengths(flat)
    directions[involved] -= flat @ np.linalg.lstsq(flat, directions[involved])[0]
    return directions


def _shortest_in_span(axes: Array, spread: Array) -> Array:
    """The shortest W with Aᵀ W = I, where A is the axes in the data's own units."""
    by_size = np.argsort(-spread)  # reflections lose least with the largest rows first
    q, r = np.linalg.qr((axes * spread[:, None])[by_size])
    directions = np.empty(axes.shape)
    directions[by_size] = q @ np.linalg.inv(r).T
    return directions


def wide_axes(root: Array, magnitude: Array, ridge: float) -> Axes | None:
    """The axes of RᵀR + ridge·I within the span of R's rows; None if that needs more care."""
    is_tall = len(root) >= root.shape[1]
    if is_tall and not ridge:
        return None  # scaling the columns is then as quick, and more precise
    spread = column_lengths(root)
    varies = ~is_flat(spread, magnitude)
    if not varies.any():
        return principal_axes(root, magnitude)
    if not varies.all():
        root, spread, magnitude = root[:, varies], spread[varies], magnitude[varies]
    spectrum = quick_spectrum(root, spread, ridge)
    ridge_hides_rounding = np.sqrt(ridge) > _PLAIN_RIDGE * spread.max()
    if spectrum is None and ridge and (ridge_hides_rounding or not is_tall):
        spectrum = careful_spectrum(root, spread)
    if spectrum is None:
        return None
    lengths = np.hypot(spectrum.lengths, np.sqrt(ridge))
    sizes = abs(spectrum.axes)
    rounding = EPSILON * (sizes @ magnitude) / lengths
    lost_in_squaring = spectrum.error / lengths**2
    noise = ROUNDINGS * rounding + THINNEST * (sizes @ spread) / lengths + lost_in_squaring
    if not ridge and noise.max() >= 1:
        return None
    basis = np.zeros((len(varies), len(lengths)))
    basis[varies] = spectrum.axes.T / lengths
    return Axes(basis, rounding, noise, float(np.log(lengths).sum()))


@dataclass(frozen=True)
class Whitened:
    """`points` = (φ − origin − offset) @ axes.basis, with mean 0 and covariance I."""

    points: Array
    origin: Array
    offset: Array
    axes: Axes
    is_wide: bool

    def linear_fields(self, weights: Array) -> dict[str, Any]:
        """The fields of a LinearFit in the data's units, from weights on (1, points)."""
        slopes = weights[..., 1:] @ self.axes.basis.T
        return anchored(self.origin, weights[..., 0] - slopes @ self.offset, slopes)

    def is_noise(self, shifts: Array) -> bool:
        """Whether rounding alone could explain these differences of means."""
        return bool((abs(shifts) <= self.axes.noise).all())


def whiten(phi: Array, *, l2: float = 0.0, centre: bool = True, wide: bool = False) -> Whitened:
    """With a penalty, it is the covariance plus (l2/N)·I that becomes the identity."""
    count, width = phi.shape
    if centre:
        rows, origin, offset = centred(phi)
    else:
        rows, origin, offset = phi, np.zeros(width), np.zeros(width)
    root = rows / np.sqrt(count)
    magnitude = magnitudes(phi)
    axes = None
    if wide:
        axes = wide_axes(root, magnitude, l2 / count)
    if axes is None and l2:
        axes = _penalised_axes(root, magnitude, l2 / count, wide)
    if axes is None:
        axes = principal_axes(root, magnitude, wide=wide)
    return Whitened((axes.basis.T @ rows.T).T, origin, offset, axes, wide)


def _penalised_axes(root: Array, magnitude: Array, ridge: float, wide: bool) -> Axes:
    # A penalty must not make a feature out of a constant column's rounding.
    constant = is_flat(column_lengths(root), magnitude)
    root = np.vstack([root, np.sqrt(ridge) * np.eye(len(constant))])
    root[:, constant] = 0.0
    axes = principal_axes(root, magnitude)
    # Turned so that the penalty is diagonal: in unlike units its weak part would be lost.
    turn = np.linalg.svd(axes.basis, full_matrices=False).Vh.T
    if wide:
        turn = turn[:, ::-1]  # the widest spread first, as `wide_axes` has it
    sizes = abs(turn)
    return Axes(axes.basis @ turn, axes.rounding @ sizes, axes.noise @ sizes, axes.log_volume)
