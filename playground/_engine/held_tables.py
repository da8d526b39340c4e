"""The tables that this process has been sent, so that a request can name one by its digest.

A table is filed under the digest worked out here from its content, never under one that a request
gives. So no request can put another table in the place of someone's.
"""

import sys
import threading
from collections import OrderedDict
from typing import Any

from playground._labs.kit import DataTable
from playground._scene import Scene, from_document

MOST_BYTES = 128 * 1024 * 1024
_OVERHEAD_BYTES = 2048

_lock = threading.Lock()
# Each with its size, and the one that was used longest ago first.
_held: OrderedDict[str, tuple[DataTable, int]] = OrderedDict()


class MissingTable(Exception):
    """The request must be sent again, with the table in it."""


def hold(table: DataTable | None) -> None:
    if table is None or table.source:
        return
    digest = table.digest
    names = sum(map(sys.getsizeof, table.columns))
    size = table.X.nbytes + table.y.nbytes + names + _OVERHEAD_BYTES
    with _lock:
        _held[digest] = table, size
        _held.move_to_end(digest)
        total = sum(size for _, size in _held.values())
        while total > MOST_BYTES:
            _, (_, freed) = _held.popitem(last=False)
            total -= freed


def requested_scene(document: Any) -> Scene:
    """The scene of a request, whose table may be whole or only named."""
    match document:
        case {"table": {"digest": str(digest), **rest}} if not rest:
            return from_document({**document, "table": _named(digest)})
    scene = from_document(document)
    hold(scene.table)
    return scene


def _named(digest: str) -> DataTable:
    with _lock:
        if digest not in _held:
            raise MissingTable
        _held.move_to_end(digest)
        return _held[digest][0]
