"""A newcomer's wait for the first picture, from a server and from a site, against plain Dash."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import servers
from benchmarks.browser import browser
from benchmarks.rows import Row
from playground._site.build import build_site
from tests.site.host import Host, hosting

_REPEATS = 5
_BROWSER_START_SECONDS = 1


def first_picture_ms(place: servers.Server | Host) -> float:
    """In a new browser, which has no cache, no compiled scripts and no service worker."""
    with browser(place) as page:
        time.sleep(_BROWSER_START_SECONDS)
        page.driver.get(place.address)
        return float(page.wait("probe.firstDrawn"))


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name, "site")
        build_site(folder, [], lambda _: None)
        with servers.baseline() as dash, servers.playground() as server, hosting(folder) as host:
            # They take turns, so that a busy moment slows all three.
            rounds = [
                (first_picture_ms(dash), first_picture_ms(server), first_picture_ms(host))
                for _ in range(_REPEATS)
            ]
    plain, served, hosted = map(statistics.median, zip(*rounds, strict=True))
    yield Row("First picture: a server's, against plain Dash", served, plain, "ms", most=0.5)
    yield Row("First picture: a site's, against plain Dash", hosted, plain, "ms", most=0.3)
