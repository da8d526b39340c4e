import math
import random
from fractions import Fraction

import pytest

from playground import SceneError
from playground._draw.numbers import number
from playground._engine.operations import read_typed
from playground._exercises.arithmetic import typed_number

MEANINGS = {
    "1/3": 1 / 3,
    "0,25": 0.25,
    "0,250": 0.25,
    "−2": -2,
    " - .5": -0.5,
    "+3.": 3,
    "82 %": 0.82,
    "2 2/5": 2.4,
    "−1 1/8": -1.125,
    "2½": 2.5,
    "½": 0.5,
    "√½": 0.5**0.5,
    "1/√2": 0.5**0.5,
    "√2/2": 0.5**0.5,
    "√(5/4)": 1.25**0.5,
    "SQRT(1/2)": 0.5**0.5,
    "2√2": 8**0.5,
    "1/√(4/5)": 1.25**0.5,
    "2(3)": 6,
    "(1+1)(2+1)": 6,
    "4*10^-1": 0.4,
    "8.889×10⁻⁷": 8.889e-7,
    "8.889x10^-7": 8.889e-7,
    "1E3": 1000,
    "-2^2": -4,
    "2**9": 512,
    "3²": 9,
    "1 250": 1250,
    "1,250.5": 1250.5,
    "1.250,5": 1250.5,
    "1,250,000": 1_250_000,
    "6 ln 2": 6 * math.log(2),
    "1/(1+e^-2)": 1 / (1 + math.exp(-2)),
    "= 45°": 45,
    "１２": 12,
}


@pytest.mark.parametrize("text", MEANINGS)
def test_a_typed_answer_is_arithmetic(text):
    assert typed_number(text) == pytest.approx(MEANINGS[text], rel=1e-12)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,250", "1250 or 1.25"),
        ("3 4", "one number, or two"),
        ("2 7/5", "mixed number, or a product"),
        ("(1,2)", "a pair"),
        ("1/2√2", "Add brackets"),
        ("ln 2^3", "Add brackets"),
        ("√2 2/5", "brackets"),
        ("", "empty"),
        (None, "empty"),
        ("1/0", "divides by zero"),
        ("√(-1)", "no real value"),
        ("(-8)^0.5", "no real value"),
        ("9^9^9^9", "too large"),
        ("1e999", "too large"),
        ("1" * 81, "80 characters"),
        *((text, "not a number") for text in ("two", "nan", "1,2,3", "1//2", "()", "2)", "exit()")),
        ("__import__('os')", "not a number"),
    ],
)
def test_what_is_ambiguous_or_no_number_is_refused_by_cause(text, cause):
    with pytest.raises(SceneError, match=cause):
        typed_number(text)


def expression(rng, depth):
    """Its text, and its exact value."""
    whole, above, below = rng.randint(1, 9), rng.randint(1, 4), rng.randint(5, 9)
    if not depth:
        mixed = f"{whole} {above}/{below}", whole + Fraction(above, below)
        return rng.choice(
            [(str(whole), Fraction(whole)), (f"0,{above}", Fraction(above, 10)), mixed]
        )
    (left, a), (right, b) = expression(rng, depth - 1), expression(rng, depth - 1)
    forms = [(f"{left} + ({right})", a + b), (f"{left}−({right})", a - b), (f"({left})²", a * a)]
    forms += [(f"({left})({right})", a * b), (f"({left}) × [{right}]", a * b)]
    return rng.choice([*forms, (f"({left})/({right})", a / b)] if b else forms)


def test_random_sums_agree_with_exact_fractions():
    rng = random.Random(0)
    for _ in range(400):
        text, exact = expression(rng, 2)
        assert typed_number(text) == pytest.approx(float(exact), abs=1e-9), text


def test_every_number_that_the_page_prints_reads_back():
    rng = random.Random(1)
    for _ in range(400):
        value = rng.uniform(-10, 10) * 10.0 ** rng.randint(-30, 30)
        assert typed_number(number(value)) == pytest.approx(value, rel=6e-4)


def test_any_keys_give_a_value_or_a_reason():
    rng = random.Random(2)
    pieces = [*"0123456789.,+-*/^()%√ e½²⁻", "ln", "1e9", "\0", "٣", "\ud800"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(4000)]
    replies = [read_typed(text.encode(errors="replace"), {}) for text in texts]
    assert 400 < sum("value" in reply for reply in replies) < 3600
