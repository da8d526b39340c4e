import json
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from playground import preset, render
from tests import servers


def test_the_command_prints_its_address_and_explains_a_busy_port():
    port = servers.free_port()
    with servers.playground(port) as server:
        assert f"http://127.0.0.1:{port}/" in server.stdout.readline()
        command = [sys.executable, "-m", "playground", "--port", str(port), "--no-browser"]
        second = subprocess.run(command, cwd=servers.ROOT, capture_output=True, text=True)
    assert second.returncode == 1
    assert f"Port {port} is already in use" in second.stderr and "Traceback" not in second.stderr


@pytest.mark.slow
def test_gunicorn_workers_give_each_student_their_own_scene():
    port = servers.free_port()
    scenes = [preset("blobs", seed=seed) for seed in range(24)]

    def headline(scene):
        request = {"scene": json.loads(scene.to_json())}
        view = requests.post(f"http://127.0.0.1:{port}/api/render", json=request).json()["view"]
        return view["frames"][str(view["step"])]["headline"]

    with servers.gunicorn(port, workers=2), ThreadPoolExecutor(6) as students:
        for scene, words in zip(scenes, students.map(headline, scenes), strict=True):
            assert render(scene).status.startswith(words)


@pytest.mark.slow
def test_the_wheel_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=servers.ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    notebooks = [sys.executable, "-m", "playground", "notebooks", tmp_path / "lab"]
    subprocess.run(notebooks, cwd=tmp_path / "site", check=True, capture_output=True)
    assert len(list((tmp_path / "lab").glob("*.ipynb"))) == 3
    assert (tmp_path / "site/playground/_check/player.js").exists()
    port = servers.free_port()
    with servers.playground(port, cwd=tmp_path / "site"):
        for path in ("assets/show/painter.js", "assets/fonts/text.woff2", "api/lesson/dhs"):
            response = requests.get(f"http://127.0.0.1:{port}/{path}")
            assert response.ok and "html" not in response.headers["Content-Type"]


def test_importing_the_package_does_not_import_dash():
    code = "import sys, playground as p; p.render(p.preset('xor')); sys.exit('dash' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=servers.ROOT).returncode == 0
