"""A package under an independent SCORM 1.2 run-time, scorm-again."""

import shutil
import zipfile
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest
from selenium import webdriver

from playground.__main__ import main
from playground._site.scorm import manifest
from tests.browser.chrome import chrome_options
from tests.browser.learn.test_homework import check, right_answer
from tests.browser.learn.test_learning import state
from tests.browser.page import Page
from tests.exercises.classroom import copied, set_of, write
from tests.servers import ROOT
from tests.site.host import hosting

STUDENT = "U-0042"
SET = set_of(copied("score"), copied("distance"), copied("loss"), copied("side"), title="Week <3>")


@contextmanager
def course_system(lesson, folder):
    main(["scorm", lesson, str(folder / "package.zip")])
    with zipfile.ZipFile(folder / "package.zip") as archive:
        archive.extractall(folder / "package")
        listed = ElementTree.fromstring(archive.read("imsmanifest.xml")).iterfind(".//{*}file")
        names = set(archive.namelist())
    assert {file.get("href") for file in listed} == names - {"imsmanifest.xml"}
    assert {Path(name).suffix for name in names} == {
        ".html",
        ".xml",
        ".txt",
        ".js",
        ".css",
        ".woff2",
        ".bin",
    }
    assert (folder / "package.zip").stat().st_size <= 25e6
    shutil.copy(ROOT / "node_modules/scorm-again/dist/scorm12.min.js", folder)
    shutil.copy(Path(__file__).with_name("course_system.html"), folder / "index.html")
    with hosting(folder) as host:
        yield host


@contextmanager
def fresh_browser(host):
    with webdriver.Chrome(chrome_options()) as driver:
        page = Page(driver, host.address)
        page.settle_seconds = 180
        page.resize(1280, 720)
        yield page
        assert page.js("return navigator.serviceWorker.getRegistrations()") == []
        assert page.console_errors() == []


def launch(page, kept, student=STUDENT):
    page.driver.get(f"{page.address}/")
    page.js("launch(...arguments)", student, kept)
    for _ in range(2):
        page.driver.switch_to.frame(page.wait("document.querySelector('iframe')"))
    return page.settle()


def committed(page, score):
    page.wait(f"top.commits.at(-1)?.core.score.raw === '{score}'")
    return page.js("return top.commits.at(-1)")


def go_on(page):
    page.press("lesson-next")
    return page.settle()


@pytest.mark.slow
def test_a_student_leaves_comes_back_in_a_fresh_browser_and_finishes(tmp_path):
    with course_system(write(tmp_path / "week 3.json", SET), tmp_path) as host:
        with fresh_browser(host) as page:
            assert "Lovelace, Ada (U-0042)" in launch(page, {}).find("[name=student]").text
            assert check(page, *right_answer("score", STUDENT)[0]) == "right"
            kept = committed(page, 25)

            page.js("top.isDown = true")
            assert check(go_on(page), *right_answer("distance", STUDENT)[0]) == "right"
            page.until(lambda: "has not saved" in page.find("#unsaved").text)
            committed(launch(page, {}, "someone else"), 0)
            assert state(page) == "open"
            committed(launch(page, kept), 50)

            page.press("dialog", "steps")
            page.press("lesson-step", 2)
            assert check(page.settle(), "1") == "wrong"
            page.press("give-up")
            page.press("give-up", "sure")
            go_on(page.settle()).wait("top.commits.at(-1).core.lesson_location.endsWith('/side')")
            kept = committed(page, 50)
            assert kept["core"]["lesson_status"] == "incomplete"

        with fresh_browser(host) as page:
            assert launch(page, kept).text("#lesson h2") == "Which side?"
            options = page.driver.find_elements("css selector", "#exercise .option")
            options[right_answer("side", STUDENT)[0]].click()
            page.find("#check").click()
            assert committed(page, 75)["core"]["lesson_status"] == "completed"
            go_on(page.settle())
            assert page.text("#steps-message") == "Your score, 3 of 4, is in the course system."
            assert not page.find("#student-id").is_displayed()
            page.press("lesson-step", 0)
            assert state(page) == "right"
            typed = page.find("#exercise input").get_attribute("value")
            assert [typed] == right_answer("score", STUDENT)[0]

            page.driver.get(f"{page.address}/package/")
            assert "No course system" in page.settle().find("#unsaved").text


@pytest.mark.slow
def test_the_course_opens_on_its_map_and_keeps_the_place(tmp_path):
    with course_system("course", tmp_path) as host, fresh_browser(host) as page:
        launch(page, {}).press("chapter", "learn-perceptron")
        page.settle().press("lesson-next")
        page.settle().find("#exercise .option").click()
        page.find("#check").click()
        assert state(page) == "right"
        go_on(page).wait("top.commits.at(-1)?.core.lesson_location.includes('/')")
        title = page.text("#lesson h2")
        page.wait("!top.commits.at(-1).core.lesson_location.endsWith('/guess')")
        kept = page.js("localStorage.clear(); return top.commits.at(-1)")
        assert 1 < float(kept["core"]["score"]["raw"]) < 4

        assert launch(page, kept).text("#lesson h2") == title
        committed(page, kept["core"]["score"]["raw"])
        page.press("learn")
        assert " of " in page.find("[value=learn-perceptron]").text


def test_a_title_stays_text_in_the_manifest():
    root = ElementTree.fromstring(manifest("<b>&\0é", ["index.html"]))
    assert [title.text for title in root.iterfind(".//{*}title")] == ["<b>& é"] * 2
    [resource] = root.iterfind(".//{*}resource")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"


@pytest.mark.parametrize(
    ("lesson", "out", "cause"),
    [
        ("week-9", "a.zip", "is no file, and is not one of course"),
        ("course", "a.json", "should end in .zip"),
        ("course", "none/a.zip", "folder does not exist"),
    ],
)
def test_a_wrong_command_is_refused_before_any_work(lesson, out, cause, tmp_path):
    with pytest.raises(SystemExit, match=cause):
        main(["scorm", lesson, str(tmp_path / out)])
