"""Bootstrap and plotly.js come from installed packages, so that the page needs no network."""

from functools import cache
from importlib.metadata import version
from importlib.resources import files

from dash import Dash
from flask import Response, abort, request

_A_YEAR = 365 * 24 * 3600
_A_DAY = 24 * 3600
_VENDORED = {
    "bootstrap.css": ("flask_bootstrap", "static/bootstrap5/css/bootstrap.min.css", "text/css"),
    "plotly.js": ("plotly", "package_data/plotly.min.js", "text/javascript"),
}
_DISTRIBUTIONS = {"flask_bootstrap": "bootstrap-flask", "plotly": "plotly"}


def address(app: Dash, name: str) -> str:
    release = version(_DISTRIBUTIONS[_VENDORED[name][0]])
    return str(app.get_relative_path(f"/vendor/{name}?v={release}"))


@cache
def _contents(name: str) -> bytes:
    package, path, _ = _VENDORED[name]
    return files(package).joinpath(path).read_bytes()


def serve(app: Dash) -> None:
    prefix = app.config.routes_pathname_prefix
    app.config.external_stylesheets.append(address(app, "bootstrap.css"))

    @app.server.get(f"{prefix}vendor/<name>")
    def vendored(name: str) -> Response:
        if name not in _VENDORED:
            abort(404)
        return Response(_contents(name), mimetype=_VENDORED[name][2])

    @app.server.after_request
    def allow_caching(response: Response) -> Response:
        found = response.status_code < 400
        if found and request.path.startswith((f"{prefix}vendor/", f"{prefix}assets/")):
            # An address with a query names its file's version, and so never goes stale.
            response.cache_control.no_cache = None
            response.cache_control.max_age = _A_YEAR if request.args else _A_DAY
        return response
