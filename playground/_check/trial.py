"""What a check works with: tables, a function's answers on them, and what is made of those."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from playground._learner import Attempt, Run, learn

Array = np.ndarray


@dataclass(frozen=True, eq=False)
class Table:
    X: Array
    y: Array  # 0 or 1
    is_users: bool = False

    @cached_property
    def inputs(self) -> Array:
        """x̃ = (1, x), a row for each point."""
        return np.column_stack([np.ones(len(self.X)), self.X])

    @cached_property
    def t(self) -> Array:
        return 2 * self.y - 1


@dataclass(frozen=True, eq=False)
class Trial:
    """A function's answer on one table, in one reading of where its bias is."""

    table: Table
    run: Run
    bias_last: bool = False
    gives_start: bool = False  # whether a first entry that is not zero is a start of its own
    code: frozenset[CodeType] = frozenset()

    @cached_property
    def rows(self) -> Array:
        """The weights that were kept, bias first."""
        steps = self.run.steps
        if self.run.form == "direction":
            return np.column_stack([np.zeros(len(steps)), steps])
        if self.run.form == "vector" and self.bias_last:
            return np.roll(steps, 1, axis=1)
        return steps

    @property
    def last(self) -> Array:
        return self.rows[-1]

    @property
    def is_stepwise(self) -> bool:
        return len(self.rows) > 1

    @property
    def is_whole(self) -> bool:
        return self.run.ended and self.run.count == len(self.rows)

    @property
    def start_is_assumed(self) -> bool:
        return bool(self.rows[0].any()) and not (self.gives_start and self.is_stepwise)

    @cached_property
    def path(self) -> Array:
        """The start, and then entries that follow each other with none left out."""
        rows = self.rows if self.run.count == len(self.rows) else self.rows[:-1]
        if self.start_is_assumed:
            return np.vstack([np.zeros(rows.shape[1]), rows])
        return rows


class Difference(NamedTuple):
    """Where a function parts from the method. Both runs have their start in row 0."""

    table: Table
    step: int | None
    yours: Array
    ours: Array
    remark: str = ""


@dataclass
class Verdict:
    """Without a difference the code is accepted; unless that `is_sure`, a slip may yet fit it."""

    difference: Difference | None = None
    is_sure: bool = True
    conventions: list[str] = field(default_factory=list)


class Slip(NamedTuple):
    """`fits(trial, exactly)` says whether the slip gives that answer.

    Slips that share an id are forms of one mistake. `cause` completes "It is what … gives."
    """

    id: str
    cause: str
    advice: str
    fits: Callable[[Trial, bool], bool]
    fits_all: Callable[[Sequence[Trial]], bool] = lambda trials: True


Probe = Callable[[Table], Run | None]


class Method:
    """One thing that can be checked. Subclasses give its reference, conventions and slips."""

    title: str
    tables: Sequence[Table]
    slips: Sequence[Slip]
    arguments = "X, y"
    has_steps = False
    needs_bias = True
    measure_name = ""

    def call(self, attempt: Attempt, function: Callable[..., Any], table: Table) -> Run:
        return learn(attempt, function, table.X, table.y, must_end=True)

    def obstacle(self, table: Table) -> str | None:
        """Why even right code may fail on this table, if it may."""
        raise NotImplementedError

    def judge(self, trials: Sequence[Trial], probe: Probe) -> Verdict:
        """`probe` runs the function on a further table."""
        raise NotImplementedError

    def difference_on(self, trial: Trial) -> Difference | None:
        """For code that is already known to be wrong."""
        return self.judge([trial], lambda table: None).difference

    def contrast(self, trial: Trial) -> Difference:
        """Both runs, parting at the first step that is not the textbook's if there is one."""
        raise NotImplementedError

    def agreement(self, trial: Trial) -> Difference:
        """Both runs, for code that is right."""
        return self.contrast(trial)

    def measure(self, table: Table, weights: Array) -> Array:
        """What the chart shows, for each row of weights."""
        raise NotImplementedError

    def names(self, table: Table, count: int) -> list[str]:
        """What each of the compared numbers is called."""
        return [f"w_{index}" for index in range(table.inputs.shape[1])][-count:]

    def line(self, table: Table, numbers: Array) -> Array | None:
        """The boundary that a row of the compared numbers draws."""
        return numbers


def lengths(vectors: Array) -> Array:
    """Along the last axis, without the overflow of squaring a run that has blown up."""
    return np.hypot.reduce(vectors, axis=-1, initial=0.0)


def unit(vectors: Array) -> Array:
    sizes = lengths(vectors)[..., None]
    return vectors / np.where(sizes == 0, 1.0, sizes)


def is_along(first: Array, second: Array, tolerance: float) -> Array:
    """Whether they point the same way. Zero points only the way of zero."""
    return lengths(unit(first) - unit(second)) <= tolerance


def is_close(first: Array, second: Array, tolerance: float) -> bool:
    if first.shape != second.shape:
        return False
    return bool(lengths(first - second) <= tolerance * lengths(second))
