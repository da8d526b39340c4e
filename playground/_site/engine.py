"""The engine's operations from bytes to bytes. This runs in the browser's workers."""

import json

from playground._engine.operations import OPERATIONS
from playground._limits import SceneError
from playground._scene.documents import to_json


def answer(path: str, body: bytes, options: str = "{}") -> tuple[bool, bytes]:
    """Whether the request was refused, and the reply."""
    operation = OPERATIONS[path]
    try:
        request = json.loads(body) if operation.takes_json else body
        result = operation.answer(request, json.loads(options))
    except SceneError as error:
        return True, _written({"error": str(error)})
    return False, result if isinstance(result, bytes) else _written(result)


def _written(value: object) -> bytes:
    return to_json(value).encode(errors="replace")
