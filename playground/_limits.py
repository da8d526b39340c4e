"""What the playground refuses, and the error that says so."""

MAX_POINTS = 20_000
MAX_CLASSES = 12
MAX_UPLOAD_BYTES = 20 * 1024 * 1024
MAX_NAME_LENGTH = 80
# Squares and products of coordinates must stay far inside a float's range.
MAX_COORDINATE = 1e15


class SceneError(ValueError):
    """A scene, link or table cannot be used. The message says why, and what to do."""
