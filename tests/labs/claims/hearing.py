"""Seeded scenes of two classes in any order, and all that a lab says of one."""

import re

import numpy as np
from scipy.optimize import linprog

from playground._render.render import Rendering
from tests.labs.helpers import scene_of
from tests.labs.working.reading import value

NUMBER = r"(−?\d+(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?)"


def grid_points(seed, sizes=(1, 2, 3, 5, 7)):
    """Whole numbers, so that ties are common. The classes are mixed, touching or apart."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat([0, 1], rng.choice(sizes, 2)))
    X = rng.integers(-2, 3, (len(y), 2)) + np.outer(y, [(0, 0), (2, 1), (3, 2), (2, -3)][seed % 4])
    return X.astype(float), y


class Heard:
    """All that the whole lab says of a scene."""

    def __init__(self, lab, X, y, **knobs):
        self.scene = scene_of(lab, X, y.tolist(), **knobs)
        self._rendering = Rendering(self.scene)
        self.frame = self._rendering.current()
        self.numbers = self.frame.numbers
        self.text = " ".join([self.frame.headline, self.frame.detail, *self._rendering.notes()])

    @property
    def working(self):
        return {line.name: line for line in self._rendering.working(self.frame)}

    @property
    def weights(self):
        return np.array([self.numbers[f"w{j}"] for j in range(3)])


def said(pattern, text, otherwise=None):
    """The number that stands at the # of the pattern."""
    match = re.search(pattern.replace("#", NUMBER), text)
    return value(match[1]) if match else otherwise


def labels_of(marks):
    return {
        mark["text"][0]: np.array([mark["x"][0], mark["y"][0]]) for mark in marks if "text" in mark
    }


def separable(X, y, bias=True):
    """Whether a line has every point strictly on its own side, by SciPy's linear program."""
    signed = (2 * y - 1)[:, None] * np.column_stack([np.full(len(y), bias), X])
    return linprog(np.zeros(3), -signed, -np.ones(len(y)), bounds=(None, None)).status == 0
