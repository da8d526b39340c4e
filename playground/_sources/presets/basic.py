"""The presets that every lab can use."""

import numpy as np

from playground._labs.kit.training import signs
from playground._sources.presets.preset import (
    Preset,
    Sample,
    clouds,
    fixed,
    in_turn,
    on_circle,
    tilted,
)

_TRUTH_TABLE = [(0, 0), (0, 1), (1, 0), (1, 1)]
_QUARTERS = [(2, 2), (-2, 2), (-2, -2), (2, -2)]


def _rings(rng: np.random.Generator, n: int, noise: float) -> Sample:
    y = in_turn(n, 2)
    angles = np.linspace(0, 2 * np.pi, n, endpoint=False) + rng.normal(0, 0.1, n)
    return on_circle(angles, np.where(y, 3.3, 1.1) + rng.normal(0, 0.3 * noise, n)), y


def _moons(rng: np.random.Generator, n: int, noise: float) -> Sample:
    y = in_turn(n, 2)
    upper = on_circle(np.linspace(0, np.pi, n), 2.6) - (1.3, 0.6)
    return np.where(y[:, None], -upper, upper) + rng.normal(0, 0.28 * noise, (n, 2)), y


def _narrow(rng: np.random.Generator, n: int, noise: float) -> Sample:
    y = in_turn(n, 2)
    across = signs(y, 1) * (0.12 + np.abs(rng.normal(0, 0.7 * noise, n))) + 0.8
    return np.column_stack([rng.uniform(-3.8, 3.8, n), across]) @ tilted(1, 1, -35).T, y


def _round_table(classes: int, spread: float) -> Preset:
    means = on_circle(np.pi / 2 + 2 * np.pi * np.arange(classes) / classes, 1.8 + classes / 4)
    title = {3: "Three", 5: "Five"}[classes]
    make, names = clouds(means, spread), "ABCDE"[:classes]
    return Preset(title.lower(), title, make, size=20 * classes, lab="multiclass", classes=names)


PRESETS = [
    Preset("blobs", "Blobs", clouds([(-1.9, -0.4), (1.2, 2.2)], 0.8), size=44, seed=6),
    Preset("xor", "XOR", clouds(_QUARTERS, 0.6, [0, 1, 0, 1])),
    Preset("rings", "Rings", _rings, size=80),
    Preset("empty", "Empty", fixed([], []), size=None),
    Preset("moons", "Moons", _moons, size=80),
    Preset("cigars", "Cigars", clouds([(-1.1, 0), (1.1, 0)], tilted(1.7, 0.3, 40)), size=80),
    Preset("narrow", "Narrow", _narrow, size=40),
    Preset("overlap", "Overlap", clouds([(-1, -0.6), (1, 0.8)], 1.15), size=80),
    Preset("and", "AND table", fixed(_TRUTH_TABLE, [0, 0, 0, 1]), size=None),
    Preset("xor-table", "XOR table", fixed(_TRUTH_TABLE, [0, 1, 1, 0]), size=None),
    _round_table(3, 0.65),
    _round_table(5, 0.45),
]
