"""Stopping code that does not end, by tracing it: that needs no signal, process or thread.

A single call into C, such as one long `time.sleep`, is stopped only when it returns.
"""

import sys
from time import monotonic
from types import CodeType, FrameType, FunctionType
from typing import Any

from playground._learner.failure import Place, is_library

MOST_BYTES = 1_000_000_000
_SECONDS_BETWEEN_LOOKS = 0.02
_SECONDS_TO_TIDY_UP = 0.2


def _bytes_in_use() -> int:
    try:
        import psutil
    except ImportError:  # in a browser, which sets its own limit
        return 0
    return psutil.Process().memory_info().rss


def _is_ours(names: dict[str, Any]) -> bool:
    return names.get("__package__") == __package__


class Stopped(BaseException):
    """Not an Exception, so that `except Exception` lets it pass."""


class Watch:
    """Between `start` and `end`, raises `Stopped` in this thread's code once it is over a limit."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.reason: str | None = None
        self.stopped_at: Place | None = None
        self.returned_at: Place | None = None
        self.ran: set[CodeType] = set()
        self._deadline = monotonic() + seconds
        self._next_look = monotonic() + min(seconds, _SECONDS_BETWEEN_LOOKS)
        self._spare_libraries_until = 0.0
        self._first_bytes = _bytes_in_use()
        self._called_files: set[str] = set()
        self._earlier_trace: Any = None
        # Python 3.11 only borrows a trace function, and drops it when a stop is raised. If that
        # is in a finalizer that ran as a call began, the call would go on to use freed memory.
        self.on_call = self._on_call
        self.on_line = self._on_line

    def start(self, function: object) -> None:
        # A student's function is their own even when it is installed among the libraries.
        if isinstance(function, FunctionType) and not _is_ours(function.__globals__):
            self._called_files.add(function.__code__.co_filename)
        self._earlier_trace = sys.gettrace()
        sys.settrace(self.on_call)

    def end(self) -> None:
        sys.settrace(self._earlier_trace)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._is_own(frame):
            self.ran.add(frame.f_code)
            return self.on_line
        # A library runs at full speed until it has to stop, and may then release what it holds.
        now = monotonic()
        if now < self._next_look or now < self._spare_libraries_until or not self._is_over():
            return None
        return None if _is_ours(frame.f_globals) else self.on_line

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            if monotonic() >= self._next_look and self._is_over():
                self._stop(frame)
        elif event == "return" and self._is_own(frame):
            self.returned_at = Place.of(frame)
        return None  # which leaves the frame's trace function as it is

    def _is_own(self, frame: FrameType) -> bool:
        filename = frame.f_code.co_filename
        return not is_library(filename) or filename in self._called_files

    def _stop(self, frame: FrameType) -> None:
        self._spare_libraries_until = monotonic() + _SECONDS_TO_TIDY_UP
        is_own = self._is_own(frame)
        if is_own and self.stopped_at is None:
            self.stopped_at = Place.of(frame)
        frame.f_trace = _Restart(self, frame if is_own else None)
        raise Stopped

    def _is_over(self) -> bool:
        if self.reason is not None:
            return True
        if monotonic() >= self._deadline:
            self.reason = f"was still running after {self.seconds:.2g} s"
        elif _bytes_in_use() > self._first_bytes + MOST_BYTES:
            self.reason = f"took more than {MOST_BYTES / 1e9:g} GB of memory"
        else:
            self._next_look = min(monotonic() + _SECONDS_BETWEEN_LOOKS, self._deadline)
        return self.reason is not None


class _Restart:
    """Turns tracing on again, so that a bare `except:` is stopped on its own first line.

    When a trace function raises, Python turns tracing off and then drops the frame's `f_trace`.
    Being dropped from there is the only chance to act before the handler runs.
    """

    def __init__(self, watch: Watch, frame: FrameType | None) -> None:
        self.watch = watch
        self.frame = frame

    def __call__(self, frame: FrameType, event: str, argument: Any) -> None:
        """An `f_trace` has to be callable."""

    def __del__(self) -> None:
        sys.settrace(self.watch.on_call)
        if self.frame is not None:
            self.frame.f_trace = self.watch.on_line
