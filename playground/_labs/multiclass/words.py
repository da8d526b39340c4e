"""Each frame's sentence and formula."""

import numpy as np

from playground._draw import tex
from playground._draw.numbers import count, is_or_are, percent
from playground._draw.numbers import row as listed
from playground._labs.kit.learners import LEAST_SQUARES, stop_of
from playground._labs.multiclass.companions import SCHEME_NAMES
from playground._labs.multiclass.state import State

_Words = tuple[str, str]
_LEAST_VISIBLE = 0.001  # of the view: about two stripes of hatching


def sentence(state: State) -> _Words:
    if state.rule.classes == 2:
        detail = (
            "Ambiguity takes a third class: choose or add one under Draw, then Place its points. "
        )
        if state.final:
            detail += f"{_wrong(state)}."
        return "Two classes need one line, whatever the scheme.", detail
    if state.moment.update is not None:
        return _perceptron(state, state.moment.update)
    if state.machine and state.final:
        return _machine(state)
    if state.machine:
        return _new_score(state)
    if state.final:
        return _committee(state)
    return _new_line(state)


def _wrong(state: State) -> str:
    if state.machine and state.stranded:
        return "Every score is 0, so every point is a tie"
    wrong = int(state.wrong.sum())
    said = "No point is wrong"
    if wrong:
        said = f"{wrong:,} of {len(state.truth):,} points {is_or_are(wrong)} wrong"
    if state.level.any():
        ties = count(int(state.level.sum()), "tie")
        said += f", with {ties} settled by the order of the classes"
    return said


def _wrong_and_stranded(state: State, where: str) -> str:
    if state.stranded:
        return f"{_wrong(state)}; {state.stranded:,} {where}."
    return f"{_wrong(state)}."


def _new_line(state: State) -> _Words:
    rows, rest = len(state.rule.lines), state.rule.scheme == "rest"
    if not rows:
        if rest:
            plan = "one class from all the others"
        else:
            plan = "one pair, and ignores the others"
        return (
            f"{count(state.rule.classes, 'class', 'classes')}, from "
            f"{len(state.fitted.weights)} two-class lines.",
            f"Each line separates {plan}. Press Play to add them.",
        )
    detail = "The tint shows who leads the vote so far. Where it is blank, the leaders are level."
    if rest:
        detail = "It claims its own side. Where it is blank, no class has a claim so far."
    if state.ambiguous:
        detail = f"Claims overlap: {percent(state.ambiguous)} of the view has more than one."
    return f"Line {rows}: {state.duel(rows - 1)}.", detail


def _committee(state: State) -> _Words:
    scheme, shares = SCHEME_NAMES[state.rule.scheme], state.shares
    points = _wrong_and_stranded(state, "in the hatching")
    if not state.ambiguous:
        return (
            f"{scheme} leaves none of this view ambiguous.",
            f"It does not promise that. {points}",
        )
    if state.ambiguous < _LEAST_VISIBLE:
        where = f"That is too little to see: zoom in near {listed(state.ambiguous_spot, 2)}."
        points = _wrong_and_stranded(state, "undecided")
        return (
            f"{scheme} leaves {percent(state.ambiguous)} of the view ambiguous.",
            f"{where} {points}",
        )
    cause = "Each line votes between two classes. In the hatched part, the most votes are tied."
    if state.rule.scheme == "rest":
        none = f"No class claims {percent(shares['unclaimed'])} (striped);"
        if state.fitted.drop_last:
            none = f"Class {state.name(state.rule.classes - 1)} takes what is left;"
        several = f"several claim {percent(shares['contested'])} (crossed)"
        cause = f"Each line claims one side for its class. {none} {several}."
    return f"{scheme} leaves {percent(state.ambiguous)} of the view ambiguous.", f"{cause} {points}"


def _new_score(state: State) -> _Words:
    scores = len(state.rule.weights)
    name = state.name(scores - 1)
    if scores == 1:
        return f"Alone, class {name}'s score wins everywhere.", "Press Play to add the others."
    return (
        f"Class {name} takes over wherever its score is the largest.",
        "Each border is where two scores are equal. No gap or overlap can appear.",
    )


def _machine(state: State) -> _Words:
    twins = state.twins
    if twins:
        first, second = map(state.name, twins)
        return (
            f"Classes {first} and {second} have the same score everywhere.",
            f"So this machine cannot tell them apart. {_wrong(state)}.",
        )
    regions, pairs = len(state.partition.shares), len(state.rule.duels)
    borders = len(state.partition.borders)
    share = "shares" if borders == 1 else "share"
    usual = (
        f"The largest score wins: {count(regions, 'convex region')}.",
        f"Scores tie only on the borders. In view, {borders} of the {pairs} pairs of classes "
        f"{share} a border. {_wrong(state)}.",
    )
    return _failure(state) or usual


def _failure(state: State) -> _Words | None:
    """Say whose fault it is when a class loses most of its points."""
    sizes = np.bincount(state.truth)
    kept = np.bincount(state.truth[~state.wrong & ~state.level], minlength=len(sizes))
    worst = int((kept / sizes).argmin())
    if kept[worst] > 0.6 * sizes[worst]:
        return None
    name, ctx = state.name(worst), state.ctx
    loss = f"Class {name} wins {kept[worst]:,} of its {count(int(sizes[worst]), 'point')}."
    if ctx.live:
        return loss, f"{_wrong(state)}."
    right_by_softmax = state.fitted.softmax.predict(ctx.X) == ctx.y
    rescued = np.bincount(state.truth[right_by_softmax], minlength=len(sizes))
    if (rescued >= 0.8 * sizes).all():
        fault = "This learner fails"
        if state.fitted.learner is LEAST_SQUARES:
            fault = "Least squares masks"
        return (
            f"{fault} class {name}.",
            f"{loss} The learner is at fault: with logistic regression it wins {rescued[worst]:,}.",
        )
    if not state.fitted.inseparable:
        return None
    return (
        "No linear machine can separate these classes.",
        f"{loss} A convex region that holds two points also holds all that lies between them.",
    )


def _perceptron(state: State, update: int) -> _Words:
    stop, updates = stop_of(state.fitted.fit), count(update, "update")
    if state.final and stop == "converged":
        return f"The machine converged after {updates}.", f"{_wrong(state)}. Press Play to watch."
    if state.final:
        if stop == "cycle":
            ending = "It repeats itself"
        else:
            ending = "It has not converged"
        detail = f"{_wrong(state)}."
        if not state.ctx.live and state.fitted.inseparable:
            detail += " No convex regions fit these classes, so it never can converge."
        return f"{ending} after {updates}.", detail
    if not state.correction:
        return "Every score starts at zero.", "So all the classes tie. Press Play to train them."
    n, true_class, rival = state.correction
    return (
        f"Point {state.ctx.rows[n] + 1}: class {state.name(true_class)} failed to beat "
        f"{state.name(rival)}.",
        f"So it is added to its own class's weights, and taken from the rival's. {_wrong(state)}.",
    )


def lines(state: State, row: int | None) -> dict[str, list[str]]:
    """The scheme's rule, then this row of weights written out, or else the latest update."""
    g, C = state.ctx.notation.g, state.ctx.notation.tex("C")
    if state.correction:
        n, true_class, rival = state.correction
        x = ", ".join(tex.num(value) for value in (1, *state.ctx.X[n]))
        x_n = tex.ink("accent", rf"{tex.TILDE_X}_n")
        changes = []
        for k, sign in ((true_class, "+"), (rival, "-")):
            w = _inked(state, k, rf"{tex.TILDE_W}_{{{state.index(k)}}}")
            changes.append(rf"{w} \leftarrow {w} {sign} {x_n}")
        point = tex.ink("accent", rf"\tilde{{\mathbf{{x}}}}_n = ({x})")
        return {"update_rule": [r" \qquad ".join(changes)], "update": [point]}
    rule = {
        "rest": rf"{C}_k \text{{ claims }} \mathbf{{x}} \text{{ when }} {g}_k(\mathbf{{x}}) > 0",
        "pairs": rf"{g}_{{ij}}(\mathbf{{x}}) > 0 \text{{ votes for }} {C}_j"
        rf"\text{{, otherwise for }} {C}_i",
        "machine": rf"{C}_i \text{{ wins when }} {g}_i(\mathbf{{x}}) > {g}_j(\mathbf{{x}})"
        r"\text{ for all } j \ne i",
    }[state.rule.scheme]
    if row is None:
        return {"scheme": [rule]}
    negative, positive = state.rule.owners[row]
    name = rf"{g}_{{{state.index(negative, positive)}}}(\mathbf{{x}})"
    if negative is None:
        name = _inked(state, positive, name)
    terms = tex.combination(state.shown(state.rule.weights[row]), ("", "x_1", "x_2"))
    return {"scheme": [rule], "discriminant": [f"{name} = {terms}"]}


def _inked(state: State, k: int, formula: str) -> str:
    return tex.ink(f"c{state.ctx.classes[k]}", formula)
