"""A knob's declaration gives its widget, its default, its validation and its test range."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from playground._draw import Array
from playground._labs.kit.context import Context
from playground._limits import SceneError, excerpt

_LARGEST = 1e60


@dataclass(frozen=True)
class Change:
    """What a button or a dragged handle does to the scene. Points are in the plane's units."""

    knobs: Mapping[str, Any] = field(default_factory=dict)
    lab: str | None = None  # another lab for the same points; `knobs` are then its own
    step: int | None = None
    camera: Mapping[str, Any] | None = None
    moved: Array | None = None  # new places for all of the context's X
    added: tuple[Array, Sequence[int]] | None = None  # new points, and their classes


def is_number(value: object, largest: float = _LARGEST) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= largest


@dataclass(frozen=True)
class Knob:
    id: str
    label: str  # may hold {g}, {K}, ... from the notation; an empty label means no widget
    default: Any = None
    _: KW_ONLY
    more: bool = False  # under More, while it is at its default
    when: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # other knobs' values
    always_acts: bool = False  # even where `when` is not met, so there it hides only at its default
    sets: Mapping[str, Any] = field(default_factory=dict)  # other knobs that using it resets
    to_end: bool = False  # only the run's last frame shows it, so using it goes there

    @property
    def place(self) -> str:
        if self.more:
            return "more"
        return "controls"

    def check(self, value: Any) -> Any:
        """The value as a scene stores it."""
        raise NotImplementedError

    def extremes(self) -> Sequence[Any]:
        return ()

    def widget(self) -> dict[str, Any]:
        return {}

    def _refusal(self, value: object, wanted: str) -> SceneError:
        return SceneError(f'The knob "{self.id}" must be {wanted}, not {excerpt(value)}.')


@dataclass(frozen=True, kw_only=True)
class Number(Knob):
    """A slider. It holds integers when its default is one."""

    low: float
    high: float
    step: float = 1
    stops: Sequence[float] = ()  # the slider's own positions, such as 0, 0.01, 0.1, 1

    def check(self, value: Any) -> float:
        in_range = is_number(value) and self.low <= value <= self.high
        limits = f"from {self.low:g} to {self.high:g}"
        if isinstance(self.default, int):
            if not in_range or value % 1 != 0:
                raise self._refusal(value, f"a whole number {limits}")
            return int(value)
        if not in_range:
            raise self._refusal(value, f"a number {limits}")
        return float(value)

    def extremes(self) -> Sequence[float]:
        return self.low, self.high

    def widget(self) -> dict[str, Any]:
        scale = {"low": self.low, "high": self.high, "step": self.step, "stops": self.stops}
        return scale | {"whole": isinstance(self.default, int)}


@dataclass(frozen=True, kw_only=True)
class _Options(Knob):
    options: Mapping[str, str]
    aliases: Mapping[str, str] = field(default_factory=dict)  # pairs of ids for one option

    def _option(self, value: Any) -> str | None:
        """The option that a value names, in this knob's own spelling."""
        spellings: tuple[Any, ...] = (value,)
        for pair in self.aliases.items():
            if value in pair:
                spellings = pair
        for option in self.options:
            if option in spellings:
                return option
        return None


@dataclass(frozen=True, kw_only=True)
class Choice(_Options):
    """One of several options."""

    among: str = ""  # a `Picks` knob; only the options that are picked there are offered
    presets: Mapping[str, str] = field(default_factory=dict)  # loaded if the points are untouched

    def check(self, value: Any) -> str:
        option = self._option(value)
        if option is None:
            raise self._refusal(value, f"one of {', '.join(self.options)}")
        return option

    def extremes(self) -> Sequence[str]:
        return list(self.options)

    def widget(self) -> dict[str, Any]:
        return {"options": list(self.options.items()), "presets": self.presets, "kind": "Choice"}


@dataclass(frozen=True, kw_only=True)
class Tabs(Choice):
    """Which panel the companion shows. Choosing one is not an edit to undo."""

    @property
    def place(self) -> str:
        return "tabs"


@dataclass(frozen=True, kw_only=True)
class Viewpoints(Choice):
    """What the plane shows of a table. It stands where other labs have their drawing tools."""

    @property
    def place(self) -> str:
        return "viewpoints"


@dataclass(frozen=True, kw_only=True)
class ColumnMenu(Number):
    """One of a table's columns, from 1. The story lists them; 0 leaves the lab to choose."""

    def check(self, value: Any) -> float:
        if isinstance(value, str) and value.isdecimal() and len(value) < 10:
            value = int(value)  # as a menu gives it
        return super().check(value)

    def widget(self) -> dict[str, Any]:
        return {"options": [], "presets": {}, "kind": "Choice"}


@dataclass(frozen=True, kw_only=True)
class Picks(_Options):
    """Any number of several options."""

    def check(self, value: Any) -> tuple[str, ...]:
        if isinstance(value, list | tuple):
            picked = {self._option(item) for item in value}
            if None not in picked:
                return tuple(option for option in self.options if option in picked)
        raise self._refusal(value, f"a list drawn from {', '.join(self.options)}")

    def extremes(self) -> Sequence[tuple[str, ...]]:
        return (), tuple(self.options)

    def widget(self) -> dict[str, Any]:
        return {"options": list(self.options.items())}


@dataclass(frozen=True)
class Toggle(Knob):
    def check(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise self._refusal(value, "true or false")
        return value

    def extremes(self) -> Sequence[bool]:
        return False, True


@dataclass(frozen=True, kw_only=True)
class Numbers(Knob):
    """A flat list, in up to `groups` groups of `size`: a dragged spot, or weights to type.

    It may be empty, which leaves the lab to choose.
    """

    size: int = 2
    groups: int = 1
    fields: Sequence[str] = ()  # the labels of the boxes to type in

    def check(self, value: Any) -> tuple[float, ...]:
        fits = isinstance(value, list | tuple) and len(value) <= self.size * self.groups
        if not fits or len(value) % self.size or not all(map(is_number, value)):
            wanted = f"a list of {self.size} numbers"
            if self.groups > 1:
                wanted += f", up to {self.groups} times over"
            raise self._refusal(value, wanted)
        return tuple(map(float, value))

    def extremes(self) -> Sequence[tuple[float, ...]]:
        length = self.size * self.groups
        return (), (0.0,) * self.size, (-_LARGEST,) * length, (1e-300,) * length

    def widget(self) -> dict[str, Any]:
        return {"fields": self.fields}


@dataclass(frozen=True, kw_only=True)
class Pad(Numbers):
    """A drawing: places from (0, 0) at the top left to (100, 100). (−1, −1) lifts the pen."""

    @property
    def place(self) -> str:
        return "pad"

    def widget(self) -> dict[str, Any]:
        return {"most": self.groups}


@dataclass(frozen=True, kw_only=True)
class Button(Knob):
    """Holds no value. Neighbouring buttons share a row."""

    press: Callable[[Context], Change]
