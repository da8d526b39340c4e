"""Scenes survive JSON and links unchanged, and a mangled one raises only SceneError."""

import base64
import json
import pickle
import random
import zlib

import pytest

from playground import Scene, SceneError, preset
from playground._labs import LABS

NAMES = ["A", "", " b ", "</script>", "=1+1", "Adélie", "猫", "🐧", "a\nb", '"\\', "NA", "\x00"]
JUNK = [None, True, False, -1, 0, 2, 0.5, 1e308, 10**400, float("nan"), float("inf"), "", "x"]
JUNK += ["\ud800", [], [[]], [1, 2], [[1, 2, 3]], [0, 0, 0, 0], {}, {"x": 1}, {"\ud800": []}]
SMALLEST = {"version": 1, "lab": "perceptron", "classes": ["A", "B"], "points": [[1, 2, 0]]}


def random_document(rng, lab):
    def coordinate():
        return rng.gauss(0, 1) * 10.0 ** rng.choice([-200, -9, 0, 0, 12])

    classes = rng.sample(NAMES, rng.randint(2, 12))
    points = [
        [coordinate(), coordinate(), rng.randrange(len(classes))] for _ in range(rng.randrange(9))
    ]
    optional = {
        "axes": rng.sample(NAMES, 2),
        "knobs": {k.id: rng.choice(k.extremes()) for k in LABS[lab].knobs if k.extremes()},
        "step": rng.randint(-1, 50),
        "window": [-rng.random(), 3.0, 1e6, 2e6],
        "notation": rng.choice(["mixed", "bishop", "dhs"]),
        "pair": sorted(rng.sample(range(len(classes)), 2)),
        "scaling": [rng.random(), -2.0, 0.5, 3.0],
        "camera": {"eye": {axis: rng.random() for axis in "xyz"}},
        "source": {"preset": "blobs", "n": 7, "noise": 0.5, "seed": 3},
    }
    chosen = {name: value for name, value in optional.items() if rng.random() < 0.7}
    return json.loads(json.dumps(SMALLEST | chosen | {"lab": lab})) | {
        "classes": classes,
        "points": points,
    }


def mangled(rng, value):
    """The value with one part, at any depth, dropped or replaced by junk."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(JUNK)
    copy = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del copy[key]
    else:
        copy[key] = mangled(rng, value[key])
    return copy


def is_refused(read, text):
    try:
        scene = read(text)
    except SceneError as error:
        assert 10 < len(str(error).encode()) < 600
        return True
    assert Scene.from_json(scene.to_json()) == scene
    return False


def link_of(data):
    return "#scene=" + base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize("lab", LABS)
def test_random_scenes_round_trip(lab):
    rng = random.Random(1)
    for _ in range(40):
        document = random_document(rng, lab)
        scene = Scene.from_json(json.dumps(document))
        saved = json.loads(scene.to_json())
        assert {name: saved[name] for name in document} == document
        assert Scene.from_json(scene.to_json()) == scene
        assert Scene.from_link(scene.to_link("http://example.org/a/")) == scene
        assert pickle.loads(pickle.dumps(scene)) == scene


@pytest.mark.parametrize("lab", LABS)
def test_mangled_scenes_raise_only_scene_error(lab):
    rng = random.Random(2)
    texts = [json.dumps(mangled(rng, random_document(rng, lab))) for _ in range(400)]
    assert sum(is_refused(Scene.from_json, text) for text in texts) > 200


def test_mangled_text_and_links_raise_only_scene_error():
    rng, scene = random.Random(3), preset("xor")
    for read, text in ((Scene.from_json, scene.to_json()), (Scene.from_link, scene.to_link())):
        for _ in range(300):
            at = rng.randrange(len(text) - 1)
            assert is_refused(read, text[:at])
            is_refused(read, text[:at] + rng.choice('aZ0%=é"[{,\ud800 ') + text[at + 1 :])


def test_saving_writes_every_knob():
    saved = json.loads(Scene.from_json(json.dumps(SMALLEST)).to_json())
    assert saved["knobs"]["rate"] == 1
    assert set(saved["knobs"]) == {k.id for k in LABS["perceptron"].knobs if k.extremes()}


def test_the_largest_scene_fits_through_a_link():
    points = [[-1.2345678901234567e-100, -1.2345678901234567e-100, 11]] * 20_000
    scene = Scene(lab="perceptron", classes=NAMES, points=points)
    assert Scene.from_link(scene.to_link()) == scene


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 3}, "Update the playground"),
        ({"points": [[0, 0, 0]] * 20_001}, "20,000"),
        ({"classes": list("abcdefghijklm")}, "limit is 12"),
        ({"points": [[0, 0, 2]]}, "class index 2"),
        ({"knobs": {"speed": 1}}, 'no knob "speed"'),
        ({"step": False}, "frame number"),
    ],
)
def test_a_refusal_names_its_cause(change, words):
    with pytest.raises(SceneError, match=words):
        Scene.from_link(link_of(json.dumps(SMALLEST | change).encode()))


def test_a_link_may_not_expand_without_bound():
    with pytest.raises(SceneError, match="expands past the limit of 2 MB"):
        Scene.from_link(link_of(b" " * 3_000_000))
