"""Whether a table's rows are square images."""

import math
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# Fewer columns than 8 × 8 are more often measurements, or the items of a questionnaire.
_LEAST_SIDE = 8
_WHITE = 255


def could_be_image(columns: int) -> bool:
    return columns >= _LEAST_SIDE**2 and math.isqrt(columns) ** 2 == columns


def side_of(X: NDArray[np.float64], names: Sequence[str]) -> int | None:
    """The columns are called pixels, or else are only numbered and hold grey levels."""
    side = math.isqrt(len(names))
    stems = {re.sub(r"\d+", "", name).casefold() for name in names}
    if side < 2 or side**2 != len(names) or len(stems) > 1:
        return None
    if stems.pop().startswith("pixel"):
        return side
    if not could_be_image(len(names)):
        return None
    low, high = X.min(), X.max()
    are_shares = low >= -1 and high <= 1
    if are_shares or (low >= 0 and high <= _WHITE and not (X % 1).any()):
        return side
    return None
