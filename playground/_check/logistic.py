"""Logistic regression's formulas, for many rows of weights at once, and with parts to change.

The tests hold them to the core's, whose Hessian is not public.
"""

import numpy as np

from playground import core
from playground._check.trial import Array, Table


def chances(table: Table, w: Array) -> Array:
    """p = σ(w·x̃), with the points along the last axis."""
    return 0.5 + 0.5 * np.tanh(w @ table.inputs.T / 2)


def loss(table: Table, w: Array) -> Array:
    return np.logaddexp(0, -table.t * (w @ table.inputs.T)).sum(axis=-1)


def gradient(table: Table, w: Array) -> Array:
    return (chances(table, w) - table.y) @ table.inputs


def curvatures(table: Table, w: Array) -> Array:
    p = chances(table, w)
    return p * (1 - p)


def outer_sum(table: Table, counts: Array) -> Array:
    """Σ countₙ x̃ₙx̃ₙᵀ."""
    return (table.inputs.T * counts[..., None, :]) @ table.inputs


def hessian(table: Table, w: Array) -> Array:
    return outer_sum(table, curvatures(table, w))


def solve(matrices: Array, vectors: Array) -> Array:
    """NaN where a matrix is singular, so that one such row does not stop the rest."""
    identity = np.eye(vectors.shape[-1])
    is_regular = (abs(np.linalg.det(matrices)) > 0)[..., None]
    usable = np.where(is_regular[..., None], matrices, identity)
    return np.where(is_regular, np.linalg.solve(usable, vectors[..., None])[..., 0], np.nan)


def obstacle(table: Table) -> str | None:
    fit = core.logistic(table.X, table.y)
    if fit.stop == "separable":
        return "a line separates them, so the weights grow without end"
    spreads = np.linalg.eigvalsh(hessian(table, fit.weights))
    if fit.stop != "converged" or spreads[0] < max(1e-2, 1e-6 * spreads[-1]):
        return "the loss is almost flat in some direction, so rounding or a ridge decides"
    return None
