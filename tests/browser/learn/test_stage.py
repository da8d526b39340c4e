import pytest
from selenium.webdriver import ActionChains, Keys

from playground._lessons.format import CHAPTERS, shipped_lesson
from playground._render.screens import walkable
from tests.browser.stage import LAYERS, each_screen, faults, reduce_motion

PROJECTOR = (1366, 768)
ANSWER = "It scores −3"
WALKS = [
    pytest.param(name, size, id=f"{name}-{size[0]}")
    for name in ("bishop", "dhs", "exercises", *CHAPTERS)
    for size in (PROJECTOR, (1024, 768), (1920, 1080))
]


@pytest.mark.parametrize(("name", "size"), WALKS)
def test_every_screen_can_be_read_from_the_back_row(page, name, size):
    page.resize(*size)
    reduce_motion(page)
    page.open(f"lesson={name}&present")
    found = {
        (step["id"], screen): faults(page, projector=size == PROJECTOR, reading=name in CHAPTERS)
        for step, screen in each_screen(page, walkable(shipped_lesson(name)))
        if step["show"]  # a chapter ends in its whole lab
    }
    assert {screen: fault for screen, fault in found.items() if fault} == {}


def test_a_clicker_scrolls_through_a_chapters_long_screen_before_it_goes_on(page):
    page.open("lesson=learn-fisher&step=shadows&present").keys(Keys.PAGE_DOWN)
    assert page.settle().text("#lesson h2") == "Shadows on an axis" and page.js("return scrollY")
    page.keys(Keys.PAGE_DOWN)
    assert page.settle().text("#lesson h2") != "Shadows on an axis"


@pytest.mark.main_job
def test_the_rooms_points_go_on_and_the_keys_open_what_they_should(page):
    reduce_motion(page)
    page.open("lesson=bishop&present").click((-2, -2), (-3, 1))
    page.keys("2")
    page.click((2, 2))
    drawn = page.settle().scene.points.tolist()
    page.keys(Keys.PAGE_DOWN, Keys.PAGE_DOWN)
    assert page.settle().scene.lab == "perceptron" and page.scene.points.tolist() == drawn
    page.click((4, -4))
    assert page.settle().hook("points") == 3
    page.keys("d")
    page.click((4, -4))
    assert page.settle().hook("points") == 4 and page.js(LAYERS) == [
        "boundary",
        "points",
        "regions",
    ]
    page.keys("l")
    assert "region_names" in page.settle().js(LAYERS) and page.find("#status").is_displayed()
    page.keys("l", "q")
    assert page.wait("document.querySelector('#room img')?.clientHeight") > 400
    page.keys(Keys.ESCAPE, "t")
    page.until(lambda: len(page.driver.window_handles) > 2)
    page.keys("g")
    page.press("lesson-step", 8)
    assert page.reload().text("#lesson h2") == "Who is misclassified?"
    assert ANSWER not in page.find("#lesson").text and "mistakes" not in page.js(LAYERS)
    page.keys(Keys.PAGE_DOWN)
    assert ANSWER in page.settle().text("#lesson") and "mistakes" in page.js(LAYERS)


def test_a_companion_takes_the_stage_in_a_lab(page):
    before = page.open("lab=fisher").scene
    page.find("#companion-card .enlarger").click()
    assert page.settle().find("#side").size["height"] > 650
    page.keys(Keys.ESCAPE)
    assert page.settle().find("#companion").is_displayed() and page.scene == before


def test_a_ring_tilts_the_plane_and_sits_on_plotlys_own_picture(page):
    page.open("lab=lifting&preset=rings&map=bowl&learner=logistic")
    ring = page.find("#side .handle")
    ActionChains(page.driver).drag_and_drop_by_offset(ring, 0, -60).perform()
    assert page.settle().scene.knobs["learner"] == "hand" and page.scene.camera is None
    # Plotly places this name at a corner of the box, by its own projection.
    gap = page.js(
        """const { figure, perspective } = LD.viewer.figures.side;
        const name = figure.data.findLast((mark) => mark.text?.[0]?.includes?.("²+"));
        const [x, y] = perspective([name.x[0], name.y[0], name.z[0]]);
        const side = LD.byId("side").getBoundingClientRect();
        const drawn = [...document.querySelectorAll("#side .annotation-text")]
          .find((node) => node.textContent.includes("²+")).getBoundingClientRect();
        return Math.hypot(drawn.left - side.left - x, drawn.bottom - side.top - y);"""
    )
    assert gap < 6


def test_a_term_explains_itself_and_lights_its_mark(page):
    page.open("lesson=learn-line&step=rule")
    term = page.find("#lesson .term")
    assert term.text == "boundary"
    for reach in (
        ActionChains(page.driver).move_to_element(term).perform,
        lambda: term.send_keys(""),
    ):
        reach()
        assert "class changes" in page.settle().find("#tip").text
        marks = page.js("return LD.viewer.figures.plane.figure.data")
        assert {m["legendgroup"] for m in marks if "legendgroup" in m and "opacity" not in m} == {
            "boundary"
        }
        page.keys(Keys.ESCAPE)
        assert not page.find("#tip").is_displayed()
