"""The Basis lab's frames: the morph into feature space, or the climb through the degrees."""

from collections.abc import Iterator

from playground import core
from playground._labs.basis import bases, formula, plane, words
from playground._labs.basis.companions import MORPH_STEPS, MOST_SHOWN, FeatureSpace
from playground._labs.basis.degrees import Degrees
from playground._labs.basis.model import Model, chosen_features, training
from playground._labs.kit import Call, Context, Frame, Line, Named, Names, Script, Story, Term
from playground._labs.kit.calls import weight_expressions, weight_numbers
from playground._labs.kit.features_working import feature_lines
from playground._labs.kit.training import ERRORS, Training

NAMES = Names(
    layers=(
        *("regions", "boundary", "points", "mistakes", "held_out"),
        Term("bases", "Bases", "Each basis function's centre, and its contours."),
    ),
    lines=("discriminant", "features"),
    panels=(
        "feature_space",
        Term("degrees", "Errors by degree", "Training and held-out error, for each degree."),
    ),
    numbers=(
        *("w{j}", "errors", "training_error", "held_out_error"),
        Term("degree", "Degree", "The highest power in the polynomial."),
        Term("parameters", "Parameters", "How many weights are fitted, the bias included."),
        Term("separable", "Separable", "1 if a hyperplane separates the features, or else 0."),
    ),
)


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    split = training(ctx)
    if ctx.knobs["basis"] == "polynomial" and ctx.knobs["beside"] == "errors":
        return _climb(ctx, split)
    return _morph(ctx, split)


def _morph(ctx: Context, split: Training) -> Story:
    model = Model(ctx, split, chosen_features(ctx))
    surface, lines = plane.surface(model), formula.lines(model)
    layers = plane.layers(model, surface)
    space = FeatureSpace(model, surface.boundary)
    handles = []
    notes = words.notes(model)
    if ctx.knobs["basis"] in bases.KINDS:
        handles = bases.handles(ctx)
        notes += bases.notes(ctx)

    def frame(step: int) -> Frame:
        headline, detail = words.arrival(model, space.count)
        caption = "Feature space"
        if step < MORPH_STEPS:
            headline = f"Each point x moves to its features {ctx.notation.phi}(x)."
            detail = "The boundary is carried along with the points, and ends up flat."
            caption = "On the way" if step else "Input space"
        return Frame(
            headline,
            detail,
            layers,
            panel="feature_space",
            side=space.figure(step),
            lines=lines,
            handles=handles,
            caption=caption,
            numbers=_numbers(model) | weight_numbers(model.weights),
            staged_only=plane.staged_only(model),
            script=lambda: _script(model),
            working=lambda: _working(model),
        )

    if space.count == 2 and not notes:
        notes.append("The faint mesh is a square grid on the input space, carried along.")
    if len(ctx.y) > MOST_SHOWN:
        notes.append(f"Feature space shows at most about {MOST_SHOWN:,} of the points.")
    aliases = {"weights": "parameters"} | {f"a{j}": f"w{j}" for j in range(len(model.weights))}
    return Story(frame, MORPH_STEPS + 1, seconds=0.2, continuous=True, aliases=aliases, notes=notes)


def _climb(ctx: Context, split: Training) -> Story:
    degrees, last = Degrees(ctx, split), ctx.knobs["degree"]

    def frame(step: int) -> Frame:
        degree = step + 1
        model = degrees.model(degree)
        if degree < last and chosen.separability == "overlap":
            # What no polynomial of a higher degree separates, none of this degree does.
            model.separability = "overlap"
        return Frame(
            words.judgement(degrees, degree),
            words.standing(model),
            plane.layers(model, plane.surface(model)),
            panel="degrees",
            side=degrees.figure(degree),
            lines=formula.lines(model),
            caption=f"Degree {degree} of {last}",
            numbers={"degree": degree, **_numbers(model)},
            staged_only=plane.staged_only(model),
            script=lambda: _script(model),
            working=lambda: _working(model),
        )

    chosen = degrees.model(last)
    return Story(
        frame, last, seconds=1.1, aliases={"weights": "parameters"}, notes=words.notes(chosen)
    )


def _working(model: Model) -> Iterator[Line]:
    ctx, features = model.ctx, model.fit.features
    names = [ctx.notation.feature(j) for j in range(1, len(model.weights))]
    if ctx.knobs["basis"] not in bases.KINDS:
        names = list(features.names())
    return feature_lines(
        ctx, features, formula.shown_weights(model), ["1", *names], formula.definitions(model)
    )


def _numbers(model: Model) -> dict[str, float]:
    numbers = {"parameters": len(model.weights), "training_error": model.training_error}
    numbers["errors"] = int(model.wrong.sum())
    if model.held_out_error is not None:
        numbers["held_out_error"] = model.held_out_error
    if model.separability is not None:
        numbers["separable"] = float(model.separability == "complete")
    return numbers


def _script(model: Model) -> Script:
    split = model.split
    verdict = Call(core.separability, *split.points, features=Named("fit.features", None))
    numbers = {"degree": "fit.features.degree", "parameters": "len(fit.weights)", "errors": ERRORS}
    numbers["separable"] = f'int({verdict}.kind == "complete")'
    numbers |= split.error_expressions("fit") | weight_expressions(model.weights)
    return Script([*split.lines, f"fit = {model.call}"], numbers)
