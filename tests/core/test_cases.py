"""Every expectation in cases.json that concerns the core."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from playground import core

CASES = json.loads((Path(__file__).parents[1] / "cases.json").read_text(encoding="utf-8"))["cases"]
lda = partial(core.gaussian, shared=True)


def having(key, value=None):
    cases = [c for c in CASES if key in c["expected"] and value in (None, c["expected"][key])]
    assert cases
    return pytest.mark.parametrize(
        ("X", "y", "want", "case"),
        [pytest.param(c["X"], c["y"], c["expected"], c, id=c["kind"]) for c in cases],
    )


def errors(fit, X, y):
    return (fit.predict(X) != y).sum()


@having("separation")
def test_separation(X, y, want, case):
    found = core.separability(X, y)
    assert found.kind == want["separation"]
    if "max_margin" in want:
        assert found.margin == approx(want["max_margin"])


@having("direction")
def test_direction(X, y, want, case):
    others = {"all": [core.least_squares], "lda": [lda]}
    for learn in [core.fisher, *(f for m in case["method"] for f in others.get(m, []))]:
        fit = learn(X, y)
        assert core.Hyperplane(fit.weights).normal == approx(want["direction"])
        assert fit.decision_function([want["through"]]) == approx([0], abs=1e-9)
        assert "errors" not in want or errors(fit, X, y) == want["errors"]


@having("fisher_J", "infinite")
def test_unbounded_criterion(X, y, want, case):
    fit = core.fisher(X, y)
    assert fit.singular and np.isinf(fit.J)
    assert fit.weights[1:] == approx(want["direction"])
    assert np.isinf(core.fisher_criterion(X, y, fit.direction).J)


@having("status", "no_direction")
def test_equal_means(X, y, want, case):
    for method in (core.fisher, core.fisher_directions):
        with pytest.raises(core.FitError, match="means coincide"):
            method(X, y)
    assert core.fisher_criterion(X, y, [1, 2]).J == 0
    assert not core.least_squares(X, y).weights.any()
    for solver in ("irls", "gd"):
        fit = core.logistic(X, y, solver=solver)
        assert fit.stop == "converged" and not fit.weights.any()
        assert fit.predict_proba(X)[:, 1] == approx(want["p1"])


@pytest.mark.parametrize("status", ["need_points", "need_two_classes"])
def test_too_little_data(learner, status):
    for case in (c for c in CASES if c["expected"].get("status") == status):
        with pytest.raises(core.FitError, match="Add") as caught:
            learner(case["X"], case["y"])
        assert caught.value.reason == status


@having("perceptron")
def test_perceptron(X, y, want, case):
    fit = core.perceptron(X, y)
    assert fit.weights.tolist() == want["perceptron"]["w_bias_first"]
    assert (fit.stop, fit.updates) == ("converged", want["perceptron"]["updates"])


@having("mle_exists", False)
def test_no_optimum(X, y, want, case):
    assert core.logistic(X, y, solver="gd", max_steps=20).stop == "separable"
    assert core.logistic(X, y, l2=0.1).stop == "converged"
    fit = core.logistic(X, y)
    assert fit.stop == "separable"
    assert fit.losses[-1] == approx(want.get("nll_infimum", 0), abs=1e-5)
    if "limit_p1" in want:
        assert fit.predict_proba(X)[:, 1] == approx(want["limit_p1"], abs=1e-5)
    if "first_newton_step_bias_first" in want:
        assert fit.history[1] == approx(want["first_newton_step_bias_first"])


@having("boundary_N")
def test_divisor(X, y, want, case):
    for unbiased, name in ((False, "N"), (True, "N_minus_K")):
        fit = lda(X, y, unbiased=unbiased)
        assert -fit.weights[0] / fit.weights[1] == approx(want[f"boundary_{name}"])
        assert fit.predict(case["query"]) == [want[f"query_label_{name}"]]


@having("singular_classes")
def test_singular_class(X, y, want, case):
    with pytest.raises(core.FitError, match=r"class 0 .* ridge") as caught:
        core.gaussian(X, y)
    assert [caught.value.label] == want["singular_classes"]
    assert errors(core.gaussian(X, y, ridge=1e-3), X, y) == want["errors_if_regularised"]


@having("votes")
def test_tied_votes(X, y, want, case):
    fit = core.one_vs_one(X, y, lda)
    assert fit.votes(case["query"]).tolist() == [want["votes"]]
    assert fit.ambiguous(case["query"]).all()


@having("boundaries")
def test_nine_classes_on_a_grid(X, y, want, case):
    queries = np.random.default_rng(0).uniform(-2, 10, (500, 2))
    assert (lda(X, y).predict(queries) == np.digitize(queries, [2, 6]) @ [1, 3]).all()


@having("errors_with_x1x2")
def test_product_feature(X, y, want, case):
    assert errors(core.least_squares(X, y, features=core.Product()), X, y) == 0


@having("qda_radius_N")
def test_rings(X, y, want, case):
    for unbiased, name in ((False, "N"), (True, "N_minus_1")):
        circle = want[f"qda_radius_{name}"] * np.array([[1, 0], [0, -1], [-0.6, 0.8]])
        fit = core.gaussian(X, y, unbiased=unbiased)
        assert fit.decision_function(circle + want["qda_circle_centre"]) == approx(0, abs=1e-9)


@having("lda_p1_N")
def test_offset_and_scale(X, y, want, case):
    for learn, name in (
        (lda, "lda_p1_N"),
        (core.gaussian, "qda_p1_N"),
        (core.logistic, "logistic_p1"),
    ):
        assert learn(X, y).predict_proba(X)[:, 1] == approx(want[name], abs=want["tolerance"])
    assert core.logistic(X, y).weights[1:] == approx(want["logistic_slopes"])


@having("fitted")
@pytest.mark.parametrize("offset", [0, 1e9])
def test_degree_ten_interpolates(X, y, want, case, offset):
    X = np.add(X, offset)
    fit = core.least_squares(X, y, features=core.Polynomial(10))
    assert fit.decision_function(X) == approx(want["fitted"], abs=want["tolerance"])
