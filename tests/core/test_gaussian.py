import numpy as np
import pytest
from pytest import approx
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from playground import core

EYE = np.eye(2)


def test_worked_parabola():
    model = core.gaussian_model([[3, 6], [3, -2]], [np.diag([0.5, 2]), 2 * EYE])
    A, b, c = (terms[1] - terms[0] for terms in (model.quadratic, model.linear, model.constant))
    assert np.array([c, b[0], A[0, 0]]) / -b[1] == approx([3.5142, -1.125, 0.1875], abs=1e-4)
    assert not hasattr(model, "weights")


def test_worked_circle_and_shifted_line():
    circle = core.gaussian_model([[0, 0], [0, 0]], [EYE, 4 * EYE])
    assert circle.predict([[1.9226, 0], [0, -1.9228]]).tolist() == [0, 1]
    w = core.gaussian_model([[-1, 0], [1, 0]], EYE, [0.1, 0.9]).weights
    assert (-w[0] / w[1], w[2]) == approx((-1.0986, 0), abs=1e-4)


@pytest.mark.parametrize("classes", [2, 4])
def test_matches_scikit_learn(blobs, classes):
    X, y = blobs(classes=classes, dimension=3)
    shared = core.gaussian(X, y, shared=True)
    oracle = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    assert shared.predict_proba(X) == approx(oracle.predict_proba(X))
    assert np.c_[np.ones(len(X)), X] @ shared.weights.T == approx(shared.decision_function(X))
    assert (core.linear_machine(shared.weights).predict(X) == oracle.predict(X)).all()
    assert not np.ptp(shared.quadratic, axis=0).any()
    naive = GaussianNB(var_smoothing=0).fit(X, y)
    assert core.gaussian(X, y, shape="diagonal").predict_proba(X) == approx(naive.predict_proba(X))


@pytest.mark.parametrize("shape", ["full", "diagonal", "spherical"])
@pytest.mark.parametrize(
    ("blend", "unbiased", "ridge"), [(0, False, 0), (0, True, 0.2), (0.3, True, 0), (1, True, 0.2)]
)
def test_every_option_against_the_formulas(blobs, shape, blend, unbiased, ridge):
    X, y = blobs(classes=3)
    priors = {0: 0.2, 1: 0.5, 2: 0.3}
    fit = core.gaussian(
        X, y, shared=blend, unbiased=unbiased, ridge=ridge, shape=shape, priors=priors
    )
    own = np.array([np.cov(X[y == k].T, ddof=int(unbiased)) for k in priors])
    pooled = np.average(own, axis=0, weights=np.bincount(y) - unbiased)
    densities = np.zeros((len(X), 3))
    for k, full in enumerate((1 - blend) * own + blend * pooled):
        shaped = {"full": full, "diagonal": full * EYE, "spherical": full.trace() / 2 * EYE}[shape]
        assert fit.covariances[k] == approx(shaped + ridge * EYE)
        densities[:, k] = multivariate_normal(X[y == k].mean(axis=0), shaped + ridge * EYE).logpdf(
            X
        )
    joint = densities + np.log(list(priors.values()))
    assert fit.log_density(X) == approx(densities)
    assert fit.predict_proba(X) == approx(softmax(joint, axis=1))
    assert softmax(fit.decision_function(X), axis=1) == approx(softmax(joint, axis=1))
    A, b, c = fit.terms(about=[5, -2])
    x = X - [5, -2]
    assert np.einsum("ni,kij,nj->nk", x, A, x) + x @ b.T + c == approx(joint + np.log(2 * np.pi))


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("slope", [0, 0.3])
def test_a_class_that_is_flat_up_to_rounding_is_named(blobs, offset, slope):
    X, y = blobs()
    X[y == 1, 1] = (slope * X[y == 1, 0] + 0.7 + X[y == 1, 0]) - X[y == 1, 0]
    labels = np.array(["round", "thin"])[y]
    with pytest.raises(core.FitError, match="class 'thin' is singular") as caught:
        core.gaussian(X + offset, labels)
    assert (caught.value.reason, caught.value.label) == ("singular", "thin")
    for remedy in ({"ridge": 1e-6}, {"shared": 0.001}):
        assert (
            core.gaussian(X + offset, labels, **remedy).predict(X + offset) == labels
        ).mean() > 0.9


def test_a_thin_class_is_not_singular(blobs):
    X, y = blobs()
    X[y == 1, 1] = X[y == 1, 0] + 1e-9 * X[y == 1, 1]
    assert (core.gaussian(X, y).predict(X) == y).all()


@pytest.mark.parametrize("far", [1e3, 1e20, 1e100])
def test_far_queries(far):
    model = core.gaussian_model([[-1, 0], [1, 0], [0, 0]], [4 * EYE, 4 * EYE, EYE])
    right = 1 / (1 + np.exp(-0.5))
    expected = np.array([[0, 1, 0], [1, 0, 0], [1 - right, right, 0]])
    assert model.predict_proba([[far, 0], [-far, 0], [1, far]]) == approx(expected)


def test_a_distant_class_does_not_blur_two_near_ones():
    model = core.gaussian_model([[1e9], [-1], [1]], [[1]])
    assert model.predict_proba([[0.5]])[0] == approx([0, *softmax([0, 1])], abs=1e-6)


def test_samples_follow_the_model():
    model = core.gaussian_model(
        [[0, 1], [5, 3]], [[[2, -1], [-1, 1]], EYE], [0.7, 0.3], classes=["a", "b"]
    )
    X, y = model.sample(40_000, seed=1)
    fit = core.gaussian(X, y)
    for name in ("means", "covariances", "priors"):
        assert getattr(fit, name) == approx(getattr(model, name), abs=0.05)
    assert model.sample(10, seed=1)[0] == approx(X[:10])
    assert model.sample(10, seed=2)[0] != approx(X[:10])
