"""A line's name lies beside it, however near the plane's edge."""

import numpy as np
import pytest

from playground._draw.declutter import declutter
from playground._draw.lines import line_label
from playground._draw.window import Window


@pytest.mark.parametrize("slope", [-0.4, -0.15, 0.15, 0.4])
@pytest.mark.parametrize("along", [0.03, 0.5, 0.97])
def test_the_line_does_not_run_through_its_name(slope, along):
    named = line_label("gradient descent", [0, slope, -1], Window(), along=along)
    (name,) = declutter(named, Window(), (520, 520))
    up, across = name["textposition"].split()
    assert {"top": 1, "bottom": -1}[up] * {"right": 1, "left": -1}[across] == -np.sign(slope)
