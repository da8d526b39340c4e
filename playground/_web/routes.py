"""The plain routes beside Dash's own, and the reasons given for refusing a request."""

from dash import Dash
from flask import Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from playground._limits import MAX_UPLOAD_BYTES, SceneError
from playground._web.answers import answer, read_request
from playground._wire import dumps

MAX_SCENE_REQUEST_BYTES = 2 * 1024 * 1024


def reply(value: object, status: int = 200) -> Response:
    body = value if isinstance(value, bytes) else dumps(value)
    return Response(body, status, mimetype="application/json")


def serve(app: Dash) -> None:
    server, prefix = app.server, app.config.routes_pathname_prefix
    server.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_BYTES

    @server.post(f"{prefix}api/render")
    def render() -> Response:
        request.max_content_length = MAX_SCENE_REQUEST_BYTES
        return reply(answer(read_request(request.get_data())))

    @server.get(f"{prefix}health")
    def health() -> Response:
        response = reply({"status": "ok"})
        response.cache_control.no_store = True
        return response

    @server.before_request
    def check_callback() -> None:
        """Dash answers a malformed callback request with a 500, so refuse it first."""
        if request.path == f"{prefix}_dash-update-component" and request.method == "POST":
            request.max_content_length = MAX_SCENE_REQUEST_BYTES
            match read_request(request.get_data()):
                case {
                    "output": "reply.data",
                    "outputs": {"id": "reply", "property": "data"},
                    "inputs": [{"id": "request", "property": "data", "value": {"body": str()}}],
                    "changedPropIds": ["request.data"] | [],
                    **rest,
                } if not rest.get("state"):
                    return
            raise SceneError("This is not a request that the playground's page makes.")

    @server.errorhandler(SceneError)
    def refuse_scene(error: SceneError) -> Response:
        return reply({"error": str(error)}, 400)

    @server.errorhandler(HTTPException)
    def refuse_request(error: HTTPException) -> Response:
        if isinstance(error, RequestEntityTooLarge):
            limit = (request.max_content_length or MAX_UPLOAD_BYTES) >> 20
            return reply({"error": f"The request is past the limit of {limit} MB."}, 413)
        return reply({"error": error.description}, error.code or 500)
