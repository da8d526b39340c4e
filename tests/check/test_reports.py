"""What a report says of bad code and of a user's own points, and how it is shown."""

import re
import threading
from pathlib import Path

import numpy as np
import pytest

from playground import check, preset
from playground._check import student
from playground._check.checking import METHODS
from tests.check import solutions
from tests.check.variants import descent, gradient, irls, perceptron


@pytest.fixture
def short_limits(monkeypatch):
    monkeypatch.setattr(student, "SECONDS_A_CALL", 0.3)
    monkeypatch.setattr("playground._learner.calling._SECONDS_TO_STOP", 0.3)


def without_weights(X, y):
    return irls(X, y, curve=lambda A, w: A.T @ A)


def points_of(name):
    points = preset(name).points
    return points[:, :2], points[:, 2]


def test_an_exception_comes_with_its_line_and_what_was_printed_as_text():
    def raises(X, y):
        print("<b>here</b>")
        return X @ np.ones(7)

    report = check("lda", raises)
    assert (report.ok, report.step, report.slip, bool(report)) == (False, None, None, False)
    assert report.startswith("Your code raised ValueError.")
    assert "in raises: return X @ np.ones(7)" in str(report)
    assert "&lt;b&gt;here" in report._repr_html_()
    assert report.count("<b>here</b>") == 1


def test_a_function_with_other_arguments_is_told_how_it_is_called():
    assert "function(X, y, w)" in check("loss", lambda X, y: 0)


@pytest.mark.slow
def test_code_that_never_ends_is_not_right(short_limits):
    def spins(X, y):
        while True:
            pass

    def yields_for_ever(X, y):
        for w in irls(X, y):
            yield w
        while True:
            yield w

    assert "in spins" in check("perceptron", spins)
    assert "was still running" in check("irls", yields_for_ever)


def test_code_that_waits_inside_c_is_left_behind(short_limits):
    release = threading.Event()
    try:
        assert "gave no answer" in check("fisher", lambda X, y: release.wait())
    finally:
        release.set()


def test_a_slip_is_named_though_it_ends_in_an_exception():
    report = check("irls", lambda X, y: irls(X, y, rate=-1, steps=30))
    assert (report.slip, report.step) == ("sign", 1)
    assert "Later: " in report


def test_right_code_is_not_blamed_for_an_unlucky_start():
    def far_newton(X, y):
        return list(irls(X, y, start=30.0 if len(X) == 13 else 0.1))

    def far_perceptron(X, y):
        *_, w = perceptron(X, y, start=1.0, rate=1e-6 if len(X) == 10 else 1)
        return w

    assert "blew up" in check("irls", far_newton)
    assert check("irls", far_newton).ok
    assert "mistakes left" in check("perceptron", far_perceptron)


def test_code_for_two_columns_is_right_with_a_note():
    def two_columns(X, y):
        return solutions.fisher(X, y) @ np.eye(2)

    report = check("fisher", two_columns)
    assert report.ok
    assert "did not run on 3 columns" in report


def test_the_smallest_input_can_be_pasted_and_shows_the_difference():
    def penalised(X, y):
        return descent(X, y, slope=lambda A, y, w: gradient(A, y, w) + w)

    report = check("descent", penalised)
    names = {"np": np}
    exec("\n".join(re.findall(r"[Xy] = np.array.*", report)), names)
    X, y = names["X"], names["y"]
    assert (report.slip, report.step) == (None, 2)
    assert len(X) <= 5
    assert not np.allclose(list(penalised(X, y))[2], list(descent(X, y))[2])


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_right_code_is_right_on_any_points(method):
    rng = np.random.default_rng(0)
    X, y = points_of("overlap")
    tables = [
        (X.tolist(), np.where(y > 0, "yes", "no")),
        points_of("blobs"),
        points_of("and"),
        points_of("xor-table"),
        (X * [1000, 0.001] + 1e5, y),
        (X[:, 0], y),
        (np.c_[X, X[:, 0]], y),
        (rng.normal(size=(60, 12)), rng.integers(2, size=60)),
        (X[[0, -1]], [0, 1]),
    ]
    for table in tables:
        report = check(method, getattr(solutions, method), *table)
        assert report.ok, report
        assert len(report._repr_html_().encode()) < 300_000


@pytest.mark.slow
def test_a_long_run_on_the_users_points_is_not_taken_for_another_order():
    X, y = points_of("overlap")
    assert "the points in order" in check("perceptron", solutions.perceptron, X, y)


def test_a_slip_is_shown_on_the_users_points():
    X, y = points_of("overlap")
    report = check("irls", without_weights, X, y)
    first_step = list(without_weights(X, y))[1]
    assert (report.slip, report.step) == ("no-weights", 1)
    assert f"{first_step[1]:.4g}" in report


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("svm", irls), "Choose from perceptron"),
        (("irls", [1, 2, 3]), "without calling it"),
        (("irls", irls, [[1, 2]]), "both X and y"),
        (("irls", irls, [[1], [np.nan]], [0, 1]), "finite numbers"),
        (("irls", irls, [[1], [2]], [0]), "2 rows"),
        (("irls", irls, [[1], [2], [3]], [0, 1, 2]), "two classes"),
    ],
)
def test_a_bad_call_is_explained(arguments, words):
    with pytest.raises((ValueError, TypeError), match=words):
        check(*arguments)


def test_pytest_shows_the_whole_report():
    report = check("irls", without_weights)
    with pytest.raises(AssertionError) as caught:
        assert report.ok, report
    assert all(line in str(caught.value) for line in report.splitlines())


def test_the_manual_lists_every_slip():
    manual = (Path(__file__).parents[2] / "docs/programming.md").read_text("utf-8")
    slips = {slip.id for method in METHODS.values() for slip in method.slips}
    assert {slip for slip in slips if f"`{slip}`" not in manual} == set()


@pytest.mark.parametrize(
    ("rate", "steps", "mean"),
    [(20, 30, True), (0.7, 30, False), pytest.param(37, 500, True, marks=pytest.mark.slow)],
)
def test_the_last_weights_of_descent_are_right_at_a_rate_that_overshoots(rate, steps, mean):
    report = check("descent", lambda X, y: list(descent(X, y, rate, steps, mean=mean))[-1])
    assert report.ok, report
    assert "rate is too large" in report


@pytest.mark.slow
def test_a_rate_that_overshoots_does_not_hide_a_wrong_gradient():
    def penalised(X, y):
        *_, w = descent(X, y, 0.9, 200, slope=lambda A, y, w: gradient(A, y, w) + 0.01 * w)
        return w

    assert not check("descent", penalised).ok


@pytest.mark.parametrize("columns", [1, 2])
def test_ldas_convention_is_told_truly_on_classes_of_one_size(columns):
    X, y = points_of("overlap")
    report = check("lda", solutions.lda, X[:, :columns], y)
    assert "Seen: the bias first; the covariance divided by N.\n" in f"{report}\n"


def test_reading_the_labels_is_not_taken_for_a_strict_test():
    def loses_its_updates(X, y):
        t = np.where(y > 0, 1, -1)
        w = np.zeros(1 + X.shape[1])
        for x, target in zip(np.c_[np.ones(len(X)), X], t, strict=True):
            if np.sign(w @ x) != target:
                np.add(w, target * x)
            yield w

    report = check("perceptron", loses_its_updates)
    assert (report.ok, report.slip) == (False, None)


def said(method, function):
    return " ".join(check(method, function).split())


def test_a_raise_that_is_left_below_a_whole_function_is_pointed_out():
    def finished(X, y):
        yield from perceptron(X, y)
        raise NotImplementedError

    assert "delete the `raise` line" in said("perceptron", finished)


def test_a_run_that_blows_up_unseen_is_asked_for_its_steps():
    words = said("irls", lambda X, y: list(irls(X, y, rate=-1, steps=30)))
    assert "Yield the weights after each step" in words


def test_weights_that_lose_their_decimals_are_pointed_out():
    def with_change(change):
        return said("perceptron", lambda X, y: perceptron(X, y, passes=3, change=change))

    assert "whole numbers" in with_change(lambda t, g, x: np.trunc(t * x))
    assert "whole numbers" not in with_change(lambda t, g, x: t * x**3)


def test_a_piece_that_forgets_the_ones_is_told_the_shape_of_w():
    assert "w had shape (3,)" in said("loss", lambda X, y, w: X @ w)
