"""The line that is moved by hand in Logistic, and the other pictures of the later chapters."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit

from playground import render
from playground._engine.actions import perform
from tests.labs.helpers import frame_of, points_of, preset_in, scene_of

SEEDS = pytest.mark.parametrize("seed", range(3))


def by_hand(seed, **knobs):
    """A scene, its frame, and each point's chance of its own class."""
    rng = np.random.default_rng(seed)
    y = np.arange(14) % 2
    X = rng.normal(size=(14, 2)) * 0.6 + 0.5 * y[:, None]
    ends = rng.uniform(-1, 1, 4).tolist()
    scene = scene_of("logistic", X, y.tolist(), line="hand", ends=ends, steepness=1.2, **knobs)
    frame = frame_of(scene)
    w = np.array([frame.numbers[f"w{j}"] for j in range(3)])
    assert w[0] + np.reshape(ends, (2, 2)) @ w[1:] == approx(0, abs=1e-9)
    assert np.hypot(*w[1:]) == approx(1.2)
    return scene, frame, expit((2 * y - 1) * (w[0] + X @ w[1:]))


@SEEDS
def test_a_discs_area_is_its_cost_and_its_point_lies_on_the_curve(seed):
    _, frame, chances = by_hand(seed)
    (discs,) = dict(frame.layers)["costs"]
    assert np.ptp(discs["marker"]["size"] ** 2 / np.log(chances)) == approx(0, abs=1e-6)
    points = [mark for mark in frame.companion["data"] if "customdata" in mark]
    assert sum(len(mark["x"]) for mark in points) == len(chances)
    for mark in points:
        assert mark["x"] == approx(chances[mark["customdata"]])
        assert mark["y"] == approx(-np.log(mark["x"]))
    assert frame.numbers["loss"] <= -np.log(1 - chances).sum(), "the other sides cost less"


@SEEDS
def test_a_push_is_as_long_as_the_error_and_towards_the_other_class(seed):
    scene, frame, chances = by_hand(seed)
    pushes = np.array([np.diff([m["x"], m["y"]])[:, 0] for m in dict(frame.layers)["pushes"]])
    errors = ((1 - 2 * scene.points[:, 2]) * (1 - chances))[chances <= 0.9]
    ratios = pushes / np.outer(errors, [frame.numbers["w1"], frame.numbers["w2"]])
    assert ratios == approx(abs(ratios[0, 0]))


def test_the_next_steepness_is_newtons():
    scene = preset_in("logistic", "overlap", line="hand", chart="curvature")
    low, now, high = (
        render(scene.replace(knobs={**scene.knobs, "steepness": s})).numbers["loss"]
        for s in (0.999, 1, 1.001)
    )
    step = -0.001 * (high - low) / 2 / (high - 2 * now + low)
    assert points_of(frame_of(scene).companion["data"], "next")[0, 0] == approx(1 + step, 1e-4)


def test_a_dragged_ring_takes_the_line_with_it():
    scene = preset_in("logistic", "overlap", line="hand")
    numbers = render(perform(scene, {"do": "drag", "handle": "first", "to": [2, 3]})).numbers
    assert numbers["w0"] + 2 * numbers["w1"] + 3 * numbers["w2"] == approx(0, abs=1e-9)


def test_three_classes_are_told_why_there_is_no_line():
    assert "only two classes" in frame_of(preset_in("logistic", "three", line="hand")).headline


@pytest.mark.parametrize(("step", "is_straight"), [(0, False), (-1, True)])
def test_the_log_odds_are_the_gap_between_the_logs_of_the_hills(step, is_straight):
    frame = frame_of(preset_in("gaussian", "ellipse", step=step, curves="logs"))
    g, a, b = (points_of(frame.companion["data"], f"log {i}")[:, 1] for i in range(3))
    near = b > -50
    assert g[near] == approx((b - a)[near])
    assert np.allclose(np.diff(g[near], 2), 0) == is_straight


def test_the_pushes_on_the_widest_band_balance():
    frame = frame_of(preset_in("margin", "gap", line="widest"))
    marks = dict(frame.layers)["pushes"]
    spoke, *pushes = [np.diff([m["x"], m["y"]])[:, 0] for m in marks]
    assert len(pushes) == 3 and np.any(pushes, axis=1).all()
    assert np.sum(pushes, axis=0) == approx(0, abs=1e-6)
    assert np.array(pushes) @ [-spoke[1], spoke[0]] == approx(0, abs=1e-6)
