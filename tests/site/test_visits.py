"""What only a site has: the wait for Python, failures, its own lessons, and second visits."""

import shutil

import pytest
from openpyxl import Workbook

from playground import load, preset, render
from playground.__main__ import main
from playground._labs import FIRST_LAB
from playground._lessons.format import shipped_lesson
from playground._sources.addresses import opening
from tests.browser.files.test_files import choose
from tests.browser.page import Page
from tests.site import course
from tests.site.host import hosting

# On arriving, since what a page clears as it is left may not have reached the next one in time.
FORGET_THE_LAST_VISIT = "if (location.host) sessionStorage.clear()"
WATCH_WORKERS = """window.workers = [];
    window.Worker = class extends Worker {
      constructor(...given) { super(...given); workers.push(this); }
    };"""


def visit(page, query=""):
    """Until there is a picture, whether or not Python has started."""
    page.driver.get("about:blank")
    page.driver.get(f"{page.address}/?{query}")
    page.wait("document.querySelector('#plane')?.dataset.drawn > 0")
    return page


def assert_fits(page):
    assert page.settle().text("#status").strip() == render(page.scene).status


def wait_until_stored(page):
    page.wait("navigator.serviceWorker.controller?.state === 'activated'")


@pytest.mark.main_job
def test_pictures_come_before_python_and_points_placed_meanwhile_are_kept(page):
    page.cdp("Page.addScriptToEvaluateOnNewDocument", source=FORGET_THE_LAST_VISIT)
    page.network.held = ["wasm"]
    assert visit(page, "lab=fisher").scene == opening("fisher")
    steps = shipped_lesson("bishop")["steps"]
    plays = next(step["id"] for step in steps if step["play"])
    for query in (f"lesson=bishop&step={plays}", "lesson=week-3&step=2"):
        assert visit(page, query).text("#lesson h2")

    assert_fits(visit(page))
    assert "Downloading Python" in page.text("#waiting")
    page.click((4, 4), (-4, 4))
    page.wait(f"LD.byId('plane').dataset.points == {len(opening(FIRST_LAB).points) + 2}")
    page.network.released.set()
    assert_fits(page)
    assert page.text("#messages") == ""
    assert not any("extras" in name for name in page.requests())


def test_a_failed_download_and_a_dead_worker_are_explained_and_retried(page):
    page.cdp("Page.addScriptToEvaluateOnNewDocument", source=WATCH_WORKERS)
    page.network.missing = ["packages"]
    visit(page).click((4, 4))
    page.wait("LD.byId('trouble').textContent.includes('could not be downloaded')")
    page.network.missing = []
    assert_fits(page)
    assert page.text("#trouble") == "" and page.hook("points") == 45

    page.js("workers[0].terminate()")
    page.click((-4, 4))
    page.wait("LD.byId('trouble').textContent.startsWith('Python failed')")
    assert_fits(page)
    assert page.text("#trouble") == "" and page.hook("points") == 46
    page.console_errors()


def test_a_long_run_does_not_hold_up_a_drag(page):
    heavy = preset("xor", n=5000).replace(knobs={"limit": 1000})
    page.open("lab=fisher&preset=eight-points")
    page.js(
        """import("#edit/state/python.js")
          .then(({ python }) => python.render({ scene: JSON.parse(arguments[0]), detail: "run" }))
          .then((reply) => (window.run = reply.view.length));""",
        heavy.to_json(),
    )
    drawn = page.hook("drawn")
    page.drag((-3, -3), (-5, 2), release=False)
    assert page.wait(f"LD.byId('plane').dataset.drawn > {drawn + 1} && [window.run]") == [None]
    assert page.wait("window.run") > 300


def test_own_lessons_come_first_and_have_addresses(page):
    page.open("lesson=Week-3&step=2")
    assert page.scene.points.tolist() == course.SCENES[1].points.tolist()
    page.press("lesson-link")
    link = page.wait("document.querySelector('#step-link-text')?.value")
    assert link.lower() == f"{page.address}/?lesson=week-3&step=step-2"
    assert page.text(".shipped strong") == course.TITLE
    assert "week-3, bishop, dhs" in page.open("lesson=week-4").notice()


def test_a_second_visit_downloads_nothing_and_all_works_offline(page, download, tmp_path):
    wait_until_stored(page.open())
    page.network.sent.clear()
    assert_fits(page.open("lab=logistic&preset=xor"))
    assert page.network.sent == []

    page.network.shutdown()
    page.network.server_close()
    page.cdp("Network.clearBrowserCache")
    assert_fits(page.open("lab=gaussian&preset=rings"))
    book = Workbook()
    for row in (["length", "mass", "kind"], [1.5, 2, "é"], [3, 4, "v"]):
        book.active.append(row)
    book.save(tmp_path / "made.xlsx")
    choose(page, tmp_path / "book.xlsx", (tmp_path / "made.xlsx").read_bytes())
    assert page.scene == load(tmp_path / "made.xlsx").replace(lab="gaussian")
    page.press("dialog", "lessons")
    assert (
        b"Plotly"
        in download("week-3-script-b-lines-b.html", "lesson-export", "week-3").read_bytes()
    )
    page.console_errors()


def test_a_new_build_shows_at_the_next_visit_and_the_old_one_goes(dash_br, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    stored = """return (async () => {
        const [name, ...others] = await caches.keys();
        const kept = await (await caches.open(name)).keys();
        return others.length ? null : kept.map(({ url }) => url.split("/ld/")[1]).sort();
      })()"""
    with hosting(folder) as host:
        page = Page(dash_br.driver, host.address)
        wait_until_stored(page.open())
        main(["site", str(folder), course.write_lesson(tmp_path / "week-4.json", "Week 4")])
        host.sent.clear()
        assert page.open("lesson=week-4").text(".shipped strong") == "Week 4"
        files = (path for path in folder.glob("static/**/*") if path.is_file())
        built = sorted(path.relative_to(folder).as_posix() for path in files)
        page.until(lambda: page.js(stored) == built)
        assert [name for name in host.sent if "wasm" in name or "packages" in name] == []


def test_opened_as_a_file_the_page_says_what_it_needs(dash_br, site):
    dash_br.driver.get((site / "index.html").as_uri())
    Page(dash_br.driver, "").wait("document.body.textContent.includes('needs a web host')")
