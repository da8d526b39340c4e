"""The first layer: a view's words, numbers, formulas, tables, controls and marks. No browser."""

import json
import math
from xml.etree import ElementTree

import numpy as np

from playground import render
from playground._learner.given import Given, playing
from playground._render.render import Rendering
from playground._render.wire import describe
from playground._scene.documents import to_json

# Of an axis: about half a pixel of the plane.
PLACE_TOLERANCE = 1e-3
NUMBER_TOLERANCE = 1e-5
_LONGEST_KEPT_WHOLE = 48
_UNSEEN = {"customdata", "hoverinfo", "hovertemplate", "meta", "uid", "type", "i", "j", "k"}


def record(scene, staging, learner=None):
    view = render(scene, learner=learner)
    with playing(None if learner is None else Given(learner)):
        sent = json.loads(to_json(describe(Rendering(scene), whole_run=False, staging=staging)))
    pool, [frame] = sent["pool"], sent["frames"].values()
    if staging.show is None:
        figures = [figure.to_plotly_json() for figure in view.figures]
    else:
        figures = [
            {"data": [pool[i] for i in figure["data"]], "layout": pool[figure["layout"]]}
            for figure in frame["figures"].values()
        ]
    values = {**scene.knobs, **sent["shown"]}
    return {
        "status": view.status,
        "numbers": dict(view.numbers),
        "told": {name: _block(pool[i]) for name, i in frame["told"].items()},
        **{
            part: [_block(pool[i]) for i in frame[part]] for part in ("formula", "aside", "working")
        },
        "caption": frame["caption"],
        "notes": sent["notes"],
        "controls": [
            {"name": c["label"], "options": c.get("options"), "value": values.get(c["id"])}
            for c in sent["controls"]
        ],
        "figures": list(map(_figure, figures)),
    }


def _block(block):
    if "runs" in block:
        return "".join(
            _maths(text) if style in ("math", "display") else text
            for text, style, _ in block["runs"]
        )
    return _maths(block["math"]) if "math" in block else block


def _maths(markup):
    """MathML, short enough to read in a difference: x₁ is sub(x, 1)."""

    def written(node):
        kind, parts = node.tag.rpartition("}")[2], [written(child) for child in node]
        if not parts or kind in ("math", "mrow", "mstyle", "mtd"):
            return (node.text or "") + "".join(parts)
        return f"{kind[1:]}({', '.join(parts)})"

    return written(ElementTree.fromstring(markup))


def _figure(figure):
    axes = figure["layout"].get("scene", figure["layout"])
    ranges = {a: list(axes[f"{a}axis"]["range"]) for a in "xyz" if f"{a}axis" in axes}
    marks = [
        {
            key: _places(v, ranges[key]) if key in ranges else v
            for key, v in t.items()
            if key not in _UNSEEN
        }
        for t in figure["data"]
    ]
    return {"ranges": ranges, "marks": marks}


def _places(values, axis):
    """As shares of the axis. A long curve is summarised, since rounding may add a corner to it."""
    shares = (np.array(values, dtype=float).ravel() - axis[0]) / (axis[1] - axis[0])
    shares = shares[~np.isnan(shares)]
    if len(shares) > _LONGEST_KEPT_WHOLE:
        shares = np.array([shares.min(), shares.max(), shares.mean(), shares.std()])
    return shares.round(4).tolist()


def differences(expected, actual, where="view", tolerance=0.0):
    """A sentence for each place where two records differ."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        # A number may gain a better name beside its recorded one.
        added = set() if where == "view.numbers" else actual.keys()
        for key in sorted(expected.keys() | added):
            near = PLACE_TOLERANCE if key in "xyz" and "marks" in where else tolerance
            yield from differences(expected.get(key), actual.get(key), f"{where}.{key}", near)
    elif isinstance(expected, list | tuple) and isinstance(actual, list | tuple):
        if len(expected) != len(actual):
            yield f"{where} has {len(actual)} items, not {len(expected)}"
            return
        for i, (old, new) in enumerate(zip(expected, actual, strict=True)):
            name = old.get("name", i) if isinstance(old, dict) else i
            yield from differences(old, new, f"{where}[{name}]", tolerance)
    elif isinstance(expected, int | float) and isinstance(actual, int | float):
        if not math.isclose(expected, actual, rel_tol=NUMBER_TOLERANCE, abs_tol=tolerance or 1e-7):
            yield f"{where} is {actual}, not {expected}"
    elif expected != actual:
        yield f"{where} is {actual!r}, not {expected!r}"
