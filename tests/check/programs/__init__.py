"""Programs such as students hand in, right and wrong, for `playground.check` to judge.

They are model-written, without sight of the table of slips, and no real student wrote any. Each
wrong one holds one mistake. Their styles are unlike on purpose, so do not tidy them, and never
change one to suit the checker.
"""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

METHODS = ("perceptron", "fisher", "lda", "descent", "irls", "loss", "gradient", "hessian")


class Program(NamedTuple):
    method: str
    function: Callable
    mistake: str | None

    def __str__(self):
        return f"{self.method}-{self.function.__name__}"


RIGHT: list[Program] = []
WRONG: list[Program] = []


def right(method):
    return _collect(RIGHT, method, None)


def wrong(method, mistake):
    return _collect(WRONG, method, mistake)


def _collect(programs, method, mistake):
    def add(function):
        programs.append(Program(method, function, mistake))
        return function

    return add


for _method in METHODS:
    import_module(f".{_method}", __name__)
