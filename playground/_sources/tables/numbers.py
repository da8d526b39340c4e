"""Numbers as people write them: either decimal mark, grouped digits, a currency or % sign."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "—", "."}
_PLAIN_SIGNS = str.maketrans(
    "−–－\u00a0\u202f\u2009’．，０１２３４５６７８９", "---   '.,0123456789"
)
_ACCOUNTANTS_MINUS = re.compile(r"^\((.+)\)$|^(.+)-$")
_UNIT = re.compile(r"^([-+]?)[$€£¥] ?| ?[$€£¥%]$")
# With more or fewer than three decimals, the mark cannot be a thousands separator.
_COMMONEST = re.compile(r"-?[0-9]+(?:([.,])(?:[0-9]{1,2}|[0-9]{4,}))?")
_ONLY_A_POINT = re.compile(r"\.(?:(?:\d\d?|\d{4,})(?!\d)|(?<=\b0\.)\d|(?<=\d{4}\.)\d)")
_LONGEST_NUMBER = 100


def _spelling(decimal: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    digits = rf"(?:\d+|{grouped})(?:[{decimal}]\d+)?|[{decimal}]\d+|\d+\."
    return re.compile(rf"[-+]?(?:{digits})(?:[eE][-+]?\d+)?", re.ASCII)


_SPELLINGS = {
    ".": (_spelling(".", ","), str.maketrans("", "", ", '")),
    ",": (_spelling(",", "."), str.maketrans(",", ".", ". '")),
}


class StoredNumber(str):
    """The text of a number from a workbook or an array, whose value is never in doubt."""

    __slots__ = ()


class Number(NamedTuple):
    """A cell's value with each decimal mark; None where that mark makes no sense of it."""

    with_point: float | None
    with_comma: float | None

    def value(self, mark: str | None) -> float | None:
        """The only possible value, or the one that `mark` selects; None if in doubt."""
        point, comma = self
        if comma is None or point == comma:
            return point
        if point is None or mark == ",":
            return comma
        if mark == ".":
            return point
        return None


class PlainColumn(NamedTuple):
    values: NDArray[np.float64]  # with a decimal point
    marks: set[str]
    is_certain: bool  # whatever the file's decimal mark is


def plain_column(cells: Sequence[str], *, stored: bool) -> PlainColumn | None:
    """The quick way, for a column as a program writes it. None if any cell needs more thought."""
    text = "\n".join(cells)
    other_characters = text.encode(errors="replace").translate(
        None, delete=b"0123456789+-.eE\nNAan"
    )
    if other_characters:
        return None
    given = cells
    if "" in cells or "A" in text:  # float() reads "nan", but neither "" nor "NA"
        given = ["nan" if is_missing(cell) else cell for cell in cells]
    try:
        floats = np.fromiter(map(float, given), dtype=float, count=len(cells))
    except ValueError:
        return None
    if np.isnan(floats).all():
        return None
    if "." not in text:
        return PlainColumn(floats, set(), is_certain=True)
    if stored:
        if not all(map(_is_stored, cells)):
            return None
        return PlainColumn(floats, set(), is_certain=True)
    marks = {"."} if _ONLY_A_POINT.search(text) else set()
    return PlainColumn(floats, marks, is_certain=False)


def _is_stored(cell: str) -> bool:
    return not cell or isinstance(cell, StoredNumber)


def is_missing(cell: str) -> bool:
    return cell.casefold() in _MISSING


def read_number(cell: str) -> Number | None:
    if not cell or len(cell) > _LONGEST_NUMBER or cell[0].isalpha():
        return None
    if isinstance(cell, StoredNumber):
        return Number(float(cell), float(cell))
    common = _COMMONEST.fullmatch(cell)
    if common:
        value, mark = float(cell.replace(",", ".")), common[1]
        if mark == ".":
            return Number(with_point=value, with_comma=None)
        if mark == ",":
            return Number(with_point=None, with_comma=value)
        return Number(value, value)
    text = cell.translate(_PLAIN_SIGNS)
    if text.startswith("'"):
        text = text[1:].removesuffix("'")
    text = _ACCOUNTANTS_MINUS.sub(r"-\1\2", text)
    text = _UNIT.sub(r"\1", text)
    with_point, with_comma = _read_with(".", text), _read_with(",", text)
    if with_point is None and with_comma is None:
        return None
    return Number(with_point, with_comma)


def _read_with(mark: str, text: str) -> float | None:
    spelling, to_python = _SPELLINGS[mark]
    if not spelling.fullmatch(text):
        return None
    return float(text.translate(to_python))


def marks_shown(numbers: Iterable[Number | None]) -> set[str]:
    """The decimal marks of those numbers that can be read in only one way."""
    marks = set()
    for number in filter(None, numbers):
        if number.with_comma is None:
            marks.add(".")
        elif number.with_point is None:
            marks.add(",")
    return marks


def values(numbers: list[Number | None], mark: str | None) -> tuple[list[float], int | None]:
    """The values (NaN where there is none), and the position of the first one in doubt."""
    floats = [math.nan] * len(numbers)
    first_doubt = None
    for row, number in enumerate(numbers):
        if number is None:
            continue
        value = number.value(mark)
        if value is not None:
            floats[row] = value
        elif first_doubt is None:
            first_doubt = row
    return floats, first_doubt
