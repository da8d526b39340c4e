"""Tables from arrays: in memory, as a data frame, or in NumPy's own files."""

import io
import math
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from playground._limits import SceneError

from .names import choose, listed, natural_order, quoted
from .rows import MAX_EXPANDED_BYTES, Sheet, check_size, too_expanded

Array = NDArray[Any]
_MOST_ARRAYS = 500


def sheet_of(columns: Iterable[tuple[str, Array]], *, last_is_label: bool = False) -> Sheet:
    """The names may all be empty."""
    names, arrays = [], []
    for name, array in columns:
        names.append(name)
        arrays.append(array)
        check_size(len(array), len(arrays))
    return Sheet([], None, header=names, last_is_label=last_is_label, arrays=arrays)


def read_in_memory(table: Any) -> Sheet:
    """A data frame, or rows whose last column is the label."""
    if hasattr(table, "columns"):
        return sheet_of(_frame_columns(table))
    return _one_array(_as_array(table))


def read_labelled(X: Any, labels: Any) -> Sheet:
    """X has a row, a number or a square image for each label."""
    if hasattr(X, "columns"):
        columns = list(_frame_columns(X))
    else:
        columns = _array_columns(_as_array(X))
    labels = _as_array(labels)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    rows = len(columns[0][1]) if columns else 0
    if labels.shape != (rows,):
        raise SceneError(
            f"X has {rows:,} rows, and the labels have shape {labels.shape}. Give one label for "
            "each row, or name a column with label=."
        )
    return sheet_of([*columns, ("Label", labels)], last_is_label=True)


def _array_columns(X: Array) -> list[tuple[str, Array]]:
    stem = "x"
    if X.ndim == 3 and X.shape[1] == X.shape[2]:
        stem = "Pixel "
    elif X.ndim not in (1, 2) or X.dtype.kind in "cV":
        raise SceneError(
            f"X has shape {X.shape}, of {X.dtype.name}. Give real numbers, with a row or a square "
            "image for each point."
        )
    X = X.reshape(len(X), math.prod(X.shape[1:]))
    check_size(*X.shape)
    if X.dtype == bool:
        X = X.astype(np.uint8)
    return [(f"{stem}{number}", column) for number, column in enumerate(X.T, 1)]


def _frame_columns(frame: Any) -> Iterator[tuple[str, Array]]:
    if hasattr(frame, "items"):
        pairs = frame.items()
    else:
        pairs = ((name, frame[name]) for name in frame.columns)
    for name, column in pairs:
        array = np.asarray(column)
        if array.dtype.kind not in "iuf":  # NumPy would turn dates into numbers
            array = np.asarray(column, dtype=object)
        yield str(name), array


def _as_array(given: Any) -> Array:
    if hasattr(given, "toarray"):
        check_size(*given.shape)
        return np.asarray(given.toarray())
    if hasattr(given, "__array__"):
        return np.asarray(given)
    return np.array(given, dtype=object)


def _one_array(array: Array) -> Sheet:
    fields = array.dtype.names
    if fields and array.ndim == 1 and all(array[name].ndim == 1 for name in fields):
        return sheet_of((name, array[name]) for name in fields)
    if array.ndim != 2 or array.shape[1] < 2 or array.dtype.kind in "cV":
        raise SceneError(
            f"The array has shape {array.shape}, of {array.dtype.name}. Give real numbers, with a "
            "row for each point and the label last, as numpy.column_stack([X, y]) does."
        )
    return sheet_of((("", column) for column in array.T), last_is_label=True)


def read_npy(data: bytes) -> Sheet:
    return _one_array(_load(data))


def read_npz(data: bytes, sheet: str | None) -> Sheet:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.namelist()[:_MOST_ARRAYS]
            files = {name.removesuffix(".npy"): archive.read(name) for name in members}
    except Exception:  # zipfile passes on whatever its decompressors raise
        raise SceneError("This .npz file is damaged. Save it again with numpy.savez.") from None
    return _read_arrays({name: _load(content) for name, content in files.items()}, sheet)


def _load(data: bytes) -> Array:
    """The header is checked first, since NumPy would make room for whatever it declares."""
    file = io.BytesIO(data)
    try:
        if npy.read_magic(file) == (1, 0):
            shape, _, dtype = npy.read_array_header_1_0(file)
        else:
            shape, _, dtype = npy.read_array_header_2_0(file)
        if dtype.hasobject:
            raise SceneError(
                "The array holds Python objects, and unpickling them could run code. "
                "Save numbers with astype(float), and text with astype(str)."
            )
        if math.prod(max(size, 1) for size in shape) * max(dtype.itemsize, 1) > MAX_EXPANDED_BYTES:
            raise too_expanded("array", "Save only the rows and columns that you need.")
        return np.asarray(np.load(io.BytesIO(data), allow_pickle=False))
    except SceneError:
        raise
    except Exception:  # the header is a Python literal, and fails in as many ways
        raise SceneError("This NumPy file is damaged. Save it again with numpy.save.") from None


def _sets_of_arrays(arrays: Mapping[str, Array]) -> dict[str, dict[str, Array]]:
    """Arrays with as many points make one table. Those with the most points come first."""
    squeezed = {name: np.squeeze(array) for name, array in arrays.items() if array.size > 1}
    usable = {
        name: array
        for name, array in squeezed.items()
        if array.ndim <= 2 and array.dtype.kind != "c"
    }
    lengths = {len(array) for array in usable.values() if array.ndim == 1}
    by_length: dict[int, dict[str, Array]] = {}
    for name, array in usable.items():
        # MATLAB's courses often keep a point in each column.
        if array.ndim == 2 and len(array) not in lengths and array.shape[1] in lengths:
            array = array.T
        by_length.setdefault(len(array), {})[name] = array
    tables = {}
    for length in sorted(by_length, reverse=True):
        members = by_length[length]
        has_columns = any(array.ndim == 2 or array.dtype.names for array in members.values())
        if len(members) > 1 or has_columns:
            tables[", ".join(members)] = members
    return tables


def _read_arrays(arrays: Mapping[str, Array], sheet: str | None) -> Sheet:
    """Several sets of arrays are like a workbook's sheets."""
    tables = _sets_of_arrays(arrays)
    if not tables:
        shapes = listed(f"{quoted(name)} {array.shape}" for name, array in arrays.items()) or "none"
        raise SceneError(
            f"No arrays in the file make a table: it has {shapes}. "
            "Save X, with a row for each point, and y, with their labels."
        )
    notes: tuple[str, ...] = ()
    if sheet is None:
        name = next(iter(tables))
        notes = (f"Read the arrays {quoted(name)}, which have the most rows.",)
    else:
        name = choose(sheet, list(tables), "set of arrays")
    joined = _side_by_side(tables[name])
    if len(tables) == 1:
        return joined
    return joined._replace(notes=notes, name=name, others=tuple(tables))


def _numbered(name: str, number: int) -> str:
    """X gives X1, and X2 gives "X2 1"."""
    if name[-1:].isdigit():
        return f"{name} {number}"
    return f"{name}{number}"


def _side_by_side(arrays: Mapping[str, Array]) -> Sheet:
    if len(arrays) == 1:
        return _one_array(*arrays.values())
    matrices = {
        name: arrays[name] for name in sorted(arrays, key=natural_order) if arrays[name].ndim == 2
    }
    vectors = [(name, array) for name, array in arrays.items() if array.ndim == 1]
    columns = (
        (_numbered(name, i), column)
        for name, matrix in matrices.items()
        for i, column in enumerate(matrix.T, 1)
    )
    return sheet_of(chain(columns, vectors), last_is_label=bool(matrices) and len(vectors) == 1)
