"""The claims of the lesson "Linear discriminants"."""

import numpy as np
from pytest import approx
from scipy.special import expit, softmax
from scipy.stats import multivariate_normal

from playground import preset, render
from tests.lessons.evidence import Claims, Shown, degrees_between, direction, score

CLAIMS = Claims()
W = "w0 w1 w2"


@CLAIMS.of("The two-class problem", "positive means B, negative means A")
def two_classes(s):
    assert s.scene.classes == ("A", "B") and not s.wrong(s[W])
    assert s["g"] > 0 > s.turned(probe=[-3, -2])["g"]


@CLAIMS.of("w turns the line, w₀ slides it", "5/5 = 1", "from −5 to +10", "10/5 = 2")
def weights(s, answer):
    for shown, bias, distance in [(s, -5, 1), (answer, 10, 2)]:
        line, w = shown.mark("boundary"), direction(shown.mark("w"))
        assert shown["w0 norm"] == approx([bias, 5]) and direction(line) @ w == approx(0, abs=1e-6)
        assert line[0] @ w == approx(-np.sign(bias) * distance) and score(shown[W], line[0] + w) > 0
    assert answer["w1 w2"] == approx(s["w1 w2"])


@CLAIMS.of("The bias trick", "at height 1", "through the origin")
def bias_trick(s):
    a = s["a0 a1 a2"]
    assert s.mark("points 0", "side")[:, 2] == approx(1)
    assert np.roll(s.mark("plane", "side"), 1, axis=1) @ a == approx(0, abs=1e-4)
    assert score(a, s.mark("boundary")) == approx(0, abs=1e-3) and not s.wrong(a)


@CLAIMS.of("Ambiguous regions", "No class claims", "two claim", "each class gets one vote")
def ambiguous(s, answer):
    lines = 2 * s.machine() - [[1], [0], [0]]
    assert (score(lines, s.mark("unclaimed").mean(axis=0)) < 0).all()
    assert ((score(lines, s.mark("contested")) > -1e-6).sum(axis=1) == 2).all()
    middle = answer.turned(probe=answer.mark("tied").mean(axis=0).tolist())
    assert list(middle["votes1 votes2 votes3"]) == [1, 1, 1] and answer["tied"] > 0.01
    assert answer.turned(scheme="machine")["ambiguous"] == 0


@CLAIMS.of("The perceptron is one neuron", "a point of class A", "class B as t = +1")
def neuron(s):
    assert s.knobs["view"] == "neuron" and s["errors"] == 0 and not s.wrong(s[W])
    assert "−1" in [word for t in render(s.scene).figures[-1].data for word in t.text or ()]


@CLAIMS.of("Learn from one mistake", "is a B", "adds it to the old w")
def update(s):
    old = s.at(0)[W]
    row = min(s.wrong(old))
    assert s.y[row] == 1 and s.mark("visited")[0] == approx(s.X[row])
    assert s[W] == approx(old + s.augmented[row]) and row not in s.wrong(s[W])


@CLAIMS.of("If a line exists, the run ends", "from zero", "here, 9")
def convergence(s):
    w, updates = np.zeros(3), 0
    assert s.separable() and s.at(0)[W] == approx(w)
    while s.wrong(w):
        for row, signed in enumerate(s.t[:, None] * s.augmented):
            if row in s.wrong(w):
                w, updates = w + signed, updates + 1
    assert s["update"] == updates == 9 and s[W] == approx(w)


@CLAIMS.of("Trouble 1: the error can rise", "update 7", "Only one", "triangle", "five others")
def rise(s, answer):
    (row,), after = s.wrong(s[W]), s.wrong(answer[W])
    assert (s["update"], answer["update"], s.y[row]) == (7, 8, 1)
    assert answer[W] == approx(s[W] + s.augmented[row]) and len(after) == 5 and row not in after


@CLAIMS.of("Trouble 2: slow and impossible look alike", "After 100", "One point has changed")
def slow(s, answer):
    assert s.separable() and not answer.separable() and len(answer.mark("witness")) == 1
    assert np.array_equal(s.X, answer.X) and np.sum(s.y != answer.y) == 1
    for run in (s, answer):
        late = [run.at(step)["errors"] for step in range(90, 101)]
        assert run["update"] == 100 and min(late) > 0 and np.diff(late).max() >= 3


@CLAIMS.of("Trouble 3: many solutions", "All of them separate", "they disagree")
def many(s):
    lines = s.marks("solution")
    for line in lines:
        sides = np.sign((s.X - line[0]) @ (direction(line)[::-1] * [1, -1]))
        assert abs(sides @ s.t) == len(s.t)
    assert max(degrees_between(lines[0], line) for line in lines) > 10


@CLAIMS.of("Trouble 4: more classes", "parts A from B", "subtract it from the wrong winner")
def more_classes(s, answer):
    assert all(s.y[row] == 2 for row in s.wrong(s[W])) and s.y.max() == 2
    assert answer["functions errors"] == approx([3, 0]) and np.array_equal(s.X, answer.X)
    probed = answer.turned(probe=[0.7, 0.3])
    scores = [probed.at(step)["g1 g2 g3"] for step in range(int(answer["update"]) + 1)]
    for change in np.diff(scores, axis=0):
        assert change.sum() == approx(0, abs=1e-9) and np.count_nonzero(change) == 2
        gains = s.augmented @ [1, 0.7, 0.3]
        assert any(np.isclose(gains, change[s.y]))


@CLAIMS.of("Projection loses information", "apart in the plane", "histograms overlap")
def projection(s):
    assert s.separable() and s.overlap(s["angle"]) > 0.75 * len(s.X)


@CLAIMS.of("Mean gap against spread", "as far apart as they can be", "6 points are wrong")
def mean_gap(s):
    (gap,) = np.diff(s.means(), axis=0)
    assert s["between"] == approx(gap @ gap) and s.overlap(s["angle"]) > 0
    assert s["errors"] == len(s.wrong([-gap @ s.means().mean(axis=0), *gap])) == 6


@CLAIMS.of("Fisher’s optimum", "a smaller gap", "no point is wrong", "no angle gives a larger J")
def fisher(s):
    angles = np.linspace(0, np.pi, 3600)
    a, b = (s.X[s.y == k] @ [np.cos(angles), np.sin(angles)] for k in (0, 1))
    J = (a.mean(axis=0) - b.mean(axis=0)) ** 2 / (len(a) * a.var(axis=0) + len(b) * b.var(axis=0))
    assert J.max() <= s["J"] == approx(J.max(), rel=1e-4)
    assert s["errors"] == s.overlap(s["angle"]) == 0
    means = s.turned(direction="means")
    assert s["between"] < means["between"] and s["within"] < means["within"] / 10


@CLAIMS.of("Bayes’ rule", "9 times as common", "slides towards B", "A now wins at the probe")
def bayes(s, answer):
    models = [multivariate_normal(*m) for m in zip(s.means(), s.covariances(), strict=True)]
    for shown, priors in [(s, [1, 1]), (answer, [9, 1])]:
        places = [shown.knobs["probe"], *shown.mark("boundary")]
        joint = np.column_stack([model.pdf(places) for model in models]) * priors
        assert shown["posterior0 posterior1"] == approx(joint[0] / joint[0].sum())
        assert joint[1:, 0] / joint[1:, 1] == approx(1, rel=1e-3)
    assert s["posterior0"] < 0.5 < answer["posterior0"]
    assert s.means()[0, 0] < s.mark("boundary")[0, 0] < answer.mark("boundary")[0, 0]


@CLAIMS.of("Optimal only when the model is right", "5,000 points", "about 12%", "under 2%")
def right_model(s, answer):
    assert s.at(0)["error"] > 1.5 * s["bayes_error"]
    assert s["error"] == approx(s["bayes_error"], abs=0.001)
    assert answer["n"] == 5000 and round(100 * answer["error"]) == 12
    assert answer["bayes_error"] < 0.02


@CLAIMS.of("The quadratic boundary", "an ellipse around the tighter class, B")
def quadratic(s):
    a, b = s.covariances()
    Q = (np.linalg.inv(a) - np.linalg.inv(b)) / 2
    assert s["q11 q12 q22"] == approx([Q[0, 0], 2 * Q[0, 1], Q[1, 1]])
    assert (np.linalg.eigvalsh(Q) < 0).all() and np.linalg.det(b) < np.linalg.det(a)
    assert s.turned(probe=s.means()[1].tolist())["posterior1"] > 0.5


@CLAIMS.of("A shared covariance makes it straight", "quadratic terms cancel")
def shared(s):
    w = s.shared_scores() @ [-1, 1]
    assert s["q11 q12 q22"] == approx(0) and s.at(0)["q11"] != approx(0) and s[W] == approx(w)
    assert score(w, s.mark("boundary")) == approx(0, abs=1e-3)


@CLAIMS.of("Sigmoid and softmax", "is their sigmoid", "The softmax")
def squashing(s, answer):
    for probe in [[-2, 0], [0, 0], [0.6, 1]]:
        odds = score(s.shared_scores() @ [-1, 1], probe)
        assert s.turned(probe=probe)["posterior1"] == approx(expit(odds))
        posteriors = answer.turned(probe=probe)["posterior0 posterior1 posterior2"]
        assert posteriors == approx(softmax(score(answer.shared_scores(), probe)))


@CLAIMS.of("Generative against discriminative", "8 numbers", "3 weights", "2.7 + 0.8x₁ + 0.8x₂")
def generative(s, answer):
    assert s["shared_parameters logistic_parameters"] == approx([8, 3])
    assert degrees_between(s.mark("shared"), s.mark("logistic")) < 5
    plenty = Shown(preset(answer.scene.source["preset"], n=20_000))
    assert plenty[W] == approx([2.7, 0.8, 0.8], rel=0.05)
    assert answer[W] == approx([2.7, 0.8, 0.8], rel=0.1)


@CLAIMS.of("Gradient descent against IRLS", "in 8 steps", "still short after 40")
def race(s):
    assert s["steps_irls steps_gd"] == approx([8, 40]) and s["loss_gd"] > s["loss_irls"] + 1
    assert s.augmented.T @ (expit(s.augmented @ s[W]) - s.y) == approx(0, abs=1e-6)
    assert s.turned(rate=2)["loss_gd"] < s["loss_gd"]


@CLAIMS.of("Gaussian basis functions", "No line separates", "a line now does it", "closed curve")
def bases(s):
    squares = ((s.X[:, None] - s.mark("centres")) ** 2).sum(axis=2)
    features = np.exp(-squares / (2 * s.knobs["width"] ** 2))
    assert not s.separable() and (s.t * score(s["a0 a1 a2"], features) > 0).all()
    curve = s.mark("boundary")
    assert curve[0] == approx(curve[-1])


@CLAIMS.of("All the methods together", "Six methods", "nearly agree", "turns least squares")
def together(s, answer):
    errors = [s[f"{method}_held_out_error"] for method in s.knobs["methods"]]
    assert len(errors) == 6 and np.ptp(errors) < 0.051
    assert answer["least_squares_pull"] > 20 and answer["logistic_pull"] < 0.1
    points = answer.scene.points - np.outer(answer.X[:, 0] > 2, [3, 2, 0])
    dragged = Shown(answer.scene.replace(points=points, source=None))
    turned = {m: degrees_between(answer.mark(m), dragged.mark(m)) for m in answer.knobs["methods"]}
    assert turned["least_squares"] > 5 and turned["logistic"] < 0.1
