"""The error of logistic and softmax regression, E = Σ −ln p(tₙ|xₙ) + (l2/2)‖w‖², and its slopes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ._checks import Array


class Evaluation(NamedTuple):
    loss: float
    gradient: Array
    probabilities: Array  # (K, N)


@dataclass(frozen=True)
class CrossEntropy:
    """Weights have a row for each class, or one fewer if the first class always scores 0."""

    inputs: Array  # (N, 1+M)
    targets: Array  # (K, N), one-hot
    penalty: Array  # (1+M, 1+M): a row w of weights costs ½ wᵀ·penalty·w
    coupling: Array  # (rows, rows): how the rows' penalties combine

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.coupling), len(self.penalty)

    def scores(self, weights: Array) -> Array:
        scores = np.zeros(self.targets.shape)
        np.matmul(weights, self.inputs.T, out=scores[-len(weights) :])
        return scores

    def __call__(self, weights: Array) -> Evaluation:
        scores = self.scores(weights)
        scores -= scores.max(axis=0)
        odds = np.exp(scores)
        # Keeping the rivals apart leaves 1 − p precise where p rounds to 1.
        own = odds * self.targets
        rivals = odds - own
        own_odds, rival_odds = own.sum(axis=0), rivals.sum(axis=0)
        total = own_odds + rival_odds
        residuals = (rivals - self.targets * rival_odds)[-len(weights) :] / total  # p − t
        pull = self.coupling @ weights @ self.penalty
        loss = np.log1p(own_odds - 1 + rival_odds).sum() - np.vdot(scores, self.targets)
        loss += np.vdot(weights, pull) / 2
        return Evaluation(float(loss), residuals @ self.inputs + pull, odds / total)

    def hessian(self, probabilities: Array) -> Array:
        """Σ x̃x̃ᵀ pⱼ(δⱼₖ − pₖ), summed over pairs of classes so that nothing cancels."""
        rows, width = self.shape
        count = len(probabilities)
        blocks = np.zeros((count, width, count, width))
        for j in range(count):
            for k in range(j):
                block = (self.inputs.T * (probabilities[j] * probabilities[k])) @ self.inputs
                blocks[j, :, k] = blocks[k, :, j] = -block
                blocks[j, :, j] += block
                blocks[k, :, k] += block
        penalty = self.coupling[:, None, :, None] * self.penalty[:, None]
        return (blocks[-rows:, :, -rows:] + penalty).reshape(rows * width, -1)
