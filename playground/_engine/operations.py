"""Every operation of the page, as a function from plain data to plain data.

Each takes a request's body and its options, and gives data that `to_json` can write, or a file's
bytes. What cannot be done raises `SceneError`.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, cast, get_args

import numpy as np
import segno

from playground._engine.actions import perform
from playground._exercises.marking import Exercise
from playground._exercises.variants import for_student, plain_id
from playground._export import EXPORTS
from playground._export.lesson import lesson_page
from playground._labs import LABS
from playground._lessons.format import Lesson, read_lesson, shipped_lesson
from playground._lessons.reading import packed
from playground._lessons.screens import walkable
from playground._lessons.tasks import read_task
from playground._limits import MAX_LINK_LENGTH, SceneError
from playground._render.render import Rendering
from playground._render.staging import read_staging
from playground._render.wire import describe
from playground._scene import FIELDS, Scene, from_document, link, to_document
from playground._scene.documents import to_json
from playground._sources.files import is_document, scene_of
from playground._sources.tables import Picked, pick, read_table, sample_of
from playground._wire import shapes
from playground._wire.page_shapes import Marked

Request = Mapping[str, Any]
Options = Mapping[str, str]
_LESSON_PREFIX = "#lesson="


def render(request: Request, _: Options) -> shapes.Rendered:
    """Perform the request's action, if any, and render one frame or the whole run."""
    detail = request.get("detail", "still")
    if detail not in get_args(shapes.Detail):
        raise SceneError(f'"detail" must be one of {", ".join(get_args(shapes.Detail))}.')
    if request.get("action") is None:
        scene, patch = from_document(request.get("scene")), {}
    else:
        before = None if request.get("scene") is None else from_document(request["scene"])
        scene = perform(before, request["action"])
        patch = to_document(scene, _changed_fields(before, scene))
    rendering, staging = Rendering(scene, live=detail == "live"), read_staging(request.get("stage"))
    view = describe(rendering, whole_run=detail == "run", staging=staging)
    return {"patch": patch, "view": view}


def _changed_fields(before: Scene | None, after: Scene) -> tuple[str, ...]:
    def differs(name: str) -> bool:
        old, new = getattr(before, name), getattr(after, name)
        return not np.array_equal(old, new) if name == "points" else bool(old != new)

    return FIELDS if before is None else tuple(filter(differs, FIELDS))


def open_file(data: bytes, options: Options) -> shapes.Opened:
    """The file's scene, or a question about its columns. `options` may hold the answer."""
    name = options.get("name", "")
    if is_document(data, name):
        return _opened(Scene.from_json(data), ())
    table = read_table(data, name, options.get("sheet"))
    if "label" not in options and (table.sheets or not table.obvious):
        places, classes = sample_of(table)
        question = shapes.ColumnsQuestion(
            columns=table.columns,
            numeric=table.numeric,
            preview=table.preview,
            rows=len(table.lines),
            guess={"x": table.guess.x, "y": table.guess.y, "label": table.guess.label},
            sheet=table.sheet,
            sheets=table.sheets,
            places=places,
            classes=classes,
        )
        return {"question": question}
    columns = {key: options.get(key) for key in ("x", "y", "label")}
    picked = pick(table, **columns, project="project" in options)
    return _opened(_placed(picked, options.get("into")), picked.notes)


def _opened(scene: Scene, notes: tuple[str, ...]) -> shapes.Opened:
    return {"scene": cast(shapes.Scene, to_document(scene)), "notes": notes}


def _placed(picked: Picked, into: str | None) -> Scene:
    """In the page's lab and with its settings, but for places and weights in the old units."""
    if into is None:
        return scene_of(picked)
    old = Scene.from_json(into)
    knobs = LABS[old.lab].unplaced(old.knobs)
    return scene_of(picked, old.lab).replace(knobs=knobs, notation=old.notation)


def scene_link(request: Request, _: Options) -> shapes.Linked:
    base = request.get("base", "")
    if not isinstance(base, str):
        raise SceneError('"base" must be an address, as text.')
    address = from_document(request.get("scene")).to_link(base)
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
        written = EXPORTS[kind].write(from_document(request.get("scene")))
        return written.encode() if isinstance(written, str) else written

    return write


def lesson_link(data: bytes, _: Options) -> shapes.Linked:
    return {"link": link.pack(to_json(read_lesson(data)), _LESSON_PREFIX)}


def linked_lesson(data: bytes, _: Options) -> Lesson:
    return walkable(read_lesson(link.unpack(data.decode(errors="replace"), _LESSON_PREFIX)))


def students_lesson(data: bytes, options: Options) -> Lesson:
    written = walkable(read_lesson(data))
    student = plain_id(options.get("student", ""))
    return for_student(written, student) | {"student": student}


def mark(request: Request, _: Options) -> Marked:
    """With no answer, it gives the key."""
    scene = from_document(request.get("scene"))
    exercise = Exercise(read_task(request.get("task"), packed(scene)), scene)
    found: Marked = {
        "right": False,
        "text": "",
        "drawn": {},
        "wrong_boxes": (),
        "given": exercise.given,
    }
    if request.get("answer") is None:
        if exercise.task["kind"] == "choice" and exercise.wanted:
            found["option"] = int(exercise.wanted[0])
        return {**found, "text": exercise.key()}
    try:
        right, text, drawn, wrong_boxes = exercise.mark(request["answer"])
    except SceneError as error:
        return {**found, "text": str(error), "unread": True}
    return {**found, "right": right, "text": text, "drawn": drawn, "wrong_boxes": wrong_boxes}


class Operation(NamedTuple):
    run: Callable[[Any, Options], object]
    takes_json: bool = False  # the body is a JSON object that holds one scene; otherwise, bytes
    file_type: str | None = None  # of the bytes that it gives; otherwise it gives data
    method: str = "POST"
    slow: bool = False  # it may take seconds, or need the packages that read tables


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
    "lesson/for-student": Operation(students_lesson),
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
