"""The line on the plane, with w, the probe's distance and the origin's."""

import numpy as np

from playground import core
from playground._draw import Array, Trace
from playground._draw.lines import line_label, segment
from playground._draw.marks import arrow, dots, label, path
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, INK, MUTED, faint
from playground._labs.geometry.setting import Setting
from playground._labs.kit import Handle
from playground._labs.kit.layers import half_planes, mistakes, side_labels

_SQUARE_SHARE = 0.022
_FARTHEST = 20  # spans of the window: a longer line is more than a browser can draw


def marks(now: Setting) -> list[Trace]:
    ctx = now.ctx
    under = [*half_planes(ctx, now.weights), *ctx.marks, *mistakes(ctx, now.wrong)]
    probe = [dots(now.probe, size=8, name="probe"), label("x", now.probe, ACCENT, gap=11)]
    if now.line is None:
        return [*under, *side_labels(ctx, now.weights), *probe]
    end, shortened = tip(now)
    return [
        *under,
        *side_labels(ctx, now.weights),
        *(_origin(now, now.line) if ctx.knobs["origin"] else []),
        arrow(now.tail, end, uid="w"),
        label("w (shortened)" if shortened else "w", end, gap=11),
        *_distance(now, now.line),
        *probe,
        *line_label(f"{ctx.notation.g} = 0", now.weights, ctx.window, along=0.97),
    ]


def handles(now: Setting) -> list[Handle]:
    window = now.ctx.window
    found = [Handle("tip", "The tip of w", tip(now)[0])]
    if window.holds(now.probe):
        found.insert(0, Handle("probe", "The probe x", now.probe))
    ends = segment(now.weights, window)
    if now.line is not None and len(ends):
        left, right = np.array(sorted(ends.tolist()))
        found.append(Handle("line", "The line", left + 0.8 * (right - left), along=ends))
    return found


def tip(now: Setting) -> tuple[Array, bool]:
    """Where the arrow ends, and whether it was cut short to stay in view."""
    window, step = now.ctx.window, now.arrow_scale * now.weights[1:]
    room = 0.485 * window.span - np.sign(step) * (now.tail - window.centre)
    excess = float((np.abs(step) / room).max())
    return now.tail + step / max(excess, 1), excess > 1


def _distance(now: Setting, line: core.Hyperplane) -> list[Trace]:
    window, foot, r = now.ctx.window, now.foot(line), now.distance(line)
    if not window.holds([foot, now.probe], inset=-_FARTHEST):
        return []
    found = [path([now.probe, foot], ACCENT, name="distance"), dots(foot, size=9, name="foot")]
    size = _SQUARE_SHARE * window.span[0]
    if window.equal and abs(r) > 2 * size:
        up = np.sign(r) * size * line.normal
        along = np.array([up[1], -up[0]])
        found.append(path(foot + np.array([up, up + along, along]), ACCENT, width=1.2))
    back = -np.copysign(1, r) * line.normal
    return [
        *found,
        label(f"r = {number(r)}", (foot + now.probe) / 2, ACCENT, side=_side(_turned(line.normal))),
        label("xₚ", foot, ACCENT, side=_side(back), gap=5),
    ]


def _origin(now: Setting, line: core.Hyperplane) -> list[Trace]:
    """A broad band, since w lies along the same line."""
    foot = -line.origin_distance * line.normal
    if not now.ctx.window.holds([(0, 0), foot], inset=-_FARTHEST):
        return []
    text, side = f"w₀/‖w‖ = {number(line.origin_distance)}", _side(-_turned(line.normal))
    return [
        path([(0, 0), foot], faint(MUTED, 0.35), width=9, name="origin distance"),
        dots((0, 0), INK, size=7),
        label(text, foot / 3, MUTED, side=side, size=13, gap=7),
    ]


def _turned(direction: Array) -> Array:
    return np.array([direction[1], -direction[0]])


def _side(direction: Array) -> str:
    return f"{'top' if direction[1] > 0 else 'bottom'} {'right' if direction[0] > 0 else 'left'}"
