"""Reading whatever a learning function returns or yields as rows of weights."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal

import numpy as np

from playground._learner.calling import Attempt
from playground._learner.failure import Failure

Form = Literal["vector", "pair", "direction"]

MOST_STEPS = 2000
MOST_YIELDS = 50_000


@dataclass(frozen=True)
class Run:
    """A function's weights in order: all of them, or the first `most` and then the last.

    A row of `steps` is a "vector" as it was given, whose bias may be first or last; a "pair"
    (w, b), with the bias put first; or a "direction", which has no bias.
    """

    steps: np.ndarray
    form: Form
    count: int  # how many were given, which may be more than were kept
    is_history: bool  # False when only the last weights are known
    ended: bool = True  # False for a generator that was left while it still yielded
    overwritten: bool = False  # a list held one array many times, so only the last is known

    def bias_first(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Rows (w₀, w), in the reading that suits the points better. y > 0 is the second class.

        A direction is turned to the second class, and cut midway between the classes' means.
        """
        second = y > 0
        if self.form == "pair":
            return self.steps
        if self.form == "direction":
            means = np.array([X[~second].mean(axis=0), X[second].mean(axis=0)])
            signs = np.where(self.steps @ (means[1] - means[0]) < 0, -1.0, 1.0)
            directions = self.steps * signs[:, None]
            return np.column_stack([-directions @ means.mean(axis=0), directions])

        def errors(steps: np.ndarray) -> int:
            with np.errstate(all="ignore"):
                return int(np.sum((steps[-1, 0] + X @ steps[-1, 1:] > 0) != second))

        return min(self.steps, np.roll(self.steps, 1, axis=1), key=errors)


def learn(
    attempt: Attempt,
    function: Callable[..., Any],
    X: np.ndarray,
    y: np.ndarray,
    most: int = MOST_STEPS,
    must_end: bool = False,
) -> Run:
    """Runs `function(X, y)` and copies its weights. Raises `Failure` if there are none to use.

    A generator that goes on and on is left where it is, unless it `must_end`.
    """
    reader = _Reader(attempt, X.shape[1], most)
    result = attempt.call(function, X, y)
    if isinstance(result, Iterator):
        run = reader.read_yields(result, must_end)
    else:
        run = attempt.call(reader.read_result, result)
    finite = np.isfinite(run.steps).all(axis=1)
    if finite.all():
        return run
    if not run.is_history:
        raise attempt.not_finite("your weights")
    first = int(np.argmin(finite))
    starts_at_zero = not run.steps[0].any()
    step = (first + 1 if first < most else run.count) - starts_at_zero
    failure = attempt.not_finite(f"your weights at step {step}", step)
    failure.run = _sound_start(run)
    raise failure


def _sound_start(run: Run) -> Run | None:
    """A run that went wrong, up to its first NaN."""
    is_sound = np.logical_and.accumulate(np.isfinite(run.steps).all(axis=1))
    if not is_sound[0]:
        return None
    count = run.count if is_sound[-1] else int(is_sound.sum())
    return replace(run, steps=run.steps[is_sound], count=count, ended=False)


def as_numbers(value: Any) -> np.ndarray | None:
    """A copy as an array of floats, or None if it is not real numbers in a regular shape."""
    try:
        array = np.array(value)
        if array.dtype.kind == "O" and not any(each is None for each in array.flat):
            array = array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None
    if array.dtype.kind == "c" and not array.imag.any():  # as np.linalg.eig may give
        array = array.real
    return array.astype(float) if array.dtype.kind in "biuf" else None


def describe(value: Any) -> str:
    numbers = as_numbers(value)
    if numbers is not None:
        return f"an array of shape {numbers.shape}" if numbers.ndim else "a single number"
    if isinstance(value, tuple | list) and 0 < len(value) <= 3:
        kinds = [np.shape(each) if isinstance(each, np.ndarray) else type(each) for each in value]
        parts = [getattr(kind, "__name__", f"an array of shape {kind}") for kind in kinds]
        return f"a {type(value).__name__} of {' and '.join(parts)}"
    return f"a value of type {type(value).__name__}"


class _Reader:
    def __init__(self, attempt: Attempt, columns: int, most: int) -> None:
        self.attempt = attempt
        self.columns = columns
        self.most = most
        self.rows: list[np.ndarray] = []
        self.form: Form = "vector"
        self.count = 0

    def read_yields(self, steps: Iterator[Any], must_end: bool) -> Run:
        def take() -> None:
            for step in islice(steps, None if must_end else MOST_YIELDS):
                self._add(step)

        try:
            self.attempt.call(take)
        except Failure as failure:
            if failure.kind == "endless" and self.count > self.most and not must_end:
                return replace(self._run(), ended=False)
            failure.run = _sound_start(self._run()) if self.rows else None
            raise
        return replace(self._run(), ended=must_end or self.count < MOST_YIELDS)

    def read_result(self, result: Any) -> Run:
        if result is None:
            raise self.attempt.failure("none", "Your function returned None. Is `return` missing?")
        history = self._history_in(result)
        if history is None:
            self._add(result, is_step=False)
            return replace(self._run(), is_history=False)
        if _is_overwritten(history):
            self._add(history[-1])
            return replace(self._run(), is_history=False, overwritten=True)
        for step in history[: self.most]:
            self._add(step)
        if len(history) > self.most:
            self._add(history[-1])
        return replace(self._run(), count=len(history))

    def _history_in(self, result: Any) -> Sequence[Any] | None:
        if isinstance(result, deque):
            result = list(result)
        if not isinstance(result, list | tuple):
            result = as_numbers(result)
        if result is None or getattr(result, "ndim", 1) == 0 or self._plain(result) is not None:
            return None
        if len(result) == 0:
            return result
        if isinstance(result, tuple) and len(result) in (2, 3):
            if all(self._plain(part) is not None for part in result):
                return result
            # (all the w, all the b), or a history beside something else, such as the losses.
            if len(result) == 2 and self._are_columns(*result):
                return list(zip(*result, strict=True))
            histories = [self._history_in(part) for part in result]
            return next((each for each in histories if each is not None and len(each)), None)
        return result if self._weights(result[0]) is not None else None

    def _are_columns(self, ws: Any, bs: Any) -> bool:
        ws, bs = as_numbers(ws), as_numbers(bs)
        if ws is None or bs is None or ws.ndim < 2:
            return False
        return bs.size == len(ws) and ws.size == len(ws) * self.columns

    def _vector(self, value: Any) -> np.ndarray | None:
        numbers = as_numbers(value)
        if numbers is None or numbers.squeeze().ndim > 1:
            return None
        return numbers.ravel()

    def _plain(self, value: Any) -> tuple[np.ndarray, Form] | None:
        """One set of weights, with nothing beside it."""
        if isinstance(value, list | tuple) and len(value) == 2:
            # With one column, w is the part that is an array.
            parts = sorted(value, key=np.isscalar) if self.columns == 1 else value
            first, second = self._vector(parts[0]), self._vector(parts[1])
            if first is not None and second is not None and not all(map(np.isscalar, value)):
                for w, b in ((first, second), (second, first)):
                    if (len(w), len(b)) == (self.columns, 1):
                        return np.concatenate([b, w]), "pair"
        vector = self._vector(value)
        if vector is None or len(vector) not in (self.columns, self.columns + 1):
            return None
        return vector, "direction" if len(vector) == self.columns else "vector"

    def _weights(self, value: Any) -> tuple[np.ndarray, Form] | None:
        """One set of weights, which a tuple may follow with a count or a loss."""
        weights = self._plain(value)
        if weights is None and isinstance(value, tuple) and len(value) in (2, 3):
            return self._plain(value[:2]) or self._plain(value[0])
        return weights

    def _add(self, value: Any, is_step: bool = True) -> None:
        weights = self._weights(value)
        if weights is None or (self.rows and len(weights[0]) != len(self.rows[0])):
            raise self._unreadable(value, self.count + 1 if is_step else None)
        self.form = weights[1]
        self.count += 1
        self.rows[self.most :] = [weights[0]]

    def _unreadable(self, value: Any, step: int | None) -> Failure:
        what = "Your function returned" if step is None else f"Entry {step} of your weights is"
        if value is None:
            return self.attempt.failure("none", f"{what} None.", step=step)
        numbers = as_numbers(value)
        message = (
            f"{what} {describe(value)}. For X of shape (N, {self.columns}), weights are "
            f"{self.columns + 1} numbers with the bias first or last, or a pair (w, b)."
        )
        shape = None if numbers is None else numbers.shape
        return self.attempt.failure("shape", message, step=step, shape=shape)

    def _run(self) -> Run:
        if not self.rows:
            raise self.attempt.failure("empty", "Your function gave no weights at all.")
        return Run(np.array(self.rows), self.form, self.count, is_history=True)


def _is_overwritten(history: Sequence[Any]) -> bool:
    """Whether `history.append(w)` kept the very array that `w += …` went on changing."""

    def arrays(step: Any) -> list[Any]:
        parts = step if isinstance(step, list | tuple) else [step]
        return [each for each in (step, *parts) if isinstance(each, np.ndarray | list)]

    def are_one(first: Any, second: Any) -> bool:
        if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
            return np.shares_memory(first, second)
        return first is second

    if len(history) < 3:
        return False
    return any(map(are_one, arrays(history[1]), arrays(history[-1])))
