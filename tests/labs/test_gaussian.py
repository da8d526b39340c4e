"""The Gaussian lab's numbers and curves, against hand-worked answers and SciPy's densities."""

import re

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal, norm

from playground import core, preset
from playground._draw.tex import NUMBER
from playground._engine.actions import perform
from playground._labs.gaussian.conic import Conic
from playground._render.render import Rendering
from playground._render.wire import describe
from playground._web.answers import dumps
from tests.labs.helpers import code_of, frame_of, points_of, preset_in, scene_of

TERMS = ("q11", "q12", "q22", "w1", "w2", "w0")


def gaussian(name, **knobs):
    return preset_in("gaussian", name, **knobs)


def boundary_line(scene):
    """The formula's last line as it reads."""
    text = NUMBER.sub(r"\1", frame_of(scene).formula[-1].split(r"\;\;")[1])
    return re.sub(r"\\text|\\quad|\\[, ]|[{} ]", "", text).replace("-", "−")


def log_joint(scene, points, *, blend=0.0, ddof=0, shape=lambda c: c):
    X, y = scene.points[:, :2], scene.points[:, 2]
    groups = [X[y == k] for k in np.unique(y)]
    pooled = sum(len(g) * np.cov(g.T, ddof=0) for g in groups) / (len(X) - ddof * len(groups))
    logs = []
    for g in groups:
        covariance = shape((1 - blend) * np.cov(g.T, ddof=ddof) + blend * pooled)
        density = multivariate_normal(g.mean(axis=0), covariance)
        logs.append(density.logpdf(points) + np.log(len(g) / len(X)))
    return np.column_stack(logs)


def test_the_worked_numbers_are_on_screen():
    assert boundary_line(gaussian("parabola")) == "x_2=3.5142−1.125x_1+0.1875x_1^2"
    assert boundary_line(gaussian("circle")) == "radius1.9227,centre(0,0)"
    assert boundary_line(gaussian("line", priors="set", prior=0.9)) == "x_1=−1.0986"


def test_the_worked_curves_are_drawn():
    def drawn(*args, **knobs):
        return points_of(frame_of(gaussian(*args, **knobs)).plane, "boundary").T

    x1, x2 = drawn("parabola")
    assert x2 == pytest.approx(3.5142 - 1.125 * x1 + 0.1875 * x1**2, abs=0.01)
    assert np.hypot(*drawn("circle")) == pytest.approx(1.9227, abs=0.005)
    assert drawn("line", priors="set", prior=0.9)[0] == pytest.approx(-np.log(3), abs=1e-3)


@pytest.mark.parametrize("name", ["ellipse", "hyperbola", "parabola", "circle", "line"])
def test_a_preset_keeps_its_conic_at_any_size_seed_and_units(name):
    for n, seed in ((6, 0), (80, 1), (500, 2)):
        scene = preset(name, n=n, seed=seed)
        assert scene.step == 0
        assert name in frame_of(scene).headline
        moved = scene.points * (1e-3, 1e-3, 1) + (5, -7, 0)
        assert name in frame_of(scene.replace(points=moved, window=None)).headline


@pytest.mark.parametrize(
    ("mean", "variances", "priors", "kind"),
    [
        ((0, 0), (4, 1), (0.5, 0.5), "parallel"),
        ((0, 0), (4, 0.25), (0.5, 0.5), "crossing"),
        ((0, 0), (4, 4), (0.1, 0.9), "none"),
        ((0, 0), (1, 1), (0.1, 0.9), "none"),
        ((0, 0), (1, 1), (0.5, 0.5), "tie"),
        ((0, 1), (4, 1), (0.5, 0.5), "parabola"),
    ],
)
def test_degenerate_conics_are_named_at_any_angle(mean, variances, priors, kind):
    for angle in (0, 0.4, 2.0):
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        covariances = [np.eye(2), turn @ np.diag(variances) @ turn.T]
        model = core.gaussian_model([(0, 0), turn @ mean], covariances, priors)
        assert Conic(model, (0, 1)).kind == kind


@pytest.mark.parametrize(
    ("shape", "shaped"),
    [
        ("full", lambda c: c),
        ("diagonal", lambda c: np.diag(np.diag(c))),
        ("spherical", lambda c: np.eye(2) * np.trace(c) / 2),
    ],
)
def test_terms_errors_and_probe_follow_the_densities(shape, shaped):
    rng = np.random.default_rng(3)
    y = np.repeat([0, 1], [12, 25])
    for step, ddof in ((0, 0), (7, 1), (20, 0), (20, 1)):
        X = rng.normal(size=(37, 2)) @ rng.normal(size=(2, 2)) * (1 + y[:, None]) + y[:, None]
        knobs = {"shape": shape, "divisor": ("n", "unbiased")[ddof], "probe": [0.3, -0.2]}
        scene = scene_of("gaussian", X, y.tolist(), step=step, **knobs)
        shown = frame_of(scene).numbers
        logs = log_joint(scene, [*X, knobs["probe"]], blend=step / 20, ddof=ddof, shape=shaped)
        x1, x2 = X.T
        g = np.dot([shown[t] for t in TERMS], [x1**2, x1 * x2, x2**2, x1, x2, x1 * 0 + 1])
        assert g == pytest.approx(logs[:-1, 1] - logs[:-1, 0])
        assert shown["errors"] == ((g > 0) != y).sum()
        assert shown["posterior1"] == pytest.approx(softmax(logs[-1])[1])


def test_play_takes_the_quadratic_term_to_zero_and_ends_on_the_dashed_line():
    frames = [frame_of(gaussian("ellipse", step=step)) for step in range(21)]
    sizes = [sum(abs(frame.numbers[t]) for t in TERMS[:3]) for frame in frames]
    assert (np.diff(sizes) < 0).all() and sizes[-1] == 0
    assert points_of(frames[0].plane, "shared") == pytest.approx(
        points_of(frames[-1].plane, "boundary")
    )


def test_many_class_boundaries_lie_where_the_best_two_tie():
    scene = gaussian("two-alike")
    frame = frame_of(scene)
    assert "A and B have equal covariances" in frame.headline
    for name, blend in (("boundary", 0), ("shared", 1)):
        logs = log_joint(scene, points_of(frame.plane, name), blend=blend)
        second, best = np.sort(logs)[:, -2:].T
        assert np.median(best - second) < 0.01 and (best - second).max() < 0.5
        assert set(logs.argmin(axis=1)) == {0, 1, 2}


def test_equal_means_and_a_shared_covariance_draw_no_boundary():
    frame = frame_of(gaussian("circle", step=-1))
    assert "no boundary" in frame.headline
    assert not len(points_of(frame.plane, "boundary"))


def test_the_probe_works_bayes_rule():
    _, table = frame_of(gaussian("line", view="probe", probe=[1, 0])).companion
    assert table.rows == [
        ["A", "0.02154", "0.5", "0.01077", "0.1192"],
        ["B", "0.1592", "0.5", "0.07958", "0.8808"],
        ["p(x)", "", "", "0.09035", "1"],
    ]


def test_the_moments_are_the_parabola_s():
    (table,) = frame_of(gaussian("parabola", view="moments")).companion
    assert table.rows == [
        ["A", "0.5", "(3, 6)", "0.5", "0", "2"],
        ["B", "0.5", "(3, −2)", "2", "0", "2"],
    ]


def test_the_slice_is_a_sigmoid_when_covariances_agree():
    x, p = points_of(frame_of(gaussian("line")).companion["data"], "posterior 1").T
    assert p == pytest.approx(1 / (1 + np.exp(-2 * x)), abs=5e-4)


def test_the_surfaces_are_the_weighted_densities():
    scene = gaussian("hyperbola", view="surface")
    (sheet,) = (t for t in frame_of(scene).companion["data"] if t.get("name") == "surface 1")
    points = np.dstack(np.meshgrid(sheet["x"], sheet["y"])).reshape(-1, 2)
    expected = np.exp(log_joint(scene, points)[:, 1])
    assert sheet["z"].ravel() == pytest.approx(expected, abs=0.015 * expected.max())


def test_sampled_points_follow_the_fit_and_leave_it_alone():
    plain, sampled = (frame_of(gaussian("parabola", sample=on)) for on in (False, True))
    assert sampled.numbers == plain.numbers
    assert points_of(sampled.plane, "drawn 0").mean(axis=0) == pytest.approx((3, 6), abs=0.5)


def test_a_singular_class_is_named_with_its_ridge():
    scene = scene_of("gaussian", [(0, 0), (1, 0), (0, 1), (3, 3)], list("aaab"))
    (note,) = Rendering(scene).notes()
    assert "class b is singular" in note and "ridge of 0.01" in note


def test_the_bayes_error_is_the_known_one():
    def bayes(name):
        return frame_of(gaussian(name, mode="true")).numbers["bayes_error"]

    squared = 8 / 3 * np.log(4)
    assert bayes("line") == pytest.approx(norm.cdf(-1), abs=5e-4)
    inside, outside = 1 - np.exp(-squared / 8), np.exp(-squared / 2)
    assert bayes("circle") == pytest.approx((inside + outside) / 2, abs=5e-4)


def test_blurred_points_have_the_error_of_a_fine_grid():
    scene = gaussian("overlap", mode="mixture")
    X, y = scene.points[:, :2], scene.points[:, 2]
    axis = np.linspace(-6, 6, 241)
    across, up = (norm.pdf(axis[:, None], x, 0.2 * x.std()) for x in X.T)
    joint = [across[:, y == k] @ up[:, y == k].T / len(y) for k in (0, 1)]
    expected = np.minimum(*joint).sum() * 0.05**2
    assert frame_of(scene).numbers["bayes_error"] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "knobs", "reaches"),
    [
        ("ellipse", {"mode": "true"}, True),
        ("two-alike", {"mode": "true"}, True),
        ("circle", {"mode": "true", "shared": True}, False),
        ("moons", {"mode": "mixture"}, False),
    ],
)
def test_only_a_model_of_the_right_form_reaches_the_bayes_error(name, knobs, reaches):
    first, last = (frame_of(gaussian(name, step=step, **knobs)) for step in (0, -1))
    early, late = (f.numbers["error"] - f.numbers["bayes_error"] for f in (first, last))
    assert 0 <= late < 0.001 < early if reaches else late > 0.05
    assert ("cannot" in last.detail) != reaches
    assert last.numbers["training_error"] == pytest.approx(last.numbers["error"], abs=0.02)


def test_dragging_reshapes_the_truth():
    scene = gaussian("line", mode="true").replace(window=[-8, 8, -8, 8])
    scene = perform(scene, {"do": "drag", "handle": "truth-1-0", "to": [3, 0]})
    assert frame_of(scene).numbers["bayes_error"] == pytest.approx(norm.cdf(-2), abs=5e-4)
    scene = perform(scene, {"do": "drag", "handle": "truth-1-1", "to": [6, 4]})
    mean, held, other = (handle.at for handle in frame_of(scene).handles[3:6])
    assert held == pytest.approx((6, 4))
    assert np.abs(other - mean) == pytest.approx((1.6, 1.2))
    assert not perform(scene, {"do": "press", "knob": "reset"}).knobs["truth"]


@pytest.mark.parametrize(("mode", "step"), [("fit", 0), ("true", -1), ("mixture", -1)])
def test_the_code_repeats_the_fit(mode, step):
    scene = gaussian("hyperbola", mode=mode, step=step, shape="diagonal", priors="set", prior=0.3)
    names = {"X": scene.points[:, :2], "y": scene.points[:, 2], "np": np, "core": core}
    exec(code_of(scene), names)
    g = names["fit"].decision_function(points_of(frame_of(scene).plane, "boundary"))
    assert np.abs(g).max() < 0.02


@pytest.mark.parametrize("view", ["slice", "surface"])
def test_the_whole_run_of_twelve_classes_stays_small(view):
    rng, y = np.random.default_rng(3), np.arange(1200) % 12
    X = rng.uniform(-4, 4, (12, 2))[y] + rng.normal(0, 0.4, (1200, 2))
    rendering = Rendering(scene_of("gaussian", X, y.tolist(), view=view))
    assert len(dumps(describe(rendering, whole_run=True))) < 6e6
