"""Quoted labels, totals, and columns that are no measurements."""

import numpy as np
import pytest

from playground import Scene
from playground._export.sheets import points_csv
from playground._sources.tables import pick, read_table
from tests.sources.tables.test_course_files import INPUTS
from tests.sources.tables.test_forms import workbook

POINTS = [[1.5, 2.5], [2.5, 1.5], [4.5, 5.5], [5.5, 4.5]]


def picked(text, **columns):
    return pick(read_table(text.encode()), **columns)


def lines(pattern, labels="aabb"):
    rows = zip(POINTS, labels, strict=True)
    return "".join(pattern.format(*xy, k, i=i) + "\n" for i, (xy, k) in enumerate(rows))


@pytest.mark.parametrize(
    ("name", "classes"),
    [
        ("single-quoted-labels.csv", ("-1", "1")),
        ("constant-first-columns.csv", ("a", "b")),
        ("flag-as-axis.csv", ("0", "1")),
        ("unnamed-id.csv", ("a", "b")),
    ],
)
def test_the_measurements_and_classes_are_found(name, classes):
    result = pick(read_table((INPUTS / name).read_bytes()))
    assert (result.points.tolist(), result.classes) == (POINTS, classes)


@pytest.mark.parametrize("pattern", ["{},{},'{}'", "{} {} '{}'", "{},{},b'{}'", "'{}';'{}';'{}'"])
def test_single_quotation_marks_come_off(pattern):
    result = picked(pattern.format("u", "v", "kind").replace("b'", "'") + "\n" + lines(pattern))
    assert (result.points.tolist(), result.classes) == (POINTS, ("a", "b"))


def test_an_apostrophe_in_some_names_stays():
    assert picked(lines("{},{},{}", ["'a'", "'a'", "5'", "5'"])).classes == ("5'", "'a'")


@pytest.mark.parametrize(
    "text",
    [
        lines("{},{},{}") + "14,14,Total\n",
        lines("{2},{0},{1}") + "Sum:,14,14\n\nAverage,3.5,3.5\n",
        "id,u,v,class\n" + lines("{i},{},{},{}", "0011") + "GRAND TOTAL,14,14,2\n",
    ],
)
def test_totals_are_left_out_with_a_note(text):
    result = picked(text)
    assert (result.points.tolist(), len(result.classes)) == (POINTS, 2)
    assert "seems to sum up the rows above" in " ".join(result.notes)


def test_a_workbook_loses_its_total_too():
    rows = [[*xy, k] for xy, k in zip(POINTS, "aabb", strict=True)]
    assert pick(read_table(workbook(Data=[*rows, [14, 14, "Total"]]))).classes == ("a", "b")


def test_a_class_called_total_is_kept():
    assert len(picked(lines("{},{},{}", ["part", "total", "part", "total"])).points) == 4
    for classes in (("a", "Total"), ("'a'", "'b'")):
        scene = Scene(lab="fisher", classes=classes, points=np.column_stack([POINTS, [0, 0, 0, 1]]))
        assert set(pick(read_table(points_csv(scene).encode())).classes) == set(classes)


def test_flags_are_axes_where_there_is_nothing_better():
    assert picked("p,q,and\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n").axes == ("p", "q")
    assert picked("on,u,c\n0,1.5,a\n1,2.5,a\n0,4.5,b\n1,3.5,b\n").axes == ("on", "u")
    assert picked("k,on,u,c\n7,0,1.5,a\n7,1,2.5,a\n7,0,4.5,b\n").axes == ("u", "on")
    assert picked("on,u,v,c\n" + lines("1,{},{},{}"), x="v").axes == ("v", "u")


def test_prices_are_not_taken_for_ids():
    assert picked(lines("25{i}000,{},{},{}")).axes[0] == "Column 1"


def test_a_column_that_is_used_twice_is_pointed_out():
    text = "u,v,c\n" + lines("{},{},{}", "0011")
    assert "“u” is on both axes" in " ".join(picked(text, x="u", y="u").notes)
    assert "gives the answer away" in " ".join(picked(text, x="c", y="u", label="c").notes)
    assert not picked(text).notes
