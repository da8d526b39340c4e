"""Column and class names: tidying, comparing, ordering and quoting them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from playground._limits import MAX_NAME_LENGTH, SceneError

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]")


def guard_formula(name: str) -> str:
    """The name as a CSV cell that a spreadsheet will not run. `tidy` undoes it."""
    return f"'{name}" if _FORMULA.match(name) else name


def tidy(cell: str) -> str:
    """The name that a cell holds: on one line, singly spaced, without its formula guard."""
    if cell.startswith("'") and _FORMULA.match(cell):
        cell = cell[1:]
    return unicodedata.normalize("NFC", " ".join(_CONTROLS.sub(" ", cell).split()))


def folded(name: str) -> str:
    """What is left of a name when letter case and spaces do not count (and x₁ is x1)."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def natural_order(name: str) -> tuple[object, ...]:
    """A sort key: numbers first, by value; then text, with "group 2" before "group 10"."""
    if re.fullmatch(r"[-+−]?[0-9]+([.,][0-9]+)?(e[-+]?[0-9]+)?", name):
        return 0, float(name.replace("−", "-").replace(",", ".")), name
    runs: list[Any] = re.split(r"([0-9]+)", name.casefold())
    runs[1::2] = [int(digits) for digits in runs[1::2]]  # text and digits take turns
    return 1, runs, name


def shortened(text: str, length: int = MAX_NAME_LENGTH) -> str:
    if len(text) <= length:
        return text
    return text[: length - 1] + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def listed(items: Iterable[object], most: int = 5) -> str:
    shown = [str(item) for item in islice(items, most + 1)]
    if len(shown) > most:
        shown[-1] = "…"
    return ", ".join(shown)


def plural(noun: str, count: int) -> str:
    return f"{noun}s" if count > 1 else noun


def choose(wanted: str, names: Sequence[str], what: str) -> str:
    """Letter case and spaces count only where they tell two names apart."""
    matches = [name for name in names if name == wanted.strip()]
    matches = matches or [name for name in names if folded(name) == folded(wanted)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        options = listed(map(quoted, matches))
        raise SceneError(f"{quoted(wanted)} fits several. Spell it as one of {options}.")
    options = listed(map(quoted, names), 20)
    raise SceneError(f"No {what} is called {quoted(wanted)}. Choose from {options}.")


def column_names(header: list[str]) -> list[str]:
    """A distinct, short, non-empty name for every header cell."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        stem = shortened(tidy(cell)) or f"Column {position}"
        name = stem
        copy = 1
        while name in names:
            copy += 1
            name = f"{shortened(stem, MAX_NAME_LENGTH - 6)} ({copy})"
        names[name] = None
    return list(names)
