"""Files and links from every release. Add to these folders; never change what is in them."""

import csv
import hashlib
import json
from pathlib import Path

import pytest

from playground import Scene, render
from playground.__main__ import main
from playground._exercises.variants import exercise, variant_number
from playground._lessons.format import read_lesson, shipped_lesson
from playground._lessons.identity import fingerprint
from playground._scene.data_sets import shipped_table
from playground._scene.documents import to_json

HERE = Path(__file__).parent
EXPECTED = sorted(HERE.glob("v*/*.expected.json"))
RELEASED = json.loads((HERE / "v2-added/variants.json").read_bytes())


def kept(old, new):
    """Whether everything in the old document is in the new, which may have gained fields."""
    if isinstance(old, dict):
        return all(
            key in new and kept(value, new[key]) for key, value in old.items() if key != "version"
        )
    if isinstance(old, list):
        return len(old) == len(new) and all(map(kept, old, new))
    return old == new


@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_stored_scene_and_its_link_open_whole_with_the_same_numbers(path):
    expected = json.loads(path.read_bytes())
    text = path.with_name(path.name.replace(".expected", "")).read_bytes()
    scene = Scene.from_json(text)
    assert Scene.from_link(expected["link"]) == scene
    document = json.loads(text)
    document.get("table", {}).pop("values", None)  # Another zlib may compress them otherwise.
    assert kept(document, json.loads(scene.to_json()))
    numbers = render(scene).numbers
    assert expected["numbers"]
    assert {name: numbers[name] for name in expected["numbers"]} == pytest.approx(
        expected["numbers"], abs=1e-9
    )


def test_a_stored_scene_of_the_learners_lab_opens_whole_and_plays_the_same():
    """It holds no code, so it has numbers only beside a learner."""
    text = (HERE / "v3-learner/learner.json").read_bytes()
    played = json.loads((HERE / "v3-learner/played.json").read_bytes())
    scene = Scene.from_json(text)
    assert Scene.from_link(played["link"]) == scene
    assert kept(json.loads(text), json.loads(scene.to_json()))
    numbers = render(scene, learner=lambda X, y: (y @ X, y.sum())).numbers
    assert {name: numbers[name] for name in played["numbers"]} == pytest.approx(played["numbers"])


def test_a_stored_table_keeps_its_numbers_and_its_digest():
    def stored(name):
        scene = Scene.from_json((HERE / f"v4-table/{name}.json").read_bytes())
        return scene.table, json.loads((HERE / f"v4-table/{name}.expected.json").read_bytes())

    table, expected = stored("own")
    assert (table.X.tolist(), table.digest) == (expected["rows"], expected["digest"])
    table, expected = stored("shipped")
    assert table.digest == expected["digest"]


def test_the_tables_that_scenes_only_name_never_change():
    released = json.loads((HERE / "v4-table/shipped-digests.json").read_bytes())
    assert {name: shipped_table({"preset": name}).digest for name in released} == released


def test_every_released_lab_has_a_stored_scene():
    released = "geometry perceptron fisher gaussian logistic multiclass lifting basis compare"
    assert {path.name.split(".")[0] for path in EXPECTED} >= set(released.split())


@pytest.mark.parametrize(
    "path", sorted(HERE.glob("v*/lesson.json")), ids=lambda path: path.parent.name
)
def test_a_stored_lesson_opens_whole(path):
    assert kept(json.loads(path.read_bytes()), json.loads(to_json(read_lesson(path.read_bytes()))))


@pytest.mark.parametrize(
    "path", sorted(HERE.glob("v*/*/hand-in.json")), ids=lambda path: "/".join(path.parts[-3:-1])
)
def test_a_stored_hand_in_is_still_right_for_its_students_variants(path, tmp_path):
    """So neither the variants nor the digests of a set and its questions may ever change."""
    lesson = []
    if path.parent.name == "own-set":
        lesson = ["--lesson", str(path.parents[1] / "lesson.json")]
    main(["grade", str(path.parent), str(tmp_path / "marks.csv"), *lesson])
    [row] = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert int(row["total"]) == len(json.loads(path.read_bytes())["answers"])


def test_a_shipped_lesson_keeps_the_fingerprint_that_older_answers_are_kept_under():
    released = RELEASED["fingerprints"]
    assert {name: fingerprint(shipped_lesson(name)) for name in released} == released


@pytest.mark.parametrize("name", RELEASED["variants"])
def test_each_id_keeps_its_numbers_in_each_shipped_exercise(name, share_of):
    [step] = [step for step in shipped_lesson("exercises")["steps"] if step["id"] == name]
    released = RELEASED["variants"][name]
    assert variant_number(step, "ada") == released["ada"]
    for variant, digest in share_of(list(enumerate(released["scenes"].split()))):
        scene = exercise(step, variant).scene
        varied = [scene.points.tolist(), [scene.knobs[k] for k in step["task"]["vary"]["knobs"]]]
        assert hashlib.sha256(json.dumps(varied).encode()).hexdigest().startswith(digest), variant
