"""Write assets/wire.d.ts from the shapes in Python: python -m scripts.wire_types"""

import json
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from playground._draw import Array
from playground._lessons import shapes as lesson_shapes
from playground._paths import ASSETS
from playground._scene import shapes as scene_shapes
from playground._site import shapes as site_shapes
from playground._wire import page_shapes, shapes, work_shapes

TARGET = ASSETS / "wire.d.ts"
_HEADER = "// Made from the shapes in playground/ by `python -m scripts.wire_types`."
_MODULES = (scene_shapes, lesson_shapes, shapes, page_shapes, work_shapes, site_shapes)
# The page has no other kind of scene.
_RENAMED = {"SceneDocument": "Scene"}
_SIMPLE = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "any",
}
_DECLARED = {
    _RENAMED.get(name, name): shape
    for module in _MODULES
    for name, shape in vars(module).items()
    if not name.startswith("_")
    and shape is not Array
    and (is_typeddict(shape) or get_origin(shape))
}


def declarations() -> str:
    return "\n\n".join([_HEADER, *map(_declaration, _DECLARED)]) + "\n"


def _declaration(name: str) -> str:
    shape = _DECLARED[name]
    if not is_typeddict(shape):
        return f"export type {name} = {_spelled_out(shape)};"
    lines = [f"/** {shape.__doc__} */"] if shape.__doc__ else []
    lines.append(f"export interface {name} {{")
    for field, kind in get_type_hints(shape, include_extras=True).items():
        optional = "?" if field in shape.__optional_keys__ else ""
        lines.append(f"  {field}{optional}: {_written(kind)};")
    return "\n".join([*lines, "}"])


def _written(kind: Any) -> str:
    name = next((name for name, shape in _DECLARED.items() if shape is kind), None)
    return name or _SIMPLE.get(kind) or _spelled_out(kind)


def _spelled_out(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is NotRequired:
        return _written(parts[0])
    if origin is Annotated:
        return f"Partial<{_written(parts[1].shape)}>"
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        # An array travels as a list, which the union also names.
        return " | ".join(_written(part) for part in parts if part != Array)
    if origin is tuple:
        return f"readonly [{', '.join(map(_written, parts))}]"
    if origin is Sequence:
        return f"ReadonlyArray<{_written(parts[0])}>"
    if origin in (Mapping, dict):
        record = f"Record<{_written(parts[0])}, {_written(parts[1])}>"
        return record if parts[0] is str else f"Partial<{record}>"
    raise TypeError(f"{kind} has no spelling in TypeScript yet.")


if __name__ == "__main__":
    TARGET.write_text(declarations(), "utf-8", newline="\n")
