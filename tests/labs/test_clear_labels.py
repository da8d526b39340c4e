"""On a phone and on a laptop, labels lie clear of the points, each other and the boundary."""

from itertools import combinations

import numpy as np
import pytest

from playground import preset
from playground._render.render import Rendering
from tests.labs.helpers import points_of, preset_in

SCENES = {
    "geometry": preset("two-sides", lab="geometry"),
    "diagonal": preset_in("geometry", "blobs", weights=[0, 1, 1]),
    "perceptron": preset("blobs", lab="perceptron"),
    "update": preset_in("perceptron", "blobs", step=4),
    "fisher": preset("slanted", lab="fisher"),
    "by hand": preset("gap", lab="margin"),
    "widest": preset_in("margin", "gap", line="widest"),
    "seven": preset_in("margin", "seven", line="widest"),
}


def boxes(marks, window, pixels):
    """Each label's two corners in pixels, for letters half as wide as they are high."""
    for mark in marks:
        if mark.get("meta", {}).get("label"):
            at = ((mark["x"][0], mark["y"][0]) - window.at(0, 0)) / window.span * pixels
            up, across = mark["textposition"].split()
            way = {"left": -1, "right": 1}.get(across, 0), {"bottom": -1, "top": 1}.get(up, 0)
            half = mark["textfont"]["size"] * np.array([len(mark["text"][0]) / 4, 0.5])
            middle = at + np.multiply(way, half + mark["marker"]["size"] / 1.6)
            yield mark["text"][0], middle - half, middle + half


@pytest.mark.parametrize("pixels", [440, 600])
@pytest.mark.parametrize("name", SCENES)
def test_labels_are_clear(name, pixels):
    scene, rendering = SCENES[name], Rendering(SCENES[name])
    marks, window = rendering.figures(rendering.current())["plane"]["data"], scene.window
    boundary = np.linspace(*points_of(marks, "boundary"), 2000)
    avoided = (np.vstack([scene.points[:, :2], boundary]) - window.at(0, 0)) / window.span * pixels
    labels = list(boxes(marks, window, pixels))
    assert len(labels) > 2
    for text, low, high in labels:
        assert not ((low < avoided) & (avoided < high)).all(axis=1).any(), text
    for (text, low, high), (other, other_low, other_high) in combinations(labels, 2):
        assert not ((low < other_high) & (other_low < high)).all(), (text, other)
