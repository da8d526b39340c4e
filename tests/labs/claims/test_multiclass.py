"""Wins, ties and borders, against whole-number arithmetic."""

import numpy as np
import pytest

from playground._render.render import Rendering
from playground._render.wire import describe
from tests.export.test_scripts import check, run
from tests.labs.claims.awkward import Claims, on_a_grid, sentence, separable, with_one
from tests.labs.helpers import frame_of, points_of, preset_in, scene_of
from tests.labs.working.reading import working


def at_probe(scene):
    [table] = frame_of(scene).companion
    return table.header[0].removeprefix("At x: "), [row[-1] for row in table.rows]


def test_a_tie_is_no_win():
    scene = preset_in(
        "multiclass", "pinwheel", scheme="machine", learner="perceptron", probe=[0, 0]
    )
    assert [frame_of(scene).numbers[f"score_{k}"] for k in range(3)] == [1, -2, 1]
    assert at_probe(scene) == ("a tie", ["tied", "", "tied"])
    assert "classes A and C tie" in working(scene)["verdict"].words
    assert at_probe(scene.replace(step=0))[0] == "a tie"
    assert "classes A, B and C tie" in working(scene.replace(step=0))["verdict"].words


def test_the_perceptrons_machine():
    with Claims() as claims:
        for seed in range(24):
            X, y = on_a_grid(seed, 3)
            knobs = {"scheme": "machine", "learner": "perceptron", "probe": X[0].tolist()}
            scene = scene_of("multiclass", X, y.tolist(), step=(2, -1)[seed % 2], **knobs)
            weights = run(scene)[0]["weights"]
            scores = with_one(X) @ weights.T
            leads = scores == scores.max(axis=1, keepdims=True)
            ties, text = leads.sum(axis=1) > 1, sentence(scene)
            right = scores.argmax(axis=1) == y
            claims.hold(text, {"No point is wrong": right.all(), "never can": not separable(X, y)})
            claims.hold(text, {"machine converged": right.all() and not ties.any()})
            claims.exactly(text, {"settled by the order": ties.any() and weights.any()})
            assert at_probe(scene)[0] == ("a tie" if ties[0] else str(scores[0].argmax()))
            claims.exactly(working(scene)["verdict"].words, {"tie for it": ties[0]})


@pytest.mark.parametrize("learner", ["squares", "logistic"])
def test_classes_with_the_same_points_have_no_regions_of_their_own(learner):
    X, y = [[0, 0], [1, 0], [0, 1]] * 3, [0, 0, 0, 1, 1, 1, 2, 2, 2]
    text = sentence(scene_of("multiclass", X, y, scheme="machine", learner=learner))
    assert "same score everywhere" in text and "No point is wrong" not in text


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["rest", "pairs"])
def test_a_committees_verdict_at_the_probe(scheme):
    heard = set()
    for seed in range(20):
        (X, y), x = on_a_grid(seed, 3), np.random.default_rng(seed).integers(-3, 4, 2)
        knobs = {"scheme": scheme, "learner": "perceptron", "probe": x.tolist()}
        scene = scene_of("multiclass", X, y.tolist(), **knobs)
        votes = positive = run(scene)[0]["weights"] @ [1, *x] > 0
        if scheme == "pairs":
            votes = np.bincount(np.where(positive, [1, 2, 2], [0, 0, 1]), minlength=3)
        expected = str(votes.argmax())
        if (votes == votes.max()).sum() > 1:
            expected = "a tie"
        if scheme == "rest" and votes.sum() != 1:
            expected = "several claims" if votes.any() else "no claim"
        assert at_probe(scene)[0] == expected
        heard.add(expected.isdigit())
    assert heard == {True, False}


def test_a_lead_is_no_win_while_lines_are_to_come():
    assert at_probe(preset_in("multiclass", "pinwheel", scheme="pairs", step=1))[0].endswith(
        "so far"
    )


@pytest.mark.parametrize("first", ["rest", "pairs", "machine"])
def test_an_untouched_probe_stays_when_the_scheme_changes(first):
    scene = preset_in("multiclass", "pinwheel", scheme=first)
    controls = describe(Rendering(scene), whole_run=False)["controls"]
    sets = next(control["sets"] for control in controls if control["id"] == "scheme")
    for second in ("pairs", "machine"):
        changed = scene.replace(knobs={**scene.knobs, **sets, "scheme": second})
        before, after = (points_of(frame_of(each).plane, "probe") for each in (scene, changed))
        assert np.array_equal(before, after)


@pytest.mark.parametrize(
    "mode", [{"scheme": "pairs"}, {"scheme": "machine"}, {}, {"drop_last": True}], ids=str
)
def test_a_script_counts_the_borders_and_crossings(mode):
    for seed in range(8):
        X, y = on_a_grid(seed, 3 + seed % 2)
        learner = ("perceptron", "squares")[seed // 4]
        check(
            scene_of(
                "multiclass",
                X,
                y.tolist(),
                view="chord",
                chord=[-1.3, -0.9, 4.1, 3.2],
                learner=learner,
                **mode,
            )
        )
