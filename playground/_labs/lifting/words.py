"""The sentence and the formula for each moment."""

import numpy as np

from playground._draw import Array, tex
from playground._draw.numbers import count, is_or_are, number, row, tidy
from playground._labs.lifting.maps import MAPS
from playground._labs.lifting.model import Model
from playground._labs.lifting.timeline import Moment

Words = tuple[str, str]
_TEX = str.maketrans({"₁": "_1 ", "₂": "_2 ", "²": "^2 "})


def lines(model: Model, now: Moment) -> dict[str, list[str]]:
    notation, lift = model.ctx.notation, model.map
    terms = [term.translate(_TEX).replace(" ^", "^") for term in model.terms]
    x = "x" if lift.flat else r"\mathbf{x}"
    phi = notation.bold("phi")
    mapped = rf"{phi} = ({', '.join(terms[i] for i in sorted(lift.axes))})"
    if not now.plane:
        return {"features": [mapped]}
    weights = model.history[now.update]
    a = tex.ink("accent", rf"\mathbf{{{notation.a}}}")
    slopes, bias = weights[1:], f"{notation.a}_0 + "
    if lift.through_origin:
        slopes, bias = weights, ""
    values = tex.ink("accent", tex.row(slopes))
    update = []
    if now.update and not now.drop:
        update.append(_update(model, now.update))
    factors = [""]
    for term in terms[1:]:
        if "+" in term:
            factors.append(f"({term})")
        else:
            factors.append(term)
    return {
        "features": [rf"{mapped} \qquad {a} = {values}"],
        "discriminant": [
            rf"{notation.g}({x}) = {bias}{a}^{{\mathsf{{T}}}} {phi}",
            rf"\qquad = {tex.combination(weights, factors)}",
        ],
        "update": update,
    }


def _update(model: Model, update: int) -> str:
    n = model.visited(update)
    sign = "+" if model.ctx.y[n] == model.ctx.pair[1] else "-"
    old = tex.ink("muted", tex.row(model.history[update - 1], 3))
    return rf"\text{{update: }}\ {old} {sign} {tex.row(model.phi[n], 3)}"


def sentence(model: Model, now: Moment, errors: int) -> Words:
    lift, notation = model.map, model.ctx.notation
    level = f"{notation.feature(lift.first)} = 1"
    if not now.rise:
        if lift.flat:
            where = "on a line"
        else:
            where = "flat, as in the input space"
        return f"The points start {where}.", f"Play lifts each one to {lift.title}."
    if not now.plane:
        if lift.id == "augmented":
            return f"A constant feature lifts every point to {level}.", "Their layout is unchanged."
        detail = f"Each one's height is {model.terms[-1]}."
        if lift.flat:
            detail += f" It stands in the plane {level}."
        return f"The points rise onto {lift.surface}.", detail
    if now.drop:
        return _ending(model, errors)
    if now.update:
        n = model.visited(now.update)
        fault = "was on the wrong side"
        if not model.scores(now.update - 1)[n]:
            fault = "had a score of 0"
        return (
            f"Point {model.ctx.rows[n] + 1} {fault}, so the plane moves.",
            "Its features, times its target ±1, are added to the weights. "
            + _tally(model, now.update, errors),
        )
    if lift.through_origin:
        return (
            f"A plane through the origin cuts {lift.surface}.",
            f"Its normal {notation.a} points to the side where {notation.g} > 0. "
            f"The constant feature does the work of a bias.",
        )
    return f"A flat plane cuts {lift.surface}.", f"Along the cut, {notation.g} = 0."


def _tally(model: Model, update: int, errors: int) -> str:
    total = len(model.ctx.y)
    if not total:
        return "Add points with Place."
    on_it = int(np.count_nonzero(model.scores(update) == 0))
    if not errors and on_it:
        return f"No point is misclassified, but {on_it:,} {is_or_are(on_it)} on the boundary."
    if not errors:
        return "Every point is on its own side."
    return f"{errors:,} of {count(total, 'point')} {is_or_are(errors)} misclassified."


def _ending(model: Model, errors: int) -> Words:
    ctx, tally = model.ctx, _tally(model, len(model.history) - 1, errors)
    headline, detail = _shape(model, model.history[-1])
    if not errors and model.run:
        tally = f"The perceptron converged after {count(model.run.updates, 'update')}."
    if not errors or ctx.live or len(ctx.classes) < 2:
        return headline, f"{detail} {tally}".strip()
    if not model.separates(model.map):
        return "This map fails: no plane separates the lifted points.", tally + _other_maps(model)
    reason = {
        "hand": "Change the weights, or choose a learner.",
        "perceptron": f"The run stopped after {count(len(model.history) - 1, 'update')}.",
    }.get(model.learner, "This learner does not aim for the fewest errors.")
    advice = f"{detail} {tally} {reason}".strip()
    return "A plane can separate the lifted points, but this one does not.", advice


def _other_maps(model: Model) -> str:
    if model.ctx.flattened:
        return f" It ignores {model.ctx.axes[1]}, which the other maps use."
    # A number line hides x₂, so it cannot speak for the other maps.
    if not model.map.flat:
        for lift in MAPS.values():
            if lift is not model.map and model.separates(lift):
                return f" The map {lift.title} would separate them."
    return ""


def _shape(model: Model, weights: Array) -> Words:
    """What the cut is in the input space."""
    ctx = model.ctx
    if not weights[1:].any():
        return f"{ctx.notation.g} is constant, so nothing is cut.", "One class gets everything."
    if model.map.flat:
        return _intervals(model, weights)
    if model.map.through_origin:
        level = f"{ctx.notation.feature(0)} = 1"
        return f"The plane through the origin meets {level} in a line.", ""
    a0, a1, a2, a3 = (weights / np.abs(weights).max()).tolist()
    if abs(a3) < 1e-100:
        return "The plane is upright, so its cut drops to a line.", ""
    if model.map.id == "saddle":
        crossed = not tidy(a0 * a3 - a1 * a2, a1 * a2)
        if crossed:
            shape = "two crossing lines"
        else:
            shape = "a hyperbola"
        return f"A flat cut through the saddle drops to {shape}.", ""
    centre = np.array([a1, a2]) / (-2 * a3)
    square = centre @ centre - a0 / a3
    if square <= 0:
        return "The plane passes under the bowl, so nothing is cut.", ""
    middle = row(centre + model.shift, 3 + model.extra_digits)
    return (
        "A flat cut through the bowl drops to a circle.",
        f"Its centre is {middle} and its radius {number(square**0.5, 3)}.",
    )


def _intervals(model: Model, weights: Array) -> Words:
    ctx, g = model.ctx, model.ctx.notation.g
    ends = [number(x, 4 + model.extra_digits) for x in model.crossings(weights)]
    if not ends:
        return "The plane does not cross the parabola.", f"So {g} never changes sign."
    if len(ends) == 1:
        relation = ">" if weights[1] > 0 else "<"
        return (
            "The plane crosses the parabola once: a threshold.",
            f"{g} > 0 for x {relation} {ends[0]}.",
        )
    # Far out, g has the sign of the weight of x².
    outer = ctx.class_by_sign(weights[2])
    relation = ">" if weights[2] > 0 else "<"
    return (
        f"One flat cut gives class {ctx.names[outer]} two separate intervals.",
        f"Lifted onto a parabola, a point has a score {g} {relation} 0 "
        f"for x < {ends[0]} or x > {ends[1]}.",
    )
