"""What the chapter on logistic regression says, against differences and scikit-learn."""

import numpy as np
from pytest import approx
from scipy.optimize import approx_fprime, minimize_scalar
from scipy.special import expit
from sklearn.datasets import load_breast_cancer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

from tests.lessons.evidence import Claims, score

CLAIMS = Claims()
W = "w0 w1 w2"


def chances(s, weights):
    y = expit(score(weights, s.X))
    return np.where(s.y, y, 1 - y)


def loss(s, weights):
    return -np.log(chances(s, weights)).sum()


def best(X, y):
    return LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(X, y)


def errors_of_both(X, y):
    fits = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y), best(X, y)
    return [(fit.predict(X) != y).sum() for fit in fits]


@CLAIMS.of("learn-logistic/lopsided", "114 of the tumours", "trail far to the right")
def lopsided(s):
    data = load_breast_cancer()
    X, y = data.data[:, [23, 21]], 1 - data.target
    assert len(s.y) == 114 and approx(X[::5]) == s.X and (s.y == y[::5]).all()
    benign, malignant = s.X[s.y == 0, 0], s.X[s.y == 1, 0]
    assert malignant.std() > 3 * benign.std() and malignant.mean() > np.median(malignant)
    assert s["errors"] == errors_of_both(s.X, s.y)[0]
    bells, direct = errors_of_both(X, y)
    assert bells > 1.4 * direct, "the sample must not be a lucky one"


@CLAIMS.of("learn-logistic/guess", "σ(0) = ½")
def on_the_line(s):
    assert expit(score(s[W], s.mark("irls"))) == approx(0.5)


@CLAIMS.of("learn-logistic/likelihood", "all four being what they are")
def likelihood(s):
    assert len(s.y) == 4 and s["likelihood"] == approx(chances(s, s[W]).prod())


@CLAIMS.of("learn-logistic/cost", "With 26 points", "was given a chance of")
def cost(s):
    assert s["loss"] == approx(loss(s, s[W])) == approx(-np.log(s["likelihood"]))
    assert len(s.y) == 26 and s["worst_chance"] == approx(chances(s, s[W]).min())


@CLAIMS.of("learn-logistic/lower", "under 9.5", "No line pleases every point")
def lower(s):
    peer = best(s.X, s.y)
    w = np.append(peer.intercept_, peer.coef_)
    assert loss(s, w * s.knobs["steepness"] / np.hypot(*w[1:])) < 9 and s["loss"] > 20
    assert not s.separable()


@CLAIMS.of("learn-logistic/loss", "ln 2, or 0.693")
def before_learning(s):
    assert s["gd_loss"] == approx(6 * 0.693, abs=0.001)


@CLAIMS.of("learn-logistic/slope", "Both slopes are then $y-t$")
def slope(s):
    nudge = np.array([1e-6, 0, 0])
    slopes = np.log(chances(s, s[W] - nudge) / chances(s, s[W] + nudge)) / 2e-6
    assert slopes == approx(expit(score(s[W], s.X)) - s.y, abs=1e-6)
    assert s["worst_slope"] == approx(slopes[chances(s, s[W]).argmin()])


@CLAIMS.of("learn-logistic/gradient", "(y_n-t_n)")
def gradient(s):
    errors = expit(score(s[W], s.X)) - s.y
    assert s["gradient0 gradient1 gradient2"] == approx(errors @ s.augmented)
    assert approx_fprime(s[W], lambda w: loss(s, w)) == approx(errors @ s.augmented, abs=1e-4)


@CLAIMS.of("learn-logistic/downhill", "drops quickly at first, and then crawls")
def downhill(s, *_):
    w, losses = np.zeros(3), []
    for _ in range(40):
        losses.append(loss(s, w))
        w -= 0.5 * approx_fprime(w, lambda w: loss(s, w)) / len(s.y)
    drops = -np.diff(losses)
    assert s["gd_loss"] == approx(loss(s, w)) and drops[0] > 30 * drops[-1] > 0


@CLAIMS.of("learn-logistic/curvature", "a step of −slope ÷ curvature", "and then again")
def curvature(s):
    def at(steepness):
        return loss(s, steepness * s[W] / s.knobs["steepness"])

    now, h = s.knobs["steepness"], 1e-4
    assert s["slope"] == approx((at(now + h) - at(now - h)) / (2 * h))
    assert s["curvature"] == approx((at(now + h) - 2 * at(now) + at(now - h)) / h**2, rel=1e-4)
    for _ in range(4):
        here = s.turned(steepness=now)
        now -= here["slope"] / here["curvature"]
    assert now == approx(minimize_scalar(at, bounds=(0, 5)).x, abs=0.05)


@CLAIMS.of("learn-logistic/newton", "arrives in 8 steps", "still short after 40", "a valley")
def newton(s):
    peer = best(s.X, s.y)
    assert s[W] == approx(np.append(peer.intercept_, peer.coef_), abs=1e-5)
    assert s["irls_steps gd_steps"] == approx([8, 40]) and s["gd_loss"] > s["irls_loss"] + 2
    y = expit(score(s[W], s.X))
    assert np.linalg.cond((s.augmented.T * y * (1 - y)) @ s.augmented) > 5


@CLAIMS.of("learn-logistic/diverge", "A line separates", "a steeper sigmoid lowers every cost")
def diverge(s, _):
    w = s.at(5)[W]
    assert s.separable() and not s.wrong(w)
    assert (np.logaddexp(0, -2 * s.t * score(w, s.X)) < np.logaddexp(0, -s.t * score(w, s.X))).all()


@CLAIMS.of("learn-logistic/recap", "half as many", "costs almost nothing")
def recap(s):
    assert errors_of_both(s.X, s.y) == [2 * s["errors"], s["errors"]]
    assert -np.log(chances(s, s[W])[s.X[:, 0] > 1500]).sum() < 0.01
