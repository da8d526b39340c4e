"""The parts that a stage can show. A layer goes by its own name, and any other as kind:name."""

from collections.abc import Iterable

from playground._labs.kit.lab import Lab
from playground._labs.kit.names import Term

# Every lab has these.
COMMON = {
    term.name: term
    for term in (
        Term("coordinates", "Coordinates", "Each point's place, written beside it."),
        Term("numbers", "Point numbers", "Each point's number, written beside it."),
        Term("page:sentence", "Sentence", "What the lab itself says of the picture."),
        Term("page:player", "Player", "The buttons that play the run."),
        Term("page:draw", "Drawing tools", "The classes to draw with, Undo and Clear."),
    )
}
MOST_SHOWN = 60


def declared(lab: Lab) -> dict[str, Term]:
    """All but the lines of the Working, which differ from frame to frame."""
    knobs = {knob.id: Term(knob.id, knob.label, "") for knob in lab.knobs if knob.label}
    parts = dict(lab.names.layers)
    for kind, terms in (("line", lab.names.lines), ("panel", lab.names.panels), ("knob", knobs)):
        for name, term in terms.items():
            parts[f"{kind}:{name}"] = term
    return parts | COMMON


class Shown:
    """kind:* names all of a kind."""

    def __init__(self, parts: Iterable[str]) -> None:
        self.parts = frozenset(parts)

    def __contains__(self, part: str) -> bool:
        kind = "layer"
        if ":" in part:
            kind = part.split(":")[0]
        return part in self.parts or f"{kind}:*" in self.parts

    @property
    def plane(self) -> bool:
        return any(":" not in part or part == "layer:*" for part in self.parts)
