"""Beside the plane: curves by step, paths on the loss, the sigmoid, or the confusion matrix."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.curves import Field
from playground._draw.figures import chart
from playground._draw.marks import area, class_dots, dots, label, path
from playground._draw.numbers import percent
from playground._draw.palette import AXIS, CLASS_INKS, MUTED, faint
from playground._draw.window import Window
from playground._labs.kit import LATER, Companion, Table
from playground._labs.kit.surface import log_odds, sigmoid
from playground._labs.kit.training import sample_rows
from playground._labs.logistic.model import Race, Runner
from playground._labs.logistic.plane import COLOURS

MOST_ON_SIGMOID = 100
_REACH = 8
_G = np.linspace(-_REACH, _REACH, 81)
_SIGMOID = [
    path(np.column_stack([_G, sigmoid(_G) * sigmoid(-_G)]), MUTED, width=1.5, dash="dash"),
    path(np.column_stack([_G, sigmoid(_G)]), width=1.5),
    label("slope σ(1 − σ)", (2, 0.11), MUTED, size=12),
]
_HEIGHTS = np.geomspace(0.004, 0.7, 8)  # of the surface's contours, as shares of its whole rise
_FAR = 1e3  # windows away: where a diverging curve is cut off


class _Backdrop(NamedTuple):
    """What is the same in every frame of a chart."""

    window: Window
    ground: list[Trace]
    ghosts: list[Trace]  # each whole curve, faintly
    titles: tuple[str, str]
    curves: list[Array]


class Companions:
    def __init__(self, race: Race) -> None:
        self.race, self.ctx, self.view = race, race.ctx, race.ctx.knobs["view"]

    def at(self, step: int) -> Companion:
        if self.view == "sigmoid":
            return self._sigmoid(step)
        if self.view == "confusion":
            return [self._confusion(step)]
        if self.race.rival is None:
            return LATER
        if self.view == "paths":
            window, ground, ghosts, titles, curves = self._surface
            whole = ""
        else:
            window, ground, ghosts, titles, curves = self._by_step
            whole = "x"
        marks = [*ground, *ghosts]
        for runner, curve in zip(self.race.runners.values(), curves, strict=True):
            colour, so_far = COLOURS[runner.solver], curve[: step + 1]
            side = "bottom right" if runner.solver == "irls" else "top left"
            name = runner.name
            at = np.clip(so_far[-1], window.at(0, 0), window.at(1, 1))
            if (at != so_far[-1]).any():
                name += ": off the chart"
            if len(curve) <= 25:
                dotted = so_far
            else:
                dotted = so_far[:1]
            marks += [
                path(so_far, colour, width=2, name=runner.solver, hover=True),
                dots(dotted, colour, size=6),
                dots(so_far[-1], colour, size=11, uid=f"{runner.solver} now"),
                label(name, at, colour, side=side, size=12),
            ]
        return chart(marks, window, *titles, whole=whole, curves=ghosts)

    @cached_property
    def _by_step(self) -> _Backdrop:
        runners = self.race.runners.values()
        if self.view == "loss":
            title, series = "loss E", [runner.fit.losses for runner in runners]
        else:
            title, series = "‖w‖", [runner.norms for runner in runners]
        highest = max(float(values.max()) for values in series)
        top = min(highest, 4 * float(series[0].max())) or highest or 1.0
        curves = [np.column_stack([np.arange(len(v)), np.minimum(v, _FAR * top)]) for v in series]
        width = max(self.race.last, 1)
        window = Window(-0.02 * width, 1.03 * width, -0.07 * top, 1.08 * top)
        return _Backdrop(window, [], self._ghosts(curves), ("step", title), curves)

    def _ghosts(self, curves: list[Array]) -> list[Trace]:
        colours = (faint(COLOURS[solver], 0.2) for solver in self.race.runners)
        return [path(curve, ink, width=1.2) for curve, ink in zip(curves, colours, strict=True)]

    @cached_property
    def _surface(self) -> _Backdrop:
        """E over the last class's w₁ and w₂, through IRLS's end, with the mean's score held."""
        race, best = self.race, self.race.runners["irls"].fit
        curves = [_slopes(runner) for runner in race.runners.values()]
        furthest = 2.5 * np.abs(curves[0]).max()
        near = curves[1][np.abs(curves[1]).max(axis=1) <= furthest]
        window = Window.around([*curves[0], *near], equal=False, pad=0.4)
        size = 37 if len(race.y) * len(self.ctx.classes) <= 4000 else 21
        grid = window.grid(size)
        trials = np.tile(np.atleast_2d(best.weights), (len(grid), 1, 1))
        trials[:, -1, 0] -= (grid - curves[0][-1]) @ race.X.mean(axis=0)
        trials[:, -1, 1:] = grid
        losses = best.loss_at(trials.reshape(-1, *best.weights.shape))
        field = Field(-losses, window)
        lowest = losses.min()
        marks = []
        for level in lowest + _HEIGHTS * np.ptp(losses):
            marks.append(area(field.above(-level), faint(MUTED, 0.035)))
            marks.append(path(field.contour(-level), AXIS, width=0.8))
        reach = _FAR * window.span
        curves = [np.clip(curve, window.centre - reach, window.centre + reach) for curve in curves]
        whose = ""
        if not race.two:
            whose = f" of class {self.ctx.names[self.ctx.classes[-1]]}"
        titles = ("w₁", f"w₂{whose}, on a slice of E through IRLS's end")
        return _Backdrop(window, marks, self._ghosts(curves), titles, curves)

    def _sigmoid(self, step: int) -> Figure:
        ctx = self.ctx
        race = self.race
        rows = sample_rows(self.ctx, MOST_ON_SIGMOID)
        scores = race.followed.after(step).fit.decision_function(ctx.X[rows])
        g, y = np.clip(log_odds(scores)[:, -1], -_REACH, _REACH), ctx.y[rows]
        places = np.column_stack([g, sigmoid(g)])
        marks = [
            class_dots(
                places[y == k], k, uid=f"on sigmoid {k}", crowd=200, rows=ctx.rows[rows][y == k]
            )
            for k in ctx.classes
        ]
        across = "its log-odds against the rest"
        if race.two:
            across = f"{ctx.notation.g}(x)"
            corner = [(-9, race.threshold), (race.cut, race.threshold), (race.cut, -1)]
            marks.append(path(corner, MUTED, width=1.2, dash="dot"))
            marks.append(label("threshold", (-_REACH, race.threshold), MUTED, size=12, gap=2))
        titles = f"{across}, cut off at ±{_REACH}", f"p(class {ctx.names[ctx.classes[-1]]} | x)"
        window = Window(-_REACH - 0.4, _REACH + 0.4, -0.07, 1.07)
        return chart([*_SIGMOID, *marks], window, *titles, y_ticks={0: "0", 0.5: "0.5", 1: "1"})

    def _confusion(self, step: int) -> Table:
        classes, counts = self.ctx.classes, self.race.confusion(step)
        names = [self.ctx.names[k] for k in classes]
        rows = [
            [f"is {names[i]}", *(f"{n:,}" for n in row), percent(row[i] / row.sum())]
            for i, row in enumerate(counts)
        ]
        guesses = names
        if len(names) <= 3:
            guesses = [f"called {name}" for name in names]
        return Table(["", *guesses, "right"], rows, [CLASS_INKS[k] for k in classes])


def _slopes(runner: Runner) -> Array:
    return runner.history.reshape(runner.last + 1, -1)[:, -2:]
