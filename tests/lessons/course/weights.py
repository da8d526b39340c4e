"""What "What w means" says."""

import numpy as np
from pytest import approx

from tests.lessons.evidence import Claims, direction, score

CLAIMS = Claims()
W = "w0 w1 w2"


def distance_to_line(s, point):
    """From the line as it is drawn, with no use of the weights."""
    ends = s.mark("boundary")
    offset = point - ends[0]
    return np.linalg.norm(offset - (offset @ direction(ends)) * direction(ends))


@CLAIMS.of("learn-weights/guess", "no score changes sign")
def doubled(s):
    twice = s.turned(weights=(2 * s[W]).tolist())
    assert twice.mark("boundary") == approx(s.mark("boundary")) and twice["g"] == 2 * s["g"]


@CLAIMS.of("learn-weights/level", "Go up by $w_1$, and then left by $w_2$", "whatever the weights")
def level(s):
    for weights in [s[W], *np.random.default_rng(0).uniform(1, 3, (3, 3)) * (1, -1, 1)]:
        start, end = s.turned(weights=weights.tolist()).mark("level step")
        assert end - start == approx([-weights[2], weights[1]])
        assert score(weights, [start, end]) == approx(0, abs=1e-9)


@CLAIMS.of("learn-weights/arrow", "at right angles", "always points uphill", "has not stirred")
def normal(s):
    for tip in ((3, 2), (-1, 4), (-2, -3)):
        turned = s.dragged("tip", tip)
        assert direction(turned.mark("boundary")) @ tip == approx(0, abs=1e-9)
        assert score(turned[W], tip) - turned["w0"] == approx(np.square(tip).sum())
    slid = s.dragged("line", (2, 2))
    assert slid["w1 w2"] == approx(s["w1 w2"]) and slid["w0"] != s["w0"]


@CLAIMS.of("learn-weights/steep", "one unit of distance apart", "So each unit climbs")
def contours(s):
    places = np.array([ends[0] for ends in s.marks("level")])
    assert [distance_to_line(s, at) for at in places] == approx([3, 2, 1, 1, 2, 3])
    assert score(s[W], places) == approx(s["norm"] * np.array([-3, -2, -1, 1, 2, 3]))


@CLAIMS.of("learn-weights/distance", "leaves $r$ alone", "On A’s side $r$ is negative")
def distance(s):
    assert s["r"] == approx(distance_to_line(s, s["x1 x2"]))
    assert s.turned(weights=(2 * s[W]).tolist())["r"] == approx(s["r"])
    assert s.turned(probe=[-2, -2])["r"] == approx(-distance_to_line(s, np.array([-2, -2])))


@CLAIMS.of("learn-weights/dot", r"\times{=r}={=g}", "0 at a right angle, and negative beyond")
def reach(s):
    """The formula borrows r and g, which is right only while the bias is 0."""
    for each in (s, s.dragged("tip", (1, 3))):
        assert each["g"] == approx(each["w1 w2"] @ each["x1 x2"])
        assert each["r"] == approx(np.linalg.norm(each.mark("reach")[1]))
    assert s.turned(probe=[-3, 4])["g"] == 0 > s.turned(probe=[-3, 3])["g"]


@CLAIMS.of("learn-weights/recap", "scored 2", "(1,-2)$ has length 2.24", "only 0.89 mm")
def close_call(s):
    assert s["g w1 w2"] == approx([2, 1, -2]) and s["norm"] == approx(2.24, abs=0.005)
    assert distance_to_line(s, s["x1 x2"]) == approx(0.89, abs=0.005)
