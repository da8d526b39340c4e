"""The Dash app: one callback renders every committed change, whatever the lab."""

import logging
from collections.abc import Callable
from typing import Any

from dash import Dash, Input, Output

from playground._engine.config import page_config
from playground._lessons.format import Lesson
from playground._limits import SceneError
from playground._paths import ASSETS
from playground._scene import Scene
from playground._web import envelope, routes, static
from playground._web.answers import Answer, answer, dumps
from playground._web.layout import layout
from playground._wire import shapes

_INDEX = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>{%title%}</title><link rel="icon" href="data:,">{%css%}</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""
# It waits for the modules by importing them. They set `LD` before they ask for any reply.
_START = "async (config) => { const main = await import('%s'); await main.start(config); }"
_RECEIVE = "(reply) => { window.LD?.receive(reply); }"


class _Playground(Dash):
    tags_for: Callable[[Dash], static.Tags]

    def interpolate_index(self, *args: str, **parts: str) -> str:
        """Add the page's files to Dash's own, so that any `index_string` will do."""
        tags = self.tags_for(self)
        parts["css"] = tags.head + parts["css"]
        # Dash's scripts go first, since it has the most to do once they have come.
        parts["scripts"] += tags.after_scripts
        return str(super().interpolate_index(*args, **parts))


def create_app() -> Dash:
    """The playground as a Dash app. Its `.server` is the WSGI application."""
    return app_opening_on(None)


def page_app(entry: str, tags_for: Callable[[Dash], static.Tags], **settings: Any) -> Dash:
    """An app that starts the module `entry` once it has been given its layout."""
    app = _Playground(
        __name__,
        title="Linear Discriminants",
        update_title="",
        index_string=_INDEX,
        assets_folder=str(ASSETS),
        include_assets_files=False,
        meta_tags=[{"name": "viewport", "content": "width=device-width, initial-scale=1"}],
        **settings,
    )
    app.tags_for = tags_for
    clientside: Callable[..., Any] = app.clientside_callback
    clientside(_START % entry, Input("config", "data"))
    return app


def app_opening_on(first: Scene | Lesson | None, answer: Answer = answer) -> Dash:
    app = page_app("#edit/app/main.js", static.served_tags, compress=True)
    static.serve(app)
    routes.serve(app, answer)
    envelope.guard(app)
    plotly = static.address(app, "plotly.js")
    app.layout = layout(page_config(app.get_relative_path("/"), plotly, first))
    app.callback(Output("reply", "data"), Input("request", "data"), prevent_initial_call=True)(
        lambda request: _render(answer, request)
    )
    clientside: Callable[..., Any] = app.clientside_callback
    clientside(_RECEIVE, Input("reply", "data"), prevent_initial_call=True)
    return app


def _render(answer: Answer, request: shapes.Ticketed) -> shapes.Ticketed:
    """Bodies travel as text, which Dash passes on without walking through them."""
    try:
        body = answer("render", request["body"].encode(errors="replace"), {})
    except SceneError as error:
        body = dumps(shapes.Refused(error=str(error)))
    except Exception:
        logging.getLogger(__name__).exception("A scene could not be rendered")
        body = dumps(shapes.Failed(failed=True))
    return {"ticket": request["ticket"], "body": body.decode()}
