"""The one state. A link, a saved file, an undo entry and a lesson step are all scenes."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

import numpy as np

from playground._draw import Array
from playground._draw.window import Window
from playground._labs import lab_named
from playground._labs.kit.data_table import DataTable
from playground._labs.kit.notation import NOTATIONS
from playground._limits import MAX_COORDINATE, MAX_UPLOAD_BYTES, SceneError
from playground._scene import fields
from playground._scene.documents import check_version, parse, to_json
from playground._scene.link import MAX_EXPANDED_BYTES, pack, unpack
from playground._scene.shapes import SceneDocument
from playground._scene.tables import check_table, table_document

VERSION = 2


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Scene:
    """Points, a lab and its settings. docs/formats.md describes each field."""

    lab: str
    classes: tuple[str, ...]
    points: Array
    axes: tuple[str, ...] = ("x₁", "x₂")
    knobs: Mapping[str, Any] = field(default_factory=dict)
    step: Any = None
    window: Any = None
    notation: str = "mixed"
    pair: tuple[int, int] | None = None
    scaling: tuple[float, ...] | None = None
    camera: Mapping[str, Any] | None = None
    source: Mapping[str, Any] | None = None
    home: Any = None
    working: int = 0
    table: DataTable | None = None
    seen: tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        def keep(name: str, value: object) -> None:
            object.__setattr__(self, name, value)

        lab = lab_named(self.lab)
        keep("classes", fields.check_classes(self.classes))
        keep("points", fields.check_points(self.points, len(self.classes)))
        keep("axes", fields.check_names(self.axes, "axes", 2))
        if not isinstance(self.knobs, Mapping):
            raise SceneError('"knobs" must hold names and values, like {"rate": 0.5}.')
        keep("knobs", MappingProxyType(lab.settings(self.knobs)))
        keep("step", lab.opening_step if self.step is None else self.step)
        if not fields.is_whole(self.step, -1, 10**9):
            raise SceneError('"step" must be a frame number from 0, or −1 for the last frame.')
        if not fields.is_whole(self.working, 0, 10**9):
            raise SceneError('"working" must be the number of its lines on show, or 0 for none.')
        if not isinstance(self.notation, str) or self.notation not in NOTATIONS:
            raise SceneError(f'"notation" must be one of {", ".join(NOTATIONS)}.')
        optional = {
            "pair": lambda pair: fields.check_pair(pair, len(self.classes)),
            "scaling": fields.check_scaling,
            "camera": fields.check_camera,
            "source": fields.check_source,
            "seen": fields.check_seen,
            "table": lambda table: check_table(table, len(self.classes)),
        }
        for name, check in optional.items():
            if (value := getattr(self, name)) is not None:
                keep(name, check(value))
        if self.scaling and np.abs(shown_points(self)).max(initial=0) > MAX_COORDINATE:
            raise SceneError(f'"scaling" takes a point past the limit of ±{MAX_COORDINATE:g}.')
        window = _first_window(shown_points(self)) if self.window is None else self.window
        keep("window", fields.check_window(window))
        keep("home", self.window if self.home is None else fields.check_window(self.home, "home"))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Scene":
        try:
            return from_document(parse(text, "scene"))
        except SceneError as error:
            # JSON can spell half a character, which a message that quotes it could not print.
            raise SceneError(str(error).encode(errors="replace").decode()) from None

    @classmethod
    def from_link(cls, link: str) -> "Scene":
        return cls.from_json(unpack(link))

    def to_json(self) -> str:
        text = to_json(to_document(self))
        if len(text) > MAX_UPLOAD_BYTES:
            raise SceneError(
                f"With its table, this scene's file would pass the limit of "
                f"{MAX_UPLOAD_BYTES >> 20} MB. Round the numbers, or keep fewer rows."
            )
        return text

    def to_link(self, base: str = "") -> str:
        """`base`, a playground's address, followed by #scene=… with the whole scene in it."""
        text = self.to_json()
        if len(text.encode()) > MAX_EXPANDED_BYTES:
            raise SceneError("This scene's table is too large for a link. Save it with to_json().")
        return base + pack(text)

    def replace(self, **changes: Any) -> "Scene":
        """A copy with these fields changed. Another lab starts from its own knobs and step.

        Other points leave the table behind, since they are no longer its rows.
        """
        if self.table and not np.array_equal(changes.get("points", self.points), self.points):
            changes = {"table": None} | changes
        if changes.get("lab", self.lab) != self.lab:
            changes = {"knobs": {}, "step": None, "camera": None} | changes
            changes.setdefault("working", min(self.working, 1))
        if "window" in changes and (changes["window"] is None or "points" in changes):
            changes = {"home": None} | changes
        return dataclasses.replace(self, **changes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scene) or self.table != other.table:
            return False
        return some_fields(self, _BESIDE_TABLE) == some_fields(other, _BESIDE_TABLE)

    def __hash__(self) -> int:
        return hash((self.lab, self.classes, len(self.points)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Scene.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        contents = f"{len(self.points)} points"
        if self.table:
            contents = f"{len(self.table.y)} rows of {len(self.table.columns)} columns"
        return f"<Scene: {self.lab}, {contents} in classes {list(self.classes)}>"


FIELDS = tuple(item.name for item in dataclasses.fields(Scene))
_BESIDE_TABLE = tuple(name for name in FIELDS if name != "table")


def from_document(document: Any) -> Scene:
    check_version(document, "scene", VERSION)
    for name in ("lab", "classes", "points"):
        if name not in document:
            raise SceneError(
                f'The scene has no "{name}". It needs version, lab, classes and points.'
            )
    known = FIELDS
    if document["version"] == 1:
        known = _BESIDE_TABLE  # Version 1 has always ignored a field of that name.
    return Scene(**{name: document[name] for name in known if name in document})


def packed(scene: Scene) -> SceneDocument:
    """Its points stay an array, which takes a sixth of the memory of lists."""
    document: SceneDocument = {
        "version": _version(scene),
        "lab": scene.lab,
        "classes": list(scene.classes),
        "points": scene.points,
        "axes": list(scene.axes),
        "knobs": _plain(scene.knobs),
        "step": _plain(scene.step),
        "window": list(scene.window),
        "notation": scene.notation,
        "pair": _plain(scene.pair),
        "scaling": _plain(scene.scaling),
        "camera": _plain(scene.camera),
        "source": _plain(scene.source),
        "home": list(scene.home),
        "working": _plain(scene.working),
    }
    if scene.seen is not None:
        document["seen"] = list(scene.seen)
    if scene.table:
        document["table"] = table_document(scene.table)
    return document


def _version(scene: Scene) -> int:
    """An older release would drop a table without a word, and can read every other scene."""
    if scene.table:
        return VERSION
    return 1


def to_document(scene: Scene) -> SceneDocument:
    return {**packed(scene), "points": _plain(scene.points)}


def some_fields(scene: Scene, names: Iterable[str]) -> dict[str, Any]:
    return {"version": _version(scene)} | {name: _plain(getattr(scene, name)) for name in names}


def _plain(value: Any) -> Any:
    if isinstance(value, DataTable):
        return table_document(value)
    if isinstance(value, np.ndarray):
        return [[x1, x2, int(k)] for x1, x2, k in value.tolist()]
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, np.generic):
        return value.item()
    return list(value) if isinstance(value, tuple) else value


def shown_points(scene: Scene) -> Array:
    """The coordinates on the plane: the points' own, unless they are standardised."""
    points = scene.points[:, :2]
    return (points - scene.scaling[:2]) / scene.scaling[2:] if scene.scaling else points.copy()


def scaling_of(places: Array) -> tuple[float, ...]:
    means, spreads = places.mean(axis=0), places.std(axis=0)
    spreads = np.where(spreads > np.maximum(1e-13 * np.abs(means), 1e-90), spreads, 1.0)
    return (*means.tolist(), *spreads.tolist())


def stored_points(scene: Scene, shown: Array) -> Array:
    return shown * scene.scaling[2:] + scene.scaling[:2] if scene.scaling else shown


def _first_window(points: Array) -> Window:
    """The usual window if the points sit well in it, or else one that fits them."""
    usual = Window()
    if len(points) < 2:
        return usual if usual.holds(points) else Window.around(points)
    if usual.holds(points) and np.ptp(points, axis=0).max() >= 3:
        return usual
    return Window.around(points, pad=0.12 if len(points) > 8 else 0.75)
