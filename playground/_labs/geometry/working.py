"""Why w is the line's normal, and why the score over its length is a distance."""

from collections.abc import Iterator

import numpy as np

from playground import core
from playground._draw import Array, tex
from playground._draw.lines import segment
from playground._draw.marks import arrow, label
from playground._draw.numbers import tidy
from playground._draw.palette import ACCENT, CLASS_INKS
from playground._draw.tex import T, W, X
from playground._labs.geometry.model import Setting
from playground._labs.kit import Line
from playground._labs.kit.layers import side_labels
from playground._labs.kit.working import products, spot

_NORM = rf"\|{W}\|"
_P, _Q = tex.bold("p"), tex.bold("q")


def working(now: Setting) -> Iterator[Line]:
    if now.line:
        yield from _normal(now, now.line)
        yield from _distance(now, now.line)
        yield _regions(now)


def _on_the_line(now: Setting, line: core.Hyperplane) -> Array:
    """Two points, with a round value of the coordinate that changes most along the line."""
    window = now.ctx.window
    bias, *w = now.weights
    ends = segment(now.weights, window)
    if not len(ends):
        along = np.array([-line.normal[1], line.normal[0]]) * window.span.min()
        ends = line.foot(window.centre) + np.array([-along, along])
    free, solved = 0, 1
    if abs(w[0]) * window.span[0] > abs(w[1]) * window.span[1]:
        free, solved = 1, 0
    low, high = np.sort(ends[:, free])
    unit = 10.0 ** np.floor(np.log10(max(high - low, window.span[free] / 1000) / 3))
    points = np.empty((2, 2))
    points[:, free] = unit * np.round((low + np.array([0.25, 0.75]) * (high - low)) / unit)
    points[:, solved] = tidy(-bias - w[free] * points[:, free], abs(bias)) / w[solved]
    return points + 0.0


def _normal(now: Setting, line: core.Hyperplane) -> Iterator[Line]:
    g = now.ctx.notation.g
    first, second = _on_the_line(now, line)
    marks = [*spot("p", first), *spot("q", second)]
    yield Line(
        "on_the_line",
        f"Take two points of the line, p and q. Each has {g} = 0.",
        [
            rf"{g}({X}) = w_0 + {W}{T} {X}",
            rf"{_P} = {tex.row(first)} \qquad {_Q} = {tex.row(second)}",
            *(
                rf"{g}({name}) = {products(now.weights, np.append(1.0, x))}"
                for name, x in ((_P, first), (_Q, second))
            ),
        ],
        lit=("boundary",),
        marks=marks,
    )
    step = tidy(first - second, np.abs(first))
    yield Line(
        "normal",
        "Subtract, and w₀ cancels. So w is at right angles to every step along the line.",
        [rf"{W}{T} ({_P} - {_Q}) = 0", products(now.weights[1:], step)],
        lit=("w",),
        marks=[arrow(second, first, ACCENT), *marks],
    )


def _distance(now: Setting, line: core.Hyperplane) -> Iterator[Line]:
    g = now.ctx.notation.g
    bias, w1, w2 = now.weights
    r = now.distance(line)
    foot = line.foot(now.ctx.window.at(0.3, 0.7))
    norm, squares = tex.num(line.norm), f"{tex.factor(w1)}^2 + {tex.factor(w2)}^2"
    yield Line(
        "unit_normal",
        "Divide w by its length, for a step of 1 straight away from the line.",
        [
            rf"{_NORM} = \sqrt{{w_1^2 + w_2^2}} = \sqrt{{{squares}}} = {norm}",
            rf"{W} / {_NORM} = {tex.row(line.normal)}",
        ],
        lit=("w",),
        marks=[arrow(foot, foot + line.normal, ACCENT), label("1", foot + line.normal, ACCENT)],
    )
    yield Line(
        "split",
        f"Reach the probe from its foot xₚ by r such steps. The foot has {g} = 0.",
        [
            rf"{X} = {X}_p + r\, {W} / {_NORM}",
            rf"{g}({X}) = {g}({X}_p) + r\, {W}{T} {W} / {_NORM} = r\, {_NORM}",
            rf"{g}({X}) = {products(now.weights, np.append(1.0, now.probe))}",
        ],
        lit=("w", "distance", "probe"),
    )
    yield Line(
        "distance",
        "So the score, over the length of w, is a signed distance. Step back by it to the foot.",
        [
            rf"r = {g}({X}) / {_NORM} = {tex.num(now.g)} / {norm} = {tex.num(r)}",
            rf"{X}_p = {tex.row(now.probe)} - {tex.factor(r)}\, {tex.row(line.normal)}",
            rf"\quad = {tex.row(now.foot(line))}",
        ],
        lit=("distance", "probe"),
    )
    yield Line(
        "origin",
        f"At the origin {g} is w₀. So w turns the line, and w₀ shifts it.",
        [rf"r = w_0 / {_NORM} = {tex.num(bias)} / {norm} = {tex.num(line.origin_distance)}"],
        lit=("origin",),
    )


def _regions(now: Setting) -> Line:
    ctx, g = now.ctx, now.ctx.notation.g
    negative, positive = ctx.pair
    blocks, marks = [], []
    for k, number, relation in ((positive, 1, ">"), (negative, 2, "<")):
        region = rf"\mathcal{{R}}_{{{ctx.class_tex(k)}}}"
        book = tex.ink("muted", rf"\text{{the books’ }} \mathcal{{R}}_{number}")
        blocks.append(rf"{region} : {g}({X}) {relation} 0 \qquad {book}")
    for name in side_labels(ctx, now.weights):
        k = CLASS_INKS.index(name["textfont"]["color"])
        at = (name["x"][0], name["y"][0])
        marks.append(
            label(f"region of {ctx.names[k]}", at, CLASS_INKS[k], side=name["textposition"])
        )
    return Line(
        "regions",
        "The line is the decision surface H. It parts two decision regions, and w points into "
        f"class {ctx.names[positive]}’s.",
        [rf"H : {g}({X}) = 0", *blocks],
        lit=("regions", "boundary", "w"),
        marks=marks,
    )
