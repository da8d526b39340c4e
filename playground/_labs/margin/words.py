"""What is said of a machine: the sentence, the notes and the formulas."""

import numpy as np

from playground import core
from playground._draw import tex
from playground._draw.numbers import count, number, percent
from playground._draw.tex import T, W, X
from playground._labs.kit.layers import held_out_source
from playground._labs.kit.training import projection_saw
from playground._labs.kit.working import dot
from playground._labs.margin.model import AS_WIDE, Machine, quadratic_features
from playground._labs.margin.plane import MOST_RINGED

ALPHA = tex.ink("accent", r"\alpha_n")
_CLEARLY_WORSE = 0.1
_MOST_TERMS, _MOST_NAMED = 3, 5


def sentence(machine: Machine, yours: float | None) -> tuple[str, str]:
    margin = number(machine.fit.margin)
    held = count(len(machine.support), "support vector")
    if not np.isfinite(machine.fit.margin):
        remedy = "Move a point." if machine.kernel else "Try a kernel."
        return "No boundary does better than none, so w = 0.", f"Every point scores alike. {remedy}"
    if machine.kernel:
        return _curved(machine, held)
    if len(machine.inside):
        headline = f"The margin is about {margin}."
        if machine.C is not None:
            headline = f"With C = {number(machine.C)}, the margin is {margin}."
        return headline, f"{_places(machine)} {_mistakes(machine)}"
    beaten = ""
    if yours and yours >= AS_WIDE * machine.fit.margin:
        beaten = " Your line found it."
    elif yours:
        beaten = f" Your line had {number(yours)}."
    return (
        f"The widest margin is {margin}, held by {_holders(machine)}.",
        "These are the support vectors. Move any other point, and nothing changes "
        f"until it enters the band.{beaten}",
    )


def _mistakes(machine: Machine) -> str:
    wrong, through = np.count_nonzero(machine.margins < 0), np.count_nonzero(machine.margins == 0)
    if through:
        return f"The line gets {wrong:,} wrong, and runs through {through:,}."
    return f"The line gets {wrong:,} wrong."


def _places(machine: Machine) -> str:
    with_slack, on, across = len(machine.inside), len(machine.on_edge), len(machine.across)
    ringed = np.count_nonzero(machine.alpha[machine.on_edge])
    edge = "on an edge ○"
    if ringed < on:
        edge = f"on an edge ({ringed:,} with α above 0 ○)"
    parts = {
        "beyond the band": len(machine.t) - with_slack - on,
        edge: on,
        "inside ◇ with slack": with_slack - across,
        "right across it ◇": across,
    }
    return f"Points: {', '.join(f'{n:,} {place}' for place, n in parts.items() if n)}."


def _holders(machine: Machine) -> str:
    if not 1 < len(machine.support) <= _MOST_NAMED:
        return count(len(machine.support), "support vector")
    *others, last = (str(machine.number(i)) for i in machine.support)
    return f"points {', '.join(others)} and {last}"


def _curved(machine: Machine, held: str) -> tuple[str, str]:
    training, unseen = machine.tally.training_error, machine.tally.held_out_error
    if unseen is None:
        return f"The kernel’s band has {held}.", _places(machine)
    errors = (
        f"{percent(training)} of fitted points are wrong, and {percent(unseen)} of held-out ones"
    )
    if unseen - training >= _CLEARLY_WORSE:
        return f"It overfits: {errors}.", f"It has {held}. {_places(machine)}"
    return f"{errors}.", f"It has {held}. {_places(machine)}"


def notes(machine: Machine) -> list[str]:
    split, notes = machine.split, []
    if machine.fit.stop != "converged":
        notes.append("The solver stopped early, at the limit of rounding. Use a smaller C.")
    elif machine.bias_is_free:
        notes.append(
            "No point is on an edge, so w₀ is not unique: this is the middle of its range."
        )
    elif machine.edges_are_crowded:
        notes.append("The edges hold more points than they need, so other α may give the same w.")
    if split.holds_out and (split.held.any() or projection_saw(split.ctx)):
        notes.append(held_out_source(split))
    if split.reduced:
        notes.append(f"The fit uses a sample of {len(split.rows):,} evenly chosen points.")
    if len(machine.support) > MOST_RINGED:
        notes.append("The support vectors are too many to ring.")
    if isinstance(machine.kernel, core.GaussianKernel) and not machine.ctx.window.equal:
        notes.append("One width cannot suit both axes: turn on Standardise.")
    return notes


def lines(machine: Machine) -> dict[str, list[str]]:
    g = machine.ctx.notation.g
    if machine.kernel:
        total = rf"\textstyle\sum_n {ALPHA} t_n\, k({X}_n, {X})"
        return {
            "discriminant": [f"{g}({X}) = {tex.num(machine.bias)} + {total}"],
            "kernel": _kernel(machine),
        }
    w = machine.weights[1:]
    combination = [rf"{W} = \textstyle\sum_n {ALPHA} t_n {X}_n = {tex.row(w)}"]
    if len(machine.support) <= _MOST_TERMS:
        combination.append(f"= {weighted_points(machine)}")
    margin = []
    if w.any():
        margin.append(rf"\text{{margin}} = 1/\|{W}\| = {tex.num(machine.fit.margin)}")
    return {
        "combination": combination,
        "discriminant": [f"{g} = {tex.combination(machine.weights, ['', 'x_1', 'x_2'])}"],
        "margin": margin,
    }


def weighted_points(machine: Machine) -> str:
    support = machine.support
    points = [tex.row(x) for x in machine.ctx.X[support]]
    return tex.combination((machine.alpha * machine.t)[support], points)


def kernel_rule(kernel: core.Kernel | None) -> str:
    z = tex.bold("z")
    if isinstance(kernel, core.PolynomialKernel):
        return rf"k({X}, {z}) = (1 + {X}{T} {z})^{{{kernel.degree}}}"
    return rf"k({X}, {z}) = \exp(-\|{X} - {z}\|^2 / 2s^2)"


def is_quadratic(machine: Machine) -> bool:
    return machine.kernel == core.PolynomialKernel(2)


def _kernel(machine: Machine) -> list[str]:
    if not is_quadratic(machine):
        return [kernel_rule(machine.kernel)]
    x, z = machine.ctx.X[list(machine.sample_pair)]
    first, second = (f"{X}_{{{machine.number(i)}}}" for i in machine.sample_pair)
    phi = machine.ctx.notation.bold("phi")
    terms = quadratic_features(x) * quadratic_features(z)
    value = tex.num(dot(terms, 1))
    return [
        rf"k({first}, {second}) = (1 + {tex.factor(dot(x, z))})^2 = {value}"
        rf" = {phi}({first}){T} {phi}({second})",
        rf"\qquad = {tex.combination(terms, [''] * 6)}",
    ]
