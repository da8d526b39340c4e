"""From the split to one row's score, and on to the errors and the count of parameters."""

from collections.abc import Iterator

import numpy as np

from playground._draw import tex
from playground._draw.numbers import count, number, percent
from playground._labs.dimensions import words
from playground._labs.dimensions.companions import judged
from playground._labs.dimensions.model import Update
from playground._labs.dimensions.plane import Plane
from playground._labs.kit import Line, Table
from playground._labs.kit.working import Column, added, listing, spot

_MOST_TERMS = 6
_PICTURE = ("regions", "boundary", "new_points")
_PARAMETERS = {
    "shared": "a mean for each class, one symmetric Σ, and the priors, which add up to 1",
    "separate": "a mean and a symmetric Σ for each class, and the priors, which add up to 1",
}
_WEIGHTS = "a weight for each column and a bias, for all classes but one, whose score can be 0"


def working(plane: Plane) -> Iterator[Line]:
    moment, split = plane.moment, plane.split
    yield _split(plane)
    row = int(plane.rows[-1])
    if moment.update:
        row = moment.update.row
    if split.standardised:
        yield _standardised(plane, row)
    if moment.update and moment.update.rival is None:
        yield _update(plane, moment.update)
    yield _place(plane, row)
    yield _score(plane, row)
    sets = {"training_error": (split.train, "the rows that it was fitted to")}
    if len(split.held):
        sets["held_out_error"] = split.held, "the held-out rows, which nothing has seen"
    for name, (rows, which) in sets.items():
        wrong = int(moment.wrong[rows].sum())
        share = rf"{tex.num(wrong, 9)} \,/\, {tex.num(len(rows), 9)}"
        result = tex.text(percent(wrong / len(rows)))
        yield Line(
            name,
            f"Count the mistakes on {which}.",
            [rf"\text{{error}} = \text{{wrong}} \,/\, \text{{rows}} = {share} = {result}"],
            lit=_PICTURE,
            marks=plane.ringed(rows),
        )
    fitted = _PARAMETERS.get(moment.study.learner_id, _WEIGHTS)
    yield Line(
        "parameters", f"Count what is fitted: {fitted}.", [words.parameter_count(moment.study)]
    )


def _split(plane: Plane) -> Line:
    split = plane.split
    said = "Shuffle the rows without looking at their labels, and hold the first quarter out."
    if judged(split)[1] == "training":
        said = "There are too few rows to hold any out."
    sizes = len(split.table.y), len(split.held), split.N, split.D
    table = Table(["rows", "held out", "training N", "columns D"], [[f"{n:,}" for n in sizes]])
    return Line("split", said, [table], lit=("new_points",))


def _standardised(plane: Plane, row: int) -> Line:
    split = plane.split
    means, deviations = split.scaling
    j = int(split.columns_by_separation[0])
    x = split.table.X[row, split.columns[j]]
    worked = rf"({tex.num(x)} - {tex.factor(means[j])}) \,/\, {tex.num(deviations[j])}"
    return Line(
        "standardise",
        "From each column take the training rows’ mean, and divide by their deviation. "
        f"Here is {split.column_names[j]} in row {row + 1:,}.",
        [rf"x_j \leftarrow (x_j - m_j) \,/\, s_j = {worked} = {tex.num(split.Z[row, j])}"],
        lit=("new_points",),
        marks=spot(f"row {row + 1:,}", plane.places[row]),
    )


def _update(plane: Plane, update: Update) -> Line:
    split, row = plane.split, update.row
    t = 1 if split.table.y[row] == split.classes[1] else -1
    steps = t * np.append(1, split.Z[row])
    names = ["bias", *split.column_names]
    shown = [0, *(1 + np.argsort(-np.abs(steps[1:]), kind="stable")[: _MOST_TERMS - 1])]
    cells = [
        [names[j], *map(number, (update.before[j], steps[j], update.before[j] + steps[j]))]
        for j in shown
    ]
    return Line(
        "update",
        f"Row {row + 1:,} was wrong, and its target t is {number(t)}. Add t times each of its "
        "numbers to that column’s weight, and t to the bias. These change most.",
        [r"w_j \leftarrow w_j + t\,x_j", Table(["", "old wⱼ", "t xⱼ", "new wⱼ"], cells)],
        lit=(*_PICTURE, "update"),
    )


def _place(plane: Plane, row: int) -> Line:
    view = plane.view
    terms = view.directions * (plane.split.Z[row] - view.origin)
    offset = rf"({tex.X} - {tex.bold('o')})"
    blocks = []
    for letter, products in zip("uv", terms, strict=True):
        largest_first = products[np.argsort(-np.abs(products), kind="stable")]
        blocks.append(rf"{tex.bold(letter)}{tex.T} {offset} = {added(largest_first)}")
    return Line(
        "place",
        f"Where is row {row + 1:,} drawn? The plane passes through a place o, and runs across "
        "along u and up along v, each of length 1. Two dot products give the row’s reach along "
        "each, with a term for every column.",
        blocks,
        lit=("new_points",),
        marks=spot(f"row {row + 1:,}", plane.places[row]),
    )


def _score(plane: Plane, row: int) -> Line:
    ctx, moment, split = plane.ctx, plane.moment, plane.split
    called, weights = int(moment.called[row]), moment.weights
    marks = spot(f"row {row + 1:,}", plane.places[row])
    blocks: list[str | Table] = [words.discriminant(ctx, moment)]
    said = f"Its score uses all {count(split.D, 'column')}."
    if weights is not None:
        g = ctx.notation.g
        if weights.ndim == 2:
            weights = weights[split.classes.index(called)]
            g += f"_{{{ctx.class_tex(called)}}}"
        x, w = split.Z[row], weights[1:]
        order = np.argsort(-np.abs(w * x), kind="stable")
        columns = [
            Column("wⱼ", w[order]),
            Column("xⱼ", x[order]),
            Column("wⱼxⱼ", (w * x)[order], True),
        ]
        names = [split.column_names[j] for j in order]
        blocks.append(listing("column", names, columns, "column", _MOST_TERMS))
        blocks.append(f"{g} = {added(np.array([weights[0], w @ x]))}")
    if len(split.classes) > 2:
        scores = zip(split.classes, moment.scores[row], strict=True)
        blocks.append(
            Table(["class", "score"], [[ctx.short_name(k), number(g)] for k, g in scores])
        )
    elif weights is None:
        negative, positive = (f"{ctx.notation.g}_{{{ctx.class_tex(k)}}}" for k in split.classes)
        blocks.append(f"{positive} - {negative} = {tex.num(moment.scores[row, 1])}")
    said += f" It is called {ctx.names[called]}."
    return Line("score", said, blocks, lit=_PICTURE, marks=marks)
