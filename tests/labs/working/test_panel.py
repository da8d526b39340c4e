"""The mechanism, in every lab: unfolding, lighting, awkward scenes, names and the export."""

import pytest

from playground import Scene, preset, render
from playground._engine.actions import perform
from playground._export import EXPORTS
from playground._labs import LABS
from playground._render.render import Rendering
from playground._sources.addresses import opening
from tests.labs.helpers import modes, preset_in, scene_of
from tests.labs.test_every_lab import CASES, check, no_lab_fails
from tests.labs.working.reading import working

__all__ = ["no_lab_fails"]
ALL = 99
WORKED = [lab for lab in LABS if working(opening(lab))]
every_lab = pytest.mark.parametrize("lab", WORKED)
TYPED = [3, 6, 0.5, 0, 2, 3, -2, 2, 0, 2]


def only_frame(scene):
    [frame] = check(scene)["frames"].values()
    return frame


def test_every_released_lab_has_its_working():
    released = "geometry perceptron fisher gaussian logistic multiclass lifting basis compare"
    assert set(WORKED) >= set(released.split())


@every_lab
def test_lines_unfold_one_by_one_and_light_only_declared_parts(lab):
    scene = opening(lab)
    lines = [read.line for read in working(scene).values()]
    assert only_frame(scene)["working"] == []
    blocks = 0
    for place, line in enumerate(lines, 1):
        rendering = Rendering(scene.replace(working=place))
        frame, shown, count = rendering.unfolded(rendering.frame(rendering.step))
        assert (shown[-1].name, count) == (line.name, len(lines))
        assert set(line.lit) <= set(LABS[lab].names.layers)
        assert {name for name, _ in frame.layers} <= {"points", "boundary", "working", *line.lit}
        blocks += 1 + len(line.blocks)
        assert len(only_frame(rendering.scene)["working"]) == blocks
        assert render(rendering.scene).figures


@every_lab
@pytest.mark.slow
def test_awkward_scenes_and_every_mode_get_lines_or_a_sentence(lab):
    for case in CASES:
        check(scene_of(lab, case["X"], case["y"]).replace(working=ALL))
    for knobs in modes(lab):
        for name in (LABS[lab].presets[0], "xor-table", "five", "penguins"):
            for step in (0, -1):
                check(preset(name, lab=lab).replace(knobs=knobs, step=step, working=ALL))


def test_it_stays_open_through_a_preset_a_lab_and_a_link():
    scene = opening("fisher").replace(working=4)
    assert perform(scene, {"do": "preset", "preset": "xor"}).working == 4
    for untouched in (False, True):
        assert perform(scene, {"do": "lab", "lab": "logistic", "untouched": untouched}).working == 1
    assert Scene.from_link(scene.to_link()) == scene
    assert perform(None, {"do": "open", "query": "lab=fisher&working=4"}) == scene


def test_the_scores_come_before_any_sign_of_who_is_wrong():
    rendering = Rendering(preset_in("perceptron", "and", step=3).replace(working=1))
    frame, _, _ = rendering.unfolded(rendering.frame(3))
    assert {"mistakes", "update", "regions"}.isdisjoint(name for name, _ in frame.layers)


def test_a_typed_model_gives_the_books_parabola():
    scene = preset_in("gaussian", "ellipse", mode="true", motion="blend", moments=TYPED, step=0)
    numbers = render(scene).numbers
    solved = [-numbers[name] / numbers["w2"] for name in ("w0", "w1", "q11")]
    assert solved == pytest.approx([3.5142, -1.125, 0.1875], abs=1e-4)
    assert render(scene.replace(step=-1)).numbers["q11"] == 0
    dragged = perform(scene, {"do": "drag", "handle": "truth-0-0", "to": [1, 1]})
    assert check(dragged)["shown"]["moments"] == [1, 1, *TYPED[2:]]


@pytest.mark.parametrize("motion", ["draws", "blend"])
@pytest.mark.parametrize(
    ("spread", "cause"), [((0, 0, 1), "above 0"), ((1, 2, 1), "nearer 0"), ((1, 1, 1), "singular")]
)
def test_a_wrong_covariance_is_named_and_can_be_retyped(spread, cause, motion):
    typed = [*TYPED[:7], *spread]
    scene = preset_in("gaussian", "ellipse", mode="true", motion=motion, moments=typed)
    assert "class B" in render(scene).status and cause in render(scene).status
    view = check(scene.replace(working=2))
    assert view["shown"]["moments"] == typed
    assert next(c for c in view["controls"] if c["id"] == "moments")["fields"][-1] == "Σ₂₂(B)"


def test_a_singular_case_gets_a_sentence():
    X, y = [[0, 0], [1, 1], [2, 2], [3, 3]], [0, 1, 0, 1]
    assert "no inverse" in working(scene_of("fisher", X, y))["inverse"].words
    assert "no inverse" in working(scene_of("logistic", X, y, step=0))["newton"].words
    assert "no bound" in working(scene_of("perceptron", X, y))["separator"].words


def test_a_class_is_its_own_subscript_and_stays_text():
    scene = preset("slanted").replace(classes=("<b>$_}", "cat"), working=ALL)
    maths = "".join(item.get("math", "") for item in check(scene)["pool"])
    assert "<mtext>&lt;b&gt;$_}</mtext>" in maths and "<mtext>cat</mtext>" in maths
    document = EXPORTS["steps.tex"].write(scene.replace(working=0))
    assert r"\text{{<}b{>}\$\_\}}" in document
    assert document.partition(r"\section*{Working")[2].count(r"\textbf{") == len(working(scene))


def test_an_update_plays_in_four_beats():
    scene = preset_in("perceptron", "and", beats=True)
    assert Rendering(scene).story.length == 4 * 18 + 1
    beats = [render(scene.replace(step=step)) for step in range(5, 9)]
    assert [view.status.split()[0] for view in beats] == ["Choose", "Test", "Add", "Point"]
    assert [view.numbers["step"] for view in beats] == [1, 1, 1, 2]
    assert "t·g = −1." in beats[1].status
