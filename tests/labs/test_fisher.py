"""The Fisher lab's numbers and lines, against sums done by hand."""

import numpy as np
import pytest
from scipy.linalg import eigh

from playground import core, preset
from playground._engine.actions import perform
from playground._render.render import Rendering
from playground._render.wire import describe
from playground._web.answers import dumps
from tests.labs.helpers import frame_of, points_of, preset_in, scene_of


def data_of(scene):
    return scene.points[:, :2], scene.points[:, 2].astype(int)


def axis_of(frame):
    angle = np.radians(frame.numbers["angle"])
    return np.array([np.cos(angle), np.sin(angle)])


def test_the_worked_numbers_are_on_screen():
    frame = frame_of(preset_in("fisher", "eight-points"))
    assert "that: J = 2.3125" in frame.detail and "J = 0.2432" in frame.detail
    assert "0.7708" in frame.formula[1] and "−0.7292" in frame.formula[1]
    assert "J = 0.2432" in frame_of(preset_in("fisher", "eight-points", direction="means")).headline
    matrices = frame_of(preset_in("fisher", "eight-points", view="matrices")).companion
    assert r"\num{37} & \num{35}" in matrices[0] and r"\num{9} & \num{0}" in matrices[1]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("direction", ["fisher", "means", "pca", "hand"])
def test_each_axis_has_the_numbers_and_boundary_of_its_projections(direction, seed):
    rng = np.random.default_rng(seed)
    y = (np.arange(40) < 13).astype(int)
    X = rng.normal(size=(40, 2)) @ rng.normal(size=(2, 2)) + np.outer(y, rng.normal(size=2))
    angle, shift = rng.uniform(0, 360), rng.uniform(-0.3, 0.3)
    scene = scene_of("fisher", X, y.tolist(), direction=direction, angle=angle, shift=[shift])
    frame, (a, b) = frame_of(scene), (X[y == 0], X[y == 1])
    gap = b.mean(axis=0) - a.mean(axis=0)
    expected = {
        "fisher": np.linalg.solve(sum(len(c) * np.cov(c.T, bias=True) for c in (a, b)), gap),
        "means": gap,
        "pca": np.linalg.svd(X - X.mean(axis=0))[2][0],
        "hand": np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))]),
    }[direction]
    u, shown = axis_of(frame), frame.numbers
    assert abs(u @ expected) == pytest.approx(np.linalg.norm(expected))
    assert shown["between"] == pytest.approx((u @ gap) ** 2)
    assert shown["within"] == pytest.approx(sum(len(c) * (c @ u).var() for c in (a, b)))
    assert shown["J"] == pytest.approx(core.fisher_criterion(X, y, u).J)
    assert shown["J"] <= shown["J_best"] * (1 + 1e-9)
    threshold = u @ (a.mean(axis=0) + gap / 2) + shift
    assert points_of(frame.plane, "boundary") @ u == pytest.approx(threshold, abs=1e-6)
    assert shown["errors"] == np.sum(((X @ u - threshold) * (u @ gap) > 0) != y)


def test_play_drops_the_points_on_the_axis_and_ends_at_the_optimum():
    rendering = Rendering(preset("slanted"))
    frames = [rendering.frame(step) for step in range(rendering.story.length)]
    X, y = data_of(rendering.scene)
    assert points_of(frames[0].plane, "shadow 0") == pytest.approx(X[y == 0])
    for frame in frames[10::10]:
        u, feet = axis_of(frame), points_of(frame.plane, "shadow 0")
        assert feet @ u == pytest.approx(X[y == 0] @ u)
        assert np.ptp(feet @ (-u[1], u[0])) < 1e-8
    scores = [frame.numbers["J"] for frame in frames]
    assert scores[0] == pytest.approx(frames[0].numbers["J_means"])
    assert scores[-1] == max(scores) == pytest.approx(core.fisher(X, y).J)


def test_the_histograms_count_the_projections():
    scene = preset("slanted")
    frame, (X, y) = frame_of(scene), data_of(scene)
    places = X @ axis_of(frame) - frame.numbers["threshold"]
    outlines = [points_of(frame.companion["data"], f"histogram {k}") for k in (0, 1)]
    counts = np.array([np.histogram(places[y == k], outlines[k][::2, 0])[0] for k in (0, 1)])
    heights = np.array([outline[1:-1:2, 1] for outline in outlines])
    assert heights == pytest.approx(counts / counts.max(), abs=1e-4)


def test_the_curve_of_j_is_the_cores():
    scene = preset_in("fisher", "slanted", view="criterion")
    for angle, J in points_of(frame_of(scene).companion["data"], "J")[::9]:
        axis = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        assert pytest.approx(core.fisher_criterion(*data_of(scene), axis).J) == J


def test_whitening_makes_fisher_the_mean_difference_and_keeps_j():
    start, middle, end = (
        frame_of(preset_in("fisher", "slanted", motion="whiten", step=s)) for s in (0, 30, -1)
    )
    a, b = (points_of(middle.plane, f"moved {k}") for k in (0, 1))
    pooled, gap = np.cov(a.T) + np.cov(b.T), b.mean(axis=0) - a.mean(axis=0)
    assert pooled / pooled[0, 0] == pytest.approx(np.eye(2), abs=1e-9)
    assert axis_of(middle) == pytest.approx(gap / np.linalg.norm(gap))
    assert middle.numbers["J"] == pytest.approx(start.numbers["J"])
    assert middle.numbers["degrees_apart"] == 0 and end.numbers["degrees_apart"] > 30


def test_the_axis_and_the_threshold_follow_their_handles():
    scene = preset("eight-points")
    turned = perform(scene, {"do": "drag", "handle": "axis", "to": [3.5, 2]})
    assert frame_of(turned).numbers["angle"] == pytest.approx(45)
    moved = perform(turned, {"do": "drag", "handle": "threshold", "to": [3, 1]})
    assert points_of(frame_of(moved).plane, "boundary").sum(axis=1) == pytest.approx(4)


def test_equal_means_get_no_line_and_nearly_equal_ones_a_warning():
    frame = frame_of(preset_in("fisher", "xor-table"))
    assert "means coincide" in frame.headline
    assert all(mark["mode"] == "markers" for mark in frame.plane)
    for name, warned in (("xor", True), ("rings", True), ("overlap", False), ("and", False)):
        assert ("chance" in frame_of(preset_in("fisher", name)).headline) == warned


def test_a_singular_scatter_is_named_and_still_separates():
    frame = frame_of(scene_of("fisher", [(0, 0), (2, 1), (1, 3)], "AAB"))
    assert "J = ∞" in frame.headline and "no inverse" in frame.detail
    assert axis_of(frame) == pytest.approx(np.array([-1, 2]) / 5**0.5)


def test_three_classes_show_the_generalised_eigenvectors():
    scene = preset("three-slants")
    frame, (X, y) = frame_of(scene), data_of(scene)
    within = sum((y == k).sum() * np.cov(X[y == k].T, bias=True) for k in range(3))
    values, vectors = eigh(len(X) * np.cov(X.T, bias=True) - within, within)
    assert [frame.numbers["J_second"], frame.numbers["J"]] == pytest.approx(values)
    for name, vector in zip(("second", "w"), vectors.T, strict=True):
        tail, tip = points_of(frame.plane, name)
        assert np.linalg.det([tip - tail, vector]) == pytest.approx(0, abs=1e-9)


def test_a_live_frame_does_not_grow_with_the_points():
    few, many = (
        len(dumps(describe(Rendering(preset("slanted", n=n), live=True), whole_run=False)))
        for n in (120, 20_000)
    )
    assert many < 1.2 * few


def test_the_points_that_fall_come_from_every_cloud():
    frame = frame_of(preset("xor", lab="fisher", n=4800).replace(step=0))
    assert 0.3 < np.mean(points_of(frame.plane, "shadow 0")[:, 0] > 0) < 0.7


def test_a_mean_is_named_after_its_class():
    scene = scene_of("fisher", [[0, 0], [1, 1], [4, 0]], ["cat", "cat", "dog"])
    labels = [text for mark in frame_of(scene).plane for text in mark.get("text", ())]
    assert {"m(cat)", "m(dog)"} <= set(labels)
    assert points_of(frame_of(scene).plane, "means").tolist() == [[0.5, 0.5]]  # dog stays visible
