"""A tight cluster of one class, which one handle drags as a whole.

It is known by the order of its points and not by where it lies, so it keeps its members however
it is dragged, and a cluster that the user places gets the handle too.
"""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.marks import label, path
from playground._draw.palette import ACCENT, faint
from playground._labs.kit import Change, Context, Handle

_FEWEST = 5
_TIGHTER = 0.6  # its spread, at most, as a share of the rest of its class's
_ANGLES = np.linspace(0, 2 * np.pi, 49)


def _spread(points: Array) -> float:
    return float(np.sqrt(points.var(axis=0).sum()))


def find_cluster(ctx: Context) -> slice | None:
    """The longest run of points of one class, if it is much tighter than the rest of that class."""
    edges = np.flatnonzero(np.diff(ctx.y, prepend=-1, append=-1))
    if len(edges) < 2:
        return None
    longest = int(np.diff(edges).argmax())
    run = slice(*edges[longest : longest + 2].tolist())
    rest = ctx.y == ctx.y[run.start]
    rest[run] = False
    if min(run.stop - run.start, rest.sum()) < _FEWEST:
        return None
    if _spread(ctx.X[run]) < _TIGHTER * _spread(ctx.X[rest]):
        return run
    return None


def drag_cluster(ctx: Context, handle: str, to: Array) -> Change:
    run = find_cluster(ctx)
    if handle != "cluster" or run is None:
        raise LookupError(handle)
    moved = ctx.X.copy()
    moved[run] += to - moved[run].mean(axis=0)
    return Change(moved=moved)


def cluster_handle(ctx: Context, run: slice) -> Handle:
    return Handle(
        "cluster", "The cluster", ctx.X[run].mean(axis=0), _outline(ctx, run)[::2], layer="cluster"
    )


def cluster_marks(ctx: Context, run: slice) -> list[Trace]:
    outline = _outline(ctx, run)
    top = outline[outline[:, 1].argmax()]
    return [
        path(outline, faint(ACCENT, 0.5), width=1.2, name="cluster"),
        label("drag me", top, ACCENT, side="top center", size=13, gap=3),
    ]


def _outline(ctx: Context, run: slice) -> Array:
    centre, span = ctx.X[run].mean(axis=0), ctx.window.span
    reach = span * (np.linalg.norm((ctx.X[run] - centre) / span, axis=1).max() + 0.022)
    return centre + reach * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
