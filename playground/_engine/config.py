"""What the page is told once, as it starts."""

from functools import cache
from typing import cast

import numpy as np

from playground import _limits
from playground._draw import Array
from playground._draw.window import Window
from playground._labs import LABS
from playground._labs.kit.glossary import GLOSSARY
from playground._labs.kit.notation import NOTATIONS
from playground._labs.kit.training import sample_rows
from playground._lessons.format import CHAPTERS, MAX_STEPS, Lesson, shipped_lesson
from playground._lessons.screens import walkable
from playground._render.render import Rendering
from playground._render.wire import STYLE
from playground._scene import Scene, from_document, to_document
from playground._scene.fields import MAX_NOISE
from playground._sources.addresses import preset
from playground._sources.presets import CATALOGUE
from playground._wire import page_shapes as shapes
from playground._wire.shapes import Scene as SceneShape

_MOST_POINTS = 70
_STRIDE = 4


def page_config(root: str, plotly: str, first: Scene | Lesson | None) -> shapes.PageConfig:
    return {
        "root": root,
        "plotly": plotly,
        "style": cast(shapes.Style, STYLE),
        "notations": {name: vars(notation) for name, notation in NOTATIONS.items()},
        "presets": _thumbnails(),
        "featured": {lab.id: lab.presets for lab in LABS.values()},
        "limits": {
            "points": _limits.MAX_POINTS,
            "classes": _limits.MAX_CLASSES,
            "noise": MAX_NOISE,
            "coordinate": _limits.MAX_COORDINATE,
            "upload": _limits.MAX_UPLOAD_BYTES,
            "steps": MAX_STEPS,
            "link": _limits.MAX_LINK_LENGTH,
        },
        "chapters": [_chapter(name) for name in CHAPTERS],
        "glossary": [cast(shapes.Entry, entry._asdict()) for entry in GLOSSARY],
        "scene": cast(SceneShape, to_document(first)) if isinstance(first, Scene) else None,
        "lesson": cast(shapes.Lesson, walkable(first)) if isinstance(first, dict) else None,
    }


@cache
def _chapter(name: str) -> shapes.Chapter:
    """It is pictured by the scene that it ends on."""
    lesson = shipped_lesson(name)
    rendering = Rendering(from_document(lesson["steps"][-1]["scene"]), live=True)
    ctx, frame = rendering.context, rendering.frame(rendering.story.length - 1)

    def placed(places: Array) -> list[list[int]]:
        return (100 * (places - ctx.window.at(0, 0)) / ctx.window.span).round().astype(int).tolist()

    pieces = []
    for layer, marks in frame.layers:
        for mark in marks:
            if layer == "boundary" and mark["mode"] == "lines":
                path = np.column_stack([mark["x"], mark["y"]])
                pieces += [piece[~np.isnan(piece[:, 0])] for piece in _between_gaps(path)]
    rows = sample_rows(ctx, _MOST_POINTS)
    return {
        "name": name,
        "title": lesson["title"],
        "points": [
            (x, y, int(k)) for (x, y), k in zip(placed(ctx.X[rows]), ctx.y[rows], strict=True)
        ],
        "boundary": [placed(np.vstack([piece[::_STRIDE], piece[-1:]])) for piece in pieces],
    }


def _between_gaps(path: Array) -> list[Array]:
    return np.split(path, np.flatnonzero(np.isnan(path[:, 0])))


@cache
def _thumbnails() -> dict[str, shapes.Thumbnail]:
    found: dict[str, shapes.Thumbnail] = {}
    for name, recipe in CATALOGUE.items():
        points = np.random.default_rng(0).permutation(preset(name).points)[:_MOST_POINTS]
        window = Window.around(points[:, :2], pad=0.1 if len(points) > 8 else 0.5)
        points[:, :2] = 100 * (points[:, :2] - window.at(0, 0)) / window.span
        found[name] = {"title": recipe.title, "points": points.round().astype(int).tolist()}
    return found
