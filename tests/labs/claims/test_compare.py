"""Compare claims a winner, a turn since the pin, and why a cluster pulls."""

import numpy as np
import pytest

from playground import preset, render
from playground._engine.actions import perform
from playground._labs.kit.training import held_out
from playground._render.render import Rendering
from tests.labs.claims.hearing import Heard, grid_points, said

METHODS = {"Least squares": "least_squares", "Logistic": "logistic"}


def held_in(scene):
    return held_out(Rendering(scene).context)


def least_squares(X, y):
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), X]), 2 * y - 1)[0]


def degrees_between(first, second):
    return abs(np.angle(complex(*first[1:]) / complex(*second[1:]), deg=True))


@pytest.mark.slow
def test_the_ranking_and_the_working(claims):
    for seed in range(48):
        X, y = grid_points(seed, sizes=(3, 6, 12, 16))
        heard = Heard("compare", X, y)
        if "The cluster" in heard.text:
            continue
        held = held_in(heard.scene)
        judged, kind = (held, "held_out") if held.any() else (~held, "training")
        w = least_squares(X[~held], y[~held])
        wrong = ((w[0] + X @ w[1:]).round(9) > 0) != y
        errors = {title: heard.numbers[f"{name}_{kind}_error"] for title, name in METHODS.items()}
        assert errors["Least squares"] == pytest.approx(wrong[judged].mean())
        least = min(errors.values())
        assert said("with # of", heard.text) == round(least * judged.sum())
        assert said("rings mark its #", heard.text, 0) == wrong.sum()
        guessing = min(y[judged].mean(), 1 - y[judged].mean())
        claims.hold(
            heard.text,
            {
                "Least squares does best": least < errors["Logistic"],
                "Logistic does best": least < errors["Least squares"],
                " tie, ": least == max(errors.values()),
                "held-out points wrong": held.any(),
                "as bad as guessing": least > 0.8 * guessing,
            },
        )
        fitted_wrong = wrong[~held].any()
        words = heard.working["training_error"].words
        claims.hold(words, {"are ringed": fitted_wrong, "makes none": not fitted_wrong})


def test_what_has_turned_since_the_pin(claims):
    scene = preset("plenty", lab="compare", n=24).replace(knobs={"methods": ["least_squares"]})
    pinned, held = perform(scene, {"do": "press", "knob": "pin"}), held_in(scene)
    before = least_squares(scene.points[~held, :2], scene.points[~held, 2])
    for moved in [*np.eye(len(held), dtype=bool), np.ones(len(held), bool)]:
        points = scene.points + np.outer(moved, (1.5, -2, 0))
        text = render(pinned.replace(points=points)).status
        turn = degrees_between(before, least_squares(points[~held, :2], points[~held, 2]))
        assert said("turned by #°", text, 0) == pytest.approx(turn, abs=0.051)
        fits_saw_it = (moved & ~held).any()
        claims.hold(
            text,
            {"held-out ones turn no line": not fits_saw_it, "points have changed": fits_saw_it},
        )
        assert "Now move some points" not in text


def test_why_the_cluster_pulls(claims):
    scene = preset("far-cluster", lab="compare")
    held = held_in(scene)
    for to in np.random.default_rng(0).uniform(-4.5, 4.5, (40, 2)):
        moved = perform(scene, {"do": "drag", "handle": "cluster", "to": to.tolist()})
        cluster = (moved.points != scene.points).any(axis=1)
        X, y, text = moved.points[:, :2], moved.points[:, 2], render(moved).status
        w = least_squares(X[~held], y[~held])
        without = least_squares(X[~held & ~cluster], y[~held & ~cluster])
        assert said("line by #°", text) == pytest.approx(degrees_between(w, without), abs=0.051)
        margins = ((2 * y - 1) * (w[0] + X @ w[1:]))[cluster]
        claims.hold(
            text,
            {
                "too correct": margins.min() > 0 and margins.mean() > 1,
                "wrong side of each line": margins.min() <= 0,
                "Drag it far out": margins.min() > 0,
            },
        )
