"""Each shipped exercise, solved from its scene alone with none of the playground's maths.

A solver gives the right answer, and then the answers that its named slips would lead to.
"""

from itertools import product
from math import comb, log

import numpy as np
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from tests.labs.tables import split

SOLVERS = {}


def solves(*ids):
    def register(solver):
        SOLVERS.update(dict.fromkeys(ids, solver))
        return solver

    return register


class Given:
    def __init__(self, scene):
        self.scene, self.points, self.knobs = scene, scene.points.tolist(), scene.knobs
        self.X, self.y = scene.points[:, :2], scene.points[:, 2].astype(int)
        self.t, self.Z = 2 * self.y - 1, np.column_stack([np.ones(len(self.X)), self.X])
        self.A, self.B = self.X[self.y == 0], self.X[self.y == 1]
        self.w = np.array(self.knobs.get("weights") or self.knobs.get("start") or [0.0] * 3)
        self.x = np.array(self.knobs.get("probe") or [0.0, 0.0])
        self.g = self.w[0] + self.w[1:] @ self.x

    def widest(self, Z=None):
        fit = SVC(kernel="linear", C=1e6, tol=1e-9).fit(self.X if Z is None else Z, self.y)
        return np.append(fit.intercept_, fit.coef_), fit

    def separable(self, Z):
        rows = -self.t[:, None] * Z
        return linprog(0 * Z[0], rows, -np.ones(len(Z)), bounds=(None, None)).success

    def scatter(self):
        return sum(len(X) * np.cov(X.T, bias=True) for X in (self.A, self.B))

    def lda(self):
        a, b = self.A.mean(axis=0), self.B.mean(axis=0)
        w = np.linalg.solve(self.scatter() / len(self.X), b - a)
        return np.array([-w @ (a + b) / 2, *w])


def knobs(**values):
    return {"knobs": {name: np.asarray(value).tolist() for name, value in values.items()}}


@solves("score")
def score(s):
    return [s.g], [s.g - s.w[0]]


@solves("side")
def side(s):
    return (int(np.sign(s.g)) + 1,)


@solves("normal")
def normal(s):
    return 7 * s.w[1:], [s.w[2], -s.w[1]], [-s.w[2], s.w[1]]


@solves("distance")
def distance(s):
    length = np.hypot(*s.w[1:])
    return [s.g / length], [s.g], [(s.g - s.w[0]) / length]


@solves("foot")
def foot(s):
    step = s.g * s.w[1:] / (s.w[1:] @ s.w[1:])
    return s.x - step, s.x + step


@solves("penguins", "widest")
def through_the_gap(s):
    (bias, *w), _ = s.widest()
    nearest = -bias * np.array(w) / np.dot(w, w)
    return (knobs(ends=[*nearest, *(nearest + np.array([w[1], -w[0]]))]),)


@solves("turn")
def turn(s):
    return (knobs(weights=s.widest()[0]),)


@solves("wrong")
def wrong(s):
    assert (s.Z @ s.w != 0).all()
    return (np.flatnonzero(s.t * (s.Z @ s.w) < 0).tolist(),)


@solves("update")
def update(s):
    [row] = np.flatnonzero(s.t * (s.Z @ s.w) <= 0)
    change = s.t[row] * s.Z[row]
    return s.w + change, s.w + change * [0, 1, 1], s.w - change


@solves("criterion")
def criterion(s):
    margins = s.t * (s.Z @ s.w)
    return [-margins[margins <= 0].sum()], [(margins <= 0).sum()]


def perceptron_run(s):
    w, updates = np.zeros(3), 0
    for signed in np.tile(s.t[:, None] * s.Z, (20, 1)):
        if signed @ w <= 0:
            w, updates = w + signed, updates + 1
    return w, updates


@solves("run")
def run(s):
    return ([perceptron_run(s)[1]],)


@solves("run-2")
def last_weights(s):
    return (perceptron_run(s)[0],)


@solves("ends")
def ends(s):
    return (0 if s.separable(s.Z) else 1,)


@solves("cycle")
def cycle(_):
    return ({"points": [[a, b, int(a != b)] for a, b in product((0, 3), repeat=2)]},)


@solves("means")
def means(s):
    return [s.A[:, 0].mean(), s.B[:, 0].mean()], [s.A[:, 0].sum(), s.B[:, 0].sum()]


@solves("scatter", "scatter-2")
def scatter(s):
    return [((s.A[:, 0] - s.A[:, 0].mean()) ** 2).sum()], [s.A[:, 0].var()]


@solves("fisher-j")
def fisher_j(s):
    gap = (s.B[:, 0].mean() - s.A[:, 0].mean()) ** 2
    return [gap / s.scatter()[0, 0]], [gap / (s.A[:, 0].var() + s.B[:, 0].var())]


@solves("fisher-w")
def fisher_w(s):
    return s.lda()[1:], s.B.mean(axis=0) - s.A.mean(axis=0)


@solves("axis")
def axis(s):
    return (knobs(angle=np.degrees(np.arctan2(*s.lda()[:0:-1])) % 360),)


@solves("lda")
def lda(s):
    return s.lda(), s.lda() * [0, 1, 1]


@solves("posterior")
def posterior(s):
    odds = s.lda() @ [1, 0, 1]
    return [expit(odds)], [expit(-odds)], [odds]


@solves("conic")
def conic(s):
    assert (np.linalg.eigvalsh(np.cov(s.A.T) - np.cov(s.B.T)) > 0).all()
    return (1,)


@solves("prior")
def prior(s):
    return (knobs(prior=expit(-0.3 - s.lda() @ [1, *s.x])),)


@solves("loss")
def loss(s):
    return [len(s.X) * log(2)], [log(2)], [len(s.X) * log(2, 10)]


@solves("descent")
def descent(s):
    return (s.y - 0.5) @ s.Z / len(s.Z), (s.y - 0.5) @ s.Z


@solves("threshold")
def threshold(s):
    chances = LogisticRegression(C=np.inf, tol=1e-9).fit(s.X, s.y).predict_proba(s.B)[:, 1]
    return (knobs(threshold=np.floor(100 * chances.min()) / 100),)


@solves("count-pairs")
def count_pairs(s):
    K = s.y.max() + 1
    return [comb(K, 2)], [K], [K * (K - 1)]


@solves("tie")
def tie(s):
    lines = []
    for i, j in ((0, 1), (1, 2), (0, 2)):
        rows = np.isin(s.y, (i, j))
        lines.append(np.linalg.lstsq(s.Z[rows], 2.0 * (s.y[rows] == j) - 1)[0])
    pairs = [np.delete(lines, k, axis=0) for k in range(3)]
    return (knobs(probe=np.mean([np.linalg.solve(p[:, 1:], -p[:, 0]) for p in pairs], axis=0)),)


@solves("convex")
def convex(s):
    return ({"points": [*s.points, [*s.A.mean(axis=0), 2]]},)


@solves("crossings")
def crossings(s):
    c, b, a = s.knobs["parabola_weights"]
    return (
        np.sort(np.roots([a, b, c])),
        np.sort(np.roots([a, -b, c])),
        np.sort(np.roots([a, b, c]))[::-1],
    )


@solves("map")
def which_map(s):
    heights = s.X.prod(axis=1), (s.X**2).sum(axis=1), np.ones(len(s.X))
    [works] = np.flatnonzero([s.separable(np.column_stack([s.Z, h])) for h in heights])
    return (int(works),)


@solves("tilt")
def tilt(s):
    return (knobs(bowl_weights=s.widest(np.column_stack([s.X, (s.X**2).sum(axis=1)]))[0]),)


@solves("count-weights")
def count_weights(s):
    degree = s.knobs["degree"]
    terms = sum(i + j <= degree for i, j in product(range(degree + 1), repeat=2))
    return [terms], [terms - 1], [2 * degree + 1]


@solves("degree")
def best_degree(s):
    held = np.zeros(len(s.y), dtype=bool)
    for members in (np.flatnonzero(s.y == k) for k in (0, 1)):
        held[[members[4 * i + (-1 - i) % 4] for i in range(len(members) // 4)]] = True

    def misses(degree):
        powers = [p for p in product(range(degree + 1), repeat=2) if sum(p) <= degree]
        Z = np.column_stack([((s.X / 4) ** p).prod(axis=1) for p in powers])
        return np.sum(s.t[held] * (Z[held] @ np.linalg.lstsq(Z[~held], s.t[~held])[0]) < 0)

    return (knobs(degree=min(range(1, 7), key=misses)),)


@solves("support", "support-2")
def support(s):
    w, _ = s.widest()
    return (np.flatnonzero(s.t * (s.Z @ w) < 1 + 1e-4).tolist(),)


@solves("margin")
def margin(s):
    half = 1 / np.hypot(*s.widest()[0][1:])
    return [half], [2 * half]


@solves("multiplier")
def multiplier(s):
    alpha = abs(s.widest()[1].dual_coef_[0, 0])
    return [alpha], [alpha / 2]


@solves("far")
def far(s):
    near = s.X[:, 0] < 2
    turns = []
    for fit in (
        lambda rows: np.linalg.lstsq(s.Z[rows], s.t[rows])[0][1:],
        lambda rows: LogisticRegression(C=np.inf).fit(s.X[rows], s.y[rows]).coef_[0],
    ):
        turns.append(abs(np.angle(fit(near) @ [1, 1j] / (fit(near | True) @ [1, 1j]), True)))
    [pulled] = np.flatnonzero(np.array(turns) > 5)
    return (int(pulled),)


@solves("fool")
def fool(s):
    return ({"points": [*s.points, [4, 2, 1], [2, 4, 1], [4.5, 4.5, 1]]},)


@solves("rescore")
def rescore(s):
    X, y, train, _ = split(s.scene)
    rows, w, updated = np.column_stack([np.ones(len(X)), X]), np.zeros(10), []
    for n in np.tile(train, 3):
        if len(updated) < s.scene.step and (2 * y[n] - 1) * (w @ rows[n]) <= 0:
            w += (2 * y[n] - 1) * rows[n]
            updated.append(n)
    assert y[updated[-1]] == 1
    after = w @ rows[updated[-1]]
    return [after], [after - 1]


@solves("confusion")
def confusion(s):
    X, y, train, held = split(s.scene)
    right = LinearDiscriminantAnalysis().fit(X[train], y[train]).score(X[held], y[held])
    return [1 - right], [right]


@solves("count-parameters")
def count_parameters(s):
    D = s.knobs["columns"]
    covariance = D + comb(D, 2)
    shared = 3 * D + covariance + 2
    return [shared], [shared + 1], [shared + 2 * covariance]


@solves("coins")
def coins(s):
    return (knobs(columns=s.knobs["rows"] - 1),)
