"""What other libraries' tables bring with them: names, an index, and coarser numbers."""

import sys
import warnings
from typing import Any

import numpy as np

from ._checks import Array

Names = tuple[Any, ...] | None
_EXACT, _THIN = 1e-12, 1e-3  # spreads, as shares of the columns' own


def warn(message: str) -> None:
    """It points at the first caller outside the core."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def column_names(X: Any) -> Names:
    if hasattr(X, "columns"):
        return tuple(X.columns)
    return None


def index_of(series: Any) -> list[Any] | None:
    index: Any = getattr(series, "index", None)
    if hasattr(index, "tolist"):  # a list has an `index` too, which is a method
        return list(index.tolist())
    return None


def in_fitted_order(X: Any, fitted: Names) -> Any:
    """A frame's columns, or one row's entries, in the order that the fit had them."""
    if fitted is None:
        return X
    given = column_names(X)
    if not given and len(fitted) > 1:  # one row of a frame has the names as its index
        given = tuple(index_of(X) or ())
    if not given or given == fitted or len(given) != len(fitted):
        return X
    if set(given) == set(fitted) and len(set(fitted)) == len(fitted):
        return np.asarray(X)[..., [given.index(name) for name in fitted]]
    warn(f"X has the columns {list(given)}, and the fit had {list(fitted)}. They go by position.")
    return X


def check_indices(X: Any, y: Any) -> None:
    """Either pairing may be meant: a scaled copy of a shuffled frame has a new index."""
    first, second = index_of(X), index_of(y)
    if first and second and first != second and set(first) == set(second):
        warn(
            "X and y have the same index in different orders, and are paired by position. "
            "To pair them by index, give y.loc[X.index]."
        )


def _coarse_precisions(X: Any) -> list[Any]:
    """The relative rounding of each of X's types that is a float of fewer than 64 bits."""
    if hasattr(X, "columns") and hasattr(X, "dtypes"):
        dtypes = list(X.dtypes)
    else:
        dtypes = [getattr(X, "dtype", None)]
    floats = [dtype for dtype in dtypes if isinstance(dtype, np.dtype) and dtype.kind == "f"]
    return [np.finfo(dtype).eps for dtype in floats if dtype.itemsize < 8]


def without_false_spread(points: Array, X: Any) -> Array:
    """Columns that repeat each other, as °C and °F do, differ in float32 by rounding alone.

    That would pass for a direction in which the points spread, so it is taken out.
    """
    coarse = _coarse_precisions(X)
    if not coarse or min(points.shape) < 2:
        return points
    centred = points - points.mean(axis=0)
    spread = np.sqrt((centred * centred).sum(axis=0))
    spread[spread == 0] = np.inf
    left, lengths, axes = np.linalg.svd(centred / spread, full_matrices=False)
    sizes = np.sqrt(len(points)) * abs(points).max(axis=0) / spread
    rounding = 2 * float(max(coarse)) * (abs(axes) @ sizes)
    is_false = (lengths > _EXACT) & (lengths < np.minimum(rounding, _THIN))
    noise = (left[:, is_false] * lengths[is_false]) @ axes[is_false]
    return np.asfortranarray(points - noise * np.where(np.isinf(spread), 0, spread))
