"""Files that never change while the server runs: few, compressed once, and cached by browsers.

Bootstrap and plotly.js come from installed packages, so that the page needs no network.
"""

import gzip
import zlib
from functools import cache, lru_cache
from importlib.resources import files

from dash import Dash
from flask import Response, abort, request

from playground._paths import ASSETS

_A_YEAR = 365 * 24 * 3600
_A_DAY = 24 * 3600
_TYPES = {"css": "text/css", "js": "text/javascript"}
_VENDORED = {
    "bootstrap.css": ("flask_bootstrap", "static/bootstrap5/css/bootstrap.min.css"),
    "plotly.js": ("plotly", "package_data/plotly.min.js"),
}
# All of assets/ with that ending, in the order of their paths.
_JOINED = ("page.css", "page.js")


def address(app: Dash, name: str) -> str:
    # One folder deep in assets/, like the style sheets, whose addresses of fonts are relative.
    return str(app.get_relative_path(f"/assets/packed/{name}?v={_checksum(name)}"))


@cache
def _contents(name: str) -> bytes:
    if name in _JOINED:
        paths = sorted(ASSETS.rglob(name.replace("page", "*")))
        return b"\n".join(path.read_bytes() for path in paths)
    package, path = _VENDORED[name]
    return files(package).joinpath(path).read_bytes()


@cache
def _checksum(name: str) -> int:
    return zlib.crc32(_contents(name))


@lru_cache(maxsize=32)
def _zipped(contents: bytes) -> bytes:
    return gzip.compress(contents, 6)


def serve(app: Dash) -> None:
    prefix = app.config.routes_pathname_prefix
    app.config.external_stylesheets += [address(app, "bootstrap.css"), address(app, "page.css")]
    app.config.external_scripts += [address(app, "page.js")]
    # The page runs plotly.js only once it has drawn, but can fetch it meanwhile.
    early = f'<link rel="preload" as="script" href="{address(app, "plotly.js")}"></head>'
    app.index_string = app.index_string.replace("</head>", early)
    # What is left to Dash's compression is made afresh each time, so it must be quick.
    app.server.config["COMPRESS_LEVEL"] = 1

    @app.server.get(f"{prefix}assets/packed/<name>")
    def packed(name: str) -> Response:
        if name not in (*_VENDORED, *_JOINED):
            abort(404)
        return Response(_contents(name), mimetype=_TYPES[name.rpartition(".")[2]])

    @app.server.after_request
    def spare_repeats(response: Response) -> Response:
        if response.status_code < 400 and request.path.startswith(f"{prefix}assets/"):
            # An address with a query names its file's version, and so never goes stale.
            response.cache_control.no_cache = None
            response.cache_control.max_age = _A_YEAR if request.args else _A_DAY
        fixed = request.path.startswith((f"{prefix}assets/packed/", f"{prefix}_dash-component-"))
        if fixed and response.status_code == 200 and request.accept_encodings["gzip"]:
            response.set_data(_zipped(response.get_data()))
            response.content_encoding = "gzip"
        return response
