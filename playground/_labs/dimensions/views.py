"""The two directions that the plane shows, and the model's boundary where the plane holds it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from playground import core
from playground._draw import Array
from playground._draw.numbers import percent
from playground._labs.dimensions.model import Moment
from playground._labs.dimensions.split import Split

_ROUNDING = 1e-7


class View(NamedTuple):
    along: str  # the viewpoint that was asked for, or the one that stands in for it
    directions: Array  # 2 × D, each of length 1, or 0 where there is none
    origin: Array
    axes: tuple[str, str]

    def places(self, Z: Array) -> Array:
        return (Z - self.origin) @ self.directions.T


def view_of(moment: Moment, along: str, across: int, up: int) -> View:
    view = _view(moment, along, across, up)
    if view.directions[1].any():
        return view
    return view._replace(axes=(view.axes[0], ""))


def _view(moment: Moment, along: str, across: int, up: int) -> View:
    split, weights = moment.split, moment.weights
    if along == "columns":
        return _two_columns(split, across, up)
    if along == "weights" and weights is not None:
        if slopes_of(weights).any():
            return _along_the_weights(split, weights)
    elif along != "pca" and len(split.fisher):
        return _along_fishers(split)
    return _along_the_widest(split)


def slopes_of(weights: Array) -> Array:
    """Rows without the bias. Only differences matter, so the classes' mean is taken off."""
    if weights.ndim == 1:
        return weights[None, 1:]
    return weights[:, 1:] - weights[:, 1:].mean(axis=0)


def chosen_columns(split: Split, across: int, up: int) -> list[int]:
    """Places among the columns in use. One that is not chosen is the best that is left."""
    used = split.columns.tolist()
    chosen = [used.index(number - 1) for number in (across, up) if number - 1 in used]
    spare = [int(j) for j in split.columns_by_separation[:2] if j not in chosen] + [0, 0]
    places = []
    for number in (across, up):
        if number - 1 in used:
            places.append(used.index(number - 1))
        else:
            places.append(spare.pop(0))
    return places


def _two_columns(split: Split, across: int, up: int) -> View:
    first, second = chosen_columns(split, across, up)
    directions = np.zeros((2, split.D))
    directions[0, first] = directions[1, second] = 1
    suffix = ", standardised" if split.standardised else ""
    axes = split.column_names[first] + suffix, split.column_names[second] + suffix
    return View("columns", directions, np.zeros(split.D), axes)


def _along_the_weights(split: Split, weights: Array) -> View:
    slopes = slopes_of(weights)
    if weights.ndim == 1:
        first = _unit(slopes[0])
        # From a spot on the boundary, so that a row's place is its distance g/‖w‖.
        origin = split.mean - first * (weights[0] + slopes[0] @ split.mean) / (slopes[0] @ first)
        directions = np.array([first, _widest_across(split, first)])
        return View("weights", directions, origin, ("along w →", "↑ the widest direction across w"))
    scores = (split.Z[split.train] - split.mean) @ slopes.T
    mixtures = np.linalg.eigh(scores.T @ scores)[1].T[::-1]
    first, second = mixtures[:2] @ slopes
    if np.abs(second).max() <= _ROUNDING * np.abs(first).max():
        second = _widest_across(split, _unit(first))
    directions = np.array([_facing(split, _unit(first)), _facing(split, _unit(second))])
    axes = "where the scores differ most →", "↑ where they differ next most"
    return View("weights", directions, split.mean, axes)


def _along_fishers(split: Split) -> View:
    first = split.fisher[0]
    if len(split.fisher) == 1:
        directions = np.array([first, _widest_across(split, first)])
        axes = "Fisher’s direction →", "↑ the widest direction across it"
        return View("fisher", directions, split.mean, axes)
    axes = "Fisher’s first direction →", "↑ Fisher’s second"
    return View("fisher", split.fisher[:2], split.mean, axes)


def _along_the_widest(split: Split) -> View:
    first = _facing(split, _unit(split.widest[0]))
    second = _widest_across(split, first)
    shares = [percent(variance_share(split, direction)) for direction in (first, second)]
    axes = f"the widest: {shares[0]} of the variance →", f"↑ the next widest: {shares[1]}"
    return View("pca", np.array([first, second]), split.mean, axes)


def variance_share(split: Split, direction: Array) -> float:
    total = split.variances.sum()
    if total == 0:
        return 0.0
    return float(((split.Z[split.train] - split.mean) @ direction).var() / total)


def _widest_across(split: Split, direction: Array) -> Array:
    rest = split.widest - np.outer(split.widest @ direction, direction)
    if np.abs(rest).max() <= 1e-13 * np.abs(split.widest).max():
        return np.zeros(split.D)
    mixture = np.linalg.eigh(rest @ rest.T)[1][:, -1]
    return _facing(split, _unit(mixture @ rest))


def _facing(split: Split, direction: Array) -> Array:
    """A direction's sign is free. This rule keeps the picture from flipping as the weights move."""
    leanings = split.widest[:3] @ direction
    leading = split.widest[:3][np.abs(leanings).argmax()]
    if (leading @ direction) * leading[np.abs(leading).argmax()] < 0:
        return -direction
    return direction


def _unit(vector: Array) -> Array:
    if not vector.any():
        return vector
    scaled = vector / np.abs(vector).max()
    return scaled / np.linalg.norm(scaled)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _Turned(core.Classifier):
    """A model of two columns, asked about places on a plane that holds them both."""

    model: core.Classifier
    view: View

    def decision_function(self, X: Any) -> Array:
        back = np.linalg.pinv(self.view.directions.T)
        return self.model.decision_function(self.view.origin + np.asarray(X) @ back)


def on_the_plane(moment: Moment, view: View) -> core.Classifier | None:
    """The model as a rule about places on the plane, if a row's place is all that it goes by."""
    model, weights = moment.model, moment.weights
    if weights is None:
        if np.linalg.matrix_rank(view.directions) < moment.split.D:
            return None
        return _Turned(
            classes=model.classes, features=model.features, dimension=2, model=model, view=view
        )
    slopes = slopes_of(weights)
    if not slopes.any():
        return None
    # In units of each column's spread, so that no column is lost beside one with larger numbers.
    spreads = np.sqrt(moment.split.variances)
    spreads = np.where(spreads > 0, spreads, spreads.max() or 1.0)
    wanted, offered = slopes * spreads, view.directions * spreads
    shares = np.linalg.lstsq(offered.T, wanted.T)[0].T
    if np.abs(shares @ offered - wanted).max() > _ROUNDING * np.abs(wanted).max():
        return None
    at_origin = np.ravel(model.decision_function(view.origin[None]))
    return core.linear_machine(
        np.column_stack([at_origin, shares]).squeeze(), classes=model.classes
    )
