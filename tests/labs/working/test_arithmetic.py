"""Each line follows from the digits of the lines before it, by the textbook's arithmetic."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit, softmax
from scipy.stats import multivariate_normal

from playground import render
from tests.labs.helpers import preset_in, scene_of
from tests.labs.working.reading import same, small_scene, working

seeds = pytest.mark.parametrize("seed", range(6))


def with_one(X):
    return np.column_stack([np.ones(len(X)), X])


def square(upper):
    return np.array(upper)[[[0, 1], [1, 2]]]


@seeds
def test_geometry(seed):
    rng = np.random.default_rng(seed)
    weights, x = rng.integers(1, 6, 3) * rng.choice([-1, 1], 3), rng.integers(-4, 5, 2)
    w0, w = weights[0], weights[1:]
    lines = working(preset_in("geometry", "blobs", weights=weights.tolist(), probe=x.tolist()))
    first, second = lines["on_the_line"].formulas[0].reshape(2, 2)
    same([w0 + w @ first, w0 + w @ second], 0 * w, scale=25)
    assert not np.allclose(first, second)
    same(lines["normal"].formulas[0], [*np.column_stack([w, first - second]).ravel(), 0])
    (*_, norm), unit = lines["unit_normal"].formulas
    same(norm, np.sqrt(w @ w))
    same(unit, w / norm)
    g = lines["split"].formulas[0][-1]
    same(g, w0 + w @ x)
    (*_, r), _, foot = lines["distance"].formulas
    same(r, g / norm)
    same(foot, x - r * unit, scale=5)
    same(lines["origin"].formulas[0][-1], w0 / norm)


@pytest.mark.parametrize("ties", ["wrong", "negative", "positive"])
@pytest.mark.parametrize("step", [0, 3, 6])
def test_perceptron(step, ties):
    scene = preset_in("perceptron", "and", step=step, ties=ties, rate=0.5)
    lines = working(scene)
    [w], table = lines["scores"].formulas, lines["scores"].table
    inputs, (t, g, margins) = table[:, :3], table[:, 3:].T
    same(inputs[:, 1:], scene.points[:, :2])
    same([g, margins], [inputs @ w, t * g])
    called = np.where(g == 0, {"wrong": 0, "negative": -1, "positive": 1}[ties], np.sign(g))
    wrong = called != t
    assert ", ".join(map(str, 1 + np.flatnonzero(wrong))) + " " in lines["mistakes"].words
    same(lines["mistakes"].formulas[0][-1], -margins[wrong].sum())
    [update] = lines["update"].formulas
    assert update[5:8].tolist() in inputs[wrong].tolist()
    same(update[8:], w + 0.5 * update[4] * update[5:8])
    same(lines["batch"].formulas[0][7:], w + 0.5 * t[wrong] @ inputs[wrong])

    star, (*_, gamma), (*_, R) = lines["separator"].formulas
    signed = inputs * t[:, None]
    margin = {"type": "ineq", "fun": lambda v: signed @ v - 1}
    widest = minimize(lambda v: v @ v, np.ones(3), constraints=margin).x
    same(star, widest / np.linalg.norm(widest))
    same([gamma, R], [(signed @ star).min(), np.linalg.norm(inputs, axis=1).max()])
    (along, least), (length, most) = lines["growth"].formulas
    same([along, least], [w @ star, step * 0.5 * gamma])
    same([length, most], [np.linalg.norm(w), np.sqrt(step) * 0.5 * R])
    assert along >= least and length <= most
    same(lines["bound"].formulas[0], [R, gamma, (R / gamma) ** 2])


@seeds
@pytest.mark.parametrize("classes", [2, 3])
def test_fisher(seed, classes):
    X, y = small_scene(seed, classes)
    lines = working(scene_of("fisher", X, y.tolist(), direction="hand", angle=30))
    sums, sizes, means = np.split(lines["means"].table, [2, 3], axis=1)
    same(sums, [X[y == k].sum(axis=0) for k in range(classes)])
    same(means, sums / sizes)
    offsets = [X[y == k] - means[k] for k in range(classes)]
    same(lines["within"].table, [(u.T @ u)[np.triu_indices(2)] for u in offsets])
    S_W = lines["within"].formulas[0].reshape(2, 2)
    same(S_W, square(lines["within"].table.sum(axis=0)))
    step, S_B = lines["between"].formulas[0], lines["between"].formulas[1].reshape(2, 2)
    if classes == 2:
        same(step, means[1] - means[0])
        same(S_B, np.outer(step, step))
    else:
        same(step, X.mean(axis=0))
        same(S_B, ((means - step) * sizes).T @ (means - step))
    axis, (between, within, J) = lines["criterion"].formulas
    same(axis, [np.sqrt(3) / 2, 0.5])
    same([between, within], [axis @ S_B @ axis, axis @ S_W @ axis])
    same(J, between / within)
    if classes == 3:
        w, check = lines["direction"].formulas
        same(check[2], np.linalg.eigvals(np.linalg.solve(S_W, S_B)).real.max())
        same(check[[0, 1, 3, 4]], [*S_B @ w, *S_W @ w])
        return
    [(determinant, *adjugate)] = lines["inverse"].formulas
    same(np.array(adjugate) / determinant, np.linalg.inv(S_W))
    product, (*_, best) = lines["direction"].formulas
    same(product[:4], np.array(adjugate) / determinant)
    same(w := product[6:], product[:4].reshape(2, 2) @ step)
    same(best, w @ step)
    middle, (*_, bias) = lines["threshold"].formulas
    same([*middle, bias], [*means.mean(axis=0), -w @ middle])


@seeds
@pytest.mark.parametrize(("classes", "step"), [(2, 0), (2, 20), (3, 10)])
def test_gaussian(seed, classes, step):
    (X, y), x = small_scene(seed, classes, each=7), np.array([1.0, 0.5])
    scene = scene_of(
        "gaussian", X, y.tolist(), step=step, probe=x.tolist(), priors="set", prior=0.3
    )
    lines = working(scene)
    priors, means, spreads = np.split(lines["moments"].table, [1, 3], axis=1)
    priors, spreads = priors[:, 0], np.array([square(row) for row in spreads])
    own = np.array([np.cov(X[y == k].T, bias=True) for k in range(classes)])
    same(means, [X[y == k].mean(axis=0) for k in range(classes)])
    same(spreads, own + step / 20 * (own.mean(axis=0) - own))
    sizes, inverses = (
        lines["inverses"].table[:, 0],
        [square(r[1:]) for r in lines["inverses"].table],
    )
    same(sizes, np.linalg.det(spreads))
    same(inverses, np.linalg.inv(spreads))
    gaps, squares, densities = np.split(lines["densities"].table, [2, 3], axis=1)
    same(gaps, x - means)
    same(squares, [gap @ inverse @ gap for gap, inverse in zip(gaps, inverses, strict=True)])
    same(densities, np.exp(-squares[:, 0] / 2) / (2 * np.pi * np.sqrt(sizes)))
    same(densities, [multivariate_normal(*own).pdf(x) for own in zip(means, spreads, strict=True)])
    joint = densities[:, 0] * priors
    same(lines["bayes"].table[:, 2], joint)
    same(posteriors := lines["bayes"].table[:, 3], joint / joint.sum())

    terms = lines["discriminants"].table
    for row, inverse, mean, size, prior in zip(terms, inverses, means, sizes, priors, strict=True):
        constant = -mean @ inverse @ mean / 2 - np.log(size) / 2 + np.log(prior)
        bends = [-inverse[0, 0] / 2, -inverse[0, 1], -inverse[1, 1] / 2]
        same(row, [*bends, *inverse @ mean, constant])
    scores, powers, shares = lines["softmax"].table.T
    same(scores, terms @ [x[0] ** 2, x[0] * x[1], x[1] ** 2, *x, 1], scale=np.abs(terms).max())
    same(powers, np.exp(scores))
    same([shares, posteriors], [powers / powers.sum()] * 2)
    assert ("cancel and" in lines["difference"].words) == (step == 20)
    if classes == 2:
        shown = np.abs(np.concatenate(lines["difference"].formulas))
        same(shown, np.abs(terms[1] - terms[0]), scale=np.abs(terms).max())
        [(g, chance)] = lines["sigmoid"].formulas
        same([g, chance], [scores[1] - scores[0], expit(g)], scale=np.abs(scores).max())
        assert lines["parameters"].table.tolist() == [[3, 11, 101], [8, 76, 5251], [11, 131, 10301]]


@seeds
@pytest.mark.parametrize(("step", "penalty"), [(0, 0), (1, 0), (1, 2)])
def test_logistic(seed, step, penalty):
    X, labels = small_scene(seed)
    scene = scene_of("logistic", X, labels.tolist(), step=step, penalty=penalty)
    lines, ridge = working(scene), penalty * np.diag([0, 1, 1])
    [w], table = lines["model"].formulas, lines["model"].table
    inputs, (t, scores, y) = table[:, :3], table[:, 3:].T
    same(table[:, :4], np.column_stack([with_one(X), labels]))
    same([scores, y], [inputs @ w, expit(scores)])
    p, costs = lines["loss"].table.T
    same([p, costs], [y**t * (1 - y) ** (1 - t), -np.log(p)])
    same(lines["loss"].formulas[0][-1], costs.sum() + w @ ridge @ w / 2)
    errors, pulls = lines["gradient"].table[:, 0], lines["gradient"].table[:, 1:]
    same(errors, y - t)
    same(pulls, errors[:, None] * inputs)
    same(gradient := lines["gradient"].formulas[0], pulls.sum(axis=0) + ridge @ w, scale=2)
    R, H = lines["hessian"].table[:, 0], lines["hessian"].formulas[0].reshape(3, 3)
    same(R, y * (1 - y))
    same(H, inputs.T @ np.diag(R) @ inputs + ridge)
    _, move, new = lines["newton"].formulas[0].reshape(3, 3)
    same(H @ move, gradient, scale=np.abs(H * move).max())
    same(new, w - move)
    z = lines["least_squares"].table[:, 1]
    same(z, scores - errors / R)
    right, fitted = lines["least_squares"].formulas
    same(right, inputs.T @ (R * z))
    same(H @ fitted, right, scale=np.abs(H * fitted).max())
    taken = render(scene.replace(step=step + 1)).numbers
    same(new, [taken[f"w{j}"] for j in range(3)])


@seeds
def test_softmax_regression(seed):
    X, y = small_scene(seed, 3)
    lines = working(scene_of("logistic", X, y.tolist(), step=1))
    weights, scores, shares = np.split(lines["model"].table, [3, 4], axis=1)
    same(scores, weights @ lines["model"].formulas[0], scale=3)
    same(shares, softmax(scores))
    chances = softmax(with_one(X) @ weights.T, axis=1)
    same(lines["loss"].formulas[0][-1], -np.log(chances[np.arange(len(y)), y]).sum())
    same(lines["gradient"].table, (chances - np.eye(3)[y]).T @ with_one(X), scale=3)


@pytest.mark.parametrize(
    ("scene", "shape"),
    [
        (preset_in("lifting", "skewed-xor", map="saddle", learner="least_squares"), "hyperbola"),
        (preset_in("lifting", "rings", map="bowl", learner="fisher"), "ellipse"),
        (preset_in("basis", "rings", basis="polynomial", degree=2), "ellipse"),
        (preset_in("basis", "moons", basis="terms", terms=["x1", "x2", "x1x1"]), "parabola"),
    ],
)
def test_a_quadratic_discriminant_has_the_same_score_in_x(scene, shape):
    lines, x = working(scene), scene.points[0, :2]
    same(lines["features"].formulas[-1], x)
    values, weights, _ = lines["features"].table.T
    size = np.abs(values * weights).max()
    same(g := lines["score"].formulas[0][-1], values @ weights, scale=size)
    (w0, *w), W = lines["quadratic"].formulas
    W = W.reshape(2, 2)
    same(lines["same_score"].formulas[1], [w0, np.dot(w, x), x @ W @ x, g], scale=size)
    same(w0 + np.dot(w, x) + x @ W @ x, g, scale=size)
    same(lines["shape"].formulas[0][-1], np.linalg.det(W), scale=np.abs(W).max() ** 2)
    assert shape in lines["shape"].words


def test_far_from_zero_the_quadratic_stays_in_u():
    near = preset_in("basis", "rings", basis="polynomial", degree=2)
    lines = working(near.replace(points=near.points + np.array([1e6, 0, 0]), window=None))
    assert "left in u" in lines["quadratic"].words
    same(lines["same_score"].formulas[1][-1], lines["score"].formulas[0][-1])


@pytest.mark.parametrize("scheme", ["rest", "pairs", "machine"])
def test_multiclass(scheme):
    lines = working(preset_in("multiclass", "three", scheme=scheme, probe=[1, 2]))
    weights, scores = np.split(lines["scores"].table, [3], axis=1)
    same(scores, weights @ [1, 1, 2], scale=np.abs(weights).max())
    g, norm, distance = lines["distance"].formulas[0]
    same(distance, g / norm)


def test_compare():
    scene = preset_in("compare", "overlap", methods=["fisher", "separate"])
    numbers = render(scene).numbers
    for name, line in working(scene).items():
        wrong, points, shares = line.table.T
        same(shares, 100 * wrong / points)
        same(shares / 100, [numbers[f"{method}_{name}"] for method in ("fisher", "separate")])
