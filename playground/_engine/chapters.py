"""A chapter's card on the course's map: its picture, what it is for, and how long it takes."""

from functools import cache
from typing import Any

import numpy as np

from playground._draw import Array, Figure, Trace
from playground._draw.figures import unscaled
from playground._draw.images import images, with_room
from playground._draw.window import Window
from playground._lessons.format import clicks_of, shipped_lesson
from playground._lessons.shapes import Lesson, Step
from playground._render.render import Rendering
from playground._render.screens import screens
from playground._render.staging import read_staging, staged
from playground._scene import from_document
from playground._wire.page_shapes import Chapter

_WORDS_A_MINUTE = 130  # of a text with formulas
_MINUTES_LOOKING = 0.25  # at each screen's picture
_MINUTES_CHOOSING = 0.5
_MINUTES_WORKING = 2  # on any other task, or in a whole lab
_SIDE = 1000  # of a picture, whose coordinates are whole numbers
_SLACK = 1.5  # how far a path may stray when corners are left out
_MOST_MARKERS, _MOST_IMAGES = 100, 9  # in one mark
_IMAGE_ROOM = (_SIDE / 8, _SIDE / 8)


@cache
def chapter_card(name: str) -> Chapter:
    lesson = shipped_lesson(name)
    return {
        "name": name,
        "title": lesson["title"],
        "about": lesson["about"],
        "minutes": minutes_for(lesson),
        "picture": _small(_cover(lesson)),
    }


def minutes_for(lesson: Lesson) -> int:
    minutes = 0.0
    for step in lesson["steps"]:
        task = step["task"]
        texts = [click["text"] for click in clicks_of(step)]
        minutes += _MINUTES_LOOKING * len(texts)
        if task:
            texts.append(task["reveal"]["text"])
        if task and task["kind"] == "choice":
            minutes += _MINUTES_CHOOSING
        elif task or step["show"] is None:
            minutes += _MINUTES_WORKING
        minutes += len(" ".join(texts).split()) / _WORDS_A_MINUTE
    return round(minutes)


def _cover(lesson: Lesson) -> Figure:
    """The last screen of the step that is named, or else of the last step. No answer is shown."""
    step: Step = lesson["steps"][-1]
    for each in lesson["steps"]:
        if each["id"] == lesson["cover"]:
            step = each
    screen = screens(step)[-1]
    scene = from_document(clicks_of(step)[screen["part"]]["scene"])
    staging = read_staging(screen["staging"])
    if screen["play"] or staging.show is None:
        scene = scene.replace(step=-1)
    rendering = Rendering(scene)
    frame = rendering.frame(rendering.step)
    if staging.show is None:
        return rendering.figures(frame)["plane"]
    figures = rendering.figures(staged(rendering, frame, staging)[0])
    if not staging.show.plane and "xaxis" in figures.get("side", {"layout": {}})["layout"]:
        return figures["side"]
    return figures["plane"]


def _small(figure: Figure) -> dict[str, Any]:
    """Without axes or words, and in few bytes, since every page is sent it."""
    layout = figure["layout"]
    window = Window(*layout["xaxis"]["range"], *layout["yaxis"]["range"])
    marks = [_small_mark(mark, window) for mark in figure["data"] if "text" not in mark["mode"]]
    blank = unscaled([], Window(0, _SIDE, 0, _SIDE))
    return {"data": [mark for mark in marks if mark["x"]], "layout": blank["layout"]}


def _small_mark(mark: Trace, window: Window) -> Trace:
    places = np.column_stack([mark["x"], mark["y"]]).astype(float)
    places = (_SIDE * (places - window.at(0, 0)) / window.span).round()
    if mark["mode"] == "lines":
        places = _with_fewer_corners(places)
    elif "room" in mark.get("meta", {}):
        meta = mark["meta"]
        pictured = np.array(meta["pictured"], dtype=int)
        kept = pictured[with_room(places[pictured], np.array(_IMAGE_ROOM))][:_MOST_IMAGES]
        places = places[kept]
        inks = [meta["rows"]["inks"][i] for i in kept]
        small = images(places, {"inks": inks}, meta["colour"], _IMAGE_ROOM)
        mark = small | {"marker": small["marker"] | {"size": 0}}
    elif mark["mode"] == "markers":
        places = places[:_MOST_MARKERS]
    x, y = ([int(value) if np.isfinite(value) else None for value in axis] for axis in places.T)
    unused = ("customdata", "hoverinfo", "hovertemplate", "name", "showlegend", "type", "uid")
    return {key: value for key, value in mark.items() if key not in unused} | {"x": x, "y": y}


def _with_fewer_corners(path: Array) -> Array:
    """Ramer, Douglas and Peucker's method, on each piece between the path's gaps."""
    is_kept = np.isnan(path[:, 0])
    gaps = np.flatnonzero(is_kept)
    pieces = list(zip([0, *(gaps + 1)], [*(gaps - 1), len(path) - 1], strict=True))
    while pieces:
        first, last = pieces.pop()
        if first > last:
            continue
        is_kept[[first, last]] = True
        chord, offsets = path[last] - path[first], path[first : last + 1] - path[first]
        along = np.clip(offsets @ chord / max(chord @ chord, 1), 0, 1)
        strays = np.linalg.norm(offsets - np.outer(along, chord), axis=1)
        if strays.max() > _SLACK:
            furthest = first + int(strays.argmax())
            pieces += [(first, furthest), (furthest, last)]
    return path[is_kept]
