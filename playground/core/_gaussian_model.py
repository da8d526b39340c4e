"""A Gaussian for each class, and what Bayes' rule makes of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, cast

import numpy as np

from ._checks import Array, FitError, as_count, as_numbers, guarded, read_only
from ._classifier import Classifier, softmax, with_bias
from ._covariances import Covariance, Diagonal, Full
from ._features import Linear

_CELLS_IN_CACHE = 1 << 15


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GaussianModel(Classifier):
    """A Classifier with a Gaussian for each class, from `gaussian` or `gaussian_model`.

    aₖ(x) = xᵀ quadratic[k] x + linear[k]·x + constant[k], and p(Cₖ|x) = softmax(a)ₖ
    (Bishop §4.2.1). With a feature map, read φ(x) for x.

    priors  (K,) p(Cₖ)

    >>> core.gaussian_model([[-1], [1]], [[1]]).predict_proba([0, 1]).round(3).tolist()
    [[0.5, 0.5], [0.119, 0.881]]
    """

    _shown: ClassVar[tuple[str, ...]] = ("classes", "features", "means", "priors", "shared")
    priors: Array
    _origin: Array  # a point among the data; all sums are done from it
    _means: Array  # (K, M), from the origin
    _covariances: tuple[Covariance, ...]
    _is_wide: bool = False

    @property
    def means(self) -> Array:
        """(K, M): μₖ."""
        return read_only(self._origin + self._means)

    @property
    def covariances(self) -> Array:
        """(K, M, M): Σₖ as used, after blending, shaping and the ridge."""
        return self._matrices

    @property
    def shared(self) -> bool:
        """Whether all classes have one covariance, so that the boundaries are linear."""
        return all(map(self._covariances[0].equals, self._covariances[1:]))

    @property
    def quadratic(self) -> Array:
        """(K, M, M): −½Σₖ⁻¹."""
        return self.terms()[0]

    @property
    def linear(self) -> Array:
        """(K, M): Σₖ⁻¹μₖ."""
        return self._lower_terms(0.0)[0]

    @property
    def constant(self) -> Array:
        """(K,): −½μₖᵀΣₖ⁻¹μₖ − ½ln|Σₖ| + ln p(Cₖ)."""
        return self._lower_terms(0.0)[1]

    @guarded
    def terms(self, about: Any = None) -> tuple[Array, Array, Array]:
        """`quadratic`, `linear` and `constant` in x − about, (M,). Take it near far-off data."""
        about = 0.0 if about is None else as_numbers(about, "about", self._origin.shape)
        halves = [covariance.half_inverse(len(self._origin)) for covariance in self._covariances]
        return read_only(0.0 - np.array(halves)), *self._lower_terms(about)

    @property
    @guarded
    def weights(self) -> Array:
        """With a shared covariance, the linear discriminant: (1+M,), or (K, 1+M)."""
        if not self.shared:
            raise AttributeError(
                "Separate covariances give a quadratic boundary, which has no linear weights. "
                "Read quadratic, linear and constant, or fit with shared=True."
            )
        centre, at_centre, slopes = self._linear_form()
        weights = with_bias(at_centre - slopes @ (self._origin + centre), slopes) + 0.0
        if len(weights) == 2:
            weights = weights[1] - weights[0]
        return read_only(weights)

    @guarded
    def decision_function(self, X: Any) -> Array:
        """(N,) a₂ − a₁ for two classes; else (N, K) aₖ, less their common part if Σ is shared."""
        x = self._phi(X) - self._origin
        if len(self.classes) == 2:
            return self._log_odds(x)[:, 1]
        return self._activations(x)

    @guarded
    def predict(self, X: Any) -> Array:
        return self.classes[self._scores(X).argmax(axis=1)]

    @guarded
    def predict_proba(self, X: Any) -> Array:
        """(N, K): p(Cₖ|x)."""
        return softmax(self._scores(X))

    @guarded
    def log_density(self, X: Any) -> Array:
        """(N, K): ln p(x|Cₖ)."""
        distances = self._squared_distances(self._phi(X) - self._origin)
        return -0.5 * (distances + len(self._origin) * np.log(2 * np.pi)) - self._log_volumes

    @guarded
    def sample(self, n: int, *, seed: int | None = None) -> tuple[Array, Array]:
        """New (n, D) points and (n,) labels. With one seed, a larger sample extends a smaller."""
        if not isinstance(self.features, Linear):
            raise FitError(
                "The Gaussians are in feature space, where a sample need not be the image of any "
                "point. Fit without features to draw samples."
            )
        n = as_count(n, "n")
        if seed is not None:
            seed = as_count(seed, "seed")
        for_labels, for_points = np.random.default_rng(seed).spawn(2)
        index = for_labels.choice(len(self.classes), size=n, p=self.priors)
        points = for_points.standard_normal((n, self.dimension))
        for k, covariance in enumerate(self.covariances):
            # The symmetric root, so that the points move smoothly when a covariance changes.
            spread = np.sqrt(covariance.diagonal())
            values, axes = np.linalg.eigh(covariance / spread / spread[:, None])
            root = (axes * np.sqrt(values.clip(0))) @ axes.T * spread
            points[index == k] = points[index == k] @ root + self._means[k]
        return self._origin + points, self.classes[index]

    @cached_property
    @guarded
    def _matrices(self) -> Array:
        return read_only(np.array([covariance.matrix() for covariance in self._covariances]))

    @property
    def _log_volumes(self) -> Array:
        return np.array([covariance.log_volume for covariance in self._covariances])

    @property
    def _heights(self) -> Array:
        """aₖ at the class's own mean."""
        return np.log(self.priors) - self._log_volumes

    @guarded
    def _lower_terms(self, about: Array | float) -> tuple[Array, Array]:
        """`linear` and `constant` in x − about."""
        linear, squares = [], []
        means = self._origin - about + self._means
        for mean, covariance in zip(means, self._covariances, strict=True):
            whitened = covariance.whiten(mean[None])
            linear.append(covariance.slopes(whitened)[0])
            squares.append((whitened**2).sum())
        return read_only(np.array(linear)), read_only(self._heights - 0.5 * np.array(squares))

    def _linear_form(self) -> tuple[Array, Array, Array]:
        centre, covariance = self._means.mean(axis=0), self._covariances[0]
        means = covariance.whiten(self._means - centre)
        at_centre = np.log(self.priors) - 0.5 * (means**2).sum(axis=1)
        return centre, at_centre, covariance.slopes(means)

    def _activations(self, x: Array) -> Array:
        """aₖ, less their common part if Σ is shared."""
        if self.shared:
            centre, at_centre, slopes = self._linear_form()
            return (x - centre) @ slopes.T + at_centre
        return self._heights - 0.5 * self._squared_distances(x)

    def _squared_distances(self, x: Array) -> Array:
        rows_at_once = max(len(x), 1)
        if self._is_wide and isinstance(self._covariances[0], Diagonal):
            rows_at_once = 1 + _CELLS_IN_CACHE // x.shape[1]
        distances = np.empty((len(self.classes), len(x)))
        for first in range(0, len(x), rows_at_once):
            rows = slice(first, first + rows_at_once)
            block = np.asfortranarray(x[rows])
            for k, covariance in enumerate(self._covariances):
                distances[k, rows] = covariance.squared_lengths(block - self._means[k])
        return distances.T

    def _scores(self, X: Any) -> Array:
        """Log-odds against each point's best class, which keeps close contests precise."""
        x = self._phi(X) - self._origin
        scores = self._log_odds(x)
        if len(self.classes) > 2 and not self._is_wide:
            best = scores.argmax(axis=1)
            for k in range(1, len(self.classes)):
                scores[best == k] = self._log_odds(x[best == k], k)
        return scores

    def _log_odds(self, x: Array, against: int = 0) -> Array:
        """aₖ − aⱼ, with zₖ² − zⱼ² as (zₖ − zⱼ)(zₖ + zⱼ): far away the squares would cancel."""
        if self._is_wide:  # there are no M × M whiteners to subtract
            activations = self._activations(x)
            return activations - activations[:, [against]]
        whiteners = [cast(Full, covariance).whitener for covariance in self._covariances]
        mean, whitener = self._means[against], whiteners[against]
        shifted = (x - mean).T
        twice = 2 * whitener.T @ shifted
        odds = np.zeros((len(self.classes), len(x)))
        for k, W in enumerate(whiteners):
            if k != against:
                change = (W - whitener).T @ shifted + ((mean - self._means[k]) @ W)[:, None]
                odds[k] = -0.5 * (change * (change + twice)).sum(axis=0)
        return odds.T + (self._heights - self._heights[against])
