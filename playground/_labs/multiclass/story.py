"""Each frame of the lab, put together."""

from functools import cache
from typing import Any

from playground._labs.kit import LATER, Context, Frame, Story
from playground._labs.multiclass import plane, words
from playground._labs.multiclass.chord import Chord
from playground._labs.multiclass.companions import comparison, score_planes
from playground._labs.multiclass.fitting import Fitted
from playground._labs.multiclass.probe import Probe
from playground._labs.multiclass.state import State


def fitted_scheme(ctx: Context) -> Fitted:
    ctx.need_two_classes()
    return Fitted(ctx, ctx.knobs["scheme"])


def show(ctx: Context) -> Story:
    fitted, view = fitted_scheme(ctx), ctx.knobs["view"]
    compared = cache(lambda: [comparison(fitted)])

    def companion(state: State, tool: Probe | Chord) -> Any:
        if view in ("probe", "chord"):
            return tool.companion()
        if ctx.live:
            return LATER
        return compared() if view == "compare" else score_planes(state)

    def frame(step: int) -> Frame:
        state = State(fitted, fitted.stages[step])
        tool = Chord(state) if view == "chord" else Probe(state)
        told = tool.words() if isinstance(tool, Chord) and state.final else words.sentence(state)
        overlay, grips = tool.marks(), plane.line_handles(state)
        numbers = {"functions": len(state.rule.weights), "ambiguous": state.ambiguous}
        numbers |= state.shares | {"borders": len(state.partition.borders)}
        if state.rule.complete:
            numbers |= {"errors": int(state.wrong.sum()), "stranded": state.stranded}
        if state.stage.update is not None:
            numbers["update"] = state.stage.update
        return Frame(
            *told,
            plane.marks(state, overlay, tool.occupied),
            formula=[*words.formula(state, _written_row(state, tool)), *tool.formula()],
            companion=companion(state, tool),
            handles=[*tool.handles, *grips],
            caption=state.stage.caption,
            numbers=numbers | tool.numbers(),
        )

    length = len(fitted.stages)
    seconds = min(max(16 / length, 0.25), 1.4)
    return Story(frame, length, seconds=seconds, code=fitted.code, notes=fitted.notes())


def _written_row(state: State, tool: Probe | Chord) -> int | None:
    """The function to write out: the one that matters most at the probe, or else the newest."""
    if isinstance(tool, Probe) and tool.nearest and state.rule.complete:
        return tool.verdict if state.machine else state.rule.duels.index(tool.nearest.classes)
    return len(state.rule.weights) - 1 if len(state.rule.weights) else None
