"""A scene's table as plain data. docs/formats.md describes the form."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array
from playground._labs.kit.data_table import DataTable, check_size
from playground._limits import SceneError
from playground._scene.data_sets import shipped_table
from playground._scene.fields import check_names, check_source, is_whole
from playground._scene.shapes import OwnTable, Source

_TYPES = {"uint8": "<u1", "int16": "<i2", "int32": "<i4", "float32": "<f4", "float64": "<f8"}
_WHOLE_TYPES = ("uint8", "int16", "int32")
_LARGEST_DIVISOR = 10**9
# Numbers typed with a few decimals, and pixels scaled from 0 to 1, are whole numbers divided.
_DIVISORS = (1, 10, 100, 255, *(10**digits for digits in range(3, 10)))
_CELLS_TRIED_FIRST = 1000
_DAMAGED = 'The table\'s "values" are damaged, perhaps cut short. Save the scene again.'


def check_table(table: Any, classes: int) -> DataTable:
    if not isinstance(table, DataTable):
        table = _read(table)
    if table.y.max(initial=0) >= classes:
        raise SceneError(
            f"The table has class index {table.y.max()}, but the scene's "
            f"classes are numbered 0 to {classes - 1}."
        )
    return cast(DataTable, table)


def _read(document: Any) -> DataTable:
    if not isinstance(document, Mapping):
        raise SceneError('"table" must name a "preset", or hold "columns", "labels" and "values".')
    if "preset" in document:
        return shipped_table(check_source(document))
    for name in ("columns", "labels"):
        if not isinstance(document.get(name), list | tuple):
            raise SceneError(f'The table needs a list of "{name}", unless it names a "preset".')
    labels = document["labels"]
    check_size(len(labels), len(document["columns"]))
    columns = check_names(document["columns"], "columns")
    if not set(map(type, labels)) <= {int}:
        raise SceneError('The table\'s "labels" must be whole numbers: a class index for each row.')
    X = _read_values(document, len(labels), len(columns))
    return DataTable(X, labels, columns, document.get("side"))


def _read_values(document: Mapping[str, Any], rows: int, columns: int) -> Array:
    name, divisor = document.get("type"), document.get("divisor", 1)
    if not isinstance(name, str) or name not in _TYPES:
        raise SceneError(f'The table\'s "type" must be one of {", ".join(_TYPES)}.')
    if not is_whole(divisor, 1, _LARGEST_DIVISOR):
        raise SceneError(
            f'The table\'s "divisor" must be a whole number from 1 to {_LARGEST_DIVISOR:,}.'
        )
    if not isinstance(document.get("values"), str):
        raise SceneError('The table needs its "values", as base64 text.')
    dtype = np.dtype(_TYPES[name])
    size = rows * columns * dtype.itemsize
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.b64decode(document["values"], validate=True), size + 1)
    except (ValueError, zlib.error):
        raise SceneError(_DAMAGED) from None
    if len(content) <= size and (not inflater.eof or inflater.unused_data):
        raise SceneError(_DAMAGED)
    if len(content) != size:
        raise SceneError(
            f'The table\'s "values" are not the {rows:,} rows of {columns:,} numbers '
            'that its "labels" and "columns" call for.'
        )
    planes = np.frombuffer(content, np.uint8).reshape(dtype.itemsize, rows * columns)
    numbers = np.frombuffer(planes.T.tobytes(), dtype).reshape(rows, columns)
    with np.errstate(invalid="ignore"):  # The table's own check says which cell is no number.
        return np.asarray(numbers.astype(float) / divisor)


def table_document(table: DataTable) -> Source | OwnTable:
    if table.source:
        return cast(Source, dict(table.source))
    numbers, divisor = _narrowest(table.X.ravel())
    # All the first bytes, then all the second, since like compresses well beside like.
    planes = numbers.view(np.uint8).reshape(-1, numbers.itemsize).T
    return {
        "digest": table.digest,
        "columns": list(table.columns),
        "side": table.side,
        "labels": table.y.tolist(),
        "type": numbers.dtype.name,
        "divisor": divisor,
        "values": base64.b64encode(zlib.compress(planes.tobytes(), 4)).decode(),
    }


def _narrowest(values: Array) -> tuple[NDArray[Any], int]:
    """Numbers of a small type, and what to divide them by to get exactly these values."""
    few = values[:: len(values) // _CELLS_TRIED_FIRST + 1]
    for divisor in _DIVISORS:
        if not _are_whole_over(few, divisor) or not _are_whole_over(values, divisor):
            continue
        whole = np.rint(values * divisor)
        for name in _WHOLE_TYPES:
            limits = np.iinfo(name)
            if limits.min <= whole.min(initial=0) and whole.max(initial=0) <= limits.max:
                return whole.astype(_TYPES[name]), divisor
        break
    with np.errstate(under="ignore"):
        single = values.astype("<f4")
    if np.array_equal(single, values):
        return single, 1
    return values.astype("<f8"), 1


def _are_whole_over(values: Array, divisor: int) -> bool:
    return np.array_equal(np.rint(values * divisor) / divisor, values)
