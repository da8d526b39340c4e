"""What a site tells its page. `python -m scripts.wire_types` writes these for the scripts."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict


class Download(TypedDict):
    """A gzipped file, and its size as sent."""

    address: str
    size: int


class Prepared(TypedDict):
    """A request that the build has answered. Its content is here, or else in a file."""

    path: str
    body: Any
    content: "PreparedAnswer | Download"


class PreparedAnswer(TypedDict):
    """`next` has the requests that are likely to follow."""

    answer: Any
    next: Sequence[Prepared]


class PackagedLesson(TypedDict):
    """One whose score a course system is told, and how many `tasks` it has."""

    name: str
    title: str
    tasks: int


class SiteConfig(TypedDict):
    """`runtime` starts Python. `extras` is added for the `slow` operations."""

    worker: str
    runtime: Mapping[str, Download]
    extras: Download
    slow: Sequence[str]
    lessons: Sequence[str]
    package: Sequence[PackagedLesson]
    prepared: Sequence[Prepared]
