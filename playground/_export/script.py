"""A Python script that repeats the frame on screen with `playground.core`."""

from collections.abc import Sequence

from playground._export.sheets import plain_numbers
from playground._labs.kit import Context, DataTable
from playground._limits import SceneError
from playground._render.render import Rendering
from playground._scene import Scene


def python_script(scene: Scene) -> str:
    rendering = Rendering(scene)
    context, frame = rendering.context, rendering.frame(rendering.step)
    if frame.script is None:
        raise SceneError(f"There is no fit to repeat. {frame.headline}")
    script, names = frame.script(), rendering.lab.names
    remarks = []
    if frame.caption:
        remarks.append(f"# The frame: {frame.caption}")
    if rendering.table:
        data = _table_lines(rendering.table, context.names)
    else:
        data = _point_lines(scene, context)
    # Names appear only as Python literals, so none of them can become code.
    lines = [
        f'"""Repeats what the {rendering.lab.title} lab of Linear Discriminants shows."""',
        "",
        "import numpy as np",
        "",
        "from playground import core",
        "",
        *remarks,
        *data,
        "",
        *script.lines,
        "",
        *(
            f'print("{name} =", {script.numbers[name]})  '
            f"# {context.notation.fill(names.number(name).meaning)}"
            for name in frame.numbers
            if name in script.numbers
        ),
    ]
    return "\n".join(lines) + "\n"


def _point_lines(scene: Scene, context: Context) -> list[str]:
    remarks = {
        "The points are standardised, as on the plane.": scene.scaling,
        "Only the two classes that the lab uses are here.": len(context.y) < len(scene.points),
    }
    return [
        *(f"# {remark}" for remark, applies in remarks.items() if applies),
        f"axes = {list(context.axes)!r}",
        f"class_names = {list(context.names)!r}  # y holds positions in this list",
        f"X = np.array({_literal(context.X.tolist(), 5)}).reshape(-1, 2)",
        f"y = np.array({_literal(context.y.tolist(), 30)}, dtype=int)",
    ]


def _table_lines(table: DataTable, classes: Sequence[str]) -> list[str]:
    """The rows are text, since Python needs gigabytes to compile a list of two million numbers."""
    return [
        f"columns = {_literal(table.columns, 6)}",
        f"class_names = {list(classes)!r}  # y holds positions in this list",
        'X = np.array("""',
        *(" ".join(map(repr, plain_numbers(row))) for row in table.X),
        f'""".split(), dtype=float).reshape(-1, {len(table.columns)})',
        f"y = np.array({_literal(table.y.tolist(), 30)}, dtype=int)",
    ]


def _literal(items: Sequence[object], per_line: int) -> str:
    rows = (items[start : start + per_line] for start in range(0, len(items), per_line))
    return "[\n" + "".join(f"    {', '.join(map(repr, row))},\n" for row in rows) + "]"
