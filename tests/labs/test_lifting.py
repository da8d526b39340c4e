"""The Lifting lab's pictures and numbers, against the maps written out by hand."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from playground import SceneError, core, preset, render
from playground._engine.actions import perform
from playground._labs.lifting.maps import MAPS
from playground._render.render import Rendering
from playground._sources.addresses import opening
from tests.labs.helpers import code_of, frame_of, points_of, preset_in, scene_of

TERMS = {
    "parabola": lambda x, _: [x**0, x, x * x],
    "saddle": lambda x, y: [x**0, x, y, x * y],
    "bowl": lambda x, y: [x**0, x, y, x * x + y * y],
    "augmented": lambda x, y: [x**0, x, y],
}
AXES = {"parabola": [0, 1, 2], "saddle": [1, 2, 3], "bowl": [1, 2, 3], "augmented": [1, 2, 0]}
SUITED = {"parabola": "sandwich", "saddle": "skewed-xor", "bowl": "rings", "augmented": "blobs"}
every_map = pytest.mark.parametrize("lift", TERMS)


def terms(lift, X):
    return np.column_stack(TERMS[lift](X[:, 0], X[:, 1]))


def weights_of(frame):
    return np.array([value for name, value in frame.numbers.items() if name[0] == "a"])


def in_space(lift, a, points):
    return points @ a[AXES[lift]] + (0 if 0 in AXES[lift] else a[0])


def fitted(lift, learner="logistic", step=None):
    return preset_in("lifting", SUITED[lift], map=lift, learner=learner, step=step)


def test_it_opens_on_the_worked_example():
    frame = frame_of(opening("lifting"))
    assert weights_of(frame).tolist() == [-1, 1, 2]
    assert "g > 0 for x < −1 or x > 0.5" in frame.detail
    assert frame.numbers["errors"] == 0
    assert points_of(frame.side["data"], "cut").tolist() == [[1, -1, 1], [1, 0.5, 0.25]]
    assert points_of(frame.side["data"], "dropped").tolist() == [[1, -1, 0], [1, 0.5, 0]]
    assert points_of(frame.side["data"], "normal").tolist() == [[0, 0, 0], [-1, 1, 2]]
    assert set(points_of(frame.plane, "region 0")[:, 0]) == {-1, 0.5}


def test_crossings_are_the_real_roots_where_the_sign_changes():
    rng = np.random.default_rng(0)
    for a in [*rng.integers(-3, 4, (60, 3)).tolist(), [1, -2, 1], [1, 2, 0], [0, 0, 0]]:
        numbers = frame_of(preset_in("lifting", "empty", parabola_weights=a)).numbers
        roots = np.sort(np.roots(a[::-1]).real) if a[1] ** 2 > 4 * a[0] * a[2] else []
        assert [v for name, v in numbers.items() if "crossing" in name] == pytest.approx(roots)


@every_map
@pytest.mark.parametrize("learner", ["hand", "logistic", "least_squares", "fisher", "perceptron"])
def test_what_is_drawn_scores_zero_and_the_code_repeats_it(lift, learner):
    scene = fitted(lift, learner)
    X, y, frame = scene.points[:, :2], scene.points[:, 2].astype(int), frame_of(scene)
    a = weights_of(frame)
    scores = terms(lift, X) @ a
    tolerance = 2e-3 * np.abs(scores).max()
    assert np.abs(terms(lift, points_of(frame.plane, "boundary")) @ a).max() < tolerance
    assert np.abs(in_space(lift, a, points_of(frame.side["data"], "cut"))).max() < tolerance
    assert in_space(lift, a, points_of(frame.side["data"], "plane")) == pytest.approx(0, abs=1e-8)
    assert frame.numbers["errors"] == np.sum((scores > 0) != y)
    given = {"X": X, "y": y, "np": np, "core": core}
    exec(code_of(scene), given)
    assert given["fit"].weights == pytest.approx(a)


@every_map
def test_each_map_separates_its_preset_and_lifts_points_from_the_floor(lift):
    scene = fitted(lift)
    assert frame_of(scene).numbers["errors"] == 0
    flat, lifted = (frame_of(scene.replace(step=step)).side["data"] for step in (0, 1))
    for k in (0, 1):
        rows = np.flatnonzero(scene.points[:, 2] == k)
        expected = terms(lift, scene.points[rows])[:, AXES[lift]]
        assert points_of(lifted, f"points {k}") == pytest.approx(expected)
        assert np.ptp(points_of(flat, f"points {k}")[:, 2]) == 0
        (trace,) = (t for t in lifted if t.get("name") == f"points {k}")
        assert trace["customdata"].tolist() == rows.tolist()


@every_map
def test_least_squares_matches_scikit_learn(lift):
    scene = fitted(lift, "least_squares")
    oracle = LinearRegression().fit(terms(lift, scene.points)[:, 1:], 2 * scene.points[:, 2] - 1)
    assert weights_of(frame_of(scene)) == pytest.approx([oracle.intercept_, *oracle.coef_])


@pytest.mark.parametrize("lift", ["parabola", "augmented"])
def test_the_plane_holds_the_origin_and_the_arrow_is_its_normal(lift):
    for a in np.random.default_rng(1).normal(size=(20, 3)):
        scene = preset_in("lifting", SUITED[lift], map=lift, **{f"{lift}_weights": a.tolist()})
        marks = frame_of(scene).side["data"]
        corners, tip = points_of(marks, "plane"), points_of(marks, "normal")[1]
        assert corners @ tip == pytest.approx(0, abs=1e-9)
        assert tip @ a[AXES[lift]] > 0
        turns = np.cross(corners, np.roll(corners, -1, axis=0)) @ tip
        assert (turns > -1e-9).all() or (turns < 1e-9).all()


@every_map
def test_the_perceptron_moves_the_plane_update_by_update(lift):
    scene = fitted(lift, "perceptron")
    rows = terms(lift, scene.points) * (2 * scene.points[:, 2:] - 1)
    expected = [np.zeros(rows.shape[1])]
    while (rows @ expected[-1] <= 0).any():
        for row in rows:
            if row @ expected[-1] <= 0:
                expected.append(expected[-1] + row)
    frames = [frame_of(scene.replace(step=step)) for step in range(Rendering(scene).story.length)]
    shown = {frame.numbers["update"]: weights_of(frame) for frame in frames}
    assert list(shown) == list(range(1, len(expected)))
    assert np.array(list(shown.values())) == pytest.approx(np.array(expected[1:]))


def test_the_wrong_map_says_so_and_names_a_better_one():
    frame = frame_of(preset_in("lifting", "xor-table", map="bowl", learner="logistic"))
    assert "This map fails" in frame.headline
    assert "(x₁, x₂, x₁x₂) would separate" in frame.detail
    misplaced = frame_of(preset_in("lifting", "sandwich", parabola_weights=[0, 1, 0]))
    assert "but this one does not" in misplaced.headline


def test_the_circle_is_named_by_its_centre_and_radius():
    frame = frame_of(preset_in("lifting", "empty", map="bowl", bowl_weights=[-4, -2, 4, 1]))
    assert "centre is (1, −2) and its radius 3." in frame.detail


def test_points_far_from_zero_are_shifted_openly():
    points = preset("rings").points
    scene = scene_of(
        "lifting", points[:, :2] + 1e7, points[:, 2].tolist(), map="bowl", learner="fisher"
    )
    assert frame_of(scene).numbers["errors"] == 0
    assert "u₁ = x₁ − 10000000" in " ".join(Rendering(scene).notes())


@every_map
def test_the_edge_on_camera_lies_in_the_plane(lift):
    scene = perform(fitted(lift), {"do": "press", "knob": "edge_on"})
    frame = frame_of(scene)
    box = frame.side["layout"]["scene"]
    ranges = np.array([box[f"{axis}axis"]["range"] for axis in "xyz"])
    unit = np.ptp(ranges, axis=1) / [box["aspectratio"][axis] for axis in "xyz"]
    eye = ranges.mean(axis=1) + unit * [scene.camera["eye"][axis] for axis in "xyz"]
    assert in_space(lift, weights_of(frame), eye) == pytest.approx(0, abs=1e-8)


def test_with_nothing_to_fit_the_surface_stays_and_edge_on_explains():
    scene = scene_of("lifting", [[1, 2]], [0], map="bowl", learner="fisher")
    assert points_of(frame_of(scene).side["data"], "points 0").tolist() == [[1, 2, 5]]
    with pytest.raises(SceneError, match="another class"):
        perform(scene, {"do": "press", "knob": "edge_on"})


def test_a_poor_cut_by_hand_still_says_where_it_falls():
    frame = frame_of(preset_in("lifting", "sandwich", parabola_weights=[-1, 2, 0]))
    assert "does not" in frame.headline and "g > 0 for x > 0.5" in frame.detail


@pytest.mark.parametrize("lift", MAPS.values(), ids=MAPS)
def test_a_dragged_ring_takes_the_plane_with_it_and_the_others_stay(lift):
    scene = preset_in("lifting", lift.preset, map=lift.id, learner="least_squares")
    before = [handle.at[0] for handle in frame_of(scene).handles]
    tilted = perform(scene, {"do": "drag", "handle": "tilt1", "to": [before[1] + 0.05, 0]})
    after = [handle.at[0] for handle in frame_of(tilted).handles]
    assert tilted.knobs["learner"] == "hand"
    assert render(tilted).numbers["errors"] < len(scene.points) / 3
    assert after == pytest.approx([before[0], before[1] + 0.05, *before[2:]], abs=0.01)
