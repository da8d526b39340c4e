"""Learners as a student might write them, for the tests that play one."""

import numpy as np


def perceptron(X, y):
    """As `check` takes it: y is ±1."""
    A, w = np.c_[np.ones(len(X)), X], np.zeros(X.shape[1] + 1)
    yield w
    for _ in range(50):
        before = w
        for a, t in zip(A, y, strict=True):
            if t * (w @ a) <= 0:
                w = w + t * a
                yield w
        if w is before:
            return


def irls(X, y):
    A, w = np.c_[np.ones(len(X)), X], np.zeros(X.shape[1] + 1)
    for _ in range(5):
        p = 1 / (1 + np.exp(-A @ w))
        w = w - np.linalg.solve(A.T * (p * (1 - p)) @ A, A.T @ (p - y))
        yield w


def nearest_mean(X, y):
    first, second = X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)
    w = second - first
    return w, -w @ (first + second) / 2


def upright_at(place):
    """The second class is to the right of x₁ = place."""
    return lambda X, y: (np.array([1.0, 0.0]), -place)


def broken(X, y):
    return X @ y
