"""A scene's table: rows of many columns, each with its class."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array
from playground._limits import (
    MAX_CELLS,
    MAX_CLASSES,
    MAX_COLUMNS,
    MAX_COORDINATE,
    MAX_NAME_LENGTH,
    MAX_POINTS,
    SceneError,
)


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise SceneError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if rows > MAX_POINTS:
        raise SceneError(f"The table has {rows:,} rows; the limit is {MAX_POINTS:,}.")
    if rows * columns > MAX_CELLS:
        raise SceneError(
            f"The table has {rows * columns:,} cells ({rows:,} rows of {columns:,} columns); "
            f"the limit is {MAX_CELLS:,}."
        )


@dataclass(frozen=True, eq=False, repr=False)
class DataTable:
    """Two tables with the same content are equal, so a table can be a cache's key."""

    X: Array  # N × D, read-only
    y: NDArray[np.intp]  # indices into the scene's classes
    columns: tuple[str, ...]
    side: int | None = None  # each row is an image of side × side pixels, from the top left
    source: Mapping[str, Any] | None = None  # its preset, which a file names in its place

    def __post_init__(self) -> None:
        X = _checked_values(self.X)
        object.__setattr__(self, "X", X)
        object.__setattr__(self, "y", _checked_labels(self.y, len(X)))
        object.__setattr__(self, "columns", _checked_columns(self.columns, X.shape[1]))
        is_square = type(self.side) is int and self.side > 0 and self.side**2 == X.shape[1]
        if self.side is not None and not is_square:
            raise SceneError(f'The table\'s "side" must square to its {X.shape[1]:,} columns.')

    @cached_property
    def digest(self) -> str:
        """The same for the same content, on every machine."""
        content = hashlib.sha256(json.dumps([self.columns, self.side, len(self.y)]).encode())
        content.update(self.y.astype(np.uint8).data)
        content.update(self.X.astype("<f8", copy=False).ravel().data)
        return content.hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DataTable) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<DataTable: {len(self.y)} rows of {len(self.columns)} columns>"


def _checked_values(values: Any) -> Array:
    values = np.asarray(values)
    if values.ndim != 2 or values.dtype.kind not in "biuf" or not values.shape[1]:
        raise SceneError("A table must be rows of numbers, with at least one column.")
    check_size(*values.shape)
    X = np.array(values, dtype=float, order="C")
    usable = np.abs(X) <= MAX_COORDINATE
    if not usable.all():
        row, column = np.unravel_index(usable.argmin(), X.shape)
        raise SceneError(
            f"Row {row + 1}, column {column + 1} of the table is not finite, "
            f"or is past the limit of ±{MAX_COORDINATE:g}."
        )
    X += 0.0  # −0 is 0, for the digest too
    X.flags.writeable = False
    return X


def _checked_labels(labels: Any, rows: int) -> NDArray[np.intp]:
    labels = np.asarray(labels)
    if labels.shape != (rows,) or not np.isin(labels, range(MAX_CLASSES)).all():
        raise SceneError(
            f"Each of the table's {rows:,} rows needs one class index, from 0 to {MAX_CLASSES - 1}."
        )
    y = np.array(labels, dtype=np.intp)
    y.flags.writeable = False
    return y


def _checked_columns(names: Any, count: int) -> tuple[str, ...]:
    if len(names) != count or not all(isinstance(name, str) for name in names):
        raise SceneError(f"Each of the table's {count:,} columns needs one name, as text.")
    if max(map(len, names)) > MAX_NAME_LENGTH:
        raise SceneError(f"A column's name is past the limit of {MAX_NAME_LENGTH} characters.")
    return tuple(map(str, names))
