"""Which tests a run takes, and in what order. docs/testing.md has the rules."""

from collections import Counter
from pathlib import Path

import pytest

QUICK, SLOW, BEYOND_CHROMIUM = "quick", "slow", "beyond Chromium"
FLAGS = {SLOW: "--all", BEYOND_CHROMIUM: "--beyond-chromium"}
COSTLY_FIXTURES = {"browser", "dash_br", "dash_duo", "site"}
LEFT_OUT = pytest.StashKey[dict]()


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")
    parser.addoption(
        "--beyond-chromium", action="store_true", help="run only what needs Firefox, WebKit or TeX"
    )


@pytest.fixture(params=["sample", pytest.param("rest", marks=pytest.mark.slow)])
def share_of(request):
    """Parts a long sweep in two: every fourth case for every run, and the rest for --all."""

    def chosen(cases):
        if request.param == "sample":
            return list(cases)[::4]
        return [case for index, case in enumerate(cases) if index % 4]

    return chosen


def needs_a_browser_or_a_site(test):
    return not COSTLY_FIXTURES.isdisjoint(test.fixturenames)


def kind_of(test):
    if test.get_closest_marker("beyond_chromium"):
        return BEYOND_CHROMIUM
    if test.get_closest_marker("slow"):
        return SLOW
    if needs_a_browser_or_a_site(test) and not test.get_closest_marker("main_job"):
        return SLOW
    return QUICK


def is_wanted(test, config, named_files):
    kind = kind_of(test)
    if config.getoption("--beyond-chromium"):
        return kind == BEYOND_CHROMIUM
    if kind == SLOW:
        return config.getoption("--all") or test.path.resolve() in named_files
    return kind == QUICK


def cost(test):
    return kind_of(test) != QUICK, needs_a_browser_or_a_site(test)


@pytest.hookimpl(trylast=True)  # after -k and -m, so that only what they chose is counted
def pytest_collection_modifyitems(config, items):
    named_files = {Path(argument.partition("::")[0]).resolve() for argument in config.args}
    wanted, left_out = [], []
    for test in items:
        (wanted if is_wanted(test, config, named_files) else left_out).append(test)
    items[:] = sorted(wanted, key=cost)
    config.hook.pytest_deselected(items=left_out)
    config.stash[LEFT_OUT] = dict(Counter(map(kind_of, left_out)))
    # Under xdist only the workers collect, and only the controller prints.
    if hasattr(config, "workeroutput"):
        config.workeroutput["left out"] = config.stash[LEFT_OUT]


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    if output := getattr(node, "workeroutput", None):
        node.config.stash[LEFT_OUT] = output.get("left out", {})


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("--beyond-chromium"):
        return
    left_out = config.stash.get(LEFT_OUT, {})
    for kind, flag in FLAGS.items():
        if kind in left_out:
            terminalreporter.write_line(f"Left out: {left_out[kind]} tests that {flag} runs.")
