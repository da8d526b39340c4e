"""What is not named is absent from the reply itself, and words are nothing but words."""

import json
import re

import pytest

from playground import SceneError, preset
from playground._draw.prose import runs
from playground._engine.operations import render
from playground._labs import LABS
from playground._labs.kit.glossary import GLOSSARY
from playground._lessons.format import read_lesson
from playground._render.screens import screens

SCENE = json.loads(preset("blobs").to_json())


def view_of(show, scene=SCENE, detail="still", **staging):
    return render({"scene": scene, "detail": detail, "stage": {"show": show, **staging}}, {})[
        "view"
    ]


def only_frame(view):
    [frame] = view["frames"].values()
    return frame


def layers(view):
    marks = [view["pool"][i] for i in only_frame(view)["figures"]["plane"]["data"]]
    return {mark["legendgroup"] for mark in marks if "legendgroup" in mark}


def test_only_the_named_parts_are_sent():
    view = view_of(["points", "boundary"], detail="run")
    frame = only_frame(view)
    assert layers(view) == {"points", "boundary"} and list(frame["figures"]) == ["plane"]
    assert not (frame["headline"] or frame["formula"] or frame["handles"] or view["controls"])
    assert view["length"] == 1 < view_of(["points", "page:player"], detail="run")["length"]
    more = view_of(["points", "start", "line:update", "knob:limit", "panel:errors"])
    assert [(c["id"], c["place"]) for c in more["controls"]] == [("limit", "controls")]
    assert all(only_frame(more)[part] for part in ("formula", "handles"))
    assert "companion" in only_frame(more)["figures"]


def test_no_parts_is_the_whole_lab():
    assert str(view_of(None)) == str(render({"scene": SCENE}, {})["view"])


@pytest.mark.parametrize("lab", LABS)
def test_every_part_on_offer_can_stand_alone_and_any_panel_takes_the_stage(lab):
    scene = json.loads(preset(LABS[lab].presets[0], lab=lab).to_json())
    parts = view_of([], scene, lists_parts=True)["parts"]
    for part in parts:
        view = view_of([part], scene)
        frame = view["frames"][str(view["step"])]
        if ":" not in part:
            assert layers(view) == {"coordinates" if part == "numbers" else part}
        elif part.startswith("panel:") and not frame["aside"]:
            assert list(frame["figures"]) == ["side"]
        elif part.startswith(("line:", "working:")):
            assert frame["formula"]


def test_clicks_add_parts_and_the_question_comes_before_its_answer():
    step = {"scene": SCENE, "text": "Look.", "show": ["points"], "then": [{"show": ["w"]}, {}]}
    step["question"] = {"text": "Why?", "answer": "Because."}
    [step] = read_lesson(json.dumps({"version": 2, "steps": [step]}))["steps"]
    assert [(s["staging"]["show"], s["staging"]["words"]) for s in screens(step)] == [
        (["points"], {"text": "Look."}),
        (["w"], {"text": "Look."}),
        (["w"], {"text": "Look.", "question": "Why?"}),
        (["w"], {"question": "Why?", "answer": "Because."}),
    ]


def test_words_hold_maths_emphasis_and_live_quantities():
    found = list(
        runs("*So* **{=n}** of {=share%}, $x={=n}$ \\$5 or $6 <b>", {"n": -2, "share": 0.25})
    )
    assert [style for _, style, _ in found if style] == ["em", "value", "value", "math"]
    assert "".join(re.sub("<.*?>", "", t) if s == "math" else t for t, s, _ in found) == (
        "So −2 of 25%, x=−2 $5 or $6 <b>"
    )


@pytest.mark.parametrize(
    "formula",
    [
        r"\href{javascript:alert(1)}{x}",
        r"\text{<img src=x onerror=alert(1)>}",
        r"\style{background:url(x)}{x}",
        r'\color{red" onclick="x}{x}',
        r"\def\a{\a\a}\a",
        r"\frac{",
    ],
)
def test_a_formula_can_bring_in_no_markup_of_its_own(formula):
    for text, style, _ in runs(f"${formula}$", {}):
        tags = re.findall("<[^>]*>", text) if style == "math" else []
        assert all(re.fullmatch(r'</?m\w+( \w+="[\w.-]+")*>', tag) for tag in tags)
        assert not [tag for tag in tags if re.search("href| style| on", tag)]


def test_a_released_lessons_words_stay_plain():
    lesson = {"version": 1, "steps": [{"scene": SCENE, "text": "$5 * 2 * $x$", "show": []}]}
    [screen] = screens(read_lesson(json.dumps(lesson))["steps"][0])
    view = view_of(**screen["staging"])
    assert view["staged"] is None
    assert view["pool"][only_frame(view)["told"]["text"]]["runs"] == [("$5 * 2 * $x$", "", "")]


@pytest.mark.parametrize("stage", [3, {"show": 3}, {"words": []}, {"drawn": {"line": [1]}}])
def test_a_bad_staging_is_refused(stage):
    with pytest.raises(SceneError):
        render({"scene": SCENE, "stage": stage}, {})


def test_the_glossary_lights_only_layers_that_exist():
    for entry in GLOSSARY:
        known = {name for lab in entry.labs or LABS for name in LABS[lab].names.layers}
        assert set(entry.layers) <= known, entry.meaning
