"""Finding and starting the browser, for the tests, the benchmarks and the README's pictures."""

import os
import shutil

from selenium import webdriver

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
FLAGS = [
    "--headless",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-quic",
    "--disable-component-update",
    # The address bar's own web pages, which cost a processor-second at each start.
    "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--enable-unsafe-swiftshader",
    "--disable-dev-shm-usage",
    "--force-color-profile=srgb",
    "--hide-scrollbars",
    "--window-size=1400,1000",
]


def chrome_options():
    binary = os.environ.get("CHROME") or next(filter(None, map(shutil.which, NAMES)), None)
    if not binary:
        raise RuntimeError(
            "The browser tests need Chrome or Chromium on PATH, or its path in CHROME. "
            "On Debian: sudo apt-get install chromium chromium-driver"
        )
    if driver := shutil.which("chromedriver"):
        os.environ.setdefault("SE_CHROMEDRIVER", driver)
    os.environ.setdefault("SE_AVOID_STATS", "true")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*FLAGS, *["--no-sandbox"] * as_root]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return options
