import numpy as np
import scipy.linalg
from scipy.special import expit

from . import right, wrong


def sigma(a):
    return 1.0 / (1.0 + np.exp(-a))


def design(X):
    return np.concatenate([np.ones((X.shape[0], 1)), X], axis=1)


@right("irls")
def newton_with_its_start(X, y):
    Phi = design(X)
    w = np.zeros(Phi.shape[1])
    history = [w]
    for _ in range(8):
        p = sigma(Phi @ w)
        R = np.diag(p * (1 - p))
        w = w - np.linalg.inv(Phi.T @ R @ Phi) @ Phi.T @ (p - y)
        history.append(w)
    return history


@right("irls")
def working_response(X, y):
    A = np.c_[X, np.ones(len(X))]
    beta = np.zeros(A.shape[1])
    for _ in range(25):
        eta = A @ beta
        mu = np.clip(expit(eta), 1e-10, 1 - 1e-10)
        root = np.sqrt(mu * (1 - mu))
        z = eta + (y - mu) / root**2
        new = np.linalg.lstsq(A * root[:, None], z * root, rcond=None)[0]
        if np.max(np.abs(new - beta)) < 1e-6:
            break
        beta = new
    return new


@right("irls")
def means_in_place(X, y):
    A, n = design(X), len(y)
    w = np.zeros(A.shape[1])
    for _ in range(30):
        p = expit(A @ w)
        g = A.T @ (p - y) / n
        if np.linalg.norm(g) < 1e-8:
            return
        w -= scipy.linalg.solve((A.T * p * (1 - p)) @ A / n, g, assume_a="sym")
        yield w


@right("irls")
def matrices_three_steps(X, y):
    F, t = np.matrix(design(X)), np.matrix(y).T
    w = np.matrix(np.zeros(F.shape[1])).T
    for _ in range(3):
        p = sigma(F * w)
        R = np.diagflat(np.multiply(p, 1 - p))
        w = (F.T * R * F).I * F.T * (R * F * w - (p - t))
    return w


class Newton:
    def __init__(self, X, y):
        self.points = list(zip(design(X), y, strict=True))
        self.w = np.random.default_rng(7).uniform(-0.01, 0.01, X.shape[1] + 1)

    def step(self):
        score, information = 0, 0
        for x, t in self.points:
            p = expit(self.w.dot(x))
            score += (t - p) * x
            information += p * (1 - p) * np.outer(x, x)
        self.w = self.w + np.linalg.pinv(information).dot(score)
        return self.w[1:], self.w[0]


@right("irls")
def class_from_a_random_start(X, y):
    solver = Newton(X, y)
    return [solver.step() for _ in range(7)]


@right("irls")
def columns_with_a_tiny_ridge(X, y):
    A, t = design(X), y[:, np.newaxis]
    w = np.zeros((A.shape[1], 1))
    steps = []
    for _ in range(15):
        p = expit(A @ w)
        H = A.T @ (p * (1 - p) * A) + 1e-9 * np.eye(len(w))
        w = w - np.linalg.solve(H, A.T @ (p - t))
        steps.append(w)
    return np.array(steps)


@wrong("irls", "the Hessian has no weights")
def unweighted(X, y):
    Phi = design(X)
    ws = [np.zeros(Phi.shape[1])]
    for _ in range(20):
        ws.append(ws[-1] - np.linalg.solve(Phi.T @ Phi, Phi.T @ (sigma(Phi @ ws[-1]) - y)))
    return ws


@wrong("irls", "the Hessian's weights are worked out once, before the loop")
def stale_weights(X, y):
    A = np.c_[X, np.ones(len(X))]
    w = np.zeros(A.shape[1])
    R = np.diag(expit(A @ w) * (1 - expit(A @ w)))
    for _ in range(10):
        w -= np.linalg.inv(A.T @ R @ A) @ (A.T @ (expit(A @ w) - y))
        yield w


@wrong("irls", "the gradient is a mean, and the Hessian a sum")
def mean_over_sum(X, y):
    A = design(X)
    theta = np.zeros(A.shape[1])
    for _ in range(10):
        h = sigma(A.dot(theta))
        gradient = A.T.dot(h - y) / len(y)
        hessian = A.T.dot(np.diag(h * (1 - h))).dot(A)
        theta = theta - np.linalg.solve(hessian, gradient)
    return theta


@wrong("irls", "the Newton step is added, not subtracted")
def wrong_way(X, y):
    A = design(X)
    w = np.zeros(A.shape[1])
    for _ in range(3):
        p = expit(A @ w)
        w = w + np.linalg.pinv((A.T * (p - p**2)) @ A) @ A.T @ (p - y)
        yield w[1:], w[0]


@wrong("irls", "the working response is not divided by the weights")
def undivided_response(X, y):
    A = design(X)
    beta, betas = np.zeros(A.shape[1]), []
    for _ in range(12):
        mu = expit(A @ beta)
        W = np.diag(mu * (1 - mu))
        z = A @ beta + (y - mu)
        beta = np.linalg.solve(A.T @ W @ A, A.T @ W @ z)
        betas.append(beta)
    return betas


@wrong("irls", "it divides the gradient by the Hessian's diagonal")
def diagonal_only(X, y):
    A = design(X)
    w = np.zeros(A.shape[1])
    for _ in range(6):
        p = expit(A @ w)
        w = w - ((p - y) @ A) / ((p * (1 - p)) @ A**2)
        yield w


@wrong("irls", "the step replaces the weights, and is not added to them")
def keeps_only_the_step(X, y):
    A = design(X)
    w = np.zeros(A.shape[1])
    for _ in range(6):
        p = expit(A @ w)
        w = np.linalg.solve((A.T * p * (1 - p)) @ A, A.T @ (y - p))
    return w


@wrong("irls", "least squares is given the weights, not their square roots")
def weights_squared(X, y):
    A = design(X)
    path = [np.zeros(A.shape[1])]
    for _ in range(5):
        p = np.clip(expit(A @ path[-1]), 1e-9, 1 - 1e-9)
        r = p * (1 - p)
        z = A @ path[-1] - (p - y) / r
        path.append(scipy.linalg.lstsq(r[:, None] * A, r * z)[0])
    return path


@wrong("irls", "it crashes: the weights come from the labels, so the Hessian is zero")
def labels_for_probabilities(X, y):
    Phi = design(X)
    w = np.zeros(Phi.shape[1])
    for _ in range(10):
        R = np.diag(y * (1 - y))
        w = w - np.linalg.inv(Phi.T @ R @ Phi) @ Phi.T @ (sigma(Phi @ w) - y)
    return w


@wrong("irls", "it returns None: the weights are printed")
def prints_its_answer(X, y):
    A = design(X)
    w = np.zeros(A.shape[1])
    for _ in range(6):
        p = sigma(A @ w)
        w -= np.linalg.solve((A.T * p * (1 - p)) @ A, A.T @ (p - y))
    print("final weights:", w)
