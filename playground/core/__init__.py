"""Linear discriminants in NumPy and SciPy, one method a file. docs/api.md is the manual."""

from ._checks import FitError
from ._classifier import linear_machine
from ._features import FeatureMap, GaussianBases, Linear, SigmoidBases
from ._fisher import fisher, fisher_criterion, fisher_directions
from ._gaussian import gaussian, gaussian_model
from ._geometry import Hyperplane
from ._least_squares import least_squares
from ._logistic import logistic
from ._multiclass import one_vs_one, one_vs_one_model, one_vs_rest, one_vs_rest_model
from ._perceptron import perceptron
from ._polynomials import Monomials, Polynomial, Product, Radial, monomial_name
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
    "fisher",
    "fisher_criterion",
    "fisher_directions",
    "gaussian",
    "gaussian_model",
    "least_squares",
    "linear_machine",
    "logistic",
    "monomial_name",
    "one_vs_one",
    "one_vs_one_model",
    "one_vs_rest",
    "one_vs_rest_model",
    "perceptron",
    "perceptron_bound",
    "separability",
]
