"""The tables that ship with the playground, which a scene names and does not hold.

Stored scenes depend on every number here. datasets/README.md has the credits.
"""

import csv
from collections.abc import Mapping
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from playground._draw import Array
from playground._labs.kit.data_table import DataTable
from playground._limits import SceneError, excerpt
from playground._paths import DATASETS

NOISE_ROWS = 80
_NOISE_COLUMNS = 60
_DIGIT_SIDE = 8
INK_AXES = ("Ink: right half − left", "Ink: top half − bottom")


class DataSet(NamedTuple):
    classes: tuple[str, ...]
    axes: tuple[str, str]  # what a plane shows of it
    file: str = ""


DATA_SETS = {
    "iris": DataSet(
        ("setosa", "versicolor", "virginica"), ("Petal length (cm)", "Petal width (cm)"), "iris.csv"
    ),
    "penguins": DataSet(
        ("Adelie", "Chinstrap", "Gentoo"), ("Bill length (mm)", "Bill depth (mm)"), "penguins.csv"
    ),
    "wine": DataSet(
        ("Cultivar 1", "Cultivar 2", "Cultivar 3"), ("Alcohol", "Flavanoids"), "wine.csv"
    ),
    "breast-cancer": DataSet(
        ("benign", "malignant"), ("Mean radius", "Mean texture"), "breast_cancer.csv"
    ),
    "digits": DataSet(tuple("0123456789"), INK_AXES, "digits.csv"),
    "digits-3-8": DataSet(("3", "8"), INK_AXES, "digits.csv"),
    "noise": DataSet(("A", "B"), ("Noise 1", "Noise 2")),
}


def shipped_table(source: Mapping[str, Any]) -> DataTable:
    """`source` has the form of a scene's, and has been checked."""
    name = source["preset"]
    if name not in DATA_SETS:
        raise SceneError(
            f'There is no shipped table "{excerpt(name)}". Try {", ".join(DATA_SETS)}.'
        )
    if name == "noise":
        return _noise(source.get("n", NOISE_ROWS), source.get("noise", 1.0), source.get("seed", 0))
    return _from_file(name)


def points_of(table: DataTable) -> Array:
    """A shipped table as points. Each comes from its own row alone, and not from its label."""
    assert table.source
    axes = DATA_SETS[table.source["preset"]].axes
    if axes == INK_AXES:
        return np.column_stack([ink_of(table.X, _DIGIT_SIDE), table.y])
    return np.column_stack([table.X[:, [table.columns.index(axis) for axis in axes]], table.y])


def ink_of(X: Array, side: int) -> Array:
    """Two numbers for each image, along `INK_AXES`."""
    images, half = X.reshape(-1, side, side), side // 2
    across = (images[:, :, -half:] - images[:, :, :half]).sum(axis=(1, 2))
    up = (images[:, :half] - images[:, -half:]).sum(axis=(1, 2))
    return np.column_stack([across, up])


@cache
def _from_file(name: str) -> DataTable:
    classes, axes, file = DATA_SETS[name]
    header, *rows = csv.reader((DATASETS / file).read_text("utf-8").splitlines())
    rows = [row for row in rows if row[-1] in classes]
    X = np.array([row[:-1] for row in rows], dtype=float)
    y = np.array([classes.index(row[-1]) for row in rows])
    side = None
    if axes == INK_AXES:
        side = _DIGIT_SIDE
    return DataTable(X, y, tuple(header[:-1]), side, MappingProxyType({"preset": name}))


@lru_cache(maxsize=2)
def _noise(n: int, noise: float, seed: int) -> DataTable:
    # NumPy promises that RandomState's numbers never change, and makes no such promise for others.
    generator = np.random.RandomState(np.random.MT19937(seed))
    draws = generator.standard_normal((n, _NOISE_COLUMNS + 1))
    X = (noise * draws[:, 1:]).round(2) + 0.0
    y = (draws[:, 0] > 0).astype(np.intp)
    columns = tuple(f"Noise {i + 1}" for i in range(_NOISE_COLUMNS))
    source = {"preset": "noise", "n": int(n), "noise": float(noise), "seed": int(seed)}
    return DataTable(X, y, columns, None, MappingProxyType(source))
