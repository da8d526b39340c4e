import math

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.stats import multivariate_normal

from . import right, wrong


@right("lda")
def as_in_the_book(X, y):
    N1, N2 = np.sum(y == 1), np.sum(y == 0)
    mu1, mu2 = X[y == 1].mean(axis=0), X[y == 0].mean(axis=0)
    S1 = (X[y == 1] - mu1).T @ (X[y == 1] - mu1) / N1
    S2 = (X[y == 0] - mu2).T @ (X[y == 0] - mu2) / N2
    P = np.linalg.inv((N1 * S1 + N2 * S2) / (N1 + N2))
    w0 = -0.5 * mu1 @ P @ mu1 + 0.5 * mu2 @ P @ mu2 + np.log(N1 / N2)
    return np.concatenate([[w0], P @ (mu1 - mu2)])


@right("lda")
def unbiased_pair(X, y):
    a, b = X[y == 0], X[y == 1]
    pooled = ((len(a) - 1) * np.cov(a.T) + (len(b) - 1) * np.cov(b.T)) / (len(X) - 2)
    w = np.linalg.solve(np.atleast_2d(pooled), b.mean(0) - a.mean(0))
    return w, math.log(len(b) / len(a)) - w @ (a.mean(0) + b.mean(0)) / 2


class GaussianClassifier:
    def __init__(self, X, y):
        self.priors = np.bincount(y.astype(int)) / len(y)
        self.means = np.stack([X[y == k].mean(axis=0) for k in range(2)])
        residuals = X - self.means[y.astype(int)]
        self.factor = cho_factor(residuals.T @ residuals / len(y))

    def discriminant(self, k):
        slope = cho_solve(self.factor, self.means[k])
        return np.append(slope, np.log(self.priors[k]) - slope @ self.means[k] / 2)


@right("lda")
def one_discriminant_less_the_other(X, y):
    model = GaussianClassifier(X, y)
    return model.discriminant(1) - model.discriminant(0)


@right("lda")
def columns_and_loops(X, y):
    n, d = X.shape
    sums, counts = [np.zeros((d, 1)), np.zeros((d, 1))], [0, 0]
    for i in range(n):
        sums[int(y[i])] += X[[i]].T
        counts[int(y[i])] += 1
    mu = [sums[0] / counts[0], sums[1] / counts[1]]
    sigma = np.zeros((d, d))
    for i in range(n):
        e = X[[i]].T - mu[int(y[i])]
        sigma += e @ e.T / n
    w = np.linalg.pinv(sigma) @ (mu[1] - mu[0])
    b = -0.5 * w.T @ (mu[0] + mu[1]) + np.log(counts[1]) - np.log(counts[0])
    return w, b


@right("lda")
def reads_off_the_log_odds(X, y):
    m0, m1, prior = X[y == 0].mean(0), X[y == 1].mean(0), y.mean()
    X[y == 0] -= m0
    X[y == 1] -= m1
    cov = X.T @ X / len(X)

    def log_odds(x):
        one = multivariate_normal(m1, cov).logpdf(x) + np.log(prior)
        return one - multivariate_normal(m0, cov).logpdf(x) - np.log(1 - prior)

    bias = log_odds(np.zeros(len(cov)))
    return [bias] + [log_odds(e) - bias for e in np.eye(len(cov))]


@wrong("lda", "the priors are forgotten")
def no_priors(X, y):
    m0, m1 = X[y == 0].mean(0), X[y == 1].mean(0)
    R = np.vstack((X[y == 0] - m0, X[y == 1] - m1))
    w = np.linalg.solve(R.T @ R / (len(X) - 2), m1 - m0)
    return w, -0.5 * (m0 + m1) @ w


@wrong("lda", "the ratio of the priors is upside down")
def priors_swapped(X, y):
    p = np.mean(y)
    mu = np.array([X[y == c].mean(axis=0) for c in [0, 1]])
    Z = X - mu[y.astype(int)]
    beta = np.linalg.inv(Z.T @ Z / y.size) @ (mu[1] - mu[0])
    return np.r_[np.log((1 - p) / p) - beta @ mu.sum(0) / 2, beta]


@wrong("lda", "the scatter is never divided by the number of points")
def scatter_for_covariance(X, y):
    A, B = X[y == 1], X[y == 0]
    Sigma = sum(np.outer(x - G.mean(0), x - G.mean(0)) for G in (A, B) for x in G)
    w = np.linalg.solve(Sigma, A.mean(0) - B.mean(0))
    return [*w, -w.dot(A.mean(0) + B.mean(0)) / 2 + math.log(len(A) / len(B))]


@wrong("lda", "it uses the covariance of all the points, not that within the classes")
def total_covariance(X, y):
    precision = np.linalg.inv(np.atleast_2d(np.cov(X.T)))
    m0, m1 = X[y == 0].mean(0), X[y == 1].mean(0)
    b = (m0 @ precision @ m0 - m1 @ precision @ m1) / 2 + np.log(y.mean() / (1 - y.mean()))
    return precision @ (m1 - m0), b


@wrong("lda", "the two covariances are averaged without regard to the classes' sizes")
def plain_average(X, y):
    zeros, ones = X[y == 0], X[y == 1]
    C = np.atleast_2d(np.cov(zeros.T, bias=True) + np.cov(ones.T, bias=True)) / 2
    w = np.linalg.solve(C, ones.mean(0) - zeros.mean(0))
    middle = (ones.mean(0) + zeros.mean(0)) / 2
    return np.hstack([np.log(len(ones) / len(zeros)) - middle @ w, w])


@wrong("lda", "the half is missing from the bias")
def no_half(X, y):
    U, V = np.matrix(X[y == 1]), np.matrix(X[y == 0])
    u, v = U.mean(0), V.mean(0)
    K = (((U - u).T * (U - u) + (V - v).T * (V - v)) / len(X)).I
    return np.vstack([v * K * v.T - u * K * u.T + np.log(len(U) / len(V)), K * (u - v).T])


@wrong("lda", "the ratio of the priors is added without its logarithm")
def no_logarithm(X, y):
    m0, m1 = X[y == 0].mean(0), X[y == 1].mean(0)
    E = X - np.where(y[:, None] == 1, m1, m0)
    w = np.linalg.solve(E.T @ E / len(E), m1 - m0)
    return w, sum(y == 1) / sum(y == 0) - w @ (m1 + m0) / 2


@wrong("lda", "it crashes: np.cov takes each point for a variable")
def rows_as_variables(X, y):
    n0, n1 = sum(y == 0), sum(y == 1)
    m0, m1 = X[y == 0].mean(0), X[y == 1].mean(0)
    S = ((n0 - 1) * np.cov(X[y == 0]) + (n1 - 1) * np.cov(X[y == 1])) / (n0 + n1 - 2)
    w = np.linalg.solve(S, m1 - m0)
    return w, np.log(n1 / n0) - w @ (m0 + m1) / 2
