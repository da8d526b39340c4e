"""Chromium at 1366×768 with probe.js in every page, and a mouse that does not wait for it."""

import json
import math
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import websocket
from selenium import webdriver

from benchmarks.servers import Server
from tests.browser.chrome import chrome_options
from tests.browser.page import Page
from tests.site.host import Host

MOUSE_HZ = 60  # once a display frame
_RADIUS_PIXELS = 70


@contextmanager
def browser(server: Server | Host) -> Iterator[Page]:
    with webdriver.Chrome(chrome_options()) as driver:
        page = Page(driver, server.address)
        page.resize(1366, 768)
        source = Path(__file__).with_name("probe.js").read_text("utf-8")
        page.cdp("Page.addScriptToEvaluateOnNewDocument", source=source)
        yield page


def frame_rate(page: Page) -> float:
    """The display's own, on a page at rest."""
    return float(page.js("return probe.changes((now) => now, 1)"))


def last_point(page: Page) -> tuple[float, float]:
    """The pixel of the newest point that no handle covers."""
    x, y = page.js("""
        const [{ scene }, { scales }] = [LD.store, LD.viewer.figures.plane];
        const { left, top, width } = LD.byId("plane").getBoundingClientRect();
        const [x, y] = scene.points
          .map((point) => LD.points.shown(scene, point, LD.viewer.view.flat))
          .map(([x, y]) => [scales.x(x), scales.y(y)])
          .findLast((at) => at.every((v) => v > 0.3 * width && v < 0.7 * width)
            && LD.targetAt(at, 30).kind === "point");
        return [left + x, top + y];""")
    return x, y


def devtools(page: Page) -> closing[websocket.WebSocket]:
    host = page.driver.capabilities["goog:chromeOptions"]["debuggerAddress"]
    address = f"ws://{host}/devtools/page/{page.driver.current_window_handle}"
    return closing(
        websocket.create_connection(address, 60, suppress_origin=True, skip_utf8_validation=True)
    )


@contextmanager
def pressed(page: Page, pixel: tuple[float, float]) -> Iterator["Mouse"]:
    """WebDriver waits for each event to be handled, so events go over DevTools' own socket."""
    with devtools(page) as socket:
        page.pointer("down", pixel)
        mouse = Mouse(socket, pixel)
        yield mouse
        page.pointer("up", mouse.pixel)


class Mouse:
    def __init__(self, socket: websocket.WebSocket, start: tuple[float, float]) -> None:
        self._socket, self._start, self._moves = socket, start, 0
        self.pixel = start

    def circle(self, seconds: float) -> None:
        """Go round through the starting point, once in two seconds."""
        began, count = time.perf_counter(), round(seconds * MOUSE_HZ)
        for i in range(count):
            time.sleep(max(began + i / MOUSE_HZ - time.perf_counter(), 0))
            self._moves += 1
            angle = math.pi * self._moves / MOUSE_HZ
            x = self._start[0] + _RADIUS_PIXELS * math.sin(angle)
            y = self._start[1] + _RADIUS_PIXELS * (1 - math.cos(angle))
            self.pixel = x, y
            event: dict[str, Any] = {"type": "mouseMoved", "button": "left", "buttons": 1}
            message = {"method": "Input.dispatchMouseEvent", "params": event | {"x": x, "y": y}}
            self._socket.send(json.dumps(message | {"id": self._moves}))
        for _ in range(count):
            self._socket.recv()
