"""`check`: run a function on each table, judge it, and explain what went wrong."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from playground._check.closed_form import LDA, Fisher
from playground._check.diagnosis import Diagnosis, diagnose, smallest_difference
from playground._check.evidence import Evidence, gather, has_blown_up
from playground._check.perceptron import Perceptron
from playground._check.pieces import Gradient, Hessian, Loss
from playground._check.report import Findings, Report
from playground._check.stepping import IRLS, Descent
from playground._check.stepping_slips import BROADCAST
from playground._check.student import Student
from playground._check.trial import Method, Table
from playground._draw.numbers import count
from playground._learner import Failure
from playground._learner.weights import as_numbers

METHODS: dict[str, Method] = {
    "perceptron": Perceptron(),
    "fisher": Fisher(),
    "lda": LDA(),
    "descent": Descent(),
    "irls": IRLS(),
    "loss": Loss(),
    "gradient": Gradient(),
    "hessian": Hessian(),
}
# A wrong step can lead to these, and is then the better thing to show.
_OF_A_BAD_RUN = ("nan", "endless", "exception")
_MOST_PRINTED_LINES = 20
_YIELD = "Only your last weights were seen. Yield them after each step, and each step is checked."
_OVERWRITTEN = (
    "Every entry of your list is the same array, changed in place, so only the last weights were "
    "seen. Append `w.copy()`, and each step is checked."
)
_BLOWN_UP = (
    "Wrong steps can make the weights so large that the numbers fail, so the cause may be in an "
    "earlier line. Yield the weights after each step, and the first wrong one is found."
)
_WHOLE = (
    "All your weights are whole numbers. An array of integers drops the decimals of whatever is "
    "put in it; `np.zeros` makes one of floats."
)


def check(method: str, function: Callable[..., Any], X: Any = None, y: Any = None) -> Report:
    """Run your function beside the playground's, and report whether it is right, or why not.

    "perceptron", "fisher", "lda", "descent" and "irls" call `function(X, y)`, which returns its
    last weights, returns all of them, or yields them. "loss", "gradient" and "hessian" call
    `function(X, y, w)`. X is (N, D), and y is ±1 for the perceptron and otherwise 0 or 1.
    Points of your own, X with two classes y, are tried as well as the built-in ones.
    """
    if not isinstance(method, str) or method.lower() not in METHODS:
        raise ValueError(f"There is no check for {method!r}. Choose from {', '.join(METHODS)}.")
    if not callable(function):
        raise TypeError("Give check the function itself, without calling it: check(method, f).")
    users_table = None if X is None and y is None else _as_table(X, y)
    student = Student(METHODS[method.lower()], function)
    with np.errstate(all="ignore"):  # wrong code's numbers may be huge
        findings = _find(student, users_table)
        findings.printed = "\n".join((student.printed or "").splitlines()[:_MOST_PRINTED_LINES])
        return Report.of(findings)


def _as_table(X: Any, y: Any) -> Table:
    if X is None or y is None:
        raise ValueError("Give both X and y, or neither.")
    points, labels = as_numbers(X), np.ravel(y)
    if points is None or points.ndim not in (1, 2) or not np.isfinite(points).all():
        raise ValueError("X must be finite numbers, with a row for each point.")
    if len(points) != len(labels):
        raise ValueError(f"X has {count(len(points), 'row')}, but y has {len(labels):,}.")
    classes, index = np.unique(labels, return_inverse=True)
    if len(classes) != 2:
        raise ValueError(f"A check needs two classes, but y has {len(classes)}.")
    return Table(points.reshape(len(points), -1), index, is_users=True)


def _find(student: Student, users_table: Table | None) -> Findings:
    method = student.method
    if problem := _wrong_arguments(student):
        return Findings(method, False, "Your function cannot be called.", [problem])
    evidence = gather(student, users_table)
    diagnosis = diagnose(student, evidence) if evidence.runs else None
    difference = diagnosis and diagnosis.verdict.difference
    if diagnosis and diagnosis.slip:
        findings = _slipped(method, diagnosis)
    elif evidence.failure and (not difference or evidence.failure[1].kind not in _OF_A_BAD_RUN):
        return _failed(method, *evidence.failure)
    elif diagnosis and difference:
        findings = _unexplained(student, diagnosis, evidence)
    elif diagnosis:
        findings = _right(method, diagnosis)
    else:
        return Findings(method, False, "Your function gave no weights at all.", [])
    if evidence.failure:
        failure = evidence.failure[1]
        findings.notes.append(f"Later: {failure.message}")
        findings.place = failure.place
    run = diagnosis.trials[0].run
    if method.has_steps and not any(trial.run.is_history for trial in diagnosis.trials):
        findings.notes.append(_OVERWRITTEN if run.overwritten else _YIELD)
    findings.notes += evidence.notes
    return findings


def _wrong_arguments(student: Student) -> str | None:
    arguments = student.method.arguments
    try:
        inspect.signature(student.function).bind(*arguments.split(", "))
    except TypeError as error:
        return f"It is called as function({arguments}): {error}. Give any other argument a default."
    except ValueError:  # some callables do not say what they take
        pass
    return None


def _right(method: Method, diagnosis: Diagnosis) -> Findings:
    trials, first = diagnosis.trials, diagnosis.trials[0]
    seen = list(diagnosis.verdict.conventions)
    if first.run.form == "pair":
        seen.insert(0, "w and the bias as a pair")
    elif first.run.form == "vector":
        seen.insert(0, "the bias last" if first.bias_last else "the bias first")
    where = count(len(trials), "table")
    if first.table.is_users:
        where = "your points" + (f" and {len(trials) - 1} other tables" if trials[1:] else "")
    headline = f"Right. Your {_noun(method)} agrees with ours on {where}."
    shown = method.agreement(first)._replace(remark="")
    return Findings(method, True, headline, [f"Seen: {'; '.join(seen)}."], shown)


def _noun(method: Method) -> str:
    return "direction" if isinstance(method, Fisher) else method.title


def _differs(method: Method, step: int | None) -> str:
    if step is not None:
        return f"Step {step} differs."
    if method.arguments == "X, y" and not isinstance(method, Fisher):
        return "Your weights differ."
    return f"Your {_noun(method)} differs."


def _slipped(method: Method, diagnosis: Diagnosis) -> Findings:
    slip, shown = diagnosis.slip, diagnosis.verdict.difference
    assert slip is not None and shown is not None
    headline = f"{_differs(method, shown.step)} It is what {slip.cause} gives."
    return Findings(method, False, headline, [slip.advice], shown, shown.step, slip.id)


def _unexplained(student: Student, diagnosis: Diagnosis, evidence: Evidence) -> Findings:
    method = student.method
    shown = diagnosis.verdict.difference
    assert shown is not None
    words = ["None of the usual slips gives these numbers."]
    if diagnosis.trials[0].run.form == "direction" and method.needs_bias:
        words.append("Your weights have no bias, so it is taken as 0.")
    given = np.concatenate([each.rows.ravel() for each in diagnosis.trials])
    if method.has_steps and given.any() and np.isin(given, np.arange(-1000, 1000)).all():
        words.append(_WHOLE)
    if not evidence.failure:
        shown = smallest_difference(student, diagnosis)
    findings = Findings(method, False, _differs(method, shown.step), words, shown, shown.step)
    return replace(findings, lists_points=True)


def _failed(method: Method, table: Table, failure: Failure) -> Findings:
    headline, _, rest = failure.message.partition(". ")
    if failure.kind == "exception":
        headline, _, rest = failure.message.partition(": ")
    words = [rest] if rest else []
    slip = None
    if _is_broadcast(method, table, failure):
        slip = BROADCAST.id
        words.append(
            "That shape is what a flat array broadcast against a column gives, as (N,) with "
            "(N, 1). Print the shapes on either side of each + and −, and make them the same."
        )
    if isinstance(method, Descent | IRLS) and has_blown_up(failure) and failure.run is None:
        words.append(_BLOWN_UP)
    findings = Findings(method, False, headline.rstrip(".") + ".", words, None, failure.step, slip)
    findings.place = failure.place
    if failure.kind != "unwritten":
        shapes = f"X had shape {table.X.shape}, and y had shape {table.y.shape}."
        if method.arguments == "X, y, w":
            shapes += f" w had shape {table.inputs.shape[1:]}, since it holds the bias too."
        findings.notes.append(shapes)
    return findings


def _is_broadcast(method: Method, table: Table, failure: Failure) -> bool:
    """Whether weights came out with one column for each point, or for each weight."""
    points, columns = table.X.shape
    shapes: Sequence[tuple[int, ...] | None] = [failure.shape]
    if failure.kind == "exception" and "non-broadcastable output" in failure.message:
        pairs = re.findall(r"\((\d+),(\d+)\)", failure.message)
        shapes = [(int(rows), int(across)) for rows, across in pairs]
    if isinstance(method, Hessian | Fisher | LDA):
        return False
    if isinstance(method, Loss):
        return (points, points) in shapes
    return any(shape in shapes for shape in ((columns, points), (columns + 1, points)))
