"""Where a sheet's title ends, which row is its header, and which rows are its data."""

import csv
import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from playground._limits import SceneError

from .guesses import LABEL_NAMES
from .names import folded, listed, plural, quoted
from .numbers import is_missing, read_number
from .rows import Row, Sheet

_SAMPLE_ROWS, _SAMPLE_CELLS, _FEWEST_ROWS = 200, 2000, 12
# These begin a column's name, as in "# of rooms" and "% fat", and no comment.
_NAME_WITH_A_SIGN = re.compile(r"[#%] of |% \w{3,}[^,;]*[,;]")
_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|mean|average):?", re.IGNORECASE)
_MOST_SUMMARIES = 3


class Layout(NamedTuple):
    header: list[str]  # empty if there is none
    body: list[Row]
    notes: list[str]


def find_layout(sheet: Sheet, *, verbatim: bool) -> Layout:
    """With `verbatim`, a last row is a point whatever it is called."""
    rows = sheet.rows
    if sheet.header is not None:
        return Layout(sheet.header, rows, [])
    sample = _rows_with_numbers(rows)
    numeric = _numeric_positions(sample)
    width = _commonest([len(row.cells) for row in sample])
    top: int | None = 0  # the header's position
    if not _is_numbered_header(rows):
        top = _header_position(rows, sample, numeric, width)
    notes = []
    if top is None:
        start = next(i for i, row in enumerate(rows) if row.filled > 1)
        title, body = rows[:start], rows[start:]
        span = _commonest([row.span for row in sample])
        header = _commented_header(sheet, width)
        if not header:
            notes.append(f"No header was found, so line {body[0].line} is read as data.")
    else:
        title, body = rows[:top], rows[top + 1 :]
        header, span = rows[top].cells, rows[top].span
        if any(map(read_number, header)):
            notes.append(f"Line {rows[top].line} is read as the header, though it has numbers.")
        if _has_row_names(sheet, span, body):
            header, span = ["", *header], span + 1
    if title:
        lines = listed(row.line for row in title)
        notes.append(f"Skipped the text above the table ({plural('line', len(title))} {lines}).")
    if not verbatim:
        body, totals = _without_totals(body)
        notes += totals
    if sheet.delimiter:
        _refuse_overlong_rows(body, span, sheet.delimiter)
    return Layout(header, body, notes)


def _rows_with_numbers(rows: list[Row]) -> list[Row]:
    sample: list[Row] = []
    for row in rows:
        if row.filled > 1 and any(map(read_number, row.cells)):
            sample.append(row)
            enough = min(_SAMPLE_ROWS, max(_SAMPLE_CELLS // len(row.cells), _FEWEST_ROWS))
            if len(sample) >= enough:
                break
    if not sample:
        raise no_numbers()
    return sample


def no_numbers() -> SceneError:
    return SceneError(
        "No column of numbers was found beside a column of class labels. Give one row for each "
        "point, such as “1.5, 2, A”, with commas, semicolons or tabs between the cells."
    )


def _commonest(sizes: list[int]) -> int:
    return Counter(reversed(sizes)).most_common(1)[0][0]  # ties go to the rows below any title


def _words(row: Row) -> set[int]:
    """The positions of the cells that hold neither a number nor a missing value."""
    return {i for i, cell in enumerate(row.cells) if not is_missing(cell) and not read_number(cell)}


def _numeric_positions(sample: list[Row]) -> set[int]:
    numbers = Counter(i for row in sample for i, cell in enumerate(row.cells) if read_number(cell))
    words = Counter(i for row in sample for i in _words(row))
    return {i for i, count in numbers.items() if count >= words[i]}


def _header_position(
    rows: list[Row], sample: list[Row], numeric: set[int], width: int
) -> int | None:
    """Of the rows above the first clean row of data, the one most like a header."""
    likeness = {}  # by position; the greater, the more like a header
    for position, row in enumerate(rows[:_SAMPLE_ROWS]):
        if row.filled < 2:
            continue
        words = _words(row)
        words_over_numbers = words & numeric
        # Under a header, its words do not come again; those of a row with a typing error do.
        unique_words = {i for i in words if not _recurs(row, i, sample)}
        names_label = any(folded(row.cells[i]) in LABEL_NAMES for i in unique_words)
        names_every_number = words_over_numbers == numeric
        names_some_number = bool(words_over_numbers) and unique_words == words
        if names_label or names_every_number or names_some_number:
            # Among equals, an empty line ends a title, and a row of units follows the header.
            blank_lines_above = row.line - position
            same_span = row.span == sample[-1].span
            likeness[position] = (min(len(words), width), same_span, blank_lines_above)
        elif not words_over_numbers and len(row.cells) >= width:
            break
    if not likeness:
        return None
    best = max(likeness, key=lambda position: likeness[position])  # the first of any equals
    if rows[best].filled <= width / 2 or best == len(rows) - 1:
        return None
    return best


def _recurs(row: Row, position: int, sample: list[Row]) -> bool:
    cell = row.cells[position : position + 1]
    return any(
        other is not row and other.cells[position : position + 1] == cell for other in sample
    )


def _is_numbered_header(rows: list[Row]) -> bool:
    """pandas heads unnamed columns 0, 1, 2. A point with those numbers would have classmates."""
    first, *others = rows[:_SAMPLE_ROWS]
    numbers = first.cells
    if not numbers[0]:  # the cell above an index
        numbers = numbers[1:]
    counts_from_zero = numbers == [str(i) for i in range(len(numbers))]
    if len(numbers) < 2 or not counts_from_zero or not others:
        return False
    under_an_index = not first.cells[0] or all(row.span == first.span + 1 for row in others)
    lasts = (row.cells[-1] for row in rows[1:])
    return under_an_index or (len(others) > 2 and numbers[-1] not in lasts)


def _commented_header(sheet: Sheet, width: int) -> list[str]:
    """The comment's words, if each column has one. NumPy does not part them as it does the data."""
    if sheet.comment is None:
        return []
    comment = bare = sheet.comment.cells[0]
    if not _NAME_WITH_A_SIGN.match(comment):
        bare = comment.lstrip("#%").strip()
    for text, delimiter in (
        (bare, sheet.delimiter),
        (bare, ","),
        (bare, " "),
        (comment, sheet.delimiter),
    ):
        with suppress(csv.Error):
            cells = next(csv.reader([text], delimiter=delimiter or ",", skipinitialspace=True))
            names = [cell.strip() for cell in cells]
            all_are_names = not any(read_number(name) or name.endswith(":") for name in names)
            if len(names) == width and all_are_names:
                return names
    return []


def _has_row_names(sheet: Sheet, header_span: int, body: list[Row]) -> bool:
    """R and pandas name each row, and give that column no header cell."""
    if any(len(row.cells) > header_span + 1 or row.span <= header_span for row in body):
        return False
    names = [row.cells[0] for row in body]
    if len(set(names)) < len(names) or all(len(row.cells) <= header_span for row in body):
        return False
    if sheet.quotes_first or names == [str(n) for n in range(1, len(body) + 1)]:
        return True
    # Between commas, a whole number may be the first half of a decimal.
    return all(
        not read_number(name) or (name.isdecimal() and sheet.delimiter != ",") for name in names
    )


def _without_totals(body: list[Row]) -> tuple[list[Row], list[str]]:
    """A spreadsheet's last rows may sum the others up. The name of a class would come again."""
    notes: list[str] = []
    while len(body) > 2 and len(notes) < _MOST_SUMMARIES:
        last = body[-1]
        named = [i for i in sorted(_words(last)) if _SUMMARY.fullmatch(last.cells[i])]
        if not named or _recurs(last, named[0], body):
            break
        word = quoted(last.cells[named[0]])
        notes.insert(0, f"Left out line {last.line}, since {word} seems to sum up the rows above.")
        body = body[:-1]
    return body, notes


def _refuse_overlong_rows(body: list[Row], span: int, delimiter: str) -> None:
    for row in body:
        if len(row.cells) > span and any(map(read_number, row.cells)):
            raise SceneError(
                f"Line {row.line} has {len(row.cells)} cells, but the table has {span} columns. "
                f"{_remedy_for_overlong(row, delimiter)}, or give every column a name."
            )


def _remedy_for_overlong(row: Row, delimiter: str) -> str:
    """Quotation marks help only where two neighbours could be the halves of one cell."""
    words = _words(row)
    if delimiter == " " and words - {len(row.cells) - 1}:  # as in "New York", or "Group 1"
        return 'Remove any spare cell, put quotation marks (") round any name with a space in it'
    halves_of_name = any(i + 1 in words for i in words)
    halves_of_number = any(
        left.lstrip("+-").isdecimal() and right[:1].isdecimal()
        for left, right in pairwise(row.cells)
    )
    if delimiter == "," and (halves_of_name or halves_of_number):
        return (
            "Remove any spare cell, put quotation marks round any number or name with a comma in "
            'it, as in "1,5"'
        )
    return "Remove the spare cell or separator"
