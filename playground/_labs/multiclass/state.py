"""What one frame shows, and what its parts call the classes and the lines."""

from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from playground._draw import Array
from playground._draw.numbers import tidy
from playground._draw.palette import CLASS_INKS, INK
from playground._labs.multiclass.model import Fitted, Moment
from playground._labs.multiclass.partition import Partition
from playground._labs.multiclass.rule import AMBIGUOUS, Verdicts, evaluate


class State:
    def __init__(self, fitted: Fitted, moment: Moment) -> None:
        self.fitted, self.moment, self.ctx, self.rule = fitted, moment, fitted.ctx, moment.rule
        self.machine = fitted.scheme == "machine"
        self.final = moment is fitted.moments[-1]
        self.partition = Partition(self.rule, self.ctx.window)
        self.shares = {name: self.partition.shares.get(v, 0.0) for name, v in AMBIGUOUS.items()}
        self.ambiguous = sum(self.shares.values())

    @cached_property
    def truth(self) -> Verdicts:
        return np.searchsorted(self.ctx.classes, self.ctx.y)

    @cached_property
    def verdicts(self) -> Verdicts:
        return self.rule.verdicts(self.ctx.X)

    @cached_property
    def wrong(self) -> NDArray[np.bool_]:
        """The points in another class's region."""
        return (self.verdicts >= 0) & (self.verdicts != self.truth)

    @property
    def stranded(self) -> int:
        """How many points are in no class's region."""
        return int(np.count_nonzero(self.verdicts < 0))

    @cached_property
    def level(self) -> NDArray[np.bool_]:
        """The points at which a machine's largest scores tie."""
        if not self.machine:
            return np.zeros(len(self.truth), dtype=bool)
        return self.rule.leading(self.ctx.X).sum(axis=1) > 1

    @property
    def twins(self) -> tuple[int, int] | None:
        """Two of a machine's classes that have the same score everywhere."""
        scores = evaluate(self.rule.weights, self.ctx.window.corners)
        for first, second in combinations(range(len(self.rule.weights)), 2):
            if not tidy(scores[:, first] - scores[:, second], np.abs(scores).max()).any():
                return first, second
        return None

    @property
    def ambiguous_spot(self) -> Array:
        """The middle of a piece of the commonest ambiguity."""
        verdict = AMBIGUOUS[max(self.shares, key=lambda name: self.shares[name])]
        return self.partition.outline(verdict)[0][:-1].mean(axis=0)

    @property
    def correction(self) -> tuple[int, int, int] | None:
        """The point behind the multiclass perceptron's latest update, its class, and the rival."""
        run, update = self.fitted.run, self.moment.update
        if not run or run.rivals is None or not update or self.final:
            return None
        n = int(self.fitted.rows[run.visited[update - 1]])
        return n, int(self.truth[n]), int(run.rivals[update - 1])

    def shown(self, weights: Array) -> Array:
        """One row of weights, without those that are only rounding."""
        reach = np.array([1, *np.abs(self.ctx.window.corners).max(axis=0)])
        return tidy(weights, 1e-2 * np.abs(weights * reach).max() / reach)

    def name(self, k: int) -> str:
        return self.ctx.names[self.ctx.classes[k]]

    def ink(self, verdict: int) -> str:
        if verdict < 0:
            return INK
        return CLASS_INKS[self.ctx.classes[verdict]]

    def index(self, *classes: int | None) -> str:
        """The subscript for a class or a pair, in LaTeX."""
        return ",".join(self.ctx.class_tex(self.ctx.classes[k]) for k in classes if k is not None)

    def symbol(self, letter: str, *classes: int | None) -> str:
        """The same as plain text, which has no subscripts: H(A,B)."""
        names = (self.ctx.short_name(self.ctx.classes[k]) for k in classes if k is not None)
        return f"{letter}({','.join(names)})"

    def duel(self, row: int) -> str:
        negative, positive = self.rule.duels[row]
        if negative is None:
            return f"class {self.name(positive)} against the rest"
        return f"class {self.name(negative)} against class {self.name(positive)}"
