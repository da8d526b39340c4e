import pytest

from tests.visual import report
from tests.visual.check import checks
from tests.visual.pictures import photograph, without_text


def pytest_generate_tests(metafunc):
    chosen = checks(metafunc.config.getoption("--scenes"))
    assert chosen, "No scene file matches --scenes."
    if "page" in metafunc.fixturenames:
        cases = first_of_each_family_is_quick(chosen)
    else:
        cases = [check for check in chosen if check.shown]
    metafunc.parametrize("check", cases, ids=lambda check: check.name)


def first_of_each_family_is_quick(chosen):
    """`fisher`, `fisher-lagrange` and `fisher-midway` are one family."""
    cases, families = [], set()
    for check in sorted(chosen, key=lambda check: check.name):
        family = check.name.partition("-")[0]
        mark = pytest.mark.slow if family in families else pytest.mark.main_job
        cases.append(pytest.param(check, marks=mark))
        families.add(family)
    return cases


def fail_if(problems, name, pictures):
    if problems:
        pytest.fail(
            f"{name}: {problems[0]} See {report.add(name, problems, pictures)}", pytrace=False
        )


def test_geometry(check, pytestconfig):
    problems = check.geometry_problems(update=pytestconfig.getoption("--update-baselines"))
    fail_if(problems, f"{check.name} geometry", {})


def test_words_and_screenshot(check, page, subtests, pytestconfig):
    update = pytestconfig.getoption("--update-baselines")
    check.visit(page)
    with subtests.test("words"):
        if problems := check.word_problems(page, update=update):
            fail_if(problems, f"{check.name} words", {"actual": photograph(page)})
    problems, pictures = check.picture_problems(without_text(page), update=update)
    fail_if(problems, f"{check.name} screenshot", pictures)
