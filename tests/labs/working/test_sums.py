"""A table that leaves rows out still adds up to the sum that its line states."""

import numpy as np
import pytest

from playground._labs.kit.working import MOST_ROWS
from tests.labs.helpers import preset_in
from tests.labs.working.reading import same, working


def total(read, last):
    """The sum of the table's last numbers, down the listed rows and the row for the rest."""
    assert len(read.rows) > MOST_ROWS
    terms = np.array([row[-last:] for row in read.rows[: MOST_ROWS + 1]])
    return terms.sum(axis=0), np.abs(terms).max()


def adds_up(read, last, stated):
    found, size = total(read, last)
    same(found, stated, scale=size)


@pytest.mark.parametrize("step", [0, 2])
def test_logistic(step):
    lines = working(preset_in("logistic", "overlap", step=step))
    adds_up(lines["loss"], 1, lines["loss"].formulas[-1])
    adds_up(lines["gradient"], 3, lines["gradient"].formulas[-1])
    inputs = lines["model"].table[:, :3]
    R, z = lines["least_squares"].table.T
    rest, H = lines["hessian"].formulas
    same((inputs.T * R @ inputs).ravel() + rest, H)
    rest, right, _ = lines["least_squares"].formulas
    same(R * z @ inputs + rest, right)


def test_margin():
    scene = preset_in("margin", "overlap", line="widest", slack="soft", C=0.1)
    lines = working(scene)
    adds_up(lines["multipliers"], 1, lines["multipliers"].formulas[0].sum())
    adds_up(lines["weights"], 3, [0, *lines["weights"].formulas[0]])
    score = working(scene.replace(knobs={**scene.knobs, "kernel": "gaussian"}))["score"]
    adds_up(score, 1, score.formulas[0][0])


def test_features():
    lines = working(preset_in("basis", "moons", basis="polynomial", degree=5))
    *terms, score = lines["score"].formulas[0]
    adds_up(lines["features"], 1, score)
    same(sum(terms), score, scale=np.abs(terms).max())


def test_the_perceptrons_criterion():
    line = working(preset_in("perceptron", "overlap", step=1))["mistakes"]
    *terms, criterion = line.formulas[0]
    assert "…" in line.words
    same(sum(terms), criterion)
