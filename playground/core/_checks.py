"""The one error of the core, and the checks that turn a caller's values into arrays."""

import functools
import math
import numbers
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
EPSILON = float(np.finfo(float).eps)
ROUNDINGS = 16  # a spread of fewer roundings than this is no spread
TIE = 4 * EPSILON  # a sum this small beside its terms is zero, as it is by hand
_MOST_DENSE = 50_000_000
_P = ParamSpec("_P")
_T = TypeVar("_T")


class FitError(ValueError):
    """A method cannot give an answer. The message names the cause and the remedy.

    `reason` is "input", "need_points", "need_two_classes", "too_many_classes", "no_direction",
    "singular", "not_separable" or "overflow". `label` is the class at fault, if there is one.

    >>> try:
    ...     core.fisher([-1, 1, 0], ["a", "a", "b"])
    ... except core.FitError as error:
    ...     print(error.reason)
    no_direction
    """

    def __init__(self, message: str, *, reason: str = "input", label: Any = None) -> None:
        super().__init__(message)
        self.reason = reason
        self.label = label


def overflow_error() -> FitError:
    return FitError(
        "The numbers are too large or too small to compute with. Rescale them to be nearer 1.",
        reason="overflow",
    )


def guarded(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Make floating-point trouble a FitError, where it would be a warning and a NaN."""

    @functools.wraps(function)
    def wrapper(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        try:
            with np.errstate(all="raise", under="ignore"):
                return function(*args, **kwargs)
        except (FloatingPointError, OverflowError) as error:
            raise overflow_error() from error

    return wrapper


def read_only(array: Array) -> Array:
    array.setflags(write=False)
    return array


def length(vectors: Array) -> Any:
    """Euclidean length along the last axis, with no squares to overflow or underflow."""
    return np.hypot.reduce(vectors, axis=-1, initial=0.0)


def is_flat(spread: Any, magnitude: Any) -> Any:
    """Whether a spread is only the rounding of numbers of this magnitude."""
    return spread <= ROUNDINGS * EPSILON * magnitude


def as_numbers(values: Any, name: str, shape: tuple[int, ...] | None = None) -> Array:
    """A finite float copy. It is column-major, which makes sums over the points quick."""
    if hasattr(values, "toarray"):
        if math.prod(values.shape) > _MOST_DENSE:
            raise FitError(
                f"{name} is a sparse matrix, too large to make dense. Keep fewer columns."
            )
        values = values.toarray()
    try:
        given = np.asarray(values)
        if given.dtype.kind in "cmMV":
            raise TypeError(given.dtype)
        array = np.array(given, dtype=float, order="F")
    except (TypeError, ValueError, OverflowError) as error:
        raise FitError(
            f"{name} must hold real numbers, in rows of equal length. "
            "Remove text and missing values, and complete any short row."
        ) from error
    if not np.isfinite(array).all() or np.ma.is_masked(values):
        bad = np.atleast_1d(~np.isfinite(array) | np.ma.getmask(values))
        raise FitError(
            f"{name} has a missing or infinite value (NaN or infinity) at index "
            f"{np.argwhere(bad)[0].tolist()}. Remove it or give it a number."
        )
    if shape is not None and array.shape != shape:
        raise FitError(f"{name} has shape {array.shape}. Give it shape {shape}.")
    return array


def as_points(X: Any, dimension: int | None = None) -> Array:
    """One point a row. A flat list is points on a line, or one point if `dimension` is above 1."""
    points = as_numbers(X, "X")
    if points.ndim == 1:
        width = dimension or 1
        if width == 1 or not points.size:
            points = points.reshape(-1, width)
        else:
            points = points[np.newaxis]
    if points.ndim != 2 or not points.shape[1]:
        raise FitError(f"X has shape {points.shape}. Give one row of coordinates for each point.")
    if dimension is not None and points.shape[1] != dimension:
        raise FitError(
            f"X has {points.shape[1]} coordinates a point, where {dimension} are expected. "
            f"Give rows of {dimension} numbers."
        )
    return points


def as_amount(value: Any, name: str, *, positive: bool = False) -> float:
    real = isinstance(value, numbers.Real | np.bool_)
    if not real or not 0 <= value < math.inf or (positive and value == 0):
        least = "above 0" if positive else "of 0 or more"
        raise FitError(f"{name} is {value!r}. Give a finite number {least}.")
    return float(value)


def as_count(value: Any, name: str, least: int = 0) -> int:
    real = isinstance(value, int | float | np.integer | np.floating)
    if not real or not least <= value < math.inf or value % 1:
        raise FitError(f"{name} is {value!r}. Give a whole number of {least} or more.")
    return int(value)


def as_chances(values: Any, name: str, count: int) -> Array:
    chances = as_numbers(values, name, (count,))
    if chances.min() <= 0 or abs(chances.sum() - 1) > 1e-6:
        raise FitError(f"{name} is {chances.tolist()}. Give numbers above 0 that sum to 1.")
    return chances / chances.sum()


def as_choice(value: Any, name: str, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise FitError(f"{name} is {value!r}. Choose one of {', '.join(map(repr, choices))}.")
    return value
