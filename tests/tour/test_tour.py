"""A short tour in the other two engines, on a server and on a static site."""

import pytest
from selenium.webdriver import Keys

from playground import render
from playground._labs import LABS
from tests.tour.browsers import PlainPage, firefox, webkit

INKED = """return [...document.querySelectorAll(arguments[0])]
  .filter((node) => node.getBoundingClientRect().width > 3).length"""
OPEN_ON_A_TABLE = ("dimensions", "compare")  # where the others have a formula
pytestmark = pytest.mark.beyond_chromium


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as started:
        started.set_window_size(1400, 950)
        yield started


@pytest.fixture(params=["server", "site"])
def page(driver, request):
    page = PlainPage(driver, request.getfixturevalue(f"shared_{request.param}").address)
    yield page
    assert page.console_errors() == []


def says_what_python_says(page):
    return " ".join(page.settle().find("#status").text.split()) == render(page.scene).status


def test_every_lab(page):
    page.open("lab=compare")
    for lab in LABS:
        page.press("lab", lab)
        page.until(lambda lab=lab: page.settle().scene.lab == lab)
        assert says_what_python_says(page), lab
        assert page.js(INKED, "#plane :is(.point, image)") >= len(page.scene.points) / 2, lab
        assert page.js(INKED, "#page td" if lab in OPEN_ON_A_TABLE else "#page math"), lab


def test_a_click_and_a_drag(page):
    before = page.open("lab=fisher&preset=blobs").scene
    page.click((0, 4))
    assert page.settle().hook("points") == len(before.points) + 1
    page.drag((0, 4), (-3, 3))
    assert page.settle().scene.points[-1, :2] == pytest.approx((-3, 3), abs=0.05)
    assert says_what_python_says(page) and render(page.scene).status != render(before).status


def test_a_lesson(page):
    page.open("lesson=bishop&step=update&present")
    seen = {page.text("#lesson .words")}
    for _ in range(4):
        page.keys(Keys.PAGE_DOWN)
        seen.add(page.settle().text("#lesson .words"))
    assert len(seen) == 5 and page.find("#plane").size["height"] > 600


def test_an_exercise(page):
    page.open("lesson=learn-line&step=score")
    for typed, state in (("7", "wrong"), (Keys.BACKSPACE + "10/2", "right")):
        page.find("#exercise input").send_keys(typed)
        page.find("#check").click()
        assert page.settle().find("#exercise").get_attribute("data-state") == state
