"""Totals go into the gradebook's own export, and nothing else in it changes."""

import csv
import io

import pytest

from playground.__main__ import main
from tests.exercises.classroom import Sitting, rows_of, week, write

MOODLE = """First name,Last name,ID number,Email address,Assignment: Week 1 (Real),\
Assignment: Week 2 (Real),Last downloaded from this course
Zoë,Adler,00101,za@example.org,1,-,1772000000
Bo,Li,00102,bli@example.org,101,-,1772000000
Cy,O'Neil,00103,cy@example.org,3,-,1772000000
Di,Roy,00104,di@example.org,4,0.5,1772000000
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (7001),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Adler, Zoë",11,00101,za,A,9.00,90
"Li, Bo",12,00102,bli,A,,
"O'Neil, Cy",13,00103,cy,A,,
"Roy, Di",14,00104,di,A,,
"Student, Test",99,,abc,A,,
"""
WORKSHEET = """Identifier,Full name,Status,Grade,Maximum Grade
Participant 11,Zoë Adler,Submitted,,100.00
Participant 12,Bo Li,Submitted,,100.00
"""
BY_ID_LOGIN_AND_NAME = {
    "a.json": ("101", "", "10"),
    "b.json": ("BLI", "", "3"),
    "c.json": ("", "o'neil cy", "10"),
    "x.json": ("999", "Nobody", "10"),
}


def filled(tmp_path, roster, files, *options):
    for file, (student, name, answer) in files.items():
        sitting = Sitting(week(2), student)
        sitting.check(sitting.steps[0], [answer])
        sitting.hand_in(tmp_path / "in" / file, name=name)
    (tmp_path / "roster.csv").write_bytes(roster if isinstance(roster, bytes) else roster.encode())
    paths = [
        str(tmp_path / "in"),
        str(tmp_path / "out.csv"),
        "--roster",
        str(tmp_path / "roster.csv"),
    ]
    main(["grade", *paths, "--lesson", write(tmp_path / "set.json", week(2)), *options])
    return (tmp_path / "out.csv").read_text("utf-8-sig")


def cells(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


@pytest.mark.parametrize(
    ("delimiter", "encoding", "above"),
    [
        (",", "utf-8", ""),
        (";", "cp1252", ""),
        ("\t", "utf-16", ""),
        (",", "utf-8-sig", "Marks\n\n"),
    ],
)
def test_moodles_export_gets_the_totals_under_its_assignment(
    delimiter, encoding, above, tmp_path, capsys
):
    text = above + MOODLE.replace(",", delimiter)
    out = filled(tmp_path, text.encode(encoding), BY_ID_LOGIN_AND_NAME)
    expected = cells(text, delimiter)
    for row, total in zip(expected[-4:], ["1", "0", "1", "0.5"], strict=True):
        row[5] = total
    assert cells(out, delimiter) == expected
    said = capsys.readouterr().out
    assert "Missing, and left as it was: Di, Roy" in said and said.count("Missing") == 1
    assert "999, Nobody, x.json, with 1 right" in said and said.count("Unknown") == 1
    assert len(rows_of(tmp_path / "out-tasks.csv")) == 4


def test_canvas_gets_a_new_column_with_its_points_possible(tmp_path, capsys):
    files = {"adlerzoe_11_500_hand-in.json": ("oops", "", "10"), "b.json": ("00102", "", "3")}
    added = ["Week 2", "", "1", "1", "0", "", "", ""]
    assert cells(filled(tmp_path, CANVAS, files)) == [
        [*row, cell] for row, cell in zip(cells(CANVAS), added, strict=True)
    ]
    assert capsys.readouterr().out.count("Missing") == 2


def test_a_named_column_and_its_maximum(tmp_path, capsys):
    files = {"b.json": ("bli", "", "10")}
    assert cells(filled(tmp_path, CANVAS, files, "--column", "week 1"))[4][5] == "1"
    assert "add --out-of 10" in capsys.readouterr().out
    assert (
        cells(filled(tmp_path, CANVAS, files, "--column", "Week 1", "--out-of", "10"))[4][5] == "10"
    )
    with pytest.raises(SystemExit, match="No column of the roster is called “Week 9”"):
        filled(tmp_path, CANVAS, files, "--column", "Week 9")


def test_moodles_worksheet_is_matched_by_who_sent_the_file(tmp_path):
    files = {"Participant_12_assignsubmission_file_/h.json": ("", "Zoë Adler", "10")}
    assert [row[3] for row in cells(filled(tmp_path, WORKSHEET, files))] == ["Grade", "", "1"]


def test_a_name_that_two_students_have_gives_neither_the_mark(tmp_path, capsys):
    roster = "Name,Id\nBo Li,1\nBo Li,2\n"
    out = filled(tmp_path, roster, {"b.json": ("", "Bo Li", "10")})
    assert [row[2] for row in cells(out)] == ["Week 2", "", ""]
    assert "Unknown" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("roster", "cause"), [(b"PK\x03\x04", "is a workbook"), ("Name,Id\n", "a row for each student")]
)
def test_a_wrong_roster_is_refused_by_cause(roster, cause, tmp_path):
    with pytest.raises(SystemExit, match=cause):
        filled(tmp_path, roster, {"b.json": ("1", "", "10")})


def test_the_roster_is_never_written_over(tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text(MOODLE, "utf-8")
    with pytest.raises(SystemExit, match="would erase the roster"):
        main(["grade", str(tmp_path), str(roster), "--roster", str(roster)])
