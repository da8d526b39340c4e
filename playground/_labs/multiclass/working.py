"""Every line's score at the probe, and the verdict that the scheme makes of them."""

from collections.abc import Iterator

import numpy as np

from playground._draw import tex
from playground._draw.tex import TILDE_W, TILDE_X, T
from playground._labs.kit import Line
from playground._labs.kit.working import Column, listing, spot
from playground._labs.multiclass.probe import Probe

_MOST_ROWS = 15


def working(probe: Probe) -> Iterator[Line]:
    state, rule, g = probe.state, probe.rule, probe.ctx.notation.g
    if not len(rule.weights):
        return
    names = [state.symbol(g, *owner) for owner in rule.owners]
    weights = np.array([state.shown(w) for w in rule.weights])
    columns = [Column("w̃", weights), Column("score", probe.scores)]
    yield Line(
        "scores",
        "Work out every linear function at the probe.",
        [
            rf"{g} = {TILDE_W}{T} {TILDE_X} \qquad {TILDE_X} = {tex.row(np.append(1.0, probe.at))}",
            listing("", names, columns, "function", _MOST_ROWS),
        ],
        lit=("boundary", "border_names"),
        marks=spot("x", probe.at),
    )
    everything = ("regions", "ambiguous", "boundary", "border_names", "region_names")
    yield Line("verdict", _verdict(probe), probe.companion(), everything, spot("x", probe.at))
    if probe.nearest:
        nearest = "the nearest line"
        if state.machine:
            nearest = "the nearest line on which the largest score meets another"
        yield Line(
            "distance",
            f"H is {nearest}. Divide its score at x by the length of its w.",
            probe.formula(),
            lit=("boundary", "border_names"),
            marks=probe.marks(),
        )


def _verdict(probe: Probe) -> str:
    rule, state = probe.rule, probe.state
    if state.machine:
        return _largest_score(probe)
    if rule.scheme == "pairs":
        said = "Each line votes for one of its two classes. The most votes win, unless they tie."
        on_a_line = "A score of 0 votes for the earlier class."
    else:
        said = "Each line claims x for its class, or does not. Only a single claim decides."
        on_a_line = "A score of 0 is no claim."
    if state.fitted.drop_last:
        said += f" With none, x goes to class {state.name(rule.classes - 1)}."
    if not probe.scores.all():
        said += f" {on_a_line}"
    return said


def _largest_score(probe: Probe) -> str:
    names = [probe.state.name(k) for k in probe.leaders]
    if len(names) > 1:
        tied = f"{', '.join(names[:-1])} and {names[-1]}"
        return f"The largest score wins, but here classes {tied} tie for it."
    if not probe.rule.complete:
        return f"Of the scores so far, class {names[0]}'s is the largest."
    return f"The largest score wins, and here it is class {names[0]}'s."
