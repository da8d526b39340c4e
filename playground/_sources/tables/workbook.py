"""Rows from an .xlsx workbook."""

import io
import warnings
import zipfile
from contextlib import closing

from playground._limits import SceneError

from .cells import cell_text
from .names import choose, quoted
from .numbers import read_number
from .rows import Budget, Row, Sheet

_STYLES, _MOST_STYLE_BYTES = "xl/styles.xml", 500_000
_NO_STYLES = "The workbook has too many styles to read, so any dates appear as numbers."


def read_workbook(data: bytes, wanted: str | None) -> Sheet:
    """The sheet of that name, or else the first visible one that holds a table of numbers."""
    try:
        lighter = _without_many_styles(data)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles
            sheet = _table(lighter or data, wanted)
        if lighter:
            return sheet._replace(notes=(*sheet.notes, _NO_STYLES))
        return sheet
    except SceneError:
        raise
    except Exception as error:  # openpyxl passes on whatever zip, XML or its own code raises
        raise SceneError(
            "This is not an .xlsx workbook, or it is damaged. "
            "Open it in a spreadsheet and save it again as .xlsx or CSV."
        ) from error


def _without_many_styles(data: bytes) -> bytes | None:
    """openpyxl builds an object for each, whether or not a cell uses it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if _STYLES not in names or archive.getinfo(_STYLES).file_size <= _MOST_STYLE_BYTES:
            return None
        lighter = io.BytesIO()
        with zipfile.ZipFile(lighter, "w") as copy:
            for name in set(names) - {_STYLES}:
                copy.writestr(name, archive.read(name))
    return lighter.getvalue()


def _table(data: bytes, wanted: str | None) -> Sheet:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    budget = Budget()
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
        sheets = {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}
        names = list(sheets)
        tried = names if wanted is None else [choose(wanted, names, "sheet")]
        searching = len(tried) > 1
        for name in tried:
            sheets[name].reset_dimensions()  # some programs declare a wrong size
            lines = enumerate(sheets[name].iter_rows(values_only=True), 1)
            rows = budget.collect((line, list(map(cell_text, cells))) for line, cells in lines)
            # A cover sheet may well have a number on one of its lines.
            rows_needed = 2 if searching else 1
            if len([row for row in rows if _could_be_data(row)]) < rows_needed:
                continue
            sheet = Sheet(rows, None, name=name)
            if searching:
                note = f"Read the sheet {quoted(name)}, the first with a table of numbers."
                sheet = sheet._replace(notes=(note,))
            # Those before it have been tried, and hold no table.
            if len(names) > 1 and (wanted is not None or name != names[-1]):
                sheet = sheet._replace(others=tuple(names))
            return sheet
    if wanted is None:
        where = "No sheet of the workbook has a"
    else:
        where = f"The sheet {quoted(wanted)} has no"
    raise SceneError(
        f"{where} column of numbers beside a column of class labels. "
        "If the numbers come from formulas, open the workbook in a spreadsheet and save it again."
    )


def _could_be_data(row: Row) -> bool:
    return len(row.cells) > 1 and any(map(read_number, row.cells))
