import base64
import json
import pickle
import tracemalloc
import zlib

import numpy as np
import pytest
from sklearn.datasets import load_digits

from playground import Scene, SceneError, preset
from playground._scene.data_sets import shipped_table
from tests.scene.tables import measurements, with_table

SMALL = json.loads(with_table([[1, 2, 3], [4, 5, 6]]).to_json())
KINDS = {
    "pixels": (lambda rng, n: rng.integers(0, 256, n), "uint8"),
    "scaled pixels": (lambda rng, n: rng.integers(0, 256, n) / 255, "uint8"),
    "counts": (lambda rng, n: rng.integers(-300, 300, n), "int16"),
    "decimals": (lambda rng, n: rng.normal(0, 9, n).round(5), "int32"),
    "singles": (lambda rng, n: rng.normal(size=n).astype("f4"), "float32"),
    "large": (lambda rng, n: rng.integers(-(10**15), 10**15, n), "float64"),
    "any size": (lambda rng, n: rng.normal(size=n) * 10.0 ** rng.integers(-320, 14, n), "float64"),
}


def packed(content):
    return base64.b64encode(zlib.compress(content)).decode()


def opened(**changes):
    return Scene.from_json(json.dumps(SMALL | {"table": SMALL["table"] | changes}))


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_comes_back_exactly_from_a_file_a_link_and_a_pickle(kind):
    make, stored_as = KINDS[kind]
    for seed in range(5):
        rng = np.random.default_rng(seed)
        X = make(rng, (rng.integers(10, 60), rng.integers(2, 50)))
        scene = with_table(X)
        assert json.loads(scene.to_json())["table"]["type"] == stored_as
        copies = Scene.from_json(scene.to_json()), Scene.from_link(scene.to_link())
        for copy in (*copies, pickle.loads(pickle.dumps(scene))):
            assert copy == scene and np.array_equal(copy.table.X, X)


def test_one_odd_cell_among_whole_numbers_is_kept():
    for place in range(2, 6):
        X = np.ones((3, 2000))
        X[0, place] = 1 + 2**-40
        assert np.array_equal(Scene.from_json(with_table(X).to_json()).table.X, X)


def test_a_table_of_no_rows_and_a_negative_zero_come_back_equal():
    for scene in with_table(np.empty((0, 3))), with_table([[1, 2, -0.0]]):
        assert Scene.from_json(scene.to_json()) == scene


def test_the_form_is_as_the_manual_says():
    numbers = np.array([150, -2, 300, 4, 5, 6], "<i2").tobytes()
    scene = opened(type="int16", divisor=100, values=packed(numbers[::2] + numbers[1::2]))
    assert scene.table.X.tolist() == [[1.5, -0.02, 3], [0.04, 0.05, 0.06]]


def test_pixels_take_less_than_a_byte_each():
    pixels = load_digits().data
    assert len(json.loads(with_table(pixels).to_json())["table"]["values"]) < 0.7 * pixels.size


def test_only_a_scene_with_a_table_is_version_2():
    scene = measurements(4, 3)
    assert json.loads(scene.to_json())["version"] == 2
    plain = json.loads(scene.replace(table=None).to_json())
    assert plain["version"] == 1 and "table" not in plain
    assert Scene.from_json(json.dumps(plain | {"table": "oak"})).table is None


def test_scenes_differ_by_one_cell_of_their_tables():
    assert with_table([[1, 2, 3]]) == with_table([[1, 2, 3.0]]) != with_table([[1, 2, 4]])
    assert with_table([[1, 2, 3]]) != with_table([[1, 2, 3]]).replace(table=None)


def test_a_table_stays_through_every_change_but_other_points():
    scene = measurements(6, 3)
    changed = scene.replace(lab="logistic", classes=["x", "y", "z"], points=scene.points.tolist())
    assert changed.table is scene.table
    assert scene.replace(points=scene.points[1:]).table is None


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"columns": "abc"}, 'list of "columns"'),
        ({"columns": ["a", None, "c"]}, '"columns" must be'),
        ({"columns": ["a", "b", "c" * 81]}, "80 characters"),
        ({"columns": [], "values": packed(b"")}, "at least one column"),
        ({"columns": ["a"] * 4097}, "limit is 4,096"),
        ({"columns": ["a"] * 1001, "labels": [0] * 2000}, "limit is 2,000,000"),
        ({"labels": [0] * 20_001}, "limit is 20,000"),
        ({"labels": None}, 'list of "labels"'),
        ({"labels": [0, [1]]}, "whole numbers"),
        ({"labels": [0, True]}, "whole numbers"),
        ({"labels": [0, 10**30]}, "class index"),
        ({"labels": [0, -1]}, "class index"),
        ({"labels": [0, 2]}, "class index 2"),
        ({"labels": [0]}, "not the 1 rows of 3"),
        ({"labels": [0, 1, 0]}, "not the 3 rows of 3"),
        ({"side": 2}, "square"),
        ({"side": "2"}, "square"),
        ({"type": "object"}, "uint8, int16"),
        ({"type": []}, "uint8, int16"),
        ({"divisor": 0}, "divisor"),
        ({"values": [1, 2]}, "base64"),
        ({"values": "é!"}, "damaged"),
        ({"values": SMALL["table"]["values"][:-8]}, "damaged"),
        ({"type": "float32", "values": packed(b"\xff" * 24)}, "Row 1, column 1"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_table_is_refused_with_its_cause(change, words):
    with pytest.raises(SceneError, match=words):
        opened(**change)


@pytest.mark.parametrize(
    ("table", "words"),
    [(3, "must name"), ({"digest": "ab"}, "columns"), ({"preset": "xor"}, "no shipped table")],
)
def test_what_is_no_table_is_refused(table, words):
    with pytest.raises(SceneError, match=words):
        Scene.from_json(json.dumps(SMALL | {"table": table}))


def test_values_are_never_unpacked_past_the_size_of_their_table():
    values = packed(bytes(20_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(SceneError, match="not the 2 rows"):
            opened(values=values)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_a_shipped_table_is_named_and_not_held():
    scene = preset("digits", lab="fisher").replace(table={"preset": "digits"})
    assert json.loads(scene.to_json())["table"] == {"preset": "digits"}
    digits, table = load_digits(), Scene.from_link(scene.to_link()).table
    assert np.array_equal(table.X, digits.data) and np.array_equal(table.y, digits.target)
    threes_and_eights = shipped_table({"preset": "digits-3-8"})
    assert np.array_equal(threes_and_eights.X, digits.data[np.isin(digits.target, (3, 8))])


@pytest.mark.slow
def test_the_largest_table_fits_in_a_file_and_says_that_it_is_too_large_for_a_link():
    scene = measurements(20_000, 100)
    assert Scene.from_json(scene.to_json()) == scene
    with pytest.raises(SceneError, match="too large for a link"):
        scene.to_link()
