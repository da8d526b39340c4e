"""The two lectures as a whole: their routes, and their votes."""

import json
import re
from collections import Counter

import pytest

from playground._lessons.format import clicks_of, read_lesson, shipped_lesson
from playground._render.screens import walkable
from playground._scene.documents import to_json
from tests.servers import ROOT

both = pytest.mark.parametrize("name", ["bishop", "dhs"])
# What only a side trip teaches.
TAUGHT_ASIDE = {
    "bound": r"\\gamma",
    "lagrange": r"\\lambda|multiplier",
    "softmax": "softmax",
    "optimal": "floor",
    "irls": "Newton|Hessian",
    "bases": "centre",
    "multimodal": "convex region holds",
}


def route(name):
    return [step for step in shipped_lesson(name)["steps"] if not step["aside"]]


def words_of(step):
    return " ".join(f"{part['text']} {part.get('answer', '')}" for part in clicks_of(step))


@both
def test_the_route_fits_90_minutes_with_time_for_each_screen_and_vote(name):
    assert 70 <= sum(step["minutes"] for step in route(name)) <= 85
    for step in shipped_lesson(name)["steps"]:
        assert step["minutes"] >= len(clicks_of(step)) / 2 + bool(step["question"]), step["id"]


@both
def test_the_route_needs_no_side_trip(name):
    steps = {step["id"]: step for step in shipped_lesson(name)["steps"]}
    assert steps["bound"]["aside"] and steps["lagrange"]["aside"]
    said = " ".join(map(words_of, route(name)))
    for trip in TAUGHT_ASIDE.keys() & steps.keys():
        assert re.search(TAUGHT_ASIDE[trip], words_of(steps[trip])), trip
        assert not re.search(TAUGHT_ASIDE[trip], said), trip
    for step in steps.values():
        if step["keep_points"]:
            assert not steps[step["keep_points"]]["aside"]


@both
def test_every_question_has_options_and_no_letter_is_mostly_right(name):
    questions = [step["question"] for step in shipped_lesson(name)["steps"] if step["question"]]
    assert all(len(set(question["options"])) >= 3 for question in questions)
    rights = Counter(question["right"] for question in questions)
    assert None not in rights and max(rights.values()) < len(questions) / 2


def test_a_borrowed_step_leaves_its_lectures_route_behind():
    borrowed = {"version": 2, "steps": [{"from": "bishop/lagrange"}]}
    (step,) = read_lesson(json.dumps(borrowed))["steps"]
    assert not step["aside"] and step["minutes"] == 0


def test_the_manual_gives_the_routes_minutes():
    manual = (ROOT / "docs/teaching.md").read_text("utf-8")
    parts = re.findall(r"\| `([\w-]+)` \| (\d+) \|", manual)
    begins, minute = {}, 0
    for step in route("bishop"):
        begins[step["id"]] = minute
        minute += step["minutes"]
    ends = [begins[first] for first, _ in parts[1:]] + [minute]
    assert [int(end) for _, end in parts] == ends
    assert f"takes {sum(step['minutes'] for step in route('dhs'))} minutes" in manual


def translated(value, is_words=False):
    """As the manual says to."""
    words = "title about text answer notes reference options hints hint why labels classes axes"
    if isinstance(value, dict):
        return {name: translated(inner, name in words.split()) for name, inner in value.items()}
    if isinstance(value, list):
        return [translated(inner, is_words) for inner in value]
    if is_words and value and isinstance(value, str):
        return f"¿{value}"
    return value


def test_a_translated_task_asks_the_same_question():
    english = shipped_lesson("exercises")
    spanish = read_lesson(json.dumps(translated(json.loads(to_json(english)))))
    assert spanish["steps"][0]["scene"]["classes"][0] == "¿Adelie"
    before, after = (
        [(asked["key"], asked["question"]) for asked in walkable(lesson)["questions"].values()]
        for lesson in (english, spanish)
    )
    assert before == after
