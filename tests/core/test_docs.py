import doctest
from pathlib import Path

from playground import core

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_examples_run_as_printed():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_every_public_name_is_documented():
    text = MANUAL.read_text(encoding="utf-8")
    assert [name for name in core.__all__ if name not in text] == []
