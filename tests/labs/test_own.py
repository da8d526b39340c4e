"""The lab that plays a user's own function or estimator."""

import threading

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from playground import Scene, core, preset, render
from playground._labs import LABS
from playground._learner import given
from playground._learner.given import Given, playing
from playground._render.render import Rendering
from tests.learner.students import broken, irls, nearest_mean, perceptron, upright_at


def table(scene):
    return scene.points[:, :2], scene.points[:, 2].astype(int)


def weights(view):
    return [view.numbers[f"w{j}"] for j in range(3)]


def marks(view, name):
    return [mark for mark in view.figures[0].data if mark.name == name]


def points_drawn(view):
    return sum(len(mark.x) for mark in view.figures[0].data if "points" in (mark.meta or {}))


def test_a_function_gets_the_points_and_zeros_and_ones():
    scene, calls = preset("three").replace(pair=(1, 2)), []

    def learner(X, y):
        calls.append((X, y))
        return nearest_mean(X, y)

    view = render(scene, learner=learner)
    X, y = table(scene)
    [(given_X, given_y)] = calls
    assert np.array_equal(given_X, X[y > 0]) and np.array_equal(given_y, y[y > 0] - 1)
    w, b = nearest_mean(given_X, given_y)
    assert weights(view) == pytest.approx([b, *w])


@pytest.mark.parametrize("place", [-9, -0.5, 0.3])
def test_errors_are_counted_and_ringed(place):
    scene = preset("overlap")
    X, y = table(scene)
    wrong = (X[:, 0] > place) != y
    view = render(scene, learner=upright_at(place))
    assert view.numbers["errors"] == wrong.sum()
    assert view.status.startswith(f"Your code gets {wrong.sum()} of 80 points wrong.")
    assert list(marks(view, "mistakes")[0].x) == list(X[wrong, 0])


def test_each_step_is_played_beside_the_same_step_of_ours():
    scene = preset("overlap", lab="learner")
    X, y = table(scene)
    ours = core.logistic(X, y).history
    for index, expected in enumerate(list(irls(X, y))[:3]):
        view = render(scene.replace(step=index), learner=irls)
        assert view.numbers["step"] == index + 1
        assert weights(view) == pytest.approx(expected)
        [dashed] = marks(view, "beside")
        w = ours[index + 1]
        assert w[0] + np.c_[dashed.x, dashed.y] @ w[1:] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("name", ["blobs", pytest.param("and", marks=pytest.mark.slow)])
def test_a_perceptron_that_was_written_for_check_plays_as_ours_does(name):
    scene = preset(name)
    ours = core.perceptron(*table(scene))
    view = render(scene, learner=perceptron)
    assert weights(view) == pytest.approx(ours.weights)
    assert view.numbers["step"] == ours.updates
    assert "Perceptron, dashed, draws the very same line" in view.status
    assert "needs y as −1 and +1" in view.to_html()


def test_a_perceptron_that_takes_zeros_and_ones_is_never_given_anything_else():
    labels = set()

    def my_perceptron(X, y):
        labels.update(y.tolist())
        return perceptron(X, 2 * y - 1)

    assert render(preset("blobs"), learner=my_perceptron).numbers["errors"] == 0
    assert labels == {0, 1}


def test_a_perceptron_that_works_on_neither_is_told_which_labels_it_has():
    def wrong_perceptron(X, y):
        return np.zeros(3)

    with playing(Given(wrong_perceptron)):
        [note] = Rendering(preset("blobs", lab="learner")).notes()
    assert note.startswith("Its y is 0 or 1.")


def test_a_perceptron_that_works_on_zeros_and_ones_is_told_nothing_of_labels():
    def my_perceptron(X, y):
        return perceptron(X, np.where(y > 0, 1, -1))

    with playing(Given(my_perceptron)):
        assert not Rendering(preset("blobs", lab="learner")).notes()


def test_any_function_can_be_given_signs():
    scene = preset("narrow", lab="learner").replace(knobs={"signs": True})
    view = render(scene, learner=lambda X, y: perceptron(X, y))
    assert weights(view) == pytest.approx(core.perceptron(*table(scene)).weights)


@pytest.mark.parametrize("bias_last", [False, True])
def test_the_bias_is_found_even_where_both_readings_separate_the_points(bias_last):
    def learner(X, y):
        w, b = nearest_mean(X, y)
        return np.r_[w, b] if bias_last else np.r_[b, w]

    points = [(-6, -1, 0), (-5, -2, 0), (6, 2, 1), (5, 2, 1)]
    scene = Scene(lab="learner", classes=("A", "B"), points=points)
    X, y = table(scene)
    w, b = nearest_mean(X, y)
    assert np.array_equal(w[0] + X @ [w[1], b] > 0, y)
    assert weights(render(scene, learner=learner)) == pytest.approx([b, *w])


def test_a_perceptron_of_ours_that_is_cut_short_says_so():
    with playing(Given(nearest_mean)):
        rendering = Rendering(
            preset("overlap", lab="learner").replace(knobs={"beside": "perceptron"})
        )
    assert rendering.notes() == ["The dashed perceptron was stopped after 300 updates."]


def test_lines_that_differ_are_not_called_the_same():
    status = render(preset("overlap"), learner=upright_at(0)).status
    assert status.endswith("Logistic, dashed, ends with 12 wrong.")


def test_the_working_lists_the_scores_and_then_the_mistakes():
    points = [(-1, 0, 0), (2.5, 0, 0), (3, 1, 1)]
    with playing(Given(upright_at(1))):
        rendering = Rendering(Scene(lab="learner", classes=("A", "B"), points=points))
    verdicts, errors = rendering.working(rendering.frame(0))
    rows = [["1", "A", "−2", "A"], ["2", "A", "1.5", "B"], ["3", "B", "2", "B"]]
    assert verdicts.blocks[0].rows == rows and errors.blocks[0].rows == [rows[1]]


def test_a_long_run_ends_on_its_last_weights():
    view = render(preset("blobs"), learner=lambda X, y: (([1, 1], -k) for k in range(1, 1001)))
    assert (view.numbers["step"], view.numbers["w0"]) == (1000, -1000)


def test_weights_that_blow_up_are_still_drawn():
    scene = preset("overlap")
    huge = render(scene, learner=lambda X, y: (np.array([1e308, 0]), 0))
    assert huge.numbers["errors"] == render(scene, learner=upright_at(0)).numbers["errors"]


def inside(mark, points):
    """By the parity of the edges that a ray to the right crosses."""
    x, y = np.array([mark.x, mark.y], dtype=float)
    crossings = np.zeros(len(points), int)
    for ring in np.split(np.c_[x, y], np.flatnonzero(np.isnan(x))):
        ring = ring[~np.isnan(ring[:, 0])]
        for (x0, y0), (x1, y1) in zip(ring, np.roll(ring, 1, axis=0), strict=True):
            if y0 != y1:
                spans = (y0 > points[:, 1]) != (y1 > points[:, 1])
                crossings += spans & (
                    points[:, 0] < x0 + (points[:, 1] - y0) * (x1 - x0) / (y1 - y0)
                )
    return crossings % 2 == 1


@pytest.mark.parametrize("name", [pytest.param("moons", marks=pytest.mark.slow), "three"])
@pytest.mark.parametrize(
    "estimator",
    [DecisionTreeClassifier(max_depth=2, random_state=0), KNeighborsClassifier(4), SVC()],
    ids=lambda estimator: type(estimator).__name__,
)
def test_an_estimator_is_drawn_as_it_predicts_and_is_left_alone(name, estimator):
    scene, before = preset(name, noise=3), dict(vars(estimator))
    view = render(scene, learner=estimator)
    assert vars(estimator) == before
    X, y = table(scene)
    fitted = type(estimator)(**estimator.get_params()).fit(X, y)
    assert view.numbers["errors"] == (fitted.predict(X) != y).sum() > 0
    left, right, bottom, top = scene.window
    spots = np.random.default_rng(0).uniform((left, bottom), (right, top), (400, 2))
    for k in set(y):
        [region] = marks(view, f"region {k}")
        assert np.mean(inside(region, spots) == (fitted.predict(spots) == k)) > 0.98


def test_a_fitted_estimator_keeps_its_own_fit():
    estimator = LogisticRegression(warm_start=True).fit([[0, 0, 0], [1, 1, 1]], ["a", "b"])
    before = estimator.coef_.copy()
    assert render(preset("blobs"), learner=estimator).numbers["errors"] == 0
    assert np.array_equal(estimator.coef_, before)


class Halves:
    def fit(self, X, y):
        self.labels = y.min(), y.max()

    def predict(self, X):
        return [self.labels[int(x > 0)] for x in X[:, 0]]


def test_anything_with_fit_and_predict_will_do_whichever_classes_have_points():
    points = [(-1, 0, 1), (1, 0, 1), (2, 1, 3)]
    estimator = Halves()
    view = render(Scene(lab="compare", classes=tuple("ABCD"), points=points), learner=estimator)
    assert view.status.startswith("Halves gets 1 of 3 points wrong.")
    assert marks(view, "region 3") and vars(estimator) == {}


def endless(X, y):
    while True:
        pass


def interrupted(X, y):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("learner", "said"),
    [
        (broken, "in broken: return X @ y"),
        (lambda X, y: None, "returned None"),
        (lambda X, y: np.ones(7), "shape (7,)"),
        (lambda X, y: np.zeros(3) / 0, "NaN"),
        (interrupted, "KeyboardInterrupt"),
        (KNeighborsClassifier(500), "n_neighbors"),
        (LinearRegression(), "not one of the labels 0, 1"),
    ],
)
def test_a_fault_is_told_over_the_points(learner, said):
    view = render(preset("blobs"), learner=learner)
    assert said in view.status
    assert points_drawn(view) == 44 and view.numbers == {}


def test_a_run_that_does_not_end_is_told_over_the_points(monkeypatch):
    monkeypatch.setattr(given, "SECONDS", 0.05)
    monkeypatch.setattr("playground._learner.calling._SECONDS_TO_STOP", 60)
    view = render(preset("blobs"), learner=endless)
    assert "was stopped" in view.status and points_drawn(view) == 44


def test_nor_does_the_page_wait_for_a_call_that_cannot_be_stopped(monkeypatch):
    monkeypatch.setattr(given, "SECONDS", 0.0)
    monkeypatch.setattr("playground._learner.calling._SECONDS_TO_STOP", 0.05)
    monkeypatch.setattr("playground._learner.watch.Watch._is_over", lambda _: False)
    release, threads = threading.Event(), []

    def waits(X, y):
        threads.append(threading.current_thread())
        release.wait()

    try:
        assert "gave no answer" in render(preset("blobs"), learner=waits).status
    finally:
        release.set()
        for thread in threads:
            thread.join()


@pytest.mark.parametrize(
    ("points", "said"), [([], "add points"), ([(1, 1, 0)], "Add a point of another class.")]
)
def test_the_learner_is_not_run_until_there_are_two_classes(points, said):
    view = render(Scene(lab="fisher", classes=("A", "B"), points=points), learner=broken)
    assert said in view.status


def test_a_method_of_ours_that_fails_does_not_hide_the_learner():
    scene = preset("and", lab="learner").replace(knobs={"beside": "separate"})
    view = render(scene, learner=nearest_mean)
    assert "singular" in view.status and "errors" in view.numbers


def test_a_view_keeps_its_learner_to_itself():
    scene = preset("overlap", lab="learner")
    first, second = (render(scene, learner=upright_at(place)) for place in (-9, 0))
    assert "gets 40 of 80 points wrong" in first.to_html()
    assert second.numbers["errors"] < 40
    without = render(Scene.from_link(scene.to_link()))
    assert "own code, which is not here" in without.status and points_drawn(without) == 80
    assert "learner" not in LABS


@pytest.mark.parametrize(
    ("learner", "said"), [(SVC, r"learner=SVC\(\)"), (np.ones(3), "ndarray"), ("irls", "a str")]
)
def test_what_is_no_learner_is_refused(learner, said):
    with pytest.raises(TypeError, match=said):
        render(preset("blobs"), learner=learner)
