"""The parts of the page that bring data in and take results away."""

from typing import Any

from dash import html

from playground._export import EXPORTS
from playground._web.parts import Site, box, button, copyable, dialog, loopback_warning, message


def data_section() -> Any:
    buttons = [
        button("Open a file…", "choose-file"),
        button("Edit points", "dialog", "points"),
    ]
    return html.Section([html.H2("Your data"), box(buttons, className="pair")], className="data")


def share_button() -> Any:
    return button("Share", "dialog", "share")


def file_dialogs(site: Site | None) -> list[Any]:
    return [
        _columns(),
        _points(),
        _share(site),
        dialog(
            "room", "Scan to open", loopback_warning("room", "a file", site), box(id="room-code")
        ),
    ]


def _columns() -> Any:
    return dialog(
        "columns",
        "Choose the columns",
        box(tag=html.P, id="columns-file"),
        box(id="columns-preview", role="group", aria_label="The first rows", tabIndex=0),
        box(id="columns-choices"),
        message("columns"),
        box(
            [
                box(tag=html.P, id="columns-offer"),
                button("Open all columns", "open-whole", id="open-whole"),
                button("Open", "open-columns", id="open-columns", color="accent"),
            ],
            className="buttons last",
        ),
    )


def _points() -> Any:
    pager = [
        button("Previous", "points-page", "-1"),
        box(tag=html.Span, id="points-range"),
        button("Next", "points-page", "1"),
        button("Undo", "undo", className="apart"),
        button("Redo", "redo"),
        button("Fit the view", "fit"),
    ]
    return dialog(
        "points",
        "Edit points",
        box([html.H3("Axes"), box(id="axis-names", className="names")], className="line"),
        box([html.H3("Classes"), box(id="class-names", className="names")], className="line"),
        box(id="points-table"),
        message("points"),
        box(pager, className="buttons"),
    )


def _share(site: Site | None) -> Any:
    link = [
        copyable("Link", "share-link"),
        copyable("Embed", "share-embed"),
        # A scene's code is too dense for a camera unless it fills the screen.
        button("Show a QR code", "dialog", "room", id="share-code"),
        html.P("This link is too long for a QR code.", id="share-no-code"),
        loopback_warning("share", "the scene file or the animation", site),
    ]
    too_large = "This scene is too large for a link. Save the scene file and send that."
    files = [button(export.title, "export", kind) for kind, export in EXPORTS.items()]
    pictures = [button(kind.upper(), "picture", kind) for kind in ("svg", "png")]
    return dialog(
        "share",
        "Share",
        box(link, id="share-links"),
        html.P(too_large, id="share-too-large", className="warning", hidden=True),
        _line("Save", button("Scene file", "save-scene", color="accent"), *files),
        _line("Picture", box(id="share-figure"), *pictures),
        message("share"),
    )


def _line(title: str, *children: Any) -> Any:
    return box([html.H3(title), box(list(children), className="buttons")], className="line")
