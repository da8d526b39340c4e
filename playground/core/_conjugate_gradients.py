"""Newton's step for many weights: H·step = −∇E by conjugate gradients, without forming H.

This is line search Newton-CG: Nocedal and Wright, "Numerical Optimization", §5.1 and §7.1.
"""

import numpy as np

from ._checks import Array
from ._cross_entropy import CrossEntropy, Evaluation

_BLOCK = 72  # leading inputs, among which the preconditioner keeps all of a class's curvature
_ITERATIONS = 250
_LOOSEST, _TIGHTEST = 0.25, 1e-6  # the share of the squared residual that a step may leave
_NO_CURVATURE = 1e-9  # a point with this share of the mean curvature is left out of H
_LITTLE_CURVATURE = 1e-2  # and with this share, out of its class's block


def truncated_step(error: CrossEntropy, here: Evaluation) -> tuple[Array, bool]:
    """Nearly −H⁻¹∇E, and whether it was found precisely. The penalty must be a diagonal."""
    hessian = _Hessian(error, here)
    # 1. Start from no step, which leaves all of −∇E as the residual.
    step = np.zeros(error.shape)
    residual = hessian.balanced(-here.gradient)
    direction = hessian.roughly_solve(residual)
    size = float(np.vdot(residual, direction))
    # 2. Far from the optimum a rough step will do. Nearer, ask for more.
    share = min(max(np.sqrt(abs(size) / here.loss), _TIGHTEST), _LOOSEST)
    enough = share * size
    for _ in range(_ITERATIONS):
        # 3. Go to the lowest place along the direction.
        bent = hessian.times(direction)
        curvature = np.vdot(direction, bent)
        if curvature <= 0:
            break
        step += size / curvature * direction
        residual -= size / curvature * bent
        # 4. Turn to a direction that undoes none of the earlier ones.
        downhill = hessian.roughly_solve(residual)
        last_size, size = size, float(np.vdot(residual, downhill))
        if size <= enough:
            return step, share == _TIGHTEST
        direction = downhill + size / last_size * direction
    return step, False


class _Hessian:
    """H as its product with a direction, and an inverse that ignores how the classes interact."""

    def __init__(self, error: CrossEntropy, here: Evaluation) -> None:
        self.penalty = error.penalty.reshape(error.shape)
        self.inputs, self.chances = error.inputs, here.curvature
        # p(1 − p) for each row of weights and each point, which underflow must not make 0.
        self.variances = error.variances(here) + 1e-300
        each_point = self.variances.sum(axis=0)
        matters = each_point > _NO_CURVATURE * each_point.mean()
        if matters.mean() < 0.8:  # otherwise the copy costs more than it saves
            self.inputs = self.inputs[matters]
            self.chances, self.variances = self.chances[..., matters], self.variances[:, matters]
        if len(self.variances) > 1:
            self.likeliest = self.chances.argmax(axis=0), np.arange(len(self.inputs))
        # The inputs are whitened, so a point's say in any direction is at most N times its own.
        self.damping = self.penalty + _NO_CURVATURE * each_point.mean()
        self.diagonal = self.variances @ self.inputs**2 + self.damping
        self.inverses = np.linalg.inv([self._block(k) for k in range(len(self.variances))])

    def _block(self, k: int) -> Array:
        variances = self.variances[k]
        matters = variances > _LITTLE_CURVATURE * variances.mean()
        root = self.inputs[matters, :_BLOCK] * np.sqrt(variances[matters])[:, None]
        block = root.T @ root
        np.fill_diagonal(block, 1.001 * self.diagonal[k, :_BLOCK])  # so that it has an inverse
        return block

    def times(self, direction: Array) -> Array:
        scores = direction @ self.inputs.T
        if len(direction) == 1:
            scores *= self.variances
        else:
            scores -= scores[self.likeliest]  # so that nothing cancels where p rounds to 1
            scores -= (scores * self.chances).sum(axis=0)
            scores *= self.chances
        return scores @ self.inputs + self.damping * direction

    def roughly_solve(self, residual: Array) -> Array:
        solution = residual / self.diagonal
        solution[:, :_BLOCK] = (self.inverses @ residual[:, :_BLOCK, None])[..., 0]
        return self.balanced(solution)

    def balanced(self, rows: Array) -> Array:
        """Softmax ignores what all its rows share, so they are kept summing to zero."""
        if len(rows) == 1:
            return rows
        return rows - rows.mean(axis=0)
