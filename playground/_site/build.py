"""Putting a site together."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from playground._engine.operations import OPERATIONS
from playground._lessons.format import OFFERED, SHIPPED, shipped_lesson
from playground._lessons.shapes import Lesson
from playground._limits import SceneError
from playground._site import packages
from playground._site.bundles import make_bundles
from playground._site.files import Files
from playground._site.folder import files_of_last_build, write_site
from playground._site.index import index_page
from playground._site.licences import licences
from playground._site.own_lessons import read_lessons
from playground._site.packages import Report
from playground._site.prepared import prepare
from playground._site.shapes import PackagedLesson, SiteConfig
from playground._web.parts import Site

_HERE = Path(__file__).parent
_LICENCES = "licences.txt"
_PREVIEW = "preview.py"


def build_site(out: Path, lesson_files: Sequence[str], report: Report) -> None:
    try:
        own_lessons = read_lessons(lesson_files)
        files_of_last_build(out)
        packages.program("node")
        write_site(out, site_files(own_lessons, report))
    except OSError as error:
        raise SceneError(f"Cannot write “{error.filename or out}”: {error.strerror}.") from None
    report(f'Wrote {out}. To try it, run: python "{out / _PREVIEW}"')
    for name, lesson in own_lessons.items():
        report(f"  ?lesson={name} opens “{lesson['title']}”")


def site_files(
    own_lessons: Mapping[str, Lesson], report: Report, package: Sequence[PackagedLesson] = ()
) -> dict[str, bytes]:
    """With the lessons of a `package`, it is for a course system, and has no service worker."""
    wanted = [packages.PYODIDE, *packages.WHEELS]
    archives = {package: packages.fetched(package, report) for package in wanted}
    files = Files()
    bundles = make_bundles(archives, report)
    downloads = {name: files.add_download(name, content) for name, content in bundles.items()}
    extras = downloads.pop("extras")
    report("Drawing the opening pictures")
    lessons = {**own_lessons, **{name: shipped_lesson(name) for name in SHIPPED}}
    config = SiteConfig(
        worker=files.add("worker", "js", (_HERE / "workers/python.js").read_bytes()),
        runtime=downloads,
        extras=extras,
        slow=[path for path, operation in OPERATIONS.items() if operation.slow],
        lessons=[*own_lessons, *OFFERED],
        package=package,
        prepared=prepare(files, lessons),
    )
    index = index_page(files, config, Site(own_lessons, _LICENCES)).encode()
    beside = {_LICENCES: licences(archives).encode("utf-8-sig")}
    if not package:
        beside[_PREVIEW] = (_HERE / _PREVIEW).read_bytes()
        beside[".nojekyll"] = b""
        beside["service-worker.js"] = _service_worker(files, files.add("index", "html", index))
    return files.contents | beside | {"index.html": index}


def _service_worker(files: Files, index: str) -> bytes:
    build = {"index": index, "files": sorted(files.contents)}
    script = (_HERE / "workers/offline.js").read_text("utf-8")
    return f"const BUILD = {json.dumps(build)};\n{script}".encode()
