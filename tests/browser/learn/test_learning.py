"""A student alone: a chapter by keyboard and by touch."""

import pytest
from selenium.webdriver import Keys

from playground._lessons.format import shipped_lesson
from tests.browser.stage import LAYERS


def state(page):
    return page.settle().find("#exercise").get_attribute("data-state")


def tab_to(page, selector):
    for _ in range(40):
        if page.js("return document.activeElement.matches(arguments[0])", selector):
            return page
        page.keys(Keys.TAB)
    raise AssertionError(f"Tab never reaches {selector}")


def enter(page, selector):
    tab_to(page, selector).keys(Keys.ENTER)
    return page.settle()


def tap(page, selector):
    box = page.js(
        """const node = document.querySelector(arguments[0]);
        node.scrollIntoView({ block: "nearest" });
        return node.getBoundingClientRect();""",
        selector,
    )
    for phase in ("down", "up"):
        page.pointer(phase, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), touch=True)
    page.driver.execute_async_script("setTimeout(arguments[0], 50)")
    return page.settle()


NEXT = "[name=lesson-next]"


def go_on_to(page, chapter, step, press):
    titles = {step["id"]: step["title"] for step in shipped_lesson(chapter)["steps"]}
    for _ in range(12):
        if page.text("#lesson h2") == titles[step]:
            return page
        press(page, NEXT)
    raise AssertionError(f"Next never reaches {step}")


def leave_for_the_map(page, chapter, press):
    return press(go_on_to(page, chapter, "explore", press), NEXT)


@pytest.mark.site_too
def test_the_first_chapter_by_keyboard(page):
    enter(enter(page.open(), "[name=learn]"), "#go-on")
    enter(page, NEXT)
    tab_to(page, "#exercise input").keys(Keys.SPACE)
    assert state(enter(page, "#check")) == "wrong"
    tab_to(page, "#exercise input").keys(Keys.ARROW_DOWN)
    assert state(enter(page, "#check")) == "right"
    go_on_to(page, "learn-line", "penguins", enter)
    assert state(enter(page, "#check")) == "wrong"
    for handle, presses in (("first", 4), ("second", 10)):
        tab_to(page, f"[data-handle={handle}]").keys(Keys.ARROW_UP * presses, holding=Keys.SHIFT)
        page.settle()
    assert state(enter(page, "#check")) == "right"
    go_on_to(page, "learn-line", "score", enter)
    tab_to(page.settle(), "#exercise input").keys("7", Keys.ENTER)
    assert state(page) == "wrong" and "bias" in page.text("#verdict")
    page.keys(Keys.BACKSPACE, "10/2")
    assert page.reload().find("#exercise input").get_attribute("value") == "10/2"
    assert state(enter(page, "#check")) == "right"
    page.keys(Keys.PAGE_DOWN)
    tab_to(page.settle(), "#exercise input").keys(Keys.SPACE)
    leave_for_the_map(enter(page, "#check"), "learn-line", enter)
    assert "✓ Done" in page.reload().find("#chapters").text
    assert page.text("#go-on") == "Go on with chapter 2"


@pytest.mark.site_too
def test_a_chapter_by_touch(page):
    page.resize(390, 844, touch=True)
    tap(page.open("learn"), "[value=learn-perceptron]")
    go_on_to(page, "learn-perceptron", "guess", tap)
    assert state(tap(tap(page, "#exercise .option"), "#check")) == "right"
    go_on_to(page, "learn-perceptron", "wrong", tap)
    page.click((-2, -2), (1, 0), (1, 0), touch=True)
    assert state(tap(page, "#check")) == "right"
    tap(tap(page, NEXT), "#lesson .term")
    assert page.find("#tip").is_displayed()
    tap(tap(page, "[name=give-up]"), "[name=give-up][value=sure]")
    assert (
        "w₀ = 0, w₁ = 2" in page.text("#verdict")
        and "−1,1,−1" in page.text("#lesson p")
        and "update" in page.js(LAYERS)
    )
    go_on_to(page, "learn-perceptron", "ends", tap)
    tap(tap(page, "[name=give-up]"), "[name=give-up][value=sure]")
    tap(page, NEXT)
    tap(page, "[name=class][value='1']").click((-3.8, -3.9), (-3.2, 0.1), touch=True)
    assert page.settle().scene.points[-1].tolist() == [-3, 0, 1]
    assert state(tap(page, "#check")) == "right"
    assert "✓ Done" in leave_for_the_map(page, "learn-perceptron", tap).find("#chapters").text
