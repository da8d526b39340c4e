"""Opening the page with an empty cache, and again with a full one."""

import statistics
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks import servers
from benchmarks.browser import browser
from benchmarks.rows import Row
from tests.browser.page import Page

_REPEATS = 3
_READ = """
    const sent = (entries) => entries.reduce((sum, entry) => sum + entry.transferSize, 0);
    const files = performance.getEntriesByType("resource");
    const fixed = files.filter(({ initiatorType }) => initiatorType !== "fetch");
    const all = [...performance.getEntriesByType("navigation"), ...files];
    return [probe.firstDrawn, probe.firstRest, sent(all), sent(fixed)];"""


class Load(NamedTuple):
    usable_ms: float
    rested_ms: float
    all_bytes: float
    static_bytes: float


def load(page: Page, *, cached: bool) -> Load:
    if not cached:
        page.cdp("Network.clearBrowserCache")
    return Load(*page.open().js(_READ))


def cold_and_warm(server: servers.Server) -> tuple[Load, Load]:
    with browser(server) as page:
        loads = [load(page, cached=False) for _ in range(_REPEATS)]
        return Load(*map(statistics.median, zip(*loads, strict=True))), load(page, cached=True)


def measure() -> Iterator[Row]:
    with servers.baseline() as server:
        plain, _ = cold_and_warm(server)
    with servers.playground() as server:
        cold, warm = cold_and_warm(server)
    yield Row("First load: sent", cold.all_bytes / 1e6, unit="MB", most=2.5)
    for moment, ms in (("drawn and editable", cold.usable_ms), ("at rest", cold.rested_ms)):
        yield Row(f"First load: {moment}, against baseline", ms, plain.usable_ms, "ms", most=1.3)
    yield Row("Second load: static files sent", warm.static_bytes / 1e3, unit="kB", most=0)
