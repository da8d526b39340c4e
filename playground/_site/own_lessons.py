"""The lecturer's own lessons. Each is named in addresses after its file."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from playground._lessons.format import SHIPPED, read_lesson
from playground._lessons.shapes import Lesson
from playground._limits import SceneError
from playground._sources.files import read_file


def read_lessons(paths: Sequence[str]) -> dict[str, Lesson]:
    lessons: dict[str, Lesson] = {}
    for path in paths:
        name = _name_of(path)
        if name in lessons or name in SHIPPED:
            raise SceneError(
                f"“{path}” would have the address ?lesson={name}, which another lesson has. "
                "Rename the file."
            )
        data = read_file(path)
        try:
            lessons[name] = read_lesson(data)
        except SceneError as error:
            raise SceneError(f"Cannot use “{path}”. {error}") from None
    return lessons


def _name_of(path: str) -> str:
    # Systems differ in how they store an accent in a file's name.
    stem = unicodedata.normalize("NFC", Path(path).stem).lower()
    return re.sub(r"\W+", "-", stem).strip("-") or "lesson"
