"""A run opens on its result. Its updates come with a step, a stage or the Working."""

import pytest

from playground import preset, render
from playground._render.render import Rendering
from playground._render.staging import read_staging
from playground._render.wire import describe
from playground._sources.addresses import opening
from tests.labs.helpers import frame_of

OF_AN_UPDATE = {"old line", "old w", "new w", "η tₙ xₙ", "xₙ"}


def words_on(view, frame):
    marks = [view["pool"][i] for i in frame["figures"]["plane"]["data"]]
    return {word for mark in marks for word in mark.get("text", ())}


def test_the_perceptron_opens_with_no_update_and_its_run_has_them_all():
    rendering = Rendering(opening("perceptron"))
    still, run = (describe(rendering, whole_run=whole) for whole in (False, True))
    last = str(run["length"] - 1)
    for view, frame in ((still, still["frames"][last]), (run, run["result"])):
        assert not words_on(view, frame) & {*OF_AN_UPDATE, "start", "w"}
        assert not frame["handles"]
    assert words_on(run, run["frames"][last]) >= OF_AN_UPDATE


def test_a_named_step_and_a_stage_show_the_last_update():
    scene = opening("perceptron")
    named = scene.replace(step=int(render(scene).numbers["updates"]))
    assert render(named).numbers == render(scene).numbers
    for shown, stage in ((named, None), (scene, {"show": ["points", "w", "update"]})):
        view = describe(Rendering(shown), whole_run=False, staging=read_staging(stage))
        assert words_on(view, *view["frames"].values()) >= OF_AN_UPDATE


def test_a_start_that_was_chosen_stays_on_the_plane_and_in_the_sentence():
    frame = frame_of(opening("perceptron", {"start": [0, 2, -1]}))
    assert [handle.id for handle in frame.handles] == ["start"]
    assert "began at the weights (0, 2, −1)" in frame.detail


@pytest.mark.parametrize("lab", ["perceptron", "fisher", "margin", "compare"])
def test_an_empty_plane_has_no_button_to_press(lab):
    view = describe(Rendering(preset("empty", lab=lab)), whole_run=False)
    assert "Button" not in [control["kind"] for control in view["controls"]]


@pytest.mark.parametrize("lab", ["geometry", "perceptron", "fisher", "margin", "compare"])
def test_an_opening_headline_has_no_formula(lab):
    assert not set(frame_of(opening(lab)).headline) & set("=‖·̃ₙηαλ")
