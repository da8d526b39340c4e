"""IRLS: Newton's method on the cross-entropy, in whitened coordinates."""

from typing import NamedTuple

import numpy as np

from ._checks import EPSILON, Array
from ._cross_entropy import CrossEntropy, Evaluation, cross_entropy
from ._data import Data, augment
from ._inequalities import any_separation, margin_tolerance
from ._whitening import Whitened

_LEVEL = 2e-7  # E has levelled off once a step promises less than this for each point
_SETTLED = 1e-6  # a step that moves no score more than this leaves an error of about its square
_HALVINGS = 40


class Run(NamedTuple):
    history: list[Array]
    losses: list[float]
    stop: str


def newton(data: Data, frame: Whitened, l2: float, max_steps: int) -> Run:
    """The history is (K−1, 1+rank) weights on the whitened points; the first class scores 0."""
    count = len(data.classes)
    root = np.hstack([np.zeros((len(frame.axes.basis), 1)), np.sqrt(l2) * frame.axes.basis])
    # Softmax penalises the K rows about their mean, which is where its optimum has them.
    coupling = np.eye(count - 1) - (1 / count if count > 2 else 0)
    error = cross_entropy(augment(frame.points), root.T @ root, coupling, data)

    weights = np.zeros(error.shape)
    here = error(weights)
    history, losses = [weights], [here.loss]
    has_optimum, settled = l2 > 0, False
    while not settled:
        step, trusted = _newton_step(error, here)
        reach = abs(step @ error.inputs.T).max()
        gain = -float(np.vdot(here.gradient, step))
        # A short step proves that an optimum exists: the probabilities that it predicts are all
        # positive and balance the gradient exactly, which no separable data allows.
        has_optimum = has_optimum or (trusted and reach < 0.1)
        out_of_steps = len(history) > max_steps
        found = None if out_of_steps else _descend(error, weights, here, step)
        if not has_optimum and (gain < _LEVEL * len(data.phi) or found is None):
            if _separated(error, data, frame, weights):
                return Run(history, losses, "separable")
            has_optimum = True
        stalled = not out_of_steps and (found is None or found[1].loss >= here.loss)
        settled = has_optimum and (reach < _SETTLED or (stalled and gain <= 1e-9 * here.loss))
        if found is None:
            return Run(history, losses, "converged" if settled else "limit")
        if reach > 1e-12:  # anything less is the gradient's rounding
            weights, here = found
            history.append(weights)
            losses.append(min(here.loss, losses[-1]))
    return Run(history, losses, "converged")


def _newton_step(error: CrossEntropy, here: Evaluation) -> tuple[Array, bool]:
    """−H⁻¹∇E, and whether H is far enough from singular for that to be exact."""
    hessian = error.hessian(here)
    scale = np.sqrt(hessian.diagonal())
    trusted = scale.min() > 1e-4 * scale.max()
    scale = np.maximum(scale, 1e-150)
    values, axes = np.linalg.eigh(hessian / scale / scale[:, None])
    along = (here.gradient.ravel() / scale) @ axes / np.maximum(values, 1e-15)
    return (axes @ -along / scale).reshape(error.shape), bool(trusted and values[0] > 1e-6)


def _descend(
    error: CrossEntropy, weights: Array, here: Evaluation, step: Array
) -> tuple[Array, Evaluation] | None:
    """Take the step, halved for as long as E would rise by more than its own rounding."""
    for _ in range(_HALVINGS):
        there = error(weights + step)
        if there.loss <= here.loss * (1 + 16 * EPSILON):
            return weights + step, there
        step = step / 2
    return None


def _separated(error: CrossEntropy, data: Data, frame: Whitened, weights: Array) -> bool:
    """Weights that get every point right are a proof; otherwise the linear program decides."""
    if error.margins(weights).min() > margin_tolerance(frame, weights):
        return True
    return any_separation(data, frame)
