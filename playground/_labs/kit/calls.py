"""A call of the core that both runs and prints itself, so that a script repeats the screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from playground._draw import Array

Fit = TypeVar("Fit", covariant=True)


@dataclass(frozen=True)
class Named:
    """An argument that a script writes as `text`, and not in full."""

    text: str
    value: Any


class Script(NamedTuple):
    """Python that repeats one frame, given X, y, np and core. It calls the frame's model `fit`."""

    lines: Sequence[str]
    numbers: Mapping[str, str]  # an expression for each of the frame's numbers


class Call(Generic[Fit]):
    def __init__(self, function: Callable[..., Fit], *arguments: Any, **options: Any) -> None:
        self.function, self.arguments, self.options = function, arguments, options

    @cached_property
    def fit(self) -> Fit:
        options = {name: _value(option) for name, option in self.options.items()}
        return self.function(*map(_value, self.arguments), **options)

    def remembered(self) -> "Call[Fit]":
        """An equal call from a recent request if there was one, since it has its fit already."""
        return _recent(self)

    def __str__(self) -> str:
        options = [f"{name}={spelled(option)}" for name, option in self.options.items()]
        given = ", ".join([*map(spelled, self.arguments), *options])
        return f"core.{self.function.__name__}({given})"

    @cached_property
    def _key(self) -> tuple[object, ...]:
        values = map(_value, self.arguments)
        return str(self), *(v.tobytes() for v in values if isinstance(v, np.ndarray))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Call) and self._key == other._key


@lru_cache(maxsize=48)
def _recent(call: Call[Any]) -> Call[Any]:
    return call


def _value(argument: Any) -> Any:
    if isinstance(argument, Named):
        return argument.value
    return argument


def spelled(value: Any) -> str:
    """As Python. A dataclass is one of the core's own, such as a feature map."""
    if isinstance(value, Named):
        return value.text
    if is_dataclass(value):
        settings = []
        for field in fields(value):
            given = getattr(value, field.name)
            if given != field.default:
                settings.append(f"{field.name}={given!r}")
        return f"core.{type(value).__name__}({', '.join(settings)})"
    if isinstance(value, np.ndarray | np.generic):
        return repr(value.tolist())
    return repr(value)


def as_shown(text: str, exact: Array, shown: Array) -> Named | Array:
    """Weights by their name in the script, unless the screen has zeroed their rounding noise."""
    if np.array_equal(exact, shown):
        return Named(text, exact)
    return shown


def weight_numbers(weights: Array) -> dict[str, float]:
    """w0, w1, … with the bias first; of a row for each class, w0_0, w0_1, …"""
    return {_weight_name(index): float(w) for index, w in np.ndenumerate(weights)}


def weight_expressions(weights: Array, source: str = "fit.weights") -> dict[str, str]:
    return {_weight_name(index): f"{source}{list(index)}" for index in np.ndindex(weights.shape)}


def _weight_name(index: tuple[int, ...]) -> str:
    return "w" + "_".join(map(str, index))
