import math

import numpy as np
from scipy.special import expit

from . import right, wrong


@right("gradient")
def one_line(X, y, w):
    return np.c_[np.ones(len(X)), X].T @ (expit(w[0] + X @ w[1:]) - y)


@right("gradient")
def mean_in_a_list(X, y, w):
    g = [0.0 for _ in w]
    for point, label in zip(X, y, strict=True):
        x = [1, *point]
        p = 0.5 + 0.5 * math.tanh(sum(x[k] * w[k] for k in range(len(x))) / 2)
        for k in range(len(x)):
            g[k] += (p - label) * x[k] / len(X)
    return g


@right("gradient")
def column_bias_last(X, y, w):
    A = np.append(X, np.ones((len(X), 1)), axis=1)
    return A.T @ (1 / (1 + np.exp(-A @ w[:, None])) - y[:, None])


@right("gradient")
def row_matrix_with_signs(X, y, w):
    Z = np.matrix(np.diag(2 * y - 1)) * np.insert(X, 0, 1, axis=1)
    return -(1 / (1 + np.exp(Z * np.matrix(w).T))).T * Z / len(y)


@right("gradient")
def central_differences(X, y, w, h=1e-5):
    def cost(v):
        z = v[0] + X @ v[1:]
        return np.sum(np.logaddexp(0, z) - y * z)

    return np.array([(cost(w + h * e) - cost(w - h * e)) / (2 * h) for e in np.eye(len(w))])


@wrong("gradient", "the sign is reversed")
def label_less_prediction(X, y, w):
    A = np.c_[np.ones(len(X)), X]
    return (y - expit(A @ w)) @ A / len(y)


@wrong("gradient", "the bias takes a mean, and the weights a sum")
def mean_for_the_bias(X, y, w):
    residual = expit(X @ w[1:] + w[0]) - y
    return np.r_[residual.mean(), X.T @ residual]


@wrong("gradient", "the bias is left out of the scores")
def scores_without_bias(X, y, w):
    delta = 1 / (1 + np.exp(-X.dot(w[1:]))) - y
    return [delta.sum(), *delta.dot(X)]


@wrong("gradient", "it has the sigmoid's slope as a factor, as for squared error")
def extra_chain_rule(X, y, w):
    A = np.insert(X, 0, 1, axis=1)
    o = expit(A @ w)
    return A.T @ ((o - y) * o * (1 - o))


@wrong("gradient", "the sigmoid has exp(z) for exp(−z)")
def mirrored_sigmoid(X, y, w):
    A = np.column_stack([X, np.ones(len(X))])
    return np.mean((1 / (1 + np.exp(A @ w)) - y)[:, None] * A, axis=0)


@wrong("gradient", "the sigmoid has no brackets below the line")
def unbracketed_sigmoid(X, y, w):
    total = np.zeros_like(w, dtype=float)
    for i in range(len(X)):
        x = np.r_[1, X[i]]
        total += (1 / 1 + np.exp(-w @ x) - y[i]) * x
    return total


@wrong("gradient", "wrong shape: the sum has no axis, so it is one number")
def sums_everything(X, y, w):
    A = np.c_[np.ones(len(X)), X]
    return np.sum(A.T * (expit(A @ w) - y))


@wrong("gradient", "it crashes: the sigmoid that it calls was in another cell")
def undefined_name(X, y, w):
    A = np.c_[np.ones(len(X)), X]
    return A.T @ (sigmoid(A @ w) - y)  # noqa: F821
