"""The app on a server of its own, behind a network that a test can slow or break."""

import threading
import time
from contextlib import contextmanager

from dash.testing.application_runners import ThreadedRunner
from werkzeug.wrappers import Response

from playground import create_app
from tests.servers import free_port


class Network:
    """Stands between the page and the app, to slow it or break it."""

    def __init__(self, wsgi):
        self.wsgi = wsgi
        self.flowing = threading.Event()
        self.reset()

    def reset(self):
        self.delay, self.broken, self.posts, self.pages = 0.0, False, [], {}
        self.flowing.set()

    @contextmanager
    def held(self):
        """No POST is answered meanwhile, however long the test takes."""
        self.flowing.clear()
        try:
            yield
        finally:
            self.flowing.set()

    def __call__(self, environ, start_response):
        if markup := self.pages.get(environ["PATH_INFO"]):
            return Response(markup, mimetype="text/html")(environ, start_response)
        if environ["REQUEST_METHOD"] == "POST":
            self.posts.append(environ["PATH_INFO"])
            time.sleep(self.delay)
            self.flowing.wait()
        return (Response(status=502) if self.broken else self.wsgi)(environ, start_response)


@contextmanager
def running(app):
    """The app's address, on dash[testing]'s server."""
    # Left to themselves, two runners may choose one port, and each waits only three seconds.
    with ThreadedRunner(stop_timeout=60) as runner:
        quiet = {"debug": False, "use_reloader": False, "dev_tools_hot_reload": False}
        runner(app, port=free_port(), start_timeout=60, **quiet)
        yield runner.url


@contextmanager
def serving():
    app = create_app()
    network = app.server.wsgi_app = Network(app.server.wsgi_app)
    with running(app) as network.address:
        yield network
