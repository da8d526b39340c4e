"""The functions that the starter notebooks leave to the student. They are pasted in as text."""

import numpy as np


def sigmoid(g):
    return np.exp(-np.logaddexp(0, -g))


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def mistakes(X, t, w):
    return t * (with_ones(X) @ w) <= 0


def perceptron(X, y, passes=100):
    t = np.where(y > 0, 1, -1)
    w = np.zeros(X.shape[1] + 1)
    yield w
    for _ in range(passes):
        is_clean = True
        for x, target in zip(with_ones(X), t, strict=True):
            if target * (w @ x) <= 0:
                w = w + target * x
                is_clean = False
                yield w
        if is_clean:
            return


def standardised(X, training):
    return (X - X[training].mean(axis=0)) / X[training].std(axis=0)


def within_scatter(X, y):
    centred = [X[y == k] - X[y == k].mean(axis=0) for k in (0, 1)]
    return sum(rows.T @ rows for rows in centred)


def criterion(X, y, w):
    gap = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
    return (w @ gap) ** 2 / (w @ within_scatter(X, y) @ w)


def fisher(X, y):
    return np.linalg.solve(within_scatter(X, y), X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))


def lda(X, y):
    w = len(X) * fisher(X, y)
    middle = (X[y == 1].mean(axis=0) + X[y == 0].mean(axis=0)) / 2
    return np.append(np.log(np.sum(y == 1) / np.sum(y == 0)) - w @ middle, w)


def left_out_errors(X, y):
    errors = 0
    for n in range(len(X)):
        w = lda(np.delete(X, n, axis=0), np.delete(y, n))
        errors += (w[0] + X[n] @ w[1:] > 0) != y[n]
    return int(errors)


def loss(X, y, w):
    g = with_ones(X) @ w
    return -np.sum(y * np.log(sigmoid(g)) + (1 - y) * np.log(sigmoid(-g)))


def gradient(X, y, w):
    A = with_ones(X)
    return A.T @ (sigmoid(A @ w) - y)


def descent(X, y, rate=0.5, steps=200):
    w = np.zeros(X.shape[1] + 1)
    yield w
    for _ in range(steps):
        w = w - rate / len(X) * gradient(X, y, w)
        yield w


def hessian(X, y, w):
    A = with_ones(X)
    p = sigmoid(A @ w)
    return (A.T * p * (1 - p)) @ A


def irls(X, y, steps=10):
    w = np.zeros(X.shape[1] + 1)
    yield w
    for _ in range(steps):
        w = w - np.linalg.solve(hessian(X, y, w), gradient(X, y, w))
        yield w
