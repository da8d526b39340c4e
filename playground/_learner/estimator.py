"""Reading a fitted estimator's answers as scores, which is all that drawing it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground._learner.failure import Failure
from playground._learner.weights import as_numbers, describe


@dataclass(frozen=True)
class Estimator:
    """It was fitted to the labels 0, 1, … `call` runs its methods, and raises only `Failure`."""

    fitted: Any
    class_count: int
    call: Callable[..., Any]

    def scores(self, X: np.ndarray) -> np.ndarray:
        """(N, K), largest for the class that `predict` gives.

        Its own scores make a smoother boundary, and are used if they agree with `predict`.
        """
        if not len(X):
            return np.empty((0, self.class_count))
        labels = self._labels(X)
        own = self._own_scores(X)
        if own is not None and np.array_equal(own.argmax(axis=1), labels):
            return own
        return np.eye(self.class_count)[labels]

    def _labels(self, X: np.ndarray) -> np.ndarray:
        predicted = self.call(self.fitted.predict, X)
        labels = as_numbers(predicted)
        if labels is None or labels.size != len(X):
            message = f"For {len(X):,} points, predict returned {describe(predicted)}."
            raise Failure("shape", f"{message} It must give one label for each.")
        strays = labels[~np.isin(labels, range(self.class_count))]
        if len(strays):
            known = ", ".join(map(str, range(self.class_count)))
            message = f"predict returned {strays[0]:.4g}, which is not one of the labels {known}."
            raise Failure("shape", message)
        return labels.ravel().astype(np.intp)

    def _own_scores(self, X: np.ndarray) -> np.ndarray | None:
        if not hasattr(self.fitted, "decision_function"):
            return None
        try:
            scores = as_numbers(self.call(self.fitted.decision_function, X))
        except Failure:
            return None
        if scores is None or not (np.abs(scores) < 1e100).all():
            return None
        if scores.shape == (len(X),):
            scores = np.column_stack([np.zeros(len(X)), scores])
        if scores.shape != (len(X), self.class_count):
            return None
        return scores
