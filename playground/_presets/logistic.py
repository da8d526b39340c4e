"""Scenes for logistic regression."""

import numpy as np

from playground._presets.preset import Preset, Sample, clouds, in_turn, tilted

_VALLEY = clouds([(-0.2, 1.3), (1.5, -0.1)], tilted(1.4, 0.75, 35))


def _exponential(rng: np.random.Generator, n: int, noise: float) -> Sample:
    """Two exponential densities from one corner, so the true log-odds are linear.

    With u = (x + 4) / noise and rates 2 and 2/3, they are (4/3)(u₁ + u₂) − ln 9.
    """
    y = in_turn(n, 2)
    return noise * rng.exponential(np.where(y, 1.5, 0.5)[:, None], (n, 2)) - 4, y


PRESETS = [
    Preset("valley", "Race", _VALLEY, size=80, seed=2, lab="logistic"),
    Preset("exponential", "Skewed", _exponential, size=200, lab="logistic"),
]
