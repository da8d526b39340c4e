from math import comb

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit
from sklearn.preprocessing import PolynomialFeatures

from playground import core


@pytest.mark.parametrize(
    ("features", "values", "names"),
    [
        (core.Linear(), [2, 3], "x₁ x₂"),
        (core.Product(), [2, 3, 6], "x₁ x₂ x₁x₂"),
        (core.Radial(), [2, 3, 13], "x₁ x₂ x₁²+x₂²"),
        (core.Radial(centre=(1, 1)), [1, 2, 5], "u₁ u₂ u₁²+u₂²"),
        (core.Monomials([(2, 1), (0, 3)]), [12, 27], "x₁²x₂ x₂³"),
        (core.GaussianBases([(-1, -1), (2, 3)], 2), [np.exp(-25 / 8), 1], "φ₁ φ₂"),
        (core.SigmoidBases([(0, 0), (1, 1)], 4), expit([0.5, 0.5]), "φ₁ φ₂"),
        (core.SigmoidBases([(0, 0)], directions=[(1, -1)]), [expit(-1)], "φ₁"),
    ],
)
def test_values_and_names(features, values, names):
    assert features([[2, 3]])[0] == approx(values)
    assert " ".join(features.names()) == names


@pytest.mark.parametrize(("dimension", "degree"), [(1, 10), (2, 4), (3, 3)])
def test_polynomials_count_each_term_once(blobs, dimension, degree):
    X, _ = blobs(dimension=dimension)
    phi = core.Polynomial(degree, rescale=False)(X)
    assert phi == approx(PolynomialFeatures(degree, include_bias=False).fit_transform(X))
    assert 1 + phi.shape[1] == comb(dimension + degree, degree)


def test_worked_parabola():
    fit = core.linear_machine([-1, 1, 2], features=core.Polynomial(2, rescale=False), dimension=1)
    assert fit.predict([-1.01, -1, 0, 0.5, 0.51]).tolist() == [1, 0, 0, 0, 1]
    assert fit.features.names(1) == ("x", "x²")


def test_xor_needs_the_product():
    X, y = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [0, 0, 1, 1]
    assert core.separability(X, y, features=core.Product()).kind == "complete"
    assert core.separability(X, y, features=core.Monomials([(2, 0), (0, 2)])).kind == "overlap"


def test_any_learner_takes_any_map_and_predicts_from_raw_points(blobs, learner):
    X, y = blobs()
    for features in (core.Radial(), core.Polynomial(3), core.GaussianBases([(0, 0), (1, 1)])):
        fit = learner(X, y, features=features)
        by_hand = learner(fit.features(X), y).decision_function(fit.features(X[:5]))
        assert fit.decision_function(X[:5]) == approx(by_hand)


@pytest.mark.parametrize(
    "features", [core.Polynomial(10), core.Product(rescale=True), core.Radial(rescale=True)]
)
def test_rescaled_maps_are_stable_at_a_large_offset(blobs, features):
    X, y = blobs(n=200)
    X = np.round(X * 1024) / 1024  # so that adding the offset rounds nothing
    near, far = (core.least_squares(Z, y, features=features) for Z in (X, X + 1e9))
    assert far.decision_function(X + 1e9) == approx(near.decision_function(X), abs=1e-6)


def test_rescaling_makes_no_feature_out_of_rounding(blobs):
    X, y = blobs(dimension=1)
    wide = np.c_[X, np.sin(X) ** 2 + np.cos(X) ** 2]
    narrow, padded = (core.least_squares(Z, y, features=core.Polynomial(4)) for Z in (X, wide))
    assert padded.decision_function(wide) == approx(narrow.decision_function(X))


@pytest.mark.parametrize("features", [core.Polynomial(3), core.Radial(rescale=True)])
def test_expanded_coefficients_give_the_same_function(blobs, features):
    X, y = blobs()
    fit = core.least_squares(X + 3, y, features=features)
    raw = fit.features.expand(fit.weights)
    g = sum(weight * ((X + 3) ** powers).prod(axis=1) for powers, weight in raw.items())
    assert g == approx(fit.decision_function(X + 3))
