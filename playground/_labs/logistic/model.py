"""Both solvers' runs on a scene, within a bounded amount of work."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._draw import Array
from playground._draw.numbers import tidy
from playground._labs.kit import Call, Context, Named
from playground._labs.kit.calls import as_shown
from playground._labs.kit.learners import LOGISTIC
from playground._labs.kit.surface import logit
from playground._labs.kit.training import Training

SOLVERS = {"irls": "IRLS", "gd": "gradient descent"}
_MOST_FRAMES = 60
_MOST_SHADINGS = 300  # frames × classes
_SOFTMAX_SCORES = 18_000  # points × classes that softmax is fitted to
_DESCENT_SCORES = 5_000_000  # points × classes × steps


class Runner:
    """One solver's run. Once it has stopped, it stays where it is."""

    def __init__(self, solver: str, training: Training, **options: float) -> None:
        self.solver, self.name, X = solver, SOLVERS[solver], training.X
        self.call = training.call(LOGISTIC.using(solver=solver, **options))
        self.fit = self.call.fit
        self.last: int = self.fit.steps
        # A weight is noise when its term is nothing beside the others, whatever the units are.
        history = self.fit.history
        terms = np.abs(history * np.append(1.0, np.abs(X.T).max(axis=1))).reshape(len(history), -1)
        noise = tidy(terms, terms.max(axis=1, keepdims=True)) == 0
        self.history: Array = np.where(noise.reshape(history.shape), 0.0, history)
        self._models: dict[int, Call[core.LinearFit]] = {}

    def weights(self, step: int) -> Array:
        return self.history[min(step, self.last)]

    def after(self, step: int) -> Call[core.LinearFit]:
        step = min(step, self.last)
        if step not in self._models:
            text = f"{self.solver}.history[{step}]"
            weights = as_shown(text, self.fit.history[step], self.history[step])
            self._models[step] = Call(core.linear_machine, weights, classes=self.fit.classes)
        return self._models[step]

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
        if self.two:
            self.training = Training(ctx)
            self.threshold: float = knobs["threshold"]
        else:
            self.training = Training(ctx, _SOFTMAX_SCORES // classes)
            self.threshold = 0.5
        self.X, self.y = self.training.X, self.training.y
        self.limit = min(knobs["limit"], _DESCENT_SCORES // (len(self.y) * classes))
        options = {
            "irls": {"l2": knobs["penalty"]},
            "gd": {"l2": knobs["penalty"], "rate": knobs["rate"], "max_steps": self.limit},
        }
        solvers = list(SOLVERS)
        if ctx.live:
            solvers = [knobs["solver"]]
        self.runners = {s: Runner(s, self.training, **options[s]) for s in solvers}
        self.followed = self.runners[knobs["solver"]]
        self.rival = next((r for r in self.runners.values() if r is not self.followed), None)
        self.last = max(runner.last for runner in self.runners.values())
        self.cut = logit(self.threshold)

    @cached_property
    def irls(self) -> Runner:
        """Even during a drag that follows gradient descent, which is too slow to settle things."""
        if "irls" in self.runners:
            return self.runners["irls"]
        return Runner("irls", self.training, l2=self.ctx.knobs["penalty"])

    @property
    def unbounded(self) -> bool:
        """Whether E has no minimum, since some points can be split off perfectly."""
        return self.irls.fit.stop == "separable"

    @cached_property
    def steps(self) -> list[int]:
        """The step that each frame shows. A long run skips more and more of them."""
        most = min(_MOST_FRAMES, _MOST_SHADINGS // len(self.ctx.classes))
        if self.last <= most:
            return list(range(self.last + 1))
        frames = np.arange(most + 1)
        skipped = (self.last - most) * (frames / most) ** 6
        return (frames + skipped.astype(int)).tolist()

    def decider(self, step: int) -> Call[core.LinearFit]:
        """The followed solver's model, with its bias moved to the threshold."""
        call = self.followed.after(step)
        if not self.cut:
            return call
        text = f"model.weights - [np.log({self.threshold} / (1 - {self.threshold})), 0, 0]"
        weights = Named(text, self.followed.weights(step) - [self.cut, 0, 0])
        return Call(core.linear_machine, weights, classes=self.ctx.classes)

    def confusion(self, step: int) -> NDArray[np.intp]:
        """Counts of all the points, with a row for each true class and a column for each guess."""
        ctx, size = self.ctx, len(self.ctx.classes)
        truth = np.searchsorted(ctx.classes, ctx.y)
        guesses = np.searchsorted(ctx.classes, self.decider(step).fit.predict(ctx.X))
        return np.bincount(truth * size + guesses, minlength=size * size).reshape(size, size)

    def notes(self) -> list[str]:
        ctx, fitted = self.ctx, len(self.y)
        notes = []
        if fitted < len(ctx.y):
            notes.append(f"Fitted to {fitted:,} of the {len(ctx.y):,} points.")
        if self.limit < ctx.knobs["limit"]:
            notes.append(f"With this many points, gradient descent stops at {self.limit:,} steps.")
        if not self.two and ctx.knobs["view"] in ("confusion", "sigmoid"):
            notes.append("The threshold applies to two classes; here the likeliest class wins.")
        return notes
