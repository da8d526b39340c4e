"""The error of logistic and softmax regression, E = Σ −ln p(tₙ|xₙ) + (l2/2)‖w‖², and its slopes.

Weights have a row for each class, or one fewer if the first class always scores 0.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from ._checks import Array
from ._data import Data

_LOWEST_SCORE = -600.0  # exp is as good as 0 here, and slow where it underflows


class Evaluation(NamedTuple):
    loss: float
    gradient: Array
    curvature: Array  # what the Hessian needs to know of each point


class CrossEntropy(ABC):
    """`inputs` is (N, 1+M). The flattened weights w cost ½ wᵀ·penalty·w."""

    def __init__(self, inputs: Array, penalty: Array) -> None:
        self.inputs, self.penalty = inputs, penalty
        self.shape = (len(penalty) // inputs.shape[1], inputs.shape[1])

    def __call__(self, weights: Array) -> Evaluation:
        loss, gradient, curvature = self._unpenalised(weights)
        pull = self.penalty @ weights.ravel()
        loss = float(loss + weights.ravel() @ pull / 2)
        return Evaluation(loss, gradient + pull.reshape(self.shape), curvature)

    @abstractmethod
    def _unpenalised(self, weights: Array) -> tuple[float, Array, Array]: ...

    @abstractmethod
    def hessian(self, at: Evaluation) -> Array: ...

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
        wrong = np.maximum(odds, margins < 0) * likelier  # 1 − p(t|x)
        loss = np.log1p(odds).sum() - np.minimum(margins, 0).sum()
        return loss, -(self.signed @ wrong), odds * likelier * likelier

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
        scores, own = self._scores(weights), self.targets > 0
        return (scores * own).sum(axis=0) - np.where(own, -np.inf, scores).max(axis=0)

    def _unpenalised(self, weights: Array) -> tuple[float, Array, Array]:
        scores = self._scores(weights)
        scores -= scores.max(axis=0)
        odds = np.exp(np.maximum(scores, _LOWEST_SCORE / 2))  # the Hessian multiplies two
        # Keeping the rivals apart leaves 1 − p precise where p rounds to 1.
        own = odds * self.targets
        rivals = odds - own
        own_odds, rival_odds = own.sum(axis=0), rivals.sum(axis=0)
        total = own_odds + rival_odds
        residuals = (rivals - self.targets * rival_odds)[-len(weights) :] / total  # p − t
        loss = np.log1p(own_odds - 1 + rival_odds).sum() - (scores * self.targets).sum()
        return loss, residuals @ self.inputs, odds / total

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


def cross_entropy(inputs: Array, penalty: Array, coupling: Array, data: Data) -> CrossEntropy:
    """Rows j and k of the weights together cost ½ coupling[j, k]·wⱼᵀ·penalty·wₖ."""
    size = len(coupling) * len(penalty)
    whole = (coupling[:, None, :, None] * penalty[:, None]).reshape(size, size)
    return (_TwoClasses if len(data.classes) == 2 else _ManyClasses)(inputs, whole, data)
