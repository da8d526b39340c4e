"""The usual mistakes in a perceptron, each as the rule that it follows instead."""

import dis
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground._check.perceptron_rule import Rule, changes_only
from playground._check.perceptron_updates import (
    limit_that_stopped,
    separates,
    textbook_runs,
    updates_of,
)
from playground._check.trial import Slip, Table, Trial, is_along

_EVERY_POINT = Rule(is_due=lambda t, g: True)


def _slips(id: str, cause: str, advice: str, *rules: Rule, any_order: bool = False) -> list[Slip]:
    """`any_order` is for a slip that shows in each update alone, and so needs no replay."""

    def slip(rule: Rule) -> Slip:
        def fits(trial: Trial, exactly: bool) -> bool:
            return rule.gives(trial) or (any_order and trial.is_stepwise and rule.allows(trial))

        return Slip(id, cause, advice, fits, _shows_enough)

    return [slip(rule) for rule in rules]


def _shows_enough(trials: Sequence[Trial]) -> bool:
    return any(len(changes_only(trial.path)) > 1 for trial in trials)


def _with_ties(**parts: object) -> list[Rule]:
    tests = [
        lambda t, g: t * g <= 0,
        lambda t, g: (g > 0) != (t > 0),
        lambda t, g: (g >= 0) != (t > 0),
    ]
    return [Rule(is_due=test, **parts) for test in tests]  # type: ignore[arg-type]


def _never_moves(trial: Trial, exactly: bool) -> bool:
    """Any code that does nothing also stays at zero, so a strict test must be seen to be there."""
    instructions = [each for code in trial.code for each in dis.get_instructions(code)]
    tests = {
        each.argval
        for left, each in zip(instructions, instructions[2:], strict=False)
        # `y > 0`, as in the starter notebook, only reads the labels.
        if each.opname == "COMPARE_OP" and left.argval != "y"
    }
    return not trial.rows.any() and bool(tests & {"<", ">"}) and not tests & {"<=", ">="}


def _adds_every_point(trial: Trial, exactly: bool) -> bool:
    if _EVERY_POINT.gives(trial):
        return True
    table = trial.table
    changes = np.diff(changes_only(trial.path)[int(trial.start_is_assumed) :], axis=0)
    first_pass = changes[: len(table.X) - 1]
    added = is_along(first_pass[:, None], table.inputs * table.t[:, None], 1e-4)
    return int(added.any(axis=0).sum()) == len(table.X) - 1


def _skips(row: int) -> Slip:
    def fits(trial: Trial, exactly: bool) -> bool:
        X, y = (np.delete(each, row, axis=0) for each in (trial.table.X, trial.table.y))
        others = Table(X, y)
        return separates(others, trial.last) and bool(textbook_runs(replace(trial, table=others)))

    cause = f"leaving out the {'last' if row else 'first'} point"
    advice = "Every point must be visited. Python counts from 0, so loop over `range(len(X))`."
    return Slip("skipped-point", cause, advice, fits, _is_unlike_the_textbook)


def _is_unlike_the_textbook(trials: Sequence[Trial]) -> bool:
    return not all(textbook_runs(trial) and separates(trial.table, trial.last) for trial in trials)


def _made_one_pass(trials: Sequence[Trial]) -> bool:
    if all(separates(trial.table, trial.last) for trial in trials):
        return False
    if limit := limit_that_stopped(trials):
        return limit == ("passes", 1)
    if not all(trial.is_whole and trial.run.is_history for trial in trials):
        return False
    if len({trial.run.count for trial in trials}) == 1:  # a limit on the updates
        return False
    # In an order of their own: every update is lawful, and no point is ever met again.
    runs = [updates_of(trial)[int(trial.start_is_assumed) :] for trial in trials]
    if any(None in run for run in runs) or max(map(len, runs)) < 2:
        return False
    met = [Counter(n for update in run if update for n in update.points) for run in runs]
    return all(times == 1 for counts in met for times in counts.values())


def _made_one_update(trials: Sequence[Trial]) -> bool:
    def is_one_point(trial: Trial) -> bool:
        pulls = trial.table.inputs * trial.table.t[:, None]
        return bool(is_along(pulls, trial.last, 1e-4).any())

    return all(map(is_one_point, trials)) and limit_that_stopped(trials) == ("updates", 1)


SLIPS = [
    Slip(
        "strict",
        "a strict test, such as t·g < 0,",
        "At the zero start every point has g = 0, so none counts as a mistake and the weights "
        "never move. A point on the line is a mistake too: test t·g ≤ 0.",
        _never_moves,
    ),
    Slip(
        "every-point",
        "updating on every point",
        "Add t·x only where t·g ≤ 0. A point that is already on its own side changes nothing.",
        _adds_every_point,
    ),
    Slip(
        "one-pass",
        "stopping after one pass",
        "Your updates are right, but a later one can undo an earlier one. "
        "Go round again until a whole pass has no mistake.",
        lambda trial, exactly: trial.run.ended,
        _made_one_pass,
    ),
    Slip(
        "one-update",
        "stopping at the first update",
        "That update is right. Is a `return` or a `break` inside the loop?",
        lambda trial, exactly: trial.run.ended,
        _made_one_update,
    ),
    _skips(0),
    _skips(-1),
    *_slips(
        "sign",
        "an update with the wrong sign",
        "Subtracting t·x pushes a mistaken point further onto the wrong side. Add it.",
        *_with_ties(pull=lambda t, g: -t),
        any_order=True,
    ),
    *_slips(
        "bias-sign",
        "a bias that moves the wrong way",
        "With g = w₀ + w·x, the bias is the weight of an input that is always 1, so add t to it.",
        *_with_ties(bias_pull=lambda pull: -pull),
        any_order=True,
    ),
    *_slips(
        "no-bias",
        "a missing or frozen bias",
        "Without one, the line cannot leave the origin. Put a 1 before each x, "
        "or add t to the bias at each update.",
        *_with_ties(bias_pull=lambda pull: 0),
        any_order=True,
    ),
    *_slips(
        "bias-rate",
        "one rate for w and another for the bias",
        "The bias is a weight like the others, so its update is rate·t.",
        *(Rule(bias_pull=lambda pull, by=by: by * pull) for by in (0.01, 0.1, 0.5, 2, 10, 100)),  # type: ignore[misc]
        any_order=True,
    ),
    *_slips(
        "labels",
        "mixing 0 and 1 with −1 and +1",
        "Here y is −1 or +1. Keep it so, and if you compare it with a prediction, "
        "make that −1 or +1 too.",
        Rule(lambda t, g: t != (g > 0)),
        Rule(lambda t, g: t != (g >= 0)),
        Rule(lambda t, g: t != (g > 0), lambda t, g: t - (g > 0)),
        Rule(lambda t, g: t != (g >= 0), lambda t, g: t - (g >= 0)),
        Rule(lambda t, g: t > 0 and g <= 0),
    ),
    *_slips(
        "no-target",
        "leaving t out",
        "Both the test and the update need the target: where t·g ≤ 0, add t·x, and t to the bias.",
        *_with_ties(pull=lambda t, g: 1),
        Rule(lambda t, g: g <= 0),
        Rule(bias_pull=abs),
    ),
    *_slips(
        "inverted-test",
        "updating on the points that are right",
        "A mistake has t·g ≤ 0. Your test picks the others.",
        Rule(lambda t, g: t * g >= 0),
    ),
]
