"""What the playground refuses, and the error that says so."""

import reprlib

# Browsers take longer addresses, but mail and course pages cut them short.
MAX_LINK_LENGTH = 16_000
MAX_POINTS = 20_000
MAX_CLASSES = 12
# Of a scene's table.
MAX_COLUMNS = 4_096
MAX_CELLS = 2_000_000
# A lesson has a copy for each scene, so one may have as many numbers as the most points have.
MAX_CELLS_IN_A_LESSON = 3 * MAX_POINTS
MAX_UPLOAD_BYTES = 20 * 1024 * 1024
MAX_SCENE_REQUEST_BYTES = 2 * 1024 * 1024
MAX_NAME_LENGTH = 80
# Squares and products of coordinates must stay far inside a float's range.
MAX_COORDINATE = 1e15


class SceneError(ValueError):
    """A scene, link or table cannot be used. The message says why, and what to do."""


def excerpt(value: object) -> str:
    """The start of a user's value, for a message, however long or deeply nested it is."""
    return (value if isinstance(value, str) else reprlib.repr(value))[:40]
