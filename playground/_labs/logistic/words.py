"""What is said and written of the race, while it runs and when it ends."""

import numpy as np

from playground._draw import tex
from playground._draw.numbers import count, number, tidy
from playground._labs.kit import Table
from playground._labs.logistic.model import Race, Runner
from playground._labs.logistic.plane import COLOURS

TITLES = {"irls": "IRLS", "gd": "Gradient descent"}
_LEVEL = 1e-4  # losses this close look the same in four digits
_RECENT = 10
_W = r"\tilde{\mathbf{w}}"


def sentences(race: Race, step: int, errors: int) -> tuple[str, str]:
    descent = race.runners.get("gd")
    if step == 0 < race.last:
        each = number(1 / len(race.ctx.classes), 3)
        loss = "Σ −ln p(tₙ|xₙ)"
        if race.ctx.knobs["penalty"]:
            loss += " + (λ/2)‖w‖²"
        return (
            "Both solvers start from zero weights.",
            f"Every class then has probability {each} everywhere. The loss is E = {loss}.",
        )
    if step < race.last:
        return _too_large(race, descent, step) or _progress(race, step)
    # The two solvers' lines may differ, so say whose mistakes these are.
    wrong = (
        f"{TITLES[race.followed.solver]} gets {errors:,} of {count(len(race.ctx.y), 'point')} wrong"
    )
    if race.cut:
        wrong += f" at threshold {number(race.threshold)}"
    wrong += "."
    if any(runner.fit.stop == "separable" for runner in race.runners.values()):
        headline, detail = _separable(race)
        if descent and descent.rises:
            detail += f" The rate is too large as well: E rose at step {descent.rises[0]:,}."
        return headline, detail
    return _too_large(race, descent, step) or _ending(race, wrong)


def _too_large(race: Race, descent: Runner | None, step: int) -> tuple[str, str] | None:
    """At the end, any rise counts; on the way, only a recent one."""
    if descent is None:
        return None
    headline = f"The rate η = {number(race.ctx.knobs['rate'])} is too large."
    remedy = "Lower the rate. IRLS needs no rate."
    if race.ctx.awkward_units:
        remedy = "Lower the rate, or turn on Standardise. IRLS needs no rate."
    if descent.fit.stop == "diverged" and descent.last <= step and descent.last < race.limit:
        return headline, f"Gradient descent overflowed at step {descent.last + 1:,}. {remedy}"
    rises = [at for at in descent.rises if at <= step]
    if not rises or (step < race.last and rises[-1] <= step - _RECENT):
        return None
    before, after = (number(descent.loss(at)) for at in (rises[0] - 1, rises[0]))
    rise = f"at step {rises[0]:,}, E rose from {before} to {after}"
    if step - rises[-1] >= _RECENT and descent.loss(step) < descent.fit.losses[: rises[0]].min():
        headline = f"{headline[:-1]} at first."
        remedy = f"It recovered, and E has not risen since step {rises[-1]:,}."
    return headline, f"Gradient descent overshot the valley: {rise}. {remedy}"


def _progress(race: Race, step: int) -> tuple[str, str]:
    losses = " and ".join(f"{number(r.loss(step))} by {r.name}" for r in race.runners.values())
    how = "Gradient descent follows the slope. IRLS uses the curvature H too, so it needs no rate."
    irls = race.runners.get("irls")
    if irls and step >= irls.last:
        ended = "reached the minimum" if irls.fit.stop == "converged" else "stopped"
        how = f"IRLS {ended} at step {irls.last}. Gradient descent slows as the slope flattens."
    if race.followed.solver == "gd":
        how += f" Here tₙ is 1 for class {race.ctx.names[race.ctx.classes[-1]]}, and otherwise 0."
    return f"At step {step:,}, E is {losses}.", how


def _separable(race: Race) -> tuple[str, str]:
    # One point on the wrong side, or on the boundary, costs at least ln 2.
    if race.irls.fit.losses[-1] < 0.69:
        return (
            "The classes are separable, so ‖w‖ grows without bound.",
            "Scaling w up always lowers E, so there is no minimum. Raise Penalty λ to get one.",
        )
    return (
        "Some points split off perfectly, so ‖w‖ grows without bound.",
        "Making those ever surer always lowers E, so there is no minimum. "
        "Raise Penalty λ to get one.",
    )


def _ending(race: Race, wrong: str) -> tuple[str, str]:
    leader = race.runners.get("irls") or race.followed
    title, steps = TITLES[leader.solver], count(leader.last, "step")
    if leader.fit.stop != "converged":
        return f"{title} stopped after {steps}, short of the minimum.", wrong
    if not leader.last:
        return (
            "Zero weights are already the minimum.",
            f"No line has a lower loss E than giving every class the same probability. {wrong}",
        )
    goal = "line that fits" if race.two else "lines that fit"
    headline = f"Two methods race to the {goal} best."
    if leader.solver == "irls":
        title = "Newton's method (IRLS)"
    won = f"{title} reaches the minimum loss in {steps}."
    if race.rival is None:
        return headline, f"{won} {wrong}"
    descent, best = race.runners["gd"], leader.loss(race.last)
    gap, taken = descent.loss(race.last) - best, count(descent.last, "step")
    state = "is level with it"
    if gap > _LEVEL * best:
        state = f"is still {number(gap, 3)} above it"
    return headline, f"{won} After {taken}, gradient descent {state}. {wrong}"


def lines(race: Race, step: int) -> dict[str, list[str | Table]]:
    if step == race.last or not 0 < step <= race.followed.last:
        return {"posterior": [_model(race, step)], "standings": [_standings(race, step)]}
    rule, worked = _update(race, step)
    return {"update_rule": [rule], "update": [worked]}


def _model(race: Race, step: int) -> str:
    ctx, g = race.ctx, race.ctx.notation.g
    if race.two:
        terms = tex.combination(race.followed.weights(step), ("", "x_1", "x_2"))
        return rf"p({ctx.class_tex(ctx.classes[1])} \mid \mathbf{{x}}) = \sigma({terms})"
    softmax = rf"e^{{{g}_k}} / \textstyle\sum_j e^{{{g}_j}}"
    score = rf"{g}_k = {_W}_k^{{T}} \tilde{{\mathbf{{x}}}}"
    return rf"p({ctx.notation.tex('C')}_k \mid \mathbf{{x}}) = {softmax} \qquad {score}"


def _standings(race: Race, step: int) -> Table:
    rows = []
    for solver, name in TITLES.items():
        runner = race.runners.get(solver)
        if runner:
            reached = f"{min(step, runner.last):,}"
            rows.append([name, reached, number(runner.loss(step)), number(runner.norm(step))])
        else:
            rows.append([name, "runs when you let go"])
    return Table(["", "steps", "loss E", "‖w‖"], rows, list(COLOURS.values()))


def _update(race: Race, step: int) -> list[str]:
    """The step that the followed solver has just taken; for softmax, the last class's share."""
    ctx, runner = race.ctx, race.followed
    old, new = (np.atleast_2d(runner.weights(at))[-1] for at in (step - 1, step))
    taken = tidy(old - new, new)
    w = _W
    if not race.two:
        w += f"_{{{ctx.class_tex(ctx.classes[-1])}}}"
    if runner.solver == "gd":
        rate = ctx.knobs["rate"]
        move = r"\eta\, \nabla E / N"
        change = rf"{tex.num(rate)} \cdot {tex.column(taken / rate, 3)}"
        aside = r"\nabla E = \textstyle\sum (p_n - t_n)\, \tilde{\mathbf{x}}_n"
        if ctx.knobs["penalty"]:
            aside += r" + \lambda \mathbf{w}"
    else:
        move, change = r"\mathbf{H}^{-1} \nabla E", tex.column(taken, 3)
        aside = r"\text{halved if } E \text{ would rise}"
    return [
        rf"{w} \leftarrow {w} - {tex.ink('accent', move)} \quad {tex.ink('muted', aside)}",
        f"{tex.column(old)} - {tex.ink('accent', change)} = {tex.column(new)}",
    ]
