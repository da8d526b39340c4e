"""One browser, one server and one site for each process of a run, and a new tab for each test."""

from contextlib import suppress

import pytest
from dash.testing.browser import Browser
from selenium.common.exceptions import NoSuchWindowException

from tests.browser.chrome import chrome_options
from tests.browser.network import serving
from tests.browser.page import Page
from tests.site.host import hosting

# Loading the page is most of what a test costs. In one renderer that outlives the tabs, scripts
# stay compiled from one load to the next.
ONE_RENDERER = [
    "--renderer-process-limit=1",
    "--process-per-site",
    "--disable-site-isolation-trials",
    "--disable-back-forward-cache",
]


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("site_too"):
        on_a_site = [pytest.param("site", marks=pytest.mark.slow)]
        places = ["server", *on_a_site] if metafunc.config.getoption("--all") else ["server"]
        metafunc.parametrize("page", places, indirect=True)


@pytest.fixture(scope="session")
def browser():
    """What dash[testing] gives as `dash_br`, kept for the whole run."""
    options = chrome_options()
    for flag in ONE_RENDERER:
        options.add_argument(flag)
    with Browser("chrome", options=[options], percy_run=False) as started:
        yield started


@pytest.fixture(scope="session")
def shared_server():
    with serving() as network:
        yield network


@pytest.fixture(scope="session")
def shared_site(site):
    with hosting(site) as host:
        yield host


@pytest.fixture
def page(browser, request):
    """The served app, or a site on a plain file server."""
    network = request.getfixturevalue(f"shared_{getattr(request, 'param', 'server')}")
    yield from watched_in_a_new_tab(browser.driver, network)


def watched_in_a_new_tab(driver, network):
    network.reset()
    first = driver.window_handles[0]
    driver.switch_to.new_window("tab")
    # In a new tab the address bar has the focus, and the page would draw no focus ring.
    driver.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})
    origin = "/".join(network.address.split("/")[:3])
    clear = {"origin": origin, "storageTypes": "local_storage,indexeddb"}
    driver.execute_cdp_cmd("Storage.clearDataForOrigin", clear)
    driver.get_log("browser")
    try:
        yield from watched(driver, network)
    finally:
        for tab in set(driver.window_handles) - {first}:
            # The speaker's notes close by themselves when their page does.
            with suppress(NoSuchWindowException):
                driver.switch_to.window(tab)
                driver.close()
        driver.switch_to.window(first)


def watched(driver, network):
    """The page at 1366×768. A console error or an outside request fails the test."""
    page = Page(driver, network.address)
    page.network = network
    driver.set_script_timeout(page.patience)
    page.resize(1366, 768)
    page.keep_expired_notices()
    yield page
    assert page.console_errors() == []
    outside = [url for url in page.requests() if url.startswith("http")]
    assert [url for url in outside if not url.startswith(page.address)] == []


@pytest.fixture
def download(page, tmp_path):
    page.cdp("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))

    def press(name, *button):
        path = tmp_path / name
        path.unlink(missing_ok=True)
        page.press(*button)
        page.until(lambda: path.exists() and path.stat().st_size)
        return path

    return press
