"""No figure that is called held-out has seen those rows, through a projection or a scaling."""

import json

import numpy as np
import pytest
from sklearn import datasets
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from playground import Scene, SceneError, preset, render
from playground._engine.actions import perform
from playground._labs.kit.projected import seen_points
from playground._labs.kit.training import held_out
from playground._render.render import Rendering
from playground._sources.files import scene_of
from playground._sources.tables import pick, read_table, table_in_memory
from tests.sources.tables.test_course_files import INPUTS

JUDGES = {
    "compare": {},
    "basis": {"basis": "polynomial", "degree": 2, "beside": "errors", "learner": "least_squares"},
    "margin": {"kernel": "gaussian", "slack": "soft", "line": "widest"},
}


def projected(X, y):
    return scene_of(pick(table_in_memory(np.column_stack([X, y])), project=True), "compare")


def noise(seed, classes=2):
    return np.random.default_rng(seed).normal(size=(80, 40)), np.arange(80) * classes // 80


def held_out_errors(scene):
    return [value for name, value in render(scene).numbers.items() if "held_out" in name]


def held_rows(scene):
    context = Rendering(scene).context
    return context.rows[held_out(context)]


def test_projected_noise_is_no_better_than_a_coin():
    table = read_table((INPUTS / "noise.csv").read_bytes())
    scene = scene_of(pick(table, project=True), "compare")
    assert all(0.3 <= error <= 0.7 for error in held_out_errors(scene))
    assert json.loads(scene.to_json())["version"] == 1
    assert held_out_errors(Scene.from_link(scene.to_link())) == held_out_errors(scene) != []
    errors = [held_out_errors(projected(*noise(seed))) for seed in range(8)]
    assert np.mean(errors) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("classes", [2, 3])
def test_shuffling_the_held_out_rows_among_their_labels_changes_no_projection_or_fit(classes):
    X, y = noise(0, classes)
    X = X[:, :10]
    before = projected(X, y)
    held = held_rows(before)
    X[held] = 50 * np.random.default_rng(1).permutation(X[held]) + 7
    after = projected(X, y)
    assert len(held) and not np.allclose(before.points[held], after.points[held])
    assert np.array_equal(*(np.delete(scene.points, held, axis=0) for scene in (before, after)))
    before, after = (perform(scene, {"do": "standardise"}) for scene in (before, after))
    assert before.scaling == after.scaling
    assert before.scaling[2:] == pytest.approx(np.delete(before.points, held, 0).std(axis=0)[:2])
    stories = [Rendering(scene).current().script().lines for scene in (before, after)]
    numbers = [render(scene).numbers for scene in (before, after)]
    assert stories[0] == stories[1]
    assert all(numbers[0][name] == numbers[1][name] for name in numbers[0] if "training" in name)


def test_a_scaling_from_another_lab_says_that_it_used_every_point():
    scaled = perform(preset("penguins"), {"do": "standardise"})
    assert "held-out" not in " ".join(Rendering(scaled).notes())
    assert "used the held-out points" in " ".join(Rendering(scaled.replace(lab="compare")).notes())


def assert_nothing_is_held_out(scene):
    for lab, knobs in JUDGES.items():
        rendering = Rendering(scene.replace(lab=lab, knobs=knobs))
        frame = rendering.current()
        assert not any("held" in name for name in frame.numbers)
        assert "held" not in frame.headline + frame.detail + "".join(frame.script().lines)
        boxes = [mark for name, marks in frame.layers if name == "held_out" for mark in marks]
        assert not any(len(mark["x"]) for mark in boxes)
        assert "held" not in repr(frame.lines).lower()
        assert "a projection that has seen them" in " ".join(rendering.notes())


def older(X, y):
    """As the first releases projected: every row had a say."""
    X = X - X.mean(axis=0)
    directions = LinearDiscriminantAnalysis().fit(X, y).scalings_.T
    if len(directions) == 1:
        w = directions[0] / np.linalg.norm(directions[0])
        directions = [w, PCA(1).fit(X - np.outer(X @ w, w)).components_[0]]
    points = np.column_stack([X @ np.transpose(directions), y])
    return Scene(lab="compare", classes=list("ABC")[: y.max() + 1], points=points)


@pytest.mark.parametrize("classes", [2, 3])
def test_an_older_projection_is_known_by_its_points_or_by_its_axes(classes):
    renamed = older(*noise(0, classes))
    assert_nothing_is_held_out(renamed)
    edited = renamed.replace(points=renamed.points[1:], axes=("Fisher direction 1", "b"))
    assert_nothing_is_held_out(edited)


def test_other_centred_points_are_not_taken_for_a_projection():
    X, y = datasets.load_iris(return_X_y=True)
    assert held_out_errors(preset("line", lab="compare"))
    scenes = [np.column_stack([PCA(2).fit_transform(X), y])]
    scenes.append(np.array([[x, up, x > 0] for x in (-2, -1, 1, 2) for up in (-2, -1, 1, 2)]))
    assert not any(seen_points(points, ("a", "b"), None).any() for points in scenes)


def test_an_edit_that_moves_the_split_ends_the_hold_out():
    scene = projected(*noise(0)).replace(axes=("a", "b"))
    relabelled = scene.points.copy()
    relabelled[0, 2] = 1
    same_labels = np.vstack([np.delete(scene.points, 50, axis=0), [0.5, 0.5, 1]])
    for points in (scene.points[1:], relabelled, same_labels):
        assert_nothing_is_held_out(scene.replace(points=points))


def test_dragging_adding_and_pairing_keep_it():
    scene = projected(*noise(0, classes=3))
    dragged = scene.points.copy()
    dragged[:8, :2] += 0.25
    for lab, knobs in JUDGES.items():
        shown = scene.replace(lab=lab, knobs=knobs, pair=(1, 2))
        assert held_out_errors(shown.replace(points=np.vstack([dragged, [0.5, 0.5, 2]])))


@pytest.mark.parametrize("seen", ["all", [[1]], [True], [float("nan")], [10**400]])
def test_a_damaged_record_is_refused(seen):
    with pytest.raises(SceneError, match='"seen" must list'):
        preset("and").replace(seen=seen)
