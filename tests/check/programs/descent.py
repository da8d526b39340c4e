import math

import numpy as np
from scipy.special import expit

from . import right, wrong


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


@right("descent")
def summed_with_its_start(X, y):
    Phi = np.c_[np.ones(len(X)), X]
    history = [np.zeros(Phi.shape[1])]
    for _ in range(100):
        w = history[-1]
        history.append(w - 0.01 * Phi.T @ (sigmoid(Phi @ w) - y))
    return history


@right("descent")
def mean_and_last_pair_only(X, y, learning_rate=0.1, epochs=1000):
    m, n = X.shape
    w, b = np.zeros(n), 0
    for _ in range(epochs):
        dz = sigmoid(np.dot(X, w) + b) - y
        w -= learning_rate * np.dot(X.T, dz) / m
        b -= learning_rate * np.sum(dz) / m
    return w, b


@right("descent")
def ascent_with_lists(X, y):
    rows = [[*x, 1.0] for x in X.tolist()]
    theta = [0.0] * len(rows[0])
    for _ in range(40):
        slope = [0.0] * len(theta)
        for row, label in zip(rows, y, strict=True):
            z = sum(theta[j] * row[j] for j in range(len(row)))
            for j in range(len(row)):
                slope[j] += (label - 1 / (1 + math.exp(-z))) * row[j]
        for j in range(len(theta)):
            theta[j] += 0.003 * slope[j]
        yield theta


@right("descent")
def random_columns(X, y):
    A = np.hstack([np.ones((len(X), 1)), X])
    T = y.reshape(-1, 1)
    W = 0.01 * np.random.randn(A.shape[1], 1)  # noqa: NPY002
    trace = []
    for _ in range(250):
        W = W - 0.05 * (A.T @ (expit(A @ W) - T)) / len(A)
        trace.append(W)
    return trace


class LogisticRegression:
    def __init__(self, rate, tolerance):
        self.rate, self.tolerance, self.path = rate, tolerance, []

    def train(self, X, signs):
        Z = np.insert(X, 0, 1, axis=1) * signs[:, None]
        w = np.ones(Z.shape[1])
        for _ in range(3000):
            self.path.append(w.copy())
            gradient = -np.mean(Z * expit(-Z @ w)[:, None], axis=0)
            if np.linalg.norm(gradient) < self.tolerance:
                break
            w -= self.rate * gradient


@right("descent")
def class_with_signs_from_ones(X, y):
    model = LogisticRegression(rate=0.2, tolerance=1e-3)
    model.train(X, 2 * y - 1)
    return np.array(model.path)


@right("descent")
def matrices_few_steps(X, y):
    data = np.matrix(np.c_[np.ones(len(X)), X])
    labels = np.matrix(y).transpose()
    weights = np.matrix(np.zeros((data.shape[1], 1)))
    for _ in range(25):
        weights = weights + 0.002 * data.transpose() * (labels - sigmoid(data * weights))
    return weights


@right("descent")
def until_the_loss_settles(X, y):
    Xb = np.column_stack((X, np.ones(y.size)))
    w, previous = np.zeros(Xb.shape[1]), np.inf
    for _ in range(5000):
        p = np.clip(expit(Xb @ w), 1e-12, 1 - 1e-12)
        cost = -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
        if abs(previous - cost) < 1e-6:
            break
        w, previous = w - 0.1 * (p - y) @ Xb / y.size, cost
    return w


@wrong("descent", "it steps up the gradient")
def climbs(X, y):
    A = np.c_[np.ones(len(X)), X]
    w = np.zeros(A.shape[1])
    for _ in range(50):
        w = w + 0.01 * A.T @ (expit(A @ w) - y)
        yield w


@wrong("descent", "the weights take a mean, and the bias a sum")
def mean_and_sum(X, y):
    w, b, seen = np.zeros(X.shape[1]), 0.0, []
    for _ in range(200):
        error = sigmoid(X @ w + b) - y
        w = w - 0.05 * X.T @ error / len(y)
        b = b - 0.05 * error.sum()
        seen.append((w, b))
    return seen


@wrong("descent", "there is no bias")
def through_the_origin(X, y):
    theta = np.zeros(X.shape[1])
    for _ in range(500):
        theta -= 0.1 * X.T.dot(sigmoid(X.dot(theta)) - y) / len(y)
    return theta


@wrong("descent", "wrong shape: labels of shape (N,) are broadcast against (N, 1)")
def broadcast_labels(X, y):
    A = np.hstack([np.ones((len(X), 1)), X])
    W = np.zeros((A.shape[1], 1))
    for _ in range(100):
        W = W - 0.1 * A.T @ (sigmoid(A @ W) - y) / len(A)
    return W


@wrong("descent", "the labels are made ±1, but the formula is for 0 and 1")
def signed_labels(X, y):
    t = np.where(y > 0, 1, -1)
    A = np.c_[X, np.ones(len(X))]
    ws = [np.zeros(A.shape[1])]
    while len(ws) < 80:
        ws.append(ws[-1] - 0.02 * (expit(A @ ws[-1]) - t) @ A)
    return np.array(ws)


@wrong("descent", "the gradient is not reset between steps")
def gradient_piles_up(X, y):
    A = np.c_[np.ones(len(X)), X]
    w, grad = np.zeros(A.shape[1]), np.zeros(A.shape[1])
    for _ in range(60):
        for i in range(len(A)):
            grad += (expit(A[i] @ w) - y[i]) * A[i]
        w -= 0.01 * grad / len(A)
        yield w.copy()


@wrong("descent", "the predictions are worked out once, before the loop")
def stale_predictions(X, y):
    A = np.c_[np.ones(len(X)), X]
    w = np.zeros(A.shape[1])
    p = sigmoid(A @ w)
    result = [w]
    for _ in range(100):
        w = w - 0.1 * A.T @ (p - y) / len(y)
        result.append(w)
    return result


@wrong("descent", "it rounds the probabilities to labels before taking the error")
def hard_predictions(X, y):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(300):
        predicted = np.round(expit(X @ w + b))
        w += 0.1 * (y - predicted) @ X / len(X)
        b += 0.1 * np.mean(y - predicted)
    return w, b


@wrong("descent", "it crashes: the weights start as integers, and are changed in place")
def integer_weights(X, y):
    A = np.c_[np.ones(len(X)), X]
    w = np.array([0] * A.shape[1])
    for _ in range(100):
        w -= 0.01 * A.T @ (sigmoid(A @ w) - y)
    return w
