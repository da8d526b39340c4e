"""The page behind a reverse proxy, under a prefix, on two server processes."""

import itertools
import threading
from contextlib import ExitStack, contextmanager

import requests
from werkzeug import Request, Response
from werkzeug.serving import make_server

from tests import servers
from tests.browser.page import Page

PREFIX = "/user/ada/proxy/8050/"


@contextmanager
def proxy(ports, served):
    """Takes the prefix off, as JupyterHub's proxy does, and sends requests to each port in turn."""
    turns = itertools.cycle(ports)

    @Request.application
    def forward(request):
        if not request.path.startswith(PREFIX):
            return Response(status=404)
        port = next(turns)
        url = f"http://127.0.0.1:{port}/{request.full_path.removeprefix(PREFIX)}"
        headers = {"Content-Type": request.content_type}
        try:
            answer = requests.request(request.method, url, data=request.data, headers=headers)
        except requests.ConnectionError:
            return Response(status=502)
        served.append((port, request.method))
        return Response(
            answer.content, answer.status_code, content_type=answer.headers["Content-Type"]
        )

    server = make_server("127.0.0.1", 0, forward, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}{PREFIX}"
    finally:
        server.shutdown()


def test_requests_may_alternate_between_processes_and_one_may_restart(dash_br):
    ports, served = [servers.free_port(), servers.free_port()], []

    def copy(port):
        return servers.playground(port, DASH_REQUESTS_PATHNAME_PREFIX=PREFIX)

    with copy(ports[0]), ExitStack() as second, proxy(ports, served) as address:
        second.enter_context(copy(ports[1]))
        page = Page(dash_br.driver, address).open("lab=fisher&preset=empty")
        for k, place in enumerate([(-2, 0), (-3, 2), (2, 1), (3, -1)]):
            page.press("class", k // 2)
            page.click(place)
            page.settle()
        assert {(port, "POST") for port in ports} <= set(served)
        assert page.console_errors() == []

        second.close()
        page.click((1, 3))
        page.drag((-2, 0), (-1, -2))
        assert page.settle().hook("points") == 5
        with copy(ports[1]):
            served.clear()
            for place in [(0, 4), (4, 4)]:
                page.click(place)
                page.settle()
            assert {port for port, _ in served} == set(ports)
            assert page.hook("points") == 7 and page.text("#trouble") == ""
