"""Every ring of every lab can be seen and taken, wherever the view is."""

import numpy as np
import pytest

from playground import preset
from playground._draw.window import Window
from playground._engine.actions import perform
from playground._labs import LABS
from playground._render.render import Rendering
from playground._sources.addresses import opening
from tests.labs.helpers import frame_of, modes, points_of, scene_of

LOPSIDED = [(2, 2), (3, 2.5), (2, 3), (4.5, 4), (4.6, 3.6), (4, 4.7)]


def rings_of(scene):
    return {handle.id: np.array(handle.at) for handle in frame_of(scene).handles if handle.ring}


def views(scene):
    yield scene
    yield perform(scene, {"do": "fit"})
    yield scene.replace(window=[20, 24, -31, -27])
    yield scene.replace(points=[[*x, n // 3] for n, x in enumerate(LOPSIDED)], source=None)


@pytest.mark.parametrize("lab", LABS)
def test_every_ring_is_in_view(lab, share_of):
    for knobs in share_of(modes(lab)):
        for scene in views(opening(lab, knobs)):
            rendering = Rendering(scene)
            for frame in (rendering.frame(0), rendering.current()):
                for handle in frame.handles:
                    if not handle.ring or handle.rail is not None:
                        continue
                    window = rendering.context.window
                    if handle.figure == "side":
                        axes = frame.side["layout"]
                        window = Window(*axes["xaxis"]["range"], *axes["yaxis"]["range"])
                    assert window.holds(handle.at), (knobs, handle.id)


def test_a_ring_at_the_edge_fetches_what_is_out_of_view():
    scene = opening("geometry", {"probe": [40, 2]})
    assert rings_of(scene)["probe"] == pytest.approx([4.75, 2])
    assert perform(scene, {"do": "drag", "handle": "probe", "to": [3, 1]}).knobs["probe"] == (3, 1)


def test_after_fit_the_margins_rings_are_on_its_line_and_one_turns_it_about_the_other():
    scene = perform(preset("gap", lab="margin"), {"do": "fit"})
    numbers, rings = frame_of(scene).numbers, rings_of(scene)
    for x1, x2 in rings.values():
        assert numbers["w0"] + numbers["w1"] * x1 + numbers["w2"] * x2 == pytest.approx(0, abs=1e-9)
    to = rings["first"] + (0, 0.5)
    moved = rings_of(perform(scene, {"do": "drag", "handle": "first", "to": to.tolist()}))
    assert moved["first"] == pytest.approx(to, abs=0.01)
    assert moved["second"] == pytest.approx(rings["second"], abs=0.01)


def test_fishers_ring_is_at_the_tip_of_an_arrow_that_stays_in_view():
    scene = scene_of("fisher", LOPSIDED, "aaabbb").replace(window=Window())
    tip = points_of(frame_of(scene).plane, "w")[1]
    assert scene.window.holds(tip, inset=0.03) and rings_of(scene)["axis"] == pytest.approx(tip)
