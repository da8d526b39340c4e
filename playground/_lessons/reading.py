"""Checks on the fields of a lesson file, with messages that say where the fault is."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from playground._labs import lab_named
from playground._labs.kit.parts import MOST_SHOWN, declared
from playground._limits import MAX_CELLS_IN_A_LESSON, SceneError, excerpt
from playground._scene import FIELDS, Scene, from_document, packed
from playground._scene.shapes import SceneDocument
from playground._sources.addresses import preset

MAX_TEXT_LENGTH = 2000
MOST_LISTED = 8
# A JSON object as the file has it, before any check.
Unchecked = Mapping[str, Any]


@contextmanager
def at_place(place: str) -> Iterator[None]:
    try:
        yield
    except SceneError as error:
        raise SceneError(f"{place}: {error}") from None


def read_text(given: Unchecked, name: str) -> str:
    text = given.get(name, "")
    if not isinstance(text, str) or len(text) > MAX_TEXT_LENGTH:
        raise SceneError(f'"{name}" must be text, up to {MAX_TEXT_LENGTH:,} characters long.')
    return _without_broken_letters(text)


def read_texts(given: Unchecked, name: str, most: int) -> list[str]:
    return [read_text({name: text}, name) for text in read_list(given, name, str, most)]


def read_list(given: Unchecked, name: str, kind: Any, most: int = MOST_LISTED) -> list[Any]:
    entries = given.get(name, [])
    is_list = isinstance(entries, list | tuple)
    if not is_list or not all(isinstance(entry, kind) for entry in entries):
        wanted = "names" if kind is str else "objects"
        raise SceneError(f'"{name}" must be a list of {wanted}.')
    if len(entries) > most:
        raise SceneError(f'"{name}" has {len(entries):,} entries; the limit is {most}.')
    return list(entries)


def read_scene(given: Unchecked) -> SceneDocument | None:
    """A whole scene, or a preset with some of a scene's fields."""
    document = given.get("scene")
    if document is None:
        return None
    names_preset = isinstance(document, dict) and "preset" in document and "points" not in document
    if not names_preset:
        return _for_a_lesson(from_document(document))
    scene = preset(document["preset"], **only(document, "lab", "n", "noise", "seed"))
    changes = only(document, *FIELDS)
    if "window" in changes:
        changes.setdefault("home", None)
    return _for_a_lesson(scene.replace(**changes))


def _for_a_lesson(scene: Scene) -> SceneDocument:
    table = scene.table
    if table and not table.source and table.X.size > MAX_CELLS_IN_A_LESSON:
        raise SceneError(
            f"Its table has {table.X.size:,} cells, and one in a lesson may have "
            f"{MAX_CELLS_IN_A_LESSON:,}. Use fewer rows, or hand it out as a scene file."
        )
    return packed(scene)


def size_in_points(scene: SceneDocument) -> int:
    """Three cells of a table count as a point, and so does a row that a preset makes."""
    table: Unchecked = scene.get("table") or {}
    cells = len(table.get("labels", ())) * len(table.get("columns", ()))
    return len(scene["points"]) + cells // 3 + int(table.get("n", 0))


def read_show(given: Unchecked, lab_id: str) -> list[str] | None:
    if given.get("show") is None:
        return None
    lab = lab_named(lab_id)
    known = declared(lab)
    names = read_list(given, "show", str, MOST_SHOWN)
    for name in names:
        if name not in known and not name.startswith("working:") and not name.endswith(":*"):
            raise SceneError(
                f'The {lab.title} lab has no part "{excerpt(name)}". Its parts are '
                f"{', '.join(known)}, and working:NAME."
            )
    return [_without_broken_letters(name[:80]) for name in names]


def only(given: Unchecked, *names: str) -> dict[str, Any]:
    return {name: given[name] for name in names if name in given}


def _without_broken_letters(text: str) -> str:
    """JSON can spell half a character, which no reply could hold."""
    return text.encode(errors="replace").decode()
