"""Logistic regression, and softmax regression for more than two classes."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ._checks import Array, FitError, as_amount, as_choice, as_count, as_numbers, guarded
from ._classifier import LinearFit, softmax
from ._cross_entropy import CrossEntropy, with_diagonal_penalty
from ._data import augment, prepare
from ._features import FeatureMap
from ._newton import Run, newton
from ._whitening import Whitened, whiten

_DEFAULT_STEPS = {"irls": 500, "gd": 5000}
_FLAT = 1e-8  # a mean gradient this small, in whitened units, ends gradient descent
_RECENT = 10  # a loss that still rises in this many last steps is not settling


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LogisticFit(LinearFit):
    """The LinearFit from `logistic`: p(Cₖ|x) is σ(±g(x)), or softmax(g)ₖ (Bishop §4.3.2, §4.3.4).

    history  (1+steps, *weights.shape) the zero start, then the weights after each step
    losses   (1+steps,) E at each
    stop     "converged", "separable" (no optimum exists), "limit" or "diverged"
    rate     gradient descent's η; None for IRLS

    >>> core.logistic([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1]).predict_proba([1]).round(3).tolist()
    [[0.333, 0.667]]
    """

    _shown: ClassVar[tuple[str, ...]] = (*LinearFit._shown, "stop", "steps")
    history: Array
    losses: Array
    stop: str
    rate: float | None
    _error: CrossEntropy

    @property
    def steps(self) -> int:
        """The number of steps taken."""
        return len(self.history) - 1

    @guarded
    def predict_proba(self, X: Any) -> Array:
        """(N, K): p(Cₖ|x)."""
        return softmax(self.decision_function(X))

    @guarded
    def loss_at(self, weights: Any) -> Any:
        """E on the training points: weights of shape (..., *self.weights.shape) give (...)."""
        weights = as_numbers(weights, "weights")
        grid = weights.shape[: -self.weights.ndim]
        if weights.shape[len(grid) :] != self.weights.shape:
            raise FitError(f"weights has shape {weights.shape}. End it in {self.weights.shape}.")
        losses = [self._error(w).loss for w in weights.reshape(-1, *self._error.shape)]
        return np.reshape(losses, grid)[()]

    @guarded
    def gradient_at(self, weights: Any) -> Array:
        """∇E on the training points at any weights; both have the shape of the fit's own."""
        weights = as_numbers(weights, "weights", self.weights.shape)
        return self._error(weights.reshape(self._error.shape)).gradient.reshape(weights.shape)


@guarded
def logistic(
    X: Any,
    y: Any,
    *,
    solver: str = "irls",
    l2: float = 0.0,
    rate: float | None = None,
    max_steps: int | None = None,
    features: FeatureMap | None = None,
) -> LogisticFit:
    """The LogisticFit that minimises E = Σ −ln p(tₙ|xₙ) + (l2/2)‖w‖², from a zero start.

    X is (N, D) and y is (N,). More than two classes use the softmax (Bishop §4.3.2 to §4.3.4).

    solver     "irls" steps by −H⁻¹∇E, halved while E would rise; "gd" steps by −rate·∇E/N
    rate       by default one at which E cannot rise
    max_steps  by default 500 for "irls" and 5,000 for "gd"

    >>> fit = core.logistic([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1])
    >>> fit.weights.round(3).tolist(), fit.stop
    ([-0.693, 1.386], 'converged')
    """
    data = prepare(X, y, features)
    solver = as_choice(solver, "solver", tuple(_DEFAULT_STEPS))
    l2 = as_amount(l2, "l2")
    if max_steps is None:
        max_steps = _DEFAULT_STEPS[solver]
    max_steps = as_count(max_steps, "max_steps")
    if rate is not None:
        rate = as_amount(rate, "rate", positive=True)
    frame = whiten(data.phi, l2=l2, wide=data.is_wide)
    error = with_diagonal_penalty(augment(data.phi), np.full(data.phi.shape[1], l2), data)
    two_classes = len(data.classes) == 2

    if solver == "irls":
        rate = None
        run = newton(data, frame, l2, max_steps)
        path = np.array(run.history)
        if two_classes:
            path = path[:, 0]
        elif path.shape[1] < len(data.classes):
            # From scores against the first class to rows that sum to zero.
            path = np.concatenate([np.zeros_like(path[:, :1]), path], axis=1)
            path -= path.mean(axis=1, keepdims=True)
        fields = frame.linear_fields(path[-1])
        history = frame.linear_fields(path)["weights"]
        history[-1] = fields["weights"]
    else:
        rate = rate or _safe_rate(error, l2, data.is_wide)
        run = _gradient_descent(error, frame, rate, max_steps)
        # Descent is too slow to show that there is no optimum, so Newton's method is asked.
        if not l2 and newton(data, frame, 0.0, _DEFAULT_STEPS["irls"]).stop == "separable":
            overflowed = run.stop == "diverged" and len(run.history) <= max_steps
            if not overflowed:
                run = run._replace(stop="separable")
        history = np.array(run.history)
        if two_classes:
            history = history[:, 0]
        fields = {"weights": history[-1]}
    return LogisticFit(
        **data.description,
        **fields,
        history=history,
        losses=np.array(run.losses),
        stop=run.stop,
        rate=rate,
        _error=error,
    )


def _safe_rate(error: CrossEntropy, l2: float, wide: bool) -> float:
    """N over the greatest curvature that E can have."""
    steepest = 0.25 if error.shape[0] == 1 else 0.5
    tall = error.inputs
    if wide and len(tall) < tall.shape[1]:
        tall = tall.T  # XXᵀ is then the smaller, and has the same greatest eigenvalue
    largest = np.linalg.eigvalsh(tall.T @ tall)[-1]
    return float(len(error.inputs) / (steepest * largest + l2))


def _gradient_descent(error: CrossEntropy, frame: Whitened, rate: float, max_steps: int) -> Run:
    """Steps of a fixed rate down the mean gradient (DHS §5.4.2; Bishop §4.3.2 derives ∇E)."""
    count = len(error.inputs)
    # The gradient is judged in whitened units, or tiny units would pass for convergence.
    whitener = np.zeros((error.shape[1], 1 + frame.axes.basis.shape[1]))
    whitener[0] = np.append(1.0, -(frame.origin + frame.offset) @ frame.axes.basis)
    whitener[1:, 1:] = frame.axes.basis
    # 1. Start at zero.
    weights = np.zeros(error.shape)
    here = error(weights)
    history, losses = [weights], [here.loss]
    try:
        # 2. Stop where the gradient is flat, or when the steps run out.
        while abs(here.gradient @ whitener).max() > _FLAT * count:
            if len(history) > max_steps:
                if _still_rises(losses):
                    return Run(history, losses, "diverged")
                return Run(history, losses, "limit")
            # 3. Step downhill, and give up before the numbers overflow.
            weights = weights - rate / count * here.gradient
            here = error(weights)
            if not (here.loss < 1e200 and abs(weights).max() < 1e150):
                return Run(history, losses, "diverged")
            history.append(weights)
            losses.append(here.loss)
    except FloatingPointError:
        return Run(history, losses, "diverged")
    return Run(history, losses, "converged")


def _still_rises(losses: list[float]) -> bool:
    """Whether a recent loss is above an earlier recent one, or above the first of all."""
    recent = np.array(losses[-_RECENT:])
    lowest_so_far = np.minimum(np.minimum.accumulate(recent), losses[0])
    return bool((recent > lowest_so_far * (1 + 1e-9)).any())
