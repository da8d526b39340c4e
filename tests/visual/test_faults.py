"""The checks can fail: each injected fault is caught."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from playground._draw.palette import CLASS_COLOURS
from playground._render import wire
from playground._render.render import Rendering
from tests.visual import report
from tests.visual.check import BASELINES, MISSING, SCENES, Check
from tests.visual.pictures import without_text

THREE_PIXELS = 3 * 10 / 629


def moved_boundary(mark):
    if mark.get("name") != "boundary" or not len(mark["x"]):
        return mark
    along = np.array([np.diff(mark["x"])[0], np.diff(mark["y"])[0]])
    dy, dx = THREE_PIXELS * along / np.hypot(*along) * (-1, 1)
    return mark | {"x": mark["x"] + dx, "y": mark["y"] + dy}


def swapped_colours(mark):
    k = mark.get("meta", {}).get("points")
    return (
        mark if k is None else mark | {"marker": mark["marker"] | {"color": CLASS_COLOURS[1 - k]}}
    )


def missing_hatch(mark):
    return {key: value for key, value in mark.items() if key != "fillpattern"}


def plane_off_the_origin(mark):
    return mark | {"z": mark["z"] + 0.4} if "z" in mark and mark.get("name") == "plane" else mark


def blank_space(mark):
    return mark | {"visible": False} if "z" in mark else mark


FAULTS = {
    moved_boundary: "perceptron",
    swapped_colours: "perceptron",
    missing_hatch: "multiclass-pinwheel",
    plane_off_the_origin: "lifting",
    blank_space: "lifting",
}


def inject(monkeypatch, fault):
    sound = Rendering.figures

    def figures(*arguments, **options):
        found = sound(*arguments, **options)
        return {n: f | {"data": list(map(fault, f["data"]))} for n, f in found.items()}

    monkeypatch.setattr(Rendering, "figures", figures)


@pytest.mark.parametrize("fault", FAULTS)
def test_geometry_catches(fault, monkeypatch):
    check = Check(SCENES / f"{FAULTS[fault]}.json")
    assert check.geometry_problems() == []
    inject(monkeypatch, fault)
    assert check.geometry_problems() != []


def test_screenshots_catch_each_fault_and_report_it(page, tmp_path):
    for fault, name in FAULTS.items():
        check = Check(SCENES / f"{name}.json")
        with pytest.MonkeyPatch.context() as monkeypatch:
            inject(monkeypatch, fault)
            problems, pictures = check.picture_problems(without_text(check.visit(page)))
        assert "pixels changed" in "".join(problems), fault.__name__
        written = report.add(fault.__name__, problems, pictures, tmp_path)
    assert written.read_text("utf-8").count("<img") == 3 * len(FAULTS)


def no_formula(frame):
    return replace(frame, lines={})


def wrong_cell(frame):
    [table] = frame.companion
    first, *others = table.rows
    return replace(frame, companion=[replace(table, rows=[(*first[:-1], "7"), *others])])


@pytest.mark.parametrize(
    ("fault", "name"), [(no_formula, "fisher"), (wrong_cell, "multiclass-pinwheel")]
)
def test_geometry_catches_a_fault_in_words(fault, name, monkeypatch):
    sound = Rendering.frame
    monkeypatch.setattr(Rendering, "frame", lambda *arguments: fault(sound(*arguments)))
    assert Check(SCENES / f"{name}.json").geometry_problems() != []


def test_geometry_catches_a_lost_subscript_and_a_wrong_control(monkeypatch):
    check, sound = Check(SCENES / "logistic.json"), wire.mathml
    with monkeypatch.context() as patch:
        patch.setattr(wire, "mathml", lambda tex: sound(tex.replace("_", " ")))
        assert "view.formula" in check.geometry_problems()[0]
    story = Rendering.story.func
    wrong = property(lambda self: replace(story(self), shown={"rate": 7}))
    monkeypatch.setattr(Rendering, "story", wrong)
    [problem] = check.geometry_problems()
    assert "view.controls" in problem and "is 7" in problem


TEXT_FAULTS = {
    "math { display: none !important }": "is missing",
    "#status * { color: transparent !important }": "is missing",
    "#plane text { opacity: 0 }": "is missing",
    "#status { width: 90px; white-space: nowrap; overflow: hidden }": "is clipped",
    "math { translate: 900px } .block { overflow: hidden !important }": "is clipped",
    "#plane .textpoint { translate: 0 -700px }": "is clipped",
    "button[name=lab] { margin-right: -40px !important }": "overlaps",
}


def test_the_browser_catches_text_that_is_missing_clipped_overlapping_or_on_a_point(page):
    check = Check(SCENES / "perceptron.json")
    check.visit(page).js(
        "window.faulty = document.head.appendChild(document.createElement('style'))"
    )
    for style, expected in TEXT_FAULTS.items():
        page.js("faulty.textContent = arguments[0]", style)
        assert expected in "".join(check.word_problems(page)), style
    page.js("faulty.remove()")
    assert check.word_problems(page) == []
    [(x, y)] = page.pixels(page.scene.points[:1, :2])
    on_it = f"position: fixed; left: {x - 20}px; top: {y - 10}px; bottom: auto"
    page.js("document.querySelector('#first-hint').style.cssText = arguments[0]", on_it)
    assert "on top of a point" in "".join(check.word_problems(page))


def test_a_missing_baseline_fails(tmp_path):
    check = Check(tmp_path / "new.json")
    check.path.write_bytes((SCENES / "perceptron.json").read_bytes())
    assert check.geometry_problems() == [MISSING]
    assert check.picture_problems(Image.open(BASELINES / "perceptron.png"))[0] == [MISSING]
