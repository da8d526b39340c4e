import random

import numpy as np

from . import right, wrong


@right("perceptron")
def plain_lists(X, y):
    w = [0.0] * len(X[0])
    b = 0.0
    for _ in range(1000):
        changed = False
        for i in range(len(X)):
            total = b
            for j in range(len(w)):
                total += w[j] * X[i][j]
            if y[i] * total <= 0:
                for j in range(len(w)):
                    w[j] += y[i] * X[i][j]
                b += y[i]
                changed = True
        if not changed:
            break
    return w, b


@right("perceptron")
def yields_one_array_changed_in_place(X, y):
    A = np.c_[np.ones(len(X)), X]
    a = np.zeros(A.shape[1])
    yield a
    for _ in range(200):
        for row in A * y[:, None]:
            if a @ row <= 0:
                a += row
                yield a


class Perceptron:
    def __init__(self, eta=0.25, n_iter=300):
        self.eta = eta
        self.n_iter = n_iter

    def predict(self, x):
        return 1 if np.dot(x, self.coef_) + self.intercept_ >= 0 else -1

    def fit(self, X, y):
        self.coef_ = np.zeros(X.shape[1])
        self.intercept_ = 0.0
        for _ in range(self.n_iter):
            for x, target in zip(X, y, strict=True):
                delta = self.eta * (target - self.predict(x))
                self.coef_ += delta * x
                self.intercept_ += delta
        return self


@right("perceptron")
def class_with_ties_positive(X, y):
    model = Perceptron().fit(X, y)
    return model.coef_, model.intercept_


@right("perceptron")
def ties_negative_bias_last_no_start(X, y):
    data = np.hstack((X, np.ones((X.shape[0], 1))))
    weights = np.zeros(data.shape[1])
    history = []
    for t in range(500 * len(data)):
        k = t % len(data)
        guess = 1 if weights.dot(data[k]) > 0 else -1
        if guess != y[k]:
            weights = weights + 0.1 * y[k] * data[k]
            history.append(weights)
    return history


@right("perceptron")
def random_start_and_shuffled(X, y):
    rng = np.random.default_rng()
    Phi = np.insert(X, 0, 1, axis=1)
    ws = [rng.normal(size=Phi.shape[1])]
    for _ in range(1000):
        before = len(ws)
        for n in rng.permutation(len(y)):
            if np.sign(Phi[n] @ ws[-1]) != y[n]:
                ws.append(ws[-1] + y[n] * Phi[n])
        if len(ws) == before:
            break
    return np.array(ws)


@right("perceptron")
def batch(X, y):
    Z = np.column_stack([np.ones(len(y)), X]) * y.reshape(-1, 1)
    path = [np.zeros(Z.shape[1])]
    while len(path) < 2000:
        missed = Z[Z @ path[-1] <= 0]
        if len(missed) == 0:
            break
        path.append(path[-1] + 0.5 * missed.sum(axis=0))
    return path


@right("perceptron")
def columns_from_ones(X, y):
    N, D = X.shape
    w = np.ones((D + 1, 1))
    for _ in range(1000):
        for n in range(N):
            x = np.vstack([[1.0], X[n].reshape(D, 1)])
            if y[n] * (w.T @ x).item() <= 0:
                w = w + y[n] * x
    return w


@right("perceptron")
def picks_any_mistake_and_yields_pairs(X, y):
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(5000):
        bad = [i for i in range(len(y)) if y[i] * (X[i] @ w + b) <= 0]
        if not bad:
            return
        i = random.choice(bad)
        w, b = w + y[i] * X[i], b + y[i]
        yield w, b


@right("perceptron")
def records_every_visit(X, y):
    X1 = np.c_[np.ones(len(X)), X]
    w = np.zeros(X1.shape[1])
    log = []
    for _ in range(200):
        errors = 0
        for n, x in enumerate(X1):
            if y[n] * x.dot(w) <= 0:
                w += y[n] * x
                errors += 1
            log.append(w.copy())
        if errors == 0:
            break
    return log


@right("perceptron")
def records_every_pass(X, y):
    X1 = np.c_[np.ones(len(X)), X]
    w = np.zeros(X1.shape[1])
    per_epoch = [w]
    while len(per_epoch) <= 500 and np.any(y * (X1 @ w) <= 0):
        for x, t in zip(X1, y, strict=True):
            if t * (x @ w) <= 0:
                w = w + t * x
        per_epoch.append(w)
    return per_epoch


@wrong("perceptron", "the test is < and not ≤, so it never leaves zero")
def strict_test(X, y):
    A = np.c_[np.ones(len(X)), X]
    w = np.zeros(A.shape[1])
    for _ in range(100):
        for i in range(len(A)):
            if y[i] * np.dot(w, A[i]) < 0:
                w += y[i] * A[i]
    return w


@wrong("perceptron", "the update is subtracted")
def subtracts(X, y):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(30):
        for x, t in zip(X, y, strict=True):
            if t * (w @ x + b) <= 0:
                w, b = w - t * x, b - t
                yield w, b


@wrong("perceptron", "the bias never learns")
def frozen_bias(X, y):
    weights = np.zeros(X.shape[1])
    bias = 0
    for _ in range(100):
        for i, point in enumerate(X):
            if (point @ weights + bias) * y[i] <= 0:
                weights += point * y[i]
    return weights, bias


@wrong("perceptron", "it stops after one pass")
def one_pass(X, y):
    steps = [np.zeros(X.shape[1] + 1)]
    for i in range(len(y)):
        x = np.append(X[i], 1)
        if y[i] * (steps[-1] @ x) <= 0:
            steps.append(steps[-1] + y[i] * x)
    return steps


@wrong("perceptron", "the update is outside the if, so every point makes one")
def always_updates(X, y):
    A = np.insert(X, 0, 1, axis=1)
    w = np.zeros(A.shape[1])
    for _ in range(50):
        mistakes = 0
        for a, t in zip(A, y, strict=True):
            if t * (a @ w) <= 0:
                mistakes += 1
            w = w + t * a
            yield w
        if mistakes == 0:
            break


@wrong("perceptron", "it predicts 0 or 1, and compares that with labels of ±1")
def step_function(X, y):
    w = np.zeros(X.shape[1] + 1)
    history = [w.copy()]
    for _ in range(40):
        for i in range(len(X)):
            out = 1 if w[0] + X[i] @ w[1:] > 0 else 0
            if out != y[i]:
                w[0] += y[i]
                w[1:] += y[i] * X[i]
                history.append(w.copy())
    return history


@wrong("perceptron", "the loop leaves out the first point")
def counts_from_one(X, y):
    A = np.c_[np.ones(len(X)), X]
    w = np.zeros(A.shape[1])
    for _ in range(300):
        for i in range(1, len(A)):
            if y[i] * (A[i] @ w) <= 0:
                w = w + y[i] * A[i]
                yield w


@wrong("perceptron", "the bias grows by 1 at each mistake, whatever the label")
def bias_only_grows(X, y):
    w, b = np.zeros(X.shape[1]), 0.0
    out = []
    for _ in range(60):
        for n in range(len(y)):
            if y[n] * (X[n] @ w + b) <= 0:
                w = w + y[n] * X[n]
                b = b + 1
                out.append(np.r_[b, w])
    return out


@wrong("perceptron", "the points are shuffled without their labels")
def shuffles_points_alone(X, y):
    rng = np.random.default_rng(0)
    A = np.c_[X, np.ones(len(X))]
    w = np.zeros(A.shape[1])
    for _ in range(50):
        rng.shuffle(A)
        for a, t in zip(A, y, strict=True):
            if t * (a @ w) <= 0:
                w += t * a
    return w


@wrong("perceptron", "it crashes: the weights have room for a bias, and the points have no 1")
def no_ones(X, y):
    w = np.zeros(X.shape[1] + 1)
    for _ in range(100):
        for i in range(len(X)):
            if y[i] * np.dot(w, X[i]) <= 0:
                w += y[i] * X[i]
    return w
