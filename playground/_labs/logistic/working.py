"""The likelihood, its gradient, and the next IRLS step as a weighted least-squares fit."""

from collections.abc import Iterator

import numpy as np

from playground._draw import Array, Trace, tex
from playground._draw.lines import line, line_label
from playground._draw.numbers import number, row, tidy
from playground._draw.palette import ACCENT, CLASS_INKS
from playground._draw.tex import TILDE_W, TILDE_X, T
from playground._labs.kit import Line, Table
from playground._labs.kit.surface import sigmoid
from playground._labs.kit.training import signs
from playground._labs.kit.working import (
    Column,
    dot,
    numbered,
    point_table,
    share_of_the_rest,
    spot,
    symmetric,
)
from playground._labs.logistic.hand import Hand
from playground._labs.logistic.model import Race
from playground._labs.logistic.plane import discs

_PHI, _R, _H = r"\boldsymbol{\Phi}", tex.bold("R"), tex.bold("H")
_Y, _TARGETS, _Z = map(tex.bold, "ytz")
# Beyond this, the digits that are shown say nothing of the step.
_WORST_CONDITION = 1e12
_NO_MINIMUM = (
    "E itself has no minimum here: making some points ever surer always lowers it. "
    "Raise Penalty λ to give it one."
)
_PENALISED = np.array([0.0, 1.0, 1.0])


def working(race: Race, step: int) -> Iterator[Line]:
    if race.two:
        return TwoClasses(race, step).lines()
    return _softmax_lines(race, step)


def by_hand(hand: Hand) -> Iterator[Line]:
    columns = Column("score", hand.scores), Column("p", hand.chances)
    yield Line(
        "loss",
        "Each score gives a chance p to the point's own class. The loss adds up −ln p.",
        [
            point_table(hand.ctx, *columns, Column("−ln p", hand.costs, summed=True)),
            rf"E = -\textstyle\sum_n \ln p_n = {tex.num(hand.loss)}",
        ],
        lit=("shading", "boundary", "costs"),
        marks=numbered(hand.ctx),
    )


def _score(race: Race) -> str:
    """Bishop keeps y for the probability here, and calls the score a."""
    if race.ctx.notation.g == "y":
        return "a"
    return race.ctx.notation.g


def _sum(inputs: Array, errors: Array, penalty: Array) -> Array:
    """Near the minimum, whatever is left is the solver's tolerance."""
    return tidy(errors @ inputs + penalty, 1e5 * np.abs(errors) @ np.abs(inputs))


class TwoClasses:
    def __init__(self, race: Race, step: int) -> None:
        self.race = race
        self.ctx = race.ctx
        self.step = min(step, race.followed.last)
        self.w = race.followed.weights(step)
        self.penalty = race.ctx.knobs["penalty"]
        self.inputs = np.column_stack([np.ones(len(race.y)), race.X])
        self.t = (race.y == self.ctx.classes[1]).astype(float)
        self.scores = tidy(self.inputs @ self.w, np.abs(self.inputs) @ np.abs(self.w))
        self.y, self.against = sigmoid(self.scores), sigmoid(-self.scores)
        self.errors = np.where(self.t, -self.against, self.y)
        self.gradient = _sum(self.inputs, self.errors, self.penalty * _PENALISED * self.w)
        self.R = self.y * self.against
        curvature = (self.inputs.T * self.R) @ self.inputs + self.penalty * np.diag(_PENALISED)
        self.H = symmetric(curvature)

    def lines(self) -> Iterator[Line]:
        yield from (self._model(), self._loss(), self._gradient(), self._hessian())
        scale = np.sqrt(self.H.diagonal())
        if scale.all() and np.linalg.cond(self.H / np.outer(scale, scale)) < _WORST_CONDITION:
            move = np.asarray(np.linalg.solve(self.H, self.gradient), dtype=float)
            new = tidy(self.w - move, np.abs(self.w))
            yield from (self._newton(move, new), self._least_squares(new))
        else:
            yield self._no_step()

    def _no_step(self) -> Line:
        remedy = "Go back a few steps, or raise Penalty λ."
        if self.race.unbounded:
            remedy = _NO_MINIMUM
        return Line(
            "newton",
            "H has no inverse that can be trusted: the points that still count lie on one "
            f"line, or none is left in doubt. {remedy}",
            [rf"|{_H}| \approx 0"],
        )

    def _model(self) -> Line:
        a, name = _score(self.race), self.ctx.names[self.ctx.classes[1]]
        followed = self.race.followed
        last = ""
        if self.step == followed.last:
            last = f", the last that {followed.name} takes"
        return Line(
            "model",
            f"At step {self.step:,}{last}, each score becomes y, the probability of class {name}. "
            f"The target t is 1 for class {name}, and otherwise 0. x̃ is (1, x₁, x₂).",
            [
                rf"y_n = \sigma({a}_n) = 1 / (1 + e^{{-{a}_n}})",
                rf"{a}_n = {TILDE_W}{T} {TILDE_X}_n \qquad {TILDE_W} = {tex.row(self.w)}",
                point_table(
                    self.ctx,
                    Column("x̃", self.inputs),
                    Column("t", self.t),
                    Column(a, self.scores),
                    Column("y", self.y),
                ),
            ],
            lit=("shading", "boundary", "region_names"),
            marks=numbered(self.ctx),
        )

    def _loss(self) -> Line:
        costs = np.logaddexp(0, np.where(self.t, -self.scores, self.scores))
        rule = r"E = -\ln L = -\textstyle\sum_n \ln p_n"
        value = tex.num(costs.sum())
        if self.penalty:
            rule += r" + \tfrac{\lambda}{2} \|\mathbf{w}\|^2"
            parts = [costs.sum(), self.penalty / 2 * self.w[1:] @ self.w[1:]]
            value = f"{tex.total(parts)} = {tex.num(sum(parts))}"
        worst = int(costs.argmax())
        return Line(
            "loss",
            "The likelihood L multiplies the probability p that each point gets for its own "
            "class. Its negative logarithm is a sum.",
            [
                r"L = \textstyle\prod_n p_n \qquad p_n = y_n^{t_n} (1 - y_n)^{1 - t_n}",
                point_table(
                    self.ctx, Column("p", np.exp(-costs)), Column("−ln p", costs, summed=True)
                ),
                rule,
                f"= {value}",
            ],
            lit=("shading", "boundary"),
            marks=spot(f"costs {number(costs[worst], 3)}", self.race.X[worst]),
        )

    def _gradient(self) -> Line:
        rule = rf"\nabla E = \textstyle\sum_n (y_n - t_n)\, {TILDE_X}_n"
        if self.penalty:
            rule += r" + \lambda (0, w_1, w_2)"
        else:
            rule += rf" = {_PHI}{T} ({_Y} - {_TARGETS})"
        level = ""
        if self.race.unbounded:
            level = " They never quite balance, since some points split off perfectly."
        elif not self.gradient.any():
            level = " Here they balance."
            if self.step:
                level += " Go to step 0 to see a real step."
        pulls = self.errors[:, None] * self.inputs
        return Line(
            "gradient",
            f"Since σ′ = σ(1 − σ), each point pulls by its error alone. "
            f"Φ has each x̃ as a row.{level}",
            [
                rule,
                point_table(
                    self.ctx, Column("y − t", self.errors), Column("(y − t) x̃", pulls, summed=True)
                ),
                rf"\nabla E = {tex.row(self.gradient)}",
            ],
            marks=numbered(self.ctx),
            lit=("shading", "boundary"),
        )

    def _hessian(self) -> Line:
        rule = rf"{_H} = {_PHI}{T} {_R} {_PHI}"
        if self.penalty:
            rule += r" + \lambda\, \mathrm{diag}(0, 1, 1)"
        else:
            rule += rf" = \textstyle\sum_n R_n\, {TILDE_X}_n {TILDE_X}_n{T}"
        table = point_table(self.ctx, Column("R = y(1 − y)", self.R))
        terms = np.einsum("n,ni,nj->nij", self.R, self.inputs, self.inputs)
        return Line(
            "hessian",
            "The curvature H weights each point by R. Points in doubt, near the line, count most.",
            [rule, table, *share_of_the_rest(terms), f"{_H} = {tex.matrix(self.H)}"],
            lit=("boundary",),
            marks=discs(self.ctx, self.race.followed.after(self.step).fit),
        )

    def _next_line(self, new: Array) -> list[Trace]:
        window = self.ctx.window
        drawn = line(new, window, ACCENT, dash="dash", name="next")
        return [drawn, *line_label("after this step", new, window, ACCENT, along=0.3)]

    def _newton(self, move: Array, new: Array) -> Line:
        race = self.race
        said = "Newton's step goes to the bottom of the bowl that has this slope and curvature."
        if race.unbounded:
            said = f"Newton's step follows this slope and curvature. {_NO_MINIMUM}"
        if race.followed.solver == "gd":
            said += " Gradient descent, which is being followed, takes η ∇E / N instead."
        elif self.step < race.followed.last:
            taken = self.w - race.followed.weights(self.step + 1)
            if np.abs(taken).max() < 0.75 * np.abs(move).max():
                said += " Here E would rise, so IRLS halves it until E falls."
        return Line(
            "newton",
            said,
            [
                rf"{TILDE_W} \leftarrow {TILDE_W} - {_H}^{{-1}} \nabla E",
                f"{tex.column(self.w)} - {tex.column(tidy(move))} = {tex.column(new)}",
            ],
            lit=("boundary",),
            marks=self._next_line(new),
        )

    def _least_squares(self, new: Array) -> Line:
        with np.errstate(over="ignore"):
            # (t − y)/R, with the factor that may vanish cancelled.
            side = signs(self.race.y, self.ctx.classes[1])
            z = self.scores + side * (1 + np.exp(-side * self.scores))
        weighted = self.R * self.scores - self.errors
        right = np.array([dot(column, weighted) for column in self.inputs.T])
        a = _score(self.race)
        return Line(
            "least_squares",
            "The same step is a least-squares fit to the targets z, with the weights R. Both "
            "change with w̃, hence iteratively reweighted least squares.",
            [
                rf"z_n = {a}_n - (y_n - t_n) / R_n",
                point_table(self.ctx, Column("R", self.R), Column("z", z)),
                *share_of_the_rest(weighted[:, None] * self.inputs),
                rf"{_H}\, {TILDE_W}_{{\text{{new}}}} = {_PHI}{T} {_R} {_Z} = {tex.row(right)}",
                rf"{TILDE_W}_{{\text{{new}}}} = {tex.row(new)}",
            ],
            lit=("boundary",),
            marks=self._next_line(new),
        )


def _softmax_lines(race: Race, step: int) -> Iterator[Line]:
    ctx = race.ctx
    a = _score(race)
    weights = race.followed.weights(step)
    inputs = np.column_stack([np.ones(len(race.y)), race.X])
    scores = inputs @ weights.T
    logs = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    targets = (race.y[:, None] == ctx.classes).astype(float)  # one-hot
    names, inks = [ctx.names[k] for k in ctx.classes], [CLASS_INKS[k] for k in ctx.classes]
    first = zip(names, weights, np.exp(logs[0]), strict=True)
    rows = [[name, row(w), number(dot(w, inputs[0])), number(y)] for name, w, y in first]
    yield Line(
        "model",
        "Softmax regression gives each class a score, and shares out their exponentials. "
        "Here it is at one point.",
        [
            rf"y_k = e^{{{a}_k}} / \textstyle\sum_j e^{{{a}_j}}",
            rf"{a}_k = {TILDE_W}_k{T} {TILDE_X} \qquad {TILDE_X} = {tex.row(inputs[0])}",
            Table(["class", "w̃", a, "y"], rows, inks),
        ],
        lit=("regions", "shading", "boundary"),
        marks=spot("x", race.X[0]),
    )
    penalty, slopes = ctx.knobs["penalty"], weights * _PENALISED
    costs = list(0.0 - (logs * targets).sum(axis=0))
    words = "Each point costs −ln of the share of its own class. Add them up, class by class"
    rule = rf"\nabla_k E = \textstyle\sum_n (y_{{nk}} - t_{{nk}})\, {TILDE_X}_n"
    if penalty:
        costs.append(penalty / 2 * (slopes**2).sum())
        words += ", and then the penalty"
        rule += r" + \lambda \mathbf{w}_k"
    yield Line(
        "loss",
        f"{words}.",
        [r"E = -\textstyle\sum_n \ln y_{n, t_n}", f"= {tex.total(costs)} = {tex.num(sum(costs))}"],
        lit=("shading", "boundary"),
    )
    pulls = zip(names, (np.exp(logs) - targets).T, slopes, strict=True)
    rows = [[name, row(_sum(inputs, errors, penalty * w))] for name, errors, w in pulls]
    ending = "With two classes, the Working goes on to an IRLS step."
    if race.unbounded:
        ending = _NO_MINIMUM
    yield Line(
        "gradient",
        "Each class's weights are pulled by its errors, where t is 1 for its own points and "
        f"otherwise 0. {ending}",
        [rule, Table(["class", "∇E"], rows, inks)],
        lit=("shading", "boundary"),
    )
