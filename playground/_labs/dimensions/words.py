"""What the Dimensions lab says."""

import numpy as np

from playground import core
from playground._draw import tex
from playground._draw.numbers import count, is_or_are, number, percent
from playground._labs.dimensions.companions import confusion_counts, judged, worst_rows
from playground._labs.dimensions.drawing import Reading
from playground._labs.dimensions.growth import Curve, Growth, short_title
from playground._labs.dimensions.model import Moment, Study, Update
from playground._labs.dimensions.plane import Plane, as_images, groups_of
from playground._labs.dimensions.split import FEWEST_TO_HOLD_OUT, Split
from playground._labs.kit import Context, Table
from playground._labs.kit.learners import stop_of

Sentence = tuple[str, str]
_FEW_CLASSES = 6
_UNLIKE_SPREADS = 10
_SPLITTING = 0.02  # a training error under this is as good as none


def verdict(plane: Plane) -> Sentence:
    """How the fit fares, and what the plane shows of it."""
    moment, split = plane.moment, plane.split
    columns = count(split.D, "pixel" if split.table.side else "column")
    wrong = int(moment.wrong[split.train].sum())
    headline = (
        f"With {columns}, {wrong:,} of the {split.N:,} training rows {is_or_are(wrong)} wrong"
    )
    if not wrong:
        headline = f"With {columns}, all {split.N:,} training rows are right"
    if not len(split.held):
        return f"{headline}.", _boundary(plane)
    missed = int(moment.wrong[split.held].sum())
    if _is_memorised(moment):
        return (
            f"{headline}, yet {missed:,} of {len(split.held):,} new rows are wrong.",
            f"With so many columns for so few rows, any labels can be fitted. {_boundary(plane)}",
        )
    new = f"Of {len(split.held):,} new rows, {f'{missed:,}' if missed else 'none'}"
    return f"{headline}. {new} {is_or_are(missed or 1)} wrong.", _boundary(plane)


def _is_memorised(moment: Moment) -> bool:
    split = moment.split
    is_poor = (moment.held_out_error or 0) >= 0.3
    return moment.training_error < _SPLITTING and is_poor and split.N < 2 * split.D


def _boundary(plane: Plane) -> str:
    moment, asked, shown = plane.moment, plane.ctx.knobs["along"], plane.view.along
    lead = ""
    if asked == "weights" and moment.weights is None:
        lead = "Separate Σ has no weights to look along. "
    elif asked == "weights" and shown != asked:
        return "The weights are zero, so the plane shows the widest directions instead."
    elif asked == "fisher" and shown != asked:
        lead = "The class means coincide, so the plane shows the widest directions instead. "
    if plane.rule:
        return f"{lead}The boundary is exact: a row’s place here decides what it is called."
    if moment.weights is None:
        return f"{lead}No boundary is drawn: it curves through all {plane.split.D:,} dimensions."
    if shown == "weights":
        classes = len(plane.split.classes)
        return f"No boundary is drawn: {classes} scores need more directions than a plane has."
    return f"{lead}No boundary is drawn: the scores also depend on directions that are not shown."


def of_the_start() -> Sentence:
    return "The weights start at zero.", "With no w to look along, every row scores 0."


def of_an_update(ctx: Context, split: Split, update: Update) -> Sentence:
    k = int(split.table.y[update.row])
    row = f"Row {update.row + 1:,}, of class {ctx.names[k]},"
    if split.table.side:
        row = f"This {ctx.names[k]}"
    if update.rival is not None:
        rival = ctx.names[split.classes[update.rival]]
        return (
            f"{row} did not score more for {ctx.names[k]} than for {rival}.",
            f"So it is added to the weights for {ctx.names[k]}, and taken from those for {rival}.",
        )
    negative, positive = split.classes
    other, change = (negative, "added to") if k == positive else (positive, "taken from")
    fault = f"was called {ctx.names[other]}"
    if update.before[0] + update.before[1:] @ split.Z[update.row] == 0:
        fault = "scored 0"
    detail = "Each weight moves by the row’s value in its column."
    if split.table.side:
        detail = "Each pixel of w votes for the class of its colour."
    return f"{row} {fault}, so it is {change} w.", f"{detail} The plane shows the new w’s verdicts."


def of_the_weights(ctx: Context, moment: Moment) -> str:
    split = moment.split
    if not split.table.side or moment.weights is None:
        return ""
    if len(split.classes) > 2:
        return "Each class has a template: ink on orange counts for it, and on blue against."
    return "Ink on a pixel of w votes for the class of that colour."


def of_a_reading(ctx: Context, reading: Reading | None) -> Sentence:
    if not reading:
        return "Draw a digit on the pad.", "It is centred and scaled as the data were, and scored."
    best, second = ctx.names[reading.best], ctx.names[reading.second]
    lead = f"Class {second} comes second, {number(reading.lead, 3)} behind."
    if len(reading.scores) == 2:
        lead = f"A score below 0 means {ctx.names[min(reading.best, reading.second)]}."
    return (
        f"Your drawing is called {best}.",
        f"{lead} Each inked pixel votes for {best} or for {second}, in that class’s colour.",
    )


def of_histograms(plane: Plane, separation: float) -> Sentence:
    return (
        f"Along this one direction, each row’s {count(plane.split.D, 'number')} become one.",
        f"Of the scatter along it, {percent(separation)} lies between the class means, "
        "and the rest within the classes.",
    )


def of_growth(ctx: Context, curves: list[Curve]) -> Sentence:
    letter = "N" if ctx.knobs["grow"] == "rows" else "D"
    sentences = []
    for study, outcomes in curves:
        best = min(outcomes, key=lambda size: outcomes[size].held_out_error)
        last = max(outcomes)
        at_last = f"{percent(outcomes[last].held_out_error)} at {letter}\u00a0=\u00a0{last:,}"
        title = short_title(study)
        if outcomes[best].held_out_error == outcomes[last].held_out_error:
            sentences.append(f"{title}’s held-out error is least at the end: {at_last}.")
        else:
            at_best = f"{percent(outcomes[best].held_out_error)} at {letter}\u00a0=\u00a0{best:,}"
            sentences.append(f"{title}’s held-out error is {at_best}, and {at_last}.")
    for study, outcomes in curves:
        if any(outcome.has_added_ridge for outcome in outcomes.values()):
            sentences.append(f"Where {short_title(study)}’s Σ has no inverse, a ridge is added.")
    if len(sentences) == 1:
        sentences.append("Each dot is a new fit, judged on the same held-out rows.")
    return sentences[0], " ".join(sentences[1:])


def progress(growth: Growth | None) -> str:
    if growth is None or growth.is_whole:
        return ""
    return f"Fitted {growth.fitted} of {growth.wanted}. You need not wait."


def of_mistakes(ctx: Context, moment: Moment) -> Sentence:
    rows, kind = judged(moment.split)
    wrong = len(worst_rows(moment)[0])
    if not wrong:
        return f"All {len(rows):,} {kind} rows are right.", ""
    headline = f"Of the {len(rows):,} {kind} rows, {wrong:,} {is_or_are(wrong)} wrong."
    if ctx.knobs["view"] == "worst":
        return headline, "The worst come first: those whose own class scored furthest behind."
    classes, counts = confusion_counts(moment)
    np.fill_diagonal(counts, 0)
    real, called = np.unravel_index(counts.argmax(), counts.shape)
    mix_up = f"{count(counts.max(), 'row')} of class {ctx.names[classes[real]]}"
    mix_up += f" {is_or_are(counts.max())} called {ctx.names[classes[called]]}"
    return headline, f"No mistake is more common than this: {mix_up}."


def error_table(moments: list[Moment]) -> Table:
    rows = []
    for moment in moments:
        held_out = "–"
        if moment.held_out_error is not None:
            held_out = percent(moment.held_out_error)
        study = moment.study
        rows.append(
            [study.learner.title, f"{study.parameters:,}", percent(moment.training_error), held_out]
        )
    return Table(["", "parameters", "training error", "held-out error"], rows)


def discriminant(ctx: Context, moment: Moment) -> str:
    g, D = ctx.notation.g, moment.split.D
    if moment.weights is None:
        gap = rf"({tex.X} - \boldsymbol{{\mu}}_k)"
        return rf"{g}_k = -\tfrac{{1}}{{2}} {gap}{tex.T} \Sigma_k^{{-1}} {gap} + c_k"
    if moment.weights.ndim == 1:
        return rf"{g} = w_0 + \sum_{{j=1}}^{{{tex.num(D)}}} w_j x_j"
    return rf"{g}_k = w_{{k0}} + \sum_{{j=1}}^{{{tex.num(D)}}} w_{{kj}} x_j"


def parameter_count(study: Study) -> str:
    K, D = tex.num(len(study.split.classes)), tex.num(study.split.D)
    covariance = rf"{D} \cdot {tex.num(study.split.D + 1)} / 2"
    sums = {
        "shared": rf"{K} \cdot {D} + {covariance} + ({K} - 1)",
        "separate": rf"{K} \cdot ({D} + {covariance}) + ({K} - 1)",
    }
    written = sums.get(study.learner_id, rf"({D} + 1) \cdot ({K} - 1)")
    return rf"\text{{parameters}} = {written} = {tex.num(study.parameters, 12)}"


def notes(ctx: Context, study: Study) -> list[str]:
    split = study.split
    said = [_what_is_drawn(ctx, split)]
    if len(split.table.columns) > split.D:
        which = f"The first {count(split.D, 'column')}"
        if split.table.side:
            which = f"The {count(split.D, 'pixel')} that the training rows vary in most"
        said.append(f"{which} {is_or_are(split.D)} used.")
    if split.standardised:
        said.append("Standardised by the training rows’ means and deviations.")
    return [*said, *_about_the_fit(study)]


def _what_is_drawn(ctx: Context, split: Split) -> str:
    drawn = sum(len(group.rows) for group in groups_of(ctx, split))
    sample = ""
    if drawn < len(split.table.y):
        sample = f"About {drawn:,} of {len(split.table.y):,} rows are drawn. "
    if as_images(ctx, split):
        sample += "A dot is an image that has no room. "
    if not len(split.held):
        return f"{sample}No row is held out until there are {FEWEST_TO_HOLD_OUT}."
    if not ctx.knobs["held_out"]:
        return f"{sample}The new rows, held out of every fit, are hidden."
    look = "Boxed" if as_images(ctx, split) else "Hollow"
    return f"{sample}{look} ones are new: held out of every fit. Rings mark mistakes, if few."


def _about_the_fit(study: Study) -> list[str]:
    split, fit = study.split, study.fitted.model
    said = []
    constant = int((~split.varies).sum())
    if study.fitted.added_ridge:
        cause = "The rows do not spread in every direction"
        if constant:
            noun = "pixel" if split.table.side else "column"
            cause = f"{count(constant, noun)} {is_or_are(constant)} constant"
        ridge = number(study.fitted.added_ridge)
        said.append(f"{cause}, so Σ has no inverse: a ridge of {ridge} is added to its diagonal.")
    if study.against_the_rest:
        said.append("Each class is fitted against the rest, and the highest score wins.")
    if study.learner_id == "fisher" and (constant or split.N - 2 < split.D):
        said.append("The scatter has no inverse, so Fisher uses a pseudo-inverse.")
    if study.learner_id == "svm":
        said.append(f"The SVM’s price for slack, 1/λ, is C = {number(study.learner.options['C'])}.")
    if isinstance(fit, core.PerceptronFit) and fit.stop != "converged":
        said.append(
            f"The perceptron is stopped after {count(fit.updates, 'update')}, "
            "and keeps the best weights that it met."
        )
    elif stop_of(fit) != "converged":
        said.append("The fit is stopped before its weights have settled: try a larger penalty.")
    return said


def hint(ctx: Context, study: Study) -> str | None:
    split, view, along = study.split, ctx.knobs["view"], ctx.knobs["along"]
    if len(split.table.columns) <= 2:
        return "These are the plane’s own points, with two columns. Choose a preset for more."
    if along != "pca" and _is_drowned(study):
        return "Some columns have far larger numbers, and drown the rest. Switch on Standardise."
    if view == "drawing":
        return "Draw a 3, then close its loops. Which pixels change the verdict?"
    needs_the_room = view == "confusion" and len(split.classes) > _FEW_CLASSES
    if needs_the_room or (view == "growth" and ctx.knobs["rival"] != "none"):
        return None
    if view == "growth":
        return "On Breast cancer with 70 training rows, set Separate Σ against Shared Σ."
    if study.updates and view == "weights" and along == "weights" and split.table.side:
        return "Press Play, and watch each wrong image go into the weights."
    if split.N < 2 * split.D and not split.table.side:
        return "Under More, take columns away. When can the rows no longer be split?"
    if along == "pca" and not split.table.side:
        return "Switch Standardise. Why does it move this view, and not Fisher’s?"
    if along == "pca":
        return "Look along Fisher’s directions. What do they know that PCA does not?"
    if split.table.side:
        return "Choose Draw, and write a digit of your own."
    if along == "columns" and split.D > 2:
        return "Choose other columns. Do any two part the classes as well as Fisher’s directions?"
    return "" if split.D > 2 else None


def _is_drowned(study: Study) -> bool:
    """The perceptron's steps are in the columns' own units."""
    split = study.split
    if study.learner_id != "perceptron" or split.table.side or not study.result.training_error:
        return False
    variances = split.variances[split.varies]
    return bool(len(variances)) and variances.max() > _UNLIKE_SPREADS**2 * variances.min()
