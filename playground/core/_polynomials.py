"""Feature maps whose features are sums of monomials."""

import itertools
import math
from abc import abstractmethod
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from ._checks import Array, FitError, as_count, as_numbers, as_points, guarded, is_flat
from ._features import FeatureMap, numbered, require_dimension

Powers = tuple[int, ...]
MAX_TERMS = 2000
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def monomial_name(powers: Powers, symbol: str = "x") -> str:
    """The name of the monomial with these (D,) exponents.

    >>> core.monomial_name((2, 1)), core.monomial_name((3,), "u"), core.monomial_name((0, 0))
    ('x₁²x₂', 'u³', '1')
    """
    symbols = numbered(symbol, len(powers)) if len(powers) > 1 else (symbol,)
    factors = []
    for name, power in zip(symbols, powers, strict=True):
        if power > 1:
            factors.append(name + str(power).translate(_SUPERSCRIPTS))
        elif power:
            factors.append(name)
    return "".join(factors) or "1"


def _powers(axes: tuple[int, ...], dimension: int) -> Powers:
    return tuple(axes.count(axis) for axis in range(dimension))


def _require_few(terms: int) -> None:
    if terms > MAX_TERMS:
        raise FitError(
            f"The feature map has more than {MAX_TERMS} terms. Use a lower degree or fewer inputs."
        )


@dataclass(frozen=True, kw_only=True)
class _Algebraic(FeatureMap):
    """What the polynomial maps share. `Polynomial` describes the fields."""

    rescale: bool = False
    centre: Any = None
    scale: Any = None

    def __post_init__(self) -> None:
        for name in ("centre", "scale"):
            if getattr(self, name) is not None:
                values = as_numbers(getattr(self, name), name).ravel().tolist()
                object.__setattr__(self, name, tuple(values))
        if self.scale is not None and min(self.scale, default=0) <= 0:
            raise FitError(f"scale is {self.scale}. Give a number above 0 for each input.")

    @abstractmethod
    def terms(self, dimension: int = 2) -> tuple[tuple[Powers, ...], ...]:
        """For each of the M features, the (D,) exponents of each monomial that it sums."""

    def _scale_for(self, half_range: Array) -> Array:
        return np.where(half_range > 0, half_range, 1.0)

    @guarded
    def adapted_to(self, X: Any) -> Self:
        if not self.rescale or self.centre is not None or self.scale is not None:
            return self
        points = as_points(X)
        if not len(points):
            return self
        low, high = points.min(axis=0) / 2, points.max(axis=0) / 2
        centre, half_range = low + high, high - low
        # Centring a column that is constant up to rounding would leave its noise as a feature.
        constant = is_flat(half_range, abs(centre))
        scale = self._scale_for(np.where(constant, 0.0, half_range))
        scale = np.where(constant & (centre != 0), abs(centre), scale)
        return replace(self, centre=np.where(constant, 0.0, centre), scale=scale)

    def apply(self, points: Array) -> Array:
        if self.centre is not None:
            require_dimension(points, len(self.centre))
            points = points - self.centre
        if self.scale is not None:
            require_dimension(points, len(self.scale))
            points = points / self.scale
        terms = self.terms(points.shape[1])
        monomials = [powers for term in terms for powers in term]
        require_dimension(points, len(monomials[0]))
        # tables[i][p] is input i to the power p, at every point.
        tables = [
            np.vander(column, highest + 1, increasing=True).T.copy()
            for column, highest in zip(points.T, np.max(monomials, axis=0), strict=True)
        ]
        phi = np.zeros((len(terms), len(points)))
        for feature, term in zip(phi, terms, strict=True):
            for powers in term:
                factors = zip(tables, powers, strict=True)
                feature += math.prod(table[power] for table, power in factors if power)
        return phi.T

    def names(self, dimension: int = 2) -> tuple[str, ...]:
        symbol = "x" if self.centre is None and self.scale is None else "u"
        terms = self.terms(dimension)
        return tuple("+".join(monomial_name(powers, symbol) for powers in term) for term in terms)

    @guarded
    def expand(self, weights: Any, dimension: int = 2) -> dict[Powers, float]:
        """{exponents: coefficient} in raw x, from (1+M,) weights. Only for display: it cancels."""
        terms = self.terms(dimension)
        bias, *slopes = as_numbers(weights, "weights", (1 + len(terms),))
        centre = as_numbers(self.centre or [0] * dimension, "centre", (dimension,))
        scale = as_numbers(self.scale or [1] * dimension, "scale", (dimension,))
        raw: dict[Powers, float] = defaultdict(float, {(0,) * dimension: bias})
        for slope, term in zip(slopes, terms, strict=True):
            for powers in term:
                # By the binomial theorem, ((x − c)/s)ᵖ has a term in xᵏ for each k up to p.
                for kept in itertools.product(*(range(power + 1) for power in powers)):
                    raw[kept] += slope * math.prod(
                        math.comb(p, k) * (-c / s) ** (p - k) / s**k
                        for p, k, c, s in zip(powers, kept, centre, scale, strict=True)
                    )
        return {powers: float(value) for powers, value in raw.items()}


@dataclass(frozen=True)
class Product(_Algebraic):
    """The inputs and their products in pairs: φ(x) = (x₁, x₂, x₁x₂), M = D(D + 1)/2 (DHS §5.3).

    `centre`, `scale` and `rescale` are as for Polynomial.

    >>> core.Product()([[2, 3]]).tolist()
    [[2.0, 3.0, 6.0]]
    """

    def terms(self, dimension: int = 2) -> tuple[tuple[Powers, ...], ...]:
        _require_few(math.comb(dimension + 1, 2))
        singles = itertools.combinations(range(dimension), 1)
        pairs = itertools.combinations(range(dimension), 2)
        return tuple((_powers(axes, dimension),) for axes in [*singles, *pairs])


@dataclass(frozen=True)
class Radial(_Algebraic):
    """The inputs and their squared length: φ(x) = (x₁, x₂, x₁² + x₂²), M = D + 1 (DHS §5.3).

    `centre`, `scale` and `rescale` are as for Polynomial, but `rescale` keeps circles round.

    >>> core.Radial()([[2, 3]]).tolist()
    [[2.0, 3.0, 13.0]]
    """

    def terms(self, dimension: int = 2) -> tuple[tuple[Powers, ...], ...]:
        inputs = [(_powers((axis,), dimension),) for axis in range(dimension)]
        squared_length = tuple(_powers((axis, axis), dimension) for axis in range(dimension))
        return (*inputs, squared_length)

    def _scale_for(self, half_range: Array) -> Array:
        return np.full_like(half_range, half_range.max() or 1.0)  # circles must stay circles


@dataclass(frozen=True)
class Polynomial(_Algebraic):
    """Every monomial up to `degree` p, lowest first: M = C(D + p, p) − 1 (DHS §5.3).

    They are monomials in u = (x − centre)/scale. `centre` and `scale` are (D,), or None.
    With `rescale` and neither given, a learner chooses them so that its points fill [−1, 1].

    >>> core.Polynomial(2).names()
    ('x₁', 'x₂', 'x₁²', 'x₁x₂', 'x₂²')
    >>> core.least_squares([10, 20, 30], [1, 0, 1], features=core.Polynomial(2)).features
    Polynomial(rescale=True, centre=(20.0,), scale=(10.0,), degree=2)
    """

    degree: int
    rescale: bool = field(default=True, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "degree", as_count(self.degree, "degree", 1))
        _require_few(self.degree)

    def terms(self, dimension: int = 2) -> tuple[tuple[Powers, ...], ...]:
        _require_few(math.comb(dimension + self.degree, dimension) - 1)
        return tuple(
            (_powers(axes, dimension),)
            for degree in range(1, self.degree + 1)
            for axes in itertools.combinations_with_replacement(range(dimension), degree)
        )


@dataclass(frozen=True)
class Monomials(_Algebraic):
    """Terms of your choice: φⱼ(x) = Π xᵢ^eⱼᵢ, for (M, D) `exponents` e (DHS §5.3).

    `centre`, `scale` and `rescale` are as for Polynomial.

    >>> core.Monomials([(1, 1), (2, 0)])([[2, 3]]).tolist()
    [[6.0, 4.0]]
    """

    exponents: Any

    def __post_init__(self) -> None:
        super().__post_init__()
        rows = as_numbers(self.exponents, "exponents")
        if rows.ndim != 2 or not rows.size or not rows.any(axis=1).all():
            raise FitError(
                "exponents must list at least one term, with a power for each input, such as "
                "[(1, 1), (2, 0)]. Leave out the constant term: it is the bias."
            )
        exponents = tuple(tuple(as_count(p, "An exponent") for p in row) for row in rows.tolist())
        _require_few(max(len(exponents), *map(max, exponents)))
        object.__setattr__(self, "exponents", exponents)

    def terms(self, dimension: int = 2) -> tuple[tuple[Powers, ...], ...]:
        return tuple((powers,) for powers in self.exponents)
