"""Results that are in print, on the copies of the data in scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer, load_iris, load_wine

from playground import core


def test_fishers_own_weights():
    X, y = load_iris(return_X_y=True)
    published = [-0.0311511, -0.1839075, 0.2221044, 0.3147370]
    assert core.fisher(X[:100], y[:100]).weights[1:] == approx(published, abs=1e-6)


def test_iris_training_errors():
    X, y = load_iris(return_X_y=True)
    wrong = core.gaussian(X, y, shared=True).predict(X) != y
    assert (np.flatnonzero(wrong) + 1).tolist() == [71, 84, 134]
    assert (core.gaussian(X, y).predict(X) != y).sum() == 3
    assert (core.least_squares(X, y).predict(X) != y).sum() == 23


@pytest.mark.parametrize(("shared", "published"), [(True, 2), (False, 1)])
def test_wine_leave_one_out(shared, published):
    X, y = load_wine(return_X_y=True)
    guesses = [
        core.gaussian(X[kept], y[kept], shared=shared).predict(X[~kept])[0]
        for kept in ~np.eye(len(y), dtype=bool)
    ]
    assert (guesses != y).sum() == published


def test_breast_cancer_is_separable_and_of_full_rank():
    X, y = load_breast_cancer(return_X_y=True)
    found = core.separability(X, y)
    assert found.kind == "complete"
    distances = core.Hyperplane(found.widest).distance(X) * (2 * y - 1)
    assert distances.min() == approx(found.margin) and found.margin > 0
    fit = core.logistic(X, y)
    assert fit.stop == "separable" and (fit.predict(X) == y).all()
    assert (core.gaussian(X, y).predict(X) == y).mean() > 0.97
