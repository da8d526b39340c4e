"""The Perceptron lab: one update at a time, to an honest ending."""

from playground._labs.kit import Choice, Lab, Number, Numbers, Tabs, Toggle
from playground._labs.perceptron.model import LONGEST_RUN
from playground._labs.perceptron.plane import drag_start
from playground._labs.perceptron.story import NAMES, show

_VIEWS = {
    "errors": "Errors",
    "criterion": "Criterion",
    "weights": "Weight space",
    "neuron": "Neuron",
}
_LIMITS = (10, 30, 100, 300, 600, LONGEST_RUN)
_TIES = {"wrong": "Wrong", "negative": "Negative", "positive": "Positive"}


LAB = Lab(
    id="perceptron",
    title="Perceptron",
    presets=("blobs", "xor", "rings", "narrow", "and", "empty"),
    knobs=(
        Tabs("view", "Companion", "errors", options=_VIEWS),
        Number(
            "rate", "Rate η", 1.0, low=0.01, high=10, stops=(0.01, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10)
        ),
        Choice("order", "Order", "placed", options={"placed": "As placed", "shuffled": "Shuffled"}),
        Toggle("many", "Many solutions", False),
        Toggle("evidence", "Separable?", False),
        Numbers(
            "start", "Start", (), size=3, fields=("w₀", "w₁", "w₂"), more=True, sets={"arrows": ()}
        ),
        Numbers("arrows", "", (), size=1),
        Number("limit", "Limit", 300, low=1, high=LONGEST_RUN, stops=_LIMITS, more=True),
        Toggle("bias", "Bias", True, more=True),
        Toggle("pocket", "Pocket", False, more=True),
        Toggle("beats", "Four beats", False, more=True, to_end=True),
        Choice("ties", "{g} = 0 is", "wrong", options=_TIES, more=True),
    ),
    names=NAMES,
    show=show,
    drag=drag_start,
    hint="Drag a point deep into the other class. Can a line still keep them apart?",
    two_classes=True,
    restarts=True,
    clears=("start", "arrows"),
)
