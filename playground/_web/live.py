"""`show`: the live page in a notebook. One server on loopback has a page for each cell."""

import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from html import escape
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import numpy as np
from dash import Input
from numpy.typing import NDArray
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import WSGIRequestHandler, make_server

from playground._engine.held_tables import MissingTable, requested_scene
from playground._engine.own_lab import in_own_lab, own_opening, without_own_lab
from playground._labs import FIRST_LAB
from playground._learner.given import Given
from playground._limits import SceneError
from playground._scene import Scene
from playground._scene.documents import parse
from playground._sources.addresses import opening
from playground._web.app import app_opening_on, config_of
from playground._web.layout import layout

_LOOPBACK = "127.0.0.1"
_FRAME_HEIGHT = 680
_SECONDS_TO_NOTICE_CLOSING = 0.1


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, *_: Any, **__: Any) -> None:
        """A line for each request would flood the notebook."""


class _Server:
    def __init__(self) -> None:
        self.pages: dict[str | None, LivePage] = {}  # by the cell that showed each
        self.apps: dict[str, WSGIApplication] = {}  # by path; the first page's is ""
        self.pages_made = 0
        self._http = make_server(
            _LOOPBACK, 0, self._respond, threaded=True, request_handler=_QuietHandler
        )
        self.address = f"http://{_LOOPBACK}:{self._http.port}"
        threading.Thread(
            target=self._http.serve_forever, args=(_SECONDS_TO_NOTICE_CLOSING,), daemon=True
        ).start()

    def stop(self) -> None:
        self._http.shutdown()
        self._http.server_close()

    def _respond(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        apps = dict(self.apps)
        return DispatcherMiddleware(apps.pop("", NotFound()), apps)(environ, start)


_server: _Server | None = None


class LivePage:
    """A page that is being served, and what is on it now."""

    def __init__(self, server: _Server, scene: Scene) -> None:
        server.pages_made += 1
        self._server, self._scene = server, scene
        self._asked_for: Scene | None = None  # the `scene` of the latest call
        self._path = "" if server.pages_made == 1 else f"/{server.pages_made}"

    @property
    def url(self) -> str:
        return f"{self._server.address}{self._path}/"

    @property
    def scene(self) -> Scene:
        """As it was when the picture last came to rest."""
        return self._scene

    @property
    def X(self) -> NDArray[np.float64]:
        """The points, (N, 2)."""
        return self._scene.points[:, :2].copy()

    @property
    def y(self) -> NDArray[np.intp]:
        """Each point's class, (N,), as its place in `scene.classes`."""
        return self._scene.points[:, 2].astype(np.intp)

    def close(self) -> None:
        """Stop serving the page. Its points stay here. The server ends with its last page."""
        global _server
        server = self._server
        if self not in server.pages.values():
            return
        server.pages = {cell: page for cell, page in server.pages.items() if page is not self}
        del server.apps[self._path]
        if not server.pages:
            server.stop()
            _server = None

    def __repr__(self) -> str:
        return f"<Live page at {self.url}>"

    def _serve(self, scene: Scene, given: Given | None) -> None:
        self._scene = scene
        app = app_opening_on(scene, given=given, prefix=f"{self._path}/")
        showing = uuid4().hex

        def layout_now() -> Any:
            """A notebook reloads its frames at will, and each must come back with its points."""
            config = config_of(app, self._scene)
            config["showing"] = showing
            return layout(config, has_learner=given is not None)

        app.layout = layout_now
        app.callback(Input("scene", "data"), prevent_initial_call=True)(self._hear)
        self._server.apps[self._path] = app.server

    def _hear(self, text: object) -> None:
        if isinstance(text, str):
            # The page has already told its user of a scene that cannot be used.
            with suppress(SceneError, MissingTable):
                self._scene = requested_scene(parse(text, "scene"))


def show(scene: Scene | None = None, learner: Any = None) -> LivePage:
    """Open the live page under this cell, with a lab for the learner if there is one.

    Running the cell again reuses its page, and keeps the points there unless `scene` is new.
    """
    global _server
    if scene is not None and not isinstance(scene, Scene):
        raise TypeError("show takes a Scene first. For your own code, write show(learner=f).")
    given = None if learner is None else Given(learner)
    if _server is None:
        _server = _Server()
    kernel = _kernel()
    cell = kernel.get_parent().get("metadata", {}).get("cellId") if kernel else None
    page = _server.pages.get(cell)
    if page is None:
        first = _opening(scene, given)
        page = _server.pages[cell] = LivePage(_server, first)
    elif scene is None or (cell is not None and scene == page._asked_for):
        first = _continued(page.scene, given)
    else:
        first = _opening(scene, given)
    page._asked_for = scene
    page._serve(first, given)
    if kernel:
        _display(page.url)
    else:
        print(f"Linear Discriminants is running at {page.url}", flush=True)
    return page


def _opening(scene: Scene | None, given: Given | None) -> Scene:
    if given is None:
        return scene or opening(FIRST_LAB)
    if scene is None:
        return own_opening(given)
    return in_own_lab(scene, given)


def _continued(scene: Scene, given: Given | None) -> Scene:
    if given is None:
        return without_own_lab(scene)
    return in_own_lab(scene, given).replace(step=-1)


def _kernel() -> Any:
    """The notebook's kernel, if this is one. IPython is no dependency, so it is never imported."""
    if "IPython" not in sys.modules:
        return None
    return getattr(sys.modules["IPython"].get_ipython(), "kernel", None)


def _display(url: str) -> None:
    if "google.colab" in sys.modules:  # whose kernel is reached only through its own proxy
        address, output = urlsplit(url), import_module("google.colab.output")
        output.serve_kernel_port_as_iframe(address.port, path=address.path, height=_FRAME_HEIGHT)
        return
    frame = (
        f'<iframe title="Linear Discriminants" src="{escape(url)}" allow="fullscreen" '
        f'style="width:100%;height:{_FRAME_HEIGHT}px;border:0"></iframe>'
    )
    bundle = {"text/html": frame, "text/plain": f"Linear Discriminants is running at {url}"}
    sys.modules["IPython"].display.display(bundle, raw=True)
