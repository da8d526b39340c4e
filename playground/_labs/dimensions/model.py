"""A learner fitted to a split's training rows, and how it fares at one moment of its run."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._draw import Array
from playground._labs.dimensions.split import Split
from playground._labs.kit import Call, Named
from playground._labs.kit.learners import Learner, learner_named, weights_of

PENALISED = ("least_squares", "logistic", "svm")
GAUSSIAN = ("shared", "separate")
MOST_UPDATES = 1000
_TWO_CLASSES_ONLY = ("fisher", "svm")
_UPDATES_ONE_BY_ONE, _LATER_UPDATES = 60, 20


@dataclass(frozen=True)
class Study:
    split: Split
    learner_id: str
    amount: float  # the penalty or the ridge, whichever the learner takes

    @classmethod
    def of(cls, split: Split, learner_id: str, knobs: Mapping[str, Any]) -> "Study":
        amount = 0.0
        if learner_id in PENALISED:
            amount = knobs["penalty"]
        elif learner_id in GAUSSIAN:
            amount = knobs["ridge"]
        return cls(split, learner_id, amount)

    @property
    def learner(self) -> Learner[core.Classifier]:
        learner = learner_named(self.learner_id)
        if self.learner_id in PENALISED:
            return learner.penalised(self.amount)
        if self.learner_id in GAUSSIAN:
            return learner.using(ridge=self.amount)
        if self.learner_id == "perceptron":
            return learner.using(max_updates=MOST_UPDATES)
        return learner

    @property
    def against_the_rest(self) -> bool:
        return self.learner_id in _TWO_CLASSES_ONLY and len(self.split.classes) > 2

    @property
    def parameters(self) -> int:
        return self.learner.parameters(len(self.split.classes), self.split.D)

    @cached_property
    def fitted(self) -> "Fitted":
        split, learner = self.split, self.learner
        X, y = (
            Named("Z[train]", split.Z[split.train]),
            Named("y[train]", split.table.y[split.train]),
        )
        call = learner.on(X, y)
        if self.against_the_rest:
            call = Call(core.one_vs_rest, X, y, learner.as_argument)
        try:
            return Fitted(call.fit, str(call), 0.0)
        except core.FitError as error:
            if error.reason != "singular":
                raise
        ridge = max(_needed_ridge(split), self.amount)
        call = learner.using(ridge=ridge).on(X, y)
        return Fitted(call.fit, str(call), ridge)

    @cached_property
    def result(self) -> "Moment":
        return Moment(self, self.fitted.model)

    @cached_property
    def updates(self) -> list[int]:
        """Those of a perceptron's that have a frame: the first ones, and a few of the rest."""
        fit = self.fitted.model
        if not isinstance(fit, core.PerceptronFit):
            return []
        if fit.updates <= _UPDATES_ONE_BY_ONE + _LATER_UPDATES:
            return list(range(fit.updates + 1))
        later = np.geomspace(_UPDATES_ONE_BY_ONE, fit.updates, _LATER_UPDATES).round()
        return sorted({*range(_UPDATES_ONE_BY_ONE), *later.astype(int).tolist()})

    def after(self, update: int) -> "Moment":
        fit = self.fitted.model
        assert isinstance(fit, core.PerceptronFit)
        model = core.linear_machine(fit.history[update], classes=fit.classes)
        if update == 0:
            return Moment(self, model, 0)
        rival = None
        if fit.rivals is not None:
            rival = int(fit.rivals[update - 1])
        row = int(self.split.train[fit.visited[update - 1]])
        return Moment(self, model, update, Update(row, fit.history[update - 1], rival))


class Fitted(NamedTuple):
    model: core.Classifier
    code: str
    added_ridge: float  # because Σ had no inverse with the ridge that was asked for


class Update(NamedTuple):
    row: int
    before: Array
    rival: int | None  # of more than two classes, the place of the one that it is taken from


@dataclass(frozen=True, eq=False)
class Moment:
    study: Study
    model: core.Classifier
    step: int | None = None  # None for the finished fit
    update: Update | None = None

    @property
    def split(self) -> Split:
        return self.study.split

    @cached_property
    def weights(self) -> Array | None:
        """With the bias first; of more than two classes, a row for each."""
        if self.study.learner_id == "separate":
            return None
        return weights_of(self.model)

    @cached_property
    def scores(self) -> Array:
        return scores_of(self.model, self.split.Z)

    @cached_property
    def called(self) -> NDArray[np.intp]:
        return self.model.classes[self.scores.argmax(axis=1)]

    @cached_property
    def wrong(self) -> NDArray[np.bool_]:
        return self.called != self.split.table.y

    @property
    def training_error(self) -> float:
        return float(self.wrong[self.split.train].mean())

    @property
    def held_out_error(self) -> float | None:
        if not len(self.split.held):
            return None
        return float(self.wrong[self.split.held].mean())


def scores_of(model: core.Classifier, Z: Array) -> Array:
    """A column for each class. Of two, the first scores 0 and the second g."""
    scores = model.decision_function(Z)
    if scores.ndim == 1:
        return np.column_stack([np.zeros_like(scores), scores])
    return scores


def _needed_ridge(split: Split) -> float:
    """Pixels share a unit, and take a tenth of their variance. Other columns are barely touched."""
    variances = split.variances[split.variances > 0]
    if not len(variances):
        return 1.0
    if split.table.side:
        ridge = variances.mean() / 10
    else:
        ridge = max(variances.min() / 1000, variances.max() * 1e-14)
    return float(f"{ridge:.1g}")


@lru_cache(maxsize=10)
def remembered(study: Study) -> Study:
    """An equal study from a recent request if there was one, since it has its fit already."""
    return study
