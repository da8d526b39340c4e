"""One request from the page, answered. The Dash callback and the drag route both come here."""

from typing import Any

import numpy as np
import orjson

from playground._actions import perform
from playground._limits import SceneError
from playground._render import Rendering
from playground._scene import FIELDS, Scene, from_document, to_document
from playground._wire import describe, dumps

_DETAILS = ("live", "still", "run")


def read_request(text: object) -> dict[str, Any]:
    try:
        request = orjson.loads(text) if isinstance(text, str | bytes) else None
    except orjson.JSONDecodeError as error:
        raise SceneError(f"The request is not valid JSON: {error}.") from None
    if not isinstance(request, dict):
        raise SceneError("The request must be a JSON object.")
    return request


def answer(request: dict[str, Any]) -> bytes:
    """Perform the request's action, if any, and render one frame or the whole run."""
    detail = request.get("detail", "still")
    if detail not in _DETAILS:
        raise SceneError(f'"detail" must be one of {", ".join(_DETAILS)}.')
    if request.get("action") is None:
        scene, patch = from_document(request.get("scene")), {}
    else:
        before = None if request.get("scene") is None else from_document(request["scene"])
        scene = perform(before, request["action"])
        patch = to_document(scene, _changed_fields(before, scene))
    view = describe(Rendering(scene, live=detail == "live"), whole_run=detail == "run")
    return dumps({"patch": patch, "view": view})


def _changed_fields(before: Scene | None, after: Scene) -> tuple[str, ...]:
    def differs(name: str) -> bool:
        old, new = getattr(before, name), getattr(after, name)
        return not np.array_equal(old, new) if name == "points" else bool(old != new)

    return FIELDS if before is None else tuple(filter(differs, FIELDS))
