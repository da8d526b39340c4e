"""The sentences and notes of the Basis lab."""

from playground._draw.numbers import count, number, percent
from playground._labs.basis import bases
from playground._labs.basis.degrees import Degrees
from playground._labs.basis.model import Model
from playground._labs.kit.layers import held_out_source
from playground._labs.kit.learners import LARGEST_C, stop_of

_VERDICTS = {
    "complete": "Separable in these features",
    "quasi": "Separable but for points on the boundary",
    "overlap": "Not separable in these features",
}
_MEANINGS = {
    "gaussian": "how near a point is to one centre",
    "sigmoid": "how far a point is past one centre",
}
_CLEARLY_WORSE = 0.05
_OUT_OF_REACH = 0.1  # of a basis's height


def standing(model: Model) -> str:
    return _verdict(model) + _errors(model)


def arrival(model: Model, features: int) -> tuple[str, str]:
    headline = {
        1: "One threshold on the feature draws this boundary.",
        2: "A straight line among the features draws this boundary.",
    }.get(features, f"Among {features} features the boundary is flat: here it is edge-on.")
    meaning = _MEANINGS.get(model.ctx.knobs["basis"])
    if meaning:
        return (
            headline,
            f"Each feature, {model.ctx.notation.phi}, says {meaning}. {standing(model)}",
        )
    return headline, standing(model)


def judgement(degrees: Degrees, degree: int) -> str:
    here = degrees.model(degree).held_out_error
    if degrees.best is None or here is None:
        return f"A polynomial of degree {degree}."
    least = degrees.model(degrees.best).held_out_error or 0.0
    if here == least:
        return f"No degree does better than {degree} on the held-out points."
    if here - least < _CLEARLY_WORSE:
        return f"Degree {degree} does nearly as well as the best, degree {degrees.best}."
    extra = degrees.model(degree).errors - degrees.model(degrees.best).errors
    fault = "falls short"
    if degree < degrees.best and extra > 0:
        fault = "underfits"
    elif degree > degrees.best and extra <= 0:
        fault = "overfits"
    return f"Degree {degree} {fault}: degree {degrees.best} does better on held-out points."


def _verdict(model: Model) -> str:
    kind = model.separability
    if kind is None:
        return ""
    verdict = _VERDICTS[kind]
    if kind != "overlap" and model.split.held.any():
        verdict += ", without the held-out points"
    if kind == "complete" and model.errors:
        verdict += ", though this fit misses the gap"
    return f"{verdict}. "


def _errors(model: Model) -> str:
    weights, fitted = count(len(model.weights), "weight"), len(model.split.rows)
    if model.held_out_error is None:
        return f"With {weights}, it misclassifies {model.errors:,} of {count(fitted, 'point')}."
    training, held = percent(model.training_error), percent(model.held_out_error)
    return f"With {weights}, the error is {training} in training and {held} held out."


def _mostly_out_of_reach(model: Model) -> bool:
    nearest = model.fit.features(model.split.X).max(axis=1)
    return bool((nearest < _OUT_OF_REACH).mean() > 0.5)


def notes(model: Model) -> list[str]:
    split, stop = model.split, stop_of(model.fit)
    notes = []
    if split.holds_out:
        notes.append(held_out_source(split))
    kind = model.ctx.knobs["basis"]
    if kind in bases.KINDS and not model.ctx.window.equal:
        notes.append("One width cannot suit both axes: turn on Standardise.")
    elif kind == "gaussian" and _mostly_out_of_reach(model):
        notes.append("Most points are far from every centre: raise the width, or move the centres.")
    if split.reduced:
        notes.append(f"The fit and the verdict use {len(split.rows):,} evenly chosen points.")
    C = model.call.options.get("C")
    if C:
        notes.append(f"The SVM’s C is 1/λ, up to {number(LARGEST_C)}: here {number(C)}.")
    if stop == "separable":
        notes.append("With no penalty the weights grow for ever; these are the last.")
    elif stop != "converged":
        notes.append("The fit stopped before it converged. Raise the penalty.")
    return notes
