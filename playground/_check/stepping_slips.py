"""The usual mistakes in descent and IRLS, each as the step that it takes instead."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playground._check.logistic import chances, curvatures, gradient, hessian, outer_sum, solve
from playground._check.stepping_rule import At, Rule
from playground._check.trial import Array, Slip, Table, Trial

Uphill = Callable[[At], Array]


class WrongGradient(NamedTuple):
    """A mistake that a gradient can have, alone or inside descent or IRLS."""

    id: str
    cause: str
    advice: str
    formulas: list[Callable[[Table, Array], Array]]


def _bias_times(factor: float, vectors: Array) -> Array:
    return vectors * np.append(factor, np.ones(vectors.shape[-1] - 1))


SIGN = WrongGradient(
    "sign",
    "a wrong sign",
    "The gradient of the loss is Σ (p − y)·x, with p = 1 / (1 + exp(−g)). "
    "It points uphill, so a step subtracts it.",
    [
        lambda table, w: -gradient(table, w),
        lambda table, w: gradient(table, -w),
        lambda table, w: -gradient(table, -w),
        lambda table, w: _bias_times(-1, gradient(table, w)),
    ],
)
LABELS = WrongGradient(
    "labels",
    "mixing 0 and 1 with −1 and +1",
    "Here y is 0 or 1, which is what p − y needs. A formula in t·g needs t = 2y − 1.",
    [
        lambda table, w: (chances(table, w) - table.t) @ table.inputs,
        lambda table, w: (table.y * (chances(table, w) - 1)) @ table.inputs,
    ],
)
BROADCAST = WrongGradient(
    "broadcast",
    "an (N,) array broadcast against an (N, 1) one",
    "NumPy then pairs every point with every other, in an N × N array, and gives no error. "
    "Print the shapes of p and y, and make them the same.",
    [
        lambda table, w: (chances(table, w) - table.y.mean()) @ table.inputs,
        lambda table, w: (chances(table, w).mean(axis=-1, keepdims=True) - table.y) @ table.inputs,
        lambda table, w: (len(table.y) * chances(table, w) - table.y.sum()) @ table.inputs,
        lambda table, w: (
            (chances(table, w).sum(axis=-1, keepdims=True) - len(table.y) * table.y) @ table.inputs
        ),
    ],
)
NO_SIGMOID = WrongGradient(
    "no-sigmoid",
    "the score g in place of the chance p",
    "Pass the scores through the sigmoid first: p = 1 / (1 + exp(−g)).",
    [lambda table, w: (w @ table.inputs.T - table.y) @ table.inputs],
)
SQUARED_ERROR = WrongGradient(
    "squared-error",
    "an extra factor p(1 − p)",
    "That belongs to the squared error. In the cross-entropy it cancels, leaving Σ (p − y)·x.",
    [lambda table, w: ((chances(table, w) - table.y) * curvatures(table, w)) @ table.inputs],
)
SUM_AND_MEAN = WrongGradient(
    "sum-and-mean",
    "a sum in one place and a mean in another",
    "The bias and the other weights must both sum over the points, or both average.",
    [
        lambda table, w: _bias_times(1 / len(table.y), gradient(table, w)),
        lambda table, w: _bias_times(len(table.y), gradient(table, w)),
    ],
)
NO_BIAS = WrongGradient(
    "no-bias",
    "a missing or frozen bias",
    "Without one, the line cannot leave the origin. Put a 1 before each x, "
    "so that the bias has the gradient Σ (p − y).",
    [lambda table, w: _bias_times(0, gradient(table, w))],
)
WRONG_GRADIENTS = [SIGN, LABELS, BROADCAST, NO_SIGMOID, SQUARED_ERROR, SUM_AND_MEAN, NO_BIAS]

NO_WEIGHTS = (
    "no-weights",
    "a Hessian without the weights p(1 − p)",
    "Each point's row should count p(1 − p) times in H, which is ¼ at a zero start "
    "and less wherever the model is sure.",
)
WRONG_WEIGHTS = (
    "wrong-weights",
    "a Hessian with other weights than p(1 − p)",
    "Each point's row counts just p(1 − p) times in H: not p, 1 − p, or a power of their product.",
)
OTHER_WEIGHTS: list[Callable[[Array], Array]] = [
    lambda p: p,
    lambda p: 1 - p,
    lambda p: (p * (1 - p)) ** 2,
    lambda p: np.sqrt(p * (1 - p)),
]


def _slips(id: str, cause: str, advice: str, *steps: Uphill, newton: bool = False) -> list[Slip]:
    def slip(rule: Rule) -> Slip:
        def fits(trial: Trial, exactly: bool) -> bool:
            if trial.is_stepwise:
                return rule.allows(trial)
            return rule.gives(trial) if exactly else rule.passes_near(trial)

        return Slip(id, cause, advice, fits)

    return [slip(Rule(step, is_newton=newton, is_full=newton)) for step in steps]


def _descending(wrong: WrongGradient) -> list[Slip]:
    def step(formula: Callable[[Table, Array], Array]) -> Uphill:
        return lambda at: formula(at.table, at.w)

    return _slips(*wrong[:3], *map(step, wrong.formulas))


def _by_newton(wrong: WrongGradient) -> list[Slip]:
    def step(formula: Callable[[Table, Array], Array]) -> Uphill:
        return lambda at: solve(hessian(at.table, at.w), formula(at.table, at.w))

    return _slips(*wrong[:3], *map(step, wrong.formulas), newton=True)


def _with_hessian(matrix: Callable[[At], Array]) -> Uphill:
    return lambda at: solve(matrix(at), gradient(at.table, at.w))


def _with_weights(weights: Callable[[Array], Array]) -> Uphill:
    return _with_hessian(lambda at: outer_sum(at.table, weights(chances(at.table, at.w))))


newton_step = _with_hessian(lambda at: hessian(at.table, at.w))


def _newton_without_bias(at: At) -> Array:
    step = solve(hessian(at.table, at.w)[:, 1:, 1:], gradient(at.table, at.w)[:, 1:])
    return np.column_stack([np.zeros(len(step)), step])


def _first_gradient(at: At) -> Array:
    return np.broadcast_to(gradient(at.table, at.start), at.w.shape)


_STALE_GRADIENT = (
    "stale-gradient",
    "chances p that are worked out only once",
    "Every step of yours is the same. Work p out again inside the loop, from the new weights.",
)

DESCENT_SLIPS = [
    *(slip for wrong in WRONG_GRADIENTS for slip in _descending(wrong)),
    *_slips(*_STALE_GRADIENT, _first_gradient),
]

IRLS_SLIPS = [
    *(slip for wrong in (SIGN, LABELS, BROADCAST) for slip in _by_newton(wrong)),
    *_slips(
        *NO_BIAS[:3], _newton_without_bias, lambda at: _bias_times(0, newton_step(at)), newton=True
    ),
    *_slips(*NO_WEIGHTS, _with_weights(np.ones_like), newton=True),
    *_slips(*WRONG_WEIGHTS, *map(_with_weights, OTHER_WEIGHTS), newton=True),
    *_slips(
        "stale-weights",
        "a Hessian with stale weights",
        "The first step is right. After it p has changed, so work out p(1 − p) and H again.",
        _with_hessian(lambda at: hessian(at.table, at.start)),
        _with_hessian(lambda at: hessian(at.table, at.previous)),
        newton=True,
    ),
    *_slips(
        *_STALE_GRADIENT,
        lambda at: solve(hessian(at.table, at.start), _first_gradient(at)),
        newton=True,
    ),
    *_slips(
        *SUM_AND_MEAN[:2],
        "The gradient and the Hessian must both sum over the points, or both average. "
        "Otherwise each step is N times too short, or too long.",
        lambda at: newton_step(at) / len(at.table.y),
        lambda at: newton_step(at) * len(at.table.y),
        newton=True,
    ),
    *_slips(
        "elementwise",
        "dividing element by element",
        "H⁻¹ is the inverse of a matrix, and not of each entry. Use `np.linalg.solve(H, grad)`.",
        _with_hessian(lambda at: hessian(at.table, at.w) * np.eye(len(at.start))),
        lambda at: np.matvec(1 / hessian(at.table, at.w), gradient(at.table, at.w)),
        newton=True,
    ),
    *_slips(
        "no-inverse",
        "multiplying by H, and not by its inverse,",
        "Where the loss curves sharply the step should be short. Use `np.linalg.solve(H, grad)`.",
        lambda at: np.matvec(hessian(at.table, at.w), gradient(at.table, at.w)),
        newton=True,
    ),
]
