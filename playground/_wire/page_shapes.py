"""The shape of lessons and exercises on the wire, and of what a page is told as it starts."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from playground._wire.shapes import Point, Scene, Staging, View


class Click(TypedDict):
    text: str
    scene: Scene | None
    show: Sequence[str] | None
    play: bool
    keep_points: bool


class Question(Click):
    answer: str


class Reveal(TypedDict):
    scene: Scene | None
    knobs: Mapping[str, Any]
    step: int | None


class Task(TypedDict):
    """Only what the page reads or writes. docs/exercises.md has the rest."""

    kind: Literal["number", "choice", "pick", "drag", "build"]
    ask: NotRequired[Sequence[Any]]
    labels: NotRequired[Sequence[str]]
    within: NotRequired[float]
    options: NotRequired[Sequence[Any]]
    knobs: NotRequired[Sequence[str]]
    whole: NotRequired[bool]
    vary: Any
    reveal: Reveal | None


class Step(TypedDict):
    id: str
    title: str
    text: str
    reference: str
    notes: str
    markup: bool
    scene: Scene
    show: Sequence[str] | None
    play: bool
    keep_points: bool
    then: Sequence[Click]
    question: Question | None
    task: Task | None


class Screen(TypedDict):
    """`part` counts the step, its clicks and its question, up to the one whose scene it shows."""

    part: int
    play: bool
    asks: bool
    staging: Staging
    solved: NotRequired[Staging]


class Lesson(TypedDict):
    version: int
    title: str
    notation: str
    steps: Sequence[Step]
    numbered: Sequence[str]
    screens: Sequence[Sequence[Screen]]
    fingerprint: str
    student: NotRequired[str]


class MarkRequest(TypedDict):
    scene: Scene
    task: Task
    answer: Any


class Marked(TypedDict):
    """`given` are the numbers in the task's words. An `unread` answer was no answer at all."""

    right: bool
    text: str
    drawn: Mapping[str, Sequence[float]]
    wrong_boxes: Sequence[int]
    option: NotRequired[int]
    given: NotRequired[Mapping[str, float]]
    unread: NotRequired[bool]


class Chapter(TypedDict):
    """Its picture is in coordinates from 0 to 100."""

    name: str
    title: str
    points: Sequence[Point]
    boundary: Sequence[Sequence[Sequence[int]]]


class Entry(TypedDict):
    """Of the glossary: how it is written, as words or symbols, and the layers that it lights."""

    words: Sequence[str]
    symbols: Sequence[str]
    meaning: str
    layers: Sequence[str]
    labs: Sequence[str]


class Style(TypedDict):
    colours: Sequence[str]
    symbols: Sequence[str]
    inks: Mapping[str, str]
    dark: Mapping[str, str]
    accent: str
    paper: str


class Thumbnail(TypedDict):
    """A few points of a preset, with coordinates from 0 to 100."""

    title: str
    points: Sequence[Point]


class Limits(TypedDict):
    points: int
    classes: int
    noise: float
    coordinate: float
    upload: int
    steps: int
    link: int


class PageConfig(TypedDict):
    """`root` and `plotly` are addresses. The page opens on `scene` or `lesson`, if there is one."""

    root: str
    plotly: str
    style: Style
    notations: Mapping[str, Mapping[str, str]]
    presets: Mapping[str, Thumbnail]
    featured: Mapping[str, Sequence[str]]
    limits: Limits
    chapters: Sequence[Chapter]
    glossary: Sequence[Entry]
    scene: Scene | None
    lesson: Lesson | None


class Slide(TypedDict):
    reference: str
    play: bool
    scene: Scene
    view: View


class ExportConfig(TypedDict):
    style: Style
    slides: Sequence[Slide]
