"""Seeded scenes with ties, mistakes and separable points, and what the tests ask of them."""

import re

import numpy as np
from scipy.optimize import linprog

from tests.labs.helpers import frame_of


def on_a_grid(seed, classes=2, fewest=1):
    """Small whole numbers, so that points coincide and scores tie; a third of them lie apart."""
    rng = np.random.default_rng(seed)
    y = np.repeat(np.arange(classes), rng.integers(fewest, fewest + 4, classes))
    centres = np.array([(0, 0), (1, 0), (0, 1), (1, 1), (2, 0)]) * (0, 2, 5)[seed % 3]
    return (rng.integers(-1, 2, (len(y), 2)) + centres[y]).astype(float), y


def with_one(X):
    return np.column_stack([np.ones(len(X)), X])


def _leads(features, y):
    """A row for each point and rival class: its lead, as a function of a machine's weights."""
    one = np.eye(y.max() + 1)
    points = zip(with_one(features), y, strict=True)
    return np.array(
        [np.kron(one[k] - one[j], z) for z, k in points for j in range(len(one)) if j != k]
    )


def separable(features, y):
    leads = _leads(features, y)
    return linprog(0 * leads[0], -leads, -np.ones(len(leads)), bounds=(None, None)).status == 0


def splits_off(features, y):
    """Whether a machine gives some point a lead and none a deficit: no logistic minimum."""
    leads = _leads(features, y)
    return -linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1)).fun > 1e-7


def sentence(scene):
    frame = frame_of(scene)
    return f"{frame.headline} {frame.detail}"


def figure(pattern, text):
    return float(re.search(pattern, text)[1].replace("−", "-"))


class Claims:
    """A phrase must be true wherever it is said, and must be said somewhere."""

    def __init__(self):
        self.heard = {}

    def hold(self, text, truths):
        for phrase, true in truths.items():
            self.heard[phrase] = self.heard.get(phrase) or phrase in text
            assert true or phrase not in text, text

    def exactly(self, text, truths):
        """And it must be said wherever it is true."""
        self.hold(text, truths)
        for phrase, true in truths.items():
            assert phrase in text or not true, (phrase, text)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        unheard = [phrase for phrase, heard in self.heard.items() if not heard]
        assert failure or not unheard, f"never said: {unheard}"
