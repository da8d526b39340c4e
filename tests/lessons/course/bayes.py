"""What the chapter on Gaussians says, against SciPy's densities and scikit-learn's LDA."""

import numpy as np
from pytest import approx
from scipy.special import expit
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from tests.lessons.evidence import Claims, Shown, score

CLAIMS = Claims()
W = "w0 w1 w2"


def pooled(s):
    return np.average(s.covariances(), axis=0, weights=np.bincount(s.y))


def logs(s, places, *, shared):
    """ln(density × prior), a row for each class."""
    covariances = [pooled(s)] * 2 if shared else s.covariances()
    priors = np.bincount(s.y) / len(s.y)
    moments = zip(s.means(), covariances, priors, strict=True)
    return np.array([multivariate_normal(m, c).logpdf(places) + np.log(p) for m, c, p in moments])


def along_the_slice(s):
    first, second = s.means()
    return first + np.outer(np.linspace(-1, 3, 81), second - first)


@CLAIMS.of("learn-bayes/verdict", "of 569 wrong", "midway between the means", "are commoner")
def verdict(s):
    w = np.linalg.solve(pooled(s), np.diff(s.means(), axis=0)[0])
    called = (s.X - s.means().mean(axis=0)) @ w > 0
    assert len(s.y) == 569 and s["errors"] == (called != s.y).sum()
    assert s.scene.classes[0] == "benign" and s.y.mean() < 0.5


@CLAIMS.of("learn-bayes/bells", "its hill stretches after it")
def bells(s):
    points = s.scene.points.copy()
    points[np.flatnonzero(s.y == 1)[0], :2] = -4.5, 4
    before, after = (each.mark("ellipse 1") for each in (s, Shown(s.scene.replace(points=points))))
    assert np.ptp(after[:, 0]) > np.ptp(before[:, 0])


@CLAIMS.of("learn-bayes/rule", "its share of their total", "divide by the total")
def rule(*shown):
    for s in shown:
        heights = np.exp(logs(s, s.knobs["probe"], shared=False))
        assert s["posterior_1"] == approx(heights[1] / heights.sum())


@CLAIMS.of("learn-bayes/conic", "B is a narrow hill")
def conic(s):
    wide, narrow = map(np.linalg.eigvalsh, s.covariances())
    assert narrow.max() < wide.min()


@CLAIMS.of("learn-bayes/logs", "becomes a parabola", "crosses 0 twice")
def parabolas(s):
    a, b = logs(s, along_the_slice(s), shared=False)
    assert np.diff([a, b], 3) == approx(0, abs=1e-9)
    assert np.count_nonzero(np.diff(b > a)) == 2


@CLAIMS.of("learn-bayes/shared", "take the same width", "is straight")
def shared(_, s):
    places = along_the_slice(s)
    a, b = logs(s, places, shared=True)
    assert np.diff(a, 2) == approx(np.diff(b, 2)) and b - a == approx(score(s[W], places))


@CLAIMS.of("learn-bayes/cancel", "all three cancel", "Fisher’s direction", "midway between")
def cancel(s):
    x, a, b = np.arange(-3, 4), -1, 2.5
    assert np.diff((x - a) ** 2 / 2 - (x - b) ** 2 / 2) == approx(b - a)
    assert s["q11 q12 q22"] == approx(0)
    assert s["w1 w2"] == approx(np.linalg.solve(pooled(s), np.diff(s.means(), axis=0)[0]))
    fisher = Shown(s.scene.replace(lab="fisher", knobs={}))["w1 w2"]
    assert s["w1 w2"] == approx(len(s.y) * fisher)
    assert s.y.mean() == 0.5 and score(s[W], s.means().mean(axis=0)) == approx(0, abs=1e-9)


@CLAIMS.of("learn-bayes/lda", "equal priors", "round hills of width 1")
def lda(s):
    assert s.y.mean() == 0.5 and s.covariances() == approx(np.array([np.eye(2)] * 2))


@CLAIMS.of("learn-bayes/prior", "B now wins")
def prior(s):
    assert s["posterior_1"] > 0.5 and s.turned(prior=0.15)["w1 w2"] == approx(s["w1 w2"])


@CLAIMS.of("learn-bayes/sigmoid", "times as high as A’s")
def sigmoid(s):
    a, b = logs(s, s.knobs["probe"], shared=True)
    assert score(s[W], s.knobs["probe"]) == approx(b - a)
    assert s["posterior_1"] == approx(expit(b - a))


@CLAIMS.of("learn-bayes/recap", "is malignant with a chance of")
def recap(s):
    peer = LinearDiscriminantAnalysis(solver="lsqr").fit(s.X, s.y)
    assert s.scene.classes[1] == "malignant"
    assert s["posterior_1"] == approx(peer.predict_proba([s.knobs["probe"]])[0, 1])
