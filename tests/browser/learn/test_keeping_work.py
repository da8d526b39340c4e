"""What a lecturer has made stays, through the clicker, the editor and a reload."""

import json

import pytest
from selenium.webdriver import Keys

from playground import render
from playground._lessons.format import shipped_lesson
from tests.browser.stage import reduce_motion

pytestmark = pytest.mark.slow


def test_the_rooms_line_survives_the_clicker_and_undo_keeps_the_rooms_points(page):
    reduce_motion(page)
    page.open("lesson=bishop").click((-2, -2), (-3, 1))
    page.keys("2")
    page.click((2, 2))
    page.settle().keys(Keys.PAGE_DOWN)
    arrived = page.settle().scene
    page.drag(page.handle("first")["at"], (-1, 3))
    dragged = page.settle().scene
    assert dragged.knobs["ends"] != arrived.knobs["ends"] and len(dragged.points) == 3
    page.keys(Keys.PAGE_UP, Keys.PAGE_DOWN)
    assert page.settle().scene == dragged
    page.keys("z", "z", holding=Keys.CONTROL)
    assert page.settle().scene == arrived

    page.keys("y", holding=Keys.CONTROL)
    page.keys(Keys.PAGE_UP)
    page.settle().click((3, 3))
    page.settle().keys(Keys.PAGE_DOWN)
    assert page.settle().scene.knobs == dragged.knobs and len(page.scene.points) == 4


def choose_parts(page, screen):
    page.wait("LD.byId('lessons').open")
    page.js("document.querySelectorAll('.choose-parts')[arguments[0]].click()", screen)
    page.wait("document.querySelector('#parts input')")
    page.settle()


def test_choosing_parts_carries_a_tick_on_and_never_costs_the_own_points(page):
    page.open("lab=fisher&preset=eight-points").press("dialog", "lessons")
    page.press("draft-add")
    page.driver.find_element("xpath", "//button[.='Add a click']").click()
    for screen, part in [(1, "boundary"), (0, "coordinates")]:
        choose_parts(page, screen)
        page.find(f"#parts input[value={part}]").click()
        page.press("parts-done")
    page.wait("LD.byId('lessons').open")
    [step] = json.loads(page.js("return localStorage['lesson draft']"))["steps"]
    assert step["show"] == ["points", "coordinates"]
    assert step["then"][0]["show"] == ["points", "boundary", "coordinates"]

    page.keys(Keys.ESCAPE)
    before = page.settle().scene
    page.click(before.window.at(0.9, 0.5))
    mine = page.settle().scene
    assert len(mine.points) == 9
    page.press("dialog", "lessons")
    choose_parts(page, 0)
    page.keys(Keys.ESCAPE)
    page.wait("LD.byId('lessons').open")
    assert page.settle().scene == mine and not page.find("#parts").is_displayed()
    choose_parts(page, 0)
    assert page.reload().scene == mine
    page.press("undo")
    assert page.settle().scene == before


def test_the_notes_and_the_list_of_steps_show_no_markup(page, tmp_path):
    scene = {"preset": "eight-points", "lab": "fisher"}
    question = {"text": "How large?", "answer": "It is **{=J}**, since $J$ is largest."}
    steps = [
        {"title": "The *best* $J$", "scene": scene, "question": question},
        {"title": "**Then** {g}", "scene": scene},
    ]
    lesson = tmp_path / "lesson.json"
    lesson.write_text(json.dumps({"version": 3, "notation": "dhs", "steps": steps}))
    page.open().find("input[type=file]").send_keys(str(lesson))
    page.wait("document.querySelector('#lesson h2').textContent === 'The best J'")
    best = render(page.settle().scene).numbers["J"]
    page.js("const open = window.open; window.open = (...given) => (window.notes = open(...given))")
    page.keys("t", "g")
    assert page.text("#step-list") == "1. The best J2. Then g"
    page.wait("window.notes?.document.body.textContent.includes('largest')")
    notes = page.js("return notes.document.body.textContent")
    assert notes.startswith("The best J") and f"It is {best:.4g}, since J is largest." in notes


def test_the_closing_comparison_has_the_rooms_points_after_a_reload_or_else_its_own(page):
    steps = [step["id"] for step in shipped_lesson("bishop")["steps"]]

    def jump_to(step):
        page.keys("g")
        page.press("lesson-step", steps.index(step))
        return page.settle().scene

    reduce_motion(page)
    page.open("lesson=bishop").click((-2, -2), (-3, 1))
    assert len(jump_to("together").points) == 16  # one class is no comparison
    jump_to("room")
    page.keys("2")
    page.click((2, 2))
    page.settle().keys(Keys.PAGE_DOWN, Keys.PAGE_DOWN, "d")
    page.settle().click((4, -4))
    drawn = page.settle().scene.points.tolist()
    jump_to("xor")
    page.reload()
    closing = jump_to("together")
    assert closing.lab == "compare" and len(drawn) == 4 and closing.points.tolist() == drawn
    assert page.reload().scene.points.tolist() == drawn
