"""A set, or the whole course, as one SCORM 1.2 package: a site, and a manifest that names it."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.etree import ElementTree

from playground._lessons.format import CHAPTERS, SHIPPED, shipped_lesson
from playground._lessons.identity import digest, tasks_of
from playground._lessons.shapes import Lesson
from playground._limits import SceneError
from playground._site import packages
from playground._site.build import site_files
from playground._site.own_lessons import read_lessons
from playground._site.packages import Report
from playground._site.shapes import PackagedLesson

MOST_BYTES = 25_000_000
COURSE = "course"
_COURSE_TITLE = "Linear Discriminants"
_PACKAGING = "http://www.imsproject.org/xsd/imscp_rootv1p1p2"
_ADL = "http://www.adlnet.org/xsd/adlcp_rootv1p2"
_LONGEST_TITLE = 200


def build_package(wanted: str, out: Path, report: Report) -> None:
    """`wanted` is a lesson's file, a shipped lesson's name, or COURSE."""
    if out.suffix.lower() != ".zip":
        raise SceneError(f"A package is a zip file, so “{out}” should end in .zip.")
    if not out.parent.is_dir():
        raise SceneError(f"Cannot write “{out}”: its folder does not exist.")
    lessons = _lessons(wanted)
    own_lessons = {name: lesson for name, lesson in lessons.items() if name not in SHIPPED}
    packaged: list[PackagedLesson] = [
        {"name": name, "title": lesson["title"], "tasks": len(tasks_of(lesson))}
        for name, lesson in lessons.items()
    ]
    title = _COURSE_TITLE if wanted == COURSE else packaged[0]["title"]
    try:
        packages.program("node")
        files = site_files(own_lessons, report, packaged)
        archive = _zipped({"imsmanifest.xml": manifest(title, files), **files})
        if len(archive) > MOST_BYTES:
            raise SceneError(
                f"The package would be {len(archive) / 1e6:.0f} MB, past the limit of "
                f"{MOST_BYTES / 1e6:.0f}. Use scenes with fewer points, or split the lesson."
            )
        out.write_bytes(archive)
    except OSError as error:
        raise SceneError(f"Cannot write “{error.filename or out}”: {error.strerror}.") from None
    report(f"Wrote {out}, {len(archive) / 1e6:.1f} MB. Add it to your course as SCORM 1.2.")


def _lessons(wanted: str) -> Mapping[str, Lesson]:
    if wanted == COURSE:
        return {name: shipped_lesson(name) for name in CHAPTERS}
    if wanted in SHIPPED:
        return {wanted: shipped_lesson(wanted)}
    if not Path(wanted).expanduser().exists():
        names = ", ".join([COURSE, *SHIPPED])
        raise SceneError(f"“{wanted}” is no file, and is not one of {names}.")
    return read_lessons([wanted])


def manifest(title: str, files: Iterable[str]) -> bytes:
    add = ElementTree.SubElement
    # XML cannot hold control characters at all.
    title = "".join(letter if letter.isprintable() else " " for letter in title[:_LONGEST_TITLE])
    root = ElementTree.Element(
        "manifest",
        {"identifier": f"ld-{digest(title)}", "xmlns": _PACKAGING, "xmlns:adlcp": _ADL},
    )
    metadata = add(root, "metadata")
    add(metadata, "schema").text = "ADL SCORM"
    add(metadata, "schemaversion").text = "1.2"
    organizations = add(root, "organizations", default="outline")
    organization = add(organizations, "organization", identifier="outline")
    add(organization, "title").text = title
    # A course system keeps work by the item's identifier, so a mended package must keep it.
    item = add(organization, "item", identifier="lesson", identifierref="site")
    add(item, "title").text = title
    resource = add(
        add(root, "resources"),
        "resource",
        {
            "identifier": "site",
            "type": "webcontent",
            "adlcp:scormtype": "sco",
            "href": "index.html",
        },
    )
    for name in files:
        add(resource, "file", href=name)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True))


def _zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
