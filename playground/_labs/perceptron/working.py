"""Who is misclassified, what the next update does, and why the run ends."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from playground import core
from playground._draw import Array, Figure, Trace, tex
from playground._draw.figures import chart
from playground._draw.lines import line, line_label
from playground._draw.marks import dots, label, path, texts
from playground._draw.numbers import count, number
from playground._draw.palette import ACCENT, INK, MUTED
from playground._draw.tex import TILDE_W, TILDE_X, T
from playground._draw.window import Window
from playground._labs.kit import Line
from playground._labs.kit.layers import mistakes
from playground._labs.kit.working import MOST_ROWS, Column, added, dot, point_table, spot
from playground._labs.perceptron.model import Run
from playground._labs.perceptron.words import condition, update_sum

_MOST_LABELLED = 60
_OVER_MISTAKES = r"\textstyle\sum_{\text{wrong}}"
_STAR = r"\mathbf{w}^{*}"


class Working:
    def __init__(self, run: Run) -> None:
        self.run, self.ctx, self.g = run, run.ctx, run.ctx.notation.g

    def lines(self, step: int) -> Iterator[Line]:
        yield from (self._scores(step), self._mistakes(step))
        if step < self.run.last:
            yield from (self._update(step), self._batch(step))
        yield from self._ending(step)

    def _scores(self, step: int) -> Line:
        run, ctx, g = self.run, self.ctx, self.g
        margins = run.margins(step)
        negative, positive = ctx.pair
        table = point_table(
            ctx,
            Column("x̃", run.inputs),
            Column("t", run.targets),
            Column(g, run.targets * margins),
            Column(f"t·{g}", margins),
        )
        weights = tex.row(run.history[step])
        values = [number(margin, 2) for margin in margins[:_MOST_LABELLED]]
        if len(values) <= MOST_ROWS:
            values = [f"point {n + 1}: {text}" for n, text in zip(ctx.rows, values, strict=True)]
        tilde = "A tilde adds the bias: w̃ = (w₀, w₁, w₂) and x̃ = (1, x₁, x₂)."
        if not ctx.knobs["bias"]:
            tilde = "With Bias off, w̃ = (0, w₁, w₂) and x̃ = (0, x₁, x₂)."
        labelled = "each point"
        if len(values) < len(margins):
            labelled = f"the first {len(values)} points"
        return Line(
            "scores",
            f"{tilde} "
            f"The target t is +1 for class {ctx.names[positive]} and −1 for class "
            f"{ctx.names[negative]}. So t·{g} is positive on a point's own side. "
            f"It stands beside {labelled}. Who is wrong?",
            [
                rf"{g}_n = {TILDE_W}{T} {TILDE_X}_n \qquad {TILDE_W} = {weights}",
                table,
            ],
            lit=("boundary",),
            marks=[texts(values, ctx.X[: len(values)], INK, side="top right", size=12, gap=5)],
        )

    def _mistakes(self, step: int) -> Line:
        run, wrong = self.run, self.run.wrong(step)
        numbers = [str(n + 1) for n in self.ctx.rows[wrong][:MOST_ROWS]]
        which = ", ".join(numbers)
        if wrong.sum() > MOST_ROWS:
            which += ", …"
        if not numbers and step == 0:
            said = "No point is wrong, so there is no update to work."
        elif not numbers:
            said = "No point is wrong. Step back through the run to see an update worked."
        elif len(numbers) == 1:
            said = f"Point {which} is wrong."
        else:
            said = f"Points {which} are wrong."
        costs = 0.0 - run.margins(step)[wrong]
        return Line(
            "mistakes",
            f"{said} The criterion adds up how wrong they are.",
            [
                rf"\text{{wrong when }}\ {condition(run)}",
                rf"E = -{_OVER_MISTAKES} t_n\, {self.g}_n",
                f"= {added(costs)}",
            ],
            lit=("regions", "boundary", "region_names"),
            marks=mistakes(self.ctx, wrong, ACCENT),
        )

    def _moved_to(self, weights: Array, name: str) -> list[Trace]:
        window = self.ctx.window
        drawn = line(weights, window, ACCENT, dash="dash", name=name)
        return [drawn, *line_label(name, weights, window, ACCENT, along=0.2)]

    def _update(self, step: int) -> Line:
        run, n = self.run, int(self.run.fit.visited[step])
        point = f"point {self.ctx.rows[n] + 1}"
        effect = f"Adding it raises its own t·{self.g}."
        if not run.inputs[n].any():
            effect = "It is all zeros, so adding it changes nothing."
        return Line(
            "update",
            f"Going round the points, the next mistake is {point}. {effect}",
            [
                rf"{TILDE_W} \leftarrow {TILDE_W} + \eta\, t_n\, {TILDE_X}_n",
                update_sum(run, step + 1),
            ],
            lit=("boundary",),
            marks=[*spot(point, self.ctx.X[n]), *self._moved_to(run.history[step + 1], "next")],
        )

    def _batch(self, step: int) -> Line:
        run = self.run
        wrong = self.run.wrong(step)
        rate = self.ctx.knobs["rate"]
        total = np.array([dot(part[wrong], 1) for part in run.signed])
        old = run.history[step]
        new = np.array([dot([w, rate], [1, pull]) for w, pull in zip(old, total, strict=True)])
        change = rf"{tex.num(rate)} \cdot {tex.column(total)}"
        return Line(
            "batch",
            "The batch rule would add all the mistakes at once: a step of gradient descent on E.",
            [
                rf"{TILDE_W} \leftarrow {TILDE_W} + \eta {_OVER_MISTAKES} t_n\, {TILDE_X}_n",
                f"{tex.column(old)} + {change} = {tex.column(new)}",
            ],
            lit=("boundary",),
            marks=[*mistakes(self.ctx, wrong, ACCENT), *self._moved_to(new, "batch")],
        )

    @cached_property
    def _separator(self) -> Array | None:
        """The unit w* with the widest margin γ in the augmented space, bias and all."""
        if self.run.separability.kind != "complete":
            return None
        verdict = core.separability(self.run.inputs, self.ctx.y, bias=False)
        if verdict.widest is None or not verdict.margin:
            return None
        return np.where(np.abs(verdict.widest[1:]) < 1e-12, 0.0, verdict.widest[1:])

    def _ending(self, step: int) -> Iterator[Line]:
        run, star = self.run, self._separator
        if star is None or run.has_own_start:
            why = "No weights w* separate these classes, so the run has no bound."
            if star is not None:
                why = "The bound on the number of updates holds from zero weights. Set Start to 0."
            elif run.separability.kind == "complete":
                why = "These points are too far from 0 to work the bound. Turn on Standardise."
            yield Line("separator", why, [rf"t_n\, {_STAR} \cdot {TILDE_X}_n \ge \gamma > 0"])
            return
        lengths, margins = np.hypot.reduce(run.inputs, axis=1), star @ run.signed
        far, near = int(lengths.argmax()), int(margins.argmin())
        R, gamma = lengths[far], margins[near]
        nearest = f"{tex.row(run.signed[:, near] + 0.0)} = {tex.num(gamma)}"
        marks = self._moved_to(star, "w*")
        yield Line(
            "separator",
            "Why does it end? Take a separator w* of length 1, bias included. "
            f"Its least t·{self.g} is γ, at point {self.ctx.rows[near] + 1}. "
            f"The longest x̃ has length R, at point {self.ctx.rows[far] + 1}.",
            [
                f"{_STAR} = {tex.row(star)}",
                rf"\gamma = {_STAR} \cdot t\, {TILDE_X} = {_STAR} \cdot {nearest}",
                rf"R = \|{tex.row(run.inputs[far])}\| = {tex.num(R)}",
            ],
            marks=[*marks, *spot("γ", self.ctx.X[near]), *spot("R", self.ctx.X[far])],
        )
        rate, w = self.ctx.knobs["rate"], run.history[step]
        along, length = tex.num(dot(w, star)), tex.num(float(np.hypot.reduce(w)))
        least, most = tex.num(step * rate * gamma), tex.num(step**0.5 * rate * R)
        yield Line(
            "growth",
            "Each update adds at least ηγ to w̃·w*, and at most η²R² to ‖w̃‖², since it was a "
            f"mistake. So far k = {step}.",
            [
                rf"{TILDE_W} \cdot {_STAR} \ge k \eta \gamma \qquad {along} \ge {least}",
                rf"\|{TILDE_W}\| \le \sqrt{{k}}\, \eta R \qquad {length} \le {most}",
            ],
            lit=("boundary",),
            marks=marks,
            figure=self._race(star, R, gamma, step),
        )
        bound = rf"({tex.num(R)} / {tex.num(gamma)})^2 = {tex.num((R / gamma) ** 2)}"
        took = "took" if run.fit.stop == "converged" else "was stopped after"
        yield Line(
            "bound",
            "But w̃·w* is never more than ‖w̃‖, so the run ends before the line meets the curve. "
            f"This one {took} {count(run.last, 'update')}.",
            [
                r"k \eta \gamma \le \sqrt{k}\, \eta R",
                rf"k \le (R / \gamma)^2 = {bound}",
            ],
            lit=("boundary",),
            marks=marks,
            figure=self._race(star, R, gamma, step, whole=True),
        )

    def _race(self, star: Array, R: float, gamma: float, step: int, whole: bool = False) -> Figure:
        """The two limits, with the run between them; if `whole`, as far as where they meet."""
        history, rate = self.run.history, self.ctx.knobs["rate"]
        end: float = max(self.run.last, 1)
        if whole:
            end = 1.05 * (R / gamma) ** 2
        k = end * np.linspace(0, 1, 30) ** 2
        ceiling, floor = (np.column_stack([k, rate * v]) for v in (R * k**0.5, gamma * k))
        marks = [path(limit, MUTED, width=1.5, dash="dash") for limit in (ceiling, floor)]
        for values, name, colour, side in (
            (np.hypot.reduce(history, axis=1), "‖w̃‖", INK, "top left"),
            (history @ star, "w̃·w*", ACCENT, "bottom left"),
        ):
            walk = np.column_stack([np.arange(len(values)), values])[:: 1 + len(values) // 100]
            marks += [path(walk, colour, width=1.8), dots((step, values[step]), colour, size=8)]
            if not whole:
                marks.append(label(name, walk[-1], colour, side=side, size=12, gap=3))
        marks.append(label("√k ηR", ceiling[18], MUTED, side="top left", size=12, gap=2))
        marks.append(label("kηγ", floor[22], MUTED, side="bottom right", size=12, gap=2))
        top = 1.08 * max(ceiling[-1, 1], floor[-1, 1])
        return chart(
            marks, Window(-0.02 * end, 1.02 * end, -0.05 * top, top), "updates k", whole="x"
        )
