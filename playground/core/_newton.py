"""IRLS: Newton's method on the cross-entropy, in whitened coordinates (Bishop §4.3.3, §4.3.4)."""

from typing import NamedTuple

import numpy as np

from ._checks import EPSILON, Array
from ._conjugate_gradients import truncated_step
from ._cross_entropy import CrossEntropy, Evaluation, cross_entropy, with_diagonal_penalty
from ._data import Data, augment
from ._inequalities import any_separation, margin_tolerance
from ._whitening import Whitened

_LEVEL = 2e-7  # E has levelled off once a step promises less than this for each point
_SETTLED = 1e-6  # a step that moves no score more than this leaves an error of about its square
_HALVINGS = 40
_MOST_EXACT = 150  # weights on wide data for which H is formed
_MOST_FOR_A_PROGRAM = 400  # weights on wide data for which the linear program is run
_FLAT = 1e-12  # with more, a long step that promises less than this for each point means separable


class Run(NamedTuple):
    history: list[Array]
    losses: list[float]
    stop: str


class _Move(NamedTuple):
    weights: Array
    there: Evaluation


def newton(data: Data, frame: Whitened, l2: float, max_steps: int) -> Run:
    """The history is weights on the whitened points. With K − 1 rows, the first class scores 0."""
    unknowns = (len(data.classes) - 1) * (1 + frame.points.shape[1])
    if data.is_wide and unknowns > _MOST_EXACT:
        penalties = ((np.sqrt(l2) * frame.axes.basis) ** 2).sum(axis=0)
        inputs = np.ascontiguousarray(augment(frame.points))
        error, find_step = with_diagonal_penalty(inputs, penalties, data), truncated_step
    else:
        error, find_step = _whitened_error(data, frame, l2), _newton_step
    can_run_program = not data.is_wide or unknowns <= _MOST_FOR_A_PROGRAM
    # 1. Start at zero. With a penalty there is always an optimum.
    weights = np.zeros(error.shape)
    here = error(weights)
    history, losses = [weights], [here.loss]
    has_optimum = l2 > 0
    settled = False
    while not settled:
        # 2. Find Newton's step, the most that it moves a score, and the fall that it promises.
        step, trusted = find_step(error, here)
        reach = abs(step @ error.inputs.T).max()
        gain = -float(np.vdot(here.gradient, step))
        # A short step proves that an optimum exists: the probabilities that it predicts are all
        # positive and balance the gradient exactly, which no separable data allows.
        if trusted and reach < 0.1:
            has_optimum = True
        # 3. Try it, halved until E does not rise.
        move, stalled = None, False
        if len(history) <= max_steps:
            move = _descend(error, weights, here, step)
            stalled = move is None or move.there.loss >= here.loss
        # 4. If the run is ending with no such proof, ask whether the classes are separable.
        levelled_off = gain < _LEVEL * len(data.phi)
        if not has_optimum and (levelled_off or move is None):
            # Weights that get every point right are a proof. Otherwise the linear program decides.
            if error.margins(weights).min() > margin_tolerance(frame, weights):
                return Run(history, losses, "separable")
            if can_run_program:
                if any_separation(data, frame):
                    return Run(history, losses, "separable")
                has_optimum = True
            elif gain < _FLAT * len(data.phi):
                # Towards an optimum the steps shrink. Along a separator they stay about 1 long.
                if reach >= 0.1:
                    return Run(history, losses, "separable")
                has_optimum = True
        # 5. Take the step. It is the last if it was tiny, or if only rounding is left of the gain.
        only_rounding = stalled and gain <= 1e-9 * here.loss
        settled = has_optimum and (reach < _SETTLED or only_rounding)
        if move is None:
            return Run(history, losses, "converged" if settled else "limit")
        if reach > 1e-12:  # anything less is the gradient's rounding
            weights, here = move
            history.append(weights)
            losses.append(min(here.loss, losses[-1]))
    return Run(history, losses, "converged")


def _whitened_error(data: Data, frame: Whitened, l2: float) -> CrossEntropy:
    """E as a function of weights on the whitened points, with the penalty on the raw weights."""
    count = len(data.classes)
    root = np.hstack([np.zeros((len(frame.axes.basis), 1)), np.sqrt(l2) * frame.axes.basis])
    coupling = np.eye(count - 1)
    if count > 2:
        # Softmax penalises the K rows about their mean, which is where its optimum has them.
        coupling -= 1 / count
    return cross_entropy(augment(frame.points), np.kron(coupling, root.T @ root), data)


def _newton_step(error: CrossEntropy, here: Evaluation) -> tuple[Array, bool]:
    """−H⁻¹∇E, and whether H is far enough from singular for that to be exact."""
    hessian = error.hessian(here)
    # H is scaled to a unit diagonal, and then inverted along each of its eigenvectors.
    scale = np.sqrt(hessian.diagonal())
    evenly_scaled = scale.min() > 1e-4 * scale.max()
    scale = np.maximum(scale, 1e-150)
    values, axes = np.linalg.eigh(hessian / scale / scale[:, None])
    along = (here.gradient.ravel() / scale) @ axes / np.maximum(values, 1e-15)
    step = axes @ -along / scale
    return step.reshape(error.shape), bool(evenly_scaled and values[0] > 1e-6)


def _descend(error: CrossEntropy, weights: Array, here: Evaluation, step: Array) -> _Move | None:
    """Take the step, halved for as long as E would rise by more than its own rounding."""
    for _ in range(_HALVINGS):
        there = error(weights + step)
        if there.loss <= here.loss * (1 + 16 * EPSILON):
            return _Move(weights + step, there)
        step = step / 2
    return None
