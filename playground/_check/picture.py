"""A report's two pictures, as small inline SVG: the plane, and how both runs fare step by step.

Whatever belongs to one step carries `data-step`, and is hidden unless that step is shown.
"""

from collections.abc import Sequence

import numpy as np

from playground._check.report import Findings
from playground._check.trial import Array, is_along, is_close
from playground._draw.lines import segment
from playground._draw.numbers import number
from playground._draw.palette import ACCENT, AXIS, CLASS_COLOURS, GRID, INK, MUTED
from playground._draw.window import Window

_SIDE = 360
_CAPTION_HEIGHT = 26
_MOST_POINTS = 400
_CHART_WIDTH, _CHART_HEIGHT = 520, 190
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 440, 26, 166
_OURS = f'fill="none" stroke="{INK}" stroke-width="2.2"'
_YOURS = f'fill="none" stroke="{ACCENT}" stroke-width="2.6" stroke-dasharray="8 6"'


def only_at(step: int, shown: int) -> str:
    return f'data-step="{step}"' + ("" if step == shown else ' style="display:none"')


def _text(x: float, y: float, words: str, anchor: str = "start", colour: str = MUTED) -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}" font-size="13">'
        f"{words}</text>"
    )


def _polyline(pixels: Array, style: str) -> str:
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in pixels)
    return f'<polyline points="{corners}" {style}/>'


def plane(findings: Findings, steps: Sequence[int], shown: int) -> str:
    """Nothing, unless the points have two columns and the numbers are a line."""
    assert findings.shown is not None
    table, method = findings.shown.table, findings.method
    if table.X.shape[1] != 2 or method.line(table, findings.at(shown)[0]) is None:
        return ""
    low, high = table.X.min(axis=0), table.X.max(axis=0)
    spans = np.where(high > low, high - low, 1.0)
    if spans.max() < 5 * spans.min():  # angles stay true, unless the points would be a sliver
        spans[:] = spans.max()
    low, high = (low + high) / 2 - 0.68 * spans, (low + high) / 2 + 0.68 * spans
    window = Window(low[0], high[0], low[1], high[1])

    def pixels(points: Array) -> Array:
        return abs((points - low) / (high - low) - [0, 1]) * _SIDE

    marks = []
    for step in steps:
        yours, ours = findings.at(step)
        lines = [method.line(table, yours), method.line(table, ours)]
        ends = [segment(np.nan_to_num(np.asarray(line)), window) for line in lines]
        drawn = _polyline(pixels(ends[1]), _OURS) + _polyline(pixels(ends[0]), _YOURS)
        caption = _text(_SIDE - 10, _SIDE + 17, _caption(yours, ours, len(ends[0]) > 0), "end")
        marks.append(f"<g {only_at(step, shown)}>{drawn}{caption}</g>")
    every = -(-len(table.X) // _MOST_POINTS)
    for (x, y), k in zip(pixels(table.X[::every]), table.y[::every], strict=True):
        shape = "m0-6l6 10.5h-12z" if k else "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"
        marks.append(f'<path d="M{x:.1f} {y:.1f}{shape}" fill="{CLASS_COLOURS[k]}"/>')
    return (
        f'<svg viewBox="0 0 {_SIDE} {_SIDE + _CAPTION_HEIGHT}" role="img" '
        'aria-label="The points, with your line '
        f'dashed and ours solid" style="flex:0 1 {_SIDE}px;width:{_SIDE}px;max-width:100%;'
        f'height:auto;border:1px solid {GRID};border-radius:10px;background:rgb(248,250,252)">'
        f"{''.join(marks)}</svg>"
    )


def _caption(yours: Array, ours: Array, is_in_view: bool) -> str:
    if not yours.any():
        return "zero weights draw no line"
    if not is_in_view:
        return "your line is out of view"
    if is_close(yours, ours, 1e-3):
        return "the lines coincide"
    if is_along(yours, ours, 1e-3):
        return "the lines coincide; the weights do not"
    if is_along(yours, -ours, 1e-3):
        return "the lines coincide, with their sides swapped"
    return "yours is dashed"


def chart(findings: Findings, steps: Sequence[int], shown: int) -> str:
    assert findings.shown is not None
    method, table = findings.method, findings.shown.table
    both = np.array([findings.at(step) for step in steps])
    yours, ours = (np.nan_to_num(method.measure(table, both[:, k]), nan=np.inf) for k in (0, 1))
    # A run that blows up leaves by the top, so that ours can still be read.
    top = min(max(yours.max(), ours.max()), 3 * ours[np.isfinite(ours)].max(initial=1)) or 1.0
    across = _LEFT + (_RIGHT - _LEFT) * np.array(steps) / steps[-1]

    def heights(values: Array) -> Array:
        return _BOTTOM - (_BOTTOM - _TOP) * np.minimum(values / top, 1.05)

    your_end, our_end = heights(yours)[-1], heights(ours)[-1]
    if abs(your_end - our_end) < 16:
        middle, apart = min((your_end + our_end) / 2, _BOTTOM - 8), 8 - 16 * (your_end <= our_end)
        your_end, our_end = middle + apart, middle - apart
    axes = np.array([[_LEFT, _TOP - 6], [_LEFT, _BOTTOM], [_RIGHT, _BOTTOM]])
    marks = [
        _polyline(axes, f'fill="none" stroke="{AXIS}"'),
        _text(_LEFT, 12, method.measure_name),
        _text(_LEFT - 6, _TOP + 4, number(top, 3), "end"),
        _text(_LEFT - 6, _BOTTOM + 4, "0", "end"),
        _text(_RIGHT, _BOTTOM + 18, f"step {steps[-1]:,}", "end"),
        _polyline(np.column_stack([across, heights(ours)]), _OURS),
        _polyline(np.column_stack([across, heights(yours)]), _YOURS),
        _text(_RIGHT + 9, your_end + 4, "yours", colour=ACCENT),
        _text(_RIGHT + 9, our_end + 4, method.title, colour=INK),
    ]
    for step, x, your_y, our_y in zip(steps, across, heights(yours), heights(ours), strict=True):
        dots = [
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{colour}"/>'
            for y, colour in ((our_y, INK), (your_y, ACCENT))
        ]
        marks.append(f"<g {only_at(step, shown)}>{''.join(dots)}</g>")
    return (
        f'<svg viewBox="0 0 {_CHART_WIDTH} {_CHART_HEIGHT}" role="img" aria-label="The '
        f'{method.measure_name} at each step" style="display:block;width:{_CHART_WIDTH}px;'
        f'max-width:100%;height:auto;margin:10px 0">{"".join(marks)}</svg>'
    )
