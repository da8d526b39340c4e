"""The two linear programs behind separability: A w > 0, and A w ≥ 0 with A w ≠ 0.

Each is solved through its dual, by non-negative least squares. That active-set method is exact
to rounding, where a general solver's tolerance of 1e-7 would call a slight overlap a separation.

The first is least distance programming: Lawson and Hanson, "Solving Least Squares Problems",
chapter 23. The second is the question of Konis, "Linear Programming Algorithms for Detecting
Separated Data in Binary Logistic Regression Models" (2007), answered here by a projection.
"""

import itertools

import numpy as np

from ._checks import EPSILON, Array, length
from ._cone import nearest_in_cone
from ._data import Data, augment
from ._whitening import Whitened, whiten

_ROWS_A_ROUND = 256
_ARITHMETIC = 1e-13


def widest_direction(rows: Array, wide: bool) -> tuple[Array, Array]:
    """The unit w with the greatest least margin rows·w, if that is positive.

    Also the shares of the rows whose mixture is nearest to 0; it is 0 when no such w exists.
    """
    # 1. Scale the rows, and put their largest coordinates first, where reflections lose least.
    by_size = np.argsort(-abs(rows).max(axis=0))
    columns = rows.T[by_size] / (abs(rows).max() or 1.0)
    # 2. Find the mixture that is nearest to 0. A row of ones asks that the shares sum to 1.
    target = np.append(np.zeros(len(columns)), 1.0)
    shares, _ = nearest_in_cone(np.vstack([columns, np.ones(len(rows))]), target, wide)
    # 3. The mixture points along w, but cancels. So solve row·w = 1 for the rows that it uses.
    used = columns[:, shares > 0]
    direction = np.zeros(len(columns))
    if used.shape[1] <= len(columns):
        q, r = np.linalg.qr(used)
        independent = (abs(r.diagonal()) > EPSILON * abs(used).max(axis=0)).all()
        if independent:
            direction[by_size] = q @ np.linalg.solve(r.T, np.ones(len(r)))
            direction /= length(direction)
    return direction, shares / shares.sum()


def margin_tolerance(frame: Whitened, weights: Array) -> float:
    """The largest score on whitened points that rounding could give to a point on the boundary."""
    slopes = abs(weights[..., 1:]) @ frame.axes.rounding
    return float(2 * np.sum(slopes) + _ARITHMETIC * abs(weights).sum())


def weak_separator(
    frame: Whitened, index: Array, class_count: int, bias: bool = True
) -> Array | None:
    """(K−1, 1+rank) weights under which no point prefers a rival and some prefer their own class.

    The first class scores 0. There is a row of A for each point and rival; with c their sum, the
    answer is c's projection on the cone A w ≥ 0, found on a growing subset of the rows.
    """
    # 1. Sum all the rows of A, without forming them.
    inputs = augment(frame.points, bias=bias)
    codes = np.eye(class_count)[:, 1:]  # one-hot, without the first class
    total = ((class_count * codes[index] - 1).T @ inputs).ravel()
    # Whitening makes the projection either 0 or about √N long, so this threshold is not delicate.
    negligible = 1e-3
    if np.linalg.norm(total) < negligible:
        return None
    # Tilting each row a little towards c forgives a point that rounding put on the wrong side.
    forgiven = min(4 * frame.axes.rounding.max(initial=0.0) + _ARITHMETIC, 1e-4)
    tilt = forgiven * total / np.linalg.norm(total)
    weights = total
    chosen = np.zeros(0, dtype=int)  # the rows in the subset, each as point·K + rival
    while np.linalg.norm(weights) >= negligible:
        # 2. If the weights satisfy every row outside the subset, they are the answer.
        weights = weights / np.linalg.norm(weights)
        scores = inputs @ (codes @ weights.reshape(class_count - 1, -1)).T
        true_scores = np.take_along_axis(scores, index[:, None], axis=1)
        margins = (true_scores - scores).ravel()
        margins[chosen] = 0.0
        violated = np.flatnonzero(margins < -forgiven)
        if not violated.size:
            return weights.reshape(class_count - 1, -1)
        # 3. Add the worst of the others to the subset.
        worst = violated[np.argsort(margins[violated])[: _ROWS_A_ROUND + len(total)]]
        chosen = np.concatenate([chosen, worst])
        point, rival = np.divmod(chosen, class_count)
        rows = (codes[index[point]] - codes[rival])[:, :, None] * inputs[point][:, None, :]
        rows = rows.reshape(len(chosen), -1) + tilt
        # 4. Project c on the subset's cone: that is c plus the mixture of rows nearest to −c.
        _, remainder = nearest_in_cone(rows.T, -total, frame.is_wide)
        weights = -remainder
    return None


def any_separation(data: Data, frame: Whitened) -> bool:
    """Whether the classes have a weak separator, in which case logistic weights have no optimum.

    Two classes that overlap in every direction must share their weights in any separator.
    Merging them first turns one large program into a few small ones.
    """
    group = np.arange(len(data.classes))
    for i, j in itertools.combinations(range(len(group)), 2):
        if group[i] == group[j] or len(set(group)) == 2:
            continue
        group_of_point = group[data.index]
        in_pair = (group_of_point == group[i]) | (group_of_point == group[j])
        pair = whiten(data.phi[in_pair], wide=data.is_wide)
        spans = pair.points.shape[1] == frame.points.shape[1]
        index_in_pair = np.where(group_of_point[in_pair] == group[j], 1, 0)
        if spans and weak_separator(pair, index_in_pair, 2) is None:
            group[group == group[j]] = group[i]
    groups, group = np.unique(group, return_inverse=True)
    return weak_separator(frame, group[data.index], len(groups)) is not None
