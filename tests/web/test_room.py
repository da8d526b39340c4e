"""A real server with a room at it: its pool, its connections, and what might stop it."""

import http.client
import json
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest
import requests

from playground import preset, render
from playground._web import connections
from tests import servers

resource = pytest.importorskip("resource", reason="these limits are Unix's")
SCENES = [preset("blobs", seed=seed) for seed in range(120)]


def body_of(scene, detail="still"):
    return json.dumps({"scene": json.loads(scene.to_json()), "detail": detail})


def headline(reply):
    return reply["view"]["frames"][str(reply["view"]["step"])]["headline"]


def post(port, body):
    return requests.post(f"http://127.0.0.1:{port}/api/render", data=body, timeout=60)


def workers_of(server):
    found = []
    for child in psutil.Process(server.pid).children():
        with suppress(psutil.NoSuchProcess):
            found += [child] if "spawn_main" in str(child.cmdline()) else []
    return found


def crowd_until(port, is_so):
    """Four students keep asking. Gives the statuses of their replies."""
    run, statuses, deadline = body_of(preset("xor"), "run"), set(), time.monotonic() + 90
    with ThreadPoolExecutor(4) as students:
        while not is_so(statuses):
            assert time.monotonic() < deadline
            statuses |= {reply.status_code for reply in students.map(post, [port] * 4, [run] * 4)}
    return statuses


@pytest.mark.slow
def test_a_pool_starts_only_for_a_room_survives_a_loss_and_ends_with_the_server():
    port = servers.free_port()
    with servers.playground(port) as server:
        assert all(post(port, body_of(scene)).ok for scene in SCENES[:5])
        assert workers_of(server) == []

        def busy(_):
            return any(sum(p.cpu_times()[:2]) > 2 for p in workers_of(server))

        assert crowd_until(port, busy) == {200}
        first = workers_of(server)
        first[0].kill()
        statuses = crowd_until(port, lambda _: set(workers_of(server)) - set(first))
        assert statuses <= {200, 503} and post(port, body_of(SCENES[0])).ok
        children = psutil.Process(server.pid).children()
        server.kill()
    alive = psutil.wait_procs(children, timeout=60)[1]
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.slow
def test_120_pages_of_six_connections_are_served_with_256_files():
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    def ask(connection, *request):
        """As a browser does, open the connection again if the server has closed it."""
        for _ in range(3):
            try:
                connection.request(*request)
                response = connection.getresponse()
                return response.status, response.read()
            except ConnectionError:
                connection.close()
        raise AssertionError("three connections in turn were closed")

    def student(scene):
        six = [http.client.HTTPConnection("127.0.0.1", port, timeout=60) for _ in range(6)]
        for connection in six:
            held.callback(connection.close)
            assert ask(connection, "GET", "/assets/fonts/text.woff2")[0] == 200
        status, text = ask(six[0], "POST", "/api/render", body_of(scene))
        return status, headline(json.loads(text))

    port = servers.free_port()
    with servers.playground(port, before=few_files), ExitStack() as held:
        with ThreadPoolExecutor(len(SCENES)) as room:
            answers = list(room.map(student, SCENES))
        assert requests.get(f"http://127.0.0.1:{port}/health", timeout=60).ok
    for scene, (status, words) in zip(SCENES, answers, strict=True):
        assert status == 200 and render(scene).status.startswith(words)


def test_without_poll_the_connections_stay_within_what_select_takes(monkeypatch):
    monkeypatch.delattr("select.poll")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = connections.server_on(listener, lambda *_: [], threads=0)
        server.close()
    assert 400 < server.adj.connection_limit < 512


def test_a_body_past_all_limits_gets_the_documented_refusal():
    port = servers.free_port()
    with servers.playground(port):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request("POST", "/api/open", headers={"Content-Length": str(50 << 20)})
        response = connection.getresponse()
        assert response.status == 413 and "20 MB" in json.loads(response.read())["error"]


def test_a_browser_command_that_waits_holds_nothing_up(tmp_path):
    opened, port = tmp_path / "opened", servers.free_port()
    waits = tmp_path / "browser.py"
    waits.write_text(
        f"import os, time\nopen({str(opened)!r}, 'w')\nserver = os.getppid()\n"
        "while os.getppid() == server: time.sleep(0.1)"
    )
    command = ["-m", "playground", "--port", port]
    with servers.process(command, port, BROWSER=f"{sys.executable} {waits} %s"):
        deadline = time.monotonic() + 60
        while not opened.exists():
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert requests.get(f"http://127.0.0.1:{port}/health", timeout=60).ok
