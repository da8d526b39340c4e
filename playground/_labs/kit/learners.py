"""The one table of learners. A lab offers some of them, and may change their options."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Generic, Self

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.palette import ACCENT, CLASS_INKS, INK, MUTED
from playground._labs.kit.calls import Call, Fit, Named

MOST_UPDATES = 300
LARGEST_C = 1000.0  # stands in for a hard margin, which overlapping classes do not have
# Multiclass was released with its own id for least squares. Every lab takes both.
ALIASES = {"squares": "least_squares"}


@dataclass(frozen=True)
class Learner(Generic[Fit]):
    id: str
    title: str
    function: Callable[..., Fit]
    options: Mapping[str, Any] = field(default_factory=dict)
    _: KW_ONLY
    # How it is told from the others, where several are drawn together.
    colour: str
    dash: str
    # Free parameters with K classes and D inputs. One class's score can be held at 0.
    parameters: Callable[[int, int], int] = lambda K, D: (D + 1) * (K - 1)
    loss: Callable[[Array], Array] | None = None  # what a point costs, by its margin t·g
    iterates: bool = False
    penalty: Callable[[float], Mapping[str, float]] = lambda l2: {"l2": l2}  # as its own options

    def using(self, **options: Any) -> Self:
        return replace(self, options={**self.options, **options})

    def penalised(self, l2: float) -> Self:
        return self.using(**self.penalty(l2))

    def on(self, X: Array | Named, y: Any) -> Call[Fit]:
        return Call(self.function, X, y, **self.options)

    @property
    def as_argument(self) -> Named:
        """For a scheme that fits it to several pairs of classes."""
        text = f"core.{self.function.__name__}"
        if self.options:
            call = self.on(Named("X", None), Named("y", None))
            text = f"lambda X, y: {call}"
        return Named(text, lambda X, y: self.on(X, y).fit)


PERCEPTRON = Learner(
    "perceptron",
    "Perceptron",
    core.perceptron,
    {"max_updates": MOST_UPDATES, "pocket": True},
    colour=MUTED,
    dash="dot",
    loss=lambda margin: np.maximum(-margin, 0),
    iterates=True,
)
LEAST_SQUARES = Learner(
    "least_squares",
    "Least squares",
    core.least_squares,
    colour=CLASS_INKS[11],
    dash="dash",
    loss=lambda margin: (margin - 1) ** 2,
)
FISHER = Learner("fisher", "Fisher", core.fisher, colour=CLASS_INKS[9], dash="longdash")
SHARED = Learner(
    "shared",
    "Shared Σ (LDA)",
    core.gaussian,
    {"shared": True},
    colour=ACCENT,
    dash="dashdot",
    parameters=lambda K, D: K * D + D * (D + 1) // 2 + K - 1,
)
SEPARATE = Learner(
    "separate",
    "Separate Σ (QDA)",
    core.gaussian,
    colour=CLASS_INKS[8],
    dash="dashdotdot",
    parameters=lambda K, D: K * (D + D * (D + 1) // 2) + K - 1,
)
LOGISTIC = Learner(
    "logistic",
    "Logistic",
    core.logistic,
    colour=INK,
    dash="solid",
    loss=lambda margin: np.logaddexp(0, -margin),
    iterates=True,
)
SVM = Learner(
    "svm",
    "SVM",
    core.svm,
    {"C": 1.0},
    colour=CLASS_INKS[5],
    dash="shortdash",
    loss=lambda margin: np.maximum(1 - margin, 0),
    iterates=True,
    penalty=lambda l2: {"C": 1 / max(l2, 1 / LARGEST_C)},
)
_ALL: list[Learner[core.Classifier]] = [
    PERCEPTRON,
    LEAST_SQUARES,
    FISHER,
    SHARED,
    SEPARATE,
    LOGISTIC,
    SVM,
]
LEARNERS = {learner.id: learner for learner in _ALL}


def learner_named(name: str) -> Learner[core.Classifier]:
    return LEARNERS[ALIASES.get(name, name)]


def titles(names: Iterable[str]) -> dict[str, str]:
    """The options of a knob that offers these learners."""
    return {name: learner_named(name).title for name in names}


def weights_of(fit: core.Classifier) -> Array:
    """Of a fit that is linear in its features."""
    if not isinstance(fit, core.LinearFit | core.GaussianModel | core.OneVsOne | core.OneVsRest):
        raise TypeError(f"{type(fit).__name__} has no weights")
    return fit.weights


def stop_of(fit: core.Classifier) -> str:
    if isinstance(fit, core.PerceptronFit | core.LogisticFit | core.SupportVectorFit):
        return fit.stop
    return "converged"
