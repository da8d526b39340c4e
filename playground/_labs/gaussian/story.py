"""The lab tells one of two stories: covariances that blend, or a sample that grows."""

from dataclasses import replace
from typing import Any

from playground._labs.gaussian import blend, growth, truth
from playground._labs.gaussian.model import blends, slider_class
from playground._labs.kit import Context, Frame, Names, Story, Term, Unfit

NAMES = Names(
    layers=(
        *("regions", "shading", "boundary", "points", "ellipses", "means", "probe"),
        Term("separate", "Separate Σ", "The boundary when each class has its own covariance."),
        Term("shared", "Shared Σ", "The boundary when the classes have one covariance."),
        Term("draws", "Draws", "Points drawn at random from a model."),
        Term("truth", "True ellipses", "The Gaussians that the draws really come from."),
        Term("bayes", "Bayes boundary", "The best boundary there is, from knowing the truth."),
    ),
    lines=(
        *("discriminant", "errors"),
        Term("quadratic", "Quadratic term", "The part of {g} that bends the boundary."),
        Term(
            "cancelling", "Quadratic terms", "Each class's quadratic terms, and their difference."
        ),
        Term("linear", "Linear terms", "The rest of {g}: a slope and a constant."),
        Term("curve", "Curve", "The boundary, named or solved for one coordinate."),
    ),
    panels=(
        *("probe", "errors", "heights"),
        Term("slice", "Slice", "The densities and the posterior, along a line through the probe."),
        Term("moments", "μ and Σ", "Each class's prior, mean and covariance."),
    ),
    numbers=(
        *("w{j}", "errors", "training_error"),
        Term("blend", "Blend", "How far the covariances are shared, from 0 to 1."),
        Term("q11", "Weight of x₁²", "What x₁² is multiplied by in {g}."),
        Term("q12", "Weight of x₁x₂", "What x₁x₂ is multiplied by in {g}."),
        Term("q22", "Weight of x₂²", "What x₂² is multiplied by in {g}."),
        Term("radius", "Radius", "The boundary's radius, when it is a circle."),
        Term(
            "posterior_{k}", "Posterior {k}", "The chance at the probe of the class with index {k}."
        ),
        Term("n", "Draws", "How many points the model is fitted to."),
        Term("true_error", "True error", "The chance that the fit gets a new point wrong."),
        Term("bayes_error", "Bayes error", "The least chance of error that any rule can have."),
    ),
)
_OF_FITTING = ("shape", "divisor", "shared", "redraw")


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    # A third class changes which comes first, and a prior that was set must stay with its class.
    k = ctx.classes[slider_class(ctx)]
    controls: dict[str, dict[str, Any]] = {
        "prior": {
            "label": f"Prior of {ctx.short_name(k)}",
            "sets": {"priors": "set", "prior_of": [k]},
        },
        "moments": {"fields": truth.fields(ctx)},
    }
    keeps = {}
    if ctx.knobs["priors"] == "set":
        keeps["prior_of"] = [k]
    try:
        if blends(ctx):
            story = blend.show(ctx)
        else:
            story = growth.show(ctx)
    except Unfit as unfit:
        # Its boxes must stay, so that a wrong μ or Σ can be put right.
        only = Frame(unfit.headline, unfit.detail, [("points", ctx.marks)])
        story = Story(lambda _: only, idle=["probe"])
    if ctx.knobs["mode"] == "true":
        story = replace(story, shown={**story.shown, "moments": truth.moments(ctx)})
        if blends(ctx):
            story = replace(story, idle=[*story.idle, *_OF_FITTING])
    return replace(story, keeps=keeps, controls=controls)
