"""Python that repeats a frame: the split, the fit, and the plane's horizontal axis."""

from playground._labs.dimensions.drawing import Reading
from playground._labs.dimensions.model import Moment
from playground._labs.dimensions.plane import Plane
from playground._labs.dimensions.split import Split
from playground._labs.kit import Script

_SEPARATION = """
def separation(values, y):
    between = sum((y == k).sum() * (values[y == k].mean() - values.mean()) ** 2 for k in set(y))
    return between / (len(y) * values.var()) if np.ptp(values) else 0.0
"""


def script(plane: Plane, reading: Reading | None, rival: Moment | None) -> Script:
    moment, split = plane.moment, plane.split
    lines = [*_split_lines(split), f"fit = {moment.study.fitted.code}"]
    numbers = {
        **_numbers("", "fit", moment),
        "columns": "Z.shape[1]",
        "training_rows": "len(train)",
        "held_out_rows": "len(held)",
        "separation": "separation(across, y[train])",
        "variance_share": "across.var() / (Z[train].var(axis=0).sum() or 1)",
        "updates": "fit.updates",
    }
    if moment.step is not None:
        lines += [
            f"run, step = fit, {moment.step}",
            "fit = core.linear_machine(run.history[step], classes=run.classes)",
        ]
        numbers |= {"step": "step", "updates": "run.updates"}
    if moment.update and moment.update.rival is None:
        lines.append(f"wrong = np.append(1, Z[{moment.update.row}])")
        numbers["score_before"] = "run.history[step - 1] @ wrong"
        numbers["score_after"] = "run.history[step] @ wrong"
    if rival:
        lines.append(f"rival = {rival.study.fitted.code}")
        numbers |= _numbers("rival_", "rival", rival)
    if reading:
        lines += [
            f"drawing = np.array([{reading.row.tolist()}])  # centred and scaled as the data were",
            "scores = np.ravel(fit.decision_function(prepared(drawing)))",
        ]
        if len(split.classes) == 2:
            lines.append("scores = np.array([0, *scores])")
        numbers["drawn_class"] = "fit.classes[scores.argmax()]"
        numbers["drawn_lead"] = "np.diff(np.sort(scores))[-1]"
    lines += [
        "",
        "# The plane's horizontal axis.",
        "centred = Z[train] - Z[train].mean(axis=0)",
        *_direction_lines(plane),
        "across = centred @ u / np.linalg.norm(u)",
        "",
        _SEPARATION,
    ]
    return Script(lines, numbers)


def _numbers(prefix: str, fit: str, moment: Moment) -> dict[str, str]:
    return {
        f"{prefix}training_error": f"({fit}.predict(Z[train]) != y[train]).mean()",
        f"{prefix}held_out_error": f"({fit}.predict(Z[held]) != y[held]).mean()",
        f"{prefix}parameters": str(moment.study.parameters),
    }


def _split_lines(split: Split) -> list[str]:
    held = len(split.held)
    lines = [
        f"order = np.random.RandomState({split.seed}).permutation(len(y))",
        f"held, train = order[:{held}], order[{held}:{held + split.N}]",
        f"columns = np.arange({split.D})",
    ]
    if split.table.side and len(split.table.columns) > split.D:
        most_varied = f'np.argsort(-X[train].std(axis=0), kind="stable")[:{split.D}]'
        lines[-1] = f"columns = np.sort({most_varied})"
    prepared = "rows[:, columns]"
    if split.standardised:
        lines += [
            "training = X[train][:, columns]",
            "deviations = np.where(np.ptp(training, axis=0) > 0, training.std(axis=0), 1)",
        ]
        prepared = f"({prepared} - training.mean(axis=0)) / deviations"
    return [
        *lines,
        "",
        "",
        "def prepared(rows):",
        f"    return {prepared}",
        "",
        "",
        "Z = prepared(X)",
    ]


def _direction_lines(plane: Plane) -> list[str]:
    view = plane.view
    if view.along == "columns":
        return [f"u = np.arange(Z.shape[1]) == {view.directions[0].argmax()}"]
    if view.along == "pca":
        return ["u = np.linalg.svd(centred, full_matrices=False)[2][0]"]
    if view.along == "fisher":
        return ["u = core.fisher_directions(Z[train], y[train]).directions[0]"]
    if len(plane.split.classes) == 2:
        return ["u = fit.weights[1:]"]
    return [
        "slopes = fit.weights[:, 1:] - fit.weights[:, 1:].mean(axis=0)",
        "u = np.linalg.svd(centred @ slopes.T, full_matrices=False)[2][0] @ slopes",
    ]
