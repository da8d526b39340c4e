"""Every boundary on the one plane, each with its own dash, colour and name."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.marks import label, path
from playground._draw.palette import faint
from playground._labs.compare.boundary import Boundary
from playground._labs.compare.methods import BY_ID, Trial
from playground._labs.kit import Context
from playground._labs.kit.holdout import held_out_marks
from playground._labs.kit.layers import sample_rows

_SPOTS = 40
_MOST_AVOIDED = 200
_LEGEND_CORNER = (0.62, 0.7)  # named classes are listed above and to the right of here
_LABEL_SHAPE = np.array([0.5, 1.0])  # labels are wide, so room across counts for less


def boundaries(trial: Trial, pinned: dict[str, Boundary]) -> tuple[list[Trace], list[Trace]]:
    """The boundaries with the points on top, and the labels."""
    ctx, about = trial.ctx, trial.X.mean(axis=0)
    marks: list[Trace] = []
    named = []
    for name, entry in trial.entries.items():
        method, curve = entry.method, Boundary.of(entry.fit, about).path(ctx.window)
        # Earlier methods go on top, so that dashes show where they lie along the solid line.
        marks.insert(0, path(curve, method.colour, dash=method.dash, name=name))
        named.append((method.title, method.colour, curve, 14))
    for name, boundary in pinned.items():
        method, curve = BY_ID[name], boundary.path(ctx.window)
        marks.insert(0, path(curve, faint(method.colour, 0.2), width=7, name=f"pinned {name}"))
        text = "pinned" if name in trial.entries else f"{method.title}, pinned"
        named.append((text, method.colour, curve, 12))
    boxes = held_out_marks(ctx, trial.held)
    return [*marks, *ctx.marks, *boxes], _labels(ctx, named)


def _labels(ctx: Context, named: list[tuple[str, str, Array, int]]) -> list[Trace]:
    """Name each curve where it is furthest from the points, other curves and other names."""
    corner, span = ctx.window.at(0, 0), ctx.window.span
    spots = [_spots((curve - corner) / span) for _, _, curve, _ in named]
    points = (ctx.X[sample_rows(ctx, _MOST_AVOIDED)] - corner) / span
    labels, taken = [], np.empty((0, 2))
    for i, (text, colour, _, size) in enumerate(named):
        own = spots[i][(np.abs(spots[i] - (0.5, 0.54)) < (0.44, 0.4)).all(axis=1)]
        if not len(own):
            continue
        others = np.vstack([taken, *spots[:i], *spots[i + 1 :]])
        room = 3 * _room(own, taken, 0.12) + 2 * _room(own, points, 0.1) + _room(own, others, 0.1)
        if any(len(name) > 1 for name in ctx.names):
            room -= (own > _LEGEND_CORNER).all(axis=1)
        best = int((room + 0.01 * own[:, 1]).argmax())
        taken = np.vstack([taken, own[best]])
        side = _clear_side(own[best], spots[i], np.vstack([others, points]))
        labels.append(label(text, corner + span * own[best], colour, side=side, size=size, gap=3))
    return labels


def _spots(curve: Array) -> Array:
    """Places spaced evenly along a path with gaps."""
    steps = np.diff(curve, axis=0)
    real = np.flatnonzero(~np.isnan(steps).any(axis=1) & steps.any(axis=1))
    if not len(real):
        return np.empty((0, 2))
    lengths = np.hypot(*steps[real].T)
    ends = lengths.cumsum()
    wanted = (np.arange(_SPOTS) + 0.5) / _SPOTS * ends[-1]
    piece = np.searchsorted(ends, wanted)
    share = 1 - (ends[piece] - wanted) / lengths[piece]
    return curve[real[piece]] + share[:, None] * steps[real[piece]]


def _room(spots: Array, obstacles: Array, enough: float) -> Array:
    across, up = (np.subtract.outer(spots[:, a], obstacles[:, a]) * _LABEL_SHAPE[a] for a in (0, 1))
    return np.sqrt((across**2 + up**2).min(axis=1, initial=enough**2))


def _clear_side(spot: Array, own: Array, others: Array) -> str:
    sides = ("top right", "top left", "bottom right", "bottom left")
    middles = spot + np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)]) * (0.07, 0.02)
    inside = np.abs(middles[:, 0] - 0.5) < 0.41
    room = 2 * _room(middles, own, 0.03) + _room(middles, others, 0.05) + inside
    return sides[int(room.argmax())]
