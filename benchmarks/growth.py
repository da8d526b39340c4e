"""Memory after long use, against memory once everything has been used."""

import asyncio
import json
import math
from collections.abc import Iterator

import numpy as np
import psutil

from benchmarks import servers
from benchmarks.browser import browser, devtools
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


def compiled_code_mb(page: Page) -> float:
    """The part of the heap that a snapshot calls code. It grows as more functions become hot."""
    chunks = []
    with devtools(page) as socket:
        socket.send(json.dumps({"id": 1, "method": "HeapProfiler.takeHeapSnapshot"}))
        while "id" not in (message := json.loads(socket.recv())):
            chunks.append(message["params"].get("chunk", ""))
    snapshot = json.loads("".join(chunks))
    meta = snapshot["snapshot"]["meta"]
    fields = meta["node_fields"]
    nodes = np.reshape(snapshot["nodes"], (-1, len(fields)))
    is_code = nodes[:, fields.index("type")] == meta["node_types"][0].index("code")
    return float(nodes[is_code, fields.index("self_size")].sum() / 1e6)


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
    counts = page.cdp("Memory.getDOMCounters")
    code = compiled_code_mb(page)
    return {"code": code, "data": heap - code, **counts}


def page_growth() -> Iterator[Row]:
    with servers.playground() as server, browser(server) as page:
        before = after_switches(page.open(), _WARM_ROUNDS * len(LABS))
        after = after_switches(page, SWITCHES)
    kinds = [
        ("heap, without compiled code", "data", "MB", MARGIN),
        ("compiled code", "code", "MB", None),
        ("nodes", "nodes", "", MARGIN),
        ("listeners", "jsEventListeners", "", MARGIN),
    ]
    for name, key, unit, most in kinds:
        what = f"Page {name}: after {SWITCHES} lab switches against before"
        yield Row(what, after[key], before[key], unit, most=most)
