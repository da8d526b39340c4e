"""A control shows the truth and always acts, and waiting and failure are seen."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from selenium.webdriver import Keys

from playground import load, preset, render
from playground._export.lesson import lesson_page
from playground._lessons.format import read_lesson
from tests.browser.files.test_share import share

PASTE = """const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", arguments[0]);
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }))"""
ON_TOP = """const node = document.querySelector(arguments[0]);
    node.style.pointerEvents = "auto";
    const { x, y, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2))"""
# On a slow machine the first frames may be over before the driver can look.
NOTE_THE_BEGINNING = """setInterval(() => {
    window.began ||= window.LD?.viewer.gliding && LD.viewer.step < 3;
  }, 10)"""


def type_into(page, selector, text):
    page.js("document.querySelector(arguments[0]).select()", selector)
    page.keys(text, Keys.ENTER)
    return page.settle()


def test_the_sample_sliders_give_way_to_the_users_own_points(page):
    page.open("preset=blobs").find("#sample-box summary").click()
    page.press("clear")
    page.click((1, 1), (2, 2))
    assert page.settle().text("#own-points") == "Your own points: 2"
    assert not page.find('[data-knob="noise"] input').is_displayed()
    page.press("preset", "blobs")
    assert page.settle().find('[data-knob="n"] .number').get_attribute("value") == "44"


def test_the_degree_acts_after_a_pause(page):
    page.open("lab=basis&basis=polynomial&preset=wave&step=2").network.delay = 0.5
    type_into(page, '[data-knob="degree"] .number', "5")
    assert render(page.scene).numbers["degree"] == 5


def test_a_set_prior_stays_with_its_class(page):
    page.open("lab=gaussian&preset=blobs&view=moments&priors=set&prior=0.9").press("add-class")
    page.click((4, -4), (3, -4), (4, -3))
    rows = page.settle().js(
        "return [...document.querySelectorAll('#aside tr')].map(row => row.innerText.split('\\t'))"
    )
    assert [row[0].strip() for row in rows if row[1:2] == ["0.9"]] == ["B"]


@pytest.mark.parametrize(("typed", "value"), [("1,5", 1.5), ("0,005", 0.005), ("−2e1", -20)])
def test_knobs_and_the_table_read_numbers_alike(page, typed, value):
    page.open("lab=geometry&preset=and")
    assert type_into(page, "[data-knob=weights] input", typed).scene.knobs["weights"][0] == value
    page.press("dialog", "points")
    assert type_into(page, "#points tbody input", typed).scene.points[0, 0] == value


def test_a_notice_goes_with_its_cause(page):
    type_into(page.open("lab=geometry"), "[data-knob=weights] input", "one")
    assert page.text("#notice")
    assert type_into(page, "[data-knob=weights] input", "1").text("#notice") == ""


def test_waiting_and_failure_are_seen_over_a_dialog(page):
    page.open().press("dialog", "lessons")
    with page.network.held():
        page.press("lesson", "dhs")
        page.wait("LD.byId('waiting').textContent")
        assert page.js(ON_TOP, "#waiting")
    assert page.settle().text("#waiting") == ""

    page.network.broken = True
    page.press("dialog", "lessons")
    page.press("lesson", "bishop")
    page.wait("LD.byId('notice').textContent.includes('not answering')")
    assert page.js(ON_TOP, "#notice")
    page.console_errors()


@pytest.mark.site_too
def test_any_of_the_pages_addresses_can_be_pasted(page):
    page.open().js(PASTE, "http://example.org/?lab=fisher&preset=xor&n=20")
    assert (page.settle().scene.lab, page.hook("points")) == ("fisher", 20)
    page.js(PASTE, "?lesson=dhs&step=2")
    assert page.settle().text("#lesson h2") == "The two-category unit"
    page.from_menu("lesson-link")
    page.wait("LD.byId('step-link').open")
    assert page.find("#step-link .loopback").is_displayed()
    page.press("copy", "step-link-text")
    assert page.text("#step-link-message") == "Copied."


def test_a_control_character_gives_a_valid_drawing(page, download):
    scene = load(Path(__file__).parents[2] / "inputs/control-character.json")
    share(page.open(fragment=scene.to_link()))
    drawing = ElementTree.parse(download(f"{scene.lab}-plane.svg", "picture", "svg"))
    assert drawing.getroot().tag.endswith("svg")


def test_an_exported_step_plays_on_opening(page, tmp_path):
    step = {"title": "One", "text": "", "play": True, "scene": json.loads(preset("and").to_json())}
    lesson = read_lesson(json.dumps({"version": 1, "title": "Week 3", "steps": [step]}).encode())
    (tmp_path / "lesson.html").write_bytes(lesson_page(lesson))
    page.cdp("Page.addScriptToEvaluateOnNewDocument", source=NOTE_THE_BEGINNING)
    page.driver.get((tmp_path / "lesson.html").as_uri())
    page.wait("window.began && LD.viewer.step >= 3")


def test_a_changed_knob_comes_out_of_more_but_never_from_under_the_hand(page):
    page.open("lab=perceptron").find("#more-box summary").click()
    type_into(page, "#more [data-knob=limit] .number", "7")
    assert page.find("#more [data-knob=limit]").is_displayed()
    page.find("#more-box summary").click()
    page.wait("document.querySelector('#controls [data-knob=limit]')")
    type_into(page, "#controls [data-knob=limit] .number", "300")
    assert page.find("#controls [data-knob=limit]").is_displayed()
    assert not page.reload().find("[data-knob=limit]").is_displayed()


def test_what_is_seldom_used_is_folded_away_until_it_is_in_use(page):
    page.open("lab=geometry&preset=blobs")
    relabel, redo = page.find("[name=tool][value=relabel]"), page.find("#rail [name=redo]")
    folded = [relabel, redo, page.find("#play"), page.find("[data-knob=noise]")]
    assert not any(control.is_displayed() for control in folded)
    assert page.find("#player [name=working]").is_displayed()
    page.click((4, -4))
    assert page.settle().find("#count").text == "45 points"
    page.press("undo")
    page.keys("r")
    assert page.settle() and relabel.is_displayed() and redo.is_displayed()
    assert page.open("preset=blobs&noise=2").find("[data-knob=noise]").is_displayed()
