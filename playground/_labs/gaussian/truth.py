"""A known distribution to draw from: dragged Gaussians, or the user's points blurred."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._draw import Array
from playground._draw.numbers import count, row
from playground._labs.gaussian import fitting
from playground._labs.gaussian.fitting import Fitter
from playground._labs.gaussian.plane import RADIUS
from playground._labs.kit import Change, Context, Handle, Unfit
from playground._labs.kit.layers import sample_rows

_PARTS = ("The true mean", "One axis of the true ellipse", "The other axis of the true ellipse")
_SHORTEST_AXIS = 0.005  # as a share of the window
_BLUR = 0.2
_MOST_BLURRED = 80
_NODES = 4096
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


class Truth:
    """A mixture of Gaussian parts, each a row of (mean, half-axis, half-axis) with a class."""

    def __init__(self, ctx: Context) -> None:
        self.ctx, self.gaussian = ctx, ctx.knobs["mode"] == "true"
        if self.gaussian:
            self.parts, self.notes = _gaussians(ctx)
            self._owners = np.arange(len(ctx.classes))
        else:
            rows, blur = sample_rows(ctx, _MOST_BLURRED), _BLUR * fitting.spreads(ctx)
            self.parts = np.array([[point, *np.diag(blur)] for point in ctx.X[rows]])
            self._owners = np.searchsorted(ctx.classes, ctx.y[rows])
            blurred = count(len(rows), "faint point")
            self.notes = [f"The truth is {blurred}, each blurred by σ = {row(blur, 2)}."]
        self.labels, axes = np.array(ctx.classes)[self._owners], self.parts[:, 1:]
        weights = (fitting.priors(ctx) / np.bincount(self._owners))[self._owners]
        try:
            self.mixture = core.gaussian_model(
                self.parts[:, 0], axes.transpose(0, 2, 1) @ axes, weights
            )
        except core.FitError as error:
            raise Unfit(
                "A true ellipse is too thin to draw points from.",
                "Press Reset the truth, or turn on Standardise.",
            ) from error

    def sample(self, n: int) -> tuple[Array, NDArray[np.intp]]:
        X, parts = self.mixture.sample(n, seed=self.ctx.knobs["draw"])
        return X, self.labels[parts]

    def posteriors(self, X: Array) -> Array:
        # One product scores every part, which keeps a drag quick when there are many.
        centre = self.mixture.means.mean(axis=0)
        weights = np.hstack([term.reshape(len(term), -1) for term in self.mixture.terms(centre)])
        u, v = (X - centre).T
        logs = weights @ np.array([u * u, u * v, u * v, v * v, u, v, np.ones_like(u)])
        logs -= logs.max(axis=0)
        shares = np.eye(len(self.ctx.classes))[:, self._owners] @ np.exp(logs, out=logs)
        return (shares / shares.sum(axis=0)).T

    @cached_property
    def _quadrature(self) -> tuple[Array, Array, Array]:
        """Nodes of equal mass in each part, on a sunflower spiral, their weights and posteriors."""
        each = _NODES // len(self.parts)
        index = np.arange(each)
        radii = np.sqrt(-2 * np.log1p(-(index + 0.5) / each))
        angles = _GOLDEN_ANGLE * (index + np.arange(len(self.parts))[:, None] / 2)
        spirals = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)
        nodes = (self.parts[:, :1] + spirals @ self.parts[:, 1:]).reshape(-1, 2)
        return nodes, np.repeat(self.mixture.priors / each, each), self.posteriors(nodes)

    def error(self, model: fitting.Model | None = None) -> float:
        """The chance that a model, by default Bayes' own rule, gets a new point wrong."""
        nodes, weights, posteriors = self._quadrature
        if model is None:
            chosen = posteriors.argmax(axis=1)
        else:
            chosen = np.searchsorted(self.ctx.classes, model.predict(nodes))
        return float(weights @ (1 - posteriors[np.arange(len(nodes)), chosen]))

    def handles(self) -> list[Handle]:
        if not self.gaussian:
            return []
        return [
            Handle(f"truth-{i}-{j}", f"{_PARTS[j]} of class {self.ctx.names[k]}", at)
            for i, (k, (mean, *axes)) in enumerate(zip(self.ctx.classes, self.parts, strict=True))
            for j, at in enumerate([mean, *(mean + RADIUS * axis for axis in axes)])
        ]


def _gaussians(ctx: Context) -> tuple[Array, list[str]]:
    """As they were dragged, or else as they fit the points."""
    if len(ctx.knobs["truth"]) == 6 * len(ctx.classes):
        note = "The truth is as you dragged it. Resetting fits it to the faint points."
        return np.reshape(ctx.knobs["truth"], (-1, 3, 2)), [note]
    fitter, span = Fitter(ctx, ctx.X, ctx.y), ctx.window.span
    fit = fitter.at(0)
    # Axes are at right angles on the screen, whatever the units.
    variances, directions = np.linalg.eigh(fit.covariances / np.outer(span, span))
    axes = directions.transpose(0, 2, 1) * np.sqrt(variances.clip(0))[:, :, None] * span
    axes *= np.where(axes[:, :, 1:] < 0, -1, 1)
    notes = ["The truth starts as the fit to the faint points.", *fitter.notes]
    return np.concatenate([fit.means[:, None], axes], axis=1), notes


def drag(ctx: Context, handle: str, to: Array) -> Change:
    """Move a mean, or the end of an axis; the other axis keeps its length and its right angle."""
    ctx.need_two_classes()
    _, i, j = handle.split("-")
    parts, span = _gaussians(ctx)[0], ctx.window.span
    part, held = parts[int(i)], int(j)
    if held == 0:
        part[0] = to
    else:
        axis, other = (to - part[0]) / RADIUS / span, part[3 - held] / span
        length = float(np.hypot(*axis))
        along = axis / length if length else np.array([1.0, 0.0])
        across = np.array([-along[1], along[0]])
        width = np.copysign(max(np.hypot(*other), _SHORTEST_AXIS), across @ other)
        part[held], part[3 - held] = (
            max(length, _SHORTEST_AXIS) * along * span,
            width * across * span,
        )
    return Change({"truth": parts.ravel().tolist()})
