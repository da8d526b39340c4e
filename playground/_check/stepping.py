"""Judging gradient descent and IRLS: step by step if the steps are given, or else by the path."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground._check import logistic
from playground._check.large_rates import is_right_at_a_large_rate
from playground._check.stepping_rule import At, Rule, optimum
from playground._check.stepping_slips import DESCENT_SLIPS, IRLS_SLIPS, newton_step
from playground._check.tables import OVERLAPPING
from playground._check.trial import (
    Array,
    Difference,
    Method,
    Probe,
    Table,
    Trial,
    Verdict,
    is_along,
    is_close,
    lengths,
)
from playground._draw.numbers import number, row

# With nothing to learn from, a function gives back its start.
_BLANK = Table(np.zeros((4, 2)), np.array([0, 1, 0, 1]))


class _Stepping(Method):
    tables = OVERLAPPING
    has_steps = True
    measure_name = "loss E"
    rule: Rule

    def obstacle(self, table: Table) -> str | None:
        return logistic.obstacle(table)

    def measure(self, table: Table, weights: Array) -> Array:
        return logistic.loss(table, weights)

    def judge(self, trials: Sequence[Trial], probe: Probe) -> Verdict:
        stepwise = [trial for trial in trials if trial.is_stepwise]
        # A user's table may be too large to replay, so there only steps are judged.
        ours = [trial for trial in trials if not trial.table.is_users]
        if len(stepwise) == len(trials) and all(map(self.rule.allows, trials)):
            return self._lawful(trials)
        wrong = [trial for trial in stepwise if not self.rule.allows(trial)]
        gives_single_steps = any(map(self.rule.allows, ours))
        if wrong and gives_single_steps:
            return Verdict(self._parting(wrong[0]))
        if ours and (verdict := self._on_the_path(ours, probe)):
            return verdict
        wrong = wrong or [trial for trial in ours if not self.rule.passes_near(trial)]
        return Verdict(self._parting(wrong[0])) if wrong else Verdict(is_sure=False)

    def difference_on(self, trial: Trial) -> Difference | None:
        if not trial.is_stepwise:
            return super().difference_on(trial)
        return None if self.rule.allows(trial) else self._parting(trial)

    def _lawful(self, trials: Sequence[Trial]) -> Verdict:
        raise NotImplementedError

    def _rate(self, trial: Trial, step: int) -> float:
        """The rate that right code would be using at this step."""
        raise NotImplementedError

    def _otherwise(self, trials: Sequence[Trial], probe: Probe) -> str | None:
        """A further convention under which the weights are right."""
        return None

    def _on_the_path(self, trials: Sequence[Trial], probe: Probe) -> Verdict | None:
        """For the last weights alone, or one entry in many."""
        is_stepwise = any(trial.is_stepwise for trial in trials)
        seen = ["entries that are several steps apart"] if is_stepwise else []
        seen += _distance_left(trials[0])
        is_at_optimum = [is_close(trial.last, optimum(trial.table), 1e-7) for trial in trials]
        if all(is_at_optimum) and not is_stepwise:
            return Verdict(conventions=seen)
        if all(map(self.rule.gives, trials)):
            return Verdict(None, not self.rule.is_newton, seen)
        is_near = all(map(self.rule.passes_near, trials))
        if is_near and not is_stepwise:
            return Verdict(None, False, seen)
        # Over a short way every rule's path is much the same.
        goes_far = all(_share_done(trial) > 0.9 for trial in trials)
        has_single_step = any(self.rule.rates(trial)[1][1:2].any() for trial in trials)
        if is_near and goes_far and not has_single_step:
            return Verdict(None, False, seen)
        if convention := self._otherwise(trials, probe):
            return Verdict(None, False, [convention])
        return None

    def _parting(self, trial: Trial) -> Difference:
        return self.contrast(trial)

    def contrast(self, trial: Trial) -> Difference:
        return self._contrast(trial, self.rule)

    def _contrast(self, trial: Trial, rule: Rule) -> Difference:
        table, path = trial.table, trial.path
        if not trial.is_stepwise and trial.last.any():
            ends = np.array([path[0], optimum(table)])
            remark = "They are not the optimum, nor what right steps from zero pass through."
            return Difference(table, None, path, ends, remark)
        if len(path) == 1:
            trial = replace(trial, run=replace(trial.run, steps=trial.run.steps[[0, 0]], count=2))
            path = trial.path
        fits = rule.rates(trial)[1]
        if trial.start_is_assumed and fits[1:2].any():
            fits[0] = True
        if fits.all():
            return self.agreement(trial)
        step = int(fits.argmin()) + 1
        rate = self._rate(trial, step)
        rest = self.rule.run(table, path[step - 1], np.array([rate]), len(path) - step)[:, 0]
        slope = logistic.gradient(table, path[step - 1])
        remark = (
            f"Step {step} starts from {row(path[step - 1])}, where the gradient is {row(slope)}."
        )
        if not rule.is_newton:
            remark += f" Ours subtracts {number(rate, 3)} times that."
        return Difference(table, step, path, np.vstack([path[: step - 1], rest]), remark)

    def agreement(self, trial: Trial) -> Difference:
        table, path = trial.table, trial.path
        if not self.rule.allows(trial):
            return Difference(table, None, path[[0, -1]], np.array([path[0], optimum(table)]))
        rates, fits = self.rule.rates(trial)
        if not fits[0]:
            path, rates = path[1:], rates[1:]
        steps = self.rule.uphill(At(table, path[:-1], path[:-1], path[0]))
        ours = np.vstack([path[:1], path[:-1] - rates[:, None] * steps])
        return Difference(table, None, path, ours)


def _share_done(trial: Trial) -> float:
    """How much of the fall in the loss, from zero weights to the optimum, has been made."""
    table = trial.table
    start, here, best = logistic.loss(table, np.array([0 * trial.last, trial.last, optimum(table)]))
    return float((start - here) / (start - best))


def _distance_left(trial: Trial) -> list[str]:
    if trial.table.is_users or _share_done(trial) > 0.99:
        return []
    here, best = logistic.loss(trial.table, np.array([trial.last, optimum(trial.table)]))
    return [f"a run that ends with the loss at {number(here)}, where {number(best)} is the least"]


def _first_rates(rule: Rule, trial: Trial) -> Array:
    """Those of the first real steps, before rounding hides them."""
    rates, fits = rule.rates(trial)
    is_plain = lengths(np.diff(trial.path, axis=0)) > 1e-3 * lengths(trial.path[1:])
    return rates[fits & is_plain][:20]


def _start(trial: Trial) -> str:
    is_own = trial.path[0].any() or not Descent.rule.rates(trial)[1][0]
    return "a start of your own" if is_own else "a zero start"


class Descent(_Stepping):
    title = "descent"
    slips = DESCENT_SLIPS
    rule = Rule(lambda at: logistic.gradient(at.table, at.w))

    def _lawful(self, trials: Sequence[Trial]) -> Verdict:
        # A rate that is the same on tables of two sizes multiplies the sum.
        rates = [_first_rates(self.rule, trial) for trial in (trials[0], trials[-1])]
        seen = [_start(trials[0])]
        if len(rates[0]) and len(rates[1]):
            sizes = len(trials[0].table.X), len(trials[-1].table.X)
            if not np.allclose(rates[0], rates[0][0], rtol=1e-2):
                seen.append("a rate that varies")
            elif np.isclose(rates[0][0] * sizes[0], rates[1][0] * sizes[1], rtol=1e-3):
                seen.append(f"rate {number(rates[0][0] * sizes[0], 3)} on the mean gradient")
            else:
                seen.append(f"rate {number(rates[0][0], 3)} on the summed gradient")
        return Verdict(conventions=seen + _distance_left(trials[0]))

    def _rate(self, trial: Trial, step: int) -> float:
        rates = self.rule.rates(trial)[0]
        if step > 1 and rates[step - 2] > 0:
            return float(rates[step - 2])
        # By w alone, so that a slip in the bias shows only there.
        w, after = trial.path[step - 1 : step + 1]
        rate = lengths((after - w)[1:]) / lengths(logistic.gradient(trial.table, w)[1:])
        return float(rate) if 0 < rate < np.inf else 1 / len(trial.table.X)

    def _otherwise(self, trials: Sequence[Trial], probe: Probe) -> str | None:
        if all(map(_takes_one_point_a_step, trials)):
            return "stochastic descent, one point to a step"
        is_stepwise = any(trial.is_stepwise for trial in trials)
        if not is_stepwise:
            if any(is_close(trial.last, optimum(trial.table), 1e-6) for trial in trials):
                return "a run that finds the optimum, though its rate is too large for some tables"
            overshoots = any(_share_done(trial) < 0.5 for trial in trials)
            if overshoots and is_right_at_a_large_rate(self.rule, trials, probe):
                return "right steps, though their rate is too large for some tables"
            starts = [run.steps[-1] for run in map(probe, [_BLANK] * 3) if run is not None]
            # Descent never widens a gap between two runs, so the start bounds it.
            # One of its numbers is the bias, which may have learnt something even there.
            room = 10 * max((np.sort(abs(start))[-2] for start in starts), default=0)
            if room > 1e-9 and all(self.rule.passes_near(trial, room) for trial in trials):
                return "a start of your own, so the end could be checked only roughly"
        is_near = [
            _share_done(trial) > 0.75
            or self.rule.passes_near(trial, 0.15 * float(lengths(trial.last)))
            for trial in trials
        ]
        if all(is_near) and _depends_on_order(trials[0].table, probe):
            return "stochastic descent, whose end could be checked only roughly"
        return None


def _takes_one_point_a_step(trial: Trial) -> bool:
    table, path = trial.table, trial.path[int(trial.start_is_assumed) :][:200]
    pulls = (table.y - logistic.chances(table, path[:-1]))[:, :, None] * table.inputs
    fits = is_along(pulls, np.diff(path, axis=0)[:, None], 1e-4)
    return len(fits) > 0 and bool(fits.any(axis=1).all())


def _depends_on_order(table: Table, probe: Probe) -> bool:
    """Whether the rows' order matters, and not because the first or the last is left out."""
    plain = probe(table)
    if plain is None:
        return False
    others = [Table(table.X[::-1], table.y[::-1])]
    for n in (0, -1):
        X = table.X.copy()
        X[n] += 0.5
        others.append(Table(X, table.y))
    runs = map(probe, others)
    if not all(run and not is_close(run.steps[-1], plain.steps[-1], 1e-5) for run in runs):
        return False
    # A random start also differs each time, but leaves a trace where there is nothing to learn.
    blank = probe(_BLANK)
    return blank is None or int(np.count_nonzero(blank.steps[-1])) <= 1


class IRLS(_Stepping):
    title = "IRLS"
    slips = IRLS_SLIPS
    rule = Rule(newton_step, is_newton=True)
    full_rule = Rule(newton_step, is_newton=True, is_full=True)

    def _lawful(self, trials: Sequence[Trial]) -> Verdict:
        is_full = all(map(self.full_rule.allows, trials))
        starts_at_zero = not trials[0].path[0].any() and self.rule.rates(trials[0])[1][0]
        seen = [
            "a zero start" if starts_at_zero else "a start of your own",
            "Newton's full steps" if is_full else "Newton's steps, shortened",
        ]
        return Verdict(None, is_full, seen + _distance_left(trials[0]))

    def _on_the_path(self, trials: Sequence[Trial], probe: Probe) -> Verdict | None:
        if not any(trial.is_stepwise for trial in trials) and all(
            map(self.full_rule.gives, trials)
        ):
            return Verdict(conventions=["Newton's full steps", *_distance_left(trials[0])])
        return super()._on_the_path(trials, probe)

    def _rate(self, trial: Trial, step: int) -> float:
        return 1.0

    def contrast(self, trial: Trial) -> Difference:
        return self._contrast(trial, self.full_rule)

    def _parting(self, trial: Trial) -> Difference:
        """Shortened steps count as a choice once two of them have been lawful."""
        is_damped = trial.is_stepwise and self.rule.rates(trial)[1][:2].all()
        return self._contrast(trial, self.rule if is_damped else self.full_rule)
