"""What the chapter on lifting says, against roots, linear programs and plain least squares."""

import numpy as np
from pytest import approx
from sklearn.preprocessing import PolynomialFeatures

from tests.lessons.evidence import Claims

CLAIMS = Claims()
W = "w0 w1 w2"


def errors_at(s, degree):
    """On the training points, and on the boxed ones."""
    held = (s.X[:, None] == s.mark("held out")).all(axis=2).any(axis=1)
    features = PolynomialFeatures(degree).fit_transform(s.X / 5)
    weights = np.linalg.lstsq(features[~held], s.t[~held])[0]
    wrong = s.t * (features @ weights) <= 0
    return wrong[~held].mean(), wrong[held].mean()


@CLAIMS.of("learn-lifting/surrounded", "of 80 wrong, as a coin would", "cannot help")
def surrounded(s):
    assert len(s.y) == 80 and len(s.wrong(s[W])) == s["errors"] == 40 and not s.separable()


@CLAIMS.of("learn-lifting/guess", "on both sides of the other")
def sandwich(s):
    assert not s.separable() and s.y[[s.X[:, 0].argmin(), s.X[:, 0].argmax()]].all()


@CLAIMS.of("learn-lifting/lift", "one flat cut passes between them", "which is 0 at")
def lift(lifted, s):
    assert lifted["errors"] == 0 and lifted.knobs["terms"] == ("x1", "x1x1")
    assert (s.t * np.polyval(s[W][::-1], s.X[:, 0]) > 0).all()
    assert s["crossing1 crossing2"] == approx(np.sort(np.roots(s[W][::-1])))


@CLAIMS.of("learn-lifting/corners", "No line parts", "positive in one pair of corners")
def corners(s):
    assert not s.separable() and abs(np.sign(s.X.prod(axis=1)) @ s.t) == len(s.t)
    assert s.knobs["terms"] == ("x1", "x1x2") and s["errors"] == 0


@CLAIMS.of("learn-lifting/circle", "x_1^2+x_2^2=5", "widens it", "moves it")
def circle(s):
    def rim(weights):
        curve = s.turned(bowl_weights=weights).mark("boundary")
        return curve[~np.isnan(curve[:, 0])]

    assert (s.t * ((s.X**2).sum(axis=1) - 5) > 0).all()
    assert (rim([-5, 0, 0, 1]) ** 2).sum(axis=1) == approx(5, abs=0.05)
    assert (rim([-9, 0, 0, 1]) ** 2).sum(axis=1) == approx(9, abs=0.05)
    assert ((rim([-5, -2, 0, 1]) - (1, 0)) ** 2).sum(axis=1) == approx(6, abs=0.05)


@CLAIMS.of("learn-lifting/overfit", "degree 5 has", "it makes no mistake")
def overfit(s):
    assert s["degree parameters"] == approx([5, PolynomialFeatures(5).fit(s.X).n_output_features_])
    assert s["training_error held_out_error"] == approx(errors_at(s, 5))
    assert s["training_error"] == 0 and s["held_out_error"] > 0.3


@CLAIMS.of("learn-lifting/errors", "never rises", "falls, and then jumps up", "just 12 points")
def two_errors(s):
    training, held = np.transpose([errors_at(s, degree) for degree in range(1, 11)])
    assert (np.diff(training) <= 0).all() and len(s.mark("held out")) == 12
    assert held[1] > held[2] == held[3] == held.min() < held[4:].min()
