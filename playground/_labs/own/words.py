"""What the lab says of the user's learner, and of ours."""

from collections.abc import Iterator

from playground import core
from playground._draw.numbers import count
from playground._labs.own.model import MOST_FITTED, Ours
from playground._learner import Failure, Run
from playground._learner.given import MOST_FRAMES, Given, Outcome

NO_LEARNER = (
    "This scene played someone’s own code, which is not here.",
    "A link or a file holds the points, and never code. To play yours on them, call "
    "playground.show(scene, learner=…) in Python.",
)
TOO_SLOW = "Your code is too slow to follow a drag.", "It runs again when you let go."
BEFORE_POINTS = "Place a few points of each class. Your code runs once two classes have one."
AFTER_FAILURE = "Mend the code and run its cell again, or move the points. None is lost."
_MOST_PRINTED = 160


def score(given: Given, errors: int, points: int, step: int | None) -> str:
    """`step` is None at the end of the run."""
    who = given.name if given.is_estimator else "your code"
    if errors:
        result = f"gets {errors:,} of {count(points, 'point')} wrong"
    elif points == 2:
        result = "gets both points right"
    else:
        result = f"gets all {points:,} points right"
    if step is None:
        return f"{who[0].upper()}{who[1:]} {result}."
    if step == 0:
        return f"At its start, {who} {result}."
    return f"After {count(step, 'step')}, {who} {result}."


def our_score(title: str, errors: int, *, under_way: bool) -> str:
    wrong = f"{errors:,}" if errors else "none"
    if under_way:
        return f"{title}, dashed, gets {wrong} wrong at the same step."
    return f"{title}, dashed, ends with {wrong} wrong."


def same_line(title: str) -> str:
    return f"{title}, dashed, draws the very same line."


def failed(failure: Failure) -> tuple[str, str]:
    headline, detail = failure.message, str(failure.place or "")
    if failure.kind == "exception" and ": " in headline:
        # An exception's own words can be long, so they go in the smaller type.
        headline, reason = headline.split(": ", 1)
        headline += "."
        detail = f"{reason.removesuffix('.')}. {detail}".strip()
    return headline, detail


def our_notes(ours: Ours | None) -> list[str]:
    if ours is None:
        return []
    said = []
    if ours.reduced:
        said.append(f"{ours.method.title} is fitted to about {MOST_FITTED:,} of the points.")
    if isinstance(ours.fit, core.PerceptronFit) and ours.fit.stop != "converged":
        said.append(f"The dashed perceptron was stopped after {count(ours.fit.updates, 'update')}.")
    return said


def _run_notes(run: Run) -> Iterator[str]:
    if run.form == "direction":
        yield "Your code gave a direction alone, so it is cut midway between the means."
    if run.overwritten:
        yield "Your list holds one array many times. Append w.copy() to play each step."
    if not run.ended:
        yield f"Your code was still yielding after {run.count:,} steps, and was left there."
    if run.is_history and run.count > len(run.steps):
        yield f"Play shows the first {MOST_FRAMES} of its weights, and then the last."


def notes(given: Given, outcome: Outcome, *, signed: bool) -> list[str]:
    said = []
    if given.needs_signs:
        said.append("Your perceptron needs y as −1 and +1, and is given that.")
    is_endless = isinstance(outcome.result, Failure) and outcome.result.kind == "endless"
    if not signed and not given.is_estimator and (given.may_need_signs or is_endless):
        said.append("Its y is 0 or 1. If it needs −1 and +1, turn that on under More.")
    if isinstance(outcome.result, Run):
        said += _run_notes(outcome.result)
    printed = " ".join(outcome.printed.split())
    if len(printed) > _MOST_PRINTED:
        printed = printed[:_MOST_PRINTED] + "…"
    if printed:
        said.append(f"It printed: {printed}")
    return said
