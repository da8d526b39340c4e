"""Beside the plane: the projected histograms, J against the angle, or the matrices."""

import numpy as np

from playground._draw import Array, Figure, Trace, tex
from playground._draw.figures import chart
from playground._draw.marks import area, dots, label, path
from playground._draw.numbers import number, tidy
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, INK, MUTED, faint
from playground._draw.window import Window
from playground._labs.fisher.lagrange import has_ellipse
from playground._labs.fisher.model import Scatter, Shadow, degrees

_BINS = 48
_FLOOR = -0.48  # room under the histograms for the means and spreads
_ANGLE_TICKS = {float(angle): f"{angle}°" for angle in range(0, 361, 90)}
_LANDMARKS = {"fisher": "Fisher", "means": "means", "pca": "PCA"}


def _definition(name: str, sums: str, difference: str) -> str:
    return tex.ink("muted", rf"\mathbf{{S}}_{name} = {sums} ({difference})({difference})^{{T}}")


_WITHIN = _definition("W", r"\sum_k \sum_n", r"\mathbf{x}_n - \mathbf{m}_k")
_BETWEEN_MANY = _definition("B", r"\sum_k N_k", r"\mathbf{m}_k - \mathbf{m}")


def companion(shadow: Shadow) -> Figure | list[str]:
    view = shadow.scatter.ctx.knobs["view"]
    if view == "histograms":
        return _histograms(shadow)
    if view == "criterion":
        return _by_angle(shadow)
    if view == "lagrange" and has_ellipse(shadow.scatter):
        return []
    return _matrices(shadow.scatter)


def _histograms(shadow: Shadow) -> Figure:
    """The scale follows the plane's, so that it holds still while the axis turns."""
    ctx = shadow.scatter.ctx
    furthest = max(float(np.abs(places).max()) for places in shadow.places)
    reach = max(0.5 * float(np.hypot(*(shadow.axis * ctx.window.span))), 1.001 * furthest)
    counts = [
        np.bincount(((places / reach + 1) * (_BINS / 2)).astype(np.intp), minlength=_BINS)
        for places in shadow.places
    ]
    edges = np.repeat(np.linspace(-reach, reach, _BINS + 1), 2)
    tallest = np.max(counts)
    marks = []
    for i, k in enumerate(ctx.classes):
        outline = np.column_stack([edges, [0, *np.repeat(counts[i] / tallest, 2).round(4), 0]])
        marks.append(area(outline, faint(CLASS_COLOURS[k], 0.55), uid=f"histogram {k}"))
        marks += _mean_and_spread(shadow, i, reach)
    if shadow.scatter.two:
        cut = float(np.clip(shadow.shift, -2 * reach, 2 * reach))
        marks.append(path([(cut, _FLOOR), (cut, 1.1)], INK, width=1.8, uid="threshold"))
    title = "place along w; a dot at each mean, ± its deviation"
    return chart(marks, Window(-reach, reach, _FLOOR, 1.1), "", title, y_ticks={})


def _mean_and_spread(shadow: Shadow, i: int, reach: float) -> list[Trace]:
    k, mean = shadow.scatter.ctx.classes[i], shadow.means[i]
    spread = float(tidy(shadow.places[i].std(), reach))
    depth = 0.2 if shadow.scatter.two else 0.4
    height = -0.04 - depth * (i + 0.5) / len(shadow.means)
    ends = [(mean - spread, height), (mean + spread, height)]
    marks = [
        path(ends, CLASS_COLOURS[k], width=2.5, uid=f"spread {k}"),
        dots((mean, height), CLASS_INKS[k], size=8, uid=f"mean {k}"),
    ]
    if shadow.scatter.two:
        name = shadow.scatter.ctx.short_name(k)
        text = f"{name}: {number(float(tidy(mean, reach)), 3)} ± {number(spread, 3)}"
        on_the_right = 1 if shadow.sign > 0 else 0
        side, corner = "top right", -reach
        if i == on_the_right:
            side, corner = "top left", reach
        marks.append(label(text, (corner, _FLOOR), CLASS_INKS[k], side=side, size=12, gap=2))
    return marks


def _by_angle(shadow: Shadow) -> Figure:
    scatter = shadow.scatter
    landmarks = np.array([scatter.directions[name] for name in _LANDMARKS])
    turns = np.radians(np.arange(0, 361, 2))
    axes = np.vstack([np.column_stack([np.cos(turns), np.sin(turns)]), landmarks, shadow.axis])
    angles = np.append(np.degrees(turns), [degrees(axis) for axis in axes[len(turns) :]])
    J = scatter.fit.criterion(axes).J
    top = float(J[np.isfinite(J)].max(initial=0)) or 1.0
    points: Array = np.column_stack([angles, np.minimum(J, 1.2 * top)])
    named = points[len(turns) : -1]
    marks = [
        path(points[np.argsort(angles, kind="stable")], width=1.8, uid="J"),
        dots(named, MUTED, size=8, uid="landmarks"),
        dots(points[-1], size=12, name="now"),
        *(label(t, at, MUTED, size=12) for t, at in zip(_LANDMARKS.values(), named, strict=True)),
    ]
    marks.insert(0, path([(angles[-1], 0), points[-1]], faint(ACCENT, 0.5), width=1))
    window = Window(-8, 368, -0.08 * top, 1.25 * top)
    return chart(
        marks, window, "", "J, by the angle of w; w and −w score the same", x_ticks=_ANGLE_TICKS
    )


def _matrices(scatter: Scatter) -> list[str]:
    within = rf"\mathbf{{S}}_W = {tex.matrix(scatter.S_W)}"
    between = rf"\mathbf{{S}}_B = {tex.matrix(scatter.S_B)}"
    if not scatter.two:
        return [rf"{within} \qquad {between}", _WITHIN, _BETWEEN_MANY]
    names = [rf"\mathbf{{m}}_{{{scatter.ctx.class_tex(k)}}}" for k in scatter.ctx.classes]
    first, second = (
        f"{name} = {tex.column(m)}" for name, m in zip(names, scatter.means, strict=True)
    )
    gap = _definition("B", "", f"{names[1]} - {names[0]}")
    return [rf"{first} \qquad {within}", rf"{second} \qquad {between}", _WITHIN, gap]
