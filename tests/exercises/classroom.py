"""A student's page and a lecturer's command, with no browser."""

import csv
import json

from playground import Scene
from playground.__main__ import main
from playground._engine.operations import OPERATIONS
from playground._lessons.format import shipped_lesson
from playground._scene.documents import to_json
from tests.exercises.by_hand import SOLVERS, Given
from tests.servers import ROOT

STEPS = {step["id"]: step for step in shipped_lesson("exercises")["steps"]}


def plain(value):
    return json.loads(to_json(value))


def ask(path, request):
    operation = OPERATIONS[path]
    return plain(operation.run(request if operation.takes_json else to_json(request).encode(), {}))


def copied(name, **changes):
    """A shipped exercise, as a lesson of version 2 held it."""
    step = plain(STEPS[name]) | changes
    del step["key"]
    return step


def set_of(*steps, title="Week 1"):
    return {"version": 2, "title": title, "steps": list(steps)}


def week(number):
    return json.loads((ROOT / f"tests/inputs/week{number}.json").read_bytes())


def as_given(task, answer):
    return [f"{value:.3f}" for value in answer] if task["kind"] == "number" else answer


def by_hand(name, step):
    """The right answer to the step as a student sees it, and then those of its slips."""
    answers = SOLVERS[name](Given(Scene.from_json(to_json(step["scene"]))))
    return plain([as_given(step["task"], answer) for answer in answers])


class Sitting:
    """It keeps answers as assets/edit/learn/work.js does."""

    def __init__(self, lesson, student, kept=(), older=None, **extras):
        request = {"lesson": lesson, "student": student, "kept": kept, "older": older or {}}
        reply = ask("work", request | extras)
        self.lesson, self.work, self.changed = reply["lesson"], reply["work"], reply["changed"]
        self.steps = [step for step in self.lesson["steps"] if step["task"]]

    def attempt(self, step):
        return next((each for each in self.work["answers"] if each["step"] == step["id"]), None)

    def check(self, step, answer, gave_up=False):
        marked = ask("mark", {"scene": step["scene"], "task": step["task"], "answer": answer})
        before = self.attempt(step) or {"earlier": []}
        attempt = self.lesson["questions"][step["id"]] | {"answer": answer, "marked": marked}
        attempt |= {"gave_up": gave_up, "earlier": before["earlier"]}
        if not marked["right"]:
            attempt["earlier"] = [*before["earlier"], answer]
        elif "within" in step["task"]:
            attempt["within"] = step["task"]["within"]
        others = [each for each in self.work["answers"] if each is not before]
        self.work["answers"] = [*others, attempt]
        return marked

    def hand_in(self, path, saved="2026-03-01T10:00:00.000Z", **fields):
        about = {"student": self.lesson["student"], "name": "", "lesson": "", "saved": saved}
        write(path, {"version": 2, **self.work, **about, **fields})


def write(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document), "utf-8")
    return str(path)


def graded(source, lesson=None, *options):
    """The rows by file. A task's cell is under its id."""
    out = source.parent / "marks.csv"
    if lesson:
        options = ("--lesson", write(source.parent / "set.json", lesson), *options)
    main(["grade", str(source), str(out), *options])
    return {row["file"]: row for row in rows_of(out)}


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            {name.rpartition("[")[2].rstrip("]"): cell for name, cell in row.items()}
            for row in csv.DictReader(file)
        ]
