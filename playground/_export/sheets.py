"""The points and the run as CSV."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from itertools import chain

from playground._draw import Array
from playground._render.render import Rendering
from playground._scene import Scene
from playground._sources.tables import guard_formula


def points_csv(scene: Scene) -> str:
    """In the data's own units, whether or not the plane is standardised."""
    table = Rendering(scene).table
    if table:
        labelled = zip(table.X, table.y, strict=True)
        cells = ([*plain_numbers(row), scene.classes[k]] for row, k in labelled)
        return _csv(chain([[*table.columns, "class"]], cells))
    rows = ([x1, x2, scene.classes[int(k)]] for x1, x2, k in scene.points.tolist())
    return _csv([[*scene.axes, "class"], *rows])


def plain_numbers(row: Array) -> list[float]:
    """Whole numbers lose their ".0", which would double the size of a table of pixels."""
    if (row == row.round()).all():
        return list(row.astype("int64").tolist())
    return list(row.tolist())


def steps_csv(scene: Scene) -> str:
    rendering = Rendering(scene)
    frames = map(rendering.frame, range(rendering.story.length))
    steps = [
        (f"{frame.headline} {frame.detail}".strip(), _finite(rendering.numbers(frame).items()))
        for frame in frames
    ]
    names = list(dict.fromkeys(name for _, numbers in steps for name in numbers))
    rows = (
        [step, *(numbers.get(name) for name in names), sentence]
        for step, (sentence, numbers) in enumerate(steps)
    )
    return _csv([["frame", *names, "sentence"], *rows])


def _finite(numbers: Iterable[tuple[str, float]]) -> dict[str, float]:
    return {
        name: int(value) if float(value).is_integer() and abs(value) < 1e15 else float(value)
        for name, value in numbers
        if math.isfinite(value)
    }


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [guard_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    # Without a byte-order mark, Excel reads the file in a Windows code page.
    return "\ufeff" + text.getvalue()
