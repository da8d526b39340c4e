"""Files that never change while the server runs: compressed once, and cached by browsers.

Bootstrap and plotly.js come from installed packages, so that the page needs no network.
"""

import gzip
import json
import zlib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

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
# All the style sheets of assets/, in the order of their paths.
STYLES = "page.css"
# All its modules, since a request for each costs more than running them does.
SCRIPTS = "page.js"


def modules() -> dict[str, bytes]:
    paths = sorted(ASSETS.rglob("*.js"))
    return {path.relative_to(ASSETS).as_posix(): path.read_bytes() for path in paths}


def in_one_script(sources: Mapping[str, bytes]) -> bytes:
    """Once it has run, each module can be imported as `#name`."""
    texts = json.dumps({name: source.decode() for name, source in sources.items()})
    mapping = Path(__file__).with_name("modules.js").read_text("utf-8")
    return f"{{const SOURCES = {texts};\n{mapping}}}".encode()


def page_tags(script: str, sheets: Sequence[str]) -> str:
    # A script that came after the sheets would wait for them.
    links = "".join(f'<link rel="stylesheet" href="{sheet}">' for sheet in sheets)
    return f'<script src="{script}"></script>{links}'


def served_tags(app: Dash) -> str:
    sheets = [address(app, name) for name in ("bootstrap.css", STYLES)]
    return page_tags(address(app, SCRIPTS), sheets)


def address(app: Dash, name: str) -> str:
    # One folder deep in assets/, like the style sheets, whose addresses of fonts are relative.
    return str(app.get_relative_path(f"/assets/packed/{name}?v={_checksum(name)}"))


@cache
def contents(name: str) -> bytes:
    if name == STYLES:
        return b"\n".join(path.read_bytes() for path in sorted(ASSETS.rglob("*.css")))
    if name == SCRIPTS:
        return in_one_script(modules())
    package, path = _VENDORED[name]
    return files(package).joinpath(path).read_bytes()


@cache
def _checksum(name: str) -> int:
    return zlib.crc32(contents(name))


@lru_cache(maxsize=64)
def _zipped(text: bytes) -> bytes:
    return gzip.compress(text, 6)


def _is_fixed_text(response: Response) -> bool:
    """Dash's own scripts are among these."""
    is_text = (response.mimetype or "").endswith(("css", "javascript"))
    is_fixed = (response.cache_control.max_age or 0) >= _A_YEAR
    return is_text and is_fixed and response.status_code == 200 and not response.is_streamed


def serve(app: Dash) -> None:
    prefix = app.config.routes_pathname_prefix
    # What is left to Dash's compression is made afresh each time, so it must be quick.
    app.server.config["COMPRESS_LEVEL"] = 1

    @app.server.get(f"{prefix}assets/packed/<path:name>")
    def packed(name: str) -> Response:
        if name not in (*_VENDORED, STYLES, SCRIPTS):
            abort(404)
        return Response(contents(name), mimetype=_TYPES[name.rpartition(".")[2]])

    @app.server.after_request
    def spare_repeats(response: Response) -> Response:
        if response.status_code < 400 and request.path.startswith(f"{prefix}assets/"):
            # An address with a query names its file's version, and so never goes stale.
            response.cache_control.no_cache = None
            response.cache_control.max_age = _A_YEAR if request.args else _A_DAY
        may_zip = request.accept_encodings["gzip"] and not response.content_encoding
        if may_zip and _is_fixed_text(response):
            response.set_data(_zipped(response.get_data()))
            response.content_encoding = "gzip"
        return response
