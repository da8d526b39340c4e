"""Scenes made from presets, and from the address that a lecturer types."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from playground._draw import Array
from playground._labs import FIRST_LAB, lab_named
from playground._labs.kit import Button, Choice, Lab, Number, Toggle
from playground._limits import MAX_POINTS, SceneError, excerpt
from playground._scene import Scene
from playground._scene.data_sets import DATA_SETS, points_of, shipped_table
from playground._scene.fields import check_source
from playground._sources.presets import CATALOGUE


def preset(
    name: str,
    *,
    lab: str | None = None,
    n: int | None = None,
    noise: float = 1.0,
    seed: int | None = None,
) -> Scene:
    """A preset's points in a lab, by default the one that the preset was made for."""
    if not isinstance(name, str) or name not in CATALOGUE:
        raise SceneError(f'There is no preset "{excerpt(name)}". Try {", ".join(CATALOGUE)}.')
    recipe = CATALOGUE[name]
    source: dict[str, Any] = {"preset": name}
    if recipe.size:
        source["n"] = recipe.size if n is None else n
        source["noise"] = noise
        source["seed"] = recipe.seed if seed is None else seed
    check_source(source)
    if recipe.make is None:
        points = points_of(shipped_table(source))
    else:
        generator = np.random.default_rng(source.get("seed"))
        places, labels = recipe.make(generator, source.get("n", 0), noise)
        if recipe.decimals is not None:
            places = places.round(recipe.decimals) + 0.0
        points = np.column_stack([places, labels])
    if lab is None:
        lab = recipe.lab
    table = None
    if name in DATA_SETS and lab_named(lab).uses_table:
        table = shipped_table(source)
    classes = tuple(recipe.classes)
    return Scene(
        lab=lab, classes=classes, points=points, axes=recipe.axes, source=source, table=table
    )


def with_all_columns(scene: Scene) -> Scene:
    """A shipped data set gains its table in a lab that uses one, unless it has been edited."""
    if scene.table or not scene.source or not lab_named(scene.lab).uses_table:
        return scene
    if scene.source["preset"] in DATA_SETS and is_sample(scene):
        return scene.replace(table=shipped_table(scene.source))
    return scene


def opening(lab: str, knobs: Mapping[str, Any] | None = None) -> Scene:
    """The scene that makes the lab's point, with these knobs."""
    return preset(_suited(lab_named(lab), knobs or {}), lab=lab).replace(knobs=knobs or {})


def _suited(lab: Lab, knobs: Mapping[str, Any]) -> str:
    """The preset for the first of these knobs' choices that has one, or else the lab's first."""
    for knob in lab.knobs:
        if isinstance(knob, Choice) and knob.id in knobs:
            name = knob.presets.get(knobs[knob.id])
            if name:
                return name
    return lab.presets[0]


def is_sample(scene: Scene) -> bool:
    """Whether the points are still those that the scene's source gives."""
    source = scene.source or {}
    size = len(scene.points)
    if source.get("preset") not in CATALOGUE or source.get("n", size) != size:
        return False
    # Another machine's sample differs in its last digits.
    sample = _sample(**source)
    return scene.points.shape == sample.shape and np.allclose(scene.points, sample, 1e-12, 1e-12)


@lru_cache(maxsize=32)
def _sample(**source: Any) -> Array:
    return preset(source.pop("preset"), **source).points


def from_query(query: Mapping[str, str]) -> Scene:
    """The scene for ?lab=fisher&preset=xor&n=200. Any knob, step and working may follow."""
    lab = lab_named(query.get("lab", FIRST_LAB).lower())
    typed = {
        knob.id: knob for knob in lab.knobs if knob.id in query and not isinstance(knob, Button)
    }
    knobs = {name: value for knob in typed.values() for name, value in knob.sets.items()}
    knobs |= {name: _typed(knob, query[name]) for name, knob in typed.items()}
    name = query.get("preset", _suited(lab, knobs)).lower()
    sample = {key: _number(key, query[key]) for key in ("n", "noise", "seed") if key in query}
    if "preset" in query and "lab" not in query:
        scene = preset(name, **sample)  # in the lab that it was made for
    else:
        scene = preset(name, lab=lab.id, **sample)
    places = {key: _number(key, query[key]) for key in ("step", "working") if key in query}
    return scene.replace(knobs=knobs, **places)


def _typed(knob: object, text: str) -> Any:
    if isinstance(knob, Toggle):
        return text.lower() not in ("0", "false", "off", "no")
    if isinstance(knob, Number):
        return _number(knob.id, text)
    if isinstance(knob, Choice):
        return text
    items = [item for item in text.split(",") if item]
    return [item if item[0].isalpha() else _number("list", item) for item in items]


def _number(name: str, text: str) -> Any:
    try:
        value = float(text)
    except ValueError:
        limit = f" up to {MAX_POINTS:,}" if name == "n" else ""
        raise SceneError(
            f'In the address, {name} must be a number{limit}, not "{excerpt(text)}".'
        ) from None
    return int(value) if value.is_integer() else value
