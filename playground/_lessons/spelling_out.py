"""A step as a file gives it, with its older forms and its named scenes written out in today's."""

from collections.abc import Callable
from typing import Any

from playground._draw.prose import without_new_markup
from playground._lessons.reading import MAX_TEXT_LENGTH, Unchecked, only
from playground._limits import SceneError, excerpt


def spelt_out(given: Any, version: int, scenes: Unchecked) -> Any:
    """What is of the wrong type is left for the checks that follow."""
    if not isinstance(given, dict):
        return given
    if version == 1:
        return _from_version_1(given)
    if version == 2 and given.get("markup") is not False:
        given = _in_each_part(given, _with_words_as_in_version_2)
    return _in_each_part(given, lambda part: _with_scene_written_out(part, scenes))


def _from_version_1(given: Unchecked) -> Unchecked:
    """Its words were plain, and whatever else it held was ignored."""
    question = given.get("question")
    if isinstance(question, dict):
        question = only(question, "text", "answer", "scene", "play")
    step = only(given, "title", "text", "reference", "scene", "play")
    return step | {"question": question, "markup": False}


# The parts that have words or a scene, by the part that holds them.
_PARTS = {"step": ("then", "question", "task"), "task": ("options", "reveal")}


def _in_each_part(part: Any, change: Callable[[Unchecked], Unchecked], kind: str = "step") -> Any:
    if not isinstance(part, dict):
        return part
    changed = dict(change(part))
    for name, inner in only(part, *_PARTS.get(kind, ())).items():
        if isinstance(inner, list):
            changed[name] = [_in_each_part(each, change, name) for each in inner]
        else:
            changed[name] = _in_each_part(inner, change, name)
    return changed


def _with_words_as_in_version_2(part: Unchecked) -> Unchecked:
    changed = dict(part)
    for name, text in only(part, "text", "answer").items():
        if isinstance(text, str) and len(text) <= MAX_TEXT_LENGTH:
            changed[name] = without_new_markup(text)
    return changed


def _with_scene_written_out(part: Unchecked, scenes: Unchecked) -> Unchecked:
    """A scene may be a name, or have one under "from" beside the fields that differ."""
    scene = part.get("scene")
    if isinstance(scene, str):
        scene = {"from": scene}
    if not isinstance(scene, dict) or "from" not in scene:
        return part
    name = str(scene["from"])
    if not isinstance(scenes.get(name), dict):
        raise SceneError(f'The lesson\'s "scenes" have none called "{excerpt(name)}".')
    named = dict(scenes[name])
    if scene.get("lab", named.get("lab")) != named.get("lab"):
        named.pop("knobs", None)  # they are the other lab's
    return {**part, "scene": named | scene}
