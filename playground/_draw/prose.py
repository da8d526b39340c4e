"""A lesson's words: $maths$, *emphasis*, **strong**, {=quantities} and [terms](layer).

A blank line starts a paragraph, which may be just $$a formula$$ or {figure}. No more is markup.
"""

import html
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from playground._draw.numbers import number, percent
from playground._draw.tex import SLOT, fill_slots, template

QUANTITY = re.compile(r"\{=(\w+)(%?)\}")
# A star straight after a number, a letter or a bracket multiplies, as in 2*3*4.
_NOT_AFTER_A_FACTOR = r"(?<![0-9A-Za-zα-ω²³₀-₉)\]}])"
# A term's words may hold maths, and so brackets.
_REST_OF_TERM = r"(?:[^\[\]$]|\$[^$]*\$)+\]\(\w+\)"
_MARKUP = re.compile(
    rf"\\(?P<escaped>[\\$*{{]|\[(?={_REST_OF_TERM}))"
    rf"|(?P<term>\[{_REST_OF_TERM})"
    r"|\$(?P<math>[^\s$](?:[^$]*[^\s$])?)\$(?!\d)"
    rf"|{_NOT_AFTER_A_FACTOR}\*\*(?P<strong>[^\s*](?:[^*]*[^\s*])?)\*\*"
    rf"|{_NOT_AFTER_A_FACTOR}(?<!\*)\*(?P<em>[^\s*](?:[^*]*[^\s*])?)\*"
    r"|(?P<value>\{=\w+%?\})"
)
_BLANK_LINE = re.compile(r"(\n[ \t]*\n\s*)")
_DISPLAYED = re.compile(r"\s*\$\$([^$]+)\$\$\s*")
FIGURE = "{figure}"
# A macro can grow without limit as it is expanded.
_DEFINES = re.compile(r"\\(def|let|(re)?new|Declare|provide)")
_TAGS = re.compile(
    r"m(ath|row|[ino]|text|space|frac|sqrt|root|su[bp]|subsup|under|over|underover|style|t(able|r|d))"
)
_ATTRIBUTES = (
    "mathvariant",
    "stretchy",
    "accent",
    "form",
    "displaystyle",
    "linethickness",
    "width",
)

Style = Literal["", "em", "strong", "value", "math", "display", "figure", "break"]


class Run(NamedTuple):
    text: str  # MathML if the style is "math" or "display", and otherwise plain text
    style: Style = ""
    layer: str = ""  # that it lights, as part of a term


def paragraphs(words: str, numbers: Mapping[str, float], layers: Collection[str]) -> Iterator[Run]:
    """With a "break" between each and the next."""
    for place, paragraph in enumerate(_BLANK_LINE.split(words)[::2]):
        if place:
            yield Run("", "break")
        displayed = _DISPLAYED.fullmatch(paragraph)
        if displayed:
            yield _formula(displayed[1].strip(), numbers, "display")
        elif paragraph.strip() == FIGURE:
            yield Run("", "figure")
        else:
            yield from runs(paragraph, numbers, layers)


def without_new_markup(words: str) -> str:
    """Words of version 2, which had no terms, displayed formulas or figures, shown as before."""

    def escaped(match: re.Match[str]) -> str:
        if match["term"]:
            return "\\" + match[0]
        for stars, inner in (("*", match["em"]), ("**", match["strong"])):
            if inner:
                return stars + _MARKUP.sub(escaped, inner) + stars
        return match[0]

    pieces = []
    for piece in _BLANK_LINE.split(words):
        if _DISPLAYED.fullmatch(piece) or piece.strip() == FIGURE:
            pieces.append(piece.replace(piece.strip(), "\\" + piece.strip()))
        else:
            pieces.append(_MARKUP.sub(escaped, piece))
    return "".join(pieces)


def runs(
    words: str, numbers: Mapping[str, float], layers: Collection[str] = (), style: Style = ""
) -> Iterator[Run]:
    """Brackets make a term only if they name one of the `layers`."""
    done = 0
    for match in _MARKUP.finditer(words):
        if match.start() > done:
            yield Run(words[done : match.start()], style)
        done = match.end()
        if match["escaped"]:
            yield Run(match["escaped"], style)
        elif match["term"]:
            said, _, layer = match["term"][1:-1].rpartition("](")
            if layer in layers:
                yield from (run._replace(layer=layer) for run in runs(said, numbers, (), style))
            else:
                yield from runs("\\" + match["term"], numbers, (), style)
        elif match["math"]:
            yield _formula(match["math"], numbers, "math")
        elif match["value"]:
            yield Run(filled(match["value"], numbers), "value")
        elif match["em"]:
            yield from runs(match["em"], numbers, layers, "em")
        else:
            yield from runs(match["strong"], numbers, layers, "strong")
    if done < len(words):
        yield Run(words[done:], style)


def sentences(words: str) -> list[str]:
    """Each with the space after it. A stop ends none if maths or emphasis goes on after it."""

    def hidden(match: re.Match[str]) -> str:
        if (match["strong"] or "").endswith((".", "?", "!")):
            return ".".rjust(len(match[0]), "_")
        return "_" * len(match[0])

    masked = _MARKUP.sub(hidden, words)
    ends = [stop.end() for stop in re.finditer(r"[.?!]\s+", masked)]
    return [words[start:end] for start, end in pairwise([0, *ends, len(words)]) if start < end]


def filled(words: str, numbers: Mapping[str, float]) -> str:
    """A quantity that the frame does not have is a dash."""

    def written(quantity: re.Match[str]) -> str:
        name, per_cent = quantity.groups()
        if name not in numbers:
            return "–"
        if per_cent:
            return percent(numbers[name])
        return number(numbers[name])

    return QUANTITY.sub(written, words)


def _formula(source: str, numbers: Mapping[str, float], style: Style) -> Run:
    values = [filled(quantity[0], numbers) for quantity in QUANTITY.finditer(source)]
    pieces = template(QUANTITY.sub("{" + SLOT + "}", source), _convert_untrusted)
    if len(pieces) != len(values) + 1:
        return Run(f"${filled(source, numbers)}$")
    return Run(fill_slots(pieces, values), style)


def _convert_untrusted(shape: str) -> str | None:
    """None, if it is not LaTeX that can be shown."""
    if _DEFINES.search(shape):
        return None
    try:
        return _markup(convert_to_element(shape))
    except Exception:  # the converter has a dozen errors of its own, with no common base
        return None


def _is_sign(node: Element) -> bool:
    return node.tag == "mo" and html.unescape(node.text or "") in ("+", "−")


def _opens(node: Element) -> bool:
    return node.tag == "mo" and html.unescape(node.text or "") in tuple("=(,<>≤≥")


def _markup(node: Element) -> str:
    """Written afresh, since the converter passes on links, styles and tags as it finds them."""
    for before, child in pairwise([None, *node]):
        # The converter spaces a sign as if it stood between two terms.
        if child is not None and _is_sign(child) and (before is None or _opens(before)):
            child.set("form", "prefix")
    if _TAGS.fullmatch(node.tag):
        tag = node.tag
    else:
        tag = "mrow"
    given = ((name, node.get(name, "")) for name in _ATTRIBUTES)
    kept = "".join(f' {name}="{value}"' for name, value in given if re.fullmatch(r"[\w.-]+", value))
    inner = html.escape(html.unescape(node.text or "")) + "".join(map(_markup, node))
    return f"<{tag}{kept}>{inner}</{tag}>"
