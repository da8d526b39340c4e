"""The Dimensions lab: a learner on all of a table's columns, with the plane as a window on them."""

from playground._labs.dimensions.story import NAMES, PANELS, show
from playground._labs.kit import Choice, Lab, Number, Tabs, Toggle
from playground._labs.kit.knobs import ColumnMenu, Pad, Viewpoints
from playground._labs.kit.learners import ALIASES, LEARNERS, titles
from playground._limits import MAX_COLUMNS, MAX_POINTS

_VIEWPOINTS = {
    "weights": "The weights",
    "fisher": "Fisher’s directions",
    "pca": "The widest (PCA)",
    "columns": "Two columns",
}
_AMOUNTS = (0, 0.001, 0.01, 0.1, 1, 10, 100, 1000, 10000)
_TWO_COLUMNS = {"along": ("columns",)}
_GROWTH = {"view": ("growth",)}

LAB = Lab(
    id="dimensions",
    title="Dimensions",
    presets=("digits-3-8", "digits", "wine", "breast-cancer", "noise", "iris"),
    knobs=(
        Tabs("view", "Companion", "weights", options=PANELS),
        Viewpoints("along", "Look along", "weights", options=_VIEWPOINTS),
        Choice(
            "learner",
            "Learner",
            "perceptron",
            options=titles(LEARNERS),
            aliases=ALIASES,
            to_end=True,
        ),
        Choice(
            "rival",
            "Against",
            "none",
            options={"none": "Nothing", **titles(LEARNERS)},
            aliases=ALIASES,
            when=_GROWTH,
        ),
        Toggle("standardise", "Standardise", False),
        Number("penalty", "Penalty λ", 1.0, low=0, high=_AMOUNTS[-1], stops=_AMOUNTS),
        Number("ridge", "Ridge", 0.0, low=0, high=_AMOUNTS[-1], stops=_AMOUNTS),
        ColumnMenu("across", "Across", 0, low=0, high=MAX_COLUMNS, when=_TWO_COLUMNS),
        ColumnMenu("up", "Up", 0, low=0, high=MAX_COLUMNS, when=_TWO_COLUMNS),
        Choice(
            "grow", "Grow", "columns", options={"columns": "Columns", "rows": "Rows"}, when=_GROWTH
        ),
        # At their defaults, these two take all that there are.
        Number("columns", "Columns D", MAX_COLUMNS, low=1, high=MAX_COLUMNS, more=True),
        Number("rows", "Training rows N", MAX_POINTS, low=2, high=MAX_POINTS, more=True),
        Number("split", "Split", 0, low=0, high=99, more=True),
        Toggle("held_out", "Show the held-out rows", True, more=True),
        Toggle("images", "Draw rows as images", True, more=True),
        Pad("drawing", "Draw a digit", (), groups=800, when={"view": ("drawing",)}, to_end=True),
    ),
    names=NAMES,
    show=show,
    hint="Look along the widest directions. Why is there no boundary to draw?",
    uses_table=True,
    restarts=True,
)
