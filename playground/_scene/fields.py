"""Checks for each field of a scene. Each returns the field as the scene stores it."""

from collections.abc import Mapping, Sequence
from itertools import chain
from types import MappingProxyType
from typing import Any

import numpy as np

from playground._draw import Array
from playground._draw.window import Window
from playground._labs.kit.knobs import is_number
from playground._limits import MAX_CLASSES, MAX_COORDINATE, MAX_NAME_LENGTH, MAX_POINTS, SceneError

MAX_NOISE = 3
_POINT_FORM = 'Each of the "points" must be three numbers, [x₁, x₂, class index]'
_FARTHEST_VIEW = 100 * MAX_COORDINATE


def _is_list(value: object, length: int | None = None) -> bool:
    return isinstance(value, list | tuple) and length in (None, len(value))


def _is_numbers(value: Any, length: int, largest: float) -> bool:
    return _is_list(value, length) and all(is_number(item, largest) for item in value)


def is_whole(value: object, low: int, high: int) -> bool:
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        return False
    return bool(low <= value <= high)


def check_names(names: Any, field: str, length: int | None = None) -> tuple[str, ...]:
    if not _is_list(names, length) or not all(isinstance(n, str) or is_number(n) for n in names):
        raise SceneError(f'"{field}" must be a list of {length or "some"} names, like ["A", "B"].')
    texts = tuple(map(str, names))
    if any(len(text) > MAX_NAME_LENGTH for text in texts):
        raise SceneError(f'A name in "{field}" is past the limit of {MAX_NAME_LENGTH} characters.')
    if any("\ud800" <= letter <= "\udfff" for letter in "".join(texts)):
        raise SceneError(f'A name in "{field}" holds a broken character. Type it again.')
    return texts


def check_classes(classes: Any) -> tuple[str, ...]:
    if _is_list(classes) and len(classes) > MAX_CLASSES:
        raise SceneError(f"The scene has {len(classes):,} classes; the limit is {MAX_CLASSES}.")
    return check_names(classes, "classes") or ("A", "B")


def check_points(points: Any, classes: int) -> Array:
    if not isinstance(points, list | tuple | np.ndarray):
        raise SceneError(f"{_POINT_FORM}, in a list.")
    if len(points) > MAX_POINTS:
        raise SceneError(f"The scene has {len(points):,} points; the limit is {MAX_POINTS:,}.")
    if not isinstance(points, np.ndarray):
        points = as_table(points)
    if points.ndim != 2 or points.shape[1] != 3 or points.dtype.kind not in "iuf":
        raise SceneError(f"{_POINT_FORM}.")
    table = np.array(points, dtype=float)
    if len(far := np.flatnonzero(~(np.abs(table) <= MAX_COORDINATE))):
        raise SceneError(
            f"Point {far[0] // 3 + 1} is not finite, or is past the limit of ±{MAX_COORDINATE:g}."
        )
    labels = table[:, 2]
    if len(
        stray := np.flatnonzero((labels < 0) | (labels >= classes) | (labels != labels.round()))
    ):
        raise SceneError(
            f"Point {stray[0] + 1} has class index {labels[stray[0]]:g}, but the scene's "
            f"classes are numbered 0 to {classes - 1}."
        )
    table.flags.writeable = False
    return table


def as_table(points: Sequence[Any]) -> Array:
    if not _all_triples(points):
        first = next(i for i, row in enumerate(points) if not _all_triples([row]))
        raise SceneError(f"{_POINT_FORM}. Point {first + 1} is not.")
    try:
        return np.fromiter(chain.from_iterable(points), float).reshape(-1, 3)
    except OverflowError:
        raise SceneError(f"A coordinate is past the limit of ±{MAX_COORDINATE:g}.") from None


def _all_triples(rows: Any) -> bool:
    if not set(map(type, rows)) <= {list, tuple} or not set(map(len, rows)) <= {3}:
        return False
    kinds = set(map(type, chain.from_iterable(rows)))
    return all(kind is not bool and issubclass(kind, int | float | np.number) for kind in kinds)


def check_window(window: Any, field: str = "window") -> Window:
    if _is_numbers(window, 4, _FARTHEST_VIEW):
        sides = (window[:2], window[2:])
        if all(high - low > max(1e-100, 1e-13 * abs(low)) for low, high in sides):
            return Window(*map(float, window))
    raise SceneError(f'"{field}" must be [left, right, bottom, top], with a width and a height.')


def check_pair(pair: Any, classes: int) -> tuple[int, int]:
    if _is_list(pair, 2) and all(is_whole(k, 0, classes - 1) for k in pair) and pair[0] != pair[1]:
        return int(min(pair)), int(max(pair))
    raise SceneError(f'"pair" must be two different class indices from 0 to {classes - 1}.')


def check_scaling(scaling: Any) -> tuple[float, ...]:
    if _is_numbers(scaling, 4, _FARTHEST_VIEW) and min(scaling[2:]) > 1e-100:
        return tuple(map(float, scaling))
    raise SceneError('"scaling" must be two means and then two positive standard deviations.')


def check_seen(seen: Any) -> tuple[float, ...]:
    is_listed = _is_list(seen) and len(seen) <= MAX_POINTS and set(map(type, seen)) <= {int, float}
    if is_listed and all(abs(place) <= _FARTHEST_VIEW for place in seen):
        return tuple(map(float, seen))
    raise SceneError('"seen" must list the x₁ of each point that the axes were fitted to.')


def check_camera(camera: Any) -> Mapping[str, Any]:
    def is_vector(part: Any) -> bool:
        axes = isinstance(part, Mapping) and set(part) == set("xyz")
        return axes and all(is_number(value, 1e6) for value in part.values())

    known = isinstance(camera, Mapping) and set(camera) <= {"eye", "up", "center"}
    if not known or not all(map(is_vector, camera.values())):
        raise SceneError('"camera" must hold "eye", "up" or "center", each with an x, y and z.')
    return MappingProxyType({name: MappingProxyType(dict(part)) for name, part in camera.items()})


def check_source(source: Any) -> Mapping[str, Any]:
    known = isinstance(source, Mapping) and set(source) <= {"preset", "n", "noise", "seed"}
    if not known or not isinstance(source.get("preset"), str):
        raise SceneError('"source" must name a "preset", and may give its "n", "noise" and "seed".')
    check_names([source["preset"]], "source")
    if not is_whole(source.get("n", 0), 0, MAX_POINTS):
        raise SceneError(f"n must be a whole number of points, up to the limit of {MAX_POINTS:,}.")
    if not is_number(noise := source.get("noise", 0), MAX_NOISE) or noise < 0:
        raise SceneError(f"The noise must be a number from 0 to {MAX_NOISE}.")
    if not is_whole(source.get("seed", 0), 0, 2**32):
        raise SceneError(f"The seed must be a whole number from 0 to {2**32:,}.")
    return MappingProxyType(dict(source))
