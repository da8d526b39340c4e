"""The Basis lab's pictures and numbers, against sums done here."""

import math

import numpy as np
import pytest

from playground import SceneError, core, preset
from playground._engine.actions import perform
from playground._labs.kit.training import held_out
from playground._render.render import Rendering
from tests.labs.helpers import code_of, frame_of, points_of, preset_in, scene_of

XOR = [(1, 1), (-1, 1), (-1, -1), (1, -1)], list("ABAB")


def gaussians(X, centres=((-1, -1), (0, 0)), width=0.8):
    return np.exp(-((X[:, None] - np.array(centres)) ** 2).sum(axis=2) / (2 * width**2))


def augmented(phi):
    return np.column_stack([np.ones(len(phi)), phi])


def weights_of(frame):
    return np.array([frame.numbers[f"w{j}"] for j in range(int(frame.numbers["parameters"]))])


@pytest.mark.parametrize("penalty", [0, 3])
def test_the_line_among_features_is_the_curve_among_inputs(penalty):
    scene = preset_in("basis", "clouds", penalty=penalty)
    frame, X, y = frame_of(scene), scene.points[:, :2], scene.points[:, 2]
    design = augmented(gaussians(X))
    a = np.linalg.solve(design.T @ design + np.diag([0, penalty, penalty]), design.T @ (2 * y - 1))
    assert weights_of(frame) == pytest.approx(a)
    assert abs(augmented(points_of(frame.side["data"], "boundary")) @ a).max() < 1e-9
    assert abs(augmented(gaussians(points_of(frame.plane, "boundary"))) @ a).max() < 0.005


def test_play_carries_points_from_inputs_to_features():
    scene = preset_in("basis", "clouds")
    own = scene.points[scene.points[:, 2] == 1, :2]
    start, end = (frame_of(scene.replace(step=step)).side["data"] for step in (0, -1))
    assert points_of(start, "B") == pytest.approx(own)
    assert points_of(end, "B") == pytest.approx(gaussians(own))


@pytest.mark.parametrize("basis", ["gaussian", "sigmoid"])
def test_contours_lie_at_their_levels(basis):
    scene = preset_in("basis", "corner", basis=basis, centres=[1, 2], width=0.5)
    X = points_of(frame_of(scene).plane, "contours")
    phi = gaussians(X, [(1, 2)], 0.5) if basis == "gaussian" else 1 / (1 + np.exp(2 - 2 * X[:, 0]))
    assert set(phi.round(9).ravel()) == {0.2, 0.5, 0.8}


@pytest.mark.parametrize("learner", ["least_squares", "logistic"])
@pytest.mark.parametrize(("terms", "separable"), [(["x1x2"], 1), (["x1x1", "x2x2"], 0)])
def test_xor_needs_the_product(learner, terms, separable):
    frame = frame_of(scene_of("basis", *XOR, basis="terms", terms=terms, learner=learner))
    assert frame.numbers["separable"] == separable
    assert frame.detail.startswith("Separable" if separable else "Not separable")


def test_errors_by_degree_match_plain_least_squares_and_show_overfitting():
    rendering = Rendering(preset_in("basis", "wave", basis="polynomial", degree=10))
    ctx, frame = rendering.context, rendering.frame(9)
    held, (u, v), targets = held_out(ctx), ctx.X.T / 4, 2 * ctx.y - 1
    training, testing = (points_of(frame.side["data"], n)[:, 1] for n in ("training", "held out"))
    for p in range(1, 11):
        design = np.array([u**i * v**j for i in range(p + 1) for j in range(p + 1 - i)]).T
        wrong = targets * (design @ np.linalg.lstsq(design[~held], targets[~held])[0]) < 0
        assert (training[p - 1], testing[p - 1]) == (wrong[~held].mean(), wrong[held].mean())
        assert rendering.frame(p - 1).numbers["parameters"] == math.comb(p + 2, 2)
    assert training[9] < training[2] and testing[9] > testing[2] == testing.min()
    assert "overfits" in frame.headline and "underfits" in rendering.frame(0).headline


def test_held_out_points_come_from_every_cloud_and_never_move_the_fit():
    scene = preset_in("basis", "xor", basis="terms")
    held, points = held_out(Rendering(scene).context), scene.points.copy()
    assert len(np.unique(np.sign(points[held, :2]), axis=0)) == 4
    points[held, :2] += 9
    before, after = frame_of(scene), frame_of(scene.replace(points=points))
    assert np.array_equal(weights_of(before), weights_of(after))
    assert after.numbers["held_out_error"] > before.numbers["held_out_error"]


def test_edge_on_heights_are_distances_from_the_hyperplane():
    scene = preset_in("basis", "rings", basis="terms", terms=["x1", "x1x1", "x2x2"])
    frame, (u, v) = frame_of(scene), scene.points[scene.points[:, 2] == 0, :2].T
    a = weights_of(frame)
    distances = augmented(np.column_stack([u, u * u, v * v])) @ a / np.linalg.norm(a[1:])
    assert points_of(frame.side["data"], "A")[:, 1] == pytest.approx(distances)


def test_centres_are_dragged_added_and_removed_within_limits():
    scene = perform(preset("clouds"), {"do": "drag", "handle": "centre2", "to": [1, 0.5]})
    assert tuple(scene.knobs["centres"]) == (-1, -1, 1, 0.5)
    for button, presses, weights, words in (
        ("add", 10, 13, "at most 12"),
        ("remove", 11, 2, "last"),
    ):
        for _ in range(presses):
            scene = perform(scene, {"do": "press", "knob": button})
        assert frame_of(scene).numbers["weights"] == weights
        with pytest.raises(SceneError, match=words):
            perform(scene, {"do": "press", "knob": button})


@pytest.mark.parametrize(("scale", "offset"), [(1000, 5000), (1e-4, 0), (1, 1e6)])
def test_bases_suit_points_in_any_units(scale, offset):
    points = preset("blobs").points
    scene = scene_of("basis", points[:, :2] * scale + offset, points[:, 2].astype(int).tolist())
    assert frame_of(scene).numbers["training_error"] < 0.1


@pytest.mark.parametrize("basis", ["gaussian", "sigmoid", "polynomial", "terms"])
def test_the_code_repeats_the_fit(basis):
    rendering = Rendering(preset_in("basis", "wave", basis=basis, beside="features", penalty=0.1))
    names = {"X": rendering.context.X, "y": rendering.context.y, "np": np, "core": core}
    exec(code_of(rendering.scene), names)
    assert names["fit"].weights == pytest.approx(weights_of(rendering.frame(0)))


def test_bases_that_reach_few_points_are_called_too_narrow():
    def warned(name, **knobs):
        notes = Rendering(preset_in("basis", name, **knobs)).notes()
        return any("raise the width" in note for note in notes)

    assert warned("penguins")
    assert not warned("penguins", width=5) and not warned("clouds")


def test_unlike_units_are_sent_to_standardise():
    scene = scene_of("basis", np.array(XOR[0]) * (1, 1000), XOR[1])
    assert any("turn on Standardise" in note for note in Rendering(scene).notes())


def test_a_polynomial_fits_a_stated_sample_of_a_crowd():
    scene = preset("overlap", lab="basis", n=4000)
    notes = Rendering(scene.replace(knobs={"basis": "polynomial", "degree": 2})).notes()
    assert "The fit and the verdict use 500 evenly chosen points." in notes


def test_each_degree_gets_the_verdict_that_it_gets_alone():
    for name in ("overlap", "rings", "wave"):
        scene = preset(name, lab="basis", n=200)
        climb = scene.replace(knobs={"basis": "polynomial", "degree": 4})
        for degree in (1, 2, 3):
            alone = frame_of(scene.replace(knobs={"basis": "polynomial", "degree": degree}))
            assert frame_of(climb.replace(step=degree - 1)).detail == alone.detail


@pytest.mark.parametrize("name", ["clouds", "and", "iris", "penguins", "wine", "breast-cancer"])
def test_the_first_centres_are_in_view(name):
    scene = preset_in("basis", name)
    assert scene.window.holds([handle.at for handle in frame_of(scene).handles])
