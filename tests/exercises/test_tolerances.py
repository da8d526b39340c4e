import math
import random
import re

import pytest

from playground._exercises.variants import exercise
from tests.exercises.by_hand import SOLVERS, Given
from tests.exercises.classroom import STEPS, Sitting, ask, set_of

TYPED = [name for name, step in STEPS.items() if step["task"]["kind"] == "number"]


def is_right(made, values):
    return made.mark([repr(float(value)) for value in values]).right


@pytest.mark.parametrize("name", TYPED)
def test_each_shipped_tolerance_just_inside_and_just_outside(name):
    made = exercise(STEPS[name], None)
    right = list(SOLVERS[name](Given(made.scene))[0])
    tolerance = made.task["within"]
    for share, is_inside in ((0.98, True), (-0.98, True), (1.02, False), (-1.02, False)):
        if made.task["direction"]:
            angle = math.atan2(right[1], right[0]) + math.radians(share * tolerance)
            assert is_right(made, [7 * math.cos(angle), 7 * math.sin(angle)]) == is_inside
            continue
        gap = share * tolerance if is_inside else share * max(tolerance, 1e-6)
        for box in range(len(right)):
            values = [*right[:box], right[box] + gap, *right[box + 1 :]]
            assert is_right(made, values) == is_inside, (box, share)


def task_with_answer(value, **tolerance):
    scene = {"version": 1, "lab": "geometry", "classes": ["A", "B"], "points": []}
    scene["knobs"] = {"weights": [0, 1, 0], "probe": [1, 0]}
    task = {"kind": "number", "ask": [{"name": "g", "times": value}], **tolerance}
    return {"scene": scene, "task": task}


def marked(step, text):
    return ask("mark", step | {"answer": text and [text]})


@pytest.mark.parametrize(
    ("value", "tolerance", "inside", "outside"),
    [
        (8.889e-7, {}, "8.97e-7", "8.99e-7"),
        (8.889e-7, {}, "8.81e-7", "0"),
        (141.4214, {}, "140.1", "139.9"),
        (1 / 3, {}, "0.33", "0.329"),
        (250, {}, "250", "251"),
        (4e-10, {"within": 1e-12}, "4.009e-10", "4.011e-10"),
        (4e-10, {"within": 1e-12}, "4e-10", "0"),
        (200, {"within": "2.5%"}, "205", "205.1"),
        (0.3, {"within": 0.1}, "0.4", "0.4001"),
    ],
)
def test_a_tolerance_suits_the_answers_size(value, tolerance, inside, outside):
    step = task_with_answer(value, **tolerance)
    assert marked(step, inside)["right"] and not marked(step, outside)["right"]


def test_the_screen_states_the_usual_tolerance_and_its_exception():
    step = task_with_answer(250)
    [[screen]] = Sitting(set_of(step), "").lesson["screens"]
    assert screen["staging"]["words"]["tolerance"] == "To within 1%."
    assert "must be exact" in marked(step, "251")["text"]


def test_the_answer_that_is_shown_is_always_accepted():
    rng = random.Random(0)
    for _ in range(120):
        value = rng.uniform(-10, 10) * 10.0 ** rng.randint(-9, 9)
        tolerance = rng.choice(
            [{}, {"within": 0}, {"within": abs(value) * 10 ** -rng.randint(1, 11)}]
        )
        step = task_with_answer(value, **tolerance)
        [shown] = re.findall(r"is (.*)\.$", marked(step, None)["text"])
        assert marked(step, shown)["right"], (value, tolerance, shown)
    assert marked(task_with_answer(141.4214, within=0.01), None)["text"] == "The answer is 141.42."


def test_only_a_task_that_is_over_gives_its_numbers_away():
    step = task_with_answer(7)
    assert "given" not in marked(step, "3") and "given" not in marked(step, "three")
    assert marked(step, "7")["given"]["g"] == marked(step, None)["given"]["g"] == 1
