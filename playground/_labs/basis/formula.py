"""g(x) written out, and what its features are."""

from collections.abc import Sequence

import numpy as np

from playground import core
from playground._draw import Array, tex
from playground._draw.numbers import number, tidy
from playground._labs.basis import bases
from playground._labs.basis.model import Model
from playground._labs.kit import Context, Table

_IN_LINE = 5
_IN_ROW = 4
_MOST_TYPESET = 15  # longer sums are set as a table, which is tighter and quicker
_MOST_CENTRES_LISTED = 3


def lines(model: Model) -> dict[str, Sequence[str | Table]]:
    ctx, features = model.ctx, model.fit.features
    if not isinstance(features, core.Polynomial | core.Monomials):
        terms = [f"{ctx.notation.tex('phi')}_{{{j}}}" for j in range(1, len(model.weights))]
        return {"discriminant": _sum(model, terms), "features": definitions(model)}
    symbol = "u" if features.rescale else "x"
    terms = [_monomial(powers, symbol) for (powers,) in features.terms()]
    return {"features": definitions(model), "discriminant": _sum(model, terms)}


def definitions(model: Model) -> list[str]:
    features = model.fit.features
    if not isinstance(features, core.Polynomial | core.Monomials):
        return _bases(model.ctx)
    if features.rescale:
        return [_scaling(features)]
    return []


def shown_weights(model: Model) -> Array:
    """A weight is noise only if its term is: features differ in size by many powers of ten."""
    sizes = np.append(1.0, np.abs(model.fit.features(model.split.X)).max(axis=0))
    return np.where(tidy(model.weights * sizes) != 0, model.weights, 0.0)


def _sum(model: Model, terms: list[str]) -> list[str | Table]:
    weights = shown_weights(model)
    g = model.ctx.notation.g
    if len(weights) > _MOST_TYPESET:
        cells = [f"{g} = {number(weights[0], 3)}"]
        for w, name in zip(weights[1:], model.fit.features.names(), strict=True):
            sign = "−" if w < 0 else "+"
            cells.append(f"{sign} {number(abs(w), 3)} {name}")
        cells += [""] * (-len(cells) % _IN_ROW)
        return [Table((), [["", *cells[i : i + _IN_ROW]] for i in range(0, len(cells), _IN_ROW)])]
    lines: list[str | Table] = []
    for i in range(0, len(weights), _IN_LINE):
        part = tex.combination(weights[i : i + _IN_LINE], ["", *terms][i : i + _IN_LINE])
        if i == 0:
            lines.append(rf"{g}(\mathbf{{x}}) = {part}")
        elif weights[i] < 0:
            lines.append(rf"\qquad\quad {part}")
        else:
            lines.append(rf"\qquad\quad +\,{part}")
    return lines


def _monomial(powers: tuple[int, ...], symbol: str) -> str:
    factors = []
    for axis, power in enumerate(powers, 1):
        if power == 1:
            factors.append(f"{symbol}_{axis}")
        elif power > 1:
            factors.append(f"{symbol}_{axis}^{{{power}}}")
    return " ".join(factors)


def _scaling(features: core.Polynomial | core.Monomials) -> str:
    middles = tidy(features.centre, features.scale)
    recipes = []
    for i, (middle, scale) in enumerate(zip(middles, features.scale, strict=True), 1):
        sign = "+" if middle < 0 else "-"
        recipes.append(f"u_{i} = (x_{i} {sign} {tex.num(abs(middle))}) / {tex.num(scale)}")
    return r", \quad ".join(recipes)


def _bases(ctx: Context) -> list[str]:
    phi, places = ctx.notation.tex("phi"), tidy(bases.centres(ctx))
    mu = tex.ink("accent", r"\boldsymbol{\mu}_j")
    if ctx.knobs["basis"] == "gaussian":
        rule = rf"\exp(-\Vert \mathbf{{x}} - {mu} \Vert^2 / 2s^2)"
    else:
        axes = r"\mathbf{v}_j \text{ along } x_1, x_2 \text{ in turn}"
        rule = rf"\sigma(\mathbf{{v}}_j \cdot (\mathbf{{x}} - {mu}) / s), \quad {axes}"
    listed = [
        tex.ink("accent", rf"\boldsymbol{{\mu}}_{j}") + f" = ({tex.num(x, 3)}, {tex.num(y, 3)})"
        for j, (x, y) in enumerate(places[:_MOST_CENTRES_LISTED], 1)
    ]
    values = [f"s = {tex.num(bases.width(ctx))}", *listed]
    if len(places) > _MOST_CENTRES_LISTED:
        values.append(r"\ldots")
    return [f"{phi}_j = {rule}", r", \quad ".join(values)]
