"""The static site: its first and second visits, and a drag against the loopback server's."""

import gzip
import shutil
import statistics
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import servers
from benchmarks.browser import browser
from benchmarks.drag import drags_by_lab
from benchmarks.rows import Row
from playground._labs import LABS
from playground._site import packages
from playground._site.build import build_site
from tests.site.host import Host, hosting

_REPEATS = 3


class Visit(NamedTuple):
    live_ms: float
    sent_until_live: float
    sent_again: float


def visits(host: Host, folder: Path) -> Visit:
    """In a new browser, which has no cache and no service worker."""

    def gzipped(names: list[str]) -> int:
        paths = (folder / (name or "index.html") for name in names)
        return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)

    with browser(host) as page:
        live = page.open().wait("probe.firstLive")
        names = page.js(
            """const before = performance.getEntriesByType("resource")
                .filter(({ startTime }) => startTime < probe.firstLive);
              return before.map(({ name }) => name.split("/ld/")[1]);"""
        )
        page.wait("navigator.serviceWorker.controller?.state === 'activated'")
        host.sent.clear()
        page.open().wait("probe.firstLive")
        return Visit(live, gzipped(["", *filter(None, names)]), gzipped(host.sent))


def bare_ms(folder: Path) -> float:
    shutil.copytree(Path(__file__).with_name("bare"), folder)
    with tarfile.open(packages.fetched(packages.PYODIDE, print)) as tar:
        tar.extractall(folder, filter="data")
    numpy = next(wheel for wheel in packages.WHEELS if wheel.name == "numpy")
    shutil.copy(packages.fetched(numpy, print), folder / "numpy.whl")
    times = []
    with hosting(folder) as host:
        for _ in range(_REPEATS):
            with browser(host) as page:
                page.driver.get(host.address)
                times.append(page.wait("window.live"))
    return float(statistics.median(times))


def drag_rates(place: servers.Server | Host) -> dict[str, float]:
    with browser(place) as page:
        return {lab: drag.fits_a_second for lab, drag in drags_by_lab(page).items()}


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name, "site")
        build_site(folder, [], lambda _: None)
        bare = bare_ms(Path(name, "bare"))
        with servers.playground() as server:
            served = drag_rates(server)
        with hosting(folder) as host:
            each = [visits(host, folder) for _ in range(_REPEATS)]
            rates = drag_rates(host)
    visit = Visit(*map(statistics.median, zip(*each, strict=True)))
    yield Row("Site: live, against a bare Pyodide", visit.live_ms, bare, "ms", most=1.5)
    yield Row("Site: sent until live", visit.sent_until_live / 1e6, unit="MB", most=14)
    yield Row("Site: sent on a second visit", visit.sent_again / 1e3, unit="kB", most=0)
    for lab, rate in rates.items():
        what = f"Site, drag in {LABS[lab].title}: against a server's"
        yield Row(what, rate, served[lab], "/s", least=0.6)
