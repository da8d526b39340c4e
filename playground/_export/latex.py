"""The worked steps as a LaTeX document."""

from collections.abc import Iterator, Sequence

from playground._draw.palette import NAMED_INKS
from playground._export.gestures import without_requests
from playground._export.latex_text import as_maths, as_text
from playground._labs.kit import Frame, Table
from playground._render.render import Rendering
from playground._scene import Scene

_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,amssymb,xcolor}
\setcounter{MaxMatrixCols}{40}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}"""


def latex_document(scene: Scene) -> str:
    rendering = Rendering(scene)
    body = "\n\n".join([*map(as_text, rendering.notes()), *_steps(rendering), *_working(rendering)])
    colours = [
        rf"\definecolor{{{name}}}{{RGB}}{{{colour[4:-1]}}}"
        for name, colour in NAMED_INKS.items()
        if f"{{{name}}}" in body
    ]
    title = rf"\section*{{{as_text(rendering.lab.title)}}}"
    return "\n".join([_PREAMBLE, *colours, r"\begin{document}", title, body, "\\end{document}\n"])


def _steps(rendering: Rendering) -> Iterator[str]:
    """Each frame, without the lines that the one before it has already given."""
    before: list[str] = []
    for frame in map(rendering.frame, range(rendering.story.length)):
        parts = _parts(frame)
        if new := [part for part in parts if part not in before]:
            heading = [rf"\subsection*{{{as_text(frame.caption)}}}"] if frame.caption else []
            yield "\n".join([*heading, *new])
        before = parts


def _working(rendering: Rendering) -> Iterator[str]:
    """Every line, for the frame on screen."""
    frame = rendering.frame(rendering.step)
    for place, line in enumerate(rendering.working(frame), 1):
        if place == 1:
            title = f"Working: {frame.caption}" if frame.caption else "Working"
            yield rf"\section*{{{as_text(title)}}}"
        words = as_text(without_requests(line.words))
        yield "\n".join([rf"\textbf{{{place}.}} {words}", *map(_block, line.blocks)])


def _block(block: str | Table) -> str:
    return rf"\[ {as_maths(block)} \]" if isinstance(block, str) else _tabular(block)


def _parts(frame: Frame) -> list[str]:
    aside = frame.companion if isinstance(frame.companion, list | tuple) else ()
    return [
        rf"\textbf{{{as_text(frame.headline)}}} {as_text(without_requests(frame.detail))}",
        *map(_block, (*frame.formula, *aside)),
    ]


def _tabular(table: Table) -> str:
    width = max(map(len, [table.header, *table.rows]))

    def line(row: Sequence[str]) -> str:
        cells = [as_text(cell) for cell in row]
        if 0 < len(cells) < width:
            cells[-1] = rf"\multicolumn{{{width - len(cells) + 1}}}{{l}}{{{cells[-1]}}}"
        return " & ".join(cells) + r" \\"

    header = [line(table.header) + r" \hline"] if table.header else []
    begin = rf"\begin{{center}}\begin{{tabular}}{{l{'r' * (width - 1)}}}"
    return "\n".join([begin, *header, *map(line, table.rows), r"\end{tabular}\end{center}"])
