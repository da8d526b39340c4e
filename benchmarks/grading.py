"""Grading a class's hand-ins, against grading a tenth of them."""

import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.rows import Row
from playground._exercises.grading import grade
from playground._exercises.summary import summary

STUDENTS = 200
_ANSWERED = Path(__file__).parents[1] / "tests/compat/v2/shipped-set/hand-in.json"


def seconds_for(students: int) -> float:
    """Each has answered every shipped exercise, and has an id of their own."""
    work = json.loads(_ANSWERED.read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        for i in range(students):
            Path(folder, f"{i}.json").write_text(json.dumps(work | {"student": f"s{i}"}))
        began = time.perf_counter()
        list(summary(grade(Path(folder), None, lambda _: None)))
        return time.perf_counter() - began


def measure() -> Iterator[Row]:
    few, all_ = seconds_for(STUDENTS // 10), seconds_for(STUDENTS)
    yield Row(f"Grading {STUDENTS} hand-ins against {STUDENTS // 10}", all_, few, "s", most=10)
