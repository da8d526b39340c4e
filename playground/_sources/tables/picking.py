"""The chosen columns of a `Table` as labelled points."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground._labs.kit.data_table import DataTable
from playground._labs.kit.training import one_in_four
from playground._limits import (
    MAX_CLASSES,
    MAX_COORDINATE,
    MAX_NAME_LENGTH,
    MAX_POINTS,
    SceneError,
)

from .columns import Column
from .guesses import guess_axes, guess_label, measurements
from .names import choose, folded, listed, natural_order, plural, quoted, tidy
from .numbers import is_missing, read_number
from .projection import project_on_fisher
from .table import Table

_MOST_REASONS = 4


@dataclass(frozen=True, eq=False)
class Picked:
    points: NDArray[np.float64]  # (N, 2)
    labels: NDArray[np.intp]  # (N,), positions in `classes`
    classes: tuple[str, ...]
    axes: tuple[str, str]
    notes: tuple[str, ...]  # sentences for the user
    chosen: tuple[str, ...]  # the columns used, with the label last
    seen: tuple[float, ...] | None = None  # of a projection
    table: DataTable | None = None  # the same rows, with all their measurements


def pick(
    table: Table,
    *,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    project: bool = False,
) -> Picked:
    """Points from the named columns; those not named are guessed.

    `y=""` asks for one dimension. `project` ignores `x` and `y`, and projects all measurements.
    """
    if project:
        target = find_column(table, label or table.guess.label)
        features = measurements([column for column in table.data if column is not target])
    else:
        features, target = _choose(table, x, y, label)
    values = values_of(table, features, target)
    kept, left_out = complete_rows(table, features, values, target)
    if len(kept) > MAX_POINTS:
        raise SceneError(
            f"The table gives {len(kept):,} points, and the limit is {MAX_POINTS:,}. "
            "Open a sample of its rows."
        )
    labels, classes, on_labels = labels_of(target, kept)
    notes = [*table.notes, *left_out, *on_labels, *_on_repeats(features, target)]
    points, seen = values[kept], None
    if project:
        points, axes, seen = project_on_fisher(points, labels)
        used = listed(quoted(column.name) for column in features)
        notes.append(f"Projected {len(features):,} numeric columns, once centred: {used}.")
        if one_in_four(labels).any():
            notes.append("One row in four had no part in that, so that labs can hold it out.")
    elif len(features) == 1:
        points = np.column_stack([points, np.zeros(len(points))])
        axes = (features[0].name, "x₂")
    else:
        axes = (features[0].name, features[1].name)
    chosen = tuple(column.name for column in [*features, target])
    return Picked(points, labels, classes, axes, tuple(notes), chosen, seen)


def _on_repeats(features: list[Column], target: Column) -> Iterator[str]:
    if len(features) == 2 and features[0] is features[1]:
        yield f"{quoted(features[0].name)} is on both axes, so the points lie on one line."
    if target in features:
        yield f"{quoted(target.name)} is an axis as well as the class, which gives the answer away."


def values_of(table: Table, features: list[Column], target: Column) -> NDArray[np.float64]:
    """A row for each of the table's, with NaN where a number is lacking."""
    if not features:
        raise SceneError(
            f"{quoted(target.name)} is the only column of numbers. Choose another as the label."
        )
    return np.array([_coordinates(table, column) for column in features]).T


def labels_of(
    target: Column, rows: NDArray[np.intp]
) -> tuple[NDArray[np.intp], tuple[str, ...], list[str]]:
    """These rows' labels, the classes, and notes on them."""
    names = [target.labels[row] for row in rows]
    classes = _classes(target, names)
    labels = np.array(list(map(classes.index, names)), dtype=np.intp)
    return labels, classes, [*_label_notes(classes, names), *_merged(target)]


def find_column(table: Table, name: str) -> Column:
    # A header's first name loses a leading # or %, as a comment's sign.
    unsigned = name.lstrip("#% ")
    if name not in table.columns and unsigned == table.columns[0]:
        name = unsigned
    name = choose(name, table.columns, "column with data")
    return table.data[table.columns.index(name)]


def _choose(
    table: Table, x: str | None, y: str | None, label: str | None
) -> tuple[list[Column], Column]:
    """The axes and the label: those that are named, and a guess for each of the others."""
    if not x and y is None and not label:
        x, y = table.guess.x, table.guess.y or ""
    names = [x] if y == "" else [x, y]
    axes = [find_column(table, name) if name else None for name in names]
    free = [column for column in table.data if column not in axes]
    guess_is_free = any(column.name == table.guess.label for column in free)
    if label or guess_is_free or not free:
        target = find_column(table, label or table.guess.label)
    else:
        target = guess_label(free, axes_wanted=axes.count(None))
    spare = guess_axes([column for column in free if column is not target], axes.count(None))
    chosen = []
    for axis in axes:
        if axis is not None:
            chosen.append(axis)
        elif spare:
            chosen.append(spare.pop(0))
    return chosen, target


def _coordinates(table: Table, column: Column) -> NDArray[np.float64]:
    if column.values is None:
        raise SceneError(
            f"{quoted(column.name)} holds text, so it cannot be an axis. "
            f"Choose from {listed(map(quoted, table.numeric), 20)}."
        )

    def cell_at(row: int) -> str:
        return f"Line {table.lines[row]} has {quoted(column.cells[row])} in {quoted(column.name)}"

    if column.doubt is not None:
        readings = read_number(column.cells[column.doubt]) or ()
        small, large = sorted(filter(None, readings), key=abs)
        raise SceneError(
            f"{cell_at(column.doubt)}, which could mean {small:g} or {large:.0f}. If these are "
            "decimals, add a 0 to the end of one; if not, remove the thousands separators. "
            "Number cells in an .xlsx workbook are never in doubt."
        )
    huge = np.flatnonzero(np.abs(column.values) > MAX_COORDINATE)
    if len(huge):
        raise SceneError(
            f"{cell_at(huge[0])}, beyond the limit of ±{MAX_COORDINATE:.0e}. Use larger units."
        )
    return column.values


def complete_rows(
    table: Table, features: list[Column], values: NDArray[np.float64], target: Column
) -> tuple[NDArray[np.intp], list[str]]:
    """The rows that have every chosen column, and a note on the others."""
    lacks_number = np.isnan(values)
    lacks_label = np.array([not name for name in target.labels], dtype=bool)
    kept = np.flatnonzero(~lacks_number.any(axis=1) & ~lacks_label)
    if len(kept) == len(values):
        return kept, []
    reasons = [
        _reason(table, column, np.flatnonzero(lacks), "number")
        for column, lacks in zip(features, lacks_number.T, strict=True)
        if lacks.any()
    ]
    if lacks_label.any():
        reasons.append(_reason(table, target, np.flatnonzero(lacks_label), "label"))
    if len(reasons) > _MOST_REASONS:
        reasons[_MOST_REASONS:] = ["and more"]
    why = "; ".join(reasons)
    if not len(kept):
        raise SceneError(f"No row has all the chosen columns: {why}. Choose other columns.")
    return kept, [f"Left out {len(values) - len(kept):,} of {len(values):,} rows: {why}."]


def _reason(table: Table, column: Column, rows: NDArray[np.intp], what: str) -> str:
    def place(row: int) -> str:
        cell = tidy(column.cells[row])
        if cell:
            return f"{table.lines[row]} ({quoted(cell)})"
        return str(table.lines[row])

    lines = plural("line", len(rows))
    return f"{quoted(column.name)} has no {what} on {lines} {listed(map(place, rows))}"


def _classes(target: Column, names: list[str]) -> tuple[str, ...]:
    distinct = dict.fromkeys(names)
    if len(distinct) > MAX_CLASSES:
        raise SceneError(
            f"{quoted(target.name)} has {len(distinct):,} different values, and the limit is "
            f"{MAX_CLASSES} classes. Choose or add a column that names each row's class."
        )
    longest = max(distinct, key=len)
    if len(longest) > MAX_NAME_LENGTH:
        raise SceneError(
            f"The class name {quoted(longest)} is longer than {MAX_NAME_LENGTH} characters. "
            "Shorten it, or choose another column as the label."
        )
    return tuple(sorted(distinct, key=natural_order))


def _merged(target: Column) -> Iterator[str]:
    first_spelling: dict[str, str] = {}
    for cell, name in dict(zip(target.cells, target.labels, strict=True)).items():
        twin = first_spelling.setdefault(name, tidy(cell))
        if twin != tidy(cell):
            yield f"{quoted(twin)} and {quoted(tidy(cell))} are the same number, so are one class."


def _label_notes(classes: tuple[str, ...], names: list[str]) -> Iterator[str]:
    first_spelling: dict[object, str] = {}
    for name in classes:
        if is_missing(name):
            count = names.count(name)
            rows = f"{count:,} {plural('row', count)}"
            yield f"{quoted(name)} is kept as a class ({rows}), not taken for a missing value."
        number = read_number(name)
        meaning = number.value(".") if number else folded(name)
        twin = first_spelling.setdefault(meaning, name)
        if twin != name:
            yield f"{quoted(twin)} and {quoted(name)} are spelled differently, so are two classes."
