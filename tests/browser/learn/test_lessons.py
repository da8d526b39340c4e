import json

import pytest
from selenium.webdriver import Keys

from tests import servers
from tests.browser.page import Page
from tests.browser.stage import LAYERS, reduce_motion


@pytest.mark.site_too
def test_a_step_can_be_edited_reset_and_linked_and_the_own_scene_waits(page):
    reduce_motion(page)
    page.open("lab=fisher&preset=empty").click((1, 1))
    mine = page.settle().scene
    page.press("dialog", "lessons")
    page.press("lesson", "dhs")
    step = page.settle().scene
    assert step.notation == "dhs"
    page.click((4, 4))
    assert page.reload().hook("points") == len(step.points) + 1
    page.from_menu("lesson-reset")
    assert page.settle().scene == step
    page.from_menu("lesson-link")
    assert page.find("#step-link-text").get_attribute("value").endswith("/?lesson=dhs&step=room")
    page.keys(Keys.ESCAPE)
    page.from_menu("lesson-leave")
    assert page.settle().scene == mine and not page.find("#lesson").is_displayed()


@pytest.mark.site_too
@pytest.mark.main_job
def test_a_lecturer_makes_saves_opens_and_exports_a_lesson(page, download):
    page.open("lab=perceptron&preset=and")
    for lab, title in [("perceptron", "<i>First</i>"), ("fisher", "Second")]:
        page.press("lab", lab)
        page.settle().press("dialog", "lessons")
        page.press("draft-add")
        page.keys(title, Keys.ESCAPE)
    page.press("dialog", "lessons")
    saved, exported = (
        download("my-lesson.json", "draft-save"),
        download("my-lesson.html", "draft-export"),
    )
    assert [step["scene"]["lab"] for step in json.loads(saved.read_bytes())["steps"]] == [
        "perceptron",
        "fisher",
    ]

    page.keys(Keys.ESCAPE)
    page.find("input[type=file]").send_keys(str(saved))
    page.wait("document.querySelector('#lesson h2').textContent === '<i>First</i>'")
    page.keys(Keys.PAGE_DOWN)
    page.settle().press("lesson-link")
    page.wait("document.querySelector('#step-link').open")
    link = page.find("#step-link-text").get_attribute("value")
    page.js("sessionStorage.clear()")
    assert page.open(fragment=link[link.index("#") :]).text("#lesson h2") == "Second"

    port = servers.free_port()
    with servers.playground(port, saved):
        assert (
            Page(page.driver, f"http://127.0.0.1:{port}").open().text("#lesson h2")
            == "<i>First</i>"
        )
        page.driver.get(exported.as_uri())
    page.settle().keys(Keys.PAGE_DOWN)
    assert page.settle().text("#slide-heading") == "Second"


def test_a_lecturer_ticks_parts_asks_for_a_quantity_and_prints_the_key(page):
    page.open("lab=fisher&preset=eight-points").press("dialog", "lessons")
    mine = page.scene
    page.press("draft-add")
    page.find(".choose-parts").click()
    for name in ("coordinates", "J"):
        page.settle().find(f"#parts input[value={name}]").click()
    assert page.settle().js(LAYERS) == ["coordinates", "points"]
    page.press("parts-done")
    page.wait("LD.byId('lessons').open")
    assert page.settle().scene == mine
    page.js("window.print = () => (window.printed = LD.byId('sheet').textContent)")
    page.press("draft-print")
    assert page.wait("window.printed").endswith("The answer is 2.312.")
    page.press("draft-teach")
    page.wait("document.querySelector('#exercise input')").send_keys("37/16", Keys.ENTER)
    page.wait("LD.byId('exercise').dataset.state === 'right'")
    assert page.settle().js("return LD.viewer.frame.formula.length") > 5
