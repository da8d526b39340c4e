import math

import numpy as np
from scipy.special import expit, log_expit
from scipy.stats import bernoulli

from . import right, wrong


@right("loss")
def point_by_point(X, y, w):
    total = 0
    for n in range(len(X)):
        a = w[0] + sum(w[j + 1] * X[n][j] for j in range(len(X[n])))
        p = 1 / (1 + math.exp(-a))
        if y[n] == 1:
            total -= math.log(p)
        else:
            total -= math.log(1 - p)
    return total


@right("loss")
def clipped_mean(X, y, w):
    p = np.clip(expit(X @ w[1:] + w[0]), 1e-7, 1 - 1e-7)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@right("loss")
def epsilon_inside_the_logs(X, y, w, eps=1e-8):
    h = 1 / (1 + np.exp(-np.c_[np.ones(len(X)), X].dot(w)))
    return float(-y.dot(np.log(h + eps)) - (1 - y).dot(np.log(1 - h + eps)))


@right("loss")
def margins_bias_last(X, y, w):
    return -log_expit((2 * y - 1) * (X @ w[:-1] + w[-1])).sum()


@right("loss")
def one_by_one_matrix(X, y, w):
    a = np.matrix(np.insert(X, 0, 1, axis=1)) * np.matrix(w).T
    return (np.ones((1, len(y))) * np.logaddexp(0, a) - np.matrix(y) * a) / len(y)


@right("loss")
def bernoulli_likelihood(X, y, w):
    b, *slopes = w
    return -bernoulli.logpmf(y, expit(X @ slopes + b)).sum()


@wrong("loss", "the minus sign is missing")
def log_likelihood(X, y, w):
    p = expit(w[0] + X @ w[1:])
    return np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


@wrong("loss", "only the points of class 1 count")
def half_of_the_formula(X, y, w):
    return -np.mean(y * np.log(expit(np.c_[np.ones(len(X)), X] @ w)))


@wrong("loss", "labels of shape (N,) are broadcast against (N, 1)")
def every_label_with_every_point(X, y, w):
    p = expit(np.c_[np.ones(len(X)), X] @ w.reshape(-1, 1))
    return -(y * np.log(p) + (1 - y) * np.log(1 - p)).mean()


@wrong("loss", "the formula for labels of ±1 is given 0 and 1")
def unsigned_margins(X, y, w):
    return sum(math.log(1 + math.exp(-t * (w[0] + x @ w[1:]))) for x, t in zip(X, y, strict=True))


@wrong("loss", "a bracket is missing, so the minus sign covers only the first term")
def missing_bracket(X, y, w):
    h = expit(X.dot(w[1:]) + w[0])
    return np.sum(-y * np.log(h) + (1 - y) * np.log(1 - h)) / len(y)


@wrong("loss", "the return is inside the loop, so only the first point counts")  # noqa: RET503
def returns_too_soon(X, y, w):
    error = 0.0
    for i in range(len(y)):
        z = w[0] + np.dot(w[1:], X[i])
        error += np.logaddexp(0, z) - y[i] * z
        return error


@wrong("loss", "wrong shape: the points' losses are never added up")
def one_for_each_point(X, y, w):
    z = X @ w[1:] + w[0]
    return np.log1p(np.exp(z)) - y * z


@wrong("loss", "it gives NaN: it takes logarithms of the scores, with no sigmoid")
def logs_of_scores(X, y, w):
    out = X @ w[1:] + w[0]
    return -np.sum(y * np.log(out) + (1 - y) * np.log(1 - out))
