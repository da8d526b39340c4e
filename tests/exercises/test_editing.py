"""A mark is always for the question that the student saw, however the set is mended later."""

import random

import pytest

from playground._exercises.grading import CHANGED
from tests.exercises.classroom import Sitting, by_hand, copied, graded, plain, set_of, week

STUDENTS = [f"s{100 + 3 * i}" for i in range(40)]
SLIDE = {"title": "Welcome", "scene": {"preset": "and"}}


def own_task(name, **changes):
    """A lecturer's own, since its scene is no shipped one's. `notes` names its solver."""
    step = copied(name, notes=name, **changes)
    step["scene"]["home"] = [-6, 6, -6, 6]
    return step


def first_set(has_ids):
    shipped = [copied(name, notes=name) for name in ("fisher-j", "side", "crossings")]
    steps = [*shipped, own_task("score"), own_task("distance"), own_task("multiplier")]
    return set_of(*(step if has_ids else step | {"id": ""} for step in steps))


def do_homework(sitting, rng):
    """Returns the mark that each task has earned, by its solver's name."""
    earned = {}
    for step in sitting.steps:
        right = by_hand(step["notes"], step)[0]
        is_choice = step["task"]["kind"] == "choice"
        wrong = (right + 1) % 3 if is_choice else ["77"] * len(right)
        way = rng.choice(["right", "right", "second try", "wrong", "gave up", "skipped"])
        if way in ("second try", "wrong"):
            assert not sitting.check(step, wrong)["right"]
        if way in ("right", "second try", "gave up"):
            assert sitting.check(step, right, gave_up=way == "gave up")["right"]
        earned[step["notes"]] = {"skipped": "", "wrong": "0", "gave up": "0"}.get(way, "1")
    return earned


def edit(lesson, rng):
    """Returns the name of the task whose question it has changed, if any."""
    steps = lesson["steps"]
    tasks = [step for step in steps if step.get("task")]
    step = rng.choice(tasks)
    task = step["task"]
    way = rng.choice(["words", "tolerance", "slips", "slide", "task", "move", "delete", "question"])
    if way == "words":
        step["text"] += " Take care."
    elif way == "tolerance" and "within" in task:
        task["within"] = rng.choice([0.002, 0.05, 0.5, 3])
    elif way == "slips" and "slips" in task:
        twice = [quantity | {"times": 2} for quantity in task["ask"]]
        task["slips"] = rng.choice([[], [{"ask": twice, "text": "Halve it."}]])
    elif way == "slide":
        steps.insert(rng.randrange(len(steps)), dict(SLIDE))
    elif way == "task" and all(each["notes"] != "lda" for each in tasks):
        steps.insert(rng.randrange(len(steps)), copied("lda", notes="lda"))
    elif way == "move":
        rng.shuffle(steps)
    elif way == "delete" and len(tasks) > 3:
        steps.remove(step)
    elif way == "question" and "ask" in task:
        task["ask"] = [quantity | {"plus": quantity["plus"] + 1} for quantity in task["ask"]]
        return step["notes"]
    return None


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "has_ids"), [(1, True), (2, False), (3, True), (4, False)])
def test_no_mark_is_wrong_after_random_edits(seed, has_ids, tmp_path):
    rng = random.Random(seed)
    lesson = first_set(has_ids)
    sittings = {student: Sitting(lesson, student) for student in STUDENTS}
    earned = {}
    for student, sitting in sittings.items():
        earned[student] = do_homework(sitting, rng)
        sitting.hand_in(tmp_path / "in" / f"{student}.json")

    changed = set()
    for _ in range(3):
        changed |= {edit(lesson, rng) for _ in range(6)}
        rows = graded(tmp_path / "in", lesson).values()
        assert [row["student"] for row in rows] == STUDENTS
        names = {step["id"]: step["notes"] for step in Sitting(lesson, "").steps}
        for row in rows:
            for column, name in names.items():
                mark = earned[row["student"]].get(name, "")
                if name in changed and mark:
                    # With no id, nothing ties it to a task whose words and place have changed too.
                    assert row[column] == CHANGED or (not has_ids and not row[column])
                    assert "Not marked" in row["notes"]
                elif mark or has_ids:
                    assert row[column] == mark, (row, name)
                else:
                    assert row[column] in ("", CHANGED)

        for student in rng.sample(STUDENTS, 3):
            before = sittings[student]
            after = Sitting(lesson, student, [before.work])
            scenes = {step["notes"]: step["scene"] for step in before.steps}
            for step in after.steps:
                if step["notes"] in scenes.keys() - changed:
                    assert step["scene"] == scenes[step["notes"]]
                    attempt = after.attempt(step)
                    has_mark = attempt and attempt["marked"]["right"] and not attempt["gave_up"]
                    assert bool(has_mark) == (earned[student][step["notes"]] == "1")


def test_next_weeks_set_opens_afresh_and_does_not_take_last_weeks_hand_in(tmp_path):
    second = Sitting(week(2), "")
    assert second.check(second.steps[0], ["10"])["right"]
    assert Sitting(week(3), "", [second.work]).work["answers"] == []
    second.hand_in(tmp_path / "in" / "ada.json", name="Ada")
    with pytest.raises(SystemExit, match="is a hand-in for “Week 3”"):
        graded(tmp_path / "in", week(3))
    assert graded(tmp_path / "in", week(2) | {"title": "Week two"})["ada.json"]["total"] == "1"


def test_an_answer_comes_back_with_its_task():
    both = set_of(copied("score"), copied("side"))
    first = Sitting(both, "ada")
    first.check(first.steps[0], by_hand("score", first.steps[0])[0])
    without = Sitting(set_of(copied("side")), "ada", [first.work])
    assert without.work["answers"] == []
    again = Sitting(both, "ada", [without.work])
    assert again.attempt(again.steps[0])["marked"]["right"]


def test_a_renamed_step_keeps_its_numbers_and_answers():
    first = Sitting(set_of(copied("score")), "ada")
    first.check(first.steps[0], by_hand("score", first.steps[0])[0])
    renamed = Sitting(set_of(copied("score", id="sum") | {"key": "score"}), "ada", [first.work])
    assert renamed.steps[0]["scene"] == first.steps[0]["scene"]
    assert renamed.attempt(renamed.steps[0])["marked"]["right"]


def test_a_tightened_tolerance_takes_no_mark_away_and_says_so(tmp_path):
    lesson = week(2)
    lesson["steps"][0]["task"]["within"] = 0.5
    sitting = Sitting(lesson, "ada")
    assert sitting.check(sitting.steps[0], ["10.4"])["right"]
    again = Sitting(week(2), "ada", [sitting.work])
    assert again.work["answers"][0]["marked"]["right"]
    again.hand_in(tmp_path / "in" / "ada.json")
    row = graded(tmp_path / "in", week(2))["ada.json"]
    assert row["total"] == "1" and "tolerance of its day, 0.5" in row["notes"]


@pytest.mark.parametrize(
    ("keys", "title", "names", "is_same"),
    [
        (("a", "b"), "Revision", ["score", "side", "loss"], False),
        (("a", "b"), "Week 1", ["score", "loss"], False),
        (("a", "b"), "Week 2", ["score", "side"], False),
        (("", ""), "Revision", ["score", "side", "loss"], False),
        (("a", "a"), "Week 2", ["score", "loss", "lda"], False),
        (("a", "a"), "Week one", ["score", "side", "loss"], True),
        (("a", "a"), "Week 1", ["score"], True),
        (("", "a"), "Week 1", ["loss", "score"], True),
        (("", ""), "Week one", ["side", "score"], True),
    ],
)
def test_a_set_that_repeats_some_tasks_is_another_set(keys, title, names, is_same):
    first = Sitting(set_of(copied("score"), copied("side")) | {"key": keys[0]}, "")
    first.check(first.steps[0], ["5"])
    later = set_of(*map(copied, names), title=title) | {"key": keys[1]}
    assert bool(Sitting(later, "", [first.work]).work["answers"]) == is_same


def test_a_corrected_id_keeps_the_answers_whose_numbers_are_the_same():
    lesson = set_of(copied("loss"), copied("score"))
    mistyped = Sitting(lesson, "aad")
    for step in mistyped.steps:
        mistyped.check(step, by_hand(step["id"], step)[0])
    mended = Sitting(lesson, "ada", carried=mistyped.work["answers"])
    assert [attempt["step"] for attempt in mended.work["answers"]] == ["loss"]
    assert mended.changed == ["score"] and mended.work["set_aside"] == []


def test_anothers_answers_are_not_right_under_ones_own_id(tmp_path):
    lesson = set_of(copied("score"))
    sitting = Sitting(lesson, "ada")
    sitting.check(sitting.steps[0], by_hand("score", sitting.steps[0])[0])
    sitting.hand_in(tmp_path / "in" / "bo.json", student="bo")
    assert graded(tmp_path / "in", lesson)["bo.json"]["total"] == "0"


def test_a_question_is_the_same_after_a_trip_through_the_page():
    def as_javascript_writes(value):
        if isinstance(value, dict):
            return {name: as_javascript_writes(item) for name, item in value.items()}
        if isinstance(value, list):
            return [as_javascript_writes(item) for item in value]
        return int(value) if isinstance(value, float) and value.is_integer() else value

    opened = Sitting(set_of(copied("lda"), copied("prior"), *week(2)["steps"]), "").lesson
    again = Sitting(as_javascript_writes(plain(opened)), "").lesson
    assert (again["questions"], again["tasks"]) == (opened["questions"], opened["tasks"])
