"""A few points that leave room for the Geometry lab's arrows and labels."""

from playground._presets.preset import Preset, clouds, tilted

_SIDES = clouds([(-2.4, 0.6), (-0.6, 3.9)], [tilted(1.0, 0.8, 0), tilted(0.9, 0.4, 0)])

PRESETS = [Preset("two-sides", "Two sides", _SIDES, size=16, seed=1, lab="geometry", decimals=1)]
