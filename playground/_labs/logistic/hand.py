"""The student's own line, and what it costs each point."""

import numpy as np

from playground import core
from playground._draw import Array, Trace, tex
from playground._draw.marks import arrow, dots, label
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, CLASS_INKS, faint
from playground._labs.kit import Call, Change, Context, Layer, Script, held_line
from playground._labs.kit.calls import weight_expressions, weight_numbers
from playground._labs.kit.surface import Surface, sigmoid
from playground._labs.kit.training import ERRORS, misclassified, sample_rows, signs

MOST_DRAWN = 100
LARGEST_DISC = 9  # the cost past which a disc grows no more
_MOST_LABELLED = 10
_DISC = 46  # pixels across, for a cost of 1
_LONGEST_PUSH = 0.11  # as a share of the window
_FAINTEST_PUSH = 0.1


def _ends(ctx: Context) -> Array:
    ends = held_line.stored_ends(ctx)
    if ends is None:
        return held_line.ends_of(ctx, held_line.between_the_means(ctx))
    return ends


def drag(ctx: Context, handle: str, to: Array) -> Change:
    return held_line.drag(_ends(ctx), ctx.window, handle, to)


class Hand:
    """A point's score is its distance from the line, times the steepness ‖w‖."""

    def __init__(self, ctx: Context) -> None:
        self.ctx, self.ends = ctx, _ends(ctx)
        self.steepness: float = ctx.knobs["steepness"]
        self.signs = signs(ctx.y, ctx.classes[1])
        unit = held_line.line_through(self.ends)
        # The line has no side of its own, so the classes take the sides that cost less.
        if self.signs @ (unit[0] + ctx.X @ unit[1:]) < 0:
            unit = 0.0 - unit
        self.normal, self.weights = unit[1:], self.steepness * unit
        self.call = Call(core.linear_machine, self.weights, classes=ctx.classes)
        self.scores = self.call.fit.decision_function(ctx.X)
        self.distances = self.signs * self.scores / self.steepness  # above 0 on a point's own side
        self.chances = sigmoid(self.signs * self.scores)
        self.costs = np.logaddexp(0, -self.signs * self.scores)
        self.misses = sigmoid(-self.signs * self.scores)  # the size of y − t
        self.loss = float(self.costs.sum())
        self.worst = int(self.distances.argmin())
        self.drawn = np.union1d(sample_rows(ctx, MOST_DRAWN), [self.worst])
        # Of E against the steepness.
        self.slope = float(-self.misses @ self.distances)
        self.curvature = float((self.chances * self.misses) @ self.distances**2)

    def loss_at(self, steepnesses: Array) -> Array:
        return np.logaddexp(0, -np.outer(steepnesses, self.distances)).sum(axis=1)

    def numbers(self) -> dict[str, float]:
        worst = self.worst
        errors = -self.signs * self.misses
        gradient = np.append(errors.sum(), errors @ self.ctx.X)
        return weight_numbers(self.weights) | {
            **{f"gradient{j}": slope for j, slope in enumerate(gradient)},
            "errors": int(misclassified(self.ctx, self.call.fit).sum()),
            "loss": self.loss,
            "likelihood": float(np.exp(-self.loss)),
            "worst_chance": self.chances[worst],
            "worst_cost": self.costs[worst],
            "worst_slope": errors[worst],
            "slope": self.slope,
            "curvature": self.curvature,
        }

    def script(self) -> Script:
        lines = [
            f"fit = {self.call}",
            "signs = np.where(y == fit.classes[1], 1, -1)",
            "margins = signs * fit.decision_function(X)",
            "costs = np.logaddexp(0, -margins)",
            "chances, misses = np.exp(-costs), -np.expm1(-costs)",
            "gradient = -(signs * misses) @ np.column_stack([np.ones(len(X)), X])",
            "distances = margins / np.linalg.norm(fit.weights[1:])",
        ]
        numbers = {
            **{f"gradient{j}": f"gradient[{j}]" for j in range(3)},
            "errors": ERRORS,
            "loss": "costs.sum()",
            "likelihood": "chances.prod()",
            "worst_chance": "chances.min()",
            "worst_cost": "costs.max()",
            "worst_slope": "-(signs * misses)[margins.argmin()]",
            "slope": "-misses @ distances",
            "curvature": "(chances * misses) @ distances**2",
        }
        return Script(lines, numbers | weight_expressions(self.weights))

    def sentences(self) -> tuple[str, str]:
        return (
            f"Your line has a loss of {number(self.loss)}.",
            "A disc's area is that point's cost: −ln of the chance that its own class is given.",
        )

    def posterior(self) -> str:
        terms = tex.combination(self.weights, ("", "x_1", "x_2"))
        return rf"p({self.ctx.class_tex(self.ctx.classes[1])} \mid \mathbf{{x}}) = \sigma({terms})"

    def layers(self) -> list[Layer]:
        ctx, surface = self.ctx, Surface(self.ctx, self.call.fit)
        sizes = _DISC * np.sqrt(np.minimum(self.costs[self.drawn], LARGEST_DISC))
        worst, cost = ctx.X[self.worst], number(self.costs[self.worst], 3)
        return [
            ("shading", surface.bands()),
            ("costs", [dots(ctx.X[self.drawn], faint(ACCENT, 0.2), size=sizes, name="costs")]),
            ("boundary", [surface.outline()]),
            ("pushes", self._pushes()),
            ("points", ctx.marks),
            ("chances", self._chances()),
            ("worst", [label(f"costs {cost}", worst, ACCENT, gap=12)]),
        ]

    def _chances(self) -> list[Trace]:
        if len(self.chances) > _MOST_LABELLED:
            return []
        points = zip(self.ctx.X, self.ctx.y, self.chances, strict=True)
        return [label(number(p, 2), x, CLASS_INKS[k], size=16, gap=9) for x, k, p in points]

    def _pushes(self) -> list[Trace]:
        """Each point would have the line move towards the other class's side."""
        ctx, marks = self.ctx, []
        longest = _LONGEST_PUSH * ctx.window.span.min()
        for n in self.drawn[self.misses[self.drawn] >= _FAINTEST_PUSH]:
            push = -self.signs[n] * self.misses[n] * longest * self.normal
            marks.append(arrow(ctx.X[n], ctx.X[n] + push, CLASS_INKS[ctx.y[n]], width=1.8))
        return marks
