"""The Dash app: one callback renders every committed change, whatever the lab."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from dash import Dash, Input, Output

from playground._engine.config import page_config
from playground._engine.operations import Options
from playground._engine.own_lab import own_opening
from playground._learner.given import Given, playing
from playground._lessons.shapes import Lesson
from playground._limits import SceneError
from playground._paths import ASSETS
from playground._scene import Scene
from playground._web import envelope, routes, static
from playground._web.answers import Answer, answer, dumps
from playground._web.layout import TITLE, VIEWPORT, layout
from playground._wire import shapes
from playground._wire.page_shapes import PageConfig

_INDEX = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>{%title%}</title><link rel="icon" href="data:,">{%css%}</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""
# It waits for the modules by importing them. They set `LD` before they ask for any reply.
_START = "async (config) => { await (await import('#edit/app/dash.js')).start(config); }"
_RECEIVE = "(reply) => { window.LD?.receive(reply); }"


class _Playground(Dash):
    def interpolate_index(self, *args: str, **parts: str) -> str:
        """Add the page's files to Dash's own, so that any `index_string` will do."""
        parts["css"] = static.served_tags(self) + parts["css"]
        return str(super().interpolate_index(*args, **parts))


def create_app(learner: Any = None) -> Dash:
    """The playground as a Dash app. Its `.server` is the WSGI application.

    With a learner, it opens on one more lab, which plays it.
    """
    if learner is None:
        return app_opening_on(None)
    given = Given(learner)
    return app_opening_on(own_opening(given), given=given)


def app_opening_on(
    first: Scene | Lesson | None,
    answer: Answer = answer,
    *,
    given: Given | None = None,
    prefix: str | None = None,
) -> Dash:
    if given:
        answer = partial(_answer_playing, given, answer)
    app = _Playground(
        __name__,
        title=TITLE,
        update_title="",
        index_string=_INDEX,
        assets_folder=str(ASSETS),
        include_assets_files=False,
        meta_tags=[{"name": "viewport", "content": VIEWPORT}],
        compress=True,
        requests_pathname_prefix=prefix,
    )
    static.serve(app)
    routes.serve(app, answer)
    envelope.guard(app)
    app.layout = layout(config_of(app, first), has_learner=given is not None)
    app.callback(Output("reply", "data"), Input("request", "data"), prevent_initial_call=True)(
        lambda request: _render(answer, request)
    )
    clientside: Callable[..., Any] = app.clientside_callback
    clientside(_START, Input("config", "data"))
    clientside(_RECEIVE, Input("reply", "data"), prevent_initial_call=True)
    return app


def config_of(app: Dash, first: Scene | Lesson | None) -> PageConfig:
    return page_config(app.get_relative_path("/"), static.address(app, "plotly.js"), first)


def _answer_playing(
    given: Given, answer: Answer, path: str, body: bytes, options: Options
) -> bytes:
    with playing(given):
        return answer(path, body, options)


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
