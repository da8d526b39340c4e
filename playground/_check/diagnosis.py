"""From a function's runs to a verdict: where its bias is, whether it is right, and which slip."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from playground._check.evidence import Evidence
from playground._check.student import Student
from playground._check.trial import Difference, Method, Slip, Table, Trial, Verdict
from playground._learner import Run

_MOST_SHRINKING_CALLS = 40
_SLOWEST_TO_SHRINK = 0.5  # seconds a call


class Diagnosis(NamedTuple):
    trials: list[Trial]
    verdict: Verdict
    slip: Slip | None = None


def diagnose(student: Student, evidence: Evidence) -> Diagnosis:
    diagnosis = _diagnose(student, evidence.runs)
    difference = diagnosis.verdict.difference
    if evidence.obstacle and difference and difference.table.is_users:
        evidence.notes.append(f"Your points were left out: {evidence.obstacle}.")
        runs = {table: run for table, run in evidence.runs.items() if not table.is_users}
        return _diagnose(student, runs)
    return diagnosis


def _diagnose(student: Student, runs: dict[Table, Run]) -> Diagnosis:
    method = student.method
    gives_start = method.has_steps and _gives_start(student, runs)
    has_layout = method.arguments != "X, y" or any(run.form == "vector" for run in runs.values())
    readings = []
    # 1. Code that is surely right, with its bias first or last, needs no more.
    for bias_last in (False, True) if has_layout else (False,):
        code = frozenset(student.code)
        trials = [Trial(table, run, bias_last, gives_start, code) for table, run in runs.items()]
        verdict = method.judge(trials, student.probe)
        if verdict.difference is None and verdict.is_sure:
            return Diagnosis(trials, verdict)
        readings.append(Diagnosis(trials, verdict))
    # 2. A slip is named when it gives every answer, and no other slip does.
    accepted = [reading for reading in readings if reading.verdict.difference is None]
    for exactly in (True,) if accepted else (True, False):
        fitting = [
            (reading, slip)
            for reading in accepted[:1] or readings
            for slip in _fitting_slips(method, reading.trials, exactly)
        ]
        if len({slip.id for _, slip in fitting}) == 1:
            reading, slip = fitting[0]
            return Diagnosis(reading.trials, Verdict(_shown(student, reading)), slip)
        if fitting:
            break
    # 3. Otherwise it has the benefit of the doubt, or is shown in the reading that suits it best.
    return accepted[0] if accepted else max(readings, key=lambda each: _suits(method, each))


def _gives_start(student: Student, runs: dict[Table, Run]) -> bool:
    """A start is the same on every table, or is random. A first step is neither."""
    firsts = {table: run.steps[0] for table, run in runs.items() if len(run.steps) > 1}
    if not any(first.any() for first in firsts.values()):
        return False
    table, first = next(iter(firsts.items()))
    if sum(np.array_equal(first, other) for other in firsts.values()) > 1:
        return True
    again = student.probe(table)
    return again is not None and not np.array_equal(again.steps[0], first)


def _fitting_slips(method: Method, trials: Sequence[Trial], exactly: bool) -> list[Slip]:
    ours = [trial for trial in trials if not trial.table.is_users]
    ours.sort(key=lambda trial: len(trial.table.X))  # most slips fail on the first, so be quick
    fitting: dict[str, Slip] = {}
    for slip in method.slips if ours else ():
        if slip.id in fitting:
            continue
        if all(slip.fits(trial, exactly) for trial in ours) and slip.fits_all(ours):
            fitting[slip.id] = slip
    return list(fitting.values())


def _shown(student: Student, reading: Diagnosis) -> Difference:
    """The slip on the first table where it shows, or where it shows most if it hardly does."""
    method, difference = student.method, reading.verdict.difference
    if difference is None:
        contrasts = [method.contrast(trial) for trial in reading.trials]
        return contrasts[0] if contrasts[0].step else max(contrasts, key=_gap)
    return method.contrast(next(each for each in reading.trials if each.table is difference.table))


def _gap(difference: Difference) -> float:
    """From 0 to 1, at the step that differs."""
    runs = (difference.yours, difference.ours)
    yours, ours = (run[min(difference.step or len(run), len(run) - 1)] for run in runs)
    return float(np.nan_to_num(abs(yours - ours).sum() / (abs(yours) + abs(ours)).sum()))


def _suits(method: Method, reading: Diagnosis) -> tuple[int, float]:
    """A later first difference, and then a smaller one."""
    difference = reading.verdict.difference
    assert difference is not None
    gap = sum(_gap(method.contrast(trial)) for trial in reading.trials)
    # Bias first is the usual reading, so the other must be clearly better.
    return difference.step or 0, -gap * (2 if reading.trials[0].bias_last else 1)


def smallest_difference(student: Student, diagnosis: Diagnosis) -> Difference:
    """Drops points, and then decimals, for as long as the function is still seen to be wrong."""
    smallest = diagnosis.verdict.difference
    assert smallest is not None
    first_step = smallest.step or 0
    method, model = student.method, diagnosis.trials[0]
    calls_left = _MOST_SHRINKING_CALLS if student.slowest < _SLOWEST_TO_SHRINK else 0

    def difference_on(X: np.ndarray, y: np.ndarray) -> Difference | None:
        nonlocal calls_left
        table = Table(X, y)
        if calls_left <= 0 or len(set(y.tolist())) < 2 or method.obstacle(table):
            return None
        # Last weights alone are judged by replaying many runs, which is slow.
        calls_left -= 4 if method.has_steps and not model.is_stepwise else 1
        run = student.probe(table)
        if run is None or run.form != model.run.form:
            return None
        trial = Trial(table, run, model.bias_last, model.gives_start)
        difference = method.difference_on(trial)
        # A later step would hide where the trouble begins.
        return difference if difference and (difference.step or 0) <= first_step else None

    size = len(smallest.table.X) // 2
    while size and calls_left > 0:
        first = 0
        while first < len(smallest.table.X):
            dropped = slice(first, first + size)
            X, y = (np.delete(each, dropped, 0) for each in (smallest.table.X, smallest.table.y))
            if smaller := difference_on(X, y):
                smallest = smaller
            else:
                first += size
        size //= 2
    for decimals in (0, 1):
        if rounder := difference_on(smallest.table.X.round(decimals) + 0.0, smallest.table.y):
            return rounder
    return smallest
