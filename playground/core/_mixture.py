"""A known distribution in the plane, and the error that any classifier makes on it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ._checks import Array, FitError, as_chances, as_numbers, guarded
from ._classifier import Classifier
from ._data import number_labels
from ._gaussian import gaussian_model
from ._gaussian_model import GaussianModel

_NODES = 4096
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GaussianMixture(Classifier):
    """A known distribution, from `gaussian_mixture`. As a Classifier it is Bayes' own rule.

    p(Cₖ|x) ∝ Σ πⱼ N(x|μⱼ, Σⱼ), over the parts j of class k (Bishop §4.2).

    parts  a GaussianModel with a class of its own for each part

    >>> eye = [[1, 0], [0, 1]]
    >>> truth = core.gaussian_mixture([[-1, 0], [1, 0]], [eye, eye], [0.5, 0.5], [0, 1])
    >>> round(truth.error(core.linear_machine([-1, 1, 0])), 2)  # the line x₁ = 1
    0.26
    """

    _shown: ClassVar[tuple[str, ...]] = ("classes", "parts")
    parts: GaussianModel
    _owners: Array  # each part's place in `classes`
    _axes: Array

    @guarded
    def predict_proba(self, X: Any) -> Array:
        """(N, K): p(Cₖ|x)."""
        # One product scores every part, which stays quick when there are many.
        centre = self.parts.means.mean(axis=0)
        weights = np.hstack([term.reshape(len(term), -1) for term in self.parts.terms(centre)])
        u, v = (self._phi(X) - centre).T
        logs = weights @ np.array([u * u, u * v, u * v, v * v, u, v, np.ones_like(u)])
        logs -= logs.max(axis=0)
        shares = np.eye(len(self.classes))[:, self._owners] @ np.exp(logs, out=logs)
        return (shares / shares.sum(axis=0)).T

    def decision_function(self, X: Any) -> Array:
        """(N,) log-odds of the second class, else (N, K) log-posteriors; all within ±691."""
        logs = np.log(self.predict_proba(X) + 1e-300)
        if len(self.classes) == 2:
            return logs[:, 1] - logs[:, 0]
        return logs

    def sample(self, n: int, *, seed: int | None = None) -> tuple[Array, Array]:
        """New (n, 2) points and (n,) labels. With one seed, a larger sample extends a smaller."""
        X, parts = self.parts.sample(n, seed=seed)
        return X, self.classes[self._owners[parts]]

    def error(self, classifier: Classifier | None = None) -> float:
        """The chance that a classifier with these labels gets a new point wrong, to about 0.003.

        Without one it is the Bayes error, 1 − ∫ maxₖ p(x, Cₖ) dx (Bishop §1.5.1).
        """
        nodes, weights, posteriors = self._quadrature
        if classifier is None:
            return float(weights @ (1 - posteriors.max(axis=1)))
        if not hasattr(classifier, "predict"):
            raise FitError("classifier has no predict. Give a fit, or linear_machine(weights).")
        chosen = classifier.predict(nodes)[:, None] == self.classes
        if not chosen.any():
            raise FitError(
                f"classifier predicts none of the classes {self.classes.tolist()}. "
                "Give it the same labels."
            )
        chance_of_right = np.where(chosen, posteriors, 0.0).sum(axis=1)
        return float(weights @ (1 - chance_of_right))

    @cached_property
    def _quadrature(self) -> tuple[Array, Array, Array]:
        """Nodes of equal mass in each part, on a sunflower spiral, their weights and posteriors."""
        count = len(self._owners)
        each = max(_NODES // count, 1)
        index = np.arange(each)
        radii = np.sqrt(-2 * np.log1p(-(index + 0.5) / each))
        angles = _GOLDEN_ANGLE * (index + np.arange(count)[:, None] / 2)
        spirals = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)
        nodes = (self.parts.means[:, None] + spirals @ self._axes).reshape(-1, 2)
        return nodes, np.repeat(self.parts.priors / each, each), self.predict_proba(nodes)


@guarded
def gaussian_mixture(means: Any, axes: Any, weights: Any, labels: Any) -> GaussianMixture:
    """The GaussianMixture p(x) = Σ πⱼ N(x|μⱼ, AⱼᵀAⱼ), of P parts in the plane (Bishop §2.3.9).

    means    (P, 2) μ
    axes     (P, 2, 2) A: part j's points are means[j] + z @ axes[j], with z standard normal
    weights  (P,) π, positive and summing to 1
    labels   (P,) each part's class; a class may have several parts

    >>> eye = [[1, 0], [0, 1]]
    >>> truth = core.gaussian_mixture([[-1, 0], [1, 0]], [eye, eye], [0.5, 0.5], ["a", "b"])
    >>> round(truth.error(), 3)
    0.159
    """
    classes, owners = number_labels(labels)
    if len(classes) < 2:
        raise FitError("labels has fewer than two classes. Give two.", reason="need_two_classes")
    means = as_numbers(means, "means", (len(owners), 2))
    axes = as_numbers(axes, "axes", (len(owners), 2, 2))
    if weights is not None:
        weights = as_chances(weights, "weights", len(owners))
    try:
        parts = gaussian_model(means, axes.transpose(0, 2, 1) @ axes, weights)
    except FitError as error:  # its label is the part's index
        if error.reason != "singular":
            raise
        raise FitError(
            f"axes[{error.label}] is flat, so that part has no density. "
            "Give it two non-zero rows that are not parallel.",
            reason="singular",
            label=classes.tolist()[owners[error.label]],
        ) from error
    return GaussianMixture(
        classes=classes,
        features=parts.features,
        dimension=2,
        parts=parts,
        _owners=owners,
        _axes=axes,
    )
