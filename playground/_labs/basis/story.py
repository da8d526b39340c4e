"""The Basis lab's frames: the morph into feature space, or the climb through the degrees."""

from playground._draw import Array, Trace
from playground._draw.curves import GRID_SIZE, Field
from playground._draw.lines import region
from playground._draw.marks import path
from playground._draw.numbers import count, percent
from playground._labs.basis import bases
from playground._labs.basis.degrees import Degrees
from playground._labs.basis.feature_space import MORPH_STEPS, MOST_SHOWN, FeatureSpace
from playground._labs.basis.formula import formula
from playground._labs.basis.model import Model, Split, chosen_features
from playground._labs.kit import Context, Frame, Story
from playground._labs.kit.holdout import held_out_marks, held_out_source
from playground._labs.kit.layers import mistakes

_VERDICTS = {
    "complete": "Separable in these features",
    "quasi": "Separable but for points on the boundary",
    "overlap": "Not separable in these features",
}
_FINE_GRID = 120  # high degrees turn sharply
_CLEARLY_WORSE = 0.05
_OUT_OF_REACH = 0.1  # of a basis's height


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    split = Split(ctx)
    if ctx.knobs["basis"] == "polynomial" and ctx.knobs["beside"] == "errors":
        return _climb(ctx, split)
    return _morph(ctx, split)


def _morph(ctx: Context, split: Split) -> Story:
    model = Model(ctx, split, chosen_features(ctx))
    plane, curve = _plane(model)
    space, lines = FeatureSpace(model, curve), formula(model)
    handles = bases.handles(ctx) if ctx.knobs["basis"] in bases.KINDS else []

    def frame(step: int) -> Frame:
        headline, detail = _arrival(model, space.count)
        caption = "Feature space"
        if step < MORPH_STEPS:
            headline = f"Each point x moves to its features {ctx.notation.phi}(x)."
            detail = "The boundary is carried along with the points, and ends up flat."
            caption = "On the way" if step else "Input space"
        return Frame(
            headline,
            detail,
            plane,
            side=space.figure(step),
            formula=lines,
            handles=handles,
            caption=caption,
            numbers=_numbers(model),
        )

    notes = _notes(model) + (bases.notes(ctx) if handles else [])
    if space.count == 2 and not notes:
        notes.append("The faint mesh is a square grid on the input space, carried along.")
    if len(ctx.y) > MOST_SHOWN:
        notes.append(f"Feature space shows at most about {MOST_SHOWN:,} of the points.")
    return Story(frame, MORPH_STEPS + 1, seconds=0.2, continuous=True, code=model.code, notes=notes)


def _climb(ctx: Context, split: Split) -> Story:
    degrees, last = Degrees(ctx, split), ctx.knobs["degree"]

    def frame(step: int) -> Frame:
        degree = step + 1
        model = degrees.model(degree)
        if degree < last and chosen.separability == "overlap":
            # What no polynomial of a higher degree separates, none of this degree does.
            model.separability = "overlap"
        return Frame(
            _judgement(degrees, degree),
            f"{_verdict(model)}{_errors(model)}",
            _plane(model)[0],
            side=degrees.figure(degree),
            formula=formula(model),
            caption=f"Degree {degree} of {last}",
            numbers={"degree": degree, **_numbers(model, weights=False)},
        )

    chosen = degrees.model(last)
    return Story(frame, last, seconds=1.1, code=chosen.code, notes=_notes(chosen))


def _plane(model: Model) -> tuple[list[Trace], Array]:
    """The input space's marks, and the boundary among them as a path."""
    ctx = model.ctx
    size = _FINE_GRID if len(model.weights) > 15 and not ctx.live else GRID_SIZE
    g = model.fit.decision_function(ctx.window.grid(size))
    negative, positive = Field(-g, ctx.window), Field(g, ctx.window)
    curve = positive.contour()
    tints = [region(negative.above(), ctx.pair[0]), region(positive.above(), ctx.pair[1])]
    marks = [path(curve, name="boundary"), *ctx.marks]
    if model.split.holds_out:
        return [*tints, *marks, *held_out_marks(ctx, model.split.held)], curve
    wrong = mistakes(ctx, model.wrong)
    return [*tints, bases.contours(ctx), *marks, *wrong, *bases.centre_marks(ctx)], curve


def _arrival(model: Model, features: int) -> tuple[str, str]:
    notation = model.ctx.notation
    first, second = notation.feature(1), notation.feature(2)
    headline = {
        1: f"One threshold on {first} gives the boundary on the left.",
        2: f"The line in ({first}, {second}) is the boundary on the left.",
    }.get(features, f"Among {features} features the boundary is flat: here it is edge-on.")
    return headline, f"{_verdict(model)}{_errors(model)}"


def _judgement(degrees: Degrees, degree: int) -> str:
    here = degrees.model(degree).held_out_error
    if degrees.best is None or here is None:
        return f"A polynomial of degree {degree}."
    least = degrees.model(degrees.best).held_out_error or 0.0
    if here == least:
        return f"No degree does better than {degree} on the held-out points."
    if here - least < _CLEARLY_WORSE:
        return f"Degree {degree} does nearly as well as the best, degree {degrees.best}."
    fits_closer = degrees.model(degree).errors <= degrees.model(degrees.best).errors
    fault = "underfits" if degree < degrees.best else "overfits" if fits_closer else "falls short"
    return f"Degree {degree} {fault}: degree {degrees.best} does better on held-out points."


def _verdict(model: Model) -> str:
    kind = model.separability
    if kind is None:
        return ""
    missed = kind == "complete" and model.errors
    return _VERDICTS[kind] + (", though this fit misses the gap. " if missed else ". ")


def _errors(model: Model) -> str:
    weights, fitted = count(len(model.weights), "weight"), len(model.split.rows)
    if model.held_out_error is None:
        return f"With {weights}, it misclassifies {model.errors:,} of {count(fitted, 'point')}."
    training, held = percent(model.training_error), percent(model.held_out_error)
    return f"With {weights}, the error is {training} in training and {held} held out."


def _numbers(model: Model, *, weights: bool = True) -> dict[str, float]:
    numbers = {"weights": len(model.weights), "training_error": model.training_error}
    if model.held_out_error is not None:
        numbers["held_out_error"] = model.held_out_error
    if model.separability is not None:
        numbers["separable"] = float(model.separability == "complete")
    return numbers | ({f"a{j}": w for j, w in enumerate(model.weights)} if weights else {})


def _mostly_out_of_reach(model: Model) -> bool:
    nearest = model.fit.features(model.split.X).max(axis=1)
    return bool((nearest < _OUT_OF_REACH).mean() > 0.5)


def _notes(model: Model) -> list[str]:
    split, stop = model.split, getattr(model.fit, "stop", "converged")
    notes = [held_out_source(split.held)] if split.holds_out else []
    kind = model.ctx.knobs["basis"]
    if kind in bases.KINDS and not model.ctx.window.equal:
        notes.append("One width cannot suit both axes: turn on Standardise.")
    elif kind == "gaussian" and _mostly_out_of_reach(model):
        notes.append("Most points are far from every centre: raise the width, or move the centres.")
    if split.reduced:
        notes.append(f"The fit and the verdict use {len(split.rows):,} evenly chosen points.")
    if stop == "separable":
        notes.append("With no penalty the weights grow for ever; these are the last.")
    elif stop != "converged":
        notes.append("The fit stopped before it converged. Raise the penalty.")
    return notes
