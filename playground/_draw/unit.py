"""A linear discriminant drawn as a neuron, with today's values on it."""

import numpy as np

from playground._draw import Array, Figure
from playground._draw.figures import chart
from playground._draw.marks import arrow, dots, path, rings, texts
from playground._draw.numbers import number, subscript, tidy
from playground._draw.palette import ACCENT, CLASS_INKS, INK, MUTED, PAPER
from playground._draw.window import Window

_INPUTS = np.array([[2.4, 2.55], [2.4, 1.5], [2.4, 0.45]])
_SUM, _STEP, _OUTPUT = np.array([[6.3, 1.5], [8.0, 1.5], [9.1, 1.5]])
_STEP_SHAPE = np.array([[-0.22, -0.17], [0, -0.17], [0, 0.17], [0.22, 0.17]])


def unit_diagram(weights: Array, x: Array, symbol: str, classes: tuple[int, int]) -> Figure:
    """The bias unit and the inputs, their weights, the sum (named `symbol`) and the step."""
    inputs = np.array([1.0, *x])
    g = float(tidy(weights @ inputs, np.abs(weights * inputs).max()))
    input_names = ["bias 1", *(f"x{subscript(i)} = {number(inputs[i], 3)}" for i in (1, 2))]
    weight_names = [f"w{subscript(i)} = {number(w, 3)}" for i, w in enumerate(weights)]
    widths = 1 + 3 * np.abs(weights) / (np.abs(weights).max() or 1)
    nodes = np.array([*_INPUTS, _SUM, _STEP])
    sizes = np.array([14, 14, 14, 34, 34], dtype=float)
    negative, positive = classes
    if g > 0:
        output, output_ink = "+1", CLASS_INKS[positive]
    else:
        output, output_ink = "−1", CLASS_INKS[negative]
    traces = [
        *(path([at, _SUM], MUTED, width=float(w)) for at, w in zip(_INPUTS, widths, strict=True)),
        arrow(_SUM, _OUTPUT, MUTED, width=1.5),
        dots(nodes, PAPER, size=sizes),
        rings(nodes, INK, size=sizes, width=1.5),
        path(_STEP + _STEP_SHAPE, width=1.8),
        texts(["Σ"], _SUM, size=16),
        texts(input_names, _INPUTS, ACCENT, side="middle left", gap=12),
        texts(weight_names, [[4.4, 2.62], [3.6, 1.72], [4.4, 0.38]]),
        texts([f"{symbol} = {number(g)}"], (_SUM + _STEP) / 2, side="top center", gap=20),
        texts(["sum", "step"], [_SUM, _STEP], MUTED, side="bottom center", size=12, gap=20),
        texts([output], _OUTPUT, output_ink, side="middle right", gap=3, bold=True),
    ]
    return chart(traces, Window(0, 10, 0, 3), x_ticks={}, y_ticks={})
