"""The probe: a spot where Bayes' rule is worked, and the slice of the plane through it."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.marks import dots, label, path
from playground._draw.numbers import number, row
from playground._draw.palette import ACCENT, CLASS_INKS, faint
from playground._labs.gaussian.model import blends
from playground._labs.kit import Context, Handle, Table
from playground.core import GaussianModel

_SLICE_POINTS = 161


class Probe:
    def __init__(self, ctx: Context, model: GaussianModel) -> None:
        self.ctx, self._means = ctx, model.means
        if ctx.knobs["probe"]:
            self.at = np.array(ctx.knobs["probe"])
        else:
            self.at = self._default()
        # The two classes that the formula and the slice are about; g favours the second.
        self.pair = (0, 1)
        if len(ctx.classes) > 2:
            low, high = sorted(model.decision_function([self.at])[0].argsort()[-2:].tolist())
            self.pair = (high, low)
        view = ctx.knobs["view"]
        if ctx.working:
            view = "probe"
        self.visible = view in ("slice", "probe") or (len(ctx.classes) > 2 and blends(ctx))
        along = None
        if view == "slice":
            points, _ = self.slice()
            along = points[[0, -1]]
        self.handles = []
        if self.visible:
            self.handles.append(Handle("probe", "The probe", self.at, along, layer="probe"))

    def _default(self) -> Array:
        """A short number between the first two means, or beside them if they nearly coincide."""
        span = self.ctx.home.span
        first, second = self._means[:2]
        at = first + 0.4 * (second - first)
        if (np.abs(second - first) < 0.05 * span).all():
            at = at + span * (0.1, 0)
        places = (2 - np.floor(np.log10(span))).astype(int).tolist()
        return np.array([round(x, p) + 0.0 for x, p in zip(at.tolist(), places, strict=True)])

    def slice(self) -> tuple[Array, int]:
        """Points across the window, parallel to the means' gap, and the axis they best follow."""
        window = self.ctx.window
        gap = (self._means[self.pair[1]] - self._means[self.pair[0]]) / window.span
        if np.abs(gap).max() <= 1e-9:
            gap = np.array([1.0, 0.0])
        axis = int(np.abs(gap).argmax())
        low, high = window[2 * axis : 2 * axis + 2]
        along = np.linspace(low, high, _SLICE_POINTS) - self.at[axis]
        direction = gap * window.span
        return self.at + np.outer(along, direction / direction[axis]), axis

    def marks(self) -> list[Trace]:
        if not self.visible:
            return []
        name = label("probe", self.at, ACCENT, side="bottom right", size=13, gap=9)
        spot = dots(self.at, size=6)
        if self.ctx.knobs["view"] != "slice":
            return [spot, name]
        points, _ = self.slice()
        line = path(points[[0, -1]], faint(ACCENT, 0.4), width=1.2, name="slice")
        marks = [line, label("slice", points[20], ACCENT, side="top left", size=13, gap=3)]
        # Of many classes, the sentence speaks of the probe.
        if len(self.ctx.classes) > 2:
            marks.append(name)
        return marks

    def numbers(self, model: GaussianModel) -> dict[str, float]:
        posteriors = model.predict_proba([self.at])[0]
        return {f"posterior_{k}": p for k, p in zip(self.ctx.classes, posteriors, strict=True)}

    def bayes_rule(self, model: GaussianModel) -> list[str | Table]:
        ctx, C = self.ctx, self.ctx.notation.tex("C")
        densities = np.exp(model.log_density([self.at])[0])
        products = densities * model.priors
        columns = zip(densities, model.priors, products, self.numbers(model).values(), strict=True)
        rows = [
            [ctx.names[k], *map(number, cells)]
            for k, cells in zip(ctx.classes, columns, strict=True)
        ]
        total = ["p(x)", "", "", number(products.sum()), "1"]
        if not products.any():
            total = ["p(x)", "too small to write, so the rule is worked in logs"]
        header = [f"x = {row(self.at)}", "density", "× prior", "= product", "posterior"]
        rule = (
            rf"p({C}_k | \mathbf{{x}}) = p(\mathbf{{x}} | {C}_k)\, p({C}_k) \,/\, p(\mathbf{{x}})"
        )
        return [rule, Table(header, [*rows, total], [CLASS_INKS[k] for k in ctx.classes])]
