"""A table of the user's own, which is too large for a request, a link or the tab's storage."""

import pytest

from playground import Scene
from tests.scene.tables import measurements
from tests.servers import free_port, playground

SCENE = measurements(200, 3500)


def open_table(page, tmp_path):
    path = tmp_path / "wide.json"
    path.write_text(SCENE.to_json())
    page.find("input[type=file]").send_keys(str(path))
    page.wait("LD.store.scene.table")
    page.settle()


def table_of(page):
    return page.js("return LD.store.scene.table?.digest")


def times_sent(page):
    return sum("table=whole" in address for address in page.requests())


def switch_to(page, lab):
    page.press("lab", lab)
    page.settle().wait(f"LD.viewer.view.lab === '{lab}'")


def test_a_table_outlasts_a_reload_a_switch_and_a_restart(page, tmp_path):
    port = free_port()
    page.address = f"http://127.0.0.1:{port}"
    with playground(port):
        open_table(page.open(), tmp_path)
        switch_to(page.reload(), "geometry")
        assert table_of(page) == SCENE.table.digest and times_sent(page) == 0
    with playground(port):
        switch_to(page, "fisher")
        switch_to(page, "geometry")
        assert table_of(page) == SCENE.table.digest and times_sent(page) == 1


@pytest.mark.site_too
def test_an_edit_sets_a_table_aside_and_undo_a_reload_and_a_file_keep_it(page, tmp_path, download):
    open_table(page.open(), tmp_path)
    page.click((4, 4))
    assert table_of(page.settle()) is None and "Undo brings them back" in page.notice()
    page.reload().press("undo")
    switch_to(page, "geometry")
    page.press("dialog", "share")
    page.wait("!document.querySelector('#share-too-large').hidden")
    saved = download("geometry-scene.json", "save-scene")
    assert Scene.from_json(saved.read_bytes()).table == SCENE.table


def test_a_browser_that_will_not_store_a_table_says_so_and_keeps_the_points(page, tmp_path):
    refusal = "IDBObjectStore.prototype.put = () => { throw new Error('full'); }"
    page.cdp("Page.addScriptToEvaluateOnNewDocument", source=refusal)
    open_table(page.open(), tmp_path)
    page.until(lambda: "a reload will lose it" in page.notice())
    assert "Open its file again" in page.reload().notice()
    assert table_of(page) is None and page.hook("points") == 200
