"""The four maps into three dimensions."""

from dataclasses import dataclass

from playground import core

# Perspective enlarges the near corner of the floor, so the camera aims below the middle.
AIM = (-0.05, 0, -0.12)


@dataclass(frozen=True, kw_only=True)
class Map:
    id: str
    terms: tuple[str, ...]  # what each weight multiplies, the constant first
    first: int = 0  # the subscript of the first weight
    features: core.Monomials | core.Product | core.Radial
    axes: tuple[int, int, int]  # which terms the figure shows across, along and up
    surface: str
    preset: str
    eye: tuple[float, float, float]
    by_hand: tuple[float, ...] = ()
    hint: str

    @property
    def flat(self) -> bool:
        """Whether the input space is a line."""
        return self.id == "parabola"

    @property
    def through_origin(self) -> bool:
        """The constant is an axis, so a plane has no bias of its own."""
        return 0 in self.axes

    @property
    def title(self) -> str:
        return f"({', '.join(self.terms[i] for i in sorted(self.axes))})"

    @property
    def knob(self) -> str:
        return f"{self.id}_weights"


_ALL = (
    Map(
        id="parabola",
        terms=("1", "x", "x²"),
        first=1,
        features=core.Monomials([(1, 0), (2, 0)]),
        axes=(0, 1, 2),
        surface="a parabola",
        preset="sandwich",
        eye=(2.0, 0.73, 0.62),
        by_hand=(-1, 1, 2),
        hint="Press Play to see the points lifted, and then cut.",
    ),
    Map(
        id="saddle",
        terms=("1", "x₁", "x₂", "x₁x₂"),
        features=core.Product(),
        axes=(1, 2, 3),
        surface="a saddle",
        preset="skewed-xor",
        eye=(0.63, -2.02, 0.58),
        hint="Press Edge-on to see the gap. Then load Rings: does the saddle still work?",
    ),
    Map(
        id="bowl",
        terms=("1", "x₁", "x₂", "x₁²+x₂²"),
        features=core.Radial(),
        axes=(1, 2, 3),
        surface="a bowl",
        preset="rings",
        eye=(0.63, -2.02, 0.58),
        hint="Drag an inner point outwards. The plane tilts, and the circle follows.",
    ),
    Map(
        id="augmented",
        terms=("1", "x₁", "x₂"),
        features=core.Monomials([(1, 0), (0, 1)]),
        axes=(1, 2, 0),
        surface="a level sheet",
        preset="blobs",
        eye=(0.32, -2.05, 0.92),
        hint="Choose the perceptron and press Play. The plane never leaves the origin.",
    ),
)
MAPS = {lift.id: lift for lift in _ALL}
