"""The Working of a discriminant that is linear in its features, and perhaps quadratic in x."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from playground import core
from playground._draw import Array, tex
from playground._draw.numbers import tidy
from playground._draw.tex import T, X
from playground._labs.kit.context import Context
from playground._labs.kit.lab import Line
from playground._labs.kit.working import Column, dot, listing, products, spot

_Algebraic = core.Polynomial | core.Monomials | core.Product | core.Radial
# Farther from 0 than this many times their spread, the terms in x cancel in all the digits shown.
_FAR = 5
_POWERS = [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)]


def feature_lines(
    ctx: Context,
    features: core.FeatureMap,
    weights: Array,
    names: Sequence[str],
    definitions: Sequence[str] = (),
) -> Iterator[Line]:
    """`weights` and `names` start with the constant's."""
    notation = ctx.notation
    if len(ctx.X):
        x, where = ctx.X[0], f"point {ctx.rows[0] + 1}"
    else:
        x, where = ctx.home.centre, "the middle of the plane"
    values = tidy(np.append(1.0, features(x[None])[0]), 1.0)
    phi, a = notation.bold("phi"), notation.bold("a")
    columns = [
        Column("value", values),
        Column("weight", weights),
        Column("product", values * weights, summed=True),
    ]
    yield Line(
        "features",
        f"Take {where}. The map gives its features, with a constant 1 for the bias.",
        [*definitions, rf"{X} = {tex.row(x)}", listing("feature", names, columns, "feature")],
        lit=("bases",) if definitions else (),
        marks=spot("x", x),
    )
    score = dot(weights, values)
    if score:
        verdict = f"Its sign gives this point to class {ctx.names[ctx.class_by_sign(score)]}."
    else:
        verdict = "It is 0, so this point is on the boundary."
    yield Line(
        "score",
        f"The score is linear in the features. {verdict}",
        [rf"{notation.g}({X}) = {a}{T} {phi}({X})", f"= {products(weights, values)}"],
        lit=("regions", "boundary"),
        marks=spot("x", x),
    )
    # A number line has no matrix.
    if isinstance(features, _Algebraic) and any(x2 for term in features.terms() for _, x2 in term):
        yield from _quadratic_lines(ctx, features, weights, x)


def _quadratic_lines(
    ctx: Context, features: _Algebraic, weights: Array, x: Array
) -> Iterator[Line]:
    if max(sum(powers) for term in features.terms() for powers in term) != 2:
        return
    marks = spot("x", x)
    centre = np.array(features.centre or (0, 0))
    spread = np.ones(2)
    if len(ctx.X):
        spread = np.ptp(ctx.X, axis=0)
    letter, why = "x", ""
    if (np.abs(centre) > _FAR * spread).any():
        x = (x - centre) / (features.scale or 1)
        spread = np.ones(2)
        features = replace(features, centre=None, scale=None)
        letter, why = "u", " It is left in u: so far from 0, the terms in x would cancel."
    by_powers = features.expand(weights)
    coefficients = np.array([by_powers.get(powers, 0.0) for powers in _POWERS])
    # A coefficient is only rounding if its whole term is, at the size that the inputs have.
    reach = np.maximum(np.abs(x), spread)
    term_sizes = coefficients * np.prod(reach ** np.array(_POWERS), axis=1)
    coefficients[tidy(term_sizes) == 0] = 0.0
    w0, w1, w2, q11, q12, q22 = coefficients
    W = np.array([[q11, q12 / 2], [q12 / 2, q22]])
    g, v, w = ctx.notation.g, tex.bold(letter), tex.bold("w")
    M = tex.ink("accent", tex.bold("W"))
    yield Line(
        "quadratic",
        f"Gather the terms by their degree. A product's weight is shared by two entries of W.{why}",
        [
            rf"{g} = w_0 + {w}{T} {v} + {v}{T} {M} {v}",
            rf"w_0 = {tex.num(w0)} \qquad {w} = {tex.row([w1, w2])}",
            rf"{M} = {tex.matrix(W)}",
        ],
        lit=("boundary",),
    )
    parts = np.array([w0, dot([w1, w2], x), dot(x, W @ x)])
    yield Line(
        "same_score",
        "At the same point, the three parts add up to the same score.",
        [rf"{v} = {tex.row(x)}", rf"{g} = {tex.total(parts)} = {tex.num(dot(parts, 1))}"],
        lit=("regions", "boundary"),
        marks=marks,
    )
    determinant = dot([q11, -q12 / 2], [q22, q12 / 2])
    if determinant > 0:
        kind = "positive: W bends the same way in every direction, so any boundary is an ellipse"
    elif determinant < 0:
        kind = "negative: W is a saddle, so the boundary is a hyperbola, or two lines that cross"
    else:
        kind = "zero: W bends in one direction at most, so any boundary is a parabola or straight"
    worked = rf"{tex.factor(q11)} \cdot {tex.factor(q22)} - {tex.factor(q12 / 2)}^2"
    yield Line(
        "shape",
        f"The determinant is {kind}.",
        [rf"|{M}| = W_{{11}} W_{{22}} - W_{{12}}^2", rf"= {worked} = {tex.num(determinant)}"],
        lit=("boundary",),
    )
