"""Training and held-out error as the columns or the training rows grow."""

import time
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playground import core
from playground._draw import Figure, Trace
from playground._draw.figures import chart, ticks
from playground._draw.marks import dots, path, texts
from playground._draw.numbers import count, percent
from playground._draw.palette import ACCENT, AXIS, INK
from playground._draw.window import Window
from playground._labs.dimensions.model import Study
from playground._labs.kit import Context

_SIZES = 10
_SHORT_TITLES = {"shared": "LDA", "separate": "QDA"}


class Outcome(NamedTuple):
    training_error: float
    held_out_error: float
    parameters: int
    has_added_ridge: bool


class Curve(NamedTuple):
    study: Study
    outcomes: dict[int, Outcome]  # by size; a size at which there is no fit is left out


class Growth(NamedTuple):
    curves: list[Curve]
    fitted: int
    wanted: int

    @property
    def is_whole(self) -> bool:
        return self.fitted == self.wanted


@lru_cache(maxsize=4096)
def _slot_for(*key: object) -> list[Outcome | None]:
    """Holds an outcome once it is known. Its key has only a digest, to keep no table alive."""
    return []


def _slot(study: Study) -> list[Outcome | None]:
    split = study.split
    sizes = split.seed, split.N, split.D, split.standardised
    return _slot_for(split.table.digest, sizes, study.learner_id, study.amount)


def outcome_of(study: Study) -> Outcome | None:
    slot = _slot(study)
    if not slot:
        slot.append(_tried(study))
    return slot[0]


def _tried(study: Study) -> Outcome | None:
    if len(study.split.classes) < 2:
        return None
    try:
        result = study.result
    except core.FitError:
        return None
    errors = result.training_error, result.held_out_error or 0.0
    return Outcome(*errors, study.parameters, study.fitted.added_ridge > 0)


def sizes_for(study: Study, grow: str) -> list[int]:
    split = study.split
    if grow == "rows":
        fewest = min(2 * len(split.classes), split.most_rows)
        spread = np.linspace(np.sqrt(fewest), np.sqrt(split.most_rows), _SIZES) ** 2
        return sorted({*spread.round().astype(int).tolist(), split.N})
    spread = np.linspace(1, len(split.table.columns), _SIZES)
    return sorted({*spread.round().astype(int).tolist(), split.D})


def growth_of(ctx: Context, studies: list[Study]) -> Growth:
    """Given a deadline, it fits what it has time for, and a later request goes on from there."""
    grow, whole = ctx.knobs["grow"], studies[0].split
    sizes = sizes_for(studies[0], grow)
    curves = [Curve(study, {}) for study in studies]
    fitted, has_time = 0, not ctx.live
    for size in sizes:
        split = replace(whole, N=size) if grow == "rows" else replace(whole, D=size)
        for study, outcomes in curves:
            if split != whole:
                study = replace(study, split=split)
            is_new = split != whole and not _slot(study)
            if is_new and not has_time:
                continue
            if outcome := outcome_of(study):
                outcomes[size] = outcome
            fitted += 1
            if is_new:
                has_time = time.monotonic() < ctx.deadline
    return Growth([curve for curve in curves if curve.outcomes], fitted, len(sizes) * len(curves))


def short_title(study: Study) -> str:
    return _SHORT_TITLES.get(study.learner_id, study.learner.title)


def growth_figure(ctx: Context, curves: list[Curve]) -> Figure:
    split = curves[0].study.split
    now, most, title = split.D, len(split.table.columns), "columns D"
    if ctx.knobs["grow"] == "rows":
        now, most, title = split.N, split.most_rows, "training rows N"
    highest = max(max(outcome[:2]) for curve in curves for outcome in curve.outcomes.values())
    window = Window(0, 1.03 * most, -0.03 * max(highest, 0.1), 1.4 * max(highest, 0.1))
    marks: list[Trace] = [path([(now, 0.0), (now, window.top)], AXIS, width=1.5, name="now")]
    names: list[Trace] = []
    for (study, outcomes), colour in zip(curves, (ACCENT, INK), strict=False):
        name = short_title(study)
        training = [(size, outcome.training_error) for size, outcome in outcomes.items()]
        held_out = [(size, outcome.held_out_error) for size, outcome in outcomes.items()]
        marks.append(path(training, colour, width=1.5, dash="shortdash", name=f"{name} training"))
        marks.append(path(held_out, colour, name=f"{name} held out"))
        marks.append(dots(held_out, colour, size=6))
        text = f"{name}: {count(outcomes[max(outcomes)].parameters, 'parameter')}"
        corner = window.at(0.5, 1 - 0.13 * len(names))
        names.append(texts([text], corner, colour, side="bottom center", size=12, gap=0, bold=True))
    y_ticks = {value: percent(value) for value, _ in ticks(0, min(window.top, 1), 4)}
    y_title = "error: held out (solid), training (dashed)"
    return chart([*marks, *names], window, title, y_title, y_ticks=y_ticks, whole="x")
