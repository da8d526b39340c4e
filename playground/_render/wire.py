"""A rendering as the page's scripts read it.

Frames refer to marks, layouts and formulas by their index in one pool, so whatever several frames
share is sent once. The plane's own points are sent without coordinates: the page has them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from playground._draw import Trace, palette
from playground._draw.tex import mathml
from playground._labs.kit import LATER, Choice, Frame, Handle, Layer, Line, Table
from playground._labs.kit.parts import Shown
from playground._render.render import Rendering
from playground._render.staging import Staging, parts_on_offer, staged, told
from playground._sources.addresses import is_sample
from playground._wire import shapes
from playground._wire.page_shapes import Style

STYLE: Style = {
    "colours": palette.CLASS_COLOURS,
    "symbols": palette.CLASS_SYMBOLS,
    "inks": palette.NAMED_INKS,
    "dark": palette.DARK,
    "accent": palette.ACCENT,
    "paper": palette.PAPER,
}
_WHOLE = Staging()
_PAGE_PARTS = ("player", "draw")


class _Pool:
    def __init__(self) -> None:
        self.items: list[Any] = []
        # Each original is held on to, so that its id cannot be reused.
        self._seen: dict[object, tuple[int, object]] = {}
        self._named: dict[int, tuple[Trace, Trace]] = {}

    def named(self, layers: Sequence[Layer]) -> list[Layer]:
        """With each mark saying which layer it is of, so that a term can light it."""
        for name, marks in layers:
            for mark in marks:
                if id(mark) not in self._named:
                    self._named[id(mark)] = mark, mark | {"legendgroup": name}
        return [(name, [self._named[id(mark)][1] for mark in marks]) for name, marks in layers]

    def add(self, item: Any) -> int:
        key = item if isinstance(item, str | tuple) else id(item)
        if key not in self._seen:
            sent = self._sent(item)
            self._seen[key] = len(self.items), item
            self.items.append(sent)
        return self._seen[key][0]

    def _sent(self, item: Any) -> Any:
        if isinstance(item, str):
            return {"math": mathml(item)}
        if isinstance(item, tuple):
            return shapes.Prose(runs=[tuple(run) for run in item])
        if isinstance(item, Table):
            return shapes.Table(header=item.header, rows=item.rows, inks=item.inks)
        if "points" in item.get("meta", ()):
            return {
                key: value for key, value in item.items() if key not in ("x", "y", "customdata")
            }
        if "rows" in item.get("meta", ()):
            # A mark moves from frame to frame, and the rows that it stands for stay.
            return item | {"meta": item["meta"] | {"rows": self.add(item["meta"]["rows"])}}
        return item


def describe(rendering: Rendering, *, whole_run: bool, staging: Staging = _WHOLE) -> shapes.View:
    steps = range(rendering.story.length) if whole_run else [rendering.step]
    return with_frames(rendering, steps, staging)


def with_frames(
    rendering: Rendering, steps: Iterable[int], staging: Staging = _WHOLE
) -> shapes.View:
    story, pool, lab = rendering.story, _Pool(), rendering.lab
    # A run that the stage does not show is not sent, so no key can play it.
    places = {step: step for step in steps} if staging.has_run else {0: rendering.step}
    result = None
    if staging.show is None:
        result = rendering.result()
    if result and list(places) == [rendering.step]:
        # Nothing can be stepped through yet, so the last frame itself waits for the run.
        made, result = {rendering.step: result}, None
    else:
        made = {i: rendering.frame(step) for i, step in places.items()}
    frames = {str(i): _frame(rendering, frame, pool, staging) for i, frame in made.items()}
    controls, whole = _controls(rendering), staging.show is None
    view: shapes.View = {
        "lab": lab.id,
        "frames": frames,
        "pool": pool.items,
        "length": story.length if staging.has_run else 1,
        "step": rendering.step if staging.has_run else 0,
        "seconds": story.seconds,
        "continuous": story.continuous,
        "restarts": lab.restarts,
        "wide": whole and (lab.wide or story.wide),
        "flat": rendering.flat,
        "pair": rendering.context.pair if lab.two_classes and whole else None,
        "projected": lab.uses_table,
        "viewpoint": story.viewpoint,
        "unlike": whole and rendering.context.awkward_units and not lab.uses_table,
        "notes": rendering.notes() if whole else _credits(rendering),
        "hint": _hint(rendering) if whole else "",
        "controls": controls if staging.show is None else _named(controls, staging.show),
        "shown": dict(story.shown),
        "keeps": dict(story.keeps),
        "clears": list(lab.clears) if whole else [],
        "sampled": is_sample(rendering.scene),
        "staged": None if whole else _extras(staging),
    }
    if progress := next(iter(made.values())).progress:
        view["progress"] = progress
    if result:
        view["result"] = _frame(rendering, result, pool, staging)
    if staging.lists_parts:
        view["parts"] = parts_on_offer(rendering, [control["id"] for control in controls])
        frame = rendering.frame(rendering.step)
        view["sentence"], numbers = f"{frame.headline} {frame.detail}".strip(), frame.numbers
        terms = {name: lab.names.number(name) for name in numbers}
        view["quantities"] = {
            n: (t.label, rendering.context.notation.fill(t.meaning)) for n, t in terms.items()
        }
    return view


def _extras(staging: Staging) -> list[str]:
    extras = [name for name in _PAGE_PARTS if staging.shows(f"page:{name}")]
    if staging.reading:
        extras.append("reading")
    return extras


def _hint(rendering: Rendering) -> str:
    own, usual = rendering.story.hint, rendering.lab.hint
    if own is None:
        return ""
    if not isinstance(usual, str):
        usual = usual(rendering.scene.knobs)
    return rendering.context.notation.fill(own or usual)


def _named(controls: list[shapes.Control], show: Shown) -> list[shapes.Control]:
    """A stage has no tabs, and does not fold away a knob that it asks for by name."""
    named = []
    for control in controls:
        part = f"knob:{control['id']}"
        if part in show:
            folded = control["more"] and part not in show.parts
            place = control["place"] if folded else "controls"
            named.append(cast(shapes.Control, {**control, "place": place, "more": folded}))
    return named


def _credits(rendering: Rendering) -> list[str]:
    return [rendering.credit] if rendering.credit else []


def _frame(rendering: Rendering, whole: Frame, pool: _Pool, staging: Staging) -> shapes.Frame:
    def blocks(items: object) -> list[int]:
        return [pool.add(item) for item in items] if isinstance(items, list | tuple) else []

    working: list[int] = []
    formula: Sequence[object]
    speaking: list[Line]
    if staging.show is None:
        frame, lines, line_count = rendering.unfolded(whole)
        working = blocks(_with_words(lines))
        formula, speaking = frame.formula, []
    else:
        (frame, speaking), line_count = staged(rendering, whole, staging), 0
        formula = [*frame.formula, *(block for line in speaking for block in line.blocks)]
        if "working:*" in staging.show.parts:
            formula, speaking = [*frame.formula, *_with_words(speaking)], []
    figures = rendering.figures(replace(frame, layers=pool.named(frame.layers)))
    if staging.show and not staging.show.plane and "side" in figures:
        del figures["plane"]
    words = told(rendering, whole, staging, speaking) if staging.words or speaking else {}
    return {
        "headline": frame.headline,
        "detail": frame.detail,
        "caption": frame.caption,
        "figures": {
            name: {"data": blocks(figure["data"]), "layout": pool.add(figure["layout"])}
            for name, figure in figures.items()
        },
        "formula": blocks(formula),
        "aside": blocks(frame.companion),
        "working": working,
        "lines": line_count,
        "told": {name: pool.add(runs) for name, runs in words.items()},
        "stale": frame.companion is LATER,
        "locked": frame.locked,
        "handles": [_handle(handle) for handle in frame.handles],
    }


def _with_words(lines: Sequence[Line]) -> list[object]:
    return [
        block
        for place, line in enumerate(lines, 1)
        for block in (shapes.Words(words=line.words, place=place), *line.blocks)
    ]


def _handle(handle: Handle) -> shapes.Handle:
    at = np.asarray(handle.at, dtype=float).tolist()
    along = None if handle.along is None else np.asarray(handle.along, dtype=float).tolist()
    return {
        "id": handle.id,
        "label": handle.label,
        "at": at,
        "along": along,
        "ring": handle.ring,
        "turns": handle.turns,
        "figure": handle.figure,
        "rail": None if handle.rail is None else np.asarray(handle.rail, dtype=float).tolist(),
    }


def _controls(rendering: Rendering) -> list[shapes.Control]:
    knobs, fill = rendering.scene.knobs, rendering.context.notation.fill
    controls = []
    for knob in rendering.lab.knobs:
        applies = all(knobs[name] in values for name, values in knob.when.items())
        # A setting that acts, and is not at its default, is never hidden.
        is_changed = knobs.get(knob.id) != knob.default
        applies = applies or (knob.always_acts and is_changed)
        if knob.label and applies and knob.id not in rendering.story.idle:
            widget = knob.widget()
            if "options" in widget:
                offered = knobs[knob.among] if isinstance(knob, Choice) and knob.among else None
                widget["options"] = [
                    (value, fill(text))
                    for value, text in widget["options"]
                    if offered is None or value in offered
                ]
                if offered is not None and len(offered) < 2:
                    continue
            if "fields" in widget:
                widget["fields"] = [fill(text) for text in widget["fields"]]
            common = {
                "id": knob.id,
                "label": fill(knob.label),
                "place": "controls" if knob.more and is_changed else knob.place,
                "more": knob.more,
                "sets": knob.sets,
                "to_end": knob.to_end,
            }
            declared = {"kind": type(knob).__name__, **common, **widget}
            own = rendering.story.controls.get(knob.id, {})
            controls.append(cast(shapes.Control, {**declared, **own}))
    return controls
