"""The hard margin with one multiplier: the shortest w that keeps the nearest two places apart."""

import math
from collections.abc import Iterator

import numpy as np

from playground import core
from playground._draw import Array, Trace, tex
from playground._draw.curves import ellipse
from playground._draw.lines import line, line_label, segment, side
from playground._draw.marks import area, label, path, rings, towards
from playground._draw.numbers import count, is_or_are, number, tidy
from playground._draw.palette import ACCENT, INK, MUTED, faint
from playground._draw.tex import T, W
from playground._draw.window import Window
from playground._labs.kit import Call, Change, Frame, Layer, Line, Script
from playground._labs.kit.calls import weight_expressions, weight_numbers
from playground._labs.kit.lagrange import EXPRESSIONS, SNAP_DEGREES, Lagrange
from playground._labs.kit.layers import mistakes
from playground._labs.kit.surface import Surface
from playground._labs.kit.training import Marked
from playground._labs.kit.working import dot, products
from playground._labs.margin.model import Machine
from playground._labs.margin.plane import BAND, edges

MOST_TILT = 50.0
_A, _B, _C = map(tex.bold, "abc")
_GAP = f"({_B} - {_A})"


class Problem:
    """a and b are the nearest places of the two hulls: each class's support vectors, mixed by α."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.ctx = machine, machine.ctx
        X, alpha, t = self.ctx.X, machine.alpha, machine.t
        a, b = (alpha[t == sign] @ X[t == sign] / alpha[t == sign].sum() for sign in (-1, 1))
        self.a, self.b = tidy([a, b], 1e3 * np.abs(X[machine.support]).max(axis=0))
        self.gap = tidy(self.b - self.a, 1e3 * np.abs(self.b - self.a).max())
        self.best = 2 * self.gap / (self.gap @ self.gap)
        self.along = np.array([-self.best[1], self.best[0]])
        self.w = self.best + math.tan(math.radians(self.ctx.knobs["tilt"])) * self.along
        self.weights = np.append(-dot(self.w, (self.a + self.b) / 2), self.w) + 0.0
        self.call = Call(core.linear_machine, self.weights, classes=self.ctx.pair)
        self.margins = t * self.call.fit.decision_function(X)
        beyond = np.flatnonzero(machine.margins > 1)
        # The one whose constraint stays slack for longest as w slides.
        gaps = np.where(t[beyond, None] > 0, X[beyond] - self.a, self.b - X[beyond])
        lean = np.abs(gaps @ self.along) / (machine.margins[beyond] - 1)
        self.slack = None
        if len(beyond):
            self.slack = int(beyond[lean.argmin()])

    @property
    def wrong(self) -> Marked:
        return self.margins < 0

    @property
    def in_band(self) -> Marked:
        """But not on the wrong side. Only the best w leaves no point in either."""
        return ~self.wrong & (self.margins < 1 - 1e-6)

    def slack_gap(self, c: int) -> Array:
        """Point c's own constraint is w·this ≥ 2, against the other class's place."""
        if self.machine.t[c] > 0:
            return self.ctx.X[c] - self.a
        return self.b - self.ctx.X[c]

    def picture(self) -> Lagrange:
        size = float(np.hypot(*self.best))
        window = Window.around(0.95 * self.best + 1.95 * size * np.array([[-1, -1], [1, 1]]), pad=0)
        tight, circle = np.append(-2, self.gap), ellipse(np.zeros(2), np.eye(2))
        over = line_label("h = 0", tight, window, along=0.9)
        under = [side(tight, window, -1, faint(MUTED, 0.13), uid="barred")]
        over.append(label("h < 0: not allowed", -0.45 * self.best, MUTED, side="bottom center"))
        if self.slack is not None:
            loose = np.append(-2, self.slack_gap(self.slack))
            under.append(line(loose, window, MUTED, width=2, dash="dot", name="slack"))
            over += line_label("c’s constraint", loose, window, MUTED, along=0.7)
        f = f"dashed: f = {number(self.w @ self.w / 2)}"
        return Lagrange(
            window=window,
            at=self.w,
            gradient_f=self.w,
            gradient_h=self.gap,
            constraint=segment(tight, window),
            contours=[share * size * circle for share in (0.33, 0.67, 1, 1.33, 1.67, 2, 2.33)],
            contour_at_w=np.hypot(*self.w) * circle,
            under=under,
            over=[*over, label(f, window.at(0.88, 1), ACCENT, side="bottom left")],
        )


def slide(problem: Problem, to: Array) -> Change:
    along = problem.along
    tilt = math.degrees(math.atan((to - problem.best) @ along / (along @ along)))
    if abs(tilt) < SNAP_DEGREES:
        return Change({"tilt": 0.0})
    return Change({"tilt": min(max(round(tilt, 1), -MOST_TILT), MOST_TILT)})


def frame(problem: Problem) -> Frame:
    picture = problem.picture()
    margin = float(1 / np.hypot(*problem.w))
    if picture.multiplier is None:
        headline = (
            f"The gradients are {number(picture.angle, 3)}° apart. "
            f"a and b are {number(margin)} from the line."
        )
        detail = (
            "A shorter w is a wider band. Slide w along h = 0, which keeps a and b on the edges."
        )
        detail += _intruders(problem)
    else:
        headline = f"The gradients line up, with λ = {number(picture.multiplier)}."
        detail = f"f’s contour only touches h = 0, so {number(margin)} is the widest margin."
        if problem.slack is not None:
            detail += " Point c has room to spare, so its λ is 0."
    statement = (
        rf"\text{{least }} {tex.ink('accent', 'f')} = \tfrac12 \|{W}\|^2"
        rf" \quad \text{{with }} h = {W}{T} {_GAP} - 2 \ge 0"
    )
    return Frame(
        headline,
        detail,
        _layers(problem),
        lines={"problem": [statement], "gradients": picture.gradients(W, f"{_B} - {_A}")},
        panel="lagrange",
        side=picture.figure(),
        handles=[picture.handle],
        numbers={"margin": margin, **picture.numbers, **weight_numbers(problem.weights)},
        script=lambda: _script(problem),
        working=lambda: _working(problem),
    )


def _intruders(problem: Problem) -> str:
    wrong, in_band = int(problem.wrong.sum()), int(problem.in_band.sum())
    faults = []
    if wrong:
        faults.append(
            f"{count(wrong, 'point')} {is_or_are(wrong)} on the wrong side (violet rings)"
        )
    if in_band:
        noun = "other" if wrong else "point"
        faults.append(f"{count(in_band, noun)} {is_or_are(in_band)} inside the band")
    if not faults:
        return ""
    return f" For now, {' and '.join(faults)}."


def _layers(problem: Problem) -> list[Layer]:
    ctx, surface = problem.ctx, Surface(problem.ctx, problem.call.fit)
    places: list[Trace] = [
        path([problem.a, problem.b], INK, width=1.5, dash="dot", name="gap"),
        rings([problem.a, problem.b], INK, size=17, width=1.8, symbol="square"),
    ]
    for name, at, away in (("a", problem.a, -problem.gap), ("b", problem.b, problem.gap)):
        places.append(label(name, at, side=towards(away), size=16, gap=10))
    if problem.slack is not None:
        c = ctx.X[problem.slack]
        places += [rings(c, MUTED, width=1.8), label("c", c, MUTED, size=16, gap=9)]
    return [
        ("band", [area(surface.between(-1, 1), BAND, name="band"), *edges(surface)]),
        ("boundary", [surface.outline()]),
        ("points", ctx.marks),
        ("mistakes", mistakes(ctx, problem.wrong, ACCENT)),
        ("nearest", places),
    ]


def _script(problem: Problem) -> Script:
    lines = [
        f"widest = {problem.machine.call}",
        "mixes = [widest.multipliers * (y == k) for k in widest.classes]",
        "a, b = (mix @ X / mix.sum() for mix in mixes)",
        f"fit = {problem.call}",
        "gradient_f, gradient_h = fit.weights[1:], b - a",
    ]
    numbers = {"margin": "1 / np.hypot(*fit.weights[1:])", **EXPRESSIONS}
    return Script(lines, numbers | weight_expressions(problem.weights))


def _working(problem: Problem) -> Iterator[Line]:
    g, gap, lit = problem.ctx.notation.g, problem.gap, ("band", "boundary", "nearest")
    yield Line(
        "constraint",
        f"a and b are where the two classes' hulls come nearest. {g} must be −1 or less at a and "
        "+1 or more at b. Subtract the two, and w₀ drops out.",
        [
            rf"{_A} = {tex.row(problem.a)} \qquad {_B} = {tex.row(problem.b)}",
            rf"h = {W}{T} {_GAP} - 2 \ge 0 \qquad {_B} - {_A} = {tex.row(gap)}",
        ],
        lit=lit,
    )
    squared = dot(gap, gap)
    multiplier = 2 / squared
    yield Line(
        "multiplier",
        "At the least f, ∇f = λ∇h. Put that into h = 0, and solve for λ.",
        [
            rf"{W} = \lambda {_GAP} \qquad \lambda \|{_B} - {_A}\|^2 = 2",
            rf"\lambda = 2 / {tex.num(squared)} = {tex.num(multiplier)}",
            rf"{W} = {tex.num(multiplier)}\,{tex.row(gap)} = {tex.row(problem.best)}",
        ],
        lit=lit,
    )
    if problem.slack is not None:
        between = f"{_B} - {_C}"
        if problem.machine.t[problem.slack] > 0:
            between = f"{_C} - {_A}"
        yield Line(
            "slack",
            "Point c has a constraint too, but at the best w it holds with room to spare. Since "
            "λh = 0 for each constraint, its λ is 0: it has no say.",
            [
                rf"{W}{T} ({between}) = {products(problem.best, problem.slack_gap(problem.slack))}",
                r"> 2 \;\Rightarrow\; \lambda_c = 0",
            ],
            lit=lit,
        )
