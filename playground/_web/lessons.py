"""The lessons' routes and dialogs."""

from typing import Any

import dash_bootstrap_components as dbc
from dash import Dash, html
from flask import Response, request

from playground import _link
from playground._export.lesson import lesson_page
from playground._lessons import SHIPPED, read_lesson, shipped_lesson
from playground._web.parts import box, button, dialog
from playground._web.routes import reply
from playground._wire import dumps

_PREFIX = "#lesson="


def serve(app: Dash) -> None:
    server, route = app.server, f"{app.config.routes_pathname_prefix}api/lesson"

    @server.get(f"{route}/<name>")
    def shipped(name: str) -> Response:
        return reply(shipped_lesson(name.lower()))

    @server.post(route)
    def checked_lesson() -> Response:
        return reply(read_lesson(request.get_data()))

    @server.post(f"{route}/export")
    def exported_lesson() -> Response:
        page = lesson_page(read_lesson(request.get_data()))
        return Response(page, mimetype="text/html", headers={"Content-Disposition": "attachment"})

    @server.post(f"{route}/link")
    def lesson_link() -> Response:
        text = dumps(read_lesson(request.get_data())).decode()
        return reply({"link": _link.pack(text, _PREFIX)})

    @server.post(f"{route}/from-link")
    def linked_lesson() -> Response:
        return reply(read_lesson(_link.unpack(request.get_data(as_text=True), _PREFIX)))


def dialogs() -> list[Any]:
    making = [
        button("Add the current scene as a step", "draft-add", color="accent"),
        button("Add the open lesson’s steps", "draft-copy"),
        button("Open a lesson file…", "choose-file"),
    ]
    uses = {"Teach": "teach", "Save": "save", "Export HTML": "export", "Discard": "discard"}
    warning = "This browser cannot keep the draft. Save it as a file before you leave the page."
    link = dbc.Label(["Copy this address", dbc.Input(id="step-link-text", readonly=True)])
    return [
        dialog(
            "lessons",
            "Lessons",
            *map(_offer, SHIPPED),
            html.H3("Your own lesson"),
            box(making, className="buttons"),
            box(id="draft"),
            box(warning, tag=html.P, id="draft-warning", hidden=True),
            box(
                [button(t, f"draft-{use}", "whole") for t, use in uses.items()], className="buttons"
            ),
        ),
        dialog("step-link", "A link to this step", link),
    ]


def _offer(name: str) -> Any:
    lesson = shipped_lesson(name)
    about = html.P([html.Strong(lesson["title"]), f"{len(lesson['steps'])} steps, {SHIPPED[name]}"])
    actions = [
        button("Start", "lesson", name, color="accent"),
        button("Export HTML", "lesson-export", name),
    ]
    return box([about, *actions], className="shipped")
