"""All the measurements of a `Table`, for a lab that works on many columns."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array
from playground._labs.kit.data_table import DataTable
from playground._limits import MAX_CELLS, MAX_POINTS, SceneError
from playground._scene.data_sets import INK_AXES, ink_of

from .columns import Column
from .guesses import guess_axes, measurements
from .images import side_of
from .names import listed, plural, quoted
from .picking import Picked, complete_rows, find_column, labels_of, values_of
from .table import Table

_SEED = 0
_WIDE = 100  # columns
_ROWS_TO_JUDGE = 200


class Outline(NamedTuple):
    """What `pick_whole` would keep with the guessed label, if no cell is missing."""

    rows: int
    columns: int
    side: int | None

    @property
    def is_wide(self) -> bool:
        """Whether any two of the columns would say next to nothing of a row."""
        return self.columns > _WIDE or self.side is not None


def outline_of(table: Table) -> Outline:
    features = _measurements_beside(table, find_column(table, table.guess.label))
    top = [column.values[:_ROWS_TO_JUDGE] for column in features if column.values is not None]
    side = side_of(np.nan_to_num(np.array(top).T), [column.name for column in features])
    return Outline(min(len(table.lines), _most_rows(len(features))), len(features), side)


def _most_rows(columns: int) -> int:
    return min(MAX_POINTS, MAX_CELLS // columns)


def _measurements_beside(table: Table, target: Column) -> list[Column]:
    return measurements([column for column in table.data if column is not target])


def pick_whole(
    table: Table, *, x: str | None = None, y: str | None = None, label: str | None = None
) -> Picked:
    """Every measurement, of as many rows as a scene holds. `x` and `y` are for the other labs."""
    target = find_column(table, label or table.guess.label)
    features = _measurements_beside(table, target)
    notes = [*table.notes, *_on_unused(table, features, target)]
    values = values_of(table, features, target)

    usable = _usable_columns(values)
    if not usable.all():
        gappy = [quoted(column.name) for column in compress(features, ~usable)]
        count = f"{len(gappy):,} {plural('column', len(gappy))}"
        notes.append(f"Left out {count} whose gaps would cost most of the rows: {listed(gappy)}.")
        features, values = list(compress(features, usable)), values[:, usable]
    rows, left_out = complete_rows(table, features, values, target)
    notes += left_out

    most = _most_rows(len(features))
    if len(rows) > most:
        notes.append(
            f"This is a random sample of {most:,} of the {len(rows):,} rows, the same each time. "
            f"The limit is {MAX_POINTS:,} rows and {MAX_CELLS:,} cells."
        )
        # NumPy promises that RandomState's numbers never change.
        rows = np.sort(np.random.RandomState(_SEED).permutation(rows)[:most])

    labels, classes, on_labels = labels_of(target, rows)
    X, names = values[rows], tuple(column.name for column in features)
    whole = DataTable(X, labels, names, side_of(X, names))
    points, axes = _plane(table, features, whole, x, y)
    notes += on_labels
    if whole.side:
        notes.append(f"Each row is read as an image of {whole.side} × {whole.side} pixels.")
    return Picked(points, labels, classes, axes, tuple(notes), (target.name,), table=whole)


def _on_unused(table: Table, features: list[Column], target: Column) -> Iterator[str]:
    used, said = {*features, target}, " ".join(table.notes)
    unused = [column for column in table.data if column not in used]
    text = [quoted(column.name) for column in unused if not column.is_numeric]
    if text:
        yield f"Left out the {plural('column', len(text))} of text: {listed(text)}."
    for column in unused:
        if column.is_numeric and quoted(column.name) not in said:
            yield f"{quoted(column.name)} seems only to identify the rows, so it is passed over."


def _usable_columns(values: Array) -> NDArray[np.bool_]:
    """The fullest columns, for as long as half of the rows have them all.

    A gap is never filled in: a mean would carry held-out rows into the fit.
    """
    gaps = np.isnan(values)
    order = np.argsort(gaps.sum(axis=0), kind="stable")
    rows_lost = np.logical_or.accumulate(gaps[:, order], axis=1).sum(axis=0)
    usable = np.empty(len(order), dtype=bool)
    usable[order] = rows_lost <= max(len(values) / 2, rows_lost[0])
    return usable


def _plane(
    table: Table, features: list[Column], whole: DataTable, x: str | None, y: str | None
) -> tuple[Array, tuple[str, str]]:
    """What the other labs show. Each point comes from its own row alone."""
    if whole.side and not x and not y:
        return ink_of(whole.X, whole.side), INK_AXES
    named = [find_column(table, name) if name else None for name in (x, y)]
    spare = iter(guess_axes([column for column in features if column not in named]))
    points, axes = np.zeros((len(whole.X), 2)), ["x₁", "x₂"]
    for axis, wanted in enumerate(named):
        column = wanted or next(spare, None)
        if column is None or (axis == 1 and y == ""):
            continue
        if column not in features:
            raise SceneError(f"{quoted(column.name)} is not among the measurements that are kept.")
        points[:, axis], axes[axis] = whole.X[:, features.index(column)], column.name
    return points, (axes[0], axes[1])
