"""Memory after long use, against memory once everything has been used."""

import asyncio
import math
from collections.abc import Iterator

import psutil

from benchmarks import servers
from benchmarks.browser import browser
from benchmarks.classroom import script, study
from benchmarks.rows import Row
from playground._labs import LABS
from tests.browser.page import Page

REQUESTS, SWITCHES = 5_000, 200
# Allocators and bounded caches settle slowly, so "no growth" has a margin.
MARGIN = 1.1
_WARM_ROUNDS = 7


def server_growth() -> Iterator[Row]:
    with servers.playground() as server:
        sizes = []
        for student, count in enumerate((1_000, REQUESTS)):
            asyncio.run(study(server, script(student, count), 0))
            sizes.append(psutil.Process(server.pid).memory_info().rss / 1e6)
    what = f"Server memory: after {REQUESTS:,} requests against before"
    yield Row(what, sizes[1], sizes[0], "MB", most=MARGIN)


def after_switches(page: Page, count: int) -> dict[str, float]:
    """At least `count`, in whole rounds of the labs, so that the sizes can be compared."""
    for lab in [*LABS] * math.ceil(count / len(LABS)):
        page.js("LD.commands.lab(arguments[0])", lab)
        page.settle()
    # The undo history is bounded, but takes 200 switches to fill.
    page.js("LD.store.update((state) => ({ ...state, past: [] }))")
    page.settle()
    for _ in range(2):
        page.cdp("HeapProfiler.collectGarbage")
    heap = page.cdp("Runtime.getHeapUsage")["usedSize"] / 1e6
    return {"heap": heap, **page.cdp("Memory.getDOMCounters")}


def page_growth() -> Iterator[Row]:
    with servers.playground() as server, browser(server) as page:
        before = after_switches(page.open(), _WARM_ROUNDS * len(LABS))
        after = after_switches(page, SWITCHES)
    kinds = [("heap", "heap", "MB"), ("nodes", "nodes", ""), ("listeners", "jsEventListeners", "")]
    for name, key, unit in kinds:
        what = f"Page {name}: after {SWITCHES} lab switches against before"
        yield Row(what, after[key], before[key], unit, most=MARGIN)


def measure() -> Iterator[Row]:
    yield from server_growth()
    yield from page_growth()
