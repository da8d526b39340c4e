"""Rows of text cells, and the bounds that every source of them obeys."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from playground._limits import MAX_CELLS, MAX_COLUMNS, SceneError

# More is read than a scene can hold, since some columns or a sample of the rows may be wanted.
MAX_ROWS_READ = 50_000
MAX_COLUMNS_READ = MAX_COLUMNS + 8  # with room for a label, ids and remarks
MAX_CELLS_READ = 8_000_000
_MOST_SHARED_TEXTS = 50_000
MAX_EXPANDED_BYTES = 40 * 1024 * 1024


class Row(NamedTuple):
    line: int
    cells: list[str]  # without trailing empty ones
    span: int  # how many cells the file gave it, empty ones included

    @property
    def filled(self) -> int:
        """How many of its cells are not empty."""
        return len(self.cells) - self.cells.count("")


class Sheet(NamedTuple):
    rows: list[Row]
    delimiter: str | None  # None unless it was text
    notes: tuple[str, ...] = ()
    header: list[str] | None = None  # where the format says what it is; empty for none
    comment: Row | None = None  # the last one above the data, in one cell; it may be the header
    quotes_first: bool = False  # every line begins with a quoted cell, as R's row names do
    last_is_label: bool = False
    arrays: Sequence[NDArray[Any]] = ()  # a column each, in place of rows
    name: str = ""  # of a workbook's sheet, or of a set of arrays
    others: tuple[str, ...] = ()  # the names that could be asked for, if there is a choice


def _too_large(what: str, remedy: str) -> SceneError:
    return SceneError(f"The table has more than {what}, which is the limit. {remedy}")


def too_many_cells(columns: int) -> SceneError:
    remedy = "Delete its empty rows and columns, or save a copy with fewer columns."
    if MAX_CELLS_READ / MAX_ROWS_READ < columns <= MAX_COLUMNS_READ:
        remedy = f"With {columns:,} columns, keep at most {MAX_CELLS // columns:,} rows."
    return _too_large(f"{MAX_CELLS_READ:,} cells, counting empty ones", remedy)


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS_READ:
        raise _too_large(f"{MAX_COLUMNS:,} columns", "Keep only the columns that you need.")
    if rows * columns > MAX_CELLS_READ:
        raise too_many_cells(columns)
    if rows > MAX_ROWS_READ:
        raise _too_large(f"{MAX_ROWS_READ:,} rows", "Keep a random sample of them.")


def too_expanded(what: str, remedy: str) -> SceneError:
    limit = f"{MAX_EXPANDED_BYTES >> 20} MB"
    return SceneError(f"The {what} expands to more than {limit}, which is the limit. {remedy}")


class Budget:
    """Collects the rows of one file, and stops at the first one that passes a limit."""

    def __init__(self) -> None:
        self._visited = self._cells = self._characters = 0

    def collect(self, lines: Iterable[tuple[int, list[str]]], *, share: bool = False) -> list[Row]:
        """With `share`, equal cells are one object: an image's pixels have few values."""
        rows: list[Row] = []
        widest = 0
        spent = self._cells
        texts: dict[str, str] = {}
        for line, cells in lines:
            span = len(cells)
            self._visited += max(span, 1)
            if self._visited > MAX_CELLS_READ:
                raise too_many_cells(span)
            if not any(cells):
                continue
            while not cells[-1]:
                cells.pop()
            if share and len(texts) < _MOST_SHARED_TEXTS:
                cells = list(map(texts.setdefault, cells, cells))
            rows.append(Row(line, cells, span))
            widest = max(widest, len(cells))
            self._cells = spent + widest * len(rows)
            self._characters += len("".join(cells))
            check_size(len(rows), widest)
            if self._cells > MAX_CELLS_READ:
                raise too_many_cells(widest)
            if self._characters > MAX_EXPANDED_BYTES:
                raise too_expanded("text", "Keep only the rows and columns that you need.")
        return rows
