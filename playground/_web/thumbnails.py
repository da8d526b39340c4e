"""A few points of each preset, for the page to draw as its thumbnail."""

from functools import cache
from typing import Any

import numpy as np

from playground._draw.window import Window
from playground._opening import preset
from playground._presets import CATALOGUE

_MOST_POINTS = 70


@cache
def thumbnails() -> dict[str, dict[str, Any]]:
    """Coordinates run from 0 to 100."""
    found = {}
    for name, recipe in CATALOGUE.items():
        points = np.random.default_rng(0).permutation(preset(name).points)[:_MOST_POINTS]
        window = Window.around(points[:, :2], pad=0.1 if len(points) > 8 else 0.5)
        points[:, :2] = 100 * (points[:, :2] - window.at(0, 0)) / window.span
        found[name] = {"title": recipe.title, "points": points.round().astype(int)}
    return found
