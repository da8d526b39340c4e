"""Many measurements, seen in the plane that best separates their classes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground._labs.kit.projected import FISHER_AXIS, record_seen
from playground._labs.kit.training import one_in_four
from playground._limits import MAX_COORDINATE, SceneError
from playground.core import FitError, fisher_directions

Floats = NDArray[np.float64]

_ROUNDING = 1e-12


class Projected(NamedTuple):
    points: Floats
    axes: tuple[str, str]
    seen: tuple[float, ...]  # for the scene


def project_on_fisher(values: Floats, labels: NDArray[np.intp]) -> Projected:
    """Along the two leading Fisher directions of the rows that no lab holds out."""
    if values.shape[1] < 2:
        raise _cannot("there is only one column of measurements")
    if not labels.any():
        raise _cannot("there is only one class")
    held = one_in_four(labels)
    try:
        directions = fisher_directions(values[~held], labels[~held]).directions[:2]
    except FitError as error:
        if error.reason == "no_direction":
            raise _cannot("the class means coincide") from error
        raise _cannot(str(error)) from error
    centred = values - values[~held].mean(axis=0)
    axes = (f"{FISHER_AXIS} 1", f"{FISHER_AXIS} 2")
    if len(directions) == 1:  # two classes, or class means on one line
        directions = np.array([directions[0], _principal_remainder(centred[~held], directions[0])])
        axes = (FISHER_AXIS, "Principal direction of the rest")
    points = centred @ directions.T
    if np.abs(points).max() > MAX_COORDINATE:
        raise _cannot(f"the result passes the limit of ±{MAX_COORDINATE:.0e}")
    return Projected(points, axes, record_seen(points, held))


def _principal_remainder(centred: Floats, direction: Floats) -> Floats:
    """The widest direction at right angles to this one, or zeros if there is none."""
    remainder = centred - np.outer(centred @ direction, direction)
    if np.abs(remainder).max() <= _ROUNDING * np.abs(centred).max():
        return np.zeros(len(direction))
    principal = np.linalg.svd(remainder, full_matrices=False).Vh[0]
    # The SVD's sign is arbitrary; fix it so that every computer draws the same picture.
    return principal * np.sign(principal[np.abs(principal).argmax()])


def _cannot(reason: str) -> SceneError:
    return SceneError(
        f"The columns cannot be projected: {reason.rstrip('.')}. Choose the axes yourself."
    )
