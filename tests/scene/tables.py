"""Scenes with a table of their own, for tests."""

import numpy as np

from playground import Scene
from playground._labs.kit import DataTable


def with_table(X, side=None, lab="fisher"):
    """Its classes take turns, and its points are the first two columns."""
    X = np.asarray(X)
    y = np.arange(len(X)) % 2
    table = DataTable(X, y, tuple(f"c{i}" for i in range(X.shape[1])), side)
    points = np.column_stack([X[:, 0], X[:, 1], y])
    return Scene(lab=lab, classes=("A", "B"), points=points, table=table)


def measurements(rows, columns, seed=0, **options):
    """Eight bytes to a cell, which hardly compress."""
    return with_table(np.random.default_rng(seed).normal(size=(rows, columns)), **options)
