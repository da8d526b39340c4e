"""The Compare lab: several methods on the same points, judged on points that none of them saw."""

from collections.abc import Mapping
from typing import Any

from playground._labs.compare import pins
from playground._labs.compare.cluster import drag_cluster
from playground._labs.compare.model import MOST_FITTED
from playground._labs.compare.story import NAMES, show
from playground._labs.kit import Button, Choice, Lab, Numbers, Picks, Tabs
from playground._labs.kit.learners import ALIASES, LEARNERS, titles
from playground._limits import MAX_CLASSES

_VIEWS = {"loss": "Losses", "equations": "Equations", "curve": "Learning curve"}
_METHODS = titles(LEARNERS)
_HINTS = {
    "loss": "Press Pin, then drag a point about. Which boundary follows it?",
    "equations": "Switch on Fisher and Shared Σ. When are they the very same line?",
    "curve": "Choose the Plenty preset, then Skewed. Which model wins when N is large?",
}


def _hint(knobs: Mapping[str, Any]) -> str:
    return _HINTS[knobs["view"]]


LAB = Lab(
    id="compare",
    title="Compare",
    presets=("far-cluster", "plenty", "skewed", "cigars", "rings", "three"),
    knobs=(
        Tabs("view", "Companion", "loss", options=_VIEWS),
        Picks(
            "methods", "Methods", ("least_squares", "logistic"), options=_METHODS, aliases=ALIASES
        ),
        Choice(
            "focus", "Shade", "least_squares", options=_METHODS, aliases=ALIASES, among="methods"
        ),
        Numbers("pinned", "", (), size=pins.RELEASED_ROW, groups=pins.RELEASED_ROWS),
        Numbers("pinned_points", "", (), size=3, groups=MOST_FITTED + MAX_CLASSES),
        Picks("pinned_methods", "", (), options=_METHODS),
        Button("pin", "Pin", press=pins.pin),
        Button("unpin", "Unpin", press=pins.unpin),
    ),
    names=NAMES,
    show=show,
    drag=drag_cluster,
    hint=_hint,
)
