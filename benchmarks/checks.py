"""The processor time of `playground.check`, on the student programs that the tests keep."""

import time
import warnings
from collections.abc import Iterator
from statistics import median

from benchmarks.rows import Row
from playground import check
from tests.check.programs import RIGHT, WRONG, Program


def cost_of(program: Program) -> tuple[float, int]:
    """Seconds, the student's own and the drawing included, and the report's bytes."""
    began = time.process_time()
    page = check(program.method, program.function)._repr_html_()
    return time.process_time() - began, len(page.encode())


def measure() -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore"):
        seconds, sizes = zip(*map(cost_of, RIGHT + WRONG), strict=True)
    what = f"Checking each of {len(seconds)} programs"
    ninety_fifth = sorted(seconds)[int(0.95 * len(seconds))]
    yield Row(f"{what}: the median", median(seconds), unit="s", most=1)
    yield Row(f"{what}: the 95th percentile", ninety_fifth, unit="s", most=1)
    yield Row(f"{what}: the slowest", max(seconds), unit="s")
    yield Row("The largest of their reports", max(sizes) / 1000, unit="kB", most=300)
