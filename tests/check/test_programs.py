"""Programs that were written without sight of the slips are each judged rightly."""

import pytest

from playground import check
from tests.check.programs import RIGHT, WRONG

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")

# A named slip must be the program's own mistake, so its description has one of these in it.
SLIP_WORDS = {
    "strict": ["not ≤"],
    "sign": ["sign", "subtracted", "upside down", "up the gradient", "exp(z)"],
    "no-bias": ["bias"],
    "one-pass": ["one pass"],
    "every-point": ["every point"],
    "skipped-point": ["leaves out"],
    "labels": ["±1"],
    "no-target": ["whatever the label"],
    "covariance": ["two covariances"],
    "means-only": ["means alone"],
    "elementwise": ["element by element", "* for @", "diagonal"],
    "no-inverse": ["not by its inverse"],
    "one-class": ["only the last class", "only the points of class 1"],
    "uncentred": ["not centred"],
    "no-priors": ["priors are forgotten"],
    "scatter": ["never divided"],
    "total-covariance": ["all the points"],
    "no-half": ["half is missing"],
    "sum-and-mean": ["a mean"],
    "broadcast": ["broadcast"],
    "stale-gradient": ["predictions are worked out once"],
    "stale-weights": ["weights are worked out once"],
    "no-weights": ["no weights"],
    "wrong-weights": ["weights are p,", "squared", "square roots"],
    "one-weight": ["one dot product"],
    "squared-error": ["squared error"],
}


def test_right_programs_are_accepted(share_of):
    for program in share_of(RIGHT):
        report = check(program.method, program.function)
        assert report.ok, f"{program}: {report}"


def test_wrong_programs_are_refused_and_never_blamed_on_another_slip(share_of):
    for program in share_of(WRONG):
        report = check(program.method, program.function)
        assert not report.ok, f"{program}: {report}"
        if report.slip is not None:
            assert any(words in program.mistake for words in SLIP_WORDS[report.slip]), str(program)
        assert str(report).isascii()
