"""The methods that are compared, and how each fares on the same split of the points."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.palette import ACCENT, CLASS_INKS, INK, MUTED
from playground._labs.kit import Context
from playground._labs.kit.holdout import held_out
from playground._labs.kit.layers import sample_rows

MOST_FITTED = 3000
MOST_UPDATES = 300


@dataclass(frozen=True)
class Method:
    id: str
    title: str
    colour: str
    dash: str
    learner: str  # its name in the core
    options: Mapping[str, Any] = field(default_factory=dict)
    # Free parameters with K classes. Adding one line to every class's score changes nothing.
    parameters: Callable[[int], int] = lambda K: 3 * (K - 1)

    def fit(self, X: Array, y: Any) -> Any:
        return getattr(core, self.learner)(X, y, **self.options)

    @property
    def call(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"core.{self.learner}(X[train], y[train]{options})"


_POCKET = {"max_updates": MOST_UPDATES, "pocket": True}
_SHARED = {"shared": True}
# Pinned boundaries are stored by their place here, so add new methods at the end.
METHODS = (
    Method("perceptron", "Perceptron", MUTED, "dot", "perceptron", _POCKET),
    Method("least_squares", "Least squares", CLASS_INKS[11], "dash", "least_squares"),
    Method("fisher", "Fisher", CLASS_INKS[9], "longdash", "fisher"),
    Method("shared", "Shared Σ", ACCENT, "dashdot", "gaussian", _SHARED, lambda K: 3 * K + 2),
    Method(
        "separate", "Separate Σ", CLASS_INKS[8], "dashdotdot", "gaussian", {}, lambda K: 6 * K - 1
    ),
    Method("logistic", "Logistic", INK, "solid", "logistic"),
)
BY_ID = {method.id: method for method in METHODS}


@dataclass(frozen=True)
class Entry:
    method: Method
    fit: Any
    training_error: float
    held_out_error: float | None


class Trial:
    """The chosen methods, each fitted to the same points, or with its reason for failing."""

    def __init__(self, ctx: Context) -> None:
        self.ctx, self.held = ctx, held_out(ctx)
        free = np.flatnonzero(~self.held)
        self.rows = free[sample_rows(ctx.only(free), MOST_FITTED)]
        self.reduced = len(self.rows) < len(free)
        self.X, self.y = ctx.X[self.rows], ctx.y[self.rows]
        self.entries: dict[str, Entry] = {}
        self.excuses: dict[str, str] = {}
        for name in ctx.knobs["methods"]:
            try:
                self.entries[name] = self._entry(BY_ID[name])
            except core.FitError as error:
                self.excuses[name] = self._excuse(error)

    def _entry(self, method: Method) -> Entry:
        fit = method.fit(self.X, self.y)
        wrong = fit.predict(self.ctx.X) != self.ctx.y
        held = float(wrong[self.held].mean()) if self.held.any() else None
        return Entry(method, fit, float(wrong[self.rows].mean()), held)

    def _excuse(self, error: core.FitError) -> str:
        if error.reason == "singular":
            whose = (
                "the shared" if error.label is None else f"class {self.ctx.names[error.label]}’s"
            )
            return f"{whose} Σ is singular: add points off the line"
        return {
            "too_many_classes": "draws a boundary for two classes only",
            "no_direction": "the class means coincide: move a point",
            "overflow": "the numbers overflow: turn on Standardise",
        }.get(error.reason, str(error))

    @property
    def code(self) -> str:
        rows = self.rows.tolist() if len(self.rows) < len(self.held) else "np.arange(len(y))"
        fits = [f"fit = {name} = {entry.method.call}" for name, entry in self.entries.items()]
        return "\n".join([f"train = {rows}", *fits]) if fits else ""
