"""Answers of version 1, from hand-ins and browsers. They name a set, and not their questions."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice, permutations
from typing import Any

from playground._exercises.arithmetic import THOUSANDS_OR_DECIMAL
from playground._exercises.standings import Standing, TaskSet, verdict_on
from playground._lessons.identity import older_entry, older_fingerprint, older_tasks, words_digest
from playground._lessons.shapes import Lesson, Step
from playground._wire.work_shapes import Attempt

_BY_PLACE = re.compile(r"step-(\d{1,3})")
_MOST_ORDERS = 720
_FARTHEST_SHIFT = 10
# Each step's id in the older set, by its id today.
OlderIds = Mapping[str, str]


def traced(lesson: Lesson, fingerprint: str, answered_ids: Collection[str]) -> OlderIds | None:
    """The older set was this one, if some order and naming of its tasks gives that fingerprint.

    A step with no id was named by its place, so a slide put before it has renamed it.
    """
    tasks = [(step, older_entry(step, task)) for step, task in older_tasks(lesson)]
    namings = list(_namings([step for step, _ in tasks if not step["key"]], answered_ids))
    for order in islice(permutations(tasks), _MOST_ORDERS):
        for naming in namings:
            names = iter(naming)
            ids = {step["id"]: step["key"] or next(names) for step, _ in order}
            if older_fingerprint(ids.values(), [entry for _, entry in order]) == fingerprint:
                return ids
    return None


def lasting_ids(lesson: Lesson) -> OlderIds:
    return {step["id"]: step["key"] for step, _ in older_tasks(lesson) if step["key"]}


def _namings(steps: Sequence[Step], answered_ids: Collection[str]) -> Iterator[list[str]]:
    yield [step["id"] for step in steps]
    if not steps:
        return
    answered = _places(answered_ids)
    if len(answered) == len(steps):
        yield [f"step-{place}" for place in sorted(answered)]
    places = _places([step["id"] for step in steps])
    if len(places) == len(steps):
        for shift in range(-_FARTHEST_SHIFT, _FARTHEST_SHIFT + 1):
            yield [f"step-{place + shift}" for place in places]


def _places(ids: Collection[str]) -> list[int]:
    return [int(match[1]) for match in map(_BY_PLACE.fullmatch, ids) if match]


def attempts_from(
    answers: Mapping[str, Any], ids: OlderIds, tasks: TaskSet, student: str, *, is_sure: bool
) -> list[Attempt]:
    """An attempt with no `question` is one whose question is not known to be today's.

    `is_sure` says that the set is known to have had the same points.
    """
    steps = {ids[step["id"]]: step for step in tasks.steps if step["id"] in ids}
    attempts = []
    for older_id, entry in answers.items():
        if not isinstance(entry, dict):
            entry = {"answer": entry}
        attempt: Attempt = {
            "step": older_id,
            "key": "",
            "words": "",
            "question": "",
            "older_id": older_id,
            "answer": _with_decimal_points(entry.get("answer")),
            "earlier": [],
            "gave_up": bool(entry.get("gave_up") or entry.get("has_seen")),
        }
        step = steps.get(older_id)
        if step:
            possible = tasks.older(step, student, older_id)
            attempt["step"], attempt["key"] = step["id"], step["key"]
            attempt["words"] = words_digest(step)
            attempt["question"] = _question(possible, attempt, entry.get("marked"), is_sure)
        if isinstance(entry.get("marked"), dict):
            attempt["marked"] = entry["marked"]
            attempt["shows_answer"] = bool(entry.get("gave_up"))
        attempts.append(attempt)
    return attempts


def _question(possible: Iterable[Standing], attempt: Attempt, marked: Any, is_sure: bool) -> str:
    """A browser kept its verdict and the task's numbers, which say more than a hand-in does."""
    if not isinstance(marked, dict):
        marked = {}
    likeliest = ""
    for standing in possible:
        if not _has_numbers(standing, marked.get("given")):
            continue
        verdict = verdict_on(standing.exercise, attempt["answer"])
        if verdict and verdict.right:
            return standing.question
        likeliest = likeliest or standing.question
    if marked.get("right") or not is_sure:
        return ""
    return likeliest


def _has_numbers(standing: Standing, given: Any) -> bool:
    if not isinstance(given, dict):
        return True
    for name, value in standing.exercise.given.items():
        kept = given.get(name, value)
        if not isinstance(kept, int | float):
            return False
        if not math.isclose(kept, value, rel_tol=1e-6, abs_tol=1e-6):
            return False
    return True


def _with_decimal_points(answer: Any) -> Any:
    """1,125 is now asked about. It was read as a decimal."""
    if not isinstance(answer, list) or not all(isinstance(text, str) for text in answer):
        return answer
    return [THOUSANDS_OR_DECIMAL.sub(lambda n: n[0].replace(",", "."), text) for text in answer]
