"""What a shipped lesson says is true of its scenes. Each step's check is in a claims_ module."""

import json
from importlib import import_module
from pkgutil import iter_modules

import pytest

from playground._engine.operations import render
from playground._lessons.format import CHAPTERS, SHIPPED, clicks_of, shipped_lesson
from playground._paths import DATASETS
from playground._render.screens import screens
from playground._scene.documents import to_json
from tests.lessons import claims_bishop, claims_dhs, course
from tests.lessons.evidence import Shown

BOOKS = {"bishop": claims_bishop.CLAIMS, "dhs": claims_dhs.CLAIMS}
CHECKS = {f"{name}/{step}": c for name, claims in BOOKS.items() for step, c in claims.items()}
for module in iter_modules(course.__path__):
    CHECKS |= import_module(f"{course.__name__}.{module.name}").CLAIMS
# The topics of the steps as they were first numbered.
RELEASED = {
    "bishop": {3: "bias trick", 7: "again", 14: "gap against spread", 23: "six methods"},
    "dhs": {1: "starting points", 7: "linear machine", 13: "augmented"},
}


def step_at(address):
    name, wanted = address.split("/")
    return next(step for step in shipped_lesson(name)["steps"] if step["id"] == wanted)


def words_of(step):
    texts = [f"{part['text']} {part.get('answer', '')}" for part in clicks_of(step)]
    if step["question"]:
        texts += step["question"]["options"]
    if task := step["task"]:
        texts += [*task["hints"], task["reveal"]["text"]]
        texts += [f"{option['text']} {option['why']}" for option in task.get("options", ())]
    return " ".join(texts)


@pytest.mark.parametrize("name", BOOKS)
def test_every_step_of_a_books_own_has_a_check(name):
    written = json.loads((DATASETS / "lessons" / f"{name}.json").read_bytes())["steps"]
    assert set(BOOKS[name]) == {step["id"] for step in written if "from" not in step}


@pytest.mark.parametrize("address", CHECKS)
def test_a_step_and_its_answer_are_true(address):
    (check, quoted), step = CHECKS[address], step_at(address)
    assert [quote for quote in quoted if quote not in words_of(step)] == []
    right = check(*Shown.all_of(step))
    question = step["question"]
    if question and address.split("/")[0] in BOOKS:
        assert question["options"][question["right"]] == right


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_number_leads_to_the_same_topic(name):
    numbered = shipped_lesson(name)["numbered"]
    assert len({step_at(f"{name}/{step}")["id"] for step in numbered}) == max(RELEASED[name])
    for number, topic in RELEASED[name].items():
        assert topic in step_at(f"{name}/{numbered[number - 1]}")["title"].lower()


@pytest.mark.parametrize("name", SHIPPED)
def test_every_part_that_is_named_is_there_and_every_word_is_set(name):
    lesson = shipped_lesson(name)
    for step in lesson["steps"]:
        for screen in screens(step):
            scene = json.loads(to_json(clicks_of(step)[screen["part"]]["scene"]))
            scene |= {"notation": lesson["notation"]} | ({"step": -1} if screen["play"] else {})
            stage = screen["staging"] | {"lists_parts": True}
            view = render({"scene": scene, "stage": stage}, {})["view"]
            named = [part for part in stage["show"] or () if ":" in part]
            assert set(named) <= set(view["parts"]), step["id"]
            runs = [run for item in view["pool"] for run in item.get("runs", ())]
            assert not [
                t for t, style, _ in runs if t == "–" or (not style and set(t) & set("${*"))
            ]


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_asks_twice_at_least_and_ends_in_its_lab(name):
    *staged, last = shipped_lesson(name)["steps"]
    assert sum(step["task"] is not None for step in staged) >= 2
    assert last["show"] is None and all(step["show"] for step in staged)
