"""Scenes on which the methods disagree."""

import numpy as np

from playground._labs.kit.training import signs
from playground._sources.presets.preset import Preset, Sample, clouds, in_turn, tilted

_NEIGHBOURS = clouds([(-2.6, 1.9), (-1.3, 0.6)], tilted(1.05, 0.5, 45))


def _far_cluster(rng: np.random.Generator, n: int, noise: float) -> Sample:
    """The cluster's points come first and together, which is how the lab knows them."""
    far = n // 6
    X, y = _NEIGHBOURS(rng, n - far, noise)
    cluster = rng.normal((3.6, -1.4), 0.3 * noise, (far, 2))
    return np.vstack([cluster, X]), np.concatenate([np.ones(far, dtype=np.intp), y])


def _skewed(rng: np.random.Generator, n: int, noise: float) -> Sample:
    """A line nearly separates the classes, but one has a long tail that no Gaussian has."""
    y = in_turn(n, 2)
    depth = np.where(y, 1.5 * rng.exponential(1, n) ** 1.3, -np.abs(rng.normal(0, 0.8, n)))
    across = np.minimum(depth, 8) + signs(y, 1) * 0.15 + rng.normal(0, 0.2 * noise, n) - 2
    return np.column_stack([across, rng.normal(0, 1.3, n)]), y


_PLENTY = clouds([(-0.9, -0.7), (0.9, 0.7)], tilted(1.4, 0.9, -30))

PRESETS = [
    Preset("far-cluster", "Far cluster", _far_cluster, size=84, lab="compare"),
    Preset("plenty", "Plenty", _PLENTY, size=640, lab="compare"),
    Preset("skewed", "Skewed", _skewed, size=640, lab="compare"),
]
