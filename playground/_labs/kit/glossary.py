"""The terms and symbols that explain themselves on the page, and the layers that each lights."""

from typing import NamedTuple


class Entry(NamedTuple):
    words: tuple[str, ...]  # a plural in s is found as well
    symbols: tuple[str, ...]  # as they stand in a formula or a sentence
    meaning: str
    layers: tuple[str, ...]
    labs: tuple[str, ...]  # where it has this meaning; none is everywhere


def _entry(words: str, symbols: str, meaning: str, layers: str = "", labs: str = "") -> Entry:
    terms = tuple(word for word in words.split(", ") if word)
    return Entry(terms, tuple(symbols.split()), meaning, tuple(layers.split()), tuple(labs.split()))


# An entry for particular labs comes before one that would hide it.
GLOSSARY = (
    _entry(
        "", "λ", "The Lagrange multiplier: how many times ∇h goes into ∇f.", "", "margin fisher"
    ),
    _entry(
        "QDA",
        "",
        "Quadratic discriminant analysis: each class has its own covariance.",
        "",
        "gaussian compare",
    ),
    _entry(
        "LDA",
        "",
        "Linear discriminant analysis: the classes share one covariance.",
        "",
        "gaussian compare",
    ),
    _entry("price", "C", "What a point pays for each unit of slack.", "slacks", "margin"),
    _entry(
        "",
        "h",
        "The constraint. Only places with h = 0, or h ≥ 0, are allowed.",
        "nearest",
        "margin fisher",
    ),
    _entry("", "f", "What is being made as small, or as large, as it can be.", "", "margin fisher"),
    _entry("", "k", "The kernel: a number that says how alike two points are.", "", "margin"),
    _entry(
        "",
        "R γ",
        "R is the longest point, and γ the widest gap that a line can leave.",
        "",
        "perceptron",
    ),
    _entry(
        "",
        "r",
        "The signed distance from the line: the score over the length of w.",
        "distance",
        "geometry",
    ),
    _entry(
        "", "E", "The loss: how surprised the model is by the labels, added up.", "", "logistic"
    ),
    _entry(
        "",
        "Σ 𝚺",
        "The covariance: how a class spreads, and in which directions.",
        "ellipses truth",
        "gaussian compare",
    ),
    _entry(
        "",
        "𝐒",
        "A scatter matrix: sums of squares, within or between the classes.",
        "ellipses means",
        "fisher",
    ),
    _entry(
        "score",
        "J",
        "Fisher's score for an axis: the squared gap of the means, over the scatter.",
        "axis shadows",
        "fisher",
    ),
    _entry("centre", "μ 𝝁", "The middle of a basis function.", "bases", "basis"),
    _entry(
        "discriminant, score",
        "{g}",
        "A number for each place, whose sign or size picks the class.",
        "regions shading boundary",
    ),
    _entry(
        "bias",
        "w₀",
        "The weight on a constant 1. It slides the line without turning it.",
        "boundary origin",
    ),
    _entry(
        "weight",
        "w 𝐰",
        "What each input is multiplied by. As an arrow, w is at right angles to the line.",
        "w axis boundary",
    ),
    _entry("", "x 𝐱", "A place in the plane, given by its two measurements.", "probe points"),
    _entry(
        "target",
        "t",
        "A point's class as a number: +1 for the second, and −1 or 0 for the first.",
        "points",
    ),
    _entry("boundary, border, hyperplane", "", "Where the chosen class changes.", "boundary"),
    _entry(
        "misclassified, mistake",
        "",
        "On the wrong side: given to a class that is not its own.",
        "mistakes",
    ),
    _entry(
        "separable", "", "Some straight boundary gets every point right.", "boundary evidence hulls"
    ),
    _entry(
        "perceptron",
        "",
        "A rule that moves a line by one wrong point at a time.",
        "boundary update",
    ),
    _entry("update", "", "One change of the weights.", "update"),
    _entry("rate", "η", "How large a step each update takes.", "update"),
    _entry(
        "converged, converges",
        "",
        "The run has ended, since no step would change anything.",
        "boundary",
    ),
    _entry(
        "cycle", "", "The run returns to weights that it had before, and so never ends.", "boundary"
    ),
    _entry(
        "projection, shadow",
        "",
        "Where a point lands when it drops straight onto the axis.",
        "shadows axis",
    ),
    _entry("mean", "μ 𝝁 𝐦", "The average of a class's points.", "means", "fisher gaussian"),
    _entry(
        "scatter",
        "",
        "The squared distances from the mean, added up and not averaged.",
        "ellipses shadows",
    ),
    _entry("variance", "", "The squared distances from the mean, averaged.", "ellipses shadows"),
    _entry("covariance", "", "How a class spreads, and in which directions.", "ellipses truth"),
    _entry(
        "density, densities", "", "How thickly a class's points lie at a place.", "ellipses truth"
    ),
    _entry("prior", "", "How likely a class is before the point is seen.", "boundary"),
    _entry("posterior", "", "How likely a class is once the point is seen.", "shading probe"),
    _entry(
        "log-odds",
        "",
        "The logarithm of one class's chance over the other's. It is 0 at even odds.",
        "shading boundary",
    ),
    _entry(
        "sigmoid",
        "σ",
        "An S-shaped curve that turns any score into a chance between 0 and 1.",
        "shading",
    ),
    _entry(
        "softmax",
        "",
        "Turns several scores into chances: exponentiate each, and divide by the sum.",
        "shading",
    ),
    _entry(
        "generative",
        "",
        "It models each class's points, and derives the boundary from that.",
        "ellipses",
    ),
    _entry("discriminative", "", "It fits the boundary directly.", "boundary"),
    _entry("loss, losses", "", "A number for how badly the model fits. Learning makes it small."),
    _entry("gradient", "∇", "The direction in which a quantity rises fastest."),
    _entry(
        "IRLS",
        "",
        "Newton's method for logistic regression: each step is a weighted least-squares fit.",
        "boundary",
    ),
    _entry("penalty", "λ", "A cost on large weights, which keeps a fit smooth."),
    _entry(
        "least squares", "", "Fits the scores to ±1, paying the square of each miss.", "boundary"
    ),
    _entry("ambiguous, hatched", "", "Claimed by no class, or by more than one.", "ambiguous"),
    _entry(
        "linear machine",
        "",
        "One linear score for each class. The largest wins.",
        "regions boundary",
    ),
    _entry(
        "feature",
        "{phi} ϕ 𝝓",
        "A number worked out from a point, such as x₁², used as an input.",
        "bases",
    ),
    _entry(
        "held-out, held out",
        "",
        "Kept out of the fit, so as to judge it on points that it never saw.",
        "held_out",
    ),
    _entry(
        "overfits, overfit",
        "",
        "It follows the fitted points so closely that it does worse on new ones.",
        "held_out boundary",
    ),
    _entry(
        "support vector",
        "",
        "A point that holds the band in place: on its edge, or inside it.",
        "support",
    ),
    _entry(
        "margin",
        "",
        "The distance from the boundary to the edge of its band.",
        "band margin",
        "margin",
    ),
    _entry(
        "band", "", "The strip round the boundary that points should stay out of.", "band", "margin"
    ),
    _entry(
        "multiplier",
        "α",
        "How much say a constraint has. It is 0 if the constraint is slack.",
        "support",
    ),
    _entry(
        "slack",
        "ξ",
        "How far a point is inside the band. A constraint with room to spare is slack too.",
        "slacks",
    ),
    _entry(
        "kernel",
        "",
        "A number for two points that stands in for the dot product of their features.",
        "boundary",
    ),
    _entry("hull", "", "The shape of a rubber band stretched round a class.", "hulls evidence"),
)
