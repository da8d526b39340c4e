"""A student's code is stopped, kept quiet and explained, whatever it does."""

import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from playground._learner import Attempt, Failure, learn, watch

X = np.array([[0.0, 1], [1, 0], [3, 4], [4, 3]])
Y = np.array([0, 0, 1, 1])
W = np.array([-4.0, 1, 1])


def run(function, seconds=30, **options):
    return learn(Attempt(seconds), function, X, Y, **options)


def failure_of(function, seconds=30):
    with pytest.raises(Failure) as caught:
        run(function, seconds)
    return caught.value


def spins(X, y):
    while True:
        pass


def catches_exceptions(X, y):
    while True:
        try:
            spins(X, y)
        except Exception:
            continue


def catches_everything_twice(X, y):
    kept = []
    while True:
        try:
            while True:
                try:
                    np.linalg.pinv(X)
                    spins(X, y)
                except BaseException as error:
                    kept.append(error)
        except:  # noqa: E722
            pass


def spins_in_finally(X, y):
    try:
        spins(X, y)
    finally:
        spins(X, y)


def prints(X, y):
    while True:
        print("again")


def yields_then_spins(X, y):
    yield W
    spins(X, y)


@pytest.mark.parametrize(
    "function",
    [
        spins,
        catches_exceptions,
        catches_everything_twice,
        spins_in_finally,
        prints,
        yields_then_spins,
    ],
)
def test_endless_code_is_stopped_in_any_thread_and_leaves_nothing_behind(function, capsys):
    before = (sys.gettrace(), sys.stdout, threading.active_count())
    here = failure_of(function, 0.03)
    with ThreadPoolExecutor(1) as pool:
        there = pool.submit(failure_of, function, 0.03).result()
    assert here.kind == there.kind == "endless"
    assert here.place.filename == __file__
    assert (sys.gettrace(), sys.stdout, threading.active_count()) == before
    assert capsys.readouterr().out == ""


def test_code_that_fills_the_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(watch, "MOST_BYTES", 20_000_000)

    def hoards(X, y):
        kept = []
        while len(kept) < 100_000:
            kept.append(np.ones(1000))

    assert "of memory" in failure_of(hoards).message


def test_the_start_of_what_is_printed_is_kept():
    attempt = Attempt(30)
    attempt.call(lambda: [print(n) for n in range(5000)])
    assert attempt.printed.startswith("0\n1\n")
    assert len(attempt.printed) == 2000


@pytest.mark.parametrize(
    "result",
    [
        W,
        list(W),
        tuple(W),
        W[:, None],
        W[None],
        np.roll(W, -1),
        (W[1:], W[0]),
        (W[0], W[1:]),
        [W[1:, None], W[:1]],
        (W, 17),
        (W[1:], W[0], [0.5, 0.4]),
        -3 * W[1:] / 3,
    ],
)
def test_every_form_of_the_last_weights_is_read(result):
    read = run(lambda X, y: result)
    assert read.bias_first(X, Y).tolist() == [W.tolist()]
    assert not read.is_history


@pytest.mark.parametrize("length", [2, 3, 4])
@pytest.mark.parametrize(
    "pack",
    [
        list,
        tuple,
        iter,
        np.array,
        lambda rows: np.array(rows)[:, :, None],
        lambda rows: [(row[1:], row[0]) for row in rows],
        lambda rows: ([row[1:] for row in rows], [row[0] for row in rows]),
        lambda rows: (rows[-1], rows),
    ],
)
def test_every_form_of_a_history_is_read(pack, length):
    rows = [W * k for k in range(1, length + 1)]
    read = run(lambda X, y: pack(rows))
    assert np.array_equal(read.bias_first(X, Y), rows)
    assert read.is_history


def test_weights_changed_in_place_are_copied_or_known_to_be_lost():
    def yields(X, y):
        w = np.zeros(3)
        for _ in range(4):
            w += W
            X += 1
            yield w

    assert run(yields).steps[:, 1].tolist() == [1, 2, 3, 4]
    assert X[0, 0] == 0
    listed = run(lambda X, y: list(yields(X, y)))
    assert listed.overwritten
    assert listed.steps.tolist() == [(4 * W).tolist()]


def test_a_long_run_keeps_its_start_and_its_end(monkeypatch):
    monkeypatch.setattr("playground._learner.weights.MOST_YIELDS", 50)
    for pack in (list, iter):
        read = run(lambda X, y, pack=pack: pack(W * k for k in range(20)), most=3)
        assert (read.steps[:, 1].tolist(), read.count, read.ended) == ([0, 1, 2, 19], 20, True)
    assert not run(lambda X, y: (W for _ in iter(int, 1)), most=3).ended


def test_each_failure_names_the_students_own_line():
    def raises(X, y):
        return np.linalg.inv(X)

    def forgets(X, y):
        X.sum()

    def misshapes(X, y):
        return np.ones((3, 4))

    def divides(X, y):
        yield W
        w = W / 0
        yield w

    for function, kind, words in [
        (raises, "exception", "in raises: return np.linalg.inv(X)"),
        (forgets, "none", "X.sum()"),
        (misshapes, "shape", "return np.ones((3, 4))"),
        (divides, "nan", "w = W / 0"),
    ]:
        failure = failure_of(function)
        assert failure.kind == kind
        assert words in str(failure)
    assert failure_of(divides).step == 2
    assert failure_of(divides).run.steps.tolist() == [W.tolist()]
    assert failure_of(lambda X, y: sys.exit()).kind == "exception"
    assert failure_of(lambda X, y: []).kind == "empty"
    assert failure_of(lambda X, y: "weights").kind == "shape"


def test_a_stop_frees_no_trace_function_that_python_may_have_borrowed():
    """Python 3.11 crashed when a stop came inside a finalizer, just as a call began."""
    borrowed = []

    def endless():
        borrowed.extend([weakref.ref(sys.gettrace()), weakref.ref(sys._getframe().f_trace)])
        while True:
            borrowed.reverse()

    attempt = Attempt(1)
    with pytest.raises(Failure, match="still running"):
        attempt.call(endless)
    assert borrowed and all(function() is not None for function in borrowed)
