"""The rows that are held out, and all that is measured on the others before any fit."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._draw import Array
from playground._labs.kit import Context, DataTable, Unfit
from playground._labs.kit.training import HELD_ONE_IN

Rows = NDArray[np.intp]
FEWEST_TO_HOLD_OUT = 8
_MOST_WIDE_DIRECTIONS = 64


def held_count(rows: int) -> int:
    if rows < FEWEST_TO_HOLD_OUT:
        return 0
    return rows // HELD_ONE_IN


@dataclass(frozen=True)
class Split:
    """Rows are held out by their position and the seed, and never by their label."""

    table: DataTable
    seed: int
    N: int  # training rows
    D: int  # columns in use
    standardised: bool

    @cached_property
    def order(self) -> Rows:
        # NumPy promises that RandomState's numbers never change.
        return np.random.RandomState(self.seed).permutation(len(self.table.y))

    @property
    def held(self) -> Rows:
        return self.order[: held_count(len(self.order))]

    @property
    def train(self) -> Rows:
        return self.order[len(self.held) :][: self.N]

    @property
    def most_rows(self) -> int:
        return len(self.order) - len(self.held)

    @cached_property
    def classes(self) -> list[int]:
        return np.unique(self.table.y[self.train]).tolist()

    @cached_property
    def columns(self) -> Rows:
        """The first D. An image begins with its empty margin, so there the D that vary most."""
        if self.table.side is None or len(self.table.columns) == self.D:
            return np.arange(self.D)
        spreads = self.table.X[self.train].std(axis=0)
        return np.sort(np.argsort(-spreads, kind="stable")[: self.D])

    @cached_property
    def column_names(self) -> list[str]:
        return [self.table.columns[j] for j in self.columns]

    @cached_property
    def varies(self) -> NDArray[np.bool_]:
        return np.ptp(self.table.X[self.train][:, self.columns], axis=0) > 0

    @cached_property
    def scaling(self) -> tuple[Array, Array]:
        """The training rows' means and deviations. A constant column is divided by 1."""
        training = self.table.X[self.train][:, self.columns]
        return training.mean(axis=0), np.where(self.varies, training.std(axis=0), 1.0)

    def prepared(self, rows: Array) -> Array:
        """Whole rows of the table, as the learner sees them."""
        if rows.shape[1] > self.D:
            rows = rows[:, self.columns]
        if self.standardised:
            means, deviations = self.scaling
            return (rows - means) / deviations
        return rows

    @cached_property
    def Z(self) -> Array:
        return self.prepared(self.table.X)

    @cached_property
    def mean(self) -> Array:
        return self.Z[self.train].mean(axis=0)

    @cached_property
    def variances(self) -> Array:
        return np.where(self.varies, self.Z[self.train].var(axis=0), 0.0)

    @cached_property
    def widest(self) -> Array:
        """The principal directions as rows, widest first, each as long as the spread along it."""
        centred = self.Z[self.train] - self.mean
        if self.N < self.D:
            _, mixtures = np.linalg.eigh(centred @ centred.T)
            return mixtures[:, ::-1][:, :_MOST_WIDE_DIRECTIONS].T @ centred
        scatters, directions = np.linalg.eigh(centred.T @ centred)
        return (directions * np.sqrt(scatters.clip(0))).T[::-1][:_MOST_WIDE_DIRECTIONS]

    @cached_property
    def fisher(self) -> Array:
        """Fisher's directions, as unit rows. There are none if the class means coincide."""
        try:
            return core.fisher_directions(self.Z[self.train], self.table.y[self.train]).directions
        except core.FitError:
            return np.empty((0, self.D))

    @cached_property
    def columns_by_separation(self) -> Rows:
        training = self.Z[self.train]
        return np.argsort(-separation(training, self.table.y[self.train]), kind="stable")


def separation(values: Array, y: Rows) -> Array:
    """Of each column's scatter, the share that lies between the class means."""
    centred = values - values.mean(axis=0)
    between = np.zeros(values.shape[1])
    for k in np.unique(y):
        between += (y == k).sum() * centred[y == k].mean(axis=0) ** 2
    total = (centred**2).sum(axis=0)
    return np.divide(between, total, out=np.zeros_like(total), where=np.ptp(values, axis=0) > 0)


@lru_cache(maxsize=4)
def _remembered(split: Split) -> Split:
    return split


def split_of(ctx: Context) -> Split:
    table, knobs = ctx.table, ctx.knobs
    if table is None or len(np.unique(table.y)) < 2:
        raise Unfit(
            "This lab needs rows of two classes or more.",
            "Choose a preset, or open a file with many columns.",
        )
    most_rows = len(table.y) - held_count(len(table.y))
    N, D = min(knobs["rows"], most_rows), min(knobs["columns"], len(table.columns))
    return _remembered(Split(table, knobs["split"], N, D, knobs["standardise"]))
