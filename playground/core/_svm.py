"""The support vector machine: the boundary with the widest margin."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ._checks import Array, FitError, as_amount, guarded, length, overflow_error
from ._classifier import Classifier, LinearFit, anchored
from ._data import Data, prepare
from ._dual import TOLERANCE, Box, Features, Gram, solve
from ._features import FeatureMap, Linear
from ._kernels import Kernel
from ._separability import separability_of
from ._whitening import centred, magnitudes

_WORKING_SET = 600  # points whose kernel values are held at once
_BLOCK = 2**19  # kernel values computed at once
_NOISE = 1e-10
_FAINT = 1e-3  # a score


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SupportVectorFit(Classifier):
    """The Classifier from `svm`: g(x) = w₀ + Σ αₙtₙ k(xₙ, x) (Bishop §7.1).

    multipliers  (N,) α, one for each row of X
    support      the rows whose α is above 0
    margin       1/‖w‖, half the band; infinite if w = 0
    bias         w₀
    stop         "converged", or "limit" if the optimality conditions are not met to 10⁻⁶

    Without a kernel it is also a LinearFit, and has `weights`.

    >>> core.svm([0, 1, 5], [0, 0, 1]).support.tolist()
    [1, 2]
    """

    multipliers: Array
    support: Array
    margin: float
    bias: float
    stop: str


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _LinearSupportVectorFit(SupportVectorFit, LinearFit):
    _shown: ClassVar[tuple[str, ...]] = (*LinearFit._shown, "support", "margin", "stop")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _KernelSupportVectorFit(SupportVectorFit):
    _shown: ClassVar[tuple[str, ...]] = ("classes", "features", "support", "margin", "stop")
    _scores: Callable[[Array], Array]

    @property
    def weights(self) -> Array:
        raise AttributeError("With a kernel there are no weights. Read multipliers and bias.")

    @guarded
    def decision_function(self, X: Any) -> Array:
        return self._scores(self._phi(X))


class _Optimum(NamedTuple):
    beta: Array  # αₙtₙ
    squared_length: float  # ‖w‖²
    bias: float
    scores: Array  # g at each point
    violation: float


@guarded
def svm(
    X: Any,
    y: Any,
    *,
    C: float | None = None,
    kernel: Kernel | None = None,
    features: FeatureMap | None = None,
) -> SupportVectorFit:
    """The SupportVectorFit that minimises ½‖w‖² + C Σ ξₙ, with tₙg(xₙ) ≥ 1 − ξₙ (Bishop §7.1).

    X is (N, D) and y is (N,), of two classes. `C=None` is the hard margin, which has no slack ξ.
    Where w₀ is free to move, it is the middle of its range.

    >>> fit = core.svm([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    >>> fit.weights.round(9).tolist(), fit.multipliers.round(9).tolist(), round(fit.margin, 4)
    ([-3.0, 2.0, 2.0], [0.0, 2.0, 2.0, 4.0], 0.3536)
    """
    data = prepare(X, y, features)
    data.require_two_classes("svm", "Use it through one_vs_rest or one_vs_one.")
    most = math.inf if C is None else as_amount(C, "C", positive=True)
    if kernel is not None and not isinstance(kernel, Kernel):
        raise FitError(f"kernel is {kernel!r}. Give PolynomialKernel(2) or GaussianKernel(1.0).")

    # 1. With βₙ = αₙtₙ, 0 ≤ αₙ ≤ C is a box.
    positive = data.signs > 0
    box = Box(low=np.where(positive, 0.0, -most), high=np.where(positive, most, 0.0))

    # 2. Solve the dual: on the features if there are few enough, and else on the kernel's values.
    phi = data.phi if kernel is None else kernel._features(data.phi)
    if kernel is not None and phi is None:
        optimum = _by_kernel(kernel, data, box)
    else:
        optimum, w = _by_features(np.asarray(phi), data, box)
    if not (np.isfinite(optimum.beta).all() and np.isfinite(optimum.scores).all()):
        raise overflow_error()

    # 3. A hard margin that was not reached may not exist.
    if C is None and optimum.violation > TOLERANCE:
        separable = (
            phi is not None and separability_of(replace(data, phi=phi), True).kind == "complete"
        )
        has_mistakes = (data.signs * optimum.scores).min() <= 0
        if has_mistakes or (phi is not None and not separable):
            raise _no_hard_margin(data, kernel, separable)

    # 4. Write g as a sum over the support vectors, or by its weights where there are features.
    support = np.flatnonzero(optimum.beta)
    fields: dict[str, Any] = data.description | {
        "multipliers": abs(optimum.beta),
        "support": support,
        "margin": optimum.squared_length**-0.5 if optimum.squared_length else math.inf,
        "stop": "converged" if optimum.violation <= TOLERANCE else "limit",
    }
    if phi is None:
        g = partial(_weighted_sum, kernel, data.phi[support], optimum.beta[support], optimum.bias)
        return _KernelSupportVectorFit(**fields, bias=optimum.bias, _scores=g)
    line = anchored(phi[0].copy(), optimum.scores[0], w)
    fields["bias"] = float(line["weights"][0])
    if kernel is None:
        return _LinearSupportVectorFit(**fields, **line)
    g = partial(_through_features, kernel, phi[0], w, optimum.scores[0])
    return _KernelSupportVectorFit(**fields, _scores=g)


def _by_features(phi: Array, data: Data, box: Box) -> tuple[_Optimum, Array]:
    """The optimum, and its weights w."""
    # Since Σβ = 0, moving the origin changes only the bias.
    rows, signs = centred(phi)[0], data.signs
    _, exponent = math.frexp(float(magnitudes(rows).max()))
    unit = 2.0**exponent  # a power of two scales exactly
    if not 1e-140 < unit < 1e140:
        raise overflow_error()  # α goes as 1/unit²
    space = Features(rows / unit, data.is_wide)
    gain = _gain(box, float(np.einsum("nm,nm->n", rows, rows).max()))
    beta, w, _ = solve(space, signs, box.scaled(gain).scaled(unit**2))
    if abs(space.scores(w)).max() < _NOISE * min(1.0, abs(beta) @ length(space.phi)):
        w = np.zeros_like(w)
    beta, w = beta / gain, w / gain
    scores = space.scores(w)
    # Back to the data's own units.
    beta, w, reach = beta / unit**2, w / unit, space.reach * unit**2
    return _finished(beta, float(w @ w), scores, signs, box, reach), w


def _by_kernel(kernel: Kernel, data: Data, box: Box) -> _Optimum:
    """Many points are solved for a few hundred at a time, while the others' β stand still.

    This is the decomposition of Osuna, Freund and Girosi, "An Improved Training Algorithm for
    Support Vector Machines" (1997).
    """
    points, signs, count = data.phi, data.signs, len(data.phi)
    farthest = points[[length(points).argmax()]]  # no point has a greater k(x, x)
    gain = _gain(box, kernel._values(farthest, farthest).item())
    box = box.scaled(gain)
    beta, scores, bias = np.zeros(count), np.zeros(count), 0.0
    for _ in range(100 + count // 100):
        # 1. Choose the points to work on.
        residuals = signs - scores - bias
        chosen = _working_set(beta, residuals, box)
        # 2. Solve for the change in their β, within the room that the box leaves them.
        space = Gram(kernel._values(points[chosen], points[chosen]))
        low, high, before = box.low[chosen], box.high[chosen], beta[chosen]
        room = Box(low - before, high - before)
        change, _, violation = solve(space, residuals[chosen], room)
        # A β that reaches a bound is put exactly on it, which the sum might miss by rounding.
        after = np.where(change <= room.low, low, before + change)
        beta[chosen] = np.where(change >= room.high, high, after)
        if count <= _WORKING_SET:
            scores = space.scores(beta)
            break
        # 3. Bring every point's score up to date, and stop once one bias suits them all.
        moved = change != 0
        scores += _weighted_sum(kernel, points[chosen[moved]], change[moved], 0.0, points)
        least, greatest = box.biases(beta, signs - scores)
        if least - greatest <= TOLERANCE / 10 or violation > TOLERANCE:
            break
        bias = (least + greatest) / 2
    squared_length = max(float(beta @ scores), 0.0)
    if abs(scores).max() < _NOISE * min(1.0, space.reach * abs(beta).sum()):
        squared_length = 0.0
    beta, squared_length, scores = beta / gain, squared_length / gain / gain, scores / gain
    return _finished(beta, squared_length, scores, signs, box.scaled(1 / gain), space.reach)


def _gain(box: Box, largest_kernel_value: float) -> float:
    """What to multiply a tiny C by, since its scores would be lost beside the targets of ±1.

    While no w·x reaches 1, α is in proportion to C: Hastie, Rosset, Tibshirani and Zhu, "The Entire
    Regularization Path for the Support Vector Machine" (2004), §3.
    """
    if not largest_kernel_value:
        return 1.0
    largest_score = float(box.high.max()) * len(box.high) * largest_kernel_value
    if largest_score >= _FAINT:
        return 1.0
    _, exponent = math.frexp(max(largest_score, 1e-300))
    return 2.0 ** -(exponent + 1)  # a power of two scales exactly


def _working_set(beta: Array, residuals: Array, box: Box) -> Array:
    """The worst offenders on each side, then the free points, then those nearest an edge."""
    if len(beta) <= _WORKING_SET:
        return np.arange(len(beta))
    free = box.sides(beta) == 0
    if free.any():
        residuals = residuals - np.median(residuals[free])
    # With too many free points to hold, those that are furthest out come first.
    rank = np.where(free, -abs(residuals), abs(residuals))
    can_rise, can_fall = beta < box.high, beta > box.low
    for urge, can_move in ((residuals, can_rise), (-residuals, can_fall)):
        rows = np.flatnonzero(can_move)
        worst_first = rows[np.argsort(-urge[rows], kind="stable")]
        rank[worst_first[: _WORKING_SET // 4]] = -np.inf
    return np.argsort(rank, kind="stable")[:_WORKING_SET]


def _finished(
    beta: Array, squared_length: float, scores: Array, signs: Array, box: Box, reach: float
) -> _Optimum:
    """With the bias, and without the traces of α that a point exactly on an edge is left with."""
    trace = _NOISE * min(float(abs(beta).max()), 1 / (reach or 1.0))
    beta = np.where(beta - box.low < trace, box.low, beta)
    beta = np.where(box.high - beta < trace, box.high, beta)
    least, greatest = box.biases(beta, signs - scores)
    bias = (least + greatest) / 2
    violation = max(least - greatest, abs(beta.sum()) / (abs(beta).max() or 1.0))
    return _Optimum(beta + 0.0, squared_length, bias, scores + bias, violation)


def _weighted_sum(kernel: Any, centres: Array, beta: Array, bias: float, points: Array) -> Array:
    rows = _BLOCK // (len(centres) + 1) + 1
    blocks = [points[start : start + rows] for start in range(0, len(points) or 1, rows)]
    return np.concatenate([kernel._values(block, centres) @ beta for block in blocks]) + bias


def _through_features(kernel: Any, origin: Array, w: Array, at_origin: float, x: Array) -> Array:
    return (kernel._features(x) - origin) @ w + at_origin


def _no_hard_margin(data: Data, kernel: Kernel | None, separable: bool) -> FitError:
    if separable:
        cause = "The gap between the classes is too thin to compute with. Give a C, such as C=1."
    elif kernel is not None:
        cause = "This kernel does not separate the classes. Give a C, such as C=1."
    else:
        in_the_plane = isinstance(data.features, Linear) and data.phi.shape[1] == 2
        boundary = "line" if in_the_plane else "hyperplane"
        cause = (
            f"No {boundary} separates the classes, so there is no "
            "hard margin. Give a C, such as C=1, or a kernel."
        )
    return FitError(cause, reason="not_separable")
