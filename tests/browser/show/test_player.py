import pytest
from selenium.webdriver import Keys

FRAME = "Number(document.querySelector('#plane').dataset.frame)"


@pytest.mark.main_job
def test_and_takes_18_updates_and_plays_without_the_server(page):
    page.open("lab=perceptron&preset=and")
    assert "Converged after 18 updates, at the weights (−4, 3, 2)" in page.text("#status")
    page.network.posts.clear()
    page.press("speed")
    page.press("speed")
    page.find("#play").click()
    page.wait(f"{FRAME} < 18")
    assert "Converged" in page.text("#announcer")
    page.wait(f"{FRAME} === 18")
    assert page.settle().text("#play") == "Play"

    for keys, frame in [(Keys.HOME, 0), (Keys.RIGHT * 3, 3), (Keys.LEFT, 2), (Keys.PAGE_DOWN, 3)]:
        page.keys(keys)
        assert page.settle().hook("frame") == frame
    assert page.text("#caption") == "Update 3 of 18"
    page.keys(" ")
    page.wait(f"{FRAME} > 4")
    page.keys(" ")
    paused = page.settle().hook("frame")
    page.find("#scrub").send_keys(Keys.LEFT)
    assert page.settle().hook("frame") == paused - 1
    assert page.network.posts == []
    assert page.reload().hook("frame") == paused - 1


def test_motion_is_smooth_unless_reduced_motion_is_asked_for(page):
    def positions_between_frames():
        page.js("window.seen = []; LD.on('drawn', () => seen.push(LD.viewer.position))")
        page.find("#play").click()
        page.wait("seen.at(-1) === 2")
        return page.js("return seen.filter(position => position % 1).length")

    page.open("lab=perceptron")
    assert positions_between_frames() > 0
    reduced = [{"name": "prefers-reduced-motion", "value": "reduce"}]
    page.cdp("Emulation.setEmulatedMedia", features=reduced)
    page.open("lab=perceptron")
    assert positions_between_frames() == 0


@pytest.mark.site_too
@pytest.mark.main_job
def test_knobs_and_handles_change_the_run(page):
    page.open("lab=perceptron&preset=and")
    box = page.find('[data-knob="rate"] input.number')
    box.send_keys(Keys.CONTROL, "a")
    box.send_keys("0.5", Keys.ENTER)
    assert "(−2, 1.5, 1)" in page.settle().text("#status")
    page.drag((0, 0), (-0.5, 0))
    assert page.settle().scene.points[0].tolist() == [-0.5, 0, 0]
    assert not page.scene.knobs["start"]

    page.press("first")
    page.settle().js("document.querySelector('.handle').focus()")
    page.keys(Keys.RIGHT)
    assert page.settle().scene.knobs["start"][1] > 0
    assert "It began at the weights" in page.text("#status")
    page.press("clear")
    assert not page.settle().scene.knobs["start"]
    page.press("undo")
    assert page.settle().scene.knobs["start"][1] > 0


def test_the_update_comes_with_a_step_and_goes_with_an_edit(page):
    page.open("lab=perceptron")
    assert "old line" not in page.text("#plane")
    page.press("forward")
    assert "old line" in page.settle().text("#plane")
    page.click((-4, 0))
    assert "old line" not in page.settle().text("#plane")


def test_play_waits_for_the_run_and_gives_way_to_an_edit_quietly(page):
    page.open("lab=perceptron")
    page.network.delay = 0.3
    page.click((4, 4))
    page.settle().keys(Keys.HOME)
    assert page.settle().hook("frame") == 0
    page.click((-4, -4))
    page.settle().keys(" ")
    page.click((-4, -3))
    assert page.settle().text("#messages") == "" and page.text("#play") == "Play"
