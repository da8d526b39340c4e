import json

import numpy as np
import pytest

from playground import SceneError, preset
from playground.__main__ import main
from playground._exercises.variants import exercise
from playground._lessons.format import read_lesson, shipped_lesson
from playground._render.screens import screens
from playground._scene.documents import to_json

SCENE = {"version": 1, "lab": "fisher", "classes": ["A", "B"], "points": [[0, 1, 0], [2, 3, 1]]}
QUESTION = {"text": "Why?", "answer": "Because {g} says so.", "scene": SCENE}
STEP = {"title": "</script><b>One</b>", "text": "Look.", "scene": SCENE, "question": QUESTION}
LESSON = {"version": 1, "title": "Mine", "notation": "bishop", "steps": [STEP]}


def test_a_lesson_is_filled_in_and_then_stays_the_same():
    lesson = read_lesson(json.dumps({"version": 1, "steps": [{"scene": SCENE}]}))
    assert (
        lesson["steps"][0]["scene"]["knobs"]
        == json.loads(preset("xor", lab="fisher").to_json())["knobs"]
    )
    assert to_json(read_lesson(to_json(lesson))) == to_json(lesson)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 4}, "format version 4"),
        ({"steps": []}, "at least one"),
        ({"steps": [STEP] * 101}, "limit is 100"),
        ({"steps": [STEP, {"title": "No scene"}]}, 'Step 2: It needs a "scene"'),
        ({"steps": [STEP | {"scene": SCENE | {"lab": "svm"}}]}, "Step 1: There is no lab"),
        ({"steps": [STEP | {"text": "x" * 2001}]}, "2,000 characters"),
        ({"notation": "mine"}, "notation"),
    ],
)
def test_a_wrong_lesson_is_refused_by_cause(changes, cause):
    with pytest.raises(SceneError, match=cause):
        read_lesson(json.dumps(LESSON | changes))


def staged(**step):
    return json.dumps({"version": 2, "steps": [{"scene": SCENE, **step}]})


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"show": ["nothing"]}, 'no part "nothing"'),
        ({"then": [{"show": "points"}]}, "Click 1: .* a list of names"),
        ({"text": "{=erors} wrong"}, 'no quantity "erors". It has .*errors'),
        ({"id": "7"}, "needs a letter"),
        ({"from": "bishop/none"}, 'no step "none"'),
        ({"task": {"kind": "essay"}}, "one of number, choice"),
        ({"task": {"kind": "number", "ask": ["__import__"]}}, 'no quantity "__import__"'),
        ({"task": {"kind": "number", "ask": ["J"]}, "question": QUESTION}, "Use the next step"),
    ],
)
def test_a_wrong_step_is_refused_by_cause(step, cause):
    with pytest.raises(SceneError, match=cause):
        read_lesson(staged(**step))


@pytest.mark.parametrize("name", ["bishop", "exercises"])
def test_a_shipped_lesson_reads_back_the_same(name):
    text = to_json(shipped_lesson(name))
    assert to_json(read_lesson(text)) == text


def test_a_mangled_task_is_refused_or_can_be_marked():
    rng, refused = np.random.default_rng(1), 0
    steps = json.loads(to_json(shipped_lesson("exercises")))["steps"]
    junk = [None, 3, -1.5, 1e300, "", "w1", [], [[]], ["w1"], {}, {"name": []}, True]
    for _ in range(600):
        step = json.loads(json.dumps(steps[rng.integers(len(steps))]))
        holder, key = step, "task"
        while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.8:
            holder = holder[key]
            keys = list(holder) if isinstance(holder, dict) else range(len(holder))
            key = keys[rng.integers(len(keys))]
        holder[key] = junk[rng.integers(len(junk))]
        try:
            [step] = read_lesson(json.dumps({"version": 2, "steps": [step]}))["steps"]
            if step["task"]:
                screens(step)
                assert exercise(step, None).key()
                exercise(step, None).mark(junk[rng.integers(len(junk))])
        except SceneError:
            refused += 1
    assert 300 < refused < 600


def test_mangled_lessons_raise_only_scene_errors():
    rng, refused = np.random.default_rng(0), 0
    junk = [None, 3, -1.5, "", "\ud800", [], [[]], {}, {"text": []}, True]
    for _ in range(400):
        lesson = json.loads(json.dumps(LESSON))
        part = [lesson, lesson["steps"][0], lesson["steps"][0]["question"]][rng.integers(3)]
        part[rng.choice(list(part))] = junk[rng.integers(len(junk))]
        try:
            read_lesson(json.dumps(lesson))
        except SceneError:
            refused += 1
    assert 200 < refused < 400


def test_the_command_line_exports_a_lesson_with_its_words_as_text(tmp_path):
    (tmp_path / "lesson.json").write_text(json.dumps(LESSON))
    main(["export", str(tmp_path / "lesson.json"), str(tmp_path / "lesson.html")])
    page = (tmp_path / "lesson.html").read_text("utf-8")
    assert "Why?" in page and "Because y says so." in page and "<b>One" not in page


def test_a_lesson_too_large_to_export_is_refused(tmp_path):
    step = {"scene": json.loads(preset("blobs", n=20_000).to_json())}
    (tmp_path / "lesson.json").write_text(json.dumps(LESSON | {"steps": [step] * 3}))
    with pytest.raises(SystemExit, match="limit is 50,000"):
        main(["export", str(tmp_path / "lesson.json"), str(tmp_path / "lesson.html")])
