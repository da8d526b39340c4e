"""Following the Working's own words gives its table, and a fit is called what it is."""

import numpy as np
import pytest

from playground import render
from playground._render.render import Rendering
from playground._render.wire import describe
from tests.labs.claims.awkward import Claims, figure, on_a_grid, sentence
from tests.labs.helpers import preset_in, scene_of
from tests.labs.working.reading import same, working


def as_told(words, X, y):
    """Each class's covariance, by doing only what the words say."""
    groups = [X[y == k] - X[y == k].mean(axis=0) for k in range(y.max() + 1)]
    sums, sizes = np.array([u.T @ u for u in groups]), np.bincount(y)
    assert ", ".join(f"{size} for {k}" for k, size in enumerate(sizes)) in words
    own = pooled = np.nan
    if "over Nₖ" in words:
        own = sums / np.maximum(sizes - ("over Nₖ − 1" in words), 1)[:, None, None]
    if "pooled Σ" in words:
        total = figure(r"N = (\d+)", words) - len(sizes) * ("over N − K" in words)
        pooled = np.array([sums.sum(axis=0) / total] * len(sizes))
    spreads = pooled if "pooled Σ" in words else own
    if "of the way" in words:
        spreads = own + figure(r"moved (\d+)%", words) / 100 * (pooled - own)
    if "Σ₁₂ is then set to 0" in words:
        spreads = spreads * np.eye(2)
    if "variances to their mean" in words:
        spreads = np.array([np.trace(spread) / 2 * np.eye(2) for spread in spreads])
    if "ridge" in words:
        spreads = spreads + figure(r"ridge of ([\d.]+)", words) * np.eye(2)
    return spreads


@pytest.mark.parametrize("shape", ["full", "diagonal", "spherical"])
def test_the_covariances_and_the_name_of_the_fit(shape):
    for seed in range(18):
        (X, y), step = on_a_grid(seed, 2 + seed % 2, fewest=2), (0, 7, 20)[seed // 6]
        divisor = ("n", "unbiased")[seed // 2 % 2]
        scene = scene_of("gaussian", X, y.tolist(), step=step, shape=shape, divisor=divisor)
        lines = working(scene)
        spreads = as_told(lines["moments"].words, X, y)
        same(lines["moments"].table[:, 3:], [spread[np.triu_indices(2)] for spread in spreads])
        words = lines["difference"].words
        assert ("naive Bayes" in words) == (shape != "full")
        assert ("QDA" in words) == (shape == "full" and step == 0)
        assert ("LDA" in words) == (shape == "full" and step == 20)


def test_what_is_left_of_the_difference():
    square = np.array([[0, 0], [2, 0], [0, 2], [2, 2]])
    with Claims() as claims:
        for scale, shift, copies in [(1, 0, 1), (1, 0, 2), (1, 3, 1), (2, 0, 1), (2, 3, 2)]:
            X = np.vstack([square, *[scale * square + shift] * copies])
            scene = scene_of("gaussian", X, [0] * 4 + [1] * 4 * copies, step=0)
            straight, none = scale == 1 and shift != 0, scale == 1 and shift == 0
            truths = {"a line is left": straight, "quadratic term is left": scale != 1}
            claims.exactly(working(scene)["difference"].words, truths | {"no boundary": none})
            claims.exactly(sentence(scene), {"straight line": straight, "no boundary": none})


def test_a_growing_samples_fit_says_that_it_is_pooled():
    scene = preset_in("gaussian", "moons", mode="mixture", shared=True, step=3)
    assert f"N = {render(scene).numbers['n']:.0f} points" in working(scene)["moments"].words


def test_the_shared_line_comes_with_the_first_step():
    def drawn(step):
        plane = render(preset_in("gaussian", "ellipse", step=step)).figures[0]
        return [mark.name for mark in plane.data]

    assert "shared" not in drawn(0) and "shared" in drawn(1)


def test_an_empty_plane_is_not_told_to_press_play():
    def hint(name):
        return describe(Rendering(preset_in("gaussian", name)), whole_run=False)["hint"]

    assert "Press Play" in hint("ellipse") and hint("empty") == ""
