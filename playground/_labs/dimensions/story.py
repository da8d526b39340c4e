"""The Dimensions lab's frames: each of a perceptron's updates, and then the finished fit."""

from typing import Any

from playground import core
from playground._draw.numbers import count
from playground._labs.dimensions import companions, words
from playground._labs.dimensions.drawing import Reading, read, reading_figure
from playground._labs.dimensions.growth import Growth, growth_figure, growth_of, outcome_of
from playground._labs.dimensions.model import GAUSSIAN, PENALISED, Moment, Study, remembered
from playground._labs.dimensions.plane import Plane
from playground._labs.dimensions.script import script
from playground._labs.dimensions.split import Split, separation, split_of
from playground._labs.dimensions.views import (
    chosen_columns,
    on_the_plane,
    variance_share,
    view_of,
)
from playground._labs.dimensions.weights import weights_picture
from playground._labs.dimensions.working import working
from playground._labs.kit import LATER, Companion, Context, Frame, Names, Story, Table, Term, Unfit

NAMES = Names(
    layers=(
        *("regions", "boundary", "region_names", "points", "mistakes", "update"),
        Term("new_points", "New rows", "The held-out rows: hollow dots, or boxed images."),
        Term("new_mistakes", "New mistakes", "A ring round each held-out row that is wrong."),
        Term("drawing", "Your drawing", "The digit on the pad, at its place on the plane."),
    ),
    lines=(
        *("errors", "discriminant"),
        Term("parameters", "Parameters", "How many numbers the model fits, as a sum."),
    ),
    panels=(
        Term("weights", "Weights", "The weights as images, or as a bar for each column."),
        Term("drawing", "Your drawing", "Its pixels, those that decide it, and its scores."),
        Term("histograms", "Histograms", "Each class along the axis, with its mean and spread."),
        Term("growth", "Growth", "Training and held-out error as the columns or rows grow."),
        Term("confusion", "Confusion", "How many points of each class are called each class."),
        Term("worst", "Worst mistakes", "The held-out rows whose class scores furthest behind."),
    ),
    numbers=(
        *("training_error", "held_out_error", "step"),
        Term("parameters", "Parameters", "How many weights are fitted, the bias included."),
        Term("score_before", "Score before", "The wrong row’s score, before its update."),
        Term("score_after", "Score after", "That row’s score, after its update."),
        Term("updates", "Updates", "How many updates the whole run makes."),
        Term("columns", "Columns D", "How many columns the learner is given."),
        Term("training_rows", "Training rows N", "How many rows the learner is fitted to."),
        Term("held_out_rows", "Held-out rows", "How many rows no fit or view may use."),
        Term(
            "separation", "Separation", "The share of the scatter across that is between classes."
        ),
        Term("variance_share", "Variance share", "The share of all variance that lies across."),
        Term("rival_training_error", "Rival’s training error", "That of the second learner."),
        Term("rival_held_out_error", "Rival’s held-out error", "That of the second learner."),
        Term("rival_parameters", "Rival’s parameters", "How many the second learner fits."),
        Term(
            "drawn_class", "Drawing’s class", "The index of the class that the drawing is called."
        ),
        Term("drawn_lead", "Drawing’s lead", "How far its best score is above the second."),
    ),
)
PANELS = {
    "weights": "Weights",
    "drawing": "Draw",
    "histograms": "Histogram",
    "growth": "Growth",
    "confusion": "Confusion",
    "worst": "Worst",
}
_NO_IMAGES = "Drawing needs rows that are images: choose Digits, or 3 and 8."
_NO_GROWTH = "These curves need held-out rows."


def show(ctx: Context) -> Story:
    try:
        split = split_of(ctx)
    except Unfit as unfit:
        return _bare(unfit, idle=[*_idle_amounts(ctx), "images", "drawing"])
    study = remembered(Study.of(split, ctx.knobs["learner"], ctx.knobs))
    settings = _settings(ctx, split)
    try:
        _fit(ctx, study)
    except Unfit as unfit:
        # The knobs that led here stay as they are, so that there is a way back.
        return _bare(unfit, **settings)
    if study.fitted.added_ridge:
        settings["shown"]["ridge"] = study.fitted.added_ridge
    updates = study.updates
    if ctx.knobs["view"] in ("growth", "drawing"):
        updates = []

    def frame(step: int) -> Frame:
        if step < len(updates):
            return _frame(ctx, study.after(updates[step]))
        return _frame(ctx, study.result)

    notes, hint = words.notes(ctx, study), words.hint(ctx, study)
    viewpoint = str([ctx.knobs[name] for name in ("along", "across", "up", "standardise")])
    return Story(
        frame,
        len(updates) + 1,
        seconds=1.1,
        viewpoint=viewpoint,
        notes=notes,
        hint=hint,
        **settings,
    )


def _bare(unfit: Unfit, **settings: Any) -> Story:
    frame = Frame(unfit.headline, unfit.detail, [], scaled=False, axes=("", ""), locked=True)
    return Story(lambda _: frame, hint=None, **settings)


def _idle_amounts(ctx: Context) -> list[str]:
    learners = {ctx.knobs["learner"]}
    if ctx.knobs["view"] == "growth":
        learners.add(ctx.knobs["rival"])
    takers = {"penalty": PENALISED, "ridge": GAUSSIAN}
    return [name for name in takers if learners.isdisjoint(takers[name])]


def _fit(ctx: Context, study: Study) -> Moment:
    if len(study.split.classes) < 2:
        raise Unfit(
            "The training rows are all of one class.",
            "Under More, take more training rows, or another split.",
        )
    try:
        return study.result
    except core.FitError as error:
        raise ctx.unfit("These rows cannot be fitted.", error) from error


def _settings(ctx: Context, split: Split) -> dict[str, Any]:
    """The knobs' ranges and options are this table's."""
    view, width = ctx.knobs["view"], len(split.table.columns)
    controls: dict[str, dict[str, Any]] = {
        "columns": {"high": width},
        "rows": {"high": split.most_rows},
    }
    shown: dict[str, Any] = {"columns": split.D, "rows": split.N}
    if view == "growth":
        # The chart needs the room beside the plane.
        for name in ("grow", "columns", "rows"):
            controls[name] = controls.get(name, {}) | {"place": "viewpoints", "more": False}
    if not split.table.side and view != "drawing":
        controls["view"] = {"options": [item for item in PANELS.items() if item[0] != "drawing"]}
    if ctx.knobs["along"] == "columns":
        options = [(str(j + 1), split.table.columns[j]) for j in split.columns]
        chosen = chosen_columns(split, ctx.knobs["across"], ctx.knobs["up"])
        for name, place in zip(("across", "up"), chosen, strict=True):
            controls[name] = {"options": options, "place": "viewpoints"}
            shown[name] = options[place][0]
    idle = _idle_amounts(ctx)
    if not split.table.side:
        idle += ["images", "drawing"]
    return {"controls": controls, "shown": shown, "idle": idle}


def _frame(ctx: Context, moment: Moment) -> Frame:
    view = view_of(moment, ctx.knobs["along"], ctx.knobs["across"], ctx.knobs["up"])
    plane = Plane(ctx, moment, view, on_the_plane(moment, view))
    reading, rival = read(ctx, moment), _rival(ctx, moment.split)
    numbers = _numbers(plane, reading, rival)
    growth = _growth(ctx, moment, rival)
    sentence, companion = _panel(plane, reading, growth, numbers)
    return Frame(
        *sentence,
        plane.layers(reading),
        lines={
            "errors": [words.error_table([moment, rival] if rival else [moment])],
            "discriminant": [words.discriminant(ctx, moment)],
            "parameters": [words.parameter_count(moment.study)],
        },
        staged_only=("line:discriminant", "line:parameters"),
        panel=ctx.knobs["view"],
        companion=companion,
        caption=_caption(moment),
        numbers=numbers,
        axes=view.axes,
        window=plane.window,
        scaled=view.along == "columns",
        locked=True,
        progress=words.progress(growth),
        script=lambda: script(plane, reading, rival),
        working=lambda: working(plane),
    )


def _rival(ctx: Context, split: Split) -> Moment | None:
    if ctx.knobs["view"] != "growth" or ctx.knobs["rival"] in ("none", ctx.knobs["learner"]):
        return None
    study = remembered(Study.of(split, ctx.knobs["rival"], ctx.knobs))
    if outcome_of(study) is None:
        return None
    return study.result


def _growth(ctx: Context, moment: Moment, rival: Moment | None) -> Growth | None:
    if ctx.knobs["view"] != "growth" or not len(moment.split.held):
        return None
    return growth_of(ctx, [each.study for each in (moment, rival) if each])


def _panel(
    plane: Plane, reading: Reading | None, growth: Growth | None, numbers: dict[str, float]
) -> tuple[words.Sentence, Companion]:
    ctx, moment, split = plane.ctx, plane.moment, plane.split
    view = ctx.knobs["view"]
    if view == "drawing":
        if not split.table.side:
            return words.verdict(plane), [Table((), [[_NO_IMAGES]])]
        return words.of_a_reading(ctx, reading), reading_figure(ctx, moment, reading)
    if view == "histograms":
        return words.of_histograms(plane, numbers["separation"]), companions.histograms(plane)
    if view == "confusion":
        return words.of_mistakes(ctx, moment), [companions.confusion(ctx, moment)]
    if view == "worst":
        return words.of_mistakes(ctx, moment), companions.worst(ctx, moment)
    if growth and growth.is_whole:
        return words.of_growth(ctx, growth.curves), growth_figure(ctx, growth.curves)
    if growth and ctx.live:
        return words.verdict(plane), LATER
    if growth:
        return words.verdict(plane), growth_figure(ctx, growth.curves)
    if view == "growth":
        return words.verdict(plane), [Table((), [[_NO_GROWTH]])]
    picture = weights_picture(ctx, moment)
    if moment.update:
        return words.of_an_update(ctx, split, moment.update), picture
    if moment.step == 0:
        return words.of_the_start(), picture
    headline, detail = words.verdict(plane)
    return (headline, f"{detail} {words.of_the_weights(ctx, moment)}".strip()), picture


def _caption(moment: Moment) -> str:
    fit = moment.study.fitted.model
    if not isinstance(fit, core.PerceptronFit):
        return ""
    if moment.step is None:
        return f"After {count(fit.updates, 'update')}"
    return f"Update {moment.step:,} of {fit.updates:,}"


def _numbers(plane: Plane, reading: Reading | None, rival: Moment | None) -> dict[str, float]:
    moment, split = plane.moment, plane.split
    across = plane.places[split.train, :1]
    numbers = _errors(moment) | {
        "columns": split.D,
        "training_rows": split.N,
        "held_out_rows": len(split.held),
        "separation": float(separation(across, split.table.y[split.train])[0]),
        "variance_share": variance_share(split, plane.view.directions[0]),
    }
    fit = moment.study.fitted.model
    if isinstance(fit, core.PerceptronFit):
        numbers["updates"] = fit.updates
    if moment.step is not None:
        numbers["step"] = moment.step
    if moment.update and moment.update.rival is None:
        row, before, _ = moment.update
        numbers["score_before"] = before[0] + before[1:] @ split.Z[row]
        numbers["score_after"] = moment.scores[row, 1]
    if rival:
        numbers |= {f"rival_{name}": value for name, value in _errors(rival).items()}
    if reading:
        numbers |= {"drawn_class": reading.best, "drawn_lead": reading.lead}
    return numbers


def _errors(moment: Moment) -> dict[str, float]:
    numbers = {"training_error": moment.training_error, "parameters": moment.study.parameters}
    if moment.held_out_error is not None:
        numbers["held_out_error"] = moment.held_out_error
    return numbers
