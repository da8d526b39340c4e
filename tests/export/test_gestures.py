"""An export asks for nothing that cannot be done in it."""

import re

import pytest

from playground._export.gestures import as_thought, without_requests
from playground._export.html import Slide, _described
from playground._export.lesson import _slides
from playground._lessons.format import SHIPPED, shipped_lesson
from playground._sources.addresses import opening
from tests.labs.helpers import preset_in

GESTURE = re.compile(
    r"\b(Drag(?! the slider)|Click|Move|Tilt|Press(?! Play))\b|\b(and|or|then) (drag|click|move)\b"
)


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("It is $r = 0.5$. Drag $x$.", "It is $r = 0.5$."),
        ("Click to add some. Then choose B. *Now. Look.*", "*Now. Look.*"),
        ("Guess a line, and drag its rings. Mistakes: {=errors}.", "Mistakes: {=errors}."),
        ("Move a point, and nothing changes.", "If you move a point, nothing changes."),
        ("It is out of view: drag its ring in. Look.", "It is out of view. Look."),
        ("No minimum. Raise Penalty λ to get one.", "No minimum."),
    ],
)
def test_a_request_goes_and_the_rest_stays(words, left):
    assert without_requests(words) == left


@pytest.mark.parametrize(
    "words",
    [
        "Press Play to watch.",
        "Drag the slider under the plane.",
        "Far points drag the line.",
        "Classes lift and drag have the same score.",
        "Choose point 3, of class B.",
    ],
)
def test_other_sentences_stay(words):
    assert without_requests(words) == words


def test_a_task_keeps_its_aim():
    assert as_thought("Click every point that is wrong.") == "Find every point that is wrong."
    assert as_thought("Drag the ring until A wins.") == "Imagine shifting the ring until A wins."


@pytest.mark.parametrize("name", SHIPPED)
def test_no_shipped_lesson_asks_for_a_gesture(name):
    texts = [
        text for slide in _slides(shipped_lesson(name)) for text in slide.staging.words.values()
    ]
    assert texts and [text for text in texts if GESTURE.search(text)] == []


@pytest.mark.parametrize(
    "scene",
    [
        opening("geometry"),
        opening("margin"),
        preset_in("perceptron", "and", rate=0.5, start=[-1.5, 1, 1]),
        opening("fisher").replace(working=9),
        preset_in("multiclass", "three", view="chord", chord=[-4, -4, 4, 4]),
    ],
    ids=lambda scene: scene.lab,
)
def test_no_lab_asks_for_a_gesture(scene):
    view = _described(Slide(scene))["view"]
    frames = [*view["frames"].values(), *filter(None, [view.get("result")])]
    said = [f"{frame['headline']} {frame['detail']}" for frame in frames]
    said += [view["hint"], *view["notes"], *(item.get("words", "") for item in view["pool"])]
    assert all(frame["headline"] for frame in frames)
    assert [text for text in said if GESTURE.search(text) or "Turn the" in text] == []
