"""Each student's own numbers. The same id gives the same scenes on every machine.

Which scene that is never depends on a task's words, tolerance or slips, or on its place in a set.
"""

import hashlib
import math
import random
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from playground._draw import Array
from playground._exercises.marking import Exercise, NumberExercise, exercise_on
from playground._labs import lab_named
from playground._lessons.format import shipped_lesson
from playground._lessons.identity import question_digest, tasks_of
from playground._lessons.shapes import NumberTask, Step, Task, Vary
from playground._limits import MAX_NAME_LENGTH, SceneError
from playground._scene import Scene, from_document, shown_points

# Few enough that a class's hand-ins share the work of making them.
VARIANTS = 40
IN_VIEW = 0.04  # a point stays this share of the window from its edge
_TRIES = 300


def plain_id(student: str) -> str:
    """Letter case and stray spaces do not make another student."""
    if len(student) > MAX_NAME_LENGTH:
        raise SceneError(f"A student's id may have {MAX_NAME_LENGTH} characters.")
    return " ".join(unicodedata.normalize("NFKC", student).casefold().split())


def variant_number(step: Step, student: str, key: str = "") -> int | None:
    """None is the scene as it was written. `key` stands in for the step's own."""
    task = step["task"]
    if not task or not task["vary"] or not plain_id(student):
        return None
    key = key or step["key"] or question_digest(task, step["scene"])
    digest = hashlib.sha256(f"{key} {plain_id(student)}".encode(errors="replace")).digest()
    return int.from_bytes(digest[:4]) % VARIANTS


def exercise(step: Step, variant: int | None, *, apart_from_slips: bool = False) -> Exercise:
    """`apart_from_slips` chooses as hand-ins of version 1 did, by the task's slips as they are."""
    task = step["task"]
    if task is None:
        raise ValueError("This step has no task.")
    written = from_document(step["scene"])
    if variant is None:
        return exercise_on(task, written)
    slips_to_avoid = None
    if task["kind"] == "number" and apart_from_slips:
        slips_to_avoid = task
    elif task["kind"] == "number":
        slips_to_avoid = _shipped_tasks().get(question_digest(task, step["scene"]))
    return exercise_on(task, varied_scene(task, written, variant, slips_to_avoid))


def varied_scene(
    task: Task, written: Scene, variant: int, slips_to_avoid: NumberTask | None = None
) -> Scene:
    """The first sound scene that this variant draws, or else the written one."""
    vary = task["vary"]
    if not vary:
        return written
    for scene in drawn_scenes(written, vary, variant):
        candidate = exercise_on(slips_to_avoid or task, scene)
        if candidate.quantities.first_unmet(vary["needs"]):
            continue
        if slips_to_avoid and isinstance(candidate, NumberExercise):
            is_sound = candidate.is_apart_from_slips()
        else:
            is_sound = candidate.is_sound()
        if is_sound:
            return scene
    return written


def drawn_scenes(written: Scene, vary: Vary, variant: int) -> Iterator[Scene]:
    # Of all of `random`, only this method is promised to repeat in every Python.
    draw = random.Random(variant).random
    for _ in range(_TRIES):
        scene = _drawn(written, vary, draw)
        if scene is not None:
            yield scene


@cache
def _shipped_tasks() -> dict[str, NumberTask]:
    """Their variants were chosen clear of their slips. A copy keeps them, however it is mended."""
    return {
        question_digest(task, step["scene"]): task
        for step, task in tasks_of(shipped_lesson("exercises"))
        if task["kind"] == "number"
    }


def _drawn(scene: Scene, vary: Vary, draw: Callable[[], float]) -> Scene | None:
    """None if two points meet, one leaves the view, or the lab would lose its table."""

    def below(limit: int) -> int:
        return int(draw() * limit)

    def offsets(reach: int, *shape: int) -> Array:
        return np.reshape([below(2 * reach + 1) - reach for _ in range(math.prod(shape))], shape)

    labels = scene.points[:, 2].astype(np.intp)
    class_moves = offsets(vary["classes"], len(scene.classes), 2)
    moves = class_moves[labels] + offsets(vary["points"], len(labels), 2)
    if lab_named(scene.lab).flat(scene.knobs):
        moves[:, 1] = 0
    if moves.any() and scene.table and lab_named(scene.lab).uses_table:
        return None
    points = scene.points.copy()
    points[:, :2] += moves * np.array(vary["units"])

    knobs = dict(scene.knobs)
    for name, values_or_reach in vary["knobs"].items():
        if isinstance(values_or_reach, int):
            knobs[name] = (knobs[name] + offsets(values_or_reach, len(knobs[name]))).tolist()
        else:
            knobs[name] = values_or_reach[below(len(values_or_reach))]

    wanted_places = len(points) if vary["points"] else _places(scene.points)
    if _places(points) < wanted_places:
        return None
    varied = scene.replace(points=points, knobs=knobs, source=None)
    if not scene.window.holds(shown_points(varied), inset=IN_VIEW):
        return None
    return varied


def _places(points: Array) -> int:
    return len(np.unique(points[:, :2], axis=0))
