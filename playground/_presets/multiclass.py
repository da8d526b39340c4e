"""Presets on which the ways of handling many classes differ."""

import numpy as np

from playground._presets.preset import Maker, Preset, clouds, on_circle, tilted


def _pinwheel(blades: int, radius: float, length: float, twist: float, first: float) -> Maker:
    """Thin classes, each turned from its radius, so that the pairs' lines miss each other."""
    degrees = first + 360 * np.arange(blades) / blades
    shapes = [tilted(length, 0.16, angle + twist) for angle in degrees]
    return clouds(on_circle(np.radians(degrees), radius), shapes)


def _preset(name: str, title: str, make: Maker, classes: str, size: int) -> Preset:
    return Preset(name, title, make, size=size, lab="multiclass", classes=classes)


_CLUMPS = clouds([(-3.1, 1.2), (3.1, 2.2), (0, 1.8), (0.5, -2.6)], 0.45, [0, 0, 1, 2])
_IN_A_ROW = clouds([(-2.7, -2.7), (0, 0), (2.7, 2.7)], tilted(0.6, 0.45, -45))

PRESETS = [
    _preset("pinwheel", "Pinwheel", _pinwheel(3, 3.15, 0.95, 36, 90), "ABC", 75),
    _preset("four", "Four", _pinwheel(4, 3.2, 0.6, 28, 135), "ABCD", 80),
    _preset("two-clumps", "Two clumps", _CLUMPS, "ABC", 72),
    _preset("masked", "Masked", _IN_A_ROW, "ABC", 75),
]
