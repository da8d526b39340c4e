"""Running a function on every table, and deciding which of its failures count against it."""

import re
from dataclasses import dataclass, field

import numpy as np

from playground._check.perceptron import Perceptron
from playground._check.stepping import IRLS
from playground._check.student import Student
from playground._check.trial import Table
from playground._draw.numbers import count
from playground._learner import Failure, Run

_SECONDS_ON_AN_OBSTACLE = 1.0
_RETRIES = 4


@dataclass
class Evidence:
    runs: dict[Table, Run] = field(default_factory=dict)  # the user's table first
    failure: tuple[Table, Failure] | None = None
    obstacle: str | None = None  # why the user's table cannot count against the code
    notes: list[str] = field(default_factory=list)


def gather(student: Student, users_table: Table | None) -> Evidence:
    method = student.method
    evidence = Evidence()
    failures: list[tuple[Table, Failure]] = []
    for table in method.tables:
        answer = student.answer(table)
        # Newton's method itself flies off from some random starts.
        for _ in range(_RETRIES if isinstance(method, IRLS) else 0):
            if has_blown_up(answer):
                answer = student.answer(table) or answer
        if isinstance(answer, Failure):
            failures.append((table, answer))
            answer = answer.run
        if answer is not None:
            evidence.runs[table] = answer
    if isinstance(method, Perceptron):
        failures = _without_empty_runs(evidence, failures)
    if isinstance(method, IRLS):
        failures = _without_bad_starts(evidence, failures)
    failures = _without_other_widths(evidence, failures, users_table)
    evidence.failure = failures[0] if failures else None
    if users_table is not None:
        _try_users_table(student, users_table, evidence)
    return evidence


def has_blown_up(answer: Run | Failure | None) -> bool:
    if not isinstance(answer, Failure):
        return False
    return answer.kind == "nan" or bool(re.search("LinAlgError|OverflowError", answer.message))


def _without_bad_starts(
    evidence: Evidence, failures: list[tuple[Table, Failure]]
) -> list[tuple[Table, Failure]]:
    """A seeded start is bad every time. If half the tables went well, they are judged instead."""
    blown = [each for each in failures if has_blown_up(each[1])]
    if not blown or sum(run.ended for run in evidence.runs.values()) < len(blown):
        return failures
    evidence.notes.append(
        f"On {count(len(blown), 'table')} the weights blew up. Newton's method can do that from a "
        "far start, so start at zero."
    )
    return [each for each in failures if each not in blown]


def _without_empty_runs(
    evidence: Evidence, failures: list[tuple[Table, Failure]]
) -> list[tuple[Table, Failure]]:
    """A perceptron that makes no update yields nothing: it is stuck, or its start was lucky."""
    if not evidence.runs:
        for table, failure in failures:
            if failure.kind == "empty":
                evidence.runs[table] = Run(np.zeros((1, table.inputs.shape[1])), "vector", 1, True)
    return [each for each in failures if each[1].kind != "empty"]


def _without_other_widths(
    evidence: Evidence, failures: list[tuple[Table, Failure]], users_table: Table | None
) -> list[tuple[Table, Failure]]:
    """Code that is written for one number of columns is right for that number."""
    width = 2 if users_table is None else users_table.X.shape[1]
    forms = {run.form for table, run in evidence.runs.items() if table.X.shape[1] == width}
    is_fixed = [
        table
        for table, failure in failures
        if table.X.shape[1] != width and failure.kind in ("exception", "shape")
    ]
    if any(table.X.shape[1] == width for table, _ in failures):
        return failures
    # Three weights for three columns read as a direction, and are a sign of the same thing.
    is_fixed += [
        table
        for table, run in evidence.runs.items()
        if forms == {"vector"} and run.form == "direction" and table.X.shape[1] != width
    ]
    for table in is_fixed:
        evidence.runs.pop(table, None)
    if is_fixed:
        evidence.notes.append(
            f"It did not run on {is_fixed[0].X.shape[1]} columns. Take the sizes from `X.shape`."
        )
    return [each for each in failures if each[0] not in is_fixed]


def _try_users_table(student: Student, table: Table, evidence: Evidence) -> None:
    """Where even right code may fail, the user's points do not count against it."""
    obstacle = student.method.obstacle(table)
    must_count = not evidence.runs
    if obstacle and not must_count and not student.method.has_steps:
        evidence.notes.append(f"Your points were left out: {obstacle}.")
        return
    if obstacle and not must_count:
        answer = student.answer(table, at_most=_SECONDS_ON_AN_OBSTACLE)
    else:
        answer = student.answer(table)
    if isinstance(answer, Run):
        evidence.runs = {table: answer} | evidence.runs
        evidence.obstacle = None if must_count else obstacle
        return
    is_numerical = answer is None or answer.kind in ("endless", "empty") or has_blown_up(answer)
    if answer is not None and (must_count or not (obstacle or is_numerical)):
        evidence.failure = evidence.failure or (table, answer)
        return
    if answer is None and must_count:
        failure = Failure("endless", "Your code did not end in time, so it was stopped.")
        evidence.failure = evidence.failure or (table, failure)
    reason = obstacle or str(answer or "the run did not end in time").replace("\n", " ")
    evidence.notes.append(f"Your points were left out: {reason.rstrip('.')}.")
