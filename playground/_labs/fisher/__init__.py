"""The Fisher lab: turn an axis until the classes' shadows on it lie furthest apart."""

from collections.abc import Mapping
from typing import Any

from playground._draw import Array
from playground._labs.fisher.lagrange import slide
from playground._labs.fisher.model import Scatter, degrees
from playground._labs.fisher.story import NAMES, show
from playground._labs.kit import Change, Choice, Context, Lab, Number, Numbers, Picks, Tabs
from playground._labs.kit.lagrange import HANDLE

_VIEWS = {
    "histograms": "Histograms",
    "criterion": "J by angle",
    "matrices": "Matrices",
    "lagrange": "Lagrange",
}
_DIRECTIONS = {"fisher": "Fisher", "means": "Means", "pca": "PCA", "hand": "By hand"}
_MOTIONS = {"sweep": "Drop and sweep", "whiten": "Whitening"}
_LAYERS = {"ellipses": "Spreads", "drops": "Drop lines"}
_SWEEPING = {"motion": ("sweep",)}


def _drag(ctx: Context, handle: str, to: Array) -> Change:
    scatter = Scatter(ctx, ctx.X)
    if handle == HANDLE:
        return slide(scatter, to)
    reach = to - scatter.pivot
    if handle in ("axis", "tail"):
        if handle == "tail":
            reach = -reach
        return Change({"direction": "hand", "angle": round(degrees(reach), 1), "shift": []})
    return Change({"shift": [float(reach @ scatter.chosen)]})


def _hint(knobs: Mapping[str, Any]) -> str:
    if knobs["motion"] == "whiten":
        return "Open J by angle, press Play and watch the peak."
    if knobs["view"] == "lagrange":
        return "Choose Means. Which way along the ellipse does ∇f lean?"
    return "Turn the axis by the ring at its tip. Can you part the shadows better?"


LAB = Lab(
    id="fisher",
    title="Fisher",
    presets=("slanted", "eight-points", "three-slants", "overlap", "xor", "empty"),
    knobs=(
        Tabs("view", "Companion", "histograms", options=_VIEWS),
        Choice(
            "direction",
            "Axis",
            "fisher",
            options=_DIRECTIONS,
            when=_SWEEPING,
            sets={"shift": ()},
            to_end=True,
        ),
        Number(
            "angle",
            "Angle °",
            0.0,
            low=0,
            high=360,
            when=_SWEEPING | {"direction": ("hand",)},
            to_end=True,
        ),
        Choice("motion", "Play", "sweep", options=_MOTIONS),
        Picks("layers", "Show", (), options=_LAYERS, more=True),
        Numbers(
            "shift",
            "Threshold",
            (),
            size=1,
            fields=("shift",),
            more=True,
            when=_SWEEPING,
            to_end=True,
        ),
    ),
    names=NAMES,
    show=show,
    drag=_drag,
    hint=_hint,
    restarts=True,
    clears=("shift",),
)
