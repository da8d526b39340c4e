"""The Margin lab's lines follow from the digits of the lines before them."""

import numpy as np
import pytest

from tests.labs.helpers import preset_in, scene_of
from tests.labs.working.reading import same, small_scene, working

seeds = pytest.mark.parametrize("seed", range(6))


def small(seed, **knobs):
    X, y = small_scene(seed)
    return scene_of("margin", X, ["AB"[k] for k in y], **knobs)


def multipliers(lines):
    x1, x2, t, margins, alpha = lines["multipliers"].table.T
    return np.column_stack([x1, x2]), t, margins, alpha


@seeds
def test_a_straight_machine(seed):
    lines = working(small(seed, line="widest", slack="soft", C=0.7))
    X, t, margins, alpha = multipliers(lines)
    same(lines["multipliers"].formulas[0], [alpha[t > 0].sum(), alpha[t < 0].sum()])
    same(alpha[margins < 1], 0.7 + 0 * alpha[margins < 1])
    same(lines["weights"].table[:, 1:].sum(axis=0), (alpha * t) @ X, scale=3)
    [w], w0 = lines["weights"].formulas, lines["bias"].formulas[-1][-1]
    same(w, (alpha * t) @ X, scale=3)
    same(margins, t * (X @ w + w0), scale=3)
    same(lines["margin"].formulas[0][-1], 1 / np.hypot(*w))


@seeds
@pytest.mark.parametrize("kernel", ["polynomial", "gaussian"])
def test_a_kernel(seed, kernel):
    knobs = {"line": "widest", "slack": "soft", "kernel": kernel, "width": 2}
    lines = working(small(seed, **knobs))
    (x, z), value = lines["kernel"].formulas[0].reshape(2, 2), lines["kernel"].formulas[-1][-1]

    def k(points):
        if kernel == "polynomial":
            return (1 + points @ z) ** 2
        return np.exp(-((points - z) ** 2).sum(axis=-1) / 8)

    same(value, k(x))
    if kernel == "polynomial":
        first, second, products = lines["features"].table.T
        same(products, first * second)
        same([products.sum(), *lines["features"].rows[-1]], [value, value], scale=products.max())
    X, t, _, alpha = multipliers(lines)
    total, w0, score = lines["score"].formulas[0]
    size = np.abs(alpha * k(X)).max()
    same([total, lines["score"].table[:, -1].sum()], [(alpha * t) @ k(X)] * 2, scale=size)
    same(score, total + w0, scale=size + abs(w0))


def test_a_line_by_hand():
    lines = working(preset_in("margin", "seven", ends=[-3, 3, 5, -3]))
    ends, w, (*_, w0) = lines["line"].formulas
    same(ends.reshape(2, 2) @ w + w0, [0, 0], scale=5)
    (*x, t), (*_, g) = lines["distance"].formulas
    same([g, lines["margin"].table[0, -1]], [w @ x + w0, t * g])


def test_lagrange():
    lines = working(preset_in("margin", "seven", view="lagrange"))
    (a, b), gap = lines["constraint"].formulas[0].reshape(2, 2), lines["constraint"].formulas[1]
    same(gap, b - a)
    (_, multiplier), (*_, w1, w2) = lines["multiplier"].formulas
    same([multiplier, w1, w2], [2 / (gap @ gap), *multiplier * gap])
    p, q, r, s, product = lines["slack"].formulas[0]
    same([p, r, product], [w1, w2, w1 * q + w2 * s])
    assert product > 2
