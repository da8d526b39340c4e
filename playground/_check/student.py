"""A student's function, and the time that one check may spend in it."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from types import CodeType
from typing import Any

from playground._check.trial import Method, Table
from playground._learner import Attempt, Failure, Run
from playground._learner.calling import within

SECONDS_A_CALL = 6.0
SECONDS_IN_ALL = 7.5
_SECONDS_ONCE_ENDLESS = 0.3


class Student:
    def __init__(self, method: Method, function: Callable[..., Any]) -> None:
        self.method = method
        self.function = function
        self.printed: str | None = None
        self.code: set[CodeType] = set()
        self.slowest = 0.0
        self._seconds_a_call = SECONDS_A_CALL
        self._deadline = monotonic() + SECONDS_IN_ALL

    def answer(self, table: Table, at_most: float = SECONDS_A_CALL) -> Run | Failure | None:
        """None if there is too little time left to tell slow code from code that never ends."""
        began = monotonic()
        seconds = min(self._seconds_a_call, at_most, self._deadline - began)
        if seconds <= self.slowest:
            return None
        attempt = Attempt(seconds)
        try:
            run = within(seconds, partial(self.method.call, attempt, self.function, table))
        except Failure as failure:
            if failure.kind != "endless":
                return failure
            had_fair_time = seconds >= max(SECONDS_A_CALL / 2, 4 * self.slowest)
            if not had_fair_time and self.printed is not None:
                return None
            self._seconds_a_call = _SECONDS_ONCE_ENDLESS
            return failure
        finally:
            self.code |= attempt.ran
            if self.printed is None:
                self.printed = attempt.printed
        self.slowest = max(self.slowest, monotonic() - began)
        return run

    def probe(self, table: Table) -> Run | None:
        """The run on a further table, for which the function is not blamed if it fails."""
        answer = self.answer(table, at_most=0.2 + 3 * self.slowest)
        return answer if isinstance(answer, Run) else None
