"""Reading a step's task. docs/exercises.md has the format."""

import re
from typing import Any

from playground._labs import lab_named
from playground._labs.kit import Lab
from playground._labs.kit.knobs import is_number
from playground._lessons.quantities import label_of, read_asked, read_conditions, read_setting
from playground._lessons.reading import (
    Unchecked,
    at_place,
    read_list,
    read_scene,
    read_show,
    read_text,
    read_texts,
)
from playground._lessons.shapes import (
    ChoiceTask,
    EveryTask,
    GoalTask,
    NumberTask,
    Option,
    PickTask,
    Reveal,
    Slip,
    Task,
    Vary,
)
from playground._limits import SceneError, excerpt
from playground._scene.fields import is_whole
from playground._scene.shapes import SceneDocument

KINDS = ("number", "choice", "pick", "drag", "build")
MOST_HINTS = 2
MOST_VARIED_POINTS = 30  # that move one by one
MOST_POINTS_IN_A_VARIED_SCENE = 500
MOST_VARIED_VALUES = 50
_SHARE = re.compile(r"\d{1,2}(\.\d{1,9})?%", re.ASCII)
_USUAL_SHARE = "1%"
_USUAL_DEGREES = 2.0
# How a wrong answer can be drawn, and how many numbers that takes.
DRAWN_SIZES = {"line": 3, "point": 2, "direction": 2}


def read_task(given: Any, scene: SceneDocument) -> Task:
    with at_place("Its task"):
        if not isinstance(given, dict) or given.get("kind") not in KINDS:
            raise SceneError(f'It needs a "kind": one of {", ".join(KINDS)}.')
        lab = lab_named(scene["lab"])
        common: EveryTask = {
            "vary": _vary(given.get("vary"), lab, scene),
            "hints": [hint for hint in read_texts(given, "hints", MOST_HINTS) if hint],
            "reveal": _reveal(given.get("reveal") or {}, lab),
        }
        if given["kind"] == "number":
            return _number_task(given, lab, common)
        if given["kind"] == "choice":
            return _choice_task(given, lab, common)
        if given["kind"] == "pick":
            return _pick_task(given, lab, common)
        return _goal_task(given, lab, common)


def _number_task(given: Unchecked, lab: Lab, common: EveryTask) -> NumberTask:
    asked = read_asked(given, lab)
    is_direction = given.get("direction") is True
    tolerance = given.get("within")
    if tolerance is None and is_direction:
        tolerance = _USUAL_DEGREES
    if not is_tolerance(tolerance) or (is_direction and isinstance(tolerance, str)):
        raise SceneError(
            '"within" must be a number of 0 or more, or for numbers a share like "5%".'
        )
    draw = given.get("draw", "")
    if not isinstance(draw, str) or (draw and DRAWN_SIZES.get(draw) != len(asked)):
        raise SceneError('"draw" is "line" for three numbers, or "point" or "direction" for two.')
    labels = read_texts(given, "labels", len(asked))
    for quantity in asked[len(labels) :]:
        labels.append(label_of(quantity["name"], lab))
    return {
        "kind": "number",
        "ask": asked,
        "labels": labels,
        "within": tolerance,
        "direction": is_direction,
        "draw": draw,
        "slips": [_slip(slip, lab, len(asked)) for slip in read_list(given, "slips", dict)],
        **common,
    }


def is_tolerance(given: Any) -> bool:
    if isinstance(given, str):
        return bool(_SHARE.fullmatch(given))
    return given is None or (is_number(given) and given >= 0)


def share_of_answer(tolerance: str | None) -> float:
    return float((tolerance or _USUAL_SHARE).removesuffix("%")) / 100


def _slip(given: Unchecked, lab: Lab, boxes: int) -> Slip:
    asked = read_asked(given, lab)
    if len(asked) != boxes:
        raise SceneError("A slip must ask for as many numbers as its task.")
    return {"ask": asked, "text": read_text(given, "text")}


def _choice_task(given: Unchecked, lab: Lab, common: EveryTask) -> ChoiceTask:
    options = [_option(option, lab) for option in read_list(given, "options", dict)]
    if len(options) < 2 or not any(option["right"] or option["when"] for option in options):
        raise SceneError('It needs two "options" or more, and one with "right" or "when".')
    return {"kind": "choice", "options": options, **common}


def _option(given: Unchecked, lab: Lab) -> Option:
    return {
        "text": read_text(given, "text"),
        "why": read_text(given, "why"),
        "right": given.get("right") is True,
        "when": read_conditions(given, "when", lab),
    }


def _pick_task(given: Unchecked, lab: Lab, common: EveryTask) -> PickTask:
    layer = given.get("layer")
    if not isinstance(layer, str) or layer not in lab.names.layers:
        raise SceneError(f'"layer" must be one of {", ".join(lab.names.layers)}.')
    hint = read_text(given, "hint")
    return {"kind": "pick", "layer": layer, "hint": hint, **common}


def _goal_task(given: Unchecked, lab: Lab, common: EveryTask) -> GoalTask:
    knobs = read_list(given, "knobs", str)
    unknown = set(knobs) - set(lab.settings({}))
    if unknown:
        raise SceneError(f'The {lab.title} lab has no knob "{excerpt(min(unknown))}".')
    if given["kind"] == "drag" and not knobs:
        raise SceneError('It needs the "knobs" that dragging may change.')
    goal = read_conditions(given, "goal", lab)
    if not goal:
        raise SceneError('It needs a "goal".')
    return {
        "kind": given["kind"],
        "knobs": knobs,
        "goal": goal,
        "whole": given.get("whole") is True,
        **common,
    }


def _vary(given: Any, lab: Lab, scene: SceneDocument) -> Vary | None:
    if given is None:
        return None
    if not isinstance(given, dict) or not isinstance(given.get("knobs", {}), dict):
        raise SceneError('"vary" and its "knobs" must be objects.')
    reach = _reach(given.get("points", 0))
    if reach and len(scene["points"]) > MOST_VARIED_POINTS:
        raise SceneError(f'Only up to {MOST_VARIED_POINTS} "points" can vary. Vary the "classes".')
    if len(scene["points"]) > MOST_POINTS_IN_A_VARIED_SCENE:
        raise SceneError(f"Only a scene of up to {MOST_POINTS_IN_A_VARIED_SCENE} points can vary.")
    units = given.get("units", [1, 1])
    is_pair = isinstance(units, list) and len(units) == 2
    if not is_pair or not all(is_number(unit, 1e12) and unit > 0 for unit in units):
        raise SceneError('In "vary", "units" must be two numbers above 0.')
    knobs = given.get("knobs", {})
    for name, values_or_reach in knobs.items():
        if isinstance(values_or_reach, list) and 0 < len(values_or_reach) <= MOST_VARIED_VALUES:
            for value in values_or_reach:
                lab.settings({name: value})  # refuses a wrong value
        elif isinstance(scene["knobs"].get(name), list):
            _reach(values_or_reach)
        else:
            raise SceneError(f'In "vary", the knob "{excerpt(name)}" needs a list of its values.')
    return {
        "points": reach,
        "classes": _reach(given.get("classes", 0)),
        "units": units,
        "knobs": knobs,
        "needs": read_conditions(given, "needs", lab),
    }


def _reach(given: Any) -> int:
    if not is_whole(given, 0, 100):
        raise SceneError('In "vary", each reach must be a whole number from 0 to 100.')
    return int(given)


def _reveal(given: Any, lab: Lab) -> Reveal:
    if not isinstance(given, dict):
        raise SceneError('"reveal" must be an object.')
    return {
        "text": read_text(given, "text"),
        "show": read_show(given, lab.id),
        "scene": read_scene(given),
        **read_setting(given, lab),
    }
