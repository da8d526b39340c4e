"""The engine by itself, and the routes over it."""

import gzip
import itertools
import json
import subprocess
import sys
import tracemalloc

import pytest

from playground import SceneError, create_app, preset
from playground._engine import operations
from playground._engine.operations import OPERATIONS
from playground._export.lesson import run_cost
from playground._labs import LABS
from playground._render import render
from playground._scene.documents import to_json
from playground._sources.addresses import opening
from playground._web.answers import dumps
from tests.servers import ROOT


def document(scene):
    return json.loads(scene.to_json())


def lesson_of(scene, steps):
    return json.dumps({"version": 1, "steps": [{"scene": document(scene)}] * steps}).encode()


def test_every_lab_and_export_runs_without_dash_flask_scipy_or_orjson():
    code = """
import sys
sys.modules.update(dict.fromkeys(["dash", "flask", "scipy", "orjson", "werkzeug"]))
from playground._engine.operations import OPERATIONS
from playground._labs import LABS
for lab in LABS:
    scene = OPERATIONS["render"].run({"action": {"do": "open", "query": f"lab={lab}"}}, {})["patch"]
    for operation in OPERATIONS.values():
        if operation.takes_json:
            task = {"kind": "number", "ask": ["points"]}
            step = {"scene": scene, "task": task}
            assert operation.run({**step, "step": step}, {})
assert OPERATIONS["open"].run(b"x,y,class\\n1,2,a\\n3,4,b", {})["scene"]
"""
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("lab", LABS)
def test_both_writers_of_json_agree(lab):
    reply = operations.render({"scene": document(opening(lab)), "detail": "run"}, {})
    assert json.loads(dumps(reply)) == json.loads(to_json(reply))


@pytest.mark.parametrize("lab", LABS)
def test_a_run_is_about_as_large_as_the_budget_takes_it_to_be(lab):
    scene = opening(lab)
    size = len(to_json(operations.render({"scene": document(scene), "detail": "run"}, {})).encode())
    assert 0.6 * size < run_cost(scene).size < 2 * size


def test_a_lesson_of_long_runs_is_refused_after_a_few_frames_of_each(monkeypatch):
    made, sound = [], render.Rendering.frame
    monkeypatch.setattr(render.Rendering, "frame", lambda *a: made.append(1) or sound(*a))
    monkeypatch.setattr("playground._export.lesson.thread_time", lambda: 0)
    with pytest.raises(SceneError, match=r"limit of 50 MB: only \d+ of its 50 screens"):
        OPERATIONS["lesson/export"].run(lesson_of(preset("xor"), 50), {})
    assert len(made) <= 3 * 50


def test_a_lesson_of_slow_fits_is_refused_after_a_few_of_them(monkeypatch):
    clock = itertools.count()  # every reading is a second later
    monkeypatch.setattr("playground._export.lesson.thread_time", lambda: next(clock))
    with pytest.raises(SceneError, match=r"about 100 seconds, and an export's limit is 60"):
        OPERATIONS["lesson/export"].run(lesson_of(opening("geometry"), 100), {})
    assert next(clock) < 10


def test_opening_a_lesson_takes_memory_in_step_with_its_file():
    text = lesson_of(preset("blobs", n=5000), 20)
    tracemalloc.start()
    dumps(OPERATIONS["lesson"].run(text, {}))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * len(text)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("export/page.html", json.dumps({"scene": document(preset("blobs"))})),
        ("lesson/export", lesson_of(preset("blobs"), 1)),
    ],
    ids=["scene", "lesson"],
)
def test_an_exported_page_is_sent_compressed(path, body):
    client = create_app().server.test_client()
    plain = client.post(f"/api/{path}", data=body).data
    zipped = client.post(f"/api/{path}", data=body, headers={"Accept-Encoding": "gzip"}).data
    assert gzip.decompress(zipped) == plain and len(zipped) < 0.4 * len(plain)
