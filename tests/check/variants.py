"""Each method written once, with options for its conventions and for its mistakes."""

import numpy as np


def ones_first(X):
    return np.c_[np.ones(len(X)), X]


def sigmoid(a):
    return 1 / (1 + np.exp(-a))


FORMS = {
    "yields": lambda steps: steps,
    "list": list,
    "no start": lambda steps: list(steps)[1:],
    "last": lambda steps: list(steps)[-1],
    "bias last": lambda steps: (np.roll(w, -1) for w in steps),
    "last, bias last": lambda steps: np.roll(list(steps)[-1], -1)[:, None],
    "pairs": lambda steps: [(w[1:], w[0]) for w in steps],
}


def given_as(form, steps, /, **options):
    return lambda X, y: FORMS[form](steps(X, y, **options))


def first_weights(size, start):
    return start * np.random.default_rng(5).normal(size=size) + 0.0


def perceptron(
    X,
    y,
    rate=1.0,
    passes=100,
    start=0.0,
    seed=None,
    each="update",
    due=lambda t, g: t * g <= 0,
    change=lambda t, g, x: t * x,
):
    A = ones_first(X)
    w = first_weights(A.shape[1], start)
    shuffler = np.random.default_rng(seed)
    yield w
    for _ in range(passes):
        before = w
        for n in range(len(A)) if seed is None else shuffler.permutation(len(A)):
            is_due = due(y[n], A[n] @ w)
            if is_due:
                w = w + rate * change(y[n], A[n] @ w, A[n])
            if each == "visit" or (each == "update" and is_due):
                yield w
        if each == "pass":
            yield w
        if w is before:
            return


def gradient(A, y, w):
    return A.T @ (sigmoid(A @ w) - y)


def hessian(A, w):
    p = sigmoid(A @ w)
    return A.T @ np.diag(p * (1 - p)) @ A


def descent(X, y, rate=0.05, steps=60, start=0.0, mean=False, every=1, decay=0, slope=gradient):
    A = ones_first(X)
    w = first_weights(A.shape[1], start)
    yield w
    for step in range(1, steps + 1):
        w = w - rate / (1 + decay * step) * slope(A, y, w) / (len(A) if mean else 1)
        if step % every == 0:
            yield w


def irls(X, y, rate=1.0, steps=8, start=0.0, slope=gradient, curve=hessian):
    A = ones_first(X)
    w = first_weights(A.shape[1], start)
    yield w
    for _ in range(steps):
        w = w - rate * np.linalg.solve(curve(A, w), slope(A, y, w))
        yield w
