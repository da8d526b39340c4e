"""A table is sent once, and named by its digest afterwards."""

import json
from collections import OrderedDict

import pytest

from playground import create_app
from playground._engine import held_tables
from playground._site import engine
from tests.scene.tables import measurements
from tests.web.test_requests import callback

WANTED = b'{"missing_table":true}'  # The page knows it by these very bytes.


@pytest.fixture(scope="module")
def client():
    return create_app().server.test_client()


@pytest.fixture(autouse=True)
def a_new_process(monkeypatch):
    monkeypatch.setattr(held_tables, "_held", OrderedDict())


def whole(scene):
    return {"scene": json.loads(scene.to_json())}


def named(scene):
    return {"scene": whole(scene)["scene"] | {"table": {"digest": scene.table.digest}}}


@pytest.mark.parametrize("path", ["render", "link", "export/points.csv"])
def test_a_route_asks_for_a_table_once(client, path):
    scene = measurements(10, 4)
    assert client.post(f"/api/{path}", json=named(scene)).data == WANTED
    first = client.post(f"/api/{path}", json=whole(scene))
    assert first.status_code == 200
    assert client.post(f"/api/{path}", json=named(scene)).data == first.data != WANTED


def test_the_callback_and_a_sites_worker_ask_in_the_same_words(client):
    body = json.dumps(named(measurements(10, 4)))
    response = client.post("/_dash-update-component", json=callback(body))
    assert response.json["response"]["reply"]["data"]["body"].encode() == WANTED
    assert engine.answer("render", body.encode()) == (False, WANTED)


def test_only_a_request_that_brings_its_table_may_pass_2_mb(client):
    request = whole(measurements(100, 2500))
    assert client.post("/api/render", json=request).status_code == 413
    assert "view" in client.post("/api/render?table=whole", json=request).json
    assert client.post("/api/link?table=whole", json=request).json["link"] is None
    response = client.post("/api/render?table=whole", data=b" " * (21 << 20))
    assert response.status_code == 413 and "20 MB" in response.json["error"]


def test_an_opened_table_is_held_already_and_no_action_sends_it_back(client):
    scene = measurements(10, 4)
    assert client.post("/api/open?name=a.json", data=scene.to_json()).json["scene"]["table"]
    action = {"action": {"do": "lab", "lab": "logistic"}}
    patch = client.post("/api/render", json=named(scene) | action).json["patch"]
    assert patch["version"] == 2 and "table" not in patch
    action = {"action": {"do": "preset", "preset": "xor"}}
    patch = client.post("/api/render", json=named(scene) | action).json["patch"]
    assert patch["version"] == 1 and patch["table"] is None


def test_a_table_with_anothers_digest_does_not_take_its_place():
    mine, other = measurements(10, 4), whole(measurements(10, 4, seed=1))["scene"]
    held_tables.hold(mine.table)
    other["table"]["digest"] = mine.table.digest
    assert held_tables.requested_scene(other).table != mine.table
    assert held_tables.requested_scene(named(mine)["scene"]).table is mine.table


def test_the_table_used_longest_ago_makes_room(client, monkeypatch):
    first, second, third = (measurements(500, 50, seed) for seed in range(3))
    monkeypatch.setattr(held_tables, "MOST_BYTES", 2.5 * first.table.X.nbytes)
    for request in whole(first), whole(second), named(first), whole(third):
        client.post("/api/render", json=request)
    replies = [client.post("/api/render", json=named(scene)) for scene in (first, second, third)]
    assert [reply.data == WANTED for reply in replies] == [False, True, False]
