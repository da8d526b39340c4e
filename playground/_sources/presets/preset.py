"""What a preset is, and the pieces that most are built from."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground._draw import Array

Sample = tuple[Array, NDArray[np.intp]]
Maker = Callable[[np.random.Generator, int, float], Sample]


@dataclass(frozen=True)
class Preset:
    id: str
    title: str
    make: Maker | None  # (generator, how many points, noise) -> points, labels; None for a table
    _: KW_ONLY
    size: int | None = 60  # None when the points are fixed
    seed: int = 0
    lab: str = "perceptron"
    decimals: int | None = 2  # short numbers can be checked by hand
    classes: Sequence[str] = "AB"
    axes: tuple[str, str] = ("x₁", "x₂")
    credit: str = ""


def in_turn(n: int, groups: int) -> NDArray[np.intp]:
    return np.arange(n) % groups


def clouds(means: ArrayLike, shapes: ArrayLike, labels: Sequence[int] | None = None) -> Maker:
    """Gaussian clouds. `shapes` is one standard deviation, or a `tilted` matrix for each."""
    centres, roots = np.asarray(means, dtype=float), np.asarray(shapes, dtype=float)
    if roots.ndim == 0:
        roots = roots * np.eye(2)
    roots = np.broadcast_to(roots, (len(centres), 2, 2))
    classes = np.arange(len(centres)) if labels is None else np.array(labels)

    def make(rng: np.random.Generator, n: int, noise: float) -> Sample:
        cloud = in_turn(n, len(centres))
        scatter = np.einsum("nij,nj->ni", roots[cloud], rng.standard_normal((n, 2)))
        return centres[cloud] + noise * scatter, classes[cloud]

    return make


def tilted(along: float, across: float, degrees: float) -> Array:
    """A root of the covariance with these standard deviations along and across that angle."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]]) * (along, across)


def on_circle(angles: ArrayLike, radius: ArrayLike = 1.0) -> Array:
    return (np.array([np.cos(angles), np.sin(angles)]) * radius).T


def fixed(points: ArrayLike, labels: ArrayLike) -> Maker:
    return lambda *_: (np.array(points, dtype=float).reshape(-1, 2), np.array(labels, dtype=int))
