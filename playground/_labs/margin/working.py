"""From the constraints to the multipliers, and from those to w, w₀ and a score."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._draw import tex
from playground._draw.numbers import count, number, tidy
from playground._draw.palette import CLASS_INKS
from playground._draw.tex import T, W, X
from playground._labs.kit import Line, Table
from playground._labs.kit.working import (
    MOST_ROWS,
    Column,
    dot,
    listing,
    numbered,
    point_table,
    products,
    spot,
)
from playground._labs.margin.model import Machine, quadratic_features
from playground._labs.margin.words import ALPHA, is_quadratic, kernel_rule

_FEATURES = ("1", "√2 x₁", "√2 x₂", "x₁²", "√2 x₁x₂", "x₂²")
_BAND = ("band", "boundary", "support")


def working(machine: Machine) -> Iterator[Line]:
    yield _constraints(machine)
    yield _multipliers(machine)
    if machine.kernel:
        yield _kernel(machine, machine.kernel)
        if is_quadratic(machine):
            yield _features(machine)
        yield _score(machine, machine.kernel)
        return
    yield _weights(machine)
    yield _bias(machine)
    if machine.weights[1:].any():
        yield _margin(machine)


def _places(machine: Machine) -> list[str]:
    places = np.full(len(machine.t), "beyond", dtype=object)
    places[machine.on_edge] = "on an edge"
    places[machine.inside] = "inside"
    places[machine.across] = "right across"
    return list(places)


def _constraints(machine: Machine) -> Line:
    ctx, g = machine.ctx, machine.ctx.notation.g
    columns = [Column(f"t·{g}", machine.margins), Column("where", _places(machine))]
    cost, room, rule = "", "", "No point may be inside."
    if machine.C is not None:
        cost, room = r" + C \textstyle\sum_n \xi_n", r" - \xi_n"
        rule = "A point short of its own edge pays C for each unit of slack."
        columns.append(Column("slack ξ", machine.slacks, summed=True))
    return Line(
        "constraints",
        f"Scale {g} so that the band's edges are at ±1. A shorter w is then a wider band. {rule}",
        [
            rf"\text{{least }} \tfrac12 \|{W}\|^2{cost}",
            rf"\text{{with }} t_n {g}({X}_n) \ge 1{room}",
            point_table(ctx, *columns),
        ],
        lit=("band", "boundary", "slacks"),
        marks=numbered(ctx),
    )


def _support_table(machine: Machine) -> Table:
    """Those on an edge come first, since the others all have α = C."""
    ctx, support = machine.ctx, machine.support
    listed = support[np.argsort(machine.margins[support] < 1, kind="stable")]
    t, alpha = machine.t[listed], machine.alpha[listed]
    table = _support_listing(
        machine,
        listed,
        Column("x", ctx.X[listed]),
        Column("t", ["+1" if sign > 0 else "−1" for sign in t]),
        Column(f"t·{ctx.notation.g}", machine.margins[listed]),
        Column("α", alpha, summed=True),
    )
    rows = list(table.rows)
    others = len(machine.t) - len(support)
    if others:
        rows.append(["…", f"α = 0 for the {count(others, 'other point')}"])
    return Table(table.header, rows, [CLASS_INKS[k] for k in ctx.y[listed[:MOST_ROWS]]])


def _support_listing(machine: Machine, listed: NDArray[np.intp], *columns: Column) -> Table:
    return listing("point", [machine.number(i) for i in listed], columns, "support vector")


def _multipliers(machine: Machine) -> Line:
    first, second = (machine.alpha[machine.t == sign].sum() for sign in (-1, 1))
    most = "" if machine.C is None else " Inside it or across it, α = C."
    return Line(
        "multipliers",
        f"Each constraint has a multiplier α. Beyond the band it is slack, so α = 0.{most} "
        "The two classes' α balance.",
        [
            _support_table(machine),
            rf"\textstyle\sum_n {ALPHA} t_n = {tex.num(second)} - {tex.num(first)} = 0",
        ],
        lit=_BAND,
    )


def _weights(machine: Machine) -> Line:
    beta, points = (machine.alpha * machine.t)[machine.support], machine.ctx.X[machine.support]
    columns = [
        Column("αt", beta, summed=True),
        Column("αt·x₁", beta * points[:, 0], summed=True),
        Column("αt·x₂", beta * points[:, 1], summed=True),
    ]
    return Line(
        "weights",
        "At the optimum, w is the constraints' gradients added up, each times its α. "
        "So only the support vectors count.",
        [
            _support_listing(machine, machine.support, *columns),
            rf"{W} = \textstyle\sum_n {ALPHA} t_n {X}_n = {tex.row(machine.weights[1:])}",
        ],
        lit=_BAND,
    )


def _bias(machine: Machine) -> Line:
    w, w0 = machine.weights[1:], tex.num(machine.bias)
    if machine.bias_is_free:
        words = "No point is on an edge, so w₀ can move a little at no cost. Take the middle."
        return Line("bias", words, [f"w_0 = {w0}"], lit=_BAND)
    i = machine.on_edge[0]
    x, t = machine.ctx.X[i], machine.t[i]
    return Line(
        "bias",
        f"Point {machine.number(i)} is on an edge, so its score is its t. That fixes w₀.",
        [
            rf"{W}{T} {X} = {products(w, x)}",
            rf"w_0 = t - {W}{T} {X} = {tex.num(t)} - {tex.factor(dot(w, x))} = {w0}",
        ],
        lit=_BAND,
        marks=spot("x", x),
    )


def _margin(machine: Machine) -> Line:
    w1, w2 = map(tex.factor, machine.weights[1:])
    return Line(
        "margin",
        "A score of 1 is a distance of 1/‖w‖ from the line. The whole band is twice that.",
        [rf"1/\|{W}\| = 1/\sqrt{{{w1}^2 + {w2}^2}} = {tex.num(machine.fit.margin)}"],
        lit=("band", "boundary"),
    )


def _kernel(machine: Machine, kernel: core.Kernel) -> Line:
    x, z = machine.ctx.X[list(machine.sample_pair)]
    if isinstance(kernel, core.PolynomialKernel):
        worked = f"(1 + {tex.factor(dot(x, z))})^{{{kernel.degree}}}"
    else:
        width = tex.num(machine.ctx.knobs["width"])
        worked = rf"\exp(-{tex.num((x - z) @ (x - z))} / (2 \cdot {width}^2))"
    value = tex.num(float(tidy(kernel([x], [z])[0, 0], 1.0)))
    return Line(
        "kernel",
        "The points enter only through dot products. A kernel puts another number in their place.",
        [
            rf"{X} = {tex.row(x)} \qquad \mathbf{{z}} = {tex.row(z)}",
            kernel_rule(kernel),
            f"= {worked} = {value}",
        ],
        marks=[*spot("x", x), *spot("z", z)],
    )


def _features(machine: Machine) -> Line:
    x, z = machine.ctx.X[list(machine.sample_pair)]
    first = quadratic_features(x)
    second = quadratic_features(z)
    phi = machine.ctx.notation.phi
    columns = zip(_FEATURES, first, second, first * second + 0.0, strict=True)
    rows = [[name, *map(number, values)] for name, *values in columns]
    rows.append(["sum", "", "", number(dot(first, second))])
    return Line(
        "features",
        "That is a dot product too, of six features. The kernel finds it without them.",
        [Table(["feature", f"{phi}(x)", f"{phi}(z)", "product"], rows)],
        marks=[*spot("x", x), *spot("z", z)],
    )


def _score(machine: Machine, kernel: core.Kernel) -> Line:
    ctx, support = machine.ctx, machine.support
    _, i = machine.sample_pair
    beta = (machine.alpha * machine.t)[support]
    values = tidy(kernel(ctx.X[support], ctx.X[[i]])[:, 0], 1)
    columns = [
        Column("αt", beta, summed=True),
        Column("k(x, z)", values),
        Column("product", beta * values, summed=True),
    ]
    total = tex.total([dot(beta, values), machine.bias])
    score = tex.num(machine.t[i] * machine.margins[i])
    return Line(
        "score",
        "To score z, weigh its kernel with each support vector by αt, and add w₀.",
        [
            _support_listing(machine, support, *columns),
            rf"{ctx.notation.g}(\mathbf{{z}}) = {total} = {score}",
        ],
        lit=_BAND,
        marks=spot("z", ctx.X[i]),
    )
