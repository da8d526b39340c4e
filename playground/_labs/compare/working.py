"""How the table's errors and counts of parameters come about."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from playground._draw.numbers import percent
from playground._labs.compare.model import Entry, Trial
from playground._labs.kit import Line, Table
from playground._labs.kit.layers import MOST_RINGS, held_out_source, mistakes


def _rings(focus: Entry, rows: NDArray[np.intp]) -> str:
    wrong, title = int(focus.tally.wrong[rows].sum()), focus.method.title
    if wrong == 0:
        return f"{title} makes none."
    if wrong > MOST_RINGS:
        return f"Those of {title} are too many to ring."
    return f"Those of {title} are ringed."


def working(trial: Trial) -> Iterator[Line]:
    focus = trial.focus
    if not focus:
        return
    sets = [("training_error", "the points that it was fitted to", trial.rows)]
    none_held = ""
    if trial.held.any():
        held = np.flatnonzero(trial.held)
        kind = "boxed" if len(held) <= MOST_RINGS else "held-out"
        sets.append(("held_out_error", f"the {kind} points, which no fit has seen", held))
    else:
        none_held = f" {held_out_source(trial)}"
    entries = trial.entries.values()
    for name, which, rows in sets:
        counts = [(entry.method.title, int(entry.tally.wrong[rows].sum())) for entry in entries]
        cells = [[title, f"{n:,}", f"{len(rows):,}", percent(n / len(rows))] for title, n in counts]
        yield Line(
            name,
            f"Count each method's mistakes on {which}. {_rings(focus, rows)}{none_held}",
            [
                r"\text{error} = \text{wrong} \,/\, \text{points}",
                Table(["", "wrong", "points", "error"], cells, [e.method.colour for e in entries]),
            ],
            lit=("regions", "boundary", "held_out"),
            marks=mistakes(trial.ctx.only(rows), focus.tally.wrong[rows]),
        )
