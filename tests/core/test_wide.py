"""Past 16 columns the core takes other routes to the same answers."""

import tracemalloc
from functools import partial

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import load_digits
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from playground import core
from playground.core import _data, _newton

KINDS = ["plain", "offset", "constant", "repeated", "sparse", "units"]
SHAPES = [(90, 20), (45, 24), (18, 30)]
METHODS = {
    "least squares": core.least_squares,
    "ridge": partial(core.least_squares, l2=0.5),
    "faint ridge": partial(core.least_squares, l2=1e-4),
    "fisher": core.fisher,
    "directions": core.fisher_directions,
    "shared": partial(core.gaussian, shared=True),
    "shared ridge": partial(core.gaussian, shared=True, ridge=0.1),
    "separate": core.gaussian,
    "separate ridge": partial(core.gaussian, ridge=0.1),
    "blend": partial(core.gaussian, shared=0.3, ridge=0.1, unbiased=True),
    "diagonal": partial(core.gaussian, shape="diagonal"),
    "diagonal blend": partial(core.gaussian, shape="diagonal", shared=0.5, ridge=0.1),
    "spherical": partial(core.gaussian, shape="spherical", shared=True),
    "logistic": partial(core.logistic, l2=0.5),
    "descent": partial(core.logistic, solver="gd", l2=0.5, max_steps=5),
    "perceptron": partial(core.perceptron, max_updates=40, pocket=True),
    "svm": partial(core.svm, C=0.5),
    "hard svm": core.svm,
}
ATTRIBUTES = (
    *("weights", "J", "directions", "singular", "within_scatter", "between_scatter", "means"),
    *("covariances", "quadratic", "linear", "constant", "shared", "margin", "errors", "criterion"),
)


def table(kind, rows, columns, classes, seed=0):
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % classes
    X = rng.normal(size=(rows, columns)) + 0.3 * rng.normal(size=(classes, columns))[y]
    if kind == "offset":
        X += 1e4
    if kind == "constant":
        X[:, ::7] = 0.1
    if kind == "repeated":
        X[:, 1], X[-classes:] = 2 * X[:, 0], X[:classes]
    if kind == "sparse":
        X = np.where(rng.random(X.shape) < np.linspace(0, 1, columns) ** 3, (50 * X).round(), 0)
    if kind == "units":
        X *= np.logspace(-3, 3, columns)
    return X, y


def answers(method, X, y):
    try:
        fit = method(X, y)
    except core.FitError as error:
        return {"refusal": error.reason}
    values = {name: getattr(fit, name, None) for name in ATTRIBUTES if can_read(fit, name)}
    if isinstance(values.get("J"), np.ndarray) and np.isinf(fit.J).sum() > 1:
        # Any basis of directions with no scatter is as good as another, so compare their span.
        values["directions"] = np.linalg.pinv(fit.directions) @ fit.directions
    if isinstance(fit, core.Classifier):
        values["scores"] = fit.decision_function(X)
    if isinstance(fit, core.LogisticFit | core.SupportVectorFit | core.PerceptronFit):
        values["stop"] = fit.stop
    return {name: value for name, value in values.items() if not callable(value)}


def can_read(fit, name):
    try:
        return hasattr(fit, name)
    except core.FitError:  # a quadratic model has no weights
        return False


def assert_near(ours, theirs, share=1e-6, name=""):
    ours, theirs = np.asarray(ours, dtype=float), np.asarray(theirs, dtype=float)
    size = abs(theirs[np.isfinite(theirs)]).max(initial=0)
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=share * size, err_msg=name)


@pytest.fixture
def dense(monkeypatch):
    """Calls a function with the routes for few columns."""

    def call(function, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr(_data, "_FEW_COLUMNS", np.inf)
            return function(*arguments)

    return call


@pytest.fixture(scope="module")
def digits():
    X, y = load_digits(return_X_y=True)
    return X[:400], y[:400]


@pytest.mark.parametrize("name", METHODS)
def test_each_method_agrees_with_its_dense_route(name, dense, share_of, monkeypatch):
    monkeypatch.setattr(_newton, "_MOST_EXACT", 0)  # so that small tables use conjugate gradients
    cases = [(kind, *shape, classes) for classes in (2, 3) for kind in KINDS for shape in SHAPES]
    for case in share_of(cases):
        X, y = table(*case)
        ours, theirs = answers(METHODS[name], X, y), dense(answers, METHODS[name], X, y)
        assert ours.keys() == theirs.keys(), case
        for key, value in theirs.items():
            if isinstance(value, str):
                assert ours[key] == value, case
            else:
                assert_near(ours[key], value, name=f"{key} of {case}")


@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_tells_separable_from_converged_without_the_program(
    classes, dense, share_of, monkeypatch
):
    monkeypatch.setattr(_newton, "_MOST_EXACT", 0)
    monkeypatch.setattr(_newton, "_MOST_FOR_A_PROGRAM", 0)
    stops = set()
    for kind, rows in share_of([(kind, rows) for kind in KINDS for rows in (30, 70, 250)]):
        X, y = table(kind, rows, 18, classes)
        ours, theirs = core.logistic(X, y), dense(core.logistic, X, y)
        assert ours.stop == theirs.stop, (kind, rows)
        if ours.stop == "converged":
            assert_near(ours.decision_function(X), theirs.decision_function(X))
        stops.add(ours.stop)
    assert stops == {"converged", "separable"}


def kind_by_linprog(X, y):
    X = (X - X.mean(axis=0)) / np.maximum(X.std(axis=0), 1e-6)
    A = np.column_stack([np.ones(len(X)), X]) * (2 * y - 1)[:, None]
    ones = np.ones(len(A))
    if linprog(np.zeros(A.shape[1]), -A, -ones, bounds=(None, None)).success:
        return "complete"
    if -linprog(-ones @ A, -A, 0 * ones, bounds=(-1, 1)).fun > 1e-6:
        return "quasi"
    return "overlap"


def test_separability_agrees_with_a_linear_program(dense, share_of):
    kinds = set()
    for kind, rows in share_of([(kind, rows) for kind in KINDS for rows in (15, 55, 150)]):
        X, y = table(kind, rows, 20, 2)
        ours, theirs = core.separability(X, y), dense(core.separability, X, y)
        assert ours.kind == theirs.kind == kind_by_linprog(X, y), (kind, rows)
        if ours.kind == "complete":
            assert_near(ours.weights, theirs.weights)
            assert ours.margin == pytest.approx(theirs.margin)
        else:
            assert_near(ours.witness, theirs.witness)
        kinds.add(ours.kind)
    assert {"complete", "overlap"} <= kinds


def test_a_pixel_that_only_one_class_inks_is_a_quasi_separation():
    X, y = table("plain", 200, 20, 2)
    X[:, 0] = 0
    assert core.separability(X, y).kind == "overlap"
    X[1, 0] = 1
    assert core.separability(X, y).kind == "quasi"


@pytest.mark.parametrize("rows", [40, 400])
def test_the_digits_agree_with_scikit_learn(digits, rows):
    X, y = (part[:rows] for part in digits)
    softmax = LogisticRegression(solver="newton-cg", tol=1e-10).fit(X, y)
    assert_near(core.logistic(X, y, l2=1).weights[:, 1:], softmax.coef_, 1e-5)
    ridge = Ridge(2.0).fit(X, np.eye(10)[y])
    assert_near(core.least_squares(X, y, l2=2).decision_function(X), ridge.predict(X))
    machine = SVC(kernel="linear", C=0.01, tol=1e-9).fit(X, y % 2)
    assert_near(core.svm(X, y % 2, C=0.01).weights[1:], machine.coef_[0], 1e-4)
    bayes = GaussianNB().fit(X, y)
    ours = core.gaussian(X, y, shape="diagonal", ridge=bayes.epsilon_)
    assert_near(ours.predict_proba(X), bayes.predict_proba(X))


def test_fishers_directions_on_the_digits_are_scikit_learns(digits):
    ours = core.fisher_directions(*digits).transform(digits[0])
    theirs = LinearDiscriminantAnalysis().fit_transform(*digits)
    assert_near(abs(np.corrcoef(ours.T, theirs.T).diagonal(9)), np.ones(9))


@pytest.mark.parametrize(
    "name",
    [
        *("least squares", "ridge", "fisher", "directions", "shared ridge", "separate ridge"),
        *("diagonal", "logistic", "descent", "perceptron", "svm"),
    ],
)
def test_no_method_makes_a_matrix_of_every_pair_of_columns(name):
    X, y = table("plain", 20, 2000, 2)
    tracemalloc.start()
    try:
        fit = METHODS[name](X, y)
        if isinstance(fit, core.Classifier):
            fit.predict(X)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 20 * X.nbytes  # such a matrix is 100 times as large as X
