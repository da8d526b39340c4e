"""What each lab says of random awkward scenes, held against an independent calculation."""

import re

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures

from playground import Scene, preset, render
from playground._labs.kit.training import held_out
from playground._render.render import Rendering
from tests.labs.helpers import frame_of, inside, points_of, preset_in, scene_of
from tests.servers import ROOT

SEEDS = range(60)


def stored(name):
    return Scene.from_json((ROOT / "tests/inputs" / f"{name}.json").read_bytes())


def awkward(seed, classes=2):
    """Clouds near or apart; often one class is tiny, and often one point is far away."""
    rng = np.random.default_rng(seed)
    sizes = rng.choice([1, 2, 3, 8, 12, 20], classes)
    y = np.repeat(np.arange(classes), sizes)
    means = rng.normal(0, rng.choice([0.1, 1, 4]), (classes, 2))
    X = (means[y] + rng.normal(0, 0.7, (len(y), 2))).round(2)
    if rng.random() < 0.4:
        X[rng.integers(len(y))] *= rng.choice([30, 300])
    return X, y


def separable(features, y):
    """Whether a linear machine can get every point right, by SciPy's linear program."""
    Z = np.column_stack([np.ones(len(y)), features / np.abs(features).max(axis=0).clip(1e-9)])
    one = np.eye(y.max() + 1)
    rivals = ((z, k, j) for z, k in zip(Z, y, strict=True) for j in range(len(one)) if j != k)
    leads = np.array([np.kron(one[k] - one[j], z) for z, k, j in rivals])
    return linprog(0 * leads[0], -leads, -np.ones(len(leads)), bounds=(None, None)).status == 0


def said(lab, X, y, *, live=False, **knobs):
    frame = frame_of(scene_of(lab, X, y.tolist(), step=-1, **knobs), live=live)
    return f"{frame.headline} {frame.detail}", frame.numbers


def counted(pattern, text):
    return int(re.search(pattern, text)[1])


def scores(numbers, X):
    return numbers["w0"] + X @ [numbers["w1"], numbers["w2"]]


def test_geometry(claims):
    for seed in SEEDS:
        (X, y), (w0, *w, a, b) = awkward(seed), np.random.default_rng(seed).normal(size=5).round(3)
        text, _ = said("geometry", X, y, weights=[w0, *w], probe=[a, b])
        assert counted(r"misclassifies (\d+)", text) == ((w0 + X @ w > 0) != y).sum()
        g = w0 + np.dot(w, [a, b])
        claims.hold(text, {"class 1’s side": g > 0, "class 0’s side": g < 0})


def test_perceptron(claims):
    for X, y in map(awkward, SEEDS):
        text, numbers = said("perceptron", X, y)
        apart, wrong = separable(X, y), ((2 * y - 1) * scores(numbers, X) <= 1e-9).sum()
        assert numbers["errors"] == wrong
        truths = {"Converged": not wrong, "only slow": apart, "can never end": not apart}
        claims.hold(text, truths)
        if bound := re.search(r"at most ([\d.]+)\. ", text):
            assert numbers["step"] <= float(bound[1])


def test_fisher(claims):
    outlier = stored("fisher-far-outlier").points
    for X, y in [*map(awkward, SEEDS), (outlier[:, :2], outlier[:, 2].astype(int))]:
        text, numbers = said("fisher", X, y)
        apart = separable(X, y)
        claims.hold(text, {"No line separates": not apart, "yet a line separates": apart})
        if "the threshold gets" in text:
            along = X @ [numbers["w1"], numbers["w2"]]
            middle = (along[y == 0].mean() + along[y == 1].mean()) / 2
            assert counted(r"gets (\d+) of", text) == ((along > middle) != y).sum()


def test_gaussian(claims):
    for X, y in map(awkward, SEEDS):
        if np.bincount(y).min() < 3:
            continue
        frame = frame_of(scene_of("gaussian", X, y.tolist(), step=0))
        text, logs, inverses = f"{frame.headline} {frame.detail}", [], []
        for members in (X[y == 0], X[y == 1]):
            inverses.append(np.linalg.inv(np.cov(members.T, bias=True)))
            d = X - members.mean(axis=0)
            squares = np.einsum("ni,ij,nj->n", d, inverses[-1], d)
            logs.append(np.log(len(members)) + (np.log(np.linalg.det(inverses[-1])) - squares) / 2)
        assert counted(r"gets (\d+) of", text) == (np.argmax(logs, axis=0) != y).sum()
        closed = np.linalg.det(inverses[0] - inverses[1]) > 0
        claims.hold(text, {"an ellipse": closed, "a hyperbola": not closed})


@pytest.mark.parametrize(("solver", "live"), [("irls", False), ("gd", True)])
def test_logistic(claims, solver, live):
    for X, y in (awkward(seed, 2 + seed % 2) for seed in SEEDS):
        text, _ = said("logistic", X, y, live=live, solver=solver, rate=0.01)
        apart = separable(X, y)
        claims.hold(text, {"classes are separable": apart, "Some points split off": not apart})
        assert not apart or "classes are separable" in text


@pytest.mark.parametrize("learner", ["squares", "perceptron"])
def test_multiclass(claims, learner):
    for X, y in (awkward(seed, 3) for seed in SEEDS):
        text, numbers = said("multiclass", X, y, scheme="machine", learner=learner)
        hopeless = "No linear machine can" if learner == "squares" else "never can converge"
        claims.hold(
            text, {hopeless: not separable(X, y), "No point is wrong": not numbers["errors"]}
        )
        if learner == "squares":
            Z = np.column_stack([np.ones(len(y)), X])
            fitted = Z @ np.linalg.lstsq(Z, np.eye(3)[y])[0]
            assert numbers["errors"] == (fitted.argmax(axis=1) != y).sum()


@pytest.mark.parametrize("lift", ["parabola", "saddle", "bowl"])
def test_lifting(claims, lift):
    for X, y in map(awkward, SEEDS):
        a, b = X.T
        features = {"parabola": [a, a * a], "saddle": [a, b, a * b], "bowl": [a, b, a * a + b * b]}
        apart = separable(np.column_stack(features[lift]), y)
        text, _ = said("lifting", X, y, map=lift, learner="least_squares")
        truths = {"This map fails": not apart, "A plane can separate": apart}
        claims.hold(text, truths | {"Every point is on its own side": apart})
        assert ("ignores x₂" in text) == (lift == "parabola" and "This map fails" in text)


def test_basis(claims):
    scenes = [scene_of("basis", X, y.tolist()) for X, y in map(awkward, range(30))]
    for scene in [*scenes, *(preset(name, lab="basis") for name in ("corner", "wave"))]:
        rendering = Rendering(scene.replace(knobs={"basis": "polynomial", "degree": 10}))
        ctx, frames = rendering.context, [rendering.frame(step) for step in range(10)]
        fitted = ~held_out(ctx)
        training = [frame.numbers["training_error"] for frame in frames]
        for degree, frame in enumerate(frames, 1):
            text = f"{frame.headline} {frame.detail}"
            if better := re.search(r"degree (\d+) does better", text):
                best = int(better[1])
                assert frame.numbers["held_out_error"] > frames[best - 1].numbers["held_out_error"]
                worse = training[degree - 1] > training[best - 1]
                truths = {
                    "underfits": degree < best and worse,
                    "overfits": degree > best and not worse,
                }
                claims.hold(text, truths)
            if degree <= 2:
                features = PolynomialFeatures(degree, include_bias=False).fit_transform(ctx.X)
                apart = separable(features[fitted], ctx.y[fitted])
                claims.hold(text, {"Separable in these": apart, "Not separable": not apart})


def test_compare(claims):
    methods = {"Least squares": "least_squares", "Fisher": "fisher", "Logistic": "logistic"}
    for X, y in map(awkward, SEEDS):
        text, numbers = said("compare", X, y, methods=list(methods.values()))
        kind = "held_out" if "held-out" in text else "training"
        errors = {title: numbers.get(f"{m}_{kind}_error", 1) for title, m in methods.items()}
        best = [title for title, error in errors.items() if error == min(errors.values())]
        claims.hold(text, {" does best": text.startswith(best[0]) and len(best) == 1})
        claims.hold(text, {" tie, ": len(best) > 1})
        if "as bad as guessing" in text:
            assert min(errors.values()) > 0


def test_logistic_on_the_xor_table_speaks_of_the_loss_and_not_of_the_count():
    assert "lower loss E" in render(preset("xor-table", lab="logistic")).status


def test_both_regions_are_drawn_however_far_out_the_view_is():
    scene = stored("basis-zoomed-out")
    frame, X, y = frame_of(scene), scene.points[:, :2], scene.points[:, 2]
    phi = np.exp(-((X[:, None] - [[-1, -1], [0, 0]]) ** 2).sum(axis=2) / 2 / 0.8**2)
    Z = np.column_stack([np.ones(len(y)), phi])
    called = Z @ np.linalg.lstsq(Z, 2 * y - 1)[0] > 0
    assert 0 < called.sum() < len(y)
    for k, tint in enumerate(dict(frame.layers)["regions"]):
        assert np.array_equal(inside(np.column_stack([tint["x"], tint["y"]]), X), called == k)


def test_hatching_too_small_to_see_is_located_and_not_pointed_to():
    frame = frame_of(preset_in("multiclass", "three", scheme="pairs"))
    assert 0 < frame.numbers["tied"] < 0.001 and "hatch" not in frame.detail
    spot = re.search(r"near \((.*), (.*)\)", frame.detail.replace("−", "-")).groups()
    assert np.abs(points_of(frame.plane, "tied") - np.array(spot, float)).max() < 0.3


def test_a_failed_fit_is_explained_without_the_names_of_functions():
    scene = preset_in("lifting", "xor-table", map="augmented", learner="fisher")
    assert render(scene).status.endswith("The class means coincide: move a point.")


def test_an_empty_class_of_the_pair_is_named_when_others_have_points():
    scene = preset("blobs").replace(classes=["A", "B", "C"], pair=[0, 2])
    assert render(scene).status.startswith("Class C has no points.")
