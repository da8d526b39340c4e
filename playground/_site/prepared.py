"""Answers made at the build, so that a lab or a lesson shows before Python has started.

A request must be exactly what the page would send. Any other waits for Python.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from playground._engine.operations import render
from playground._labs import LABS
from playground._lessons.shapes import Lesson
from playground._render.screens import walkable
from playground._scene.documents import to_json
from playground._scene.shapes import SceneDocument
from playground._site.files import Files
from playground._site.shapes import Prepared, PreparedAnswer

# Every visitor stores every answer. A scene with more points than this waits for Python.
_MOST_POINTS = 1000


def prepare(files: Files, lessons: Mapping[str, Lesson]) -> list[Prepared]:
    actions = [{"do": "open", "query": f"lab={lab}", "fragment": ""} for lab in LABS]
    openings = [_opening(files, action) for action in actions]
    openings += [_lesson(files, name, lesson) for name, lesson in lessons.items()]
    # The front page's answer stays in index.html, which spares its first picture a request.
    return [_opening(files, {"do": "open"}), *(_filed(files, opening) for opening in openings)]


def _opening(files: Files, action: dict[str, str]) -> Prepared:
    request = {"scene": None, "action": action, "detail": "still"}
    reply = render(request, {})
    run = (
        [_rendered(files, scene=reply["patch"], detail="run")]
        if reply["view"]["length"] > 1
        else []
    )
    return _answered("render", request, reply, run)


def _lesson(files: Files, name: str, lesson: Lesson) -> Prepared:
    """With the first screen of each step."""
    walked, steps = walkable(lesson), []
    for step, (first, *_) in zip(lesson["steps"], walked["screens"], strict=True):
        scene: SceneDocument = {**step["scene"], "notation": lesson["notation"]}
        if step["play"]:
            scene["step"] = 0
        if len(scene["points"]) <= _MOST_POINTS:
            steps.append(_rendered(files, scene=scene, detail="still", stage=first["staging"]))
    return _answered(f"lesson/{name}", None, walked, steps)


def _rendered(files: Files, **request: Any) -> Prepared:
    reply = render(request, {})
    while "progress" in reply["view"]:
        reply = render(request, {})
    return _filed(files, _answered("render", request, reply, []))


def _answered(path: str, body: Any, answer: Any, then: Sequence[Prepared]) -> Prepared:
    return {"path": path, "body": body, "content": PreparedAnswer(answer=answer, next=then)}


def _filed(files: Files, prepared: Prepared) -> Prepared:
    download = files.add_download("answer", to_json(prepared["content"]).encode())
    return {**prepared, "content": download}
