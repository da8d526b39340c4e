import numpy as np
import pytest
from selenium.webdriver import Keys

PIXEL = 10 / 520


def places(page):
    return page.scene.points[:, :2]


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_quick_clicks_and_a_drag_on_a_slow_network(page, touch):
    page.resize(1366, 768, touch=touch)
    page.open("lab=perceptron&preset=empty")
    page.network.delay = 0.15
    wanted = np.random.default_rng(0).uniform(-4, 4, (20, 2))
    wanted[8] = wanted[6]
    page.click(*wanted[:10], touch=touch)
    page.press("class", 1)
    page.click(*wanted[10:], touch=touch)
    assert page.settle().hook("points") == 20
    assert places(page) == pytest.approx(wanted, abs=PIXEL)
    assert page.scene.points[:, 2].tolist() == [0] * 10 + [1] * 10

    page.network.posts.clear()
    drawn = page.hook("drawn")
    page.drag(wanted[3], (4.5, 4.5), touch=touch, release=False)
    page.wait(f"document.querySelector('#plane').dataset.drawn > {drawn}")
    assert "/api/render" in page.network.posts
    page.pointer("up", page.pixels([(4.5, 4.5)])[0], touch=touch)
    assert places(page.settle())[3] == pytest.approx([4.5, 4.5], abs=PIXEL)
    assert page.network.posts.count("/_dash-update-component") == 1
    page.press("undo")
    assert places(page.settle()) == pytest.approx(wanted, abs=PIXEL)


@pytest.mark.site_too
@pytest.mark.main_job
def test_tools_undo_and_zoom(page):
    page.open("lab=perceptron&preset=and")
    box = page.find("#plane").size
    assert box["width"] == box["height"] >= 520
    page.press("add-class")
    page.press("tool", "relabel")
    page.click((0, 1))
    page.press("tool", "erase")
    page.click((1, 0))
    assert page.settle().scene.points.tolist() == [[0, 0, 0], [0, 1, 2], [1, 1, 1]]
    assert "Uses two classes" in page.text("#data-controls")

    before = page.scene
    page.press("tool", "spray")
    page.drag((0.5, 0.2), (0.5, 0.8))
    assert page.settle().hook("points") >= 9
    page.keys("z", holding=Keys.CONTROL)
    for command in (("clear",), ("preset", "xor"), ("zoom", "in")):
        page.press(*command)
        assert page.settle().scene != before
        page.press("undo")
        assert page.settle().scene == before
    page.press("redo")
    assert page.settle().scene.window.span == pytest.approx(0.8 * before.window.span)
    page.press("fit")
    assert page.settle().scene.window == pytest.approx([-0.12, 1.12, -0.12, 1.12])


@pytest.mark.site_too
def test_a_click_made_while_a_preset_loads_is_kept(page):
    page.open("lab=perceptron")
    page.network.delay = 0.4
    page.press("preset", "xor")
    page.click((0, 4))
    assert page.settle().hook("points") == 61
    assert places(page)[-1] == pytest.approx([0, 4], abs=PIXEL)


@pytest.mark.site_too
def test_a_reload_keeps_the_scene_and_tabs_keep_apart(page):
    page.open("lab=perceptron&preset=empty")
    page.click((1, 2))
    mine, first = page.settle().scene, page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.open().click((3, -3))
    assert page.settle().hook("points") == 45
    page.driver.switch_to.window(first)
    assert page.reload().scene == mine


@pytest.mark.parametrize("fault", ["gateway", "offline"])
def test_the_page_says_when_the_server_is_gone_and_recovers(page, fault):
    def set_broken(broken):
        page.network.broken = broken and fault == "gateway"
        page.cdp("Network.setBlockedURLs", urls=["*"] * (broken and fault == "offline"))

    page.open("lab=perceptron&preset=empty").cdp("Network.enable")
    set_broken(True)
    page.click((1, 1))
    page.wait("document.querySelector('#trouble').textContent.includes('points are kept')")
    page.press("class", 1)
    page.click((-2, -1))
    page.wait("document.querySelector('#plane').dataset.points === '2'")
    assert page.find("#plane").get_attribute("data-busy") == "true"
    set_broken(False)
    assert "Converged" in page.settle().text("#status")
    assert page.text("#trouble") == ""
    page.console_errors()


@pytest.mark.site_too
def test_a_wrong_address_is_explained(page):
    page.open("lab=perceptron&n=20001")
    assert "20,000" in page.notice()
    assert page.hook("points") == 44


def test_points_that_a_stray_drag_takes_out_of_view_are_offered_back(page):
    offer = page.open("lab=geometry&preset=blobs").find("[name=show-all]")
    assert not offer.is_displayed()
    page.drag((4.5, -4), (0.5, -4))
    lost = (places(page.settle())[:, 0] < page.scene.window[0]).sum()
    assert lost > 10 and offer.text == f"Show {lost} out of view"
    offer.click()
    assert page.settle().scene.window.holds(places(page)) and not offer.is_displayed()
