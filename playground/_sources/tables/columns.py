"""A table's columns: their text, and the values of those that hold numbers."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground._limits import MAX_CLASSES

from .cells import NumberCells, cell_text
from .names import column_names, tidy
from .numbers import Number, is_missing, marks_shown, plain_column, read_number, values
from .rows import MAX_EXPANDED_BYTES, Row, too_expanded

_SAMPLE_ROWS = 100
_SINGLY_QUOTED = re.compile(r"b?'([^']*)'")  # with a b, as Python prints bytes
_DECIMAL = re.compile(r"[-+−]?[\d.,]*([.,]\d*|[eE][-+]?\d+)")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    title: str  # as the header has it, which may be empty or another column's too
    cells: Sequence[str]
    values: NDArray[np.float64] | None = None  # None for text; NaN where a number is lacking
    doubt: int | None = None  # the first row whose number can be read in two ways

    @property
    def is_numeric(self) -> bool:
        return self.values is not None

    @cached_property
    def has_fractions(self) -> bool:
        return self.values is not None and bool(np.any(self.values > np.floor(self.values)))

    @cached_property
    def labels(self) -> list[str]:
        """Each cell as a class name."""
        names = {cell: tidy(cell) for cell in set(self.cells)}
        numbers = self._number_names(names)
        return [numbers.get(cell) or names[cell] for cell in self.cells]

    def _number_names(self, names: dict[str, str]) -> dict[str, str]:
        """If all the labels are numbers, equal ones share a name, and 1.000e+00 is called 1."""
        if self.values is None or self.doubt is not None:
            return {}
        spellings: dict[float, list[str]] = {}
        for cell, value in dict(zip(self.cells, self.values.tolist(), strict=True)).items():
            if not math.isnan(value):
                spellings.setdefault(value, []).append(cell)
            elif not is_missing(cell):
                return {}
        return {
            cell: repr(value + 0.0).removesuffix(".0")
            for value, cells in spellings.items()
            for cell in cells
            if len(cells) > 1 or _DECIMAL.fullmatch(names[cell])
        }

    @cached_property
    def class_count(self) -> int:
        """Past the limit on classes, it may be short of the true count."""
        early = len(set(self.cells[:_SAMPLE_ROWS]) - {""})
        if early > MAX_CLASSES and self.is_numeric:
            return early
        return len(set(self.cells) - {""})


def build_columns(
    header: list[str], body: list[Row], delimiter: str | None, *, verbatim: bool
) -> list[Column]:
    """Every column that has a name or a value."""
    if not verbatim:
        header = list(_unquoted(header))
    table = zip_longest(header, *(row.cells for row in body), fillvalue="")
    titles, readings = [], []
    for title_and_cells in filter(any, table):
        cells: Sequence[str] = title_and_cells[1:]
        if not verbatim:
            cells = _unquoted(cells)
        titles.append(title_and_cells[0])
        readings.append(_Reading(cells, delimiter))
    marks_of_file = {mark for reading in readings for mark in reading.marks}
    return [
        reading.column(name, tidy(title), marks_of_file)
        for name, title, reading in zip(column_names(titles), titles, readings, strict=True)
    ]


def _unquoted(cells: Sequence[str]) -> Sequence[str]:
    """Without their single quotation marks, if all have them."""
    if not all(_SINGLY_QUOTED.fullmatch(cell) or is_missing(cell) for cell in cells):
        return cells
    return [_SINGLY_QUOTED.sub(r"\1", cell).strip() for cell in cells]


def array_columns(header: list[str], arrays: Sequence[NDArray[Any]]) -> list[Column]:
    if sum(array.nbytes for array in arrays if array.dtype.kind in "SU") > MAX_EXPANDED_BYTES:
        raise too_expanded("text", "Keep only the rows and columns that you need.")
    columns = []
    for name, title, array in zip(column_names(header), header, arrays, strict=True):
        is_numbers = array.dtype.kind in "iuf"
        if is_numbers and np.isfinite(array).any() and not np.isinf(array).any():
            floats = array.astype(float, copy=False)
            columns.append(Column(name, tidy(title), NumberCells(array), floats))
        else:
            cells = _unquoted(list(map(cell_text, array.tolist())))
            columns.append(_Reading(cells, None).column(name, tidy(title), set()))
    return columns


class _Reading:
    """A column's cells, read as far as they can be before the file's decimal mark is known."""

    def __init__(self, cells: Sequence[str], delimiter: str | None) -> None:
        self.cells, self.delimiter = cells, delimiter
        self.plain = plain_column(cells, stored=delimiter is None)
        self.marks = self.plain.marks if self.plain else marks_shown(self.numbers)

    @cached_property
    def numbers(self) -> list[Number | None]:
        """The cells as numbers; nothing unless at least half of those given are numbers."""
        numbers = [read_number(cell) for cell in self.cells]
        others = [cell for cell, number in zip(self.cells, numbers, strict=True) if number is None]
        words = [cell for cell in others if not is_missing(cell)]
        if len(numbers) - len(others) < max(len(words), 1):
            return []
        return numbers

    def column(self, name: str, title: str, marks_of_file: set[str]) -> Column:
        mark = self._decimal_mark(self.marks or marks_of_file)
        if self.plain and (mark == "." or self.plain.is_certain):
            return Column(name, title, self.cells, self.plain.values)
        if not self.numbers:
            return Column(name, title, self.cells)
        floats, doubt = values(self.numbers, mark)
        return Column(name, title, self.cells, np.array(floats), doubt)

    def _decimal_mark(self, shown: set[str]) -> str | None:
        if len(shown) == 1:
            return next(iter(shown))
        # Programs that write 1.234 for a thousand and more use tabs or semicolons between cells.
        has_comma = not self.plain and any("," in cell for cell in self.cells)
        if self.delimiter in (",", " ") and not has_comma:
            return "."
        return None
