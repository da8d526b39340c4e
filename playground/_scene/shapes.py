"""A scene as plain data, in a file and on the wire."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from playground._draw import Array

Point = tuple[float, float, int]


class Vector(TypedDict):
    x: float
    y: float
    z: float


class Camera(TypedDict, total=False):
    eye: Vector
    up: Vector
    center: Vector


class Source(TypedDict):
    preset: str
    n: NotRequired[int]
    noise: NotRequired[float]
    seed: NotRequired[int]


class OwnTable(TypedDict):
    digest: str
    columns: Sequence[str]
    side: int | None
    labels: Sequence[int]
    type: str
    divisor: int
    values: str


class NamedTable(TypedDict):
    """Only in a request, for a table that has been sent before."""

    digest: str


class SceneDocument(TypedDict):
    """docs/formats.md describes each field."""

    version: int
    lab: str
    classes: Sequence[str]
    points: Sequence[Point] | Array
    axes: Sequence[str]
    knobs: Mapping[str, Any]
    step: int
    window: Sequence[float]
    notation: str
    pair: Sequence[int] | None
    scaling: Sequence[float] | None
    camera: Camera | None
    source: Source | None
    home: Sequence[float]
    working: int
    seen: NotRequired[Sequence[float] | None]
    table: NotRequired[Source | OwnTable | NamedTable | None]
