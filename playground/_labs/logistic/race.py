"""Both solvers' runs on a scene, within a bounded amount of work."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.numbers import tidy
from playground._labs.kit import Context
from playground._labs.kit.layers import sample_rows

NAMES = {"irls": "IRLS", "gd": "gradient descent"}
_MOST_FRAMES = 60
_MOST_SHADINGS = 300  # frames × classes
_SOFTMAX_SCORES = 18_000  # points × classes that softmax is fitted to
_DESCENT_SCORES = 5_000_000  # points × classes × steps


class Runner:
    """One solver's run. Once it has stopped, it stays where it is."""

    def __init__(self, solver: str, X: Array, y: Any, options: dict[str, Any]) -> None:
        self.solver, self.name, self.options = solver, NAMES[solver], options
        self.fit = core.logistic(X, y, solver=solver, **options)
        self.last: int = self.fit.steps
        # A weight is noise when its term is nothing beside the others, whatever the units are.
        history = self.fit.history
        terms = np.abs(history * np.append(1.0, np.abs(X.T).max(axis=1))).reshape(len(history), -1)
        noise = tidy(terms, terms.max(axis=1, keepdims=True)) == 0
        self.history: Array = np.where(noise.reshape(history.shape), 0.0, history)

    def weights(self, step: int) -> Array:
        return self.history[min(step, self.last)]

    def loss(self, step: int) -> float:
        return float(self.fit.losses[min(step, self.last)])

    @cached_property
    def norms(self) -> Array:
        slopes = self.history[..., 1:].reshape(self.last + 1, -1)
        return np.hypot.reduce(slopes, axis=1)

    def norm(self, step: int) -> float:
        return float(self.norms[min(step, self.last)])

    @cached_property
    def rises(self) -> list[int]:
        """The steps at which E went up."""
        losses = self.fit.losses
        return (1 + np.flatnonzero(losses[1:] > losses[:-1] * (1 + 1e-9))).tolist()


class Race:
    def __init__(self, ctx: Context) -> None:
        self.ctx, knobs, classes = ctx, ctx.knobs, len(ctx.classes)
        self.two = classes == 2
        self.rows = sample_rows(ctx, len(ctx.y) if self.two else _SOFTMAX_SCORES // classes)
        self.X, self.y = ctx.X[self.rows], ctx.y[self.rows]
        self.limit = min(knobs["limit"], _DESCENT_SCORES // (len(self.y) * classes))
        options = {
            "irls": {"l2": knobs["penalty"]},
            "gd": {"l2": knobs["penalty"], "rate": knobs["rate"], "max_steps": self.limit},
        }
        solvers = [knobs["solver"]] if ctx.live else list(NAMES)
        self.runners = {s: Runner(s, self.X, self.y, options[s]) for s in solvers}
        self.followed = self.runners[knobs["solver"]]
        self.rival = next((r for r in self.runners.values() if r is not self.followed), None)
        self.last = max(runner.last for runner in self.runners.values())
        self.threshold: float = knobs["threshold"] if self.two else 0.5
        self.cut = math.log(self.threshold / (1 - self.threshold))

    @cached_property
    def steps(self) -> list[int]:
        """The step that each frame shows. A long run skips more and more of them."""
        most = min(_MOST_FRAMES, _MOST_SHADINGS // len(self.ctx.classes))
        if self.last <= most:
            return list(range(self.last + 1))
        frames = np.arange(most + 1)
        skipped = (self.last - most) * (frames / most) ** 6
        return (frames + skipped.astype(int)).tolist()

    def confusion(self, weights: Array) -> Any:
        """Counts of all the points, with a row for each true class and a column for each guess."""
        ctx, size = self.ctx, len(self.ctx.classes)
        g = scores(weights, ctx.X)
        guesses = g > self.cut if self.two else g.argmax(axis=1)
        cells = np.searchsorted(ctx.classes, ctx.y) * size + guesses
        return np.bincount(cells, minlength=size * size).reshape(size, size)

    @property
    def code(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self.followed.options.items())
        call = f"solver={self.followed.solver!r}, {options})"
        if len(self.rows) < len(self.ctx.y):
            return f"rows = {self.rows.tolist()}\nfit = core.logistic(X[rows], y[rows], {call}"
        return f"fit = core.logistic(X, y, {call}"

    def notes(self) -> list[str]:
        ctx, fitted = self.ctx, len(self.rows)
        notes = {
            f"Fitted to {fitted:,} of the {len(ctx.y):,} points.": fitted < len(ctx.y),
            f"With this many points, gradient descent stops at {self.limit:,} steps.": (
                self.limit < ctx.knobs["limit"]
            ),
            "The threshold applies to two classes; here the likeliest class wins.": (
                not self.two and ctx.knobs["view"] in ("confusion", "sigmoid")
            ),
        }
        return [note for note, applies in notes.items() if applies]


def scores(weights: Array, X: Array) -> Array:
    return X @ weights[..., 1:].T + weights[..., 0]


def log_odds(weights: Array, X: Array) -> Array:
    """N × K: each class against all the others."""
    g = scores(weights, X).T
    if g.ndim == 1:
        return np.column_stack([-g, g])
    odds = np.exp(g - g.max(axis=0)) + 1e-300
    return np.log(odds / ((1 - np.eye(len(g))) @ odds)).T
