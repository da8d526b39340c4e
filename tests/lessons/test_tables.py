import json

import pytest

from playground import Scene, SceneError
from playground._lessons.format import read_lesson
from playground._scene.documents import to_json
from tests.scene.tables import measurements, with_table


def lesson_of(scene, steps=1):
    scenes = {"wide": json.loads(scene.to_json())}
    return json.dumps({"version": 3, "scenes": scenes, "steps": [{"scene": "wide"}] * steps})


def test_a_lesson_keeps_a_scenes_table():
    scene = measurements(20, 30)
    [step] = read_lesson(to_json(read_lesson(lesson_of(scene))))["steps"]
    assert Scene.from_json(to_json(step["scene"])) == scene


def test_a_table_too_large_for_a_lesson_is_refused_with_its_step():
    with pytest.raises(SceneError, match=r"Step 1: Its table has 61,000 cells.*60,000"):
        read_lesson(lesson_of(with_table([[0] * 1000] * 61)))


def test_a_table_counts_towards_a_lessons_size_each_time_it_is_named(monkeypatch):
    monkeypatch.setattr("playground._lessons.format.MAX_POINTS_IN_ALL", 1000)
    scene = measurements(10, 100)
    read_lesson(lesson_of(scene, steps=2))
    with pytest.raises(SceneError, match="limit of 1,000 points"):
        read_lesson(lesson_of(scene, steps=3))
