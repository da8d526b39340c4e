"""A gesture does the one thing that the hand meant."""

import time

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys

from playground import render

PIXEL = 10 / 520
either_pointer = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])


@pytest.mark.main_job
def test_on_a_phone_one_finger_scrolls_and_two_move_the_view(page):
    page.resize(390, 844, touch=True)
    before = page.open("lab=perceptron&preset=blobs").scene
    (x, y), (_, above) = page.pixels([(4, -4), (4, 2)])
    page.pointer("down", (x, y), touch=True)
    for i in range(1, 11):
        page.pointer("move", (x, y + (above - y) * i / 10), touch=True)
    time.sleep(0.3)  # A finger that lifts while moving leaves the page gliding.
    page.pointer("up", (x, above), touch=True)
    page.wait("scrollY > 50")
    assert page.settle().scene == before

    page.until(lambda: page.js("const y = scrollY; scrollTo(0, 0); return y === 0"))
    # The first finger lands on a point, which must stay where it is.
    held = before.points[0, :2]
    [(x, y)] = page.pixels([held])
    page.fingers([(x, y)], *([(x, y), (x + gap, y)] for gap in range(40, 81, 10)))
    after = page.settle().scene
    assert np.array_equal(after.points, before.points)
    assert after.window.span == pytest.approx(before.window.span / 2, rel=0.02)
    assert page.pixels([held])[0] == pytest.approx((x, y), abs=1)
    page.fingers(*([(100 + step, 300), (200 + step, 300)] for step in range(0, 51, 10)))
    assert page.settle().pixels([held])[0] == pytest.approx((x + 50, y), abs=1)
    page.press("undo")
    assert page.settle().scene == after


@either_pointer
def test_an_axis_turns_by_its_shaft(page, touch):
    page.resize(1366, 768, touch=touch)
    before = page.open("lab=fisher&preset=eight-points").scene
    page.network.delay = 0.5
    axis = page.handle("axis")
    pivot, tip = np.array([axis["along"][0], axis["at"]])
    shaft = max(
        (pivot + share * (tip - pivot) for share in np.linspace(0.2, 0.8, 13)),
        key=lambda spot: np.hypot(*(before.points[:, :2] - spot).T).min(),
    )
    if not touch:
        page.hover(shaft)
        page.wait("getComputedStyle(LD.byId('plane')).cursor === 'grab'")
    page.drag(shaft, pivot + np.array([-2, 2]), touch=touch)
    after = page.settle().scene
    assert np.array_equal(after.points, before.points)
    assert render(after).numbers["angle"] == pytest.approx(135, abs=1)
    page.press("undo")
    assert page.settle().scene == before


@either_pointer
def test_a_point_wins_over_a_ring_which_is_then_held_by_its_rim(page, touch):
    page.resize(1366, 768, touch=touch)
    before = page.open("lab=perceptron&preset=and&step=0").scene
    page.drag((0, 0), (0.5, 0.4), touch=touch)
    after = page.settle().scene
    assert after.points[0, :2] == pytest.approx([0.5, 0.4], abs=0.02)
    assert after.knobs == before.knobs

    page.press("undo")
    rim = page.settle().find("[data-handle=start]").rect["width"] / 2
    (origin, _), (one, _) = page.pixels([(0, 0), (1, 0)])
    aside = rim / (one - origin)
    page.drag((aside, 0), (aside + 0.5, 0.4), touch=touch)
    assert np.array_equal(page.settle().scene.points, before.points)
    assert page.handle("start")["at"] == pytest.approx([0.5, 0.4], abs=0.02)


@either_pointer
def test_a_click_on_a_ring_adds_a_point_and_a_double_click_counts_once(page, touch):
    def double_click(point):
        [(x, y)] = page.pixels([point])
        now = time.time()
        for count in (1, 2):
            # The events bring their own times, which a busy machine cannot stretch.
            moment = {"timestamp": now + 0.1 * count}
            if touch:
                for kind, fingers in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
                    page.cdp("Input.dispatchTouchEvent", type=kind, touchPoints=fingers, **moment)
            else:
                mouse = {"x": x, "y": y, "button": "left", "clickCount": count}
                for kind in ("mousePressed", "mouseReleased"):
                    page.cdp("Input.dispatchMouseEvent", type=kind, **mouse, **moment)

    page.resize(1366, 768, touch=touch)
    page.open("lab=perceptron&preset=and&step=0").press("clear")
    page.settle().click((0, 0), (0, 1), (1, 0))
    page.keys("2")
    double_click((1, 1))
    drawn = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]
    assert page.settle().scene.points == pytest.approx(np.array(drawn), abs=0.01)

    page.keys("1")
    page.click((1, 1))
    assert len(page.settle().scene.points) == 5
    page.press("tool", "erase")
    double_click((1, 1))
    assert len(page.settle().scene.points) == 4

    probe = page.open("lab=geometry").handle("probe")["at"]
    page.click(probe)
    assert page.settle().scene.points[-1, :2] == pytest.approx(probe, abs=2 * PIXEL)


def test_a_swipe_across_the_plane_does_not_leave_the_page(page):
    page.resize(1366, 768, touch=True)
    before = page.open("lab=perceptron&preset=blobs").scene
    page.drag(before.window.at(0.1, 0.9), before.window.at(0.9, 0.9), touch=True)
    time.sleep(1)  # Back would begin once its arrow had glided in.
    assert page.settle().scene == before


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["place", "spray"])
def test_a_pinch_with_one_finger_off_the_plane_only_zooms(page, tool):
    page.resize(820, 1180, touch=True)
    page.open("preset=blobs").press("tool", tool)
    box = page.find("#plane").rect
    x, foot = box["x"] + box["width"] / 2, box["y"] + box["height"]
    for order in (1, -1):
        before = page.settle().scene
        moments = [[(x, foot + 4), (x, foot - gap)][::order] for gap in range(60, 125, 16)]
        page.fingers(moments[0][:1], *moments)
        after = page.settle().scene
        assert np.array_equal(after.points, before.points)
        assert after.window.span == pytest.approx(before.window.span / 2, rel=0.02)


def test_in_the_table_escape_abandons_a_cell_and_enter_on_the_class_adds(page):
    before = page.open("preset=and").scene
    page.press("dialog", "points")
    page.keys("3", Keys.TAB, "4", Keys.TAB, Keys.ENTER)
    points = [*before.points.tolist(), [3, 4, 0]]
    assert page.settle().scene.points.tolist() == points

    for selector in ("#points tbody input", "#class-names input"):
        box = page.find(selector)
        shown = box.get_property("value")
        box.send_keys("7", Keys.ESCAPE)
        assert box.get_property("value") == shown and box.is_displayed()
    page.keys(Keys.ESCAPE)
    after = page.settle().scene
    assert not page.find("#points").is_displayed()
    assert after.points.tolist() == points and after.classes == before.classes


def test_escape_takes_back_a_drag(page):
    before = page.open("preset=and").scene
    page.drag((1, 1), (0.5, 0.5), release=False)
    page.keys(Keys.ESCAPE)
    page.pointer("up", page.pixels([(0.5, 0.5)])[0])
    assert page.settle().scene == before


def test_a_transformed_point_cannot_be_dragged_and_the_page_says_why(page):
    before = page.open("lab=fisher&motion=whiten&step=12").scene
    page.drag((0, 0), (1, 1))
    assert page.settle().scene == before and "transformed" in page.notice()


def test_arrow_keys_stop_at_the_edge_with_the_handle_they_began_on(page):
    before = page.open("lab=geometry").scene
    page.js("document.querySelector('[data-handle=probe]').focus()")
    for _ in range(4):
        page.keys(Keys.RIGHT * 6, holding=Keys.SHIFT)
        page.settle()
    assert page.scene.knobs["weights"] == (-10, 3, 4)
    assert page.handle("probe")["at"][0] == pytest.approx(before.window[1], abs=0.2)


def test_a_double_click_deletes_one_point_and_the_dialog_can_undo_it(page):
    before = page.open("preset=and").scene
    page.press("dialog", "points")
    ActionChains(page.driver).double_click(page.find("#points tbody button")).perform()
    assert page.settle().scene.points.tolist() == before.points[1:].tolist()
    page.press("undo")
    assert page.settle().scene == before and page.find("#points").is_displayed()


@either_pointer
def test_a_quick_stroke_erases_all_that_it_passes(page, touch):
    page.resize(1366, 768, touch=touch)
    row = [[x, 1, 0] for x in range(-4, 5)]
    scene = page.open("preset=empty").scene.replace(points=[*row, [0, 3, 1]])
    page.open(fragment=scene.to_link()).press("tool", "erase")
    page.drag((-4.8, 1), (4.8, 1), steps=2, touch=touch)
    assert page.settle().scene.points.tolist() == [[0, 3, 1]]


def test_spray_stays_in_the_view(page):
    page.open("preset=empty").press("tool", "spray")
    page.drag((4.9, 4.9), (5.5, 4.9), steps=20)
    scene = page.settle().scene
    assert len(scene.points) >= 6 and all(map(scene.window.holds, scene.points[:, :2]))


def test_a_drag_on_the_empty_plane_moves_the_view_and_nothing_else(page):
    before = page.open("lab=geometry").scene
    numbers = render(before).numbers
    page.drag((-4, -4), (-3, -4))
    page.press("zoom", "in")
    after = page.settle().scene
    assert np.mean(after.window[:2]) == pytest.approx(np.mean(before.window[:2]) - 1, abs=3 * PIXEL)
    assert np.array_equal(after.points, before.points) and render(after).numbers == numbers
