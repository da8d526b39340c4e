"""What the page is told of a student's work: their own lesson, and each answer marked afresh."""

from collections.abc import Sequence
from typing import Any

from playground._exercises import older
from playground._exercises.attempts import read_attempts
from playground._exercises.marking import ChoiceExercise, Exercise, NumberExercise
from playground._exercises.standings import SetName, Standing, TaskSet
from playground._exercises.variants import plain_id
from playground._lessons.format import lesson_from
from playground._lessons.identity import words_digest
from playground._lessons.reading import Unchecked, read_list, read_text
from playground._lessons.shapes import Step
from playground._limits import SceneError
from playground._render.screens import walkable
from playground._scene import packed
from playground._wire.page_shapes import Asked, OpenLesson
from playground._wire.work_shapes import Attempt, Marked, Resumed

_MOST_SETS = 200


def marked(made: Exercise, answer: Any, abandoned: Any = None) -> Marked:
    """With no answer, it gives the key. The task's numbers come only once it is over."""
    reply: Marked = {"right": False, "text": "", "drawn": {}, "wrong_boxes": ()}
    if answer is None:
        if not made.has_answer:
            reply["unread"] = True
        if isinstance(made, ChoiceExercise) and made.wanted:
            reply["option"] = made.wanted[0]
        return {**reply, "text": made.key(), "given": made.given_after(abandoned)}
    try:
        verdict = made.mark(answer)
    except SceneError as error:
        return {**reply, "text": str(error), "unread": True}
    if verdict.right:
        return {**reply, "right": True, "text": verdict.text, "given": made.given_after(answer)}
    return {
        **reply,
        "text": verdict.text,
        "drawn": verdict.drawn,
        "wrong_boxes": verdict.wrong_boxes,
    }


def students_lesson(written: OpenLesson, student: str, standings: Sequence[Standing]) -> OpenLesson:
    scenes = {each.step["id"]: packed(each.exercise.scene) for each in standings}
    steps: list[Step] = [
        {**step, "scene": scenes.get(step["id"], step["scene"])} for step in written["steps"]
    ]
    questions = {each.step["id"]: _asked(each) for each in standings}
    return {**written, "steps": steps, "questions": questions, "student": student}


def resume(request: Unchecked) -> Resumed:
    lesson = lesson_from(request.get("lesson"))
    student = plain_id(read_text(request, "student"))
    tasks = TaskSet(lesson)
    written = walkable(lesson)
    kept = read_list(request, "kept", dict, _MOST_SETS)
    place = _place_of(tasks.name, kept)
    if place is None:
        attempts = _older_attempts(request.get("older"), tasks, student)
    else:
        attempts = read_attempts(kept[place], "answers", "set_aside")
    # `carried` comes from a mistyped id, and is of use only where the numbers are the same.
    carried = read_attempts(request, "carried")
    standings, spare = tasks.match(student, [*attempts, *carried])
    spare = [attempt for attempt in spare if attempt in attempts]

    checks_all = request.get("checks_all") is True
    answers = [_afresh(each, each.attempt, checks_all) for each in standings if each.attempt]
    for attempt in spare:
        attempt.pop("marked", None)
    return {
        "lesson": students_lesson(written, student, standings),
        "work": {
            "key": lesson["key"],
            "title": lesson["title"],
            "tasks": written["tasks"],
            "revision": written["revision"],
            "answers": answers,
            "set_aside": spare,
        },
        "place": place,
        "changed": [each.step["id"] for each in standings if each.changed],
    }


def _place_of(name: SetName, kept: Sequence[Unchecked]) -> int | None:
    """Of the work on this set. One with the same title comes first."""
    names = [SetName.read(work) for work in kept]
    places = [place for place, other in enumerate(names) if name.is_same_set(other)]
    return max(places, key=lambda place: names[place].title == name.title, default=None)


def _older_attempts(by_fingerprint: Any, tasks: TaskSet, student: str) -> list[Attempt]:
    if not isinstance(by_fingerprint, dict) or len(by_fingerprint) > _MOST_SETS:
        return []
    for fingerprint, answers in by_fingerprint.items():
        ids = None
        if isinstance(answers, dict):
            ids = older.traced(tasks.lesson, fingerprint, answers)
        if ids:
            attempts = older.attempts_from(answers, ids, tasks, student, is_sure=True)
            # Another week's set may have this fingerprint, with answers to other questions.
            return [attempt for attempt in attempts if attempt["question"]]
    return []


def _asked(standing: Standing) -> Asked:
    step = standing.step
    asked: Asked = {
        "step": step["id"],
        "key": step["key"],
        "words": words_digest(step),
        "question": standing.question,
    }
    if standing.attempt and "older_id" in standing.attempt:
        asked["older_id"] = standing.attempt["older_id"]
    return asked


def _afresh(standing: Standing, kept: Attempt, checks_all: bool) -> Attempt:
    """A tolerance or a slip may have been mended since it was checked."""
    attempt: Attempt = {
        **_asked(standing),
        "answer": kept["answer"],
        "earlier": kept["earlier"],
        "gave_up": kept["gave_up"],
    }
    made = standing.exercise
    # An answer that was set aside has lost its verdict, but not its tolerance.
    was_checked = "marked" in kept or "within" in kept
    if kept.get("shows_answer"):
        attempt["shows_answer"] = True
        attempt["marked"] = marked(made, None, kept["answer"])
    elif kept["answer"] is None and "marked" in kept and kept["marked"].get("right") is True:
        # A course system had room for the mark, but not for the answer.
        attempt["marked"] = {**marked(made, None), "right": True, "text": "Right."}
    elif kept["answer"] is not None and (was_checked or checks_all):
        verdict = marked(made, kept["answer"])
        if not verdict.get("unread"):
            attempt["marked"] = verdict
        if verdict["right"] and isinstance(made, NumberExercise):
            attempt["within"] = made.task["within"]
    return attempt
