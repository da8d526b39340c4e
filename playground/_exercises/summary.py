"""How each task went for the class, so that the next lecture can start from its slips."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playground._draw.numbers import count
from playground._exercises.grading import Graded
from playground._exercises.marking import GoalExercise
from playground._exercises.standings import Standing, verdict_on, was_tried


class Outcome(NamedTuple):
    """Each is a number of students."""

    tried: int
    right: int
    right_first_time: int
    gave_up: int
    changed: int
    slips: Counter[str]


def summary(graded: Graded) -> Iterator[str]:
    students = graded.students
    outcomes = [
        (graded.title_of(step), _outcome([marks.standings[place] for marks in students]))
        for place, step in enumerate(graded.steps)
    ]
    tried = [(title, outcome) for title, outcome in outcomes if outcome.tried or outcome.changed]
    yield f"{count(len(students), 'student')}. The tasks that were tried, the hardest first:"
    for title, outcome in sorted(tried, key=lambda pair: _ease(pair[1])):
        yield f"  {title}: {_in_words(outcome)}"
        for slip, times in outcome.slips.most_common():
            yield f"      {times} made the slip: {slip}"
    untried = [title for title, outcome in outcomes if not outcome.tried and not outcome.changed]
    if untried:
        yield f"Nobody tried: {', '.join(untried)}"
    attempts = [standing.attempt for marks in students for standing in marks.standings]
    if any(attempt and "older_id" in attempt for attempt in attempts):
        yield "An older playground kept no earlier tries, so its answers are never “first time”."


def _outcome(standings: Sequence[Standing]) -> Outcome:
    tried = right = right_first_time = gave_up = 0
    slips: Counter[str] = Counter()
    for standing in standings:
        attempt = standing.attempt
        if not attempt or not was_tried(attempt):
            continue
        tried += 1
        answers = [*attempt["earlier"], attempt["answer"]]
        if attempt["gave_up"]:
            gave_up += 1
        elif standing.has_mark:
            right += 1
            first = verdict_on(standing.exercise, answers[0])
            if first and first.right and "older_id" not in attempt:
                right_first_time += 1
        # A scene takes long to mark, and has no named slips.
        if not isinstance(standing.exercise, GoalExercise):
            verdicts = [verdict_on(standing.exercise, answer) for answer in answers]
            slips.update({verdict.slip for verdict in verdicts if verdict and verdict.slip})
    changed = sum(standing.changed for standing in standings)
    return Outcome(tried, right, right_first_time, gave_up, changed, slips)


def _ease(outcome: Outcome) -> tuple[float, float]:
    if not outcome.tried:
        return 2, 2
    return outcome.right_first_time / outcome.tried, outcome.right / outcome.tried


def _in_words(outcome: Outcome) -> str:
    parts = [
        f"{outcome.tried} tried",
        f"{outcome.right} right",
        f"{outcome.right_first_time} right first time",
    ]
    if outcome.gave_up:
        parts.append(f"{outcome.gave_up} gave up")
    if outcome.changed:
        parts.append(f"{outcome.changed} answered it before it changed")
    return ", ".join(parts)
