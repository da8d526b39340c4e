"""The text of cells that were not stored as text."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .numbers import StoredNumber


def cell_text(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    if isinstance(value, int | float | np.integer | np.floating):
        if value != value:  # only NaN differs from itself
            return ""
        return StoredNumber(str(value).removesuffix(".0"))
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    # pandas has a missing value of its own, and one for dates.
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    return str(value).strip()


class NumberCells(Sequence[str]):
    """An array of numbers, spelled out only where it is read."""

    def __init__(self, array: NDArray[Any]) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return NumberCells(self.array[index])
        return cell_text(self.array[index].item())

    def __iter__(self) -> Iterator[str]:
        distinct, places = np.unique(self.array, return_inverse=True)
        texts = list(map(cell_text, distinct.tolist()))
        return map(texts.__getitem__, places.tolist())
