"""The shape of a lesson's screens, and of what a page is told as it starts."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from playground._lessons.shapes import Lesson
from playground._scene.shapes import Point, SceneDocument
from playground._wire.shapes import Prose, Staging, View


class Screen(TypedDict):
    """`part` counts the step, its clicks and its question, up to the one whose scene it shows."""

    part: int
    play: bool
    asks: bool
    staging: Staging
    solved: NotRequired[Staging]


class Asked(TypedDict):
    """Which task an answer is for. `question` covers this student's own numbers."""

    step: str
    key: str
    words: str
    question: str
    older_id: NotRequired[str]


class OpenLesson(Lesson):
    """`tasks` tell the set from others, and `revision` changes with its title or any task."""

    screens: Sequence[Sequence[Screen]]
    titles: Mapping[str, Sequence[Prose]]  # of the steps, in each notation
    questions: Mapping[str, Asked]
    tasks: Sequence[str]
    revision: str
    fingerprint: str
    student: NotRequired[str]


class Chapter(TypedDict):
    """Its card on the course's map. The `picture` is a figure's `data` and `layout`."""

    name: str
    title: str
    about: str
    minutes: int
    picture: Mapping[str, Any]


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
    lesson_cells: int
    link: int


class PageConfig(TypedDict):
    """`root` and `plotly` are addresses. The page opens on `scene` or `lesson`, if there is one.

    `showing` names a call of `playground.show`. What a tab kept from another call gives way.
    """

    root: str
    plotly: str
    style: Style
    notations: Mapping[str, Mapping[str, str]]
    presets: Mapping[str, Thumbnail]
    featured: Mapping[str, Sequence[str]]
    limits: Limits
    shipped: Sequence[str]
    chapters: Sequence[Chapter]
    glossary: Sequence[Entry]
    scene: SceneDocument | None
    lesson: OpenLesson | None
    showing: NotRequired[str]


class Slide(TypedDict):
    reference: str
    play: bool
    scene: SceneDocument
    view: View


class ExportConfig(TypedDict):
    style: Style
    slides: Sequence[Slide]
