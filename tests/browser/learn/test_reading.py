"""A screen for reading, its hints, the course's map, and a lecture's route."""

import pytest
from selenium.webdriver import Keys

from playground._lessons.format import CHAPTERS, shipped_lesson
from tests.browser.learn.test_learning import state

BOX = "return document.querySelector(arguments[0]).getBoundingClientRect()"


def title(page):
    return page.settle().find("#lesson h2").text


@pytest.mark.main_job
def test_a_figure_stands_between_paragraphs_and_the_formula_follows_a_drag(page):
    page.open("lesson=learn-logistic&step=cost")
    formula, figure = (page.js(BOX, f"#lesson {part}") for part in (".displayed", "#companion"))
    assert formula["bottom"] <= figure["top"] and figure["height"] > 100
    before = page.text("#lesson .displayed")
    page.drag(page.handle("first")["at"], (0, 3))
    assert page.settle().text("#lesson .displayed") != before


def test_on_a_phone_the_picture_stays_while_the_words_scroll(page):
    page.resize(390, 600, touch=True)
    page.open("lesson=learn-fisher&step=bargain")
    words = page.js(BOX, "#lesson .paragraphs")["top"]
    page.js("scrollTo({ top: 5000, behavior: 'instant' })")
    assert page.js(BOX, "#lesson .paragraphs")["top"] < words - 100
    assert page.js(BOX, "#plane")["top"] >= 0


def test_two_hints_cost_nothing_and_reset_opens_a_solved_task_again(page):
    page.open("lesson=learn-classes&step=count-pairs")
    for hint in ("How many other classes", "Count that for every class"):
        assert hint not in page.find("#exercise").text
        page.press("hint")
        assert hint in page.find("#exercise").text
    page.find("#exercise input").send_keys("10", Keys.ENTER)
    assert state(page) == "right"
    page.from_menu("lesson-reset")
    assert state(page) != "right" and page.find("#exercise input").get_attribute("value") == ""


def test_a_chapter_is_done_only_once_its_tasks_have_been_tried(page):
    tasks = [step["id"] for step in shipped_lesson("learn-classes")["steps"] if step["task"]]
    page.open("lesson=learn-classes&step=explore")
    assert f"{len(tasks)} tasks still to try" in page.open("learn").text("#chapters")
    for task in tasks:
        page.open(f"lesson=learn-classes&step={task}").press("give-up")
        page.press("give-up", "sure")
        page.settle()
    assert page.open("learn").text("#chapters").count("✓ Done") == 1


def test_the_maps_cards_differ(page):
    cards = page.open("learn").js(
        """return [...document.querySelectorAll("#chapters .card")].map((card) =>
          [card.querySelector("canvas").toDataURL(), card.querySelector("small").textContent])"""
    )
    pictures, times = map(set, zip(*cards, strict=True))
    assert len(pictures) == len(CHAPTERS) and len(times) > 3


def test_next_passes_a_side_trip_and_a_takes_it(page):
    page.open("lesson=bishop&step=machine").keys(Keys.PAGE_DOWN)
    assert title(page) == "The perceptron"
    page.keys(Keys.PAGE_UP)
    page.settle().keys("a")
    assert title(page) == "Two clumps"
    page.keys("a")
    assert title(page) == "The perceptron"


def test_q_shares_a_question_without_its_answer(page):
    page.open("lesson=bishop&step=fewer-parameters").keys("q")
    link = page.wait("document.querySelector('#room-code img')?.parentNode.dataset.link")
    page.open(fragment=link[link.index("#") :])
    assert "Which does better" in page.text("#lesson") and "The Gaussians" in page.text("#lesson")
    page.keys(Keys.PAGE_DOWN)
    assert "miss" not in page.settle().text("#lesson")
    assert not page.js("return document.querySelector('#lesson .right')")
