"""The sentence and the sum of each update."""

import numpy as np

from playground._draw import tex
from playground._draw.numbers import count, is_or_are, number, row, tidy
from playground._draw.tex import TILDE_W, TILDE_X, T
from playground._labs.perceptron.beats import Moment
from playground._labs.perceptron.model import LONGEST_RUN, Run

_RULE = (
    r"\tilde{\mathbf{w}} \leftarrow \textcolor{muted}{\tilde{\mathbf{w}}} + "
    r"\textcolor{accent}{\eta\, t_n\, \tilde{\mathbf{x}}_n} \qquad \text{when }\ "
)
_MARGIN = rf"t_n\, {TILDE_W}{T} {TILDE_X}_n"


def condition(run: Run) -> str:
    """What makes a point a mistake."""
    ties = run.ctx.knobs["ties"]
    if ties == "wrong":
        return rf"{_MARGIN} \le 0"
    negative, positive = run.ctx.pair
    winner = positive if ties == "positive" else negative
    return rf"{_MARGIN} \le 0 \text{{, but 0 is right for }} {run.ctx.class_tex(winner)}"


def lines(run: Run, now: Moment) -> dict[str, list[str]]:
    if not now.beat:
        worked = update_sum(run, now.step)
    elif now.beat == "add":
        worked = update_sum(run, now.step + 1)
    else:
        n = run.fit.visited[now.step]
        t, x, w = run.targets[n], run.inputs[n], run.history[now.step]
        worked = rf"t_n = {tex.num(t)} \qquad {TILDE_X}_n = {tex.column(x)}"
        if now.beat == "test":
            margin = tex.ink("accent", tex.num(run.margins(now.step)[n]))
            worked = rf"({tex.num(t)}) \cdot {tex.row(w)} {tex.column(x)} = {margin}"
    return {"update_rule": [_RULE + condition(run)], "update": [worked]}


def result_lines(run: Run) -> dict[str, list[str]]:
    score = tex.combination(run.history[-1], ["", "x_1", "x_2"])
    return {"discriminant": [rf"\text{{a point’s score: }}\ {run.ctx.notation.g} = {score}"]}


def beat_sentence(run: Run, now: Moment) -> tuple[str, str]:
    n, g = run.fit.visited[now.step], run.ctx.notation.g
    point, name = f"point {run.ctx.rows[n] + 1}", run.ctx.names[run.ctx.y[n]]
    return {
        "choose": (
            f"Choose {point}, of class {name}.",
            "Going round the points, it is the next that fails the test.",
        ),
        "test": (
            f"Test it: t·{g} = {number(run.margins(now.step)[n])}.",
            f"That is not above 0, so {point} is a mistake.",
        ),
        "add": (f"Add η t x̃ of {point} to the weights.", "The line has not moved yet."),
    }[now.beat]


def sentence(run: Run, step: int, errors: int) -> tuple[str, str]:
    if step == run.last:
        headline, detail = _ending(run, errors)
        return headline, detail.strip() + _own_start(run)
    return _progress(run, step, errors)


def _own_start(run: Run) -> str:
    if not run.has_own_start:
        return ""
    return f" It began at the weights {row(run.history[0])}, marked “start”."


def update_sum(run: Run, step: int) -> str:
    new = tex.column(run.history[step])
    if step == 0:
        return rf"\tilde{{\mathbf{{w}}}} = {new}"
    n = run.fit.visited[step - 1]
    factors = rf"{tex.num(run.ctx.knobs['rate'])} \cdot ({tex.num(run.targets[n])}) \cdot"
    change = tex.ink("accent", f"{factors} {tex.column(run.inputs[n])}")
    return f"{tex.ink('muted', tex.column(run.history[step - 1]))} + {change} = {new}"


def _still_wrong(run: Run, errors: int) -> str:
    return f"{errors:,} of {count(len(run.targets), 'point')} {is_or_are(errors)}"


def _progress(run: Run, step: int, errors: int) -> tuple[str, str]:
    if step == 0:
        on_line = ""
        if not run.has_own_start and run.ctx.knobs["ties"] == "wrong":
            on_line = " With zero weights every point counts as wrong."
        return (
            f"The run starts at w̃ = {row(run.history[0])}.",
            f"{_still_wrong(run, errors)} misclassified.{on_line} Drag the ring to move the start.",
        )
    before = int(run.fit.errors[step - 1])
    detail = f"{_still_wrong(run, errors)} still misclassified"
    if errors > before:
        detail += f", up from {before:,}: moving for one point can break others."
    else:
        detail = f"{detail}. {_outlook(run)}".strip()
    n = run.fit.visited[step - 1]
    terms = run.inputs[n] * run.history[step - 1]
    fault = "was on the wrong side"
    if not tidy(terms.sum(), np.abs(terms).sum()):
        fault = f"had {run.ctx.notation.g} = 0, which counts as wrong"
    effect = "w moves"
    if not run.inputs[n].any():
        effect = "it is added, though it is all zeros"
    elif not run.ctx.X[n].any():
        effect = "the bias moves"
    return f"Point {run.ctx.rows[n] + 1} {fault}, so {effect}.", detail


def _outlook(run: Run) -> str:
    if run.ctx.live:
        return ""
    line, can = "line", "can"
    if not run.ctx.knobs["bias"]:
        line = "line through the origin"
        # Through the origin, a tie rule can forgive the points that lie on the line.
        if run.ctx.knobs["ties"] != "wrong":
            can = "may"
    return {
        "complete": "These classes are separable, so the run must end.",
        "quasi": f"The best {line} has points lying on it, so the run {can} never end.",
        "overlap": f"No {line} separates these classes, so the run can never end.",
    }[run.separability.kind]


def _ending(run: Run, errors: int) -> tuple[str, str]:
    fit, updates = run.fit, count(run.last, "update")
    if fit.stop == "converged":
        promise = ""
        if run.ctx.knobs["evidence"] and not run.ctx.live and run.bound:
            promise = f" The bound (R/γ)² allows at most {number(run.bound)}."
        headline = "The line has learned to keep the two classes apart."
        advice = " Press Play to watch it learn."
        if run.last == 0:
            headline, advice = "The start already keeps the two classes apart.", ""
        weights = row(run.history[-1])
        return headline, f"Converged after {updates}, at the weights {weights}.{promise}{advice}"
    state = f"{_still_wrong(run, errors)} misclassified."
    if run.ctx.knobs["pocket"]:
        best = count(int(fit.errors[fit.best]), "error")
        state += f" The pocket keeps update {fit.best}, with {best}."
    if fit.stop == "cycle":
        again = "the start"
        if fit.cycle_start:
            again = f"update {fit.cycle_start}"
        return (
            f"A cycle: after {updates}, the weights are back where they were at {again}.",
            f"The same point comes next, so the run repeats for ever. {state} {_outlook(run)}",
        )
    if fit.stop == "diverged":
        return f"The weights overflowed after {updates}.", "Lower the rate, or the start."
    headline = f"Stopped at the limit of {updates}, which proves nothing."
    if run.ctx.live:
        return headline, state
    if run.separability.kind == "complete":
        slow = "A linear program finds the classes separable: the run is only slow."
        remedy = "Raise Limit, under More."
        if run.ctx.awkward_units:
            remedy = "Turn on Standardise."
        elif run.last == LONGEST_RUN:
            remedy = "A wider gap between the classes would shorten it."
        return headline, f"{state} {slow} {remedy}"
    return _outlook(run), f"A linear program shows that. Stopped at the limit of {updates}. {state}"
