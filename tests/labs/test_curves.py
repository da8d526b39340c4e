import numpy as np
import pytest

from playground._draw.curves import Field
from playground._draw.window import Window


@pytest.mark.parametrize(("slope", "level", "area"), [(0, 1.01, 39.9), (1, 0, 50), (0, -9, 100)])
def test_an_outline_keeps_its_corners_and_little_else_of_the_edge(slope, level, area):
    window = Window()
    x, y = Field(window.grid(41) @ (1, slope), window).above(level).T
    assert (x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2 == pytest.approx(area, abs=0.01)
    assert np.count_nonzero(x == window.right) <= 4
