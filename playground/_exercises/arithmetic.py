"""A typed answer, read as arithmetic. Python's parser gives its tree, and nothing in it is run."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from playground._limits import SceneError, excerpt

LONGEST = 80
_LARGEST = 1e50
_EXAMPLES = "Type one such as −2, 0.25, 2 2/5 or 1/√2."

_SPELLINGS = str.maketrans("−–—×·⋅÷⁄∕[]{}", "---***///()()")
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_ONE_LETTER_FRACTION = re.compile("[¼-¾⅐-⅞]")
_TIMES_TEN = re.compile(r"x(?= *10)")
_PAIR = re.compile(r"\( *[-+]?\d+,\d+ *\)")
_TOKEN = re.compile(
    r"""\s*(?:
      (?P<mixed>\d+\ +\d+\ */\ *\d+(?![\d.,]))
    | (?P<number>(?:[1-9]\d{0,2}(?:\ \d{3})+(?!\d)[\d.,]*|[\d.,]+)(?:e[-+]?\d+)?)
    | (?P<function>sqrt|√|ln|exp)
    | (?P<constant>pi|π|e)
    | (?P<sign>\*\*|[-+*/^()%])
    )""",
    re.VERBOSE | re.ASCII,
)
_DECIMAL = re.compile(r"\d+[.,]?\d*|[.,]\d+")
THOUSANDS_OR_DECIMAL = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d.,])")
_GROUPED = re.compile(r"[1-9]\d{0,2}([., ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")

_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "ln": math.log,
    "exp": math.exp,
    "brackets": float,
}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.mul,  # two things side by side, as in 2√2
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # on floats, so a huge power overflows at once
}
Token = tuple[str, str]  # its kind, as `_TOKEN` names it, and its text


def typed_number(typed: Any) -> float:
    """Such as −2, 0,25, 2 2/5, √(5/4), 8.889×10⁻⁷ or 82%. What is ambiguous is asked about."""
    if not isinstance(typed, str) or not typed.strip():
        raise SceneError(f"A box is empty. {_EXAMPLES}")
    if len(typed) > LONGEST:
        raise SceneError(f"An answer may have {LONGEST} characters.")
    quoted = f"“{excerpt(typed.strip())}”"
    text = _plainly_spelt(typed)
    if _PAIR.fullmatch(text):
        raise SceneError(f"{quoted} could be a pair, or a decimal. Type one number, with a point.")
    try:
        source = " ".join(_as_python(list(_tokens(text))))
        value = _value_of(ast.parse(source, mode="eval").body)
    except SceneError:
        raise
    except SyntaxError:
        raise SceneError(f"{quoted} is not a number. {_EXAMPLES}") from None
    except ZeroDivisionError:
        raise SceneError(f"{quoted} divides by zero.") from None
    except OverflowError:
        value = math.inf
    except ValueError:
        raise SceneError(f"{quoted} has no real value.") from None
    if not abs(value) <= _LARGEST:
        raise SceneError(f"{quoted} is too large.")
    return value


def _plainly_spelt(typed: str) -> str:
    text = _RAISED.sub(r"^(\g<0>)", typed)
    text = _ONE_LETTER_FRACTION.sub(_spelt_fraction, text)
    text = unicodedata.normalize("NFKC", text).lower().translate(_SPELLINGS)
    return _TIMES_TEN.sub("*", text).strip().lstrip("=≈ ").rstrip("° ")


def _spelt_fraction(letter: re.Match[str]) -> str:
    """2½ is a mixed number, and √½ the root of a half."""
    if letter.string[: letter.start()].rstrip()[-1:].isdecimal():
        return f" {letter[0]}"
    return f"({letter[0]})"


def _tokens(text: str) -> Iterator[Token]:
    place = 0
    while place < len(text):
        token = _TOKEN.match(text, place)
        if not token or not token.lastgroup:
            raise SyntaxError
        yield token.lastgroup, token[token.lastgroup]
        place = token.end()


def _as_python(tokens: list[Token]) -> Iterator[str]:
    """Brackets become a call, and things side by side an @, so that the tree keeps both."""
    is_bare_function = False  # the last value was one such as √2, with no brackets
    for (kind_before, before), (kind, text) in pairwise([("sign", "("), *tokens]):
        follows_value = kind_before in ("mixed", "number", "constant") or before in (")", "%")
        if kind in ("mixed", "number") and kind_before in ("mixed", "number"):
            raise SceneError(f"Is “{before} {text}” one number, or two? Join them with a sign.")
        if is_bare_function and text in ("^", "**"):
            raise SceneError("Is the power inside the root or function, or outside? Add brackets.")
        if follows_value and (kind != "sign" or text == "("):
            yield "@"

        is_bare_function = kind_before == "function" and text != "("
        if kind == "function":
            yield text.replace("√", "sqrt")
        elif is_bare_function and kind not in ("number", "constant"):
            raise SceneError(f"Put what follows “{before}” in brackets.")
        elif kind != "sign":
            yield f"({_literal(kind, text)!r})"
        elif text == "(" and kind_before != "function":
            yield "brackets("
        elif text == "%":
            yield "/ 100.0"
        else:
            yield text.replace("^", "**")


def _literal(kind: str, text: str) -> float:
    if kind == "constant":
        return _CONSTANTS[text]
    if kind == "mixed":
        whole, above, below = map(float, re.findall(r"\d+", text))
        if 0 < below <= above:
            raise SceneError(f"Is “{text}” a mixed number, or a product? Put in a + or a ×.")
        return whole + above / below
    digits, _, power = text.partition("e")
    value = float(f"{_with_a_point(digits)}e{power or 0}")
    if math.isinf(value):
        raise OverflowError
    return value


def _with_a_point(digits: str) -> str:
    decimal = digits.replace(",", ".")
    if THOUSANDS_OR_DECIMAL.fullmatch(digits):
        whole = digits.replace(",", "")
        raise SceneError(f"That could be {whole} or {decimal}. Type one of those.")
    if _DECIMAL.fullmatch(digits):
        return decimal
    grouped = _GROUPED.fullmatch(digits)
    if not grouped:
        raise SyntaxError
    return digits.replace(grouped[1], "").replace(",", ".")


def _value_of(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=float(value)):
            return value
        case ast.Call(func=ast.Name(id=name), args=[argument]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_value_of(argument))
        case ast.BinOp(left=ast.BinOp(op=ast.Div()), op=ast.MatMult()):
            raise SceneError("How much of that is under the fraction’s line? Add brackets.")
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value_of(left), _value_of(right))
        case ast.UnaryOp(op=prefix, operand=operand) if type(prefix) in _OPERATORS:
            return _OPERATORS[type(prefix)](_value_of(operand))
    raise SyntaxError
