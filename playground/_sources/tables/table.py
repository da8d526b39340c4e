"""A file's bytes as a `Table`: named columns, a preview and a guess at what to plot."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from playground._limits import SceneError

from .arrays import read_in_memory, read_labelled
from .columns import Column, array_columns, build_columns
from .formats import read_sheet
from .guesses import (
    Choice,
    first_with_unit,
    guess_axes,
    guess_label,
    id_columns,
    is_obvious,
    label_beside_pixels,
)
from .layout import find_layout, no_numbers
from .names import listed, quoted, shortened, tidy
from .rows import Sheet

_PREVIEW_ROWS = 5
# How the playground's own export begins. Its columns are in order, whatever they are called.
_EXPORTED = re.compile(rb'\xef\xbb\xbf".*",".*","class"\r\n')


@dataclass(frozen=True, eq=False)
class Table:
    data: tuple[Column, ...] = field(repr=False)
    lines: tuple[int, ...] = field(repr=False)  # each row's line in the file
    guess: Choice
    obvious: bool  # there is nothing to ask the user
    notes: tuple[str, ...]
    sheet: str = ""
    sheets: tuple[str, ...] = ()  # if there is a choice

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.data)

    @property
    def numeric(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.data if column.is_numeric)

    @property
    def preview(self) -> tuple[tuple[str, ...], ...]:
        """The first few rows, as text."""
        rows = range(min(len(self.lines), _PREVIEW_ROWS))
        return tuple(
            tuple(shortened(tidy(column.cells[row])) for column in self.data) for row in rows
        )


def read_table(data: bytes, name: str = "", sheet: str | None = None) -> Table:
    """The content decides which format it is in; `name` is for messages."""
    try:
        return _table(read_sheet(data, name, sheet), exported=bool(_EXPORTED.match(data[:1000])))
    except SceneError as error:
        if not name:
            raise
        raise SceneError(f"Cannot open {quoted(tidy(name))}. {error}") from error


def table_in_memory(given: object, labels: object = None) -> Table:
    if labels is None:
        return _table(read_in_memory(given))
    return _table(read_labelled(given, labels), label_is_known=True)


def _contents(sheet: Sheet, exported: bool) -> tuple[list[Column], Sequence[int], list[str]]:
    """The columns, each row's line, and notes."""
    if sheet.arrays and len(sheet.arrays[0]):
        lines = range(1, len(sheet.arrays[0]) + 1)
        return array_columns(sheet.header or [], sheet.arrays), lines, []
    if not sheet.rows:
        raise SceneError("The table is empty. Give one row for each point, such as “1.5, 2, A”.")
    header, body, notes = find_layout(sheet, verbatim=exported)
    columns = build_columns(header, body, sheet.delimiter, verbatim=exported)
    return columns, [row.line for row in body], notes


def _table(sheet: Sheet, *, exported: bool = False, label_is_known: bool = False) -> Table:
    all_columns, lines, notes = _contents(sheet, exported)
    columns, empty = [], []
    for column in all_columns:
        if column.is_numeric or any(column.cells):
            columns.append(column)
        elif label_is_known and column is all_columns[-1]:
            raise SceneError("Every label is missing. Give one for each row.")
        elif column.title:
            empty.append(quoted(column.name))
    if empty:
        notes.append(f"There are no values under {listed(empty)}.")
    units = _on_units(columns[:-1], lines)
    nothing_to_plot = SceneError(units[0]) if units else no_numbers()
    if len(columns) < 2 or not any(column.is_numeric for column in columns):
        raise nothing_to_plot

    in_order = exported and len(columns) == 3 and columns[0].is_numeric and columns[1].is_numeric
    if in_order:
        *axes, label = columns
    else:
        label = columns[-1]
        if not sheet.last_is_label:
            label = guess_label(columns)
        elif not any(column.title for column in columns) and label.is_numeric:  # one bare array
            label = label_beside_pixels(columns) or label
        others = [column for column in columns if column is not label]
        axes = guess_axes(others)
        if not axes:
            raise nothing_to_plot
        notes += _on_ids(others, axes)
    second_axis = axes[1].name if len(axes) > 1 else None
    return Table(
        data=tuple(columns),
        lines=tuple(lines),
        guess=Choice(axes[0].name, second_axis, label.name),
        obvious=in_order or is_obvious(columns, label),
        notes=(*sheet.notes, *notes, *units[:3]),
        sheet=sheet.name,
        sheets=sheet.others,
    )


def _on_units(columns: list[Column], lines: Sequence[int]) -> list[str]:
    notes = []
    for column in columns:
        row = first_with_unit(column)
        if row is not None:
            notes.append(
                f"{quoted(column.name)} is read as text, since line {lines[row]} has "
                f"{quoted(column.cells[row])}. Take the units out of its cells to use it."
            )
    return notes


def _on_ids(columns: list[Column], axes: list[Column]) -> list[str]:
    has_header = any(column.title for column in columns)
    ids, notes = id_columns(columns), []
    for column in columns:
        if column not in ids:
            continue
        seems = f"{quoted(column.name)} seems only to identify the rows"
        if column in axes:
            notes.append(f"{seems}, but there is no other column of numbers.")
        elif column.title or not has_header:  # a nameless index under a header needs no word
            notes.append(f"{seems}, so it is passed over.")
    return notes
