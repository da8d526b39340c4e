import pytest

from tests.visual import report
from tests.visual.check import checks

# Starting a browser costs more than a check, so each browser takes a share of them.
BROWSERS = 3


def pytest_generate_tests(metafunc):
    chosen = checks(metafunc.config.getoption("--scenes"))
    assert chosen, "No scene file matches --scenes."
    if "check" in metafunc.fixturenames:
        metafunc.parametrize("check", chosen, ids=lambda check: check.name)
    else:
        metafunc.parametrize(
            "share", [chosen[i::BROWSERS] for i in range(min(BROWSERS, len(chosen)))]
        )


def fail_if(problems, name, pictures):
    if problems:
        pytest.fail(
            f"{name}: {problems[0]} See {report.add(name, problems, pictures)}", pytrace=False
        )


def test_geometry(check, pytestconfig):
    problems = check.geometry_problems(update=pytestconfig.getoption("--update-baselines"))
    fail_if(problems, f"{check.name} geometry", {})


def test_screenshots(share, page, subtests, pytestconfig):
    update = pytestconfig.getoption("--update-baselines")
    for check in share:
        with subtests.test(check.name):
            problems, pictures = check.picture_problems(check.screenshot(page), update=update)
            fail_if(problems, f"{check.name} screenshot", pictures)
