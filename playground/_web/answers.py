"""The engine's operations from bytes to bytes, for the server or for its pool."""

from collections.abc import Callable
from typing import Any

import orjson

from playground._engine.operations import OPERATIONS, Options
from playground._limits import SceneError
from playground._scene.documents import listed
from playground._web.nesting import check_nesting

Answer = Callable[[str, bytes, Options], bytes]


def answer(path: str, body: bytes, options: Options) -> bytes:
    operation = OPERATIONS[path]
    result = operation.answer(read_request(body) if operation.takes_json else body, options)
    return result if isinstance(result, bytes) else dumps(result)


def read_request(body: bytes) -> dict[str, Any]:
    check_nesting(body)
    try:
        request = orjson.loads(body)
    except orjson.JSONDecodeError as error:
        raise SceneError(f"The request is not valid JSON: {error}.") from None
    if not isinstance(request, dict):
        raise SceneError("The request must be a JSON object.")
    return request


def dumps(value: object) -> bytes:
    """What the engine's `to_json` writes, many times sooner."""
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY, default=listed)
