"""From a click to the painted answer: a point, a preset and a lab."""

import statistics
import time
from collections.abc import Iterator

import numpy as np

from benchmarks import servers
from benchmarks.browser import browser, frame_rate
from benchmarks.rows import Row
from playground._labs import FIRST_LAB, LABS
from playground._sources.presets import CATALOGUE
from tests.browser.page import Page

_REPEATS = 7
_ROUNDS = 5
_PAUSE_SECONDS = 0.3


def timed_click(page: Page, pixel: tuple[float, float]) -> float:
    """In ms, from the release of the button."""
    page.settle().js("probe.clicks.length = 0")
    page.cdp("Input.dispatchMouseEvent", type="mouseMoved", x=pixel[0], y=pixel[1])
    page.pointer("down", pixel)
    time.sleep(_PAUSE_SECONDS)
    page.pointer("up", pixel)
    # Asking the page would take a core from it.
    time.sleep(_PAUSE_SECONDS)
    return float(page.wait("probe.clicks[0]"))


def timed_button(page: Page, name: str, value: str) -> float:
    box = page.settle().find(f'button[name="{name}"][value="{value}"]').rect
    return timed_click(page, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))


def point_clicks(page: Page, count: int) -> list[float]:
    places = np.random.default_rng(0).uniform((2, 2), (4, 4), (count, 2))
    return [timed_click(page, pixel) for pixel in page.pixels(places)]


def preset_click(page: Page, preset: str) -> float:
    page.open(f"lab={FIRST_LAB}")
    times = []
    for _ in range(_REPEATS):
        page.press("preset", "blobs" if preset == "empty" else "empty")
        times.append(timed_button(page, "preset", preset))
    return statistics.median(times)


def first_visits(page: Page, labs: list[str]) -> tuple[dict[str, float], list[float]]:
    """In a page that has just been loaded: each lab's click, and then some that add a point."""
    page.open(f"lab={labs[-1]}")
    switches = {lab: timed_button(page, "lab", lab) for lab in labs[:-1]}
    page.js("LD.commands.lab(arguments[0])", FIRST_LAB)
    return switches, point_clicks(page.settle(), _REPEATS)


def lab_switches() -> Iterator[Row]:
    switches: dict[str, list[float]] = {lab: [] for lab in LABS}
    points: list[float] = []
    with servers.playground() as server, browser(server) as page:
        for turn in range(_ROUNDS):
            # Each round begins in another lab, and meets the rest in another order.
            labs = np.roll(list(LABS), 3 * turn).tolist()
            visits, clicks = first_visits(page, labs)
            points += clicks
            for lab, ms in visits.items():
                switches[lab].append(ms)
    for lab, times in switches.items():
        what = f"Click, lab {LABS[lab].title}: against a point"
        yield Row(what, statistics.median(times), statistics.median(points), "ms", most=1.5)


def measure() -> Iterator[Row]:
    with servers.playground() as server, browser(server) as page:
        frame_ms = 1000 / frame_rate(page.open())
        point = statistics.median(point_clicks(page, 2 * _REPEATS))
        yield Row("Click, a point: against a display frame", point, frame_ms, "ms", most=5)
        for preset in LABS[FIRST_LAB].presets:
            what = f"Click, preset {CATALOGUE[preset].title}: against a point"
            yield Row(what, preset_click(page, preset), point, "ms", most=1.5)
