"""Why a student's code gave no answer, and on which of its lines."""

import linecache
import site
import sysconfig
from functools import lru_cache
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from playground._learner.weights import Run

Kind = Literal["exception", "unwritten", "endless", "none", "empty", "shape", "nan"]

_LIBRARIES = (
    "<frozen",
    str(Path(__file__).parents[1] / "_"),
    str(Path(__file__).parents[1] / "core"),
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *(folder for folder in site.getsitepackages() if folder.endswith("-packages")),
)


@lru_cache(maxsize=4096)
def is_library(filename: str) -> bool:
    return filename.startswith(_LIBRARIES)


class Place(NamedTuple):
    """A line of the student's own code."""

    filename: str
    number: int
    function: str

    @classmethod
    def of(cls, frame: FrameType, number: int | None = None) -> "Place":
        code = frame.f_code
        return cls(code.co_filename, number or frame.f_lineno or code.co_firstlineno, code.co_name)

    def __str__(self) -> str:
        source = linecache.getline(self.filename, self.number).strip()
        where = f"Line {self.number}, in {self.function}"
        return f"{where}: {source[:200]}" if source else f"{where}."


def own_place(frame: FrameType | None) -> Place | None:
    """The student's line that led to this frame."""
    while frame is not None and is_library(frame.f_code.co_filename):
        frame = frame.f_back
    return None if frame is None else Place.of(frame)


class Failure(Exception):
    """`str()` is for the student: the message, and then their line if it is known.

    `step` counts from 1 the weights that are at fault, and `shape` is theirs. `run` has the
    sound weights that came before.
    """

    def __init__(
        self,
        kind: Kind,
        message: str,
        place: Place | None = None,
        step: int | None = None,
        shape: tuple[int, ...] | None = None,
    ) -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.message = message
        self.place = place
        self.step = step
        self.shape = shape
        self.run: Run | None = None

    def __str__(self) -> str:
        return self.message if self.place is None else f"{self.message}\n{self.place}"
