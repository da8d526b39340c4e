"""How many numbers each model must learn, as the inputs grow in number."""

import numpy as np

from playground._draw.figures import chart
from playground._draw.marks import label, path
from playground._draw.window import Window
from playground._labs.kit import Context, Line, Table
from playground._labs.kit.learners import LOGISTIC, SEPARATE, SHARED

_LISTED, _MOST_DRAWN = (2, 10, 100), 10
_MODELS = {"Logistic": LOGISTIC, "LDA": SHARED, "QDA": SEPARATE}


def parameter_line(ctx: Context) -> Line:
    classes, K = len(ctx.classes), ctx.notation.K
    rows = [
        [name, *(f"{model.parameters(classes, D):,}" for D in _LISTED)]
        for name, model in _MODELS.items()
    ]
    marks = []
    top = SEPARATE.parameters(classes, _MOST_DRAWN)
    for name, model in _MODELS.items():
        curve = np.array([(D, model.parameters(classes, D)) for D in range(1, _MOST_DRAWN + 1)])
        marks.append(path(curve, model.colour, width=2, name=name))
        marks.append(label(name, curve[-1], model.colour, side="middle right", size=12))
    window = Window(0.5, _MOST_DRAWN + 2.2, 0, 1.1 * top)
    return Line(
        "parameters",
        f"The price of modelling the classes, with D inputs and {K} = {classes} classes. "
        "A covariance has D(D + 1)/2 numbers.",
        [
            rf"\text{{logistic: }} ({K} - 1)(D + 1)",
            rf"\text{{LDA: }} {K} D + D(D + 1)/2 + {K} - 1",
            rf"\text{{QDA: }} {K} D + {K} D(D + 1)/2 + {K} - 1",
            Table(["", *(f"D = {D}" for D in _LISTED)], rows, [m.colour for m in _MODELS.values()]),
        ],
        lit=("boundary", "ellipses"),
        figure=chart(marks, window, "inputs D", "parameters", whole="xy"),
    )
