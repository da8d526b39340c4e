"""What a scene is: its fields, and its forms as a file and as a link."""

from playground._scene.scene import (
    FIELDS,
    Scene,
    from_document,
    packed,
    scaling_of,
    shown_points,
    some_fields,
    stored_points,
    to_document,
)

__all__ = [
    "FIELDS",
    "Scene",
    "from_document",
    "packed",
    "scaling_of",
    "shown_points",
    "some_fields",
    "stored_points",
    "to_document",
]
