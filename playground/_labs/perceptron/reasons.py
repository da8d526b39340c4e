"""For a stage: why an update helps, and why the run ends."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.curves import ellipse
from playground._draw.lines import clip, line, line_label
from playground._draw.marks import area, arrow, dots, joined, label, path, towards
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, CLASS_COLOURS, CLASS_INKS, MUTED, faint
from playground._labs.kit import Layer, Term
from playground._labs.perceptron.model import Run

LAYERS = (
    Term("addition", "Addition", "The latest mistake as an arrow, added to the old w."),
    Term("separator", "Separator", "With Bias off: a line that gets every point right, and w*."),
    Term("steps", "Possible updates", "With Bias off: what each point would add to w."),
    Term("trail", "Trail", "With Bias off: each update so far, and its reach along w*."),
    Term("wall", "Least reach", "With Bias off: w reaches at least this far along w*."),
    Term("circle", "Greatest length", "With Bias off: w is no longer than this."),
    Term("squeeze", "Room left", "With Bias off: where w could be, if the run went on."),
)
_MOST_ARROWS = 40
_STAR_INK = CLASS_INKS[2]
_UNIT_CIRCLE = ellipse(np.zeros(2), np.eye(2))


def layers(run: Run, step: int, tail: Array, scale: float) -> list[Layer]:
    """The weights are drawn from `tail`, at `scale` times their length."""
    made: list[Layer] = []
    if tail.any() or scale != 1 or run.ctx.knobs["rate"] != 1:
        return made  # the points and the weights would not be on one scale
    if max(run.last, len(run.targets)) > _MOST_ARROWS:
        return made
    if step > 0:
        made.append(("addition", _addition(run, step)))
    # The proof is about all three weights, so the plane can show it only when w₀ stays at 0.
    in_the_plane = not run.ctx.knobs["bias"] and not run.has_own_start
    if in_the_plane and not run.ctx.live:
        made += _proof(run, step)
    return made


def _addition(run: Run, step: int) -> list[Trace]:
    n = run.latest_point(step)
    x, old, new = run.ctx.X[n], run.history[step - 1, 1:], run.history[step, 1:]
    sign = "+"
    if run.targets[n] < 0:
        sign = "−"
    return [
        line(run.history[step - 1], run.ctx.window, MUTED, width=1.5, dash="dash"),
        *line_label("old line", run.history[step - 1], run.ctx.window, MUTED, along=0.05),
        arrow((0, 0), 0.93 * x, ACCENT, width=1.5),
        label("x", x, ACCENT, side=towards(x - new), gap=10),
        arrow((0, 0), old, MUTED),
        label("old w", old, MUTED, side=towards(old - new)),
        arrow(old, new, ACCENT) | {"name": "added"},
        label(f"{sign} x", (old + new) / 2, ACCENT, side=towards(old)),
    ]


def _proof(run: Run, step: int) -> list[Layer]:
    widest, window = run.separability.widest, run.ctx.window
    if widest is None or not run.separability.margin:
        return []
    star = widest[1:]
    gamma = float((widest @ run.signed).min())
    R = float(np.hypot(*run.ctx.X.T).max())
    far = float(window.span.sum()) * star
    separator = [
        line(widest, window, _STAR_INK, width=1.5, dash="dash", name="separator"),
        path([np.zeros(2), far], faint(_STAR_INK, 0.15), width=11),
        arrow((0, 0), star, _STAR_INK, width=2),
        label("along w*", 1.05 * window.right * star, _STAR_INK, side="top left"),
    ]
    tips = run.history[: step + 1, 1:]
    feet = np.outer(tips @ star, star)
    trail = [
        path(joined(np.stack([tips, feet], axis=1)), _STAR_INK, width=1, dash="dot"),
        dots(feet, _STAR_INK, size=7, name="reaches"),
        *(arrow(tips[k], tips[k + 1], ACCENT, width=1.8) for k in range(step)),
    ]
    least, most = step * gamma, R * step**0.5
    beyond = np.array([-least, *star])
    wall = [
        line(beyond, window, _STAR_INK, width=2, name="wall"),
        *line_label(f"kγ = {number(least, 3)}", beyond, window, _STAR_INK, along=0.92),
    ]
    circle = [
        path(most * _UNIT_CIRCLE, ACCENT, width=2, name="circle"),
        label(f"R√k = {number(most, 3)}", (0, -most), ACCENT, side="top center"),
    ]
    circle.insert(0, area(_room(star, gamma, R, step), faint(ACCENT, 0.16), name="room"))
    return [
        ("separator", separator),
        ("steps", _steps(run, star, gamma)),
        ("wall", wall),
        ("circle", circle),
        ("trail", trail),
        ("squeeze", _squeeze(star, gamma, R)),
    ]


def _steps(run: Run, star: Array, gamma: float) -> list[Trace]:
    """Each t·x, in its class's colour. None falls short of γ along w*."""
    least, window = [-gamma, *star], run.ctx.window
    marks = [line(least, window, _STAR_INK, width=2)]
    marks += line_label(f"γ = {number(gamma, 3)}", least, window, _STAR_INK, along=0.92)
    for x, t, k in zip(run.ctx.X, run.targets, run.ctx.y, strict=True):
        if t < 0:
            marks.append(path([x, (0, 0)], CLASS_COLOURS[k], width=1, dash="dot"))
        marks.append(arrow((0, 0), t * x, CLASS_COLOURS[k], width=2) | {"name": "step"})
    return marks


def _room(star: Array, gamma: float, R: float, updates: float) -> Array:
    """Beyond the wall, and inside the circle."""
    return clip(R * updates**0.5 * _UNIT_CIRCLE, [[-updates * gamma, *star]])


def _squeeze(star: Array, gamma: float, R: float) -> list[Trace]:
    """The room at three times on the way to the bound, where it is down to one point."""
    bound, marks = (R / gamma) ** 2, []
    for updates in np.unique(np.floor(bound * np.array([0.5, 0.7, 0.9]) + 1e-9)):
        room = _room(star, gamma, R, updates)
        if len(room):
            marks.append(area(room, faint(ACCENT, 0.2), name="later room"))
            corner = room[room[:, 1].argmin()]
            marks.append(label(f"k = {number(updates)}", corner, ACCENT, side="bottom right"))
    last = bound * gamma * star
    return [*marks, dots(last, name="last room"), label(f"k = {number(bound, 3)}", last, ACCENT)]
