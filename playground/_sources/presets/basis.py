"""Classes that no line separates, and that the right features do."""

import numpy as np

from playground._labs.kit.training import signs
from playground._sources.presets.preset import Preset, Sample, clouds, in_turn


def _wave(rng: np.random.Generator, n: int, noise: float) -> Sample:
    """Classes on either side of a cubic, blurred so that a perfect fit is an overfit."""
    y, along = in_turn(n, 2), rng.uniform(-3.6, 3.6, n)
    away = signs(y, 1) * rng.uniform(0, 2.2, n) + rng.normal(0, 0.6 * noise, n)
    return np.column_stack([along, 0.17 * along * (along**2 - 10) + away]), y


_CLOUDS = clouds([(-1, -1), (0, 0), (1, 1), (0, 0)], 0.23, [0, 1, 0, 1])
_CORNER = clouds([(-3, 2), (1, 2), (-3, -2), (1, -2)], 0.62, [0, 1, 0, 0])

PRESETS = [
    Preset("clouds", "Clouds", _CLOUDS, size=80, lab="basis"),
    Preset("wave", "Wave", _wave, size=120, seed=9, lab="basis"),
    Preset("corner", "Corner", _CORNER, size=80, lab="basis"),
]
