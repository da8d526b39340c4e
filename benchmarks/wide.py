"""The core on tables of many columns, beside scikit-learn and SciPy.

Times are process CPU time, with BLAS on one thread. Memory is the peak that Python traces.
"""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage, optimize
from sklearn.datasets import load_digits
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.naive_bayes import GaussianNB

from benchmarks.core import peak_bytes
from benchmarks.rows import Row
from playground import core

Table = tuple[Any, Any]
Method = Callable[[Any, Any], Any]

MOST_MB = 500
ENOUGH_SECONDS = 1.0  # a job is repeated until it has taken this long


def clouds(rows: int, columns: int, classes: int) -> Table:
    """Round Gaussian clouds, whose means are about 4 apart."""
    rng = np.random.default_rng(0)
    means = rng.standard_normal((classes, columns)) * np.sqrt(8 / columns)
    y = np.arange(rows) % classes
    return means[y] + rng.standard_normal((rows, columns)), y


def pictures(rows: int, columns: int, classes: int) -> Table:
    """The 8×8 digits enlarged, each with its own slant and shift. Pixels run from 0 to 255."""
    rng = np.random.default_rng(0)
    digits = load_digits()
    side = int(np.ceil(np.sqrt(columns)))
    chosen = rng.integers(len(digits.images), size=rows)
    images = []
    for image in digits.images[chosen]:
        warp = 11 / side * (np.eye(2) + 0.12 * rng.standard_normal((2, 2)))
        centre = (side - 1) / 2 + side / 28 * rng.standard_normal(2)
        offset = 3.5 - warp @ centre
        images.append(
            ndimage.affine_transform(image, warp, offset, (side, side), None, 1, "grid-constant")
        )
    pixels = np.reshape(images, (rows, -1))[:, :columns]
    return np.clip(24 * pixels - 60, 0, 255).round(), digits.target[chosen] % classes


def their_logistic(X: Any, y: Any) -> Any:
    return LogisticRegression(max_iter=10_000).fit(X, y)


def their_separability(X: Any, y: Any) -> Any:
    """Is there a w̃ with every t·w̃·x̃ ≥ 1?"""
    rows = np.column_stack([np.ones(len(X)), X]) * (2 * y - 1)[:, None]
    return optimize.linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(X)), bounds=(None, None))


def our_naive_bayes(X: Any, y: Any) -> Any:
    return core.gaussian(X, y, shape="diagonal", ridge=0.01).predict(X)


def their_naive_bayes(X: Any, y: Any) -> Any:
    return GaussianNB().fit(X, y).predict(X)


class Race(NamedTuple):
    name: str
    ours: Method
    theirs: Method
    rows: int
    columns: int
    classes: int
    other_rows: int  # a tenth or ten times as many


RACES = [
    Race("`logistic(l2=1)`", partial(core.logistic, l2=1), their_logistic, 60, 400, 4, 600),
    Race("`logistic(l2=1)`", partial(core.logistic, l2=1), their_logistic, 2000, 784, 10, 200),
    Race("`perceptron`", core.perceptron, Perceptron().fit, 2000, 784, 10, 200),
    Race("Naive Bayes, with `predict`", our_naive_bayes, their_naive_bayes, 2000, 784, 10, 200),
    Race(
        "`fisher_directions`",
        core.fisher_directions,
        LinearDiscriminantAnalysis().fit,
        *(63, 2308, 4, 630),
    ),
    Race("`separability`", core.separability, their_separability, 2000, 784, 2, 200),
]


def median_seconds(method: Method, table: Table) -> float:
    times: list[float] = []
    while sum(times) < ENOUGH_SECONDS:
        began = time.process_time()
        method(*table)
        times.append(time.process_time() - began)
    return float(np.median(times))


def race_rows(race: Race, make: Callable[[int, int, int], Table]) -> Iterator[Row]:
    ours, theirs = {}, {}
    for rows in (race.rows, race.other_rows):
        table = make(rows, race.columns, race.classes)
        ours[rows] = median_seconds(race.ours, table)
        theirs[rows] = median_seconds(race.theirs, table)
    title = f"{race.name}, {make.__name__}, {race.rows:,} × {race.columns:,}"
    yield Row(f"{title}: time", ours[race.rows], theirs[race.rows], "s", most=3)

    table = make(race.rows, race.columns, race.classes)
    our_mb = peak_bytes(partial(race.ours, *table)) / 1e6
    their_mb = peak_bytes(partial(race.theirs, *table)) / 1e6
    yield Row(f"{title}: memory", our_mb, their_mb, "MB", most=round(MOST_MB / their_mb, 1))

    few, many = sorted(ours)
    growth = f"{title}: growth from {few:,} rows to {many:,}"
    yield Row(growth, ours[many] / ours[few], theirs[many] / theirs[few], "×", most=1)


def measure() -> Iterator[Row]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        for race in RACES:
            for make in (clouds, pictures):
                yield from race_rows(race, make)
