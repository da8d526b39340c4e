"""The short cuts taken during a drag must not show."""

import base64
from io import BytesIO

import numpy as np
import pytest
from PIL import Image


def plane_and_formula(page):
    address = page.js("return document.querySelector('#plane .live-layer').toDataURL()")
    picture = Image.open(BytesIO(base64.b64decode(address.partition(",")[2])))
    return np.asarray(picture, dtype=int), page.text("#formula")


@pytest.mark.site_too
@pytest.mark.main_job
def test_the_last_picture_of_a_drag_is_that_of_a_fresh_page(page):
    page.open("lab=fisher&preset=slanted&n=200")
    _, before = plane_and_formula(page)
    start, end = page.scene.points[-1, :2], (3, -3)
    page.drag(start, end, release=False)
    page.wait("!LD.viewer.waiting()")
    page.js("return new Promise((done) => { LD.on('drawn', () => done()); LD.viewer.redraw(); })")
    # In a drag the words follow on a timer. A longer timer, set later, fires after it.
    page.js("return new Promise((done) => setTimeout(done, 250))")
    dragged, patched = plane_and_formula(page)
    page.pointer("up", page.pixels([end])[0])
    page.settle()

    fresh, rebuilt = plane_and_formula(page.reload())
    assert patched == rebuilt != before
    assert (np.abs(dragged - fresh).max(axis=2) > 40).mean() < 0.0005
