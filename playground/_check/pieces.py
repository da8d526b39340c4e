"""The loss, its gradient and its Hessian, each asked for at weights of our choosing."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np

from playground._check import logistic, stepping_slips
from playground._check.logistic import chances, curvatures, gradient, hessian, loss, outer_sum
from playground._check.tables import OVERLAPPING
from playground._check.trial import (
    Array,
    Difference,
    Method,
    Probe,
    Slip,
    Table,
    Trial,
    Verdict,
    is_close,
    lengths,
)
from playground._draw.numbers import row
from playground._learner import Attempt, Run
from playground._learner.weights import as_numbers, describe

TOLERANCE = 1e-4  # leaves room for an ε inside a logarithm
Formula = Callable[[Table, Array], Array]


def _asked_at(table: Table) -> Array:
    """Unlike in size and sign, and small enough that no chance rounds to 0 or 1."""
    width = table.inputs.shape[1]
    reach = max(1.0, float(abs(table.inputs).sum(axis=1).max()) / 6)
    return np.resize([-0.5, 1.0, 0.75, -0.25], width) / reach


def _weights(trial: Trial) -> Array:
    """What the function took those weights to mean, bias first."""
    return np.roll(_asked_at(trial.table), int(trial.bias_last))


def _theirs(trial: Trial) -> Array:
    """Their answer with the bias first, flattened."""
    value = trial.run.steps[0]
    if trial.bias_last and trial.run.form == "vector" and value.ndim:
        value = np.roll(value, 1, axis=tuple(range(value.ndim)))
    return value.ravel()


def _gives(formula: Formula, is_mean: bool, trial: Trial) -> bool:
    value = np.ravel(formula(trial.table, _weights(trial)))
    return is_close(_theirs(trial), value / len(trial.table.X) ** is_mean, TOLERANCE)


def _slips(id: str, cause: str, advice: str, *formulas: Formula) -> list[Slip]:
    def slip(formula: Formula, is_mean: bool) -> Slip:
        return Slip(id, cause, advice, lambda trial, exactly: _gives(formula, is_mean, trial))

    return [slip(*each) for each in product(formulas, (False, True))]


def _without_bias(formula: Formula) -> Formula:
    return lambda table, w: formula(table, np.append(0, w[1:]))


_NO_BIAS = ("no-bias", "leaving the bias out of the scores", "Each score is g = w₀ + w·x.")


class _Piece(Method):
    tables = OVERLAPPING
    arguments = "X, y, w"
    needs_bias = False
    formula: Formula
    axes: int

    def call(self, attempt: Attempt, function: Callable[..., Any], table: Table) -> Run:
        result = attempt.call(function, table.X, table.y, _asked_at(table))
        if result is None:
            raise attempt.failure("none", "Your function returned None. Is `return` missing?")
        shape = (table.inputs.shape[1],) * self.axes
        value = attempt.call(as_numbers, result)
        pair = _joined(result, table) if value is None and self.axes == 1 else None
        if pair is not None:
            value = pair
        if value is None or value.squeeze().shape != shape:
            wanted = f"an array of shape {shape}" if shape else "a single number"
            message = (
                f"Your function returned {describe(result)}. "
                f"For X of shape {table.X.shape}, the {self.title} is {wanted}."
            )
            raise attempt.failure("shape", message, shape=None if value is None else value.shape)
        if not np.isfinite(value).all():
            raise attempt.not_finite(f"your {self.title}")
        form = "vector" if pair is None else "pair"
        return Run(value.reshape(1, *shape), form, 1, is_history=False)  # type: ignore[arg-type]

    def obstacle(self, table: Table) -> str | None:
        return None

    def judge(self, trials: Sequence[Trial], probe: Probe) -> Verdict:
        for is_mean, name in enumerate(("a sum over the points", "a mean over the points")):
            if all(_gives(self.formula, bool(is_mean), trial) for trial in trials):
                return Verdict(conventions=[name])
        wrong = [
            trial
            for trial in trials
            if not _gives(self.formula, False, trial) and not _gives(self.formula, True, trial)
        ]
        return Verdict(self.contrast((wrong or trials)[0]))

    def contrast(self, trial: Trial) -> Difference:
        """Ours is the sum or the mean, whichever is nearer theirs in size."""
        theirs = _theirs(trial)
        ours = np.ravel(self.formula(trial.table, _weights(trial)))
        count = len(trial.table.X)
        is_mean = lengths(theirs) < lengths(ours) / np.sqrt(count)
        remark = (
            f"It was asked at w = {row(_asked_at(trial.table))}, "
            f"and is compared with the {'mean' if is_mean else 'sum'} over the points."
        )
        return Difference(trial.table, None, theirs[None], ours[None] / count**is_mean, remark)

    def names(self, table: Table, count: int) -> list[str]:
        indices = range(table.inputs.shape[1])
        if self.axes == 2:
            return [f"H_{i}{j}" for i, j in product(indices, indices)]
        return [f"∂E/∂w_{index}" for index in indices] if self.axes else ["E"]

    def line(self, table: Table, numbers: Array) -> None:
        return None


def _joined(result: Any, table: Table) -> Array | None:
    """A gradient given as a pair, for w and for the bias."""
    if not isinstance(result, tuple | list) or len(result) != 2:
        return None
    parts = [part.ravel() for part in map(as_numbers, result) if part is not None]
    parts.sort(key=len)
    return np.concatenate(parts) if list(map(len, parts)) == [1, table.X.shape[1]] else None


def _all_pairs_loss(table: Table, w: Array) -> Array:
    p, y = chances(table, w), table.y[:, None]
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


class Loss(_Piece):
    title = "loss"
    axes = 0
    formula = staticmethod(loss)
    slips = (
        *_slips(
            "sign",
            "a wrong sign",
            "The loss is minus the log-likelihood: −Σ (y ln p + (1 − y) ln(1 − p)), "
            "with p = 1 / (1 + exp(−g)).",
            lambda table, w: -loss(table, w),
            lambda table, w: loss(table, -w),
            lambda table, w: np.log(chances(table, table.t[:, None] * w).diagonal()) @ -table.t,
        ),
        *_slips(
            *stepping_slips.LABELS[:2],
            "Here y is 0 or 1, which y ln p + (1 − y) ln(1 − p) needs. "
            "A formula in t·g needs t = 2y − 1.",
            lambda table, w: np.logaddexp(0, -table.y * (table.inputs @ w)).sum(),
            lambda table, w: np.sum(
                np.logaddexp(0, table.inputs @ w) - table.t * (table.inputs @ w)
            ),
        ),
        *_slips(
            "one-class",
            "the loss of class 1 alone",
            "A point with y = 0 costs −ln(1 − p). Add those too.",
            lambda table, w: -table.y @ np.log(chances(table, w)),
        ),
        *_slips(
            *stepping_slips.BROADCAST[:3],
            _all_pairs_loss,
            lambda table, w: _all_pairs_loss(table, w) / len(table.y),
        ),
        *_slips(
            "log-base",
            "a logarithm to base 2 or 10",
            "Use the natural one, `np.log`, for which the gradient is Σ (p − y)·x.",
            lambda table, w: loss(table, w) / np.log(2),
            lambda table, w: loss(table, w) / np.log(10),
        ),
        *_slips(
            "squared-error",
            "the squared error",
            "The loss here is the cross-entropy: −ln of the chance of each point's own class.",
            lambda table, w: np.sum((chances(table, w) - table.y) ** 2),
            lambda table, w: np.sum((chances(table, w) - table.y) ** 2) / 2,
        ),
        *_slips(*_NO_BIAS, _without_bias(loss)),
    )


class Gradient(_Piece):
    title = "gradient"
    axes = 1
    formula = staticmethod(gradient)
    slips = (
        *(
            slip
            for wrong in stepping_slips.WRONG_GRADIENTS
            for slip in _slips(*wrong[:3], *wrong.formulas)
        ),
        *_slips(*_NO_BIAS, _without_bias(gradient)),
    )


def _weighted_by(weights: Callable[[Array], Array]) -> Formula:
    return lambda table, w: outer_sum(table, weights(logistic.chances(table, w)))


class Hessian(_Piece):
    title = "Hessian"
    axes = 2
    formula = staticmethod(hessian)
    slips = (
        *_slips(*stepping_slips.NO_WEIGHTS, _weighted_by(np.ones_like)),
        *_slips(*stepping_slips.WRONG_WEIGHTS, *map(_weighted_by, stepping_slips.OTHER_WEIGHTS)),
        *_slips(
            "stale-weights",
            "a Hessian whose weights are all ¼",
            "That is p(1 − p) only at w = 0. Work p out from the w that you are given.",
            lambda table, w: hessian(table, 0 * w),
        ),
        *_slips(
            "sign",
            "a wrong sign",
            "The loss is a bowl, so H = Σ p(1 − p)·xxᵀ. Yours is the log-likelihood's.",
            lambda table, w: -hessian(table, w),
        ),
        *_slips(
            "elementwise",
            "the diagonal alone",
            "Each point adds a whole outer product xxᵀ, and not only its squares.",
            lambda table, w: np.diag(np.diag(hessian(table, w))),
        ),
        *_slips(
            "one-weight",
            "one weight for all the points",
            "Each point has its own p(1 − p). `p @ (1 - p)` sums them; `p * (1 - p)` keeps them.",
            lambda table, w: table.inputs.T @ table.inputs * curvatures(table, w).sum(),
        ),
        *_slips(*_NO_BIAS, _without_bias(hessian)),
    )
