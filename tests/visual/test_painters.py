"""The live layer and Plotly paint the same picture, so nothing jumps on release."""

import numpy as np

from playground import Scene
from playground._labs import LABS
from tests.visual.pictures import changed_pixels, photograph

SHOW_LIVE_LAYER = "document.querySelector(`${arguments[0]} .live-layer`).hidden = !arguments[1]"
# The two smooth their text differently.
COLOUR_TOLERANCE = 60
MOST_CHANGED_SHARE = 0.001


def test_both_painters_agree_in_every_lab(page, subtests):
    compared = set()

    def compare(name):
        for figure in ("#plane", "#side", "#companion"):
            if page.js(f"return LD.viewer.figures.{figure[1:]}.figure?.layout.xaxis"):
                compared.add((name, figure))
                assert not page.find(f"{figure} .live-layer").is_displayed()
                resting = photograph(page, figure)
                page.js(SHOW_LIVE_LAYER, figure, True)
                changed = changed_pixels(resting, photograph(page, figure), COLOUR_TOLERANCE)
                page.js(SHOW_LIVE_LAYER, figure, False)
                with subtests.test(f"{name} {figure}"):
                    assert changed.mean() <= MOST_CHANGED_SHARE

    page.open()
    for lab in LABS:
        page.press("lab", lab)
        page.settle()
        compare(lab)
    points = np.column_stack(
        [np.random.default_rng(0).uniform(-4, 4, (120, 2)), np.arange(120) % 12]
    )
    page.open(
        "theme=dark", Scene(lab="perceptron", classes=list("ABCDEFGHIJKL"), points=points).to_link()
    )
    compare("twelve classes")
    assert compared >= {(name, "#plane") for name in [*LABS, "twelve classes"]}
    assert compared >= {("perceptron", "#companion"), ("fisher", "#companion")}
