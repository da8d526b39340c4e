"""Each frame: the input space, the feature space and the words."""

from functools import cache

from playground._draw.marks import rings
from playground._draw.palette import ACCENT
from playground._labs.kit import Context, Frame, Layer, Names, Script, Story, Term
from playground._labs.kit.calls import weight_expressions, weight_numbers
from playground._labs.kit.features_working import feature_lines
from playground._labs.kit.layers import mistakes
from playground._labs.kit.surface import Surface
from playground._labs.kit.training import ERRORS, ERRORS_AND_TIES, Marked, misclassified
from playground._labs.lifting.companions import Side
from playground._labs.lifting.model import Model
from playground._labs.lifting.plane import CurveCut, Cut, IntervalCut
from playground._labs.lifting.tilting import handles
from playground._labs.lifting.timeline import AFTER_THAT, IN_TURN, Moment, timeline
from playground._labs.lifting.words import lines, sentence

NAMES = Names(
    layers=("regions", "boundary", "points", "mistakes", "region_names", "update"),
    lines=("features", "discriminant", "update"),
    panels=("feature_space",),
    numbers=(
        *("step", "w{j}", "errors"),
        Term("crossing{j}", "Crossing {j}", "Where {g} changes sign, counted from the left."),
    ),
)


def show(ctx: Context) -> Story:
    model = Model(ctx)
    side = Side(model)
    notes = [*model.notes(), *side.notes()]
    axes = None
    if model.map.flat and ctx.axes[0] == "x₁":
        axes = ("x", "")
    excuse = model.excuse
    if excuse:
        lifted = Moment(1, 0, 0, 0)
        only = Frame(
            excuse.headline,
            excuse.detail,
            [("points", ctx.marks)],
            lines=lines(model, lifted),
            panel="feature_space",
            side=side.figure(lifted),
            axes=axes,
        )
        return Story(lambda _: only, notes=notes)

    updates = len(model.history) - 1
    moments = timeline(updates)
    counts_ties = model.run is not None

    @cache
    def after(update: int) -> tuple[Cut, Marked]:
        fit = model.after(update).fit
        wrong = misclassified(ctx, fit, ties=counts_ties)
        if model.map.flat:
            return IntervalCut(model, fit.weights), wrong
        return CurveCut(model, Surface(ctx, fit)), wrong

    def frame(step: int) -> Frame:
        now = moments[step]
        weights = model.history[now.update]
        cut, wrong = after(now.update)
        errors = int(wrong.sum())
        layers: list[Layer] = [("points", ctx.marks)]
        if now.drop or (now.plane and updates):
            layers = [("boundary", cut.outline()), *layers, ("mistakes", mistakes(ctx, wrong))]
        if now.drop:
            layers = [("regions", cut.under()), *layers, ("region_names", cut.names())]
        elif now.plane and updates:
            visited = ctx.X[model.visited(now.update)]
            layers.append(("update", [rings(visited, ACCENT, size=28, width=3, name="visited")]))
        numbers = {"step": now.update, **weight_numbers(weights)}
        if model.map.flat:
            numbers |= {f"crossing{i}": x for i, x in enumerate(model.crossings(weights), 1)}
        rings_to_drag = []
        if step == len(moments) - 1:
            rings_to_drag = handles(side.room, weights)
        return Frame(
            *sentence(model, now, errors),
            layers,
            lines=lines(model, now),
            panel="feature_space",
            side=side.figure(now, weights, cut),
            handles=rings_to_drag,
            caption=_caption(now, updates),
            numbers=numbers | {"errors": errors},
            axes=axes,
            script=lambda: _script(model, now.update),
            working=lambda: feature_lines(ctx, model.features, weights, model.terms),
        )

    if updates > IN_TURN + AFTER_THAT:
        notes.append(f"Play shows the first {IN_TURN} updates, then {AFTER_THAT} of the rest.")
    shown = {}
    if model.learner == "hand":
        shown[model.map.knob] = model.history[-1].tolist()
    return Story(
        frame,
        len(moments),
        seconds=0.5 if updates else 2.4,
        continuous=bool(updates),
        aliases={"update": "step"} | {f"a{model.map.first + j}": f"w{j}" for j in range(4)},
        shown=shown,
        notes=notes,
    )


def _script(model: Model, update: int) -> Script:
    code = []
    if model.call:
        code.append(f"learned = {model.call}")
    code.append(f"fit = {model.after(update)}")
    numbers = {"step": str(update), "errors": ERRORS}
    if model.run:
        numbers["errors"] = ERRORS_AND_TIES
    if model.map.flat:
        code.append(f"crossings = np.sort(np.roots(fit.weights[::-1]).real) + {model.shift[0]}")
        numbers |= {"crossing1": "crossings[0]", "crossing2": "crossings[1]"}
    return Script(code, numbers | weight_expressions(model.history[update]))


def _caption(now: Moment, updates: int) -> str:
    if now.drop:
        return "Drop"
    if now.plane and updates:
        return f"Update {now.update} of {updates}"
    if now.plane:
        return "Cut"
    if now.rise:
        return "Lift"
    return "Flat"
