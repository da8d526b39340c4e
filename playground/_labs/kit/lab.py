"""A lab is a record, and a pure function from a `Context` to a `Story` of frames."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from numpy.typing import ArrayLike

from playground._draw import Array, Figure, Trace
from playground._draw.window import Window
from playground._labs.kit.calls import Script
from playground._labs.kit.context import Context
from playground._labs.kit.knobs import Button, Change, Knob, Numbers
from playground._labs.kit.names import Names
from playground._limits import SceneError, excerpt

# In place of a costly companion during a drag: the page keeps the last one, marked as stale.
LATER: Literal["later"] = "later"


@dataclass(frozen=True)
class Table:
    """Cells are plain text. A short row's last cell spans the remaining columns."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    inks: Sequence[str] = ()  # a colour for each row's first cell


Layer = tuple[str, Sequence[Trace]]
Companion = Figure | Sequence[str | Table] | Literal["later"]


@dataclass(frozen=True)
class Handle:
    """Something to drag, or to move with the arrow keys."""

    id: str
    label: str
    at: ArrayLike
    along: ArrayLike | None = None  # a path that can be grabbed as well, which carries `at` with it
    _: KW_ONLY
    ring: bool = True  # without one, only the path can be grabbed
    turns: bool = False  # grabbed by its path, it goes to the pointer itself
    layer: str = "boundary"  # it is there only while this is
    figure: Literal["plane", "side"] = "plane"
    rail: ArrayLike | None = None  # in 3-D, the ends of what it slides on; `at` is then (share, 0)


@dataclass(frozen=True)
class Line:
    """One line of the Working. While it is the latest, the plane shows only what it speaks of."""

    name: str
    words: str
    blocks: Sequence[str | Table]  # in symbols, and then in the scene's numbers
    lit: Sequence[str] = ()  # the frame's layers that stay
    marks: Sequence[Trace] = ()  # and its own
    figure: Figure | None = None  # in the companion's place


@dataclass(frozen=True)
class Frame:
    """One picture and its words. Marks that frames share, as one object, are sent once."""

    headline: str
    detail: str
    layers: Sequence[Layer]  # on the plane, from the bottom up; a name may come more than once
    _: KW_ONLY
    lines: Mapping[str, Sequence[str | Table]] = field(default_factory=dict)  # LaTeX, and tables
    panel: str = ""  # the name of the companion, or of the second space
    companion: Companion = ()
    side: Figure | None = None  # the second space of a wide lab
    handles: Sequence[Handle] = ()
    caption: str = ""  # beside the player, such as "Update 2 of 3"
    numbers: Mapping[str, float] = field(default_factory=dict)  # its row in the table of steps
    axes: tuple[str, str] | None = None  # other names for the axes, while the plane is transformed
    window: Window | None = None  # in place of the scene's, where the plane is a projection
    scaled: bool = True  # the axes have numbers
    locked: bool = False  # the plane is not the points' own, so they cannot be edited on it
    staged_only: Sequence[str] = ()  # layers and line:NAMEs that would crowd the whole lab
    progress: str = ""  # of work that the deadline cut short; the page then asks again
    script: Callable[[], Script] | None = None
    working: Callable[[], Iterable[Line]] = tuple

    @property
    def plane(self) -> list[Trace]:
        return [mark for _, marks in self.layers for mark in marks]

    @property
    def formula(self) -> list[str | Table]:
        names = [name for name in self.lines if f"line:{name}" not in self.staged_only]
        return [block for name in names for block in self.lines[name]]


@dataclass(frozen=True)
class Story:
    """Frames are made on demand: a drag asks for one, and the player for all."""

    frame: Callable[[int], Frame]
    length: int = 1
    _: KW_ONLY
    result: Callable[[], Frame] | None = None  # a calmer last frame, until someone steps or plays
    wide: bool = False  # it has a second space, though its lab as a rule has not
    seconds: float = 0.8  # for each step, at normal speed
    continuous: bool = False  # glide on without resting at each frame
    viewpoint: str = ""  # of a projection: when it changes, the marks glide to their new places
    aliases: Mapping[str, str] = field(default_factory=dict)  # released keys, and their numbers
    shown: Mapping[str, Any] = field(default_factory=dict)  # what empty knobs stand for
    keeps: Mapping[str, Any] = field(default_factory=dict)  # knobs stored before the points change
    controls: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # such as a "label"
    idle: Sequence[str] = ()  # knobs that would do nothing here, and so are not shown
    hint: str | None = ""  # in place of the lab's, where that would not apply; None for none
    notes: Sequence[str] = ()  # such as a ridge that was added, or a computation cut short


def place_handle(_: Context, handle: str, to: Array) -> Change:
    """The usual drag: the handle is the `Numbers` knob of the same name."""
    return Change({handle: to.tolist()})


@dataclass(frozen=True, kw_only=True)
class Lab:
    id: str
    title: str
    presets: Sequence[str]  # the six on show; it opens on the first
    knobs: Sequence[Knob]
    names: Names
    show: Callable[[Context], Story]
    hint: str | Callable[[Mapping[str, Any]], str]  # one thing to try, which may depend on knobs
    drag: Callable[[Context, str, Array], Change] = place_handle
    two_classes: bool = False
    uses_table: bool = False  # it works on the scene's table, so presets bring all their columns
    wide: bool = False
    flat: Callable[[Mapping[str, Any]], bool] = lambda _: False  # is the plane a number line?
    opening_step: int = -1
    restarts: bool = False  # an edit gives a new run, so show its end
    clears: Sequence[str] = ()  # `Numbers` knobs that are emptied when the last point goes

    def unplaced(self, knobs: Mapping[str, Any]) -> dict[str, Any]:
        """The knobs that still make sense in other units: all but places and weights."""
        placed = {knob.id for knob in self.knobs if isinstance(knob, Numbers)}
        return {name: value for name, value in knobs.items() if name not in placed}

    def settings(self, knobs: Mapping[str, Any]) -> dict[str, Any]:
        """Every knob's checked value, with defaults for those left out."""
        known = {knob.id: knob for knob in self.knobs if not isinstance(knob, Button)}
        for name in knobs:
            if name not in known:
                raise SceneError(
                    f'The {self.title} lab has no knob "{excerpt(name)}". '
                    f"Its knobs are {', '.join(known)}."
                )
        return {name: knob.check(knobs.get(name, knob.default)) for name, knob in known.items()}
