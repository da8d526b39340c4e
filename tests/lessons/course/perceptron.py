"""What "The perceptron" says."""

import numpy as np
from pytest import approx

from tests.lessons.evidence import Claims, score

CLAIMS = Claims()
W = "w0 w1 w2"
STAR = np.array([0.8, 0.6])


def run_by_hand(steps, most=40):
    """The weights after each update, from zero. `steps` has a row t·x for each point."""
    history = [np.zeros(steps.shape[1])]
    for step in np.tile(steps, (most, 1)):
        if history[-1] @ step <= 0:
            history.append(history[-1] + step)
    return np.array(history)


def steps_of(s):
    return s.t[:, None] * s.X


@CLAIMS.of("learn-perceptron/blind", "where a better one would run")
def mendable(s):
    assert s["errors"] == len(s.wrong(s[W])) > 0 and s.separable()


@CLAIMS.of("learn-perceptron/guess", "scores below 0, but belongs to B")
def one_wrong(s):
    (row,) = s.wrong(s[W])
    assert s.y[row] == 1 and score(s.at(1)[W], s.X[row]) > 0 > score(s[W], s.X[row])


@CLAIMS.of("learn-perceptron/helps", "(1,2)$, which adds 5", "from −2 to 4")
def helps(s):
    old, new = s.mark("added")
    assert new - old == approx([1, 2]) and (new - old) @ [1, 2] == 5
    assert [score(s.at(k)[W], [1, 2]) for k in (0, 1)] == [-2, 4]


@CLAIMS.of("learn-perceptron/rule", "Only [the ringed point]", "(0,2,-2)+(1,1,2)")
def rule(before, after):
    (row,) = before.wrong(before[W])
    assert before[W] == approx([0, 2, -2]) and before.augmented[row] == approx([1, 1, 2])
    assert after[W] == approx([1, 3, 0])


@CLAIMS.of("learn-perceptron/convergence", "its first point fails", "rise as well as fall")
def run(s):
    errors = [len(s.wrong(w)) for w in run_by_hand(s.t[:, None] * s.augmented)]
    assert (errors[0], errors[-1], len(errors) - 1) == (len(s.y), 0, s["updates"])
    assert np.diff(errors).max() > 0


@CLAIMS.of("learn-perceptron/separable", "of length 1", "a circle reversed")
def separable(s):
    assert s.mark("separator") @ STAR == approx(0, abs=1e-6) and not s.wrong([0, *STAR])
    assert np.array([tip for _, tip in s.marks("step")]) == approx(steps_of(s))
    assert (steps_of(s) @ STAR).min() == approx(1)


@CLAIMS.of("learn-perceptron/progress", "at or beyond", r"{=step}\times 1")
def wall(s):
    for k, w in enumerate(run_by_hand(steps_of(s))):
        assert s.at(k)["w1 w2"] == approx(w) and w @ STAR >= k - 1e-9
        assert s.at(k).mark("wall") @ STAR == approx(k, abs=1e-6)


@CLAIMS.of("learn-perceptron/leash", "the middle term is at most 0", "stays inside")
def circle(s):
    history, R = run_by_hand(steps_of(s)), np.linalg.norm(s.X, axis=1).max()
    assert (np.diff(history, axis=0) * history[:-1]).sum(axis=1).max() <= 0
    for k, w in enumerate(history[1:], 1):
        assert np.linalg.norm(s.at(k).mark("circle"), axis=1) == approx(R * k**0.5)
        assert np.linalg.norm(w) <= R * k**0.5


@CLAIMS.of("learn-perceptron/squeeze", r"$R^2=10$ and $\gamma=1$", "no eleventh update")
def squeeze(s):
    assert np.square(s.X).sum(axis=1).max() == 10 and s.mark("last room")[0] == approx(10 * STAR)
    for room, k in zip(s.marks("later room"), (5, 7, 9), strict=True):
        assert (room @ STAR).min() == approx(k) and np.square(room).sum(1).max() == approx(10 * k)
    orders = (np.random.default_rng(seed).permutation(steps_of(s)) for seed in range(20))
    assert max(len(run_by_hand(steps)) - 1 for steps in orders) <= 10


@CLAIMS.of("learn-perceptron/xor", "no line parts them", "back at zero")
def xor(s):
    assert not s.separable() and s["errors"] == 4
    assert not run_by_hand(s.t[:, None] * s.augmented)[int(s["updates"])].any()
