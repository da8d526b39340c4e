"""The learning curve: generative and discriminative fits on ever more of the training points."""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from playground import core
from playground._draw import Array, Figure
from playground._draw.figures import chart, ticks
from playground._draw.marks import dots, label, path
from playground._draw.numbers import percent
from playground._draw.window import Window
from playground._labs.compare.model import Trial
from playground._labs.kit.learners import LEARNERS, Learner
from playground._labs.kit.training import misclassified, sample_rows

RIVALS = ("shared", "separate", "logistic")
_NAMED_AT = {
    "shared": (4, "top center"),
    "separate": (0, "top right"),
    "logistic": (2, "bottom left"),
}
MOST_SIZE = 400
_SIZES = 6
_FEWEST_IN_CLASS = 3  # a class's own covariance needs three points
_MOST_JUDGES = 1000


class LearningCurve:
    """Each error is a mean over several draws, and every method gets the same draws."""

    def __init__(self, trial: Trial) -> None:
        ctx, self.trial = trial.ctx, trial
        held = np.flatnonzero(trial.held)
        self._judges = ctx.only(held[sample_rows(ctx.only(held), _MOST_JUDGES)])
        classes = len(ctx.classes)
        self.draws = max(2, 24 // classes)
        least, most = _FEWEST_IN_CLASS * classes, min(len(trial.y), MOST_SIZE)
        self.errors: dict[str, Array] = {}
        self.sizes: list[int] = []
        if not len(held) or most <= least:
            return
        self.sizes = np.unique(np.geomspace(least, most, _SIZES).round().astype(int)).tolist()
        orders = [self._order(seed) for seed in range(self.draws)]
        for name in RIVALS:
            errors = np.array([self._error(LEARNERS[name], orders, size) for size in self.sizes])
            if not np.isnan(errors).all():
                self.errors[name] = errors

    def _order(self, seed: int) -> NDArray[np.intp]:
        """The training points shuffled so that every beginning has all classes, in proportion."""
        y, rng = self.trial.y, np.random.default_rng(seed)
        turn = np.empty(len(y))
        for k in self.trial.ctx.classes:
            place = rng.permutation(np.count_nonzero(y == k))
            turn[y == k] = np.where(place < _FEWEST_IN_CLASS, -1, place / len(place))
        return np.argsort(turn, kind="stable")

    def _error(
        self, method: Learner[core.Classifier], orders: list[NDArray[np.intp]], size: int
    ) -> float:
        trial, errors = self.trial, []
        if size == len(trial.y):  # every draw is then the same points
            orders = orders[:1]
        for order in orders:
            with suppress(core.FitError):
                fit = method.on(trial.X[order[:size]], trial.y[order[:size]]).fit
                errors.append(misclassified(self._judges, fit).mean())
        if not errors:
            return np.nan
        return float(np.mean(errors))

    def figure(self) -> Figure:
        places = np.log(self.sizes)
        marks = []
        for name, errors in self.errors.items():
            method = LEARNERS[name]
            curve = np.column_stack([places, errors])[~np.isnan(errors)]
            marks.append(path(curve, method.colour, width=2, dash=method.dash, name=name))
            marks.append(dots(curve, method.colour, size=6))
            index, side = _NAMED_AT[name]
            at = curve[min(index, len(curve) - 1)]
            marks.append(label(method.title, at, method.colour, side=side, size=12, gap=3))
        top = max(1.25 * float(np.nanmax(list(self.errors.values()))), 0.04)
        margin = 0.04 * (places[-1] - places[0])
        return chart(
            marks,
            Window(places[0] - margin, places[-1] + margin, -0.06 * top, top),
            "training points N",
            f"held-out error, mean of {self.draws} draws",
            x_ticks={place: str(size) for place, size in zip(places, self.sizes, strict=True)},
            y_ticks={share: percent(share) for share, _ in ticks(0, top, 4)},
        )

    def sentence(self) -> tuple[str, str] | None:
        if not {"shared", "logistic"} <= set(self.errors):
            return None
        pairs = np.column_stack([self.errors["shared"], self.errors["logistic"]])
        known = np.flatnonzero(~np.isnan(pairs).any(axis=1))
        first, last = (
            f"{percent(pairs[i, 0])} against {percent(pairs[i, 1])} at N = {self.sizes[i]}"
            for i in known[[0, -1]]
        )
        early, late = (_leader(*pairs[i]) for i in known[[0, -1]])
        headline = f"With few points {early}; with many, {late}."
        if late == early:
            headline = f"With few points and with many, {early}."
        return (
            headline,
            f"Shared Σ (generative) against logistic (discriminative): {first}, and {last}.",
        )


def _leader(generative: float, discriminative: float) -> str:
    if abs(generative - discriminative) < 0.01:
        return "the two are level"
    if generative < discriminative:
        return "the Gaussian model leads"
    return "logistic leads"
