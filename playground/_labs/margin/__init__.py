"""The Margin lab: of the many lines that separate two classes, the one with the widest band."""

from collections.abc import Mapping
from typing import Any

from playground import core
from playground._draw import Array
from playground._labs.kit import Button, Change, Choice, Context, Lab, Number, Tabs, Toggle
from playground._labs.kit.held_line import ends_knob
from playground._labs.kit.lagrange import HANDLE
from playground._labs.kit.learners import SVM
from playground._labs.kit.training import Training
from playground._labs.margin import hand, lagrange
from playground._labs.margin.companions import DEGREES
from playground._labs.margin.model import Machine
from playground._labs.margin.story import NAMES, show

_VIEWS = {"points": "Points", "errors": "Errors", "lagrange": "Lagrange"}
_KERNELS = {"none": "None", "polynomial": "Polynomial", "gaussian": "Gaussian"}
_SUITED = {"none": "gap", "polynomial": "rings", "gaussian": "moons"}
_PRICES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 100, 1000, 10000)
_WIDTHS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5)
_NOT_LAGRANGE = {"view": ("points", "errors")}
_HINTS = {
    "none": "Drag a point across the band. Then choose Soft, and lower C.",
    "polynomial": "At degree 2, press Lift these points. It fits a flat cut to three features.",
    "gaussian": "Narrow the width. What happens to the boxed points, which the fit never saw?",
}


def _drag(ctx: Context, handle: str, to: Array) -> Change:
    if handle == HANDLE:
        return lagrange.slide(lagrange.Problem(Machine(ctx, None)), to)
    return hand.drag(ctx, handle, to)


def _soften(ctx: Context) -> Change:
    price = 1.0
    if ctx.knobs["slack"] == "soft":
        price = ctx.knobs["C"]
    return Change({"view": "points", "line": "widest", "slack": "soft", "C": price})


def _lift(ctx: Context) -> Change:
    """Lifting shows three of the five features, so take the three that do better."""
    ctx.need_two_classes()
    split = Training(ctx)

    def errors(features: core.FeatureMap) -> int:
        return split.tally(split.call(SVM.using(features=features)).fit).training_errors

    lift = "bowl"
    if errors(core.Product(rescale=True)) < errors(core.Radial(rescale=True)):
        lift = "saddle"
    return Change({"map": lift, "learner": "svm"}, lab="lifting")


def _hint(knobs: Mapping[str, Any]) -> str:
    if knobs["view"] == "lagrange":
        return "Slide w past the best place. Which way does ∇f lean on each side of it?"
    if knobs["line"] == "hand":
        return "Drag the line’s rings to widen the band. Then choose Widest to see the best."
    if knobs["kernel"] == "none" and knobs["slack"] == "soft":
        return "Lower C, and then raise it. How many points does the band take in?"
    return _HINTS[knobs["kernel"]]


LAB = Lab(
    id="margin",
    title="Margin",
    presets=("gap", "seven", "overlap", "rings", "moons", "empty"),
    knobs=(
        Tabs("view", "Companion", "points", options=_VIEWS),
        Choice(
            "line",
            "Line",
            "hand",
            options={"hand": "By hand", "widest": "Widest"},
            when=_NOT_LAGRANGE,
        ),
        Button("soften", "Use a soft margin, with C = 1", press=_soften),
        Choice(
            "slack",
            "Margin",
            "hard",
            options={"hard": "Hard", "soft": "Soft"},
            sets={"line": "widest"},
        ),
        Number("C", "Price C", 1.0, low=1e-6, high=1e6, stops=_PRICES, when={"slack": ("soft",)}),
        Choice(
            "kernel",
            "Kernel",
            "none",
            options=_KERNELS,
            presets=_SUITED,
            sets={"line": "widest", "view": "errors"},
        ),
        Number("degree", "Degree", 2, low=1, high=max(DEGREES), when={"kernel": ("polynomial",)}),
        Number(
            "width",
            "Width s",
            1.0,
            low=1e-3,
            high=1e3,
            stops=_WIDTHS,
            when={"kernel": ("gaussian",)},
        ),
        Button(
            "lift",
            "Lift these points",
            press=_lift,
            when={"kernel": ("polynomial",), "degree": (2,)},
        ),
        Number(
            "tilt",
            "Tilt °",
            30.0,
            low=-lagrange.MOST_TILT,
            high=lagrange.MOST_TILT,
            when={"view": ("lagrange",)},
        ),
        Toggle(
            "hold_out",
            "Hold out points",
            True,
            more=True,
            when={"kernel": ("polynomial", "gaussian")},
        ),
        ends_knob(when=_NOT_LAGRANGE | {"line": ("hand",)}),
    ),
    names=NAMES,
    show=show,
    drag=_drag,
    hint=_hint,
    two_classes=True,
    clears=("ends",),
)
