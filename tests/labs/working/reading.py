"""The Working as a student has it: only the digits on screen."""

import re

import numpy as np
import pytest

from playground._draw.tex import NUMBER
from playground._labs.kit import Table
from playground._render.render import Rendering

_PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
_WRITTEN = re.compile(r"−?[\d.]+(?:,\d{3})*(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")


def value(text):
    return float(text.translate(_PLAIN).replace("×10", "e"))


class Read:
    """`formulas` has the numbers of each formula that has any, and `table` those of each row."""

    def __init__(self, line):
        self.words, self.line = line.words, line
        written = [NUMBER.findall(block) for block in line.blocks if isinstance(block, str)]
        self.formulas = [np.array(list(map(value, texts))) for texts in written if texts]
        rows = [row for block in line.blocks if isinstance(block, Table) for row in block.rows]
        self.rows = [list(map(value, _WRITTEN.findall(" ".join(row[1:])))) for row in rows]

    @property
    def table(self):
        return np.array([row for row in self.rows if len(row) == len(self.rows[0])])


def working(scene):
    rendering = Rendering(scene)
    return {line.name: Read(line) for line in rendering.working(rendering.frame(rendering.step))}


def same(shown, worked, scale=None):
    """To the three digits that survive a few steps with four."""
    worked = np.asarray(worked, dtype=float)
    slack = 3e-3 * (np.abs(worked).max() if scale is None else scale) + 1e-12
    assert np.ravel(shown) == pytest.approx(np.ravel(worked), abs=slack)


def small_scene(seed, classes=2, each=4):
    """Whole numbers, in classes that overlap a little."""
    rng = np.random.default_rng(seed)
    y = np.repeat(np.arange(classes), each)
    X = rng.integers(-2, 3, (len(y), 2)) + np.array([(0, 0), (2, 1), (-1, 3)])[y]
    return X.astype(float), y
