"""The `grade` command: which files it reads and writes."""

from pathlib import Path

from playground._draw.numbers import count
from playground._exercises.grading import CHANGED, grade
from playground._exercises.hand_ins import Report
from playground._exercises.roster import Roster, fill_in
from playground._exercises.summary import summary
from playground._lessons.format import read_lesson
from playground._limits import SceneError
from playground._sources.files import read_file


def grade_to_files(
    source: Path,
    out: Path,
    *,
    lesson_file: str | None,
    roster_file: str | None,
    column_name: str | None,
    out_of: float | None,
    report: Report,
) -> None:
    if out.suffix.lower() in (".json", ".zip"):
        raise SceneError(f"Writing “{out}” could erase hand-ins or a set. Name a CSV file.")
    lesson = read_lesson(read_file(lesson_file)) if lesson_file else None
    roster = None
    marks_file = out
    if roster_file:
        roster = Roster(read_file(roster_file))
        marks_file = out.with_stem(f"{out.stem}-tasks")
        if Path(roster_file).expanduser().resolve() in (out.resolve(), marks_file.resolve()):
            raise SceneError(f"Writing “{out}” would erase the roster. Name another file.")
        if column_name:
            roster.column_for("", column_name)  # refuses a wrong name before the long work

    graded = grade(source, lesson, report)
    # With the mark at its start, a spreadsheet reads accented names rightly.
    _write(marks_file, graded.as_csv().encode("utf-8-sig", errors="replace"))
    for line in summary(graded):
        report(line)
    if roster:
        column = roster.column_for(graded.lesson["title"], column_name)
        fill_in(roster, graded, column, out_of, report)
        _write(out, roster.as_bytes())
        unmarked = sum(CHANGED in marks.cells for marks in graded.students)
        if unmarked:
            report(f"{count(unmarked, 'total')} left out an answer to a question that has changed.")
        report(f"{out} is ready to import. {marks_file} has each task's marks.")


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise SceneError(f"Cannot write “{path}”: {error.strerror}.") from None
