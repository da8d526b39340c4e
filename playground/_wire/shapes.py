"""The shape of scenes, views and files as they pass between the page and Python."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypedDict

from playground._draw import Trace
from playground._scene.shapes import Camera, SceneDocument, Source


class SomeOf(NamedTuple):
    """Annotates a mapping that holds any of another shape's fields."""

    shape: type


Detail = Literal["live", "still", "run"]
FigureName = Literal["plane", "side", "companion"]
Layout = dict[str, Any]
Pair = tuple[float, float]
Patch = Annotated[Mapping[str, Any], SomeOf(SceneDocument)]


class OpenAction(TypedDict):
    do: Literal["open"]
    query: NotRequired[str]
    fragment: NotRequired[str]


class PresetAction(Source):
    do: Literal["preset"]


class LabAction(TypedDict):
    do: Literal["lab"]
    lab: str
    untouched: NotRequired[bool]
    knobs: NotRequired[Mapping[str, Any]]
    camera: NotRequired[Camera | None]


class PressAction(TypedDict):
    do: Literal["press"]
    knob: str


class DragAction(TypedDict):
    do: Literal["drag"]
    handle: str
    to: Pair


class PlainAction(TypedDict):
    do: Literal["fit", "standardise"]


Action = OpenAction | PresetAction | LabAction | PressAction | DragAction | PlainAction


class Staging(TypedDict):
    """Which parts to show, or None for the whole lab, and the words to set in its numbers."""

    show: Sequence[str] | None
    words: NotRequired[Mapping[str, str]]
    markup: NotRequired[bool]
    reading: NotRequired[bool]
    runs: NotRequired[bool]
    frozen: NotRequired[bool]
    no_handles: NotRequired[bool]
    lists_parts: NotRequired[bool]
    given: NotRequired[Mapping[str, float]]
    drawn: NotRequired[Mapping[str, Sequence[float]]]


class RenderRequest(TypedDict):
    """Only the action "open" needs no scene."""

    scene: SceneDocument | None
    action: NotRequired[Action | None]
    detail: NotRequired[Detail]
    stage: NotRequired[Staging]


class LinkRequest(TypedDict):
    scene: SceneDocument
    base: str


class ExportRequest(TypedDict):
    scene: SceneDocument


class TableWanted(TypedDict):
    """The answer to any request that names a table which the process does not hold."""

    missing_table: Literal[True]


class Formula(TypedDict):
    math: str


class Words(TypedDict):
    """They begin a line of the Working."""

    words: str
    place: int


class Prose(TypedDict):
    """Each run is its text, which is MathML for maths, its style, and any layer that it lights."""

    runs: Sequence[tuple[str, str, str]]


class Table(TypedDict):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    inks: Sequence[str]


class Handle(TypedDict):
    id: str
    label: str
    at: Pair
    along: Sequence[Pair] | None
    ring: bool
    turns: bool
    figure: FigureName
    rail: Sequence[Sequence[float]] | None


class Figure(TypedDict):
    """Places in the view's pool."""

    data: Sequence[int]
    layout: int


class Frame(TypedDict):
    headline: str
    detail: str
    caption: str
    figures: Mapping[FigureName, Figure]
    formula: Sequence[int]
    aside: Sequence[int]
    working: Sequence[int]
    lines: int
    told: Mapping[str, int]
    stale: bool
    locked: bool
    handles: Sequence[Handle]


class _Control(TypedDict):
    id: str
    label: str
    place: Literal["tabs", "controls", "more", "viewpoints", "pad"]
    more: bool
    sets: Mapping[str, Any]
    to_end: bool


class NumberControl(_Control):
    kind: Literal["Number"]
    low: float
    high: float
    step: float
    stops: Sequence[float]
    whole: bool


class ChoiceControl(_Control):
    kind: Literal["Choice"]
    options: Sequence[tuple[str, str]]
    presets: Mapping[str, str]


class PicksControl(_Control):
    kind: Literal["Picks"]
    options: Sequence[tuple[str, str]]


class NumbersControl(_Control):
    kind: Literal["Numbers"]
    fields: Sequence[str]


class PadControl(_Control):
    kind: Literal["Pad"]
    most: int


class PlainControl(_Control):
    kind: Literal["Toggle", "Button"]


Control = NumberControl | ChoiceControl | PicksControl | NumbersControl | PadControl | PlainControl


class View(TypedDict):
    lab: str
    frames: Mapping[str, Frame]
    pool: Sequence[Trace | Layout | Formula | Table | Words | Prose]
    length: int
    step: int
    seconds: float
    continuous: bool
    restarts: bool
    wide: bool
    flat: bool
    projected: bool
    viewpoint: str
    pair: Sequence[int] | None
    unlike: bool
    notes: Sequence[str]
    hint: str
    controls: Sequence[Control]
    shown: Mapping[str, Any]
    keeps: Mapping[str, Any]
    clears: Sequence[str]
    sampled: bool
    staged: Sequence[str] | None
    progress: NotRequired[str]
    result: NotRequired[Frame]
    parts: NotRequired[Mapping[str, tuple[str, str]]]
    sentence: NotRequired[str]
    quantities: NotRequired[Mapping[str, tuple[str, str]]]


class Rendered(TypedDict):
    """`patch` holds the scene's fields that the request's action changed."""

    patch: Patch
    view: View


class Refused(TypedDict):
    """The request cannot be met, for a reason that the user can act on."""

    error: str


class Failed(TypedDict):
    """The callback met a bug, which is in the server's log."""

    failed: Literal[True]


Reply = Rendered | Refused | Failed


class Ticketed(TypedDict):
    """A request or its reply as JSON text, on its way through the Dash callback."""

    ticket: int
    body: str


class Guess(TypedDict):
    x: str | None
    y: str | None
    label: str | None


class WholeOffer(TypedDict):
    """Opening a table with all its columns."""

    button: str
    words: str
    first: bool  # it is the likelier wish
    wide: bool  # two columns would say next to nothing


class ColumnsQuestion(TypedDict):
    """`places` and `classes` hold the same few rows of each column, to sketch the plot from."""

    columns: Sequence[str]
    numeric: Sequence[str]
    preview: Sequence[Sequence[str]]
    rows: int
    guess: Guess
    sheet: str
    sheets: Sequence[str]
    places: Mapping[str, Sequence[int | None]]
    classes: Mapping[str, Sequence[int | None]]
    whole: WholeOffer | None


class Opened(TypedDict, total=False):
    """A scene and its notes, or else a question."""

    scene: SceneDocument
    notes: Sequence[str]
    question: ColumnsQuestion


class Linked(TypedDict):
    link: str | None
    qr: NotRequired[str | None]
