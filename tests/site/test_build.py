"""The command: what it writes, what it leaves alone, and what it says."""

import gzip
import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest

from playground.__main__ import main
from playground._limits import SceneError
from playground._site import packages
from playground._site.bundles import compile_under_pyodide, unpack_runtime
from playground._site.folder import write_site
from tests.site.course import write_lesson

# Of the answers a visit needs two or three, which have the last megabyte of the 14.
ON_DEMAND = re.compile("extras|answer|licences")


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["site", *map(str, arguments)])
    return str(stop.value)


def test_the_site_is_small_and_names_no_place_of_its_making(site):
    files = tree(site)
    needed = [content for name, content in files.items() if not ON_DEMAND.search(name)]
    assert sum(len(gzip.compress(content, 6)) for content in needed) < 13e6
    for name, content in files.items():
        unpacked = gzip.decompress(content) if name.endswith(".bin") else content
        assert str(site.parent).encode() not in unpacked, name


def test_every_bundled_package_has_its_licence(site):
    text = (site / "licences.txt").read_text("utf-8")
    for package in (packages.PYODIDE, *packages.WHEELS):
        assert f"\n{package}" in text
    for words in ("Mozilla Public", "PYTHON SOFTWARE FOUNDATION", "Open Font", "Bootstrap"):
        assert words in text
    assert "\nplotly " in text


def test_a_site_holds_nothing_of_dash(site):
    files = tree(site)
    scripts = {name.split("-")[0] for name in files if name.endswith(".js")}
    assert scripts == {"service", "static/page", "static/plotly", "static/worker"}
    for name, content in files.items():
        if name.endswith((".js", ".html")):
            assert not re.search(rb"dash_clientside|_dash-|react-entry", content), name
    assert not re.search(rb"\ndash[ -]|React DOM", files["licences.txt"])


def test_the_preview_sends_scripts_as_scripts_whatever_the_system_says(site):
    # As the registry of some Windows computers has it.
    misled = (
        "import mimetypes, runpy, sys; mimetypes.add_type('text/plain', '.js'); "
        "runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    )
    command = [sys.executable, "-c", misled, site / "preview.py"]
    with subprocess.Popen([*command, "0"], stdout=subprocess.PIPE, text=True) as preview:
        try:
            address = re.search(r"http://127.0.0.1:(\d+)/", preview.stdout.readline())
            with urlopen(f"{address[0]}service-worker.js") as response:
                assert response.headers["Content-Type"] == "text/javascript"
                assert response.read() == (site / "service-worker.js").read_bytes()
            second = subprocess.run([*command, address[1]], capture_output=True, timeout=60)
            assert b"Name another PORT" in second.stderr
        finally:
            preview.terminate()


def test_pyodide_starts_from_a_folder_of_any_name(tmp_path):
    folder = tmp_path / "Ada (work) [2] #1 100%"
    compiling = folder / "bundles/engine/playground/_site/compiling.py"
    compiling.parent.mkdir(parents=True)
    compiling.write_text(
        "import sys\ndef compile_bundles(bundles): (bundles / 'ran').write_text(sys.platform)"
    )
    unpack_runtime(packages.fetched(packages.PYODIDE, print), folder / "pyodide")
    compile_under_pyodide(folder / "pyodide", folder / "bundles")
    assert (folder / "bundles/ran").read_text() == "emscripten"


def test_a_folder_of_other_files_is_left_as_it_is(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "did not write" in refusal(tmp_path)
    assert "is a file" in refusal(tmp_path / "index.html")
    assert tree(tmp_path) == {"index.html": b"mine"}


def test_a_new_build_replaces_its_own_files_and_no_others(tmp_path):
    out = tmp_path / "out"
    write_site(out, {"static/old/a.js": b"a", "static/same.js": b"s", "index.html": b"1"})
    (out / "CNAME").write_text("mine")
    (tmp_path / "beside.txt").write_text("mine")
    with (out / "site-files.txt").open("a") as listing:
        listing.write("../beside.txt\n")
    write_site(out, {"static/same.js": b"s", "index.html": b"2"})
    assert tree(out).keys() == {"CNAME", "index.html", "site-files.txt", "static/same.js"}
    assert (out / "index.html").read_text() == "2" and (tmp_path / "beside.txt").exists()
    assert not (out / "static/old").exists()
    with pytest.raises(SceneError, match="CNAME"):
        write_site(out, {"CNAME": b"theirs"})
    assert (out / "CNAME").read_text() == "mine"


def test_a_bad_lesson_is_named_before_anything_is_written(tmp_path):
    out, damaged = tmp_path / "out", tmp_path / "damaged.json"
    damaged.write_text('{"version": 1, "steps": [{}]}')
    assert "damaged.json”. Step 1" in refusal(out, damaged)
    assert "absent.json" in refusal(out, tmp_path / "absent.json")
    assert "?lesson=bishop" in refusal(out, write_lesson(tmp_path / "Bishop.json"))
    twins = [write_lesson(tmp_path / name) for name in ("a b.json", "A-B.json")]
    assert "?lesson=a-b" in refusal(out, *twins)
    assert not out.exists()


def test_a_missing_program_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs node" in refusal(tmp_path / "out")


def test_a_package_is_cached_and_checked_against_its_hash(site, tmp_path, monkeypatch):
    wanted, said = packages.WHEELS[0], []
    real = packages.fetched(wanted, said.append)
    assert said == []

    monkeypatch.setattr(packages, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(packages, "run", lambda _, folder, __: (folder / "a").write_text("other"))
    with pytest.raises(SceneError, match="hash"):
        packages.fetched(wanted, said.append)
    assert list(tmp_path.iterdir()) == []

    (tmp_path / real.name).write_text("damaged")
    monkeypatch.setattr(packages, "run", lambda _, folder, __: shutil.copy(real, folder))
    assert packages.fetched(wanted, said.append).read_bytes() == real.read_bytes()
