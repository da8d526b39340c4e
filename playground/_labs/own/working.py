"""The learner's verdict on each point, to set beside the user's own printout."""

from collections.abc import Iterator

import numpy as np

from playground._draw import Array
from playground._draw.numbers import count
from playground._labs.kit import Context, Line
from playground._labs.kit.working import Column, numbered, point_table


def working(ctx: Context, called: Array, weights: Array | None) -> Iterator[Line]:
    verdicts = [
        Column("class", [ctx.short_name(k) for k in ctx.y]),
        Column("called", [ctx.short_name(k) for k in called]),
    ]
    words = "The estimator’s predict gives each point a class."
    if weights is not None:
        g, second = ctx.notation.g, ctx.names[ctx.classes[1]]
        words = f"Your weights give each point a score {g}. Above 0, it is called {second}."
        verdicts.insert(1, Column(g, weights[0] + ctx.X @ weights[1:]))
    yield Line(
        "verdicts", words, [point_table(ctx, *verdicts)], ("boundary", "regions"), numbered(ctx)
    )

    wrong = np.flatnonzero(called != ctx.y)
    if len(wrong):
        columns = [Column(column.header, np.asarray(column.values)[wrong]) for column in verdicts]
        words = (
            f"Where the class and the call differ, a point is wrong: {count(len(wrong), 'error')}."
        )
        yield Line(
            "errors", words, [point_table(ctx.only(wrong), *columns)], ("boundary", "mistakes")
        )
