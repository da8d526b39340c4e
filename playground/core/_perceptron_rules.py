"""What the perceptron counts as a mistake, and how it corrects one, for two classes or more.

`rows` has the points in the order of their visits. A margin within `slack` of 0 is a tie.
"""

import numpy as np

from ._checks import TIE, Array
from ._classifier import lead_over_rivals
from ._data import Data

TIES = {"wrong": 0, "negative": -1, "positive": 1}  # the target that g = 0 suits
_ALL = slice(None)


class TwoClassRule:
    """Where t w̃·x̃ ≤ 0, add t x̃ (Bishop §4.1.7)."""

    def __init__(self, inputs: Array, data: Data, order: Array, ties: str) -> None:
        self.rows = np.ascontiguousarray((inputs * data.signs[:, None])[order])
        self.slack = TIE * abs(self.rows)
        self.ties = ties
        self.wins_ties = data.signs[order] == TIES[ties]
        self.shape: tuple[int, ...] = inputs.shape[1:]

    def margins(self, weights: Array, block: slice) -> tuple[Array, Array]:
        """Each point's margin, and whether it is a mistake."""
        margins = weights.dot(self.rows[block].T)
        slack = abs(weights).dot(self.slack[block].T)
        if self.ties == "wrong":
            return margins, margins <= slack
        return margins, np.where(self.wins_ties[block], margins < -slack, margins <= slack)

    def rival(self, weights: Array, n: int) -> int:
        return -1  # one vector serves both classes, so there is none to take from

    def correct(self, total: Array, n: int, rival: int) -> None:
        total += self.rows[n]

    def batch_correction(self, weights: Array) -> Array:
        _, wrong = self.margins(weights, _ALL)
        return self.rows[wrong].sum(axis=0)


class MachineRule:
    """Where a rival ties or wins, move x̃ from its weights to the true class's (DHS §5.12)."""

    def __init__(self, inputs: Array, data: Data, order: Array) -> None:
        self.rows = np.ascontiguousarray(inputs[order])
        self.slack = 2 * TIE * abs(self.rows)
        self.index = data.index[order]
        self.is_true_class = self.index == np.arange(len(data.classes))[:, None]  # (K, N)
        self.shape: tuple[int, ...] = (len(data.classes), inputs.shape[1])

    def margins(self, weights: Array, block: slice) -> tuple[Array, Array]:
        """Each point's margin, and whether it is a mistake."""
        margins = lead_over_rivals(weights @ self.rows[block].T, self.is_true_class[:, block])
        slack = abs(weights).max(axis=-2) @ self.slack[block].T
        return margins, margins <= slack

    def margins_in_turn(self, scores: Array, changed: Array, weights: Array, block: slice) -> Array:
        """The margins after each of U updates, which give (U, 2) classes (U, 2, 1+M) weights.

        The (K, N) scores are kept up to date, in place.
        """
        points, scores = self.rows[block], scores[:, block]
        new_scores = weights.reshape(-1, points.shape[1]) @ points.T
        true_class = self.index[block], np.arange(len(points))
        true_class_out = np.where(self.is_true_class[:, block], -np.inf, 0.0)
        margins = np.empty((len(changed), len(points)))
        for update, pair in enumerate(changed):
            scores[pair] = new_scores[2 * update : 2 * update + 2]
            margins[update] = scores[true_class] - (scores + true_class_out).max(axis=0)
        return margins

    def rival(self, weights: Array, n: int) -> int:
        """The wrong class that scores best at point n."""
        scores = weights @ self.rows[n]
        scores[self.index[n]] = -np.inf
        return int(scores.argmax())

    def correct(self, total: Array, n: int, rival: int) -> None:
        total[self.index[n]] += self.rows[n]
        total[rival] -= self.rows[n]

    def batch_correction(self, weights: Array) -> Array:
        rivals = np.where(self.is_true_class, -np.inf, weights @ self.rows.T).argmax(axis=0)
        _, wrong = self.margins(weights, _ALL)
        mistakes = np.flatnonzero(wrong)
        pulls = np.zeros(self.is_true_class.shape)
        pulls[self.index[mistakes], mistakes] = 1.0
        pulls[rivals[mistakes], mistakes] = -1.0
        return pulls @ self.rows


Rule = TwoClassRule | MachineRule
