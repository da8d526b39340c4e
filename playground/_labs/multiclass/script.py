"""The Python that repeats one frame."""

from playground._labs.kit import Script
from playground._labs.multiclass.chord import Chord
from playground._labs.multiclass.probe import Probe
from playground._labs.multiclass.state import State

_CELLS = """
# Cut the view at every crossing into upright strips, and each strip at every line into cells.
edges = np.vstack([weights, [-bottom, 0, 1], [-top, 0, 1]])
crossings = np.cross(edges[:, None], edges).reshape(-1, 3)
with np.errstate(all="ignore"):
    xs = np.append(np.nan_to_num(crossings[:, 1] / crossings[:, 0]), [left, right])
    xs = np.unique(xs.clip(left, right))[:, None]
    across = (xs[1:] + xs[:-1]) / 2
    ys = np.nan_to_num(-(edges[:, 0] + edges[:, 1] * across) / edges[:, 2])
ys = np.sort(ys.clip(bottom, top))
shares = (np.diff(xs, axis=0) * np.diff(ys)).ravel() / (right - left) / (top - bottom)
cells = np.stack(np.broadcast_arrays(1, across, (ys[:, 1:] + ys[:, :-1]) / 2), axis=-1)"""

_BORDERS = """
# Cut each line where the others cross it, and look at both sides of each piece that is in view.
in_view = lines @ [[1, 0, 0], [left, right - left, 0], [bottom, 0, top - bottom]]
cutters = np.vstack([in_view, [0, 1, 0], [1, -1, 0], [0, 0, 1], [1, 0, -1]])
touching = set()
for w0, w1, w2 in in_view[in_view[:, 1:].any(axis=1)]:
    normal = np.array([0, w1, w2]) / np.hypot(w1, w2)
    foot, along = [1, 0, 0] - w0 / np.hypot(w1, w2) * normal, np.array([0, -normal[2], normal[1]])
    for start, end in pieces(cutters @ foot, cutters @ along, -2, 2):
        middle, step = foot + (start + end) / 2 * along, 1e-6 * (end - start) * normal
        if 0 < middle[1:].min() and middle[1:].max() < 1:
            sides = verdicts(np.array([middle - step, middle + step]) @ in_view.T)
            touching.add(frozenset(sides))
borders = sum(len(pair) == 2 for pair in touching)"""
_PIECES = """

def pieces(starts, slopes, low, high):
    # The stretches from low to high in which no score, start + s * slope, changes sign.
    with np.errstate(all="ignore"):
        zeros = np.nan_to_num(-starts / slopes, nan=low)
    stops = np.unique(np.append(zeros.clip(low, high), [low, high]))
    return np.column_stack([stops[:-1], stops[1:]])[np.diff(stops) > 1e-9]
"""


def script(state: State, tool: Probe | Chord) -> Script:
    fitted, update = state.fitted, state.moment.update
    source = f"history[{update}]"
    if update is None:
        source = f"weights[:{len(state.rule.weights)}]"
    lines = [
        *fitted.training.lines,
        f"learned = {fitted.call}",
        f"weights = learned.{source}.copy()",
    ]
    for row in fitted.moved:
        if row < len(state.rule.weights):
            lines.append(f"weights[{row}] = {fitted.weights[row].tolist()}  # dragged by hand")
    numbers = {"step": str(update), "functions": "len(weights)"}
    numbers |= {"errors": "((fit.predict(X) != y) & ~stranded).sum()", "stranded": "stranded.sum()"}
    numbers |= dict.fromkeys(("ambiguous", "unclaimed", "contested", "tied"), "0")
    duels = list(state.rule.duels)
    lines += [
        f"duels = {duels}  # the class on each line's negative side, and its positive",
        f"left, right, bottom, top = {tuple(map(float, state.ctx.window))}",
    ]
    if state.machine:
        parts = [_machine(state), _borders(state)]
    else:
        parts = [_committee(state), _borders(state)]
    if isinstance(tool, Probe):
        parts.append(_at_probe(state, tool))
    else:
        parts.append(_along_chord(tool))
    for part in parts:
        lines += part.lines
        numbers |= part.numbers
    return Script(lines, numbers)


def _machine(state: State) -> Script:
    if not state.rule.complete:
        return Script([], {})
    lines = [
        "fit = core.linear_machine(weights, classes=learned.classes)",
        "stranded = np.full(len(y), not weights.any())",
    ]
    return Script(lines, {})


def _committee(state: State) -> Script:
    rule, rest = state.rule, state.rule.scheme == "rest"
    lines = [
        _CELLS,
        f"votes = core.count_votes(cells.reshape(-1, 3) @ weights.T > 0, duels, {rule.classes})",
    ]
    where = {}
    if rest:
        where["contested"] = "votes.sum(axis=1) > 1"
    if rule.complete:
        model = "one_vs_one_model(weights"
        if rest:
            model = f"one_vs_rest_model(weights, drop_last={state.fitted.drop_last}"
        lines += [f"fit = core.{model}, classes=learned.classes)", "stranded = fit.ambiguous(X)"]
        if not rest:
            where["tied"] = "(votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1"
        elif not state.fitted.drop_last:
            where["unclaimed"] = "votes.sum(axis=1) == 0"
    lines += [f"{name} = shares[{cells}].sum()" for name, cells in where.items()]
    return Script(lines, {name: name for name in where} | {"ambiguous": " + ".join(where) or "0"})


def _borders(state: State) -> Script:
    rule = state.rule
    lines = [
        _PIECES,
        "",
        "def verdicts(scores):",
        "    # A class for each row of the lines' scores, or below 0 a kind of doubt.",
        f"    votes = core.count_votes(scores > 0, duels, {rule.classes})",
        "    best, most = votes.argmax(axis=1), votes.max(axis=1)",
    ]
    if not state.machine:
        lines.append("    best[(votes == most[:, None]).sum(axis=1) > 1] = -1")
    if state.fitted.drop_last and rule.complete:
        lines.append(f"    best[most == 0] = {rule.classes - 1}")
    elif rule.scheme == "rest":
        lines.append("    best[most == 0] = -2")
    drawn = "weights"
    if state.machine:
        drawn = "np.reshape([weights[j] - weights[i] for i, j in duels], (-1, 3))"
    lines += ["    return best", "", "", f"lines = {drawn}", _BORDERS]
    return Script(lines, {"borders": "borders"})


def _along_chord(chord: Chord) -> Script:
    first, last = chord.ends.tolist()
    lines = [
        f"at_P, at_Q = lines @ {[1, *first]}, lines @ {[1, *last]}",
        "middles = pieces(at_P, at_Q - at_P, 0, 1).mean(axis=1)",
        "passed = verdicts(at_P + np.outer(middles, at_Q - at_P))",
    ]
    return Script(lines, {"crossings": "np.count_nonzero(np.diff(passed))"})


def _at_probe(state: State, probe: Probe) -> Script:
    rule = state.rule
    lines = [f"x = {probe.at.tolist()}", "g = weights @ [1, *x]"]
    if rule.scheme == "pairs":
        lines.append(f"won = core.count_votes([g > 0], duels, {rule.classes})[0]")
    numbers: dict[str, str] = {}
    for place, k in enumerate(state.ctx.classes):
        numbers |= {f"score_{k}": f"g[{place}]", f"votes_{k}": f"won[{place}]"}
    if probe.nearest:
        first, second = probe.nearest.classes
        line = f"weights[{rule.duels.index(probe.nearest.classes)}]"
        if state.machine:
            line = f"weights[{second}] - weights[{first}]"
        numbers["distance"] = f"abs(core.Hyperplane({line}).distance(x))"
    return Script(lines, numbers)
