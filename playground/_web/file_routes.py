"""The routes that open a file, make a link and write an export."""

from collections.abc import Mapping
from typing import Any

import segno
from dash import Dash
from flask import Response, abort, request

from playground._export import EXPORTS
from playground._labs import LABS
from playground._load import is_document, scene_of
from playground._scene import Scene, from_document, to_document
from playground._tables import Picked, pick, read_table
from playground._web.answers import read_request
from playground._web.routes import MAX_SCENE_REQUEST_BYTES, reply

# Browsers take longer addresses, but mail and course pages cut them short.
MAX_LINK_LENGTH = 16_000


def serve(app: Dash) -> None:
    server, prefix = app.server, app.config.routes_pathname_prefix

    @server.post(f"{prefix}api/open")
    def open_file() -> Response:
        return reply(_opened(request.get_data(), request.args))

    @server.post(f"{prefix}api/link")
    def link() -> Response:
        body = _scene_request()
        address = from_document(body.get("scene")).to_link(str(body.get("base", "")))
        if len(address) > MAX_LINK_LENGTH:
            return reply({"link": None, "qr": None})
        return reply({"link": address, "qr": _qr_code(address)})

    @server.post(f"{prefix}api/export/<kind>")
    def export(kind: str) -> Response:
        if kind not in EXPORTS:
            abort(404)
        text = EXPORTS[kind].write(from_document(_scene_request().get("scene")))
        return Response(text, mimetype="application/octet-stream")


def _scene_request() -> dict[str, Any]:
    request.max_content_length = MAX_SCENE_REQUEST_BYTES
    return read_request(request.get_data())


def _opened(data: bytes, options: Mapping[str, str]) -> dict[str, Any]:
    """The file's scene, or a question about its columns. `options` may hold the answer."""
    name = options.get("name", "")
    if is_document(data, name):
        return {"scene": to_document(Scene.from_json(data)), "notes": []}
    table = read_table(data, name)
    if "label" not in options and not table.obvious:
        shape = {"columns": table.columns, "numeric": table.numeric, "preview": table.preview}
        return {"question": shape | {"rows": len(table.lines), "guess": table.guess._asdict()}}
    columns = {key: options.get(key) for key in ("x", "y", "label")}
    picked = pick(table, **columns, project="project" in options)
    return {"scene": to_document(_placed(picked, options.get("into"))), "notes": picked.notes}


def _placed(picked: Picked, into: str | None) -> Scene:
    """In the page's lab and with its settings, but for places and weights in the old units."""
    if into is None:
        return scene_of(picked)
    old = Scene.from_json(into)
    knobs = LABS[old.lab].unplaced(old.knobs)
    return scene_of(picked, old.lab).replace(knobs=knobs, notation=old.notation)


def _qr_code(address: str) -> str | None:
    try:
        # Trying all eight masks takes most of the time, and compressed data needs no choice.
        code = segno.make_qr(address, error="L", mask=0)
    except segno.DataOverflowError:
        return None
    return str(code.svg_data_uri(light="white", omitsize=True))
