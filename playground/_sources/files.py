"""A scene from a file: a saved scene, or a table of points."""

import os
import re
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from playground._draw.window import Window
from playground._labs import FIRST_LAB, lab_named
from playground._limits import MAX_UPLOAD_BYTES, SceneError
from playground._scene import Scene
from playground._sources.addresses import with_all_columns
from playground._sources.tables import (
    Picked,
    Table,
    outline_of,
    pick,
    pick_whole,
    quoted,
    read_table,
    table_in_memory,
)

TABLE_LAB = "dimensions"
_JSON_OBJECT = re.compile(rb"(\xef\xbb\xbf)?\s*\{")
_JSON_RECORDS = re.compile(rb"\s*\[\s*\{")
_EDGE = 0.03  # of the view; a point nearer than this to its rim is half hidden


def load(
    path: str | os.PathLike[str] | Any,
    labels: Any = None,
    *,
    x: str | None = None,
    y: str | None = None,
    label: str | None = None,
    sheet: str | None = None,
    lab: str | None = None,
) -> Scene:
    """Open a scene file or a table: a file, a data frame, or an array with the label last.

    `load(X, labels)` takes the labels apart. In the lab "dimensions", which is where such an X of
    over two columns opens, every column is kept. Elsewhere two are named or else guessed.
    Whatever the reader should know, such as a guess or rows left out, comes as a warning.
    """
    # A data frame's columns may be called 0, 1 and 2.
    x, y, label = (None if name is None else str(name) for name in (x, y, label))
    is_file = isinstance(path, str | os.PathLike)
    if labels is not None and (is_file or label is not None):
        raise SceneError("Give labels beside an array of numbers, or name a column with label=.")
    if is_file:
        scene, notes = read_scene(
            read_file(path), path, x=x, y=y, label=label, sheet=sheet, lab=lab
        )
    else:
        table = table_in_memory(path, labels)
        if labels is not None:
            label = table.guess.label
            if (lab, x, y) == (None, None, None) and outline_of(table).columns > 2:
                lab = TABLE_LAB
        scene, notes = _from_table(table, x, y, label, lab or FIRST_LAB)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return scene


def read_scene(
    data: bytes,
    path: str | os.PathLike[str],
    *,
    x: str | None,
    y: str | None,
    label: str | None,
    sheet: str | None = None,
    lab: str | None = None,
    lab_if_wide: str = FIRST_LAB,
) -> tuple[Scene, tuple[str, ...]]:
    name = Path(path).name
    if not is_document(data, name):
        table = read_table(data, name, sheet)
        if (lab, x, y) == (None, None, None) and outline_of(table).is_wide:
            lab = lab_if_wide
        return _from_table(table, x, y, label, lab or FIRST_LAB)
    if (x, y, label) != (None, None, None):
        raise SceneError(f"“{name}” is a scene, so it has no columns. Leave out x, y and label.")
    scene = Scene.from_json(data)
    if lab is None:
        return scene, ()
    return with_all_columns(scene.replace(lab=lab)), ()


def _from_table(
    table: Table, x: str | None, y: str | None, label: str | None, lab: str
) -> tuple[Scene, tuple[str, ...]]:
    if lab_named(lab).uses_table:
        picked = pick_whole(table, x=x, y=y, label=label)
    else:
        picked = pick(table, x=x, y=y, label=label)
    *axes, target = map(quoted, picked.chosen)
    chosen = {**dict(zip("xy", axes, strict=False)), "label": target}
    given = {"x": x, "y": y, "label": label}
    guessed = [f"{role}={name}" for role, name in chosen.items() if given[role] is None]
    if table.obvious or not guessed:
        return scene_of(picked, lab), picked.notes
    note = f"Guessed {', '.join(guessed)}. Name the columns to choose others."
    if not picked.table and outline_of(table).columns > 2:
        note += f" The lab “{TABLE_LAB}” keeps them all."
    return scene_of(picked, lab), (*picked.notes, note)


def read_file(path: str | os.PathLike[str]) -> bytes:
    """At most one byte past the limit, which is enough for each reader to refuse it."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(MAX_UPLOAD_BYTES + 1)
    except OSError as error:
        raise SceneError(f"Cannot open “{path}”: {error.strerror}. Check the path.") from None


def is_document(data: bytes, name: str) -> bool:
    """Whether this is meant as JSON, and not as a table."""
    if _JSON_RECORDS.match(data):
        return False
    return name.lower().endswith(".json") or bool(_JSON_OBJECT.match(data))


def scene_of(picked: Picked, lab: str = FIRST_LAB) -> Scene:
    points = np.column_stack([picked.points, picked.labels])
    scene = Scene(
        lab=lab,
        classes=picked.classes,
        points=points,
        axes=picked.axes,
        seen=picked.seen,
        table=picked.table,
    )
    if scene.window.holds(picked.points, inset=_EDGE):
        return scene
    return scene.replace(window=Window.around(picked.points), home=None)
