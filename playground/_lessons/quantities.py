"""Reading what a task says about its lab's named numbers: quantities, and conditions on them."""

from collections.abc import Mapping
from typing import Any, get_args

from playground._labs.kit import Lab
from playground._labs.kit.knobs import is_number
from playground._lessons.reading import Unchecked, read_list, read_text
from playground._lessons.shapes import Condition, Quantity, Relation, Setting, Term
from playground._limits import SceneError, excerpt
from playground._scene.fields import is_whole

RELATIONS = get_args(Relation)
OF_THE_POINTS = ("points", "fewest")  # how many there are, in all and in the smallest class


def label_of(name: str, lab: Lab) -> str:
    if name in OF_THE_POINTS:
        return name.capitalize()
    try:
        return lab.names.number(name).label
    except LookupError:
        known = ", ".join([*lab.names.numbers, *OF_THE_POINTS])
        raise SceneError(
            f'The {lab.title} lab has no quantity "{excerpt(name)}". It has {known}.'
        ) from None


def read_asked(given: Unchecked, lab: Lab) -> list[Quantity]:
    asked = read_list(given, "ask", str | dict)
    if not asked:
        raise SceneError('It needs the quantities to "ask" for.')
    return [_quantity(quantity, lab) for quantity in asked]


def read_conditions(given: Unchecked, name: str, lab: Lab) -> list[Condition]:
    return [_condition(condition, lab) for condition in read_list(given, name, dict)]


def read_setting(given: Unchecked, lab: Lab) -> Setting:
    knobs = given.get("knobs", {})
    step = given.get("step")
    if not isinstance(knobs, Mapping) or not (step is None or is_whole(step, -1, 10**9)):
        raise SceneError('"knobs" must hold names and values, and "step" must be a frame number.')
    checked = lab.settings(knobs)
    return {"knobs": {name: checked[name] for name in knobs}, "step": step}


def _condition(given: Unchecked, lab: Lab) -> Condition:
    if given.get("is") not in RELATIONS:
        raise SceneError(f'A condition\'s "is" must be one of {", ".join(RELATIONS)}.')
    quantity = _quantity(given.get("of"), lab)
    value = given.get("value", 0)
    if not is_number(value):
        value = _quantity(value, lab)
    return {"of": quantity, "is": given["is"], "value": value, "text": read_text(given, "text")}


def _quantity(given: Any, lab: Lab) -> Quantity:
    """A term, perhaps plus a number or another term."""
    term = _term(given, lab)
    if isinstance(given, str):
        return {**term, "plus": 0}
    plus = given.get("plus", 0)
    if not is_number(plus):
        plus = _term(plus, lab)
    return {**term, "plus": plus}


def _term(given: Any, lab: Lab) -> Term:
    if isinstance(given, str):
        given = {"name": given}
    if not isinstance(given, dict) or not isinstance(given.get("name"), str):
        raise SceneError('A quantity is a name, or an object with a "name".')
    label_of(given["name"], lab)  # refuses an unknown name
    times = given.get("times", 1)
    if not is_number(times):
        raise SceneError('"times" must be a number.')
    return {"name": given["name"], "times": times, **read_setting(given, lab)}
