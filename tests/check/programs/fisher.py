import numpy as np
import scipy.linalg

from . import right, wrong


@right("fisher")
def outer_products(X, y):
    d = X.shape[1]
    means = [X[y == k].mean(axis=0) for k in (0, 1)]
    Sw = np.zeros((d, d))
    for i in range(len(X)):
        diff = X[i] - means[int(y[i])]
        Sw += np.outer(diff, diff)
    return np.linalg.inv(Sw).dot(means[1] - means[0])


@right("fisher")
def unit_length_other_way(X, y):
    A, B = X[y == 0], X[y == 1]
    scatter = (len(A) - 1) * np.cov(A.T) + (len(B) - 1) * np.cov(B.T)
    v = np.linalg.solve(np.atleast_2d(scatter), A.mean(0) - B.mean(0))
    return v / np.linalg.norm(v)


@right("fisher")
def generalised_eigenvector(X, y):
    within, between = 0, 0
    for label in np.unique(y):
        group = X[y == label]
        centred = group - group.mean(axis=0)
        shift = group.mean(axis=0) - X.mean(axis=0)
        within = within + centred.T @ centred
        between = between + len(group) * np.outer(shift, shift)
    return scipy.linalg.eigh(between, within)[1][:, -1]


@right("fisher")
def eig_of_the_product(X, y):
    m0, m1 = np.mean(X[y == 0], 0), np.mean(X[y == 1], 0)
    R = np.vstack([X[y == 0] - m0, X[y == 1] - m1])
    values, vectors = np.linalg.eig(np.linalg.pinv(R.T @ R) @ np.outer(m1 - m0, m1 - m0))
    return vectors[:, np.argmax(values.real)].real


@right("fisher")
def like_matlab(X, y):
    X1, X2 = np.matrix(X[y == 1]).T, np.matrix(X[y == 0]).T
    m1, m2 = X1.mean(1), X2.mean(1)
    S = (X1 - m1) * (X1 - m1).T + (X2 - m2) * (X2 - m2).T
    return S.I * (m1 - m2)


@right("fisher")
def pair_with_a_midpoint(X, y):
    centres = np.array([X[y == 0].mean(0), X[y == 1].mean(0)])
    spread = X - centres[y.astype(int)]
    w = np.linalg.solve(np.einsum("ni,nj->ij", spread, spread) / len(X), centres[1] - centres[0])
    return w, -w @ centres.mean(0)


@right("fisher")
def through_least_squares(X, y):
    N, N1 = len(y), y.sum()
    targets = np.where(y == 1, N / N1, -N / (N - N1))
    return np.linalg.lstsq(np.c_[np.ones(N), X], targets, rcond=None)[0]


@wrong("fisher", "it adds the two covariances, not the two scatters")
def adds_covariances(X, y):
    Sw = np.cov(X[y == 0], rowvar=False) + np.cov(X[y == 1], rowvar=False)
    return np.linalg.inv(np.atleast_2d(Sw)) @ (X[y == 1].mean(0) - X[y == 0].mean(0))


@wrong("fisher", "it is the difference of the means alone")
def joins_the_means(X, y):
    w = np.average(X[y == 1], axis=0) - np.average(X[y == 0], axis=0)
    return list(w / np.sqrt(sum(w**2)))


@wrong("fisher", "the scatter is inverted element by element")
def power_minus_one(X, y):
    a, b = X[y == 0], X[y == 1]
    S = (a - a.mean(0)).T @ (a - a.mean(0)) + (b - b.mean(0)).T @ (b - b.mean(0))
    return S**-1 @ (b.mean(0) - a.mean(0))


@wrong("fisher", "it multiplies by the scatter, not by its inverse")
def no_inverse(X, y):
    P, Q = np.matrix(X[y == 1]), np.matrix(X[y == 0])
    p, q = P.mean(0), Q.mean(0)
    return ((P - p).T * (P - p) + (Q - q).T * (Q - q)) * (p - q).T


@wrong("fisher", "the scatter is overwritten in the loop, so only the last class counts")
def last_class_only(X, y):
    mu = {}
    for c in (0, 1):
        mu[c] = X[y == c].mean(axis=0)
        Sw = (X[y == c] - mu[c]).T @ (X[y == c] - mu[c])
    return np.linalg.pinv(Sw) @ (mu[1] - mu[0])


@wrong("fisher", "it takes a row of the eigenvectors, not a column")
def eigenvector_row(X, y):
    m0, m1 = X[y == 0].mean(0), X[y == 1].mean(0)
    C = np.r_[X[y == 0] - m0, X[y == 1] - m1]
    _, vectors = scipy.linalg.eigh(np.outer(m1 - m0, m1 - m0), C.T @ C)
    return vectors[-1]


@wrong("fisher", "the points are not centred before the scatter is taken")
def uncentred(X, y):
    neg, pos = X[y == 0], X[y == 1]
    return np.linalg.solve(neg.T @ neg + pos.T @ pos, pos.mean(axis=0) - neg.mean(axis=0))


@wrong("fisher", "wrong shape: * for @ gives a matrix")
def star_for_at(X, y):
    m0, m1 = X[y == 0].mean(0), X[y == 1].mean(0)
    C = np.r_[X[y == 0] - m0, X[y == 1] - m1]
    return np.linalg.inv(C.T @ C) * (m1 - m0)


@wrong("fisher", "it gives NaN: it looks for the label −1, which no point has")
def empty_class(X, y):
    m1, m2 = X[y == 1].mean(axis=0), X[y == -1].mean(axis=0)
    S1 = (X[y == 1] - m1).T @ (X[y == 1] - m1)
    S2 = (X[y == -1] - m2).T @ (X[y == -1] - m2)
    return np.linalg.inv(S1 + S2) @ (m1 - m2)
