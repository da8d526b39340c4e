"""Logistic regression on the plane: probability bands, each solver's boundary, and layers."""

import numpy as np

from playground import core
from playground._draw import Array, Trace
from playground._draw.lines import line, line_label
from playground._draw.marks import dots, joined, label, path
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, INK, MUTED, faint
from playground._labs.kit import Context, Layer
from playground._labs.kit.layers import side_labels
from playground._labs.kit.surface import BAND_ALPHA, Surface, log_odds, logit, sigmoid
from playground._labs.kit.training import sample_rows
from playground._labs.logistic.model import Race, Runner

COLOURS = {"irls": INK, "gd": ACCENT}
MOST_DISCS = 300
_CONTOURS = (0.1, 0.3, 0.7, 0.9)
_GRID = 48


class Plane:
    def __init__(self, race: Race) -> None:
        self.race, self.ctx = race, race.ctx
        self._backdrops: dict[int, list[Layer]] = {}

    def layers(self, step: int) -> list[Layer]:
        race, ctx = self.race, self.ctx
        reached = min(step, race.followed.last)
        if reached not in self._backdrops:
            self._backdrops[reached] = self._backdrop(race.followed.after(reached).fit)
        layers = [*self._backdrops[reached], ("points", ctx.marks)]
        for runner in race.runners.values():
            for mark in self._boundary(runner, step):
                # With no rival on the stage, a line needs no solver's name.
                if runner is race.followed and "text" not in mark:
                    layers.append(("boundary", [mark]))
                else:
                    layers.append(("rival", [mark]))
        if race.two and ctx.pair == tuple(ctx.classes):
            layers.append(("region_names", side_labels(ctx, race.followed.weights(step))))
        return layers

    def _backdrop(self, model: core.LinearFit) -> list[Layer]:
        surface, wanted = Surface(self.ctx, model, _GRID), self.ctx.knobs["layers"]
        layers: list[Layer] = []
        if self.race.two or model.weights.any():
            regions, contours = [], []
            if not self.race.two:
                regions = surface.regions(BAND_ALPHA)
            if "contours" in wanted:
                contours = self._contours(surface)
            layers += [("regions", regions), ("shading", surface.bands()), ("contours", contours)]
        if self.race.cut:
            edge, window = model.weights - (self.race.cut, 0, 0), self.ctx.window
            text = f"threshold {number(self.race.threshold)}"
            drawn = line(edge, window, MUTED, dash="dot", uid="threshold")
            layers.append(
                ("threshold", [drawn, *line_label(text, edge, window, MUTED, along=0.03)])
            )
        weights = []
        if "weights" in wanted:
            weights = discs(self.ctx, model)
        return [*layers, ("irls_weights", weights)]

    def _contours(self, surface: Surface) -> list[Trace]:
        ctx, window, marks = self.ctx, self.ctx.window, []
        if surface.weights is None or not surface.two:
            for k, odds in zip(ctx.classes, surface.odds, strict=True):
                rims = joined(odds.contour(logit(p)) for p in _CONTOURS[2:])
                marks.append(path(rims, CLASS_INKS[k], width=1, name="contours"))
            return marks
        for p in _CONTOURS:
            if p > 0.5:
                likelier = ctx.classes[1]
            else:
                likelier = ctx.classes[0]
            edge, ink = surface.weights - (logit(p), 0, 0), CLASS_INKS[likelier]
            marks.append(line(edge, window, ink, width=1, uid=f"contour {p * 100:.0f}"))
            # On the line itself, and staggered, since contours run close together.
            named = line_label(number(p), edge, window, ink, along=1.08 - 0.6 * abs(p - 0.5))
            marks += [name | {"textposition": "middle center"} for name in named]
        return marks

    def _boundary(self, runner: Runner, step: int) -> list[Trace]:
        surface = Surface(self.ctx, runner.after(step).fit)
        colour = COLOURS[runner.solver]
        width, dash = 1.8, "dash"
        if runner is self.race.followed:
            width, dash = 2.5, "solid"
        drawn = surface.outline(runner.solver, colour, width, dash)
        if self.race.two:
            along = 0.85 if runner.solver == "irls" else 0.12
            named = line_label(
                runner.name, runner.weights(step), surface.window, colour, along=along
            )
            descent = self.race.runners.get("gd")
            if runner.solver == "irls" and descent:
                named = [_away_from(descent.weights(step), name) for name in named]
            return [drawn, *named]
        if not surface.pieces:
            return [drawn]
        # The two solvers' edges often coincide, so they are named on different ones.
        start, end = surface.pieces[-1]
        if runner.solver == "irls":
            start, end = surface.pieces[0]
        side = "top left" if end[1] > start[1] else "top right"
        return [drawn, label(runner.name, (start + end) / 2, colour, side=side, gap=3)]


def _away_from(weights: Array, name: Trace) -> Trace:
    """Put a line's name below it when this other line passes above."""
    g = weights @ (1, name["x"][0], name["y"][0])
    below = {"top left": "bottom right", "top right": "bottom left"}.get(name["textposition"])
    if below and np.sign(g) * weights[2] < 0:
        return name | {"textposition": below}
    return name


def discs(ctx: Context, model: core.LinearFit) -> list[Trace]:
    """Under each point, a disc whose area is its IRLS weight p(1 − p)."""
    rows = sample_rows(ctx, MOST_DISCS)
    X, y, marks = ctx.X[rows], ctx.y[rows], []
    for k, odds in zip(ctx.classes, log_odds(model.decision_function(X)).T, strict=True):
        size = 76 * np.sqrt(sigmoid(odds) * sigmoid(-odds))[y == k]
        marks.append(dots(X[y == k], faint(CLASS_COLOURS[k], 0.3), size=size, name="IRLS weights"))
    return marks
