"""Links, downloads, and the exported page."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

from playground import load, preset, render
from playground._export import EXPORTS, Slide
from playground._export import page as exported_page
from playground._labs import LABS
from playground._render.staging import Staging
from playground._sources.addresses import opening
from tests.browser.page import Page
from tests.export.scenes import AXES, CLASSES, oddly_named
from tests.site.host import Host

SVG = "{http://www.w3.org/2000/svg}"
IN_SPACE = preset("rings", lab="lifting").replace(knobs={"map": "bowl", "learner": "logistic"})


def share(page):
    page.press("dialog", "share")
    page.wait("LD.byId('share-link').value || !LD.byId('share-too-large').hidden")
    return page.find("#share-link").get_attribute("value")


@pytest.mark.site_too
@pytest.mark.main_job
def test_a_link_and_a_file_restore_what_was_seen(page, download):
    page.open("preset=xor&rate=0.5").click((4, 0))
    page.press("zoom", "in")
    page.settle().press("back")
    page.wait("LD.store.scene.step >= 0")
    scene, status = page.settle().scene, page.text("#status")
    link = share(page)
    assert page.find("#share-loopback").is_displayed()
    page.press("copy", "share-link")
    assert page.text("#share-message") == "Copied."
    assert load(download("perceptron-scene.json", "save-scene")) == scene
    for kind, export in EXPORTS.items():
        saved = download(f"perceptron-{kind}", "export", kind)
        written = export.write(scene)
        files = saved.read_bytes(), written.encode() if isinstance(written, str) else written
        if isinstance(page.network, Host):  # whose NumPy rounds the last digit in its own way
            files = [re.sub(rb"-?\d+\.\d+(e-\d+)?", b"", f) for f in files]
        assert files[0] == files[1]
    assert "base64,d09GM" in download("perceptron-plane.svg", "picture", "svg").read_text()  # wOF2
    embedded = page.find("#share-embed").get_attribute("value").split('"')[1]
    page.press("dialog", "room")
    assert page.find("#room img").size["width"] > 500

    for address, header in ((link, True), (embedded, False)):
        page.open("preset=empty").driver.get("about:blank")
        page.driver.get(address)
        assert (page.settle().scene, page.text("#status")) == (scene, status)
        assert page.find("#top").is_displayed() == header
    page.open(fragment=link[link.index("#") : -20])
    assert "damaged" in page.notice()


def test_pictures_are_complete(page, download):
    page.open(fragment=oddly_named("perceptron").replace(step=1).to_link())
    share(page)
    drawing = ElementTree.parse(download("perceptron-plane.svg", "picture", "svg"))
    texts = {"".join(text.itertext()) for text in drawing.iter(f"{SVG}text")}
    assert {*CLASSES, AXES[0]} <= texts

    # So many points are on the live layer only, and never in Plotly's picture on the page.
    page.open("preset=blobs&n=3000&step=2")
    share(page)
    drawing = ElementTree.parse(download("perceptron-plane.svg", "picture", "svg"))
    assert sum("customdata" in path.get("class", "") for path in drawing.iter(f"{SVG}path")) == 3000
    pixels = np.asarray(Image.open(download("perceptron-plane.png", "picture", "png")))
    assert len(pixels) >= 3 * 520
    for colour in ((0, 114, 178), (230, 159, 0)):
        assert (pixels[..., :3] == colour).all(axis=2).mean() > 0.01

    page.open(fragment=IN_SPACE.to_link())
    share(page)
    Select(page.find("#share-figure select")).select_by_value("side")
    picture = Image.open(download("lifting-side.png", "picture", "png"))
    assert np.ptp(np.asarray(picture)[..., :3], axis=2).max() > 100

    page.open("preset=blobs&n=6000")
    assert share(page) == "" and page.find("#share-too-large").is_displayed()


def test_the_exported_page_plays_every_lab_without_a_network(dash_br, tmp_path):
    def visit(markup):
        (tmp_path / "page.html").write_text(markup, "utf-8")
        page.driver.get((tmp_path / "page.html").as_uri())

    page = Page(dash_br.driver, "")
    page.resize(1366, 768)
    page.cdp("Network.enable")
    offline = {"offline": True, "latency": 0, "downloadThroughput": 0, "uploadThroughput": 0}
    page.cdp("Network.emulateNetworkConditions", **offline)
    scenes = [oddly_named("perceptron"), *map(opening, LABS), IN_SPACE]
    staging = Staging(words={"title": CLASSES[0], "text": AXES[0]}, markup=False)
    visit(exported_page(CLASSES[0], [Slide(s, staging=staging) for s in scenes]).decode())
    page.settle()
    assert page.driver.title == page.text("#slide-heading") == CLASSES[0]
    page.press("first")
    page.wait("LD.byId('plane').dataset.frame === '0'")
    page.press("play")
    for scene in scenes:
        page.settle()
        without_requests = re.sub(r" Drag [^.]*\.", "", render(scene).status)
        assert page.text("#status").strip() == without_requests
        assert page.hook("points") == len(scene.points)
        page.keys(Keys.PAGE_DOWN)
    assert page.find("#side .gl-container canvas").is_displayed()
    page.press("turn", -1)
    assert page.text("#slide-count") == f"{len(scenes) - 1} of {len(scenes)}"
    assert page.js("return window.ran") is None
    assert [url for url in page.requests() if not url.startswith("data:")] == []

    visit("<meta charset=utf-8>" + render(preset("and"))._repr_html_())
    page.driver.switch_to.frame(0)
    assert page.settle().hook("points") == 4 and not page.find("#slides").is_displayed()
    assert page.console_errors() == []
