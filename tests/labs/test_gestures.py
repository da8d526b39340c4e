"""What a change of view, a drag or a control does to the model."""

import numpy as np
import pytest

from playground import preset, render
from playground._engine.actions import perform
from playground._labs import LABS
from playground._render.render import Rendering
from playground._render.wire import describe
from playground._sources.addresses import opening
from tests.labs.helpers import frame_of, modes, points_of, preset_in

every_lab = pytest.mark.parametrize("lab", LABS)
SLIDING = ("axis", "threshold", "line", "lagrange")
OF_THE_VIEW = {"ambiguous", "unclaimed", "contested", "tied", "borders"}


def dragged(scene, handle, to):
    return perform(scene, {"do": "drag", "handle": handle, "to": np.array(to, float).tolist()})


def handle_of(scene, name):
    return next(handle for handle in frame_of(scene).handles if handle.id == name)


def view_of(scene):
    return describe(Rendering(scene), whole_run=False)


def control_of(scene, name):
    return next(control for control in view_of(scene)["controls"] if control["id"] == name)


@every_lab
def test_changing_the_view_never_changes_the_model(lab):
    for name in (LABS[lab].presets[0], "and"):
        for knobs in modes(lab):
            scene = preset(name, lab=lab).replace(knobs=knobs, step=-1)
            before = {k: v for k, v in render(scene).numbers.items() if k not in OF_THE_VIEW}
            for window in ([-1, 1, -1, 1], [3, 60, -9, 20]):
                after = render(scene.replace(window=window)).numbers
                assert {k: after[k] for k in before} == pytest.approx(before), (name, knobs)


@every_lab
def test_a_ring_that_is_dragged_a_little_goes_there(lab):
    for knobs in modes(lab):
        scene = opening(lab, knobs)
        for handle in frame_of(scene).handles:
            if handle.ring and handle.rail is None and handle.id not in SLIDING:
                to = np.add(handle.at, 0.02 * scene.window.span)
                moved = handle_of(dragged(scene, handle.id, to), handle.id)
                assert moved.at == pytest.approx(to, abs=0.004 * scene.window.span[0]), handle.id


@pytest.mark.parametrize("start", [(0, 3, 3), (0, -40, 9)])
def test_the_start_ring_is_on_the_plane_at_the_arrows_scale(start):
    scene = preset_in("perceptron", "and", step=0, start=start)
    at = handle_of(scene, "start").at
    assert scene.window.holds(at) and at == pytest.approx(points_of(frame_of(scene).plane, "w")[1])
    assert handle_of(dragged(scene, "start", (1, 0.5)), "start").at == pytest.approx([1, 0.5])


def test_fishers_axis_turns_by_either_half():
    scene = opening("fisher")
    pivot = np.array(handle_of(scene, "axis").along[0])
    assert dragged(scene, "axis", pivot + 1).knobs["angle"] == 45
    assert dragged(scene, "tail", pivot + 1).knobs["angle"] == 225


def test_the_shaft_of_w_turns_it_and_keeps_its_length():
    assert dragged(opening("geometry"), "shaft", (1, 0)).knobs["weights"] == (-10, 5, 0)


def test_a_line_or_a_chord_is_carried_whole_by_its_length():
    scene = preset_in("multiclass", "pinwheel", by_hand=True, view="chord")
    for whole, ends in (("line-1", ("line-1-0", "line-1-1")), ("chord", ("chord-0", "chord-1"))):
        moved = dragged(scene, whole, np.add(handle_of(scene, whole).at, (0.5, -1)))
        for end in ends:
            assert handle_of(moved, end).at - handle_of(scene, end).at == pytest.approx([0.5, -1])


def test_fishers_controls_start_from_what_is_on_screen():
    scene = preset_in("fisher", "slanted", shift=[0.4])
    assert "shift" not in view_of(scene)["shown"]
    angle = control_of(scene, "direction")["sets"]["angle"]
    assert angle == pytest.approx(render(scene).numbers["angle"], abs=0.05)


def test_a_set_prior_stays_with_its_class_when_a_third_is_added():
    two = preset_in("gaussian", "line", view="moments", priors="set", prior=0.9)
    points = [*two.points.tolist(), [0, 3, 2], [1, 4, 2], [-1, 4, 2]]
    three = two.replace(
        classes=["A", "B", "C"], points=points, knobs=two.knobs | view_of(two)["keeps"]
    )
    for scene in (two, three):
        assert [row[0] for row in frame_of(scene).companion[0].rows if row[1] == "0.9"] == ["B"]
    assert control_of(three, "prior")["label"] == "Prior of B"


def test_a_lab_opens_again_with_its_settings_on_the_points_that_suit_them():
    action = {
        "do": "lab",
        "lab": "basis",
        "untouched": True,
        "knobs": {"basis": "polynomial", "degree": 3},
    }
    back = perform(opening("fisher"), action)
    assert (back.knobs["degree"], back.source["preset"]) == (3, "wave")


def test_points_count_as_a_sample_only_until_they_are_edited():
    scene = preset("blobs", n=30, noise=2)
    moved = scene.points + np.eye(30, 3, 1) * [0, 1, 0]
    rounded = scene.replace(points=scene.points.round(14))
    assert all(view_of(same)["sampled"] for same in (scene, rounded, preset("and")))
    for points in (moved, scene.points[1:]):
        assert not view_of(scene.replace(points=points))["sampled"]
