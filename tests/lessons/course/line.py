"""What "Draw a line" says."""

import numpy as np
from pytest import approx

from tests.lessons.evidence import Claims, score

CLAIMS = Claims()
W = "w0 w1 w2"


@CLAIMS.of("learn-line/meet", "51 birds", "Circles are Adelies")
def birds(s):
    assert len(s.y) == 51 and s.scene.classes == ("Adelie", "Gentoo")


@CLAIMS.of("learn-line/guess", "lies among the Gentoos")
def new_penguin(s):
    nearest = np.linalg.norm(s.X - s.knobs["probe"], axis=1).argsort()[:5]
    assert s.y[nearest].all()


@CLAIMS.of("learn-line/length", "still makes 5 errors", "their depths give them away")
def upright(first, best):
    length, depth = best.X.T
    fewest = min(len(best.wrong([-cut - 0.01, 1, 0])) for cut in length)
    assert fewest == best["errors"] == 5 < first["errors"]
    assert all((depth[n] < 17.5) == best.y[n] for n in best.wrong(best[W]))


@CLAIMS.of("learn-line/rule", "one line that works")
def works(s):
    assert not s.wrong(s[W])


@CLAIMS.of("learn-line/sum", "twice over", "Above 0 is Gentoo", "needs two more of length")
def rule(s):
    assert s[W] == approx([-9, 1, -2]) and not s.wrong(s[W]) and s["g"] == 52 - 2 * 14 - 9
    ends = s.mark("boundary")
    across, up = ends[-1] - ends[0]
    assert score(s[W], ends) == approx(0, abs=1e-9) and across == approx(2 * up)


@CLAIMS.of("learn-line/three", "Only the bias", "the Gentoos’ [region](regions) grows")
def slid(s):
    up = s.dragged("line", (45, 20))
    assert up["w1 w2"] == approx(s["w1 w2"]) and up["w0"] > s["w0"]
    assert up["errors"] > 0 and not up.y[list(up.wrong(up[W]))].any()
