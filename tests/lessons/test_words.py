"""Paragraphs, terms and named scenes, and what becomes of them in a lesson of an older version."""

import json
import re

import pytest

from playground import SceneError
from playground._draw.prose import paragraphs
from playground._lessons.format import lesson_from, read_lesson
from playground._lessons.identity import fingerprint
from playground._scene.documents import to_json

SCENE = {"version": 1, "lab": "fisher", "classes": ["A", "B"], "points": [[0, 1, 0], [2, 3, 1]]}
TASK = {"kind": "number", "ask": ["J"]}


def told(words):
    found = paragraphs(words, {"n": 3}, ["points"])
    return [(re.sub("<.*?>", "", text), style, layer) for text, style, layer in found]


def lesson_of(version=3, scenes=None, **step):
    return lesson_from({"version": version, "scenes": scenes, "steps": [{"scene": SCENE, **step}]})


def test_a_paragraph_may_be_a_live_formula_or_the_figure():
    assert told("One\ntwo\n\n$$ x={=n} $$\n \n{figure}") == [
        ("One\ntwo", "", ""),
        ("", "break", ""),
        ("x=3", "display", ""),
        ("", "break", ""),
        ("", "figure", ""),
    ]


def test_a_term_may_hold_markup_and_needs_a_layer_of_the_lab():
    assert told("*[all $x$](points)*") == [("all ", "em", "points"), ("x", "math", "points")]
    assert "".join(text for text, *_ in told("f[n](x)")) == "f[n](x)"


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("[these](points)", "[these](points)"),
        ("*[these](points)*", "[these](points)"),
        ("$[a](points)$", "[a](points)"),
        (r"\[x\]", r"\[x\]"),
        ("$$x$$", "$x$"),
        ("{figure}", "{figure}"),
    ],
)
def test_words_of_version_2_show_as_they_did_however_often_they_are_saved(words, shown):
    lesson = lesson_of(2, text=words, question={"text": words, "answer": words})
    [step] = read_lesson(to_json(lesson))["steps"]
    for text in (step["text"], step["question"]["text"], step["question"]["answer"]):
        assert "".join(text for text, *_ in told(text)) == shown
        assert not any(layer for *_, layer in told(text))


def test_a_named_scene_serves_a_step_and_a_click_which_may_change_its_fields():
    click = {"scene": {"from": "two", "lab": "perceptron"}}
    [step] = lesson_of(scenes={"two": SCENE}, scene="two", then=[click])["steps"]
    scenes = json.loads(to_json([step["scene"], step["then"][0]["scene"]]))
    assert [scene["lab"] for scene in scenes] == ["fisher", "perceptron"]
    assert [scene["points"] for scene in scenes] == [SCENE["points"]] * 2


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"scene": "none"}, 'Step 1: .* none called "none"'),
        ({"minutes": -1}, "from 0 to 600"),
        ({"question": {"text": "?", "options": ["a"]}}, "2 to 5"),
        ({"question": {"text": "?", "options": ["a", "b"], "right": 2}}, "place of an option"),
        ({"task": TASK | {"hints": ["a", "b", "c"]}}, "limit is 2"),
        ({"task": TASK | {"hints": ["{=erors}"]}}, 'no quantity "erors"'),
    ],
)
def test_a_wrong_field_is_refused_by_cause(step, cause):
    with pytest.raises(SceneError, match=cause):
        lesson_of(**step)


def test_only_a_key_that_no_id_could_have_been_keeps_a_task_out_of_the_older_fingerprint():
    no_task = fingerprint(lesson_of(id="b"))
    assert fingerprint(lesson_of(id="b", key="b@3", task=TASK)) == no_task
    assert fingerprint(lesson_of(id="b", key="a", task=TASK)) != no_task
