"""From each class's μ and Σ to Bayes' rule at the probe, the discriminants and the softmax."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from playground._draw import Array, Figure, tex
from playground._draw.figures import chart
from playground._draw.marks import area, dots, label, path
from playground._draw.numbers import number, number_or_row, row, tidy
from playground._draw.palette import CLASS_COLOURS, CLASS_INKS, MUTED, faint
from playground._draw.tex import T, X
from playground._draw.window import Window
from playground._labs.gaussian.conic import Conic
from playground._labs.gaussian.parameters import parameter_line
from playground._labs.gaussian.plane import Plane
from playground._labs.gaussian.probe import Probe
from playground._labs.kit import Line, Table
from playground._labs.kit.working import spot, symmetric
from playground.core import GaussianModel

_MU, _SIGMA = r"\boldsymbol{\mu}_k", r"\boldsymbol{\Sigma}_k"
_UPPER = np.triu_indices(2)
_LARGEST_EXPONENT = 30


class Working:
    def __init__(self, probe: Probe, model: GaussianModel, origin: str, method: str = "") -> None:
        """`origin` says where the model's numbers come from, and `method` names a fit."""
        self.method = method
        self.ctx, self.probe, self.model, self.origin = probe.ctx, probe, model, origin
        self.g, self.C = self.ctx.notation.g, self.ctx.notation.tex("C") + "_k"
        self.inverses = [symmetric(-2 * quadratic) for quadratic in model.quadratic]
        self.determinants = np.linalg.det(model.covariances)
        self.log_densities = model.log_density([probe.at])[0]
        self.posteriors = model.predict_proba([probe.at])[0]
        self.scores = self.log_densities + np.log(2 * np.pi * model.priors)
        plane = Plane(self.ctx)
        self.hills = [*plane.ellipses(model), *plane.means(model)]
        self.at = spot("x", probe.at)
        self.boundary = [plane.surface(model).outline("worked")]

    def lines(self) -> Iterator[Line]:
        yield from (self._moments(), self._inverses(), self._densities(), self._bayes())
        yield from (self._discriminants(), self._difference())
        if len(self.ctx.classes) == 2:
            yield self._sigmoid()
        yield from (self._softmax(), parameter_line(self.ctx))

    def _table(self, header: Sequence[str], rows: Iterable[Iterable[float | Array]]) -> Table:
        ctx = self.ctx
        cells = [
            [ctx.names[k], *map(number_or_row, values)]
            for k, values in zip(ctx.classes, rows, strict=True)
        ]
        return Table(["class", *header], cells, [CLASS_INKS[k] for k in ctx.classes])

    def _moments(self) -> Line:
        model = self.model
        rows = (
            [prior, tidy(mean, np.sqrt(spread.diagonal())), *symmetric(spread)[_UPPER]]
            for prior, mean, spread in zip(
                model.priors, model.means, model.covariances, strict=True
            )
        )
        return Line(
            "moments",
            f"Each class has a prior, a mean and a covariance. {self.origin}",
            [
                rf"p({X} \mid {self.C}) = \mathcal{{N}}({X} \mid {_MU}, {_SIGMA})",
                self._table(["prior", "μ", "Σ₁₁", "Σ₁₂", "Σ₂₂"], rows),
            ],
            marks=self.hills,
        )

    def _inverses(self) -> Line:
        swapped = (
            r"\begin{bmatrix}\Sigma_{22} & -\Sigma_{12} \\ -\Sigma_{12} & \Sigma_{11}\end{bmatrix}"
        )
        pairs = zip(self.determinants, self.inverses, strict=True)
        return Line(
            "inverses",
            "The density needs each covariance's determinant and inverse.",
            [
                r"|\boldsymbol{\Sigma}| = \Sigma_{11} \Sigma_{22} - \Sigma_{12}^2",
                rf"\boldsymbol{{\Sigma}}^{{-1}} = \dfrac{{1}}{{|\boldsymbol{{\Sigma}}|}} {swapped}",
                self._table(
                    ["|Σ|", "Σ⁻¹: top left", "off diagonal", "bottom right"],
                    ([size, *inverse[_UPPER]] for size, inverse in pairs),
                ),
            ],
            marks=self.hills,
        )

    def _densities(self) -> Line:
        model, rows = self.model, []
        for mean, inverse, log in zip(model.means, self.inverses, self.log_densities, strict=True):
            gap = tidy(self.probe.at - mean, inverse.diagonal() ** -0.5)
            rows.append([gap, gap @ inverse @ gap, np.exp(log)])
        spokes = [
            path([mean, self.probe.at], CLASS_INKS[k], width=1.5, dash="dot")
            for k, mean in zip(self.ctx.classes, model.means, strict=True)
        ]
        return Line(
            "densities",
            f"At the probe x = {row(self.probe.at)}, Δ is the distance from a mean, counted in "
            "that class's standard deviations.",
            [
                rf"\Delta^2 = ({X} - {_MU}){T} {_SIGMA}^{{-1}} ({X} - {_MU})",
                rf"p({X} \mid {self.C}) = e^{{-\Delta^2 / 2}} \,/\, (2 \pi \sqrt{{|{_SIGMA}|}})",
                self._table(["x − μ", "Δ²", "density"], rows),
            ],
            marks=[*self.hills, *spokes, *self.at],
        )

    def _bayes(self) -> Line:
        return Line(
            "bayes",
            "Bayes' rule weights each density by its prior, and shares out the total.",
            self.probe.bayes_rule(self.model),
            marks=[*self.hills, *self.at],
            figure=self._bars(),
        )

    def _bars(self) -> Figure:
        """Densities share one scale with their products, so that a prior is seen to shrink one."""
        densities = np.exp(self.log_densities - self.log_densities.max())
        groups = [densities, densities * self.model.priors, self.posteriors]
        width = 0.8 / len(densities)
        marks = []
        for group, heights in enumerate(groups):
            for i, (k, top) in enumerate(zip(self.ctx.classes, heights, strict=True)):
                left, right = group - 0.4 + width * (i + np.array([0.06, 0.94]))
                corners = [(left, 0), (left, top), (right, top), (right, 0)]
                marks.append(area(corners, faint(CLASS_COLOURS[k], 0.8), uid=f"bar {group} {k}"))
                if len(heights) <= 3:
                    text = self.ctx.short_name(k)
                    if heights is self.posteriors and top > 0.005:
                        text = number(top, 2)
                    at = (left + right) / 2, top
                    marks.append(label(text, at, CLASS_INKS[k], side="top center", size=12, gap=1))
        names = {0.0: "density", 1.0: "× prior", 2.0: "posterior"}
        return chart(marks, Window(-0.5, 2.5, 0, 1.25), x_ticks=names, y_ticks={})

    def _discriminants(self) -> Line:
        model, rows = self.model, []
        for inverse, w, w0 in zip(self.inverses, model.linear, model.constant, strict=True):
            bends = (0.0 - inverse[_UPPER]) * (0.5, 1, 0.5)
            rows.append([*bends, *tidy(w, np.sqrt(inverse.diagonal())), float(tidy(w0, 1.0))])
        precision = f"{_SIGMA}^{{-1}}"
        quadratic = tex.ink("accent", rf"-\tfrac12 {X}{T} {precision} {X}")
        volume = rf"\tfrac12 \ln {{|{_SIGMA}|}} + \ln p({self.C})"
        return Line(
            "discriminants",
            "Take the logarithm of density × prior, drop the ln 2π that all share, and multiply "
            "out. The first three columns are the quadratic terms.",
            [
                rf"{self.g}_k({X}) = {quadratic} + {X}{T} {precision} {_MU} + w_{{k0}}",
                rf"w_{{k0}} = -\tfrac12 {_MU}{T} {precision} {_MU} - {volume}",
                self._table(["x₁²", "x₁x₂", "x₂²", "x₁", "x₂", "w₀"], rows),
            ],
            marks=self.hills,
        )

    def _pair(self) -> tuple[str, str]:
        against, favoured = (self.ctx.class_tex(self.ctx.classes[i]) for i in self.probe.pair)
        return against, favoured

    def _difference(self) -> Line:
        against, favoured = self._pair()
        conic, g = Conic(self.model, self.probe.pair), self.g
        said = _what_is_left(conic)
        if self.method:
            said += f" This fit is {self.method}."
        quadratic = tex.combination(conic.quadratic, ["x_1^2", "x_1 x_2", "x_2^2"])
        rest = tex.combination([*conic.linear, conic.constant], ["x_1", "x_2", ""])
        plus = "" if conic.linear[0] < 0 else "+"
        return Line(
            "difference",
            f"Subtract one row from the other. {said}",
            [
                rf"{g}({X}) = {g}_{{{favoured}}}({X}) - {g}_{{{against}}}({X})",
                f"= {tex.ink('accent', quadratic)}",
                rf"\quad {plus} {rest}",
            ],
            lit=("shading",),
            marks=[*self.boundary, *self.hills],
        )

    def _sigmoid(self) -> Line:
        against, favoured = self._pair()
        g = self.g
        joint, rival = (rf"p({X}, {name})" for name in (favoured, against))
        odds = float(tidy(self.model.decision_function([self.probe.at])[0], 1.0))
        chance = self.posteriors[1]
        reach = max(6.0, 1.2 * abs(odds))
        scores = np.linspace(-reach, reach, 81)
        curve = path(np.column_stack([scores, (1 + np.tanh(scores / 2)) / 2]), MUTED, width=1.8)
        window = Window(-reach, reach, -0.06, 1.08)
        ticks = {0.0: "0", 0.5: "0.5", 1.0: "1"}
        return Line(
            "sigmoid",
            f"Divide Bayes' rule through by its top. What is left is the sigmoid of {g}.",
            [
                rf"p({favoured} \mid {X}) = \dfrac{{{joint}}}{{{joint} + {rival}}}",
                rf"= \dfrac{{1}}{{1 + {rival} / {joint}}} = \dfrac{{1}}{{1 + e^{{-{g}}}}}",
                rf"{g}({X}) = {tex.num(odds)} \qquad \sigma({g}) = {tex.num(chance)}",
            ],
            lit=("shading",),
            marks=[*self.boundary, *self.at],
            figure=chart([curve, dots((odds, chance), uid="now")], window, g, y_ticks=ticks),
        )

    def _softmax(self) -> Line:
        said = "For any number of classes: score each at the probe, take exp, sum, and share."
        scores = self.scores
        if abs(scores.max()) > _LARGEST_EXPONENT:
            scores = scores - scores.max()
            said += " The largest score is first taken from all, which changes no share."
        powers = np.exp(scores)
        table = self._table(
            ["score", "exp", "share"], zip(scores, powers, self.posteriors, strict=True)
        )
        total = ["sum", "", number(powers.sum()), "1"]
        return Line(
            "softmax",
            said,
            [
                rf"p({self.C} \mid {X}) = e^{{{self.g}_k}} / \textstyle\sum_j e^{{{self.g}_j}}",
                Table(table.header, [*table.rows, total], table.inks),
            ],
            lit=("regions", "shading"),
            marks=[*self.boundary, *self.at],
        )


def _what_is_left(conic: Conic) -> str:
    if conic.quadratic.any():
        return "The covariances differ, so a quadratic term is left. Sharing them would cancel it."
    if conic.kind == "line":
        return "The covariances are equal, so the quadratic terms cancel and a line is left."
    return "The means and covariances are equal, so only the priors are left, and no boundary."
