"""Writing the totals into a gradebook's own export, from Moodle, Canvas or a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from playground._draw.numbers import count
from playground._exercises.grading import Graded, Marks
from playground._exercises.hand_ins import HandIn, Report
from playground._limits import SceneError
from playground._sources.tables import guard_formula
from playground._sources.tables.delimited import decode
from playground._sources.tables.names import choose, folded, listed

_DELIMITERS = ",;\t"
# Moodle heads a mark's column "Assignment: Week 3 (Real)", and Canvas "Week 3 (12345)".
_DECORATED = re.compile(r"(?:[^:]{1,20}: )?(.*?)(?: \((?:Real|\d+)\))?")
_WORKSHEET_COLUMN = "Grade"  # of Moodle's grading worksheet
_CANVAS_MAXIMUM = "pointspossible"
_CANVAS_TEST_STUDENT = "student,test"
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


class Roster:
    """Every cell is kept as it is, since the course system will read it back."""

    def __init__(self, data: bytes) -> None:
        if data.startswith(b"PK\x03\x04"):
            raise SceneError("The roster is a workbook. Export the gradebook as CSV or plain text.")
        text = decode(data)
        self.has_order_mark = data.startswith(b"\xef\xbb\xbf")
        tables = {delimiter: _rows(text, delimiter) for delimiter in _DELIMITERS}
        self.delimiter = max(tables, key=lambda delimiter: _width(tables[delimiter]))
        self.rows = tables[self.delimiter]
        # A title may stand above the header.
        width = _width(self.rows)
        full = [row for row in self.rows if _filled(row) >= min(width, 2)]
        if len(full) < 2:
            raise SceneError("The roster needs a header, and a row for each student.")
        self.header = full[0]
        below = self.rows[self.rows.index(self.header) + 1 :]
        for row in filter(any, below):
            row.extend([""] * (len(self.header) - len(row)))
        self.maximum_row = next((row for row in below if _starts(row, _CANVAS_MAXIMUM)), None)
        if self.maximum_row:
            below = below[below.index(self.maximum_row) + 1 :]
        self.students = [
            row for row in below if _filled(row) and not _starts(row, _CANVAS_TEST_STUDENT)
        ]

    def column_for(self, title: str, wanted: str | None) -> int:
        """The one that is named, or is the assignment's own; or else a new one."""
        plain = [_undecorated(name) for name in self.header]
        if wanted is not None and folded(wanted) not in plain:
            return self.header.index(choose(wanted, self.header, "column of the roster"))
        for name in (wanted, title, _WORKSHEET_COLUMN):
            if name and folded(name) in plain:
                return plain.index(folded(name))
        column = len(self.header)
        for row in filter(any, self.rows[self.rows.index(self.header) + 1 :]):
            row.insert(column, "")
        self.header.append(guard_formula(title))
        return column

    def maximum(self, column: int) -> float | None:
        """What the gradebook marks this column out of, if it says."""
        names = [folded(name) for name in self.header]
        cell = ""
        if self.maximum_row:
            cell = self.maximum_row[column]
        elif "maximumgrade" in names and self.students:
            cell = self.students[0][names.index("maximumgrade")]
        return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell.strip()) else None

    def as_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        return text.getvalue().encode("utf-8-sig" if self.has_order_mark else "utf-8", "replace")


def fill_in(
    roster: Roster, graded: Graded, column: int, out_of: float | None, report: Report
) -> None:
    tasks = len(graded.steps)
    top = out_of or tasks
    by_row = _matched(roster, graded.students, column, report)
    for place, marks in by_row.items():
        roster.students[place][column] = f"{round(marks.total * top / tasks, 2):g}"
    if roster.maximum_row and not roster.maximum_row[column].strip():
        roster.maximum_row[column] = f"{top:g}"

    report(f"Wrote {count(len(by_row), 'total')}, out of {top:g}, under “{roster.header[column]}”.")
    maximum = roster.maximum(column)
    if maximum and maximum != top:
        report(f"The gradebook marks it out of {maximum:g}. To scale, add --out-of {maximum:g}.")
    for place, row in enumerate(roster.students):
        if place not in by_row:
            report(f"Missing, and left as it was: {listed(filter(None, row[:3]))}")


def _matched(
    roster: Roster, students: Sequence[Marks], mark_column: int, report: Report
) -> dict[int, Marks]:
    """By the course system's number for the sender, then by the typed id, and then by name."""
    columns = [
        [row[column] for row in roster.students]
        for column in range(len(roster.header))
        if column != mark_column
    ]
    # Moodle has a column each for the first name and the last.
    joined = [f"{row[0]} {row[1]}" for row in roster.students if len(row) > 1]
    ways = [
        (_sender_number, _index(columns, _as_numbers)),
        (_typed_number, _index(columns, _as_ids)),
        (_typed_login, _index(columns, _as_ids)),
        (_sender_name, _index([*columns, joined], _as_names)),
        (_typed_name, _index([*columns, joined], _as_names)),
    ]
    by_row: dict[int, Marks] = {}
    unknown = list(students)
    for key_of, indexes in ways:
        keys = [key_of(marks.hand_in) for marks in unknown]
        # Only the column that knows most of them, so that an id is not taken for a mark.
        best = max(indexes, key=lambda index: sum(key in index for key in keys), default={})
        claims = defaultdict(list)
        for key, marks in zip(keys, unknown, strict=True):
            if key in best and best[key] not in by_row:
                claims[best[key]].append(marks)
        by_row |= {place: claimed[0] for place, claimed in claims.items() if len(claimed) == 1}
        placed = {id(marks) for marks in by_row.values()}
        unknown = [marks for marks in unknown if id(marks) not in placed]
    for marks in unknown:
        hand_in = marks.hand_in
        who = listed(filter(None, [hand_in.student, hand_in.name, hand_in.file]))
        report(f"Unknown, or not the only one for their row: {who}, with {marks.total} right")
    return by_row


def _index(
    columns: Sequence[Sequence[str]], spellings: Callable[[str], Iterator[str]]
) -> list[dict[str, int]]:
    """For each column, the row that a spelling stands for. One that two rows have is left out."""
    indexes = []
    for cells in columns:
        rows = defaultdict(set)
        for place, cell in enumerate(cells):
            for spelling in filter(None, spellings(cell)):
                rows[spelling].add(place)
        indexes.append({text: min(places) for text, places in rows.items() if len(places) == 1})
    return indexes


def _as_numbers(cell: str) -> Iterator[str]:
    """Moodle's worksheet has "Participant 123"."""
    match = re.fullmatch(r"(?:\D+ )?(\d+)", cell.strip())
    if match:
        yield match[1]


def _as_ids(cell: str) -> Iterator[str]:
    yield _plain_id(cell)
    if "@" in cell:
        yield _plain_id(cell.partition("@")[0])


def _as_names(cell: str) -> Iterator[str]:
    yield _plain_name(cell)


def _sender_number(hand_in: HandIn) -> str:
    return hand_in.sender.number if hand_in.sender else ""


def _typed_number(hand_in: HandIn) -> str:
    return _plain_id(hand_in.student) if hand_in.student.isdecimal() else ""


def _typed_login(hand_in: HandIn) -> str:
    return "" if hand_in.student.isdecimal() else _plain_id(hand_in.student)


def _sender_name(hand_in: HandIn) -> str:
    return _plain_name(hand_in.sender.name) if hand_in.sender else ""


def _typed_name(hand_in: HandIn) -> str:
    return _plain_name(hand_in.name)


def _plain_id(text: str) -> str:
    """A spreadsheet drops an id's leading zeros."""
    return folded(text).lstrip("0")


def _plain_name(text: str) -> str:
    """Its words in any order, and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(sorted(re.findall(r"\w+", unaccented)))


def _rows(text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error:
        return []


def _width(rows: Sequence[Sequence[str]]) -> int:
    """That of the middle row, which a title does not sway."""
    lengths = sorted(len(row) for row in rows if any(row))
    return lengths[len(lengths) // 2] if lengths else 0


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _starts(row: Sequence[str], text: str) -> bool:
    return bool(row) and folded(row[0]) == text


def _undecorated(name: str) -> str:
    match = _DECORATED.fullmatch(name.strip())
    return folded(match[1] if match else name)
