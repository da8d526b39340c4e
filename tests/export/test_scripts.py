"""The exported script prints the numbers of the frame on screen."""

import contextlib
import io
import subprocess
import sys

import numpy as np
import pytest

from playground import Scene, SceneError, preset, render
from playground._export.script import python_script
from playground._labs import LABS
from tests.export.scenes import CLASSES, oddly_named
from tests.labs.helpers import frame_of
from tests.labs.tour import frames, scenes
from tests.servers import ROOT

every_lab = pytest.mark.parametrize("lab", LABS)


def numbers_in(text):
    pairs = (line.split(" = ") for line in text.splitlines())
    return {name: float(value) for name, value in pairs}


def run(scene):
    """The script's variables, and what it prints."""
    names = {}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(python_script(scene), names)
    return names, numbers_in(output.getvalue())


def check(scene):
    on_screen = frame_of(scene, aliases=False).numbers
    if not on_screen:
        with pytest.raises(SceneError, match="no fit to repeat"):
            python_script(scene)
        return
    where = f"{scene.source}, {dict(scene.knobs)}, frame {scene.step}"
    assert run(scene)[1] == pytest.approx(on_screen, rel=1e-6, abs=1e-8), where


@every_lab
def test_the_first_middle_and_last_frames_under_each_choice(lab, share_of):
    for scene in share_of(scenes(lab)):
        for at_frame in frames(scene):
            check(at_frame)


@every_lab
def test_a_scene_so_large_that_the_lab_samples_it(lab):
    check(preset("three", lab=lab, n=6600, noise=2).replace(step=-1))


@every_lab
def test_names_stay_text(lab):
    assert tuple(run(oddly_named(lab))[0]["class_names"]) == CLASSES


def test_it_runs_by_itself(tmp_path):
    # By hand: (1, 2, 1) is added, then (1, −1, 2) is taken away.
    scene = Scene(lab="perceptron", classes=("A", "B"), points=[[2, 1, 1], [-1, 2, 0]])
    script = tmp_path / "fit.py"
    script.write_text(python_script(scene), "utf-8")
    command = [sys.executable, "-c", f"import runpy; runpy.run_path({str(script)!r})"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    wanted = {"step": 2, "w0": 0, "w1": 3, "w2": -1, "errors": 0, "criterion": 0}
    assert numbers_in(printed) == wanted | {"updates": 2, "cycles": 0}


def test_it_fits_the_points_as_the_plane_shows_them():
    scene = preset("iris", lab="perceptron").replace(pair=(0, 2), scaling=[4, 1, 2, 0.5])
    shown = render(scene).numbers
    weights = run(scene)[0]["fit"].weights
    np.testing.assert_allclose(weights, [shown[name] for name in ("w0", "w1", "w2")], atol=1e-12)


def test_one_shared_covariance_on_rings_is_a_poor_line_in_the_script_too():
    names, printed = run(preset("rings", lab="gaussian").replace(step=-1))
    assert names["fit"].shared and printed["errors"] == 40
