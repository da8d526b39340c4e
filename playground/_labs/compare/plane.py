"""Every boundary on the one plane, each with its own dash, colour and name."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.marks import label, path
from playground._draw.palette import faint
from playground._labs.compare.model import Trial
from playground._labs.compare.pins import Pins
from playground._labs.kit import Context, Layer
from playground._labs.kit.layers import held_out_marks, mistakes
from playground._labs.kit.learners import LEARNERS
from playground._labs.kit.placer import Placer
from playground._labs.kit.surface import Surface

_TINT = 0.09
_SPOTS = 40
_MOST_AVOIDED = 200
# The legend is above and to the right of these: of named classes, and of lettered ones.
_WIDE_LEGEND, _NARROW_LEGEND = (0.62, 0.7), (0.84, 0.7)
_ROOM_ACROSS = 0.5  # labels are wide, so room across counts for less


def layers(trial: Trial, pinned: Pins, cluster: list[Trace]) -> list[Layer]:
    ctx, focus = trial.ctx, trial.focus
    surfaces = {name: Surface(ctx, entry.fit) for name, entry in trial.entries.items()}
    lines, bands, named = [], [], []
    for name, surface in surfaces.items():
        method = LEARNERS[name]
        lines.append(path(surface.boundary, method.colour, dash=method.dash, name=name))
        named.append((method.title, method.colour, surface.boundary, 14))
    for name, call in pinned.items():
        method, curve = LEARNERS[name], Surface(ctx, call.fit).boundary
        bands.append(path(curve, faint(method.colour, 0.2), width=7, name=f"pinned {name}"))
        text = "pinned"
        if name not in trial.entries:
            text = f"{method.title}, pinned"
        named.append((text, method.colour, curve, 12))
    regions, rings = [], []
    if focus:
        regions = surfaces[focus.method.id].regions(_TINT)
        rings = mistakes(ctx, focus.tally.wrong, focus.method.colour)
    return [
        ("regions", regions),
        ("pinned", bands[::-1]),
        # Earlier methods go on top, so that dashes show where they lie along the solid line.
        ("boundary", lines[::-1]),
        ("points", ctx.marks),
        ("held_out", held_out_marks(ctx, trial.held)),
        ("mistakes", rings),
        ("cluster", cluster),
        *_labels(ctx, named),
    ]


def _labels(ctx: Context, named: list[tuple[str, str, Array, int]]) -> list[Layer]:
    """Name each curve where it is furthest from the points, other curves and other names."""
    placer = Placer(ctx, ctx.window.at(0, 0), _MOST_AVOIDED, _ROOM_ACROSS)
    curves = [_spots(placer.spots(curve)) for _, _, curve, _ in named]
    legend = _NARROW_LEGEND
    if any(len(name) > 1 for name in ctx.names):
        legend = _WIDE_LEGEND
    labels: list[Layer] = []
    for i, (text, colour, _, size) in enumerate(named):
        clear_of_edges = (np.abs(curves[i] - (0.5, 0.54)) < (0.44, 0.4)).all(axis=1)
        spots = curves[i][clear_of_edges]
        if not len(spots):
            continue
        others = np.vstack([placer.taken, *curves[:i], *curves[i + 1 :]])
        room = 3 * placer.room(spots, placer.taken, 0.12)
        room += 2 * placer.room(spots, placer.points, 0.1)
        room += placer.room(spots, others, 0.1)
        room[(spots > legend).all(axis=1)] -= 1
        best = spots[(room + 0.01 * spots[:, 1]).argmax()]
        side = _clear_side(placer, best, curves[i], np.vstack([others, placer.points]))
        mark = label(text, placer.take(best), colour, side=side, size=size, gap=3)
        layer = "pinned" if text.endswith("pinned") else "boundary"
        labels.append((layer, [mark]))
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


def _clear_side(placer: Placer, spot: Array, curve: Array, others: Array) -> str:
    sides = ("top right", "top left", "bottom right", "bottom left")
    middles = spot + np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)]) * (0.07, 0.02)
    inside = np.abs(middles[:, 0] - 0.5) < 0.41
    room = 2 * placer.room(middles, curve, 0.03) + placer.room(middles, others, 0.05)
    room[inside] += 1
    return sides[int(room.argmax())]
