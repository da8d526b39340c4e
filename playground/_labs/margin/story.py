"""The Margin lab's one frame: the student's line, the widest, or the Lagrange picture."""

from dataclasses import replace

import numpy as np

from playground import core
from playground._labs.kit import LATER, Companion, Context, Frame, Names, Script, Story, Term
from playground._labs.kit.calls import weight_expressions, weight_numbers
from playground._labs.kit.training import ERRORS
from playground._labs.margin import hand, lagrange, plane, words
from playground._labs.margin.companions import errors, multipliers_by_margin
from playground._labs.margin.model import Machine, chosen_C, chosen_kernel
from playground._labs.margin.working import working

NAMES = Names(
    layers=(
        *("regions", "boundary", "points", "mistakes", "held_out", "pushes"),
        Term("band", "Band", "The strip round the boundary that points should stay out of."),
        Term("margin", "Margin", "The way from the line to the nearest point."),
        Term("support", "Support vectors", "Rings on the points that hold the band, sized by α."),
        Term("touching", "Touching", "Plain rings on the points that hold the band."),
        Term("slacks", "Slacks", "The way from each point inside the band to its own edge."),
        Term("your_line", "Your line", "The line that was placed by hand."),
        Term("hulls", "Hulls", "The smallest convex shape round each class."),
        Term("nearest", "Nearest places", "Where the two classes' hulls come closest."),
    ),
    lines=(
        *("discriminant", "problem", "gradients"),
        Term("margin", "Margin", "Half the width of the band."),
        Term("combination", "w from α", "w as a sum over the support vectors."),
        Term("kernel", "Kernel", "What stands in for the dot product of two points' features."),
    ),
    panels=(
        "lagrange",
        Term("distances", "Distances", "How far each point is from the line."),
        Term("multipliers", "Multipliers", "Each point's α, against its place in the band."),
        Term("kernel_errors", "Errors by kernel", "The errors for each degree or width."),
    ),
    numbers=(
        *("w{j}", "errors", "training_error", "held_out_error", "gradient_angle", "lambda"),
        Term("margin", "Margin", "The distance from the boundary to the band's edge."),
        Term("support", "Support vectors", "How many points have a multiplier above 0."),
        Term("inside", "Inside", "How many points are inside the band, or past it."),
        Term("slack", "Slack", "The points' slacks, added up."),
        Term("alpha{j}", "α of point {j}", "The multiplier of point {j}."),
    ),
)
_MOST_NAMED = 10
_BACK_TO_SOFT = {"label": "Back to the soft margin"}
_OF_A_MACHINE = ("kernel", "degree", "width", "slack", "C", "hold_out", "lift")


def show(ctx: Context) -> Story:
    ctx.need_two_classes()
    view, by_hand = ctx.knobs["view"], ctx.knobs["line"] == "hand"
    curved = not by_hand and ctx.knobs["kernel"] != "none"
    tabs = {"points": "Distances" if by_hand else "Multipliers"}
    if curved:
        tabs["errors"] = "Errors"
    tabs["lagrange"] = "Lagrange"
    if view not in tabs:
        view = "points"
    try:
        if view == "lagrange":
            story = _lagrange(ctx)
        elif by_hand:
            story = _by_hand(ctx)
        else:
            story = _widest(ctx, view)
        idle = [*story.idle, "soften"]
    except core.FitError as error:
        if error.reason != "not_separable":
            raise
        story = _no_margin(ctx, curved=curved, lagrange=view == "lagrange")
        idle = ["tilt"]
    if view == "lagrange" or by_hand:
        idle += _OF_A_MACHINE
    controls = {**story.controls, "view": {"options": list(tabs.items())}}
    return replace(story, idle=idle, controls=controls, shown={**story.shown, "view": view})


def _by_hand(ctx: Context) -> Story:
    yours = hand.Hand(ctx)
    frame, ends = hand.frame(yours), {"ends": yours.ends.ravel().tolist()}
    hint = ""
    if not yours.widest:
        hint = "How few mistakes can a line make here? Then choose Widest."
    return Story(lambda _: frame, shown=ends, keeps=ends, hint=hint)


def _lagrange(ctx: Context) -> Story:
    frame = lagrange.frame(lagrange.Problem(Machine(ctx, None)))
    notes = ["a and b are where the classes come nearest. The arrows show directions only."]
    return Story(lambda _: frame, wide=True, notes=notes)


def _no_margin(ctx: Context, *, curved: bool, lagrange: bool) -> Story:
    headline = "No line separates the classes, so there is no hard margin."
    cause = "Their hulls meet, and a line cannot have one place on both its sides."
    remedy = "A soft margin lets points into the band, at a price C."
    layers = plane.overlap(ctx)
    if lagrange:
        remedy = "The Lagrange picture needs one, so move the points apart, or leave this picture."
    elif curved:
        headline, layers = "This kernel finds no hard margin.", [("points", ctx.marks)]
        cause = "It cannot bend enough: narrow its width."
        if ctx.knobs["kernel"] == "polynomial":
            cause = "It cannot bend enough: raise its degree."
        first, second = ({*map(tuple, ctx.X[ctx.y == k])} for k in ctx.pair)
        if first & second:
            cause = "Both classes have a point in the same place, so no kernel can."
    # A companion of any kind keeps its tabs on the page, and so the way back.
    none = [r"\text{There are no multipliers without a band.}"]
    frame = Frame(headline, f"{cause} {remedy}", layers, panel="multipliers", companion=none)
    hint = "Erase or drag away the points that are among the other class."
    if lagrange and ctx.knobs["slack"] == "soft":
        return Story(lambda _: frame, hint=hint, controls={"soften": _BACK_TO_SOFT})
    return Story(lambda _: frame, hint=hint)


def _widest(ctx: Context, view: str) -> Story:
    machine = Machine(ctx, chosen_C(ctx), chosen_kernel(ctx))
    your_margin, your_weights = None, None
    if ctx.knobs["ends"] and not machine.kernel and machine.C is None:
        yours = hand.Hand(ctx, machine)
        your_margin, your_weights = yours.margin, yours.weights
    companion: Companion
    if view == "errors":
        panel = "kernel_errors"
        if ctx.live:
            companion = LATER
        else:
            companion = errors(machine)
    else:
        panel = "multipliers"
        companion = multipliers_by_margin(machine)
    frame = Frame(
        *words.sentence(machine, your_margin),
        plane.layers(machine, your_weights),
        lines=words.lines(machine),
        panel=panel,
        companion=companion,
        staged_only=["touching", "pushes"],
        numbers=_numbers(machine),
        script=lambda: _script(machine),
        working=lambda: working(machine),
    )
    hint = ""
    if isinstance(machine.kernel, core.GaussianKernel) and not machine.split.held.any():
        hint = "Narrow the width. How many of the points become support vectors?"
    return Story(lambda _: frame, notes=words.notes(machine), hint=hint)


def _named(machine: Machine) -> dict[str, int]:
    return {f"alpha{machine.number(i)}": int(i) for i in machine.support[:_MOST_NAMED]}


def _numbers(machine: Machine) -> dict[str, float]:
    tally = machine.tally
    numbers: dict[str, float] = {"support": len(machine.support), "inside": len(machine.inside)}
    numbers |= {"slack": machine.slacks.sum(), "errors": int(tally.wrong.sum())}
    numbers |= {name: machine.alpha[i] for name, i in _named(machine).items()}
    if np.isfinite(machine.fit.margin):
        numbers["margin"] = machine.fit.margin
    if machine.kernel is None:
        return numbers | weight_numbers(machine.weights)
    if tally.held_out_error is not None:
        numbers["held_out_error"] = tally.held_out_error
    return numbers | {"w0": machine.bias, "training_error": tally.training_error}


def _script(machine: Machine) -> Script:
    split = machine.split
    X, y = (points.text for points in split.points)
    lines = [
        *split.lines,
        f"fit = {machine.call}",
        f"slacks = 1 - np.where({y} == fit.classes[1], 1, -1) * fit.decision_function({X})",
        "slacks = slacks[slacks > 1e-6]",
    ]
    numbers = {"support": "len(fit.support)", "inside": "len(slacks)", "slack": "slacks.sum()"}
    numbers |= {"errors": ERRORS, "margin": "fit.margin", **split.error_expressions("fit")}
    numbers |= {name: f"fit.multipliers[{i}]" for name, i in _named(machine).items()}
    return Script(lines, numbers | weight_expressions(np.zeros(3)) | {"w0": "fit.bias"})
