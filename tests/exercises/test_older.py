"""Hand-ins and browsers' answers of version 1 keep their marks."""

import hashlib
import json

import pytest

from playground._exercises.grading import CHANGED
from playground._exercises.variants import exercise, variant_number
from playground._lessons.format import read_lesson
from playground._scene import packed
from tests.exercises.classroom import (
    Sitting,
    ask,
    by_hand,
    copied,
    graded,
    plain,
    set_of,
    week,
    write,
)

SLIDE = {"title": "Welcome", "scene": {"preset": "and"}}


def fingerprint(lesson):
    """As version 1 made it."""
    tasks = [
        [step["id"], step["task"]["kind"], step["scene"]["lab"], step["scene"]["points"].tolist()]
        for step in read_lesson(json.dumps(lesson))["steps"]
        if step["task"]
    ]
    return hashlib.sha256(json.dumps(tasks, separators=(",", ":")).encode()).hexdigest()[:16]


def seen_by(student, lesson):
    """The steps, with the numbers that version 1 gave."""
    for step in read_lesson(json.dumps(lesson))["steps"]:
        made = exercise(step, variant_number(step, student, step["id"]), apart_from_slips=True)
        yield plain(step | {"scene": packed(made.scene)})


def hand_in(path, lesson, student, answers):
    about = {"student": student, "title": lesson["title"], "fingerprint": fingerprint(lesson)}
    entries = {name: {"answer": answer, "gave_up": False} for name, answer in answers.items()}
    write(path / "in" / f"{student}.json", {"version": 1, "answers": entries, **about})


def three_tasks():
    return set_of(*(copied(name, id="", notes=name) for name in ("update", "score", "posterior")))


def loosen(lesson):
    for step in lesson["steps"]:
        step["task"]["within"] = 0.5


EDITS = {
    "none": lambda lesson: None,
    "a welcome slide": lambda lesson: lesson["steps"].insert(0, SLIDE),
    "a slide between": lambda lesson: lesson["steps"].insert(1, SLIDE),
    "another order": lambda lesson: lesson["steps"].reverse(),
    "looser": loosen,
}


@pytest.mark.parametrize("edit", EDITS)
def test_hand_ins_keep_their_marks_when_the_set_is_mended(edit, tmp_path):
    lesson = three_tasks()
    for student in ("ada", "bo", "cy"):
        answers = {step["id"]: by_hand(step["notes"], step)[0] for step in seen_by(student, lesson)}
        hand_in(
            tmp_path, lesson, student, answers | ({"step-2": ["77"]} if student == "bo" else {})
        )
    EDITS[edit](lesson)
    rows = graded(tmp_path / "in", lesson).values()
    assert [(row["total"], row["notes"]) for row in rows] == [("3", ""), ("2", ""), ("3", "")]


def test_when_the_set_cannot_be_traced_no_answer_becomes_a_silent_zero(tmp_path):
    lesson = set_of(copied("score"), copied("means"), copied("loss"))
    answers = {step["id"]: by_hand(step["id"], step)[0] for step in seen_by("ada", lesson)}
    hand_in(tmp_path, lesson, "ada", answers)
    lesson["steps"][1]["scene"]["points"][0][0] = -1
    del lesson["steps"][2]
    row = graded(tmp_path / "in", lesson)["ada.json"]
    assert (row["score"], row["means"]) == ("1", CHANGED) and "no longer in the set" in row["notes"]


def test_last_weeks_hand_in_is_not_taken_for_this_weeks(tmp_path, capsys):
    assert fingerprint(week(2)) == fingerprint(week(3))
    hand_in(tmp_path, week(2), "ada", {"step-1": ["10"]})
    with pytest.raises(SystemExit, match="is a hand-in for “Week 3”"):
        graded(tmp_path / "in", week(3))
    assert "put that title back" in capsys.readouterr().out


def test_a_decimal_comma_and_the_older_tolerance_keep_their_marks(tmp_path):
    step = copied("descent")
    del step["task"]["within"]
    hand_in(tmp_path, set_of(step), "", {"descent": ["0.009", "1,125", "1/8"]})
    (tmp_path / "in/.json").rename(tmp_path / "in/ada.json")
    assert graded(tmp_path / "in", set_of(step))["ada.json"]["total"] == "1"


def kept_in_browser(step, answer):
    marked = ask("mark", {"scene": step["scene"], "task": step["task"], "answer": answer})
    return {"answer": answer, "marked": marked, "gave_up": False, "has_seen": False}


def test_a_browsers_answers_come_back_with_the_numbers_that_they_were_for(tmp_path):
    lesson = three_tasks()
    seen = list(seen_by("ada", lesson))
    kept = {step["id"]: kept_in_browser(step, by_hand(step["notes"], step)[0]) for step in seen}
    kept["step-3"]["has_seen"] = True
    older = {"0" * 16: {}, fingerprint(lesson): kept}
    lesson["steps"].insert(0, SLIDE)
    sitting = Sitting(lesson, "Ada", older=older)
    assert [step["scene"] for step in sitting.steps] == [step["scene"] for step in seen]
    assert all(attempt["marked"]["right"] for attempt in sitting.work["answers"])
    Sitting(lesson, "ada", [sitting.work]).hand_in(tmp_path / "in" / "ada.json")
    assert graded(tmp_path / "in", lesson)["ada.json"]["total"] == "2"


def test_last_weeks_answer_in_a_browser_is_not_this_weeks():
    [step] = seen_by("", week(2))
    older = {fingerprint(week(2)): {"step-1": kept_in_browser(step, ["10"])}}
    assert len(Sitting(week(2), "", older=older).work["answers"]) == 1
    third = Sitting(week(3), "", older=older)
    assert third.work["answers"] == third.changed == []
