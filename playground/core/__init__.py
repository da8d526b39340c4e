"""Linear discriminants in NumPy and SciPy, one method a file. docs/api.md is the manual."""

from ._checks import FitError
from ._classifier import linear_machine
from ._features import FeatureMap, GaussianBases, Linear, SigmoidBases
from ._geometry import Hyperplane
from ._perceptron import perceptron
from ._polynomials import Monomials, Polynomial, Product, Radial
from ._separability import perceptron_bound, separability

__all__ = [
    "FeatureMap",
    "FitError",
    "GaussianBases",
    "Hyperplane",
    "Linear",
    "Monomials",
    "Polynomial",
    "Product",
    "Radial",
    "SigmoidBases",
    "linear_machine",
    "perceptron",
    "perceptron_bound",
    "separability",
]
