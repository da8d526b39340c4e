"""A rendering as the page's scripts read it.

Frames refer to marks, layouts and formulas by their index in one pool, so whatever several frames
share is sent once. The plane's own points are sent without coordinates: the page has them.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import orjson

from playground._draw import palette
from playground._draw.tex import mathml
from playground._labs.kit import LATER, Frame, Table
from playground._render import Rendering

STYLE = {
    "colours": palette.CLASS_COLOURS,
    "symbols": palette.CLASS_SYMBOLS,
    "inks": palette.NAMED_INKS,
    "dark": palette.DARK,
    "accent": palette.ACCENT,
    "paper": palette.PAPER,
}


def dumps(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY, default=_listed)


def _listed(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else list(value)


class _Pool:
    def __init__(self) -> None:
        self.items: list[Any] = []
        # Each original is held on to, so that its id cannot be reused.
        self._seen: dict[int | str, tuple[int, object]] = {}

    def add(self, item: Any) -> int:
        key = item if isinstance(item, str) else id(item)
        if key not in self._seen:
            self._seen[key] = len(self.items), item
            self.items.append(self._sent(item))
        return self._seen[key][0]

    @staticmethod
    def _sent(item: Any) -> Any:
        if isinstance(item, str):
            return {"math": mathml(item)}
        if isinstance(item, Table):
            return item
        if "points" in item.get("meta", ()):
            return {
                key: value for key, value in item.items() if key not in ("x", "y", "customdata")
            }
        return item


def describe(rendering: Rendering, *, whole_run: bool) -> dict[str, Any]:
    story, pool, lab = rendering.story, _Pool(), rendering.lab
    steps = range(story.length) if whole_run else [rendering.step]
    frames = {str(step): _frame(rendering, rendering.frame(step), pool) for step in steps}
    hint = lab.hint if isinstance(lab.hint, str) else lab.hint(rendering.scene.knobs)
    return {
        "lab": lab.id,
        "frames": frames,
        "pool": pool.items,
        "length": story.length,
        "step": rendering.step,
        "seconds": story.seconds,
        "continuous": story.continuous,
        "restarts": lab.restarts,
        "wide": lab.wide,
        "flat": rendering.flat,
        "pair": rendering.context.pair if lab.two_classes else None,
        "unlike": rendering.context.awkward_units,
        "notes": rendering.notes(),
        "hint": rendering.context.notation.fill(hint),
        "controls": _controls(rendering),
        "shown": dict(story.shown),
    }


def _frame(rendering: Rendering, frame: Frame, pool: _Pool) -> dict[str, Any]:
    def blocks(items: object) -> list[int]:
        return [pool.add(item) for item in items] if isinstance(items, list | tuple) else []

    return {
        "headline": frame.headline,
        "detail": frame.detail,
        "caption": frame.caption,
        "figures": {
            name: {"data": blocks(figure["data"]), "layout": pool.add(figure["layout"])}
            for name, figure in rendering.figures(frame).items()
        },
        "formula": blocks(frame.formula),
        "aside": blocks(frame.companion),
        "stale": frame.companion is LATER,
        "handles": frame.handles,
    }


def _controls(rendering: Rendering) -> Sequence[dict[str, Any]]:
    knobs, fill = rendering.scene.knobs, rendering.context.notation.fill
    controls = []
    for knob in rendering.lab.knobs:
        if knob.label and all(knobs[name] in values for name, values in knob.when.items()):
            widget = knob.widget()
            if "options" in widget:
                widget["options"] = [(value, fill(text)) for value, text in widget["options"]]
            if "fields" in widget:
                widget["fields"] = [fill(text) for text in widget["fields"]]
            common = {
                "id": knob.id,
                "label": fill(knob.label),
                "more": knob.more,
                "sets": knob.sets,
            }
            controls.append({"kind": type(knob).__name__, **common, **widget})
    return controls
