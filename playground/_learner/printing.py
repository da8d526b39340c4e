"""Keeping the start of what one thread prints, so that a loop cannot flood a notebook."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from typing import Any

MOST_LETTERS = 2000

_lock = threading.Lock()
_pages: dict[int, StringIO] = {}


class _Stream:
    """Stands in for stdout or stderr. Other threads' words go where they went before."""

    def __init__(self, stream: Any) -> None:
        self.original = stream

    def write(self, text: str) -> int:
        page = _pages.get(threading.get_ident())
        if page is not None:
            page.write(text[: MOST_LETTERS - page.tell()])
        elif self.original is not None:
            self.original.write(text)
        return len(text)

    def flush(self) -> None:
        if threading.get_ident() not in _pages and self.original is not None:
            self.original.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)


@contextmanager
def printing_to(page: StringIO) -> Iterator[None]:
    thread = threading.get_ident()
    with _lock:
        outer_page = _pages.get(thread)
        if not _pages:
            sys.stdout = _Stream(sys.stdout)
            sys.stderr = _Stream(sys.stderr)
        _pages[thread] = page
    try:
        yield
    finally:
        with _lock:
            del _pages[thread]
            if outer_page is not None:
                _pages[thread] = outer_page
            if not _pages and isinstance(sys.stdout, _Stream):
                sys.stdout = sys.stdout.original
            if not _pages and isinstance(sys.stderr, _Stream):
                sys.stderr = sys.stderr.original
