"""Each frame of the race: its sentence, its update and its numbers."""

import numpy as np

from playground._draw import Array, tex
from playground._draw.numbers import number, tidy
from playground._labs.kit import Context, Frame, Story, Table
from playground._labs.logistic import words
from playground._labs.logistic.companions import MOST_ON_SIGMOID, Companions
from playground._labs.logistic.plane import COLOURS, MOST_DISCS, Plane
from playground._labs.logistic.race import Race

_W = r"\tilde{\mathbf{w}}"


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    race = Race(ctx)
    plane, companions = Plane(race), Companions(race)

    def frame(index: int) -> Frame:
        step = race.steps[index]
        counts = race.confusion(race.followed.weights(step))
        errors = int(counts.sum() - counts.trace())
        return Frame(
            *words.sentences(race, step, errors),
            plane.marks(step),
            formula=_formula(race, step),
            companion=companions.at(step),
            caption=f"Step {step:,} of {race.last:,}",
            numbers=_numbers(race, step, counts) | {"errors": errors},
        )

    length = len(race.steps)
    seconds = float(np.clip(16 / length, 0.3, 0.9))
    return Story(frame, length, seconds=seconds, code=race.code, notes=_notes(race))


def _notes(race: Race) -> list[str]:
    knobs, size, notes = race.ctx.knobs, len(race.ctx.y), race.notes()
    if "weights" in knobs["layers"]:
        some = f", for about {MOST_DISCS} of the points" if size > MOST_DISCS else ""
        notes.append(f"A disc's area is the IRLS weight p(1 − p){some}.")
    if "contours" in knobs["layers"] and not race.two:
        notes.append("Contours mark each class's probabilities 0.7 and 0.9.")
    if knobs["view"] == "sigmoid" and size > MOST_ON_SIGMOID:
        notes.append("The sigmoid shows a sample of the points.")
    return notes


def _numbers(race: Race, step: int, counts: Array) -> dict[str, float]:
    weights = race.followed.weights(step)
    numbers: dict[str, float] = {"step": step}
    for at, weight in np.ndenumerate(weights):
        numbers["w" + "_".join(map(str, at))] = float(weight)
    for solver, runner in race.runners.items():
        numbers |= {f"loss_{solver}": runner.loss(step), f"norm_{solver}": runner.norm(step)}
        numbers[f"steps_{solver}"] = min(step, runner.last)
    if race.two:
        numbers |= dict(zip(("TN", "FP", "FN", "TP"), counts.ravel().tolist(), strict=True))
    return numbers


def _formula(race: Race, step: int) -> list[str | Table]:
    if step == race.last or not 0 < step <= race.followed.last:
        return [_model(race, step), _standings(race, step)]
    return _update(race, step)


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
    for solver, name in words.TITLES.items():
        if runner := race.runners.get(solver):
            reached = f"{min(step, runner.last):,}"
            rows.append([name, reached, number(runner.loss(step)), number(runner.norm(step))])
        else:
            rows.append([name, "runs when you let go"])
    return Table(["", "steps", "loss E", "‖w‖"], rows, list(COLOURS.values()))


def _update(race: Race, step: int) -> list[str | Table]:
    """The step that the followed solver has just taken; for softmax, the last class's share."""
    ctx, runner = race.ctx, race.followed
    old, new = (np.atleast_2d(runner.weights(at))[-1] for at in (step - 1, step))
    taken = tidy(old - new, new)
    w = _W if race.two else rf"{_W}_{{{ctx.book_number(ctx.classes[-1])}}}"
    if runner.solver == "gd":
        rate = ctx.knobs["rate"]
        move = r"\eta\, \nabla E / N"
        change = rf"{tex.num(rate)} \cdot {tex.column(taken / rate, 3)}"
        aside = r"\nabla E = \textstyle\sum (p_n - t_n)\, \tilde{\mathbf{x}}_n"
        aside += r" + \lambda \mathbf{w}" * bool(ctx.knobs["penalty"])
    else:
        move, change = r"\mathbf{H}^{-1} \nabla E", tex.column(taken, 3)
        aside = r"\text{halved if } E \text{ would rise}"
    return [
        rf"{w} \leftarrow {w} - {tex.ink('accent', move)} \quad {tex.ink('muted', aside)}",
        f"{tex.column(old)} - {tex.ink('accent', change)} = {tex.column(new)}",
    ]
