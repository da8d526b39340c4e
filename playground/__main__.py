"""The command line."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from playground._limits import SceneError

if TYPE_CHECKING:
    from playground._lessons.shapes import Lesson
    from playground._scene import Scene

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if words[:1] == ["export"]:
            _export(words[1:])
        elif words[:1] == ["site"]:
            _site(words[1:])
        elif words[:1] == ["grade"]:
            _grade(words[1:])
        elif words[:1] == ["scorm"]:
            _scorm(words[1:])
        elif words[:1] == ["notebooks"]:
            _notebooks(words[1:])
        else:
            _serve(words)
    except SceneError as error:
        raise SystemExit(str(error)) from None


def _serve(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "ld-playground",
        description="Serve the playground.",
        epilog="ld-playground site OUT writes the whole playground for a static host. "
        "ld-playground notebooks FOLDER writes the programming lab's notebooks. "
        "ld-playground export SCENE OUT.html writes one page that plays a scene or a lesson. "
        "ld-playground scorm LESSON OUT.zip writes a package for a course system. "
        "ld-playground grade FOLDER OUT.csv marks hand-ins.",
    )
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a scene, a lesson or a table to open"
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves a whole room")
    parser.add_argument("--port", type=_port, default=8050)
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    _add_columns(parser)
    options = parser.parse_args(arguments)
    first = None if options.file is None else _open(options)

    from playground._web.app import app_opening_on
    from playground._web.pool import Pool
    from playground._web.serving import serve

    pool = Pool()
    app = app_opening_on(first, pool.answer)
    serve(app, pool, options.host, options.port, open_browser=not options.no_browser)


def _export(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "ld-playground export", description="Write one HTML file that needs no server or network."
    )
    parser.add_argument("file", metavar="SCENE", help="a scene, a lesson or a table")
    parser.add_argument("out", metavar="OUT.html", type=Path)
    _add_columns(parser)
    options = parser.parse_args(arguments)
    opened = _open(options)

    from playground._export import scene_page
    from playground._export.lesson import lesson_page

    try:
        if options.out.exists() and options.out.samefile(Path(options.file).expanduser()):
            raise SceneError(f"Writing “{options.out}” would erase its points. Name another file.")
        page = lesson_page(opened) if isinstance(opened, dict) else scene_page(opened)
        options.out.write_bytes(page)
    except OSError as error:
        raise SceneError(f"Cannot write “{options.out}”: {error.strerror}.") from None


def _site(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "ld-playground site",
        description="Write the playground as a folder that any static host can serve.",
        epilog="It needs pip and Node.js, and downloads about 13 MB the first time.",
    )
    parser.add_argument("out", metavar="OUT", type=Path, help="a new folder, or an earlier site")
    parser.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="your own: week-3.json gets ?lesson=week-3"
    )
    options = parser.parse_args(arguments)

    from playground._site.build import build_site

    build_site(options.out.expanduser(), options.lessons, _say)


def _scorm(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "ld-playground scorm",
        description="Write a SCORM 1.2 package, whose scores go to Moodle, Canvas and the like.",
        epilog="It needs pip and Node.js, and downloads about 13 MB the first time.",
    )
    parser.add_argument("lesson", metavar="LESSON", help="a file, a shipped name, or course")
    parser.add_argument("out", metavar="OUT.zip", type=Path)
    options = parser.parse_args(arguments)

    from playground._site.scorm import build_package

    build_package(options.lesson, options.out.expanduser(), _say)


def _grade(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "ld-playground grade", description="Mark a class's hand-ins again, from their answers."
    )
    parser.add_argument("source", metavar="FOLDER", type=Path, help="or a zip of hand-ins")
    parser.add_argument("out", metavar="OUT.csv", type=Path)
    parser.add_argument("--lesson", metavar="FILE", help="the set, if it is one of your own")
    group = parser.add_argument_group("for a gradebook")
    group.add_argument(
        "--roster", metavar="FILE", help="its CSV export; OUT.csv is then that, with the totals"
    )
    group.add_argument("--column", metavar="NAME", help="the roster's column for the totals")
    group.add_argument("--out-of", metavar="N", type=_full_marks, help="scale the totals to this")
    options = parser.parse_args(arguments)
    if not options.roster and (options.column or options.out_of):
        parser.error("--column and --out-of need --roster")

    from playground._exercises.command import grade_to_files

    grade_to_files(
        options.source.expanduser(),
        options.out.expanduser(),
        lesson_file=options.lesson,
        roster_file=options.roster,
        column_name=options.column,
        out_of=options.out_of,
        report=_say,
    )


def _full_marks(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) <= 1e5:
        raise argparse.ArgumentTypeError("full marks are a number above 0, such as 100")
    return float(text)


def _notebooks(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "ld-playground notebooks",
        description="Write three starter notebooks and their data. No file is ever replaced.",
    )
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    options = parser.parse_args(arguments)

    from playground._notebooks import write_notebooks

    write_notebooks(options.folder.expanduser(), _say)


def _say(line: str) -> None:
    """A name may hold letters that would command the terminal, or that its encoding lacks."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in line)
    encoding = sys.stdout.encoding or "utf-8"
    print(printable.encode(encoding, errors="replace").decode(encoding), flush=True)


def _add_columns(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a table's columns (guessed when left out)")
    for name, use in (("x", "across"), ("y", "up"), ("label", "the class")):
        group.add_argument(f"--{name}", metavar="COLUMN", help=use)
    group.add_argument("--sheet", metavar="NAME", help="of a workbook")
    group.add_argument(
        "--lab", metavar="ID", help="to open in; dimensions keeps every column of a table"
    )


def _open(options: argparse.Namespace) -> "Scene | Lesson":
    from playground._lessons.format import is_lesson, read_lesson
    from playground._sources.files import TABLE_LAB, is_document, read_file, read_scene

    data = read_file(options.file)
    if is_document(data, options.file) and is_lesson(data):
        return read_lesson(data)
    scene, notes = read_scene(
        data,
        options.file,
        x=options.x,
        y=options.y,
        label=options.label,
        sheet=options.sheet,
        lab=options.lab,
        lab_if_wide=TABLE_LAB,
    )
    for note in notes:
        print(note, file=sys.stderr)
    return scene


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a whole number from 0 to 65535")
    return int(text)


if __name__ == "__main__":
    main()
