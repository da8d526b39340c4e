"""The recipe in docs/architecture.md, followed in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from sklearn.neighbors import NearestCentroid

from playground import create_app, preset, render
from playground._labs import LABS
from tests.servers import ROOT

RECIPE = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Adding a lab")[2]
(CODE,) = re.findall(r"```python\n(.*?)```", RECIPE, re.S)


def copy_with_lab(folder, code):
    for name in ("playground", "assets", "datasets", "docs", "scripts", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    (folder / "playground/_labs/nearest.py").write_text(code, "utf-8")
    listing = folder / "playground/_labs/__init__.py"
    text = listing.read_text("utf-8").replace(
        '    "compare",\n', '    "compare",\n    "nearest",\n'
    )
    listing.write_text(text, "utf-8")


def run(folder, module, *arguments):
    command = [sys.executable, "-m", module, *arguments]
    alone = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    return subprocess.run(command, cwd=folder, env=alone, capture_output=True, text=True)


def test_the_example_is_right_and_gets_its_tab(monkeypatch):
    module = {}
    exec(CODE, module)
    monkeypatch.setitem(LABS, "nearest", module["LAB"])
    scene = preset("cigars", lab="nearest")
    X, y = scene.points[:, :2], scene.points[:, 2]
    wrong = (NearestCentroid().fit(X, y).predict(X) != y).sum()
    assert render(scene).numbers["errors"] == wrong > 0
    assert "Nearest mean" in create_app().server.test_client().get("/_dash-layout").text


@pytest.mark.slow
def test_the_example_passes_every_check_that_a_lab_joins(tmp_path):
    copy_with_lab(tmp_path, CODE)
    for check in (["check"], ["format", "--check"]):
        assert run(tmp_path, "ruff", *check, "playground/_labs").returncode == 0
    tests = run(tmp_path, "pytest", "-q", "--all", "-k", "nearest or compat or one_label")
    assert tests.returncode == 0, tests.stdout[-3000:]


@pytest.mark.parametrize("fault", ["np.float64(0) / 0", "raise Unfit('Nothing to draw.')"])
@pytest.mark.slow
def test_a_broken_lab_fails_the_every_lab_suite(tmp_path, fault):
    broken = CODE.replace("    ctx.need_two_classes()\n", f"    {fault}\n")
    copy_with_lab(tmp_path, f"from playground._labs.kit import Unfit\n{broken}")
    tests = run(tmp_path, "pytest", "-qx", "tests/labs/test_every_lab.py", "-k", "nearest")
    assert tests.returncode == pytest.ExitCode.TESTS_FAILED, tests.stdout[-3000:]
