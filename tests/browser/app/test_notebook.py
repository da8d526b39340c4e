"""`playground.show`, inside real JupyterLab and in a tab of its own."""

import json
import secrets

import pytest
from selenium.webdriver.common.by import By

import playground
from tests.browser.page import Page
from tests.servers import ROOT, free_port, process

SHOW = """
import playground

def nearest_mean(X, y):
    first, second = X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)
    return SIGN * (second - first), SIGN * (first - second) @ (first + second) / 2

live = playground.show(learner=nearest_mean)
"""
READ = """
import json, time
while (live.X[0] == playground.preset("blobs").points[0, :2]).all():
    time.sleep(0.05)
print(json.dumps({"X": live.X.tolist(), "y": live.y.tolist()}))
"""
CELLS = ["SIGN = 1", SHOW, READ, "SIGN = -1"]
# Jupyter would otherwise ask outside hosts for news, updates and extensions.
SETTINGS = {
    "LabApp": {
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
        "expose_app_in_browser": True,
    },
    "ServerApp": {
        "ip": "127.0.0.1",
        "port_retries": 0,
        "allow_root": True,
        "terminals_enabled": False,
        "log_level": "ERROR",
        "tornado_settings": {"page_config_data": {"buildCheck": False, "buildAvailable": False}},
        "jpserver_extensions": {"jupyter_lsp": False},
    },
}
NO_NEWS = {"fetchNews": "false", "checkForUpdates": False}


def write(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document))


@pytest.fixture
def jupyter(browser, tmp_path):
    """JupyterLab in a new tab, on a notebook of CELLS, with its kernel ready."""
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [blank | {"id": f"c{i}", "source": code.strip()} for i, code in enumerate(CELLS)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": kernel, "cells": cells}
    write(tmp_path / "work/lab.ipynb", notebook)
    config = tmp_path / "config"
    write(config / "settings.json", SETTINGS)
    notices = "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    write(config / notices, NO_NEWS)
    port, token = free_port(), secrets.token_hex()
    environment = {
        "JUPYTER_CONFIG_DIR": str(config),
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime"),
        "IPYTHONDIR": str(tmp_path / "ipython"),
        "JUPYTER_TOKEN": token,
        "PYTHONPATH": str(ROOT),
    }
    arguments = ["-m", "jupyterlab", "--no-browser", f"--port={port}"]
    arguments.append(f"--config={config / 'settings.json'}")
    driver, first = browser.driver, browser.driver.current_window_handle
    with process(arguments, port, cwd=tmp_path / "work", **environment):
        driver.switch_to.new_window("tab")
        try:
            lab = Page(driver, f"http://127.0.0.1:{port}")
            lab.resize(1400, 1300)
            # Jupyter's current notebook is the one with the focus, which a new tab lacks.
            lab.cdp("Emulation.setFocusEmulationEnabled", enabled=True)
            driver.get(f"{lab.address}/lab/tree/lab.ipynb?token={token}")
            session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
            lab.wait(f"{session}?.kernel?.connectionStatus === 'connected'")
            yield lab
        finally:
            driver.close()
            driver.switch_to.window(first)


def run_cell(lab, index):
    lab.js(
        "jupyterapp.shell.currentWidget.content.activeCellIndex = arguments[0];"
        "return jupyterapp.commands.execute('notebook:run-cell')",
        index,
    )


def enter_the_frame(lab):
    """Returns the frame's box in the window."""
    lab.wait("document.querySelector('.jp-OutputArea iframe')")
    [frame] = lab.driver.find_elements(By.CSS_SELECTOR, ".jp-OutputArea iframe")
    lab.js("arguments[0].scrollIntoView({ block: 'center' })", frame)
    box = lab.js("return arguments[0].getBoundingClientRect().toJSON()", frame)
    lab.driver.switch_to.frame(frame)
    lab.settle()
    return box


def outside_requests(lab):
    addresses = [url for url in lab.requests() if url.startswith("http")]
    return [url for url in addresses if not url.startswith("http://127.0.0.1:")]


def test_a_point_dragged_inside_jupyterlab_is_read_back_in_python(jupyter):
    lab, blobs = jupyter, playground.preset("blobs")
    run_cell(lab, 0)
    run_cell(lab, 1)
    box = enter_the_frame(lab)
    address = lab.js("return location.href")
    assert "Your code gets all 44 points right." in lab.text("#status")

    goal = (3.5, 4.0)  # deep among the other class
    start, end = [(box["x"] + x, box["y"] + y) for x, y in lab.pixels([blobs.points[0, :2], goal])]
    lab.pointer("down", start)
    lab.pointer("move", ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
    lab.pointer("move", end)
    lab.wait("document.querySelector('#status').textContent.includes('1 of 44 points wrong')")
    lab.pointer("up", end)
    lab.settle()
    assert outside_requests(lab) == []

    lab.driver.switch_to.default_content()
    run_cell(lab, 2)
    printed = "jupyterapp.shell.currentWidget.model.cells.get(2).outputs.toJSON()[0]?.text"
    read = json.loads(lab.wait(printed))
    assert read["X"][0] == pytest.approx(goal, abs=0.1)
    assert read["X"][1:] == blobs.points[1:, :2].tolist()
    assert read["y"] == blobs.points[:, 2].tolist()

    run_cell(lab, 3)
    run_cell(lab, 1)
    assert outside_requests(lab) == []
    enter_the_frame(lab)
    assert lab.js("return location.href") == address
    assert "Your code gets 43 of 44 points wrong." in lab.text("#status")


def test_a_tab_that_is_reloaded_shows_the_scene_of_the_latest_call(page):
    live = playground.show(playground.preset("and"))
    try:
        page.address = live.url.rstrip("/")
        page.open().click((0.5, 0.5))
        page.until(lambda: len(live.X) == 5)
        assert len(page.reload().scene.points) == 5
        playground.show(playground.preset("moons"))
        assert len(page.reload().scene.points) == 80
    finally:
        page.driver.get("about:blank")
        live.close()
