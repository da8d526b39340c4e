"""The playground's page, as a test drives it: real input events, and waits on the page's hooks."""

import json

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from playground import Scene

# The page watches for itself, which costs far less than asking it and misses no brief state.
# It answers at least once a second, well within the driver's limit on a script.
_WATCH = """return (async (deadline) => {
  for (;;) {
    const value = (CONDITION);
    if (value || performance.now() > deadline) return value;
    await new Promise((resume) => setTimeout(resume, 10));
  }
})(performance.now() + 1000)"""
# A notice goes by itself after 12 seconds, and a slow machine can take longer than that to settle.
_KEEP_EXPIRED_NOTICE = """{
  let shown = "", since = 0;
  new MutationObserver(() => {
    const text = document.getElementById("notice")?.textContent ?? "";
    if (text === shown) return;
    window.expiredNotice = performance.now() - since > 10000 ? shown : "";
    [shown, since] = [text, performance.now()];
  }).observe(document, { childList: true, subtree: true });
}"""


class Page:
    # In seconds. A site starts two Pythons, which on a busy machine can take over a minute.
    patience = 180

    def __init__(self, driver, address):
        self.driver, self.address = driver, address.rstrip("/")
        driver.implicitly_wait(0)

    def js(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def cdp(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def wait(self, condition):
        """Until a JavaScript expression is true."""
        script = _WATCH.replace("CONDITION", condition)
        return self.until(lambda: self.js(script), condition)

    def until(self, is_so, message=""):
        waiting = WebDriverWait(self.driver, self.patience, poll_frequency=0.03)
        return waiting.until(lambda _: is_so(), message)

    def settle(self):
        self.wait("document.querySelector('#plane')?.dataset.busy === 'false'")
        return self

    def resize(self, width, height, *, touch=False):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
        self.cdp("Emulation.setDeviceMetricsOverride", **size)
        self.cdp("Emulation.setTouchEmulationEnabled", enabled=touch)

    def open(self, query="", fragment=""):
        self.driver.get("about:blank")
        self.driver.get(f"{self.address}/{'?' * bool(query)}{query}{fragment}")
        return self.settle()

    def reload(self):
        self.driver.refresh()
        return self.settle()

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.js("return document.querySelector(arguments[0]).textContent", selector)

    def keep_expired_notices(self):
        self.cdp("Page.addScriptToEvaluateOnNewDocument", source=_KEEP_EXPIRED_NOTICE)

    def notice(self):
        """The notice on show, or else the last one if it stayed long enough to be read."""
        return self.text("#notice") or self.js("return window.expiredNotice ?? ''")

    def hook(self, name):
        return int(self.find("#plane").get_attribute(f"data-{name}"))

    def press(self, command, value=None):
        selector = f'button[name="{command}"]' + (f'[value="{value}"]' if value is not None else "")
        buttons = self.driver.find_elements(By.CSS_SELECTOR, selector)
        shown = [button for button in buttons if button.is_displayed()]
        if not shown:
            self.find("#sample-box summary" if command == "resample" else "#more-tools").click()
            shown = [button for button in buttons if button.is_displayed()]
        # Selenium would scroll too, but would click before a smooth scroll had ended.
        self.js(
            """const [node] = arguments;
            if (node.getBoundingClientRect().bottom > innerHeight)
              node.scrollIntoView({ block: "nearest", behavior: "instant" });""",
            shown[-1],
        )
        shown[-1].click()

    def from_menu(self, command):
        self.press("dialog", "stage-menu")
        self.press(command)

    def keys(self, *keys, holding=None):
        chain = ActionChains(self.driver)
        if holding:
            chain.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            chain.send_keys(*keys).perform()

    @property
    def scene(self):
        return Scene.from_json(self.js("return JSON.stringify(LD.store.scene)"))

    def pixels(self, points):
        """Where these coordinates are on screen, from the window and the plane's box alone."""
        box, (left, right, bottom, top) = json.loads(
            self.js(
                "return JSON.stringify("
                "[document.querySelector('#plane').getBoundingClientRect(), LD.store.scene.window])"
            )
        )
        across, up = box["width"] / (right - left), box["height"] / (top - bottom)
        return [(box["x"] + (x - left) * across, box["y"] + (top - y) * up) for x, y in points]

    def pointer(self, phase, pixel, *, touch=False):
        """`phase` is "down", "move" or "up"."""
        x, y = pixel
        if touch:
            kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[phase]
            fingers = [] if phase == "up" else [{"x": x, "y": y}]
            return self.cdp("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)
        kind = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[phase]
        held = {"button": "left", "buttons": int(phase != "up"), "clickCount": 1}
        return self.cdp("Input.dispatchMouseEvent", type=kind, x=x, y=y, **held)

    def fingers(self, *moments):
        """Each moment is the pixels of the fingers that are down. Then they all lift."""
        down = 0
        for pixels in moments:
            touches = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(pixels)]
            kind = "touchStart" if len(touches) > down else "touchMove"
            self.cdp("Input.dispatchTouchEvent", type=kind, touchPoints=touches)
            down = len(touches)
        self.cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def hover(self, point):
        [(x, y)] = self.pixels([point])
        self.cdp("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def handle(self, name):
        return next(h for h in self.js("return LD.viewer.frame.handles") if h["id"] == name)

    def click(self, *points, touch=False):
        for pixel in self.pixels(points):
            self.pointer("down", pixel, touch=touch)
            self.pointer("up", pixel, touch=touch)

    def drag(self, start, end, *, steps=8, touch=False, release=True):
        (x0, y0), (x1, y1) = self.pixels([start, end])
        self.pointer("down", (x0, y0), touch=touch)
        for i in range(1, steps + 1):
            self.pointer(
                "move", (x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps), touch=touch
            )
        if release:
            self.pointer("up", (x1, y1), touch=touch)

    def requests(self):
        return self.js("return performance.getEntriesByType('resource').map(entry => entry.name)")

    def console_errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]
