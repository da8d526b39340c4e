"""The Multiclass lab's drawings and numbers, against the core and against hand geometry."""

import numpy as np
import pytest

from playground import core
from playground._draw.window import Window
from playground._engine.actions import perform
from playground._labs.multiclass.partition import Partition
from playground._labs.multiclass.rule import Rule
from playground._render.render import Rendering
from tests.labs.helpers import code_of, frame_of, points_of, preset_in, scene_of

MODES = [{"scheme": s} for s in ("rest", "pairs", "machine")] + [{"drop_last": True}]
LEARNERS = ["squares", "fisher", "logistic", "perceptron"]
HATCHED = ("unclaimed", "contested", "tied")


def scene(name, **knobs):
    return preset_in("multiclass", name, **knobs)


def twelve(n=240, **knobs):
    rng, y = np.random.default_rng(3), np.arange(n) % 12
    X = rng.uniform(-4, 4, (12, 2))[y] + rng.normal(0, 0.4, (n, 2))
    return scene_of("multiclass", X, y.tolist(), **knobs)


def refit(shown):
    rendering = Rendering(shown)
    names = {"X": rendering.context.X, "y": rendering.context.y, "np": np, "core": core}
    exec(code_of(rendering.scene), names)
    return names["fit"]


def windings(outline, points):
    """How often closed loops, with gaps between them, wind round each point."""
    start, end = outline[:-1, None] - points, outline[1:, None] - points
    cross = start[..., 0] * end[..., 1] - start[..., 1] * end[..., 0]
    turns = np.nansum(np.arctan2(cross, (start * end).sum(axis=2)), axis=0) / (2 * np.pi)
    return turns.round().astype(int)


def assert_regions_agree(shown):
    frame, fit, window = frame_of(shown), refit(shown), shown.window
    points = window.centre + window.span * np.random.default_rng(0).uniform(-0.5, 0.5, (700, 2))
    inside = {
        mark["name"]: windings(np.column_stack([mark["x"], mark["y"]]), points)
        for mark in frame.plane
        if "fill" in mark
    }
    assert (sum(np.abs(turns) for turns in inside.values()) == 1).all()
    doubtful = fit.ambiguous(points) if hasattr(fit, "ambiguous") else np.zeros(len(points), bool)
    assert (sum(inside.get(name, 0) for name in HATCHED) == doubtful).all()
    for k in fit.classes:
        assert (inside.get(f"region {k}", 0) == (fit.predict(points) == k) & ~doubtful).all()
    if hasattr(fit, "claims"):
        assert (inside.get("unclaimed", 0) == ~fit.claims(points).any(axis=1)).all()
    assert frame.numbers["ambiguous"] == pytest.approx(doubtful.mean(), abs=0.06)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("mode", MODES, ids=str)
def test_regions_agree_with_predict_and_ambiguous(mode, learner):
    for name in ("pinwheel", "four", "five"):
        assert_regions_agree(scene(name, learner=learner, **mode))
    assert_regions_agree(twelve(learner=learner, **mode))


@pytest.mark.parametrize("mode", MODES, ids=str)
def test_regions_hold_in_any_units_and_with_an_empty_class(mode):
    points = scene("five").points
    points = points[points[:, 2] != 1] * (1e-3, 50, 1) + (1e4, -1e6, 0)
    assert_regions_agree(scene("five", **mode).replace(points=points, window=None))


def test_lines_that_coincide_meet_or_follow_the_frame_still_tile_the_view():
    rng, window = np.random.default_rng(5), Window(-2, 2, -2, 2)
    points = rng.uniform(-2, 2, (300, 2))
    for _ in range(150):
        classes = int(rng.integers(3, 7))
        weights = rng.integers(-2, 3, (classes * (classes - 1) // 2, 3)) * rng.choice(
            [1, 0.1, 1 / 3]
        )
        model = core.one_vs_one_model(weights)
        partition = Partition(Rule("pairs", classes, weights), window)
        assert sum(partition.shares.values()) == pytest.approx(1)
        for verdict in partition.shares:
            turns = sum(windings(loop, points) for loop in partition.outline(verdict))
            won = (model.predict(points) == verdict) & ~model.ambiguous(points)
            assert (turns == (model.ambiguous(points) if verdict < 0 else won)).all()


def test_cells_of_one_kind_are_merged_so_no_edge_lies_inside_a_region():
    shown = twelve(scheme="pairs")
    fit, fills = refit(shown), [mark for mark in frame_of(shown).plane if "fill" in mark]
    assert len(fit.weights) == 66 and len({mark["name"] for mark in fills}) == len(fills)
    for mark in fills:
        outline = np.column_stack([mark["x"], mark["y"]])
        steps = np.diff(outline, axis=0)
        real = np.hypot(*steps.T) > 1e-3
        beyond = (outline[:-1] + steps / 2 + 1e-5 * steps[:, ::-1] * (1, -1))[real]
        assert not windings(outline, beyond).any()


def test_shares_are_exact_areas():
    # A claims x₁ > 1, B claims x₂ > 1, and C claims x₁ + x₂ < 0, in the square from −5 to 5.
    lines = [1, 1, 1, 0, 0, 1, 1, 1, 1, -1, 0, 0]
    numbers = frame_of(scene("three", by_hand=True, lines=lines)).numbers
    assert numbers["unclaimed"] == pytest.approx(2 / 100)
    assert numbers["contested"] == pytest.approx((16 + 8 + 8) / 100)


def test_drawn_lines_score_zero():
    shown = scene("four")
    for k, member in enumerate(refit(shown).members):
        ends = points_of(frame_of(shown).plane, f"line {k}")
        assert member.decision_function(ends) == pytest.approx([0, 0], abs=1e-9)
    shown = scene("four", scheme="pairs")
    scores = refit(shown).member_scores(points_of(frame_of(shown).plane, "lines"))
    assert scores.reshape(6, 2, 6).diagonal(axis1=0, axis2=2) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("learner", LEARNERS)
def test_solid_borders_are_where_the_two_largest_scores_tie(learner):
    shown = twelve(scheme="machine", learner=learner)
    frame, fit = frame_of(shown), refit(shown)
    ends = points_of(frame.plane, "borders")
    scores = np.sort(fit.decision_function(np.vstack([ends, (ends[::2] + ends[1::2]) / 2])))
    assert scores[:, -1] == pytest.approx(scores[:, -2], abs=1e-7)
    assert len(ends) == 2 * frame.numbers["borders"] < 2 * 66
    drawn = np.hypot(*(ends[::2] - ends[1::2]).T).sum()
    outlines = [np.column_stack([m["x"], m["y"]]) for m in frame.plane if "fill" in m]
    around = sum(np.hypot(*np.diff(outline, axis=0).T).sum() for outline in outlines)
    assert 2 * drawn + 2 * shown.window.span.sum() == pytest.approx(around)


def test_the_probe_reports_scores_the_distance_and_the_normal():
    shown = scene("five", scheme="machine", probe=[-2, 1.5])
    frame, fit = frame_of(shown), refit(shown)
    scores = fit.decision_function([[-2, 1.5]])[0]
    assert [frame.numbers[f"g{k}"] for k in range(1, 6)] == pytest.approx(scores)
    rivals = np.delete(fit.weights[scores.argmax()] - fit.weights, scores.argmax(), axis=0)
    nearest = min(map(core.Hyperplane, rivals), key=lambda plane: plane.distance([-2, 1.5]))
    assert frame.numbers["distance"] == pytest.approx(nearest.distance([-2, 1.5]))
    assert points_of(frame.plane, "drop")[1] == pytest.approx(nearest.foot([-2, 1.5]))
    tail, tip = points_of(frame.plane, "normal")
    assert nearest.g(tail) == pytest.approx(0, abs=1e-9)
    assert (tip - tail) / np.hypot(*(tip - tail)) == pytest.approx(nearest.normal)


def test_the_pinwheel_opens_on_both_ambiguities_and_has_a_large_tie():
    numbers = frame_of(scene("pinwheel")).numbers
    assert numbers["unclaimed"] > 0.02 and numbers["contested"] > 0.02
    frame = frame_of(scene("pinwheel", scheme="pairs"))
    assert frame.numbers["tied"] > 0.02
    assert [frame.numbers[f"votes{k}"] for k in (1, 2, 3)] == [1, 1, 1]
    assert sorted(row[2] for row in frame.companion[0].rows) == ["A", "B", "C"]
    assert frame_of(scene("four", scheme="pairs")).numbers["tied"] > 0.02


def test_play_adds_one_line_a_step_until_claims_overlap():
    frames = [frame_of(scene("three", step=step)).numbers for step in range(4)]
    assert [numbers["functions"] for numbers in frames] == [0, 1, 2, 3]
    assert [numbers["contested"] > 0 for numbers in frames] == [False, False, True, True]
    assert [numbers["unclaimed"] > 0 for numbers in frames] == [False, False, False, True]


def test_a_dragged_line_follows_the_pointer_and_keeps_its_sides():
    shown = scene("pinwheel", scheme="pairs", by_hand=True)
    grips = {handle.id: np.array(handle.at) for handle in frame_of(shown).handles}
    to = grips["line-1-0"] + (0.2, 0.3)
    moved = perform(shown, {"do": "drag", "handle": "line-1-0", "to": to.tolist()})
    before, after = refit(shown).weights, refit(moved).weights
    assert core.Hyperplane(after[1]).g([to, grips["line-1-1"]]) == pytest.approx([0, 0])
    assert after[1, 1:] @ before[1, 1:] > 0 and (after[[0, 2]] == before[[0, 2]]).all()
    assert_regions_agree(moved)


def test_a_chord_never_leaves_a_machines_region_but_can_leave_a_committees():
    rng, fit = np.random.default_rng(2), refit(scene("five", scheme="machine"))
    for ends in rng.uniform(-5, 5, (30, 2, 2)):
        shown = scene("five", scheme="machine", view="chord", chord=ends.ravel().tolist())
        first, second = fit.predict(ends)
        assert (frame_of(shown).numbers["crossings"] == 0) == (first == second)
    shown = scene("five", scheme="pairs", by_hand=True, lines=rng.uniform(-4, 4, 40).tolist())
    fit, places = refit(shown), rng.uniform(-5, 5, (150, 2))
    places = places[~fit.ambiguous(places)]
    winners = fit.predict(places)
    chords = places[np.argwhere(winners[:, None] == winners)]
    ends = chords[fit.ambiguous(chords.mean(axis=1))][0]
    chord = {"view": "chord", "chord": ends.ravel().tolist()}
    assert "not convex" in frame_of(shown.replace(knobs={**shown.knobs, **chord})).detail


def test_the_planes_are_the_scores_and_the_roof_is_their_maximum():
    shown = scene("five", scheme="machine", view="planes")
    marks, fit = frame_of(shown).companion["data"], refit(shown)
    for k in range(5):
        plane, roof = points_of(marks, f"plane {k}"), points_of(marks, f"roof {k}")
        assert plane[:, 2] == pytest.approx(fit.decision_function(plane[:, :2])[:, k])
        assert roof[:, 2] == pytest.approx(fit.decision_function(roof[:, :2]).max(axis=1))


def test_each_perceptron_frame_moves_two_rows_by_the_ringed_point():
    shown = scene("five", scheme="machine", learner="perceptron", probe=[1, 2])
    rendering = Rendering(shown)
    frames = [rendering.frame(step) for step in range(rendering.story.length)]
    scores = np.array([[frame.numbers[f"score_{k}"] for k in range(5)] for frame in frames])
    assert len(frames) > 3 and frames[-1].numbers["errors"] == 0
    for change, frame in zip(np.diff(scores, axis=0)[:-1], frames[1:], strict=False):
        size = abs(1 + points_of(frame.plane, "visited")[0] @ (1, 2))
        assert np.sort(change) == pytest.approx([-size, 0, 0, 0, size])


def test_failures_are_blamed_on_the_right_thing():
    assert "masks class B" in frame_of(scene("masked", scheme="machine")).headline
    assert frame_of(scene("masked", scheme="machine", learner="logistic")).numbers["errors"] == 0
    for learner in LEARNERS[:3]:
        frame = frame_of(scene("two-clumps", scheme="machine", learner=learner))
        assert frame.headline.startswith("No linear machine")
    assert "never" in frame_of(scene("two-clumps", scheme="machine", learner="perceptron")).detail


@pytest.mark.parametrize("mode", MODES)
def test_two_classes_get_their_one_line_and_are_asked_for_a_third(mode):
    shown = scene("blobs", **mode)
    frame, X, y = frame_of(shown), shown.points[:, :2], shown.points[:, 2]
    w = np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), 2 * y - 1)[0]
    ends = points_of(frame.plane, "borders")
    assert len(ends) >= 2 and w[0] + ends @ w[1:] == pytest.approx(0, abs=1e-9)
    assert frame.numbers["ambiguous"] == 0 and "third class" in frame.detail


def test_a_large_scene_says_that_it_is_sampled_and_counts_errors_on_all_points():
    shown = twelve(6000, scheme="machine", learner="perceptron")
    rendering, X, y = Rendering(shown), shown.points[:, :2], shown.points[:, 2]
    assert "evenly chosen" in rendering.notes()[0] and rendering.story.length <= 61
    assert frame_of(shown).numbers["errors"] == (refit(shown).predict(X) != y).sum()
