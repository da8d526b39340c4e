"""The order of the story: flat, lifted, cut by a plane that may move, and dropped back."""

from typing import NamedTuple

import numpy as np

IN_TURN, AFTER_THAT = 50, 15


class Moment(NamedTuple):
    """How far along each movement is, from 0 to 1, and the row of the weights' history."""

    rise: float
    plane: float
    drop: float
    update: int


def timeline(updates: int) -> list[Moment]:
    """Updates are quick, so in a run that has them each movement takes several frames."""
    shares = [1 / 3, 2 / 3, 1.0] if updates else [1.0]
    first, *later = _shown(updates)
    return [
        Moment(0, 0, 0, first),
        *(Moment(share, 0, 0, first) for share in shares),
        Moment(1, 1, 0, first),
        *(Moment(1, 1, 0, update) for update in later),
        *(Moment(1, 1, share, updates) for share in shares),
    ]


def _shown(updates: int) -> list[int]:
    """A zero start has no plane, so a run is shown from its first update."""
    if updates <= IN_TURN + AFTER_THAT:
        return list(range(1, updates + 1)) or [0]
    spaced = np.linspace(IN_TURN, updates, AFTER_THAT + 1).round().astype(int)
    return [*range(1, IN_TURN), *spaced.tolist()]
