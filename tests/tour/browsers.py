"""Firefox and WebKit, which are driven through plain WebDriver and not Chromium's own protocol."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.browser.page import Page

_WATCH = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


class PlainPage(Page):
    patience = 240  # WebKitGTK is slower still to start a site's Python

    def open(self, query="", fragment=""):
        super().open(query, fragment).js(_WATCH)
        return self

    def pointer(self, phase, pixel, *, touch=False):
        actions = ActionBuilder(self.driver, duration=0)
        mouse = actions.pointer_action.move_to_location(*map(round, pixel))
        if phase == "down":
            mouse.pointer_down()
        if phase == "up":
            mouse.pointer_up()
        actions.perform()

    def console_errors(self):
        return self.js("return errors")


def _program(names, source):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not on PATH ({source})")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program(["firefox", "firefox-esr"], "Debian's firefox-esr")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(_program(["geckodriver"], "Mozilla's, or conda-forge's"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    program = _program(["WebKitWebDriver"], "Debian's webkit2gtk-driver")
    command = [
        _program(["Xvfb"], "Debian's xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1500x1000x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()
