"""Small pieces of the page. A button's `name` is the command that the page's scripts run."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import dash_bootstrap_components as dbc
from dash import html

from playground._lessons.shapes import Lesson


class Site(NamedTuple):
    """What a static site's page has, and a server's has not."""

    lessons: Mapping[str, Lesson]
    licences: str  # an address


def button(text: Any, command: str, value: str = "", *, title: str = "", **props: Any) -> Any:
    """With a `title`, the text is a picture and the title is the button's label."""
    if title:
        hidden: dict[str, Any] = {"aria-hidden": "true"}
        text = [html.Span(text, **hidden), html.Span(title, className="visually-hidden")]
        props["title"] = title
    return dbc.Button(text, name=command, value=value, **({"color": "plain"} | props))


def box(children: Any = None, *, tag: Any = html.Div, **props: Any) -> Any:
    """An element whose aria_… and data_… arguments become attributes."""
    attributes = {name.replace("_", "-"): value for name, value in props.items()}
    return tag(children, disable_n_clicks=True, **attributes)


def dialog(name: str, title: str, *children: Any) -> Any:
    heading = html.Header([html.H2(title), button("×", "close", title="Close")])
    return box([heading, *children], tag=html.Dialog, id=name, aria_label=title)


def message(name: str) -> Any:
    """A dialog's own line, for what its buttons have done."""
    return box(id=f"{name}-message", className="message", role="status")


def copyable(title: str, name: str) -> Any:
    copy = button("Copy", "copy", name, title=f"Copy {title.lower()}")
    return box([html.H3(title), box(id=f"{name}-box", className="grow"), copy], className="line")


def loopback_warning(name: str, instead: str, site: Site | None) -> Any:
    command = html.Code("python -m playground --host 0.0.0.0")
    to_serve = ["To serve a room, start ", command, " and open the address that it prints."]
    words: list[Any] = [
        "Others cannot open this link, as it leads to this computer only. ",
        *(["Publish the site's folder, and open it there."] if site else to_serve),
        f" Or send them {instead}.",
    ]
    return html.P(words, id=f"{name}-loopback", className="warning loopback")
