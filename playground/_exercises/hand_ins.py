"""Reading hand-ins from a folder, or from the zip that Moodle or Canvas gives."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from playground._exercises.attempts import read_attempts
from playground._exercises.standings import SetName
from playground._exercises.variants import plain_id
from playground._lessons.format import MAX_STEPS
from playground._lessons.reading import Unchecked, read_text
from playground._limits import MAX_SCENE_REQUEST_BYTES, SceneError
from playground._scene.documents import check_version, parse
from playground._wire.work_shapes import Attempt

VERSION = 2
_MOST_FILES = 20_000
_MOST_BYTES = 200 * 1024 * 1024
# Each puts the sender's name and its own number for them before the file's name.
_MOODLE = re.compile(r"([^/]*)_(\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?:^|/)([^/_]+)_(?:late_)?(\d+)_\d+_[^/]*$", re.IGNORECASE)
_COPY = re.compile(r"\((\d{1,6})\)[^/()]*$")  # as a browser numbers its downloads
_UNDATED = datetime.min.replace(tzinfo=UTC)

Report = Callable[[str], None]


class Sender(NamedTuple):
    """Who uploaded the file, as the course system knows them."""

    name: str
    number: str


@dataclass(frozen=True)
class HandIn:
    file: str
    student: str
    name: str
    lesson: str  # a shipped lesson's name, if it is one
    set_name: SetName
    saved: datetime | None
    attempts: Sequence[Attempt]
    # Version 1 has these in place of the last two.
    fingerprint: str
    older_answers: Unchecked | None

    @property
    def sender(self) -> Sender | None:
        match = _MOODLE.search(self.file) or _CANVAS.search(self.file)
        return Sender(match[1], match[2]) if match else None

    @property
    def author(self) -> tuple[str, ...]:
        """The same for all of one student's files. Two students may have one name."""
        if self.sender:
            return "sender", self.sender.number
        if self.student:
            return "id", self.student
        if self.name:
            return "name", self.name.casefold(), str(PurePosixPath(self.file).parent)
        return "file", self.file

    @property
    def lateness(self) -> tuple[Any, ...]:
        """Of undated files, a later download has a higher number, or else more answers."""
        copy = _COPY.search(self.file)
        return self.saved or _UNDATED, int(copy[1]) if copy else 0, len(self.older_answers or ())


def read_hand_ins(source: Path, report: Report) -> list[HandIn]:
    hand_ins = []
    bytes_read = 0
    for number, (file, opener) in enumerate(_files(source), 1):
        if number > _MOST_FILES or bytes_read > _MOST_BYTES:
            limits = f"{_MOST_FILES:,} files and {_MOST_BYTES >> 20} MB of hand-ins"
            raise SceneError(f"“{source}” is past the limits of {limits}.")
        try:
            data = _contents(opener)
            hand_ins.append(_hand_in(data, file))
            bytes_read += len(data)
        except SceneError as error:
            report(f"Left out {file}: {error}")
    return hand_ins


def _files(source: Path) -> Iterator[tuple[str, Callable[[], IO[bytes]]]]:
    if source.is_dir():
        for path in sorted(source.rglob("*")):
            file = path.relative_to(source).as_posix()
            if path.is_file() and not _is_hidden(file):
                yield file, partial(io.FileIO, path)
        return
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile:
        raise SceneError(f"“{source}” is neither a folder nor a whole zip file.") from None
    except OSError as error:
        raise SceneError(f"Cannot read “{source}”: {error.strerror}.") from None
    with archive:
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            file = member.filename.replace("\\", "/")
            if not member.is_dir() and not _is_hidden(file):
                yield file, partial(archive.open, member)


def _is_hidden(file: str) -> bool:
    return PurePosixPath(file).name.startswith(".")


def _contents(opener: Callable[[], IO[bytes]]) -> bytes:
    try:
        with opener() as file:
            data = file.read(MAX_SCENE_REQUEST_BYTES + 1)
    except OSError as error:
        raise SceneError(f"It cannot be read: {error.strerror}.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise SceneError("It is damaged or locked inside the zip.") from None
    if data.startswith(b"PK\x03\x04"):
        raise SceneError("It is a zip or an Office file. If it holds hand-ins, unpack it.")
    if len(data) > MAX_SCENE_REQUEST_BYTES:
        raise SceneError("It is far too large for a hand-in.")
    return data


def _hand_in(data: bytes, file: str) -> HandIn:
    if b"{" not in data[:16]:
        raise SceneError("It is not a hand-in.")
    document = parse(data, "hand-in")
    if not isinstance(document, dict) or not isinstance(document.get("answers"), dict | list):
        raise SceneError("It is not a hand-in.")
    check_version(document, "hand-in", VERSION)
    is_older = document["version"] == 1
    if is_older and (isinstance(document["answers"], list) or len(document["answers"]) > MAX_STEPS):
        raise SceneError("It is not a hand-in.")
    return HandIn(
        file=file,
        student=plain_id(read_text(document, "student")),
        name=read_text(document, "name").strip(),
        lesson=read_text(document, "lesson"),
        set_name=SetName.read(document),
        saved=None if is_older else _time(read_text(document, "saved")),
        attempts=[] if is_older else read_attempts(document, "answers", "set_aside"),
        fingerprint=read_text(document, "fingerprint"),
        older_answers=document["answers"] if is_older else None,
    )


def _time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError):
        raise SceneError('It does not say when it was "saved".') from None
