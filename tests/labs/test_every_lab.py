"""Whatever the scene, every lab gives a picture or a helpful sentence."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from playground import SceneError, preset, render
from playground._engine.actions import perform
from playground._labs import LABS
from playground._labs.kit import Button
from playground._render.render import Rendering
from playground._render.wire import describe
from playground._scene.documents import to_json
from playground._sources.addresses import opening
from playground._sources.presets import CATALOGUE
from tests.labs.helpers import modes, scene_of, showing

CASES = json.loads((Path(__file__).parents[1] / "cases.json").read_text("utf-8"))["cases"]
UNFORMATTED = re.compile(r"\b(nan|NaN|inf|None)\b|\de[-+]\d|(?<![\w.])-\d|−0(?![.\d])|np\.|\\\w")
every_lab = pytest.mark.parametrize("lab", LABS)


@pytest.fixture(autouse=True)
def no_lab_fails(caplog):
    """The page explains a lab's own fault and goes on, so only the log shows it."""
    yield
    assert [record.exc_info[1] for record in caplog.get_records("call")] == []


def check(scene, *, live=False, whole_run=False):
    view = json.loads(to_json(describe(Rendering(scene, live=live), whole_run=whole_run)))
    words = list(view["notes"])
    for frame in view["frames"].values():
        assert frame["headline"].strip()
        words += [frame["headline"], frame["detail"], frame["caption"]]
        assert all(None not in handle["at"] for handle in frame["handles"])
    for item in view["pool"]:
        words += [re.sub("<[^>]*>", " ", item.get("math", "")), *item.get("text", [])]
        words.append(item.get("words", ""))
        words += [cell for row in item.get("rows", []) for cell in row]
    for text in words:
        assert not UNFORMATTED.search(re.sub("|".join(map(re.escape, scene.classes)), "x", text)), (
            text
        )
    return view


@every_lab
def test_every_preset_renders(lab, share_of):
    for name in share_of(CATALOGUE):
        scene = preset(name, lab=lab)
        for step in (0, 3, -1):
            check(scene.replace(step=step))
        check(scene, live=True)


@every_lab
@pytest.mark.slow
def test_awkward_scenes_render_in_every_mode(lab):
    for knobs in modes(lab):
        for case in CASES:
            check(scene_of(lab, case["X"], case["y"], **knobs))


@every_lab
@pytest.mark.slow
def test_each_knob_renders_at_its_extremes(lab):
    for name in (LABS[lab].presets[0], "xor-table", "five"):
        scene = preset(name, lab=lab)
        for knob in LABS[lab].knobs:
            for value in knob.extremes():
                check(scene.replace(knobs=showing(knob) | {knob.id: value}))


@every_lab
def test_every_mode_plays_and_is_valid_plotly(lab):
    for knobs in modes(lab):
        scene = opening(lab).replace(knobs=knobs)
        view = check(scene, whole_run=True)
        assert len(view["frames"]) == view["length"]
        assert render(scene).numbers, "the opening points give no fit"
        assert render(scene.replace(step=view["length"] // 2)).figures[0].data


@every_lab
@pytest.mark.slow
def test_handles_and_buttons_give_scenes_that_render(lab):
    for name in (LABS[lab].presets[0], "empty", "five"):
        for knobs in modes(lab):
            scene = preset(name, lab=lab).replace(knobs=knobs)
            (frame,) = check(scene)["frames"].values()
            actions = [
                {"do": "press", "knob": k.id} for k in LABS[lab].knobs if isinstance(k, Button)
            ]
            for handle in frame["handles"][:4]:
                actions += [
                    {"do": "drag", "handle": handle["id"], "to": to} for to in ([0, 0], [1, -2])
                ]
            for action in actions:
                try:
                    check(perform(scene, action))
                except SceneError as refusal:
                    assert name != LABS[lab].presets[0] or action["do"] == "press", refusal


def random_small_scenes(lab):
    rng = np.random.default_rng(7)
    choices = list(modes(lab))
    for _ in range(60):
        n = rng.integers(1, 12)
        X = rng.integers(-2, 3, (n, 2)) * 10.0 ** rng.choice([-9, 0, 0, 6], 2) + rng.choice(
            [0, 0, 1e6]
        )
        y = rng.integers(0, rng.integers(2, 5), n).tolist()
        knobs = choices[rng.integers(len(choices))]
        yield scene_of(lab, X, y, step=int(rng.integers(-1, 9)), **knobs)


@every_lab
def test_random_small_scenes_render(lab, share_of):
    for scene in share_of(random_small_scenes(lab)):
        check(scene)


@every_lab
def test_the_first_view_is_calm(lab):
    controls = check(opening(lab))["controls"]
    first = [c for c in controls if not c["more"] and c["place"] != "tabs"]
    button_rows = any(c["kind"] == "Button" for c in first)
    assert sum(c["kind"] != "Button" for c in first) + button_rows <= 5
    assert len(LABS[lab].presets) == 6 and set(LABS[lab].presets) <= set(CATALOGUE)
