"""What "Fisher's projection" says."""

import numpy as np
from pytest import approx

from tests.lessons.evidence import Claims, degrees_between

CLAIMS = Claims()


def within(s):
    offsets = s.X - s.means()[s.y]
    return offsets.T @ offsets


def gap(s):
    return s.means()[1] - s.means()[0]


def gap_and_scatter(s, w):
    """Of the scores, with no matrix."""
    a, b = (s.X[s.y == k] @ w for k in (0, 1))
    return np.array([b.mean() - a.mean(), len(a) * a.var() + len(b) * b.var()])


def criterion(s, w):
    apart, scatter = gap_and_scatter(s, w)
    return apart**2 / scatter


def area(square):
    return np.square(square[1] - square[0]).sum()


@CLAIMS.of("learn-fisher/overlap", "191 birds", "can never stop", "started on a good line")
def overlap(s):
    errors = [len(s.wrong(s.at(k)["w0 w1 w2"])) for k in range(0, 31, 3)]
    assert len(s.y) == 191 and not s.separable() and errors[0] < 10 and max(errors) > 30


@CLAIMS.of("learn-fisher/guess", "as far apart as they can be", "the shadows overlap")
def along_the_means(s):
    assert s.overlap(s["angle"]) > 5 and s["between"] == approx(gap(s) @ gap(s))
    assert s.turned(direction="fisher")["between"] < s["between"]


@CLAIMS.of("learn-fisher/j", "add up to its *scatter*", "four times as large, so $J$ stays")
def squares(s):
    for each in (s, s.turned(angle=130)):
        w = each["w1 w2"]
        apart, scatter = gap_and_scatter(s, w)
        assert sum(map(area, each.marks("square"))) == approx(scatter) == each["within"]
        assert area(each.mark("gap square")) == approx(apart**2) == each["between"]
        assert criterion(s, 2 * w) == approx(each["J"])


@CLAIMS.of("learn-fisher/table", r"20&16\\16&16", r"a\,w_1^2+2b\,w_1w_2+c\,w_2^2")
def table(s):
    assert within(s) == approx(np.array([[20, 16], [16, 16]]))
    for w1, w2 in np.random.default_rng(0).normal(size=(4, 2)):
        assert gap_and_scatter(s, [w1, w2])[1] == approx(20 * w1**2 + 32 * w1 * w2 + 16 * w2**2)


@CLAIMS.of("learn-fisher/bargain", "2h\\,(a", "are 20 and 16", "from 20 to 16.96", "same way")
def bargain(s):
    w, tiny = s["w1 w2"], 1e-7
    changes = [gap_and_scatter(s, w + step) - gap_and_scatter(s, w) for step in tiny * np.eye(2)]
    gains, prices = np.transpose(changes) / tiny
    assert gains == approx(np.diff(s.mark("gain"), axis=0)[0], abs=1e-5)
    assert prices == approx(2 * within(s) @ w, rel=1e-5)
    assert degrees_between(s.mark("price"), np.array([[0, 0], prices])) < 0.01
    assert gap(s)[1] == 0 < prices[1] and criterion(s, w - (0, 0.1)) > s["J"]
    assert prices / 2 == approx([20, 16], rel=1e-5) and gains == approx([4, 0], abs=1e-5)
    assert gap_and_scatter(s, np.array([1, -0.1])) == approx([4, 16.96])
    peak = max(range(180, 360), key=lambda a: criterion(s, [1, np.tan(np.radians(a))]))
    best = s.turned(angle=peak)
    assert best.mark("price") == approx(best.mark("gain"), abs=1e-6)


@CLAIMS.of("learn-fisher/inverse", "20w_1+16w_2=4", "(1,-1)", "do not differ in $x_2$")
def solved(s):
    assert gap(s) == approx([4, 0]) and within(s) @ [1, -1] == approx([4, 0])
    assert s["w1 w2"] == approx([1, -1]) and s.overlap(s["angle"]) == 0


@CLAIMS.of("learn-fisher/recap", "midway between the means", "would get 35 wrong")
def penguins(s):
    def errors(w):
        return len(s.wrong([-w @ s.means().mean(axis=0), *w]))

    assert errors(np.linalg.solve(within(s), gap(s))) == s["errors"] < errors(gap(s)) == 35
