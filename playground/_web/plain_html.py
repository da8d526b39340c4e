"""The frame's components as the HTML that Dash would make of them, for a page without Dash."""

from html import escape
from typing import Any

import dash_bootstrap_components as dbc
from dash import html

_ATTRIBUTE_NAMES = {"className": "class", "tabIndex": "tabindex"}


def plain_html(content: Any) -> str:
    """`content` is what a component takes as `children`. Every string in it stays text."""
    if content is None:
        return ""
    if isinstance(content, str):
        return escape(content)
    if isinstance(content, list):
        return "".join(plain_html(child) for child in content)
    tag, props = _element(content)
    children = plain_html(props.pop("children", None))
    # Dash's own order differs from one run to the next, and a build must repeat.
    attributes = "".join(_attribute(name, props[name]) for name in sorted(props))
    return f"<{tag}{attributes}>{children}</{tag}>"


def _element(component: Any) -> tuple[str, dict[str, Any]]:
    """Its tag, and the props that show in the document."""
    kind = type(component)
    props = dict(component.to_plotly_json()["props"])
    props.pop("disable_n_clicks", None)
    if kind is dbc.Button:
        classes = f"btn btn-{props.pop('color')}"
        return "button", _with_classes(props, classes)
    if kind is dbc.Card:
        return "div", _with_classes(props, "card")
    if kind is getattr(html, kind.__name__, None):
        return kind.__name__.lower(), props
    raise TypeError(f"{kind.__name__} needs Dash's scripts, so a site's frame cannot hold it.")


def _with_classes(props: dict[str, Any], classes: str) -> dict[str, Any]:
    return props | {"className": f"{props.get('className', '')} {classes}".strip()}


def _attribute(prop: str, value: str | int | bool | None) -> str:
    name = _ATTRIBUTE_NAMES.get(prop, prop)
    if value is None or value is False:
        return ""
    if value is True:
        return f" {name}"
    return f' {name}="{escape(str(value))}"'
