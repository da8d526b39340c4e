"""Opening files, and typing points."""

import io

import numpy as np
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

from playground import preset
from playground._labs import LABS
from tests.export.scenes import CLASSES, oddly_named
from tests.sources.tables.test_course_files import INPUTS
from tests.sources.tables.test_forms import workbook

WIDE = "a,b,c,kind\n1.5,2,9,u\n2.5,1,7,u\n2,2,,u\n4,5,1,v\n5,7,2.5,v\n6,5,1,v\n"


def choose(page, path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    page.find("input[type=file]").send_keys(str(path))
    return page.settle()


def assert_only_refusals_were_logged(page):
    assert all("api/open" in error and "400" in error for error in page.console_errors())


@pytest.mark.site_too
@pytest.mark.main_job
def test_files_open_by_button_drop_and_paste(page, tmp_path):
    lab = list(LABS)[-1]
    before = page.open(f"lab={lab}").scene
    page.network.delay = 0.3
    for _ in range(2):
        choose(page, tmp_path / "a.csv", "Length;Mass;Kind\n1,5;3;b\n2,5;;a\n3,5;5;a\n")
        assert (page.hook("points"), page.scene.lab) == (2, lab)
        assert "Left out 1 of 3 rows" in page.notice()
        page.press("undo")
        assert page.settle().scene == before
    page.network.delay = 0

    choose(page, tmp_path / "empty.csv", "")
    assert "empty" in page.notice() and page.scene == before
    assert_only_refusals_were_logged(page)

    page.js("LD.on('lesson-file', (text) => (window.handed = text))")
    named = oddly_named("perceptron")
    assert choose(page, tmp_path / "named.json", named.to_json()).scene == named
    assert page.text("#legend") == "".join(CLASSES)
    page.press("dialog", "points")
    assert page.js("return [window.ran, window.handed, document.images.length]") == [None, None, 0]
    page.press("close")

    paste = """const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", arguments[0]);
        document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }))"""
    page.js(paste, "1\t2\tu\n3\t4\tv\n")
    assert page.settle().scene.points.tolist() == [[1, 2, 0], [3, 4, 1]]
    page.js(paste, preset("and").to_link("http://example.org/"))
    assert page.settle().scene == preset("and")

    (tmp_path / "dropped.json").write_text(preset("xor").to_json(), "utf-8")
    data = {"items": [], "files": [str(tmp_path / "dropped.json")], "dragOperationsMask": 1}
    for phase in ("dragEnter", "dragOver", "drop"):
        page.cdp("Input.dispatchDragEvent", type=phase, x=500, y=300, data=data)
    page.wait("LD.store.scene.source?.preset === 'xor'")

    choose(page, tmp_path / "lesson.json", '{"steps": []}')
    assert page.js("return window.handed") == '{"steps": []}'
    page.console_errors()  # an empty lesson is refused


@pytest.mark.site_too
def test_a_wide_table_asks_for_its_columns(page, tmp_path):
    def pick(**columns):
        for name, value in columns.items():
            Select(page.find(f"#columns select[name={name}]")).select_by_value(value)
        page.press("open-columns")
        return page.settle().scene

    before = page.open().scene
    assert choose(page, tmp_path / "wide.csv", WIDE).scene == before
    assert pick(x="c", y="a").points[:2].tolist() == [[9, 1.5, 0], [7, 2.5, 0]]
    assert "Left out 1 of 6" in page.notice()
    choose(page, tmp_path / "wide.csv", WIDE)
    assert pick(x="b", y="").points[:, :2].tolist() == [[b, 0] for b in (2, 1, 2, 5, 7, 5)]
    choose(page, tmp_path / "wide.csv", WIDE)
    page.find("#columns input[name=project]").click()
    assert "Fisher" in pick().axes[0]

    before = page.scene
    choose(page, tmp_path / "many.csv", "a,b,c\n" + "".join(f"{i},1,{i}.5\n" for i in range(20)))
    assert pick() == before and "12 classes" in page.text("#columns-message")
    assert_only_refusals_were_logged(page)


@pytest.mark.site_too
def test_a_sheet_is_chosen_and_arrays_open(page, tmp_path):
    page.open()
    rows = [["a", "b", "kind"], [1.5, 2, "u"], [2.5, 1, "u"], [4, 5, "v"]]
    other = [["p", "q", "kind"], [7.5, 8, "u"], [9, 6.5, "v"]]
    choose(page, tmp_path / "two.xlsx", workbook(First=rows, Second=other))
    assert page.find("#columns-sketch > *").is_displayed()
    Select(page.find("#columns select[name=sheet]")).select_by_value("Second")
    page.wait("LD.byId('columns-file').textContent.includes('2 rows')")
    page.press("open-columns")
    assert page.settle().scene.points.tolist() == [[7.5, 8, 0], [9, 6.5, 1]]

    np.savez(arrays := io.BytesIO(), X=[[0.5, 1], [2, 3.5], [4, 1]], y=[1, -1, 1])
    scene = choose(page, tmp_path / "data.npz", arrays.getvalue()).scene
    assert (scene.classes, scene.points[:, 2].tolist()) == (("-1", "1"), [1, 0, 1])

    choose(page, tmp_path / "data.arff", (INPUTS / "three-classes.arff").read_bytes())
    if page.js("return location.pathname") == "/":
        assert page.scene.axes == ("length", "mass")
    else:
        assert "no reader for ARFF" in page.notice() and page.scene == scene
        page.console_errors()


def test_points_are_typed_by_keyboard_alone(page):
    page.open("preset=empty")
    page.find('button[value="points"]').send_keys(Keys.ENTER)
    page.keys("0.125", Keys.TAB, "−2", Keys.ENTER)
    page.keys("3", Keys.TAB, "1e-3", Keys.TAB, "B", Keys.TAB, Keys.ENTER)
    page.keys("1,500", Keys.TAB, "2", Keys.ENTER)
    assert "1500 or 1.500" in page.text("#points-message")
    assert page.scene.points.tolist() == [[0.125, -2, 0], [3, 0.001, 1]]

    page.keys(*[Keys.TAB] * 4, holding=Keys.SHIFT)
    page.keys("40", Keys.TAB)
    assert "outside the view" in page.text("#points-message")
    page.keys("7", Keys.TAB)
    page.keys(*[Keys.TAB] * 3, holding=Keys.SHIFT)
    page.keys(Keys.ENTER)
    assert page.scene.points.tolist() == [[40, 7, 1]]

    page.keys(*[Keys.TAB] * 7, holding=Keys.SHIFT)
    page.keys("Age", Keys.TAB, Keys.TAB, "cats", Keys.TAB, "cats", Keys.TAB)
    assert "already called" in page.text("#points-message")
    page.keys(Keys.ESCAPE)
    assert (page.settle().scene.axes, page.scene.classes) == (("Age", "x₂"), ("cats", "B"))

    points = page.open("preset=blobs&n=20000").scene.points
    page.press("dialog", "points")
    page.find("#points-goto").send_keys("19,999", Keys.ENTER)
    assert page.text("#points-range") == "19,993–20,000 of 20,000"
    assert float(page.find("#points tbody input").get_attribute("value")) == points[19_992, 0]
    page.find("#new-point").send_keys("1", Keys.TAB, "1", Keys.ENTER)
    assert "limit is 20,000" in page.text("#points-message")
