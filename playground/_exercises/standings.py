"""Matching a student's answers to a set, task by task. The page and `grade` both go by this."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from playground._exercises.marking import (
    OLDER_TOLERANCE,
    Exercise,
    NumberExercise,
    Verdict,
    exercise_on,
)
from playground._exercises.variants import exercise, variant_number
from playground._lessons.format import MAX_STEPS
from playground._lessons.identity import question_digest, task_digests, tasks_of, words_digest
from playground._lessons.reading import Unchecked, read_list, read_text
from playground._lessons.shapes import Lesson, Step, Tolerance
from playground._limits import SceneError
from playground._scene import packed
from playground._wire.work_shapes import Attempt

_MOST_SECONDS = 30


@dataclass
class Standing:
    """Where one student stands on one task."""

    step: Step
    exercise: Exercise
    question: str
    attempt: Attempt | None = None
    changed: bool = False  # they answered, but the question is no longer the one that they saw
    is_lenient: bool = False  # it is right by the tolerance that they saw, and not by today's

    @property
    def verdict(self) -> Verdict | None:
        """None if there is no answer that can be read."""
        if not self.attempt:
            return None
        return verdict_on(self.exercise, self.attempt["answer"])

    @property
    def has_mark(self) -> bool:
        if not self.attempt or self.attempt["gave_up"]:
            return False
        verdict = self.verdict
        return verdict is not None and verdict.right


def verdict_on(made: Exercise, answer: Any) -> Verdict | None:
    if answer is None:
        return None
    try:
        return made.mark(answer)
    except SceneError:
        return None


class TaskSet:
    """A lesson's tasks. Each variant is made once, however many students have it."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.name = SetName(lesson["key"], lesson["title"], task_digests(lesson))
        self.steps = [step for step, _ in tasks_of(lesson)]
        self._made: dict[tuple[str, int | None, bool], tuple[Exercise, str]] = {}

    def unanswered(self, student: str) -> list[Standing]:
        standings = []
        began = time.monotonic()
        for step in self.steps:
            if time.monotonic() - began > _MOST_SECONDS:
                raise SceneError(
                    "This lesson's variants take too long to make. Loosen their needs."
                )
            standings.append(self._standing(step, variant_number(step, student)))
        return standings

    def older(self, step: Step, student: str, older_id: str) -> Iterator[Standing]:
        """What an older playground may have shown, when the step had that id.

        It chose by the tolerance and slips of the day, which may have been mended since.
        """
        variant = variant_number(step, student, older_id)
        for apart_from_slips in (False, True):
            standing = self._standing(step, variant, apart_from_slips)
            made = standing.exercise
            if isinstance(made, NumberExercise) and made.task["within"] is None:
                standing.exercise = _within(made, OLDER_TOLERANCE)
            yield standing

    def match(
        self, student: str, attempts: Sequence[Attempt]
    ) -> tuple[list[Standing], list[Attempt]]:
        """A standing for each task, and the attempts that answer none of them."""
        standings = self.unanswered(student)
        spare = list(attempts)
        for is_its_task in _SURE_TO_LIKELY:
            for place, standing in enumerate(standings):
                if standing.attempt:
                    continue
                for attempt in spare:
                    if not is_its_task(standing.step, attempt):
                        continue
                    answered = self._answered(standing, student, attempt)
                    if answered:
                        standings[place] = answered
                        spare.remove(attempt)
                        break
        for standing in standings:
            if not standing.attempt:
                tried = (attempt for attempt in spare if was_tried(attempt))
                standing.changed = any(_was_for(standing.step, attempt) for attempt in tried)
        return standings, spare

    def _answered(self, standing: Standing, student: str, attempt: Attempt) -> Standing | None:
        """None unless the attempt is for the very question that the task now asks."""
        possible: Iterable[Standing] = [standing]
        if "older_id" in attempt:
            possible = self.older(standing.step, student, attempt["older_id"])
        for each in possible:
            if each.question == attempt["question"]:
                lenient = _as_it_was_marked(each.exercise, attempt)
                made = lenient or each.exercise
                return Standing(each.step, made, each.question, attempt, is_lenient=bool(lenient))
        return None

    def _standing(self, step: Step, variant: int | None, apart: bool = False) -> Standing:
        key = step["id"], variant, apart
        if key not in self._made:
            made = exercise(step, variant, apart_from_slips=apart)
            self._made[key] = made, question_digest(made.task, packed(made.scene))
        return Standing(step, *self._made[key])


def was_tried(attempt: Attempt) -> bool:
    return attempt["answer"] is not None or attempt["gave_up"] or bool(attempt["earlier"])


class SetName(NamedTuple):
    """How kept work and a hand-in name their set. One written by hand has no key."""

    key: str
    title: str
    tasks: Sequence[str]

    @classmethod
    def read(cls, given: Unchecked) -> "SetName":
        tasks = read_list(given, "tasks", str, MAX_STEPS)
        return cls(read_text(given, "key"), read_text(given, "title"), tasks)

    def is_same_set(self, other: "SetName") -> bool:
        """Next week's set may repeat some of this week's tasks, or be a copy of its file."""
        has_same_title = self.title == other.title
        has_same_tasks = set(self.tasks) == set(other.tasks)
        if not self.key or not other.key:
            return has_same_title or has_same_tasks
        if self.key != other.key:
            return has_same_title and has_same_tasks
        shared = set(self.tasks) & set(other.tasks)
        return has_same_title or 2 * len(shared) > min(len(self.tasks), len(other.tasks))


def _has_same_key(step: Step, attempt: Attempt) -> bool:
    return bool(step["key"]) and step["key"] == attempt["key"]


def _lacks_a_key(step: Step, attempt: Attempt) -> bool:
    return not step["key"] or not attempt["key"]


def _has_same_words(step: Step, attempt: Attempt) -> bool:
    return _lacks_a_key(step, attempt) and words_digest(step) == attempt["words"]


def _has_same_id(step: Step, attempt: Attempt) -> bool:
    return _lacks_a_key(step, attempt) and step["id"] == attempt["step"]


_SURE_TO_LIKELY: Sequence[Callable[[Step, Attempt], bool]] = (
    _has_same_key,
    _has_same_words,
    _has_same_id,
    _lacks_a_key,
)


def _was_for(step: Step, attempt: Attempt) -> bool:
    return any(test(step, attempt) for test in (_has_same_key, _has_same_words, _has_same_id))


def _as_it_was_marked(made: Exercise, attempt: Attempt) -> Exercise | None:
    """With the tolerance that the student saw, if a tighter one would take their mark away."""
    if not isinstance(made, NumberExercise) or "within" not in attempt or attempt["gave_up"]:
        return None
    if made.task["direction"] and not isinstance(attempt["within"], int | float):
        return None
    now = verdict_on(made, attempt["answer"])
    if now is None or now.right:
        return None
    as_it_was = _within(made, attempt["within"])
    return as_it_was if as_it_was.mark(attempt["answer"]).right else None


def _within(made: NumberExercise, tolerance: Tolerance) -> Exercise:
    return exercise_on({**made.task, "within": tolerance}, made.scene)
