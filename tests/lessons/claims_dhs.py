"""The claims of the lesson "Linear discriminant functions"."""

from itertools import combinations

import numpy as np
from pytest import approx

from tests.lessons import claims_bishop
from tests.lessons.evidence import Claims, degrees_between, direction, score

CLAIMS = Claims()
W = "w0 w1 w2"


@CLAIMS.of("density", "three weights", "almost the same")
def density_or_boundary(s, answer):
    assert s[W] == approx(s.shared_scores() @ [-1, 1]) and np.array_equal(s.X, answer.X)
    assert answer["logistic_parameters"] == 3
    assert degrees_between(answer.mark("logistic"), answer.mark("shared")) < 5
    return "Yes"


@CLAIMS.of("unit", "positive means class B")
def unit(s):
    claims_bishop.two_classes(s)
    assert s.knobs["view"] == "unit" and s["g"] == approx(score(s[W], s.knobs["probe"]))


@CLAIMS.of("normal", "at right angles", "to the positive side")
def normal(s):
    line, w = s.mark("boundary"), direction(s.mark("w"))
    assert score(s[W], line) == approx(0, abs=1e-6) and direction(line) @ w == approx(0, abs=1e-6)
    assert score(s[W], line[0] + w) > 0


@CLAIMS.of("distances", "both halve", "is still 2")
def distances(s, answer):
    assert s["g norm r w0 origin"] == approx([10, 5, 2, -5, -1])
    assert np.linalg.norm(s.mark("probe") - s.mark("foot")) == approx(2)
    assert answer["g norm r"] == approx([5, 2.5, 2]) and answer[W] == approx(s[W] / 2)
    assert answer.mark("boundary") == approx(s.mark("boundary"))
    assert np.ptp(answer.mark("w"), axis=0) == approx(np.ptp(s.mark("w"), axis=0) / 2)
    return "It stays"


@CLAIMS.of("rest", "all four say no", "two say yes")
def against_the_rest(s):
    lines = 2 * s.machine() - [[1], [0], [0]]
    assert s["functions"] == 4 and (score(lines, s.mark("unclaimed").mean(axis=0)) < 0).all()
    corners = score(lines, s.mark("contested"))
    assert ((corners > -1e-6).sum(axis=1) >= 2).all() and ((corners > 1e-6).sum(axis=1) <= 2).all()
    return "None, one or two"


@CLAIMS.of("pairs", "=6$ lines", "Less is ambiguous", "top votes are tied")
def pair_by_pair(s):
    assert s["functions"] == 6 and 0 < s["tied"] < s.turned(scheme="rest")["ambiguous"]
    votes = np.zeros(4)
    for i, j in combinations(range(4), 2):
        line = s.least_squares(2 * (s.y == j) - 1, np.isin(s.y, (i, j)))
        votes[j if score(line, s.mark("probe")[0]) > 0 else i] += 1
    assert s["votes1 votes2 votes3 votes4"] == approx(votes) and np.sum(votes == votes.max()) > 1


@CLAIMS.of("machine", "three borders", "ten pairs")
def machine(s, answer):
    assert s["functions borders ambiguous"] == approx([3, 3, 0])
    assert answer["functions borders ambiguous"] == approx([5, 8, 0])
    grid = np.stack(np.meshgrid(*[np.linspace(-5, 5, 300)] * 2), axis=-1)
    winners = score(answer.shared_scores(), grid).argmax(axis=-1)
    touching = {
        frozenset(pair)
        for rows in (winners, winners.T)
        for pair in zip(rows[1:].flat, rows[:-1].flat, strict=True)
    }
    assert [p for p in combinations(range(5), 2) if set(p) not in touching] == [(0, 2), (1, 3)]
    # A flat map of c countries has at most 3c − 6 borders, by Euler's formula.
    return {5: "Five", 9: "Nine", 10: "Ten"}[3 * 5 - 6]


@CLAIMS.of("borders", "whose normal is", "gap in scores, over the normal’s length")
def borders(s):
    weights = s.machine()
    ranked = np.sort(score(weights, s.mark("borders")))
    assert ranked[:, -1] == approx(ranked[:, -2], abs=1e-6)
    scores = score(weights, s.mark("probe")[0])
    j, i = np.argsort(scores)[-2:]
    w = weights[1:, i] - weights[1:, j]
    assert direction(s.mark("normal")) == approx(w / np.linalg.norm(w))
    assert s["distance"] == approx((scores[i] - scores[j]) / np.linalg.norm(w))


@CLAIMS.of("convex", "leads all the way", "lies between them", "No linear machine")
def convex(s, answer):
    for shown in (s, answer):
        chord = np.linspace(*shown.mark("chord")[[0, -1]], 50)
        assert set(score(shown.machine(), chord).argmax(axis=1)) == {0} and not shown["crossings"]
    assert np.linalg.norm(chord - answer.means()[1], axis=1).min() < 0.5
    assert not answer.separable() and answer["errors"] == np.sum(answer.y == 1)
    return "Never"


@CLAIMS.of("polynomials", "6 weights", "Degree 5", "5 of the 12", "only 1")
def polynomials(s, answer):
    x1, x2 = s.X.T
    assert not s.separable() and s.separable(np.column_stack([s.augmented, x1**2, x1 * x2, x2**2]))
    assert s["weights training_error"] == approx([6, 0]) and len(answer.mark("held out")) == 12
    assert answer["degree weights training_error held_out_error"] == approx([5, 21, 0, 5 / 12])
    assert answer.turned(degree=3)["held_out_error"] == approx(1 / 12)
    assert answer.turned(degree=3)["training_error"] > 0
    return "Only on the training points"


@CLAIMS.of("parabola", "(-1,1,2)", "$x=-1$ and $x=0.5$", "two intervals")
def parabola(_, s):
    x = s.X[:, 0]
    assert s["a1 a2 a3"] == approx([-1, 1, 2]) and s["errors"] == 0
    assert s["crossing1 crossing2"] == approx(np.sort(np.roots([2, 1, -1]))) == [-1, 0.5]
    assert np.array_equal(s.y, (x < -1) | (x > 0.5)) and x.min() < -1 and x.max() > 0.5


@CLAIMS.of("saddle", "No line separates", "lifts A and lowers B", "hyperbola")
def saddle(_, s):
    a, height = s["a0 a1 a2 a3"], s.X.prod(axis=1)
    assert not s.separable() and height[s.y == 0].min() > height[s.y == 1].max()
    assert (s.t * score(a, np.column_stack([s.X, height])) > 0).all() and s["errors"] == 0
    assert s.mark("boundary").prod(axis=1) == approx(1, abs=0.02)
    x1, x2 = s.X.T
    heights = {"$x_1x_2$": x1 * x2, "$x_1^2$": x1**2, "$x_2^2$": x2**2}
    return claims_bishop.only_height_that_parts(s, heights)


@CLAIMS.of("augmented", "the bias joins the weights", "the line follow")
def augmented(s):
    claims_bishop.on_the_sheet(s)
    slid = s.turned(augmented_weights=(s["a0 a1 a2"] - [1, 0, 0]).tolist())
    assert degrees_between(s.mark("boundary"), slid.mark("boundary")) < 0.1
    assert score(s["a0 a1 a2"], slid.mark("boundary")) == approx(1, abs=1e-3)


@CLAIMS.of("summary", "the largest score wins")
def summary(s):
    assert s.knobs["scheme"] == "machine" and s["ambiguous"] == 0
