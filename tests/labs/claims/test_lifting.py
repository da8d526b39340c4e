"""Sides, cuts and updates, against whole-number arithmetic."""

import re

import numpy as np
import pytest

from playground._render.render import Rendering
from tests.labs.claims.awkward import Claims, figure, on_a_grid, sentence, separable, with_one
from tests.labs.helpers import preset_in, scene_of


def lifted(X, lift):
    a, b = X.T
    features = {"parabola": [a, a * a], "saddle": [a, b, a * b], "bowl": [a, b, a * a + b * b]}
    return np.column_stack(features[lift])


@pytest.mark.slow
@pytest.mark.parametrize("lift", ["parabola", "saddle", "bowl"])
def test_a_plane_set_by_hand(lift):
    with Claims() as claims:
        for seed in range(70):
            rng, X = np.random.default_rng(seed), on_a_grid(seed, fewest=2)[0]
            features = lifted(X, lift)
            a = rng.integers(-2, 3, features.shape[1] + 1)
            g = with_one(features) @ a
            y = (g > 0).astype(int)
            y[0] ^= seed % 2
            if y.min() == y.max() or not a[1:].any():
                continue
            knobs = {"map": lift, f"{lift}_weights": a.tolist()}
            text = sentence(scene_of("lifting", X, y.tolist(), **knobs))
            claims.exactly(text, {"Every point is on its own side": ((2 * y - 1) * g > 0).all()})
            claims.hold(
                text,
                {"on the boundary": not g.all(), "A plane can separate": separable(features, y)},
            )
            claims.hold(text, shapes(lift, a))


def shapes(lift, a):
    if lift == "parabola":
        twice = a[2] != 0 and a[1] ** 2 > 4 * a[0] * a[2]
        return {"two separate intervals": twice, "once": a[2] == 0}
    if lift == "saddle":
        return {"a hyperbola": a[3] != 0 and a[0] * a[3] != a[1] * a[2], "upright": a[3] == 0}
    return {"a circle": a[3] != 0 and a[1] ** 2 + a[2] ** 2 > 4 * a[0] * a[3], "upright": a[3] == 0}


def test_why_the_perceptron_moves_the_plane():
    with Claims() as claims:
        for seed in (1, 2, 5):
            X, y = on_a_grid(seed, fewest=2)
            scene = scene_of("lifting", X, y.tolist(), map="bowl", learner="perceptron")
            rendering, signed = Rendering(scene), with_one(lifted(X, "bowl")).T * (2 * y - 1)
            for frame in map(rendering.frame, range(min(rendering.story.length, 12))):
                if frame.headline.startswith("Point"):
                    added = signed[:, int(figure(r"Point (\d+)", frame.headline)) - 1]
                    before = ([frame.numbers[f"w{j}"] for j in range(4)] - added) @ added
                    claims.exactly(frame.headline, {"wrong side": before < 0, "of 0": before == 0})


def test_points_that_only_partly_split_off_are_not_called_separable():
    scene = scene_of("lifting", [0, 1, 1, 2], [0, 0, 1, 1], learner="logistic")
    note = " ".join(Rendering(scene).notes())
    assert "This map fails" in sentence(scene) and "grow for ever" in note
    assert "separable" not in note.lower()


def test_crossings_far_from_zero_keep_the_digits_that_differ():
    near = preset_in("lifting", "sandwich", learner="least_squares")
    far = near.replace(points=near.points + np.array([5000, 0, 0]), window=None)
    ends = [
        np.array(
            re.search(r"x < (\S+) or x > (\S+)\.", sentence(scene).replace("−", "-")).groups(),
            float,
        )
        for scene in (near, far)
    ]
    assert ends[1] - 5000 == pytest.approx(ends[0], abs=0.01)
