"""Each frame: the input space, the feature space and the words."""

from functools import cache

from playground._draw import Trace
from playground._draw.curves import GRID_SIZE
from playground._draw.marks import rings
from playground._draw.palette import ACCENT
from playground._labs.kit import Context, Frame, Story
from playground._labs.kit.layers import mistakes
from playground._labs.lifting.cut import CurveCut, Cut, IntervalCut
from playground._labs.lifting.model import Model
from playground._labs.lifting.side import Side
from playground._labs.lifting.timeline import AFTER_THAT, IN_TURN, Moment, timeline
from playground._labs.lifting.words import formula, sentence


def show(ctx: Context) -> Story:
    model = Model(ctx)
    side = Side(model)
    notes = [*model.notes(), *side.notes()]
    axes = ("x", "") if model.map.flat and ctx.axes[0] == "x₁" else None
    if excuse := model.excuse:
        lifted = Moment(1, 0, 0, 0)
        only = Frame(
            excuse.headline,
            excuse.detail,
            ctx.marks,
            formula=formula(model, lifted),
            side=side.figure(lifted),
            axes=axes,
        )
        return Story(lambda _: only, notes=notes)

    updates = len(model.history) - 1
    moments = timeline(updates)
    grid = ctx.window.grid(0 if model.map.flat else GRID_SIZE)
    lifted_grid = model.lift(grid)

    @cache
    def cut_at(update: int) -> Cut:
        if model.map.flat:
            return IntervalCut(model, model.history[update])
        return CurveCut(model, model.history[update], grid, lifted_grid)

    def frame(step: int) -> Frame:
        now = moments[step]
        weights, cut = model.history[now.update], cut_at(now.update)
        wrong = model.wrong(weights)
        errors = int(wrong.sum())
        plane: list[Trace] = ctx.marks
        if now.drop:
            plane = [*cut.under(), *cut.outline(), *plane, *mistakes(ctx, wrong), *cut.names()]
        elif now.plane and updates:
            visited = ctx.X[model.fit.visited[now.update - 1]]
            ring = rings(visited, ACCENT, size=28, width=3, name="visited")
            plane = [*cut.outline(), *plane, *mistakes(ctx, wrong), ring]
        named = {f"a{i}": float(w) for i, w in enumerate(weights, model.map.first)}
        if model.map.flat:
            named |= {f"crossing{i}": x for i, x in enumerate(model.crossings(weights), 1)}
        return Frame(
            *sentence(model, now, errors),
            plane,
            formula=formula(model, now),
            side=side.figure(now, weights, cut),
            caption=_caption(now, updates),
            numbers={"update": now.update, **named, "errors": errors},
            axes=axes,
        )

    if updates > IN_TURN + AFTER_THAT:
        notes.append(f"Play shows the first {IN_TURN} updates, then {AFTER_THAT} of the rest.")
    return Story(
        frame,
        len(moments),
        seconds=0.5 if updates else 2.4,
        continuous=bool(updates),
        code=model.code,
        shown={model.map.knob: model.history[-1].tolist()} if model.learner == "hand" else {},
        notes=notes,
    )


def _caption(now: Moment, updates: int) -> str:
    if now.drop:
        return "Drop"
    if now.plane:
        return f"Update {now.update} of {updates}" if updates else "Cut"
    return "Lift" if now.rise else "Flat"
