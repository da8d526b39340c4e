"""Three ways to hold a covariance Σ. Only the first needs an M × M matrix.

Each has `log_volume`, which is ½ln|Σ|, and a whitener W, with WWᵀ = Σ⁻¹.
"""

from abc import ABC, abstractmethod

import numpy as np

from ._checks import Array


class Covariance(ABC):
    log_volume: float

    @abstractmethod
    def matrix(self) -> Array:
        """Σ."""

    @abstractmethod
    def whiten(self, rows: Array) -> Array:
        """rows @ W."""

    def slopes(self, whitened: Array) -> Array:
        """whitened @ Wᵀ: what weights on whitened points are on the points themselves."""
        return self.whiten(whitened)  # for a symmetric W

    def squared_lengths(self, rows: Array) -> Array:
        """xᵀΣ⁻¹x for each row."""
        whitened = self.whiten(rows)
        return np.einsum("nm,nm->n", whitened, whitened)

    def half_inverse(self, width: int) -> Array:
        """½Σ⁻¹."""
        return self.slopes(0.5 * self.whiten(np.eye(width)))

    def equals(self, other: "Covariance") -> bool:
        if other is self:
            return True
        if type(other) is not type(self):
            return False
        return all(np.array_equal(part, vars(other)[name]) for name, part in vars(self).items())


class Full(Covariance):
    def __init__(self, matrix: Array, whitener: Array, log_volume: float) -> None:
        self._matrix, self.log_volume = matrix, log_volume
        self.whitener = np.ascontiguousarray(whitener)

    def matrix(self) -> Array:
        return self._matrix

    def whiten(self, rows: Array) -> Array:
        return rows @ self.whitener

    def slopes(self, whitened: Array) -> Array:
        return whitened @ self.whitener.T

    def squared_lengths(self, rows: Array) -> Array:
        return ((self.whitener.T @ rows.T) ** 2).sum(axis=0)

    def equals(self, other: Covariance) -> bool:
        return isinstance(other, Full) and np.array_equal(self.whitener, other.whitener)


class Diagonal(Covariance):
    """Σ = diag(spread²)."""

    def __init__(self, spread: Array) -> None:
        self.spread = spread
        self.log_volume = float(np.log(spread).sum())

    def matrix(self) -> Array:
        return np.diag(self.spread**2)

    def whiten(self, rows: Array) -> Array:
        return rows * (1 / self.spread)


class Spanned(Covariance):
    """Σ = Σ length²·axis·axisᵀ + ridge·I, for fewer orthonormal axes than there are columns."""

    def __init__(self, lengths: Array, axes: Array, ridge: float) -> None:
        self.lengths, self.axes, self.ridge = lengths, axes, ridge
        self.spread = np.sqrt(lengths**2 + ridge)  # along the axes; elsewhere it is √ridge
        others = axes.shape[1] - len(axes)
        self.log_volume = float(np.log(self.spread).sum() + others * np.log(ridge) / 2)

    def matrix(self) -> Array:
        root = self.lengths[:, None] * self.axes
        return root.T @ root + self.ridge * np.eye(root.shape[1])

    def whiten(self, rows: Array) -> Array:
        # W scales everything as the ridge alone would, and then corrects that along the axes.
        scale = self.ridge**-0.5
        whitened = (rows @ self.axes.T * (1 / self.spread - scale)) @ self.axes
        whitened += scale * rows
        return whitened
