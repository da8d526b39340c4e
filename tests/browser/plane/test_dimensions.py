"""The Dimensions lab by hand: drawing, pointing, turning the view, and leaving long work."""

import numpy as np
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

from tests.labs.test_dimensions import DIGITS
from tests.sources.tables.test_course_files import INPUTS

FIRST_ROW = """const { figure, scales } = LD.viewer.figures.plane;
const mark = figure.data.find((each) => each.customdata);
const box = document.querySelector("#plane").getBoundingClientRect();
return [mark.customdata[0], box.x + scales.x(mark.x[0]), box.y + scales.y(mark.y[0])];"""


def write(page, digit, touch):
    box = page.js(
        """const pad = document.querySelector(".pad");
        pad.scrollIntoView({ block: "end", behavior: "instant" });
        return pad.getBoundingClientRect();"""
    )
    pixels = np.reshape(DIGITS[digit], (-1, 2)) * box["width"] / 100 + (box["x"], box["y"])
    for phase, pixel in zip(["down", *["move"] * (len(pixels) - 1)], pixels.tolist(), strict=True):
        page.pointer(phase, pixel, touch=touch)
    page.pointer("up", pixels[-1].tolist(), touch=touch)


def choose(page, where, value):
    page.find(f"#{where} button[value={value}]").click()


@pytest.mark.site_too
@pytest.mark.main_job
def test_a_digit_is_drawn_by_mouse_and_by_keys(page):
    page.open("lab=dimensions&preset=digits&learner=logistic&view=drawing")
    write(page, 2, touch=False)
    assert "called 2" in page.settle().text("#status")
    page.find(".pad").send_keys(Keys.DELETE)
    assert "Draw a digit" in page.settle().text("#status")
    page.keys(Keys.SPACE, Keys.ARROW_UP * 7, Keys.SPACE)
    assert "called 1" in page.settle().text("#status")
    assert "called 1" in page.reload().text("#status")


def test_a_digit_is_drawn_by_touch_on_a_phone(page):
    page.resize(390, 844, touch=True)
    page.open("lab=dimensions&preset=digits&learner=logistic&view=drawing")
    write(page, 6, touch=True)
    assert "called 6" in page.settle().text("#status")


def test_pointing_shows_a_row_and_a_click_adds_none(page):
    before = page.open("lab=dimensions&preset=wine&along=fisher").scene
    row, x, y = page.js(FIRST_ROW)
    page.cdp("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
    assert f"Row {row + 1}:" in page.text("#row-card")
    assert f"Alcohol{before.table.X[row, 0]:g}" in page.text("#row-card")
    for phase in ("down", "up"):
        page.pointer(phase, (x + 40, y))
    assert page.settle().scene == before


def test_the_rows_glide_from_one_view_to_the_next(page):
    page.open("lab=dimensions&preset=wine&along=fisher")
    page.js(
        f"""window.seen = new Set();
        const across = () => {{ {FIRST_ROW} }};
        const note = () => seen.add(across()[1]) && requestAnimationFrame(note);
        note();"""
    )
    choose(page, "viewpoints", "pca")
    page.wait("seen.size > 3")


@pytest.mark.site_too
def test_a_table_of_images_opens_with_one_press_and_outlasts_another_lab(page):
    page.open().find("input[type=file]").send_keys(str(INPUTS / "wide-784.csv"))
    page.wait("document.querySelector('#open-whole').checkVisibility()")
    page.find("#open-whole").click()
    page.wait("LD.viewer.view.lab === 'dimensions'")
    said = page.settle().text("#status")
    assert "784" in said
    for lab in ("fisher", "dimensions"):
        page.press("lab", lab)
        page.settle()
    assert page.reload().text("#status") == said


def test_long_work_shows_its_progress_and_can_be_left(page):
    page.open("lab=dimensions&preset=digits&learner=svm&penalty=0&split=41")
    choose(page, "tabs", "growth")
    page.wait("document.querySelector('#waiting').textContent.startsWith('Fitted')")
    Select(page.find("#controls select")).select_by_value("shared")
    assert "LDA" in page.settle().text("#status") and page.text("#waiting") == ""
