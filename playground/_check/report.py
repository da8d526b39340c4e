"""What `check` gives back: a verdict, as text for a terminal and as a picture for a notebook."""

import re
import textwrap
from dataclasses import dataclass, field

import numpy as np

from playground._check.trial import Difference, Method
from playground._draw.numbers import number, tidy
from playground._learner.failure import Place

_MOST_COLUMNS = 9
_MOST_LISTED = 30
# An autograder's log, or a pipe on Windows, may take nothing else.
_ASCII = str.maketrans(
    dict(zip("−·₀₁₂∂’", "-*012d'", strict=True))
    | {"≤": "<=", "½": "1/2", "¼": "1/4", "ᵀ": "^T", "×": "x", "°": " degrees", "∞": "inf"}
    | {"–": "nan", "…": "..."}
)
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


@dataclass
class Findings:
    method: Method
    ok: bool
    headline: str
    words: list[str]
    shown: Difference | None = None
    step: int | None = None
    slip: str | None = None
    lists_points: bool = False
    place: Place | None = None
    notes: list[str] = field(default_factory=list)
    printed: str = ""

    @property
    def last_step(self) -> int:
        assert self.shown is not None
        return max(len(self.shown.yours), len(self.shown.ours)) - 1

    def at(self, step: int) -> tuple[np.ndarray, np.ndarray]:
        """Both runs' numbers. One that has ended stays where it is."""
        assert self.shown is not None
        yours, ours = self.shown.yours, self.shown.ours
        if self.knows_only_the_end:
            return yours[-1], ours[min(step, len(ours) - 1)]
        return yours[min(step, len(yours) - 1)], ours[min(step, len(ours) - 1)]

    @property
    def knows_only_the_end(self) -> bool:
        return self.shown is not None and self.step is None and len(self.shown.yours) <= 2

    def numbers(self, step: int) -> list[list[str]]:
        """The rows of a table: the names, theirs and ours."""
        assert self.shown is not None
        yours, ours = self.at(step)
        names = self.method.names(self.shown.table, len(yours))
        # Of many columns, those that differ most.
        columns = np.sort(np.argsort(-abs(yours - ours), kind="stable")[:_MOST_COLUMNS])
        corner, title = "", self.method.title
        if self.method.arguments != "X, y":
            title = "ours"
        elif self.method.has_steps and not self.knows_only_the_end:
            corner = f"after step {step}" if step else "at the start"
        elif self.method.has_steps and self.method.title != "perceptron":
            title = "optimum"
        digits = 4
        while not self.ok and self.step in (step, None) and digits < 9:
            if any(
                number(a, digits) != number(b, digits) for a, b in zip(yours, ours, strict=True)
            ):
                break
            digits += 1
        return [
            [corner, *(names[column] for column in columns)],
            ["yours", *(number(value, digits) for value in tidy(yours)[columns])],
            [title, *(number(value, digits) for value in tidy(ours)[columns])],
        ]

    def points(self) -> list[str]:
        """The input as Python, to paste and try."""
        assert self.shown is not None
        table = self.shown.table
        if not self.lists_points or table.X.size > 3 * _MOST_LISTED:
            return []
        y = table.t if self.method.title == "perceptron" else table.y
        return [f"X = np.array({table.X.tolist()})", f"y = np.array({y.tolist()})"]


POINTS_CAPTION = "This is the smallest input that was found to tell the two apart:"


class Report(str):
    """The result of `check`. It is true when the code is right.

    ok    whether the code is right
    step  the first step that differs, from 1, or None
    slip  the id of the usual mistake that gives these very numbers, or None

    It is a string so that pytest shows all of it after `assert report.ok, report`.
    """

    ok: bool
    step: int | None
    slip: str | None
    _findings: Findings

    @classmethod
    def of(cls, findings: Findings) -> "Report":
        report = cls(_text(findings))
        report.ok, report.step, report.slip = findings.ok, findings.step, findings.slip
        report._findings = findings
        return report

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        from playground._check.page import page

        with np.errstate(all="ignore"):
            return page(self._findings)


def _plain(words: str) -> str:
    words = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: "^" + power[0].translate(_RAISED), words)
    words = words.replace("Σ ", "sum of ").replace("Σ", "Sigma")
    return words.translate(_ASCII)


def _text(findings: Findings) -> str:
    def paragraph(words: str) -> str:
        return textwrap.fill(_plain(words), 96)

    blocks = ["\n".join(map(paragraph, [findings.headline, *findings.words]))]
    if findings.shown is not None and not findings.ok:
        if points := findings.points():
            blocks.append("\n    ".join([POINTS_CAPTION, *points]))
        rows = findings.numbers(findings.step or findings.last_step)
        cells = [[_plain(cell).replace("_", "") for cell in row] for row in rows]
        widths = [max(map(len, column)) + 3 for column in zip(*cells, strict=True)]
        blocks.append("\n".join("".join(map(str.rjust, row, widths)) for row in cells))
        blocks.append(paragraph(findings.shown.remark))
    blocks.append("\n".join(map(paragraph, findings.notes)))
    if findings.place is not None:
        blocks.insert(len(blocks) - (findings.shown is None), f"    {findings.place}")
    if findings.printed:
        blocks.append("Your code printed:\n" + textwrap.indent(findings.printed.rstrip(), "    "))
    return "\n\n".join(block for block in blocks if block)
