"""What is said and written of a blend of covariances, and of a fit to a growing sample."""

import numpy as np

from playground._draw import tex
from playground._draw.numbers import count, number, percent
from playground._draw.palette import ACCENT, CLASS_INKS
from playground._labs.gaussian.conic import KINDS, Conic
from playground._labs.gaussian.model import Fitter
from playground._labs.kit import Context, Table
from playground._labs.kit.working import symmetric
from playground.core import GaussianModel

_LEADS = {0.0: "Separate covariances", 1.0: "One shared covariance"}
_RESHAPED = {
    "diagonal": "Σ₁₂ is then set to 0.",
    "spherical": "Σ₁₂ is then set to 0, and both variances to their mean.",
}
_CLOSE = 0.003  # an excess error that counts as none


def blended(
    ctx: Context, model: GaussianModel, conic: Conic, blend: float, wrong: int
) -> tuple[str, str]:
    errors = f"It gets {wrong:,} of {count(len(ctx.y), 'point')} wrong."
    lead = _LEADS.get(blend, "Partly shared")
    if ctx.knobs["mode"] == "fit" and blend in _LEADS:
        errors += f" This is {method(ctx, blend)}."
    if len(ctx.classes) > 2:
        one, other = (ctx.names[ctx.classes[i]] for i in sorted(conic.pair))
        meet = "have no boundary"
        if conic.kind in KINDS:
            meet = f"meet in {KINDS[conic.kind]}"
        detail = f"The probe picks the pair in the formula: {one} and {other}, which {meet}."
        return _many(ctx, model, lead), f"{detail} {errors}"
    if conic.kind == "tie":
        return (
            "The two models are the same: no boundary.",
            "With equal means, covariances and priors, the posterior is 0.5 everywhere.",
        )
    if conic.kind == "none":
        (winner,) = model.predict(model.means[:1] + np.sqrt(model.covariances[0].diagonal()))
        return (
            f"{lead}: no boundary at all.",
            f"Density × prior is greater for class {ctx.names[winner]} everywhere. {errors}",
        )
    if conic.kind == "line":
        why = "The quadratic terms cancel, and the priors only shift the line."
        if blend != 1:
            lead = "Equal covariances"
        return f"{lead}: a straight line.", f"{why} {errors}"
    if blend:
        why = "As the covariances come to agree, the quadratic term goes to zero."
        return f"{lead}: {KINDS[conic.kind]}.", f"{why} {errors}"
    return (
        f"Two bell-shaped hills meet in {KINDS[conic.kind]}.",
        f"Each class has its own spread, or covariance, and that bends the boundary. {errors}",
    )


def method(ctx: Context, blend: float) -> str:
    """What a fit with these knobs is called. Part of the way to a shared Σ, it has no name."""
    if ctx.knobs["shape"] != "full":
        return "naive Bayes"
    return {0.0: "QDA", 1.0: "LDA"}.get(blend, "")


def estimated(ctx: Context, fitter: Fitter, blend: float) -> str:
    """Each step from the points to the table's Σ, in the order that the fit takes them."""
    own, pooled = "Nₖ", "N"
    if ctx.knobs["divisor"] == "unbiased":
        own, pooled = "Nₖ − 1", f"N − {ctx.notation.K}"
    sizes = zip(ctx.classes, fitter.counts, strict=True)
    listed = ", ".join(f"{size:,} for {ctx.short_name(k)}" for k, size in sizes)
    said = [f"μ is the mean of its Nₖ points ({listed})."]
    if blend < 1:
        said.append(f"Its own Σ is their sum of (x − μ)(x − μ)ᵀ over {own}.")
    if blend:
        total = sum(fitter.counts)
        said.append(
            "The pooled Σ is the sum of (x − μ)(x − μ)ᵀ for all "
            f"N = {total:,} points, each with its own class's μ, over {pooled}."
        )
    if 0 < blend < 1:
        said.append(f"Each Σ is then moved {percent(blend)} of the way to the pooled one.")
    if ctx.knobs["shape"] != "full":
        said.append(_RESHAPED[ctx.knobs["shape"]])
    if fitter.ridge:
        said.append(f"A ridge of {number(fitter.ridge)} is added to each variance.")
    return " ".join(said)


def true_origin(blend: float) -> str:
    said = "They are taken from the true model."
    if blend:
        said += (
            f" Each Σ is then moved {percent(blend)} of the way to the pooled one: "
            "their mean, weighted by the priors."
        )
    return said


def _many(ctx: Context, model: GaussianModel, lead: str) -> str:
    variances = model.covariances.diagonal(axis1=1, axis2=2)
    scales = np.sqrt(variances[:, :, None] * variances[:, None])
    gaps = np.abs(model.covariances[:, None] - model.covariances) / scales
    alike = (gaps < 1e-9).all(axis=(2, 3))
    if alike.all():
        return "One covariance: every boundary is straight."
    pairs = np.argwhere(np.triu(alike, 1))
    if len(pairs):
        one, other = (ctx.names[ctx.classes[i]] for i in pairs[0])
        return f"Classes {one} and {other} have equal covariances, so only a line can part them."
    return f"{lead}: curved boundaries."


def lines(ctx: Context, conic: Conic) -> dict[str, list[str]]:
    x = r"\mathbf{x}"
    against, favoured = (ctx.class_tex(ctx.classes[i]) for i in conic.pair)
    odds = rf"\ln p({favoured} | {x}) - \ln p({against} | {x})"
    quadratic = "0"
    if conic.quadratic.any():
        quadratic = tex.combination(conic.quadratic, ["x_1^2", "x_1 x_2", "x_2^2"])
    linear = tex.combination(conic.linear, ["x_1", "x_2"])
    constant = _named("constant", tex.num(conic.constant))
    return {
        "discriminant": [rf"{ctx.notation.g}({x}) = {odds}"],
        "quadratic": [_named("quadratic", tex.ink("accent", quadratic))],
        "linear": [_named("linear", linear) + r"\quad" + constant],
        "curve": [_named("boundary", conic.solved())],
    }


def quadratic_terms(ctx: Context, model: GaussianModel, conic: Conic) -> Table:
    """The weights of x₁², x₁x₂ and x₂² in each class's score, and in the difference."""
    rows, inks = [], []
    for i in reversed(conic.pair):
        (q11, q12), (_, q22) = symmetric(model.quadratic[i])
        rows.append([ctx.short_name(ctx.classes[i]), *(number(q, 3) for q in (q11, 2 * q12, q22))])
        inks.append(CLASS_INKS[ctx.classes[i]])
    rows.append([f"{rows[0][0]} − {rows[1][0]}", *(number(q, 3) for q in conic.quadratic)])
    return Table(["", "x₁²", "x₁x₂", "x₂²"], rows, [*inks, ACCENT])


def _named(name: str, formula: str) -> str:
    return tex.ink("muted", rf"\text{{{name}}}") + rf"\;\; {formula}"


def outlook(ctx: Context, excess: float, *, last: bool) -> str:
    if excess < _CLOSE:
        return "The fit is almost as good as knowing the truth. What error remains is overlap."
    if not last:
        return "The solid boundary is fitted to the draws; the dashed one knows the truth."
    if ctx.knobs["mode"] == "mixture":
        return "The classes are not Gaussian, so more data cannot close the gap."
    if ctx.knobs["shared"] or ctx.knobs["shape"] != "full":
        return "This form of covariance cannot match the truth, however much data there is."
    return "The model has the right form, so the gap goes on closing as the sample grows."


def tenths(share: float) -> str:
    """To the tenth of a per cent, which is as far as the integration is good."""
    return f"{number(round(100 * share, 1))}%"
