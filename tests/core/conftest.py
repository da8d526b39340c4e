from functools import partial

import numpy as np
import pytest

from playground import core

# The learners whose answer does not depend on the origin, the axes or the units.
UNIT_FREE = {
    "least_squares": core.least_squares,
    "fisher": core.fisher,
    "shared": partial(core.gaussian, shared=True),
    "separate": core.gaussian,
    "irls": core.logistic,
}
LEARNERS = UNIT_FREE | {
    "perceptron": partial(core.perceptron, max_updates=100),
    "gd": partial(core.logistic, solver="gd", max_steps=50),
    "one_vs_rest": partial(core.one_vs_rest, fit=core.least_squares),
    "one_vs_one": partial(core.one_vs_one, fit=core.least_squares),
}


@pytest.fixture(params=UNIT_FREE)
def unit_free(request):
    return UNIT_FREE[request.param]


@pytest.fixture(params=LEARNERS)
def learner(request):
    return LEARNERS[request.param]


@pytest.fixture
def blobs():
    """Makes tilted clouds of unequal sizes, which overlap unless `apart` is large."""

    def make(seed=0, *, classes=2, dimension=2, n=40, apart=1.0):
        rng = np.random.default_rng(seed)
        y = rng.permutation(np.repeat(np.arange(classes), n + 9 * np.arange(classes)))
        tilts = np.eye(dimension) + 0.3 * rng.normal(size=(classes, dimension, dimension))
        means = rng.normal(size=(classes, dimension))
        means *= apart / np.linalg.norm(means[1] - means[0])
        return (rng.normal(size=(len(y), 1, dimension)) @ tilts[y])[:, 0] + means[y], y

    return make
