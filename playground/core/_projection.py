"""Fisher's criterion J: how far apart the classes lie along a direction, beside their spread."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ._checks import Array, FitError, as_numbers, guarded, is_flat, read_only
from ._classifier import Result
from ._data import Data
from ._whitening import centred, magnitudes


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Projection(Result):
    """The classes projected as w·x, with w as given, and Fisher's criterion J (Bishop §4.1.4).

    means     (K,) mₖ
    scatters  (K,) sₖ² = Σ (w·x − mₖ)²
    between   (m₂ − m₁)², or from FisherDirections Σ Nₖ(mₖ − m)²
    within    Σ sₖ²
    J         between/within: infinite where only the means differ, 0 where they do not

    For L directions, each member has a first axis of length L.

    >>> core.fisher_criterion([0, 2, 4, 6], [0, 0, 1, 1], [[1], [10]])
    Projection(J=[4, 4], between=[16, 1600], within=[4, 400])
    """

    _shown: ClassVar[tuple[str, ...]] = ("J", "between", "within")
    means: Array
    scatters: Array
    between: Any
    within: Any
    J: Any


class Classes:
    """Each class's mean and spread. Means are measured from the first point, to stay precise."""

    def __init__(self, data: Data) -> None:
        groups = [centred(rows) for rows in data.by_class()]
        self.origin, self.counts = data.phi[0].copy(), np.bincount(data.index)
        self.magnitude = magnitudes(data.phi)
        self.means = np.array([first - self.origin + offset for _, first, offset in groups])
        self.deviations = [rows for rows, _, _ in groups]

    @cached_property
    @guarded
    def scatters(self) -> Array:
        return read_only(np.array([rows.T @ rows for rows in self.deviations]))

    @cached_property
    @guarded
    def within_scatter(self) -> Array:
        return read_only(np.asarray(sum(rows.T @ rows for rows in self.deviations)))

    @cached_property
    def roots(self) -> list[Array]:
        """A few rows with each class's scatter, so that J costs nothing for each point."""
        return [np.asarray(np.linalg.qr(rows, mode="r")) for rows in self.deviations]

    @guarded
    def project(self, direction: Any, spreads: list[Array], *, weighted: bool) -> Projection:
        """`spreads` is `deviations` or `roots`. `weighted` gives the K-class form of `between`."""
        w, width = as_numbers(direction, "direction"), len(self.origin)
        if w.ndim not in (1, 2) or w.shape[-1] != width:
            raise FitError(f"direction has shape {w.shape}. Give it shape {(width,)}.")
        if not w.any(axis=-1).all():
            raise FitError("direction is zero. Give a non-zero vector.", reason="no_direction")
        magnitude = (abs(w) @ self.magnitude)[..., None]
        means = w @ self.means.T
        scatters = np.stack([((w @ rows.T) ** 2).sum(axis=-1) for rows in spreads], axis=-1)
        scatters[is_flat(np.sqrt(scatters / self.counts), magnitude)] = 0.0
        if weighted:
            overall_mean = means @ self.counts / self.counts.sum()
            gaps = means - overall_mean[..., None]
            gap_weights = self.counts
        else:
            gaps = np.diff(means)
            gap_weights = np.ones(1, dtype=int)
        gaps[is_flat(abs(gaps), magnitude)] = 0.0
        between = (gaps**2 * gap_weights).sum(axis=-1)
        within = scatters.sum(axis=-1)
        J: Any = ratio(between, within)
        if w.ndim == 1:
            between, within, J = float(between), float(within), float(J)
        means = means + (w @ self.origin)[..., None]
        return Projection(means=means, scatters=scatters, between=between, within=within, J=J)


def ratio(between: Any, within: Any) -> Array:
    unbounded = np.where(between > 0, np.inf, 0.0)
    return np.divide(between, within, out=unbounded, where=within > 0)
