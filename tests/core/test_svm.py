"""`core.svm` against the worked numbers, two other solvers and the optimality conditions."""

import pickle
import tracemalloc

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer
from sklearn.svm import SVC

from playground import core

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
KERNELS = {
    "linear": (None, {"kernel": "linear"}),
    "cubic": (core.PolynomialKernel(3), {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
    "gaussian": (core.GaussianKernel(0.5), {"kernel": "rbf", "gamma": 2}),
}


def blobs(n, dimension=2, distance=2.0, seed=0):
    rng, y = np.random.default_rng(seed), np.arange(n) % 2
    return rng.standard_normal((n, dimension)) + y[:, None] * distance / dimension**0.5, y


def gram(kernel, X, Z):
    if isinstance(kernel, core.GaussianKernel):
        return np.exp(-cdist(X, Z, "sqeuclidean") / (2 * kernel.width**2))
    return X @ Z.T if kernel is None else (1 + X @ Z.T) ** kernel.degree


def assert_optimal(fit, X, y, C=None, kernel=None):
    t, alpha, most = 2 * y - 1, fit.multipliers, C or np.inf
    assert fit.stop == "converged"
    assert alpha.min() >= 0 and alpha.max() <= most
    assert abs(alpha @ t) <= 1e-6 * alpha.max()
    assert fit.support.tolist() == np.flatnonzero(alpha).tolist()
    g = fit.decision_function(X)
    assert (t * g)[alpha < most].min(initial=1) >= 1 - 1e-6
    assert (t * g)[alpha > 0].max() <= 1 + 1e-6
    near = X - X[0] if kernel is None else X
    terms = gram(kernel, near, near[fit.support]) * (alpha * t)[fit.support]
    assert np.ptp(g - terms.sum(axis=1)) <= 1e-6 + 1e-11 * abs(terms).sum(axis=1).max()


def test_the_worked_numbers():
    fit = core.svm(SQUARE, [0, 0, 0, 1])
    assert fit.weights == pytest.approx([-3, 2, 2], abs=1e-9)
    assert fit.multipliers == pytest.approx([0, 2, 2, 4], abs=1e-9)
    assert (fit.support.tolist(), fit.margin) == ([1, 2, 3], pytest.approx(8**-0.5))

    corners = 2 * np.array(SQUARE) - 1
    fit = core.svm(corners, [0, 1, 1, 0], kernel=core.PolynomialKernel(2))
    assert fit.multipliers == pytest.approx([1 / 8] * 4)
    assert fit.decision_function([[2, 3], [0.5, -4]]) == pytest.approx([-6, 2])
    with pytest.raises(AttributeError, match="no weights"):
        _ = fit.weights


@pytest.mark.parametrize(
    ("X", "kernel", "words"),
    [
        (SQUARE, None, "No line separates .* Give a C, such as C=1, or a kernel"),
        ([0, 1, 1, 2], None, "No hyperplane"),
        ([0, 0, 1, 2], core.GaussianKernel(1), "This kernel does not separate"),
        ([0, 0, 0, 0], core.PolynomialKernel(2), "This kernel does not separate"),
    ],
)
def test_a_hard_margin_that_does_not_exist_says_why(X, kernel, words):
    with pytest.raises(core.FitError, match=words) as caught:
        core.svm(X, [0, 1, 1, 0], kernel=kernel)
    assert caught.value.reason == "not_separable"


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize(("C", "dimension"), [(0.05, 2), (1, 1), (1, 2), (10, 5), (1, 12)])
def test_it_agrees_with_scikit_learn(name, C, dimension):
    (X, y), (kernel, options) = blobs(81, dimension), KERNELS[name]
    ours, theirs = core.svm(X, y, C=C, kernel=kernel), SVC(C=C, tol=1e-8, **options).fit(X, y)
    Z = blobs(40, dimension, seed=1)[0]
    assert ours.decision_function(Z) == pytest.approx(
        theirs.decision_function(Z), abs=2e-3, rel=2e-3
    )
    assert_optimal(ours, X, y, C, kernel)


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize("C", [0.3, None])
def test_it_agrees_with_a_general_solver_on_the_dual(name, C):
    (X, y), kernel = blobs(14, distance=2 if C else 5), KERNELS[name][0]
    t = 2 * y - 1
    Q = gram(kernel, X, X) * np.outer(t, t)
    best = minimize(
        lambda a: (a @ Q @ a / 2 - a.sum(), Q @ a - 1),
        np.zeros(len(t)),
        jac=True,
        bounds=[(0, C)] * len(t),
        constraints={"type": "eq", "fun": lambda a: a @ t},
        options={"ftol": 1e-14, "maxiter": 1000},
    )
    fit = core.svm(X, y, C=C, kernel=kernel)
    assert fit.multipliers == pytest.approx(best.x, abs=1e-5)
    assert fit.margin == pytest.approx((best.x @ Q @ best.x) ** -0.5, rel=1e-5)


def awkward(seed):
    rng = np.random.default_rng(seed)
    n, dimension = int(rng.choice([2, 3, 7, 20, 60, 150])), int(rng.choice([1, 2, 2, 3, 8]))
    X, y = blobs(n, dimension, rng.choice([0, 2, 5, 12]), seed)
    if rng.random() < 0.3:
        y = np.where(rng.random(n) < 0.7, 0, y) | (np.arange(n) == 1)
    shape = seed % 5
    if shape == 1:
        X = X.round()
    elif shape == 2:
        X = X[:, :1].round(1) * rng.integers(1, 4, dimension)
    elif shape == 3:
        X, y = np.tile(X, (2, 1)), np.tile(y, 2)
    kernel = [None, None, core.PolynomialKernel(2), core.GaussianKernel(rng.choice([0.2, 1, 3]))]
    kernel = kernel[rng.integers(4)]
    if shape == 4:
        X = X + (30 if isinstance(kernel, core.PolynomialKernel) else 1e8)
    return X, y, [None, 1e-3, 0.1, 1, 30, 1e4][rng.integers(6)], kernel


@pytest.mark.parametrize("batch", range(4))
def test_duplicate_collinear_and_far_points_meet_the_optimality_conditions(batch):
    for seed in range(100 * batch, 100 * batch + 100):
        X, y, C, kernel = awkward(seed)
        if C is None and isinstance(kernel, core.GaussianKernel):
            C = 1e5  # overlap under a wide Gaussian needs an α beyond what rounding allows
        features = core.Polynomial(2) if kernel else None
        if C is None and core.separability(X, y, features=features).kind != "complete":
            with pytest.raises(core.FitError, match="separate"):
                core.svm(X, y, kernel=kernel)
        else:
            assert_optimal(core.svm(X, y, C=C, kernel=kernel), X, y, C, kernel)


@pytest.mark.parametrize("unit", [1e-100, 1e-6, 1e6, 1e100])
def test_units_scale_the_margin_and_nothing_else(unit):
    X, y = blobs(30, distance=6)
    plain, scaled = core.svm(X, y), core.svm(X * unit, y)
    assert scaled.margin / unit == pytest.approx(plain.margin)
    assert scaled.support.tolist() == plain.support.tolist()


def test_a_thin_margin_among_unlike_units_is_found():
    X, y = load_breast_cancer(return_X_y=True)
    fit = core.svm(X, y)
    assert_optimal(fit, X, y)
    assert 1 <= fit.margin / core.separability(X, y).margin < 1.01


def test_what_is_not_unique_is_shared_evenly_or_taken_midway():
    assert core.svm(SQUARE, [0, 0, 1, 1]).multipliers == pytest.approx([1] * 4)
    assert core.svm([0, 4], [0, 1], C=0.01).weights == pytest.approx([-0.08, 0.04])
    flat = core.svm(SQUARE, [0, 1, 1, 0], C=1)
    assert (flat.weights.tolist(), flat.margin) == ([0, 0, 0], np.inf)


def test_it_says_when_rounding_stops_it_early():
    X, y = blobs(40, distance=0)
    assert core.svm(X, y, C=1e15, kernel=core.GaussianKernel(5)).stop == "limit"


@pytest.mark.parametrize(("n", "name"), [(20_000, "linear"), (20_000, "cubic"), (4000, "gaussian")])
def test_many_points_need_no_matrix_of_all_pairs(n, name):
    (X, y), kernel = blobs(n, distance=4), KERNELS[name][0]
    tracemalloc.start()
    fit = core.svm(X, y, C=1, kernel=kernel)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6
    assert_optimal(fit, X, y, 1, kernel)


@pytest.mark.parametrize("name", KERNELS)
def test_a_fit_can_be_pickled(name):
    X, y = blobs(10)
    fit = core.svm(X, y, C=1, kernel=KERNELS[name][0])
    assert (pickle.loads(pickle.dumps(fit)).predict(X) == fit.predict(X)).all()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: core.svm(SQUARE, [0, 0, 0, 1], C=0), "C is 0"),
        (lambda: core.svm(SQUARE, [0, 0, 0, 1], kernel="rbf"), "kernel is 'rbf'"),
        (lambda: core.svm(SQUARE, [0, 1, 2, 2]), "takes two classes"),
        (lambda: core.PolynomialKernel(1.5), "degree is 1.5"),
        (lambda: core.GaussianKernel(-1), "width is -1"),
    ],
)
def test_a_wrong_option_is_named(call, words):
    with pytest.raises(core.FitError, match=words):
        call()


def test_a_tiny_price_on_tiny_numbers_predicts_the_larger_class():
    X = [0, 1e-5, 2e-5, 3e-5, 4e-5]
    fit = core.svm(X, [0, 1, 0, 1, 1], C=1e-6)
    assert fit.stop == "converged"
    assert fit.predict(X).tolist() == [1] * 5
    # The smaller class is all at C, and the two of the other that are nearest to it balance it.
    assert fit.multipliers.tolist() == [1e-6, 1e-6, 1e-6, 1e-6, 0]
    assert fit.weights[1] == pytest.approx(2e-11, rel=1e-9, abs=0)


@pytest.mark.parametrize("kernel", [None, core.GaussianKernel(1.0), core.PolynomialKernel(2)])
@pytest.mark.parametrize("C", [1e-7, 1e-16, 1e-60])
def test_the_multipliers_are_in_proportion_to_a_tiny_price(kernel, C):
    X, y = np.random.default_rng(0).normal(size=(12, 2)), np.arange(12) % 3 > 0
    fit, plain = core.svm(X, y, C=C, kernel=kernel), core.svm(X, y, C=1e-3, kernel=kernel)
    assert fit.stop == "converged"
    assert fit.predict(X).all()
    np.testing.assert_allclose(fit.multipliers / C, plain.multipliers / 1e-3, atol=1e-5)
