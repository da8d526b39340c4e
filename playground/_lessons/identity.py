"""What makes a task's question the one that it is. Words, tolerances and slips are no part of it.

Hand-ins and browsers keep these digests, so what goes into one may never change.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from playground._labs import lab_named
from playground._labs.kit.knobs import Tabs
from playground._lessons.shapes import Condition, Lesson, Step, Task
from playground._scene.documents import to_json
from playground._scene.shapes import SceneDocument

# In the key of a task that version 1 of the hand-in never knew. An older task's key is its first
# id, however it has been renamed since, and no id may hold this sign.
_ADDED_SINCE = "@"


def tasks_of(lesson: Lesson) -> list[tuple[Step, Task]]:
    return [(step, step["task"]) for step in lesson["steps"] if step["task"]]


def question_digest(task: Task, scene: SceneDocument) -> str:
    # Knobs at their defaults are left out, so that a lab may gain one.
    lab = lab_named(scene["lab"])
    defaults = lab.settings({})
    tabs = [knob.id for knob in lab.knobs if isinstance(knob, Tabs)]
    knobs = {
        name: value
        for name, value in lab.settings(scene["knobs"]).items()
        if value != defaults[name] and name not in tabs
    }
    setting = [scene["step"], scene["pair"], scene["scaling"], scene["home"]]
    table: Mapping[str, Any] = scene.get("table") or {}
    if table and lab.uses_table:
        setting.append(table.get("digest", table))
    return digest([task["kind"], _asked(task), lab.id, scene["points"], knobs, setting])


def words_digest(step: Step) -> str:
    """Tells apart two steps that have no key, and ask the same of one scene."""
    return digest([step["title"], step["text"]])[:4]


def task_digests(lesson: Lesson) -> list[str]:
    """Two lessons that share most of these are the same set."""
    digests = []
    for step, task in tasks_of(lesson):
        question = question_digest(task, step["scene"])
        # A choice may be about anything, and only its words say what.
        words = words_digest(step) if task["kind"] == "choice" else ""
        digests.append(digest([step["key"] or words, question]))
    return digests


def older_tasks(lesson: Lesson) -> list[tuple[Step, Task]]:
    """In the order that they had then, which a chapter keeps in `numbered`."""
    tasks = [(step, task) for step, task in tasks_of(lesson) if _ADDED_SINCE not in step["key"]]
    if lesson["reading"]:
        places = {name: place for place, name in enumerate(lesson["numbered"])}
        tasks.sort(key=lambda pair: places.get(pair[0]["id"], len(places)))
    return tasks


def older_entry(step: Step, task: Task) -> str:
    points = np.round(step["scene"]["points"], 6)
    return to_json([task["kind"], step["scene"]["lab"], points])[1:]


def older_fingerprint(ids: Iterable[str], entries: Iterable[str]) -> str:
    """How version 1 of the hand-in named a set: by its tasks' ids, kinds, labs and points."""
    tasks = ",".join(f'["{name}",{entry}' for name, entry in zip(ids, entries, strict=True))
    return hashlib.sha256(f"[{tasks}]".encode()).hexdigest()[:16]


def fingerprint(lesson: Lesson) -> str:
    tasks = older_tasks(lesson)
    ids = [step["id"] for step, _ in tasks]
    return older_fingerprint(ids, [older_entry(step, task) for step, task in tasks])


def digest(value: object) -> str:
    return hashlib.sha256(to_json(_canonical(value)).encode()).hexdigest()[:10]


def _asked(task: Task) -> object:
    if task["kind"] == "number":
        return [task["ask"], task["direction"]]
    if task["kind"] == "choice":
        return [[option["right"], _without_words(option["when"])] for option in task["options"]]
    if task["kind"] == "pick":
        return [task["layer"], task["reveal"]["knobs"]]
    return [sorted(task["knobs"]), _without_words(task["goal"]), task["whole"]]


def _without_words(conditions: Sequence[Condition]) -> list[object]:
    return [[condition["of"], condition["is"], condition["value"]] for condition in conditions]


def _canonical(value: Any) -> Any:
    """The same on every machine, and after a trip through the page, where 1.0 becomes 1."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {name: _canonical(value[name]) for name in sorted(value)}
    if isinstance(value, list | tuple):
        return [_canonical(item) for item in value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value + 0.0:.9g}"
    return value
