"""Each frame of the lab, put together."""

from functools import cache

from playground._labs.kit import LATER, Companion, Context, Frame, Names, Story, Term
from playground._labs.multiclass import plane, words
from playground._labs.multiclass.chord import Chord
from playground._labs.multiclass.companions import comparison, score_planes
from playground._labs.multiclass.model import Fitted
from playground._labs.multiclass.probe import Probe, probe_place
from playground._labs.multiclass.script import script
from playground._labs.multiclass.state import State
from playground._labs.multiclass.working import working

NAMES = Names(
    layers=(
        *("regions", "boundary", "points", "mistakes", "region_names", "update", "probe"),
        Term("border_names", "Border names", "H(i, j), on the border of classes i and j."),
        Term("ambiguous", "Ambiguous regions", "Hatching where the rule picks no one class."),
        Term("chord", "Chord", "A segment to drag, coloured by the regions that it crosses."),
    ),
    lines=(
        *("discriminant", "distance", "update_rule", "update"),
        Term("scheme", "Scheme", "How the scores are turned into one class."),
        Term("chord", "Chord", "Why a score changes evenly along a straight segment."),
    ),
    panels=(
        *("probe", "heights"),
        Term("schemes", "Schemes", "The three schemes side by side, with the same learner."),
        Term("chord", "Chord", "Each class's score or votes along the chord."),
    ),
    numbers=(
        *("step", "errors"),
        Term("functions", "Functions", "How many lines or scores there are so far."),
        Term("ambiguous", "Ambiguous", "The share of the view that goes to no one class."),
        Term("unclaimed", "Unclaimed", "The share of the view that no class claims."),
        Term("contested", "Contested", "The share of the view that several classes claim."),
        Term("tied", "Tied", "The share of the view where the most votes are tied."),
        Term("stranded", "Stranded", "How many points lie in no one class's region."),
        Term("score_{k}", "Score {k}", "At the probe, {g} for the class with index {k}."),
        Term("votes_{k}", "Votes {k}", "At the probe, the duels won by the class with index {k}."),
        Term("distance", "Distance", "From the probe to the nearest line that matters there."),
        Term("borders", "Borders", "How many pairs of regions touch in the picture."),
        Term("crossings", "Crossings", "How many borders the chord crosses in the picture."),
    ),
)
_RENAMED = {"compare": "schemes", "planes": "heights"}


def fitted_scheme(ctx: Context) -> Fitted:
    ctx.need_two_classes()
    return Fitted(ctx, ctx.knobs["scheme"])


def show(ctx: Context) -> Story:
    fitted, view = fitted_scheme(ctx), ctx.knobs["view"]
    compared = cache(lambda: [comparison(fitted)])

    def companion(state: State, tool: Probe | Chord) -> Companion:
        if view in ("probe", "chord"):
            return tool.companion()
        if ctx.live:
            return LATER
        if view == "compare":
            return compared()
        return score_planes(state)

    def frame(step: int) -> Frame:
        state = State(fitted, fitted.moments[step])
        tool: Probe | Chord
        if view == "chord":
            tool, name, line = Chord(state), "chord", "chord"
        else:
            tool, name, line = Probe(state), "probe", "distance"
        if isinstance(tool, Chord) and state.final:
            told = tool.words()
        else:
            told = words.sentence(state)
        overlay, grips = (name, tool.marks()), plane.line_handles(state)
        numbers = {"functions": len(state.rule.weights), "ambiguous": state.ambiguous}
        numbers |= state.shares | {"borders": len(state.partition.borders)}
        if state.rule.complete:
            numbers |= {"errors": int(state.wrong.sum()), "stranded": state.stranded}
        if state.moment.update is not None:
            numbers["step"] = state.moment.update
        return Frame(
            *told,
            plane.layers(state, overlay, tool.occupied),
            lines=words.lines(state, _written_row(state, tool)) | {line: tool.formula()},
            panel=_RENAMED.get(view, view),
            companion=companion(state, tool),
            handles=[*tool.handles, *grips],
            caption=state.moment.caption,
            numbers=numbers | tool.numbers(),
            script=lambda: script(state, tool),
            working=lambda: working(Probe(state)),
        )

    length = len(fitted.moments)
    seconds = min(max(16 / length, 0.25), 1.4)
    aliases = {"update": "step"}
    for place, k in enumerate(ctx.classes, 1):
        aliases |= {f"g{place}": f"score_{k}", f"votes{place}": f"votes_{k}"}
    # Each scheme has its own place for an untouched probe, so store this one with the change.
    at = probe_place(ctx, machine=fitted.scheme == "machine")
    controls = {"scheme": {"sets": {"lines": [], "probe": at.tolist()}}}
    return Story(
        frame, length, seconds=seconds, aliases=aliases, controls=controls, notes=fitted.notes()
    )


def _written_row(state: State, tool: Probe | Chord) -> int | None:
    """The function to write out: the one that matters most at the probe, or else the newest."""
    if isinstance(tool, Probe) and tool.nearest and state.rule.complete:
        if state.machine:
            return tool.verdict
        return state.rule.duels.index(tool.nearest.classes)
    if not len(state.rule.weights):
        return None
    return len(state.rule.weights) - 1
