import math

import numpy as np
from scipy import sparse, stats
from scipy.special import expit

from . import right, wrong


@right("hessian")
def with_a_diagonal_matrix(X, y, w):
    Phi = np.hstack((np.ones((len(X), 1)), X))
    p = 1 / (1 + np.exp(-Phi @ w))
    return Phi.T @ np.diag(p * (1 - p)) @ Phi


@right("hessian")
def nested_lists(X, y, w):
    size = len(w)
    H = [[0.0] * size for _ in range(size)]
    for point in X:
        x = [1.0, *point]
        e = math.exp(-abs(sum(w[i] * x[i] for i in range(size))))
        for i in range(size):
            for j in range(size):
                H[i][j] += x[i] * x[j] * e / (1 + e) ** 2
    return H


@right("hessian")
def einsum_mean_bias_last(X, y, w):
    A = np.pad(X, ((0, 0), (0, 1)), constant_values=1)
    return np.einsum("n,ni,nj->ij", expit(A @ w) * expit(-A @ w), A, A) / len(A)


@right("hessian")
def matrix_of_blocks(X, y, w):
    r = 0.25 / np.cosh((X @ w[1:] + w[0]) / 2) ** 2
    edge = np.matrix(r) * X
    return np.bmat([[np.matrix(r.sum()), edge], [edge.T, np.matrix((X.T * r) @ X)]])


@right("hessian")
def sparse_logistic_density(X, y, w):
    A = np.c_[np.ones(len(X)), X]
    return A.T @ (sparse.diags(stats.logistic.pdf(A @ w)) @ A) / len(y)


@wrong("hessian", "it has no weights")
def gram_matrix(X, y, w):
    A = np.c_[np.ones(len(X)), X]
    return A.T.dot(A)


@wrong("hessian", "the sign is reversed")
def of_the_log_likelihood(X, y, w):
    A = np.c_[np.ones(len(X)), X]
    return sum(expit(a @ w) * (expit(a @ w) - 1) * np.outer(a, a) for a in A)


@wrong("hessian", "the weights are p, not p(1 − p)")
def weights_are_probabilities(X, y, w):
    A = np.insert(X, 0, 1, axis=1)
    return (A.T * expit(A @ w)) @ A / len(A)


@wrong("hessian", "the weights are applied on both sides, and so squared")
def weighted_twice(X, y, w):
    A = np.c_[X, np.ones(len(X))]
    p = expit(A @ w)
    B = A * (p * (1 - p))[:, None]
    return B.T @ B


@wrong("hessian", "x @ x.T of a flat vector is a number, not an outer product")
def inner_for_outer(X, y, w):
    H = np.zeros((len(w), len(w)))
    for row in X:
        x = np.append(1, row)
        p = expit(w @ x)
        H += p * (1 - p) * (x @ x.T)
    return H


@wrong("hessian", "all the rows are one list")
def shared_rows(X, y, w):
    H = [[0.0] * len(w)] * len(w)
    for point in X:
        x = [1.0, *point]
        p = expit(np.dot(w, x))
        for i in range(len(w)):
            for j in range(len(w)):
                H[i][j] += p * (1 - p) * x[i] * x[j]
    return H


@wrong("hessian", "the weights are one dot product, not one for each point")
def one_weight_for_all(X, y, w):
    A = np.c_[np.ones(len(X)), X]
    p = expit(A @ w)
    return np.dot(p, 1 - p) * A.T @ A


@wrong("hessian", "wrong shape: the bias has no row or column")
def no_bias_row(X, y, w):
    p = expit(w[0] + X @ w[1:])
    return X.T @ np.diag(p * (1 - p)) @ X
