"""Fisher claims a J for each axis, that one is best, its mistakes, and which axis is drawn."""

import numpy as np
import pytest

from tests.labs.claims.hearing import Heard, grid_points, labels_of, said, separable
from tests.labs.helpers import points_of


def J(X, y, w):
    first, second = X[y == 0] @ w, X[y == 1] @ w
    return (second.mean() - first.mean()) ** 2 / (
        len(first) * first.var() + len(second) * second.var()
    )


def scenes():
    """With each axis by the book."""
    for seed in range(40):
        X, y = grid_points(seed, sizes=(3, 4, 9))
        first, second = X[y == 0], X[y == 1]
        gap = second.mean(axis=0) - first.mean(axis=0)
        within = sum(len(part) * np.cov(part.T, bias=True) for part in (first, second))
        if np.abs(gap).max() < 1e-9 or np.linalg.det(within) < 1e-9:
            continue
        axes = {
            "fisher": np.linalg.solve(within, gap),
            "means": gap,
            "pca": np.linalg.svd(X - X.mean(axis=0))[2][0],
            "hand": np.array([0.0, 1.0]),
        }
        yield X, y, axes


def is_along(step, axis):
    return abs(np.linalg.det([step, axis])) < 1e-7 * np.hypot(*step) * np.hypot(*axis)


@pytest.mark.slow
def test_the_sentence(claims):
    turns = np.radians(np.arange(0, 180, 5))
    for X, y, axes in scenes():
        best = J(X, y, axes["fisher"])
        most = max(J(X, y, w) for w in np.column_stack([np.cos(turns), np.sin(turns)]))
        for direction, w in axes.items():
            heard = Heard("fisher", X, y, direction=direction, angle=90)
            assert said("J = #", heard.text) == pytest.approx(J(X, y, w), rel=1e-3, abs=1e-12)
            assert said("Fisher's gives J = #", heard.text, best) == pytest.approx(best, rel=1e-3)
            claims.hold(
                heard.text,
                {
                    "best parts": J(X, y, w) >= most * (1 - 1e-9),
                    "No line separates": direction == "fisher" and not separable(X, y),
                },
            )
            along = X @ w
            low, high = along[y == 0].mean(), along[y == 1].mean()
            if "the threshold gets" in heard.text and abs(high - low) > 1e-9:
                scores = ((along - (low + high) / 2) * np.sign(high - low)).round(9)
                assert said("gets # of", heard.text) == ((scores > 0) != y).sum()


def test_axis_w_is_always_the_chosen_axis_and_fishers_goes_by_its_own_name(share_of):
    names = set()
    for X, y, axes in share_of(scenes()):
        for direction, w in axes.items():
            meant = {"axis w": w, "Fisher’s w": axes["fisher"]}
            for line in Heard("fisher", X, y, direction=direction, angle=90).working.values():
                for name in meant.keys() & labels_of(line.marks):
                    tail, tip = points_of(line.marks, "w")
                    assert is_along(tip - tail, meant[name]), (direction, line.name)
                    names.add(name)
    assert names == {"axis w", "Fisher’s w"}


@pytest.mark.slow
def test_the_lagrange_picture(claims):
    for X, y, axes in scenes():
        gap = axes["means"]
        across = float(np.degrees(np.arctan2(gap[0], -gap[1])) % 360)
        for direction, angle in (("fisher", 0), ("hand", across), ("hand", 17)):
            heard = Heard("fisher", X, y, view="lagrange", direction=direction, angle=angle)
            share = heard.numbers["J"] / J(X, y, axes["fisher"])
            claims.hold(
                heard.text,
                {
                    "no step along it gains": share > 1 - 1e-6,
                    "at the least J": share < 1e-9,
                    "° apart": 1e-9 < share < 1 - 1e-12,
                },
            )


def test_whitening_never_asks_for_a_handle_that_it_lacks():
    X, y, _ = next(scenes())
    heard = Heard("fisher", X, y, motion="whiten", view="lagrange")
    assert not heard.frame.handles
    assert "Slide" not in heard.text and "Turn" not in heard.working["criterion"].words
