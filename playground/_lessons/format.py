"""A lesson is a list of steps, each a few sentences and a scene. docs/formats.md has the format."""

import re
from functools import cache
from typing import Any

from playground._draw.prose import QUANTITY
from playground._labs import lab_named
from playground._labs.kit.knobs import is_number
from playground._labs.kit.notation import NOTATIONS
from playground._lessons.quantities import label_of
from playground._lessons.reading import (
    Unchecked,
    at_place,
    read_list,
    read_scene,
    read_show,
    read_text,
    read_texts,
    size_in_points,
)
from playground._lessons.shapes import Click, Lesson, Question, Step
from playground._lessons.spelling_out import spelt_out
from playground._lessons.tasks import read_task
from playground._limits import SceneError, excerpt
from playground._paths import DATASETS
from playground._scene.documents import check_version, parse
from playground._scene.fields import is_whole

VERSION = 3
MAX_STEPS = 100
MAX_CLICKS = 20
MOST_OPTIONS = 5
MOST_MINUTES = 600
MAX_POINTS_IN_ALL = 2_000_000  # about as many as a file can spell; a preset asks for them briefly
# Those that the Lessons dialog offers, and then the course's chapters, in order.
OFFERED = {
    "bishop": "after Bishop, chapter 4",
    "dhs": "after Duda, Hart and Stork, chapter 5",
    "exercises": "which mark themselves",
}
_TOPICS = "line weights perceptron fisher bayes logistic classes lifting margin methods dimensions"
CHAPTERS = tuple(f"learn-{topic}" for topic in _TOPICS.split())
SHIPPED = (*OFFERED, *CHAPTERS)
_ID = re.compile(r"(?!\d+$)[\w-]{1,60}")


def is_lesson(text: str | bytes) -> bool:
    document = parse(text, "file")
    return isinstance(document, dict) and "steps" in document


def read_lesson(text: str | bytes) -> Lesson:
    return lesson_from(parse(text, "lesson"))


def lesson_from(document: Any) -> Lesson:
    """The lesson in today's format, with every field checked and filled in."""
    check_version(document, "lesson", VERSION)
    given_steps = document.get("steps")
    if not isinstance(given_steps, list) or not given_steps:
        raise SceneError('A lesson needs a list of "steps", with at least one in it.')
    if len(given_steps) > MAX_STEPS:
        raise SceneError(f"The lesson has {len(given_steps):,} steps; the limit is {MAX_STEPS}.")
    notation = document.get("notation", "mixed")
    if not isinstance(notation, str) or notation not in NOTATIONS:
        raise SceneError(f'The lesson\'s "notation" must be one of {", ".join(NOTATIONS)}.')
    scenes = document.get("scenes")
    if not isinstance(scenes, dict):
        scenes = {}
    steps = []
    points = 0
    for number, given in enumerate(given_steps, 1):
        with at_place(f"Step {number}"):
            step = _step(spelt_out(given, document["version"], scenes))
        steps.append(step)
        points += sum(size_in_points(click["scene"]) for click in clicks_of(step) if click["scene"])
        if points > MAX_POINTS_IN_ALL:
            raise SceneError(f"The lesson's scenes pass the limit of {MAX_POINTS_IN_ALL:,} points.")
    _give_ids(steps)
    cover = read_text(document, "cover")
    if cover not in [step["id"] for step in steps]:
        cover = ""  # its step may have been deleted in the editor
    return {
        "version": VERSION,
        "key": read_text(document, "key"),
        "title": read_text(document, "title") or "Untitled lesson",
        "notation": notation,
        "reading": document.get("reading") is True,
        "about": read_text(document, "about"),
        "cover": cover,
        "steps": steps,
        "numbered": [name[:60] for name in read_list(document, "numbered", str, MAX_STEPS)],
    }


@cache
def shipped_lesson(name: str) -> Lesson:
    if name not in SHIPPED:
        raise SceneError(
            f'There is no lesson "{excerpt(name)}". The lessons are {", ".join(OFFERED)}.'
        )
    return read_lesson((DATASETS / "lessons" / f"{name}.json").read_bytes())


def clicks_of(step: Step) -> list[Click]:
    """One for each screen: the step's opening, its clicks, and its question's answer."""
    opening: Click = {
        "text": step["text"],
        "scene": step["scene"],
        "show": step["show"],
        "play": step["play"],
        "keep_points": step["keep_points"],
    }
    clicks = [opening, *step["then"]]
    if step["question"]:
        clicks.append(step["question"])
    return clicks


def _step(given: Any) -> Step:
    if not isinstance(given, dict):
        raise SceneError('It needs a "scene".')
    if "from" in given:
        shipped = _shipped_step(read_text(given, "from"))
        off_its_route = {**shipped, "aside": False, "minutes": 0}
        given = {**off_its_route, "key": given.get("id", shipped["key"]), **given}
    scene = read_scene(given)
    if scene is None:
        raise SceneError('It needs a "scene".')

    lab = scene["lab"]
    clicks = []
    for number, given_click in enumerate(read_list(given, "then", dict, MAX_CLICKS), 1):
        with at_place(f"Click {number}"):
            click = _click(given_click, lab)
        clicks.append(click)
        if click["scene"]:
            lab = click["scene"]["lab"]
    question = _question(given.get("question"), lab)
    task = None
    if given.get("task") is not None:
        if clicks or question:
            raise SceneError('A step with a "task" has no "then" or "question". Use the next step.')
        task = read_task(given["task"], scene)
    minutes = given.get("minutes", 0)
    if not is_number(minutes, MOST_MINUTES) or minutes < 0:
        raise SceneError(f'"minutes" must be a number from 0 to {MOST_MINUTES}.')

    step: Step = {
        "id": read_text(given, "id"),
        "key": read_text(given, "key" if "key" in given else "id"),
        "title": read_text(given, "title"),
        "text": read_text(given, "text"),
        "reference": read_text(given, "reference"),
        "notes": read_text(given, "notes"),
        "notebook": read_text(given, "notebook"),
        "markup": given.get("markup") is not False,
        "aside": given.get("aside") is True,
        "minutes": minutes,
        "scene": scene,
        "show": read_show(given, scene["lab"]),
        "play": given.get("play") is True,
        "keep_points": _kept_points(given),
        "then": clicks,
        "question": question,
        "task": task,
    }
    if step["markup"]:
        _check_quantities(step)
    return step


def _click(given: Unchecked, lab: str) -> Click:
    """`lab` is that of the screen before."""
    scene = read_scene(given)
    if scene:
        lab = scene["lab"]
    return {
        "text": read_text(given, "text"),
        "scene": scene,
        "show": read_show(given, lab),
        "play": given.get("play") is True,
        "keep_points": _kept_points(given),
    }


def _kept_points(given: Unchecked) -> bool | str:
    """True for the points of the screen before, or the id of the step whose points they are."""
    if isinstance(given.get("keep_points"), str):
        return read_text(given, "keep_points")
    return given.get("keep_points") is True


def _question(given: Any, lab: str) -> Question | None:
    if given is None:
        return None
    if not isinstance(given, dict) or not read_text(given, "text"):
        raise SceneError('Its "question" needs a "text".')
    options = read_texts(given, "options", MOST_OPTIONS)
    if len(options) == 1 or not all(options):
        raise SceneError(f'Its question needs 2 to {MOST_OPTIONS} "options" with words, or none.')
    right = given.get("right")
    if right is not None and not is_whole(right, 0, len(options) - 1):
        raise SceneError('Its question\'s "right" must be the place of an option, from 0.')
    answer = read_text(given, "answer")
    return {**_click(given, lab), "answer": answer, "options": options, "right": right}


def _check_quantities(step: Step) -> None:
    """Each {=name} in the words must be a number of the lab on that screen."""
    lab = step["scene"]["lab"]
    question = step["question"]
    for click in clicks_of(step):
        if click["scene"]:
            lab = click["scene"]["lab"]
        if question and click is question:
            _check_names_in(question["answer"], lab)
        else:
            _check_names_in(click["text"], lab)
    if step["task"]:
        for text in (*step["task"]["hints"], step["task"]["reveal"]["text"]):
            _check_names_in(text, lab)


def _check_names_in(text: str, lab: str) -> None:
    for quantity in QUANTITY.finditer(text.replace("\\{", "")):
        label_of(quantity[1], lab_named(lab))


def _shipped_step(address: str) -> Step:
    name, _, step_id = address.partition("/")
    for step in shipped_lesson(name)["steps"]:
        if step["id"] == step_id:
            return step
    raise SceneError(f'The lesson {name} has no step "{excerpt(step_id)}".')


def _give_ids(steps: list[Step]) -> None:
    """A step with no id is named by its place. No two steps have one id, or one key."""
    taken: set[str] = set()
    keys: set[str] = set()
    for number, step in enumerate(steps, 1):
        if step["id"] and not _ID.fullmatch(step["id"]):
            raise SceneError(f'Step {number}: Its "id" needs a letter, and no spaces or signs.')
        if step["key"] in keys:
            step["key"] = "" if step["id"] in keys else step["id"]
        keys.add(step["key"])
        step["id"] = step["id"] or f"step-{number}"
        while step["id"] in taken:
            step["id"] = f"{step['id'][:50]}-{number}"
        taken.add(step["id"])
