"""A table with all its columns."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from playground import SceneError
from playground._sources.tables import outline_of, pick_whole, read_table, table_in_memory
from tests.sources.tables.test_course_files import INPUTS


def images(rows, side=28):
    """As MNIST's are: mostly blank, and all but blank at the edges."""
    generator = np.random.default_rng(0)
    pixels = generator.integers(256, size=(rows, side, side))
    pixels *= generator.random(pixels.shape) < 0.3
    pixels[:, [0, -1]] = 0
    pixels[0, [0, -1]] = 9
    return pixels.reshape(rows, -1), generator.integers(10, size=rows)


def csv_of(X, y, *, first=False, header=False, index=False):
    frame = pd.DataFrame(X).add_prefix("pixel")
    frame.insert(0 if first else X.shape[1], "digit", y)
    return frame.to_csv(index=index, header=header).encode()


def labels(picked):
    return [int(picked.classes[k]) for k in picked.table.y]


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("first", [False, True])
def test_images_are_read_wherever_their_label_is(first, header, index):
    X, y = images(40)
    picked = pick_whole(read_table(csv_of(X, y, first=first, header=header, index=index)))
    assert np.array_equal(picked.table.X, X) and labels(picked) == y.tolist()
    assert picked.table.side == 28 and "28 × 28" in picked.notes[-1]
    halves = X.reshape(-1, 28, 2, 14).sum(axis=(1, 3))
    assert np.array_equal(picked.points[:, 0], halves[:, 1] - halves[:, 0])


def test_a_saved_array_may_have_its_label_first():
    X, y = images(40)
    np.save(file := io.BytesIO(), np.column_stack([y, X]).astype(np.uint8))
    assert labels(pick_whole(read_table(file.getvalue()))) == y.tolist()
    table = pick_whole(read_table((INPUTS / "wide-784.csv").read_bytes())).table
    assert (table.X.shape, table.side, table.y.tolist()) == ((6, 784), 28, [0, 0, 0, 1, 1, 1])


def test_only_pixels_make_an_image():
    def side(X, names=None):
        if names:
            X = pd.DataFrame(X, columns=names)
        return pick_whole(table_in_memory(X, np.arange(len(X)) % 2)).table.side

    generator = np.random.default_rng(0)
    assert not any(side(generator.integers(1, 6, size=(9, n))) for n in (4, 9, 16, 25, 65))
    assert side(generator.normal(size=(9, 100))) is None
    digits = datasets.load_digits().data[:20]
    assert side(digits) == side(digits / 16) == side(digits > 8) == 8
    assert side(digits, [f"{a}{b}" for a in "abcdefgh" for b in "abcdefgh"]) is None
    assert side(generator.normal(size=(9, 5, 5))) == 5


def test_text_ids_and_gaps_are_left_out_and_said():
    text = (
        ",Sample ID,a,b,island,rare,c,species\n"
        "0,11,1.5,2,north,,7,u\n1,12,2.5,NA,south,,7,u\n2,13,3.5,4,north,1.5,7,v\n"
        "3,14,4.5,5,south,,7,v\n4,15,5.5,6,south,,7,\n"
    )
    picked = pick_whole(read_table(text.encode()))
    assert picked.table.columns == ("a", "b", "c")
    assert picked.table.X.tolist() == [[1.5, 2, 7], [3.5, 4, 7], [4.5, 5, 7]]
    assert picked.points.tolist() == picked.table.X[:, :2].tolist()
    notes = " ".join(picked.notes)
    for said in ("“Column 1” seems", "“Sample ID” seems", "text: “island”", "rows: “rare”"):
        assert notes.count(said) == 1
    assert "Left out 2 of 5 rows" in notes


def test_a_sample_is_seeded_said_and_blind_to_the_labels():
    X = np.random.default_rng(0).normal(size=(9_298, 257))
    y = np.sort(np.arange(len(X)) % 10)
    X[:, 0] = np.arange(len(X)) + 0.5
    table = table_in_memory(X, y)
    picked, other = pick_whole(table), pick_whole(table_in_memory(X, y[::-1]))
    rows = picked.table.X[:, 0].astype(int)
    assert len(set(rows)) == outline_of(table).rows == 2_000_000 // 257
    assert np.array_equal(picked.table.X, X[rows]) and labels(picked) == y[rows].tolist()
    assert np.array_equal(other.table.X, picked.table.X)
    assert np.bincount(y[rows]) == pytest.approx(np.full(10, len(rows) / 10), rel=0.05)
    assert "random sample of 7,782 of the 9,298 rows" in " ".join(picked.notes)


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "side"), [(2_551, 28), (488, 64)])
def test_a_table_at_the_limits_is_kept_whole(rows, side):
    X, y = images(rows, side)
    picked = pick_whole(read_table(csv_of(X, y, first=True, header=True, index=True)))
    assert np.array_equal(picked.table.X, X) and "sample" not in " ".join(picked.notes)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.ones((4, 4_097)), [0, 1, 0, 1], "4,097 columns; the limit is 4,096"),
        (np.broadcast_to(1, (70_000, 784)), np.zeros(70_000), "784 columns, keep at most 2,551"),
        (np.ones((4, 3)), [0, 1], r"4 rows.*shape \(2,\)"),
        (np.ones((2, 3)), np.eye(2), "one label for each row"),
        (np.ones((2, 3)), [None, None], "Every label is missing"),
        (np.ones((2, 3, 4)), [0, 1], "square image"),
        (np.ones((0, 3)), [], "empty"),
        ([[1, 2, np.inf], [3, 4, -np.inf]], [0, 1], "beyond the limit"),
    ],
)
def test_what_cannot_be_kept_is_refused_by_cause(X, y, message):
    with pytest.raises(SceneError, match=message):
        pick_whole(table_in_memory(X, y))
