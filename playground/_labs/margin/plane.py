"""The band on the plane, the points that hold it, and the slack of those inside it."""

import numpy as np

from playground import core
from playground._draw import Array, Trace
from playground._draw.geometry import hull
from playground._draw.lines import line, line_label
from playground._draw.marks import area, arrow, dots, label, path, rings, towards
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, CLASS_COLOURS, INK, MUTED, faint
from playground._labs.kit import Context, Layer
from playground._labs.kit.layers import held_out_marks
from playground._labs.kit.surface import Surface
from playground._labs.margin.model import Machine

BAND = faint(MUTED, 0.13)
MOST_RINGED = 400
_MOST_LABELLED = 5


def edges(surface: Surface, g: float = 1.0) -> list[Trace]:
    return [
        path(surface.level(level), MUTED, width=1.5, dash="dash", name=f"edge {k}")
        for level, k in zip((-g, g), surface.classes, strict=True)
    ]


def layers(machine: Machine, yours: Array | None) -> list[Layer]:
    whole, surface = machine.whole, Surface(machine.whole, machine.fit)
    ringed = len(machine.support) <= MOST_RINGED
    band, slacks, support, earlier = [], [], [], []
    if np.isfinite(machine.fit.margin):
        band = [area(surface.between(-1, 1), BAND, name="band"), *edges(surface)]
        if ringed:
            slacks = _slacks(machine, surface)
    if ringed:
        support = _support(machine)
    if yours is not None:
        earlier = [line(yours, whole.window, MUTED, width=1.5, dash="dot", name="yours")]
        earlier += line_label("yours", yours, whole.window, MUTED, along=0.05)
    return [
        ("regions", surface.regions(0.08)),
        ("band", band),
        ("your_line", earlier),
        ("boundary", [surface.outline()]),
        ("slacks", slacks),
        ("points", whole.marks),
        ("held_out", held_out_marks(whole, machine.split.held)),
        ("support", support),
        *_for_a_stage(machine),
    ]


def _for_a_stage(machine: Machine) -> list[Layer]:
    """The support vectors ringed without their α, and a few of them pushing on the band by it."""
    X, support = machine.ctx.X, machine.support
    if not 0 < len(support) <= MOST_RINGED:
        return []
    touching: Layer = "touching", [rings(X[support], ACCENT, size=22, width=2)]
    if machine.kernel or len(support) > _MOST_LABELLED or not machine.weights[1:].any():
        return [touching]
    w = machine.weights[1:]
    shares = machine.alpha / machine.alpha.max()
    longest = 0.9 * machine.fit.margin**2 * w  # nearly from an edge to the line
    pushes = [arrow(X[i], X[i] - machine.t[i] * shares[i] * longest, ACCENT) for i in support]
    ends = [np.average(X, axis=0, weights=machine.alpha * (machine.t == t)) for t in (-1, 1)]
    spoke = path(ends, INK, width=2, dash="dot", name="spoke")
    return [touching, ("pushes", [spoke, *pushes])]


def _support(machine: Machine) -> list[Trace]:
    """Circles on an edge and diamonds inside the band, with areas that grow with α."""
    X, support = machine.ctx.X, machine.support
    least, more = 15, 19
    if len(support) > 20:
        least, more = 12, 9
    sizes = least + more * np.sqrt(machine.alpha / (machine.alpha.max() or 1.0))
    inside = machine.margins[support] < 1
    on, within = support[~inside], support[inside]
    marks = [
        rings(X[on], ACCENT, size=sizes[on], width=2, name="on an edge"),
        rings(X[within], ACCENT, size=0.75 * sizes[within], symbol="diamond", name="inside"),
    ]
    if len(support) <= _MOST_LABELLED:
        middle = X[support].mean(axis=0)
        for i in support:
            if machine.kernel:
                side = towards(X[i] - middle)
            else:
                side = towards(machine.t[i] * machine.weights[1:])
            text = f"{machine.number(i)}: α = {number(machine.alpha[i], 3)}"
            marks.append(label(text, X[i], ACCENT, side=side, size=13, gap=0.4 * sizes[i]))
    return marks


def _slacks(machine: Machine, surface: Surface) -> list[Trace]:
    """From each point inside the band to the nearest place on its own edge."""
    marks = []
    for sign, k in zip((-1, 1), machine.ctx.pair, strict=True):
        inside = machine.inside[machine.t[machine.inside] == sign]
        starts = machine.ctx.X[inside]
        if machine.kernel is None:
            w = machine.weights[1:] * machine.fit.margin
            ends = starts + np.outer(sign * machine.slacks[inside] * machine.fit.margin, w)
        else:
            edge = surface.level(sign)
            if not len(edge):
                continue
            edge = edge[~np.isnan(edge[:, 0])]
            gaps = np.hypot(starts[:, :1] - edge[:, 0], starts[:, 1:] - edge[:, 1])
            ends = edge[gaps.argmin(axis=1)]
        strokes = np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1)
        marks.append(path(strokes, faint(CLASS_COLOURS[k], 0.8), width=1.6, name=f"slack {k}"))
    return marks


def overlap(ctx: Context) -> list[Layer]:
    """The two classes' hulls, and a place that is in both."""
    marks = []
    for k in ctx.pair:
        rim, colour = hull(ctx.X[ctx.y == k]), CLASS_COLOURS[k]
        marks += [area(rim, faint(colour, 0.14), name=f"hull {k}"), path(rim, colour, width=1.5)]
    shared = []
    at = core.separability(ctx.X, ctx.y).witness
    if at is not None:
        shared = [dots(at, INK, size=13, symbol="x"), label("in both", at, gap=9)]
    return [("hulls", marks), ("points", ctx.marks), ("hulls", shared)]
