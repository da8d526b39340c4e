"""The Dimensions lab against scikit-learn, on the same split."""

import re
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.feature_selection import f_classif
from sklearn.linear_model import LogisticRegression, Perceptron, RidgeClassifier
from sklearn.metrics import confusion_matrix
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from playground import render
from playground._labs import LABS
from playground._labs.kit import DataTable
from playground._render.render import Rendering
from playground._scene.documents import to_json
from tests.labs.helpers import frame_of, inside, points_of, preset_in
from tests.labs.tables import split

VIEWPOINTS = ["weights", "fisher", "pca", "columns"]
LEARNERS = next(knob for knob in LABS["dimensions"].knobs if knob.id == "learner").options
PEERS = {
    "least_squares": lambda: RidgeClassifier(alpha=1),
    "shared": LinearDiscriminantAnalysis,
    "separate": lambda: QuadraticDiscriminantAnalysis(tol=1e-12),
    "logistic": lambda: LogisticRegression(solver="newton-cg", tol=1e-10, max_iter=1000),
    "svm": lambda: OneVsRestClassifier(SVC(kernel="linear", tol=1e-8)),
    "fisher": lambda: make_pipeline(LinearDiscriminantAnalysis(), NearestCentroid()),
}
# Plainly written, as strokes on the pad.
DIGITS = {
    0: [50, 10, 32, 22, 27, 50, 32, 78, 50, 90, 68, 78, 73, 50, 68, 22, 50, 10],
    1: [50, 10, 50, 90],
    2: [30, 28, 42, 12, 60, 12, 68, 28, 58, 52, 30, 88, 74, 88],
    3: [30, 20, 45, 12, 62, 15, 68, 28, 46, 48, 62, 53, 71, 67, 64, 83, 46, 88, 29, 81],
    4: [45, 10, 25, 60, 78, 60, -1, -1, 62, 30, 60, 92],
    5: [72, 12, 34, 12, 31, 45, 55, 42, 70, 58, 66, 80, 48, 90, 29, 82],
    6: [60, 10, 40, 28, 30, 60, 36, 84, 54, 90, 70, 76, 64, 56, 46, 54, 31, 66],
    7: [26, 12, 74, 12, 44, 90, -1, -1, 38, 52, 74, 52],
    8: [50, 10, 32, 20, 36, 40, 66, 60, 68, 80, 50, 90, 32, 80, 34, 60, 64, 40, 68, 20, 50, 10],
    9: [68, 22, 50, 10, 32, 22, 34, 42, 52, 48, 68, 34, 68, 22, 68, 66, 58, 88, 36, 88],
}


def scene_with(name, **knobs):
    return preset_in("dimensions", name, step=-1, **knobs)


def errors_of(peer, scene):
    X, y, train, held = split(scene)
    peer.fit(X[train], y[train])
    return [1 - peer.score(X[rows], y[rows]) for rows in (train, held)]


def drawn(frame, layers=("points", "new_points")):
    """The rows that the plane shows, and their places."""
    marks = [
        m for name, marks in frame.layers if name in layers for m in marks if "customdata" in m
    ]
    places = [np.column_stack([mark["x"], mark["y"]]) for mark in marks]
    return np.concatenate([mark["customdata"] for mark in marks]), np.vstack(places)


def assert_in_proportion(ours, theirs):
    assert abs(np.corrcoef(ours, theirs)[0, 1]) == approx(1, abs=1e-7)


@pytest.mark.parametrize("learner", PEERS)
def test_the_errors_are_scikit_learns_in_every_view(learner):
    for name, seed in product(["breast-cancer", "wine", "penguins"], [0, 1]):
        if learner == "fisher" and name != "breast-cancer":
            continue  # scikit-learn has no Fisher against the rest
        scene = scene_with(name, learner=learner, split=seed, standardise=True)
        expected = errors_of(PEERS[learner](), scene)
        for along in VIEWPOINTS:
            numbers = render(scene.replace(knobs={**scene.knobs, "along": along})).numbers
            assert [numbers["training_error"], numbers["held_out_error"]] == approx(expected)


@pytest.mark.parametrize("learner", ["least_squares", "logistic"])
def test_a_linear_model_reads_ten_digits(learner):
    scene = scene_with("digits", learner=learner)
    numbers = render(scene).numbers
    assert numbers["held_out_error"] == approx(errors_of(PEERS[learner](), scene)[1], abs=1e-9)
    assert numbers["held_out_error"] < 0.08 and numbers["parameters"] == 9 * 65


def test_the_perceptron_ends_with_scikit_learns_weights():
    scene = scene_with("digits-3-8")
    X, y, train, _ = split(scene)
    peer = Perceptron(shuffle=False, tol=None, max_iter=50).fit(X[train], y[train])
    rows, places = drawn(frame_of(scene))
    assert places[:, 0] == approx(peer.decision_function(X[rows]) / np.linalg.norm(peer.coef_))


@pytest.mark.parametrize("standardise", [False, True])
def test_each_view_places_the_rows_as_scikit_learn_does(standardise):
    knobs = {"standardise": standardise, "learner": "shared"}
    X, y, train, _ = split(scene_with("wine", **knobs))
    best = np.argsort(-f_classif(X[train], y[train])[0])[:2]
    expected = {
        "pca": PCA(2).fit(X[train]).transform(X),
        "fisher": LinearDiscriminantAnalysis().fit(X[train], y[train]).transform(X),
        "columns": X[:, best],
    }
    for along, theirs in expected.items():
        frame = frame_of(scene_with("wine", along=along, **knobs))
        rows, places = drawn(frame)
        assert len(rows) == len(y)
        for axis in (0, 1):
            assert_in_proportion(places[:, axis], theirs[rows, axis])
        F = f_classif(theirs[train, :1], y[train])[0][0] * 2 / (len(train) - 3)
        assert frame.numbers["separation"] == approx(F / (1 + F))


def test_a_boundary_is_drawn_only_where_it_is_the_models_own(share_of):
    with_one = set()
    tables = [("wine", 13), ("breast-cancer", 30), ("iris", 2)]
    cases = product(["shared", "separate", "logistic"], VIEWPOINTS, tables)
    for learner, along, (name, columns) in share_of(cases):
        scene = scene_with(name, learner=learner, along=along, columns=columns, standardise=True)
        frame = frame_of(scene)
        regions = [mark for layer, marks in frame.layers if layer == "regions" for mark in marks]
        with_one.add(bool(regions))
        assert ("No boundary is drawn" in frame.detail) == (not regions)
        assert regions or columns > 2
        X, y, train, _ = split(scene)
        rows, places = drawn(frame)
        called = PEERS[learner]().fit(X[train], y[train]).predict(X[rows])
        for region in regions:
            outline = np.column_stack([region["x"], region["y"]])
            assert len(set(called[inside(outline, places)])) <= 1, (learner, along, name)
    assert with_one == {True, False}


@pytest.mark.parametrize("learner", LEARNERS)
def test_shuffling_the_held_out_labels_changes_no_fit_or_projection(learner, share_of):
    tables = [("wine", 9), ("noise", 60), ("digits-3-8", 20)]
    for along, (name, columns) in share_of(product(VIEWPOINTS, tables)):
        scene = scene_with(name, learner=learner, along=along, columns=columns, standardise=True)
        table, (_, y, _, held) = scene.table, split(scene)
        labels, X = y.copy(), table.X.copy()
        labels[held] = np.random.default_rng(0).permutation(y[held])
        X[held] = X[held][:, ::-1] / 2
        before = frame_of(scene)
        shuffled, spoilt = (
            frame_of(scene.replace(table=DataTable(rows, labels, table.columns, table.side)))
            for rows in (table.X, X)
        )
        for after in (shuffled, spoilt):
            assert np.array_equal(drawn(after, ["points"])[1], drawn(before, ["points"])[1])
            assert after.axes == before.axes
            assert after.numbers["training_error"] == before.numbers["training_error"]
            if learner != "separate":
                assert to_json(after.companion) == to_json(before.companion)
        assert shuffled.numbers["held_out_error"] > 0.2


@pytest.mark.parametrize("grow", ["columns", "rows"])
def test_each_dot_of_the_growth_chart_is_a_fit_of_its_own(grow):
    knobs = {"learner": "shared", "rival": "logistic", "columns": 3, "standardise": True}
    chart = frame_of(scene_with("breast-cancer", view="growth", grow=grow, **knobs)).companion
    for name, learner in (("LDA", "shared"), ("Logistic", "logistic")):
        training, held = (points_of(chart["data"], f"{name} {k}") for k in ("training", "held out"))
        assert len(held) >= 9
        for (size, trained), (_, judged) in zip(training[1:], held[1:], strict=True):
            scene = scene_with("breast-cancer", **{**knobs, grow: int(size)})
            assert [trained, judged] == approx(errors_of(PEERS[learner](), scene))


def test_long_work_comes_in_instalments_and_ends_as_it_would_at_once():
    scene = scene_with("wine", view="growth", learner="shared", rival="fisher", split=77)
    said = []
    while (frame := Rendering(scene, deadline=0).current()).progress:
        said.append([int(n) for n in re.findall(r"\d+", frame.progress)])
    assert said == [[fitted, 20] for fitted in range(3, 20)]
    assert to_json(frame.companion) == to_json(frame_of(scene).companion)


def test_the_confusion_table_and_the_worst_mistakes_are_scikit_learns():
    scene = scene_with("wine", learner="shared", columns=2, view="confusion")
    X, y, train, held = split(scene)
    peer = LinearDiscriminantAnalysis().fit(X[train], y[train])
    [table] = frame_of(scene).companion
    counts = [[int(cell.replace("·", "0")) for cell in row[1:]] for row in table.rows]
    assert counts == confusion_matrix(y[held], peer.predict(X[held])).tolist()
    scores = peer.decision_function(X[held])
    behind = scores.max(axis=1) - scores[np.arange(len(held)), y[held]]
    [table] = frame_of(scene.replace(knobs={**scene.knobs, "view": "worst"})).companion
    assert [int(row[0]) - 1 for row in table.rows] == held[np.argsort(-behind)[:6]].tolist()


def test_random_labels_are_split_perfectly_and_new_rows_fall_anywhere():
    numbers = [render(scene_with("noise", split=seed)).numbers for seed in range(10)]
    assert all(each["training_error"] == 0 for each in numbers)
    assert 0.35 < np.mean([each["held_out_error"] for each in numbers]) < 0.65


def test_a_lone_mistake_is_drawn_though_it_is_not_in_the_sample():
    scene = scene_with("digits-3-8")
    X, y, train, held = split(scene)
    peer = Perceptron(shuffle=False, tol=None, max_iter=50).fit(X[train], y[train])
    [wrong] = held[peer.predict(X[held]) != y[held]]
    frame = frame_of(scene)
    assert wrong not in drawn(frame)[0] and drawn(frame, ["new_mistakes"])[0] == [wrong]


@pytest.mark.parametrize("name", ["digits-3-8", "digits"])
def test_an_image_is_a_dot_only_where_it_would_overlap_another(name):
    for along, step in product(VIEWPOINTS, [5, -1]):
        frame = frame_of(scene_with(name, along=along).replace(step=step))
        marks = [m for _, marks in frame.layers for m in marks if "customdata" in m]
        room = marks[0]["meta"]["room"]
        images, dots = [], []
        for mark in marks:
            for i, place in enumerate(zip(mark["x"], mark["y"], strict=True)):
                is_image = i in mark["meta"]["pictured"]
                assert is_image == (mark["marker"]["size"][i] == 0)
                (images if is_image else dots).append(np.divide(place, room))
        assert len(images) > 20 and pdist(images, "chebyshev").min() >= 1 - 1e-9
        assert cdist(dots, images, "chebyshev").min(axis=1).max() < 1


def test_standardise_is_suggested_where_it_would_rescue_the_perceptron():
    raw, scaled = (Rendering(scene_with("wine", standardise=on)) for on in (False, True))
    assert "Switch on Standardise" in raw.story.hint and "Standardise" not in scaled.story.hint
    assert scaled.current().numbers["held_out_error"] < raw.current().numbers["held_out_error"] / 3


def test_a_ridge_for_constant_pixels_is_stated():
    scene = scene_with("digits", learner="shared")
    X, _, train, _ = split(scene)
    constant = (np.ptp(X[train], axis=0) == 0).sum()
    notes = " ".join(Rendering(scene).notes())
    assert re.search(rf"{constant} pixels are constant, .* a ridge of \d", notes)
    assert "ridge" not in " ".join(Rendering(scene_with("wine", learner="shared")).notes())


@pytest.mark.parametrize("learner", ["perceptron", "logistic"])
def test_a_plain_digit_is_usually_read_rightly_at_any_size_and_place(learner):
    def read(strokes):
        scene = scene_with("digits", learner=learner, view="drawing", drawing=strokes)
        return render(scene).numbers["drawn_class"]

    called = [read(strokes) for strokes in DIGITS.values()]
    assert np.mean(np.equal(called, list(DIGITS))) >= 0.8
    small = [[n / 2 + 5 if n >= 0 else n for n in strokes] for strokes in DIGITS.values()]
    assert [read(strokes) for strokes in small] == called
    assert {read([50 + slant, 10, 50 - slant, 90]) for slant in (-5, 0, 5, 10)} == {1}
