"""A minimum is claimed where SciPy finds it, and denied where a linear program shows none."""

import numpy as np
import pytest
from scipy.optimize import minimize

from tests.labs.claims.awkward import (
    Claims,
    figure,
    on_a_grid,
    sentence,
    separable,
    splits_off,
    with_one,
)
from tests.labs.helpers import frame_of, preset_in, scene_of
from tests.labs.working.reading import working


def loss(w, X, y, penalty):
    return np.logaddexp(0, (1 - 2 * y) * (with_one(X) @ w)).sum() + penalty / 2 * w[1:] @ w[1:]


@pytest.mark.slow
@pytest.mark.parametrize("classes", [2, 3])
def test_whether_there_is_a_minimum(classes):
    with Claims() as claims:
        for seed in range(24):
            X, y = on_a_grid(seed, classes, fewest=2)
            scene = scene_of("logistic", X, y.tolist())
            apart, none, text = separable(X, y), splits_off(X, y), sentence(scene)
            claims.exactly(text, {"classes are separable": apart, "no minimum": none})
            claims.hold(text, {"reaches the minimum": not none})
            for step in (1, -1):
                worked = " ".join(line.words for line in working(scene.replace(step=step)).values())
                claims.exactly(worked, {"no minimum": none})
                if classes == 2:
                    claims.hold(worked, {"bottom of the bowl": not none, "they balance": not none})


@pytest.mark.parametrize("solver", ["irls", "gd"])
def test_the_minimum_the_gap_and_the_mistakes(solver):
    for seed in range(12):
        X, y = on_a_grid(seed, fewest=2)
        scene = scene_of("logistic", X, y.tolist(), penalty=0.3, solver=solver, rate=0.05)
        numbers, text = frame_of(scene).numbers, sentence(scene)
        least = minimize(loss, np.zeros(3), (X, y, 0.3)).fun
        assert numbers["irls_loss"] == pytest.approx(least, abs=1e-6)
        if "above it" in text:
            assert figure(r"still ([\d.]+)", text) == pytest.approx(
                numbers["gd_loss"] - least, 0.01
            )
        scores = with_one(X) @ [numbers[f"w{j}"] for j in range(3)]
        assert figure(r"gets (\d+) of", text) == ((scores > 1e-12) != y).sum()


def test_a_penalty_gives_separable_points_their_bowl():
    assert "no minimum" in working(preset_in("logistic", "blobs", step=2))["newton"].words
    assert "bowl" in working(preset_in("logistic", "blobs", step=2, penalty=1))["newton"].words
