"""Calling a student's code: within a time limit, quietly, and with a kind word if it fails."""

import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from io import StringIO
from types import CodeType
from typing import Any, TypeVar

import numpy as np

from playground._learner.failure import Failure, Kind, Place, is_library, own_place
from playground._learner.printing import printing_to
from playground._learner.watch import Stopped, Watch

Result = TypeVar("Result")

_SECONDS_TO_STOP = 1.5


class Attempt:
    """Calls that share one time limit, which starts now. Use it from one thread, any thread."""

    def __init__(self, seconds: float) -> None:
        self._watch = Watch(seconds)
        self._page = StringIO()
        self._float_errors: dict[str, Place | None] = {}

    @property
    def printed(self) -> str:
        """The start of what the code printed, which was kept off the screen."""
        return self._page.getvalue()

    @property
    def ran(self) -> set[CodeType]:
        """The student's own functions that were entered."""
        return self._watch.ran

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """What the function returns, given copies of any arrays. Raises only `Failure`."""
        copies = [each.copy() if isinstance(each, np.ndarray) else each for each in arguments]
        float_errors = np.errstate(all="call", under="ignore", call=self._note_float_error)
        with printing_to(self._page), float_errors:
            self._watch.start(function)
            try:
                return function(*copies)
            except (Exception, SystemExit, Stopped) as error:
                self._watch.end()
                failure = self._explain(error)
            finally:
                self._watch.end()
        # Raised out here, it does not keep the student's frames, and all that they hold, alive.
        raise failure

    def failure(self, kind: Kind, message: str, **details: Any) -> Failure:
        """A fault in what was just returned or yielded, with the line that did so."""
        return Failure(kind, message, self._watch.returned_at, **details)

    def not_finite(self, what: str, step: int | None = None) -> Failure:
        """NaN or infinity in a result, with the line where NumPy first made one."""
        causes = {
            "divide by zero": "This line divides by zero, or takes the logarithm of zero.",
            "invalid value": "This line has no answer, as with 0/0, ∞ − ∞ or log(−1).",
            "overflow": "This line makes a number that is too large to hold.",
        }
        message = f"There is NaN or infinity in {what}."
        for error, cause in causes.items():
            if error in self._float_errors:
                return Failure("nan", f"{message} {cause}", self._float_errors[error], step)
        return self.failure("nan", message, step=step)

    def _note_float_error(self, error: str, flag: int) -> None:
        if error not in self._float_errors:
            self._float_errors[error] = own_place(sys._getframe())

    def _explain(self, error: BaseException) -> Failure:
        if isinstance(error, Failure):
            return error.with_traceback(None)
        place = None
        for frame, number in traceback.walk_tb(error.__traceback__):
            if not is_library(frame.f_code.co_filename):
                place = Place.of(frame, number)
        if self._watch.reason is not None:
            message = f"Your code {self._watch.reason}, so it was stopped. Can its loop end?"
            return Failure("endless", message, self._watch.stopped_at or place)
        if isinstance(error, NotImplementedError):
            message = "Your function is not written yet. If it is, delete the `raise` line."
            return Failure("unwritten", message, place)
        words = str(error).strip()[:400]
        name = type(error).__name__
        message = f"Your code raised {name}: {words}" if words else f"Your code raised {name}."
        return Failure("exception", message, place)


def within(seconds: float, work: Callable[[], Result]) -> Result:
    """An `Attempt` cannot stop a call into C that never returns, so this stops waiting for it."""
    result: Future[Result] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Failure as failure:
            result.set_exception(failure)
        except BaseException as error:
            result.set_exception(Failure("exception", f"Your code raised {type(error).__name__}."))

    threading.Thread(target=run, daemon=True).start()
    try:
        return result.result(seconds + _SECONDS_TO_STOP)
    except TimeoutError:
        message = f"Your code gave no answer within {seconds:.2g} s. Is it waiting for something?"
        raise Failure("endless", message) from None
