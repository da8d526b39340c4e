"""The Margin lab by hand: an exercise from start to end, and the handle in weight space."""

import pytest
from selenium.webdriver import Keys

SEVEN = {0: [(-2, 1), (1, -2), (-3, -2), (-1, -3)], 1: [(1, 2), (4, 1), (2, 4)]}


def choose(page, text):
    page.driver.find_element("xpath", f"//*[@id='panel']//button[.='{text}']").click()
    return page.settle().text("#status")


@pytest.mark.site_too
def test_a_textbook_exercise(page):
    page.open("lab=margin&preset=empty")
    for k, points in SEVEN.items():
        page.keys(str(k + 1))
        page.click(*points)
    assert "Your line has a margin" in page.settle().text("#status")
    assert "1.414, held by points 1, 2 and 5" in choose(page, "Widest")
    page.drag((-3, -2), (-4, 0))
    assert "1.414, held by" in page.settle().text("#status")
    page.drag((1, 2), (-1.5, -1))
    assert "no hard margin" in page.settle().text("#status")
    assert "With C = 1" in choose(page, "Use a soft margin, with C = 1")


@pytest.mark.parametrize("touch", [False, True])
def test_w_slides_along_its_constraint_until_the_gradients_line_up(page, touch):
    page.resize(1366, 768, touch=touch)
    page.open("lab=margin&preset=seven&view=lagrange")
    start, end = page.js(
        """const { left, top } = LD.byId("side").getBoundingClientRect();
        const { x, y } = LD.viewer.figures.side.scales;
        return [LD.viewer.frame.handles[0].at, [0.5, 0.5]]
          .map(([a, b]) => [left + x(a), top + y(b)]);"""
    )
    for phase, pixel in (
        ("down", start),
        ("move", (end[0] - 30, end[1])),
        ("move", end),
        ("up", end),
    ):
        page.pointer(phase, pixel, touch=touch)
    assert "line up, with λ = 0.25" in page.settle().text("#status")
    assert page.hook("points") == 7
    page.js("document.querySelector('#side .handle').focus()")
    page.keys(Keys.ARROW_LEFT, holding=Keys.SHIFT)
    assert "apart" in page.settle().text("#status")
