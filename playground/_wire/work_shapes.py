"""The shape of a student's work, in their browser and in a hand-in, and of a task's variants."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from playground._lessons.shapes import Lesson, Step, Task, Tolerance, Vary
from playground._scene.shapes import SceneDocument
from playground._wire.page_shapes import Asked, OpenLesson
from playground._wire.shapes import Staging


class MarkRequest(TypedDict):
    scene: SceneDocument
    task: Task
    answer: Any
    abandoned: NotRequired[Any]  # what a student had made, on giving up


class Marked(TypedDict):
    """An `unread` answer was no answer at all. `given` comes only once the task is over."""

    right: bool
    text: str
    drawn: Mapping[str, Sequence[float]]
    wrong_boxes: Sequence[int]
    option: NotRequired[int]
    given: NotRequired[Mapping[str, float]]
    unread: NotRequired[bool]


class Reading(TypedDict, total=False):
    """A typed answer's value as the page prints it, or else why it has none."""

    value: str
    fault: str


class Attempt(Asked):
    """docs/exercises.md describes the fields. `shows_answer` and `marked` are for the screen."""

    answer: Any
    earlier: Sequence[Any]
    gave_up: bool
    within: NotRequired[Tolerance]
    shows_answer: NotRequired[bool]
    marked: NotRequired[Marked]


class Work(TypedDict):
    """One student's answers to one set. An answer stays, whatever becomes of its task."""

    key: str
    title: str
    tasks: Sequence[str]
    revision: str
    answers: Sequence[Attempt]
    set_aside: Sequence[Attempt]


class WorkRequest(TypedDict):
    """`kept` is their work on any sets. `older` has answers of version 1, by fingerprint."""

    lesson: Lesson
    student: str
    kept: Sequence[Work]
    older: Mapping[str, Any]
    carried: NotRequired[Sequence[Attempt]]
    checks_all: NotRequired[bool]


class Resumed(TypedDict):
    """`place` is that of the work in `kept`. The `changed` steps had another question."""

    lesson: OpenLesson
    work: Work
    place: int | None
    changed: Sequence[str]


class SamplesRequest(TypedDict):
    """With `proposes`, Python chooses what varies."""

    step: Step
    proposes: bool


class Sample(TypedDict):
    scene: SceneDocument
    key: str


class Samples(TypedDict):
    """`givens` states the scene's weights and probe, if the step's words do not."""

    givens: str
    staging: Staging
    scene: SceneDocument
    vary: Vary | None
    samples: Sequence[Sample]
    notes: Sequence[str]
