"""A wrong file gets a message that names the cause."""

import io
import zipfile

import pytest
from openpyxl import Workbook
from PIL import Image

from playground._limits import MAX_POINTS, MAX_UPLOAD_BYTES, SceneError
from playground._sources.tables import pick, read_table
from playground._sources.tables.rows import MAX_EXPANDED_BYTES
from tests.sources.tables.test_course_files import INPUTS


def picture(kind):
    Image.new("RGB", (8, 8)).save(out := io.BytesIO(), kind)
    return out.getvalue()


def archive(content):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("content.xml", content)
    return out.getvalue()


def empty_workbook():
    Workbook().save(out := io.BytesIO())
    return out.getvalue()


WRONG = {
    "empty": (lambda: b"", "empty"),
    "blank": (lambda: b" \n,,\n", "empty"),
    "png": (lambda: picture("png"), "not a table"),
    "jpeg": (lambda: picture("jpeg"), "not a table"),
    "prose": (lambda: b"Dear all,\nno data today.", "No column of numbers"),
    "header only": (lambda: b"x,y,label\n", "No column of numbers"),
    "no label": (lambda: b"x\n1\n2\n", "class labels"),
    "other archive": (lambda: archive(b"hello"), "not an .xlsx"),
    "empty workbook": (empty_workbook, "No sheet"),
    "open quote": (lambda: b'x,y,c\n1,2,A\n3,4,"B\n5,6,A\n', "line 3.*never closed"),
    "bare decimal commas": (lambda: b"x,y,c\n1,2,A\n1,5,2,A\n3,4,B", "Line 3 has 4 cells"),
    "no complete row": (lambda: b"x,y,c\n1,,A\n,2,B", "No row has all"),
    "huge number": (lambda: b"x,y,c\n1,1e999,A", "Line 2.*1e999.*limit"),
    "long class name": (lambda: b"x,y,c\n1,2," + b"a" * 81, "80 characters"),
    "classes": (lambda: b"".join(b"1,2,c%d\n" % i for i in range(13)), "13 different.*12"),
    "points": (lambda: b"1,2,A\n" * (MAX_POINTS + 1), "20,001 points.*20,000"),
    "rows": (lambda: b"1,2,A\n" * 50_001, "50,000 rows"),
    "columns": (lambda: b"1," * 4_200 + b"A", "4,096 columns.*only the columns"),
    "cells": (lambda: b"1," * 3_999 + b"A\n" + b"1,A\n" * 2_000, "8,000,000 cells"),
    "a long wide table": (lambda: (b"1," * 799 + b"A\n") * 10_001, "800 columns.*most 2,500 rows"),
    "lfs": (lambda: (INPUTS / "lfs-pointer.csv").read_bytes(), "Git LFS.*git lfs pull"),
    "annex": (lambda: b"/annex/objects/SHA256E-s12--ab.csv\n", "git-annex pointer"),
    "spare cell": (lambda: (INPUTS / "extra-cell.txt").read_bytes(), "Line 2.*Remove the spare"),
    "spare by a comma": (lambda: b"1.5,2.5,a\n1.5,2.5,b,9\n3.5,4.5,b", "Remove the spare"),
    "spaced name": (lambda: b"1 2 Oslo\n3 4 New York\n5 6 Oslo", "Line 2.*quotation marks"),
    "empty cells": (lambda: b"1,2,A\n" + b"," * 8_000_000, "counting empty"),
    "bytes": (lambda: bytes(MAX_UPLOAD_BYTES + 1), "20 MB"),
    "expansion": (lambda: archive(bytes(MAX_EXPANDED_BYTES + 1)), "expands to more than 40 MB"),
}


@pytest.mark.parametrize("case", WRONG)
def test_wrong_file_is_refused_by_cause(case):
    make, message = WRONG[case]
    with pytest.raises(SceneError, match=message):
        pick(read_table(make()))


def test_message_names_the_file():
    with pytest.raises(SceneError, match=r"“marks\.csv”"):
        read_table(b"", "marks.csv")


def test_table_at_the_limits_loads():
    result = pick(read_table(b"".join(b"%d,2,%d\n" % (i, i % 12) for i in range(MAX_POINTS))))
    assert (len(result.points), len(result.classes)) == (MAX_POINTS, 12)
