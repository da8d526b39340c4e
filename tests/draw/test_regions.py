import numpy as np
import pytest
from scipy.spatial import ConvexHull

from playground._draw.curves import Field
from playground._draw.lines import segment, winning_polygons
from playground._draw.window import Window

WINDOWS = [Window(), Window(0, 3000, 0, 1), Window(1e6, 1e6 + 1, -1e6 - 1, -1e6)]


@pytest.mark.parametrize("window", WINDOWS)
def test_a_line_runs_from_edge_to_edge_on_its_zeros(window):
    rng = np.random.default_rng(0)
    for normal in [(1, 0), (0, 1), *rng.normal(size=(30, 2))]:
        w, through = np.array(normal) / window.span, window.at(*rng.uniform(0.1, 0.9, 2))
        ends = segment([-w @ through, *w], window)
        assert (ends - through) @ w == pytest.approx([0, 0], abs=1e-7)
        assert (abs(ends - window.centre) / window.span).max(axis=1) == pytest.approx([0.5, 0.5])


def test_no_line_is_drawn_out_of_view_or_for_zero_weights():
    assert len(segment([-20, 1, 1], Window())) == len(segment([1, 0, 0], Window())) == 0


def test_winning_polygons_tile_the_window_and_agree_with_argmax():
    rng = np.random.default_rng(1)
    for _ in range(20):
        weights = rng.normal(size=(6, 3))
        found = {k: p for k, p in enumerate(winning_polygons(weights, Window())) if len(p)}
        assert sum(ConvexHull(polygon).volume for polygon in found.values()) == pytest.approx(100)
        assert [np.argmax(weights @ [1, *p.mean(axis=0)]) for p in found.values()] == list(found)


def test_a_contour_lies_on_its_level():
    window = Window(-4, 6, -3, 3)
    circle = Field((window.grid(72) ** 2).sum(axis=1), window).contour(4)
    assert len(circle) > 50 and np.hypot(*circle.T) == pytest.approx(2, abs=0.005)
