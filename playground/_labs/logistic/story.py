"""Each frame of the race: its numbers and its script."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from playground._labs.kit import Context, Frame, Names, Script, Story, Term, Unfit, held_line
from playground._labs.kit.calls import weight_expressions, weight_numbers
from playground._labs.kit.training import ERRORS
from playground._labs.logistic import words
from playground._labs.logistic.companions import MOST_ON_SIGMOID, Companions
from playground._labs.logistic.hand import LARGEST_DISC, MOST_DRAWN, Hand
from playground._labs.logistic.hand_charts import CHARTS
from playground._labs.logistic.model import Race
from playground._labs.logistic.plane import MOST_DISCS, Plane
from playground._labs.logistic.working import by_hand, working

NAMES = Names(
    layers=(
        *("regions", "shading", "boundary", "points", "region_names", "pushes"),
        Term("rival", "Other solver", "The boundary of the solver that is not followed."),
        Term("contours", "Contours", "Lines of equal probability."),
        Term("threshold", "Threshold", "Where the probability equals the chosen threshold."),
        Term("irls_weights", "IRLS weights", "A disc of area p(1 − p) under each point."),
        Term("costs", "Costs", "A disc under each point, whose area is its cost."),
        Term("chances", "Chances", "The chance of each point's own class, on a few points."),
        Term("worst", "Worst point", "The cost of the point that is given the least chance."),
    ),
    lines=(
        *("update_rule", "update"),
        Term("posterior", "Posterior", "A class's probability, from the scores."),
        Term("standings", "Standings", "Each solver's steps, loss and ‖w‖."),
    ),
    panels=(
        Term("loss", "Loss", "E after each step, for both solvers."),
        Term("paths", "Paths", "Both solvers' weights, on the contours of E."),
        Term("norm", "‖w‖", "The length of the weights after each step."),
        Term("sigmoid", "Sigmoid", "Each point's score, turned into a probability."),
        Term("confusion", "Confusion", "How many points of each class are called each class."),
        Term("costs", "Costs", "Each point on the curve of −ln p."),
        Term("slopes", "Slopes", "Each point's cost against its score, and the worst one's slope."),
        Term("curvature", "Curvature", "E against ‖w‖, and the parabola that fits it there."),
    ),
    numbers=(
        *("step", "w{j}", "errors"),
        Term(
            "w{k}_{j}",
            "Weight {j} of row {k}",
            "In row {k}, the weight of input {j}; 0 is the bias.",
        ),
        Term("{method}_loss", "Loss by {method}", "The cross-entropy E that {method} has reached."),
        Term("{method}_norm", "‖w‖ by {method}", "The length of {method}'s weights, but the bias."),
        Term("{method}_steps", "Steps by {method}", "How many steps {method} has taken."),
        Term("TN", "True negatives", "Points of the first class that are called so."),
        Term("FP", "False positives", "Points of the first class that are called the second."),
        Term("FN", "False negatives", "Points of the second class that are called the first."),
        Term("TP", "True positives", "Points of the second class that are called so."),
        Term("loss", "Loss", "The points' costs under your line, added up."),
        Term("likelihood", "Likelihood", "The chances of the points' own classes, multiplied."),
        Term("worst_chance", "Worst chance", "The least chance that a point's own class gets."),
        Term("worst_cost", "Worst cost", "The largest cost of a point."),
        Term("worst_slope", "Worst slope", "y − t, at the point that costs most."),
        Term("gradient{j}", "Gradient {j}", "How fast E rises with weight {j}."),
        Term("slope", "Slope", "How fast E rises with the steepness."),
        Term("curvature", "Curvature", "How fast that slope rises with the steepness."),
    ),
)
_OUTCOMES = ("TN", "FP", "FN", "TP")
_ALIASES = {f"{n}_{s}": f"{s}_{n}" for s in ("irls", "gd") for n in ("loss", "norm", "steps")}
_OF_THE_RACE = ("view", "solver", "rate", "penalty", "threshold", "layers", "limit")


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    if ctx.knobs["line"] == "hand":
        return _by_hand(ctx)
    return _race(ctx)


def _by_hand(ctx: Context) -> Story:
    if len(ctx.classes) > 2:
        raise Unfit("One line parts only two classes.", "Set Line to Fitted, or erase a class.")
    hand = Hand(ctx)
    frame = Frame(
        *hand.sentences(),
        hand.layers(),
        lines={"posterior": [hand.posterior()]},
        panel=ctx.knobs["chart"],
        companion=CHARTS[ctx.knobs["chart"]](hand),
        handles=held_line.handles(hand.ends, ctx.window),
        numbers=hand.numbers(),
        staged_only=["pushes", "chances"],
        script=hand.script,
        working=lambda: by_hand(hand),
    )
    notes = []
    if len(hand.drawn) < len(ctx.y):
        notes.append(f"About {MOST_DRAWN} of the points' costs are drawn. The loss has them all.")
    if hand.costs.max() > LARGEST_DISC:
        notes.append(f"A disc stops growing at a cost of {LARGEST_DISC}.")
    ends = {"ends": hand.ends.ravel().tolist()}
    hint = "Drag the rings, and change the steepness. How low can the loss go?"
    return Story(lambda _: frame, shown=ends, keeps=ends, idle=_OF_THE_RACE, hint=hint, notes=notes)


def _race(ctx: Context) -> Story:
    race = Race(ctx)
    plane, companions = Plane(race), Companions(race)

    def frame(index: int) -> Frame:
        step = race.steps[index]
        counts = race.confusion(step)
        errors = int(counts.sum() - counts.trace())
        return Frame(
            *words.sentences(race, step, errors),
            plane.layers(step),
            lines=words.lines(race, step),
            panel=ctx.knobs["view"],
            companion=companions.at(step),
            caption=f"Step {step:,} of {race.last:,}",
            numbers=_numbers(race, step, counts) | {"errors": errors},
            script=lambda: _script(race, step),
            working=lambda: working(race, step),
        )

    length = len(race.steps)
    seconds = float(np.clip(16 / length, 0.3, 0.9))
    return Story(frame, length, seconds=seconds, aliases=_ALIASES, notes=_notes(race))


def _notes(race: Race) -> list[str]:
    knobs, size, notes = race.ctx.knobs, len(race.ctx.y), race.notes()
    if not race.two:
        notes.append("With more than two classes, this is softmax regression.")
    if "weights" in knobs["layers"]:
        some = ""
        if size > MOST_DISCS:
            some = f", for about {MOST_DISCS} of the points"
        notes.append(f"A disc's area is the IRLS weight p(1 − p){some}.")
    if "contours" in knobs["layers"] and not race.two:
        notes.append("Contours mark each class's probabilities 0.7 and 0.9.")
    if knobs["view"] == "sigmoid" and size > MOST_ON_SIGMOID:
        notes.append("The sigmoid shows a sample of the points.")
    return notes


def _numbers(race: Race, step: int, counts: NDArray[np.intp]) -> dict[str, float]:
    numbers = {"step": step, **weight_numbers(race.followed.weights(step))}
    for solver, runner in race.runners.items():
        numbers |= {f"{solver}_loss": runner.loss(step), f"{solver}_norm": runner.norm(step)}
        numbers[f"{solver}_steps"] = min(step, runner.last)
    if race.two:
        numbers |= dict(zip(_OUTCOMES, counts.ravel().tolist(), strict=True))
    return numbers


def _script(race: Race, step: int) -> Script:
    lines = [*race.training.lines, *(f"{s} = {runner.call}" for s, runner in race.runners.items())]
    model = "model" if race.cut else "fit"
    lines.append(f"{model} = {race.followed.after(step)}")
    if race.cut:
        lines.append(f"fit = {race.decider(step)}")
    numbers = weight_expressions(race.followed.weights(step), f"{model}.weights")
    for solver, runner in race.runners.items():
        at = min(step, runner.last)
        numbers[f"{solver}_loss"] = f"{solver}.losses[{at}]"
        numbers[f"{solver}_norm"] = f"np.linalg.norm({solver}.history[{at}][..., 1:])"
        numbers[f"{solver}_steps"] = f"min({step}, {solver}.steps)"
    for name, (truth, guess) in zip(_OUTCOMES, product(race.ctx.classes, repeat=2), strict=False):
        numbers[name] = f"((y == {truth}) & (fit.predict(X) == {guess})).sum()"
    return Script(lines, numbers | {"step": str(step), "errors": ERRORS})
