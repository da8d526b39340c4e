"""python -m benchmarks.baseline PORT"""

import logging
import sys
from pathlib import Path
from typing import Any

import numpy as np
import waitress
from dash import Dash, Input, Output, State, dcc, html
from threadpoolctl import threadpool_limits

from playground import core, preset

REACH = 5


def refit(scene: dict[str, Any]) -> dict[str, Any]:
    table = np.array(scene["points"])
    X, y = table[:, :2], table[:, 2]
    bias, *normal = core.fisher(X, y).weights
    w = np.array(normal)
    along = 4 * REACH * np.array([-w[1], w[0]]) / np.linalg.norm(w)
    ends = -bias * w / (w @ w) + np.array([-along, along])
    marks = [("markers", X[y == 0]), ("markers", X[y == 1]), ("lines", ends)]
    axis = {"range": [-REACH, REACH], "fixedrange": True}
    return {
        "data": [
            {"mode": mode, "x": at[:, 0].tolist(), "y": at[:, 1].tolist(), "hoverinfo": "skip"}
            for mode, at in marks
        ],
        "layout": {
            "xaxis": axis,
            "yaxis": axis,
            "margin": dict.fromkeys("lrtb", 0),
            "showlegend": False,
            "dragmode": False,
            "meta": scene["moved"],
        },
    }


def main() -> None:
    app = Dash(__name__, assets_folder=str(Path(__file__).with_name("assets")))
    scene = dcc.Store(
        "scene", data={"points": preset("slanted", n=200).points.tolist(), "moved": 0}
    )
    graph = dcc.Graph(id="plane", style={"width": 600, "height": 600})
    app.layout = html.Div([graph, scene])
    app.callback(Output("plane", "figure"), Input("scene", "data"))(refit)
    app.clientside_callback(
        "(figure, scene) => { baseline.answered(scene); }",
        Input("plane", "figure"),
        State("scene", "data"),
    )
    threadpool_limits(1)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(app.server, host="127.0.0.1", port=int(sys.argv[1]), _quiet=True)


if __name__ == "__main__":
    main()
