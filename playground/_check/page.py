"""A report as HTML. Its words and numbers need no script or style sheet, which may be stripped."""

import re
import secrets
from html import escape
from pathlib import Path

import numpy as np

from playground._check.picture import chart, only_at, plane
from playground._check.report import POINTS_CAPTION, Findings
from playground._draw.palette import ACCENT, AXIS, GRID, INK, MUTED, PAPER

_FIRST_STEPS, _LATER_STEPS = 30, 30
_BUTTON = "font:inherit;padding:5px 12px;border-radius:8px;cursor:pointer;border:1px solid"


def page(findings: Findings) -> str:
    tick = '<span style="color:rgb(0,115,84)">✓</span> ' if findings.ok else ""
    parts = [
        f'<p style="margin:0 0 6px;font-size:18px"><b>{tick}{_inline(findings.headline)}</b></p>',
        *map(_paragraph, findings.words),
    ]
    if findings.shown is not None:
        if points := findings.points():
            parts += [_paragraph(POINTS_CAPTION), _code("\n".join(points))]
        parts.append(_comparison(findings))
    notes = list(map(_paragraph, findings.notes))
    if findings.place is not None:
        notes.insert(0 if findings.shown is None else 1, _code(str(findings.place)))
    parts += notes
    if findings.printed:
        parts.append(
            f"<details><summary>Your code printed</summary>{_code(findings.printed)}</details>"
        )
    return (
        '<div class="playground-report tex2jax_ignore mathjax_ignore" style="max-width:960px;'
        f"padding:12px 14px;border-radius:10px;background:{PAPER};color:{INK};"
        f'font-family:system-ui,sans-serif;font-size:15px;line-height:1.45">{"".join(parts)}</div>'
    )


def _inline(words: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(words)).replace("S_W", "S<sub>W</sub>")


def _paragraph(words: str) -> str:
    return f'<p style="margin:6px 0;color:{MUTED};text-align:left">{_inline(words)}</p>'


def _code(text: str) -> str:
    return (
        f'<pre style="margin:8px 0;padding:8px 10px;border:1px solid {GRID};border-radius:6px;'
        f'background:{PAPER};color:{INK};font-size:13px;white-space:pre-wrap">{escape(text)}</pre>'
    )


def _comparison(findings: Findings) -> str:
    assert findings.shown is not None
    last = findings.last_step
    shown = min(findings.step or last, last)
    steps = [shown]
    if findings.method.has_steps and not findings.knows_only_the_end:
        later = np.linspace(0, last, _LATER_STEPS).round().astype(int).tolist()
        steps = sorted({shown, *range(min(last, _FIRST_STEPS)), *later})
    beside = [f"<div {only_at(step, shown)}>{_table(findings, step)}</div>" for step in steps]
    if findings.shown.remark:
        beside.insert(0, _paragraph(findings.shown.remark))
    script = ""
    name = f"report-{secrets.token_hex(6)}"
    if len(steps) > 1:
        beside += [chart(findings, steps, shown), _controls()]
        player = Path(__file__).with_name("player.js").read_text("utf-8")
        script = f"<script>{player}</script>"
    return (
        f'<div id="{name}" data-shown="{shown}" style="display:flex;flex-wrap:wrap;gap:12px 28px;'
        f'align-items:flex-start;margin:12px 0">{plane(findings, steps, shown)}'
        f'<div style="flex:1 1 320px;min-width:0;overflow-x:auto">{"".join(beside)}</div>'
        f"{script.replace('REPORT_ID', name)}</div>"
    )


def _table(findings: Findings, step: int) -> str:
    rows = []
    for cells, colour in zip(findings.numbers(step), (MUTED, ACCENT, INK), strict=True):
        marked = [re.sub(r"_(\d+)", r"<sub>\1</sub>", cell) for cell in cells]
        row = "".join(
            f'<td style="padding:3px 10px;text-align:right">{cell}</td>' for cell in marked
        )
        rows.append(f'<tr style="color:{colour};background:{PAPER}">{row}</tr>')
    return (
        '<table style="margin:0;border:0;border-collapse:collapse;table-layout:auto;'
        f'font-size:15px;white-space:nowrap">{"".join(rows)}</table>'
    )


def _controls() -> str:
    """Hidden until the script has run."""
    plain = f'style="{_BUTTON} {AXIS};background:{PAPER};color:{INK}"'
    strong = f'style="{_BUTTON} {ACCENT};background:{ACCENT};color:{PAPER};min-width:84px"'
    return (
        '<div data-controls style="display:none;gap:6px;align-items:center;padding:2px">'
        f'<button type="button" name="back" aria-label="Step back" {plain}>◀</button>'
        f'<button type="button" name="play" {strong}>▶ Play</button>'
        f'<button type="button" name="next" aria-label="Step forward" {plain}>▶</button>'
        f'<output style="margin-left:10px;color:{MUTED}"></output></div>'
    )
