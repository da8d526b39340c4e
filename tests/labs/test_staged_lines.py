"""The formula lines that only a stage shows, against sums done here."""

import re

import numpy as np
import pytest
from pytest import approx

from playground._draw.tex import NUMBER
from playground._labs.kit.parts import Shown
from playground._render.render import Rendering
from playground._render.staging import Staging, staged
from tests.labs.helpers import frame_of, preset_in, scene_of

SEEDS = pytest.mark.parametrize("seed", range(3))


def written(formula):
    return np.array([float(text.replace("−", "-")) for text in NUMBER.findall(formula)])


def cells(row):
    return [float(re.split("[=:]", cell.split("=")[-1])[0].replace("−", "-")) for cell in row[1:]]


def sample(seed, size):
    y = np.arange(size) % 2
    return np.random.default_rng(seed).normal(size=(size, 2)) @ [[2, 1], [0, 1]] + y[:, None], y


def test_a_line_that_would_crowd_the_lab_shows_only_where_it_is_named():
    rendering = Rendering(preset_in("geometry", "two-sides"))
    frame = rendering.current()
    block = frame.lines["augmented"][0]

    def on_stage(part):
        return block in staged(rendering, frame, Staging(Shown([part])))[0].formula

    assert on_stage("line:augmented") and not on_stage("line:*") and block not in frame.formula


@SEEDS
def test_the_perceptrons_tests(seed):
    X, y = sample(seed, 6)
    t, start = 2 * y - 1, np.array([0.5, -1, 2])
    scene = scene_of("perceptron", X, y.tolist(), step=0, start=start.tolist())
    scores = start[0] + X @ start[1:]
    (table,) = frame_of(scene).lines["tests"]
    expected = np.column_stack([scores, t, t * scores])
    assert np.array([cells(row) for row in table.rows]) == approx(expected, rel=1e-3)
    assert ["wrong" in row[-1] for row in table.rows] == list(t * scores <= 0)
    n = np.argmax(t * scores <= 0)
    before, after = map(written, frame_of(scene.replace(step=1)).lines["retest"])
    assert before[[0, -1]] == approx([t[n], t[n] * scores[n]], rel=1e-2)
    assert after[-1] == approx(t[n] * scores[n] + 1 + X[n] @ X[n], rel=1e-2)


@SEEDS
def test_the_squeeze_leaves_a_round_scatter(seed):
    X, y = sample(seed, 20)
    frame = frame_of(scene_of("fisher", X, y.tolist(), step=30, motion="whiten"))
    A, left = (written(line).reshape(2, 2) for line in frame.lines["squeeze"][1:])
    within = sum(10 * np.cov(X[y == k].T, bias=True) for k in (0, 1))
    assert A @ within @ A.T == approx(left, abs=0.02 * left[0, 0])
    assert np.array_equal(left, left[0, 0] * np.eye(2))


@SEEDS
def test_the_quadratic_terms_cancel_as_the_covariances_meet(seed):
    X, y = sample(seed, 20)
    own = np.array([np.cov(X[y == k].T, bias=True) for k in (1, 0)])
    for step, covariances in [(0, own), (-1, [own.mean(axis=0)] * 2)]:
        (table,) = frame_of(scene_of("gaussian", X, y.tolist(), step=step)).lines["cancelling"]
        second, first = np.linalg.inv(covariances)[:, [0, 0, 1], [0, 1, 1]] * [-0.5, -1, -0.5]
        expected = np.array([second, first, second - first])
        assert np.array([cells(row) for row in table.rows]) == approx(expected, rel=1e-2)


@pytest.mark.parametrize("bias", [True, False])
def test_the_switch_is_the_extra_input(bias):
    frame = frame_of(preset_in("geometry", "two-sides", weights=[-5, 3, 4], bias=bias))
    product, result = map(written, frame.lines["augmented"])
    assert list(product) == [-5, 3, 4, bias] and list(result) == [-5 * bias, 3, 4]
