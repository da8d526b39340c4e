r"""Formulas are LaTeX, shown as native MathML. Users' text goes in only through `text`.

Numbers go in through `num`, so a formula's shape is converted once and only refilled after that.
Colour with `ink("accent", ...)`; the names are `palette.NAMED_INKS`.
"""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from latex2mathml.converter import convert

from playground._draw.numbers import number

NUMBER = re.compile(r"\\num\{([^{}]*)\}")
NAME = re.compile(r"\\name\{([0-9a-f]*)\}")
_FILLED = re.compile(f"{NUMBER.pattern}|{NAME.pattern}")
SLOT = "80716253"  # stands for a number or a name while a formula's shape is converted
_VARIANT = re.compile(r'<mi mathvariant="(bold|bold-italic|script|sans-serif)">([^<]+)</mi>')

T, W, X = r"^{\mathsf{T}}", r"\mathbf{w}", r"\mathbf{x}"
TILDE_W, TILDE_X = r"\tilde{\mathbf{w}}", r"\tilde{\mathbf{x}}"


def text(words: str) -> str:
    """A user's words, in a form that LaTeX cannot mistake for its own."""
    return rf"\name{{{words.encode(errors='replace').hex()}}}"


def words_of(name: re.Match[str]) -> str:
    return bytes.fromhex(name[name.lastindex or 0]).decode()


def bold(letter: str) -> str:
    return rf"\mathbf{{{letter}}}"


def num(value: float, digits: int = 4) -> str:
    return rf"\num{{{number(value, digits)}}}"


def factor(value: float, digits: int = 4) -> str:
    """A number that can follow an operator: in brackets when it is negative."""
    if value < 0:
        return f"({num(value, digits)})"
    return num(value, digits)


def ink(name: str, formula: str) -> str:
    return rf"\textcolor{{{name}}}{{{formula}}}"


def matrix(rows: Iterable[Iterable[float]], digits: int = 4) -> str:
    body = r" \\ ".join(" & ".join(num(value, digits) for value in row) for row in rows)
    return rf"\begin{{bmatrix}}{body}\end{{bmatrix}}"


def column(values: Iterable[float], digits: int = 4) -> str:
    return matrix(([value] for value in values), digits)


def row(values: Iterable[float], digits: int = 4) -> str:
    return f"({', '.join(num(value, digits) for value in values)})"


def total(values: Iterable[float]) -> str:
    terms = list(values)
    return " + ".join([*map(num, terms[:1]), *map(factor, terms[1:])])


def combination(weights: Iterable[float], terms: Sequence[str], digits: int = 4) -> str:
    """Such as 3 − 2 x₁ + 0.5 x₂, from the weights and the terms ("", "x_1", "x_2")."""
    parts: list[str] = []
    for w, term in zip(weights, terms, strict=True):
        if not parts:
            part = num(w, digits)
        elif w < 0:
            part = f"- {num(-w, digits)}"
        else:
            part = f"+ {num(w, digits)}"
        if term:
            part += rf"\,{term}"
        parts.append(part)
    return " ".join(parts)


def mathml(formula: str) -> str:
    shape = NUMBER.sub("{" + SLOT + "}", formula)
    shape = NAME.sub(rf"\\text{{{SLOT}}}", shape)
    values = [slot[1] or html.escape(words_of(slot)) for slot in _FILLED.finditer(formula)]
    return fill_slots(template(shape, _convert_trusted), values)


def _convert_trusted(shape: str) -> str:
    markup = convert(shape).replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")
    return re.sub(r'mathcolor="(\w+)"', r'style="color:var(--ink-\1)"', markup)


@lru_cache(maxsize=2048)
def template(shape: str, to_markup: Callable[[str], str | None]) -> tuple[str, ...]:
    """The MathML between the shape's slots, or nothing if `to_markup` refuses it."""
    markup = to_markup(shape)
    if markup is None:
        return ()
    return tuple(_VARIANT.sub(_styled_letters, markup).split(SLOT))


def fill_slots(pieces: Sequence[str], values: Sequence[str]) -> str:
    return "".join(piece + value for piece, value in zip(pieces, [*values, ""], strict=True))


def _styled_letters(match: re.Match[str]) -> str:
    """Chromium ignores `mathvariant`, so use Unicode's own bold and script letters."""
    style = match[1].upper().replace("BOLD-ITALIC", "BOLD ITALIC")

    def styled(letter: str) -> str:
        plain = re.sub(r"^(LATIN|GREEK) |LETTER ", "", unicodedata.name(letter))
        try:
            return unicodedata.lookup(f"MATHEMATICAL {style} {plain}")
        except KeyError:
            return html.escape(letter)

    return f"<mi>{''.join(map(styled, html.unescape(match[2])))}</mi>"
