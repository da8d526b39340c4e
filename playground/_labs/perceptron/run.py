"""The perceptron's run on a scene, and what else the core can say about those points."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._draw import Array
from playground._draw.numbers import tidy
from playground._labs.kit import Context

_OTHER_RUNS = 12


class Run:
    def __init__(self, ctx: Context) -> None:
        self.ctx, knobs = ctx, ctx.knobs
        self.targets = np.where(ctx.y == ctx.pair[1], 1.0, -1.0)
        self.inputs = np.column_stack([np.full(len(ctx.y), float(knobs["bias"])), ctx.X])
        # A column tₙ x̃ₙ for each point, which is the quick way round for a long run.
        self.signed = np.ascontiguousarray(self.targets * self.inputs.T)
        self._rounding = 4 * np.finfo(float).eps * np.abs(self.signed)
        self.options: dict[str, Any] = {
            "rate": knobs["rate"],
            "start": list(knobs["start"]) or None,
            "max_updates": knobs["limit"],
            "bias": knobs["bias"],
        }
        shuffled = knobs["order"] == "shuffled"
        order = np.random.default_rng(0).permutation(len(ctx.y)) if shuffled else None
        self.fit = core.perceptron(ctx.X, ctx.y, order=order, **self.options)
        self.last: int = self.fit.updates

    @property
    def code(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        if self.ctx.knobs["order"] == "shuffled":
            options += ", order=np.random.default_rng(0).permutation(len(y))"
        return f"fit = core.perceptron(X, y, {options}, pocket={self.ctx.knobs['pocket']})"

    @cached_property
    def history(self) -> Array:
        """The weights after each update, where sums that cancel by hand show as zero."""
        history = self.fit.history
        return tidy(history, np.abs(history).max(axis=0))

    def wrong(self, step: int) -> NDArray[np.bool_]:
        weights = self.fit.history[step]
        return weights @ self.signed <= np.abs(weights) @ self._rounding

    @cached_property
    def separability(self) -> Any:
        return core.separability(self.ctx.X, self.ctx.y, bias=self.ctx.knobs["bias"])

    @cached_property
    def bound(self) -> float | None:
        """(R/γ)², which holds only from a zero start."""
        if self.fit.history[0].any():
            return None
        bound: float | None = core.perceptron_bound(
            self.ctx.X, self.ctx.y, bias=self.ctx.knobs["bias"]
        )
        return bound

    @cached_property
    def other_solutions(self) -> list[Array]:
        """Where runs from other starts, in other orders, converge."""
        if self.separability.kind != "complete":
            return []
        ctx, rng = self.ctx, np.random.default_rng(1)
        size = ctx.knobs["rate"] * np.abs(self.inputs).max(axis=0)
        starts = [self.options | {"start": size * rng.normal(size=3)} for _ in range(_OTHER_RUNS)]
        fits = [
            core.perceptron(ctx.X, ctx.y, order=rng.permutation(len(ctx.y)), **s) for s in starts
        ]
        return [fit.weights for fit in fits if fit.stop == "converged"]
