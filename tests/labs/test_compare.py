"""The Compare lab's boundaries and table, against the core and against sums done here."""

import numpy as np
import pytest

from playground import Scene, core, preset
from playground._draw.palette import CLASS_COLOURS
from playground._engine.actions import perform
from playground._labs.kit import LATER
from playground._labs.kit.learners import LEARNERS
from playground._labs.kit.training import held_out
from playground._render.render import Rendering
from playground._render.wire import describe
from tests.labs.helpers import code_of, frame_of, inside, points_of, preset_in, scene_of

FITS = {
    "perceptron": lambda X, y: core.perceptron(X, y, max_updates=300, pocket=True),
    "least_squares": core.least_squares,
    "fisher": core.fisher,
    "shared": lambda X, y: core.gaussian(X, y, shared=True),
    "separate": core.gaussian,
    "logistic": core.logistic,
}
ALL = list(FITS)


def split(scene):
    ctx = Rendering(scene).context
    return ctx.X, ctx.y, held_out(ctx)


def dragged(scene, to):
    return perform(scene, {"do": "drag", "handle": "cluster", "to": to})


@pytest.mark.parametrize(("name", "offset"), [("far-cluster", 0), ("five", 0), ("overlap", 1e7)])
def test_boundaries_part_the_predictions_and_the_table_counts_them(name, offset):
    points = preset(name).points
    scene = scene_of(
        "compare", points[:, :2] + offset, points[:, 2].astype(int).tolist(), methods=ALL
    )
    frame, (X, y, held) = frame_of(scene), split(scene)
    angles = np.arange(16) * np.pi / 8
    for method in [method for method in ALL if method != "fisher" or y.max() == 1]:
        fit = FITS[method](X[~held], y[~held])
        wrong = fit.predict(X) != y
        assert frame.numbers[f"{method}_training_error"] == wrong[~held].mean()
        assert frame.numbers[f"{method}_held_out_error"] == wrong[held].mean()
        reach = 0.03 if method == "separate" else 1e-5
        around = reach * np.column_stack([np.cos(angles), np.sin(angles)])
        for point in points_of(frame.plane, method):
            assert len(set(fit.predict(point + around))) > 1, method


def test_parameters_are_counted_and_methods_look_different():
    table = frame_of(preset_in("compare", "overlap", methods=ALL)).formula[0]
    assert [row[3] for row in table.rows] == ["3", "3", "3", "8", "11", "3"]
    assert len({m.dash for m in LEARNERS.values()}) == len(LEARNERS)
    assert len({m.colour for m in LEARNERS.values()}) == len(LEARNERS)


def test_dragging_the_cluster_moves_least_squares_and_not_logistic():
    scene = perform(preset("far-cluster"), {"do": "press", "knob": "pin"})
    moved = dragged(scene, [0.5, -4])
    shifts = moved.points - scene.points
    assert np.allclose(shifts[:14], shifts[0]) and not shifts[14:].any()
    numbers = frame_of(moved).numbers
    before, after = (
        np.linalg.lstsq(np.c_[np.ones(len(y)), X][~held], 2 * y[~held] - 1)[0]
        for X, y, held in map(split, (scene, moved))
    )
    angle = abs(np.angle(complex(*after[1:]) / complex(*before[1:]), deg=True))
    assert numbers["least_squares_turn"] == pytest.approx(angle)
    assert angle > 20 and numbers["logistic_turn"] < 0.01


def test_the_opening_makes_its_point():
    numbers = frame_of(preset("far-cluster")).numbers
    assert numbers["least_squares_pull"] > 20 and numbers["logistic_pull"] < 0.01
    assert numbers["least_squares_held_out_error"] > numbers["logistic_held_out_error"]


def test_the_cluster_keeps_its_members_through_other_points():
    scene = preset("far-cluster")
    home = frame_of(scene).handles[0].at.tolist()
    assert dragged(dragged(scene, [-1.3, 0.6]), home).points == pytest.approx(scene.points)
    assert not frame_of(preset_in("compare", "blobs")).handles


@pytest.mark.parametrize("name", ["far-cluster", "three"])
def test_a_pin_outlasts_edits_and_saving(name):
    scene = preset_in("compare", name, methods=["separate", "logistic"])
    pinned = perform(scene, {"do": "press", "knob": "pin"})
    edited = Scene.from_json(pinned.replace(points=scene.points[9:]).to_json())
    for method in ("separate", "logistic"):
        band = points_of(frame_of(edited).plane, f"pinned {method}")
        assert band == pytest.approx(points_of(frame_of(scene).plane, method))
    assert perform(edited, {"do": "press", "knob": "unpin"}).knobs == scene.knobs


def test_a_method_that_cannot_fit_says_why_and_the_rest_go_on():
    X = [(-1, 0), (1, 0), (0, -1), (0, 1)]
    frame = frame_of(scene_of("compare", X, ["cat", "cat", "dog", "dog"], methods=ALL))
    rows = dict(zip(ALL, frame.formula[0].rows, strict=True))
    assert "means coincide" in rows["fisher"][1] and "class cat" in rows["separate"][1]
    assert rows["logistic"][1:] == ["50%", "–", "3"]


def test_held_out_points_never_move_a_boundary():
    scene = preset_in("compare", "overlap", methods=ALL)
    points = scene.points.copy()
    points[split(scene)[2], :2] *= -1
    before, after = frame_of(scene), frame_of(scene.replace(points=points))
    for method in ALL:
        assert np.array_equal(points_of(before.plane, method), points_of(after.plane, method))
        assert after.numbers[f"{method}_held_out_error"] > 0.5


def test_the_learning_curve_falls_to_the_error_of_the_whole_fit():
    scene = preset("plenty", n=400).replace(knobs={"view": "curve"})
    frame, (X, y, held) = frame_of(scene), split(scene)
    for method in ("shared", "separate", "logistic"):
        errors = points_of(frame.companion["data"], method)[:, 1]
        whole = (FITS[method](X[~held], y[~held]).predict(X[held]) != y[held]).mean()
        assert errors[0] > errors[-1] == pytest.approx(whole)
    assert frame_of(scene, live=True).companion is LATER


def test_logistic_wins_in_the_end_when_a_class_is_not_gaussian():
    curves = frame_of(preset_in("compare", "skewed", view="curve")).companion["data"]
    assert points_of(curves, "logistic")[-1, 1] < points_of(curves, "shared")[-1, 1] - 0.05


def test_losses_are_drawn_at_the_fitted_margins_and_the_code_repeats_the_fits():
    rendering = Rendering(preset("far-cluster"))
    X, y, held = split(rendering.scene)
    names = {"X": X, "y": y, "np": np, "core": core}
    exec(code_of(rendering.scene), names)
    targets, g = 2 * y[~held] - 1, names["least_squares"].decision_function(X[~held])
    drawn = points_of(rendering.frame(0).companion["data"], "least_squares")
    assert drawn == pytest.approx(np.column_stack([targets * g, (g - targets) ** 2]))


def test_lines_that_only_guess_point_to_the_curved_method():
    assert "Separate Σ" in frame_of(preset_in("compare", "rings")).detail
    frame = frame_of(preset_in("compare", "rings", methods=["separate", "logistic"]))
    assert frame.numbers["separate_held_out_error"] < 0.1 and "guessing" not in frame.detail


@pytest.mark.parametrize("method", ALL)
def test_the_shaded_method_shows_its_sides_and_its_mistakes(method):
    scene = preset_in("compare", "overlap", methods=ALL, focus=method)
    frame, (X, y, held) = frame_of(scene), split(scene)
    fit = FITS[method](X[~held], y[~held])
    assert points_of(frame.plane, "mistakes") == pytest.approx(X[fit.predict(X) != y])
    for k, tint in enumerate(dict(frame.layers)["regions"]):
        assert CLASS_COLOURS[k][4:-1] in tint["fillcolor"]
        outline = np.column_stack([tint["x"], tint["y"]])
        assert np.array_equal(inside(outline, X), fit.predict(X) == k)


def test_only_methods_that_are_on_can_be_shaded():
    view = describe(Rendering(preset_in("compare", "blobs", methods=ALL[3:5])), whole_run=False)
    (focus,) = (control for control in view["controls"] if control["id"] == "focus")
    assert [value for value, _ in focus["options"]] == ALL[3:5] and view["shown"]["focus"] == ALL[3]


@pytest.mark.parametrize(
    ("sizes", "held"), [((12, 4), [3, 1]), ((12, 3), [0, 0]), ((7, 7), [0, 0])]
)
def test_every_class_is_held_out_or_none_is(sizes, held):
    y = np.repeat([0, 1], sizes)
    scene = scene_of("compare", np.random.default_rng(0).normal(size=(len(y), 2)), y.tolist())
    assert np.bincount(y[split(scene)[2]], minlength=2).tolist() == held
    assert ("of each class" in " ".join(Rendering(scene).notes())) == any(held)


def test_a_pin_from_the_first_release_is_drawn_where_it_was():
    """About (1, 0): least squares pinned as u − 1 = 0, and separate Σ as u² + v² = 4."""
    line = [1, 1, 0, *[0] * 6, 1, 1, 0, -1, 1, 0, 0, 0, 0]
    circle = [4, 1, 0, *[0] * 6, 4, 1, 0, -4, 0, 0, 1, 0, 1]
    frame = frame_of(preset_in("compare", "blobs", pinned=line + circle))
    assert points_of(frame.plane, "pinned least_squares")[:, 0] == pytest.approx([2, 2])
    radii = np.hypot(*(points_of(frame.plane, "pinned separate") - (1, 0)).T)
    assert radii == pytest.approx(2, abs=0.01) and "least_squares_turn" in frame.numbers
