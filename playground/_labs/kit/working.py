"""A derivation that unfolds a line at a time: in words, in symbols, and in the scene's numbers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from playground._draw import Array, Trace, tex
from playground._draw.marks import label, rings, texts
from playground._draw.numbers import count, number_or_row, tidy
from playground._draw.palette import ACCENT
from playground._labs.kit.context import Context
from playground._labs.kit.lab import Frame, Layer, Line, Table

MOST_ROWS = 10
MOST_TERMS = 4
_DIMMED = 0.25


def lit(frame: Frame, line: Line) -> Frame:
    """The frame with only the points and this line's parts, and the boundary at least faintly."""
    layers: list[Layer] = []
    for name, marks in frame.layers:
        if name == "points" or name in line.lit:
            layers.append((name, marks))
        elif name == "boundary":
            unlabelled = [mark for mark in marks if "text" not in mark]
            layers.append((name, [mark | {"opacity": _DIMMED} for mark in unlabelled]))
    layers.append(("working", line.marks))
    return replace(frame, layers=layers, companion=line.figure or ())


def spot(text: str, at: ArrayLike) -> list[Trace]:
    """Points out a place that a line speaks of."""
    return [rings(at, ACCENT, size=24, width=2.5, name=text), label(text, at, ACCENT, gap=12)]


def numbered(ctx: Context) -> list[Trace]:
    """Names the points that a `point_table` lists."""
    names = [str(n + 1) for n in ctx.rows[:MOST_ROWS]]
    return [texts(names, ctx.X[:MOST_ROWS], ACCENT, side="top right", gap=5, bold=True)]


class Column(NamedTuple):
    """Words, numbers or vectors, one for every row."""

    header: str
    values: Sequence[str] | Array
    summed: bool = False  # a line adds it up, so the rows that are left out must be accounted for


def listing(
    title: str, names: Sequence[object], columns: Sequence[Column], noun: str, most: int = MOST_ROWS
) -> Table:
    """The first rows, and then one for the rest, with their sum in each summed column."""
    rows = [
        [str(name), *(_cell(column.values[i]) for column in columns)]
        for i, name in enumerate(names[:most])
    ]
    left_out = len(names) - len(rows)
    if left_out and any(column.summed for column in columns):
        sums = [_sum_from(most, column) for column in columns]
        rows.append([f"+{left_out:,} more", *sums])
    elif left_out:
        rows.append(["…", f"and {count(left_out, f'more {noun}')}"])
    return Table([title, *(column.header for column in columns)], rows)


def _cell(value: str | float | Array) -> str:
    if isinstance(value, str):
        return value
    return number_or_row(value)


def _sum_from(first: int, column: Column) -> str:
    if not column.summed:
        return ""
    rest = np.asarray(column.values[first:], dtype=float)
    return number_or_row(tidy(rest.sum(axis=0), np.abs(rest).max(axis=0)))


def point_table(ctx: Context, *columns: Column) -> Table:
    """A listing of the context's points, numbered as under Edit points."""
    return listing("n", (ctx.rows + 1).tolist(), columns, "point")


def dot(first: ArrayLike, second: ArrayLike) -> float:
    """A sum of products, which is zero where it would be by hand."""
    terms = np.multiply(first, second)
    return float(tidy(terms.sum(), np.abs(terms).max(initial=0)))


def products(first: Array, second: Array, digits: int = 4) -> str:
    """A dot product written out, with its value. Of a long one, each product is worked first."""
    if len(first) > MOST_TERMS:
        return added(first * second)
    pairs = zip(first, second, strict=True)
    terms = [rf"{tex.factor(a)} \cdot {tex.factor(b)}" for a, b in pairs]
    return f"{' + '.join(terms)} = {tex.num(dot(first, second), digits)}"


def added(terms: Array) -> str:
    """A sum written out, with its value. Its later terms are gathered into one."""
    value = tex.num(dot(terms, 1))
    if len(terms) < 2:
        return value
    written, rest = tex.total(terms[:MOST_TERMS]), terms[MOST_TERMS:]
    if len(rest):
        how_many = tex.ink("muted", tex.text(f"({len(rest):,} more)"))
        written += rf" + {tex.factor(dot(rest, 1))}\ {how_many}"
    return f"{written} = {value}"


def share_of_the_rest(terms: Array) -> list[str]:
    """What the points that a table leaves out add to a sum whose terms are too wide for it."""
    rest = terms[MOST_ROWS:]
    if not len(rest):
        return []
    total = tidy(rest.sum(axis=0), np.abs(rest).max(axis=0))
    written = tex.row(total) if total.ndim == 1 else tex.matrix(total)
    return [rf"{tex.ink('muted', tex.text('the rest add'))}\ \, {written}"]


def symmetric(matrix: Array) -> Array:
    """Without the entries that only rounding made."""
    roots = np.sqrt(np.abs(matrix.diagonal()))
    return tidy(matrix, np.outer(roots, roots))
