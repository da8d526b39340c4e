"""Fisher's direction and LDA, which are each one formula in the classes' means and scatter."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from numpy.linalg import inv, solve

from playground import core
from playground._check.tables import CLOUDS
from playground._check.trial import (
    Array,
    Difference,
    Method,
    Probe,
    Slip,
    Table,
    Trial,
    Verdict,
    is_along,
    is_close,
    lengths,
    unit,
)
from playground._draw.numbers import number

TOLERANCE = 1e-3  # leaves room for a tiny ridge
_DIVISORS = {"N": 0, "N − 2": 2, "N − 1": 1}


class Classes:
    """The pieces of the formulas."""

    def __init__(self, table: Table) -> None:
        self.X = table.X
        groups = [table.X[table.y == k] for k in (0, 1)]
        self.N = len(table.X)
        self.sizes = np.array([len(group) for group in groups])
        self.means = np.array([group.mean(axis=0) for group in groups])
        centred = [group - group.mean(axis=0) for group in groups]
        self.scatters = np.array([rows.T @ rows for rows in centred])
        self.S = self.scatters.sum(axis=0)
        self.d = self.means[1] - self.means[0]
        self.middle = self.means.mean(axis=0)
        self.log_odds = np.log(self.sizes[1] / self.sizes[0])

    def covariances(self, less: int) -> Array:
        return self.scatters / np.maximum(self.sizes - less, 1)[:, None, None]

    def weighed(self) -> Array:
        """Each class's unbiased covariance, times its share of the points."""
        return np.tensordot(self.sizes / self.N, self.covariances(1), axes=1)

    def cut(self, w: Array, middle: float = 1, priors: float = 1) -> Array:
        return np.append(-middle * w @ self.middle + priors * self.log_odds, w)


class _ClosedForm(Method):
    tables = CLOUDS

    def obstacle(self, table: Table) -> str | None:
        classes = Classes(table)
        spreads = np.linalg.eigvalsh(classes.S / classes.N)
        if classes.sizes.min() < 2 or spreads[0] < max(1e-2, 1e-8 * spreads[-1]):
            return "they have almost no spread in some direction, so rounding or a ridge decides"
        if lengths(classes.d) < 1e-6 * np.sqrt(spreads[-1]):
            return "their two means are the same, so there is no direction"
        return None


Formula = Callable[[Classes], Array]


def _is_parallel(w: Array, direction: Array, tolerance: float) -> bool:
    return bool(is_along(w, direction, tolerance) or is_along(-w, direction, tolerance))


def _fisher_slips(id: str, cause: str, advice: str, *formulas: Formula) -> list[Slip]:
    def slip(formula: Formula) -> Slip:
        def fits(trial: Trial, exactly: bool) -> bool:
            return _is_parallel(trial.last[1:], formula(Classes(trial.table)), 1e-4)

        return Slip(id, cause, advice, fits)

    return [slip(formula) for formula in formulas]


_MEANS_ONLY = (
    "means-only",
    "the means' difference alone",
    "m₂ − m₁ ignores how the classes spread. Multiply it by the inverse of a D × D matrix, "
    "which you sum from outer products (x − m)(x − m)ᵀ, and not from dot products.",
)
_ELEMENTWISE = (
    "elementwise",
    "working element by element",
    "`/` and `*` treat each entry of a matrix alone. Use `np.linalg.solve(S, m2 - m1)`.",
)
_NO_INVERSE = (
    "no-inverse",
    "multiplying by the matrix, and not by its inverse,",
    "Directions of wide spread should count for less. Use `np.linalg.solve(S, m2 - m1)`.",
)
_UNCENTRED = (
    "uncentred",
    "scatter about the origin",
    "Take each class's own mean from its points before you multiply them.",
)


class Fisher(_ClosedForm):
    title = "Fisher"
    needs_bias = False
    slips = (
        *_fisher_slips(
            "covariance",
            "covariance in place of scatter",
            "A covariance is divided by its class's size, so a small class counts as much as a "
            "large one. S_W adds the plain sums of (x − m)(x − m)ᵀ.",
            lambda c: solve(c.covariances(0).sum(axis=0), c.d),
            lambda c: solve(c.covariances(1).sum(axis=0), c.d),
        ),
        *_fisher_slips(*_MEANS_ONLY, lambda c: c.d),
        *_fisher_slips(
            *_ELEMENTWISE,
            lambda c: c.d / np.diag(c.S),
            lambda c: (1 / c.S) @ c.d,
            # A whole matrix comes back, of which these are a row.
            *(lambda c, k=k: (c.d / c.S)[k] for k in (0, -1)),
            *(lambda c, k=k: (inv(c.S) * c.d)[k] for k in (0, -1)),
        ),
        *_fisher_slips(*_NO_INVERSE, lambda c: c.S @ c.d),
        *_fisher_slips(*_UNCENTRED, lambda c: solve(c.X.T @ c.X, c.d)),
        *_fisher_slips(
            "one-class",
            "the scatter of one class alone",
            "S_W is the sum of both classes' scatters.",
            lambda c: solve(c.scatters[0], c.d),
            lambda c: solve(c.scatters[1], c.d),
        ),
        *_fisher_slips(
            "sign",
            "adding the means",
            "The direction comes from their difference, m₂ − m₁.",
            lambda c: solve(c.S, c.middle),
        ),
    )

    def judge(self, trials: Sequence[Trial], probe: Probe) -> Verdict:
        for trial in trials:
            direction = core.fisher(trial.table.X, trial.table.y).direction
            if not _is_parallel(trial.last[1:], direction, TOLERANCE):
                return Verdict(self.contrast(trial))
        w, classes = trials[0].last[1:], Classes(trials[0].table)
        seen = [f"a direction that points to class {int(w @ classes.d > 0)}"]
        seen.append(f"length {number(float(lengths(w)), 3)}")
        if trials[0].run.form != "direction":
            seen.append("a threshold, which Fisher's criterion leaves open and is not checked")
        return Verdict(conventions=seen)

    def contrast(self, trial: Trial) -> Difference:
        """Ours takes their length and their side, since neither matters."""
        w = trial.last[1:]
        ours = core.fisher(trial.table.X, trial.table.y).direction
        cosine = float(unit(w) @ ours)
        if w.any():
            ours = ours * lengths(w) * (-1 if cosine < 0 else 1)
        angle = np.degrees(np.arccos(min(abs(cosine), 1)))
        remark = f"The two directions are {number(angle, 3)}° apart." if w.any() else ""
        return Difference(trial.table, None, w[None], ours[None], remark)

    def line(self, table: Table, numbers: Array) -> Array:
        return Classes(table).cut(numbers, priors=0)


def _lda_slips(
    id: str, cause: str, advice: str, *formulas: Callable[[Classes, Array], Array]
) -> list[Slip]:
    """A formula is given the classes and their pooled covariance, by each lawful divisor."""

    def slip(formula: Callable[[Classes, Array], Array], less: int) -> Slip:
        def fits(trial: Trial, exactly: bool) -> bool:
            classes = Classes(trial.table)
            weights = formula(classes, classes.S / (classes.N - less))
            return bool(is_along(trial.last, weights, 1e-4))

        return Slip(id, cause, advice, fits)

    return [slip(formula, less) for formula, less in product(formulas, _DIVISORS.values())]


def _lda_answers(table: Table) -> dict[str, Array]:
    """The right weights, by how the covariance is pooled."""
    classes = Classes(table)
    fits = {
        "the covariance divided by N": core.gaussian(table.X, table.y, shared=True).weights,
        "the covariance divided by N − 2": core.gaussian(
            table.X, table.y, shared=True, unbiased=True
        ).weights,
    }
    others = {
        "the covariance divided by N − 1": classes.S / (classes.N - 1),
        "unbiased covariances, weighed by the priors": classes.weighed(),
    }
    return fits | {name: classes.cut(solve(each, classes.d)) for name, each in others.items()}


class LDA(_ClosedForm):
    title = "LDA"
    slips = (
        *_lda_slips(
            "no-priors",
            "forgetting the priors",
            "Your line is midway between the means, which is right only for classes of one size. "
            "Add ln(N₂/N₁) to the bias.",
            lambda c, cov: c.cut(solve(cov, c.d), priors=0),
        ),
        *_lda_slips(
            "sign",
            "a wrong sign",
            "g > 0 means class 1. So w = Σ⁻¹(m₂ − m₁), with m₂ the mean of class 1, "
            "and w₀ = −½ w·(m₁ + m₂) + ln(N₂/N₁).",
            lambda c, cov: -c.cut(solve(cov, c.d)),
            lambda c, cov: c.cut(solve(cov, c.d), priors=-1),
            lambda c, cov: c.cut(solve(cov, c.d), middle=-1),
            lambda c, cov: c.cut(solve(cov, c.d), middle=-1, priors=-1),
            lambda c, cov: c.cut(solve(cov, -c.d)),
            lambda c, cov: c.cut(solve(cov, -c.d), middle=-1),
        ),
        *_lda_slips(
            "no-bias",
            "leaving out the bias",
            "Without one, the line passes through the origin. w₀ = −½ w·(m₁ + m₂) + ln(N₂/N₁).",
            lambda c, cov: c.cut(solve(cov, c.d), middle=0, priors=0),
        ),
        *_lda_slips(
            "no-half",
            "a bias without its ½",
            "The line is measured from the means' midpoint: w₀ = −½ w·(m₁ + m₂) + ln(N₂/N₁).",
            lambda c, cov: c.cut(solve(cov, c.d), middle=2),
        ),
        *_lda_slips(
            "scatter",
            "the scatter in place of the covariance",
            "Divide the summed scatter by N. Otherwise w is N times too short, "
            "and the priors push the line N times too far.",
            lambda c, cov: c.cut(solve(c.S, c.d)),
        ),
        *_lda_slips(
            "covariance",
            "pooling the covariances without their classes' sizes",
            "The larger class says more about the shared Σ. Add the scatters, and divide by N.",
            lambda c, cov: c.cut(solve(c.covariances(0).mean(axis=0), c.d)),
            lambda c, cov: c.cut(solve(c.covariances(1).mean(axis=0), c.d)),
            lambda c, cov: c.cut(solve(c.covariances(0).sum(axis=0), c.d)),
            lambda c, cov: c.cut(solve(c.covariances(1).sum(axis=0), c.d)),
        ),
        *_lda_slips(
            "total-covariance",
            "the covariance of all the points together",
            "That counts the gap between the classes as spread. "
            "Measure each point from its own class's mean.",
            lambda c, cov: c.cut(solve(np.cov(c.X.T), c.d)),
            lambda c, cov: c.cut(solve(np.cov(c.X.T, bias=True), c.d)),
        ),
        *_lda_slips(*_MEANS_ONLY, lambda c, cov: c.cut(c.d)),
        *_lda_slips(
            *_ELEMENTWISE,
            lambda c, cov: c.cut(c.d / np.diag(cov)),
            lambda c, cov: c.cut((1 / cov) @ c.d),
        ),
        *_lda_slips(*_NO_INVERSE, lambda c, cov: c.cut(cov @ c.d)),
        *_lda_slips(*_UNCENTRED, lambda c, cov: c.cut(solve(c.X.T @ c.X / c.N, c.d))),
    )

    def judge(self, trials: Sequence[Trial], probe: Probe) -> Verdict:
        for trial in trials:
            answers = np.array(list(_lda_answers(trial.table).values()))
            if not is_along(answers, trial.last, TOLERANCE).any():
                return Verdict(self.contrast(trial))
        # A user's classes may be of one size, and then every convention draws the same line.
        telling = min(trials, key=lambda trial: trial.table.is_users)
        name, ours = _nearest_answer(telling)
        seen = [name]
        if not is_close(telling.last, ours, 10 * TOLERANCE):
            seen.append("weights scaled, which keeps the line but not the posterior")
        return Verdict(conventions=seen)

    def contrast(self, trial: Trial) -> Difference:
        return Difference(trial.table, None, trial.last[None], _nearest_answer(trial)[1][None])


def _nearest_answer(trial: Trial) -> tuple[str, Array]:
    """The convention that gives their weights, or else their line, their w, or the first."""
    answers = _lda_answers(trial.table)
    for name, ours in answers.items():
        if is_close(trial.last, ours, TOLERANCE):
            return name, ours
    gaps = {name: lengths(unit(ours) - unit(trial.last)) for name, ours in answers.items()}
    name = min(gaps, key=lambda name: gaps[name])
    if gaps[name] > TOLERANCE:
        same_w = [name for name in answers if is_close(trial.last[1:], answers[name][1:], 1e-4)]
        name = (same_w or list(answers))[0]
    return name, answers[name]
