"""Tables as people save them, turned into labelled points. See docs/tables.md."""

from .guesses import Choice
from .names import guard_formula, quoted
from .picking import Picked, pick
from .sample import sample_of
from .table import Table, read_table, table_in_memory
from .whole import outline_of, pick_whole

__all__ = [
    "Choice",
    "Picked",
    "Table",
    "guard_formula",
    "outline_of",
    "pick",
    "pick_whole",
    "quoted",
    "read_table",
    "sample_of",
    "table_in_memory",
]
