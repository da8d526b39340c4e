"""What scene and lesson files share: JSON text with a format version."""

import json
from typing import Any

from playground._limits import MAX_UPLOAD_BYTES, SceneError


def parse(text: str | bytes, kind: str) -> Any:
    if not isinstance(text, str | bytes):
        raise SceneError(f"A {kind} must be given as JSON text.")
    if len(text) > MAX_UPLOAD_BYTES:
        raise SceneError(f"This {kind} is past the limit of {MAX_UPLOAD_BYTES >> 20} MB.")
    try:
        return json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise SceneError(f"This {kind} is not valid JSON: {error.msg} at {where}.") from None
    except (ValueError, RecursionError):
        raise SceneError(f"This is not a {kind}: it cannot be read as JSON text.") from None


def check_version(document: Any, kind: str, newest: int) -> None:
    if not isinstance(document, dict):
        raise SceneError(
            f'A {kind} must be a JSON object, starting like {{"version": {newest}, …}}.'
        )
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise SceneError(f'The {kind} needs a whole-number "version", such as "version": {newest}.')
    if version > newest:
        raise SceneError(
            f"This {kind} has format version {str(version)[:9]}, and this playground reads up to "
            f"version {newest}. Update the playground to open it."
        )
