"""Opening files: from Python, from the command line and through the page's route."""

import json

import numpy as np
import pytest
from sklearn import datasets

from playground import SceneError, create_app, load, preset, render
from playground.__main__ import main
from playground._labs import LABS
from playground._sources.addresses import opening

GAPPY = "Length;Mass;Kind\n1,5;30;b\n2,5;;a\n3,5;50;a\n"
WIDE = "a,b,c,kind\n1.5,2,9,u\n2.5,1,7,u\n2,2,8.5,u\n4,5,1,v\n5,7,2.5,v\n6,5,1,v\n"


@pytest.fixture
def file(tmp_path):
    def write(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def post():
    client = create_app().server.test_client()
    return lambda text, **query: client.post("/api/open", data=text, query_string=query)


def test_a_table_keeps_its_names_and_warns_of_rows_left_out(file):
    with pytest.warns(UserWarning, match="Left out 1 of 3 rows") as caught:
        scene = load(file(GAPPY))
    assert caught[0].filename == __file__
    assert (scene.axes, scene.classes) == (("Length", "Mass"), ("a", "b"))
    assert scene.points.tolist() == [[1.5, 30, 1], [3.5, 50, 0]]


def test_columns_are_chosen_by_name(file):
    assert load(str(file(WIDE)), x="C", y="a", label="kind").points[0].tolist() == [9, 1.5, 0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scene_file_opens_as_it_was_saved(file, encoding):
    scene = preset("xor").replace(step=2)
    assert load(file(scene.to_json().encode(encoding), "a.json")) == scene
    assert load(file(scene.to_json(), "no ending")) == scene


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (b"", "a.csv", "empty"),
        (b"", "a.json", "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "a.png", "a.png"),
        (b'{"version": 7}', "a.json", "version 7"),
        ("".join(f"{i},1,c{i}\n" for i in range(13)), "a.csv", "12 classes"),
    ],
)
def test_a_wrong_file_is_refused_by_name(file, content, name, words):
    with pytest.raises(SceneError, match=words):
        load(file(content, name))


def test_other_mistakes_are_scene_errors(file, tmp_path):
    for path in (tmp_path / "missing.csv", tmp_path):
        with pytest.raises(SceneError, match="Cannot open"):
            load(path)
    with pytest.raises(SceneError, match="no columns"):
        load(file(preset("xor").to_json()), x="a")
    with pytest.raises(SceneError, match="20 MB"):
        load(file(b"1,2,a\n" * 3_600_000))


def test_the_command_line_serves_a_file_and_reports_notes(file, monkeypatch, capsys):
    served = []
    monkeypatch.setattr("playground._web.serving.serve", lambda app, *_, **__: served.append(app))
    main([str(file(GAPPY)), "--x", "mass", "--no-browser"])
    scene = json.loads(served[0].layout["config"].data)["scene"]
    assert scene["axes"] == ["Mass", "Length"]
    assert "Left out 1 of 3 rows" in capsys.readouterr().err


def test_the_command_line_exports_and_never_overwrites_its_input(file, tmp_path):
    scene = preset("and")
    source, out = file(scene.to_json(), "and.json"), tmp_path / "out.html"
    main(["export", str(source), str(out)])
    assert out.read_text("utf-8") == render(scene).to_html()
    for paths, words in (
        ((source, source), "would erase"),
        ((source, tmp_path / "no" / "out.html"), "Cannot write"),
        ((tmp_path / "missing.json", out), "Cannot open"),
    ):
        with pytest.raises(SystemExit, match=words):
            main(["export", *map(str, paths)])
    assert load(source) == scene


@pytest.mark.parametrize("lab", LABS)
def test_the_page_opens_a_table_in_its_lab(post, lab):
    into = opening(lab).replace(notation="dhs", points=[]).to_json()
    answer = post(GAPPY, into=into).json
    assert (answer["scene"]["lab"], answer["scene"]["notation"]) == (lab, "dhs")
    assert answer["scene"]["points"] == [[1.5, 30, 1], [3.5, 50, 0]]
    assert "Left out 1 of 3" in answer["notes"][0]


def test_the_page_is_asked_only_when_there_is_a_choice(post):
    assert post(WIDE).json["question"]["guess"] == {"x": "a", "y": "b", "label": "kind"}
    assert post(WIDE, x="c", y="", label="kind").json["scene"]["points"][0] == [9, 0, 0]
    assert "Projected 3" in post(WIDE, label="kind", project="on").json["notes"][0]
    refusal = post(WIDE, x="z", label="kind")
    assert refusal.status_code == 400 and "“z”" in refusal.json["error"]


def test_a_table_keeps_settings_but_not_weights_in_the_old_units(post):
    into = preset("empty").replace(knobs={"rate": 0.5, "start": [1, 2, 3]}).to_json()
    knobs = post(GAPPY, into=into).json["scene"]["knobs"]
    assert (knobs["rate"], knobs["start"]) == (0.5, [])


@pytest.mark.parametrize(
    ("name", "original", "columns"),
    [
        ("iris", datasets.load_iris, [2, 3]),
        ("wine", datasets.load_wine, [0, 6]),
        ("breast-cancer", datasets.load_breast_cancer, [0, 1]),
    ],
)
def test_data_presets_are_the_published_values(name, original, columns):
    points, data = preset(name).points, original()
    np.testing.assert_array_equal(points[:, :2], data.data[:, columns])
    assert len(set(zip(points[:, 2], data.target, strict=True))) == len(data.target_names)


def test_penguins_have_their_counts_and_credit():
    scene = preset("penguins", lab="perceptron")
    assert np.bincount(scene.points[:, 2].astype(int)).tolist() == [151, 68, 123]
    assert "Gorman" in render(scene).to_html()
