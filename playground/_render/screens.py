"""A lesson as the page walks it: for each step, the screens that the clicker goes through."""

from collections.abc import Mapping, Sequence

from playground._draw.numbers import number, percent
from playground._labs.kit.notation import NOTATIONS, Notation
from playground._lessons import identity
from playground._lessons.format import clicks_of
from playground._lessons.shapes import Lesson, NumberTask, Question, Step, Task
from playground._lessons.tasks import share_of_answer
from playground._render.staging import set_words
from playground._wire.page_shapes import Asked, OpenLesson, Screen
from playground._wire.shapes import Prose, Staging

# A task that names no parts must not show the whole lab, which has its answer.
_BARE = ["points", "coordinates"]


def walkable(lesson: Lesson) -> OpenLesson:
    tasks = identity.tasks_of(lesson)
    questions: dict[str, Asked] = {
        step["id"]: {
            "step": step["id"],
            "key": step["key"],
            "words": identity.words_digest(step),
            "question": identity.question_digest(task, step["scene"]),
        }
        for step, task in tasks
    }
    return {
        **lesson,
        "screens": [screens(step, reading=lesson["reading"]) for step in lesson["steps"]],
        "titles": {name: _titles(lesson, notation) for name, notation in NOTATIONS.items()},
        "questions": questions,
        "tasks": identity.task_digests(lesson),
        "revision": identity.digest(
            [lesson["key"], lesson["title"], questions, [task for _, task in tasks]]
        ),
        "fingerprint": identity.fingerprint(lesson),
    }


def _titles(lesson: Lesson, notation: Notation) -> list[Prose]:
    titles = (
        set_words(step["title"], notation, {}, (), markup=step["markup"])
        for step in lesson["steps"]
    )
    return [Prose(runs=list(title)) for title in titles]


def screens(step: Step, *, reading: bool = False) -> list[Screen]:
    if step["task"]:
        made = [_task_screen(step, step["task"])]
    else:
        made = _click_screens(step)
    if reading:
        for screen in made:
            screen["staging"]["reading"] = True
            if "solved" in screen:
                screen["solved"]["reading"] = True
    return made


def _click_screens(step: Step) -> list[Screen]:
    clicks = clicks_of(step)
    question = step["question"]
    if question and _is_left_open(question):
        clicks.pop()
    made: list[Screen] = []
    # A click keeps whatever it leaves out.
    scene_owner = 0
    text = ""
    show: Sequence[str] | None = None
    for place, click in enumerate(clicks):
        if click["scene"]:
            scene_owner = place
        if click["text"]:
            text = click["text"]
        elif _adds_working(click["show"], show):
            text = ""  # a new line of the Working speaks for itself
        if click["show"] is not None:
            show = click["show"]

        is_put = question is not None and place == len(step["then"])
        asks = is_put and place < len(clicks) - 1
        if question and click is question:
            words = {"question": question["text"], "answer": question["answer"]}
            words |= _votes(question["options"], question["right"])
        elif question and is_put:
            words = {"text": text, "question": question["text"]}
            words |= _votes(question["options"], None)
        else:
            words = {"text": text}
        staging = _staging(step, show, words)
        staging["runs"] = click["play"]
        made.append({"part": scene_owner, "play": click["play"], "asks": asks, "staging": staging})
    return made


def _is_left_open(question: Question) -> bool:
    """A vote with nothing to reveal has no screen for its answer."""
    changes = question["scene"] or question["show"] is not None or question["play"]
    has_answer = question["answer"] or question["right"] is not None
    return bool(question["options"]) and not has_answer and not changes


def _votes(options: Sequence[str], right: int | None) -> dict[str, str]:
    """The page marks the option whose name says that it is right."""
    votes = {}
    for place, option in enumerate(options):
        name = f"vote{place}"
        if place == right:
            name += "-right"
        votes[name] = option
    return votes


def _adds_working(show: Sequence[str] | None, before: Sequence[str] | None) -> bool:
    added = set(show or ()) - set(before or ())
    return any(name.startswith("working:") for name in added)


def _staging(step: Step, show: Sequence[str] | None, words: Mapping[str, str]) -> Staging:
    titled = {"title": step["title"], **words}
    said = {name: text for name, text in titled.items() if text}
    return {"show": show, "words": said, "markup": step["markup"]}


def _task_screen(step: Step, task: Task) -> Screen:
    words = {"text": step["text"]}
    if task["kind"] == "choice":
        for i, option in enumerate(task["options"]):
            words[f"option{i}"] = option["text"]
    if task["kind"] == "number":
        words["tolerance"] = _tolerance_words(task)

    show = step["show"] or _BARE
    hints = {f"hint{i}": hint for i, hint in enumerate(task["hints"])}
    asked = _staging(step, show, words | hints)
    # Whatever the answer does not hold must stay as it is, or the screen and the mark would differ.
    has_knobs = any(part.startswith("knob:") for part in show)
    asked["frozen"] = task["kind"] != "build"
    asked["no_handles"] = task["kind"] != "drag" or has_knobs

    reveal = task["reveal"]
    show_after = reveal["show"] or [*show, "working:*"]
    solved = _staging(step, show_after, {**words, "answer": reveal["text"]})
    return {"part": 0, "play": False, "asks": False, "staging": asked, "solved": solved}


def _tolerance_words(task: NumberTask) -> str:
    tolerance = task["within"]
    if tolerance is None or isinstance(tolerance, str):
        return f"To within {percent(share_of_answer(tolerance))}."
    if task["direction"]:
        return f"Any length will do, to within {number(tolerance)}°."
    if tolerance:
        return f"To within {number(tolerance)}."
    return ""
