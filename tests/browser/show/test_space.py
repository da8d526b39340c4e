"""The 3-D view beside the plane: its camera, its hover, and life without WebGL."""

import numpy as np
import pytest
from selenium.webdriver import Keys

PLOT = "document.querySelector('#side .plotly-layer')"
# The WebGL scene itself: the layout only says what was last asked for.
SPACE = f"{PLOT}._fullLayout.scene._scene"
MARKED = f"{PLOT}.data.filter(t => t.name === 'hovered').flatMap(t => [...t.x, ...t.y, ...t.z])"
PIXEL_IN_SPACE = f"""
    const {{ glplot, dataScale }} = {SPACE};
    const times = (m, v) => v.map((_, i) => v.reduce((sum, x, j) => sum + m[4 * j + i] * x, 0));
    const {{ model, view, projection }} = glplot.cameraParams;
    const point = [...arguments[0].map((x, i) => x * dataScale[i]), 1];
    const [x, y, , w] = times(projection, times(view, times(model, point)));
    const box = glplot.canvas.getBoundingClientRect();
    return [box.x + box.width * (1 + x / w) / 2, box.y + box.height * (1 - y / w) / 2];
"""
NO_WEBGL = """
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
        return kind.includes("webgl") ? null : getContext.call(this, kind, ...options);
    };
"""


def eye(page):
    return page.settle().js(f"const {{ x, y, z }} = {SPACE}.getCamera().eye; return [x, y, z]")


def hover(page, pixel):
    page.cdp("Input.dispatchMouseEvent", type="mouseMoved", x=pixel[0], y=pixel[1])


def centre(page, selector):
    box = page.find(selector).rect
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.site_too
def test_hover_marks_both_views_and_only_the_user_moves_the_camera(page):
    page.open("lab=lifting")
    anchors = page.js(f"return {PLOT}.layout.scene.annotations.map(a => [a.text, a.yanchor])")
    assert dict(anchors).items() >= {("0", "top"), ("a", "bottom")}  # clear of the arrow between
    places = sorted(point[0] for point in page.scene.points)
    left, right = places[0], places[-1]
    hover(page, page.pixels([(right, 0)])[0])
    page.until(lambda: page.js(f"return {MARKED}") == pytest.approx([1, right, right**2]))

    def ringed_from_the_space():
        hover(page, page.js(PIXEL_IN_SPACE, [1, left, left**2]))
        return page.js(f"return {MARKED}") == pytest.approx([1, left, left**2])

    page.until(ringed_from_the_space)
    assert centre(page, "#plane .hover-ring") == pytest.approx(page.pixels([(left, 0)])[0], abs=2)

    opening = eye(page)
    x, y = centre(page, "#side")
    for phase, across in [("down", 0), ("move", 30), ("move", 60), ("up", 60)]:
        page.pointer(phase, (x + across, y - 200))
    page.wait("LD.store.scene.camera")
    turned = eye(page)
    assert turned != pytest.approx(opening, abs=0.1)

    page.click((0.9 * left, 0.5))
    assert page.settle().hook("points") == len(places) + 1
    assert eye(page) == pytest.approx(turned, abs=0.02)
    page.find('[data-knob="parabola_weights"] input').send_keys(Keys.END, ".5", Keys.ENTER)
    assert page.settle().scene.knobs["parabola_weights"][0] == -1.5
    assert eye(page) == pytest.approx(turned, abs=0.02)
    last = page.hook("frame")
    page.press("speed")
    page.find("#play").click()
    page.wait(f"LD.viewer.step < {last}")
    page.wait(f"LD.viewer.step === {last}")
    assert eye(page) == pytest.approx(turned, abs=0.02)

    page.find('[data-knob="above"] button').click()
    page.until(lambda: eye(page)[2] > 5 * max(map(abs, eye(page)[:2])))


def test_without_webgl_the_lab_says_so_and_the_input_space_works(page):
    page.cdp("Page.addScriptToEvaluateOnNewDocument", source=NO_WEBGL)
    page.open("lab=lifting")
    assert "needs WebGL" in page.find("#side .excuse").text
    assert "Every point is on its own side" in page.text("#status")
    before = page.hook("points")
    page.click((1.4, 0.5))
    assert page.settle().hook("points") == before + 1
    assert "Every point" not in page.text("#status")


def turn(page, figure, pixels, *, touch=False):
    x, y = centre(page, figure)
    for phase, share in [("down", 0), ("move", 0.1), ("move", 0.5), ("move", 1), ("up", 1)]:
        page.pointer(phase, (x + share * pixels, y), touch=touch)


def kept_eye(page):
    """The scene's, which the view on screen must agree with."""
    stored = page.settle().js("return LD.store.scene.camera.eye")
    assert eye(page) == pytest.approx([stored[axis] for axis in "xyz"], abs=0.02)
    return eye(page)


def test_the_camera_is_kept_however_it_was_turned(page):
    page.resize(1366, 768, touch=True)
    seen = [eye(page.open("lab=lifting"))]

    def has_turned():
        seen.append(kept_eye(page))
        return seen[-1] != pytest.approx(seen[-2], abs=0.1)

    turn(page, "#side", 80, touch=True)
    assert has_turned()
    turn(page, "#side", -420)  # and out of the box
    assert has_turned()
    page.press("speed")
    page.find("#play").click()
    page.wait("LD.viewer.gliding")
    turn(page, "#side", 80)
    page.wait("!LD.viewer.gliding")
    assert has_turned()

    page.click((1.4, 0.5))
    x, y = centre(page.settle(), "#side")
    for _ in range(3):
        page.cdp("Input.dispatchMouseEvent", type="mouseWheel", x=x, y=y, deltaX=0, deltaY=100)
    farther = [np.exp(0.3) * part for part in seen[-1]]
    page.until(lambda: eye(page) == pytest.approx(farther, abs=0.1))
    assert has_turned()
    page.press("undo")
    assert not has_turned()
    for lab in ("geometry", "lifting"):
        page.settle().press("lab", lab)
    assert not has_turned()
