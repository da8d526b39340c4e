"""The Dimensions lab on the ten digits: drawing one, and changing the learner."""

import statistics
from collections.abc import Iterator

from benchmarks import servers
from benchmarks.browser import browser, frame_rate
from benchmarks.clicks import point_clicks
from benchmarks.drag import timed_drag
from benchmarks.rows import Row
from playground._labs.kit.learners import LEARNERS
from tests.browser.page import Page

_DIGITS = "lab=dimensions&preset=digits"
_ROUNDS = 5
_LEAST_REPAINTS = 30
# A menu's list belongs to the system, so the choice is made by script, and timed as a click is.
_CHOOSE = """probe.clicks.length = 0;
const menu = document.querySelector("#controls select");
dispatchEvent(new PointerEvent("pointerup"));
menu.value = arguments[0];
menu.dispatchEvent(new Event("change", { bubbles: true }));"""


def repaints_while_drawing(page: Page) -> float:
    pad = page.open(f"{_DIGITS}&view=drawing&learner=logistic").find(".pad").rect
    return timed_drag(page, (pad["x"] + pad["width"] / 2, pad["y"] + 15)).fits_a_second


def learner_changes(page: Page, seed: int) -> dict[str, float]:
    """Each round has its own split, so that no fit is remembered."""
    first, *others = LEARNERS
    times = {}
    for before, learners in ((first, others), (others[0], [first])):
        seed += _ROUNDS
        page.open(f"{_DIGITS}&learner={before}&split={seed}")
        for learner in learners:
            page.settle().js(_CHOOSE, learner)
            times[learner] = float(page.wait("probe.clicks[0]"))
    return times


def measure() -> Iterator[Row]:
    with servers.playground() as server, browser(server) as page:
        display = frame_rate(page.open())
        point = statistics.median(point_clicks(page, 14))
        repaints = statistics.median(repaints_while_drawing(page) for _ in range(_ROUNDS))
        rounds = [learner_changes(page, seed) for seed in range(_ROUNDS)]
    least = round(_LEAST_REPAINTS / display, 2)
    yield Row("Drawing a digit: repaints against frame rate", repaints, display, "/s", least=least)
    for name, learner in LEARNERS.items():
        ms = statistics.median(times[name] for times in rounds)
        yield Row(f"Digits, changing to {learner.title}: against a point", ms, point, "ms", most=5)
