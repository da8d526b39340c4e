import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from playground import core

pytestmark = pytest.mark.filterwarnings("ignore:Setting penalty=None")


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("l2", [0, 3])
@pytest.mark.parametrize("solver", ["irls", "gd"])
def test_matches_scikit_learn(blobs, classes, l2, solver):
    X, y = blobs(classes=classes)
    oracle = LogisticRegression(C=1 / l2 if l2 else np.inf, tol=1e-12, max_iter=1000).fit(X, y)
    fit = core.logistic(X, y, solver=solver, l2=l2)
    assert fit.stop == "converged"
    assert fit.weights == approx(np.c_[oracle.intercept_, oracle.coef_].squeeze(), abs=1e-5)
    assert fit.predict_proba(X) == approx(oracle.predict_proba(X), abs=1e-5)
    penalty = l2 / 2 * (oracle.coef_**2).sum()
    assert fit.losses[-1] == approx(log_loss(y, oracle.predict_proba(X), normalize=False) + penalty)
    assert not fit.history[0].any() and (fit.history[-1] == fit.weights).all()
    assert fit.loss_at(fit.history) == approx(fit.losses)
    assert np.diff(fit.losses).max() < 1e-12


@pytest.mark.parametrize("classes", [2, 3])
def test_descent_steps_down_the_finite_difference_gradient(blobs, classes):
    X, y = blobs(classes=classes)
    fit = core.logistic(X, y, solver="gd", l2=2, rate=0.4, max_steps=3)
    w = fit.history[2]
    nudges = 1e-6 * np.eye(w.size).reshape(-1, *w.shape)
    gradient = ((fit.loss_at(w + nudges) - fit.loss_at(w - nudges)) / 2e-6).reshape(w.shape)
    assert fit.gradient_at(w) == approx(gradient, abs=1e-6)
    assert fit.history[3] == approx(w - 0.4 * gradient / len(y), abs=1e-7)
    assert (fit.stop, fit.steps) == ("limit", 3)


def test_irls_takes_newtons_steps(blobs):
    X, y = blobs()
    fit, inputs = core.logistic(X, y, max_steps=2), np.c_[np.ones(len(X)), X]
    p = 1 / (1 + np.exp(-inputs @ fit.history[1]))
    step = np.linalg.solve(inputs.T * p * (1 - p) @ inputs, inputs.T @ (y - p))
    assert fit.history[2] == approx(fit.history[1] + step)
    assert fit.stop == "limit"


@pytest.mark.parametrize(("rate", "l2"), [(50, 0), (1e300, 0), (1e3, 10), (1e308, 1)])
def test_too_large_a_step_is_named(blobs, rate, l2):
    X, y = blobs()
    fit = core.logistic(X, y, solver="gd", rate=rate, l2=l2, max_steps=300)
    assert fit.stop == "diverged"
    assert np.isfinite(fit.losses).all() and np.isfinite(fit.predict_proba(X)).all()


def test_a_small_gradient_in_tiny_units_is_not_convergence(blobs):
    X, y = blobs()
    assert core.logistic(X * 1e-12, y, solver="gd", max_steps=200).stop == "limit"


def test_probabilities_of_exactly_one_do_not_prove_separation(blobs):
    X, y = blobs()
    near = core.logistic(X, y)
    far = 1e6 * near.weights[1:]
    fit = core.logistic([*X, far], [*y, 1])
    assert fit.predict_proba([far]).tolist() == [[0, 1]]
    assert fit.stop == "converged" and fit.weights == approx(near.weights)


@pytest.mark.parametrize("units", [[1, 1], [1e-9, 1e9]])
@pytest.mark.parametrize("l2", [1e-10, 1e-3, 1e6])
def test_any_penalty_gives_separable_data_an_optimum(blobs, units, l2):
    X, y = blobs(apart=20)
    fit = core.logistic(X * units, y, l2=l2)
    assert fit.stop == "converged"
    assert fit.losses[-1] <= min(fit.loss_at([fit.weights * 0.99, fit.weights * 1.01]))
