"""The verdict on the features and the count of mistakes, against SciPy and least squares."""

import numpy as np
import pytest
from scipy.special import expit

from tests.labs.claims.awkward import (
    Claims,
    figure,
    on_a_grid,
    sentence,
    separable,
    splits_off,
    with_one,
)
from tests.labs.helpers import preset_in, scene_of
from tests.labs.working.reading import working

CENTRES = np.array([[0.0, 0.0], [2.0, 1.0]])


def features_of(X, basis):
    if basis == "gaussian":
        return np.exp(-((X[:, None] - CENTRES) ** 2).sum(axis=2) / (2 * 3**2))
    if basis == "sigmoid":
        return expit((X - CENTRES.diagonal()) / 3)
    return np.column_stack([X[:, 0], X[:, 0] * X[:, 1]])


@pytest.mark.slow
@pytest.mark.parametrize("basis", ["gaussian", "sigmoid", "terms"])
def test_the_verdict_and_the_mistakes(basis):
    with Claims() as claims:
        for seed in range(30):
            X, y = on_a_grid(seed, fewest=3)
            knobs = {"basis": basis, "centres": CENTRES.ravel().tolist(), "width": 3}
            scene, phi = scene_of("basis", X, y.tolist(), **knobs), features_of(X, basis)
            text, apart, partly = sentence(scene), separable(phi, y), splits_off(phi, y)
            claims.exactly(text, {"Separable in these": apart, "Not separable": not partly})
            assert ("but for points on the boundary" in text) == (partly and not apart)
            g = with_one(phi) @ np.linalg.lstsq(with_one(phi), 2 * y - 1)[0]
            clear = np.abs(g) > 1e-9
            wrong = ((g > 0) != y)[clear].sum()
            assert wrong <= figure(r"misclassifies (\d+)", text) <= wrong + (~clear).sum()
            if clear[0]:
                assert f"to class {int(g[0] > 0)}." in working(scene)["score"].words


def test_a_verdict_says_when_it_leaves_points_out():
    scene = preset_in("basis", "wave", basis="polynomial", degree=10)
    assert "Separable in these features, without the held-out points" in sentence(scene)
