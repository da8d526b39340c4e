"""Which columns a person most likely wants as the axes and as the label."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground._limits import MAX_CLASSES

from .columns import Column
from .images import could_be_image
from .names import folded

LABEL_NAMES = {"label", "class", "species", "target", "category", "group", "diagnosis", "outcome"}
_AXIS_NAMES = (("x1", "x2"), ("x", "y"))
_ID_NAME = re.compile(r"(?i:(\b|_)id|^id[ _].*|^(index|row.?names|unnamed: 0|#))$|[a-z]I[dD]$")
# A column with one of these names may be a measurement too, unless it counts up.
_COUNTER_NAME = re.compile(r"(\b|_)(index|no|nr|number|row)\.?$", re.IGNORECASE)
_WITH_UNIT = re.compile(r"[-+−]?\d+([.,]\d+)? ?[^\d\s.,:/-]\D{0,9}")
_FEW_COLUMNS = 8
_LEAST_SERIAL = 100_000


class Choice(NamedTuple):
    x: str
    y: str | None
    label: str


def measurements(columns: Sequence[Column]) -> list[Column]:
    """The numeric columns, without those that only identify the rows."""
    numeric, ids = [column for column in columns if column.is_numeric], id_columns(columns)
    return [column for column in numeric if column not in ids] or numeric


def guess_axes(columns: Sequence[Column], wanted: int = 2) -> list[Column]:
    """The columns that could be axes, likeliest first."""
    candidates = measurements(columns)
    by_name = {_bare(column): column for column in candidates}
    if len(candidates) > wanted:
        candidates.sort(key=_dullness)
    for names in _AXIS_NAMES:
        if all(name in by_name for name in names):
            first = [by_name[name] for name in names]
            return first + [column for column in candidates if column not in first]
    return candidates


def _dullness(column: Column) -> int:
    """2 for a constant, 1 for a flag such as 0 or 1, and 0 for a measurement."""
    known = _known(column)
    if len(known) < 3:
        return 0
    low, high = known.min(), known.max()
    if low == high:
        return 2
    if len(known) == 3 and (low, high) != (0, 1):
        return 0  # two of three measurements may well be equal
    return int(not column.has_fractions and ((known == low) | (known == high)).all())


def _known(column: Column) -> NDArray[np.float64]:
    if column.values is None:
        return np.empty(0)
    return column.values[~np.isnan(column.values)]


def _bare(column: Column) -> str:
    return re.sub(r"[._]", "", folded(column.title))


def guess_label(columns: Sequence[Column], axes_wanted: int = 2) -> Column:
    """The likeliest label among `columns`, which must also supply `axes_wanted` axes."""
    numeric = measurements(columns)
    text = [column for column in columns if not column.is_numeric]
    # Whole numbers, few enough to stand for classes.
    coded = [column for column in numeric if could_label(column) and not column.has_fractions]
    number_to_spare = bool(coded) and len(numeric) > axes_wanted
    repeating = [column for column in coded if _repeats(column)]
    last = columns[-1]

    # 1. A column with a label's name.
    label_names = set(LABEL_NAMES)
    if any(_bare(column) == "x1" for column in columns):
        label_names.add("y")
    for column in reversed(columns):
        if folded(column.title) in label_names and (could_label(column) or column is last):
            return column
    # 2. A code beside an image's pixels, or a last column of two numbers, such as 0 and 1.
    if not any(map(could_label, text)) and (beside := label_beside_pixels(numeric)):
        return beside
    if number_to_spare and last in repeating and _has_two_numbers(last):
        return last
    # 3. Text. Text that never repeats names the rows, unless nothing else can be the label.
    likely = [column for column in text if could_label(column)]
    if number_to_spare:
        likely = [column for column in likely if column.class_count != len(column.cells)]
    if last in likely:
        return last
    if likely:
        return likely[0]
    if text and not number_to_spare:
        return min(text, key=lambda column: (_is_sparse(column), column.class_count))
    # 4. Whole numbers that could be codes, and failing those the last column of numbers.
    if repeating and len(numeric) > 1:
        return repeating[-1]
    if coded and len(numeric) > axes_wanted + 1:
        return coded[-1]
    return numeric[-1]


def label_beside_pixels(numeric: Sequence[Column]) -> Column | None:
    """First or last. A corner pixel has few values too, but is nearly always blank."""
    if not could_be_image(len(numeric) - 1):
        return None
    ends = (numeric[-1], numeric[0])
    codes = [column for column in ends if could_label(column) and not column.has_fractions]
    return min(codes, key=_is_nearly_constant, default=None)


def _is_nearly_constant(column: Column) -> bool:
    counts = np.unique(_known(column), return_counts=True)[1]
    return bool(counts.max(initial=0) > 0.9 * counts.sum())


def _has_two_numbers(column: Column) -> bool:
    return len(np.unique(_known(column))) == 2


def _repeats(column: Column) -> bool:
    return column.class_count <= len(column.cells) / 2


def could_label(column: Column) -> bool:
    return 2 <= column.class_count <= MAX_CLASSES and not _is_sparse(column)


def is_obvious(columns: Sequence[Column], label: Column) -> bool:
    """Whether there is no other sensible choice of label and axes."""
    if label.class_count > MAX_CLASSES or label.has_fractions:
        return False
    named_as_label = folded(label.title) in LABEL_NAMES | {"y"}
    if label.is_numeric and label is not columns[-1] and not named_as_label:
        return False
    others = [column for column in columns if column is not label]
    has_rival = any(could_label(column) for column in others if not column.is_numeric)
    return len(measurements(others)) <= 2 and not has_rival


def _is_sparse(column: Column) -> bool:
    return column.cells.count("") > len(column.cells) / 2


def id_columns(columns: Sequence[Column]) -> set[Column]:
    """Those that only identify the rows."""
    whole = [column for column in columns if column.is_numeric and not column.has_fractions]
    if not any(column.title for column in columns):
        return {column for column in whole[:1] if _is_unnamed_id(column, columns)}
    return {column for column in whole if _is_id_under_header(column, column is columns[0])}


def _is_id_under_header(column: Column, is_first: bool) -> bool:
    if _ID_NAME.search(column.title):
        return True
    values = column.values
    if values is None or len(values) < 2:
        return False
    if column.title:
        return bool(_COUNTER_NAME.search(column.title) and (np.diff(values[:10]) > 0).all())
    # pandas leaves its index without a name.
    distinct = len(np.unique(values))
    if is_first:
        return distinct > len(values) / 2
    return distinct == len(values) and len(values) > 3


def _is_unnamed_id(column: Column, columns: Sequence[Column]) -> bool:
    """With no header at all, only a first column that the table can spare is taken for one."""
    numeric, values = [other for other in columns if other.is_numeric], _known(column)
    if column is not columns[0] or len(numeric) <= 2 or len(values) <= 3:
        return False
    if values[0] in (0, 1) and (np.diff(values) == 1).all():
        return len(numeric) > _FEW_COLUMNS or any(other.has_fractions for other in numeric)
    return _is_serial(column) and not _is_serial(numeric[1])


def _is_serial(column: Column) -> bool:
    """Long whole numbers that hardly repeat, and are not round as prices are."""
    values = _known(column)
    if column.has_fractions or not len(values) or not np.isfinite(values).all():
        return False
    is_long = np.median(values) >= _LEAST_SERIAL
    return bool(is_long and (values % 10).any() and len(np.unique(values)) > 0.9 * len(values))


def first_with_unit(column: Column) -> int | None:
    """The row of a cell such as "39.1 mm", if that is why a column of measurements is text."""
    cells = column.cells[:20]
    rows = [row for row, cell in enumerate(cells) if _WITH_UNIT.fullmatch(cell)]
    if column.is_numeric or len(rows) <= len(cells) / 2 or _repeats(column):
        return None
    return rows[0]
