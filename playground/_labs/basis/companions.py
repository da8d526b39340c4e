"""Feature space as a flat picture in which the boundary is straight, and the morph into it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.figures import square, unscaled
from playground._draw.lines import line, line_label, sides
from playground._draw.marks import class_dots, joined, path
from playground._draw.palette import MUTED, faint
from playground._draw.window import Window
from playground._labs.basis import bases
from playground._labs.basis.model import Model
from playground._labs.kit.training import sample_rows

MORPH_STEPS = 16
MOST_SHOWN = 1000
_UNIT_SQUARE = Window(-0.12, 1.08, -0.12, 1.08)
_FAR = 20  # windows away; painters misplace anything much further


def _mesh() -> Array:
    """Grid lines, as shares of a window."""
    along = np.linspace(0, 1, 41)
    upright = [np.column_stack([np.full_like(along, at), along]) for at in np.linspace(0, 1, 13)]
    return joined([*upright, *(piece[:, ::-1] for piece in upright)])


_MESH = _mesh()


class _Picture(NamedTuple):
    place: Callable[[Array], Array]  # from inputs to the picture's two coordinates
    window: Window
    axes: tuple[str, str]
    boundary: Array  # g, as a line's weights in those coordinates


def _picture(model: Model) -> _Picture:
    ctx = model.ctx
    phi = model.fit.features
    count = len(model.weights) - 1
    if count > 2:
        return _edge_on(model)

    def place(X: Array) -> Array:
        return np.column_stack([phi(X), np.zeros(len(X))])[:, :2]

    names = [ctx.notation.feature(j + 1) for j in range(count)]
    if ctx.knobs["basis"] in bases.KINDS:
        window = _UNIT_SQUARE
    else:
        # The plane's window sets the range, so that moving a point never moves the axes.
        window = Window.around(place(ctx.window.grid(9)), equal=False, pad=0.05)
        names = [f"{name} = {term}" for name, term in zip(names, phi.names(), strict=True)]
    if count == 1:  # a number line
        window = window._replace(bottom=-1.0, top=1.0)
        return _Picture(place, window, (names[0], ""), np.append(model.weights, 0))
    return _Picture(place, window, (names[0], names[1]), model.weights)


def _edge_on(model: Model) -> _Picture:
    """Look along the separating hyperplane, from where the points are most spread out."""
    fit, slopes, notation = model.fit, model.weights[1:], model.ctx.notation
    length = float(np.linalg.norm(slopes)) or 1.0
    phi = fit.features(model.split.X)
    mean, normal = phi.mean(axis=0), slopes / length
    within = phi - mean - np.outer((phi - mean) @ normal, normal)
    widest = np.linalg.eigh(within.T @ within)[1][:, -1]
    widest *= np.sign(widest[np.abs(widest).argmax()])

    def place(X: Array) -> Array:
        along = (fit.features(X) - mean) @ widest
        return np.column_stack([along, fit.decision_function(X) / length])

    reach = np.maximum(1.15 * np.abs(place(model.split.X)).max(axis=0), 1e-100)
    # Rounded up, so that the axes stay still through small edits.
    across, up = (2 ** (np.ceil(2 * np.log2(reach)) / 2)).tolist()
    axes = ("along the hyperplane", f"distance from it, {notation.g}/‖{notation.a}‖")
    return _Picture(place, Window(-across, across, -up, up), axes, np.array([0.0, 0.0, 1.0]))


class FeatureSpace:
    def __init__(self, model: Model, curve: Array) -> None:
        ctx = self.ctx = model.ctx
        self.picture = _picture(model)
        self.count = len(model.weights) - 1
        shown = sample_rows(ctx, MOST_SHOWN)
        self._members = {k: shown[ctx.y[shown] == k] for k in ctx.pair}
        self._points = {k: self._journey(ctx.X[rows]) for k, rows in self._members.items()}
        self._curve = self._journey(curve)
        mesh: Array = np.empty((0, 2))
        if self.count == 2:  # seen edge-on, the folded mesh is only a tangle
            mesh = ctx.window.at(0, 0) + ctx.window.span * _MESH
        self._mesh = self._journey(mesh)

    def _journey(self, inputs: Array) -> tuple[Array, Array]:
        """Where a path with gaps starts and ends, as shares of each space's window."""
        real, ends = ~np.isnan(inputs[:, 0]), inputs.copy()
        if real.any():
            ends[real] = self.picture.place(inputs[real])
        start, end = (
            np.clip((points - window.at(0, 0)) / window.span, -_FAR, _FAR)
            for points, window in ((inputs, self.ctx.window), (ends, self.picture.window))
        )
        return start, end

    def figure(self, step: int) -> Figure:
        ctx, picture, arrived = self.ctx, self.picture, step == MORPH_STEPS
        share = (1 - np.cos(np.pi * step / MORPH_STEPS)) / 2
        if step:
            window = picture.window
        else:
            window = ctx.window

        def now(journey: tuple[Array, Array]) -> Array:
            return window.at(0, 0) + window.span * ((1 - share) * journey[0] + share * journey[1])

        marks: list[Trace] = [path(now(self._mesh), faint(MUTED, 0.22), width=0.8, uid="mesh")]
        if arrived:
            marks = [*sides(picture.boundary, window, ctx.pair), *marks]
            marks.append(line(picture.boundary, window, name="boundary"))
        else:
            marks.append(path(now(self._curve), uid="curve"))
        for k, rows in self._members.items():
            at = now(self._points[k])
            name = ctx.names[k]
            crowd = len(ctx.y)
            marks.append(
                class_dots(at, k, name=name, uid=f"class {k}", crowd=crowd, rows=ctx.rows[rows])
            )
        if not step:
            return square(marks, window, ctx.axes)
        if not arrived:
            return unscaled(marks, window)
        marks += line_label(f"{ctx.notation.g} = 0", picture.boundary, window, along=0.85)
        return square(marks, window, picture.axes, flat=self.count == 1)
