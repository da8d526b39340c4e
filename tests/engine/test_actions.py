from dataclasses import replace

import numpy as np
import pytest

from playground import preset, render
from playground._engine.actions import perform
from playground._labs import LABS
from playground._render.render import Rendering
from playground._render.wire import describe
from playground._sources.addresses import opening
from playground._web.answers import dumps


def test_standardise_changes_what_labs_see_and_never_the_points():
    raw = preset("blobs", lab="fisher")
    raw = raw.replace(points=raw.points * [1000, 1, 1], window=None)
    assert "unlike scales" in " ".join(Rendering(raw).notes())
    scaled = perform(raw, {"do": "standardise"})
    X = Rendering(scaled).context.X
    assert [*X.mean(axis=0), *X.std(axis=0)] == pytest.approx([0, 0, 1, 1])
    assert scaled.window.equal and np.array_equal(scaled.points, raw.points)
    assert "Standardised" in " ".join(Rendering(scaled).notes())
    assert perform(scaled, {"do": "standardise"}) == raw


def test_a_new_sample_keeps_the_axes_and_the_knobs():
    scene = preset("blobs").replace(window=[-9, 9, -9, 9], knobs={"rate": 2})
    again = perform(scene, {"do": "preset", **scene.source, "n": 10, "noise": 3})
    assert (again.window, again.knobs, len(again.points)) == (scene.window, scene.knobs, 10)


@pytest.mark.parametrize("lab", LABS)
def test_the_notation_changes_symbols_and_no_numbers(lab):
    bishop, dhs = (opening(lab).replace(notation=name) for name in ("bishop", "dhs"))
    assert render(bishop).numbers == render(dhs).numbers
    sent = {
        s.notation: dumps(describe(Rendering(s), whole_run=True)).decode() for s in (bishop, dhs)
    }
    for symbol in ("<mi>g</mi>", "g(x)", "g = ", "g &gt;", "g > ", "ω", "&#x003C9;"):
        assert symbol not in sent["bishop"]
    for symbol in ("φ", "&#x003D5;", "𝒞", "C₁"):
        assert symbol not in sent["dhs"]


def test_places_and_weights_are_dropped_with_the_points_that_they_were_for():
    scene = preset("blobs").replace(knobs={"rate": 2, "start": [0, 1, 1]})
    assert perform(scene, {"do": "preset", **scene.source, "noise": 2}).knobs == scene.knobs
    for action in ({"do": "standardise"}, {"do": "preset", "preset": "xor"}):
        knobs = perform(scene, action).knobs
        assert (knobs["rate"], knobs["start"]) == (2, ())


def test_standardise_is_offered_for_points_far_from_the_origin():
    offered = [
        describe(Rendering(preset(n)), whole_run=False)["unlike"] for n in ("xor", "penguins")
    ]
    assert offered == [False, True]


def test_a_fault_in_a_lab_is_logged_and_not_blamed_on_the_numbers(monkeypatch, caplog):
    broken = replace(LABS["geometry"], show=lambda _: np.float64(0) / 0)
    monkeypatch.setitem(LABS, "geometry", broken)
    assert "its own fault" in render(opening("geometry")).status
    assert [record.exc_info[0] for record in caplog.records] == [FloatingPointError]
    assert "too large" in render(opening("geometry").replace(knobs={"probe": [1e59, 0]})).status
