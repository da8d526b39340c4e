"""Least squares on a set of columns that changes by one column at a time, through A = QR."""

from abc import ABC, abstractmethod

import numpy as np

from ._checks import Array


class Factors(ABC):
    def __init__(self, columns: Array, target: Array) -> None:
        self.columns, self.target = columns, target
        self.q = np.zeros((len(target), 0))  # orthonormal, with the span of the active columns
        self.along = np.zeros(0)  # target @ q

    @abstractmethod
    def solve(self, active: Array) -> Array:
        """The shares of these columns whose sum is nearest to the target."""

    def remainder(self) -> Array:
        """What the last solution leaves of the target."""
        remainder = self.target - self.q @ self.along
        return remainder - self.q @ (remainder @ self.q)  # the first pass may cancel


class FreshFactors(Factors):
    """Each solution costs M³."""

    def solve(self, active: Array) -> Array:
        self.q, r = np.linalg.qr(self.columns[:, active])
        self.along = self.target @ self.q
        return np.linalg.solve(r, self.along)


class UpdatedFactors(Factors):
    """Each costs M². Since the last, one column must have left or have joined at the end.

    See Daniel, Gragg, Kaufman and Stewart, "Reorthogonalization and Stable Algorithms for Updating
    the Gram-Schmidt QR Factorization" (1976). NumPy has no triangular solver, so R⁻¹ is kept.
    """

    def __init__(self, columns: Array, target: Array) -> None:
        super().__init__(columns, target)
        most = min(columns.shape)
        self.active = np.zeros(0, dtype=int)
        self.axes = np.zeros((most, len(target)))  # the columns of Q, as rows
        self.recipes = np.zeros((most, most))  # each axis, as a mixture of the active columns

    def solve(self, active: Array) -> Array:
        count = len(active)
        if count > len(self.active):
            self._add(self.columns[:, active[-1]])
        else:
            self._drop(int(np.count_nonzero(self.active[:count] == active)))
        self.active, self.q = active, self.axes[:count].T
        return self.along @ self.recipes[:count, :count]

    def _add(self, column: Array) -> None:
        count = len(self.active)
        # 1. Take from the column its part along each axis, twice, since the first pass may cancel.
        parts = column @ self.q
        rest = column - self.q @ parts
        rest -= self.q @ (rest @ self.q)
        # 2. What is left is the new axis.
        size = np.linalg.norm(rest)
        self.axes[count] = rest / size
        self.along = np.append(self.along, self.axes[count] @ self.target)
        self.recipes[:count, count] = 0.0
        self.recipes[count, :count] = parts @ self.recipes[:count, :count] / -size
        self.recipes[count, count] = 1 / size

    def _drop(self, place: int) -> None:
        count = len(self.active)
        axes, recipes = self.axes[:count], self.recipes[:count, :count]
        # 1. Find the reflection of the axes after which only the last one uses that column.
        mirror = recipes[:, place].copy()
        mirror[-1] += np.copysign(np.linalg.norm(mirror), mirror[-1])
        mirror *= np.sqrt(2) / np.linalg.norm(mirror)
        # 2. Reflect them. Axes before the first that uses the column stay as they are.
        first = np.flatnonzero(mirror)[0]
        for rows in (axes[first:], recipes[first:]):
            rows -= np.outer(mirror[first:], mirror[first:] @ rows)
        # 3. Forget the last axis, and the column.
        self.along = (self.along - mirror * (mirror @ self.along))[:-1]
        recipes[:, place:-1] = recipes[:, place + 1 :]
