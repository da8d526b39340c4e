"""The Multiclass lab: dichotomies leave regions ambiguous, and a linear machine does not."""

from collections.abc import Mapping
from math import comb
from typing import Any

from playground._draw import Array
from playground._labs.kit import Change, Choice, Context, Lab, Numbers, Tabs, Toggle
from playground._labs.kit.learners import ALIASES, titles
from playground._labs.multiclass import hand
from playground._labs.multiclass.chord import chord_ends
from playground._labs.multiclass.story import NAMES, fitted_scheme, show
from playground._limits import MAX_CLASSES

_VIEWS = {"probe": "Probe", "compare": "Compare", "chord": "Chord", "planes": "3-D planes"}
_SCHEMES = {"rest": "1 vs rest", "pairs": "1 vs 1", "machine": "Machine"}
_LEARNERS = titles(["squares", "fisher", "logistic", "perceptron", "svm"]) | {
    "logistic": "Logistic regression"
}
_HINTS = {
    "rest": "Choose each Scheme in turn. Which one leaves no hatching?",
    "pairs": "On Pinwheel, turn on Drag the lines. What must they do for the tie to vanish?",
    "machine": "Load Two clumps, then Masked. Can another learner mend either?",
}
_REFIT: dict[str, Any] = {"lines": ()}


def _drag(ctx: Context, handle: str, to: Array) -> Change:
    kind, *indices = handle.split("-")
    if kind == "chord":
        ends = chord_ends(ctx)
        if indices:
            ends[int(indices[0])] = to
        else:
            ends += to - ends[0]
        return Change({"chord": ends.ravel().tolist()})
    if kind == "line":
        row, end = int(indices[0]), None
        if len(indices) > 1:
            end = int(indices[1])
        return hand.drag(ctx, fitted_scheme(ctx).weights, row, end, to)
    return Change({handle: to.tolist()})


def _hint(knobs: Mapping[str, Any]) -> str:
    if knobs["view"] == "chord":
        return "On Machine, put both ends in one region. Can the chord leave it?"
    return _HINTS[knobs["scheme"]]


LAB = Lab(
    id="multiclass",
    title="Multiclass",
    presets=("pinwheel", "three", "four", "five", "two-clumps", "masked"),
    knobs=(
        Tabs("view", "Companion", "probe", options=_VIEWS),
        Choice("scheme", "Scheme", "rest", options=_SCHEMES, sets=_REFIT),
        Choice("learner", "Learner", "squares", options=_LEARNERS, aliases=ALIASES, sets=_REFIT),
        Toggle("drop_last", "Only {K}−1 lines", False, when={"scheme": ["rest"]}),
        Toggle("by_hand", "Drag the lines", False, when={"scheme": ["rest", "pairs"]}, sets=_REFIT),
        Toggle("dashed", "Extend the borders", True, when={"scheme": ["machine"]}),
        Numbers("lines", "", (), size=4, groups=comb(MAX_CLASSES, 2), when={"by_hand": [True]}),
        Numbers("probe", "", ()),
        Numbers("chord", "", (), size=4, when={"view": ["chord"]}),
    ),
    names=NAMES,
    show=show,
    drag=_drag,
    hint=_hint,
)
