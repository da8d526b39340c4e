"""The Margin lab, and the Lagrange picture that it shares with Fisher."""

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from playground import preset, render
from playground._engine.actions import perform
from playground._render.render import Rendering
from playground._render.wire import describe
from tests.labs.helpers import frame_of, points_of, preset_in, scene_of


def widest(name, **knobs):
    return preset_in("margin", name, line="widest", **knobs)


def dragged(scene, handle, to):
    return perform(scene, {"do": "drag", "handle": handle, "to": list(to)})


def offered(scene):
    return {control["id"] for control in describe(Rendering(scene), whole_run=False)["controls"]}


def with_point(scene, row, place):
    points = scene.points.copy()
    points[row, :2] = place
    return scene.replace(points=points)


def test_a_line_by_hand_has_the_margin_of_its_nearest_point_and_keeps_the_answer_back():
    scene = preset_in("margin", "seven", ends=[0.75, -3, 0.75, 3])
    assert "1 point wrong, so it has no band" in render(scene).status
    scene = dragged(dragged(scene, "first", (3, -2.5)), "second", (-2, 2.5))
    view = render(scene)
    assert view.numbers["margin"] == approx(1.5 / np.sqrt(2))
    assert "1.41" not in view.status and "support" not in view.status
    assert "within 2% of the widest" in render(dragged(scene, "line", (3.48, -2.5))).status
    exact = dragged(scene, "line", (3.5, -2.5))
    assert "No line does better" in render(exact).status
    assert (
        "Your line found it"
        in render(exact.replace(knobs={**exact.knobs, "line": "widest"})).status
    )


def test_without_a_hard_margin_the_cause_is_named_and_the_way_back_stays():
    twins = scene_of("margin", [(0, 0), (0, 0), (2, 1)], "ABB", line="widest", kernel="gaussian")
    assert "the same place" in render(twins).status
    scene = widest("overlap", view="lagrange", slack="soft", C=5)
    assert "Lagrange picture needs one" in render(scene).status and frame_of(scene).companion
    assert "With C = 5" in render(perform(scene, {"do": "press", "knob": "soften"})).status


@pytest.mark.parametrize("seed", range(8))
def test_the_first_line_separates_and_can_be_beaten(seed):
    scene = preset("gap", seed=seed)
    yours, best = render(scene).numbers, render(scene.replace(knobs={"line": "widest"})).numbers
    assert yours["errors"] == 0 and 0 < yours["margin"] < 0.9 * best["margin"]


def test_the_textbook_exercise():
    scene = widest("seven")
    view = render(scene)
    worked = {"w0": -0.5, "w1": 0.5, "w2": 0.5, "alpha1": 1 / 6, "alpha2": 1 / 12, "alpha5": 0.25}
    assert {name: view.numbers[name] for name in worked} == approx(worked)
    assert "1.414, held by points 1, 2 and 5" in view.status
    assert render(with_point(scene, 2, (-4, 1))).numbers == approx(view.numbers)
    assert render(with_point(scene, 4, (1, 1))).numbers["margin"] == approx(1.5 / np.sqrt(2))

    spoilt = with_point(scene, 4, (-1.5, -1))
    assert "no hard margin" in render(spoilt).status
    assert "soften" in offered(spoilt) - offered(scene)
    softened = perform(spoilt, {"do": "press", "knob": "soften"})
    assert "With C = 1" in render(softened).status and "soften" not in offered(softened)


@pytest.mark.parametrize("C", [0.02, 0.5, 10])
def test_points_are_told_apart_and_each_slack_ends_on_its_own_edge(C):
    scene = widest("overlap", slack="soft", C=C)
    X, t = scene.points[:, :2], 2 * scene.points[:, 2] - 1
    oracle = SVC(kernel="linear", C=C, tol=1e-9).fit(X, t)
    margins, frame = t * oracle.decision_function(X), frame_of(scene)
    inside, beyond = margins < 1 - 1e-4, margins > 1 + 1e-4
    assert f"{beyond.sum()} beyond" in frame.detail and frame.numbers["inside"] == inside.sum()
    assert points_of(frame.plane, "inside") == approx(X[inside])
    assert frame.numbers["slack"] == approx((1 - margins[inside]).sum(), rel=1e-4)
    for k, edge in enumerate((-1, 1)):
        ends = points_of(frame.plane, f"slack {k}")[1::2]
        assert oracle.decision_function(ends) == approx(edge, abs=1e-4)


def test_a_ring_grows_with_its_multiplier():
    [rings] = [mark for mark in frame_of(widest("seven")).plane if mark.get("name") == "on an edge"]
    assert np.argsort(rings["marker"]["size"]).tolist() == [1, 0, 2]


def test_a_narrow_kernel_overfits_and_a_wider_one_does_not():
    narrow, wide = (render(widest("moons", kernel="gaussian", width=s)) for s in (0.1, 1))
    assert narrow.numbers["training_error"] == 0 and narrow.numbers["held_out_error"] > 0.25
    assert narrow.status.startswith("It overfits") and "overfits" not in wide.status


def test_a_curved_band_is_where_the_score_is_one():
    scene = widest("rings", kernel="polynomial", hold_out=False)
    oracle = SVC(kernel="poly", degree=2, gamma=1, coef0=1, C=1e6, tol=1e-8)
    oracle.fit(scene.points[:, :2], scene.points[:, 2])
    edge = points_of(frame_of(scene).plane, "edge 1")
    assert oracle.decision_function(edge) == approx(1, abs=0.01)


@pytest.mark.parametrize(("name", "lift"), [("rings", "bowl"), ("xor", "saddle")])
def test_degree_two_leads_to_lifting_with_the_same_points(name, lift):
    scene = widest(name, kernel="polynomial")
    lifted = perform(scene, {"do": "press", "knob": "lift"})
    assert (lifted.lab, lifted.knobs["map"]) == ("lifting", lift)
    assert (lifted.points == scene.points).all() and render(lifted).numbers["errors"] == 0


@pytest.mark.parametrize(
    ("scene", "note"),
    [
        (scene_of("margin", [(0, 0), (0, 2), (2, 0), (2, 2)], "AABB"), "other α"),
        (scene_of("margin", [(0, 0), (4, 0)], "AB", slack="soft", C=0.01), "w₀ is not unique"),
        (preset("moons", lab="margin", n=2000).replace(knobs={"kernel": "gaussian"}), "a sample"),
    ],
)
def test_what_is_not_unique_or_not_whole_is_said(scene, note):
    scene = scene.replace(knobs={**scene.knobs, "line": "widest"})
    assert note in " ".join(Rendering(scene).notes())
    assert Rendering(widest("seven")).notes() == []


@pytest.mark.parametrize("seed", range(5))
def test_sliding_along_the_constraint_finds_the_widest_margin(seed):
    scene = preset("gap", seed=seed).replace(knobs={"view": "lagrange"})
    best, start = render(scene.replace(knobs={"line": "widest"})).numbers, render(scene).numbers
    assert "lambda" not in start and start["margin"] < best["margin"]
    there = render(dragged(scene, "lagrange", (1.3 * best["w1"], 1.3 * best["w2"]))).numbers
    assert there["gradient_angle"] == 0 and there["margin"] == approx(best["margin"])
    assert there["lambda"] == approx(sum(v for k, v in best.items() if "alpha" in k) / 2)


@pytest.mark.parametrize("name", ["slanted", "eight-points", "three-slants"])
def test_fishers_multiplier_is_J(name):
    scene = preset_in("fisher", name, view="lagrange")
    best = render(scene).numbers
    assert best["gradient_angle"] == 0 and best["lambda"] == approx(best["J_best"])
    aside = dragged(scene, "lagrange", (best["w1"] - best["w2"], best["w2"] + best["w1"]))
    assert "lambda" not in render(aside).numbers and "apart" in render(aside).status
    assert (
        dragged(aside, "lagrange", (best["w1"], 1.001 * best["w2"])).knobs["direction"] == "fisher"
    )


def test_flat_classes_have_no_ellipse_and_say_so():
    scene = scene_of("fisher", [(0, 0), (1, 1), (3, 3), (4, 4)], "AABB", view="lagrange")
    assert frame_of(scene).side is None and "too flat" in Rendering(scene).notes()[0]


def test_the_other_labs_fit_the_same_machine():
    scene = preset("overlap")
    X, y = scene.points[:, :2], scene.points[:, 2]
    oracle = SVC(kernel="linear", C=0.5, tol=1e-9).fit(np.exp(-(X[:, None] ** 2).sum(2) / 1.28), y)
    knobs = {"learner": "svm", "penalty": 2, "centres": [0, 0]}
    numbers = render(scene.replace(lab="basis", knobs=knobs)).numbers
    assert numbers["w1"] == approx(oracle.coef_[0, 0], abs=1e-4)
    compared = frame_of(scene.replace(lab="compare", knobs={"methods": ["svm"]}))
    assert "hinge" in str(compared.companion["data"])
