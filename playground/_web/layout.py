"""The page's frame. It never changes: the scripts in assets/ fill it from each reply."""

from typing import Any

import dash_bootstrap_components as dbc
from dash import dcc, html

from playground._labs import LABS, OWN_LAB, lab_named
from playground._labs.kit.notation import NOTATIONS
from playground._web import lessons
from playground._web.answers import dumps
from playground._web.file_parts import data_section, file_dialogs, share_button
from playground._web.parts import Site, box, button, dialog
from playground._wire.page_shapes import PageConfig

TITLE = "Linear Discriminants"
VIEWPORT = "width=device-width, initial-scale=1"
_BOOKS_CLASSES = (
    "A class goes by its own name here. The books number them: of two, their first (C₁ or ω₁) is "
    "the one with positive scores, which comes later in your list. Of more, they count in order."
)
_KEYS = {
    "Space": "Play or pause",
    "← →": "Step back or forward",
    "Home, End": "First or last frame",
    "1 … 9": "Choose the class to draw",
    "P, S, E, R, M": "Place, spray, erase, relabel, pan (move the view)",
    "+ − 0": "Zoom in, zoom out, fit to the data",
    "Ctrl+Z, Ctrl+Y": "Undo, redo",
    "Tab, then arrows": "Move a handle on the plane; Shift moves it further",
    "Page Down, Page Up": "Next or previous step of a lesson, or frame",
    "G, L, T": "In a lesson: its steps, the whole lab, the speaker's notes",
    "A": "In a lesson: take the side trip that is offered, or go back to the route",
    "D, Q": "Drawing tools on the stage, and a large QR code",
    "W, then N and B": "Open the Working; next line, and back",
    "F": "Present, or stop presenting",
    "?": "Show these keys",
}


def layout(config: PageConfig, *, has_learner: bool = False) -> Any:
    """The playground is #page. Whatever a developer appends lands beside it, and is left alone."""
    stores = [
        dcc.Store("config", data=dumps(config).decode()),
        dcc.Store("request"),
        dcc.Store("reply"),
        dcc.Store("scene"),
    ]
    page = frame(None, has_learner=has_learner)
    page.children += stores
    return box([page])


def frame(site: Site | None, *, has_learner: bool = False) -> Any:
    """The element #page. A server gives it to Dash, and a site writes it out with `plain_html`."""
    messages = box(
        [box(id=kind) for kind in ("trouble", "waiting", "notice")], id="messages", role="alert"
    )
    picture = box([_plane(), _player()], id="picture")
    beside = box(box(id="side", className="figure"), id="beside")
    main = html.Main([_rail(), picture, beside, _panel(), messages])
    lesson = box(id="lesson", tag=html.Section, aria_label="Lesson", hidden=True)
    parts = [_header(has_learner), lesson, main, *lessons.sections(), *_dialogs(site)]
    return box(parts, id="page")


def _header(has_learner: bool) -> Any:
    labs = list(LABS.values())
    if has_learner:
        labs.insert(0, lab_named(OWN_LAB))
    tabs = [button(lab.title, "lab", lab.id, color="tab") for lab in labs]
    menus = [
        button("Start here", "learn", color="accent"),
        button("Hand in", "handing-in"),
        button("Labs", "labs"),
        button("Lessons", "dialog", "lessons"),
        share_button(),
        button("Present", "present"),
        button("Aa", "dialog", "settings", title="Theme, notation and keys"),
    ]
    return html.Header(
        [
            html.H1(html.Span(html.Span(TITLE))),
            box(tabs, tag=html.Nav, aria_label="Labs"),
            box(menus, className="menus"),
        ],
        id="top",
    )


def _rail() -> Any:
    usual = [
        *(button(tool.title(), "tool", tool) for tool in ("place", "spray", "erase")),
        button("Undo", "undo"),
        button("Clear", "clear"),
    ]
    closed: dict[str, Any] = {"aria-expanded": "false"}
    more = html.Button(
        "Tools", name="more-tools", id="more-tools", className="btn btn-link fold", **closed
    )
    seldom = [
        button("Redo", "redo"),
        button("Relabel", "tool", "relabel"),
        button("Pan", "tool", "move"),
        button("+", "zoom", "in", title="Zoom in"),
        button("−", "zoom", "out", title="Zoom out"),
        button("Fit", "fit", title="Fit the view to the data"),
    ]
    draw = [
        html.H2("Draw"),
        box(id="classes", className="buttons"),
        box([*usual, more], className="buttons tools"),
        box(seldom, className="buttons tools seldom"),
    ]
    sample = [
        html.Summary("Sample", className="fold"),
        box([box(id="own-points"), box(id="sample", className="controls")], id="sampling"),
        button("New sample", "resample"),
    ]
    presets = [
        html.H2("Presets"),
        box(id="featured", className="thumbnails"),
        button("All presets…", "dialog", "presets", color="link"),
        box(sample, tag=html.Details, id="sample-box"),
    ]
    sections = [
        html.Section(draw, className="draw"),
        html.Section(id="viewpoints"),
        html.Section(presets, className="presets"),
    ]
    return box([*sections, data_section()], tag=html.Aside, id="rail", aria_label="Points")


def _plane() -> Any:
    plane = box(
        id="plane",
        className="figure",
        role="group",
        aria_label="The plane. Click to place a point, or use the table of points.",
        data_busy="true",
        data_points="0",
        data_drawn="0",
        data_frame="0",
    )
    hint = box("Click to add a point, or drag one.", id="first-hint", hidden=True)
    return box([plane, hint], id="plot")


def _player() -> Any:
    return box(id="player", role="group", aria_label="Player")


def _panel() -> Any:
    words = [
        dbc.Card([box(id="status"), box(id="notes")], id="words-card"),
        html.P([html.Strong("Try this. "), html.Span(id="hint")], id="try"),
        dbc.Card(box(id="formula", className="blocks"), id="formula-card"),
    ]
    knobs = [box(id=name, className="controls") for name in ("data-controls", "controls")]
    companion = [
        box(id="tabs", className="buttons"),
        box(id="companion", className="figure"),
        box(id="pad"),
        box(id="aside", className="blocks"),
    ]
    folded = [html.Summary("More", className="fold"), box(id="more", className="controls")]
    more = box(folded, tag=html.Details, id="more-box")
    return box(
        [
            *words,
            _working(),
            dbc.Card(companion, id="companion-card"),
            dbc.Card([*knobs, more], id="controls-card"),
            box(id="announcer", className="visually-hidden", aria_live="polite"),
        ],
        tag=html.Section,
        id="panel",
        aria_label="What the picture shows",
    )


def _working() -> Any:
    header = [
        box(tag=html.Span, id="working-count"),
        button("Back", "unfold", "-1"),
        button("Next line", "unfold", "1", color="accent"),
        button("All", "unfold", "1000"),
        button("×", "working", title="Close the Working"),
    ]
    lines = box(id="working", className="blocks", role="group", aria_label="Working", tabIndex=0)
    return dbc.Card([html.Header(header), lines], id="working-card")


def _dialogs(site: Site | None) -> list[Any]:
    themes = [button(theme.title(), "theme", theme) for theme in ("light", "dark")]
    books = [button(notation.title, "notation", name) for name, notation in NOTATIONS.items()]
    keys = [part for key, use in _KEYS.items() for part in (html.Dt(key), html.Dd(use))]
    credits = [html.P(html.A("Licences", href=site.licences, target="_blank"))] if site else []
    return [
        *file_dialogs(site),
        *lessons.dialogs(site),
        dialog("presets", "All presets", box(id="all-presets", className="thumbnails")),
        dialog(
            "settings",
            "Theme, notation and keys",
            box([html.H3("Theme"), *themes], className="buttons"),
            box([html.H3("Notation"), *books], className="buttons"),
            html.P(_BOOKS_CLASSES),
            html.Dl(keys),
            *credits,
        ),
    ]
