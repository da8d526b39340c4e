"""Which points a fit may use, which are held out to judge it, and which it gets wrong."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._labs.kit.calls import Call, Fit, Named
from playground._labs.kit.context import Context
from playground._labs.kit.learners import Learner

Marked = NDArray[np.bool_]
HELD_ONE_IN, FEWEST_IN_LARGEST = 4, 8
# `misclassified`, as a script counts it, without and with `ties`.
ERRORS = "(fit.predict(X) != y).sum()"
ERRORS_AND_TIES = "((fit.predict(X) != y) | (fit.decision_function(X) == 0)).sum()"


def signs(y: NDArray[np.intp], positive: int) -> NDArray[np.float64]:
    """The targets t: +1 for the points of the class `positive`, and −1 for the others."""
    return np.where(y == positive, 1.0, -1.0)


def misclassified(ctx: Context, model: core.Classifier, *, ties: bool = False) -> Marked:
    """With `ties`, as for the perceptron, a point on the boundary is wrong whatever its class."""
    if ties:
        return signs(ctx.y, model.classes[1]) * model.decision_function(ctx.X) <= 0
    return model.predict(ctx.X) != ctx.y


def one_in_four(y: NDArray[np.intp]) -> Marked:
    """The points that a lab may hold out, whichever classes it takes, and wherever they lie."""
    held = np.zeros(len(y), dtype=bool)
    sizes = np.bincount(y)
    if sizes.max(initial=0) < FEWEST_IN_LARGEST:
        return held
    for k in np.flatnonzero(sizes):
        members = np.flatnonzero(y == k)
        # The place rotates, or presets that fill their clouds in turn would lose from just one.
        fours = np.arange(len(members) // HELD_ONE_IN)
        places = (-1 - fours) % HELD_ONE_IN  # 3, 2, 1, 0, 3, …
        held[members[HELD_ONE_IN * fours + places]] = True
    return held


def projection_saw(ctx: Context) -> bool:
    """Whether the axes were fitted to a point that would be held out."""
    return ctx.seen is not None and bool(ctx.seen[ctx.rows][one_in_four(ctx.y)].any())


def held_out(ctx: Context) -> Marked:
    """One point in four of every class, or none at all."""
    # An error on some of the classes only would favour a rule that ignores the others.
    if np.bincount(ctx.y)[ctx.classes].min() < HELD_ONE_IN or projection_saw(ctx):
        return np.zeros(len(ctx.y), dtype=bool)
    return one_in_four(ctx.y)


def sample_rows(ctx: Context, most: int) -> NDArray[np.intp]:
    """At most about `most` of the context's points, spread evenly through every class."""
    if len(ctx.y) <= most:
        return np.arange(len(ctx.y))
    stride = math.ceil(len(ctx.y) / most)
    # One at random from each stride: a fixed place would miss whole clouds of interleaved points.
    rng = np.random.default_rng(0)
    rows = []
    for k in ctx.classes:
        members = np.flatnonzero(ctx.y == k)
        starts = np.arange(0, len(members), stride)
        picks = starts + rng.integers(stride, size=len(starts))
        rows.append(members[np.minimum(picks, len(members) - 1)])
    return np.sort(np.concatenate(rows))


class Tally(NamedTuple):
    wrong: Marked  # of all the points
    training_errors: int
    training_error: float
    held_out_error: float | None


class Training:
    """At most about `most` points to fit, from those that are not held out."""

    def __init__(self, ctx: Context, most: int | None = None, *, hold_out: bool = False) -> None:
        self.ctx, self.holds_out = ctx, hold_out
        self.held = np.zeros(len(ctx.y), dtype=bool)
        if hold_out:
            self.held = held_out(ctx)
        self.rows = np.flatnonzero(~self.held)
        self.reduced = most is not None and len(self.rows) > most
        if most is not None and self.reduced:
            self.rows = self.rows[sample_rows(ctx.only(self.rows), most)]
        self._whole = len(self.rows) == len(ctx.y)
        self.X, self.y = ctx.X, ctx.y
        self._index = ""  # how a script picks these points out
        if not self._whole:
            self.X, self.y = ctx.X[self.rows], ctx.y[self.rows]
            self._index = "[train]"

    @property
    def points(self) -> tuple[Named, Named]:
        return Named(f"X{self._index}", self.X), Named(f"y{self._index}", self.y)

    def call(self, learner: Learner[Fit]) -> Call[Fit]:
        return learner.on(*self.points)

    def tally(self, model: core.Classifier) -> Tally:
        wrong = misclassified(self.ctx, model)
        errors = int(wrong[self.rows].sum())
        held_out_error = None
        if self.held.any():
            held_out_error = float(wrong[self.held].mean())
        return Tally(wrong, errors, errors / len(self.rows), held_out_error)

    @property
    def lines(self) -> list[str]:
        """What a script needs before any `call`."""
        lines = []
        if not self._whole:
            lines.append(f"train = {self.rows.tolist()}")
        if self.held.any():
            lines.append(f"held = {np.flatnonzero(self.held).tolist()}")
        return lines

    def error_expressions(self, fit: str) -> dict[str, str]:
        """A tally's two shares, as a script finds them for the model that it calls `fit`."""
        return {
            name: f"({fit}.predict(X{rows}) != y{rows}).mean()"
            for name, rows in (("training_error", self._index), ("held_out_error", "[held]"))
        }
