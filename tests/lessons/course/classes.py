"""What "Many classes" says."""

import numpy as np
from pytest import approx
from sklearn.linear_model import LogisticRegression

from tests.lessons.evidence import Claims, direction, score

CLAIMS = Claims()


def against_the_rest(s):
    """A column of weights for each class."""
    return s.least_squares(2 * np.eye(3)[s.y] - 1)


def walk(ends):
    return np.linspace(*np.reshape(ends, (2, 2)), 101)


@CLAIMS.of("learn-classes/three", "342 birds")
def birds(s):
    assert len(s.y) == 342 and set(s.y) == {0, 1, 2}


@CLAIMS.of("learn-classes/guess", "its own job perfectly", "gets no yes", "gets two")
def committee(s):
    weights = against_the_rest(s)
    assert ((s.augmented @ weights > 0) == np.eye(3)[s.y]).all()
    places = [(0, 0), (-4.5, 2), (4, 4), (0, -4)]
    assert (score(weights, places) > 0).sum(axis=1).tolist() == [0, 2, 2, 2]
    assert s["unclaimed"] > 0.01 and s["contested"] > 0.01


@CLAIMS.of("learn-classes/gaps", "In the middle all three are below it")
def gaps(s):
    yeses = (score(against_the_rest(s), walk(s.knobs["chord"])) > 0).sum(axis=1)
    assert yeses[[0, 50, -1]].tolist() == [1, 0, 1] and s["crossings"] == 2


@CLAIMS.of("learn-classes/machine", "The largest wins", "no place goes unclaimed")
def machine(s):
    winners = score(s.machine(), walk(s.knobs["chord"])).argmax(axis=1)
    assert s["ambiguous"] == 0 and np.count_nonzero(np.diff(winners)) == s["crossings"] == 2


@CLAIMS.of("learn-classes/borders", "as its normal", "All three pass through one point")
def borders(s):
    a, b, c = s.machine().T
    normal = (a - b)[1:]
    assert direction(s.mark("normal")) == approx(normal / np.linalg.norm(normal))
    meeting = np.linalg.solve([(a - b)[1:], (b - c)[1:]], [(b - a)[0], (c - b)[0]])
    assert np.isclose(s.mark("borders"), meeting).all(axis=1).sum() == 3


@CLAIMS.of("learn-classes/chord", "leads all the way between them")
def convex(s):
    stayed = 0
    for ends in np.random.default_rng(0).uniform(-4.5, 4.5, (12, 2, 2)):
        first, last = score(s.machine(), ends).argmax(axis=1)
        if first == last:
            stayed += 1
            assert s.turned(chord=ends.ravel().tolist())["crossings"] == 0
    assert stayed >= 2


@CLAIMS.of("learn-classes/recap", "trained together", "of the 342 wrong")
def penguins(s):
    peer = LogisticRegression(C=np.inf, solver="newton-cg").fit(s.X, s.y)
    assert s["errors"] == (peer.predict(s.X) != s.y).sum() and s["ambiguous"] == 0
