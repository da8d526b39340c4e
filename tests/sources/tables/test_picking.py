"""Guesses, choices, labels and the notes that explain them."""

import numpy as np
import pytest
from sklearn import datasets
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from playground._labs.kit.training import one_in_four
from playground._limits import SceneError
from playground._paths import DATASETS
from playground._sources.tables import pick, read_table


def table(text):
    return read_table(text.replace("/", "\n").encode())


def shipped(name):
    return read_table((DATASETS / f"{name}.csv").read_bytes())


@pytest.mark.parametrize(
    ("text", "guess", "obvious"),
    [
        ("a,b,c/1,2,A/3,4,B", ("a", "b", "c"), True),
        ("c,a,b/A,1,2/B,3,4", ("a", "b", "c"), True),
        ("a,b,c/1,2,0/3,4,1", ("a", "b", "c"), True),
        ("Class,a,b/0,1,2/1,3,4", ("a", "b", "Class"), True),
        ("a,c/1.5,A/3,B", ("a", None, "c"), True),
        ("a,c/1.5,0/3,1", ("a", None, "c"), True),
        ("y,x,c/1,2,A/3,4,B", ("x", "y", "c"), True),
        ("id,a,b,c/1,5,2,0/2,3,4,1", ("a", "b", "c"), True),
        ("a,a,/1,2,A/3,4,B", ("a", "a (2)", "Column 3"), True),
        ("y,x1,x2/0,1,2/1,3,4", ("x1", "x2", "y"), True),
        ("a,b,d,c/.1,.2,.3,A/.3,.4,.5,B", ("a", "b", "c"), False),
        ("a,b/1,2.5/3,4.5", ("a", None, "b"), False),
        ("a,b,d,c/1,2,3,A/3,4,5,B/1,1,1,A", ("a", "b", "c"), False),
        ("who,a,b,c/Al,1,2,0/Bo,3,4,1/Cy,5,6,1", ("a", "b", "c"), False),
        ("ill,student,a,b/no,no,1,2/yes,no,3,4/no,yes,5,6", ("a", "b", "ill"), False),
    ],
)
def test_guess(text, guess, obvious):
    found = table(text)
    assert (found.guess, found.obvious) == (guess, obvious)


def test_columns_and_preview():
    found = table("a,b,c" + "/1.50,2,A" * 9)
    assert (found.columns, found.numeric) == (("a", "b", "c"), ("a", "b"))
    assert found.preview == (("1.50", "2", "A"),) * 5


@pytest.mark.parametrize(
    ("choice", "points", "classes"),
    [
        ({"x": " BODY  mass", "y": "a"}, [[5, 1], [6, 2]], ("0", "1")),
        ({"y": "a"}, [[3, 1], [4, 2]], ("0", "1")),
        ({"x": "b", "y": ""}, [[3, 0], [4, 0]], ("0", "1")),
        ({"label": "A"}, [[3, 5], [4, 6]], ("1", "2")),
        ({"x": "k", "y": "a"}, [[0, 1], [1, 2]], ("5", "6")),
    ],
)
def test_omitted_columns_are_guessed_around_the_named_ones(choice, points, classes):
    result = pick(table("a,b,Body mass,k/1,3,5,0/2,4,6,1"), **choice)
    assert (result.points.tolist(), result.classes) == (points, classes)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"x": "z"}, "called “z”. Choose from “ab”, “AB”, “c”"),
        ({"x": "Ab"}, "fits several"),
        ({"x": "c", "label": "ab"}, "“c” holds text"),
    ],
)
def test_bad_choice_is_explained(choice, message):
    with pytest.raises(SceneError, match=message):
        pick(table("ab,AB,c/1,2,A"), **choice)


def test_only_rows_lacking_a_chosen_column_are_left_out():
    found = table("x,y,z,class/1,2,,A/NA,3,1,A//4,oops,1,B/5,6,1,/7,8,NA,NA/9,1,1,None")
    result = pick(found)
    assert result.points.tolist() == [[1, 2], [7, 8], [9, 1]]
    assert result.classes == ("A", "NA", "None")
    assert result.notes == (
        "Left out 3 of 6 rows: “x” has no number on line 3 (“NA”); "
        "“y” has no number on line 5 (“oops”); “class” has no label on line 6.",
        "“NA” is kept as a class (1 row), not taken for a missing value.",
        "“None” is kept as a class (1 row), not taken for a missing value.",
    )


def test_classes_are_text_in_natural_order():
    names = ["-2", "-1", "01", "1", "9", "10", "A", "a", "g2", "g10"]
    result = pick(table("x,y,class" + "".join(f"/1,2,{name}" for name in reversed(names))))
    assert list(result.classes) == names
    assert [note.split(" are")[0] for note in result.notes] == ["“01” and “1”", "“A” and “a”"]


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer"])
def test_shipped_table_holds_the_published_values(name):
    source, found = getattr(datasets, f"load_{name}")(), shipped(name)
    assert np.array_equal(np.column_stack([c.values for c in found.data[:-1]]), source.data)
    result = pick(found)
    assert len(set(zip(result.labels, source.target, strict=True))) == len(source.target_names)
    assert not result.notes


def test_shipped_penguins():
    result = pick(shipped("penguins"))
    assert result.classes == ("Adelie", "Chinstrap", "Gentoo")
    assert np.bincount(result.labels).tolist() == [151, 68, 123]


def agreement(a, b):
    return abs(np.corrcoef(a, b)[0, 1])


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_projection_agrees_with_scikit_learn(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    fitted = ~one_in_four(y)
    expected = LinearDiscriminantAnalysis().fit(X[fitted], y[fitted]).transform(X)
    result = pick(shipped(name), project=True)
    for axis in (0, 1):
        assert agreement(result.points[:, axis], expected[:, axis]) == pytest.approx(1)


def test_two_classes_get_the_principal_direction_of_what_remains():
    X, y = datasets.load_breast_cancer(return_X_y=True)
    fitted = ~one_in_four(y)
    w = LinearDiscriminantAnalysis().fit(X[fitted], y[fitted]).coef_[0]
    rest = X - np.outer(X @ w, w) / (w @ w)
    remainder = PCA(1).fit(rest[fitted]).transform(rest)[:, 0]
    result = pick(shipped("breast_cancer"), project=True)
    assert agreement(result.points[:, 0], X @ w) == pytest.approx(1)
    assert agreement(result.points[:, 1], remainder) == pytest.approx(1)
    assert "principal" in result.axes[1].lower()


@pytest.mark.parametrize(
    "text", ["a,b,c/1,2,A/3,4,A", "a,b,c/1,1,A/-1,-1,A/1,-1,B/-1,1,B", "a,c/1,A/2,B"]
)
def test_projection_without_a_direction_is_refused(text):
    with pytest.raises(SceneError, match="project"):
        pick(table(text), project=True)
