"""The chosen features, and a learner's fit on them."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._draw import Array
from playground._labs.basis import bases
from playground._labs.kit import Context, Unfit
from playground._labs.kit.holdout import held_out
from playground._labs.kit.layers import sample_rows

LEARNERS = {"least_squares": "Least squares", "logistic": "Logistic"}
TERMS = {
    "x1": (1, 0),
    "x2": (0, 1),
    "x1x1": (2, 0),
    "x1x2": (1, 1),
    "x2x2": (0, 2),
    "x1x1x1": (3, 0),
    "x1x1x2": (2, 1),
    "x1x2x2": (1, 2),
    "x2x2x2": (0, 3),
}
# A polynomial has up to 66 weights, and its run needs a linear program for each degree.
MOST_FITTED, MOST_FOR_POLYNOMIALS = 1500, 500


class Split:
    """The points that are fitted, and those that are held out. Bases hold out none."""

    def __init__(self, ctx: Context) -> None:
        self.holds_out = ctx.knobs["basis"] not in bases.KINDS
        self.held = held_out(ctx) & self.holds_out
        free = np.flatnonzero(~self.held)
        most = MOST_FOR_POLYNOMIALS if ctx.knobs["basis"] == "polynomial" else MOST_FITTED
        self.rows = free[sample_rows(ctx.only(free), most)]
        self.reduced = len(self.rows) < len(free)
        self.X, self.y = ctx.X[self.rows], ctx.y[self.rows]


def chosen_features(ctx: Context) -> core.FeatureMap:
    kind = ctx.knobs["basis"]
    if kind == "polynomial":
        return core.Polynomial(ctx.knobs["degree"])
    if kind in bases.KINDS:
        family = core.GaussianBases if kind == "gaussian" else core.SigmoidBases
        return family(bases.centres(ctx), bases.width(ctx))
    if not ctx.knobs["terms"]:
        raise Unfit("Pick at least one term.", "With only a bias, every point gets the same score.")
    return core.Monomials([TERMS[term] for term in ctx.knobs["terms"]])


@lru_cache(maxsize=32)
def _fit(learner: str, points: bytes, labels: bytes, penalty: float, features: Any) -> Any:
    """Remembered, so that sliding the degree does not repeat the other degrees' fits."""
    X, y = np.frombuffer(points).reshape(-1, 2), np.frombuffer(labels, dtype=np.intp)
    return getattr(core, learner)(X, y, l2=penalty, features=features)


class Model:
    def __init__(self, ctx: Context, split: Split, features: core.FeatureMap) -> None:
        self.ctx, self.split, self._features = ctx, split, features
        data = split.X.tobytes(), split.y.tobytes()
        self.fit = _fit(ctx.knobs["learner"], *data, ctx.knobs["penalty"], features)
        self.weights: Array = self.fit.weights
        self.scores: Array = self.fit.decision_function(ctx.X)
        self.wrong: NDArray[np.bool_] = (self.scores > 0) != (ctx.y == ctx.pair[1])
        self.errors = int(self.wrong[split.rows].sum())
        self.training_error = self.errors / len(split.rows)
        self.held_out_error = float(self.wrong[split.held].mean()) if split.held.any() else None

    @cached_property
    def separability(self) -> str | None:
        """The kind, or None during a drag if only a linear program could tell."""
        split = self.split
        if not self.errors and np.abs(self.scores[split.rows]).min() > 1e-6:
            return "complete"
        if self.ctx.live:
            return None
        return str(core.separability(split.X, split.y, features=self.fit.features).kind)

    @property
    def code(self) -> str:
        knobs, split = self.ctx.knobs, self.split
        rows = split.rows.tolist() if len(split.rows) < len(split.held) else "np.arange(len(y))"
        return (
            f"train = {rows}\n"
            f"features = core.{_spelled(self._features)}\n"
            f"fit = core.{knobs['learner']}(X[train], y[train], l2={knobs['penalty']!r}, "
            "features=features)"
        )


def _spelled(features: Any) -> str:
    fields = ("degree", "exponents", "centres", "width")
    arguments = [repr(getattr(features, name)) for name in fields if hasattr(features, name)]
    return f"{type(features).__name__}({', '.join(arguments)})"
