"""From the means and scatters to S_W, S_B, J and w."""

from collections.abc import Iterator

import numpy as np

from playground._draw import Array, Trace, tex
from playground._draw.marks import arrow
from playground._draw.numbers import number, row, tidy
from playground._draw.palette import ACCENT, CLASS_INKS
from playground._draw.tex import T, W, X
from playground._labs.fisher import plane
from playground._labs.fisher.model import Scatter, Shadow
from playground._labs.fisher.words import angle, score
from playground._labs.kit import Line, Table
from playground._labs.kit.working import MOST_ROWS, dot, products, symmetric

_M, _S_W, _S_B = tex.bold("m"), r"\mathbf{S}_W", r"\mathbf{S}_B"
_UNIT = tex.ink("accent", r"\hat{\mathbf{w}}")


def working(shadow: Shadow) -> Iterator[Line]:
    scatter = shadow.scatter
    yield _means(scatter)
    yield _within(scatter)
    yield _between(scatter)
    yield _criterion(shadow)
    if scatter.two:
        yield from _best(shadow)
    else:
        yield _eigenvector(shadow)


def _fishers_axis(shadow: Shadow) -> list[Trace]:
    """Under its own name, when it is not the axis that was chosen."""
    best = Shadow(shadow.scatter, shadow.scatter.best[0])
    if shadow.is_fishers:
        return plane.axis(best)
    return plane.axis(best, "Fisher’s w")


def _not_chosen(shadow: Shadow) -> str:
    if shadow.is_fishers:
        return ""
    return f" This is Fisher’s axis; the one at {angle(shadow)} gives {score(shadow.J)}."


def _gap(scatter: Scatter) -> str:
    first, second = (f"{_M}_{{{scatter.ctx.class_tex(k)}}}" for k in scatter.ctx.classes)
    return f"({second} - {first})"


def _means(scatter: Scatter) -> Line:
    ctx = scatter.ctx
    rows = [
        [ctx.names[k], row(size * mean), f"{size:,}", row(mean)]
        for k, size, mean in zip(ctx.classes, scatter.counts, scatter.means, strict=True)
    ]
    listed = [
        f" {ctx.names[k]}: {', '.join(map(row, scatter.X[ctx.y == k]))}."
        for k in ctx.classes
        if len(ctx.y) <= MOST_ROWS
    ]
    return Line(
        "means",
        f"Add up each class's points, and divide by their number.{''.join(listed)}",
        [
            rf"{_M}_k = \tfrac{{1}}{{N_k}} \textstyle\sum_{{n \in k}} {X}_n",
            Table(["class", "sum", "N", "mean m"], rows, [CLASS_INKS[k] for k in ctx.classes]),
        ],
        lit=("means",),
    )


def _within(scatter: Scatter) -> Line:
    ctx, rows = scatter.ctx, []
    for k, points in zip(ctx.classes, scatter.members, strict=True):
        offsets = points - points.mean(axis=1, keepdims=True)
        of_class = tidy(offsets @ offsets.T, np.outer(scatter.widths, scatter.widths))
        rows.append([ctx.names[k], *map(number, of_class[np.triu_indices(2)])])
    offset = f"({X}_n - {_M}_k)"
    return Line(
        "within",
        "Measure each point from its own class's mean, as (u, v), and add up the products. "
        "These are sums, not averages.",
        [
            rf"{_S_W} = \textstyle\sum_k \sum_{{n \in k}} {offset}{offset}{T}",
            Table(["class", "Σ u²", "Σ uv", "Σ v²"], rows, [CLASS_INKS[k] for k in ctx.classes]),
            f"{_S_W} = {tex.matrix(scatter.S_W)}",
        ],
        lit=("means",),
        marks=plane.ellipses(scatter),
    )


def _between(scatter: Scatter) -> Line:
    matrix = tex.matrix(scatter.S_B)
    if scatter.two:
        gap = _gap(scatter)
        return Line(
            "between",
            "Do the same with the one step from mean to mean.",
            [rf"{_S_B} = {gap}{gap}{T}", rf"{gap} = {tex.row(scatter.gap)}", f"{_S_B} = {matrix}"],
            lit=("means",),
            marks=[arrow(scatter.means[0], scatter.means[1], ACCENT)],
        )
    middle = tidy(scatter.counts @ scatter.means / scatter.counts.sum(), scatter.widths)
    return Line(
        "between",
        "Do the same with the means, from the mean m of all the points, weighted by class size.",
        [
            rf"{_S_B} = \textstyle\sum_k N_k ({_M}_k - {_M})({_M}_k - {_M}){T}",
            rf"{_M} = {tex.row(middle)}",
            f"{_S_B} = {matrix}",
        ],
        lit=("means",),
        marks=[arrow(middle, mean, ACCENT) for mean in scatter.means],
    )


def _criterion(shadow: Shadow) -> Line:
    top, bottom = (rf"{_UNIT}{T} {matrix} {_UNIT}" for matrix in (_S_B, _S_W))
    parts = rf"\dfrac{{{tex.num(shadow.between)}}}{{{tex.num(shadow.within)}}}"
    advice = ""
    if shadow.scatter.ctx.knobs["motion"] == "sweep":
        advice = " Turn the axis to try another."
    return Line(
        "criterion",
        "Along an axis ŵ of length 1, each matrix gives one number. J sets the gap against the "
        f"spread.{advice}",
        [
            f"{_UNIT} = {tex.row(shadow.axis)}",
            rf"J = \dfrac{{{top}}}{{{bottom}}} = {parts} = {tex.num(shadow.J, 5)}",
        ],
        lit=("axis", "shadows", "means"),
    )


def _inverse(matrix: Array) -> tuple[float, Array]:
    (a, b), (_, d) = matrix
    return dot([a, -b], [d, b]), np.array([[d, -b], [-b, a]]) + 0.0


def _best(shadow: Shadow) -> Iterator[Line]:
    scatter = shadow.scatter
    gap = _gap(scatter)
    determinant, adjugate = _inverse(scatter.S_W)
    rule = rf"\nabla J = 0 \;\Rightarrow\; {_S_B} {W} = J\, {_S_W} {W}"
    if scatter.singular or determinant <= 0:
        yield Line(
            "inverse",
            "The within-class scatter has no inverse: the classes have no spread in some "
            f"direction. The best axis is found without one.{_not_chosen(shadow)} "
            "Add a point off their line to go on.",
            [rule, rf"|{_S_W}| = {tex.num(0)} \qquad {W} = {tex.row(scatter.best[0])}"],
            lit=("means",),
            marks=_fishers_axis(shadow),
        )
        return
    yield Line(
        "inverse",
        "At the best axis, the slope of J is 0. The between-class scatter takes any w along the "
        "gap between the means, so only the within-class scatter is left to undo.",
        [
            rule,
            rf"{W} \propto {_S_W}^{{-1}} {gap}",
            rf"{_S_W}^{{-1}} = \dfrac{{1}}{{{tex.num(determinant)}}} {tex.matrix(adjugate)}",
        ],
        lit=("means",),
        marks=plane.ellipses(scatter),
    )
    w, best = scatter.cleaned(scatter.w), Shadow(scatter, scatter.best[0])
    inverse = symmetric(adjugate / determinant)
    yield Line(
        "direction",
        "That corrects the mean difference for the spread. No axis has a larger J."
        + _not_chosen(shadow),
        [
            rf"{W} = {tex.matrix(inverse)} {tex.column(scatter.gap)} = {tex.column(w)}",
            rf"J = {W}{T} {gap}",
            f"= {products(w, scatter.gap, 5)}",
        ],
        lit=("means",),
        marks=_fishers_axis(shadow),
    )
    boundary = plane.boundary(best)
    if shadow.shift or not shadow.is_fishers:
        boundary = plane.boundary(best, "Fisher’s, cut midway")
    middle = tidy(scatter.pivot, scatter.widths)
    yield Line(
        "threshold",
        "J sets no threshold. The usual one is midway between the means, at m.",
        [
            rf"{_M} = {tex.row(middle)} \qquad w_0 = -{W}{T} {_M}",
            f"= {products(0.0 - w, middle)}",
        ],
        lit=("means",),
        marks=[*plane.tints(best), *_fishers_axis(shadow), *boundary],
    )


def _eigenvector(shadow: Shadow) -> Line:
    scatter = shadow.scatter
    w = scatter.best[0]
    left, right = (np.array([dot(part, w) for part in S]) for S in (scatter.S_B, scatter.S_W))
    J = scatter.best_J[0]
    words = "At the best axis J is level, so the two matrices take w the same way, in the ratio J."
    if not np.isfinite(J):
        words = "The classes have no spread along the best axis, so J has no bound."
    return Line(
        "direction",
        words + _not_chosen(shadow),
        [
            rf"{_S_B} {W} = J\, {_S_W} {W} \qquad {W} = {tex.row(w)}",
            rf"{tex.column(left)} = {tex.num(J)} \cdot {tex.column(right)}",
        ],
        lit=("means", "second_axis"),
        marks=_fishers_axis(shadow),
    )
