"""Every operation of the page, as a function from plain data to plain data.

Each takes a request's body and its options, and gives data that `to_json` can write, or a file's
bytes. What cannot be done raises `SceneError`.
"""

import math
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_args

import numpy as np
import segno

from playground._draw.numbers import number
from playground._engine.actions import perform
from playground._engine.held_tables import MissingTable, requested_scene
from playground._engine.opening import open_file
from playground._exercises.arithmetic import typed_number
from playground._exercises.marking import exercise_on
from playground._exercises.resuming import marked, resume, students_lesson
from playground._exercises.standings import TaskSet
from playground._exercises.variants import plain_id
from playground._exercises.varying import samples
from playground._export import EXPORTS
from playground._export.lesson import lesson_page
from playground._lessons.format import read_lesson, shipped_lesson
from playground._lessons.tasks import read_task
from playground._limits import MAX_LINK_LENGTH, SceneError
from playground._render.render import Rendering
from playground._render.screens import walkable
from playground._render.staging import read_staging
from playground._render.wire import describe
from playground._scene import FIELDS, Scene, link, packed, some_fields
from playground._scene.documents import parse, to_json
from playground._wire import shapes
from playground._wire.page_shapes import OpenLesson
from playground._wire.work_shapes import Marked, Reading, Resumed

Request = Mapping[str, Any]
Options = Mapping[str, str]
_INSTALMENT_SECONDS = 0.25
_LESSON_PREFIX = "#lesson="


def render(request: Request, _: Options) -> shapes.Rendered:
    """Perform the request's action, if any, and render one frame or the whole run."""
    detail = request.get("detail", "still")
    if detail not in get_args(shapes.Detail):
        raise SceneError(f'"detail" must be one of {", ".join(get_args(shapes.Detail))}.')
    if request.get("action") is None:
        scene, patch = requested_scene(request.get("scene")), {}
    else:
        before = None if request.get("scene") is None else requested_scene(request["scene"])
        scene = perform(before, request["action"])
        patch = some_fields(scene, _changed_fields(before, scene))
    deadline = math.inf
    if detail == "still":
        deadline = time.monotonic() + _INSTALMENT_SECONDS
    rendering = Rendering(scene, live=detail == "live", deadline=deadline)
    staging = read_staging(request.get("stage"))
    view = describe(rendering, whole_run=detail == "run", staging=staging)
    return {"patch": patch, "view": view}


def _changed_fields(before: Scene | None, after: Scene) -> tuple[str, ...]:
    def differs(name: str) -> bool:
        old, new = getattr(before, name), getattr(after, name)
        return not np.array_equal(old, new) if name == "points" else bool(old != new)

    if before is None:
        return tuple(packed(after))[1:]
    return tuple(filter(differs, FIELDS))


def scene_link(request: Request, _: Options) -> shapes.Linked:
    base = request.get("base", "")
    if not isinstance(base, str):
        raise SceneError('"base" must be an address, as text.')
    scene = requested_scene(request.get("scene"))
    try:
        address = scene.to_link(base)
    except SceneError:  # its table is too large
        return {"link": None, "qr": None}
    return _with_code(address)


def _with_code(address: str) -> shapes.Linked:
    if len(address) > MAX_LINK_LENGTH:
        return {"link": None, "qr": None}
    try:
        # Trying all eight masks takes most of the time, and compressed data needs no choice.
        code = segno.make_qr(address, error="L", mask=0)
    except segno.DataOverflowError:
        return {"link": address, "qr": None}
    return {"link": address, "qr": code.svg_data_uri(light="white", omitsize=True)}


def _export(kind: str) -> Callable[[Request, Options], bytes]:
    def write(request: Request, _: Options) -> bytes:
        written = EXPORTS[kind].write(requested_scene(request.get("scene")))
        return written.encode() if isinstance(written, str) else written

    return write


def lesson_link(data: bytes, options: Options) -> shapes.Linked:
    """With a "base" there is a QR code too, so the lesson stays as brief as it was given."""
    lesson = read_lesson(data)
    if "base" not in options:
        return {"link": link.pack(to_json(lesson), _LESSON_PREFIX)}
    return _with_code(options["base"] + link.pack(to_json(parse(data, "lesson")), _LESSON_PREFIX))


def linked_lesson(data: bytes, _: Options) -> OpenLesson:
    return walkable(read_lesson(link.unpack(data.decode(errors="replace"), _LESSON_PREFIX)))


def lesson_for_student(data: bytes, options: Options) -> OpenLesson:
    lesson = read_lesson(data)
    student = plain_id(options.get("student", ""))
    return students_lesson(walkable(lesson), student, TaskSet(lesson).unanswered(student))


def resume_work(data: bytes, _: Options) -> Resumed:
    request = parse(data, "request")
    if not isinstance(request, dict):
        raise SceneError("The request must be a JSON object.")
    return resume(request)


def mark(request: Request, _: Options) -> Marked:
    scene = requested_scene(request.get("scene"))
    task = read_task(request.get("task"), packed(scene))
    return marked(exercise_on(task, scene), request.get("answer"), request.get("abandoned"))


def read_typed(data: bytes, _: Options) -> Reading:
    try:
        return {"value": number(typed_number(data.decode(errors="replace")), digits=6)}
    except SceneError as error:
        return {"fault": str(error)}


class Operation(NamedTuple):
    run: Callable[[Any, Options], object]
    takes_json: bool = False  # the body is a JSON object that holds one scene; otherwise, bytes
    file_type: str | None = None  # of the bytes that it gives; otherwise it gives data
    method: str = "POST"
    slow: bool = False  # it may take seconds, or need the packages that read tables

    def answer(self, request: Any, options: Options) -> object:
        try:
            return self.run(request, options)
        except MissingTable:
            return shapes.TableWanted(missing_table=True)


# By their paths under api/. A <name> in a path is one of the options.
OPERATIONS = {
    "render": Operation(render, takes_json=True),
    "open": Operation(open_file, slow=True),
    "link": Operation(scene_link, takes_json=True),
    **{
        f"export/{kind}": Operation(_export(kind), True, "application/octet-stream", slow=True)
        for kind in EXPORTS
    },
    "lesson": Operation(lambda data, _: walkable(read_lesson(data))),
    "lesson/for-student": Operation(lesson_for_student),
    "work": Operation(resume_work),
    "typed": Operation(read_typed),
    "variants": Operation(lambda request, _: samples(request), takes_json=True, slow=True),
    "mark": Operation(mark, takes_json=True),
    "lesson/<name>": Operation(
        lambda _, given: walkable(shipped_lesson(given["name"].lower())), method="GET"
    ),
    "lesson/export": Operation(
        lambda data, _: lesson_page(read_lesson(data)), False, "text/html", slow=True
    ),
    "lesson/link": Operation(lesson_link),
    "lesson/from-link": Operation(linked_lesson),
}
