"""When a room keeps the server busy, copies of the app in other processes share the work.

Threads alone would use one core. The app keeps no state, so any copy can answer any POST.
"""

import ctypes
import gc
import multiprocessing
import platform
import signal
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from queue import Empty, LifoQueue
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from threadpoolctl import threadpool_limits
from werkzeug.test import run_wsgi_app

from playground._web.app import create_app

# One person has at most two requests under way, and so never waits for a copy to start.
_CROWD = 3
# A smaller request that comes alone is answered sooner than it is handed over.
_SMALL_BYTES = 100_000
# For glibc: M_ARENA_MAX, M_MMAP_THRESHOLD and M_TRIM_THRESHOLD.
_MALLOC_OPTIONS = {-8: 1, -3: 1 << 20, -1: 4 << 20}


def tune_process() -> None:
    # Fits are small, so more threads in BLAS would only fight the server's own.
    threadpool_limits(1)
    # A quick fit gives way at each NumPy call, and waits this long whenever a slow one takes over.
    sys.setswitchinterval(0.002)
    # Reading many points sets off full collections, which would walk every imported module.
    gc.freeze()
    if platform.libc_ver()[0] == "glibc":
        # Or else each thread keeps a heap as large as the largest run that it has made.
        for option, value in _MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


class Copies:
    """A WSGI application. What no copy is free to answer, it answers itself."""

    def __init__(self, app: WSGIApplication, most: int) -> None:
        self._app, self._unstarted, self._under_way = app, most, 0
        self._lock = threading.Lock()
        self.idle: LifoQueue[Any] = LifoQueue()

    def fork(self) -> None:
        """Start every copy now, which is instant. Call it before any thread or socket exists."""
        while self._unstarted:
            self._unstarted -= 1
            self._start_copy("fork")

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "POST":
            return self._app(environ, start)
        with self._lock:
            self._under_way += 1
            if self._under_way >= _CROWD and self._unstarted:
                self._unstarted -= 1
                threading.Thread(target=self._start_copy, args=("spawn",), daemon=True).start()
        try:
            return self._post(environ, start)
        finally:
            with self._lock:
                self._under_way -= 1

    def _post(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if self._under_way == 1 and length < _SMALL_BYTES:
            return self._app(environ, start)
        try:
            copy = self.idle.get_nowait()
        except Empty:
            return self._app(environ, start)
        body = environ["wsgi.input"].read(length)
        try:
            copy.send(({k: v for k, v in environ.items() if isinstance(v, str)}, body))
            status, headers, content = copy.recv()
        except (EOFError, OSError):
            # The copy was stopped, so another may take its place.
            with self._lock:
                self._unstarted += 1
            return self._app(environ | {"wsgi.input": BytesIO(body)}, start)
        self.idle.put(copy)
        start(status, headers)
        return [content]

    def _start_copy(self, method: str) -> None:
        context: Any = multiprocessing.get_context(method)
        ours, theirs = context.Pipe()
        inherited = [ours, *self.idle.queue] if method == "fork" else []
        context.Process(target=_be_a_copy, args=(theirs, inherited), daemon=True).start()
        theirs.close()
        with suppress(EOFError):
            ours.recv()
            self.idle.put(ours)


def _be_a_copy(server: Any, inherited: Iterable[Any]) -> None:
    """It ends when the server's end of the pipe closes, however the server stops."""
    for end in inherited:
        end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    app = create_app().server
    app.test_client().get("/health")  # Dash finishes setting up on its first request.
    tune_process()
    with suppress(EOFError, OSError):
        server.send("ready")
        while True:
            environ, body = server.recv()
            environ |= {"wsgi.input": BytesIO(body), "wsgi.errors": sys.stderr}
            chunks, status, headers = run_wsgi_app(app, environ, buffered=True)
            server.send((status, list(headers), b"".join(chunks)))
