"""The stage: a frame with only the parts that are named, and a lesson's words in its numbers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np

from playground._draw import Figure, Trace, prose
from playground._draw.lines import line, line_label
from playground._draw.marks import arrow, label, rings
from playground._draw.numbers import row
from playground._draw.palette import ACCENT, CLASS_INKS
from playground._draw.space import squared
from playground._labs.kit import Companion, Context, Frame, Layer, Line
from playground._labs.kit.knobs import is_number
from playground._labs.kit.notation import Notation
from playground._labs.kit.parts import MOST_SHOWN, Shown, declared
from playground._lessons.reading import read_list, read_text
from playground._lessons.tasks import DRAWN_SIZES
from playground._limits import MAX_POINTS, SceneError
from playground._render.render import Rendering

_MOST_ENTRIES = {"words": 16, "drawn": 4, "given": 1000}
_FLAGS = ("markup", "reading", "runs", "frozen", "no_handles", "lists_parts")
_MOST_LABELLED = 30


@dataclass(frozen=True)
class Staging:
    """With no `show`, it is the whole lab."""

    show: Shown | None = None
    words: Mapping[str, str] = field(default_factory=dict)
    markup: bool = True
    reading: bool = False  # the screen is laid out for several paragraphs
    runs: bool = False  # the run is wanted, though there is no player
    frozen: bool = False  # the points cannot be edited
    no_handles: bool = False
    lists_parts: bool = False
    given: Mapping[str, float] = field(default_factory=dict)  # that a solved task's text keeps
    drawn: Mapping[str, Sequence[float]] = field(default_factory=dict)  # an answer, by its kind

    def shows(self, part: str) -> bool:
        return self.show is None or part in self.show

    @property
    def has_run(self) -> bool:
        return self.runs or self.shows("page:player")


def read_staging(sent: Any) -> Staging:
    if sent is None:
        return Staging()
    said, drawn, given = (_object(sent, name) for name in ("words", "drawn", "given"))
    for kind, values in drawn.items():
        listed = isinstance(values, list) and len(values) <= MAX_POINTS
        if not listed or len(values) != DRAWN_SIZES.get(kind, len(values)):
            raise SceneError('"drawn" must hold lists of the right length.')
    if not all(map(is_number, chain(given.values(), *drawn.values()))):
        raise SceneError('"drawn" and "given" must hold numbers.')
    show = None if sent.get("show") is None else Shown(read_list(sent, "show", str, MOST_SHOWN + 1))
    flags = {name: sent.get(name) is True for name in _FLAGS}
    told = {name: read_text(said, name) for name in said}
    return Staging(show, told, given=given, drawn=drawn, **flags)


def _object(sent: Any, name: str) -> dict[str, Any]:
    field = sent.get(name, {}) if isinstance(sent, dict) else None
    if not isinstance(field, dict) or len(field) > _MOST_ENTRIES[name]:
        raise SceneError(f'"stage" must be an object, and its "{name}" a small one.')
    return field


def staged(rendering: Rendering, frame: Frame, staging: Staging) -> tuple[Frame, list[Line]]:
    """And the lines of the Working that are named."""
    show = staging.show
    if show is None:
        raise ValueError("The whole lab is not staged.")
    wanted = any(part.startswith("working:") for part in show.parts)
    lines = [x for x in rendering.working(frame) if f"working:{x.name}" in show] if wanted else []
    layers: list[Layer] = [(name, marks) for name, marks in frame.layers if name in show]
    layers += _labels(rendering.context, show) + _answer(rendering.context, staging.drawn)
    panel = f"panel:{frame.panel}" in show
    companion: Companion = frame.companion if panel else ()
    side: Figure | None = frame.side if panel else None
    if lines and "working:*" not in show.parts:
        layers.append(("working", lines[-1].marks))
        companion = lines[-1].figure or companion
    if (
        isinstance(companion, dict)
        and not side
        and (not show.plane or "scene" in companion["layout"])
    ):
        side = squared(companion) if "scene" in companion["layout"] else companion
        companion = ()
    if not (show.plane or side):
        layers += [layer for layer in frame.layers if layer[0] in ("points", "boundary")]
    handles = [h for h in frame.handles if (h.layer in show if h.figure == "plane" else panel)]
    narrowed = replace(
        frame,
        layers=layers,
        lines={name: blocks for name, blocks in frame.lines.items() if f"line:{name}" in show},
        staged_only=[part for part in frame.staged_only if part not in show.parts],
        companion=companion,
        side=side,
        handles=[] if staging.no_handles else handles,
        locked=frame.locked or staging.frozen or "points" not in show,
    )
    # A lab with nothing to draw says why, unless the points are still being drawn.
    if (frame.numbers or "page:draw" in show) and "page:sentence" not in show:
        narrowed = replace(narrowed, headline="", detail="")
    return narrowed, lines


def _labels(ctx: Context, show: Shown) -> list[Layer]:
    numbered, placed = "numbers" in show.parts, "coordinates" in show.parts
    if not (numbered or placed) or len(ctx.X) > _MOST_LABELLED:
        return []
    marks = []
    for n, x, k in zip(ctx.rows, ctx.X, ctx.y, strict=True):
        text = ": ".join([*([str(n + 1)] if numbered else []), *([row(x)] if placed else [])])
        marks.append(label(text, x, CLASS_INKS[k], size=13, gap=10))
    return [("coordinates", marks)]


def _answer(ctx: Context, drawn: Mapping[str, Sequence[float]]) -> list[Layer]:
    marks: list[Trace] = []
    if "line" in drawn:
        marks.append(line(drawn["line"], ctx.window, ACCENT, dash="dash", name="your answer"))
        marks += line_label("your answer", drawn["line"], ctx.window, ACCENT, along=0.15)
    if "point" in drawn and ctx.window.holds(at := drawn["point"]):
        marks += [
            rings(at, ACCENT, symbol="x", size=12, name="your answer"),
            label("your answer", at, ACCENT),
        ]
    if any(way := drawn.get("direction", ())):
        start = ctx.X.mean(axis=0) if len(ctx.X) else ctx.window.centre
        tip = start + 0.25 * ctx.window.span.min() * np.array(way) / np.hypot(way[0], way[1])
        marks += [arrow(start, tip, ACCENT, uid="your answer"), label("your answer", tip, ACCENT)]
    if len(picked := ctx.X[np.isin(ctx.rows, drawn.get("picked", ()))]):
        marks.append(rings(picked, ACCENT, size=24, width=2.5, name="picked"))
    return [("answer", marks)]


def told(
    rendering: Rendering, frame: Frame, staging: Staging, lines: Sequence[Line]
) -> dict[str, tuple[prose.Run, ...]]:
    notation, numbers = rendering.context.notation, rendering.numbers(frame)
    said: dict[str, tuple[prose.Run, ...]] = {}
    for name, text in staging.words.items():
        # A solved task's text keeps the numbers that it was set in.
        values = {**numbers, **staging.given} if name == "text" else numbers
        said[name] = set_words(
            text, notation, values, rendering.lab.names.layers, markup=staging.markup
        )
    if lines and "text" not in said and "answer" not in said:
        said["text"] = (prose.Run(lines[-1].words),)
    return said


def set_words(
    text: str,
    notation: Notation,
    numbers: Mapping[str, float],
    layers: Collection[str],
    *,
    markup: bool,
) -> tuple[prose.Run, ...]:
    if not markup:
        return (prose.Run(notation.fill(text)),)
    return tuple(prose.paragraphs(notation.fill_markup(text), numbers, layers))


def parts_on_offer(rendering: Rendering, knobs: Sequence[str]) -> dict[str, tuple[str, str]]:
    """The label and the meaning of each part that this scene has."""
    frame, known = rendering.frame(rendering.step), declared(rendering.lab)
    names = [
        *(name for name, marks in frame.layers if marks),
        *(("coordinates", "numbers") if len(rendering.context.X) <= _MOST_LABELLED else ()),
        *([f"panel:{frame.panel}"] if frame.companion or frame.side else []),
        *(f"line:{name}" for name, blocks in frame.lines.items() if blocks),
        *(f"knob:{name}" for name in knobs),
        *("page:sentence", "page:draw", *(["page:player"] if rendering.story.length > 1 else [])),
    ]
    fill = rendering.context.notation.fill
    offered = {name: (fill(known[name].label), fill(known[name].meaning)) for name in names}
    for place, each in enumerate(rendering.working(frame), 1):
        offered[f"working:{each.name}"] = f"{place}. {each.name.replace('_', ' ')}", each.words
    return offered
