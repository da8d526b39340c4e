"""Every convention is accepted and every slip is named, in each form that a function may take."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import log_loss

from playground import check, core
from playground._check import logistic
from playground._check.checking import METHODS
from tests.check.variants import (
    FORMS,
    descent,
    given_as,
    gradient,
    hessian,
    irls,
    ones_first,
    perceptron,
    sigmoid,
)

STEPS = {"perceptron": perceptron, "descent": descent, "irls": irls}


def but_bias(factor, vector):
    return np.append(factor * vector[0], vector[1:])


RIGHT = [
    ("perceptron", {}),
    ("perceptron", {"rate": 0.1, "each": "visit"}),
    ("perceptron", {"rate": 0.37, "each": "pass"}),
    ("perceptron", {"passes": 2}),
    ("perceptron", {"due": lambda t, g: (g > 0) != (t > 0)}),
    ("perceptron", {"due": lambda t, g: (g >= 0) != (t > 0)}),
    ("perceptron", {"change": lambda t, g, x: (t - np.sign(g)) * x}),
    ("perceptron", {"start": 1.0, "due": lambda t, g: t * g < 0}),
    ("perceptron", {"start": 0.01, "seed": 1, "rate": 0.5}),
    ("perceptron", {"seed": 2, "each": "pass"}),
    ("perceptron", {"start": 1.0, "each": "pass", "rate": 0.3}),
    ("descent", {}),
    ("descent", {"rate": 1.0, "mean": True, "steps": 300}),
    ("descent", {"rate": 0.0137, "mean": True, "steps": 7}),
    ("descent", {"rate": 1.0, "steps": 200}),
    ("descent", {"rate": 0.01, "mean": True, "steps": 2500}),
    ("descent", {"every": 20}),
    ("descent", {"decay": 0.1}),
    ("descent", {"start": 0.01}),
    ("descent", {"start": 1.0}),
    ("irls", {}),
    ("irls", {"steps": 2}),
    ("irls", {"steps": 40, "start": 0.1}),
    ("irls", {"rate": 0.5}),
    ("irls", {"curve": lambda A, w: hessian(A, w) + 1e-6 * np.eye(len(w))}),
]
WRONG = [
    ("perceptron", "sign", 1, {"change": lambda t, g, x: -t * x}),
    ("perceptron", "no-bias", 1, {"change": lambda t, g, x: but_bias(0, t * x)}),
    ("perceptron", "bias-sign", 1, {"change": lambda t, g, x: but_bias(-1, t * x)}),
    ("perceptron", "bias-rate", 1, {"change": lambda t, g, x: but_bias(10, t * x)}),
    ("perceptron", "every-point", 2, {"due": lambda t, g: True}),
    ("perceptron", "one-pass", 4, {"passes": 1}),
    ("perceptron", "labels", 2, {"due": lambda t, g: t != (g > 0)}),
    ("perceptron", "no-target", 1, {"change": lambda t, g, x: x}),
    ("perceptron", "inverted-test", 2, {"due": lambda t, g: t * g >= 0}),
    ("descent", "sign", 1, {"slope": lambda A, y, w: -gradient(A, y, w), "steps": 10}),
    ("descent", "labels", 1, {"slope": lambda A, y, w: gradient(A, 2 * y - 1, w)}),
    ("descent", "no-bias", 1, {"slope": lambda A, y, w: but_bias(0, gradient(A, y, w))}),
    (
        "descent",
        "sum-and-mean",
        1,
        {"slope": lambda A, y, w: but_bias(1 / len(y), gradient(A, y, w))},
    ),
    (
        "descent",
        "broadcast",
        1,
        {"slope": lambda A, y, w: (A.T @ (sigmoid(A @ w)[:, None] - y)).mean(axis=1)},
    ),
    ("descent", "stale-gradient", 2, {"slope": lambda A, y, w: gradient(A, y, 0 * w)}),
    ("descent", None, 2, {"slope": lambda A, y, w: gradient(A, y, w) + 0.5 * w}),
    ("descent", None, 1, {"slope": lambda A, y, w: gradient(A[1:], y[1:], w)}),
    ("irls", "no-weights", 1, {"curve": lambda A, w: A.T @ A}),
    ("irls", "no-weights", 1, {"curve": lambda A, w: A.T @ A, "steps": 300}),
    ("irls", "stale-weights", 2, {"curve": lambda A, w: hessian(A, 0 * w)}),
    ("irls", "sum-and-mean", 1, {"slope": lambda A, y, w: gradient(A, y, w) / len(y)}),
    ("irls", "wrong-weights", 1, {"curve": lambda A, w: A.T * sigmoid(A @ w) @ A}),
    ("irls", "sign", 1, {"rate": -1, "steps": 2}),
    ("irls", None, 1, {"curve": lambda A, w: hessian(A, w) + np.eye(len(w))}),
]


def cases(table):
    """Each row in three forms. A usual run takes a few of those that need no replay."""
    for index, row in enumerate(table):
        for place, form in enumerate(FORMS):
            turn = (place - index) % len(FORMS)
            if turn not in (0, 2, 4):
                continue
            is_quick = turn == 0 and index % 2 == 0 and not form.startswith("last")
            marks = () if is_quick else pytest.mark.slow
            yield pytest.param(form, *row, marks=marks, id=f"{index}-{row[0]}-{form}")


@pytest.mark.parametrize(("form", "method", "options"), list(cases(RIGHT)))
def test_every_convention_is_accepted(form, method, options):
    report = check(method, given_as(form, STEPS[method], **options))
    assert report.ok, report
    assert (report.step, report.slip) == (None, None)
    assert report._repr_html_().count("Right.") == 1


@pytest.mark.parametrize(("form", "method", "slip", "step", "options"), list(cases(WRONG)))
def test_every_slip_is_named_at_its_step_and_none_is_guessed(form, method, slip, step, options):
    if slip == "stale-gradient" and form.startswith("last"):
        form = "yields"  # its last weights are also those of one long step
    report = check(method, given_as(form, STEPS[method], **options))
    assert (report.ok, report.slip) == (False, slip), report
    assert report.step == (None if form.startswith("last") else step), report
    assert len(report._repr_html_().encode()) < 300_000


def test_a_run_that_never_moves_is_blamed_on_a_strict_test_only_if_it_has_one():
    def strict(X, y):
        w = np.zeros(X.shape[1] + 1)
        for x, t in zip(ones_first(X), y, strict=True):
            if t * (w @ x) < 0:
                w += t * x
                yield w

    assert check("perceptron", strict).slip == "strict"
    idle = check("perceptron", lambda X, y: np.zeros(X.shape[1] + 1))
    assert (idle.ok, idle.slip, idle.step) == (False, None, 1)


@pytest.mark.parametrize("kept", [slice(1, None), slice(None, -1)])
def test_a_point_that_is_never_visited_is_not_taken_for_an_order(kept):
    report = check("perceptron", lambda X, y: perceptron(X[kept], y[kept]))
    assert report.slip == "skipped-point", report


def parts(X, y):
    first, second = X[y == 0], X[y == 1]
    scatters = [np.cov(each.T) * (len(each) - 1) for each in (first, second)]
    return first, second, second.mean(axis=0) - first.mean(axis=0), sum(scatters)


@pytest.mark.parametrize(
    ("slip", "direction"),
    [
        ("right", lambda a, b, d, S: -7 * np.linalg.solve(S, d)[:, None]),
        ("right", lambda a, b, d, S: np.linalg.solve(np.cov(np.vstack([a, b]).T), d)),
        ("right", lambda a, b, d, S: np.append(np.linalg.solve(S, d), 3)),
        ("covariance", lambda a, b, d, S: np.linalg.solve(np.cov(a.T) + np.cov(b.T), d)),
        ("means-only", lambda a, b, d, S: d),
        ("elementwise", lambda a, b, d, S: d / np.diag(S)),
        ("elementwise", lambda a, b, d, S: d / S),
        ("no-inverse", lambda a, b, d, S: S @ d),
        (None, lambda a, b, d, S: np.linalg.solve(S, np.median(b, 0) - np.median(a, 0))),
    ],
)
def test_fisher(slip, direction):
    report = check("fisher", lambda X, y: direction(*parts(X, y)))
    assert ("right" if report.ok else report.slip) == slip, report


@pytest.mark.parametrize(
    ("slip", "options"),
    [
        ("right", {"solver": "svd"}),
        ("right", {"solver": "lsqr"}),
        (None, {"solver": "lsqr", "shrinkage": 0.3}),
        ("no-priors", {"priors": [0.5, 0.5]}),
    ],
)
def test_lda_against_scikit_learn(slip, options):
    def lda(X, y):
        fit = LinearDiscriminantAnalysis(**options).fit(X, y)
        return fit.coef_, fit.intercept_

    report = check("lda", lda)
    assert ("right" if report.ok else report.slip) == slip, report


def ones_last(X):
    return np.c_[X, np.ones(len(X))]


@pytest.mark.parametrize("inputs", [ones_first, ones_last])
@pytest.mark.parametrize(
    ("method", "slip", "piece"),
    [
        ("loss", "right", lambda A, y, w: log_loss(y, sigmoid(A @ w))),
        ("loss", "sign", lambda A, y, w: -log_loss(y, sigmoid(A @ w), normalize=False)),
        ("loss", "labels", lambda A, y, w: np.log1p(np.exp(-y * (A @ w))).sum()),
        ("loss", None, lambda A, y, w: abs(y - sigmoid(A @ w)).sum()),
        ("gradient", "right", lambda A, y, w: gradient(A, y, w)[:, None] / len(y)),
        ("gradient", "sign", lambda A, y, w: -gradient(A, y, w)),
        ("gradient", "broadcast", lambda A, y, w: A.T @ (sigmoid(A @ w[:, None]) - y)),
        ("hessian", "right", lambda A, y, w: hessian(A, w)),
        ("hessian", "no-weights", lambda A, y, w: A.T @ A),
        ("hessian", None, lambda A, y, w: 2 * hessian(A, w)),
    ],
)
def test_the_pieces_of_logistic_regression(method, slip, piece, inputs):
    report = check(method, lambda X, y, w: piece(inputs(X), y, w))
    assert ("right" if report.ok else report.slip) == slip, report
    assert "</div>" in report._repr_html_()


@pytest.mark.parametrize("table", METHODS["irls"].tables)
def test_the_references_are_the_cores(table):
    fit = core.logistic(table.X, table.y)
    w = fit.history[1]
    assert logistic.loss(table, w) == pytest.approx(fit.loss_at(w))
    assert logistic.gradient(table, w) == pytest.approx(fit.gradient_at(w))
    assert logistic.hessian(table, w) @ (w - fit.history[2]) == pytest.approx(fit.gradient_at(w))


@pytest.mark.parametrize(
    ("method", "function"),
    [
        ("perceptron", lambda X, y: core.perceptron(X, y, batch=True).history),
        ("perceptron", lambda X, y: core.perceptron(X, y, ties="positive", max_updates=3).history),
        ("perceptron", lambda X, y: core.perceptron(X, y, pocket=True).weights),
        ("fisher", lambda X, y: core.fisher(X, y).weights),
        ("lda", lambda X, y: core.gaussian(X, y, shared=True).weights),
        ("descent", lambda X, y: core.logistic(X, y, solver="gd", max_steps=50).weights),
        ("irls", lambda X, y: core.logistic(X, y).history),
    ],
)
def test_the_core_itself_is_right(method, function):
    report = check(method, function)
    assert report.ok, report
