"""The regions and the lines on the plane."""

import numpy as np

from playground._draw import Array, Trace
from playground._draw.lines import line, segment
from playground._draw.marks import area, hatch, joined, label, path, rings
from playground._draw.palette import ACCENT, CLASS_COLOURS, INK, MUTED, faint
from playground._labs.kit import Handle, Layer
from playground._labs.kit.layers import mistakes
from playground._labs.multiclass import hand
from playground._labs.multiclass.labels import MOST_NAMED_LINES, Labels
from playground._labs.multiclass.rule import AMBIGUOUS, CONTESTED, TIED, UNCLAIMED
from playground._labs.multiclass.state import State

_HATCHES = {UNCLAIMED: "/", CONTESTED: "x", TIED: "\\"}
_TINT = 0.17  # stronger than for two classes, since neighbouring hues must be told apart
_MOST_HELD_LINES = 6


def layers(state: State, overlay: Layer, occupied: Array) -> list[Layer]:
    """`overlay` goes above the points, and labels keep away from the `occupied` places."""
    ctx, labels = state.ctx, Labels(state, occupied)
    if state.machine:
        lines, touching = _machine_lines(state), state.partition.borders
        names_layer = "border_names"
        names = [labels.border(pair) for pair in touching if len(touching) <= MOST_NAMED_LINES]
    else:
        lines = _dichotomies(state)
        names_layer = "boundary"
        names = [mark for row in _in_focus(state, MOST_NAMED_LINES) for mark in labels.sides(row)]
    wrong = []
    if state.final:
        wrong = mistakes(ctx, state.wrong)
    return [
        *_regions(state),
        ("boundary", lines),
        ("points", ctx.marks),
        ("mistakes", wrong),
        ("update", _update(state)),
        overlay,
        (names_layer, names),
        ("region_names", labels.regions()),
    ]


def line_handles(state: State) -> list[Handle]:
    if not state.fitted.by_hand:
        return []
    handles, weights = [], state.fitted.weights
    for row in _in_focus(state, _MOST_HELD_LINES):
        name = f"line for {state.duel(row)}"
        grips = hand.grips(state.ctx, weights, row)
        for end, at in enumerate(grips):
            handles.append(Handle(f"line-{row}-{end}", f"End {end + 1} of the {name}", at))
        along = segment(weights[row], state.ctx.window)
        if len(grips) and len(along):
            handles.append(Handle(f"line-{row}", f"The {name}", grips[0], along, ring=False))
    return handles


def _in_focus(state: State, most: int) -> range:
    """Every line so far, or of too many only the newest, while it is new or can be dragged."""
    rows = range(len(state.rule.lines))
    if len(state.fitted.weights) <= most:
        return rows
    if state.ctx.knobs["by_hand"] or not state.final:
        return rows[-1:]
    return range(0)


def _regions(state: State) -> list[Layer]:
    partition, regions, hatching = state.partition, [], []
    for place, k in enumerate(state.ctx.classes):
        if place in partition.shares:
            tint = faint(CLASS_COLOURS[k], _TINT)
            regions.append(area(joined(partition.outline(place)), tint, name=f"region {k}"))
    for name, verdict in AMBIGUOUS.items():
        if verdict in partition.shares:
            hatching.append(hatch(joined(partition.outline(verdict)), _HATCHES[verdict], name=name))
    return [("regions", regions), ("ambiguous", hatching)]


def _thin_lines(state: State, lines: Array, dash: str, strength: float = 1.0) -> Trace:
    crowd = len(state.rule.lines)
    if crowd <= 10:
        alpha = 0.9
    elif crowd <= 21:
        alpha = 0.55
    else:
        alpha = 0.2
    colour = faint(MUTED, strength * alpha)
    ends = joined(segment(weights, state.ctx.window) for weights in lines)
    return path(ends, colour, width=1.2, dash=dash, name="lines")


def _machine_lines(state: State) -> list[Trace]:
    borders, lines = state.partition.borders, state.rule.lines
    active = path(joined(map(state.partition.active_part, borders)), name="borders")
    if not state.ctx.knobs["dashed"]:
        return [active]
    touch = np.array([duel in borders for duel in state.rule.duels], dtype=bool)
    idle = _thin_lines(state, lines[~touch], "dash", 0.3)
    return [idle, _thin_lines(state, lines[touch], "dash"), active]


def _dichotomies(state: State) -> list[Trace]:
    rule, window = state.rule, state.ctx.window
    if rule.scheme == "rest":
        lines = [
            line(weights, window, CLASS_COLOURS[k], name=f"line {k}")
            for weights, k in zip(rule.lines, state.ctx.classes, strict=False)
        ]
    else:
        edges = np.concatenate([np.empty((0, 2, 2)), *state.partition.borders.values()])
        borders = np.pad(edges, [(0, 0), (0, 1), (0, 0)], constant_values=np.nan)
        lines = [_thin_lines(state, rule.lines, "solid")]
        if state.final:
            lines.append(path(borders, INK, width=2, name="borders"))
    if len(rule.lines) and not state.final:
        lines.append(line(rule.lines[-1], window, ACCENT, width=3.5, name="newest"))
    return lines


def _update(state: State) -> list[Trace]:
    """The point that the multiclass perceptron has just corrected."""
    if not state.correction:
        return []
    x = state.ctx.X[state.correction[0]]
    return [rings(x, ACCENT, size=28, width=3, name="visited"), label("xₙ", x, ACCENT, gap=12)]
