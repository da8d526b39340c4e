"""Marks for a class's hand-ins, worked out again from their raw answers."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from playground._draw.numbers import count
from playground._exercises import older
from playground._exercises.hand_ins import HandIn, Report, read_hand_ins
from playground._exercises.standings import Standing, TaskSet, was_tried
from playground._labs.kit.notation import NOTATIONS
from playground._lessons.format import SHIPPED, shipped_lesson
from playground._lessons.identity import fingerprint
from playground._lessons.shapes import Lesson, Step
from playground._limits import SceneError
from playground._sources.tables import guard_formula
from playground._wire.work_shapes import Attempt

CHANGED = "changed"


class Marks(NamedTuple):
    """One student's. A cell is 1, 0, CHANGED, or None for a task that was not tried."""

    hand_in: HandIn
    standings: Sequence[Standing]
    cells: Sequence[int | str | None]
    notes: Sequence[str]

    @property
    def total(self) -> int:
        return self.cells.count(1)


class Graded(NamedTuple):
    lesson: Lesson
    steps: Sequence[Step]
    students: Sequence[Marks]

    def title_of(self, step: Step) -> str:
        title = NOTATIONS[self.lesson["notation"]].fill(step["title"])
        return f"{title or 'Untitled'} [{step['id']}]"

    def as_csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text)
        titles = [guard_formula(self.title_of(step)) for step in self.steps]
        writer.writerow(["student", "name", "file", *titles, "total", "saved", "notes"])
        for marks in self.students:
            hand_in = marks.hand_in
            name = hand_in.name or (hand_in.sender.name if hand_in.sender else "")
            who = map(guard_formula, (hand_in.student, name, hand_in.file))
            saved = f"{hand_in.saved:%Y-%m-%d %H:%M} UTC" if hand_in.saved else ""
            writer.writerow([*who, *marks.cells, marks.total, saved, " ".join(marks.notes)])
        return text.getvalue()


def grade(source: Path, lesson: Lesson | None, report: Report) -> Graded:
    hand_ins = read_hand_ins(source, report)
    shipped_name = ""
    if lesson is None:
        shipped_name = _commonest_shipped(hand_ins)
        lesson = shipped_lesson(shipped_name)
    grader = _Grader(lesson, shipped_name, hand_ins)

    by_author = defaultdict(list)
    for hand_in in hand_ins:
        reason = grader.why_not_this_set(hand_in)
        if reason:
            report(f"Left out {hand_in.file}: {reason}")
        else:
            by_author[hand_in.author].append(hand_in)
    if not by_author:
        raise SceneError(f"No file in “{source}” is a hand-in for “{lesson['title']}”.")

    students = []
    for done, files in enumerate(by_author.values(), 1):
        students.append(_latest(files, grader, report))
        if done % 20 == 0 or done == len(by_author):
            report(f"Marked {done} of {len(by_author)}")
    for line in _warnings(students):
        report(line)
    return Graded(lesson, grader.tasks.steps, students)


class _Grader:
    def __init__(self, lesson: Lesson, shipped_name: str, hand_ins: Sequence[HandIn]) -> None:
        self.lesson = lesson
        self.shipped_name = shipped_name
        self.tasks = TaskSet(lesson)
        if not self.tasks.steps:
            raise SceneError(f"The lesson “{lesson['title']}” has no tasks to mark.")
        self._older = [hand_in for hand_in in hand_ins if hand_in.older_answers is not None]

    def why_not_this_set(self, hand_in: HandIn) -> str:
        title = hand_in.set_name.title
        if self.shipped_name:
            is_this_set = hand_in.lesson == self.shipped_name
        elif hand_in.lesson in SHIPPED or hand_in.older_answers is not None:
            is_this_set = title == self.lesson["title"]
        else:
            is_this_set = self.tasks.name.is_same_set(hand_in.set_name)
        if is_this_set:
            return ""
        # Two weeks' sets can have one fingerprint, and the same answers too.
        if not self.shipped_name and hand_in.fingerprint and self._traced.get(hand_in.fingerprint):
            if not title:
                return ""
            return (
                f"It is from an older playground, for “{title}”. If that is this set under "
                "its old title, put that title back while you grade."
            )
        return f"It is for another set, “{title}”."

    def marks(self, hand_in: HandIn) -> Marks:
        standings, spare = self.tasks.match(hand_in.student, self._attempts(hand_in))
        cells = [_cell(standing) for standing in standings]
        changed = cells.count(CHANGED)
        left_over = sum(map(was_tried, spare)) - changed
        notes = []
        if changed:
            notes.append(f"Not marked: {count(changed, 'answer')} to a question that has changed.")
        if left_over > 0:
            notes.append(
                f"Not marked: {count(left_over, 'answer')} to a task no longer in the set."
            )
        for standing in standings:
            if standing.is_lenient and standing.attempt:
                seen = standing.attempt["within"] or "the usual"
                notes.append(
                    f"{standing.step['id']} is right only by the tolerance of its day, {seen}."
                )
        return Marks(hand_in, standings, cells, notes)

    def _attempts(self, hand_in: HandIn) -> Sequence[Attempt]:
        if hand_in.older_answers is None:
            return hand_in.attempts
        ids = self._traced[hand_in.fingerprint]
        return older.attempts_from(
            hand_in.older_answers,
            ids or older.lasting_ids(self.lesson),
            self.tasks,
            hand_in.student,
            is_sure=ids is not None,
        )

    @cached_property
    def _traced(self) -> dict[str, older.OlderIds | None]:
        answered_ids: defaultdict[str, set[str]] = defaultdict(set)
        for hand_in in self._older:
            answered_ids[hand_in.fingerprint].update(hand_in.older_answers or ())
        return {
            given: older.traced(self.lesson, given or fingerprint(self.lesson), ids)
            for given, ids in answered_ids.items()
        }


def _cell(standing: Standing) -> int | str | None:
    if standing.changed:
        return CHANGED
    if not standing.attempt or not was_tried(standing.attempt):
        return None
    return 1 if standing.has_mark else 0


def _latest(files: Sequence[HandIn], grader: _Grader, report: Report) -> Marks:
    latest = max(files, key=lambda hand_in: hand_in.lateness)
    marks = grader.marks(latest)
    for hand_in in files:
        if hand_in is not latest:
            report(f"Left out {hand_in.file}: The same student's {latest.file} is later.")
            total = grader.marks(hand_in).total
            if total > marks.total:
                marks = marks._replace(notes=[*marks.notes, f"An earlier file has {total} right."])
    return marks


def _warnings(students: Sequence[Marks]) -> Iterator[str]:
    for marks in students:
        if marks.notes:
            yield f"{marks.hand_in.file}: {' '.join(marks.notes)}"
    ids = Counter(marks.hand_in.student for marks in students)
    for student, times in ids.items():
        if student and times > 1:
            yield f"{times} students gave the id “{student}”. Each has a row."
    undated = sum(marks.hand_in.saved is None for marks in students)
    if undated:
        yield (
            f"From an older playground, which did not record its questions: "
            f"{count(undated, 'hand-in')}. If you have since changed what a task asks or its "
            "weights, grade them with the set as it was."
        )


def _commonest_shipped(hand_ins: Sequence[HandIn]) -> str:
    names = Counter(hand_in.lesson for hand_in in hand_ins if hand_in.lesson in SHIPPED)
    if not names:
        raise SceneError(
            "None of the files is a hand-in for a shipped lesson. "
            "For a set of your own, give its file with --lesson."
        )
    return names.most_common(1)[0][0]
