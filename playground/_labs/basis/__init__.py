"""The Basis lab: a flat boundary among features is a curved one among the inputs."""

from collections.abc import Mapping
from typing import Any

from playground._labs.basis import bases
from playground._labs.basis.model import TERMS
from playground._labs.basis.story import NAMES, show
from playground._labs.kit import Button, Choice, Lab, Number, Numbers, Picks
from playground._labs.kit.learners import ALIASES, titles
from playground.core import monomial_name

_KINDS = {
    "gaussian": "Gaussian bases",
    "sigmoid": "Sigmoidal bases",
    "polynomial": "Polynomial",
    "terms": "Pick the terms",
}
_LEARNERS = titles(["least_squares", "logistic", "svm"])
_SUITED = {"gaussian": "clouds", "sigmoid": "corner", "polynomial": "wave", "terms": "xor"}
_HINTS = {
    "gaussian": "Drag the middle ring off its cloud. Does a line still separate the classes?",
    "sigmoid": "Narrow the width. Where do the four clouds go?",
    "polynomial": "Tame the curve in two ways: lower the degree, or raise the penalty.",
    "terms": "On XOR, swap x₁x₂ for x₁² and x₂². Why do two terms fail where one works?",
}
_WITH_CENTRES = {"basis": bases.KINDS}
_POLYNOMIAL = {"basis": ("polynomial",)}
_WIDTHS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.2, 1.5, 2, 3, 5, 10)
_PENALTIES = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100)


def _hint(knobs: Mapping[str, Any]) -> str:
    return _HINTS[knobs["basis"]]


LAB = Lab(
    id="basis",
    title="Basis",
    presets=("clouds", "wave", "corner", "xor", "rings", "moons"),
    knobs=(
        Choice("basis", "Features {phi}", "gaussian", options=_KINDS, presets=_SUITED),
        Numbers("centres", "", (), groups=bases.MOST_CENTRES),
        Number("width", "Width s", 0.8, low=0.05, high=10, stops=_WIDTHS, when=_WITH_CENTRES),
        Button("add", "Add centre", press=bases.add_centre, when=_WITH_CENTRES),
        Button("remove", "Remove", press=bases.remove_centre, when=_WITH_CENTRES),
        Number("degree", "Degree", 8, low=1, high=10, when=_POLYNOMIAL, to_end=True),
        Choice(
            "beside",
            "Show",
            "errors",
            options={"errors": "Errors", "features": "Features"},
            when=_POLYNOMIAL,
        ),
        Picks(
            "terms",
            "Terms",
            ("x1", "x1x2"),
            options={term: monomial_name(powers) for term, powers in TERMS.items()},
            when={"basis": ("terms",)},
        ),
        Number("penalty", "Penalty λ", 0.0, low=0, high=100, stops=_PENALTIES),
        Choice("learner", "Learner", "least_squares", options=_LEARNERS, aliases=ALIASES),
        Button("reset", "Reset centres", press=bases.reset_centres, when=_WITH_CENTRES, more=True),
    ),
    names=NAMES,
    show=show,
    drag=bases.drag_centre,
    hint=_hint,
    two_classes=True,
    wide=True,
    restarts=True,
)
