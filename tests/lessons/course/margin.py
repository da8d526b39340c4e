"""What the chapter on margins says, against scikit-learn's SVC."""

import numpy as np
from pytest import approx
from scipy import ndimage
from sklearn.svm import SVC

from playground._lessons.format import shipped_lesson
from tests.lessons.evidence import Claims, Shown, score

CLAIMS = Claims()
W = "w0 w1 w2"


def peer(X, y, C=1e6):
    return SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)


def weights_of(fit):
    return np.append(fit.intercept_, fit.coef_)


@CLAIMS.of("learn-margin/luck", "twelve penguins", "39 more penguins", "the same line")
def luck(few, more):
    assert (len(few.y), len(more.y)) == (12, 51) and few[W] == approx(more[W])
    assert {*map(tuple, few.X)} < {*map(tuple, more.X)}
    assert not few.wrong(few[W]) and len(more.wrong(few[W])) == more["errors"] > 10


@CLAIMS.of("learn-margin/band", "The distance from the line to that point")
def band(s):
    assert s["margin"] == approx((s.t * score(s[W], s.X)).min() / np.hypot(*s["w1 w2"]))


@CLAIMS.of("learn-margin/holders", "points touch it", "the band still cannot grow")
def holders(s):
    support = peer(s.X, s.y).support_
    assert s["support"] == len(support) == np.isclose(s.t * score(s[W], s.X), 1).sum()
    assert weights_of(peer(s.X[support], s.y[support])) == approx(s[W], abs=1e-4)


@CLAIMS.of("learn-margin/support", "Two hold one edge, and one holds the other")
def support(s):
    assert sorted(peer(s.X, s.y).n_support_) == [1, 2]


@CLAIMS.of("learn-margin/scale", "score $+1$ and $-1$", "the shortest")
def scale(s):
    assert score(s[W], s.mark("edge 0")) == approx(-1)
    assert score(s[W], s.mark("edge 1")) == approx(1)
    assert s["margin"] == approx(1 / np.linalg.norm(peer(s.X, s.y).coef_), abs=1e-4)


@CLAIMS.of("learn-margin/pushes", "neither slide nor turn", "\\sum_n\\alpha_nt_n")
def pushes(s):
    alpha = np.array([s.numbers.get(f"alpha{n + 1}", 0) for n in range(len(s.y))])
    fit, (w1, w2) = peer(s.X, s.y), s["w1 w2"]
    assert (alpha * s.t)[fit.support_] == approx(fit.dual_coef_[0], abs=1e-4)
    force, torque = alpha @ s.t, (alpha * s.t) @ (s.X @ [-w2, w1])
    assert [force, torque] == approx([0, 0], abs=1e-6)
    assert (alpha * s.t) @ s.X == approx([w1, w2])
    assert alpha.sum() / 2 * np.diff(s.mark("spoke"), axis=0)[0] == approx([w1, w2])


@CLAIMS.of("learn-margin/soft", "no band can keep", "the band widens", "on their own side")
def soft(s):
    fit = peer(s.X, s.y, C=1)
    assert not s.separable() and s["support"] == len(fit.support_)
    assert s.turned(C=0.05)["margin"] > s["margin"]
    assert (s.t * score(s[W], s.X))[fit.support_].max() < 1 + 1e-4
    alone = peer(s.X[fit.support_], s.y[fit.support_], C=1)
    assert weights_of(alone) == approx(s[W], abs=1e-4)


@CLAIMS.of("learn-margin/kernel", "break into islands")
def kernel(s):
    def pieces(width):
        fit = SVC(C=s.knobs["C"], gamma=0.5 / width**2).fit(s.X, s.y)
        called = fit.predict(s.scene.window.grid(80)).reshape(80, 80)
        return ndimage.label(called)[1] + ndimage.label(1 - called)[1]

    assert pieces(0.1) > 4 > pieces(s.knobs["width"])


@CLAIMS.of("learn-margin/recap", "the first twelve", "all 39 newcomers right")
def recap(s):
    few, more = Shown.all_of(shipped_lesson("learn-margin")["steps"][0])
    assert (s.X == few.X).all() and s[W] == approx(weights_of(peer(s.X, s.y)), abs=1e-2)
    assert not more.wrong(s[W])
