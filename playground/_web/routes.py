"""A plain route for each of the engine's operations, and the reasons given for a refusal."""

import gzip
from concurrent.futures import BrokenExecutor
from functools import partial

from dash import Dash
from flask import Response, abort, request
from werkzeug.exceptions import HTTPException

from playground._engine.operations import OPERATIONS
from playground._limits import MAX_SCENE_REQUEST_BYTES, MAX_UPLOAD_BYTES, SceneError
from playground._web.answers import Answer, dumps


def reply(value: object, status: int = 200) -> Response:
    return Response(dumps(value), status, mimetype="application/json")


def too_large(limit: int) -> dict[str, str]:
    return {"error": f"The request is past the limit of {limit >> 20} MB."}


def serve(app: Dash, answer: Answer) -> None:
    server, prefix = app.server, app.config.routes_pathname_prefix
    server.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_BYTES

    for path, operation in OPERATIONS.items():
        respond = partial(_respond, answer, path)
        server.add_url_rule(f"{prefix}api/{path}", path, respond, methods=[operation.method])
    server.add_url_rule(f"{prefix}api/export/<_>", "export", lambda _: abort(404), methods=["POST"])

    @server.get(f"{prefix}health")
    def health() -> Response:
        response = reply({"status": "ok"})
        response.cache_control.no_store = True
        return response

    @server.errorhandler(SceneError)
    def refuse_scene(error: SceneError) -> Response:
        # The page can ask for what its callback would give, since a browser logs a 400 as a fault.
        status = 200 if request.args.get("refusal") == "reply" else 400
        return reply({"error": str(error)}, status)

    @server.errorhandler(BrokenExecutor)
    def lose_worker(_: BrokenExecutor) -> Response:
        return reply({"error": "The process that had this request has stopped. Try again."}, 503)

    @server.errorhandler(HTTPException)
    def refuse_request(error: HTTPException) -> Response:
        if error.code == 413:
            return reply(too_large(request.max_content_length or MAX_UPLOAD_BYTES), 413)
        return reply({"error": error.description}, error.code or 500)


def _respond(answer: Answer, path: str, **named: str) -> Response:
    operation = OPERATIONS[path]
    if operation.takes_json and request.args.get("table") != "whole":
        request.max_content_length = MAX_SCENE_REQUEST_BYTES
    body = answer(path, request.get_data(), request.args.to_dict() | named)
    response = Response(body, mimetype=operation.file_type or "application/json")
    if operation.file_type:
        response.headers["Content-Disposition"] = "attachment"
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(body, 4))
            response.content_encoding = "gzip"
    return response
