"""What labs are made of, and what they share. Labs import this and never each other."""

from playground._labs.kit.calls import Call, Named, Script
from playground._labs.kit.context import Context, Unfit
from playground._labs.kit.data_table import DataTable
from playground._labs.kit.knobs import (
    Button,
    Change,
    Choice,
    Knob,
    Number,
    Numbers,
    Picks,
    Tabs,
    Toggle,
)
from playground._labs.kit.lab import LATER, Companion, Frame, Handle, Lab, Layer, Line, Story, Table
from playground._labs.kit.names import Names, Term

__all__ = [
    "LATER",
    "Button",
    "Call",
    "Change",
    "Choice",
    "Companion",
    "Context",
    "DataTable",
    "Frame",
    "Handle",
    "Knob",
    "Lab",
    "Layer",
    "Line",
    "Named",
    "Names",
    "Number",
    "Numbers",
    "Picks",
    "Script",
    "Story",
    "Table",
    "Tabs",
    "Term",
    "Toggle",
    "Unfit",
]
