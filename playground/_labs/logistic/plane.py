"""Logistic regression on the plane: probability bands, each solver's boundary, and layers."""

import math

import numpy as np
from scipy.special import expit

from playground._draw import Array, Trace
from playground._draw.curves import SHADING_LEVELS, Field, shading
from playground._draw.lines import line, line_label, region, side, winning_polygons
from playground._draw.marks import dots, joined, label, path
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, INK, MUTED, faint
from playground._labs.kit import Context
from playground._labs.kit.layers import sample_rows, side_labels
from playground._labs.logistic.race import Race, Runner, log_odds

COLOURS = {"irls": INK, "gd": ACCENT}
MOST_DISCS = 300
_BAND_ALPHA = 0.045
_CONTOURS = (0.1, 0.3, 0.7, 0.9)
_GRID = 48


def _at_probability(weights: Array, p: float) -> Array:
    return weights - (math.log(p / (1 - p)), 0, 0)


class Plane:
    def __init__(self, race: Race) -> None:
        self.race, self.ctx = race, race.ctx
        self._backdrops: dict[int, list[Trace]] = {}

    def marks(self, step: int) -> list[Trace]:
        race, ctx = self.race, self.ctx
        reached = min(step, race.followed.last)
        if reached not in self._backdrops:
            self._backdrops[reached] = self._backdrop(race.followed.weights(reached))
        edges = [mark for runner in race.runners.values() for mark in self._boundary(runner, step)]
        if race.two and ctx.pair == tuple(ctx.classes):
            edges += side_labels(ctx, race.followed.weights(step))
        return [*self._backdrops[reached], *ctx.marks, *edges]

    def _backdrop(self, weights: Array) -> list[Trace]:
        marks = self._sigmoid_bands(weights) if self.race.two else self._softmax_bands(weights)
        return marks + (_discs(self.ctx, weights) if "weights" in self.ctx.knobs["layers"] else [])

    def _sigmoid_bands(self, weights: Array) -> list[Trace]:
        ctx, window, marks = self.ctx, self.ctx.window, []
        for k, own in zip(ctx.classes, (-weights, weights), strict=True):
            tint = faint(CLASS_COLOURS[k], _BAND_ALPHA)
            for p in (0.5, *SHADING_LEVELS):
                uid = f"band {k} {p * 100:.0f}"
                marks.append(side(_at_probability(own, p), window, 1, tint, uid=uid))
        for p in _CONTOURS if "contours" in ctx.knobs["layers"] else ():
            edge, ink = _at_probability(weights, p), CLASS_INKS[ctx.classes[p > 0.5]]
            marks.append(line(edge, window, ink, width=1, uid=f"contour {p * 100:.0f}"))
            # On the line itself, and staggered, since contours run close together.
            named = line_label(number(p), edge, window, ink, along=1.08 - 0.6 * abs(p - 0.5))
            marks += [name | {"textposition": "middle center"} for name in named]
        if self.race.cut:
            edge = _at_probability(weights, self.race.threshold)
            marks.append(line(edge, window, MUTED, dash="dot", uid="threshold"))
            text = f"threshold {number(self.race.threshold)}"
            marks += line_label(text, edge, window, MUTED, along=0.03)
        return marks

    def _softmax_bands(self, weights: Array) -> list[Trace]:
        ctx, window = self.ctx, self.ctx.window
        if not weights.any():
            return []
        cells = zip(winning_polygons(weights, window), ctx.classes, strict=True)
        odds = log_odds(weights, window.grid(_GRID))
        marks = [region(cell, k, alpha=_BAND_ALPHA) for cell, k in cells]
        marks += shading(odds, window, ctx.classes)
        if "contours" in ctx.knobs["layers"]:
            for k, own in zip(ctx.classes, odds.T, strict=True):
                rims = [Field(own, window).contour(math.log(p / (1 - p))) for p in _CONTOURS[2:]]
                marks.append(path(joined(rims), CLASS_INKS[k], width=1, name="contours"))
        return marks

    def _boundary(self, runner: Runner, step: int) -> list[Trace]:
        weights, window, colour = runner.weights(step), self.ctx.window, COLOURS[runner.solver]
        width, dash = (2.5, "solid") if runner is self.race.followed else (1.8, "dash")
        if self.race.two:
            along = 0.85 if runner.solver == "irls" else 0.12
            named = line_label(runner.name, weights, window, colour, along=along)
            if runner.solver == "irls" and (descent := self.race.runners.get("gd")):
                named = [_away_from(descent.weights(step), name) for name in named]
            return [
                line(weights, window, colour, width=width, dash=dash, uid=runner.solver),
                *named,
            ]
        edges = _edges(weights, self.ctx)
        drawn = path(joined(edges), colour, width=width, dash=dash, name=runner.solver)
        if not edges:
            return [drawn]
        # The two solvers' edges often coincide, so they are named on different ones.
        start, end = edges[0 if runner.solver == "irls" else -1]
        side = "top left" if end[1] > start[1] else "top right"
        return [drawn, label(runner.name, (start + end) / 2, colour, side=side, gap=3)]


def _away_from(weights: Array, name: Trace) -> Trace:
    """Put a line's name below it when this other line passes above."""
    g = weights @ (1, name["x"][0], name["y"][0])
    below = {"top left": "bottom right", "top right": "bottom left"}.get(name["textposition"])
    return name | {"textposition": below} if below and np.sign(g) * weights[2] < 0 else name


def _edges(weights: Array, ctx: Context) -> list[list[Array]]:
    """Each edge between two winning regions, once, so that dashes stay dashes."""
    edges = []
    for cell in winning_polygons(weights, ctx.window):
        for start, end in zip(cell, np.roll(cell, -1, axis=0), strict=True):
            if tuple(start) < tuple(end) and ctx.window.holds((start + end) / 2, inset=1e-6):
                edges.append([start, end])
    return edges


def _discs(ctx: Context, weights: Array) -> list[Trace]:
    """Under each point, a disc whose area is its IRLS weight p(1 − p)."""
    rows = sample_rows(ctx, MOST_DISCS)
    X, y, marks = ctx.X[rows], ctx.y[rows], []
    for k, odds in zip(ctx.classes, log_odds(weights, X).T, strict=True):
        size = 76 * np.sqrt(expit(odds) * expit(-odds))[y == k]
        marks.append(dots(X[y == k], faint(CLASS_COLOURS[k], 0.3), size=size, name="IRLS weights"))
    return marks
