"""Opening a file on the page, which may first have to ask about its columns."""

from collections.abc import Mapping

import numpy as np

from playground._engine.held_tables import hold
from playground._labs import FIRST_LAB, lab_named
from playground._limits import MAX_POINTS
from playground._scene import Scene, to_document
from playground._sources.files import TABLE_LAB, is_document, scene_of
from playground._sources.tables import (
    Picked,
    Table,
    outline_of,
    pick,
    pick_whole,
    read_table,
    sample_of,
)
from playground._wire import shapes


def open_file(data: bytes, options: Mapping[str, str]) -> shapes.Opened:
    """The file's scene, or a question about its columns. `options` may hold the answer."""
    name = options.get("name", "")
    if is_document(data, name):
        return _opened(Scene.from_json(data), ())
    table = read_table(data, name, options.get("sheet"))
    old = Scene(lab=FIRST_LAB, classes=(), points=np.empty((0, 3)))
    if "into" in options:
        old = Scene.from_json(options["into"])
    has_choice = bool(table.sheets) or not table.obvious or len(table.lines) > MAX_POINTS
    if "label" not in options and has_choice:
        return {"question": _question(table, old)}
    if "whole" in options:
        picked = pick_whole(table, label=options.get("label"))
        old = old.replace(lab=TABLE_LAB)
    else:
        columns = {key: options.get(key) for key in ("x", "y", "label")}
        picked = pick(table, **columns, project="project" in options)
    return _opened(_placed(picked, old), picked.notes)


def _opened(scene: Scene, notes: tuple[str, ...]) -> shapes.Opened:
    hold(scene.table)
    return {"scene": to_document(scene), "notes": notes}


def _placed(picked: Picked, old: Scene) -> Scene:
    """In the page's lab and with its settings, but for places and weights in the old units."""
    knobs = lab_named(old.lab).unplaced(old.knobs)
    return scene_of(picked, old.lab).replace(knobs=knobs, notation=old.notation)


def _question(table: Table, old: Scene) -> shapes.ColumnsQuestion:
    places, classes = sample_of(table)
    return shapes.ColumnsQuestion(
        columns=table.columns,
        numeric=table.numeric,
        preview=table.preview,
        rows=len(table.lines),
        guess={"x": table.guess.x, "y": table.guess.y, "label": table.guess.label},
        sheet=table.sheet,
        sheets=table.sheets,
        places=places,
        classes=classes,
        whole=_whole_offer(table, old),
    )


def _whole_offer(table: Table, old: Scene) -> shapes.WholeOffer | None:
    outline = outline_of(table)
    is_sample = outline.rows < len(table.lines)
    if outline.columns <= 2 and not is_sample:
        return None
    button = "Open all columns"
    words = f"The {lab_named(TABLE_LAB).title} lab takes every column of measurements"
    if outline.side:
        words += f", as images of {outline.side} × {outline.side} pixels"
    words += "."
    if is_sample:
        button = "Open a sample"
        words += f" It has room for a random sample of {outline.rows:,} of the rows."
    first = outline.is_wide or len(table.lines) > MAX_POINTS or lab_named(old.lab).uses_table
    return {"button": button, "words": words, "first": first, "wide": outline.is_wide}
