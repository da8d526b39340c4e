"""Reading a student's attempts, from a hand-in or from their browser."""

from typing import Any

from playground._lessons.reading import Unchecked, read_list, read_text
from playground._lessons.tasks import is_tolerance
from playground._wire.work_shapes import Attempt

MOST_EARLIER = 8
_MOST_ATTEMPTS = 1000


def read_attempts(given: Unchecked, *names: str) -> list[Attempt]:
    entries = [entry for name in names for entry in read_list(given, name, dict, _MOST_ATTEMPTS)]
    return [_attempt(entry) for entry in entries]


def _attempt(given: dict[str, Any]) -> Attempt:
    attempt: Attempt = {
        "step": read_text(given, "step"),
        "key": read_text(given, "key"),
        "words": read_text(given, "words"),
        "question": read_text(given, "question"),
        "answer": given.get("answer"),
        "earlier": read_list(given, "earlier", object, MOST_EARLIER),
        "gave_up": given.get("gave_up") is True,
    }
    if given.get("older_id"):
        attempt["older_id"] = read_text(given, "older_id")
    within = given.get("within", "")
    if is_tolerance(within):
        attempt["within"] = within
    if isinstance(given.get("marked"), dict):
        attempt["marked"] = given["marked"]
        attempt["shows_answer"] = given.get("shows_answer") is True
    return attempt
