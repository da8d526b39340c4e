"""A few rows of every column, from which the page can sketch any choice of them."""

import math

import numpy as np

from playground._limits import MAX_CLASSES

from .columns import Column
from .names import natural_order
from .table import Table

_MOST_ROWS, _MOST_CELLS = 300, 20_000
Sample = dict[str, list[int | None]]


def sample_of(table: Table) -> tuple[Sample, Sample]:
    """Each numeric column as shares from 0 to 100, and each that could be the label as classes."""
    count = min(len(table.lines), _MOST_ROWS, _MOST_CELLS // len(table.data))
    rows = np.random.default_rng(0).permutation(len(table.lines))[:count]
    shares: Sample = {}
    classes: Sample = {}
    for column in table.data:
        if column.values is not None:
            shares[column.name] = _shares(column.values[rows].tolist())
        if column.class_count <= MAX_CLASSES:
            classes[column.name] = _classes(column, rows.tolist())
    return shares, classes


def _shares(values: list[float]) -> list[int | None]:
    halves = [value / 2 for value in values]  # so that their span cannot overflow
    known = [half for half in halves if math.isfinite(half)] or [0.0]
    low, span = min(known), max(known) - min(known)

    def share(half: float) -> int | None:
        if not math.isfinite(half):
            return None
        if span == 0:
            return 50
        return round((half - low) / span * 100)

    return [share(half) for half in halves]


def _classes(column: Column, rows: list[int]) -> list[int | None]:
    names = sorted(set(column.labels) - {""}, key=natural_order)
    places = {name: place for place, name in enumerate(names)}
    return [places.get(column.labels[row]) for row in rows]
