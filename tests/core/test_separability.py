import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn.svm import SVC

from playground import core


def by_linprog(X, y):
    """A general solver is reliable on small whole numbers."""
    codes = np.eye(y.max() + 1)
    rows = np.array(
        [
            np.kron(codes[own] - rival, [1, *x])
            for x, own in zip(X, y, strict=True)
            for rival in np.delete(codes, own, 0)
        ]
    )
    zeros, ones = np.zeros(len(rows)), np.ones(len(rows))
    if linprog(0 * rows[0], A_ub=-rows, b_ub=-ones, bounds=(None, None)).success:
        return "complete"
    best = -linprog(-rows.sum(axis=0), A_ub=-rows, b_ub=zeros, bounds=(-1, 1)).fun
    return "quasi" if best > 1e-6 else "overlap"


def in_hull(point, rows):
    return linprog(0 * rows[:, 0], A_eq=[*rows.T, np.ones(len(rows))], b_eq=[*point, 1]).success


def grid_points(seed, classes):
    """Few points on a small grid, so that duplicates and collinear points are common."""
    rng = np.random.default_rng(seed)
    y = np.arange(rng.integers(classes + 2, 6 * classes)) % classes
    return rng.integers(-1, 2, (len(y), 2)) + np.outer(y, [seed % 3, 0]), y


def disguises(X):
    turned = X @ [[0.6, 0.8], [-0.8, 0.6]]
    yield from (X, 0.1 * turned + 0.3, turned + 1e9, turned * [1e-9, 1e9], X * 1e-100)
    yield np.c_[X, (0.1 + X[:, 0]) - X[:, 0], 0.3 * X[:, 1]]


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_verdicts_match_a_general_solver_in_any_coordinates(classes):
    seen = set()
    for seed in range(30):
        X, y = grid_points(seed, classes)
        kind = by_linprog(X, y)
        seen.add(kind)
        for Z in disguises(X):
            assert classes > 2 or core.separability(Z, y).kind == kind
            assert core.logistic(Z, y).stop == ("converged" if kind == "overlap" else "separable")
    assert {"quasi", "overlap"} <= seen


@pytest.mark.parametrize("seed", range(24))
def test_the_evidence_holds(seed):
    X, y = grid_points(seed, 2)
    found = core.separability(X, y)
    assert (found.weights is None) == (found.kind == "overlap")
    if found.weights is not None:
        margins = core.Hyperplane(found.weights).g(X) * (2 * y - 1)
        assert margins.max() > 1e-3
        assert margins.min() > (1e-3 if found.kind == "complete" else -1e-9)
    if found.kind != "complete":
        assert in_hull(found.witness, X[y == 0]) and in_hull(found.witness, X[y == 1])


@pytest.mark.parametrize("gap", [1e-3, 1e-7, 1e-10])
def test_a_hair_decides(gap):
    y = [0, 0, 0, 1, 1]
    for side, kind in ((1, "complete"), (0, "quasi"), (-1, "overlap")):
        X = [[0, 0], [2, 2], [0, 3], [1 + side * gap, 1], [3, 0]]
        assert core.separability(X, y).kind == kind
        assert core.logistic(X, y).stop == ("converged" if side < 0 else "separable")


@pytest.mark.parametrize("seed", range(4))
def test_margin_is_that_of_a_hard_svm(blobs, seed):
    X, y = blobs(seed, dimension=3, apart=12)
    svm = SVC(kernel="linear", C=1e8, tol=1e-8).fit(X, y)
    assert core.separability(X + 1e6, y).margin == approx(1 / np.linalg.norm(svm.coef_), rel=1e-4)


def test_one_point_among_many_decides():
    X = np.random.default_rng(0).uniform(-1, 1, (5000, 2))
    X[:2000, 0] = 0
    y = np.where(X[:, 0] == 0, np.arange(5000) % 2, X[:, 0] > 0)
    assert core.separability(X, y).kind == "quasi"
    assert core.separability([*X, [-1e-6, 0]], [*y, 1]).kind == "overlap"


def test_without_a_bias_the_plane_holds_the_origin():
    assert core.separability([[1], [2]], [0, 1], bias=False).kind == "overlap"
    assert core.separability([[0], [2]], [0, 1], bias=False).kind == "quasi"
    found = core.separability([[-1, 0], [3, 0]], [0, 1], bias=False)
    assert found.weights == approx([0, 1, 0]) and found.margin == approx(1)
