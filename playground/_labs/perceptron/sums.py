"""The test t·g > 0 in numbers, term by term, for a stage."""

from playground._draw import Array, tex
from playground._draw.numbers import number, row
from playground._draw.palette import CLASS_INKS
from playground._labs.kit import Table
from playground._labs.kit.working import MOST_ROWS, dot
from playground._labs.perceptron.model import Run


def lines(run: Run, step: int) -> dict[str, list[str | Table]]:
    made: dict[str, list[str | Table]] = {}
    if len(run.targets) <= MOST_ROWS:
        made["tests"] = [_every_point(run, step)]
    if step > 0:
        n = run.latest_point(step)
        made["retest"] = [_one_point(run, n, step - 1, "before"), _one_point(run, n, step, "after")]
    return made


def _every_point(run: Run, step: int) -> Table:
    ctx, g = run.ctx, run.ctx.notation.g
    margins, wrong = run.margins(step), run.wrong(step)
    rows = []
    for n, t in enumerate(run.targets):
        score = f"{_sum(run.history[step] * run.inputs[n])} = {number(t * margins[n])}"
        test = number(margins[n])
        if wrong[n]:
            test += ": wrong"
        rows.append([row(ctx.X[n]), score, number(t), test])
    return Table(["point", g, "t", f"t·{g}"], rows, [CLASS_INKS[k] for k in ctx.y])


def _sum(terms: Array) -> str:
    return " + ".join(map(number, terms)).replace("+ −", "− ")


def _one_point(run: Run, n: int, step: int, when: str) -> str:
    t, weights = run.targets[n], run.history[step]
    terms = tex.combination(weights * run.inputs[n], ["", "", ""], 3)
    margin = tex.ink("accent", tex.num(dot(t * weights, run.inputs[n]), 3))
    name = tex.ink("muted", rf"\text{{{when}}}")
    return rf"{name}\;\; t\,{run.ctx.notation.g} = {tex.num(t)} \cdot ({terms}) = {margin}"
