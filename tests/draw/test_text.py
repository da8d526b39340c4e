import pytest

from playground._draw import tex
from playground._draw.declutter import declutter
from playground._draw.marks import label
from playground._draw.numbers import number, tidy
from playground._draw.prose import runs
from playground._draw.window import Window


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0"),
        (-1.09861, "−1.099"),
        (12345.6, "12346"),
        (2.5e-7, "2.5×10⁻⁷"),
        (3e9, "3×10⁹"),
        (float("inf"), "∞"),
    ],
)
def test_numbers_are_written_for_readers(value, text):
    assert number(value) == text


def test_rounding_noise_is_zero_but_small_numbers_are_not():
    assert tidy([0.1 + 0.2 - 0.3, 1e-6, 1]).tolist() == [0, 1e-6, 1]


def test_a_formulas_shape_is_reused_with_new_numbers():
    first, second = (tex.mathml(tex.combination(w, ["", "x_1"])) for w in ([1.5, -2], [-7, -0.25]))
    assert "<mn>1.5</mn>" in first and "<mn>2</mn>" in first
    assert second == first.replace(">1.5<", ">−7<").replace(">2<", ">0.25<")


def test_bold_letters_do_not_rely_on_mathvariant():
    assert "𝝁" in tex.mathml(r"\boldsymbol\mu")


def test_labels_dodge_each_other_and_the_edge():
    labels = [
        label("one", (0, 0)),
        label("two", (0, 0)),
        label("edge", (5, 5)),
        label("away", (9, 0)),
    ]
    sides = [mark["textposition"] for mark in declutter(labels, Window(), (500, 500))]
    assert sides == ["top right", "top left", "bottom left"]


@pytest.mark.parametrize("words", ["2*3*4", "2**3**4", "w1*x1 + w2*x2", "(1+2)*3*(4)", "2 * 3 * 4"])
def test_stars_that_multiply_are_shown_as_written(words):
    assert list(runs(words, {})) == [(words, "", "")]


def test_emphasis_may_stand_beside_a_product():
    assert [run[:2] for run in runs("2*3 is (*six*)", {})] == [
        ("2*3 is (", ""),
        ("six", "em"),
        (")", ""),
    ]
