"""The Working on the page."""

import pytest
from selenium.webdriver import Keys

from playground._labs import LABS

OVERFLOWING = """const list = LD.byId("working");
    const blocks = [...list.children].filter((node) => node.scrollWidth > node.clientWidth + 1);
    const panel = LD.byId("panel");
    return [...blocks, ...(panel.scrollHeight > panel.clientHeight + 1 ? [panel] : [])]
      .map((node) => node.textContent);"""


@pytest.mark.site_too
@pytest.mark.main_job
def test_it_unfolds_follows_a_drag_and_is_no_step_to_undo(page):
    before = page.open("lab=fisher&preset=eight-points").scene
    assert not page.find("#working-card").is_displayed()
    page.press("working")
    assert page.settle().text("#working-count") == "Working: 1 of 7"
    page.press("unfold", 1)
    page.keys("n", "n", "b")
    assert page.settle().text("#working-count") == "Working: 3 of 7"
    lines = page.text("#working")
    page.drag((-3, -3), (-5, 1))
    assert page.settle().text("#working") != lines
    page.press("undo")
    assert page.settle().text("#working") == lines
    assert page.reload().text("#working") == lines
    page.keys("w")
    assert page.settle().scene == before and page.find("#status").is_displayed()


def test_a_wrong_covariance_can_be_put_right(page):
    page.open("lab=gaussian&mode=true&motion=blend&working=2").find("#more-box summary").click()
    for typed, is_worked in (("-1", False), ("2", True)):
        box = page.find('[aria-label="μ and Σ Σ₁₁(B)"]')
        box.send_keys(Keys.CONTROL, "a")
        box.send_keys(typed, Keys.ENTER)
        assert page.settle().find("#working-card").is_displayed() == is_worked
        assert ("not a covariance" in page.find("#status").text) != is_worked


def test_no_line_is_cut_off(page):
    page.open("working=1")
    for lab in LABS:
        page.press("lab", lab)
        page.settle().press("unfold", 1000)
        assert page.settle().js(OVERFLOWING) == [], lab


def test_opened_during_play_it_works_the_frame_on_show(page):
    page.open("preset=and&step=0").press("play")
    page.wait("LD.byId('plane').dataset.frame >= 2")
    page.keys("w")
    assert 2 <= page.settle().scene.step == page.hook("frame")
    page.keys(Keys.PAGE_DOWN)
    assert page.settle().text("#working-count") == "Working: 2 of 7"
