"""The costly companions: the three schemes side by side, and the score planes."""

import numpy as np

from playground._draw import Array, Figure
from playground._draw.lines import clip, winning_polygons
from playground._draw.numbers import percent
from playground._draw.palette import ACCENT, CLASS_COLOURS, INK
from playground._draw.space import low_space, path3, polygon3
from playground._labs.kit import Table, Unfit
from playground._labs.multiclass.model import Fitted
from playground._labs.multiclass.rule import evaluate
from playground._labs.multiclass.state import State

SCHEME_NAMES = {"rest": "One-vs-rest", "pairs": "One-vs-one", "machine": "Linear machine"}
_NO_PLANES = "One-vs-one has votes, and no plane for a class."


def comparison(shown: Fitted) -> Table:
    rows, chosen = [], shown.ctx.knobs["scheme"]
    for scheme, name in SCHEME_NAMES.items():
        fitted = shown
        try:
            if scheme != chosen:
                fitted = Fitted(shown.ctx, scheme)
        except Unfit as unfit:
            rows.append([name, unfit.headline])
            continue
        state = State(fitted, fitted.moments[-1])
        missed = int(state.wrong.sum()) + state.stranded
        rows.append([name, str(len(fitted.weights)), percent(state.ambiguous), f"{missed:,}"])
    inks = [ACCENT if scheme == chosen else INK for scheme in SCHEME_NAMES]
    return Table(["", "functions", "ambiguous", "points missed"], rows, inks)


def score_planes(state: State) -> Figure | list[Table]:
    """Each class's plane, faint, and solid where it wins: a machine's roof, or above g = 0."""
    ctx, weights, window = state.ctx, state.rule.weights, state.ctx.window
    if state.rule.classes == 2:
        return [Table([], [["Add a third class to see a plane for each."]])]
    if state.rule.scheme == "pairs":
        return [Table([], [[_NO_PLANES], ["Choose Machine or 1 vs rest to see planes."]])]
    # The last frame sets the height, so that the axis stays still during Play.
    heights = evaluate(state.fitted.weights, window.corners)
    high = max(float(np.abs(heights).max()), 1e-100)
    low = -2 * high
    if np.ptp(heights) > 1e-9 * high:
        low = float(heights.min())
    if state.machine:
        winning = winning_polygons(weights, window)
    else:
        winning = [clip(window.corners, [row]) for row in weights]
    marks, creases = [], []
    for row, polygon, k in zip(weights, winning, ctx.classes, strict=False):
        colour, whole = CLASS_COLOURS[k], _lifted(window.corners, row)
        marks.append(polygon3(whole, colour, opacity=0.5 / len(weights), uid=f"plane {k}"))
        if len(polygon) > 2:
            roof = _lifted(polygon, row)
            marks.append(polygon3(roof, colour, opacity=0.8, uid=f"roof {k}"))
            creases.append(np.vstack([roof, roof[:1], np.full(3, np.nan)]))
    marks.append(path3(np.vstack([np.empty((0, 3)), *creases]), width=2, uid="creases"))
    ranges = [window[:2], window[2:], (low, 1.02 * high)]
    return low_space(marks, ranges, [*ctx.axes, ctx.notation.g], eye=(0.85, -2.35, 1.1), aim=-0.22)


def _lifted(polygon: Array, weights: Array) -> Array:
    return np.column_stack([polygon, evaluate(weights[None], polygon)])
