import io
import json
import random
import shutil
import sys
import zipfile

import pytest

from playground import preset
from playground._exercises.variants import exercise, variant_number
from tests.exercises.by_hand import SOLVERS, Given
from tests.exercises.classroom import (
    STEPS,
    Sitting,
    as_given,
    by_hand,
    copied,
    graded,
    set_of,
    week,
    write,
)


def solved(name, student):
    step = STEPS[name]
    scene = exercise(step, variant_number(step, student)).scene
    return {"answer": as_given(step["task"], SOLVERS[name](Given(scene))[0])}


def older_hand_in(path, student, answers, **fields):
    write(
        path, {"version": 1, "student": student, "lesson": "exercises", "answers": answers} | fields
    )


def week_2(student, answer):
    sitting = Sitting(week(2), student)
    sitting.check(sitting.steps[0], [answer])
    return sitting


def test_marks_come_from_the_raw_answers_and_bad_files_stop_nothing(tmp_path, capsys):
    folder = tmp_path / "in"
    own = {name: solved(name, "ada") for name in ("update", "side", "wrong", "widest", "cycle")}
    older_hand_in(folder / "ada.json", "Ada", own, name="Zoë")
    claimed = {"update": own["update"], "score": {"answer": ["999"], "right": True}}
    claimed |= {"loss": solved("loss", "bo") | {"gave_up": True}, "wrong": {"answer": {"a": 1}}}
    older_hand_in(folder / "bo.json", "bo", claimed | {"map": 3}, name="=cmd|x")
    older_hand_in(folder / "again" / "ada.json", " ADA", {})
    older_hand_in(folder / "other.json", "cy", {}, lesson="learn-line", title="Draw a line")
    (folder / "cut.json").write_text('{"version": 1, "answ')
    (folder / "essay.pdf").write_bytes(b"%PDF\xff\x00")
    (folder / "scene.json").write_text(preset("and").to_json())

    rows, said = graded(folder), capsys.readouterr().out
    assert list(rows) == ["ada.json", "bo.json"] and set(STEPS) < set(rows["ada.json"])
    assert (rows["ada.json"]["name"], rows["ada.json"]["total"]) == ("Zoë", "5")
    marks = [rows["bo.json"][name] for name in ("update", "score", "loss", "wrong", "map", "axis")]
    assert marks == ["0", "0", "0", "0", "0", ""] and rows["bo.json"]["name"] == "'=cmd|x"
    for file in ("again/ada.json", "other.json", "cut.json", "essay.pdf", "scene.json"):
        assert f"Left out {file}" in said
    assert "Marked 2 of 2" in said
    assert "Make the next update [update]" in (tmp_path / "marks.csv").read_text("utf-8-sig")


def test_a_shipped_sets_fingerprint_is_checked(tmp_path):
    answers = {"score": {"answer": ["999"]}}
    older_hand_in(tmp_path / "in" / "ada.json", "ada", answers, fingerprint="0123456789abcdef")
    assert graded(tmp_path / "in")["ada.json"]["score"] == "changed"


def test_a_set_of_ones_own_needs_its_file(tmp_path):
    week_2("ada", "10").hand_in(tmp_path / "in" / "ada.json")
    with pytest.raises(SystemExit, match="--lesson"):
        graded(tmp_path / "in")


def test_the_latest_hand_in_counts(tmp_path):
    folder = tmp_path / "in"
    week_2("s1", "1").hand_in(folder / "a.json", saved="2026-03-01T10:00:00Z")
    week_2("s1", "10").hand_in(folder / "b.json", saved="2026-03-01T09:30:00-02:00")
    week_2("s1", "2").hand_in(folder / "c.json", saved="2026-03-01T11:00:00Z")
    [row] = graded(folder, week(2)).values()
    assert (row["file"], row["total"], row["saved"]) == ("b.json", "1", "2026-03-01 11:30 UTC")
    week_2("s1", "3").hand_in(folder / "d.json", saved="2026-03-02T00:00:00Z")
    assert graded(folder, week(2))["d.json"]["notes"] == "An earlier file has 1 right."


def test_of_undated_hand_ins_the_last_download_counts(tmp_path):
    for copy in ("", " (1)", " (2)", " (10)"):
        older_hand_in(tmp_path / "in" / f"hand-in-s1{copy}.json", "s1", {})
    assert list(graded(tmp_path / "in")) == ["hand-in-s1 (10).json"]


def test_two_students_with_one_name_are_two_rows(tmp_path):
    for folder, answer in (("first", "10"), ("second", "3")):
        week_2("", answer).hand_in(tmp_path / "in" / folder / "hand-in-Li.json", name="Li")
    assert [row["total"] for row in graded(tmp_path / "in", week(2)).values()] == ["1", "0"]


@pytest.mark.parametrize(
    "pattern",
    [
        "{name}_{number}_assignsubmission_file_/hand-in.json",
        "{name}_{number}_assignsubmission_file/hand-in.json",
        "{name}_{number}_assignsubmission_file_hand-in.json",
        "{name}_LATE_{number}_9001_hand-in-1.json",
    ],
)
def test_a_course_systems_zip_is_read_as_it_comes(pattern, tmp_path, capsys):
    for name, number, answer in (("Łucja Nowak", 11, "10"), ("Bo Li", 12, "3")):
        file = pattern.format(name=name, number=number)
        week_2("same", answer).hand_in(tmp_path / "in" / file)
    archive = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "in")
    with zipfile.ZipFile(archive, "a", zipfile.ZIP_DEFLATED) as more:
        more.writestr("__MACOSX/._hand-in.json", b"\0\5")
        more.writestr("huge.json", b" " * 3_000_000)
    rows, said = graded(tmp_path / "all.zip", week(2)).values(), capsys.readouterr().out
    assert [(row["name"], row["total"]) for row in rows] == [("Bo Li", "0"), ("Łucja Nowak", "1")]
    assert "2 students gave the id “same”" in said and "huge.json: It is far too large" in said
    assert "MACOSX" not in said


def test_what_is_no_folder_or_zip_is_named(tmp_path):
    (tmp_path / "cut.zip").write_bytes(b"PK\x03\x04")
    for name, cause in (("cut.zip", "neither a folder nor a whole zip"), ("none", "Cannot read")):
        with pytest.raises(SystemExit, match=cause):
            graded(tmp_path / name, week(2))


def test_a_terminal_that_lacks_a_letter_stops_nothing(tmp_path, monkeypatch):
    week_2("ada", "10").hand_in(tmp_path / "in" / "ada.json")
    (tmp_path / "in" / "Łukasz.pdf").write_bytes(b"%PDF")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert graded(tmp_path / "in", week(2))["ada.json"]["total"] == "1"
    assert b"Left out ?ukasz.pdf" in sys.stdout.buffer.getvalue()


def test_the_summary_counts_tries_first_times_and_slips(tmp_path, capsys):
    lesson = set_of(copied("side"), copied("score"), copied("loss"))
    ways = {"a": "right", "b": "slip slip right", "c": "slip", "d": "sign right", "e": ""}
    for student, way in ways.items():
        sitting = Sitting(lesson, student)
        side, score, _ = sitting.steps
        sitting.check(side, by_hand("side", side)[0])
        right, slip = by_hand("score", score)
        for name in way.split():
            sitting.check(score, {"right": right, "slip": slip, "sign": [f"-({right[0]})"]}[name])
        sitting.hand_in(tmp_path / "in" / f"{student}.json")
    graded(tmp_path / "in", lesson)
    assert capsys.readouterr().out.splitlines()[1:] == [
        "5 students. The tasks that were tried, the hardest first:",
        "  Score a place [score]: 4 tried, 3 right, 1 right first time",
        "      2 made the slip: You left out the bias w₀.",
        "      1 made the slip: Check the sign.",
        "  Which side? [side]: 5 tried, 5 right, 5 right first time",
        "Nobody tried: The loss before learning [loss]",
    ]


def test_a_mangled_hand_in_is_marked_or_left_out(tmp_path, capsys):
    rng = random.Random(0)
    junk = [None, 3, -1.5, float("nan"), "", "\ud800", [], [[]], {}, {"points": [[1]]}, True]
    week_2("ada", "10").hand_in(tmp_path / "whole.json")
    for i in range(200):
        document = json.loads((tmp_path / "whole.json").read_bytes()) | {"student": f"s{i}"}
        part = rng.choice([document, document["answers"][0]])
        part[rng.choice([*part, "older_id"])] = rng.choice(junk)
        write(tmp_path / "in" / f"{i}.json", document)
    rows = graded(tmp_path / "in", week(2))
    assert 40 < len(rows) == 200 - capsys.readouterr().out.count("Left out") < 160
