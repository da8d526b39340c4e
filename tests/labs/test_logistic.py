"""The Logistic lab's numbers and lines, against the update rules written out."""

import numpy as np
import pytest
from scipy.special import expit, logit, softmax

from playground import core, preset
from playground._labs.kit import LATER
from playground._render.render import Rendering
from tests.labs.helpers import code_of, frame_of, points_of, preset_in, scene_of


def data_of(scene):
    return augmented(scene.points[:, :2]), scene.points[:, 2].astype(int)


def augmented(points):
    return np.column_stack([np.ones(len(points)), points])


def weights_of(frame):
    return np.array([value for key, value in frame.numbers.items() if key[0] == "w"])


@pytest.mark.parametrize("solver", ["gd", "irls"])
@pytest.mark.parametrize("penalty", [0, 3])
def test_each_step_is_the_textbook_update(solver, penalty):
    scene = preset_in("logistic", "valley", solver=solver, penalty=penalty, rate=0.2)
    (X, t), w, ridge = data_of(scene), np.zeros(3), penalty * np.diag([0, 1, 1])
    for step in range(1, 4):
        p = expit(X @ w)
        gradient, hessian = X.T @ (p - t) + ridge @ w, X.T * (p * (1 - p)) @ X + ridge
        move = gradient / len(t) if solver == "gd" else np.linalg.solve(hessian, gradient)
        w = w - move * (0.2 if solver == "gd" else 1)
        frame = frame_of(scene.replace(step=step))
        loss = np.logaddexp(0, (1 - 2 * t) * (X @ w)).sum() + w @ ridge @ w / 2
        assert weights_of(frame) == pytest.approx(w)
        assert frame.numbers[f"loss_{solver}"] == pytest.approx(loss)
        assert points_of(frame.companion["data"], solver)[-1] == pytest.approx([step, loss])
        assert augmented(points_of(frame.plane, solver)) @ w == pytest.approx(0, abs=1e-9)
        assert f"{move[1]:.3g}".replace("-", "−") in frame.formula[1]


def test_bands_contours_and_discs_follow_the_probabilities():
    scene = preset_in("logistic", "valley", layers=["contours", "weights"])
    frame, (X, t) = frame_of(scene), data_of(scene)
    w = weights_of(frame)
    assert expit(augmented(points_of(frame.plane, "contour 70")) @ w) == pytest.approx(0.7)
    assert expit(augmented(points_of(frame.plane, "band 1 80")) @ w).min() == pytest.approx(0.8)
    assert expit(augmented(points_of(frame.plane, "band 0 80")) @ w).max() == pytest.approx(0.2)
    discs = next(mark for mark in frame.plane if mark.get("name") == "IRLS weights")
    p = expit(X[t == 0] @ w)
    per_weight = discs["marker"]["size"] ** 2 / (p * (1 - p))
    assert per_weight == pytest.approx(per_weight[0])


@pytest.mark.parametrize("threshold", [0.05, 0.3, 0.8])
def test_the_threshold_sets_the_confusion_matrix_and_its_line(threshold):
    scene = preset_in("logistic", "valley", view="confusion", threshold=threshold)
    frame, (X, t) = frame_of(scene), data_of(scene)
    called = core.logistic(X[:, 1:], t).predict_proba(X[:, 1:])[:, 1] > threshold
    expected = [[str(np.sum((t == k) & (called == c))) for c in (0, 1)] for k in (0, 1)]
    assert [row[1:3] for row in frame.companion[0].rows] == expected
    assert frame.numbers["errors"] == np.sum(called != t)
    edge = augmented(points_of(frame.plane, "threshold"))
    assert edge @ weights_of(frame) == pytest.approx(logit(threshold))


def test_points_sit_on_the_sigmoid_and_paths_end_at_the_weights():
    scene = preset_in("logistic", "valley", view="sigmoid", step=2)
    frame, (X, t) = frame_of(scene), data_of(scene)
    g = X[t == 1] @ weights_of(frame)
    assert points_of(frame.companion["data"], "on sigmoid 1") == pytest.approx(np.c_[g, expit(g)])
    path = points_of(frame_of(scene.replace(knobs={"view": "paths"})).companion["data"], "irls")
    assert path[[0, -1]] == pytest.approx(np.array([[0, 0], weights_of(frame)[1:]]))


def test_separable_points_are_named_and_the_penalty_cures_them():
    free, penalised = (frame_of(preset_in("logistic", "blobs", penalty=p)) for p in (0, 1))
    assert "separable" in free.headline and "Penalty" in free.detail
    assert "reaches the minimum" in penalised.detail
    assert penalised.numbers["norm_irls"] < free.numbers["norm_irls"] / 3
    quasi = frame_of(scene_of("logistic", [(-1, 0), (0, 0), (0, 0), (1, 0)], "AABB"))
    assert "Some points split off" in quasi.headline


def test_only_a_rate_that_raises_the_loss_is_called_too_large():
    assert "too large" in frame_of(preset_in("logistic", "valley", rate=20)).headline
    for name in ("valley", "exponential"):
        assert "reaches the minimum" in frame_of(preset(name)).detail


def test_softmax_is_at_its_optimum_and_its_edges_are_ties():
    scene = preset_in("logistic", "five", penalty=1)
    frame, (X, t) = frame_of(scene), data_of(scene)
    W = weights_of(frame).reshape(5, 3)
    gradient = (softmax(X @ W.T, axis=1) - np.eye(5)[t]).T @ X + W * (0, 1, 1)
    assert gradient == pytest.approx(0, abs=1e-6)
    scores = np.sort(augmented(points_of(frame.plane, "irls")) @ W.T)
    assert len(scores) >= 10 and scores[:, -1] == pytest.approx(scores[:, -2])


def test_the_skewed_preset_has_the_linear_log_odds_that_it_claims():
    frame = frame_of(preset("exponential", n=20_000), live=True)
    assert weights_of(frame) == pytest.approx([2.684, 0.8, 0.8], rel=0.05)


def test_a_drag_runs_one_solver_to_the_same_answer():
    live, rested = (frame_of(preset("valley"), live=live) for live in (True, False))
    assert live.companion is LATER and "loss_gd" not in live.numbers
    assert weights_of(live) == pytest.approx(weights_of(rested))


def test_long_runs_and_reductions_are_bounded_stated_and_repeatable():
    rendering = Rendering(preset("five", lab="logistic", n=4000).replace(knobs={"limit": 100}))
    shown = rendering.frame(rendering.step)
    assert rendering.story.length == 61 and shown.numbers["gd_steps"] == 100
    assert "Fitted to 2,000 of the 4,000 points." in rendering.notes()
    X, y = data_of(rendering.scene)
    names = {"X": X[:, 1:], "y": y, "core": core, "np": np}
    exec(code_of(rendering.scene), names)
    assert names["fit"].weights.ravel() == pytest.approx(weights_of(shown))


def test_a_descent_that_overshoots_and_recovers_is_not_told_to_slow_down():
    frame = frame_of(preset_in("logistic", "valley", rate=12))
    assert frame.numbers["loss_gd"] == pytest.approx(frame.numbers["loss_irls"], rel=1e-3)
    assert "at first" in frame.headline and "Lower the rate" not in frame.detail


def test_standardise_is_suggested_only_where_the_page_offers_it():
    near, far = preset_in("logistic", "valley", rate=50), preset_in("logistic", "penguins")
    details = [frame_of(scene).detail for scene in (near, far)]
    assert all("Lower the rate" in detail for detail in details)
    assert ["Standardise" in detail for detail in details] == [False, True]


def test_a_loss_above_the_chart_keeps_its_name():
    marks = frame_of(preset_in("logistic", "penguins")).companion["data"]
    assert ["gradient descent: off the chart"] in [mark.get("text") for mark in marks]
