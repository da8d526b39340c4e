"""The Geometry lab: a line placed by hand, and what its weights mean."""

from playground._labs.geometry.edits import drag, normalised, reset, scaled
from playground._labs.geometry.story import NAMES, show
from playground._labs.kit import Button, Lab, Numbers, Tabs, Toggle

LAB = Lab(
    id="geometry",
    title="Geometry",
    presets=("two-sides", "blobs", "overlap", "and", "xor", "empty"),
    knobs=(
        Tabs("view", "Companion", "unit", options={"unit": "Unit", "graph": "{g} as a plane"}),
        Numbers("weights", "Weights", (), size=3, fields=("w₀", "w₁", "w₂")),
        Numbers("probe", "Probe", (), fields=("x₁", "x₂")),
        Button("double", "× 2", press=scaled(2)),
        Button("halve", "÷ 2", press=scaled(0.5)),
        Button("negate", "Negate", press=scaled(-1)),
        Button("normalise", "‖w‖ = 1", press=normalised),
        Button("reset", "Reset", press=reset),
        Toggle("bias", "Bias", True),
        Toggle("origin", "Origin’s distance", True),
    ),
    names=NAMES,
    show=show,
    drag=drag,
    hint="Press ÷ 2 to halve all three weights. Does the line move?",
    two_classes=True,
)
