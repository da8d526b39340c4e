"""A known distribution to draw from: dragged Gaussians, or the user's points blurred."""

import math

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.curves import ellipse
from playground._draw.numbers import count, number, row, tidy
from playground._labs.gaussian.model import Fitter, priors, spreads
from playground._labs.gaussian.plane import RADIUS
from playground._labs.kit import Call, Change, Context, Handle, Unfit
from playground._labs.kit.training import Training, sample_rows
from playground._labs.kit.working import symmetric

_PARTS = ("The true mean", "One axis of the true ellipse", "The other axis of the true ellipse")
_SHORTEST_AXIS = 0.005  # as a share of the window
_TYPED = ("μ₁", "μ₂", "Σ₁₁", "Σ₁₂", "Σ₂₂")
_BLUR = 0.2
_MOST_BLURRED = 80


class Truth:
    """A mixture of Gaussian parts, each a row of (mean, half-axis, half-axis) with a class."""

    def __init__(self, ctx: Context) -> None:
        self.ctx, self.gaussian = ctx, ctx.knobs["mode"] == "true"
        if self.gaussian:
            self.parts, self.notes = _gaussians(ctx)
            owners = np.arange(len(ctx.classes))
        else:
            rows, blur = sample_rows(ctx, _MOST_BLURRED), _BLUR * spreads(ctx)
            self.parts = np.array([[point, *np.diag(blur)] for point in ctx.X[rows]])
            owners = np.searchsorted(ctx.classes, ctx.y[rows])
            blurred = count(len(rows), "faint point")
            self.notes = [f"The truth is {blurred}, each blurred by σ = {row(blur, 2)}."]
        weights = (priors(ctx) / np.bincount(owners))[owners]
        means = self.parts[:, 0]
        axes = self.parts[:, 1:]
        labels = np.array(ctx.classes)[owners]
        self.call = Call(core.gaussian_mixture, means, axes, weights, labels)
        try:
            self.mixture = self.call.fit
        except core.FitError as error:
            raise Unfit(
                "A true ellipse is too thin to draw points from.",
                "Press Reset the truth, or turn on Standardise.",
            ) from error

    def blended(self, blend: float) -> Call[core.GaussianModel]:
        """With each covariance this share of the way to their mean, which the priors weight."""
        parts = self.mixture.parts
        pooled = np.tensordot(parts.priors, parts.covariances, 1)
        spreads = (1 - blend) * parts.covariances + blend * pooled
        return Call(
            core.gaussian_model, parts.means, spreads, parts.priors, classes=self.ctx.classes
        )

    def handles(self) -> list[Handle]:
        if not self.gaussian:
            return []
        handles = []
        for i, (k, (mean, *axes)) in enumerate(zip(self.ctx.classes, self.parts, strict=True)):
            names = [f"{part} of class {self.ctx.names[k]}" for part in _PARTS]
            rim = ellipse(mean, np.transpose(axes) @ axes, RADIUS)[::3]
            handles.append(Handle(f"truth-{i}-0", names[0], mean, rim, layer="truth"))
            for j, axis in enumerate(axes, start=1):
                handles.append(
                    Handle(f"truth-{i}-{j}", names[j], mean + RADIUS * axis, layer="truth")
                )
        return handles


def _gaussians(ctx: Context) -> tuple[Array, list[str]]:
    """As they were typed or dragged, or else as they fit the points."""
    if _is_typed(ctx):
        typed = np.reshape(ctx.knobs["moments"], (-1, len(_TYPED)))
        for k, entries in zip(ctx.classes, typed[:, 2:], strict=True):
            _check(ctx.names[k], *entries)
        parts = _parts(ctx, typed[:, :2], typed[:, [[2, 3], [3, 4]]])
        return parts, ["The truth is as you typed it. Resetting fits it to your points."]
    if len(ctx.knobs["truth"]) == 6 * len(ctx.classes):
        note = "The truth is as you dragged it. Resetting fits it to your points."
        return np.reshape(ctx.knobs["truth"], (-1, 3, 2)), [note]
    fitter = Fitter(ctx, *Training(ctx).points)
    notes = ["The truth starts as the fit to your points.", *fitter.notes]
    return _parts(ctx, fitter.at(0).means, fitter.at(0).covariances), notes


def _is_typed(ctx: Context) -> bool:
    return len(ctx.knobs["moments"]) == len(_TYPED) * len(ctx.classes)


def _check(name: str, across: float, both: float, up: float) -> None:
    headline = f"The Σ of class {name} is not a covariance."
    if min(across, up) <= 0:
        raise Unfit(headline, "Σ₁₁ and Σ₂₂ are variances, so both must be above 0.")
    limit = math.sqrt(across) * math.sqrt(up)
    if abs(both) >= (1 - 1e-9) * limit:
        flat = "At that value it is singular, and the class lies on a line."
        raise Unfit(headline, f"Σ₁₂ must be nearer 0 than √(Σ₁₁Σ₂₂) = {number(limit)}. {flat}")


def fields(ctx: Context) -> list[str]:
    return [f"{symbol}({ctx.short_name(k)})" for k in ctx.classes for symbol in _TYPED]


def moments(ctx: Context) -> list[float]:
    """What the boxes hold: rounded, so that a model that is typed on from them is as it reads."""
    if _is_typed(ctx):
        return list(ctx.knobs["moments"])
    entries = []
    for mean, *axes in _gaussians(ctx)[0]:
        spread = symmetric(np.transpose(axes) @ axes)
        entries += [*tidy(mean, np.sqrt(spread.diagonal())), *spread[np.triu_indices(2)]]
    return [float(f"{value:.4g}") for value in entries]


def _parts(ctx: Context, means: Array, covariances: Array) -> Array:
    # Axes are at right angles on the screen, whatever the units.
    span = ctx.home.span
    variances, directions = np.linalg.eigh(covariances / np.outer(span, span))
    axes = directions.transpose(0, 2, 1) * np.sqrt(variances.clip(0))[:, :, None] * span
    axes *= np.where(axes[:, :, 1:] < 0, -1, 1)
    return np.concatenate([means[:, None], axes], axis=1)


def drag(ctx: Context, handle: str, to: Array) -> Change:
    """Move a mean, or the end of an axis; the other axis keeps its length and its right angle."""
    ctx.need_two_classes()
    _, i, j = handle.split("-")
    parts, span = _gaussians(ctx)[0], ctx.home.span
    part, held = parts[int(i)], int(j)
    if held == 0:
        part[0] = to
    else:
        axis, other = (to - part[0]) / RADIUS / span, part[3 - held] / span
        length = float(np.hypot(*axis))
        along = np.array([1.0, 0.0])
        if length:
            along = axis / length
        across = np.array([-along[1], along[0]])
        width = np.copysign(max(np.hypot(*other), _SHORTEST_AXIS), across @ other)
        part[held] = max(length, _SHORTEST_AXIS) * along * span
        part[3 - held] = width * across * span
    return Change({"truth": parts.ravel().tolist(), "moments": []})
