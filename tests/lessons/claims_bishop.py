"""The claims of the lesson "Linear discriminants".

The check of a step with a question returns the option that it has shown to be right.
"""

import numpy as np
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit, softmax
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import f_classif
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from playground import preset, render
from tests.labs.helpers import frame_of, points_of
from tests.labs.tables import split
from tests.lessons.evidence import Claims, Shown, degrees_between, direction, score

CLAIMS = Claims()
W = "w0 w1 w2"


@CLAIMS.of("two-class", "Positive means B, and negative means A")
def two_classes(s):
    assert s.scene.classes == ("A", "B") and not s.wrong(s[W])
    assert s["g"] > 0 > s.turned(probe=[-3, -2])["g"]


@CLAIMS.of("weights", "5/5=1", "from −5 to +10", "10/5=2")
def weights(_, s, answer):
    for shown, bias, distance in [(s, -5, 1), (answer, 10, 2)]:
        line, w = shown.mark("boundary"), direction(shown.mark("w"))
        assert shown["w0 norm"] == approx([bias, 5]) and direction(line) @ w == approx(0, abs=1e-6)
        assert line[0] @ w == approx(-np.sign(bias) * distance) and score(shown[W], line[0] + w) > 0
    assert answer["w1 w2"] == approx(s["w1 w2"])
    return "It slides"


@CLAIMS.of("bias-trick", "some mistakes always remain", "frees the line", "height 1")
def bias_trick(pinned, switched, freed, lifted):
    assert not pinned.separable(pinned.X) and pinned["errors"] == len(pinned.wrong([0, 2, 2])) == 3
    assert switched.scene == pinned.scene and np.array_equal(lifted.X, pinned.X)
    assert switched.turned(bias=True)[W] == approx(freed[W])
    assert freed[W] == approx(lifted["a0 a1 a2"]) and freed["errors"] == 0
    on_the_sheet(lifted)


def on_the_sheet(s):
    a = s["a0 a1 a2"]
    assert s.mark("points 0", "side")[:, 2] == approx(1)
    assert np.roll(s.mark("plane", "side"), 1, axis=1) @ a == approx(0, abs=1e-4)
    assert score(a, s.mark("boundary")) == approx(0, abs=1e-3) and not s.wrong(a)


@CLAIMS.of("ambiguous", "No class claims", "two claim", "each class gets one vote")
def ambiguous(s, answer):
    lines = 2 * s.machine() - [[1], [0], [0]]
    assert (score(lines, s.mark("unclaimed").mean(axis=0)) < 0).all()
    assert ((score(lines, s.mark("contested")) > -1e-6).sum(axis=1) == 2).all()
    middle = answer.turned(probe=answer.mark("tied").mean(axis=0).tolist())
    assert list(middle["votes1 votes2 votes3"]) == [1, 1, 1] and answer["tied"] > 0.01
    assert answer.turned(scheme="machine")["ambiguous"] == 0
    return "No: votes can tie"


@CLAIMS.of("neuron", "class B as $t=+1$")
def neuron(s):
    assert s.knobs["view"] == "neuron" and s["errors"] == 0 and not s.wrong(s[W])
    assert "−1" in [word for t in render(s.scene).figures[-1].data for word in t.text or ()]


@CLAIMS.of("update", "is a B", "add it to the old weights", "adds $\\|", "is enough")
def update(_, s):
    old = s.at(0)[W]
    row = min(s.wrong(old))
    assert s.y[row] == 1 and s.mark("visited")[0] == approx(s.X[row])
    assert s[W] == approx(old + s.augmented[row]) and row not in s.wrong(s[W])
    assert score(s[W] - old, s.X[row]) == approx(s.augmented[row] @ s.augmented[row])


@CLAIMS.of("convergence", "from zero", "{=updates} updates")
def convergence(_, s):
    w, updates = np.zeros(3), 0
    assert s.separable() and s.at(0)[W] == approx(w)
    while s.wrong(w):
        for row, signed in enumerate(s.t[:, None] * s.augmented):
            if row in s.wrong(w):
                w, updates = w + signed, updates + 1
    assert s["updates"] == updates == 9 and s[W] == approx(w)
    return "Yes"


@CLAIMS.of("rise", "update 7", "Only one", "triangle", "five others")
def rise(s, answer):
    (row,), after = s.wrong(s[W]), s.wrong(answer[W])
    assert (s["update"], answer["update"], s.y[row]) == (7, 8, 1)
    assert answer[W] == approx(s[W] + s.augmented[row]) and len(after) == 5 and row not in after
    return "More than one"


@CLAIMS.of("slow", "After 100", "One point has changed")
def slow(s, answer):
    assert s.separable() and not answer.separable() and len(answer.mark("witness")) == 1
    assert np.array_equal(s.X, answer.X) and np.sum(s.y != answer.y) == 1
    for run in (s, answer):
        late = [run.at(step)["errors"] for step in range(90, 101)]
        assert run["update"] == 100 and min(late) > 0 and np.diff(late).max() >= 3
    return "Much the same"


@CLAIMS.of("many", "All of them separate", "they disagree")
def many(s):
    lines = s.marks("solution")
    for line in lines:
        sides = np.sign((s.X - line[0]) @ (direction(line)[::-1] * [1, -1]))
        assert abs(sides @ s.t) == len(s.t)
    assert max(degrees_between(lines[0], line) for line in lines) > 10


@CLAIMS.of("more-classes", "parts A from B", "subtract it from the wrong winner")
def more_classes(s, answer):
    assert all(s.y[row] == 2 for row in s.wrong(s[W])) and s.y.max() == 2
    assert answer["functions errors"] == approx([3, 0]) and np.array_equal(s.X, answer.X)
    probed = answer.turned(probe=[0.7, 0.3])
    scores = [probed.at(step)["g1 g2 g3"] for step in range(int(answer["update"]) + 1)]
    for change in np.diff(scores, axis=0):
        assert change.sum() == approx(0, abs=1e-9) and np.count_nonzero(change) == 2
        gains = s.augmented @ [1, 0.7, 0.3]
        assert any(np.isclose(gains, change[s.y]))
    return "A score for each"


@CLAIMS.of("projection", "apart in the plane", "histograms overlap")
def projection(s):
    assert s.separable() and s.overlap(s["angle"]) > 0.75 * len(s.X)


@CLAIMS.of("mean-gap", "as far apart as they can be", "{=errors} points are wrong")
def mean_gap(s):
    (gap,) = np.diff(s.means(), axis=0)
    assert s["between"] == approx(gap @ gap) and s.overlap(s["angle"]) > 0
    assert s["errors"] == len(s.wrong([-gap @ s.means().mean(axis=0), *gap])) == 6
    return "No, they overlap"


def criterion(s, angles):
    a, b = (s.X[s.y == k] @ [np.cos(angles), np.sin(angles)] for k in (0, 1))
    return (a.mean(axis=0) - b.mean(axis=0)) ** 2 / (
        len(a) * a.var(axis=0) + len(b) * b.var(axis=0)
    )


@CLAIMS.of("fisher", "some gap", "no point is wrong", "The best axis")
def fisher(_, s):
    J = criterion(s, np.linspace(0, np.pi, 3600))
    assert J.max() <= s["J"] == approx(J.max(), rel=1e-4)
    assert s["errors"] == s.overlap(s["angle"]) == 0
    means = s.turned(direction="means")
    assert s["between"] < means["between"] and s["within"] < means["within"] / 10
    return "A smaller gap"


@CLAIMS.of("peak", "peaks at Fisher’s axis", "half a turn later")
def peak(s):
    curve = points_of(frame_of(s.scene).companion["data"], "J")
    turns = np.radians(curve[:, 0])
    assert curve[:, 1] == approx(criterion(s, turns), rel=1e-3, abs=1e-6)
    best = s.turned(direction="fisher")["angle"]
    assert criterion(s, np.radians([best, best + 180])) == approx(curve[:, 1].max(), rel=1e-3)


@CLAIMS.of("bayes", "9 times as common", "slides towards B", "A now wins at the probe")
def bayes(s, answer):
    models = [multivariate_normal(*m) for m in zip(s.means(), s.covariances(), strict=True)]
    for shown, priors in [(s, [1, 1]), (answer, [9, 1])]:
        places = [shown.knobs["probe"], *shown.mark("boundary")]
        joint = np.column_stack([model.pdf(places) for model in models]) * priors
        assert shown["posterior0 posterior1"] == approx(joint[0] / joint[0].sum())
        assert joint[1:, 0] / joint[1:, 1] == approx(1, rel=1e-3)
    assert s["posterior0"] < 0.5 < answer["posterior0"]
    assert s.means()[0, 0] < s.mark("boundary")[0, 0] < answer.mark("boundary")[0, 0]
    return "Towards the orange class"


@CLAIMS.of("optimal", "5,000 points", "about 12%", "under 2%")
def right_model(s, answer):
    assert s.at(0)["error"] > 1.5 * s["bayes_error"]
    assert s["error"] == approx(s["bayes_error"], abs=0.001)
    assert answer["n"] == 5000 and round(100 * answer["error"]) == 12
    assert answer["bayes_error"] < 0.02
    return "Only with the right model"


@CLAIMS.of("quadratic", "closes round B", "B is the tighter")
def quadratic(s):
    a, b = s.covariances()
    Q = (np.linalg.inv(a) - np.linalg.inv(b)) / 2
    assert s["q11 q12 q22"] == approx([Q[0, 0], 2 * Q[0, 1], Q[1, 1]])
    assert (np.linalg.eigvalsh(Q) < 0).all() and np.linalg.det(b) < np.linalg.det(a)
    assert s.turned(probe=s.means()[1].tolist())["posterior1"] > 0.5
    return "An ellipse"


@CLAIMS.of("shared", "quadratic terms cancel")
def shared(_, s):
    w = s.shared_scores() @ [-1, 1]
    assert s["q11 q12 q22"] == approx(0) and s.at(0)["q11"] != approx(0) and s[W] == approx(w)
    assert score(w, s.mark("boundary")) == approx(0, abs=1e-3)
    return "A line"


@CLAIMS.of("sigmoid", "log-odds are linear", "is their sigmoid")
def sigmoid(s):
    for probe in [[-2, 0], [0, 0], [0.6, 1]]:
        odds = score(s.shared_scores() @ [-1, 1], probe)
        assert s.turned(probe=probe)["posterior1"] == approx(expit(odds))


@CLAIMS.of("softmax", "a linear score", "exponentiate each, and divide by the sum")
def shares(s):
    expected = softmax(score(s.shared_scores(), s.knobs["probe"]))
    assert s["posterior0 posterior1 posterior2"] == approx(expected) and expected.min() > 0.1
    return "Exponentiate, then share"


@CLAIMS.of("generative", "8 numbers", "3 weights", "nearly agree", "The wrong model pays")
def generative(s, answer):
    assert s["shared_parameters logistic_parameters"] == approx([8, 3])
    assert degrees_between(s.mark("shared"), s.mark("logistic")) < 5
    assert answer["shared_held_out_error"] > 3 * answer["logistic_held_out_error"]
    models = LinearDiscriminantAnalysis(), LogisticRegression(C=np.inf)
    paying, free = (1 - m.fit(answer.X, answer.y).score(answer.X, answer.y) for m in models)
    assert paying > 3 * free
    return "The generative one"


@CLAIMS.of("exponential", "2.7+0.8x_1+0.8x_2")
def exponential(s):
    plenty = Shown(preset(s.scene.source["preset"], n=20_000))
    assert plenty[W] == approx([2.7, 0.8, 0.8], rel=0.05)
    assert s[W] == approx([2.7, 0.8, 0.8], rel=0.1)
    return "Yes"


@CLAIMS.of("race", "arrives in 8", "still short after 40")
def race(s):
    assert s["steps_irls steps_gd"] == approx([8, 40]) and s["loss_gd"] > s["loss_irls"] + 1
    assert s.augmented.T @ (expit(s.augmented @ s[W]) - s.y) == approx(0, abs=1e-6)
    assert s.turned(rate=2)["loss_gd"] < s["loss_gd"]


@CLAIMS.of("bases", "No line separates", "a line does it", "that line is curved")
def bases(_, s):
    squares = ((s.X[:, None] - s.mark("centres")) ** 2).sum(axis=2)
    features = np.exp(-squares / (2 * s.knobs["width"] ** 2))
    assert not s.separable() and (s.t * score(s["a0 a1 a2"], features) > 0).all()
    assert np.linalg.svd(s.mark("boundary") - s.mark("boundary").mean(axis=0))[1].min() > 1
    assert s["a1"] == approx(s["a2"], rel=0.2)


@CLAIMS.of("together", "six methods nearly agree", "ignores the cluster")
def together(first, s, answer):
    assert np.array_equal(first.X, preset("blobs", n=16).points[:, :2])
    errors = [s[f"{method}_held_out_error"] for method in s.knobs["methods"]]
    assert len(errors) == 6 and np.ptp(errors) < 0.051
    assert answer["least_squares_pull"] > 20 and answer["logistic_pull"] < 0.1
    points = answer.scene.points - np.outer(answer.X[:, 0] > 2, [3, 2, 0])
    dragged = Shown(answer.scene.replace(points=points, source=None))
    turned = {m: degrees_between(answer.mark(m), dragged.mark(m)) for m in answer.knobs["methods"]}
    assert turned["least_squares"] > 5 and turned["logistic"] < 0.1
    return "Least squares’"


@CLAIMS.of("room", "A machine can find one too")
def room(empty, guessed, learned):
    assert np.array_equal(guessed.X, preset("blobs", n=16).points[:, :2])
    assert not len(empty.X) and guessed["errors"] > 0 and not learned.wrong(learned[W])


@CLAIMS.of("machine", "Nothing is left in doubt")
def machine(s):
    assert s["ambiguous"] == 0
    assert s["errors"] == np.sum(score(s.machine(), s.X).argmax(axis=1) != s.y)


@CLAIMS.of("multimodal", "two clumps", "One convex region")
def multimodal(s):
    assert np.abs(s.X[s.y == 0, 0]).min() > 1.5 and np.ptp(s.X[s.y == 0, 0]) > 6
    assert (score(s.machine(), s.X).argmax(axis=1) == s.y).all() and s["errors"] == 0
    return "Yes, with no mistakes"


@CLAIMS.of("who", "=-1+x_1-x_2", "scores −3")
def who(s):
    (row,) = s.wrong(s[W])
    assert s[W] == approx([-1, 1, -1]) and s.scene.points[row].tolist() == [1, 3, 1]
    assert score(s[W], s.X[row]) == -3
    return f"({s.X[row, 0]:g}, {s.X[row, 1]:g})"


@CLAIMS.of("bound", "adds at least", "at most $R^2$")
def bound(s):
    signed = s.t[:, None] * s.augmented
    clears = {"type": "ineq", "fun": lambda w: signed @ w - 1}
    best = minimize(lambda w: w @ w, 10 * s[W], constraints=clears).x
    gamma, R = 1 / np.linalg.norm(best), np.linalg.norm(signed, axis=1).max()
    history = np.array([s.at(step)[W] for step in range(int(s["updates"]) + 1)])
    assert (np.diff(history @ best * gamma) >= gamma - 1e-6).all()
    assert (np.diff((history**2).sum(axis=1)) <= R**2).all() and s["updates"] <= (R / gamma) ** 2


@CLAIMS.of("xor", "exactly one input on", "back at zero", "No line parts")
def xor(s, end):
    assert (s.y == (s.X.sum(axis=1) == 1)).all() and not s.separable()
    assert end["updates cycles"] == approx([4, 1]) and end[W] == approx(0)
    return "Cycle for ever"


@CLAIMS.of("margin", "The three ringed points")
def margin(s, answer):
    oracle = SVC(kernel="linear", C=1e6, tol=1e-9).fit(s.X, s.y)
    assert 0 < s["margin"] < answer["margin"] == approx(1 / np.linalg.norm(oracle.coef_))
    assert answer["support"] == len(oracle.support_) == 3
    return "Three"


@CLAIMS.of("lagrange", "only touches", "{=lambda}")
def lagrange(s, answer):
    assert s["gradient_angle"] > 20 and answer["gradient_angle"] == 0
    assert answer["w1 w2"] == approx(answer["lambda"] * np.ptp(answer.mark("gap"), axis=0))
    assert answer["margin"] > s["margin"]
    return "Where gradients are parallel"


@CLAIMS.of("whitening", "until the classes are round", "joins the means", "midway")
def whitening(s, round_, cut):
    w = np.linalg.solve(s.covariances().mean(axis=0), np.diff(s.means(), axis=0)[0])
    assert s["w2"] / s["w1"] == approx(w[1] / w[0])
    assert round_["whitened"] == 1 and round_["degrees_apart"] == approx(0, abs=1e-4)
    w /= np.linalg.norm(w)
    middle = w @ s.means().mean(axis=0)
    assert cut["threshold errors"] == approx([middle, len(s.wrong([-middle, *w]))])


@CLAIMS.of("irls", "divides the one by the other")
def irls(s):
    Z, y = s.augmented, expit(s.augmented @ s[W])
    step = np.linalg.solve(Z.T * (y * (1 - y)) @ Z, Z.T @ (y - s.y))
    assert s.at(2)[W] == approx(s[W] - step) and not s.separable()


@CLAIMS.of("diverge", "A line separates", "grow without end")
def diverge(s, end):
    norms = [s.at(step)["irls_norm"] for step in range(int(end["irls_steps"]) + 1)]
    assert s.separable() and (np.diff(norms) > 0.1).all() and norms[-1] > 30
    return "Nowhere"


@CLAIMS.of("rings", "No line parts", "still gets {=errors} wrong", "as a circle")
def rings(s, saddle, bowl):
    assert not s.separable() and saddle["errors"] > 20 and bowl["errors"] == 0
    assert not s.separable(np.column_stack([s.augmented, s.X.prod(axis=1)]))
    centre = -bowl["w1 w2"] / (2 * bowl["w3"])
    assert np.ptp(np.linalg.norm(bowl.mark("boundary") - centre, axis=1)) < 0.02
    x1, x2 = s.X.T
    heights = {"$x_1+x_2$": x1 + x2, "$x_1^2-x_2^2$": x1**2 - x2**2, "$x_1^2+x_2^2$": x1**2 + x2**2}
    return only_height_that_parts(s, heights)


def only_height_that_parts(s, heights):
    (found,) = (n for n, h in heights.items() if s.separable(np.column_stack([s.augmented, h])))
    return found


@CLAIMS.of("d-to-1", "30 measurements", "the best two", "one threshold gets")
def d_to_1(columns, fisher):
    X, y, train, held = split(fisher.scene)
    best = np.argsort(-f_classif(X[train], y[train])[0])[:2]
    assert X.shape[1] == 30
    assert frame_of(columns.scene).axes == tuple(fisher.scene.table.columns[j] for j in best)
    peer = LinearDiscriminantAnalysis().fit(X[train], y[train])
    shadows = peer.transform(X).ravel()
    low, high = (shadows[train][y[train] == k].mean() for k in (0, 1))
    called = (shadows - (low + high) / 2) * (high - low) > 0
    assert fisher["held_out_error"] == approx(np.mean(called[held] != y[held]))
    assert fisher["separation"] > columns["separation"]


@CLAIMS.of("fewer-parameters", "Two Gaussians need", "Both fit their training rows well")
def fewer_parameters(s):
    X, y, train, held = split(s.scene)
    assert s["parameters rival_parameters"].tolist() == [2 * (30 + 30 * 31 // 2) + 1, 31]
    assert s["training_error rival_training_error"].max() < 0.02
    wrong = 1 - LogisticRegression(tol=1e-10).fit(X[train], y[train]).score(X[held], y[held])
    assert s["rival_held_out_error"] == approx(wrong) and s["held_out_error"] > 2 * wrong
    return "Logistic regression"


@CLAIMS.of("real", "Three species", "{=errors} of 342")
def real(s):
    predicted = LinearDiscriminantAnalysis().fit(s.X, s.y).predict(s.X)
    assert len(s.X) == 342 and s["errors"] == np.sum(predicted != s.y) < 20
    return "Under 1 in 10"


@CLAIMS.of("summary", "Fisher", "logistic regression", "support vectors")
def summary(s):
    assert set(s.knobs["methods"]) == {"fisher", "shared", "logistic", "svm"}
