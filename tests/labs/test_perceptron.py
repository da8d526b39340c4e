import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from playground import preset, render
from playground._engine.actions import perform
from playground._render.render import Rendering
from playground._sources.addresses import opening
from tests.labs.helpers import frame_of, points_of, preset_in, scene_of


def status(scene):
    return render(scene).status


def test_the_opening_run_is_short_and_its_errors_rise():
    scene = opening("perceptron")
    updates = int(render(scene).numbers["update"])
    errors = [render(scene.replace(step=step)).numbers["errors"] for step in range(updates + 1)]
    assert 8 <= updates <= 30 and errors[-1] == 0 and max(np.diff(errors)) > 0


def test_the_final_line_is_scikit_learns():
    scene = opening("perceptron")
    oracle = Perceptron(shuffle=False, tol=None).fit(scene.points[:, :2], scene.points[:, 2])
    shown = [render(scene).numbers[name] for name in ("w0", "w1", "w2")]
    assert shown == pytest.approx([*oracle.intercept_, *oracle.coef_[0]])
    assert oracle.decision_function(points_of(frame_of(scene).plane, "boundary")) == pytest.approx(
        [0, 0], abs=1e-9
    )


def test_an_update_is_drawn_as_the_sum_it_is():
    scene = opening("perceptron")
    before, after = (frame_of(scene.replace(step=step)) for step in (3, 4))
    (x,) = points_of(after.plane, "visited")
    t = 2 * scene.points[(scene.points[:, :2] == x).all(axis=1)][0, 2] - 1
    assert points_of(after.plane, "w")[1] - points_of(before.plane, "w")[1] == pytest.approx(t * x)
    assert len(points_of(after.plane, "mistakes")) == after.numbers["errors"]


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (preset_in("perceptron", "and", evidence=True), ["18 updates", "(−4, 3, 2)", "at most 51"]),
        (preset_in("perceptron", "xor-table"), ["cycle", "4 updates", "No line separates"]),
        (preset_in("perceptron", "overlap", pocket=True), ["limit of 300", "pocket keeps"]),
        (preset_in("perceptron", "and", bias=False), ["through the origin"]),
        (scene_of("perceptron", [[10, 0], [11, 1], [12, 0], [13, 1]], "aabb"), ["only slow"]),
        (preset_in("perceptron", "empty"), ["Click the plane"]),
        (scene_of("perceptron", [[1, 2]], "a"), ["another class", "one point"]),
        (scene_of("perceptron", [[1, 2], [0, 1]], "aa"), ["another class", "Every point"]),
    ],
)
def test_endings_are_honest(scene, words):
    assert [word for word in words if word not in status(scene)] == []


def test_the_bound_is_claimed_only_from_a_zero_start():
    assert "bound" not in status(preset_in("perceptron", "and", start=[1, 1, 1]))


def test_many_solutions_all_separate_the_classes():
    scene = preset_in("perceptron", "blobs", many=True)
    lines = points_of(frame_of(scene).plane, "solution").reshape(-1, 2, 2)
    assert len(np.unique(lines, axis=0)) >= 8
    for start, end in lines:
        left = (scene.points[:, :2] - start) @ [end[1] - start[1], start[0] - end[0]] > 0
        assert len({*zip(left, scene.points[:, 2], strict=True)}) == 2


def test_the_evidence_against_xor_is_where_the_diagonals_cross():
    plane = frame_of(preset_in("perceptron", "xor-table", evidence=True)).plane
    assert points_of(plane, "witness")[0] == pytest.approx([0.5, 0.5])


def test_the_solution_region_in_weight_space_solves_the_problem():
    space = frame_of(preset_in("perceptron", "and", view="weights")).side
    corners = points_of(space["data"], "solutions")
    assert sorted(corners.round(9).tolist()) == [[0, 4], [4, 0], [4, 4]]
    spans = [np.ptp(space["layout"][axis]["range"]) for axis in ("xaxis", "yaxis")]
    assert spans[0] == pytest.approx(spans[1])
    # From zero all four are wrong, and the mean of t·x is (0, 0). Then only (1, 1) is.
    assert points_of(space["data"], "batch")[:3].tolist() == [[0, 0], [0, 0], [0.25, 0.25]]


def test_a_two_class_lab_uses_its_pair_and_keeps_the_rest():
    scene = preset_in("perceptron", "three").replace(pair=(1, 2))
    pair_only = scene.replace(points=scene.points[scene.points[:, 2] > 0], pair=None)
    assert render(scene).numbers == render(pair_only).numbers
    assert len(points_of(frame_of(scene).plane, "A")) == 20


def test_the_start_ring_is_in_view_and_follows_the_pointer_far_from_the_origin():
    scene = preset_in("perceptron", "penguins", step=0)
    assert scene.window.holds(frame_of(scene).handles[0].at)
    to = scene.window.at(0.7, 0.2)
    moved = perform(scene, {"do": "drag", "handle": "start", "to": to.tolist()})
    assert frame_of(moved).handles[0].at == pytest.approx(to)
    assert points_of_label(frame_of(moved), "start") == pytest.approx(to)


def points_of_label(frame, text):
    (mark,) = (mark for mark in frame.plane if mark.get("text") == [text])
    return [mark["x"][0], mark["y"][0]]


def test_a_point_on_the_line_is_not_said_to_be_on_the_wrong_side():
    # By hand: (0, 0) scores 0 under zero weights, and then (1, 1) scores −1.
    first, second = (frame_of(preset_in("perceptron", "and", step=s)).headline for s in (1, 2))
    assert "Point 1 had g = 0" in first and "Point 4 was on the wrong side" in second


def test_a_long_run_draws_fewer_lines_in_weight_space_and_says_so():
    scene = preset("overlap", lab="perceptron", n=200)
    for limit, lines in ((300, 50), (1000, 18)):
        notes = Rendering(scene.replace(knobs={"view": "weights", "limit": limit})).notes()
        assert f"{lines} of the points have a line." in notes
