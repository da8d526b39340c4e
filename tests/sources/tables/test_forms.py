"""Files as people save them give the same points as a clean one."""

import csv
import io
import random

import pytest
from openpyxl import Workbook

from playground._limits import SceneError
from playground._sources.tables import guard_formula, pick, read_table

CLEAN = "Größe,Mass,Art\n1.5,1200.25,Käfer\n-2.25,3400,Möwe\n3.125,15000.5,Käfer\n"
POINTS = [[1.5, 1200.25], [-2.25, 3400], [3.125, 15000.5]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
ROWS = [
    ["Größe", "Mass", "Art"],
    [*POINTS[0], "Käfer"],
    [*POINTS[1], "Möwe"],
    [*POINTS[2], "Käfer"],
]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def picked(text, **choice):
    return pick(read_table(text.encode() if isinstance(text, str) else text), **choice)


def prefixed(*starts):
    return "".join(f"{start}{line}\n" for start, line in zip(starts, CLEAN.split(), strict=True))


FORMS = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "bars": CLEAN.replace(",", " | "),
    "aligned with spaces": CLEAN.replace(",", "    "),
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "stray spaces": CLEAN.replace(",", " ,  "),
    "padded with tabs": CLEAN.replace(",", ",\t"),
    "title": "Field notes\n\n" + CLEAN,
    "title with a number": "Beetles, 2024\n" + CLEAN,
    "title as wide as the table": "Beetles, gulls, others\n\n" + CLEAN,
    "title with commas over semicolons": "Käfer, Möwen, 2024;;\n;;\n" + GERMAN,
    "separator hint": "sep=;\n" + GERMAN,
    "units row": CLEAN.replace("Art\n", "Art\nmm,g,name\n"),
    "footer": CLEAN + "\nSource: us, them, others, more\n",
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "empty first column": prefixed(*",,,,"),
    "pandas index": prefixed(",", "0,", "1,", "2,"),
    "r row names": prefixed("", "1,", "2,", "3,"),
    "thousands commas": CLEAN.replace("3400", '"3,400"').replace("15000.5", '"15,000.5"'),
    "thousands points": GERMAN.replace("3400", "3.400").replace("15000", "15.000"),
    "thousands spaces": GERMAN.replace("3400", "3\u202f400").replace("15000", "15 000"),
    "other signs": CLEAN.replace("-", "−").replace("3400", "$3400").replace("1.5", "+15E-1"),
    "accounting": CLEAN.replace("-2.25", "(2.25)"),
    "trailing minus": CLEAN.replace("-2.25", "2.25-"),
    "full-width digits": CLEAN.replace("1.5", "１．５"),
    "workbook": workbook(Data=ROWS),
    "workbook with a cover": workbook(Cover=[["Year", 2024]], Data=[["Title"], [], *ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_form_gives_the_clean_points(form):
    result = picked(FORMS[form])
    assert result.points.tolist() == POINTS
    assert result.labels.tolist() == [0, 1, 0]
    assert (result.classes, result.axes) == (("Käfer", "Möwe"), ("Größe", "Mass"))


@pytest.mark.parametrize("title", ["", "Field notes\n"])
@pytest.mark.parametrize("text", [CLEAN, GERMAN])
def test_without_a_header_the_first_row_is_data(title, text):
    result = picked(title + text.split("\n", 1)[1])
    assert result.points.tolist() == POINTS
    assert "No header" in result.notes[0]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("1,2,A", [[1, 2]]),
        ("a,b,c\n1,2,a\n3,4,c", [[1, 2], [3, 4]]),
        ("2019,2020,class\n1,2,0\n3,4,1", [[1, 2], [3, 4]]),
        ("x,y,k\noops,9,0\n1,2,0\n3,4,1", [[1, 2], [3, 4]]),
        (",9,A\n1,2,A\n3,4,B", [[1, 2], [3, 4]]),
        ("x,y,c\n1.234,2.345,A\n3.456,4.567,B", [[1.234, 2.345], [3.456, 4.567]]),
        ("x;y;c\n1,234;2,5;A", [[1.234, 2.5]]),
        ("x;y;c\n1.234;2,5;A", [[1234, 2.5]]),
        ("x\ty\tc\n1.234\t0.125\tA", [[1.234, 0.125]]),
        ("x;y;c\n1.234;1,234;A\n0.5;0,5;B", [[1.234, 1.234], [0.5, 0.5]]),
        (workbook(S=[["x", "y", "c"], [1.234, "2,5", "A"]]), [[1.234, 2.5]]),
    ],
    ids=range(11),
)
def test_small_tables(text, points):
    assert picked(text).points.tolist() == points


@pytest.mark.parametrize("text", ["x;y;c\n7;1;A\n1.234;2;B", 'x,y,c\n7,1,A\n"1,234",2,B'])
def test_number_without_evidence_is_refused_only_when_chosen(text):
    with pytest.raises(SceneError, match=r"Line 3 has “1.234” in “x”.*1\.234 or 1234.*add a 0"):
        picked(text)
    assert picked(text, x="y", y="").points.tolist() == [[1, 0], [2, 0]]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_short_files_decode_exactly(encoding):
    rng = random.Random(0)
    words = "café Größe naïve µm °C Ñandú São “x” €5 ±² Ærø œuf Šárka à É ½ a–b Åland"
    if encoding != "cp1252":
        words += " α x₁ 日本 😀 кот Łódź → ✓"
    for _ in range(150):
        x, name = rng.sample(words.split(), 2)
        text = f"{x},y,c\n" + f"1,2,{name}\n" * rng.choice([1, 5, 40])
        result = picked(text.encode(encoding))
        assert (result.axes[0], result.classes) == (x, (name,))


def test_guarded_names_come_back_as_they_were():
    names = ["=1+1", "-1", "+1", "@home", "'=a", "'tis", 'say "a", b', "<b>"]
    out = io.StringIO()
    rows = [[i, -i, guard_formula(name)] for i, name in enumerate(names)]
    csv.writer(out).writerows([[guard_formula("=x"), guard_formula("-y"), "class"], *rows])
    result = picked(out.getvalue())
    assert not any(row[2].startswith(("=", "+", "-", "@")) for row in rows)
    assert [result.classes[label] for label in result.labels] == names
    assert result.axes == ("=x", "-y")


def test_random_tables_round_trip():
    rng = random.Random(1)
    for _ in range(200):
        delimiter, mark = rng.choice(",;\t"), rng.choice(".,")
        names = rng.choice([["A", "B"], ["0", "1"], ["NA", "big, red"], ["group 1", "a;b"]])
        rows = [
            [f"{rng.gauss(0, 10 ** rng.randint(0, 5)):.{rng.choice([0, 1, 2, 6])}f}" for _ in "xy"]
            + [rng.choice(names)]
            for _ in range(rng.randint(2, 12))
        ]
        out = io.StringIO()
        writer = csv.writer(out, delimiter=delimiter)
        writer.writerows(rng.choice([[], [["u", "v", "w"]], [["Title"], ["u", "v", "w"]]]))
        writer.writerows([x.replace(".", mark), y.replace(".", mark), c] for x, y, c in rows)
        result = picked(out.getvalue())
        assert result.points.tolist() == [[float(x), float(y)] for x, y, _ in rows], out.getvalue()
        assert [result.classes[label] for label in result.labels] == [row[2] for row in rows]


@pytest.mark.parametrize("form", ["clean", "windows", "unicode text", "title", "workbook"])
def test_mangled_files_raise_only_scene_error(form):
    rng = random.Random(2)
    original = FORMS[form].encode() if isinstance(FORMS[form], str) else FORMS[form]
    refused = 0
    for _ in range(200):
        data = bytearray(original)
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.randint(0, 9)] = rng.choices(b',;"\n\r\t .-e019\x00\xff', k=2)
        try:
            result = picked(bytes(data))
        except SceneError:
            refused += 1
        else:
            assert result.points.shape == (len(result.labels), 2)
            assert abs(result.points).max() <= 1e15
    assert refused
