"""Geometry claims a side, a distance, a count of mistakes, and what is in view."""

import numpy as np
import pytest

from tests.labs.claims.hearing import Heard, grid_points, labels_of, said
from tests.labs.helpers import points_of


def test_the_sentence_and_the_working(claims):
    for seed in range(120):
        X, y = grid_points(seed)
        rng = np.random.default_rng(seed)
        # In tenths, which are whole numbers here and inexact in the lab.
        bias, w = rng.choice([-3, 0, 1, 3, 40]), rng.integers(-1, 3, 2)
        probe = rng.choice([-1, 0, 1, 2, 9], 2)
        heard = Heard("geometry", X, y, weights=[bias / 10, *(w / 10)], probe=probe.tolist())
        g, window = bias + w @ probe, heard.scene.window
        at_corners = bias + window.corners @ w
        claims.hold(
            heard.text,
            {
                "w is zero": not w.any(),
                "is on the line": g == 0,
                "class 1’s side": g > 0,
                "class 0’s side": g < 0,
                "goes to class 1": bias > 0,
                "goes to class 0": bias <= 0,
                "The line is out of view": at_corners.min() * at_corners.max() >= 0,
                "The probe is out of view": not window.holds(probe),
            },
        )
        rings = {handle.id for handle in heard.frame.handles}
        claims.hold(heard.text, {"Drag a violet ring": {"probe", "line", "tip"} <= rings})
        if not w.any():
            continue
        wrong = (bias + X @ w > 0) != y
        assert said("misclassifies #", heard.text) == wrong.sum()
        if "(circled)" in heard.text:
            assert np.array_equal(points_of(heard.frame.plane, "mistakes"), X[wrong])
        distance = said("is # from", heard.text, otherwise=0)
        assert distance == pytest.approx(abs(g) / np.hypot(*w), rel=1e-3)

        first, second = labels_of(heard.working["on_the_line"].marks).values()
        assert bias + np.array([first, second]) @ w == pytest.approx([0, 0], abs=1e-9)
        for name, place in labels_of(heard.working["regions"].marks).items():
            assert name == f"region of {int(bias + place @ w > 0)}"
