"""What a frame's parts and numbers are called. A name means the same in every lab that has it."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Term(NamedTuple):
    """In a number's name, {j} and {k} stand for an index and {method} for a learner or solver."""

    name: str
    label: str
    meaning: str


_LAYERS = (
    Term("points", "Points", "The data, in each class's colour and shape."),
    Term("regions", "Regions", "Each part of the plane, tinted by the class that it is given to."),
    Term("shading", "Shading", "Bands that deepen as a class grows likelier."),
    Term("boundary", "Boundary", "Where the chosen class changes."),
    Term("region_names", "Region names", "Which class each region belongs to."),
    Term("mistakes", "Mistakes", "Rings round the points that are misclassified."),
    Term("held_out", "Held-out points", "Boxes round the points that no fit may use."),
    Term("w", "Weight vector", "An arrow along w, at right angles to the boundary."),
    Term("probe", "Probe", "A spot to drag, at which the model is worked out."),
    Term("means", "Means", "The average of each class's points."),
    Term("ellipses", "Spreads", "An ellipse two standard deviations out from each mean."),
    Term("pushes", "Pushes", "Arrows that show how hard each point pushes the boundary."),
    Term("update", "Update", "The misclassified point that has just changed the weights."),
)
_LINES = (
    Term("discriminant", "Discriminant", "The score {g}, whose sign or size picks the class."),
    Term("distance", "Distance", "How far the probe is from the boundary."),
    Term("update_rule", "Update rule", "How one step changes the weights, in symbols."),
    Term("update", "Update", "The latest step, in numbers."),
    Term("features", "Features", "The map {phi} from a point to its features."),
    Term("errors", "Errors", "A table of how often each rule is wrong."),
    Term("problem", "Problem", "What is made best, and the constraint that must hold."),
    Term("gradients", "Gradients", "The two gradients, and the multiplier λ once they line up."),
)
_PANELS = (
    Term("neuron", "Neuron", "The weighted sum and the step, with today's numbers on them."),
    Term("errors", "Errors", "The mistakes, from the start of the run to its end."),
    Term("probe", "Probe", "What each class scores at the probe."),
    Term("lagrange", "Lagrange", "Contours of f, the constraint, and their two gradients."),
    Term("heights", "3-D view", "The model's values as heights over the plane."),
    Term("feature_space", "Feature space", "The points at their features, where the cut is flat."),
)
_NUMBERS = (
    Term("step", "Step", "How many updates have been made."),
    Term("w{j}", "Weight {j}", "What input or feature {j} is multiplied by; 0 is the bias."),
    Term("errors", "Errors", "How many of the points are misclassified."),
    Term("gradient_angle", "Gradient angle", "Degrees between the gradients of f and of h."),
    Term("lambda", "Multiplier λ", "How many times ∇h goes into ∇f, once they line up."),
    Term("training_error", "Training error", "The share of the fitted points that are wrong."),
    Term("held_out_error", "Held-out error", "The share of the held-out points that are wrong."),
)
_PATTERNS = {"{j}": r"(?P<j>\d+)", "{k}": r"(?P<k>\d+)", "{method}": "(?P<method>[a-z_]+)"}


class Names:
    """A lab's declarations. Each is a `Term` of its own, or the name of one that labs share."""

    def __init__(
        self,
        *,
        layers: Iterable[str | Term],
        lines: Iterable[str | Term] = (),
        panels: Iterable[str | Term] = (),
        numbers: Iterable[str | Term] = (),
    ) -> None:
        self.layers = _declared(layers, _LAYERS)
        self.lines = _declared(lines, _LINES)
        self.panels = _declared(panels, _PANELS)
        self.numbers = _declared(numbers, _NUMBERS)

    def number(self, name: str) -> Term:
        """The declaration that this number falls under, with its index or method written in."""
        for term in self.numbers.values():
            pattern = re.sub(r"\{\w+\}", lambda blank: _PATTERNS[blank[0]], term.name)
            match = re.fullmatch(pattern, name)
            if match:
                label, meaning = term.label, term.meaning
                for blank, value in match.groupdict().items():
                    written = value.replace("_", " ")
                    label = label.replace("{" + blank + "}", written)
                    meaning = meaning.replace("{" + blank + "}", written)
                return Term(term.name, label, meaning)
        raise LookupError(f'No number "{name}" is declared.')


def _declared(terms: Iterable[str | Term], shared: Iterable[Term]) -> dict[str, Term]:
    known = {term.name: term for term in shared}
    declared = {}
    for term in terms:
        if isinstance(term, str):
            declared[term] = known[term]
        else:
            declared[term.name] = term
    return declared
