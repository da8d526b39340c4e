"""Rows from CSV, TSV and pasted text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from playground._limits import SceneError

from .numbers import read_number
from .rows import MAX_CELLS_READ, Budget, Row, Sheet, too_many_cells

# Commas and spaces come last because they also occur inside numbers and names.
_DELIMITERS = "\t;|, "
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 200
_BADLY_SPLIT = re.compile(r"[-+.\d]*[\t;|, ][-+.\d\t;|, ]*")
_BINARY = re.compile(r"[\x00-\x08]")
_COMMENT = re.compile(r"^ *(?:[#%](?:[ \t].*)?|[#%]{2}.*)$", re.MULTILINE)
_LATE_COMMENT = re.compile(r"[ \t]# .*")
_END = "\x00"  # a last line that only an unclosed quotation mark can swallow


def read_delimited(text: str) -> Sheet:
    text, comment = _without_comments(text)
    delimiter = _delimiter(text.lstrip()[:_SAMPLE_CHARACTERS])
    line_ends = max(text.count("\r"), text.count("\n"))
    cells = text.count(delimiter) + line_ends
    if delimiter != " " and cells > MAX_CELLS_READ:  # blanks may only line the cells up
        raise too_many_cells(round(cells / max(line_ends, 1)))
    if delimiter == " " and "#" in text and '"' not in text:
        text = _LATE_COMMENT.sub("", text)
    rows = Budget().collect(_split(text, delimiter), share=True)
    if delimiter == "\t":
        rows = _without_padding(rows)
    quotes_first = text.count('\n"') >= len(rows) - 1
    return Sheet(rows, delimiter, comment=comment, quotes_first=quotes_first)


def _without_comments(text: str) -> tuple[str, Row | None]:
    """The text with its comments' lines left empty, and the last comment above the data."""
    if "#" not in text and "%" not in text:
        return text, None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    bare = _COMMENT.sub("", text)
    leading_space = bare[: len(bare) - len(bare.lstrip())]
    lines_above = leading_space.count("\n")
    above = "\n".join(text.split("\n", lines_above)[:lines_above]).rstrip()
    if not above:
        return bare, None
    comments = above.split("\n")
    return bare, Row(line=len(comments), cells=[comments[-1].strip()], span=1)


def _without_padding(rows: list[Row]) -> list[Row]:
    """Tabs that only line cells up leave rows of unlike length, with as many cells filled."""
    lengths = {len(row.cells) for row in rows}
    filled_counts = {row.filled for row in rows}
    if len(lengths) == 1 or len(filled_counts) > 1:
        return rows
    filled = ((row.line, [cell for cell in row.cells if cell]) for row in rows)
    return [Row(line, cells, len(cells)) for line, cells in filled]


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # a site fetches it with the first file

    # Tables hold too few letters to judge an encoding by how its text looks: with its defaults
    # the library misreads short ones. Given one byte to judge, it goes by what decodes.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None or _BINARY.search(str(match)):
        raise SceneError(
            "This is not a table that can be read: it is in no known format, and is not text in "
            "UTF-8, UTF-16 or Windows-1252. Save the table as “CSV UTF-8” or .xlsx and open that."
        )
    return str(match).rstrip("\x1a")


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    if delimiter == " ":
        text = text.replace("\t", " ")
    lines = chain(io.StringIO(text, newline=None), [_END])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):  # a cell past the library's size limit
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield line, list(map(str.strip, cells))
            line = reader.line_num + 1
    raise SceneError(
        f"A cell on line {line} does not end, or is far too long. "
        'Look there for a quotation mark (") that is never closed.'
    )


def _delimiter(sample: str) -> str:
    """The first delimiter that frees numbers in about as many rows as any other does.

    csv.Sniffer will not do: titles and decimal commas both mislead it.
    """
    scores = dict.fromkeys(_DELIMITERS, 0.0)
    for delimiter in scores:
        with suppress(SceneError):  # the sample may end inside a quoted cell
            rows = (cells for _, cells in _split(sample, delimiter) if any(cells))
            for cells in islice(rows, _SAMPLE_ROWS):
                scores[delimiter] += _row_score(cells)
    best = max(scores.values())
    for delimiter, score in scores.items():
        if score > best / 2:
            return delimiter
    return ","


def _row_score(cells: list[str]) -> float:
    words = [cell for cell in cells if not read_number(cell)]
    if len(cells) < 2 or len(words) == len(cells):
        return 0
    if any(_BADLY_SPLIT.fullmatch(word) for word in words):
        return 0.25
    return 1
