import pytest
from selenium.webdriver import Keys

from playground._labs import LABS
from tests.servers import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
AUDIT = """
const done = arguments[0];
axe.run({ resultTypes: ["violations"] }).then(({ violations }) => done(violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120))}`)));
"""
OVERFLOW = """
const { scrollWidth, scrollHeight } = document.documentElement;
return [scrollWidth - innerWidth, scrollHeight - innerHeight];
"""
INNER_SCROLL = """
return [...document.querySelectorAll("#panel, #panel > .card, #rail, .block")]
  .filter((e) => e.scrollWidth > e.clientWidth + 1
    || (!e.matches(".block") && e.scrollHeight > e.clientHeight + 1))
  .map((e) => e.id || e.textContent);
"""


def each_lab(page):
    for lab in LABS:
        page.press("lab", lab)
        page.settle()
        yield lab


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_and_nothing_scrolls_at_a_projectors_size(page, theme):
    assert AXE.exists(), "Run `npm ci` first: it installs axe-core."
    page.open(f"theme={theme}").js(AXE.read_text("utf-8"))
    for lab in each_lab(page):
        assert page.js(OVERFLOW) == [0, 0], lab
        assert page.js(INNER_SCROLL) == [], lab
        assert min(page.find("#plane").size.values()) >= 520, lab
        page.js("document.querySelector('#more-box').open = true")
        assert page.driver.execute_async_script(AUDIT) == [], lab
        page.js("document.querySelector('#more-box').open = false")
    page.js("LD.commands.dialog('lessons'); LD.commands['draft-add']()")
    for dialog in page.js("return [...document.querySelectorAll('dialog')].map(({ id }) => id)"):
        page.js("LD.commands.dialog(arguments[0])", dialog)
        assert page.driver.execute_async_script(AUDIT) == [], dialog
    for command in ("lesson('dhs')", "lesson('exercises')", "learn()"):
        page.js(f"LD.commands.{command}")
        assert page.settle().driver.execute_async_script(AUDIT) == [], command


@pytest.mark.parametrize("size", [(390, 844), (820, 1180)], ids=["phone", "tablet"])
def test_small_screens_work_by_touch_and_never_scroll_sideways(page, size):
    page.resize(*size, touch=True)
    page.open()
    for lab in each_lab(page):
        assert page.js("return document.documentElement.scrollWidth") == size[0], lab
    before = page.hook("points")
    page.click(page.scene.window.at(0.2, 0.8), touch=True)
    assert page.settle().hook("points") == before + 1


def test_on_a_phone_a_knob_and_the_plane_are_in_view_together(page):
    page.resize(390, 844, touch=True)
    page.open("lab=logistic").js(
        "document.querySelector('[data-knob=rate]').scrollIntoView({ behavior: 'instant' })"
    )
    plane, knob = page.js(
        "return ['#plane', '[data-knob=rate]']"
        ".map((name) => document.querySelector(name).getBoundingClientRect())"
    )
    assert 0 <= plane["top"] < plane["bottom"] <= knob["top"] < knob["bottom"] <= 844
    assert page.find("#play").size["height"] >= 40


def test_the_hint_shows_until_the_first_point_and_the_keys_are_listed(page):
    assert page.open().find("#first-hint").is_displayed()
    page.click((3, -3))
    assert not page.reload().find("#first-hint").is_displayed()
    page.keys("?")
    assert "Page Down" in page.find("dialog[open]").text
    page.press("notation", "bishop")
    page.keys(Keys.ESCAPE)
    assert "y &gt; 0" in page.settle().js("return JSON.stringify(LD.viewer.figures.plane.figure)")


def test_switching_lab_keeps_the_users_points_but_not_an_opening_scenes(page):
    opening = page.open().scene.points.tolist()
    page.press("lab", "multiclass")
    assert len(page.settle().scene.classes) > 2
    page.press("lab", "perceptron")
    assert page.settle().scene.points.tolist() == opening
    page.click((3, -3))
    mine = page.settle().scene.points.tolist()
    for lab in each_lab(page):
        assert page.scene.points.tolist() == mine, lab
