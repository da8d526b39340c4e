"""Margin claims a margin, who holds it, and who is on an edge, inside the band or wrong."""

import numpy as np
import pytest
from scipy.optimize import minimize

from playground._engine.operations import mark
from playground._lessons.format import shipped_lesson
from playground._render.render import Rendering
from playground._render.screens import screens
from playground._render.staging import read_staging, told
from playground._scene import from_document
from tests.labs.claims.hearing import Heard, grid_points, said, separable
from tests.labs.helpers import points_of

NEAR = 1e-6
SEEDS = range(48)


def widest(X, y):
    """The hard margin, by a general-purpose solver."""
    signed = (2 * y - 1)[:, None] * np.column_stack([np.ones(len(y)), X])
    clear = {"type": "ineq", "fun": lambda w: signed @ w - 1, "jac": lambda _: signed}
    best = minimize(lambda w: w[1:] @ w[1:], np.zeros(3), constraints=clear, tol=1e-10)
    return 1 / np.hypot(*best.x[1:])


def margins_of(heard, X, y):
    return (2 * y - 1) * (heard.weights[0] + X @ heard.weights[1:])


@pytest.mark.slow
def test_a_line_by_hand(claims):
    for seed in SEEDS:
        X, y = grid_points(seed)
        for p, q in ([(1, 4), (2, -1)], [(0, 3), (3, 0)], [(-1, -2), (5, 0)]):
            heard = Heard("margin", X, y, ends=[*p, *q])
            normal = np.array([p[1] - q[1], q[0] - p[0]])
            sides = (2 * y - 1) * ((X - p) @ normal)
            wrong, through = min((sides < 0).sum(), (sides > 0).sum()), (sides == 0).sum()
            assert said("gets # points? wrong", heard.text, 0) == wrong
            assert said("runs through #", heard.text, 0) == through
            claims.hold(heard.text, {"no band": wrong or through, "runs through": through})
            claims.hold(heard.text, {"No line separates": not separable(X, y)})
            if not wrong and not through:
                nearest = np.abs(sides).min() / np.hypot(*normal)
                assert said("margin of #", heard.text) == pytest.approx(nearest, rel=1e-3)


@pytest.mark.slow
def test_the_hard_margin(claims):
    for X, y in map(grid_points, SEEDS):
        heard, apart = Heard("margin", X, y, line="widest"), separable(X, y)
        claims.hold(heard.text, {"no hard margin": not apart, "The widest margin": apart})
        if apart:
            assert said("margin is #", heard.text) == pytest.approx(widest(X, y), rel=1e-3)
            # Without every point that is not said to hold it, the band is no wider.
            holders = [int(name[5:]) - 1 for name in heard.numbers if name.startswith("alpha")]
            assert widest(X[holders], y[holders]) == pytest.approx(widest(X, y), rel=1e-4)


def test_where_the_points_of_a_soft_margin_are(claims):
    for seed in SEEDS:
        X, y = grid_points(seed)
        heard = Heard("margin", X, y, line="widest", slack="soft", C=[0.1, 1, 10][seed % 3])
        if "Points:" not in heard.text:
            continue
        margins = margins_of(heard, X, y)
        places = {
            "beyond": margins > 1 + NEAR,
            "on an edge": np.abs(margins - 1) <= NEAR,
            "inside": np.abs(margins) < 1 - NEAR,
            "right across": margins <= -1 + NEAR,
        }
        table = heard.working["constraints"].blocks[-1]
        for place, are_there in places.items():
            assert said(f"# {place}", heard.text, 0) == are_there.sum()
            listed = [row[2] == place for row in table.rows[:10]]
            assert listed == are_there[:10].tolist()
        assert said("gets # wrong", heard.text) == (margins < -NEAR).sum()
        assert said("runs through #", heard.text, 0) == (np.abs(margins) < NEAR).sum()
        truths = {
            "right across": places["right across"].any(),
            "No point is on an edge": not places["on an edge"].any(),
        }
        claims.hold(heard.text, truths)


def test_the_lagrange_picture(claims):
    reported = np.array([(3, 4), (2, 2), (4, 4), (1, 4), (2, 1), (4, 3), (4, 1)])
    for X, y in [(reported, np.array([0, 0, 0, 0, 1, 1, 1])), *map(grid_points, SEEDS)]:
        if not separable(X, y):
            continue
        for tilt in (0, 30, -45):
            heard = Heard("margin", X, y, view="lagrange", tilt=tilt)
            margins = margins_of(heard, X, y)
            wrong = margins < -NEAR
            inside = ~wrong & (margins < 1 - NEAR)
            assert said(r"# \w+ \w+ on the wrong side", heard.text, 0) == wrong.sum()
            assert said(r"# \w+ \w+ inside the band", heard.text, 0) == inside.sum()
            claims.hold(heard.text, {"wrong side": wrong.any(), "inside the band": inside.any()})
            claims.hold(heard.text, {"line up": tilt == 0})
            if wrong.any():
                assert np.array_equal(points_of(heard.frame.plane, "mistakes"), X[wrong])
            if tilt == 0:
                assert said("so # is the widest", heard.text) == pytest.approx(widest(X, y), 1e-3)


@pytest.mark.parametrize("sent_as", ["answer", "abandoned"])
def test_your_margin_is_still_yours_once_the_widest_is_revealed(sent_as):
    (step,) = (step for step in shipped_lesson("exercises")["steps"] if step["id"] == "widest")
    scene, made = from_document(step["scene"]), {"knobs": {"ends": [-3, 3.9, 3, -2.1]}}
    marked = mark({"scene": step["scene"], "task": step["task"], sent_as: made}, {})
    revealed = Rendering(scene.replace(knobs=made["knobs"] | step["task"]["reveal"]["knobs"]))
    staging = read_staging({**screens(step)[0]["solved"], "given": marked["given"]})
    text = "".join(run[0] for run in told(revealed, revealed.frame(0), staging, [])["text"])
    nearest = np.abs(scene.points[:, :2].sum(axis=1) - 0.9).min() / np.sqrt(2)
    assert said("is #", text) == pytest.approx(nearest, rel=1e-3)
    assert nearest < 0.99 * revealed.frame(0).numbers["margin"]
