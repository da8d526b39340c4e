"""The error of logistic and softmax regression, E = Σ −ln p(tₙ|xₙ) + (l2/2)‖w‖², and its slopes.

Weights have a row for each class, or one fewer if the first class always scores 0.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from ._checks import Array
from ._classifier import lead_over_rivals
from ._data import Data

_LOWEST_SCORE = -600.0  # exp is as good as 0 here, and slow where it underflows


class Evaluation(NamedTuple):
    loss: float
    gradient: Array
    curvature: Array  # what the Hessian needs to know of each point


class CrossEntropy(ABC):
    """`inputs` is (N, 1+M). The flattened weights w cost ½ wᵀ·penalty·w.

    A diagonal penalty may be given as a vector, and then there is no `hessian`.
    """

    def __init__(self, inputs: Array, penalty: Array) -> None:
        self.inputs, self.penalty = inputs, penalty
        self.shape = (len(penalty) // inputs.shape[1], inputs.shape[1])

    def __call__(self, weights: Array) -> Evaluation:
        loss, gradient, curvature = self._unpenalised(weights)
        if self.penalty.ndim == 1:
            pull = self.penalty * weights.ravel() + 0.0
        else:
            pull = self.penalty @ weights.ravel()
        loss = float(loss + weights.ravel() @ pull / 2)
        return Evaluation(loss, gradient + pull.reshape(self.shape), curvature)

    @abstractmethod
    def _unpenalised(self, weights: Array) -> tuple[float, Array, Array]: ...

    @abstractmethod
    def hessian(self, at: Evaluation) -> Array: ...

    @abstractmethod
    def variances(self, at: Evaluation) -> Array:
        """p(1 − p), for each row of weights and each point."""

    @abstractmethod
    def margins(self, weights: Array) -> Array:
        """By how much each point's own class outscores its best rival."""


class _TwoClasses(CrossEntropy):
    """p(t|x) = σ(t·a), with t = ±1 and a = w̃·x̃."""

    def __init__(self, inputs: Array, penalty: Array, data: Data) -> None:
        super().__init__(inputs, penalty)
        self.signed = inputs.T * data.signs

    def margins(self, weights: Array) -> Array:
        return weights[0] @ self.signed

    def _unpenalised(self, weights: Array) -> tuple[float, Array, Array]:
        margins = self.margins(weights)
        # Everything is written in exp(−|t·a|), which cannot overflow and never cancels.
        odds = np.exp(np.maximum(-abs(margins), _LOWEST_SCORE))
        likelier = 1 / (1 + odds)
        wrong = np.where(margins < 0, 1.0, odds) * likelier  # 1 − p(t|x)
        loss = np.log1p(odds).sum() - np.minimum(margins, 0).sum()
        return loss, -(self.signed @ wrong), odds * likelier * likelier

    def variances(self, at: Evaluation) -> Array:
        return at.curvature[None]

    def hessian(self, at: Evaluation) -> Array:
        """Σ σ(1 − σ) x̃x̃ᵀ."""
        return (self.inputs.T * at.curvature) @ self.inputs + self.penalty


class _ManyClasses(CrossEntropy):
    """p(Cₖ|x) = softmax(a)ₖ, with aₖ = w̃ₖ·x̃."""

    def __init__(self, inputs: Array, penalty: Array, data: Data) -> None:
        super().__init__(inputs, penalty)
        self.targets = data.one_hot

    def _scores(self, weights: Array) -> Array:
        scores = np.zeros(self.targets.shape)
        np.matmul(weights, self.inputs.T, out=scores[-len(weights) :])
        return scores

    def margins(self, weights: Array) -> Array:
        return lead_over_rivals(self._scores(weights), self.targets > 0)

    def _unpenalised(self, weights: Array) -> tuple[float, Array, Array]:
        scores = self._scores(weights)
        scores -= scores.max(axis=0)
        odds = np.exp(np.maximum(scores, _LOWEST_SCORE / 2))  # the Hessian multiplies two
        # Keeping the rivals apart leaves 1 − p precise where p rounds to 1.
        of_true_class = odds * self.targets
        of_rivals = odds - of_true_class
        true_odds, rival_odds = of_true_class.sum(axis=0), of_rivals.sum(axis=0)
        total = true_odds + rival_odds
        residuals = (of_rivals - self.targets * rival_odds)[-len(weights) :] / total  # p − t
        loss = np.log1p(true_odds - 1 + rival_odds).sum() - (scores * self.targets).sum()
        return loss, residuals @ self.inputs, odds / total

    def variances(self, at: Evaluation) -> Array:
        p = at.curvature
        of_the_others = (1 - np.eye(len(p))) @ p  # 1 − p, where p may round to 1
        return (p * of_the_others)[-self.shape[0] :]

    def hessian(self, at: Evaluation) -> Array:
        """Σ pⱼ(δⱼₖ − pₖ) x̃x̃ᵀ, summed over pairs of classes so that nothing cancels."""
        rows, width = self.shape
        p = at.curvature
        blocks = np.zeros((len(p), width, len(p), width))
        for j in range(len(p)):
            for k in range(j):
                block = (self.inputs.T * (p[j] * p[k])) @ self.inputs
                blocks[j, :, k] = blocks[k, :, j] = -block
                blocks[j, :, j] += block
                blocks[k, :, k] += block
        return blocks[-rows:, :, -rows:].reshape(self.penalty.shape) + self.penalty


def cross_entropy(inputs: Array, penalty: Array, data: Data) -> CrossEntropy:
    if len(data.classes) == 2:
        return _TwoClasses(inputs, penalty, data)
    return _ManyClasses(inputs, penalty, data)


def with_diagonal_penalty(inputs: Array, penalties: Array, data: Data) -> CrossEntropy:
    """With a row for each of more than two classes, and (M,) penalties on the weights past w₀."""
    rows = 1 if len(data.classes) == 2 else len(data.classes)
    return cross_entropy(inputs, np.tile(np.append(0.0, penalties), rows), data)
