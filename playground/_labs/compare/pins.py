"""Pinned boundaries. The knob holds a row for each class of each: method, `about`, scores."""

import numpy as np

from playground._labs.compare.boundary import Boundary
from playground._labs.compare.methods import METHODS, Trial
from playground._labs.kit import Change, Context, Unfit
from playground._limits import MAX_CLASSES

ROW = 9
MOST_ROWS = len(METHODS) * MAX_CLASSES


def pin(ctx: Context) -> Change:
    ctx.need_two_classes()
    trial = Trial(ctx)
    if not trial.entries:
        raise Unfit("There is no boundary to pin.", "Switch on a method that can fit these points.")
    about = trial.X.mean(axis=0)
    rows = [
        [METHODS.index(entry.method), *about, *scores]
        for entry in trial.entries.values()
        for scores in Boundary.of(entry.fit, about).scores
    ]
    return Change({"pinned": np.ravel(rows).tolist()})


def unpin(_: Context) -> Change:
    return Change({"pinned": []})


def pinned(ctx: Context) -> dict[str, Boundary]:
    rows = np.reshape(ctx.knobs["pinned"], (-1, ROW))
    groups = {method.id: rows[rows[:, 0] == i][:MAX_CLASSES] for i, method in enumerate(METHODS)}
    return {name: Boundary(own[0, 1:3], own[:, 3:]) for name, own in groups.items() if len(own) > 1}
