"""Nothing that the user made is lost."""

import json
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from playground import preset
from playground._lessons.format import MAX_STEPS
from tests.browser.files.test_files import choose


def draft(page):
    return json.loads(page.js("return localStorage.getItem('lesson draft')"))


def in_editor(page, label):
    buttons = page.driver.find_elements(By.CSS_SELECTOR, "#draft details[open] button")
    next(button for button in buttons if button.text == label).click()


def add_step(page, title):
    page.press("draft-add")
    page.keys(title)


def test_each_lab_keeps_its_settings_before_any_point_is_edited(page):
    page.open("lab=perceptron").find('[data-knob="rate"] .number').send_keys(
        Keys.CONTROL, "a", Keys.NULL, "0,5", Keys.ENTER
    )
    for lab in ("fisher", "perceptron"):
        page.press("lab", lab)
        page.settle()
    assert page.scene.knobs["rate"] == 0.5


def test_weights_typed_while_replies_are_late(page):
    page.open("lab=geometry").network.delay = 0.5
    page.js("document.querySelector('[data-knob=weights] input').select()")
    page.keys("1", Keys.TAB, "2", Keys.TAB)
    page.wait("LD.viewer.view && LD.byId('plane').dataset.drawn > 1")
    page.keys("5", Keys.ENTER)
    assert page.settle().scene.knobs["weights"] == (1, 2, 5)


def test_a_file_opened_in_a_lesson_outlasts_it(page, tmp_path):
    page.open("preset=empty").click((1, 1))
    mine = page.settle().scene
    page.press("dialog", "lessons")
    page.press("lesson", "dhs")
    choose(page.settle(), tmp_path / "own.csv", "x,y,kind\n0,0,a\n4,4,b\n")
    page.click((1, 3))
    edited = page.settle().scene
    page.from_menu("lesson-leave")
    assert page.settle().scene == edited and len(edited.points) == 3
    page.press("undo")
    assert page.settle().scene == mine


def test_a_steps_reset_can_be_undone_and_its_edits_outlast_a_reload(page):
    page.open("lesson=dhs").click((4, -4))
    edited = page.settle().scene
    page.from_menu("lesson-reset")
    assert page.settle().scene != edited
    page.press("undo")
    assert page.settle().scene == edited
    page.keys(Keys.PAGE_DOWN, Keys.PAGE_DOWN, "f")
    page.settle().reload().keys(Keys.PAGE_UP * 2)
    assert page.settle().scene == edited
    assert not page.find("#top").is_displayed()


def test_undo_leaves_the_notation_alone(page):
    page.open("preset=empty").click((1, 1))
    page.press("dialog", "settings")
    page.press("notation", "dhs")
    page.keys(Keys.ESCAPE)
    page.press("undo")
    assert (page.settle().hook("points"), page.scene.notation) == (0, "dhs")


def test_a_draft_is_the_same_in_two_tabs(page):
    page.open().press("dialog", "lessons")
    add_step(page, "One")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.open().press("dialog", "lessons")
    add_step(page, "Two")
    page.driver.switch_to.window(first)
    page.wait("document.querySelectorAll('#draft details').length === 2")
    add_step(page, "Three")
    assert [step["title"] for step in draft(page)["steps"]] == ["One", "Two", "Three"]


def test_the_editor_shows_a_steps_scene_and_can_undo_replacing_it(page):
    page.open("lab=perceptron&preset=and").press("dialog", "lessons")
    add_step(page, "One")
    page.keys(Keys.ESCAPE)
    page.press("preset", "xor")
    page.settle().press("dialog", "lessons")
    assert "Perceptron, 4 points" in page.text("#draft .scene")
    in_editor(page, "Use the current scene")
    assert "60 points" in page.text("#draft .scene")
    page.press("draft-undo")
    assert len(draft(page)["steps"][0]["scene"]["points"]) == 4


def test_a_draft_that_would_not_open_whole_is_not_saved(page):
    page.open("preset=and").press("dialog", "lessons")
    add_step(page, "One")
    in_editor(page, "Add a question")
    page.driver.find_elements(By.CSS_SELECTOR, "#draft textarea")[2].send_keys("Because.")
    page.press("draft-save")
    assert "answer but no question" in page.text("#lessons-message")

    full = draft(page) | {"steps": draft(page)["steps"] * MAX_STEPS}
    page.js("localStorage.setItem('lesson draft', arguments[0])", json.dumps(full))
    page.reload().press("dialog", "lessons")
    page.press("draft-add")
    assert f"may have {MAX_STEPS}" in page.text("#lessons-message")
    assert len(draft(page)["steps"]) == MAX_STEPS


def test_a_reopened_lesson_keeps_its_title_and_line_breaks(page, tmp_path):
    step = {"title": "One", "text": "Above\nBelow", "scene": json.loads(preset("and").to_json())}
    lesson = json.dumps({"version": 1, "title": "Week 3", "steps": [step]})
    choose(page.open(), tmp_path / "lesson.json", lesson)
    assert page.find("#lesson p").text == "Above\nBelow"
    page.press("dialog", "lessons")
    page.press("draft-copy")
    assert draft(page)["title"] == "Week 3"


@pytest.mark.parametrize("leave", ["refresh", "back"])
def test_two_embeds_keep_their_own_scenes(page, leave):
    presets = ["and", "xor"]
    frames = "".join(
        f"<iframe width=660 height=700 src='{page.address}/?embed&preset={name}'></iframe>"
        for name in presets
    )

    def points():
        counts = []
        for index in range(len(presets)):
            page.driver.switch_to.frame(index)
            counts.append(page.settle().hook("points"))
            page.driver.switch_to.default_content()
        return counts

    page.network.pages["/course"] = f"<link rel=icon href=data:,>{frames}"
    page.driver.get(f"{page.address}/course")
    assert points() == [4, 60]
    if leave == "back":
        page.driver.get(f"{page.address}/health")
    getattr(page.driver, leave)()
    assert points() == [4, 60]
    page.console_errors()  # /health has no icon


def test_a_draft_of_the_first_release_opens_whole_with_its_words_plain(page):
    stored = json.loads((Path(__file__).parents[2] / "compat/v1/lesson.json").read_bytes())
    stored["steps"][0]["text"] = "$5 *or* $6$"
    page.open().js("localStorage.setItem('lesson draft', arguments[0])", json.dumps(stored))
    page.press("dialog", "lessons")
    page.press("draft-teach")
    page.wait("document.querySelector('#lesson p').textContent === '$5 *or* $6$'")
    assert page.text("#lesson .count") == f"1 / {len(stored['steps'])}"
    assert page.settle().find("#rail").is_displayed()


@pytest.mark.slow
def test_dash_keeps_no_copy_of_each_scene_that_was_sent(page):
    page.open("lab=fisher&preset=blobs&n=1000")
    for x in range(4):
        page.click((x, 4.5))
        page.settle()
    history = page.js("return store.getState().history.past.map((entry) => JSON.stringify(entry))")
    assert len(history) >= 4 and max(map(len, history)) < 200
