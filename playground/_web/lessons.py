"""The parts of the page that lessons, exercises and the course have."""

from typing import Any

from dash import html

from playground._draw.numbers import count
from playground._lessons.format import OFFERED, shipped_lesson
from playground._lessons.shapes import Lesson
from playground._web.parts import Site, box, button, copyable, dialog, loopback_warning, message


def sections() -> list[Any]:
    course = [
        html.H2("Teach a line to tell two kinds of thing apart"),
        box([html.P("Each chapter begins where the last one’s method fails."), _go_on()]),
        box(tag=html.Ol, id="chapters"),
    ]
    picker = [
        html.H2("Tick what this screen shows"),
        box(id="parts-list"),
        box([button("Done", "parts-done", color="accent"), button("Cancel", "parts-cancel")]),
    ]
    return [
        box(course, tag=html.Section, id="course", aria_label="The course", hidden=True),
        box(picker, tag=html.Section, id="parts", aria_label="Parts", hidden=True),
        box(id="sheet"),
    ]


def _go_on() -> Any:
    return button("", "chapter", id="go-on", color="accent")


def dialogs(site: Site | None) -> list[Any]:
    link = [
        copyable("Link", "step-link-text"),
        loopback_warning("step", "the lesson as a file", site),
    ]
    return [
        _lessons(site),
        _steps(),
        _more(),
        dialog("step-link", "A link to this step", *link, message("step-link")),
    ]


def _lessons(site: Site | None) -> Any:
    own_lessons = site.lessons if site else {}
    offers = [_offer(name, lesson, "from this course") for name, lesson in own_lessons.items()]
    offers += [_offer(name, shipped_lesson(name), origin) for name, origin in OFFERED.items()]
    making = [
        button("Add the current scene as a step", "draft-add", color="accent"),
        button("Add an exercise…", "draft-exercises"),
        button("Add the open lesson’s steps", "draft-copy"),
        button("Teach a lesson file…", "choose-file"),
    ]
    uses = {
        "Teach": "teach",
        "Preview as a student": "preview",
        "Save": "save",
        "Export HTML": "export",
        "Print a handout": "handout",
        "Print with a key": "print",
        "Discard": "discard",
    }
    whole = [button(text, f"draft-{use}", "whole") for text, use in uses.items()]
    warning = "This browser cannot keep the draft. Save it as a file before you leave the page."
    return dialog(
        "lessons",
        "Lessons",
        *offers,
        html.H3("Your own lesson, or homework"),
        box(making, className="buttons"),
        box(id="draft-shipped"),
        box(id="draft"),
        box(warning, tag=html.P, id="draft-warning", hidden=True),
        box([*whole, button("Undo", "draft-undo", className="apart")], className="buttons"),
        message("lessons"),
    )


def _offer(name: str, lesson: Lesson, origin: str) -> Any:
    steps = count(len(lesson["steps"]), "step")
    about = html.P([html.Strong(lesson["title"]), f"{steps}, {origin}"])
    actions = [
        button("Start", "lesson", name, color="accent"),
        button("Export HTML", "lesson-export", name),
    ]
    return box([about, *actions], className="shipped")


def _steps() -> Any:
    return dialog("steps", "Steps", box(id="hand-in"), message("steps"), box(id="step-list"))


def _more() -> Any:
    commands = {
        "Whole lab, or back (L)": "whole-lab",
        "Drawing tools (D)": "drawing",
        "QR code (Q)": "room",
        "Speaker’s notes (T)": "notes",
        "Present, or stop presenting (F)": "presenting",
        "Reset this step": "lesson-reset",
        "Link to this step": "lesson-link",
        "Leave the lesson": "lesson-leave",
    }
    buttons = [button(text, command) for text, command in commands.items()]
    buttons.insert(2, button("Edit points", "dialog", "points", id="stage-points"))
    return dialog("stage-menu", "More", box(buttons, className="buttons"))
