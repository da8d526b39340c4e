"""The support vector machine's dual: minimise ½βᵀKβ − t·β in a box, with βₙ = αₙtₙ and Σβ = 0.

It is solved by the method of multipliers. Each round adds (δ/2)‖β − β̄‖² about the last round's β̄,
which rounds off the corner of the hinge. The primal is then smooth and piecewise quadratic, and
Newton's method ends at its minimum. δ shrinks from round to round. Where β is not unique, the
added term shares it evenly, so duplicate points are no special case.

The rounds follow Hestenes, "Multiplier and Gradient Methods" (1969). Newton's method with an exact
line search on a piecewise quadratic is as in Keerthi and DeCoste, "A Modified Finite Newton Method
for Fast Solution of Large Scale Linear SVMs" (2005). Bishop §7.1.1 derives the dual.
"""

from typing import NamedTuple, Protocol

import numpy as np

from ._checks import EPSILON, Array

TOLERANCE = 1e-6  # on t·g, whose edges are at 1
_AIM = 1e-10
_LARGEST = 1e18  # of β·k(x, x): a margin that needs more is no margin
_GUESSES = 40
_ROUNDS = 40
_STEPS = 300  # of Newton's method, in one round
_SHRINK = 0.1  # δ's factor from round to round
_SHRINK_WHEN_STEADY = 1e-3  # and when the same points stayed free
_SAFE_TO_SQUARE = 1e-10  # a δ this share of the free points' scatter hides its rounding
_LEAST_WIDTH = 1e-7  # of the rounded corner, δ·β; a narrower one is lost in the rounding of g


class Newton(NamedTuple):
    d: Array  # the step in w
    b: float  # the step in w₀
    falls: Array  # (d·φₙ + b)/δ for the free points, found without dividing noise by δ


class Space(Protocol):
    """Where w lives. Its coordinates are weights on features, or coefficients on points."""

    reach: float  # the mean of k(x, x)

    def first_guess(self, targets: Array, box: "Box") -> Array:
        """Some β in the box."""

    def combine(self, beta: Array) -> Array:
        """Σ βₙφₙ."""

    def scores(self, w: Array) -> Array:
        """w·φₙ for each point."""

    def squared_length(self, w: Array, scores: Array) -> float:
        """‖w‖², given its scores."""

    def newton(self, free: Array, pull: Array, excess: float, delta: float) -> Newton:
        """Minimises ½‖d‖² − pull·d − excess·b + Σ (d·φₙ + b)²/2δ, summing over `free`."""


class Features:
    """φ itself. Keeping w, and not only β, is what keeps a thin margin exact."""

    def __init__(self, phi: Array, is_wide: bool) -> None:
        if is_wide:
            phi = np.ascontiguousarray(phi)  # so that the free points are quick to gather
        self.phi, self.is_wide = phi, is_wide
        self.reach = float((phi * phi).sum()) / len(phi)

    def first_guess(self, targets: Array, box: "Box") -> Array:
        return np.zeros(len(targets))

    def combine(self, beta: Array) -> Array:
        return beta @ self.phi

    def scores(self, w: Array) -> Array:
        return self.phi @ w

    def squared_length(self, w: Array, scores: Array) -> float:
        return float(w @ w)

    def newton(self, free: Array, pull: Array, excess: float, delta: float) -> Newton:
        # 1. Measure the free points from their mean, which parts b from d.
        rows = self.phi[free]
        mean = rows.sum(axis=0) / len(free)
        pull = pull - excess * mean
        rows -= mean
        # 2. They resist the pull. Solving for that is quicker than an SVD, and less precise.
        if self.is_wide and delta > _SAFE_TO_SQUARE * np.vdot(rows, rows):
            step, falls = _resist_by_solving(rows, pull, delta)
        else:
            step, falls = _resist_by_axes(rows, pull, delta)
        # 3. The bias spreads the excess of Σβ evenly over them.
        falls += (excess - falls.sum()) / len(free)
        bias_step = excess * delta / len(free) - mean @ step
        return Newton(step, bias_step, falls)


def _resist_by_axes(rows: Array, pull: Array, delta: float) -> tuple[Array, Array]:
    """The d that minimises ½‖d‖² − pull·d + ‖rows @ d‖²/2δ, and rows @ d/δ."""
    # The rows damp the pull along the axes on which they spread.
    mixes, sizes, axes = np.linalg.svd(rows, full_matrices=False)
    along = axes @ pull
    damped = along / (delta + sizes * sizes)
    step = (delta * damped) @ axes
    # In every other direction, the step is the pull itself.
    if len(axes) < len(pull):
        rest = pull - along @ axes
        step += rest - (axes @ rest) @ axes  # the first pass may cancel
    return step, mixes @ (sizes * damped)


def _resist_by_solving(rows: Array, pull: Array, delta: float) -> tuple[Array, Array]:
    """The same, with an unknown for each row or for each column, whichever are fewer."""
    if len(rows) <= len(pull):
        system = rows @ rows.T
        system.flat[:: len(system) + 1] += delta
        falls = np.linalg.solve(system, rows @ pull)
        return pull - falls @ rows, falls
    system = rows.T @ rows
    system.flat[:: len(system) + 1] += delta
    damped = np.linalg.solve(system, pull)
    return delta * damped, rows @ damped


class Gram:
    """Only the kernel's values, K."""

    def __init__(self, K: Array) -> None:
        self.K = K
        self.reach = float(K.trace()) / len(K)

    def first_guess(self, targets: Array, box: "Box") -> Array:
        """Projected gradient steps, with momentum and no bias. They halve Newton's work."""
        rates = 1 / abs(self.K).sum(axis=1)
        # One step is β + rates·(t − Kβ), which is descent @ β + push.
        descent = self.K * -rates[:, None]
        descent[np.diag_indices(len(rates))] += 1
        push = rates * targets
        beta = ahead = np.zeros(len(targets))
        for i in range(_GUESSES):
            before = beta
            beta = box.clip(descent @ ahead + push)
            ahead = beta + i / (i + 3) * (beta - before)
        return beta

    def combine(self, beta: Array) -> Array:
        return beta

    def scores(self, w: Array) -> Array:
        return self.K @ w

    def squared_length(self, w: Array, scores: Array) -> float:
        return max(float(w @ scores), 0.0)

    def newton(self, free: Array, pull: Array, excess: float, delta: float) -> Newton:
        # Over the free points, (K + δI)·falls − b = K·pull, and Σ falls = excess.
        rows, size = self.K[free], len(free)
        system = np.ones((size + 1, size + 1))
        system[:-1, :-1] = rows[:, free]
        system[np.diag_indices(size)] += max(delta, 1e-14 * self.reach)
        system[-1, -1] = 0.0
        unknowns = np.linalg.solve(system, np.append(rows @ pull, excess))
        falls, bias_step = unknowns[:-1], -unknowns[-1]
        step = pull.copy()
        step[free] -= falls
        return Newton(step, bias_step, falls)


class Box(NamedTuple):
    low: Array
    high: Array

    def clip(self, values: Array) -> Array:
        return np.minimum(np.maximum(values, self.low), self.high)

    def scaled(self, factor: float) -> "Box":
        return Box(self.low * factor, self.high * factor)

    def sides(self, values: Array) -> Array:
        """−1 at the lower bound, 1 at the upper, and 0 between."""
        sides = np.zeros(len(values), dtype=np.int8)
        sides[values >= self.high] += 1
        sides[values <= self.low] -= 1
        return sides

    def biases(self, beta: Array, residuals: Array) -> tuple[float, float]:
        """The least and the greatest w₀ that β allows. They cross unless β is optimal."""
        least = residuals[beta < self.high].max()
        greatest = residuals[beta > self.low].min()
        return float(least), float(greatest)


class Solution(NamedTuple):
    beta: Array
    w: Array
    violation: float  # of the optimality conditions, in units of g


def solve(space: Space, targets: Array, box: Box) -> Solution:
    """The best β that rounding allows. The box must hold 0."""
    # 1. Choose a first δ to suit the size of the points and of the box.
    reach = space.reach or 1.0
    box_width = float((box.high - box.low).max())
    delta = _SHRINK * min(reach, max(2 / box_width, reach / 100))
    descent = _Descent(space, targets, box)
    best = Solution(0 * descent.beta, 0 * descent.w, np.inf)
    for _ in range(_ROUNDS):
        # 2. Minimise this round's primal: in one step, if the same points stay free.
        steady = descent.carry_on(delta)
        if not steady and not descent.minimise(delta):
            break
        # 3. Measure how far β is from optimal, and w from Σ βₙφₙ.
        beta, w = descent.beta, descent.w
        scores = space.scores(w)
        largest = float(abs(beta).max()) or 1.0
        rounding = 16 * EPSILON * reach * largest
        least, greatest = box.biases(beta, targets - scores)
        unmatched = abs(space.scores(space.combine(beta)) - scores).max() - 1e3 * rounding
        violation = max(least - greatest, unmatched)
        # 4. Stop if only rounding is left, or if β is good enough.
        got_worse = best.violation < min(violation, TOLERANCE)
        if got_worse or reach * largest > _LARGEST:
            break
        best = Solution(beta, w, violation)
        if violation <= min(max(_AIM, rounding), TOLERANCE / 100):
            break
        # 5. Sharpen the corner.
        shrink = _SHRINK_WHEN_STEADY if steady else _SHRINK
        narrowest = min(delta, _LEAST_WIDTH / largest)
        delta = max(delta * shrink, narrowest)
    return best


class _Step(NamedTuple):
    w: Array
    g: Array  # the change in each point's score, the bias's included
    falls: Array  # g/δ: the fall in each β, were it free
    squared_length: float
    gain: float  # how steeply the primal falls along it, at first


class _Descent:
    """Newton's method on each round's primal, from where the last round ended."""

    def __init__(self, space: Space, targets: Array, box: Box) -> None:
        self.space, self.box = space, box
        self.beta = space.first_guess(targets, box)
        self.w = space.combine(self.beta)
        self.residuals = targets - space.scores(self.w)  # targets − g
        self.sides = np.ones(len(targets), dtype=np.int8)

    def carry_on(self, delta: float) -> bool:
        """Try the last round's free points again, and say whether that ends this round."""
        free = np.flatnonzero(self.sides == 0)
        if not len(free):
            return False
        wanted = self.beta + self.residuals / delta
        beta = np.where(self.sides == 0, wanted, self.beta)
        step = self._newton(beta, free, delta)
        self._take(step, 1.0)
        steady = bool((self.box.sides(wanted - step.falls) == self.sides).all())
        if steady:
            self.beta = self.box.clip(wanted - step.falls)
        return steady

    def minimise(self, delta: float) -> bool:
        """Leaves the round's β in `beta`, unless it runs out of steps."""
        box = self.box
        wanted = self.beta + self.residuals / delta  # each β, were there no box
        sides = box.sides(wanted)
        for _ in range(_STEPS):
            # 2a. Find the step to the minimum of the quadratic piece that we are on.
            beta = box.clip(wanted)
            step = self._newton(beta, np.flatnonzero(sides == 0), delta)
            # 2b. If it ends on the same piece, that is the round's minimum.
            after_step = wanted - step.falls
            if (box.sides(after_step) == sides).all():
                self._take(step, 1.0)
                self.beta, self.sides = box.clip(after_step), sides
                return True
            if step.gain <= self.space.reach * (16 * EPSILON * abs(beta).sum()) ** 2:
                self.beta, self.sides = beta, sides  # the step is only rounding
                return True
            # 2c. Otherwise go along it for as long as the primal falls.
            share = self._best_share(step, wanted)
            self._take(step, share)
            wanted = wanted - share * step.falls
            sides = box.sides(wanted)
        return False

    def _newton(self, beta: Array, free: Array, delta: float) -> _Step:
        # At the minimum, w = Σ βₙφₙ and Σβ = 0. These say how far off each is.
        pull = self.space.combine(beta) - self.w
        excess = float(beta.sum())
        w, bias, free_falls = pull, 0.0, np.empty(0)
        if len(free):
            w, bias, free_falls = self.space.newton(free, pull, excess, delta)
        elif abs(excess) > 1e-12 * abs(beta).max():
            # Nothing curves in w₀, so move it alone, and far enough to free some point.
            far = 2 * (abs(self.residuals).max() + delta * abs(self.beta).max())
            w, bias = 0 * pull, np.copysign(far, excess)
        scores = self.space.scores(w)
        squared_length = self.space.squared_length(w, scores)
        g = scores + bias
        falls = g / delta
        falls[free] = free_falls
        if len(free):
            gain = squared_length + float(delta * (free_falls @ free_falls))
        else:
            gain = squared_length + float(excess * bias)
        return _Step(w, g, falls, squared_length, gain)

    def _take(self, step: _Step, share: float) -> None:
        self.w = self.w + share * step.w
        self.residuals = self.residuals - share * step.g

    def _best_share(self, step: _Step, wanted: Array) -> float:
        """Along the step, the primal's slope is piecewise linear. This is where it reaches 0."""
        # Each point is free over one stretch of the step, from 0 to 1, and adds curvature there.
        with np.errstate(all="ignore"):  # a point that does not move is never met
            at_low = (wanted - self.box.low) / step.falls
            at_high = (wanted - self.box.high) / step.falls
        enters = np.maximum(np.minimum(at_low, at_high), 0)
        leaves = np.minimum(np.maximum(at_low, at_high), 1)
        met = np.flatnonzero(enters < leaves)
        bends = abs(step.g[met] * step.falls[met])
        # The stretches' ends are the knots, and between two knots the curvature is constant.
        knots = np.concatenate([(0.0, 1.0), enters[met], leaves[met]])
        changes = np.concatenate([(0.0, 0.0), bends, -bends])
        order = knots.argsort()
        knots, changes = knots[order], changes[order]
        curvatures = np.maximum(changes.cumsum()[:-1], 0) + step.squared_length
        # The slope starts at −gain, and rises by curvature × length from knot to knot.
        rises = np.append(0.0, curvatures * np.diff(knots))
        return float(np.interp(step.gain, rises.cumsum(), knots))
