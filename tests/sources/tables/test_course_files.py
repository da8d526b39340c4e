"""Files as NumPy, pandas, SciPy, R, Octave and Weka write them."""

import gzip
import io
import pickle
import sys
import warnings
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from playground import Scene, SceneError, load
from playground._engine.operations import open_file
from playground._export.sheets import points_csv
from playground._scene import from_document
from tests.sources.tables.test_forms import workbook

INPUTS = Path(__file__).parents[2] / "inputs"
# By file: its axes, its classes, how many points it has, and the first of them.
RIGHT = {
    "savetxt-signs.txt": (("Column 1", "Column 2"), ("-1", "1"), 6, [0, 1, 0]),
    "savetxt-header.txt": (("x", "y"), ("0", "1"), 6, [1.5, 20.25, 0]),
    "pandas-numbered-header.csv": (("0", "1"), ("0", "1"), 6, [1.5, 20.25, 0]),
    "unsorted-id.csv": (("Age", "Salary"), ("0", "1"), 6, [21, 18000, 0]),
    "shuffled-index.csv": (("length", "x₂"), ("a", "b"), 6, [5.5, 0, 1]),
    "underscored-axes.csv": (("x_1", "x_2"), ("0", "1"), 4, [1.5, 2.5, 0]),
    "last-column-binary.csv": (("pressure", "dose"), ("0", "1"), 4, [120, 1.5, 0]),
    "label-first.csv": (("hours", "score"), ("0", "1"), 6, [1.5, 20, 0]),
    "three-classes.arff": (("length", "mass"), ("a", "b", "c"), 6, [1.5, 20, 0]),
    "libsvm.txt": (("Feature 1", "Feature 2"), ("-1", "+1"), 4, [0.5, 1.5, 1]),
    "r-row-names.txt": (("length", "mass"), ("a", "b"), 6, [1.5, 20.25, 0]),
    "octave.txt": (("Column 1", "Column 2"), ("0", "1"), 6, [1.5, 20.25, 0]),
    "double-tab.txt": (("Column 1", "Column 2"), ("1", "2"), 5, [1.5, 20.25, 0]),
    "units-in-cells.csv": (("Mass", "x₂"), ("a", "b"), 4, [3750, 0, 0]),
    "point-on-the-edge.csv": (("x", "y"), ("7", "30"), 6, [0, 0, 0]),
}


def loaded(source, **options):
    with warnings.catch_warnings(record=True, action="always") as caught:
        return load(source, **options), " ".join(str(warning.message) for warning in caught)


def on_the_page(data, **options):
    """With the dialog's own guess, if it asks."""
    reply = open_file(data, options)
    if question := reply.get("question"):
        guess = question["guess"]
        reply = open_file(data, options | guess | {"y": guess["y"] or ""})
    return from_document(reply["scene"])


@pytest.mark.parametrize("name", RIGHT)
def test_a_course_file_gives_its_right_answer(name):
    scene, _ = loaded(INPUTS / name)
    assert (scene.axes, scene.classes, len(scene.points), scene.points[0].tolist()) == RIGHT[name]
    assert scene.window.holds(scene.points[:, :2], inset=0.03)
    assert on_the_page((INPUTS / name).read_bytes()) == scene


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("unsorted-id.csv", "“User ID” seems only to identify"),
        ("last-column-binary.csv", "Guessed x=“pressure”, y=“dose”, label=“ill”"),
        ("label-first.csv", "label=“passed”"),
        ("units-in-cells.csv", "line 2 has “39.1 mm”"),
    ],
)
def test_a_guess_is_said(name, words):
    assert words in loaded(INPUTS / name)[1]


def test_nothing_is_said_where_there_was_no_choice():
    assert loaded(INPUTS / "savetxt-header.txt")[1] == ""
    assert loaded(INPUTS / "label-first.csv", x="hours", y="score", label="passed")[1] == ""


def frame(X, y):
    return pd.DataFrame({"u": X[:, 0], "v": X[:, 1], "kind": y}, index=np.arange(len(y))[::-1] * 3)


def whole(X, y):
    return np.column_stack([X, y])


WRITERS = {
    "savetxt": lambda f, X, y: np.savetxt(f, whole(X, y)),
    "savetxt, tabs": lambda f, X, y: np.savetxt(f, whole(X, y), delimiter="\t", footer="end"),
    "savetxt, header": lambda f, X, y: np.savetxt(f, whole(X, y), header="run 2\nu,v,kind"),
    "savetxt, commas": lambda f, X, y: np.savetxt(f, whole(X, y), "%.3f", ",", header="u,v,kind"),
    "savetxt, percent": lambda f, X, y: np.savetxt(
        f, whole(X, y), "%16.7e", header="u v t", comments="% "
    ),
    "to_csv": lambda f, X, y: frame(X, y).to_csv(f),
    "to_csv, unnamed": lambda f, X, y: pd.DataFrame(whole(X, y)).to_csv(f),
    "to_csv, numbered": lambda f, X, y: pd.DataFrame(whole(X, y)).to_csv(f, index=False),
    "to_csv, no header": lambda f, X, y: pd.DataFrame(whole(X, y)).to_csv(f, header=False),
    "to_csv, as R": lambda f, X, y: frame(X, y).to_csv(f, sep=" ", index_label=False),
    "to_string": lambda f, X, y: f.write(frame(X, y).to_string().encode()),
    "to_excel": lambda f, X, y: frame(X, y).to_excel(f),
    "save": lambda f, X, y: np.save(f, whole(X, y)),
    "save, records": lambda f, X, y: np.save(f, frame(X, y).to_records(index=False)),
    "savez": lambda f, X, y: np.savez(f, y=y, X=X),
    "savez, two sets": lambda f, X, y: np.savez_compressed(f, Xt=X[:5], yt=y[:5], X=X, y=y, k=3),
    "savez, positional": lambda f, X, y: np.savez(f, X, y),
    "savemat": lambda f, X, y: savemat(f, {"X": X, "y": y, "note": "mine"}),
    "savemat, across": lambda f, X, y: savemat(f, {"P": X.T, "T": y}, do_compression=True),
    "savemat, struct": lambda f, X, y: savemat(f, {"set": {"X": sparse.csc_matrix(X), "y": y}}),
    "savemat, one matrix": lambda f, X, y: savemat(f, {"data": whole(X, y)}, format="4"),
    "svmlight": lambda f, X, y: dump_svmlight_file(X, y, f, comment="mine"),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_what_the_real_call_writes_is_read_back_equal(writer, tmp_path):
    rng = np.random.default_rng(0)
    for classes in ([-1, 1], [0, 1], [1, 2, 10]):
        X = (rng.normal(size=(24, 2)) * 10.0 ** rng.integers(0, 4)).round(3)
        X[3, 1], index = 0, rng.permutation(24) % len(classes)
        path = tmp_path / ("data.mat" if "savemat" in writer else "data")
        with path.open("wb") as file:
            WRITERS[writer](file, X, np.array(classes)[index])
        scene, _ = loaded(path)
        assert scene.points == pytest.approx(whole(X, index), rel=1e-12)
        assert scene.classes == tuple(map(str, classes))


def test_a_frame_or_an_array_loads_as_its_file_would():
    table = pd.DataFrame(
        {"id": [7, 3, 5], 0: [1.5, None, 3], "m": [4, 5, 6], "kind": ["b", "a", "a"]}
    )
    scene, said = loaded(table.astype({"m": "Int64", "kind": "category"}), y=0)
    assert (scene.axes, scene.classes) == (("m", "0"), ("a", "b")) and "Left out 1 of 3" in said
    assert scene.points.tolist() == [[4, 1.5, 1], [6, 3, 0]]
    rows = [[0, 5, 1], [0, 6, 2], [1, 7, 3], [1, 8, 4]]
    assert loaded(np.array(rows))[0].classes == loaded(rows)[0].classes == ("1", "2", "3", "4")
    for wrong in (np.arange(4), None, np.zeros((2, 2, 2))):
        with pytest.raises(SceneError, match="label last"):
            load(wrong)


@pytest.mark.parametrize("axes", [("class", "y"), ("y", "x"), ("id", "label")])
def test_our_own_points_come_back_whatever_the_axes_are_called(axes):
    points = [[1, 0, 0], [2, 1, 1], [3, 0, 1], [4, 1, 0]]
    scene = Scene(lab="perceptron", classes=("A", "B"), points=points, axes=axes)
    assert on_the_page(points_csv(scene).encode()) == scene


def test_a_workbook_offers_its_sheets_and_the_dialog_gets_a_sketch(tmp_path):
    book = workbook(
        Cover=[["Hello"]], Old=[[1, 2, "a"], [3, 6, "b"]], New=[[5, 6, "c"], [7, 8, "d"]]
    )
    question = open_file(book, {})["question"]
    assert (question["sheet"], question["sheets"]) == ("Old", ("Cover", "Old", "New"))
    assert question["places"]["Column 2"] == [100 * k for k in question["classes"]["Column 3"]]
    (tmp_path / "book.xlsx").write_bytes(book)
    assert on_the_page(book, sheet="New") == loaded(tmp_path / "book.xlsx", sheet="new")[0]
    assert on_the_page(book, sheet="New").classes == ("c", "d")


def written(write, *arguments, **options):
    write(file := io.BytesIO(), *arguments, **options)
    return file.getvalue()


def test_a_workbook_of_many_styles_opens_without_reading_them():
    with zipfile.ZipFile(io.BytesIO(workbook(Data=[[1, 2, "a"]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace(
        b"</cellXfs>", b"<xf/>" * 200_000 + b"</cellXfs>"
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as book:
        for name, content in parts.items():
            book.writestr(name, content)
    assert "too many styles" in open_file(file.getvalue(), {})["notes"][0]


HUGE = written(np.save, np.zeros((2, 3))).replace(
    b"(2, 3), }" + b" " * 16, b"(2, 30000000000000000), }"
)
REFUSED = {
    "pickle": (lambda: pickle.dumps([1]), "a pickle.*read_pickle"),
    "objects": (lambda: written(np.savez, X=np.array([[{}, 1]] * 2)), "unpickling"),
    "a huge shape": (lambda: HUGE, "expands to more than 40 MB"),
    "a packed .mat": (
        lambda: written(savemat, {"X": np.zeros(6_000_000)}, do_compression=True),
        "40 MB",
    ),
    # Its numbers have a type that does not exist, on which SciPy's reader crashes.
    "a damaged .mat": (
        lambda: written(savemat, {"X": np.eye(3)}).replace(b"\t\0\0\0H", b"\xee\0\0\0H"),
        "damaged",
    ),
    "no label": (lambda: written(np.savez, a=np.ones(3), b=np.ones(4)), r"“a” \(3,\)"),
    "gzip": (lambda: gzip.compress(b"1,2,a"), "compressed.*readRDS"),
    "stata": (lambda: written(pd.DataFrame({"a": [1]}).to_stata), "Stata.*read_stata"),
    "records": (lambda: b'[{"a": 1}]', "JSON records"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls workbook.*Save As"),
    "new .mat": (lambda: b"MATLAB 7.3 MAT-file", "7.3.*-v7"),
    "arff strings": (lambda: b"@relation r\n@attribute a string\n@data\nx\n", "string attribute"),
    "libsvm": (lambda: b"1 1:2 2:3\n0 1:2 oops\n", "Line 2 has “oops”"),
    "a spare tab": (lambda: b"x\ty\tc\n1\t2\ta\n1\t2\t3\tb\n3\t4\tb\n", "Remove the spare cell"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_another_format_is_refused_by_name_with_its_remedy(case):
    make, words = REFUSED[case]
    with pytest.raises(SceneError, match=words):
        open_file(make(), {"name": "data.json" if case == "records" else "data"})


def test_without_scipy_its_formats_are_refused_and_say_why(monkeypatch):
    files = [(INPUTS / "three-classes.arff").read_bytes(), written(savemat, {"X": np.eye(3)})]
    monkeypatch.setitem(sys.modules, "scipy.io", None)
    for data in files:
        with pytest.raises(SceneError, match="This site has no reader"):
            open_file(data, {})


@pytest.mark.parametrize("writer", ["save", "savez", "svmlight", "savetxt, header"])
def test_a_mangled_file_raises_only_scene_error(writer):
    rng, refused = np.random.default_rng(1), 0
    original = written(WRITERS[writer], np.arange(12.0).reshape(6, 2), np.arange(6) % 2)
    for _ in range(150):
        data = bytearray(
            original[: rng.integers(len(original))] if rng.random() < 0.2 else original
        )
        for at in rng.integers(len(data) or 1, size=3 * bool(data)):
            data[at] = rng.integers(256)
        try:
            on_the_page(bytes(data))
        except SceneError:
            refused += 1
    assert refused
