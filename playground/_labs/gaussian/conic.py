"""The log-odds between two classes, g = xᵀAx + w·x + w₀, and the name of the curve g = 0."""

import numpy as np

from playground._draw import Array, tex
from playground._draw.numbers import tidy
from playground.core import GaussianModel

# Terms are differences of inverses, so they carry more rounding than `tidy` expects of a sum.
_SLACK = 1e3
_DIGITS = 5
KINDS = {
    "line": "a straight line",
    "parabola": "a parabola",
    "circle": "a circle",
    "ellipse": "an ellipse",
    "hyperbola": "a hyperbola",
    "parallel": "two parallel lines",
    "crossing": "two crossing lines",
}


class Conic:
    """g favours the second of `pair`, which indexes the model's classes.

    `kind` is a key of KINDS, "none" if one class wins everywhere, or "tie" if g is always 0.
    """

    def __init__(self, model: GaussianModel, pair: tuple[int, int]) -> None:
        self.pair, both = pair, list(pair)
        # Naming is done between the means and in standard deviations, so units cannot matter.
        self._middle = middle = model.means[both].mean(axis=0)
        self._unit = unit = np.sqrt(model.covariances[both].mean(axis=0).diagonal())
        quadratic, linear, constant = (term[both] for term in model.terms(middle))
        quadratic, linear = quadratic * np.outer(unit, unit), linear * unit
        self._size = size = _SLACK * max(np.abs(quadratic).max(), np.abs(linear).max())
        self._A = tidy(quadratic[1] - quadratic[0], _SLACK * np.abs(quadratic).max())
        self._w = tidy(linear[1] - linear[0], size)
        self._w0 = float(tidy(constant[1] - constant[0], size + np.abs(constant).max()))

        A, w, at = self._A, self._w, middle / unit
        reach = np.abs(A) @ np.abs(at) + np.abs(w) + 1
        self.quadratic = np.array([A[0, 0], 2 * A[0, 1], A[1, 1]]) / (
            unit[[0, 0, 1]] * unit[[0, 1, 1]]
        )
        self.linear = tidy(w - 2 * A @ at, _SLACK * reach) / unit
        constant = self._w0 - w @ at + at @ A @ at
        self.constant = float(tidy(constant, _SLACK * reach @ (np.abs(at) + 1)))
        self.centre, self.radius = middle, 0.0
        self.kind = self._named()

    @property
    def numbers(self) -> dict[str, float]:
        names = ("q11", "q12", "q22", "w1", "w2", "w0")
        return dict(zip(names, [*self.quadratic, *self.linear, self.constant], strict=True))

    def _named(self) -> str:
        if not self._A.any():
            if self._w.any():
                return "line"
            if self._w0:
                return "none"
            return "tie"
        bends, axes = np.linalg.eigh(self._A)
        bends = tidy(bends, _SLACK * np.abs(bends).max())
        slopes = tidy(self._w @ axes, self._size)
        curved = bends != 0
        if slopes[~curved].any():
            return "parabola"
        turn = -slopes[curved] / (2 * bends[curved])
        height = float(tidy(self._w0 + slopes[curved] @ turn / 2, self._size))
        centre = self._middle + self._unit * (axes[:, curved] @ turn)
        self.centre = tidy(centre, _SLACK * self._unit)
        if bends[0] < 0 < bends[1]:
            if height == 0:
                return "crossing"
            return "hyperbola"
        if height * bends.sum() >= 0:
            return "none"
        if not curved.all():
            return "parallel"
        q11, q12, q22 = self.quadratic
        if q12 or tidy(q11 - q22, _SLACK * q11):
            return "ellipse"
        self.radius = float(np.sqrt(-height / q11))
        return "circle"

    def solved(self) -> str:
        """LaTeX for g = 0, solved for a coordinate where it can be, or else the curve's centre."""
        if self.kind in ("line", "parabola") and not self.quadratic[1]:
            for i, other in ((1, 0), (0, 1)):
                if self.linear[i] and not self.quadratic[2 * i]:
                    rest = np.array([self.constant, self.linear[other], self.quadratic[2 * other]])
                    x = f"x_{other + 1}"
                    return f"x_{i + 1} = {_sum(-rest / self.linear[i], ['', x, x + '^2'])}"
        centre = rf"\text{{centre }}\ ({', '.join(tex.num(value) for value in self.centre)})"
        if self.kind == "circle":
            return rf"\text{{radius }}\ {tex.num(self.radius, _DIGITS)}, \quad {centre}"
        if self.kind in ("ellipse", "hyperbola", "crossing"):
            return rf"\text{{{KINDS[self.kind]},}}\ \, {centre}"
        return rf"\text{{{KINDS.get(self.kind, 'none')}}}"


def _sum(weights: Array, terms: list[str]) -> str:
    kept = np.flatnonzero(weights).tolist() or [0]
    return tex.combination(weights[kept], [terms[i] for i in kept], _DIGITS)
