"""The line on the plane, with w, the probe's distance and the origin's."""

import numpy as np

from playground import core
from playground._draw import Array, Trace
from playground._draw.lines import segment
from playground._draw.marks import arrow, dots, label, path, towards
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, INK, MUTED, faint
from playground._labs.geometry.model import Setting
from playground._labs.kit import Handle, Layer
from playground._labs.kit.layers import mistakes, side_labels
from playground._labs.kit.surface import Surface

_SQUARE_SHARE = 0.022
_FARTHEST = 20  # spans of the window: a longer line is more than a browser can draw


def layers(now: Setting) -> list[Layer]:
    ctx, surface = now.ctx, Surface(now.ctx, now.call.fit)
    under: list[Layer] = [
        ("regions", surface.regions()),
        ("boundary", [surface.outline()]),
        ("points", ctx.marks),
        ("mistakes", mistakes(ctx, now.wrong)),
        ("region_names", side_labels(ctx, now.weights)),
    ]
    probe = dots(now.probe, size=8, name="probe")
    if now.line is None:
        return [*under, ("probe", [probe, label("x", now.probe, ACCENT, gap=11)])]
    end, shortened = tip(now)
    name = "w (shortened)" if shortened else "w"
    w = [arrow(now.tail, end, uid="w"), label(name, end, gap=11)]
    away = np.copysign(1, now.g) * now.line.normal
    text, side = f"{ctx.notation.g} = 0", towards(-now.line.normal)
    return [
        *under,
        ("origin", _origin(now, now.line)),
        ("w", w),
        ("distance", _distance(now, now.line)),
        ("probe", [probe, label("x", now.probe, ACCENT, side=towards(away), gap=11)]),
        ("region_names", [label(text, grip.at, side=side, gap=9) for grip in _grip(now)]),
    ]


def handles(now: Setting) -> list[Handle]:
    end = tip(now)[0]
    shaft = Handle("shaft", "The arrow w", end, [now.tail, end], ring=False, turns=True, layer="w")
    probe = Handle("probe", "The probe x", now.probe, layer="probe")
    return [probe, Handle("tip", "The tip of w", end, layer="w"), *_grip(now), shaft]


def _grip(now: Setting) -> list[Handle]:
    """The line's handle, towards the end that is farther from the probe."""
    window = now.ctx.window
    ends = segment(now.weights, window)
    if now.line is None or not len(ends):
        return []
    places = np.array([[0.85, 0.15], [0.15, 0.85]]) @ ends
    at = places[np.hypot(*((places - now.probe) / window.span).T).argmax()]
    return [Handle("line", "The line", at, along=ends, turns=not now.ctx.knobs["bias"])]


def tip(now: Setting) -> tuple[Array, bool]:
    """Where the arrow ends, and whether it was cut short to stay in view."""
    window, step = now.ctx.window, now.arrow_scale * now.weights[1:]
    room = 0.47 * window.span - np.sign(step) * (now.tail - window.centre)
    excess = float((np.abs(step) / room).max())
    return now.tail + step / max(excess, 1), excess > 1


def _distance(now: Setting, line: core.Hyperplane) -> list[Trace]:
    window = now.ctx.window
    foot = now.foot(line)
    r = now.distance(line)
    away = np.copysign(1, r) * line.normal
    # A short segment has no room for a label of its own.
    short = np.hypot(*((now.probe - foot) / window.span)) < 0.12
    if not window.holds([foot, now.probe], inset=-_FARTHEST):
        return []
    marks = [path([now.probe, foot], ACCENT, name="distance"), dots(foot, size=9, name="foot")]
    size = _SQUARE_SHARE * window.span[0]
    if window.equal and abs(r) > 2 * size:
        up = np.sign(r) * size * line.normal
        along = np.array([up[1], -up[0]])
        marks.append(path(foot + np.array([up, up + along, along]), ACCENT, width=1.2))
    if short:
        name = f"xₚ, r = {number(r)}"
    else:
        name = "xₚ"
        middle, side = (foot + now.probe) / 2, towards(_turned(line.normal))
        marks.append(label(f"r = {number(r)}", middle, ACCENT, side=side))
    return [*marks, label(name, foot, ACCENT, side=towards(-away), gap=6)]


def _origin(now: Setting, line: core.Hyperplane) -> list[Trace]:
    """A broad band, since w lies along the same line."""
    if not now.ctx.knobs["origin"]:
        return []
    foot = -line.origin_distance * line.normal
    if not now.ctx.window.holds([np.zeros(2), foot], inset=-_FARTHEST):
        return []
    text = f"w₀/‖w‖ = {number(line.origin_distance)}"
    side = towards(-line.normal)
    if line.origin_distance > 0:
        side = towards(_turned(line.normal))
    return [
        path([np.zeros(2), foot], faint(MUTED, 0.35), width=9, name="origin distance"),
        dots((0, 0), INK, size=7),
        label(text, (0, 0), MUTED, side=side, size=13, gap=7),
    ]


def _turned(direction: Array) -> Array:
    return np.array([direction[1], -direction[0]])
