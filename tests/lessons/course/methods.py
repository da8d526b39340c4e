"""What the chapter on choosing a method says, against scikit-learn and plain least squares."""

import numpy as np
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from tests.labs.helpers import frame_of, points_of
from tests.lessons.evidence import Claims, degrees_between, score

CLAIMS = Claims()


def held_out(s):
    """Of each four points of a class, the last, then the third, and so on round."""
    held = np.zeros(len(s.y), dtype=bool)
    for k in np.unique(s.y):
        rows = np.flatnonzero(s.y == k)
        held[[rows[4 * four + 3 - four % 4] for four in range(len(rows) // 4)]] = True
    return held


def misses(s, peer):
    """Among the training points, and among the held-out ones."""
    held = held_out(s)
    wrong = peer.fit(s.X[~held], s.y[~held]).predict(s.X) != s.y
    return wrong[~held].sum(), wrong[held].sum()


def islands(s):
    return SVC(C=s.knobs["C"], gamma=0.5 / s.knobs["width"] ** 2)


@CLAIMS.of("learn-methods/perfect", "its training error is", "A plain line does better")
def perfect(s):
    assert misses(s, islands(s)) == (0, 6)
    assert s["training_error held_out_error"] == approx([0, 0.3])
    assert misses(s, LogisticRegression(C=np.inf))[1] < 6


@CLAIMS.of("learn-methods/squares", "one Newton step", "nearly agrees")
def squares(s):
    Z, t = s.augmented[~held_out(s)], s.t[~held_out(s)]
    start = np.array([3.0, -1, 2])
    after = start - np.linalg.solve(2 * Z.T @ Z, 2 * Z.T @ (Z @ start - t))
    assert score(after, s.mark("least_squares")) == approx(0, abs=1e-9)
    assert degrees_between(s.mark("least_squares"), s.mark("logistic")) < 10


@CLAIMS.of("learn-methods/losses", "*less* right", "only least squares swings back")
def losses(s):
    cluster = np.linalg.norm(s.X - s.mark("cluster").mean(axis=0), axis=1) < 1.2
    fitted = ~held_out(s)
    pulled, free = (s.least_squares(s.t, rows) for rows in (fitted, fitted & ~cluster))
    assert s.y[cluster].all() and s.X[cluster].std(axis=0).max() < 0.6
    assert 0 < score(pulled, s.X[cluster]).mean() < score(free, s.X[cluster]).mean()
    home = s.dragged("cluster", s.X[(s.y == 1) & ~cluster].mean(axis=0))
    turns = [degrees_between(s.mark(name), home.mark(name)) for name in s.knobs["methods"]]
    assert turns[0] > 15 and turns[0] > 3 * max(turns[1:])


@CLAIMS.of("learn-methods/judge", "about as well", "60 boxed points", "one or two mistakes")
def judge(s):
    peers = LinearDiscriminantAnalysis(), LogisticRegression(C=np.inf), SVC(kernel="linear")
    counts = [misses(s, peer)[1] for peer in peers]
    shown = s["shared_held_out_error logistic_held_out_error svm_held_out_error"]
    assert held_out(s).sum() == 60 and 60 * shown == approx(counts) and np.ptp(counts) <= 2


@CLAIMS.of("learn-methods/flatter", "60 training points right", "6 of the 20")
def flatter(s):
    assert np.bincount(held_out(s)).tolist() == [60, 20] and misses(s, islands(s)) == (0, 6)


@CLAIMS.of("learn-methods/price", "far from bell-shaped")
def price(s):
    bells, direct = misses(s, LinearDiscriminantAnalysis()), misses(s, LogisticRegression(C=np.inf))
    assert bells[1] > 3 * direct[1]


@CLAIMS.of("learn-methods/few", "With six points, LDA leads", "does worst", "the three are level")
def few(s):
    marks = frame_of(s.scene).companion["data"]
    lda, logistic, qda = (points_of(marks, name) for name in ("shared", "logistic", "separate"))
    assert np.exp(lda[0, 0]) == approx(6) and lda[0, 1] < logistic[0, 1] < qda[0, 1]
    assert np.ptp([lda[-1, 1], logistic[-1, 1], qda[-1, 1]]) < 0.01


@CLAIMS.of("learn-methods/real", "84 held-out", "LDA misses two", "QDA misses one", "six more")
def real(s):
    assert held_out(s).sum() == 84 and s["separate_parameters"] - s["shared_parameters"] == 2 * 3
    assert misses(s, LinearDiscriminantAnalysis())[1] == 2
    assert misses(s, QuadraticDiscriminantAnalysis())[1] == 1
    assert 84 * s["shared_held_out_error separate_held_out_error"] == approx([2, 1])
