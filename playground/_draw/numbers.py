"""Numbers as a reader should see them."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from playground._draw import Array

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NOISE = 1e-12


def number(value: float, digits: int = 4) -> str:
    """A few significant digits, a true minus sign, and powers of ten written out."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    if power and 0 < int(power) < 6:
        mantissa, power = f"{value:.0f}", ""
    text = mantissa
    if power:
        text += "×10" + str(int(power)).translate(_RAISED)
    return text.replace("-", "−")


def tidy(values: ArrayLike, scale: ArrayLike | None = None) -> Array:
    """Zero whatever is only rounding noise beside `scale`, by default the largest entry."""
    array = np.asarray(values, dtype=float)
    if scale is None:
        scale = np.abs(array).max(initial=0.0)
    return np.where(np.abs(array) < _NOISE * np.abs(scale), 0.0, array)


def row(values: Iterable[float], digits: int = 4) -> str:
    return f"({', '.join(number(value, digits) for value in values)})"


def number_or_row(value: float | Array) -> str:
    if np.ndim(value) == 0:
        return number(float(value))
    return row(np.ravel(value))


def percent(share: float) -> str:
    return f"{number(100 * share, 3)}%"


def count(n: int, noun: str, plural: str | None = None) -> str:
    if n != 1:
        noun = plural or noun + "s"
    return f"{n:,} {noun}"


def is_or_are(n: int) -> str:
    return "is" if n == 1 else "are"


def subscript(index: int) -> str:
    return str(index).translate(_LOWERED)
