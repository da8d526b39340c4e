"""Beside the plane: what each point costs a method, or each method's equation."""

import math
from collections.abc import Callable

import numpy as np

from playground import core
from playground._draw import Array, Figure, Trace, tex
from playground._draw.figures import chart
from playground._draw.marks import dots, label, path
from playground._draw.numbers import number, tidy
from playground._draw.palette import ACCENT, NAMED_INKS, faint
from playground._draw.window import Window
from playground._labs.compare.model import Trial
from playground._labs.kit import Table
from playground._labs.kit.surface import straight_weights
from playground._labs.kit.training import signs

Loss = Callable[[Array], Array]
_WINDOW = Window(-2.0, 4.0, -0.25, 3.0)
_MARGINS = np.linspace(_WINDOW.left, _WINDOW.right, 61)
_NAMED_AT = {
    "perceptron": (-2.0, 0.0),
    "least_squares": (2.5, 1.6),
    "logistic": (-1.8, 2.0),
    "svm": (-0.6, 1.7),
}
_LOSS_NAMES = {"svm": "SVM: hinge"}
_MOST_DOTS = 100
_INK_NAMES = {colour: name for name, colour in NAMED_INKS.items()}
_TERMS = ("", "x_1", "x_2", "x_1^2", "x_1 x_2", "x_2^2")


def losses(trial: Trial, cluster: slice | None) -> Figure | list[str | Table]:
    """Each loss against the margin t·g, with the fitted points on it."""
    ctx = trial.ctx
    entries = [(entry, entry.method.loss) for entry in trial.entries.values() if entry.method.loss]
    if len(ctx.classes) > 2:
        return [Table((), [["The loss picture needs two classes."]]), *equations(trial)]
    if not entries:
        return [Table((), [["Switch on Perceptron, Least squares, Logistic or SVM for its loss."]])]
    targets = signs(ctx.y, ctx.classes[1])
    stride = math.ceil(len(trial.rows) / _MOST_DOTS)
    shown = trial.rows[::stride]
    marks: list[Trace] = []
    for entry, loss in entries:
        method, margins = entry.method, targets * entry.fit.decision_function(ctx.X)
        marks.append(path(_on(loss, _MARGINS), method.colour, width=2, dash=method.dash))
        spots = _on(loss, np.clip(margins[shown], -50, 50))
        marks.append(dots(spots, faint(method.colour, 0.45), size=6, name=method.id))
        name = _LOSS_NAMES.get(method.id, method.title)
        marks.append(label(name, _NAMED_AT[method.id], method.colour, size=12, gap=1))
        if cluster and method.id in ("least_squares", "logistic"):
            marks += _cluster_spot(loss, float(margins[cluster].mean()))
    return chart(
        marks, _WINDOW, f"margin t·{ctx.notation.g}: correct above 0", "loss for one point"
    )


def _on(loss: Loss, margins: Array) -> Array:
    return np.column_stack([margins, loss(margins)])


def _cluster_spot(loss: Loss, margin: float) -> list[Trace]:
    text, furthest = "cluster", _WINDOW.right - 0.1
    if margin > furthest:
        text = f"cluster at {number(margin, 3)} →"
    at = _on(loss, np.array([min(margin, furthest)]))[0]
    return [dots(at, size=10), label(text, at, ACCENT, side="top left", size=12)]


def equations(trial: Trial) -> list[str | Table]:
    """g(x) for each method, in its own colour. Of more classes, the first two are contrasted."""
    ctx = trial.ctx
    u, v = np.abs(trial.X).max(axis=0)
    lines: list[str | Table] = []
    if len(ctx.classes) > 2:
        first, second = (ctx.names[k] for k in ctx.classes[:2])
        lines.append(Table((), [[f"Class {second}’s score less class {first}’s:"]]))
    for entry in trial.entries.values():
        weights = _coefficients(entry.fit)
        if weights is None:
            continue
        sizes = (1, u, v, u * u, u * v, v * v)[: len(weights)]
        weights = np.where(tidy(weights * sizes) != 0, weights, 0.0)
        name = rf"{ctx.notation.g}_{{\text{{{entry.method.id.replace('_', ' ')}}}}}"
        line = f"{name} = {tex.combination(weights, _TERMS[: len(weights)], 3)}"
        if entry.method.colour in _INK_NAMES:
            line = tex.ink(_INK_NAMES[entry.method.colour], line)
        lines.append(line)
    return lines


def _coefficients(fit: core.Classifier) -> Array | None:
    """Of the second class's score less the first's, if that is a polynomial in x."""
    weights = straight_weights(fit)
    if weights is not None:
        if weights.ndim == 1:
            return weights
        return weights[1] - weights[0]
    if isinstance(fit, core.GaussianModel):
        A, w, w0 = (term[1] - term[0] for term in fit.terms())
        return np.array([w0, *w, A[0, 0], 2 * A[0, 1], A[1, 1]])
    return None
