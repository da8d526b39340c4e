import numpy as np
import pytest

from playground._exercises.variants import exercise, variant_number
from playground._labs import LABS
from playground._lessons.format import CHAPTERS, shipped_lesson
from tests.exercises.by_hand import SOLVERS, Given
from tests.exercises.classroom import STEPS, as_given

IDS = ["", *(f"s{1000 + 7 * i}" for i in range(50))]


def wrong_answers(found, right):
    kind, scene = found.task["kind"], found.scene
    if kind == "number":
        return [-np.array(right), np.array(right)[::-1] * (-1) ** np.arange(len(right)) + 0.5]
    if kind == "choice":
        return [i for i in range(len(found.task["options"])) if i != right]
    if kind == "pick":
        return [right[1:], list(range(len(scene.points)))]
    return [{"knobs": {}, "points": scene.points.tolist()}]


def test_there_are_enough_of_every_kind_in_every_lab():
    assert len(STEPS) >= 25 and set(STEPS) == set(SOLVERS)
    assert {step["scene"]["lab"] for step in STEPS.values()} == set(LABS)
    assert len({step["task"]["kind"] for step in STEPS.values()}) == 5


@pytest.mark.parametrize("name", STEPS)
def test_the_answer_by_hand_is_right_for_50_ids_and_each_slip_is_named(name):
    step, scenes = STEPS[name], set()
    for variant in {variant_number(step, student) for student in IDS}:
        found, task = exercise(step, variant), step["task"]
        right, *slips = SOLVERS[name](Given(found.scene))
        assert found.is_sound() and found.mark(as_given(task, right)).right, variant
        for answer in wrong_answers(found, right):
            assert not found.mark(as_given(task, answer)).right
        for answer, slip in zip(slips, task.get("slips", ()), strict=True):
            verdict = found.mark(as_given(task, answer))
            assert not verdict.right and slip["text"] in verdict.text
        if task["kind"] == "number":
            assert "sign" in found.mark(as_given(task, -np.array(right))).text
        if task["vary"] and (task["vary"]["points"] or task["vary"]["classes"]):
            assert (found.scene.points % 1 == 0).all() and np.abs(found.scene.points).max() < 5
        scenes.add(found.scene.to_json())
    assert len(scenes) >= 3 if step["task"]["vary"] else len(scenes) == 1


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapters_tasks_have_one_answer_each(name):
    tasks = [step for step in shipped_lesson(name)["steps"] if step["task"]]
    assert all(exercise(step, None).is_sound() for step in tasks)


def test_giving_up_shows_a_scene_that_would_have_passed():
    for step in STEPS.values():
        if (scene := step["task"]["reveal"]["scene"]) is not None:
            answer = {"knobs": scene["knobs"], "points": scene["points"].tolist()}
            assert exercise(step, None).mark(answer).right, step["id"]


def test_only_what_a_task_lets_change_is_taken_from_the_answer():
    found = exercise(STEPS["widest"], None)
    assert not found.mark({"knobs": {"line": "widest"}}).right
    assert not exercise(STEPS["penguins"], None).mark({"points": [[40, 5, 0], [40, 20, 1]]}).right


def test_a_wrong_answer_is_drawn_and_its_wrong_boxes_named():
    verdict = exercise(STEPS["update"], None).mark(["−1", "2", "2"])
    assert (verdict.drawn, verdict.wrong_boxes) == ({"line": [-1, 2, 2]}, [0])


def test_an_id_is_the_same_however_it_is_typed():
    step = STEPS["update"]
    assert variant_number(step, " Ada  L ") == variant_number(step, "ada l")
    assert len({variant_number(step, student) for student in IDS}) > 20
