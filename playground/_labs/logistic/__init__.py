"""The Logistic lab: gradient descent and IRLS race down the same loss."""

from playground._labs.kit import Choice, Lab, Number, Picks, Tabs
from playground._labs.kit.held_line import ends_knob
from playground._labs.logistic.hand import drag
from playground._labs.logistic.hand_charts import STEEPEST
from playground._labs.logistic.story import NAMES, show

_VIEWS = {
    "loss": "Loss",
    "paths": "Paths",
    "norm": "‖w‖",
    "sigmoid": "Sigmoid",
    "confusion": "Errors",
}
_SOLVERS = {"irls": "IRLS", "gd": "Gradient descent"}
_LAYERS = {"contours": "Contours", "weights": "IRLS weights"}
_RATES = (0.001, 0.01, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50)
_PENALTIES = (0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
_LIMITS = (10, 20, 40, 100, 300, 1000)
_SCORING = {"view": ("confusion", "sigmoid")}
_CHARTS = {"costs": "Costs", "slopes": "Slopes", "curvature": "Curvature"}
_BY_HAND = {"line": ("hand",)}

LAB = Lab(
    id="logistic",
    title="Logistic",
    presets=("valley", "blobs", "exponential", "three", "xor", "empty"),
    knobs=(
        Tabs("view", "Companion", "loss", options=_VIEWS),
        Choice("solver", "Follow", "irls", options=_SOLVERS),
        Number("rate", "Rate η", 0.5, low=0.001, high=50, stops=_RATES),
        Number("penalty", "Penalty λ", 0.0, low=0, high=100, stops=_PENALTIES),
        Number(
            "threshold",
            "Threshold",
            0.5,
            low=0.01,
            high=0.99,
            step=0.01,
            when=_SCORING,
            always_acts=True,
        ),
        Picks("layers", "Show", (), options=_LAYERS, more=True),
        Number("limit", "Steps", 40, low=1, high=1000, stops=_LIMITS, more=True),
        Choice("line", "Line", "fit", options={"fit": "Fitted", "hand": "By hand"}, more=True),
        Tabs("chart", "Chart", "costs", options=_CHARTS, when=_BY_HAND),
        Number("steepness", "Steepness ‖w‖", 1.0, low=0.1, high=STEEPEST, step=0.1, when=_BY_HAND),
        ends_knob(when=_BY_HAND),
    ),
    names=NAMES,
    show=show,
    drag=drag,
    hint="Raise the rate until gradient descent overshoots.",
    restarts=True,
    clears=("ends",),
)
