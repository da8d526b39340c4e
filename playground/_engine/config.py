"""What the page is told once, as it starts."""

from functools import cache
from typing import cast

import numpy as np

from playground import _limits
from playground._draw.window import Window
from playground._engine.chapters import chapter_card
from playground._labs import LABS, OWN_LAB, lab_named
from playground._labs.kit.glossary import GLOSSARY
from playground._labs.kit.notation import NOTATIONS
from playground._lessons.format import CHAPTERS, MAX_STEPS, SHIPPED
from playground._lessons.shapes import Lesson
from playground._render.screens import walkable
from playground._render.wire import STYLE
from playground._scene import Scene, to_document
from playground._scene.fields import MAX_NOISE
from playground._sources.addresses import preset
from playground._sources.presets import CATALOGUE
from playground._wire import page_shapes as shapes

_MOST_POINTS = 70


def page_config(root: str, plotly: str, first: Scene | Lesson | None) -> shapes.PageConfig:
    return {
        "root": root,
        "plotly": plotly,
        "style": STYLE,
        "notations": {name: vars(notation) for name, notation in NOTATIONS.items()},
        "presets": _thumbnails(),
        "featured": {name: lab_named(name).presets for name in (*LABS, OWN_LAB)},
        "limits": {
            "points": _limits.MAX_POINTS,
            "classes": _limits.MAX_CLASSES,
            "noise": MAX_NOISE,
            "coordinate": _limits.MAX_COORDINATE,
            "upload": _limits.MAX_UPLOAD_BYTES,
            "steps": MAX_STEPS,
            "lesson_cells": _limits.MAX_CELLS_IN_A_LESSON,
            "link": _limits.MAX_LINK_LENGTH,
        },
        "shipped": SHIPPED,
        "chapters": [chapter_card(name) for name in CHAPTERS],
        "glossary": [cast(shapes.Entry, entry._asdict()) for entry in GLOSSARY],
        "scene": to_document(first) if isinstance(first, Scene) else None,
        "lesson": walkable(first) if isinstance(first, dict) else None,
    }


@cache
def _thumbnails() -> dict[str, shapes.Thumbnail]:
    thumbnails: dict[str, shapes.Thumbnail] = {}
    for name, recipe in CATALOGUE.items():
        points = np.random.default_rng(0).permutation(preset(name).points)[:_MOST_POINTS]
        window = Window.around(points[:, :2], pad=0.1 if len(points) > 8 else 0.5)
        points[:, :2] = 100 * (points[:, :2] - window.at(0, 0)) / window.span
        thumbnails[name] = {"title": recipe.title, "points": points.round().astype(int).tolist()}
    return thumbnails
