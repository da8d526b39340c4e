"""A lesson, with every field checked and filled in. The file, the engine and the page share these.

docs/formats.md describes lessons and steps, and docs/exercises.md tasks.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from playground._scene.shapes import SceneDocument

Relation = Literal["=", "!=", "<", "<=", ">", ">=", "whole"]
# A distance, or a share such as "5%", or None for the usual share.
Tolerance = float | str | None


class Setting(TypedDict):
    """Other knobs than the scene's, and another frame."""

    knobs: Mapping[str, Any]
    step: int | None


class Term(Setting):
    """One of the lab's named numbers, times a factor."""

    name: str
    times: float


class Quantity(Term):
    plus: float | Term


Condition = TypedDict(
    "Condition", {"of": Quantity, "is": Relation, "value": float | Quantity, "text": str}
)


class Vary(TypedDict):
    """How many `units` each point and class may move, and a reach or a list of values for knobs."""

    points: int
    classes: int
    units: Sequence[float]
    knobs: Mapping[str, int | Sequence[Any]]
    needs: Sequence[Condition]


class Reveal(Setting):
    """What follows once a task is solved or given up. Only a student who gives up gets `scene`."""

    text: str
    show: Sequence[str] | None
    scene: SceneDocument | None


class EveryTask(TypedDict):
    vary: Vary | None
    hints: Sequence[str]
    reveal: Reveal


class Slip(TypedDict):
    ask: Sequence[Quantity]
    text: str


class NumberTask(EveryTask):
    kind: Literal["number"]
    ask: Sequence[Quantity]
    labels: Sequence[str]
    within: Tolerance
    direction: bool
    draw: str
    slips: Sequence[Slip]


class Option(TypedDict):
    text: str
    why: str
    right: bool
    when: Sequence[Condition]


class ChoiceTask(EveryTask):
    kind: Literal["choice"]
    options: Sequence[Option]


class PickTask(EveryTask):
    kind: Literal["pick"]
    layer: str
    hint: str


class GoalTask(EveryTask):
    kind: Literal["drag", "build"]
    knobs: Sequence[str]
    goal: Sequence[Condition]
    whole: bool


Task = NumberTask | ChoiceTask | PickTask | GoalTask


class Click(TypedDict):
    """One screen of a step. With no scene or parts of its own, it has those of the one before."""

    text: str
    scene: SceneDocument | None
    show: Sequence[str] | None
    play: bool
    keep_points: bool | str


class Question(Click):
    """`right` is the place among the `options` of the one that the answer marks."""

    answer: str
    options: Sequence[str]
    right: int | None


class Step(TypedDict):
    """Its `id` is for addresses. Its `key` lasts, and ties answers and variants to it.

    One that is `aside` is a side trip, off the marked route.
    """

    id: str
    key: str
    title: str
    text: str
    reference: str
    notes: str
    notebook: str
    markup: bool
    aside: bool
    minutes: float
    scene: SceneDocument
    show: Sequence[str] | None
    play: bool
    keep_points: bool | str
    then: Sequence[Click]
    question: Question | None
    task: Task | None


class Lesson(TypedDict):
    """Its `key`, which the editor makes, tells it from another set that has the same tasks."""

    version: int
    key: str
    title: str
    notation: str
    reading: bool
    about: str
    cover: str
    steps: Sequence[Step]
    numbered: Sequence[str]
