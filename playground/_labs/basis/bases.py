"""Gaussian and sigmoidal bases on the plane: their centres, their width and their contours."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.lines import segment
from playground._draw.marks import dots, joined, label, path
from playground._draw.numbers import number, subscript
from playground._draw.palette import ACCENT, faint
from playground._labs.kit import Change, Context, Handle, Unfit

KINDS = ("gaussian", "sigmoid")
MOST_CENTRES = 12
_BOOK_CENTRES = np.array([[-1.0, -1.0], [0.0, 0.0]])
_LEVELS = (0.2, 0.5, 0.8)
_FEW = 3  # more bases than this get one contour each
_ANGLES = np.linspace(0, 2 * np.pi, 61)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def _unit(ctx: Context) -> float:
    """1 for points of everyday size, and otherwise a power of ten that suits them."""
    if not len(ctx.X):
        return 1.0
    extent = float(np.ptp(ctx.X, axis=0).max())
    if extent < 1e-100 or 0.1 <= extent <= 50:
        return 1.0
    return float(10.0 ** np.round(np.log10(extent / 5)))


def width(ctx: Context) -> float:
    return float(ctx.knobs["width"]) * _unit(ctx)


def centres(ctx: Context) -> Array:
    """Those that were placed; or else Bishop's two, or the class means if his are far away."""
    if ctx.knobs["centres"]:
        return np.reshape(ctx.knobs["centres"], (-1, 2))
    if not len(ctx.X):
        return _BOOK_CENTRES.copy()
    # Centres out of view could not be dragged, unless the view was only zoomed in past them.
    reachable = ctx.home.holds(_BOOK_CENTRES) or (ctx.X.min(axis=0) < 0).all()
    if reachable and _unit(ctx) == 1 and np.abs(ctx.X).max(axis=1).min() < 3:
        return _BOOK_CENTRES.copy()
    return np.array([ctx.X[ctx.y == k].mean(axis=0) for k in ctx.classes])


def _placed(places: Array) -> Change:
    return Change({"centres": places.ravel().tolist()})


def drag_centre(ctx: Context, handle: str, to: Array) -> Change:
    places = centres(ctx)
    held = [known.id for known in handles(ctx)].index(handle)
    places[held] = to
    return _placed(places)


def add_centre(ctx: Context) -> Change:
    """The new centre goes among the points that the others cover least."""
    ctx.need_two_classes()
    places = centres(ctx)
    if len(places) == MOST_CENTRES:
        raise Unfit(f"There can be at most {MOST_CENTRES} centres.", "Drag one, or remove one.")
    gaps = np.linalg.norm(ctx.X[:, None] - places, axis=2).min(axis=1)
    return _placed(np.vstack([places, ctx.X[np.argsort(gaps)[int(0.9 * len(gaps))]]]))


def remove_centre(ctx: Context) -> Change:
    places = centres(ctx)
    if len(places) == 1:
        raise Unfit("The last centre must stay.", "Without it there would be no feature.")
    return _placed(places[:-1])


def reset_centres(_: Context) -> Change:
    return Change({"centres": []})


def handles(ctx: Context) -> list[Handle]:
    return [
        Handle(f"centre{j}", f"Centre {j}", at, layer="bases")
        for j, at in enumerate(centres(ctx), 1)
    ]


def contours(ctx: Context) -> Trace:
    places, s = centres(ctx), width(ctx)
    levels = _LEVELS if len(places) <= _FEW else (0.5,)
    if ctx.knobs["basis"] == "gaussian":
        pieces = [mu + s * np.sqrt(-2 * np.log(p)) * _CIRCLE for mu in places for p in levels]
    else:
        pieces = []
        for j, mu in enumerate(places):
            axis = j % 2  # the sigmoids rise along x₁ and x₂ in turn
            for p in levels:
                bias = -mu[axis] - s * np.log(p / (1 - p))
                pieces.append(segment([bias, *np.eye(2)[axis]], ctx.window))
    return path(joined(pieces), faint(ACCENT, 0.45), width=1, name="contours")


def centre_marks(ctx: Context) -> list[Trace]:
    places = centres(ctx)
    names = [label(f"μ{subscript(j)}", mu, ACCENT, gap=10) for j, mu in enumerate(places, 1)]
    return [dots(places, size=8, name="centres"), *names]


def notes(ctx: Context) -> list[str]:
    if _unit(ctx) == 1:
        return []
    return [f"To suit these points, the width is in units of {number(_unit(ctx))}."]
