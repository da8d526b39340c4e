"""“Each id gets its own numbers” varies what the answer depends on, or says why it cannot."""

import numpy as np
import pytest

from playground import Scene, SceneError
from playground._exercises.variants import VARIANTS, exercise
from playground._scene.documents import to_json
from tests.exercises.by_hand import Given
from tests.exercises.classroom import STEPS, Sitting, ask, set_of, week


def asking(name, **scene):
    return {"id": "mine", "scene": scene, "task": {"kind": "number", "ask": [name]}}


def varied(step):
    """The step as the editor keeps it, and what the editor is told."""
    told = ask("variants", {"step": step, "proposes": True})
    return step | {"scene": told["scene"], "task": step["task"] | {"vary": told["vary"]}}, told


def keys_for_ids(step):
    steps = [Sitting(set_of(step), f"s{i}").steps[0] for i in range(12)]
    return {ask("mark", each | {"answer": None})["text"] for each in steps}


def test_a_score_varies_by_its_weights_and_probe_and_not_by_the_points():
    step, told = varied(week(2)["steps"][0])
    assert set(told["vary"]["knobs"]) == {"weights", "probe"}
    assert told["vary"]["points"] == told["vary"]["classes"] == 0
    assert len(keys_for_ids(step)) >= 8 and len(told["samples"]) == 3
    for sample in told["samples"]:
        scene = Scene.from_json(to_json(sample["scene"]))
        assert sample["key"] == f"The answer is {Given(scene).g:g}.".replace("-", "−")
        assert scene.window.holds(scene.knobs["probe"])


def test_words_that_lack_the_varied_numbers_are_offered_them():
    assert varied(week(3)["steps"][0])[1]["givens"] == ""
    _, told = varied(week(3)["steps"][0] | {"text": "How long is w?"})
    assert told["givens"] == "Here w₀ = {=w0}, w₁ = {=w1}, w₂ = {=w2}, x₁ = {=x1}, x₂ = {=x2}."


def test_a_length_does_not_vary_by_the_probe():
    assert set(varied(week(3)["steps"][0])[1]["vary"]["knobs"]) == {"weights"}


@pytest.mark.parametrize(
    ("step", "what"),
    [
        (asking("J", preset="eight-points", lab="fisher"), "points"),
        (asking("J", preset="cigars", lab="fisher", n=80), "classes"),
        (asking("margin", preset="and", lab="margin", knobs={"line": "widest"}), "points"),
        (asking("parameters", preset="moons", lab="basis", knobs={"basis": "polynomial"}), "knobs"),
    ],
)
def test_other_labs_vary_what_matters(step, what):
    step, told = varied(step)
    assert [name for name in ("points", "classes", "knobs") if told["vary"][name]] == [what]
    assert len(keys_for_ids(step)) >= 4


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (asking("points", preset="and"), "every id would get the same one"),
        (asking("J", preset="cigars", lab="fisher", n=600), "up to 500 points"),
    ],
)
def test_it_says_when_it_cannot(step, cause):
    with pytest.raises(SceneError, match=cause):
        varied(step)


def test_a_variation_that_does_nothing_and_a_tolerance_that_takes_anything_are_pointed_out():
    step = week(2)["steps"][0]
    step["task"] |= {"vary": {"points": 1}, "within": 20}
    same, wide = ask("variants", {"step": step, "proposes": False})["notes"]
    assert "same answer" in same and "0 would be marked right" in wide


@pytest.mark.slow
@pytest.mark.parametrize("name", ["run-2", "scatter-2", "support-2"])
def test_no_one_answer_serves_most_of_a_class(name):
    keys = [exercise(STEPS[name], variant).key() for variant in range(VARIANTS)]
    _, times = np.unique(keys, return_counts=True)
    assert len(times) >= 6 and times.max() <= VARIANTS / 2
