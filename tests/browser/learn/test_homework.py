"""Homework on the page: answering, whose work it is, handing in, and setting it."""

import json

import pytest
from selenium.webdriver import Keys

from playground._exercises.variants import exercise, variant_number
from tests.browser.learn.test_learning import state
from tests.browser.stage import LAYERS
from tests.exercises.classroom import STEPS, Sitting, by_hand, copied, graded, set_of, week, write
from tests.exercises.test_older import fingerprint, kept_in_browser, seen_by


def type_into(page, selector, *texts):
    boxes = page.driver.find_elements("css selector", selector)
    for box, text in zip(boxes, texts, strict=True):
        box.send_keys(Keys.CONTROL, "a", Keys.NULL, text)


def check(page, *texts):
    type_into(page, "#exercise input", *texts)
    page.find("#check").click()
    return state(page)


def open_file(page, lesson, folder):
    page.js("window.walks = 0; LD.on('walked', () => (window.walks += 1))")
    page.find("input[type=file]").send_keys(write(folder / "set.json", lesson))
    page.wait("window.walks")
    return page.settle()


def marks(saved, lesson=None):
    folder = saved.parent / "in"
    folder.mkdir(exist_ok=True)
    saved.rename(folder / saved.name)
    return graded(folder, lesson)[saved.name]


def right_answer(name, student):
    return by_hand(name, Sitting(set_of(copied(name)), student).steps[0])


@pytest.mark.site_too
@pytest.mark.main_job
def test_homework_from_an_id_to_its_marks(page, download, capsys):
    page.open("lesson=exercises&step=update&student=Ada")
    own = exercise(STEPS["update"], variant_number(STEPS["update"], "ada"))
    assert page.scene.points.tolist() == own.scene.points.tolist() and state(page) == "open"
    page.keys("l", " ", "w")
    page.drag(own.scene.points[0, :2], (0, 0))
    assert page.settle().scene == own.scene and "update" not in page.js(LAYERS)
    right, without_bias, _ = right_answer("update", "ada")
    assert check(page, *without_bias) == "wrong" and "answer" in page.js(LAYERS)
    assert check(page, *right) == "right" and "answer" not in page.js(LAYERS)

    page.keys(Keys.PAGE_DOWN)
    page.settle().press("give-up")
    assert state(page) == "open" and "no mark" in page.find("#giving-up").text
    page.press("give-up", "sure")
    page.settle().from_menu("lesson-reset")
    assert "no mark" in page.settle().text("#verdict")
    assert check(page, *right_answer("criterion", "ada")[0]) == "wrong"
    assert "That is the answer, but it gets no mark" in page.text("#verdict")

    page.open("lesson=exercises").press("handing-in")
    row = marks(download("hand-in-ada.json", "hand-in"))
    assert "2 of 46 tasks tried and 1 right" in page.text("#steps-message")
    assert [row[name] for name in ("student", "update", "criterion", "run")] == [
        "ada",
        "1",
        "0",
        "",
    ]
    assert "1 made the slip: The bias learns too" in capsys.readouterr().out


def test_a_box_shows_what_it_reads_and_an_ambiguous_answer_costs_nothing(
    page, download, tmp_path, capsys
):
    open_file(page.open(), week(2), tmp_path)
    type_into(page, "#exercise input", "2 2/5")
    page.wait("document.querySelector('#exercise output').textContent === '= 2.4'")
    assert check(page, "1,250") == "open"
    page.wait("LD.byId('exercise').innerText.includes('1250 or 1.25')")
    type_into(page, "#exercise input", "2√25")
    page.press("student")
    type_into(page, "#student-name", "Zoë Adler")
    assert marks(download("hand-in-Zoë-Adler.json", "hand-in"), week(2))["total"] == "1"
    assert state(page) == "right" and "1 right first time" in capsys.readouterr().out


def test_whose_work_it_is_stays_in_view_and_changes_in_one_step(page, download):
    page.open("lesson=exercises&step=loss").press("student")
    type_into(page, "#student-name", "Ada L")
    type_into(page, "#student-id", "aad" + Keys.ENTER)
    assert "Ada L (aad)" in page.settle().find("[name=student]").text
    assert check(page, "6 ln 2") == "right"

    page.js("sessionStorage.clear()")
    page.driver.switch_to.new_window("tab")
    page.resize(1366, 768)
    assert state(page.open("lesson=exercises&step=loss")) == "right"
    assert "the work of Ada L (aad)" in page.notice()
    page.press("student")
    page.keys("bo", Keys.ENTER)
    assert state(page) == "open" and page.text("[name=student] span") == "bo"

    page.find("#student-id").send_keys(Keys.CONTROL, "a", Keys.NULL, "AAD", Keys.ENTER)
    assert state(page) == "right"
    page.press("handing-in")
    type_into(page, "#student-id", "ada")
    row = marks(download("hand-in-ada.json", "hand-in"))
    assert (row["student"], row["name"], row["loss"]) == ("ada", "Ada L", "1")

    type_into(page, "#student-id, #student-name", "cy", "Cy")
    page.press("hand-in")
    assert state(page) == "open" and "fresh start" in page.text("#steps-message")
    page.press("bring-answers")
    assert (
        state(page) == "right"
        and state(page.open("lesson=exercises&step=loss&student=ada")) == "right"
    )


def test_answers_given_before_the_id_can_be_brought_along(page):
    assert check(page.open("lesson=exercises&step=loss"), "4.16") == "right"
    page.press("student")
    page.keys("ada", Keys.ENTER)
    assert state(page) == "open"
    page.press("bring-answers")
    assert state(page) == "right"


def test_a_mended_set_keeps_its_answers_and_a_changed_question_says_so(page, tmp_path):
    assert check(open_file(page.open(), week(2), tmp_path), "10") == "right"
    assert state(open_file(page, week(3), tmp_path)) == "open"

    lesson = week(2)
    lesson["steps"].insert(0, {"title": "Welcome", "scene": {"preset": "and"}})
    open_file(page, lesson, tmp_path).keys(Keys.PAGE_DOWN)
    assert state(page) == "right"
    lesson["steps"][1]["scene"]["knobs"]["probe"] = [1, 1]
    open_file(page, lesson, tmp_path).keys(Keys.PAGE_DOWN)
    assert state(page) == "open" and "another question" in page.text("#verdict")


def test_an_older_playgrounds_answers_and_draft_open_whole(page, download, tmp_path):
    lesson = set_of(copied("score", id=""))
    [step] = seen_by("ada", lesson)
    answer = by_hand("score", step)[0]
    kept = {
        f"work {fingerprint(lesson)} ada": {"step-1": kept_in_browser(step, answer)},
        f"id {fingerprint(lesson)}": "Ada",
        "name ada": "Ada L",
        "lesson draft": week(2),
    }
    script = (
        "for (const [k, v] of Object.entries(arguments[0])) localStorage[k] = JSON.stringify(v)"
    )
    page.open().js(script, kept)
    assert state(open_file(page, lesson, tmp_path)) == "right"
    assert list(page.scene.knobs["weights"]) == step["scene"]["knobs"]["weights"]
    page.press("handing-in")
    row = marks(download("hand-in-ada.json", "hand-in"), lesson)
    assert (row["name"], row["total"]) == ("Ada L", "1")

    page.keys(Keys.ESCAPE)
    page.press("dialog", "lessons")
    saved = json.loads(download("week-2.json", "draft-save").read_bytes())
    assert Sitting(saved, "").lesson["questions"] == Sitting(week(2), "").lesson["questions"]


@pytest.mark.site_too
def test_a_lecturer_varies_a_task_previews_it_and_prints_a_handout(page, download):
    page.open("lab=geometry").press("dialog", "lessons")
    page.press("draft-add")
    page.find(".choose-parts").click()
    page.settle().find("#parts input[value=g]").click()
    page.settle().press("parts-done")
    page.wait(
        "document.querySelector('#draft .sample strong')?.textContent === 'The answer is 10.'"
    )
    page.driver.find_element("xpath", "//label[contains(., 'its own numbers')]").click()
    page.wait("document.querySelectorAll('#draft .sample').length === 3")
    page.driver.find_element("xpath", "//button[.='Add them']").click()
    page.wait("document.querySelector('#draft .sample p')?.textContent.includes('Here w₀ = ')")
    first = json.loads(download("my-lesson.json", "draft-save").read_bytes())
    assert set(first["steps"][0]["task"]["vary"]["knobs"]) == {"weights", "probe"}

    page.press("draft-add")
    page.driver.find_elements("xpath", "//button[.='Earlier']")[-1].click()
    second = json.loads(download("my-lesson.json", "draft-save").read_bytes())
    assert second["steps"][1] == first["steps"][0] and first["steps"][0]["key"]

    page.js("window.print = () => (window.printed = LD.byId('sheet').textContent)")
    page.press("draft-handout")
    assert "Find this" in page.wait("window.printed") and "answer" not in page.js("return printed")
    page.press("draft-preview")
    page.wait("document.querySelector('[name=student]').textContent.startsWith('Preview')")
    page.settle().keys(Keys.PAGE_DOWN)
    [w0, w1, w2], [x1, x2] = (page.settle().scene.knobs[name] for name in ("weights", "probe"))
    assert check(page, str(w0 + w1 * x1 + w2 * x2)) == "right"
    assert (
        page.js("return Object.keys(localStorage).filter((key) => /^(answers|student)/.test(key))")
        == []
    )


def test_the_editor_says_what_a_mend_means_for_answers_already_given(page, download, tmp_path):
    lesson = set_of(copied("distance")) | {"key": "first"}
    open_file(page.open(), lesson, tmp_path).press("dialog", "lessons")
    page.press("draft-copy")

    def samples(how_many):
        page.wait(f"document.querySelectorAll('#draft .sample').length === {how_many}")

    def switch(words):
        page.driver.find_element("xpath", f"//label[contains(., '{words}')]").click()

    samples(3)
    for shown in (1, 3):
        switch("its own numbers")
        samples(shown)
    type_into(page, "#draft [placeholder*=answer]", "5 %")
    saved = json.loads(download("week-1.json", "draft-save").read_bytes())
    assert saved["steps"][0]["task"] == lesson["steps"][0]["task"] | {"within": "5%"}
    assert saved["key"] == "first" and page.text("#lessons-message") == "Saved week-1.json."

    switch("its own numbers")
    download("week-1.json", "draft-save")
    assert "changed since you last saved: step 1" in page.text("#lessons-message")
    type_into(page, "#draft > label:first-child input", "Week 2")
    switch("A new set")
    assert json.loads(download("week-2.json", "draft-save").read_bytes())["key"] != "first"
