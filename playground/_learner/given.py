"""The learner that Python gave to an app or a view. Nothing else can name or supply one."""

import copy
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from playground._learner.calling import Attempt, within
from playground._learner.estimator import Estimator
from playground._learner.failure import Failure
from playground._learner.weights import Run, learn

SECONDS = 5.0
SECONDS_IN_A_DRAG = 1.0
MOST_FRAMES = 300
_MOST_REMEMBERED = 8
# Only x₂ tells these classes apart, and no one point's own weights (1, x) do.
_TRIAL_X = np.array([(-0.6, -0.5), (0.6, 0.6), (0.7, -0.6), (-0.7, 0.5), (0.1, -0.8), (0, 0.7)])
_TRIAL_Y = np.array([0, 1, 0, 1, 0, 1])


@dataclass(frozen=True)
class Outcome:
    """A run's rows are (w₀, w), however the function gave them."""

    result: Run | Estimator | Failure
    printed: str


class Given:
    """A function of (X, y), or an estimator. It is run once for the same points.

    So a learner that draws random numbers plays the very run whose end is on the screen.
    """

    def __init__(self, learner: Any) -> None:
        self.is_estimator = hasattr(learner, "fit") and hasattr(learner, "predict")
        if self.is_estimator and isinstance(learner, type):
            raise TypeError(f"Give an estimator, not its class: learner={learner.__name__}().")
        if not self.is_estimator and not callable(learner):
            raise TypeError(
                "A learner is a function of (X, y), or an estimator with fit and predict, and "
                f"this is a {type(learner).__name__}. Write learner=f, and not learner=f(X, y)."
            )
        self._learner = learner
        self.name = str(getattr(learner, "__name__", type(learner).__name__))
        self.is_perceptron = not self.is_estimator and "perceptron" in self.name.lower()
        self._outcomes: dict[tuple[bytes, bytes], Outcome] = {}
        self._one_at_a_time = threading.Lock()

    @cached_property
    def may_need_signs(self) -> bool:
        """Whether it is a perceptron that is not seen to work when y is 0 or 1."""
        if not self.is_perceptron:
            return False
        with self._one_at_a_time:
            return self._on_trial(_TRIAL_Y) is None

    @cached_property
    def needs_signs(self) -> bool:
        """Whether it is a perceptron as `check` takes them, which works only if y is ±1."""
        if not self.may_need_signs:
            return False
        with self._one_at_a_time:
            return self._on_trial(2 * _TRIAL_Y - 1) is not None

    def outcome(self, X: np.ndarray, y: np.ndarray, *, in_a_drag: bool) -> Outcome | None:
        """None if it is too slow for a drag."""
        key = X.tobytes(), y.tobytes()
        with self._one_at_a_time:
            if key in self._outcomes:
                return self._outcomes[key]
            outcome = self._fit(X, y, SECONDS_IN_A_DRAG if in_a_drag else SECONDS)
            if (
                in_a_drag
                and isinstance(outcome.result, Failure)
                and outcome.result.kind == "endless"
            ):
                return None
            self._outcomes[key] = outcome
            if len(self._outcomes) > _MOST_REMEMBERED:
                del self._outcomes[next(iter(self._outcomes))]
            return outcome

    def _fit(self, X: np.ndarray, y: np.ndarray, seconds: float) -> Outcome:
        attempt = Attempt(seconds)
        try:
            if self.is_estimator:
                fitted = within(seconds, partial(attempt.call, self._fitted_copy, X, y))
                estimator = Estimator(fitted, len(np.unique(y)), _call)
                return Outcome(estimator, attempt.printed)
            run = within(seconds, partial(learn, attempt, self._learner, X, y, MOST_FRAMES))
        except Failure as failure:
            return Outcome(failure, attempt.printed)
        return Outcome(replace(run, steps=self._bias_first(run, X, y)), attempt.printed)

    def _fitted_copy(self, X: np.ndarray, y: np.ndarray) -> Any:
        if hasattr(self._learner, "__sklearn_clone__"):
            estimator = self._learner.__sklearn_clone__()
        else:
            estimator = copy.deepcopy(self._learner)
        estimator.fit(X, y)
        return estimator

    def _bias_first(self, run: Run, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Where the bias first and the bias last suit these points alike, the trial decides."""
        if run.form == "vector":
            moved = np.roll(run.steps, 1, axis=1)
            gap = abs(_errors(run.steps, X, y) - _errors(moved, X, y))
            if gap <= len(y) / 10:
                trial = self._on_trial(np.unique(y)[_TRIAL_Y])
                if trial is not None:
                    return moved if _errors(trial.steps, _TRIAL_X, _TRIAL_Y) else run.steps
        return run.bias_first(X, y)

    def _on_trial(self, y: np.ndarray) -> Run | None:
        """The function's run on the trial's points, if it separates them."""
        attempt = Attempt(SECONDS_IN_A_DRAG)
        try:
            run = within(SECONDS_IN_A_DRAG, partial(learn, attempt, self._learner, _TRIAL_X, y))
        except Failure:
            return None
        if _errors(run.bias_first(_TRIAL_X, y), _TRIAL_X, y):
            return None
        return run


def _errors(steps: np.ndarray, X: np.ndarray, y: np.ndarray) -> int:
    with np.errstate(all="ignore"):
        return int(np.sum((steps[-1, 0] + X @ steps[-1, 1:] > 0) != (y > 0)))


def _call(function: Callable[..., Any], *arguments: Any) -> Any:
    return within(SECONDS, partial(Attempt(SECONDS).call, function, *arguments))


_playing: ContextVar[Given | None] = ContextVar("learner", default=None)


@contextmanager
def playing(given: Given | None) -> Iterator[None]:
    """Meanwhile, and in this thread alone, the learner's lab plays this learner."""
    token = _playing.set(given)
    try:
        yield
    finally:
        _playing.reset(token)


def now_playing() -> Given | None:
    return _playing.get()
