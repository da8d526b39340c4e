"""The Gaussian lab: a density for each class, and the boundary that Bayes' rule makes of them."""

from playground._draw import Array
from playground._labs.gaussian import truth
from playground._labs.gaussian.story import NAMES, show
from playground._labs.kit import (
    Button,
    Change,
    Choice,
    Context,
    Lab,
    Number,
    Numbers,
    Tabs,
    Toggle,
)
from playground._labs.kit.lab import place_handle
from playground._limits import MAX_CLASSES

_VIEWS = {"slice": "Slice", "probe": "Probe", "moments": "μ, Σ", "error": "Error", "surface": "3-D"}
_CURVES = {"posterior": "Posterior", "hills": "Hills", "logs": "Logs"}
_MODES = {"fit": "Fit", "true": "True model", "mixture": "Non-Gaussian"}
_SHAPES = {"full": "Full", "diagonal": "Diagonal", "spherical": "Spherical"}
_HINTS = {
    "fit": "Press Play to give the classes the same spread. What does the boundary do?",
    "true": "Drag a mean or an ellipse by its rings, or type μ and Σ under More.",
    "mixture": "Press Play. Does more data close the gap to the Bayes error?",
}
_DRAWING = {"mode": ("true", "mixture")}
_TRUE = {"mode": ("true",)}
_MOTIONS = {"draws": "More draws", "blend": "Blend Σ"}
_SEEDS = 1000


def _drag(ctx: Context, handle: str, to: Array) -> Change:
    if handle == "probe":
        return place_handle(ctx, handle, to)
    return truth.drag(ctx, handle, to)


def _next_draw(ctx: Context) -> Change:
    return Change({"draw": (ctx.knobs["draw"] + 1) % _SEEDS})


LAB = Lab(
    id="gaussian",
    title="Gaussian",
    presets=("ellipse", "hyperbola", "parabola", "circle", "line", "two-alike"),
    knobs=(
        Tabs("view", "Companion", "slice", options=_VIEWS),
        Choice(
            "surface",
            "Height",
            "density",
            options={"density": "Densities", "posterior": "Posterior"},
            when={"view": ("surface",)},
        ),
        Choice(
            "mode",
            "Mode",
            "fit",
            options=_MODES,
            presets={"mixture": "moons"},
            sets={"view": "error"},
        ),
        Number("prior", "Prior", 0.5, low=0.01, high=0.99, step=0.01, sets={"priors": "set"}),
        Choice("shape", "Covariance", "full", options=_SHAPES),
        Choice("motion", "Play", "draws", options=_MOTIONS, when=_TRUE),
        Toggle("sample", "Sample from the fit", False, when={"mode": ("fit",)}),
        Button(
            "resample",
            "New draw",
            press=_next_draw,
            more=True,
            when={"mode": ("fit",), "sample": (True,)},
        ),
        Button("redraw", "New draw", press=_next_draw, when=_DRAWING),
        Button(
            "reset",
            "Reset the truth",
            press=lambda _: Change({"truth": [], "moments": []}),
            when=_TRUE,
        ),
        Numbers("moments", "μ and Σ", (), size=5, groups=MAX_CLASSES, more=True, when=_TRUE),
        Choice("divisor", "Divide by", "n", options={"n": "Nₖ", "unbiased": "Nₖ − 1"}, more=True),
        Choice(
            "priors",
            "Priors",
            "counts",
            options={"counts": "Class sizes", "equal": "Equal", "set": "Slider"},
            more=True,
        ),
        Toggle("shared", "Fit one shared covariance", False, more=True, when=_DRAWING),
        Choice(
            "curves", "Slice", "posterior", options=_CURVES, more=True, when={"view": ("slice",)}
        ),
        Numbers("probe", "Probe", (), fields=("x₁", "x₂"), more=True),
        Numbers("prior_of", "", (), size=1),
        Numbers("truth", "", (), size=6, groups=MAX_CLASSES),
        Number("draw", "", 4, low=0, high=_SEEDS - 1),
    ),
    names=NAMES,
    show=show,
    drag=_drag,
    hint=lambda knobs: _HINTS[knobs["mode"]],
    opening_step=0,
)
