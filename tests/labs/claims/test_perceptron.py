"""The Perceptron claims who is wrong, what moves, how the run ends, and where it began."""

import numpy as np
import pytest

from tests.labs.claims.hearing import Heard, grid_points, said, separable
from tests.labs.working.reading import Read

LIMIT = 30


class ByHand:
    """The run in whole numbers."""

    def __init__(self, X, y, start, bias, ties):
        self.t = 2 * y - 1
        self.signed = (self.t[:, None] * np.column_stack([np.full(len(y), bias), X])).astype(int)
        self.forgiven = {"wrong": 0, "negative": -1, "positive": 1}[ties]
        self.history, self.visited = [np.array(start) * (bias, 1, 1)], []
        seen, n = set(), -1
        while True:
            wrong = np.flatnonzero(self.wrong(-1))
            if not len(wrong):
                self.stop = "converged"
                return
            n = min(wrong, key=lambda row: (row <= n, row))
            if (n, *self.history[-1]) in seen:
                self.stop = "cycle"
                return
            if len(self.visited) == LIMIT:
                self.stop = "limit"
                return
            seen.add((n, *self.history[-1]))
            self.visited.append(n)
            self.history.append(self.history[-1] + self.signed[n])

    def wrong(self, step):
        margins = self.signed @ self.history[step]
        return (margins < 0) | ((margins == 0) & (self.t != self.forgiven))


def runs():
    for seed in range(90):
        X, y = grid_points(seed)
        rng = np.random.default_rng(seed)
        knobs = {
            "start": [0, 0, 0] if seed % 3 else [-3, 1, 1],
            "bias": bool(rng.random() < 0.7),
            "ties": str(rng.choice(["wrong", "wrong", "negative", "positive"])),
        }
        yield X, y, knobs | {"limit": LIMIT}, ByHand(X, y, **knobs)


def test_the_ending(claims):
    for X, y, knobs, run in runs():
        heard, apart = Heard("perceptron", X, y, **knobs), separable(X, y, knobs["bias"])
        claims.hold(
            heard.text,
            {
                "has learned": run.stop == "converged" and run.visited,
                "The start already": run.stop == "converged" and not run.visited,
                "A cycle": run.stop == "cycle",
                "at the start": np.array_equal(run.history[0], run.history[-1]),
                "Stopped at the limit": run.stop == "limit",
                "only slow": apart,
                "can never end": not apart,
                "No line": not apart,
            },
        )
        assert said("# updates?", heard.text) == len(run.visited)
        assert said(r"# of \d+ points", heard.text, otherwise=0) == run.wrong(-1).sum()
        assert ("It began at" in heard.text) == run.history[0].any()


@pytest.mark.slow
def test_each_update(claims):
    for X, y, knobs, run in runs():
        apart = separable(X, y, knobs["bias"])
        for step in range(1, min(len(run.visited), 4)):
            heard, n = Heard("perceptron", X, y, step=step, **knobs), run.visited[step - 1]
            before, after = run.history[step - 1 : step + 1]
            claims.hold(
                heard.text,
                {
                    "was on the wrong side": run.signed[n] @ before < 0,
                    "had g = 0": run.signed[n] @ before == 0,
                    "so w moves": (before != after)[1:].any(),
                    "so the bias moves": before[0] != after[0],
                    "up from": run.wrong(step).sum() > run.wrong(step - 1).sum(),
                    "must end": apart,
                },
            )
            assert said("Point #", heard.text) == n + 1
            assert said(r"# of \d+ points", heard.text) == run.wrong(step).sum()


@pytest.mark.slow
def test_the_working(claims):
    for X, y, knobs, run in runs():
        lines = Heard("perceptron", X, y, step=0, **knobs).working
        text = " ".join(line.words for line in lines.values())
        apart = separable(X, y, knobs["bias"])
        claims.hold(
            text,
            {
                "x̃ = (1, ": knobs["bias"],
                "No point is wrong": not run.wrong(0).any(),
                "raises its own": run.visited and run.signed[run.visited[0]].any(),
                "No weights w* separate": not apart,
                "Why does it end?": apart and not run.history[0].any(),
                "This one took": run.stop == "converged",
            },
        )
        if run.visited:
            assert said("next mistake is point #", text) == run.visited[0] + 1
        if "bound" in lines:
            assert len(run.visited) <= Read(lines["bound"]).formulas[-1][-1]
            longest = int(said("length R, at point #", text)) - 1
            assert np.hypot(*X[longest]) == np.hypot(*X.T).max()


def test_a_point_of_zeros_is_not_said_to_move_anything():
    X, y = np.array([[0, 0], [1, 1]]), np.array([0, 1])
    assert (
        "changes nothing" in Heard("perceptron", X, y, step=0, bias=False).working["update"].words
    )
    assert "all zeros" in Heard("perceptron", X, y, step=1, bias=False).text
