"""Many classes from two-class learners, and the regions that they leave ambiguous."""

import copy
import itertools
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ._checks import Array, FitError, as_count, as_numbers, as_points, guarded, read_only
from ._classifier import Classifier, linear_machine
from ._data import Data, given_classes, prepare
from ._features import FeatureMap
from ._foreign import in_fitted_order

Learner = Callable[..., Any]


def count_votes(positive: Any, duels: Sequence[tuple[int | None, int]], classes: int) -> Array:
    """(N, K) votes: each of L lines gives one to the class on the point's side (Bishop §4.1.2).

    positive  (N, L) Booleans, g > 0 for each point and line
    duels     L pairs of class indices: the line's negative side (or None), and its positive
    classes   K

    >>> core.count_votes([[True, False, True]], [(0, 1), (0, 2), (None, 1)], 3).tolist()
    [[1, 2, 0]]
    """
    classes = as_count(classes, "classes", 1)
    one_hot = dict(enumerate(np.eye(classes)))
    or_nobody = one_hot | {None: np.zeros(classes)}
    try:
        against = np.reshape([or_nobody[k] for k, _ in duels], (-1, classes))
        towards = np.reshape([one_hot[k] for _, k in duels], (-1, classes))
    except (KeyError, TypeError, ValueError) as error:
        raise FitError(
            f"duels is {duels!r}. Give each line a pair of class indices from 0 to {classes - 1}; "
            "the first may be None."
        ) from error
    if isinstance(positive, np.ndarray) and positive.dtype == bool:
        sides, all_boolean = positive, True
    else:
        sides = as_numbers(positive, "positive")
        all_boolean = bool(np.isin(sides, (0, 1)).all())
    if sides.shape[-1:] != (len(towards),) or not all_boolean:
        raise FitError(
            f"positive must be rows of {len(towards)} Booleans. Give g > 0 for each duel."
        )
    # Every line votes for its negative side, and moves that vote where g > 0.
    votes = against.sum(axis=0) + np.asarray(sides, dtype=float) @ (towards - against)
    return votes.astype(int)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _Committee(Classifier):
    _shown: ClassVar[tuple[str, ...]] = ("classes", "members")
    members: tuple[Any, ...]  # the two-class fits

    @property
    def weights(self) -> Array:
        """(L, 1+M): each member's weights, if they are linear."""
        return read_only(np.array([member.weights for member in self.members]))

    def member_scores(self, X: Any) -> Array:
        """(N, L): each member's g(x)."""
        if self._columns:  # the members were fitted to plain arrays
            X = as_points(in_fitted_order(X, self._columns), self.dimension)
        return np.array([member.decision_function(X) for member in self.members]).T

    @guarded
    def decision_function(self, X: Any) -> Array:
        scores = self.member_scores(X)
        if len(self.classes) > 2:
            return self._class_scores(scores)
        return self._two_class_score(scores)

    @abstractmethod
    def _class_scores(self, scores: Array) -> Array: ...

    @abstractmethod
    def _two_class_score(self, scores: Array) -> Array: ...


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OneVsRest(_Committee):
    """A Classifier in which class k claims x where gₖ(x) > 0 (Bishop §4.1.2).

    members  L = K two-class fits; or K − 1, and the last class has what is left

    >>> core.one_vs_rest_model([[-1, 1, 0], [-1, 0, 1]], drop_last=True).claims([[2, 3], [0, 0]])
    array([[ True,  True, False],
           [False, False,  True]])
    """

    def claims(self, X: Any) -> Array:
        """(N, K): whether each class claims the point."""
        claims = self.member_scores(X) > 0
        if len(self.members) == len(self.classes):
            return claims
        return np.column_stack([claims, ~claims.any(axis=1)])

    def ambiguous(self, X: Any) -> Array:
        """(N,): whether no class, or several, claim the point. The largest g then wins."""
        return np.count_nonzero(self.claims(X), axis=1) != 1

    def _class_scores(self, scores: Array) -> Array:
        if len(self.members) == len(self.classes):
            return scores
        # On a member's own line nobody claims the point, so the last class must win the tie.
        return np.column_stack([scores, np.nextafter(-scores.max(axis=1), np.inf)])

    def _two_class_score(self, scores: Array) -> Array:
        first, second = self._class_scores(scores).T
        if len(self.members) == 2:
            return second / 2 - first / 2
        return second


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OneVsOne(_Committee):
    """A Classifier in which each pair i < j votes for j where gᵢⱼ(x) > 0, else i (Bishop §4.1.2).

    members  L = K(K − 1)/2 two-class fits, in the order of `pairs`

    >>> core.one_vs_one_model([[-1, 1], [-2, 1], [-3, 1]]).votes([0, 2.5]).tolist()
    [[2, 1, 0], [0, 2, 1]]
    """

    @property
    def pairs(self) -> tuple[tuple[int, int], ...]:
        """Each of the L members' two classes, as indices into `classes`."""
        return tuple(itertools.combinations(range(len(self.classes)), 2))

    def votes(self, X: Any) -> Array:
        """(N, K): the duels that each class wins."""
        return count_votes(self.member_scores(X) > 0, self.pairs, len(self.classes))

    def ambiguous(self, X: Any) -> Array:
        """(N,): whether the most votes are tied. The largest sum of g then wins."""
        votes = self.votes(X)
        leaders = votes == votes.max(axis=1, keepdims=True)
        return np.count_nonzero(leaders, axis=1) > 1

    def _class_scores(self, scores: Array) -> Array:
        """The votes, with the summed scores squeezed into ±⅓ to break ties."""
        first, second = np.eye(len(self.classes))[np.transpose(self.pairs)]
        confidence = scores @ (second - first)
        votes = count_votes(scores > 0, self.pairs, len(self.classes))
        return votes + confidence / (abs(confidence) + 1) / 3

    def _two_class_score(self, scores: Array) -> Array:
        return scores[:, 0]


def one_vs_rest(
    X: Any, y: Any, fit: Learner, *, drop_last: bool = False, features: FeatureMap | None = None
) -> OneVsRest:
    """The OneVsRest whose gₖ is fitted to class k (as 1) against the rest (as 0) (Bishop §4.1.2).

    X is (N, D) and y is (N,). `fit(X, y)` is any two-class learner; it is given `features` too,
    if there are any. `drop_last` fits only K − 1.

    >>> fit = core.one_vs_rest([0, 1, 4, 5, 8, 9], list("aabbcc"), core.least_squares)
    >>> fit.ambiguous([0, 4.5, 9]).tolist()  # the middle class is masked
    [False, True, False]
    """
    data, fit = _prepare(X, y, fit, features)
    members = []
    labels = data.classes.tolist()
    if drop_last:
        labels.pop()
    for k, label in enumerate(labels):
        try:
            members.append(fit(data.points, np.where(data.index == k, 1, 0)))
        except FitError as error:
            raise FitError(
                f"Class {label!r} (as 1) against the rest (as 0): {error}",
                reason=error.reason,
                label=None if error.label == 0 else label,
            ) from error
    return OneVsRest(**data.description, members=tuple(members))


def one_vs_one(X: Any, y: Any, fit: Learner, *, features: FeatureMap | None = None) -> OneVsOne:
    """The OneVsOne whose gᵢⱼ is fitted to the points of classes i and j alone (Bishop §4.1.2).

    X is (N, D), y is (N,), and `fit` is a two-class learner, as for `one_vs_rest`.

    >>> core.one_vs_one([0, 1, 4, 5, 8, 9], list("aabbcc"), core.fisher).predict([4.5]).tolist()
    ['b']
    """
    data, fit = _prepare(X, y, fit, features)
    members = []
    for (i, first), (j, second) in itertools.combinations(enumerate(data.classes.tolist()), 2):
        rows = (data.index == i) | (data.index == j)
        try:
            members.append(fit(data.points[rows], data.classes[data.index[rows]]))
        except FitError as error:
            raise FitError(
                f"Class {first!r} against class {second!r}: {error}",
                reason=error.reason,
                label=error.label,
            ) from error
    return OneVsOne(**data.description, members=tuple(members))


def one_vs_rest_model(weights: Any, *, drop_last: bool = False, classes: Any = None) -> OneVsRest:
    """The OneVsRest gₖ(x) = wₖ₀ + wₖ·x with weights set by hand (Bishop §4.1.2).

    `weights` is (K, 1+D), or (K − 1, 1+D) with `drop_last`. `classes` is (K,) sorted labels.

    >>> core.one_vs_rest_model([[-1, 1], [-1, -1]]).ambiguous([-2, 0, 2]).tolist()
    [False, True, False]
    """
    members = _members(weights)
    count = len(members) + 1 if drop_last else len(members)
    if count < 2:
        raise FitError("weights has one row. Give a row for each class, or set drop_last.")
    return OneVsRest(**_hand_set(members, classes, count))


def one_vs_one_model(weights: Any, *, classes: Any = None) -> OneVsOne:
    """The OneVsOne gᵢⱼ(x) = w₀ + w·x with weights set by hand for each pair (Bishop §4.1.2).

    `weights` is (K(K − 1)/2, 1+D), for (0, 1), (0, 2), ..., (1, 2), ... `classes` is (K,), sorted.

    >>> core.one_vs_one_model([[-1, 1], [-2, 1], [-3, 1]]).predict([0, 2.5, 4]).tolist()
    [0, 1, 2]
    """
    members = _members(weights)
    count = int(np.sqrt(2 * len(members))) + 1
    if count * (count - 1) != 2 * len(members):
        raise FitError(f"weights has {len(members)} rows. Give one for each pair: 1, 3, 6, 10, ...")
    return OneVsOne(**_hand_set(members, classes, count))


@guarded
def _prepare(X: Any, y: Any, fit: Learner, features: FeatureMap | None) -> tuple[Data, Learner]:
    if not callable(fit):
        raise FitError(f"fit is {fit!r}. Give a two-class learner, such as least_squares.")
    data = prepare(X, y, features)
    read_only(data.points)
    options = {} if features is None else {"features": data.features}

    def fit_apart(X: Array, y: Array) -> Any:
        member = fit(X, y, **options)
        if isinstance(member, Classifier):
            return member
        return copy.deepcopy(member)  # an estimator's `fit` method gives the same object every time

    return data, fit_apart


def _members(weights: Any) -> tuple[Classifier, ...]:
    rows = as_numbers(weights, "weights")
    if rows.ndim != 2 or not rows.size:
        raise FitError(f"weights has shape {rows.shape}. Give a row (w₀, w₁, ...) for each line.")
    return tuple(linear_machine(row) for row in rows)


def _hand_set(members: tuple[Classifier, ...], classes: Any, count: int) -> dict[str, Any]:
    return {
        "classes": given_classes(classes, count),
        "features": members[0].features,
        "dimension": members[0].dimension,
        "members": members,
    }
